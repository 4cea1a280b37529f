//! One walk down the dominator tree that folds constants and branches, rewrites algebra and addresses, and merges
//! equal computations.
//!
//! A rule builds its result through [`Simplifier::make`], which simplifies and merges that in turn, so there is no
//! worklist. Rules that choose among PTX's instructions are patterns in the descriptions, not here.

mod addresses;
mod arithmetic;
mod bits;
mod casts;
mod compare;
mod control;
mod division;
mod fold;
mod loads;
mod merge;
mod neighbours;

use hashbrown::HashTable;
use ptx_ir::{AccessKind, Block, Cursor, Def, Effect, Entity, Flags, Function, Inst, Op, Origin, Table, Type, Value};

use super::flow::Flow;
use crate::env::Env;

/// How deep rules may call on rules.
const MAX_DEPTH: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Any operation on any scalar may be made.
    Early,
    /// Only legal ones may, and the machine's own, such as wide multiplies, are sought. Most of what the
    /// early stage saw is skipped.
    Legal,
}

#[derive(Default)]
pub(crate) struct Scratch {
    known: merge::Known,
    neighbours: HashTable<neighbours::Neighbour>,
    blocks: Table<Block, control::BlockState>,
}

struct Simplifier<'s> {
    at: Cursor<'s>,
    env: &'s Env<'s>,
    flow: &'s Flow,
    scratch: &'s mut Scratch,
    stage: Stage,
    depth: u32,
    memory: loads::Memory,
    roots: neighbours::Roots,
    changed_edges: bool,
}

