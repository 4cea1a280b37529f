//! The passes, and the one place that lists them.
//!
//! Those that may change the module come first. From then on each function is compiled by itself.

pub(crate) mod abi;
mod derived;
mod legalize;
mod lower;
mod rewrite;
mod switch;
pub(crate) mod symbols;
mod trace;

pub(crate) use trace::Trace;

use crate::compiler::Output;
use crate::emit::{self, ModuleWriter};
use crate::fault::Result;
use crate::ir::{Attributes, Base, Declaration, Function, Module, Space};
use crate::machine::MachineFunction;
use crate::options::Options;
use crate::select;
use crate::target::Target;

/// The names that `--print-after` takes.
const PASSES: &[&str] = &["read", "symbols", "lower", "abi", "switch", "legalize"];

/// What a pass may read while it changes one function.
pub(crate) struct Env<'e> {
    pub module: &'e Module,
    pub target: &'e Target,
    pub options: &'e Options,
}

impl<'e> Env<'e> {
    pub fn declaration(&self, func: &Function) -> &'e Declaration {
        self.module.declaration(func.symbol).expect("a body belongs to a function")
    }

    pub fn attributes(&self, func: &Function) -> &'e Attributes {
        &self.declaration(func).attributes
    }

    /// The space in which a named thing lies.
    pub fn home(&self, base: Base) -> Space {
        match base {
            Base::Symbol(symbol) => self.module.symbols[symbol].space,
            Base::Slot(_) => Space::LOCAL,
            Base::Param(_) | Base::Result | Base::Argument(_) | Base::Returned => Space::PARAM,
        }
    }

    /// Whether the module is for OpenCL, where a kernel's generic pointers need not be global.
    pub fn is_opencl(&self) -> bool {
        let triple = self.options.triple.as_ref().or(self.module.triple.as_ref().map(|(triple, _)| triple));
        triple.is_some_and(|triple| triple.contains("nvcl") || triple.contains("nvidiacl"))
    }
}

/// The buffers of the passes, kept from one function to the next.
#[derive(Default)]
pub(crate) struct Pipeline {
    legalize: legalize::Scratch,
    select: select::Scratch,
    machine: MachineFunction,
    emit: emit::Scratch,
}

impl Pipeline {
    pub fn run(&mut self, mut module: Module, target: &Target, options: &Options, mut trace: Trace) -> Result<Output> {
        module.functions.iter().for_each(|func| trace.after("read", &module, func));
        trace.module_pass("symbols", &mut module, symbols::prepare)?;
        trace.module_pass("lower", &mut module, |module| lower::module(module, target, options))?;
        trace.module_pass("symbols", &mut module, symbols::localize_tables)?;

        let mut functions = std::mem::take(&mut module.functions);
        let usage = trace.time("symbols", || symbols::Usage::find(&module, &mut functions, options.opt_level > 0));
        let env = Env { module: &module, target, options };
        let (writer, mut text) = trace.time("emit", || ModuleWriter::start(&env, &usage))?;
        for mut func in functions {
            self.compile_function(&mut func, &env, &mut trace)?;
            trace.time("emit", || writer.function(&func, &self.machine, &mut self.emit, &mut text))?;
        }
        let (ptx, ptx_version) = writer.finish(text);
        Ok(Output { ptx, ptx_version, dumps: trace.dumps, timings: trace.timings })
    }

    fn compile_function(&mut self, func: &mut Function, env: &Env, trace: &mut Trace) -> Result<()> {
        trace.pass("abi", env.module, func, |func| abi::run(func, env))?;
        trace.pass("switch", env.module, func, |func| switch::run(func, env))?;
        trace.pass("legalize", env.module, func, |func| legalize::run(func, env, &mut self.legalize))?;
        trace.time("select", || select::run(func, env, &mut self.select, &mut self.machine))
    }
}
