//! Gives the two sides of a copy one register, unless they ever hold different values at once.
//!
//! ptxas does not undo a copy that stands in a loop for the sake of its exit, and may spend a register and a
//! reconvergence point on it. Only the registers of copies are analysed, and one that lives in very many blocks is
//! left alone, so the pass is linear.

use smallvec::SmallVec;

use crate::ir::{Block, Cfg, Entity, Table, entity};
use crate::machine::{MachineFunction, Operand, Reg};

const MAX_SEGMENTS: usize = 200;
const MAX_LOOKBACK: u32 = 16;

entity!(
    /// A register that is a side of a copy.
    Member
);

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
    member: Member,
    point: u32,
    block: Block,
    /// For a write, the register whose value it writes.
    writes: Option<Reg>,
}

struct Class {
    reg: Reg,
    /// Itself, for the member that stands for its class.
    parent: Member,
    /// Sorted and disjoint; empty if the register is left alone.
    segments: SmallVec<[Segment; 3]>,
}

#[derive(Default)]
pub(super) struct Scratch {
    members: Table<Reg, Option<Member>>,
    classes: Table<Member, Class>,
    copies: Vec<(Member, Member)>,
    occurrences: Vec<Occurrence>,
    live_out: Table<Block, Option<Member>>,
    pending: Vec<Block>,
    merged: Vec<Segment>,
}

/// The first `inboxes` registers are those of phis. Every other is written in one block only.
pub(super) fn run(machine: &mut MachineFunction, cfg: &Cfg, inboxes: usize, scratch: &mut Scratch) {
    scratch.find_copies(machine, inboxes);
    if scratch.copies.is_empty() {
        return;
    }
    scratch.find_occurrences(machine, inboxes);
    scratch.live_out.reset(machine.blocks.len(), None);
    let occurrences = std::mem::take(&mut scratch.occurrences);
    for own in occurrences.chunk_by(|a, b| a.member == b.member) {
        let is_inbox = scratch.classes[own[0].member].reg.index() < inboxes;
        scratch.merged.clear();
        if is_inbox {
            scratch.inbox_segments(machine, own)
        } else {
            scratch.value_segments(machine, cfg, own)
        };
        if scratch.merged.len() <= MAX_SEGMENTS {
            scratch.merged.sort_unstable_by_key(|segment| segment.start);
            scratch.merged.dedup_by(|next, last| absorb(last, next));
            scratch.classes[own[0].member].segments = SmallVec::from_slice(&scratch.merged);
        }
    }
    scratch.occurrences = occurrences;
    for index in 0..scratch.copies.len() {
        scratch.try_merge(scratch.copies[index]);
    }
    scratch.rewrite(machine);
}

