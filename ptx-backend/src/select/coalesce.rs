//! Gives the two sides of a copy one register, unless they ever hold different values at once.
//!
//! ptxas does not undo a copy that stands in a loop for the sake of its exit, and may spend a register and a
//! reconvergence point on it. Only the registers of copies are analysed, and one that lives in very many blocks is
//! left alone, so the pass is linear.

use std::ops::Range;

use ptx_ir::{Block, Cfg, Entity, Table, entity};

use super::phis::Inboxes;
use crate::machine::{MachineFunction, Operand, Reg};

const MAX_SEGMENTS: usize = 200;
const MAX_LOOKBACK: u32 = 16;

entity!(
    /// A register that is a side of a copy.
    Member
);

entity!(OccurrenceId);

/// Instruction n reads at 2n and writes at 2n + 1; the end is exclusive.
#[derive(Clone, Copy)]
struct Segment {
    start: u32,
    end: u32,
    /// The register whose value is held.
    value: Reg,
}

#[derive(Clone, Copy)]
struct Occurrence {
    /// The member's next one.
    next: Option<OccurrenceId>,
    /// In the function's operands.
    operand: u32,
    point: u32,
    block: Block,
    /// For a write, the register whose value it writes.
    writes: Option<Reg>,
}

struct Class {
    reg: Reg,
    /// Itself, for the member that stands for its class.
    parent: Member,
    first_occurrence: Option<OccurrenceId>,
    /// In [`Scratch::segments`], sorted and disjoint; empty if the register is left alone.
    segments: Range<u32>,
}

#[derive(Default)]
pub(super) struct Scratch {
    members: Table<Reg, Option<Member>>,
    classes: Table<Member, Class>,
    /// The instruction, the destination and the source.
    copies: Vec<(u32, Member, Member)>,
    occurrences: Table<OccurrenceId, Occurrence>,
    own: Vec<Occurrence>,
    live_out: Table<Block, Option<Member>>,
    reached: Vec<Block>,
    segments: Vec<Segment>,
    merged: Vec<Segment>,
}

/// Every register but an [inbox](super::phis) is written in one block only.
#[inline(never)]
pub(super) fn run(machine: &mut MachineFunction, cfg: &Cfg, inboxes: &Inboxes, scratch: &mut Scratch) {
    scratch.find_copies(machine);
    if scratch.copies.is_empty() {
        return;
    }
    scratch.find_occurrences(machine, cfg, inboxes);
    scratch.live_out.reset(machine.blocks.len(), None);
    let mut own = std::mem::take(&mut scratch.own);
    for member in scratch.classes.keys() {
        let Class { reg, first_occurrence: mut next, .. } = scratch.classes[member];
        own.clear();
        while let Some(index) = next {
            own.push(scratch.occurrences[index]);
            next = scratch.occurrences[index].next;
        }
        scratch.merged.clear();
        let start_of = |block: Block| (block, 2 * machine.blocks[block].insts.start);
        let def = match inboxes.home(reg) {
            Some(home) => {
                scratch.take_deliveries(machine, &mut own);
                home.or(own.first().map(|read| read.block)).map(start_of)
            }
            None => own.iter().find(|it| it.writes.is_some()).map(|write| (write.block, write.point)),
        };
        let count = def.map_or(scratch.merged.len(), |def| scratch.value_segments(machine, cfg, member, def, &own));
        if count <= MAX_SEGMENTS {
            scratch.merged.sort_unstable_by_key(|segment| segment.start);
            scratch.merged.dedup_by(|next, last| absorb(last, next));
            scratch.keep_merged(member);
        }
    }
    scratch.own = own;
    // A phi and its inbox come first. The rest are in postorder, which puts back edges before entries.
    for from_inbox in [true, false] {
        for index in 0..scratch.copies.len() {
            let (_, to, from) = scratch.copies[index];
            if (inboxes.home(scratch.classes[from].reg) == Some(None)) == from_inbox {
                scratch.try_merge(to, from);
            }
        }
    }
    scratch.rewrite(machine);
}

