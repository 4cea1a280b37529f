//! Runs one pass by itself, for a test.

use ptx_ir::fault::Result;
use ptx_ir::{Function, Module, print};

use super::job::Job;
use super::passes::{PASSES, Pass};
use super::{Growth, Pipeline, Trace};
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::inline::Inliner;
use crate::options::Options;
use crate::target::Target;

impl Pass {
    /// `NAME` is the first row of that name in the list, and `NAME:2` the second.
    pub fn named(name: &str) -> std::result::Result<&'static Self, String> {
        let (stem, row) = name.split_once(':').unwrap_or((name, "1"));
        let skipped = row.parse::<usize>().ok().and_then(|row| row.checked_sub(1));
        let pass = skipped.and_then(|skipped| PASSES.iter().filter(|pass| pass.name == stem).nth(skipped));
        pass.ok_or_else(|| {
            let names: Vec<&str> = PASSES.iter().map(|pass| pass.name).collect();
            format!("`{name}` is not a pass over a function; those are, in order, {}", names.join(", "))
        })
    }
}

impl Pipeline {
    /// Gives the module as printed afterwards. As always, the graph of blocks is tidied before and after the pass.
    pub fn run_alone(&mut self, pass: &Pass, mut module: Module, target: &Target, options: &Options) -> Result<String> {
        let mut functions = std::mem::take(&mut module.functions);
        let env = Env { module: &module, target, options, allows_several_results: false };
        let (mut inliner, mut trace, growth) =
            (Inliner::default(), Trace::new(options), Growth::of_callees(&functions));
        (inliner.budget, self.scratch.unroll_budget) = (growth.inlining, growth.unrolling);
        for index in inliner.add_callees(&module, &functions, 0) {
            let stand_in = Function::new(functions[index].symbol);
            let mut func = std::mem::replace(&mut functions[index], stand_in);
            let mut job = Job { inliner: Some((&mut inliner, &functions)), ..self.job(&mut func, &env) };
            job.tidy(&mut trace);
            if (pass.run)(&mut job)?.meets(Changes::EDGES) {
                job.tidy(&mut trace);
            }
            trace.after(pass.name, &module, &func, true);
            inliner.finish(&module, &func, &self.flow.cfg);
            functions[index] = func;
        }
        module.functions = functions;
        Ok(print::module(&module))
    }
}
