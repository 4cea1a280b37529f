//! Removes the stores that nothing reads: those that a later one repeats on every way, and private ones without readers.

use std::ops::Range;

use ptx_ir::{AliasClass, Block, Cursor, Function, Inst, Module, Op, Space, Table};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::accesses::{Accesses, Action};
use super::alias::{Anchor, Location};
use super::objects::Object;
use crate::env::Env;
use crate::optimize::flow::Flow;

/// How many later stores are remembered.
const MAX_PENDING: usize = 16;
/// An object with more readers is taken to be read all over.
const MAX_READERS: usize = 12;

/// What reads each private object, with its place among the touches.
struct Readers<'a>(FxHashMap<Object, SmallVec<[(usize, &'a Location); 2]>>);

impl<'a> Readers<'a> {
    fn find(accesses: &'a Accesses) -> Self {
        let mut readers = Self(FxHashMap::default());
        for (index, touch) in accesses.touches.iter().enumerate() {
            if let Action::Load(place) | Action::Read(place) | Action::Synchronize(Some(place)) = &touch.action
                && place.is_private()
            {
                readers.0.entry(place.region.object).or_default().push((index, place));
            }
        }
        readers
    }

    /// Whether `place` is private, and none of the touches from `first` on reads it.
    fn all_miss(&self, func: &Function, module: &Module, place: &Location, first: usize) -> bool {
        // An address that is computed may be another by the time that a reader runs.
        let is_fixed = !matches!(place.region.anchor, Anchor::Value(it) if func.producer(it).is_some());
        let misses = |&(index, read): &(usize, &Location)| index < first || is_fixed && !read.may_meet(place, module);
        // A store in any other space is an error, which is reported later.
        place.is_private()
            && matches!(place.region.space, Space::GENERIC | Space::LOCAL)
            && self.0.get(&place.region.object).is_none_or(|all| all.len() <= MAX_READERS && all.iter().all(misses))
    }
}

/// Whether it removed any.
pub(super) fn run(func: &mut Function, env: &Env, accesses: &Accesses, flow: &Flow) -> bool {
    let readers = Readers::find(accesses);
    // Before any cycle, a store runs after the touches that come earlier in the order.
    let first_cycle = flow.cfg.order.iter().position(|&it| flow.cfg.begins_cycle(it)).unwrap_or(usize::MAX);
    let (mut later, mut changed) = (SmallVec::<[Location; MAX_PENDING]>::new(), false);
    // What is pending at the start of each block. A way back finds none.
    let (mut pending, mut at_start) =
        (Vec::<Location>::new(), Table::<Block, Range<u32>>::filled(func.block_count(), 0..0));
    for (rank, &block) in flow.cfg.order.iter().enumerate().rev() {
        let of = |next: Block| &pending[at_start[next].start as usize..at_start[next].end as usize];
        later.clear();
        if let [first, others @ ..] = func.successors(block) {
            let is_everywhere =
                |place: &&Location| others.iter().all(|&next| of(next).iter().any(|it| it.is_same(place)));
            later.extend(of(*first).iter().filter(is_everywhere).copied());
        }
        for (index, touch) in accesses.range(block).zip(accesses.of(block)).rev() {
            let first_after = if rank < first_cycle { index } else { 0 };
            match touch.action {
                Action::Store(place) | Action::Write(place)
                    if readers.all_miss(func, env.module, &place, first_after)
                        || unwritten_bytes(&place, &later).is_some_and(|it| it.is_empty()) =>
                {
                    func.remove(touch.inst);
                    changed = true;
                }
                Action::Store(place) | Action::Write(place) => {
                    changed |= trim(func, touch.inst, &place, &later).is_some();
                    later.truncate(MAX_PENDING - 1);
                    // An earlier store may be of another type, and be read as that.
                    later.insert(0, Location { class: AliasClass::ANY, ..place });
                }
                Action::Load(read) if accesses.is_constant(env.module, read.region.object) => {}
                _ => later.retain(|place| !touch.may_read(place, env.module)),
            }
        }
        at_start[block] = pending.len() as u32..(pending.len() + later.len()) as u32;
        pending.extend_from_slice(&later);
    }
    changed
}

/// From the first to the last byte of a place that no later store covers.
fn unwritten_bytes(place: &Location, later: &[Location]) -> Option<Range<i64>> {
    let mut left = 0..i64::from(place.bytes?);
    let near = later.iter().filter(|it| it.region.anchor == place.region.anchor);
    let covered = near.filter_map(|it| {
        let start = i64::from(i32::try_from(it.offset.wrapping_sub(place.offset)).ok()?);
        Some(start..start + i64::from(it.bytes?))
    });
    while let Some(first) = covered.clone().find(|it| !left.is_empty() && it.contains(&left.start)) {
        left.start = first.end;
    }
    while let Some(last) = covered.clone().find(|it| !left.is_empty() && it.contains(&(left.end - 1))) {
        left.end = last.start;
    }
    Some(left)
}

/// Shortens a fill or a copy by the ends that are written again, in whole units of its alignment.
fn trim(func: &mut Function, inst: Inst, place: &Location, later: &[Location]) -> Option<()> {
    let (align, pointers) = match func.op(inst) {
        // Promotion cuts a slot as its copies are.
        _ if place.is_private() => return None,
        Op::MemSet(to) => (to, 1),
        Op::MemCopy(to, from) => (to.max(from), 2),
        _ => return None,
    };
    let (left, unit, bytes) = (unwritten_bytes(place, later)?, align.bytes(), u64::from(place.bytes?));
    let (start, end) = (left.start as u64 / unit * unit, (left.end as u64).next_multiple_of(unit).min(bytes));
    (end - start < bytes).then(|| {
        for index in 0..pointers {
            let pointer = func.arg(inst, index);
            func.args_mut(inst)[index] = Cursor::before(func, inst).offset(pointer, start as i64);
        }
        func.args_mut(inst)[2] = func.int(func.ty(func.arg(inst, 2)), end - start);
    })
}