/// The register whose value an instruction writes to `reg`: itself, but for a copy to an inbox. For a literal, that is
/// the first of the inboxes just before that get the same: a loop's phi and its exit's often start as one constant.
#[inline(never)]
fn written(machine: &MachineFunction, block: Block, index: u32, reg: Reg, inboxes: &Inboxes) -> Reg {
    let copy = |index: u32| {
        let inst = &machine.insts[index as usize];
        match *machine.operands_of(inst) {
            [Operand::Def(to), source] if inboxes.home(to).is_some() && inst.opcode.is_move() => Some((to, source)),
            _ => None,
        }
    };
    match copy(index) {
        None => reg,
        Some((_, Operand::Use(from))) => from,
        Some((_, literal)) => {
            let mut nearby =
                (index.saturating_sub(MAX_LOOKBACK).max(machine.blocks[block].insts.start)..index).filter_map(copy);
            nearby.find(|&(_, other)| machine.are_equal(other, literal)).map_or(reg, |(first, _)| first)
        }
    }
}

/// Extends `last` by `next`, which does not start before it, if they touch and hold one value.
fn absorb(last: &mut Segment, next: &Segment) -> bool {
    let joins = next.start <= last.end && next.value == last.value;
    last.end = if joins { last.end.max(next.end) } else { last.end };
    joins
}

impl Scratch {
    fn find_copies(&mut self, machine: &MachineFunction) {
        self.members.reset(machine.regs.len(), None);
        self.classes.clear();
        self.copies.clear();
        self.segments.clear();
        let is_virtual = |&(to, from): &(Reg, Reg)| machine.physical_of(to).or(machine.physical_of(from)).is_none();
        for (index, inst) in (0..).zip(&machine.insts) {
            let Some((to, from)) = machine.copied(inst).filter(is_virtual) else { continue };
            let [to, from] = [to, from].map(|reg| {
                *self.members[reg].get_or_insert_with(|| {
                    let parent = Member::new(self.classes.len());
                    self.classes.push(Class { reg, parent, first_occurrence: None, segments: 0..0 })
                })
            });
            self.copies.push((index, to, from));
        }
    }

    /// Goes from the last instruction to the first, so that each member's list comes out in order.
    #[inline(never)]
    fn find_occurrences(&mut self, machine: &MachineFunction, cfg: &Cfg, inboxes: &Inboxes) {
        self.occurrences.clear();
        for &block in &cfg.order {
            for index in machine.blocks[block].insts.clone().rev() {
                let inst = &machine.insts[index as usize];
                for (place, operand) in machine.operands_of(inst).iter().enumerate() {
                    if let Operand::Def(reg) | Operand::Use(reg) = *operand
                        && let Some(member) = self.members[reg]
                    {
                        let is_write = matches!(operand, Operand::Def(_));
                        let (operand, next) =
                            (inst.operands.start + place as u32, self.classes[member].first_occurrence);
                        let mut occurrence = Occurrence { next, operand, point: 2 * index, block, writes: None };
                        if is_write {
                            occurrence.point += u32::from(!inst.opcode.is_early_clobber());
                            occurrence.writes = Some(written(machine, block, index, reg, inboxes));
                        }
                        self.classes[member].first_occurrence = Some(self.occurrences.push(occurrence));
                    }
                }
            }
        }
    }

    /// Turns the writes of an inbox into segments, and leaves its reads.
    fn take_deliveries(&mut self, machine: &MachineFunction, own: &mut Vec<Occurrence>) {
        own.retain(|it| {
            let end = 2 * machine.blocks[it.block].insts.end;
            self.merged.extend(it.writes.map(|value| Segment { start: it.point, end, value }));
            it.writes.is_none()
        });
    }

