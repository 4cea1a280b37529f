//! Takes a module through the passes, which `passes.rs` lists.
//!
//! Those that may change the module come first. From then on each function is compiled by itself.

mod alone;
mod job;
#[cfg(feature = "parallel")]
mod parallel;
mod passes;
mod trace;

use job::{Job, Scratch};
pub(crate) use passes::Pass;
use passes::Stage;

use ptx_ir::fault::Result;
use ptx_ir::{Function, LineData, Module, Symbol, progress};
use rustc_hash::FxHashMap;
pub(crate) use trace::Trace;

use crate::emit::{self, ModuleWriter, Text};
use crate::env::Env;
use crate::expand::lower;
use crate::machine::MachineFunction;
use crate::optimize::arguments::Arguments;
use crate::optimize::flow::Flow;
use crate::optimize::inline::Inliner;
use crate::optimize::memory::accesses::Accesses;
use crate::options::{Abi, Options, RegisterAllocation};
use crate::output::Output;
use crate::target::Target;
use crate::{abi, regalloc, select, symbols};

/// Unrolling adds at most so many instructions to a module, and so many more for each that it has.
const FREE_UNROLLING: usize = 100_000;
const UNROLLING_PER_INSTRUCTION: usize = 16;

/// The buffers of the passes, kept from one function to the next.
#[derive(Default)]
pub(crate) struct Pipeline {
    flow: Flow,
    accesses: Accesses,
    scratch: Scratch,
    select: select::Scratch,
    regalloc: regalloc::Scratch,
    machine: MachineFunction,
    emit: emit::Scratch,
}

impl Pipeline {
    pub fn run(&mut self, mut module: Module, target: &Target, options: &Options, mut trace: Trace) -> Result<Output> {
        trace.after_reading(&module);
        trace.module_pass("symbols", &mut module, symbols::prepare)?;
        trace.module_pass("lower", &mut module, |module| lower::module(module, target, options))?;
        trace.module_pass("symbols", &mut module, symbols::localize_tables)?;

        let mut functions = std::mem::take(&mut module.functions);
        let env = Env { module: &module, target, options, allows_several_results: false };
        // `alwaysinline` holds without optimisation too: it may be what makes the operand of an intrinsic a constant.
        let mut order = Vec::new();
        if options.opt_level > 0 || functions.iter().any(|func| env.attributes(func).always_inline) {
            let inlined_lines;
            (order, inlined_lines) = self.optimize_callees_first(&mut functions, &env, &mut trace)?;
            module.lines.extend(inlined_lines.into_iter().map(Some));
        }
        let mut env = Env { module: &module, target, options, allows_several_results: false };
        let usage = trace.time("symbols", || symbols::Usage::find(&module, &mut functions));
        if options.opt_level > 1 {
            self.tell_callees(&mut functions, &order, &env, &mut trace)?;
        }
        env.allows_several_results =
            options.abi == Abi::Registers && abi::allows_several_results(&module, &functions, &usage.needed);
        let (writer, mut text) = trace.time("emit", || ModuleWriter::start(&env, &usage))?;
        #[cfg(feature = "parallel")]
        parallel::compile_if_large(&mut functions, &env, &writer, &mut text)?;
        self.write_functions(functions, &env, &writer, &mut trace, &mut text)?;
        let output = trace.time("emit", || writer.finish(text, &usage))?;
        Ok(Output { dumps: trace.dumps, timings: trace.timings, ..output })
    }

    fn job<'j>(&'j mut self, func: &'j mut Function, env: &'j Env) -> Job<'j> {
        let Self { flow, accesses, scratch, .. } = self;
        Job { func, env, flow, accesses, scratch, inliner: None, knows_accesses: false }
    }

    /// Gives the functions in the order that it took, and the lines that inlining has made.
    fn optimize_callees_first(
        &mut self,
        functions: &mut [Function],
        env: &Env,
        trace: &mut Trace,
    ) -> Result<(Vec<Symbol>, Vec<LineData>)> {
        let size: usize = functions.iter().map(|func| func.insts.len()).sum();
        self.scratch.unroll_budget = FREE_UNROLLING + UNROLLING_PER_INSTRUCTION * size;
        let mut inliner = trace.time("inline", || Inliner::new(env.module, functions));
        let order = std::mem::take(&mut inliner.order);
        for &index in &order {
            let symbol = functions[index].symbol;
            let _working = progress::enter(env.module, symbol);
            let mut func = std::mem::replace(&mut functions[index], Function::new(symbol));
            Job { inliner: Some((&mut inliner, functions)), ..self.job(&mut func, env) }
                .run(&[Stage::Optimize], trace)?;
            inliner.finish(env.module, &func);
            functions[index] = func;
        }
        Ok((order.into_iter().map(|index| functions[index].symbol).collect(), inliner.lines.new))
    }

    fn tell_callees(
        &mut self,
        functions: &mut [Function],
        order: &[Symbol],
        env: &Env,
        trace: &mut Trace,
    ) -> Result<()> {
        let Some(mut arguments) = trace.time("arguments", || Arguments::new(env, functions)) else { return Ok(()) };
        let mut bodies: FxHashMap<Symbol, &mut Function> = functions.iter_mut().map(|it| (it.symbol, it)).collect();
        for func in order.iter().rev().filter_map(|symbol| bodies.remove(symbol)) {
            let _working = progress::enter(env.module, func.symbol);
            let has_constants = trace.time("arguments", || arguments.receive(func, env));
            trace.after("arguments", env.module, func, true);
            if has_constants {
                self.job(func, env).run(&[Stage::Optimize], trace)?;
            }
            trace.time("arguments", || arguments.note_calls(func, env, &mut self.flow, &mut self.accesses.objects));
        }
        Ok(())
    }

    fn write_functions(
        &mut self,
        functions: Vec<Function>,
        env: &Env,
        writer: &ModuleWriter,
        trace: &mut Trace,
        text: &mut Text,
    ) -> Result<()> {
        functions.into_iter().try_for_each(|mut func| {
            let _working = progress::enter(env.module, func.symbol);
            self.compile_function(&mut func, env, trace)?;
            // The text can take the memory of the body.
            let frame = func.into_frame();
            trace.time("emit", || writer.function(&frame, &self.machine, &mut self.emit, text))
        })
    }

    fn compile_function(&mut self, func: &mut Function, env: &Env, trace: &mut Trace) -> Result<()> {
        self.job(func, env).run(&[Stage::Convention, Stage::Machine, Stage::Legal], trace)?;
        trace.time("select", || select::run(func, env, &self.flow.cfg, &mut self.select, &mut self.machine))?;
        if env.options.register_allocation == RegisterAllocation::File {
            trace.time("regalloc", || regalloc::run(func, &self.flow.cfg, &mut self.machine, &mut self.regalloc))?;
        }
        Ok(())
    }
}
