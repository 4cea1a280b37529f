//! Folds branches and phis. A block that only folded edges lead to is skipped, and its operands of phis ignored.

use ptx_ir::{Base, Block, Cursor, Def, Inst, IntCond, Op, OpKind, Type, Value};
use smallvec::SmallVec;

use super::{Simplifier, Stage};
use crate::optimize::duplicate::incoming;
use crate::optimize::frame::MAX_SLOTS_JOINED;
use crate::optimize::ranges;

const MAX_EDGES_CHOSEN: usize = 4;
/// How far before a branch a selection is sought.
const MAX_BEFORE_BRANCH: usize = 6;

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
            self.note_conditions(block, condition.or(lasting.map(|(_, phi, _)| (phi, true))));
        }
        !is_dead
    }

    fn lasting_test(&self, block: Block) -> Option<(IntCond, Value, Value)> {
        let loops = &self.flow.loops;
        let (entry, latch) =
            loops.entry_and_latch(&self.flow.cfg, loops.around(block).filter(|_| loops.is_header(block))?)?;
        self.known().lasting_test(entry, block, latch)
    }

    /// Where a branch settles the selections just before it, what they choose is used behind it in their place.
    fn take_chosen_arms(&mut self, pred: Block, block: Block, condition: Value, outcome: bool) {
        let func = &mut *self.at.func;
        let chosen = |select: Inst| {
            let holds = ranges::implied(func, condition, outcome, func.arg(select, 0))?;
            Some((func.result(select), func.arg(select, if holds { 1 } else { 2 })))
        };
        let selects = func.insts_backwards(pred).take(MAX_BEFORE_BRANCH).filter(|&it| func.op(it) == Op::Select);
        let arms: SmallVec<[(Value, Value); 4]> = selects.filter_map(chosen).collect();
        if arms.is_empty() {
            return;
        }
        let mut uses: Vec<(Inst, usize)> = Vec::new();
        let mut edge = Some((pred, block));
        if self.flow.cfg.preds(block) == [pred] {
            uses.extend(
                func.insts_of(block).flat_map(|inst| (0..func.args(inst).len()).map(move |index| (inst, index))),
            );
            edge = if let [next] = *func.successors(block) { Some((block, next)) } else { None };
        }
        if let Some((from, to)) = edge.filter(|it| self.flow.cfg.preds(it.1).len() <= MAX_EDGES_CHOSEN) {
            uses.extend(
                func.phis(to).filter_map(|phi| Some((phi, func.targets(phi).iter().position(|&it| it == from)?))),
            );
        }
        for (inst, index) in uses {
            if let Some(&(_, arm)) = arms.iter().find(|it| it.0 == func.resolve(func.arg(inst, index))) {
                func.args_mut(inst)[index] = arm;
                self.left_unused = true;
            }
        }
    }

    pub(super) fn leave(&mut self, block: Block) {
        if self.stage == Stage::Early
            && self.at.may_have(&[OpKind::Select])
            && let Some(branch) = self.at.last(block).filter(|&it| self.at.op(it) == Op::Branch)
            && let [yes, no] = *self.at.targets(branch)
            && yes != no
        {
            self.take_chosen_arms(block, yes, self.at.arg(branch, 0), true);
            self.take_chosen_arms(block, no, self.at.arg(branch, 0), false);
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

    /// A selection by a flag that only says which edge was taken is a phi. Such is the value of an `Option`, or a default.
    pub(super) fn select_by_edge(&mut self, condition: Value, yes: Value, no: Value) -> Option<Value> {
        let (func, block) = (&*self.at, self.at.block);
        let own_phi =
            |value: Value| func.producer(value).filter(|&it| func.is_phi(it) && func.block_of(it) == Some(block));
        let flag = own_phi(condition).filter(|&it| func.args(it).len() <= MAX_EDGES_CHOSEN)?;
        if self.stage != Stage::Early || self.changed_edges || self.flow.loops.is_header(block) {
            return None;
        }
        let chosen = |(&bit, &pred): (&Value, &Block)| {
            let value = if func.bits(bit)? == 1 { yes } else { no };
            match own_phi(value) {
                Some(phi) => incoming(func, phi, pred),
                None => Some(value).filter(|&it| self.is_available_above(it, block)),
            }
        };
        let values: SmallVec<[Value; 4]> =
            func.args(flag).iter().zip(func.targets(flag)).map(chosen).collect::<Option<_>>()?;
        let (preds, ty, origin) =
            (SmallVec::<[Block; 4]>::from_slice(func.targets(flag)), func.ty(yes), self.at.origin);
        let phi = Cursor::at_start(self.at.func, block, origin).with_targets(Op::Phi, &values, &[ty], &preds);
        Some(self.at.result(phi))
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
        let (ty, chosen) = (self.at.result_type(phi), self.at.duplicate(phi));
        let offsets: Vec<Value> = offsets.into_iter().map(|offset| self.at.number(Type::I32, offset.into())).collect();
        let (index, block) = (self.at.result(chosen), self.at.block);
        self.at.set_args(chosen, &offsets);
        self.at.set_type(index, Type::I32);
        self.at.insert(chosen, block, Some(phi));
        self.at.before = self.at.seek_after_phis(block);
        let (start, index) = (self.at.address(ty, base, 0), self.unary(Op::SExt, index, Type::I64));
        let address = self.binary(Op::PtrAdd, start, index);
        self.replace_inst(phi, address);
    }

    fn is_available_above(&self, value: Value, block: Block) -> bool {
        let home = self.at.producer(value).map(|inst| self.at.block_of(inst));
        home.is_none_or(|home| home.is_some_and(|home| home != block && self.flow.dominators.dominates(home, block)))
    }

    /// What is left of the block has not been visited yet, and is all that will learn of this.
    pub(super) fn assume(&mut self, inst: Inst) {
        let condition = self.at.arg(inst, 0);
        match self.at.producer(condition) {
            Some(_) => self.ranges.assume(self.at.func, self.at.block, condition, true),
            None => self.at.remove(inst),
        }
    }

    /// What a branch or a switch goes by, if that is known here.
    fn settled_operand(&self, inst: Inst) -> Option<u64> {
        let (value, is_branch) = (self.at.arg(inst, 0), self.at.op(inst) == Op::Branch);
        self.known_bits(value).or_else(|| self.known().outcome(value).filter(|_| is_branch).map(u64::from))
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
