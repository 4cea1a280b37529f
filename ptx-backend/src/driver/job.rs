//! One function on its way through the passes, and the analyses that are kept fresh for them.

use ptx_ir::fault::Result;
use ptx_ir::{Function, OpKind};

use super::passes::{self, Need, PASSES, Stage};
use super::{Pipeline, Trace};
use crate::env::Env;
use crate::expand::legalize;
use crate::optimize::flow::Flow;
use crate::optimize::inline::{Inliner, Round};
use crate::optimize::loops::spent;
use crate::optimize::memory::accesses::Accesses;
use crate::optimize::memory::{forward, gather};
use crate::optimize::ranges::Ranges;
use crate::optimize::{Changes, dead, layout, promote, simplify, spaces, vectorize};
use crate::options::Abi;

/// The buffers of the passes, kept from one function to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub dead: dead::Scratch,
    pub promote: promote::Scratch,
    pub simplify: simplify::Scratch,
    pub ranges: Ranges,
    pub forward: forward::Scratch,
    pub spaces: spaces::Scratch,
    pub vectorize: vectorize::Scratch,
    pub legalize: legalize::Scratch,
    pub layout: layout::Scratch,
    /// How many instructions unrolling may still add.
    pub unroll_budget: usize,
}

pub(super) struct Job<'j> {
    pub func: &'j mut Function,
    pub env: &'j Env<'j>,
    pub flow: &'j mut Flow,
    /// Fresh only within [`with_accesses`](Self::with_accesses).
    pub accesses: &'j mut Accesses,
    pub scratch: &'j mut Scratch,
    /// With the other functions, while those are at hand.
    pub inliner: Option<(&'j mut Inliner, &'j [Function])>,
    pub knows_accesses: bool,
    /// Whether it has [`Need::Memory`], or may come to by inlining.
    pub touches_memory: bool,
    /// Whether no result can have lost its last use since `dead` ran.
    pub is_swept: bool,
}

impl<'j> Job<'j> {
    pub fn new(func: &'j mut Function, env: &'j Env, pipeline: &'j mut Pipeline) -> Self {
        use OpKind::*;
        let Pipeline { flow, accesses, scratch, .. } = pipeline;
        let touches_memory = env.options.abi == Abi::Registers
            || func.may_have(&[Load, Store, Rmw, CmpXchg, MemCopy, MemMove, MemSet, Call, Asm, VaStart]);
        Self {
            func,
            env,
            flow,
            accesses,
            scratch,
            inliner: None,
            knows_accesses: false,
            touches_memory,
            is_swept: false,
        }
    }

    pub fn optimize(&mut self, trace: &mut Trace) -> Result<()> {
        self.scratch.promote.forget();
        self.tidy(trace);
        self.run_stage(Stage::Optimize, trace)
    }

    /// The function is tidy, and stays so.
    pub fn run(&mut self, stages: &[Stage], trace: &mut Trace) -> Result<()> {
        stages.iter().try_for_each(|&stage| self.run_stage(stage, trace))
    }

    fn run_stage(&mut self, stage: Stage, trace: &mut Trace) -> Result<()> {
        let mut runs = [0; PASSES.len()];
        let (mut due, mut allowed) = (0, passes::in_stage(stage, self.env.options.opt_level));
        let (mut changes, mut has_details) = (Changes::START, false);
        loop {
            due |= passes::waiting_for(changes) & allowed;
            if due == 0 && has_details {
                due = passes::waiting_for(Changes::VALUES) & allowed;
            }
            let index = due.trailing_zeros() as usize;
            let Some(pass) = PASSES.get(index) else { return Ok(()) };
            due &= due - 1;
            if !self.has(pass.needs) {
                if !self.env.options.print_after.is_empty() {
                    trace.after(pass.name, self.env.module, self.func, true);
                }
                changes = Changes::NONE;
                continue;
            }
            runs[index] += 1;
            allowed &= !(passes::PassSet::from(runs[index] == pass.most_runs) << index);
            changes = trace.time(pass.name, || (pass.run)(self))?;
            has_details = changes.meets(Changes::DETAILS) || has_details && !pass.waits_for.meets(Changes::VALUES);
            self.knows_accesses &= changes == Changes::NONE;
            self.is_swept &= !changes.meets(Changes::UNUSED | Changes::VALUES | Changes::EDGES);
            if changes.meets(Changes::EDGES) {
                self.tidy(trace);
            }
            trace.after(pass.name, self.env.module, self.func, changes != Changes::NONE || runs[index] == 1);
        }
    }

    #[inline]
    fn has(&self, need: Need) -> bool {
        match need {
            Need::Nothing => true,
            Need::Branches => self.func.layout.len() > 1,
            Need::Loops => !self.flow.loops.is_empty(),
            Need::Memory => self.touches_memory,
            Need::Promises => self.touches_memory && gather::is_wanted(self.func, self.env),
        }
    }

    pub fn tidy(&mut self, trace: &mut Trace) {
        if self.env.options.opt_level == 0 && self.inliner.is_none() {
            return trace.time("tidy", || self.flow.cfg.compute(self.func));
        }
        trace.time("tidy", || self.flow.tidy(self.func));
        trace.after("tidy", self.env.module, self.func, true);
    }

    /// Whether each of its loops ends or has an effect.
    pub fn must_progress(&self) -> bool {
        self.env.attributes(self.func).must_progress
            && !spent::has_marker(self.env.module, self.func)
            && !self.inliner.as_ref().is_some_and(|it| it.0.may_spin(self.func.symbol))
    }

    pub fn inline(&mut self, round: Round) -> Changes {
        let Some((inliner, others)) = &mut self.inliner else { return Changes::NONE };
        inliner.run(self.env, self.func, others, round)
    }

    pub fn dead(&mut self) -> Changes {
        let has_removed =
            !std::mem::replace(&mut self.is_swept, true) && dead::run(self.func, self.env, &mut self.scratch.dead);
        (Changes::ORDER | Changes::SLOTS.when(self.scratch.promote.left_slots(self.func))).when(has_removed)
    }

    pub fn simplify(&mut self, stage: simplify::Stage) -> Changes {
        let Scratch { simplify: scratch, ranges, promote, .. } = self.scratch;
        simplify::run(self.func, self.env, self.flow, stage, scratch, ranges)
            | Changes::SLOTS.when(promote.left_slots(self.func))
    }

    pub fn with_accesses(&mut self, pass: impl FnOnce(&mut Self) -> Changes) -> Changes {
        if !std::mem::replace(&mut self.knows_accesses, true) {
            self.accesses.compute(self.func, self.env, &self.flow.cfg);
        }
        pass(self)
    }

    /// The same for a pass that needs a slot to work on.
    pub fn with_slots(&mut self, pass: impl FnOnce(&mut Self) -> Changes) -> Changes {
        if self.scratch.promote.left_slots(self.func) { self.with_accesses(pass) } else { Changes::NONE }
    }

    /// For a pass that changes edges only by adding blocks.
    pub fn adding_blocks(&mut self, pass: impl FnOnce(&mut Self) -> Result<Changes>) -> Result<Changes> {
        let blocks = self.func.block_count();
        Ok(pass(self)? | Changes::EDGES.when(self.func.block_count() > blocks))
    }
}
