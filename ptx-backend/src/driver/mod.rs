//! The passes, and the one place that lists them.
//!
//! Those that may change the module come first. From then on each function is compiled by itself.

#[cfg(feature = "parallel")]
mod parallel;
mod trace;

use ptx_ir::fault::Result;
use ptx_ir::{Function, Module, progress};
pub(crate) use trace::Trace;

use crate::emit::{self, ModuleWriter, Text};
use crate::env::Env;
use crate::expand::{legalize, lower, switch};
use crate::machine::MachineFunction;
use crate::optimize::flow::Flow;
use crate::optimize::inline::Inliner;
use crate::optimize::simplify::Stage;
use crate::optimize::{branches, dead, frame, layout, promote, simplify, spaces, vectorize};
use crate::options::{Abi, Options, RegisterAllocation};
use crate::output::Output;
use crate::target::Target;
use crate::{abi, regalloc, select, symbols};

/// The names that `--print-after` takes.
const PASSES: &[&str] = &[
    "read",
    "symbols",
    "lower",
    "inline",
    "promote",
    "simplify",
    "tidy",
    "dead",
    "branches",
    "abi",
    "frame",
    "switch",
    "spaces",
    "vectorize",
    "legalize",
    "layout",
];

const MAX_ROUNDS: usize = 5;

/// The buffers of the passes, kept from one function to the next.
#[derive(Default)]
pub(crate) struct Pipeline {
    legalize: legalize::Scratch,
    flow: Flow,
    promote: promote::Scratch,
    simplify: simplify::Scratch,
    dead: dead::Scratch,
    spaces: spaces::Scratch,
    vectorize: vectorize::Scratch,
    layout: layout::Scratch,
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
        let mut env = Env { module: &module, target, options, allows_several_results: false };
        if options.opt_level > 0 {
            self.optimize_callees_first(&mut functions, &env, &mut trace);
        } else if functions.iter().any(|func| env.attributes(func).always_inline) {
            self.inline_as_marked(&mut functions, &env, &mut trace);
        }
        let usage = trace.time("symbols", || symbols::Usage::find(&module, &mut functions));
        env.allows_several_results =
            options.abi == Abi::Registers && abi::allows_several_results(&module, &functions, &usage.needed);
        let (writer, mut text) = trace.time("emit", || ModuleWriter::start(&env, &usage))?;
        #[cfg(feature = "parallel")]
        parallel::compile_if_large(&mut functions, &env, &writer, &mut text)?;
        self.write_functions(functions, &env, &writer, &mut trace, &mut text)?;
        let output = trace.time("emit", || writer.finish(text, &usage))?;
        Ok(Output { dumps: trace.dumps, timings: trace.timings, ..output })
    }

    fn optimize_callees_first(&mut self, functions: &mut [Function], env: &Env, trace: &mut Trace) {
        let mut inliner = trace.time("inline", || Inliner::new(env.module, functions));
        for index in std::mem::take(&mut inliner.order) {
            let _working = progress::enter(env.module, functions[index].symbol);
            trace.time("inline", || inliner.run(env.module, functions, index));
            let func = &mut functions[index];
            trace.after("inline", env.module, func);
            self.clean(func, env, trace);
            if trace.time("branches", || branches::run(func, &self.flow)) {
                trace.pass("branches", env.module, func, |func| self.flow.tidy(func));
            }
            inliner.finish(env.module, func);
        }
    }

    /// `alwaysinline` holds without optimisation too: it may be what makes the operand of an intrinsic a constant.
    fn inline_as_marked(&mut self, functions: &mut [Function], env: &Env, trace: &mut Trace) {
        let mut inliner = trace.time("inline", || Inliner::new(env.module, functions));
        inliner.is_unoptimised = true;
        for index in std::mem::take(&mut inliner.order) {
            let _working = progress::enter(env.module, functions[index].symbol);
            trace.time("inline", || inliner.run(env.module, functions, index));
            trace.pass("inline", env.module, &mut functions[index], |func| self.flow.tidy(func));
            inliner.finish(env.module, &functions[index]);
        }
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
        let (module, optimize) = (env.module, env.options.opt_level > 0);
        let made_copies = trace.try_pass("abi", module, func, |func| abi::run(func, env))?;
        if optimize && made_copies {
            self.clean(func, env, trace);
        }
        trace.pass("frame", module, func, |func| frame::run(func, &mut self.flow.cfg));
        trace.pass("switch", module, func, |func| switch::run(func, env));
        trace.time("tidy", || self.flow.cfg.compute(func));
        if optimize {
            trace.pass("spaces", module, func, |func| spaces::run(func, env, &self.flow, &mut self.spaces));
            trace.time("tidy", || self.flow.dominators.compute(&self.flow.cfg));
            self.simplify(func, env, Stage::Last, trace);
            trace.pass("dead", module, func, |func| dead::run(func, &mut self.dead));
            trace.pass("vectorize", module, func, |func| vectorize::run(func, env, &mut self.vectorize));
        }
        trace.try_pass("legalize", module, func, |func| {
            legalize::run(func, env, &mut self.flow.cfg, &mut self.legalize)
        })?;
        if optimize {
            trace.time("tidy", || self.flow.dominators.compute(&self.flow.cfg));
            self.simplify(func, env, Stage::Legal, trace);
            trace.pass("dead", module, func, |func| dead::run(func, &mut self.dead));
            trace.pass("layout", module, func, |func| layout::run(func, &self.flow, &mut self.layout));
        }
        trace.time("select", || select::run(func, env, &self.flow.cfg, &mut self.select, &mut self.machine))?;
        if env.options.register_allocation == RegisterAllocation::File {
            trace.time("regalloc", || regalloc::run(func, &self.flow.cfg, &mut self.machine, &mut self.regalloc))?;
        }
        Ok(())
    }

    /// Each round can uncover more: a promoted slot may have held the address of another.
    fn clean(&mut self, func: &mut Function, env: &Env, trace: &mut Trace) {
        trace.pass("tidy", env.module, func, |func| self.flow.tidy(func));
        for round in 0..MAX_ROUNDS {
            let promoted =
                trace.pass("promote", env.module, func, |func| promote::run(func, &self.flow, &mut self.promote));
            if promoted {
                trace.pass("dead", env.module, func, |func| dead::run(func, &mut self.dead));
            } else if round > 0 {
                break;
            }
            if self.simplify(func, env, Stage::Early, trace) {
                self.simplify(func, env, Stage::Early, trace);
            }
            trace.pass("dead", env.module, func, |func| dead::run(func, &mut self.dead));
            if !self.promote.left_slots(func) {
                break;
            }
        }
    }

    /// Whether it folded a branch.
    fn simplify(&mut self, func: &mut Function, env: &Env, stage: Stage, trace: &mut Trace) -> bool {
        let folded = trace.time("simplify", || simplify::run(func, env, &self.flow, stage, &mut self.simplify));
        if folded {
            trace.time("tidy", || self.flow.tidy(func));
        }
        trace.after("simplify", env.module, func);
        folded
    }
}
