//! Carries what one trip stores or loads to the next, which would load it, as in `a[i] += a[i - 1]`.

use ptx_ir::{AliasClass, Cursor, Function, Inst, Op, Value};
use smallvec::SmallVec;

use super::replace_with_phi;
use crate::env::Env;
use crate::optimize::loops::SimpleLoop;
use crate::optimize::loops::induction::{Extension, Growth, Induction};
use crate::optimize::memory::accesses::{Accesses, Action, Touch};
use crate::optimize::memory::alias::{Anchor, Location};
use crate::optimize::memory::forward::moved_value;
use crate::optimize::ranges::Ranges;

const MAX_TOUCHES: usize = 32;
/// Each takes a register for the whole loop.
const MAX_CARRIED: usize = 4;

struct Carried {
    load: Inst,
    /// Its address is this and an offset.
    base: Growth,
    offset: i64,
    next: Value,
}

/// Whether it carried any.
pub(super) fn run(func: &mut Function, env: &Env, looped: SimpleLoop, accesses: &Accesses, ranges: &Ranges) -> bool {
    let all = || looped.blocks().iter().flat_map(|&block| accesses.of(block));
    let Some(enter) = func.last(looped.entry).filter(|&it| func.op(it) == Op::Jump) else { return false };
    if all().nth(1).is_none() || all().nth(MAX_TOUCHES).is_some() {
        return false;
    }
    // The order of the blocks says nothing of what runs first in such a cycle.
    if looped.blocks().iter().any(|&block| looped.begins_inner_cycle(block)) {
        return false;
    }
    let touches: SmallVec<[&Touch; MAX_TOUCHES]> = all().collect();
    // The first trip's load moves before the loop, so it must be sure to run.
    let first_exit = looped.blocks().iter().position(|&block| looped.flow.loops.exits(func, looped.id, block));
    let early_blocks = &looped.blocks()[..first_exit.map_or(0, |index| index + 1)];
    let early = early_blocks.iter().flat_map(|&block| accesses.of(block));
    let early_count = early.take_while(|it| !matches!(it.action, Action::Synchronize(_))).count();

    let search = Search { induction: Induction { func, looped, ranges, is_small: false }, env, touches: &touches };
    let chosen: Vec<Carried> = (0..early_count).filter_map(|index| search.carried(index)).take(MAX_CARRIED).collect();
    for Carried { load, base, offset, next } in &chosen {
        let (op, ty) = (func.op(*load), func.result_type(*load));
        let mut at = Cursor::before(func, enter);
        let start = base.start(&mut at);
        let address = at.offset(start, *offset);
        let first = at.value(op, &[address], ty);
        replace_with_phi(func, looped, *load, [first, *next]);
    }
    !chosen.is_empty()
}

struct Search<'s> {
    induction: Induction<'s>,
    env: &'s Env<'s>,
    /// Of the loop, each after all that can come before it in a trip.
    touches: &'s [&'s Touch],
}

impl Search<'_> {
    fn carried(&self, index: usize) -> Option<Carried> {
        let (func, load) = (self.induction.func, self.touches[index].inst);
        let Action::Load(place) = &self.touches[index].action else { return None };
        let place_of = |other: usize| match &self.touches[other].action {
            Action::Load(it) | Action::Store(it) if other != index && it.region.anchor == place.region.anchor => {
                Some(it)
            }
            _ => None,
        };
        let relatives = || (0..self.touches.len()).rev().filter_map(|other| Some((other, place_of(other)?)));
        relatives().next()?;
        let (base, offset) = match place.region.anchor {
            Anchor::Value(base) if func.ty(base).bits() == 64 => (self.induction.growth(base)?, place.offset),
            Anchor::Value(_) => return None,
            Anchor::Named(_) => (Growth::Fixed(func.arg(load, 0), Extension::None), 0),
        };
        let next_offset = place.offset.checked_add(base.constant_step(func)?)?;
        let (source, there) = relatives().find(|(_, it)| it.offset == next_offset)?;
        let inst = self.touches[source].inst;
        let next = moved_value(func, inst);
        // A store that the source's type rules out may still be one that the load reads.
        let there =
            &Location { class: if there.class == place.class { place.class } else { AliasClass::ANY }, ..*there };
        let is_at_hand = func.ty(next) == func.result_type(load)
            && self.runs_each_trip(load)
            && self.runs_each_trip(inst)
            && self.is_clear(&self.touches[source + 1..], there)
            && self.is_clear(&self.touches[..index], place);
        is_at_hand.then_some(Carried { load, base, offset, next })
    }

    fn runs_each_trip(&self, inst: Inst) -> bool {
        self.induction.func.block_of(inst).is_some_and(|block| self.induction.looped.runs_each_trip(block))
    }

    fn is_clear(&self, touches: &[&Touch], place: &Location) -> bool {
        !touches.iter().any(|it| it.may_write(place, self.env.module))
    }
}
