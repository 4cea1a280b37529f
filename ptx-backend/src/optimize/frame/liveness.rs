//! Where each slot is live. The points number the instructions that have effects, in the order of the layout.

use std::ops::Range;

use ptx_ir::{Base, Block, Cfg, Def, Effect, Function, Op, Slot, Table, Value};

/// How many instructions are looked through to find the slot behind an address.
const MAX_STEPS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Start,
    Access,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    slot: Slot,
    point: u32,
    block: Block,
    kind: Kind,
}

pub(super) struct Liveness {
    /// Sorted.
    events: Vec<Event>,
    points: Table<Block, Range<u32>>,
    /// The last slot that was found live on entry to each block.
    entered: Table<Block, Option<Slot>>,
    /// Likewise on exit.
    left: Table<Block, Option<Slot>>,
}

impl Liveness {
    pub fn new(func: &Function, cfg: &Cfg) -> Self {
        let mut events = Vec::new();
        let mut points = Table::filled(func.block_count(), 0..0);
        let mut point = 0;
        for &block in func.layout.iter().filter(|&&block| cfg.is_reachable(block)) {
            let start = point;
            for inst in func.insts_of(block).filter(|&inst| func.op(inst).effect() != Effect::None) {
                let kind = match func.op(inst) {
                    Op::LifeStart => Kind::Start,
                    Op::LifeEnd => Kind::End,
                    _ => Kind::Access,
                };
                // A stored address is not accessed.
                let count = if func.op(inst).access().is_some() { 1 } else { func.args(inst).len() };
                let slots = func.args(inst)[..count].iter().filter_map(|&arg| slot_behind(func, arg));
                events.extend(slots.map(|slot| Event { slot, point, block, kind }));
                point += 1;
            }
            points[block] = start..point;
        }
        events.sort_unstable();
        let [entered, left] = [(); 2].map(|()| Table::filled(func.block_count(), None));
        Self { events, points, entered, left }
    }

    /// Those that have a marker.
    pub fn marked_slots(&self) -> Vec<Slot> {
        let is_marked = |events: &&[Event]| events.iter().any(|event| event.kind != Kind::Access);
        self.events.chunk_by(|a, b| a.slot == b.slot).filter(is_marked).map(|events| events[0].slot).collect()
    }

    /// Sorted, and apart from one another. It adds its work to `steps`.
    pub fn ranges(&mut self, func: &Function, slot: Slot, steps: &mut usize) -> Vec<Range<u32>> {
        let events = &self.events[self.events.partition_point(|event| event.slot < slot)..];
        let events = &events[..events.partition_point(|event| event.slot == slot)];
        let ends: Vec<u32> = events.iter().filter(|event| event.kind == Kind::End).map(|event| event.point).collect();
        let mut pending: Vec<(Block, u32)> =
            events.iter().filter(|event| event.kind != Kind::End).map(|event| (event.block, event.point)).collect();
        if events.iter().all(|event| event.kind != Kind::Start) {
            pending.push((func.entry(), self.points[func.entry()].start));
        }
        let mut ranges = Vec::new();
        while let Some((block, start)) = pending.pop() {
            let last = self.points[block].end;
            let end = ends.get(ends.partition_point(|&end| end < start)).copied().filter(|&end| end < last);
            ranges.push(start..end.map_or(last, |end| end + 1));
            let goes_on = end.is_none() && self.left[block].replace(slot) != Some(slot);
            for &next in if goes_on { func.successors(block) } else { &[] } {
                *steps += 1;
                if self.entered[next].replace(slot) != Some(slot) {
                    pending.push((next, self.points[next].start));
                }
            }
        }
        ranges.sort_by_cached_key(|range| range.start as usize);
        ranges.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
        ranges
    }
}

fn slot_behind(func: &Function, mut address: Value) -> Option<Slot> {
    for _ in 0..MAX_STEPS {
        match func.def(address) {
            Def::Address(Base::Slot(slot), _) => return Some(slot),
            Def::Inst(inst) if matches!(func.op(inst), Op::PtrAdd | Op::SpaceCast) => address = func.arg(inst, 0),
            _ => break,
        }
    }
    None
}
