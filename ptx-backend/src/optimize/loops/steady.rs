//! Finds the phis that come round a loop as the constant that they entered with, as the place of an iterator does that
//! each trip takes through a whole tile.
//!
//! It assumes that of all, runs a trip on those constants, and tries again without the phis that came out otherwise.

use ptx_ir::{Bits, Block, Effect, Function, Inst, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::SimpleLoop;
use crate::optimize::duplicate::incoming;

const MAX_PHIS: usize = 6;

/// Whether there were any.
pub(super) fn drop_steady_phis(func: &mut Function, looped: SimpleLoop) -> bool {
    let candidate = |phi: Inst| {
        let (start, next) = (incoming(func, phi, looped.entry)?, incoming(func, phi, looped.latch)?);
        let may_return = matches!(func.op(func.producer(next)?), Op::Phi | Op::Select | Op::And | Op::URem);
        (may_return && func.ty(start).is_word() && func.bits(start).is_some()).then_some((phi, start, next))
    };
    let mut steady: SmallVec<[(Inst, Value, Value); MAX_PHIS]> =
        func.phis(looped.header).filter_map(candidate).take(MAX_PHIS).collect();
    let mut assumed = 0;
    while steady.len() != assumed && !steady.is_empty() {
        assumed = steady.len();
        let starts = steady.iter().filter_map(|&(phi, start, _)| Some((func.result(phi), func.scalar(start)?)));
        let mut trip = Trip { func, constants: starts.collect(), taken: FxHashSet::default() };
        looped.blocks().iter().for_each(|&block| trip.run(looped, block));
        steady.retain(|&mut (_, start, next)| trip.value(next).is_some_and(|it| Some(it) == func.scalar(start)));
    }
    steady.iter().for_each(|&(phi, start, _)| func.replace_inst(phi, start));
    !steady.is_empty()
}

struct Trip<'t> {
    func: &'t Function,
    constants: FxHashMap<Value, Bits>,
    /// The edges that it may take.
    taken: FxHashSet<(Block, Block)>,
}

impl Trip<'_> {
    fn value(&self, value: Value) -> Option<Bits> {
        let value = self.func.resolve(value);
        self.func.scalar(value).or_else(|| self.constants.get(&value).copied())
    }

    /// Blocks come in their order, so only the start of a cycle has predecessors that are yet to run.
    fn run(&mut self, looped: SimpleLoop, block: Block) {
        let (func, begins_cycle) = (self.func, block == looped.header || looped.begins_inner_cycle(block));
        if !begins_cycle && !looped.flow.cfg.preds(block).iter().any(|&pred| self.taken.contains(&(pred, block))) {
            return;
        }
        for inst in func.insts_of(block).filter(|&it| func.results(it).len() == 1) {
            let constant = match func.op(inst) {
                Op::Phi if begins_cycle => None,
                Op::Phi => {
                    let ways = func.args(inst).iter().zip(func.targets(inst));
                    self.common(ways.filter(|it| self.taken.contains(&(*it.1, block))).map(|it| *it.0))
                }
                _ => self.evaluate(inst),
            };
            self.constants.extend(constant.map(|it| (func.result(inst), it)));
        }
        let choice = func.last(block).filter(|&it| matches!(func.op(it), Op::Branch | Op::Switch));
        match choice.and_then(|it| Some(func.target_for(it, self.value(func.arg(it, 0))?.value))) {
            Some(only) => self.taken.extend([(block, only)]),
            None => self.taken.extend(func.successors(block).iter().map(|&next| (block, next))),
        }
    }

    fn common(&self, mut values: impl Iterator<Item = Value>) -> Option<Bits> {
        let first = self.value(values.next()?)?;
        values.all(|it| self.value(it) == Some(first)).then_some(first)
    }

    fn evaluate(&self, inst: Inst) -> Option<Bits> {
        let (func, op) = (self.func, self.func.op(inst));
        if let (Op::Select, &[condition, yes, no]) = (op, func.args(inst)) {
            return match self.value(condition) {
                Some(known) => self.value(if known.is_true() { yes } else { no }),
                None => self.common([yes, no].into_iter()),
            };
        }
        // What floats give depends on the options.
        let ty = Some(func.result_type(inst)).filter(|it| it.is_word() && op.effect() == Effect::None)?;
        let integer = |&arg: &Value| self.value(arg).filter(|it| it.ty.is_word());
        let args: SmallVec<[Bits; 3]> = func.args(inst).iter().map(integer).collect::<Option<_>>()?;
        op.evaluate(&args, ty)
    }
}
