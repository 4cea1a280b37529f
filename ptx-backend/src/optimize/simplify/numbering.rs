//! Value numbering: an instruction gives way to an equal one that dominates it.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use ptx_ir::{Block, Cfg, Flags, Function, Inst, Op, Table, Type, Value};
use rustc_hash::FxBuildHasher;

use super::{Simplifier, Stage, empty, is_pure, spread};
use crate::rules::Rewriter;

/// How far up the dominator tree a shared part of an address may move.
const MAX_HOISTED_LEVELS: usize = 6;

/// Instructions by what they compute. One that does not dominate the walk any more is stale.
#[derive(Default)]
pub(super) struct Numbers {
    /// Under its newest operand, which seldom has another user, an instruction needs no hashing.
    first_users: Table<Value, Option<Computation>>,
    others: HashTable<(u32, Computation)>,
}

#[derive(Clone, Copy)]
struct Computation {
    inst: Inst,
    /// For a load, the state of memory that it saw; else 0.
    memory: u32,
}

impl Computation {
    #[inline]
    fn equals(self, other: Self, func: &Function) -> bool {
        let (kind, other_kind) = (func.op(self.inst).kind(), func.op(other.inst).kind());
        let types = |inst: Inst| func.results(inst).map(|result| func.ty(result));
        let is_mirror = || {
            matches!((func.args(self.inst), func.args(other.inst)), ([a, b], [c, d]) if (a, b) == (d, c))
                && func.op(self.inst).mirror() == Some(func.op(other.inst))
        };
        kind == other_kind
            && self.memory == other.memory
            && (func.args(self.inst) == func.args(other.inst) && func.op(self.inst) == func.op(other.inst)
                || is_mirror())
            && types(self.inst).eq(types(other.inst))
    }
}

impl Numbers {
    pub fn reset(&mut self, func: &Function) {
        self.first_users.reset(func.value_count(), None);
        empty(&mut self.others, func);
    }

    /// The place for the first user of an instruction's newest operand.
    #[inline]
    fn first_user(&mut self, args: &[Value]) -> Option<&mut Option<Computation>> {
        let newest = (*args.first()?).max(args[args.len() / 2]).max(args[args.len() - 1]);
        self.first_users.get_mut(newest)
    }

    /// The entry of an equal computation. If there is none, this one is entered.
    fn equal_to(&mut self, this: Computation, func: &Function) -> Option<&mut Computation> {
        let (op, args) = (func.op(this.inst), func.args(this.inst));
        if self.first_user(args).is_some_and(|first| first.is_some_and(|first| first.equals(this, func))) {
            return self.first_user(args)?.as_mut();
        }
        let hash = hash(op, args, this.memory);
        let is_equal = |&(its_hash, other): &(u32, Computation)| its_hash == hash && other.equals(this, func);
        let entry = self.others.entry(spread(hash), is_equal, |&(hash, _)| spread(hash));
        Some(&mut entry.or_insert((hash, this)).into_mut().1).filter(|known| known.inst != this.inst)
    }
}

