//! Folds branches and phis. A block that only folded edges lead to is skipped, and its operands of phis ignored.

use ptx_ir::{Base, Block, Def, Inst, Op, OpKind, Type, Value};

use super::{Simplifier, Stage};
use crate::optimize::duplicate::twin_of;
use crate::optimize::frame::MAX_SLOTS_JOINED;
use crate::optimize::ranges;

#[derive(Clone, Copy, Default)]
pub(super) struct BlockState {
    is_visited: bool,
    is_dead: bool,
    /// The one successor that is left, if its branch was folded.
    folded_to: Option<Block>,
    /// The state of memory at its end.
    memory: u32,
}

impl Simplifier<'_> {
    fn is_live_edge(&self, from: Block, to: Block) -> bool {
        let state = self.scratch.blocks[from];
        !state.is_dead && state.folded_to.is_none_or(|only| only == to)
    }

    /// Whether the block can still be reached.
    pub(super) fn enter(&mut self, block: Block) -> bool {
        let preds = self.flow.cfg.preds(block);
        let enters = |&pred: &Block| self.is_live_edge(pred, block) && !self.flow.dominators.dominates(block, pred);
        let is_dead = self.changed_edges && !preds.iter().any(enters);
        let inherited =
            if let [only] = *preds { Some(self.scratch.blocks[only]).filter(|it| it.is_visited) } else { None };
        self.memory.resume(inherited.map(|state| state.memory));
        self.scratch.blocks[block].is_dead = is_dead;
        if !is_dead {
            // The last stage has drawn from the conditions what there is to draw.
            let is_asked = self.stage != Stage::Legal;
            let condition = is_asked.then(|| ranges::entry_condition(&self.at, &self.flow.cfg, block)).flatten();
            if let Some((condition, outcome)) = condition {
                self.ranges.assume(self.at.func, block, condition, outcome);
            }
            let lasting = (self.stage == Stage::Early && preds.len() == 2).then(|| self.lasting_test(block)).flatten();
            if let Some(comparison) = lasting {
                self.ranges.assume_comparison(&self.at, block, comparison);
            }
            self.note_conditions(block, condition.or(lasting.map(|it| (it.a, true))));
        }
        !is_dead
    }

    fn lasting_test(&self, block: Block) -> Option<ranges::Shown> {
        let loops = &self.flow.loops;
        let (entry, latch) =
            loops.entry_and_latch(&self.flow.cfg, loops.around(block).filter(|_| loops.is_header(block))?)?;
        self.known().lasting_test(entry, block, latch)
    }

    pub(super) fn leave(&mut self, block: Block) {
        if self.stage == Stage::Early && self.at.may_have(&[OpKind::Select]) {
            self.take_chosen_arms(block);
        }
        let state = &mut self.scratch.blocks[block];
        (state.is_visited, state.memory) = (true, self.memory.state);
    }

    pub(super) fn phi(&mut self, phi: Inst) {
        let (result, block) = (self.at.result(phi), self.at.block);
        let (mut only, mut has_undefined) = (None, false);
        for (&value, &pred) in self.at.args(phi).iter().zip(self.at.targets(phi)) {
            if value == result || (self.changed_edges && !self.is_live_edge(pred, block)) {
                continue;
            }
            if self.at.is_undefined(value) {
                has_undefined = true;
            } else if *only.get_or_insert(value) != value {
                return match self.constant_on_all_edges(phi) {
                    Some(constant) => self.replace_inst(phi, constant),
                    None => self.merge_offsets(phi),
                };
            }
        }
        let value = only.unwrap_or_else(|| {
            let ty = self.at.ty(result);
            self.at.undef(ty)
        });
        if !has_undefined {
            self.replace_inst(phi, value);
        } else if self.is_available_above(value, block) {
            self.at.before = self.at.seek_after_phis(block);
            let value = self.for_undefined(value);
            self.replace_inst(phi, value);
        }
    }

    /// Whether a phi of a header has lost its purpose, since what comes round has turned out to be what enters.
    pub(super) fn drop_idle_phis(&mut self) -> bool {
        let (func, loops) = (&mut *self.at.func, &self.flow.loops);
        let is_idle = |&phi: &Inst| matches!(*func.args(phi), [a, b] if a == b);
        let idle: Vec<Inst> = loops.all().flat_map(|id| func.phis(loops.header(id))).filter(is_idle).collect();
        idle.iter().for_each(|&phi| func.replace_inst(phi, func.arg(phi, 0)));
        func.settle();
        !idle.is_empty()
    }

    /// The constant that one edge brings, if a test has found the value of the other to be the same.
    fn constant_on_all_edges(&self, phi: Inst) -> Option<Value> {
        let (&[a, b], &[from_a, from_b]) = (self.at.args(phi), self.at.targets(phi)) else { return None };
        let (constant, other, pred) = if self.is_constant(a) { (a, b, from_b) } else { (b, a, from_a) };
        let bits = self.at.bits(constant).filter(|_| self.at.ty(other).is_int())?;
        let tested = match self.parts(other) {
            Some((Op::ZExt, _, [narrow])) => narrow,
            _ => other,
        };
        let is_forward = self.scratch.blocks[pred].is_visited;
        (is_forward && self.ranges.at(&self.at, self.flow, pred).equal_constant(tested) == Some(bits))
            .then_some(constant)
    }

    /// A choice among many places in one slot becomes a choice among offsets. Among a few, ptxas may do without the slot.
    fn merge_offsets(&mut self, phi: Inst) {
        let args = self.at.args(phi);
        let (Def::Address(base @ Base::Slot(_), _), true) = (self.at.def(args[0]), args.len() > MAX_SLOTS_JOINED)
        else {
            return;
        };
        let offset = |&arg: &Value| match self.at.def(arg) {
            Def::Address(other, offset) if other == base => i32::try_from(offset).ok(),
            _ => None,
        };
        let Some(offsets) = args.iter().map(offset).collect::<Option<Vec<i32>>>() else { return };
        let (ty, chosen) = (self.at.result_type(phi), twin_of(self.at.func, phi, Type::I32));
        let offsets: Vec<Value> = offsets.into_iter().map(|offset| self.at.number(Type::I32, offset.into())).collect();
        let (index, block) = (self.at.result(chosen), self.at.block);
        self.at.set_args(chosen, &offsets);
        self.at.before = self.at.seek_after_phis(block);
        let (start, index) = (self.at.address(ty, base, 0), self.unary(Op::SExt, index, Type::I64));
        let address = self.binary(Op::PtrAdd, start, index);
        self.replace_inst(phi, address);
    }

    pub(super) fn is_available_above(&self, value: Value, block: Block) -> bool {
        let home = self.at.producer(value).map(|inst| self.at.block_of(inst));
        home.is_none_or(|home| home.is_some_and(|home| home != block && self.flow.dominators.dominates(home, block)))
    }

    /// What is left of the block has not been visited yet, and is all that will learn of this.
    pub(super) fn assume(&mut self, inst: Inst) {
        let condition = self.at.arg(inst, 0);
        match self.at.producer(condition) {
            Some(_) => self.ranges.assume(self.at.func, self.at.block, condition, true),
            // It marks a way that is never taken.
            None if self.at.bits(condition) == Some(0) => {}
            None => self.at.remove(inst),
        }
    }

    /// What a branch or a switch goes by, if that is known here.
    fn settled_operand(&self, inst: Inst) -> Option<u64> {
        let (value, is_branch) = (self.at.arg(inst, 0), self.at.op(inst) == Op::Branch);
        self.known_bits(value).or_else(|| self.known().outcome(value).filter(|_| is_branch).map(u64::from))
    }

    /// Makes the last case the default, if the cases are all that the key can be.
    fn drop_idle_default(&mut self, switch: Inst) {
        let (&[key, ref cases @ ..], &[default, ref targets @ ..]) = (self.at.args(switch), self.at.targets(switch))
        else {
            return;
        };
        let Some(range) = (self.at.ty(key).is_word() && cases.len() > 1).then(|| self.known().range(key)) else {
            return;
        };
        let is_possible =
            |case: &&Value| self.at.signed(**case).is_some_and(|it| (range.least..=range.greatest).contains(&it));
        let last = targets[targets.len() - 1];
        if range.greatest.abs_diff(range.least).checked_add(1) == Some(cases.iter().filter(is_possible).count() as u64)
        {
            let (count, targets) = (cases.len(), [&[last], &targets[..targets.len() - 1]].concat());
            self.at.keep_args(switch, 0..count);
            self.at.set_targets(switch, &targets);
            self.changed_edges |= default != last;
        }
    }

    pub(super) fn branch(&mut self, inst: Inst) {
        let (op, mut settled) = (self.at.op(inst), self.settled_operand(inst));
        if let (Op::Branch, None, Some((Op::Xor, _, opposite, 1))) =
            (op, settled, self.constant_step(self.at.arg(inst, 0)))
        {
            self.at.args_mut(inst)[0] = opposite;
            self.at.targets_mut(inst).swap(0, 1);
            self.left_unused = true;
            settled = self.settled_operand(inst);
        }
        if op == Op::Switch && settled.is_none() && self.stage == Stage::Early {
            self.drop_idle_default(inst);
        }
        let targets = self.at.targets(inst);
        let target = match (op, settled) {
            (Op::Branch, _) if targets[0] == targets[1] => targets[0],
            (_, Some(bits)) => self.at.target_for(inst, bits),
            _ => return,
        };
        self.at.func.jump_instead(self.at.block, target);
        self.scratch.blocks[self.at.block].folded_to = Some(target);
        self.changed_edges = true;
    }
}
