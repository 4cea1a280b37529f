//! Takes a module through the passes, which `passes.rs` lists.
//!
//! A *root* is a function that is never inlined: a kernel or, in a module with none, an exported function that nothing
//! names. The others are *callees*. They are optimised first and stay in memory. Then each root in turn is read,
//! optimised, written and freed. Last come the callees that are still needed, which have learnt from their callers.

mod alone;
mod draft;
mod growth;
mod job;
#[cfg(feature = "parallel")]
mod parallel;
mod passes;
mod tasks;
mod trace;

pub(crate) use draft::Input;
use draft::{Draft, Setting};
use growth::Growth;
use job::{Job, Scratch};
pub(crate) use passes::Pass;
use ptx_ir::fault::Result;
use ptx_ir::{Attributes, Declaration, Effect, Function, Module, Symbol, SymbolKind, Table, progress, verify};
use tasks::{Tasks, Written};
pub(crate) use trace::Trace;

use crate::emit::{self, ModuleWriter, Naming};
use crate::env::Env;
use crate::expand::lower;
use crate::machine::MachineFunction;
use crate::optimize::arguments::{Arguments, Uses};
use crate::optimize::flow::Flow;
use crate::optimize::inline::Inliner;
use crate::optimize::loops::spent;
use crate::optimize::memory::accesses::Accesses;
use crate::options::{Abi, Options};
use crate::output::Output;
use crate::symbols::{Unused, Usage};
use crate::target::Target;
use crate::{abi, regalloc, select, symbols};

/// The buffers of the passes, kept from one function to the next.
#[derive(Default)]
pub(crate) struct Pipeline {
    /// The last function that was written, whose memory the next one takes.
    spare: Option<Function>,
    checks: verify::Structure,
    flow: Flow,
    accesses: Accesses,
    scratch: Scratch,
    select: select::Scratch,
    regalloc: regalloc::Scratch,
    machine: MachineFunction,
    emit: emit::Scratch,
}

#[derive(Default)]
struct Callees {
    functions: Vec<Function>,
    /// Each comes after those that it calls, except in a recursion.
    order: Vec<Symbol>,
}

impl Pipeline {
    pub fn run(&mut self, mut input: Input, target: &Target, options: &Options, mut trace: Trace) -> Result<Output> {
        let (module, mut lowering) = (&mut input.module, lower::State::default());
        lowering.awaits_exported_roots =
            input.unread.is_some() && !module.symbols.keys().any(|symbol| module.is_own_kernel(symbol));
        trace.after_reading(module);
        let mut unused = trace.module_pass("symbols", module, symbols::prepare)?;
        trace.module_pass("lower", module, |module| lowering.module(module, target, options))?;
        trace.module_pass("symbols", module, symbols::localize_tables)?;

        let (root_count, roots) = match &input.unread {
            Some(unread) => (unread.count(), Tasks::Unread(0..unread.count())),
            None => {
                let roots = take_roots(module, &unused, options);
                (roots.len(), Tasks::Roots(roots.into_iter()))
            }
        };
        // `alwaysinline` holds without optimisation too: it may be what makes the operand of an intrinsic a constant.
        let is_inlined =
            |func: &Function| module.declaration(func.symbol).is_some_and(|it| it.attributes.always_inline);
        let inliner = (options.opt_level > 0 || module.functions.iter().any(is_inlined)).then(Inliner::default);
        let root_growth = Growth::of_callees(&module.functions).shared_by(root_count);
        let setting = Setting { target, options, allows_several_results: false };
        let mut draft =
            Draft { input, setting, lowering, inliner, root_growth, naming: Naming::default(), knows_leaks: false };

        let mut callees = Callees::default();
        self.add_callees(&mut draft, &mut callees, &mut trace)?;
        let Written { text, uses, named_in_input } = self.write_all(roots, &mut draft, &mut callees, &mut trace)?;

        let module = &mut draft.input.module;
        named_in_input.into_iter().for_each(|symbol| unused.strike(symbol));
        unused.retain(module);
        let usage = trace.time("symbols", || Usage::find(module, &mut callees.functions, text.names()));
        if options.opt_level > 1 {
            self.tell_callees(&mut callees, uses, &setting.env(module), &mut trace)?;
        }
        draft.setting.allows_several_results =
            options.abi == Abi::Registers && abi::allows_several_results(module, &callees.functions, &usage.needed);
        let rest = Tasks::OptimizedCallees(std::mem::take(&mut callees.functions).into_iter());
        let rest = self.write_all(rest, &mut draft, &mut callees, &mut trace)?.text;

        let env = draft.setting.env(&draft.input.module);
        let output = trace.time("emit", || ModuleWriter::new(&env, &draft.naming).finish(text.merge(rest), &usage))?;
        Ok(Output { dumps: trace.dumps, timings: trace.timings, ..output })
    }

