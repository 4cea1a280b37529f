//! Carries what one trip stores or loads to the next, which would load it, as in `a[i] += a[i - 1]` or in
//! `if (a[i] > a[best]) best = i`.

use ptx_ir::shorthand::Values;
use ptx_ir::{AliasClass, Cursor, Function, Inst, Op, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::ahead::{Ahead, in_first_trip};
use super::replace_with_phis;
use crate::env::Env;
use crate::optimize::loops::SimpleLoop;
use crate::optimize::loops::induction::{Extension, Growth, Induction};
use crate::optimize::memory::accesses::{Accesses, Action, Touch, moved, moved_values};
use crate::optimize::memory::alias::{Anchor, Location};
use crate::optimize::ranges::Ranges;

const MAX_TOUCHES: usize = 32;
/// Each takes a register for the whole loop.
const MAX_CARRIED: usize = 4;

struct Carried {
    load: Inst,
    /// If its address grows evenly: by this, with an offset.
    base: Option<(Growth, i64)>,
    next: Next,
}

enum Next {
    Values(Values),
    /// As the operands of a selection.
    Choice(Value, Values, Values),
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
    let mut values = 0;
    let fits = |it: &Carried| {
        values += func.results(it.load).len();
        values <= MAX_CARRIED
    };
    let chosen: Vec<Carried> = (0..early_count).filter_map(|index| search.carried(index)).take_while(fits).collect();
    for Carried { load, base, next } in &chosen {
        let (op, ty, address) = (func.op(*load), moved(func, *load).0, func.arg(*load, 0));
        let mut at = Cursor::before(func, enter);
        let address = match base {
            Some((growth, offset)) => {
                let start = growth.start(&mut at);
                at.offset(start, *offset)
            }
            None => in_first_trip(&mut at, looped, address),
        };
        let types: SmallVec<[Type; 4]> = smallvec![ty; at.results(*load).len()];
        let first = at.emit(op, &[address], &types);
        let first = moved_values(func, first);
        let next = match next {
            Next::Values(values) => values.clone(),
            Next::Choice(condition, yes, no) => {
                let repeat = func.last(looped.latch).expect("a block ends in a terminator");
                yes.iter().zip(no).map(|(&yes, &no)| Cursor::before(func, repeat).select(*condition, yes, no)).collect()
            }
        };
        replace_with_phis(func, looped, *load, &first, &next);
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
        let Touch { inst: load, action: Action::Load(place) } = self.touches[index] else { return None };
        let carried =
            self.runs_each_trip(*load).then(|| self.by_step(index, place).or_else(|| self.by_address(index, place)))?;
        carried.filter(|_| self.is_clear(&self.touches[..index], place))
    }

    /// The touches of the same object as a place, the last first.
    fn relatives(&self, place: &Location) -> impl Iterator<Item = (usize, &Location)> {
        self.touches.iter().enumerate().rev().filter_map(|(index, touch)| match &touch.action {
            Action::Load(it) | Action::Store(it) if it.region.object == place.region.object => Some((index, it)),
            _ => None,
        })
    }

    /// From the access that is one step ahead.
    fn by_step(&self, index: usize, place: &Location) -> Option<Carried> {
        let (func, load) = (self.induction.func, self.touches[index].inst);
        let others = || self.relatives(place).filter(|it| it.0 != index && it.1.region.anchor == place.region.anchor);
        others().next()?;
        let (base, offset) = match place.region.anchor {
            Anchor::Value(base) if func.ty(base).bits() == 64 => (self.induction.growth(base)?, place.offset),
            Anchor::Value(_) => return None,
            Anchor::Named(_) => (Growth::Fixed(func.arg(load, 0), Extension::None), 0),
        };
        let next_offset = place.offset.checked_add(base.constant_step(func)?)?;
        let next = self.left_by(others().find(|(_, it)| it.offset == next_offset)?, load, place)?;
        Some(Carried { load, base: Some((base, offset)), next: Next::Values(next) })
    }

    /// From the access whose address is written as the next one will be, or from one for each outcome of a choice.
    fn by_address(&self, index: usize, place: &Location) -> Option<Carried> {
        let (&Induction { func, looped, .. }, load) = (&self.induction, self.touches[index].inst);
        let address = Some(func.arg(load, 0)).filter(|&it| looped.defines(func, it))?;
        self.relatives(place).nth(1)?;
        let ahead = Ahead { func, looped, given: None };
        let source = |given: Option<(Value, bool)>| {
            let address_of = |other: usize| func.arg(self.touches[other].inst, 0);
            let found = self.relatives(place).find(|it| Ahead { given, ..ahead }.becomes(address, address_of(it.0)))?;
            self.left_by(found, load, place)
        };
        let next = match ahead.choice_behind(address) {
            Some(choice) => Next::Choice(choice, source(Some((choice, true)))?, source(Some((choice, false)))?),
            None => Next::Values(source(None)?),
        };
        Some(Carried { load, base: None, next })
    }

    /// The values that an access moves, if its place still has them at the end of each trip.
    fn left_by(&self, (source, there): (usize, &Location), load: Inst, place: &Location) -> Option<Values> {
        let (func, inst) = (self.induction.func, self.touches[source].inst);
        // A store that the source's type rules out may still be one that the load reads.
        let there =
            &Location { class: if there.class == place.class { place.class } else { AliasClass::ANY }, ..*there };
        let is_at_hand = moved(func, inst) == moved(func, load)
            && self.runs_each_trip(inst)
            && self.is_clear(&self.touches[source + 1..], there);
        is_at_hand.then(|| moved_values(func, inst))
    }

    fn runs_each_trip(&self, inst: Inst) -> bool {
        self.induction.func.block_of(inst).is_some_and(|block| self.induction.looped.runs_each_trip(block))
    }

    fn is_clear(&self, touches: &[&Touch], place: &Location) -> bool {
        !touches.iter().any(|it| it.may_write(place, self.env.module))
    }
}
