//! One scan over the intervals, in the order in which they begin.

use std::collections::BTreeSet;
use std::ops::Range;

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Entity, Table};
use rustc_hash::FxHashSet;

use super::intervals::Intervals;
use crate::machine::{Bank, MachineFunction, Reg};
use crate::target::Register;

pub(super) struct Outcome {
    pub registers: Table<Reg, Option<Register>>,
    /// If there are any, the registers mean nothing yet.
    pub spilled: Vec<Reg>,
}

struct Scan<'s> {
    intervals: &'s Intervals,
    file: &'s [Register],
    /// Those that hold a register, by the end of their interval.
    active: BTreeSet<(u32, Reg)>,
    busy: FxHashSet<Register>,
    outcome: &'s mut Outcome,
}

/// The registers from `first_temporary` on come from spilling, and cannot be spilled again.
pub(super) fn run(
    machine: &MachineFunction,
    intervals: &Intervals,
    files: &[Vec<Register>],
    first_temporary: usize,
) -> Result<Outcome> {
    let mut outcome = Outcome { registers: machine.physical.clone(), spilled: Vec::new() };
    outcome.registers.resize(machine.regs.len(), None);
    for (bank, file) in Bank::ALL.into_iter().zip(files) {
        let needs_register = |&reg: &Reg| {
            machine.regs[reg] == bank && !intervals.hulls[reg].is_empty() && machine.physical_of(reg).is_none()
        };
        let mut order: Vec<Reg> = machine.regs.keys().filter(needs_register).collect();
        order.sort_by_cached_key(|&reg| intervals.hulls[reg].start as usize);
        let mut scan =
            Scan { intervals, file, active: BTreeSet::new(), busy: FxHashSet::default(), outcome: &mut outcome };
        for reg in order {
            if !scan.allocate(reg, |reg| reg.index() < first_temporary) {
                let (inst, count) = (&machine.insts[intervals.hulls[reg].start as usize / 2], file.len());
                bail!(
                    inst.origin.pos,
                    "this operation needs more than the {count} `{}` registers of the register file",
                    bank.suffix()
                );
            }
        }
    }
    Ok(outcome)
}

impl Scan<'_> {
    /// Gives the register a place, or spills it or another. False if none can be spilled.
    fn allocate(&mut self, reg: Reg, can_spill: impl Fn(Reg) -> bool) -> bool {
        let hull = self.intervals.hulls[reg].clone();
        while let Some(&(end, done)) = self.active.first().filter(|&&(end, _)| end <= hull.start) {
            self.release(end, done);
        }
        let hints =
            self.intervals.partners[reg].into_iter().flatten().filter_map(|partner| self.outcome.registers[partner]);
        let free = hints
            .chain(self.file.iter().copied())
            .find(|register| !self.busy.contains(register) && self.suits(*register, &hull));
        let Some(register) = free.or_else(|| self.evict(reg, &hull, &can_spill)) else {
            self.outcome.spilled.push(reg);
            return can_spill(reg);
        };
        self.outcome.registers[reg] = Some(register);
        self.busy.insert(register);
        self.active.insert((hull.end, reg))
    }

    /// Spills the interval that ends last, unless that is the new one.
    fn evict(&mut self, reg: Reg, hull: &Range<u32>, can_spill: &impl Fn(Reg) -> bool) -> Option<Register> {
        let holds_a_suitable =
            |other: Reg| self.outcome.registers[other].is_some_and(|register| self.suits(register, hull));
        let &(end, victim) =
            self.active.iter().rev().find(|&&(_, other)| can_spill(other) && holds_a_suitable(other))?;
        if end <= hull.end && can_spill(reg) {
            return None;
        }
        self.release(end, victim);
        self.outcome.spilled.push(victim);
        self.outcome.registers[victim].take()
    }

    fn release(&mut self, end: u32, reg: Reg) {
        self.active.remove(&(end, reg));
        self.outcome.registers[reg].map(|register| self.busy.remove(&register));
    }

    /// Whether the convention leaves the register alone throughout the interval.
    fn suits(&self, register: Register, hull: &Range<u32>) -> bool {
        let reserved = self.intervals.reserved.get(&register).map_or(&[][..], Vec::as_slice);
        reserved
            .get(reserved.partition_point(|range| range.end <= hull.start))
            .is_none_or(|next| next.start >= hull.end)
    }
}