    /// Walks from each use up to the block and the point of the definition. Counts the segments as if each block had
    /// its own, and leaves off once there are too many.
    fn value_segments(
        &mut self,
        machine: &MachineFunction,
        cfg: &Cfg,
        member: Member,
        (home, def): (Block, u32),
        own: &[Occurrence],
    ) -> usize {
        let value = self.classes[member].reg;
        let (start_of, end_of) =
            (|block| 2 * machine.blocks[block].insts.start, |block| 2 * machine.blocks[block].insts.end);
        self.reached.clear();
        let last_of = |in_block: &[Occurrence]| in_block.iter().map(|it| (it.point, it.block)).max_by_key(|it| it.0);
        for (point, block) in own.chunk_by(|a, b| a.block == b.block).filter_map(last_of) {
            self.merged.push(Segment {
                start: if block == home { def } else { start_of(block) },
                end: point + 1,
                value,
            });
            if block != home {
                self.reached.push(block);
            }
        }
        let (readers, mut count, mut next) = (self.reached.len(), self.merged.len(), 0);
        while let Some(&block) = self.reached.get(next) {
            next += 1;
            for &pred in cfg.preds(block) {
                if self.live_out[pred].replace(member) == Some(member) {
                    continue;
                }
                count += 1;
                match pred {
                    _ if count > MAX_SEGMENTS => return count,
                    _ if pred == home => self.merged.push(Segment { start: def, end: end_of(home), value }),
                    _ => self.reached.push(pred),
                }
            }
        }
        // Blocks lie in the reverse of their order, and neighbours that are live throughout make one segment.
        let is_crossed = |block: &&Block| **block != home && self.live_out[**block] == Some(member);
        for &block in &self.reached[readers..] {
            let (before, rest) = cfg.order.split_at(cfg.rank(block) as usize);
            if before.last().filter(is_crossed).is_none() {
                let first = rest.iter().take_while(is_crossed).last().unwrap_or(&block);
                self.merged.push(Segment { start: start_of(*first), end: end_of(block), value });
            }
        }
        count
    }

    /// Gives `merged` to a class. A class that grows step by step stays last in the pool, and reuses its place.
    fn keep_merged(&mut self, member: Member) {
        let range = &mut self.classes[member].segments;
        if range.end as usize == self.segments.len() {
            self.segments.truncate(range.start as usize);
        }
        *range = self.segments.len() as u32..(self.segments.len() + self.merged.len()) as u32;
        self.segments.extend_from_slice(&self.merged);
    }

    fn root(&mut self, mut member: Member) -> Member {
        while let parent = self.classes[member].parent
            && parent != member
        {
            self.classes[member].parent = self.classes[parent].parent;
            member = parent;
        }
        member
    }

    fn try_merge(&mut self, a: Member, b: Member) {
        let (a, b) = (self.root(a), self.root(b));
        let [mut left, mut right] = [a, b].map(|member| {
            let Range { start, end } = self.classes[member].segments;
            &self.segments[start as usize..end as usize]
        });
        if a == b || left.is_empty() || right.is_empty() || left.len() + right.len() > MAX_SEGMENTS {
            return;
        }
        self.merged.clear();
        loop {
            let takes_left =
                right.first().is_none_or(|theirs| left.first().is_some_and(|ours| ours.start <= theirs.start));
            let Some(next) = (if takes_left { left.split_off_first() } else { right.split_off_first() }) else { break };
            if self.merged.last().is_some_and(|last| next.start < last.end && next.value != last.value) {
                return;
            }
            if !self.merged.last_mut().is_some_and(|last| absorb(last, next)) {
                self.merged.push(*next);
            }
        }
        // Of the two places, only the later can be last in the pool and be reused.
        if self.classes[b].segments.end > self.classes[a].segments.end {
            self.classes[a].segments = self.classes[b].segments.clone();
        }
        self.keep_merged(a);
        self.classes[b].parent = a;
    }

    fn rewrite(&mut self, machine: &mut MachineFunction) {
        for member in self.classes.keys() {
            let root = self.root(member);
            let mut next = self.classes[member].first_occurrence.filter(|_| root != member);
            while let Some(occurrence) = next.map(|id| self.occurrences[id]) {
                if let Operand::Def(reg) | Operand::Use(reg) = &mut machine.operands[occurrence.operand as usize] {
                    *reg = self.classes[root].reg;
                }
                next = occurrence.next;
            }
        }
        for index in 0..self.copies.len() {
            let (inst, to, from) = self.copies[index];
            machine.insts[inst as usize].is_erased = self.root(to) == self.root(from);
        }
    }
}