/// Whether it removed an edge, after which the function must be tidied.
pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, stage: Stage, scratch: &mut Scratch) -> bool {
    scratch.known.reset(func);
    empty(&mut scratch.neighbours, func);
    scratch.blocks.reset(func.block_count(), control::BlockState::default());
    let at = Cursor::at_end(func, func.entry(), Origin::default());
    let (memory, roots) = Default::default();
    let mut simplifier = Simplifier { at, env, flow, scratch, stage, depth: 0, memory, roots, changed_edges: false };
    flow.dominators.preorder.iter().for_each(|&block| simplifier.visit_block(block));
    // Blocks that a folded edge has cut off were skipped.
    if simplifier.changed_edges {
        simplifier.at.settle()
    } else {
        simplifier.at.settle_phis()
    }
    simplifier.at.unsimplified = (Inst::new(simplifier.at.insts.len()), Value::new(simplifier.at.value_count()));
    simplifier.changed_edges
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
        while let Some(inst) = if self.stage == Stage::Legal { first_to_revisit(&self.at, next) } else { next } {
            next = self.at.next(inst);
            self.at.before = Some(inst);
            self.at.origin = self.at.insts[inst].origin;
            self.at.settle_args(inst);
            self.visit(inst);
        }
        self.leave(block);
    }

    fn visit(&mut self, inst: Inst) {
        let op = self.at.op(inst);
        if op.effect() == Effect::None && !matches!(op, Op::Phi) {
            if !(matches!(op, Op::Unpack) && self.unpack(inst)) {
                self.pure(inst, op);
            }
            return;
        }
        if self.stage == Stage::Early && op.access().is_some() {
            self.share_base(inst);
        }
        match op {
            Op::Phi => self.phi(inst),
            Op::Branch | Op::Switch | Op::JumpTable(_) => self.branch(inst),
            Op::Load(access) if access.is_plain() => self.load(inst, access),
            op if op.effect() == Effect::Writes => self.write(inst),
            _ => {}
        }
    }

    #[inline(always)]
    fn pure(&mut self, inst: Inst, op: Op) {
        let has_one_result = self.at.results(inst).len() == 1;
        match has_one_result.then(|| self.rewrite(inst, op)).flatten() {
            Some(value) => self.at.replace_inst(inst, value),
            None => self.merge(inst, 0),
        }
    }

    /// A value that can stand for the instruction's one result.
    #[inline(always)]
    fn rewrite(&mut self, inst: Inst, op: Op) -> Option<Value> {
        let (flags, ty, args) = (self.at.flags(inst), self.at.ty(self.at.result(inst)), self.at.args(inst));
        if self.is_constant(*args.first()?) {
            return self.rewrite_with_constant_first(inst, op, ty);
        }
        self.apply_rules(inst, op, flags, ty)
    }

    #[cold]
    fn rewrite_with_constant_first(&mut self, inst: Inst, op: Op, ty: Type) -> Option<Value> {
        if let [_, second] = *self.at.args(inst)
            && !self.is_constant(second)
            && let Some(swapped) = swapped(op)
        {
            self.at.insts[inst].op = swapped;
            self.at.args_mut(inst).swap(0, 1);
            return self.rewrite(inst, swapped);
        }
        self.fold(inst, op, ty).or_else(|| self.apply_rules(inst, op, self.at.flags(inst), ty))
    }

    #[inline(always)]
    fn apply_rules(&mut self, inst: Inst, op: Op, flags: Flags, ty: Type) -> Option<Value> {
        match (op, self.at.args(inst)) {
            _ if self.depth > MAX_DEPTH => None,
            (Op::Pack, _) => self.pack(inst, ty),
            (Op::PtrAdd, &[pointer, offset]) => self.pointer_sum(pointer, offset, ty),
            (Op::ICmp(cond), &[a, b]) => self.int_comparison(cond, a, b),
            (Op::Select, &[condition, yes, no]) => self.select(condition, yes, no, ty),
            (Op::UDiv | Op::SDiv | Op::URem | Op::SRem, &[a, b]) if ty.bits() <= 64 => {
                self.division(op, flags, a, b, ty)
            }
            (Op::FDiv, &[a, b]) => self.float_division(flags, a, b, ty),
            (_, &[a]) => self.cast(op, a, ty),
            (_, &[a, b]) if ty.is_int() && ty.bits() <= 64 => self.arithmetic(op, flags, a, b, ty),
            _ => None,
        }
    }

    /// A new computation, placed before the instruction that is being visited.
    #[inline(never)]
    fn make(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        let value = self.at.flagged(op, flags, args, ty);
        if let Some(inst) = self.at.producer(value) {
            let outer = self.at.before.replace(inst);
            self.depth += 1;
            self.pure(inst, op);
            self.depth -= 1;
            self.at.before = outer;
        }
        self.at.resolve(value)
    }

    fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.make(op, Flags::NONE, &[a, b], self.at.ty(a))
    }

    /// An operation with a constant second operand, which for a shift is of the type that the stage wants.
    fn with_constant(&mut self, op: Op, flags: Flags, a: Value, constant: u64) -> Value {
        let ty = self.at.ty(a);
        let is_shift = matches!(op, Op::Shl | Op::LShr | Op::AShr);
        let constant =
            self.at.int(if is_shift && self.stage == Stage::Legal { Type::I32 } else { ty.as_int() }, constant);
        self.make(op, flags, &[a, constant], ty)
    }

    fn unary(&mut self, op: Op, a: Value, ty: Type) -> Value {
        self.make(op, Flags::NONE, &[a], ty)
    }

    /// Whether a rule may make this operation.
    fn may_make(&self, op: Op, operand: Type, result: Type) -> bool {
        self.stage == Stage::Early || self.env.target.is_legal(op, operand, result)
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
    #[inline(always)]
    fn constant_step(&self, value: Value) -> Option<(Op, Flags, Value, u64)> {
        let (op, flags, [a, b]) = self.parts(value).filter(|(op, ..)| !matches!(op, Op::Phi))?;
        Some((op, flags, a, self.at.bits(b)?))
    }
}

/// Skips what the early stage saw with the same operands, unless the late one may do more with it.
fn first_to_revisit(func: &Function, from: Option<Inst>) -> Option<Inst> {
    let (new_inst, new_value) = func.unsimplified;
    std::iter::successors(from, |&inst| func.next(inst)).find(|&inst| {
        let has_more_to_do = match func.op(inst) {
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem => true,
            // A pass may have replaced an operand with an old constant.
            Op::Phi | Op::Branch => true,
            Op::Mul | Op::Shl => func.ty(func.result(inst)) == Type::I64,
            Op::Load(access) if access.kind == AccessKind::Invariant => true,
            op => op.effect() == Effect::Writes,
        };
        has_more_to_do || inst >= new_inst || func.any_arg(inst, |it| (it >= new_value) | func.is_replaced(it))
    })
}

/// The operation that gives the same with its operands exchanged.
fn swapped(op: Op) -> Option<Op> {
    match op {
        Op::ICmp(cond) => Some(Op::ICmp(cond.swapped())),
        Op::FCmp(cond) => Some(Op::FCmp(cond.swapped())),
        _ => op.is_commutative().then_some(op),
    }
}
