//! One walk down the dominator tree that folds constants and branches, applies the rules of `defs/ir`, rewrites
//! addresses, and numbers values.
//!
//! A rule builds its result through [`Rewriter::make`], which simplifies and numbers that in turn, so there is no
//! worklist. What is Rust here is what a tree cannot say: addresses, packing, shuffles, phis, multipliers for
//! division, and fast math.

mod addresses;
mod control;
mod division;
mod fast_math;
mod fold;
mod intrinsics;
mod loads;
mod neighbours;
mod numbering;
mod orderings;
mod packing;
mod pointers;
mod poison;
mod rewriter;
mod selections;
mod shuffles;
mod staleness;

use hashbrown::HashTable;
use ptx_ir::{Block, Cursor, Def, Effect, Flags, Function, Inst, Op, Origin, Table, Type, Value};

use super::Changes;
use super::flow::Flow;
use super::ranges::{Known, Ranges};
use crate::env::Env;
use crate::rules::{self, Operands, Rewriter, Search, Shape};
use crate::target::Intrinsic;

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
    // Once an edge is folded, a phi may give way to a value that the walk has yet to replace. Tidying then settles all.
    if !simplifier.changed_edges {
        simplifier.at.settle_phis();
    }
    let dropped_phis = stage == Stage::Early && has_changed && !simplifier.changed_edges && simplifier.drop_idle_phis();
    // The first run also cleans up after the front end.
    Changes::UNUSED.when(has_changed || simplifier.left_unused || simplifier.scratch.staleness.is_first_run)
        | (Changes::EDGES | Changes::DETAILS | Changes::UNUSED).when(simplifier.changed_edges)
        | (Changes::VALUES | Changes::ACCESSES).when(dropped_phis)
}

/// Clearing would cost as much as the largest function did.
fn empty<T>(table: &mut HashTable<T>, func: &Function) {
    if table.capacity() > 4 * func.insts.len().max(64) { *table = HashTable::new() } else { table.clear() }
}

