//! What a user may ask to see of the passes: the IR after each, and the time that each takes.

use std::fmt::Write;
use std::time::{Duration, Instant};

use ptx_ir::fault::Result;
use ptx_ir::{Function, Module, print, verify};

use super::passes;
use crate::options::Options;

pub(crate) struct Trace<'o> {
    options: &'o Options,
    pub dumps: String,
    pub timings: Vec<(&'static str, Duration)>,
}

impl<'o> Trace<'o> {
    pub fn new(options: &'o Options) -> Self {
        Self { options, dumps: String::new(), timings: Vec::new() }
    }

    pub fn check_names(names: &[String]) -> std::result::Result<(), String> {
        match names.iter().find(|name| *name != "all" && !passes::names().contains(&name.as_str())) {
            Some(name) => {
                Err(format!("`{name}` is not a pass; the passes are {}, or `all`", passes::names().join(", ")))
            }
            None => Ok(()),
        }
    }

    #[inline]
    pub fn time<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = self.options.time_passes.then(Instant::now);
        let outcome = work();
        start.into_iter().for_each(|start| self.add_time(name, start.elapsed()));
        outcome
    }

    #[cold]
    fn add_time(&mut self, name: &'static str, time: Duration) {
        match self.timings.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += time,
            None => self.timings.push((name, time)),
        }
    }

    /// Runs a pass over the whole module.
    pub fn module_pass<T>(
        &mut self,
        name: &'static str,
        module: &mut Module,
        pass: impl FnOnce(&mut Module) -> Result<T>,
    ) -> Result<T> {
        let outcome = self.time(name, || pass(module))?;
        module.functions.iter().for_each(|func| self.after(name, module, func, true));
        Ok(outcome)
    }

    pub fn after_reading(&mut self, module: &Module) {
        if self.wants("read") {
            let _ = writeln!(self.dumps, "; after read\n{}", print::module(module));
        }
    }

    fn wants(&self, name: &str) -> bool {
        self.options.print_after.iter().any(|wanted| wanted == name || wanted == "all")
    }

    #[cold]
    fn print(&mut self, name: &'static str, module: &Module, func: &Function) {
        if self.wants(name) {
            let _ = writeln!(self.dumps, "; after {name}\n{}", print::function(module, func));
        }
    }

    /// `is_news` is false when a pass has run again and changed nothing.
    #[inline]
    pub fn after(&mut self, name: &'static str, module: &Module, func: &Function, is_news: bool) {
        if !is_news {
            return;
        }
        if !self.options.print_after.is_empty() {
            self.print(name, module, func);
        }
        let check = if name == "symbols" { verify::structure } else { verify::lowered };
        if cfg!(debug_assertions)
            && let Err(fault) = check(module, func)
        {
            panic!("`{name}` left broken IR: {}\n{}", fault.message(), print::function(module, func));
        }
    }
}
