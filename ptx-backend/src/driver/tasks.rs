//! Takes one function after another to its text, and frees it.

use std::ops::Range;

use ptx_ir::fault::Result;
use ptx_ir::{Function, Symbol, progress};

use super::draft::Draft;
use super::job::Job;
use super::passes::Stage;
use super::{Callees, Pipeline, Trace};
use crate::emit::{ModuleWriter, Text};
use crate::optimize::arguments::Uses;
use crate::options::RegisterAllocation;
use crate::{regalloc, select};

/// Of PTX, for one of the input.
const BYTES_PER_INSTRUCTION: usize = 48;

pub(super) enum Tasks {
    /// By their numbers.
    Unread(Range<usize>),
    Roots(std::vec::IntoIter<Function>),
    OptimizedCallees(std::vec::IntoIter<Function>),
}

pub(super) enum Task {
    Unread(usize),
    Root(Function),
    Callee(Function),
}

impl Tasks {
    pub fn next(&mut self) -> Option<Task> {
        match self {
            Self::Unread(indices) => indices.next().map(Task::Unread),
            Self::Roots(functions) => functions.next().map(Task::Root),
            Self::OptimizedCallees(functions) => functions.next().map(Task::Callee),
        }
    }

    pub fn expected_insts(&self, draft: &Draft) -> usize {
        match self {
            Self::Unread(_) => draft.input.unread.as_ref().map_or(0, |unread| unread.expected_insts()),
            Self::Roots(functions) | Self::OptimizedCallees(functions) => {
                functions.as_slice().iter().map(|func| func.insts.len()).sum()
            }
        }
    }
}

/// What is left of the functions that are done.
#[derive(Default)]
pub(super) struct Written {
    pub text: Text,
    pub uses: Uses,
    /// What the roots that were read late named before any pass ran.
    pub named_in_input: Vec<Symbol>,
}

impl Written {
    pub fn note_input(&mut self, draft: &Draft, func: &Function) {
        self.named_in_input.extend(func.symbols().filter(|&symbol| draft.input.module.symbols[symbol].defined));
    }
}

impl Pipeline {
    pub(super) fn write_all(
        &mut self,
        mut tasks: Tasks,
        draft: &mut Draft,
        callees: &mut Callees,
        trace: &mut Trace,
    ) -> Result<Written> {
        let mut written = Written::default();
        // Room that is never written takes no memory, where a text that outgrew its room would leave that behind.
        written.text.bytes.reserve(BYTES_PER_INSTRUCTION * tasks.expected_insts(draft));
        #[cfg(feature = "parallel")]
        let threads = super::parallel::thread_count(&tasks, draft);
        loop {
            #[cfg(feature = "parallel")]
            super::parallel::write_some(threads, &mut tasks, draft, &callees.functions, &mut written)?;
            let Some(task) = tasks.next() else { return Ok(written) };
            let is_root = !matches!(task, Task::Callee(_));
            let func = match task {
                Task::Unread(index) => {
                    let mut func = draft.read_root(index, self.spare.take(), &mut self.checks, trace)?;
                    written.note_input(draft, &func);
                    draft.lower_root(&mut func, trace)?;
                    if draft.lowering.awaits_routines() {
                        self.add_routines(draft, callees, trace)?;
                    }
                    func
                }
                Task::Root(func) | Task::Callee(func) => func,
            };
            self.write(func, is_root, draft, &callees.functions, &mut written, trace)?;
        }
    }

    pub(super) fn write(
        &mut self,
        mut func: Function,
        is_root: bool,
        draft: &mut Draft,
        callees: &[Function],
        written: &mut Written,
        trace: &mut Trace,
    ) -> Result<()> {
        let _working = progress::enter(&draft.input.module, func.symbol);
        let env = draft.setting.env(&draft.input.module);
        if let Some(inliner) = draft.inliner.as_mut().filter(|_| is_root) {
            let growth = draft.root_growth.with(&func);
            (inliner.budget, self.scratch.unroll_budget) = (growth.inlining, growth.unrolling);
            trace.time("inline", || inliner.enter_root(env.module, &func));
            Job { inliner: Some((inliner, callees)), ..self.job(&mut func, &env) }.optimize(trace)?;
            if env.options.opt_level > 1 && !callees.is_empty() {
                let uses =
                    trace.time("arguments", || Uses::find(&func, &env, &mut self.flow, &mut self.accesses.objects));
                written.uses.append(uses);
            }
        } else {
            self.scratch.promote.forget();
            self.job(&mut func, &env).tidy(trace);
        }
        draft.settle_lines();

        let env = draft.setting.env(&draft.input.module);
        self.job(&mut func, &env).run(&[Stage::Convention, Stage::Machine, Stage::Legal], trace)?;
        trace.time("select", || select::run(&mut func, &env, &self.flow.cfg, &mut self.select, &mut self.machine))?;
        if env.options.register_allocation == RegisterAllocation::File {
            trace
                .time("regalloc", || regalloc::run(&mut func, &self.flow.cfg, &mut self.machine, &mut self.regalloc))?;
        }
        let writer = ModuleWriter::new(&env, &draft.naming);
        func.settle_source_variables();
        trace.time("emit", || writer.function(&func, &self.machine, &mut self.emit, &mut written.text))?;
        self.spare = Some(func);
        Ok(())
    }
}