    fn job<'j>(&'j mut self, func: &'j mut Function, env: &'j Env) -> Job<'j> {
        Job::new(func, env, self)
    }

    /// Takes the lowered bodies out of the module, and optimises them.
    fn add_callees(&mut self, draft: &mut Draft, callees: &mut Callees, trace: &mut Trace) -> Result<()> {
        let (functions, module) = (&mut callees.functions, &mut draft.input.module);
        let (first, growth) = (functions.len(), Growth::of_callees(&module.functions));
        functions.append(&mut module.functions);
        trace.time("symbols", || draft.naming.add_symbols(&draft.setting.env(module)));
        if let Some(inliner) = &mut draft.inliner {
            (inliner.budget, self.scratch.unroll_budget) = (growth.inlining, growth.unrolling);
            for index in trace.time("inline", || inliner.add_callees(module, functions, first)) {
                let symbol = functions[index].symbol;
                let _working = progress::enter(module, symbol);
                let env = draft.setting.env(module);
                let mut func = std::mem::replace(&mut functions[index], Function::new(symbol));
                Job { inliner: Some((inliner, functions)), ..self.job(&mut func, &env) }.optimize(trace)?;
                inliner.finish(module, &func, &self.flow.cfg);
                let learnt = self.attributes_for_calls(&func, &env, inliner);
                if let SymbolKind::Function(Declaration { attributes, .. }) = &mut module.symbols[symbol].kind {
                    learnt.into_iter().for_each(|learnt| *attributes = learnt);
                    // It may be optimised again, without the inliner.
                    attributes.must_progress &= !inliner.may_spin(symbol);
                }
                functions[index] = func;
                callees.order.push(symbol);
            }
        }
        draft.settle_lines();
        Ok(())
    }

    /// Of a callee that has just been optimised, if its calls may stay for a while. The register convention passes some
    /// arguments in memory, which would make no call pure.
    fn attributes_for_calls(&mut self, func: &Function, env: &Env, inliner: &Inliner) -> Option<Attributes> {
        let is_final = !env.module.symbols[func.symbol].linkage.is_replaceable();
        let may_stay = inliner.may_stay(env.module, func);
        let is_wanted = env.options.opt_level > 1 && env.options.abi != Abi::Registers && may_stay;
        (is_final && is_wanted).then(|| {
            self.accesses.compute(func, env, &self.flow.cfg);
            let effect = self.accesses.effect_for_callers(func, env.module);
            Attributes {
                effect: Some(effect),
                only_read_params: abi::only_read_params(func, env),
                is_idle: effect != Effect::Writes && !inliner.may_spin(func.symbol) && spent::always_goes_on(func, env),
                ..env.attributes(func).clone()
            }
        })
    }

    /// For a root that is the first to call them.
    #[cold]
    fn add_routines(&mut self, draft: &mut Draft, callees: &mut Callees, trace: &mut Trace) -> Result<()> {
        let Setting { target, options, .. } = draft.setting;
        trace.module_pass("lower", &mut draft.input.module, |module| draft.lowering.module(module, target, options))?;
        self.add_callees(draft, callees, trace)
    }

    fn tell_callees(&mut self, callees: &mut Callees, by_roots: Uses, env: &Env, trace: &mut Trace) -> Result<()> {
        let Callees { functions, order } = callees;
        let arguments = trace.time("arguments", || Arguments::new(env.module, functions, by_roots));
        let Some(mut arguments) = arguments else { return Ok(()) };
        self.scratch.unroll_budget = Growth::of_callees(functions).unrolling;
        let mut places: Table<Symbol, Option<usize>> = Table::filled(env.module.symbols.len(), None);
        functions.iter().enumerate().for_each(|(index, func)| places[func.symbol] = Some(index));
        for index in order.iter().rev().filter_map(|&symbol| places[symbol]) {
            let func = &mut functions[index];
            let _working = progress::enter(env.module, func.symbol);
            let has_constants = trace.time("arguments", || arguments.receive(func, env));
            trace.after("arguments", env.module, func, true);
            if has_constants {
                self.job(func, env).optimize(trace)?;
            }
            trace.time("arguments", || {
                arguments.note(Uses::find(func, env, &mut self.flow, &mut self.accesses.objects))
            });
        }
        Ok(())
    }
}

fn take_roots(module: &mut Module, unused: &Unused, options: &Options) -> Vec<Function> {
    // What that convention allows depends on all optimised bodies.
    if options.abi == Abi::Registers {
        return Vec::new();
    }
    let mut functions = std::mem::take(&mut module.functions);
    let has_kernels = functions.iter().any(|func| module.is_own_kernel(func.symbol));
    let is_root = |func: &mut Function| match has_kernels {
        true => module.is_own_kernel(func.symbol),
        false => unused.contains(func.symbol) && !module.symbols[func.symbol].linkage.may_be_dropped(),
    };
    let roots = functions.extract_if(.., is_root).collect();
    module.functions = functions;
    roots
}
