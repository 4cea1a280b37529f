//! One walk down the dominator tree that folds constants and branches, applies the rules of `defs/ir`, rewrites
//! addresses, and numbers values.
//!
//! A rule builds its result through [`Rewriter::make`], which simplifies and numbers that in turn, so there is no
//! worklist. What is Rust here is what a tree cannot say: addresses, packing, phis and multipliers for division.

mod addresses;
mod control;
mod division;
mod fold;
mod loads;
mod neighbours;
mod numbering;
mod packing;
mod rewriter;
mod staleness;

use hashbrown::HashTable;
use ptx_ir::{Block, Cursor, Def, Effect, Flags, Function, Inst, Op, Origin, Table, Type, Value};

use super::Changes;
use super::flow::Flow;
use super::ranges::{Known, Ranges};
use crate::env::Env;
use crate::rules::{Operands, Rewriter, Search, Shape};

/// How deep rules may call on rules.
const MAX_DEPTH: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Any operation on any scalar may be made.
    Early,
    /// The same for the last time, when the machine's own operations, such as wide multiplies, are sought. Most of
    /// what was seen before is skipped.
    Last,
    /// Only legal operations may be made, and nothing is poison. It skips likewise.
    Legal,
}

#[derive(Default)]
pub(crate) struct Scratch {
    numbers: numbering::Numbers,
    uses: Table<Value, u8>,
    neighbours: HashTable<neighbours::Neighbour>,
    /// The accesses that a rerun has passed, as long as none of them is stale.
    unshared: Vec<Inst>,
    blocks: Table<Block, control::BlockState>,
    staleness: staleness::Staleness,
}

struct Simplifier<'s> {
    at: Cursor<'s>,
    env: &'s Env<'s>,
    flow: &'s Flow,
    scratch: &'s mut Scratch,
    ranges: &'s mut Ranges,
    stage: Stage,
    depth: u32,
    memory: loads::Memory,
    roots: neighbours::Roots,
    shares_bases: bool,
    /// Whether it has dropped a use without replacing a value.
    left_unused: bool,
    changed_edges: bool,
}

pub(crate) fn run(
    func: &mut Function,
    env: &Env,
    flow: &Flow,
    stage: Stage,
    scratch: &mut Scratch,
    ranges: &mut Ranges,
) -> Changes {
    let inst_count = func.insts.len();
    scratch.numbers.reset(func);
    scratch.staleness.reset(func, stage);
    scratch.unshared.clear();
    ranges.reset(stage != Stage::Legal);
    scratch.uses.clear();
    empty(&mut scratch.neighbours, func);
    scratch.blocks.reset(func.block_count(), control::BlockState::default());
    let at = Cursor::at_end(func, func.entry(), Origin::default());
    let (memory, roots) = Default::default();
    let mut simplifier = Simplifier {
        at,
        env,
        flow,
        scratch,
        ranges,
        stage,
        depth: 0,
        memory,
        roots,
        shares_bases: false,
        left_unused: false,
        changed_edges: false,
    };
    flow.dominators.preorder.iter().for_each(|&block| simplifier.visit_block(block));
    let has_changed = !simplifier.at.is_settled() || simplifier.at.insts.len() > inst_count;
    // Blocks that a folded edge has cut off were skipped. Tidying settles the function once they are gone.
    if !simplifier.changed_edges {
        simplifier.at.settle_phis()
    }
    // The first run also cleans up after the front end.
    Changes::UNUSED.when(has_changed || simplifier.left_unused || simplifier.scratch.staleness.is_first_run)
        | (Changes::EDGES | Changes::DETAILS | Changes::UNUSED).when(simplifier.changed_edges)
}