#[inline]
fn is_pure(op: Op) -> bool {
    op.effect() == Effect::None && !matches!(op, Op::Phi)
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
        while let Some(mut inst) = next {
            if self.stage != Stage::Early {
                let Some(stale) = self.first_to_visit(inst) else { break };
                inst = stale;
            }
            next = self.at.next(inst);
            self.at.settle_args(inst);
            let (is_stale, op) = (self.is_stale(inst), self.at.op(inst));
            if !is_stale && is_pure(op) {
                self.number_value(inst, 0);
                continue;
            }
            (self.at.before, self.at.origin) = (Some(inst), self.at.insts[inst].origin);
            if is_pure(op) { self.pure(inst) } else { self.impure(inst, is_stale) }
        }
        self.leave(block);
    }

    #[inline(never)]
    fn impure(&mut self, inst: Inst, is_stale: bool) {
        let op = self.at.op(inst);
        if self.stage == Stage::Early && op.access().is_some() {
            self.share_base_of_access(inst, is_stale);
        }
        self.stamp(inst);
        match op {
            Op::Phi => self.phi(inst),
            Op::Assume => self.assume(inst),
            Op::Asm(..) => self.assembly(inst),
            Op::Branch | Op::Switch | Op::JumpTable(_) => self.branch(inst),
            Op::Load(access) if access.is_plain() => self.load(inst, access),
            Op::Call(_) => match self.env.effect_of_call(&self.at, inst) {
                Effect::None => self.number_value(inst, 0),
                Effect::Reads => self.number_value(inst, self.memory.state),
                _ => self.write(inst),
            },
            op if op.effect() == Effect::Writes => self.write(inst),
            _ => {}
        }
    }

    /// Nearly all have one result, few operands, and no constant but in the usual places.
    #[inline(never)]
    fn pure(&mut self, inst: Inst) {
        if let Some((result, args)) = self.at.as_expression(inst) {
            let (op, operands) = (self.at.op(inst), Operands::new(&self.at, args));
            let [first, middle, last] = operands.shapes;
            let is_usual = !first.is_constant() & (middle != Shape::UNDEFINED) & (last != Shape::UNDEFINED);
            if is_usual && op != Op::Unpack && !(self.stage == Stage::Legal && rules::has_count(op)) {
                return self.rewrite(inst, result, operands);
            }
        }
        self.unusual(inst);
    }

    #[inline(always)]
    fn rewrite(&mut self, inst: Inst, result: Value, operands: Operands) {
        if self.depth <= MAX_DEPTH
            && let Some(value) = self
                .apply(inst, operands, self.search_for(inst))
                .or_else(|| self.rewrite_by_hand(inst, result, operands.values))
        {
            return self.replace_inst(inst, value);
        }
        self.keep(inst);
    }

    #[inline(always)]
    fn keep(&mut self, inst: Inst) {
        self.stamp(inst);
        self.number_value(inst, 0);
    }

    #[inline(never)]
    fn unusual(&mut self, inst: Inst) {
        if self.at.op(inst) == Op::Unpack && self.unpack(inst) {
            return;
        }
        if self.at.results(inst).len() == 1 && !self.at.args(inst).is_empty() {
            if let Some(value) = self.settle_constants(inst) {
                return self.replace_inst(inst, value);
            }
            if let Some(operands) = Operands::typed(self.at.func, inst) {
                return self.rewrite(inst, self.at.result(inst), operands);
            }
        }
        self.keep(inst);
    }

    /// Legalisation has dropped each `freeze`, so from then on all uses of a result must get the same bits.
    fn replacement(&mut self, value: Value) -> Value {
        if self.stage == Stage::Legal { self.at.zero_if_undefined(value) } else { value }
    }

    fn replace_inst(&mut self, inst: Inst, value: Value) {
        let value = self.replacement(value);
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

    /// What an earlier stage has tried on an instruction as it stands is not tried again.
    fn search_for(&self, inst: Inst) -> Search {
        match (self.stage, self.at.insts[inst].stamp) {
            (Stage::Early, _) | (Stage::Last, 0) => Search::Early,
            (Stage::Last, _) => Search::Hinted,
            (Stage::Legal, 0) => Search::Late,
            (Stage::Legal, _) => Search::OnlyLate,
        }
    }

    /// Deals with undefined operands, and with a constant one that comes first.
    fn settle_constants(&mut self, inst: Inst) -> Option<Value> {
        let (first, ty) = (self.at.args(inst)[0], self.at.result_type(inst));
        if self.at.any_arg(inst, |arg| self.at.is_undefined(arg))
            && let Some(value) = self.settle_undefined(inst, ty)
        {
            return Some(value);
        }
        self.is_constant(first).then(|| self.put_constant_second(inst))?;
        if let Op::Intrinsic(number, _) = self.at.op(inst) {
            return self.fold_intrinsic(inst, Intrinsic(number));
        }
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

    #[inline(always)]
    fn rewrite_by_hand(&mut self, inst: Inst, result: Value, [a, b, c]: [Value; 3]) -> Option<Value> {
        let ty = self.at.ty(result);
        match self.at.op(inst) {
            // It loses flags, which nothing needs by then.
            Op::Add if self.stage == Stage::Last && ty == Type::I32 => self.regroup(Op::Add, a, b),
            Op::Mul if self.stage == Stage::Last => self.regroup(Op::Mul, a, b),
            Op::Add if self.stage == Stage::Early && self.at.signed(b) == Some(1) => {
                let flags = self.known().room_to_step(a);
                self.at.insts[inst].flags |= flags;
                None
            }
            op @ (Op::And | Op::Or) if ty == Type::I1 && self.stage == Stage::Early => {
                self.joined_float_tests(op, a, b)
            }
            Op::Or | Op::Fshl if self.stage == Stage::Last => self.shuffle(result),
            Op::Abs if self.stage != Stage::Legal => {
                self.flag_abs(inst, a);
                None
            }
            Op::Pack => self.pack(inst, ty),
            Op::And if self.stage == Stage::Early => self.piece_of_load(inst, a, ty).or_else(|| self.virtual_bit(a, b)),
            Op::LShr if self.stage == Stage::Early => self.piece_of_load(inst, a, ty),
            Op::Trunc if self.stage == Stage::Early => {
                self.first_piece(a, ty).or_else(|| self.piece_of_load(inst, a, ty))
            }
            Op::Trunc => self.first_piece(a, ty),
            Op::Bitcast => self.recast(a, ty),
            Op::SpaceCast => self.space_cast(a, ty),
            Op::Freeze => self.freeze(a),
            Op::PtrAdd => self.pointer_sum(a, b, ty),
            Op::ICmp(cond) => self
                .settled_comparison(cond, a, b)
                .or_else(|| self.with_tested_bound(cond, a, b))
                .or_else(|| self.divisibility(cond, a, b))
                .or_else(|| self.test_of_ordering(cond, a, b))
                .or_else(|| self.null_test(cond, a, b))
                .or_else(|| self.order_in_object(cond, a, b)),
            Op::Sub => self.distance(a, b),
            Op::Select => {
                let settled = self.known().outcome(a).map(|holds| if holds { b } else { c });
                settled
                    .or_else(|| self.select_by_edge(a, b, c))
                    .or_else(|| self.float_choice(self.at.flags(inst), [a, b, c], ty))
            }
            op @ (Op::UDiv | Op::SDiv | Op::URem | Op::SRem) => self.division(op, a, b, ty),
            Op::FDiv => self.float_division(self.at.flags(inst), a, b, ty),
            op @ (Op::FAdd | Op::FSub) => self.factor_out(op, self.at.flags(inst), [a, b], ty),
            Op::FMul => self.gather_factors(self.at.flags(inst), a, b, ty),
            _ => None,
        }
    }

    fn known(&self) -> Known<'_> {
        self.ranges.at(&self.at, self.flow, self.at.block)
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
