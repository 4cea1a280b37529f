//! Value numbering: an instruction gives way to an equal one that dominates it.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use ptx_ir::{Block, Entity, Function, Inst, Op, Table, Value};
use rustc_hash::FxBuildHasher;

use super::{Simplifier, Stage, empty, spread};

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
        let types = |inst: Inst| func.results(inst).map(|result| func.ty(result));
        self.memory == other.memory
            && func.args(self.inst) == func.args(other.inst)
            && func.op(self.inst) == func.op(other.inst)
            && types(self.inst).eq(types(other.inst))
    }
}

impl Numbers {
    pub fn reset(&mut self, func: &Function) {
        self.first_users.reset(func.value_count(), None);
        empty(&mut self.others, func);
    }

    /// The place for the first user of an instruction's newest operand.
    #[inline(always)]
    fn first_user(&mut self, args: &[Value]) -> Option<&mut Option<Computation>> {
        let newest = (*args.first()?).max(args[args.len() / 2]).max(args[args.len() - 1]);
        self.first_users.get_mut(newest.index())
    }

    /// The entry of an equal computation. If there is none, this one is entered.
    fn equal_to(&mut self, this: Computation, func: &Function) -> Option<&mut Computation> {
        let (op, args) = (func.op(this.inst), func.args(this.inst));
        if self.first_user(args).is_some_and(|first| first.is_some_and(|first| first.equals(this, func))) {
            return self.first_user(args)?.as_mut();
        }
        let hash = FxBuildHasher.hash_one((std::mem::discriminant(&op), args, this.memory)) as u32;
        let is_equal = |&(its_hash, other): &(u32, Computation)| its_hash == hash && other.equals(this, func);
        let entry = self.others.entry(spread(hash), is_equal, |&(hash, _)| spread(hash));
        Some(&mut entry.or_insert((hash, this)).into_mut().1).filter(|known| known.inst != this.inst)
    }
}

impl Simplifier<'_> {
    /// Replaces `inst` with an equal instruction that dominates it, or else remembers it.
    #[inline(always)]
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
            // What the arms of neighbouring branches both compute of an address is computed once, above them.
            // Once an edge is folded, the dominators no longer show where the operands are available.
            let may_hoist =
                self.stage == Stage::Early && !self.changed_edges && is_address_arithmetic(self.at.op(inst));
            let above = home.and_then(|home| self.flow.dominators.parent(home)).filter(|&above| dominates(above));
            let Some(above) = above.filter(|_| may_hoist) else {
                *known = this;
                return;
            };
            let end = self.at.last(above);
            self.at.remove(earlier);
            self.at.insert(earlier, above, end);
            self.scratch.ranges.forget();
        }
        let common = self.at.flags(earlier) & self.at.flags(inst);
        if std::mem::replace(&mut self.at.insts[earlier].flags, common) != common {
            self.scratch.ranges.forget();
        }
        for (old, new) in self.at.results(inst).zip(self.at.results(earlier)) {
            self.inherit_uses(old, new);
            self.at.replace(old, new);
        }
        self.at.remove(inst);
    }
}

fn is_address_arithmetic(op: Op) -> bool {
    matches!(op, Op::PtrAdd | Op::Mul | Op::Shl | Op::Add | Op::SExt | Op::ZExt)
}
