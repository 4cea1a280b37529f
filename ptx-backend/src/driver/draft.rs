//! A module on its way to PTX. Reading a root adds to it, so each thread has a clone.

use ptx_ir::fault::{Cause, Result};
use ptx_ir::{Function, Module, verify};
use ptx_llvm::Unread;

use super::Trace;
use super::growth::Growth;
use crate::emit::Naming;
use crate::env::Env;
use crate::expand::lower;
use crate::optimize::inline::Inliner;
use crate::options::Options;
use crate::symbols::{self, cuda_atomics};
use crate::target::Target;

/// A verified module, which may lack the bodies of its roots.
#[derive(Clone)]
pub(crate) struct Input<'i> {
    pub module: Module,
    pub unread: Option<Unread<'i>>,
    pub relaxes_atomics: bool,
}

impl Input<'_> {
    /// Whether the roots of a module can be read after the rest has been lowered.
    pub fn roots_may_wait(module: &Module) -> bool {
        !symbols::need_all_bodies(module) && !module.types.layout.short_spaces.any()
    }
}

/// What the [`Env`] of each function has beside the module.
#[derive(Clone, Copy)]
pub(super) struct Setting<'s> {
    pub target: &'s Target,
    pub options: &'s Options,
    pub allows_several_results: bool,
}

impl<'s> Setting<'s> {
    pub fn env(self, module: &'s Module) -> Env<'s> {
        Env { module, target: self.target, options: self.options, allows_several_results: self.allows_several_results }
    }
}

#[derive(Clone)]
pub(super) struct Draft<'d> {
    pub input: Input<'d>,
    pub setting: Setting<'d>,
    pub lowering: lower::State,
    /// `None` if nothing is inlined or optimised.
    pub inliner: Option<Inliner>,
    pub root_growth: Growth,
    pub naming: Naming,
    /// Whether the module says of its unread roots too if they leak the stack.
    pub knows_leaks: bool,
}

impl Draft<'_> {
    /// Takes a root as far as the other functions have come before they are optimised.
    pub fn read_root(
        &mut self,
        index: usize,
        spare: Option<Function>,
        checks: &mut verify::Structure,
        trace: &mut Trace,
    ) -> Result<Function> {
        let Input { module, unread, relaxes_atomics } = &mut self.input;
        let unread = unread.as_mut().expect("the root is one of them");
        let func = trace.time("read", || unread.body(module, index, spare));
        let func =
            func.and_then(|func| trace.time("verify", || verify::function(module, &func, checks)).map(|()| func));
        let mut func = func.map_err(|fault| fault.caused(Cause::Invalid))?;
        if *relaxes_atomics {
            cuda_atomics::relax(&mut func);
        }
        Ok(func)
    }

    pub fn lower_root(&mut self, func: &mut Function, trace: &mut Trace) -> Result<()> {
        let (module, Setting { target, options, .. }) = (&mut self.input.module, self.setting);
        trace.time("lower", || self.lowering.root(func, module, target, options))?;
        trace.after("lower", module, func, true);
        if self.lowering.has_generic_atomics && !module.is_own_kernel(func.symbol) && !self.knows_leaks {
            self.find_leaks();
        }
        Ok(())
    }

    /// Code outside may hand one root the stack of another. So before the first atomic operation that could meet it,
    /// all of them are looked at once. Their faults are left for their turns.
    #[cold]
    fn find_leaks(&mut self) {
        self.knows_leaks = true;
        let (mut copy, mut checks, mut trace) = (self.clone(), Default::default(), Trace::new(self.setting.options));
        for index in 0..self.input.unread.as_ref().map_or(0, Unread::count) {
            let _ = copy
                .read_root(index, None, &mut checks, &mut trace)
                .and_then(|mut it| copy.lower_root(&mut it, &mut trace));
        }
        self.input.module.leaks_stack_addresses |= copy.input.module.leaks_stack_addresses;
    }

    /// Gives the module the lines that inlining has made.
    pub fn settle_lines(&mut self) {
        let module = &mut self.input.module;
        self.inliner.iter_mut().for_each(|inliner| module.lines.extend(inliner.lines.new.drain(..).map(Some)));
        self.naming.add_lines(&self.setting.env(module));
    }
}