/// Clearing would cost as much as the largest function did.
fn empty<T>(table: &mut HashTable<T>, func: &Function) {
    if table.capacity() > 4 * func.insts.len().max(64) { *table = HashTable::new() } else { table.clear() }
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Simplifier<'_> {
    fn visit_block(&mut self, block: Block) {
        if !self.enter(block) {
            return;
        }
        self.at.block = block;
        let mut next = self.at.first(block);
        while let Some(inst) = next {
            if self.stage != Stage::Early {
                let Some(inst) = staleness::first_to_visit(&self.at, inst, self.stage, self.changed_edges) else {
                    break;
                };
                next = self.at.next(inst);
                self.at.settle_args(inst);
                self.visit(inst, true);
                continue;
            }
            next = self.at.next(inst);
            self.at.settle_args(inst);
            match (self.is_stale(inst), self.at.op(inst)) {
                (false, op) if op.effect() == Effect::None && !matches!(op, Op::Phi) => self.number_value(inst, 0),
                (is_stale, _) => self.visit(inst, is_stale),
            }
        }
        self.leave(block);
    }

    #[inline(never)]
    fn visit(&mut self, inst: Inst, is_stale: bool) {
        let op = self.at.op(inst);
        (self.at.before, self.at.origin) = (Some(inst), self.at.insts[inst].origin);
        if op.effect() == Effect::None && !matches!(op, Op::Phi) {
            if !(matches!(op, Op::Unpack) && self.unpack(inst)) {
                self.pure(inst);
            }
            return;
        }
        if self.stage == Stage::Early && op.access().is_some() {
            self.share_base_of_access(inst, is_stale);
        }
        self.stamp(inst);
        match op {
            Op::Phi => self.phi(inst),
            Op::Assume => self.assume(inst),
            Op::Asm(_) => self.assembly(inst),
            Op::Branch | Op::Switch | Op::JumpTable(_) => self.branch(inst),
            Op::Load(access) if access.is_plain() => self.load(inst, access),
            op if op.effect() == Effect::Writes => self.write(inst),
            _ => {}
        }
    }

    #[inline]
    fn pure(&mut self, inst: Inst) {
        let has_one_result = self.at.results(inst).len() == 1;
        if let Some(value) = has_one_result.then(|| self.rewrite(inst)).flatten() {
            return self.replace_inst(inst, value);
        }
        self.stamp(inst);
        self.number_value(inst, 0);
    }

    fn replace_inst(&mut self, inst: Inst, value: Value) {
        self.inherit_uses(self.at.result(inst), value);
        self.at.replace_inst(inst, value);
    }

    fn inherit_uses(&mut self, old: Value, new: Value) {
        let uses = &mut self.scratch.uses;
        if let Some(&more) = uses.get(old) {
            uses.resize(self.at.value_count(), 0);
            uses[new] = uses[new].saturating_add(more);
        }
    }

    /// A value that can stand for the instruction's one result.
    fn rewrite(&mut self, inst: Inst) -> Option<Value> {
        let (ty, search) = (self.at.ty(self.at.result(inst)), self.search_for(inst));
        let mut operands = self.operands_of(inst);
        let is_usual = |Operands { shapes: [first, middle, last], .. }| {
            !first.is_constant() & (middle != Shape::UNDEFINED) & (last != Shape::UNDEFINED)
        };
        if !operands.is_some_and(is_usual) || self.at.args(inst).len() > 3 {
            if let Some(value) = self.settle_constants(inst, ty) {
                return Some(value);
            }
            operands = Operands::typed(self.at.func, inst);
        }
        if self.depth > MAX_DEPTH {
            return None;
        }
        operands.and_then(|operands| self.apply(inst, operands, search)).or_else(|| self.rewrite_by_hand(inst, ty))
    }

    /// What an earlier stage has tried on an instruction as it stands is not tried again.
    fn search_for(&self, inst: Inst) -> Search {
        match (self.stage, self.at.insts[inst].stamp) {
            (Stage::Early, _) | (Stage::Last, 0) => Search::Early,
            (Stage::Last, _) => Search::Hinted,
            (Stage::Legal, 0) => Search::Late,
            (Stage::Legal, _) => Search::OnlyLate,
        }
    }

    #[inline]
    fn operands_of(&mut self, inst: Inst) -> Option<Operands> {
        match self.stage {
            Stage::Legal => Operands::typed(self.at.func, inst),
            _ => Some(Operands::new(&self.at, self.at.three_args(inst)?)),
        }
    }

    /// Deals with undefined operands, and with a constant one that comes first.
    #[inline(never)]
    fn settle_constants(&mut self, inst: Inst, ty: Type) -> Option<Value> {
        let first = *self.at.args(inst).first()?;
        if self.at.any_arg(inst, |arg| self.at.is_undefined(arg))
            && let Some(value) = self.settle_undefined(inst, ty)
        {
            return Some(value);
        }
        self.is_constant(first).then(|| self.put_constant_second(inst))?;
        self.fold(inst, ty)
    }

    fn put_constant_second(&mut self, inst: Inst) {
        if let (Some(mirror), &[_, second]) = (self.at.op(inst).mirror(), self.at.args(inst))
            && !self.is_constant(second)
        {
            self.at.set_op(inst, mirror);
            self.at.args_mut(inst).swap(0, 1);
        }
    }

    fn rewrite_by_hand(&mut self, inst: Inst, ty: Type) -> Option<Value> {
        match (self.at.op(inst), self.at.args(inst)) {
            // It loses flags, which nothing needs by then.
            (Op::Add, &[a, b]) if self.stage == Stage::Last && ty == Type::I32 => self.regroup_sum(a, b),
            (Op::Pack, _) => self.pack(inst, ty),
            (Op::Trunc, &[whole]) => self.first_piece(whole, ty),
            (Op::Bitcast, &[value]) => self.recast(value, ty),
            (Op::SpaceCast, &[pointer]) => self.space_cast(pointer, ty),
            (Op::Freeze, &[value]) => self.freeze(value),
            (Op::PtrAdd, &[pointer, offset]) => self.pointer_sum(pointer, offset, ty),
            (Op::ICmp(cond), &[a, b]) => self.settled_comparison(cond, a, b),
            (Op::Select, &[condition, yes, no]) => self.known().outcome(condition).map(|it| if it { yes } else { no }),
            (op @ (Op::UDiv | Op::SDiv | Op::URem | Op::SRem), &[a, b]) => self.division(op, a, b, ty),
            (Op::FDiv, &[a, b]) => self.float_division(self.at.flags(inst), a, b, ty),
            _ => None,
        }
    }

    fn known(&self) -> Known<'_> {
        self.ranges.at(&self.at, &self.flow.dominators, self.at.block)
    }

    fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.make(op, Flags::NONE, &[a, b], self.at.ty(a))
    }

    fn with_constant(&mut self, op: Op, flags: Flags, a: Value, constant: u64) -> Value {
        let ty = self.at.ty(a);
        let constant = self.at.int(ty.as_int(), constant);
        self.make(op, flags, &[a, constant], ty)
    }

    fn unary(&mut self, op: Op, a: Value, ty: Type) -> Value {
        self.make(op, Flags::NONE, &[a], ty)
    }

    fn is_constant(&self, value: Value) -> bool {
        matches!(self.at.def(value), Def::Bits(_) | Def::Wide(_) | Def::Undef)
    }

    /// The operation that defines a value, with its flags and its operands, if it has so many.
    #[inline]
    fn parts<const N: usize>(&self, value: Value) -> Option<(Op, Flags, [Value; N])> {
        let inst = self.at.producer(value)?;
        let args: [Value; N] = self.at.args(inst).try_into().ok()?;
        Some((self.at.op(inst), self.at.flags(inst), args))
    }

    /// The same, for an operation whose second operand is a constant.
    #[inline]
    fn constant_step(&self, value: Value) -> Option<(Op, Flags, Value, u64)> {
        let (op, flags, [a, b]) = self.parts(value).filter(|(op, ..)| !matches!(op, Op::Phi))?;
        Some((op, flags, a, self.at.bits(b)?))
    }
}
