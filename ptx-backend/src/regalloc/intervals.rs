//! Where each register is live. The instructions are in printed order; number n reads at 2n and writes at 2n + 1.

use std::ops::Range;

use ptx_ir::{Block, Cfg, Table};
use rustc_hash::FxHashMap;

use crate::machine::{MachineFunction, Operand, Reg};
use crate::target::Register;

/// How many edges are followed for one register, which keeps the analysis linear.
const MAX_STEPS: usize = 128;

pub(super) struct Intervals {
    /// From the first point at which a register is live to the last; empty if it never is.
    pub hulls: Table<Reg, Range<u32>>,
    /// Where the convention's registers hold arguments and results, in order.
    pub reserved: FxHashMap<Register, Vec<Range<u32>>>,
    /// For each register, the other side of a copy of it.
    pub partners: Table<Reg, [Option<Reg>; 2]>,
}

pub(super) fn find(machine: &MachineFunction, cfg: &Cfg) -> Intervals {
    let count = machine.regs.len();
    let mut found = Intervals {
        hulls: Table::filled(count, 0..0),
        reserved: FxHashMap::default(),
        partners: Table::filled(count, [None; 2]),
    };
    // Each register with the blocks that read it before they write it (true), and those that write it (false).
    let mut events: Vec<(Reg, bool, Block)> = Vec::new();
    let mut last_write: Table<Reg, Option<(Block, u32)>> = Table::filled(count, None);
    for &block in &machine.layout {
        for (index, inst) in machine.blocks[block].insts.clone().zip(machine.insts_of(block)) {
            if let Some((to, from)) = machine.copied(inst) {
                (found.partners[to][0], found.partners[from][1]) = (Some(from), Some(to));
            }
            for reg in machine
                .operands_of(inst)
                .iter()
                .filter_map(|operand| if let Operand::Use(reg) = *operand { Some(reg) } else { None })
            {
                let written = last_write[reg].filter(|&(home, _)| home == block).map(|(_, point)| point);
                match machine.physical_of(reg) {
                    Some(register) => {
                        found.reserved.entry(register).or_default().push(written.unwrap_or(0)..2 * index + 1)
                    }
                    None => events.extend(written.is_none().then_some((reg, true, block))),
                }
                found.cover(reg, 2 * index);
            }
            for reg in machine
                .operands_of(inst)
                .iter()
                .filter_map(|operand| if let Operand::Def(reg) = *operand { Some(reg) } else { None })
            {
                let point = 2 * index + u32::from(!inst.opcode.is_early_clobber());
                last_write[reg] = Some((block, point));
                events.push((reg, false, block));
                found.cover(reg, point);
                found.cover(reg, 2 * index + 1);
            }
        }
    }
    events.sort_unstable();
    found.extend_across_blocks(machine, cfg, &events);
    found
}

impl Intervals {
    fn cover(&mut self, reg: Reg, point: u32) {
        let hull = &mut self.hulls[reg];
        *hull = if hull.start == hull.end { point..point + 1 } else { hull.start.min(point)..hull.end.max(point + 1) };
    }

    fn cover_loops(&mut self, reg: Reg, loops: &[Range<u32>]) {
        for point in [self.hulls[reg].start, self.hulls[reg].end - 1] {
            if let Some(span) = loops.get(loops.partition_point(|it| it.end <= point)).filter(|it| it.start <= point) {
                self.cover(reg, span.start);
                self.cover(reg, span.end - 1);
            }
        }
    }

    /// Walks up from each block that needs a register's value, as far as the blocks that write it. Where
    /// that is far, it takes the loops around the register's first and last point instead: no path leaves those and
    /// comes back.
    fn extend_across_blocks(&mut self, machine: &MachineFunction, cfg: &Cfg, events: &[(Reg, bool, Block)]) {
        let mut stops: Table<Block, Option<Reg>> = Table::filled(machine.blocks.len(), None);
        let mut pending: Vec<Block> = Vec::new();
        let mut loops = None;
        for own in events.chunk_by(|a, b| a.0 == b.0) {
            let reg = own[0].0;
            own.iter().for_each(|&(_, _, block)| stops[block] = Some(reg));
            pending.extend(own.iter().filter(|event| event.1).map(|event| event.2));
            let mut steps = 0;
            while let Some(block) = pending.pop() {
                steps += cfg.preds(block).len();
                if steps > MAX_STEPS {
                    pending.clear();
                    self.cover_loops(reg, loops.get_or_insert_with(|| outermost_loops(machine, cfg)));
                    break;
                }
                self.cover(reg, 2 * machine.blocks[block].insts.start);
                for &pred in cfg.preds(block) {
                    self.cover(reg, (2 * machine.blocks[pred].insts.end).saturating_sub(1));
                    pending.extend((stops[pred].replace(reg) != Some(reg)).then_some(pred));
                }
            }
        }
    }
}

/// The points that the backward edges span, in order, and joined where they meet.
fn outermost_loops(machine: &MachineFunction, cfg: &Cfg) -> Vec<Range<u32>> {
    let mut loops: Vec<Range<u32>> = Vec::new();
    for &block in &machine.layout {
        let start = 2 * machine.blocks[block].insts.start;
        let end = cfg.preds(block).iter().map(|&pred| 2 * machine.blocks[pred].insts.end).max().unwrap_or(0);
        match loops.last_mut() {
            _ if end <= start => {}
            Some(last) if start <= last.end => last.end = last.end.max(end),
            _ => loops.push(start..end),
        }
    }
    loops
}