/// The register whose value a copy into an inbox delivers. For a literal, that is the first of the inboxes just
/// before that get the same: a loop's phi and its exit's often start as one constant.
fn delivered(machine: &MachineFunction, block: Block, index: u32, inboxes: usize) -> Reg {
    let copy = |index: u32| match *machine.operands_of(&machine.insts[index as usize]) {
        [Operand::Def(to), source] if to.index() < inboxes => Some((to, source)),
        _ => None,
    };
    match copy(index).expect("only copies write inboxes") {
        (_, Operand::Use(from)) => from,
        (own, literal) => {
            let mut nearby =
                (index.saturating_sub(MAX_LOOKBACK).max(machine.blocks[block].insts.start)..index).filter_map(copy);
            nearby.find(|&(_, other)| other == literal).map_or(own, |(first, _)| first)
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
    /// A phi and its inbox come first. The rest are in postorder, which puts back edges before entries.
    fn find_copies(&mut self, machine: &MachineFunction, inboxes: usize) {
        self.members.reset(machine.regs.len(), None);
        self.classes.clear();
        self.copies.clear();
        let is_virtual = |&(to, from): &(Reg, Reg)| machine.physical_of(to).or(machine.physical_of(from)).is_none();
        for (to, from) in machine.insts.iter().filter_map(|inst| machine.copied(inst)).filter(is_virtual) {
            let [to, from] = [to, from].map(|reg| {
                let class = Class { reg, parent: Member::new(self.classes.len()), segments: SmallVec::new() };
                *self.members[reg].get_or_insert_with(|| self.classes.push(class))
            });
            self.copies.push((to, from));
        }
        self.copies.sort_by_key(|&(_, from)| self.classes[from].reg.index() >= inboxes);
    }

    fn find_occurrences(&mut self, machine: &MachineFunction, inboxes: usize) {
        self.occurrences.clear();
        for &block in &machine.layout {
            for (index, inst) in machine.blocks[block].insts.clone().zip(machine.insts_of(block)) {
                for operand in machine.operands_of(inst) {
                    let (Operand::Def(reg) | Operand::Use(reg)) = *operand else { continue };
                    let Some(member) = self.members[reg] else { continue };
                    let value = || if reg.index() < inboxes { delivered(machine, block, index, inboxes) } else { reg };
                    let writes = matches!(operand, Operand::Def(_)).then(value);
                    let point = 2 * index + u32::from(writes.is_some() && !inst.opcode.is_early_clobber());
                    self.occurrences.push(Occurrence { member, point, block, writes });
                }
            }
        }
        self.occurrences.sort_unstable_by_key(|it| (it.member, it.point));
    }

    fn inbox_segments(&mut self, machine: &MachineFunction, own: &[Occurrence]) {
        self.merged.extend(own.iter().map(|it| {
            let bounds = &machine.blocks[it.block].insts;
            match it.writes {
                Some(value) => Segment { start: it.point, end: 2 * bounds.end, value },
                None => Segment { start: 2 * bounds.start, end: it.point + 1, value: self.classes[it.member].reg },
            }
        }));
    }

    /// Walks from each use up to the definition.
    fn value_segments(&mut self, machine: &MachineFunction, cfg: &Cfg, own: &[Occurrence]) {
        let Some(def) = own.iter().find(|it| it.writes.is_some()) else { return };
        let (member, value) = (def.member, self.classes[def.member].reg);
        let start_in =
            |block: Block| if block == def.block { def.point } else { 2 * machine.blocks[block].insts.start };
        self.pending.clear();
        for last in own.chunk_by(|a, b| a.block == b.block).filter_map(<[Occurrence]>::last) {
            self.merged.push(Segment { start: start_in(last.block), end: last.point + 1, value });
            self.pending.extend((last.block != def.block).then_some(last.block));
        }
        while let Some(block) = self.pending.pop().filter(|_| self.merged.len() <= MAX_SEGMENTS) {
            for &pred in cfg.preds(block).iter().take(MAX_SEGMENTS + 1) {
                if self.live_out[pred].replace(member) != Some(member) {
                    self.merged.push(Segment { start: start_in(pred), end: 2 * machine.blocks[pred].insts.end, value });
                    self.pending.extend((pred != def.block).then_some(pred));
                }
            }
        }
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

    fn try_merge(&mut self, (a, b): (Member, Member)) {
        let (a, b) = (self.root(a), self.root(b));
        let (mut left, mut right) = (&self.classes[a].segments[..], &self.classes[b].segments[..]);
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
        self.classes[a].segments = SmallVec::from_slice(&self.merged);
        self.classes[b].parent = a;
    }

    fn rewrite(&mut self, machine: &mut MachineFunction) {
        for operand in &mut machine.operands {
            if let Operand::Def(reg) | Operand::Use(reg) = operand
                && let Some(member) = self.members[*reg]
            {
                let root = self.root(member);
                *reg = self.classes[root].reg;
            }
        }
        machine.retain(|machine, inst| machine.copied(inst).is_none_or(|(to, from)| to != from));
    }
}