impl Simplifier<'_> {
    /// `(a + b) + c` as `(a + c) + b`, if `a + c` is at hand and `a + b` serves nothing else; likewise a product. A
    /// constant term goes outside anyway, so that unrolled code shares the rest.
    pub(super) fn regroup(&mut self, op: Op, x: Value, y: Value) -> Option<Value> {
        let is_constant_term = |func: &Function, value: Value| op == Op::Add && func.bits(value).is_some();
        for (inner, c) in [(x, y), (y, x)] {
            let Some((own, flags, [a, b])) = self.parts(inner) else { continue };
            let is_same = own == op || op == Op::Add && own == Op::Or && flags.has(Flags::DISJOINT);
            if !is_same || is_constant_term(&self.at, c) {
                continue;
            }
            let gains = |&(kept, moved): &(Value, Value)| match is_constant_term(&self.at, moved) {
                true => self.is_at_hand(op, kept, c) || self.has_one_use(inner),
                false => self.is_at_hand(op, kept, c) && self.has_one_use(inner),
            };
            if let Some((kept, moved)) = [(a, b), (b, a)].into_iter().filter(|it| it.1 != c).find(gains) {
                let shared = self.binary(op, kept, c);
                return Some(self.binary(op, shared, moved));
            }
        }
        None
    }

    fn is_at_hand(&self, op: Op, a: Value, b: Value) -> bool {
        let (numbers, func, sorted) = (&self.scratch.numbers, &*self.at, [a.min(b), a.max(b)]);
        let is_same = |it: &Computation| {
            func.op(it.inst) == op
                && (func.args(it.inst) == [a, b] || func.args(it.inst) == [b, a])
                && func.block_of(it.inst).is_some_and(|home| self.flow.dominators.dominates(home, self.at.block))
        };
        let hash = hash(op, &sorted, 0);
        numbers.first_users.get(sorted[1]).is_some_and(|first| first.as_ref().is_some_and(is_same))
            || numbers.others.find(spread(hash), |it| is_same(&it.1)).is_some()
    }

    /// Replaces `inst` with an equal instruction that dominates it, or else remembers it.
    #[inline]
    pub(super) fn number_value(&mut self, inst: Inst, memory: u32) {
        let this = Computation { inst, memory };
        match self.scratch.numbers.first_user(self.at.args(inst)) {
            Some(vacant @ None) => *vacant = Some(this),
            _ => self.merge_with_earlier(this),
        }
    }

    #[inline(never)]
    fn merge_with_earlier(&mut self, this: Computation) {
        let inst = this.inst;
        let Some(known) = self.scratch.numbers.equal_to(this, self.at.func) else { return };
        let earlier = known.inst;
        let dominates = |block: Block| self.flow.dominators.dominates(block, self.at.block);
        let home = self.at.block_of(earlier).filter(|_| earlier != inst);
        if !home.is_some_and(dominates) {
            // What both arms of a branch compute is computed once, above them; a `freeze` may be needless behind it.
            let is_in_both_arms = is_pure(self.at.op(inst))
                && self.at.op(inst) != Op::Freeze
                && home.is_some_and(|home| are_arms(self.at.func, &self.flow.cfg, home, self.at.block));
            // So is the part of an address that the arms of neighbouring branches have.
            let is_shared = is_in_both_arms || is_address_arithmetic(&self.at, inst);
            // Once an edge is folded, the dominators no longer show where the operands are available.
            let may_hoist = self.stage == Stage::Early && !self.changed_edges && is_shared;
            let above = home.and_then(|home| self.flow.dominators.parent(home)).filter(|&above| dominates(above));
            // What is hoisted takes a register all the way down to its last use.
            let line = std::iter::successors(Some(self.at.block), |&block| self.flow.dominators.parent(block));
            let is_near = |above: Block| line.take(MAX_HOISTED_LEVELS).any(|block| block == above);
            let Some(above) = above.filter(|&above| may_hoist && is_near(above)) else {
                *known = this;
                return;
            };
            let end = self.at.last(above);
            self.at.remove(earlier);
            self.at.insert(earlier, above, end);
            self.ranges.forget();
        }
        let common = self.at.flags(earlier) & self.at.flags(inst);
        if std::mem::replace(&mut self.at.insts[earlier].flags, common) != common {
            self.ranges.forget();
        }
        for (old, new) in self.at.results(inst).zip(self.at.results(earlier)) {
            self.inherit_uses(old, new);
            self.at.replace(old, new);
        }
        self.at.remove(inst);
    }
}

/// It is the same for two operands in either order.
#[inline]
fn hash(op: Op, args: &[Value], memory: u32) -> u32 {
    match *args {
        [a, b] => FxBuildHasher.hash_one((op.kind() as u8, a.min(b), a.max(b), memory)) as u32,
        _ => FxBuildHasher.hash_one((op.kind() as u8, args, memory)) as u32,
    }
}

fn is_address_arithmetic(func: &Function, inst: Inst) -> bool {
    match func.op(inst) {
        // Numba's index from the end.
        Op::Select => func.result_type(inst) == Type::I64,
        op => matches!(op, Op::PtrAdd | Op::Mul | Op::Shl | Op::Add | Op::SExt | Op::ZExt),
    }
}

/// Whether a branch leads either to one block or to the other. One of them may have other ways in.
fn are_arms(func: &Function, cfg: &Cfg, a: Block, b: Block) -> bool {
    let leads_to = |own: Block, other: Block| {
        let &[above] = cfg.preds(own) else { return false };
        func.successors(above).len() == 2 && func.successors(above).contains(&other)
    };
    leads_to(a, b) || leads_to(b, a)
}
