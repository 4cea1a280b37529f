//! Rewrites a function without some of its registers: each use computes the value again or loads it from a slot.

use ptx_ir::{Align, Base, Function, Origin, Slot, SlotData, Table};
use smallvec::SmallVec;

use crate::machine::{Bank, MachineFunction, MachineInst, Operand, Reg};
use crate::target::Opcode;

#[derive(Clone)]
enum Home {
    Slot(Slot),
    /// Its one definition is cheap and reads no register.
    Recomputed(MachineInst),
}

/// Also drops the erased instructions, and puts the rest in the order in which they are printed.
pub(super) fn rewrite(func: &mut Function, machine: &mut MachineFunction, spilled: &[Reg]) {
    let homes = find_homes(func, machine, spilled);
    let old = std::mem::take(&mut machine.insts);
    for index in 0..machine.layout.len() {
        let (block, start) = (machine.layout[index], machine.insts.len() as u32);
        let insts = machine.blocks[block].insts.clone().map(|inst| &old[inst as usize]);
        insts.filter(|inst| !inst.is_erased).for_each(|inst| rewrite_inst(machine, inst, &homes));
        machine.blocks[block].insts = start..machine.insts.len() as u32;
    }
}

fn find_homes(func: &mut Function, machine: &MachineFunction, spilled: &[Reg]) -> Table<Reg, Option<Home>> {
    let mut definitions: Table<Reg, (u32, Option<&MachineInst>)> = Table::filled(machine.regs.len(), (0, None));
    for inst in machine.layout.iter().flat_map(|&block| machine.insts_of(block)).filter(|inst| !inst.is_erased) {
        for operand in machine.operands_of(inst) {
            if let Operand::Def(reg) = *operand {
                definitions[reg] = (definitions[reg].0 + 1, Some(inst));
            }
        }
    }
    let is_constant = |operand: &Operand| !matches!(operand, Operand::Def(_) | Operand::Use(_));
    let is_cheap = |inst: &MachineInst| {
        inst.opcode.is_rematerializable() && machine.operands_of(inst)[1..].iter().all(is_constant)
    };
    let mut homes = Table::filled(machine.regs.len(), None);
    for &reg in spilled {
        homes[reg] = Some(match definitions[reg] {
            (1, Some(inst)) if is_cheap(inst) => Home::Recomputed(inst.clone()),
            _ => {
                let size = [2, 2, 4, 8][machine.regs[reg] as usize];
                Home::Slot(func.slots.push(SlotData { size, align: Align::of(size) }))
            }
        });
    }
    homes
}

fn rewrite_inst(machine: &mut MachineFunction, inst: &MachineInst, homes: &Table<Reg, Option<Home>>) {
    // Each spilled register, the temporary that stands for it, and whether it is read and whether written.
    let mut stand_ins: SmallVec<[(Reg, Reg, bool, bool); 4]> = SmallVec::new();
    for index in inst.operands.clone() {
        let is_write = matches!(machine.operands[index as usize], Operand::Def(_));
        let (Operand::Def(reg) | Operand::Use(reg)) = &mut machine.operands[index as usize] else { continue };
        match &homes[*reg] {
            None => continue,
            Some(Home::Recomputed(_)) if is_write => return,
            Some(_) => {}
        }
        let place = stand_ins.iter().position(|it| it.0 == *reg).unwrap_or_else(|| {
            let bank = machine.regs[*reg];
            stand_ins.push((*reg, machine.regs.push(bank), false, false));
            stand_ins.len() - 1
        });
        let (_, temporary, is_read, is_written) = &mut stand_ins[place];
        (*reg, *is_read, *is_written) = (*temporary, *is_read || !is_write, *is_written || is_write);
    }
    for &(reg, temporary, ..) in stand_ins.iter().filter(|it| it.2) {
        match &homes[reg] {
            Some(Home::Recomputed(definition)) => {
                let mut operands = machine.operands_of(definition).to_vec();
                operands[0] = Operand::Def(temporary);
                machine.push(definition.opcode, &operands, definition.pattern, inst.origin);
            }
            Some(Home::Slot(slot)) => reload(machine, temporary, *slot, inst.origin),
            None => {}
        }
    }
    machine.insts.push(inst.clone());
    for &(reg, temporary, ..) in stand_ins.iter().filter(|it| it.3) {
        if let Some(Home::Slot(slot)) = homes[reg] {
            store(machine, temporary, slot, inst.origin);
        }
    }
}

/// A predicate is kept as 16 bits.
fn reload(machine: &mut MachineFunction, reg: Reg, slot: Slot, origin: Origin) {
    let (bank, slot) = (machine.regs[reg], machine.address(Base::Slot(slot), 0));
    let loaded = if bank == Bank::Pred { machine.regs.push(Bank::B16) } else { reg };
    let opcode = [Opcode::RELOAD_B16, Opcode::RELOAD_B16, Opcode::RELOAD_B32, Opcode::RELOAD_B64][bank as usize];
    machine.push(opcode, &[Operand::Def(loaded), slot], None, origin);
    if bank == Bank::Pred {
        machine.push(Opcode::SETP_NE_I16, &[Operand::Def(reg), Operand::Use(loaded), Operand::Int(0)], None, origin);
    }
}

fn store(machine: &mut MachineFunction, reg: Reg, slot: Slot, origin: Origin) {
    let (bank, slot) = (machine.regs[reg], machine.address(Base::Slot(slot), 0));
    let stored = if bank == Bank::Pred { machine.regs.push(Bank::B16) } else { reg };
    if bank == Bank::Pred {
        machine.push(
            Opcode::SELP_B16,
            &[Operand::Def(stored), Operand::Use(reg), Operand::Int(1), Operand::Int(0)],
            None,
            origin,
        );
    }
    let opcode = [Opcode::SPILL_B16, Opcode::SPILL_B16, Opcode::SPILL_B32, Opcode::SPILL_B64][bank as usize];
    machine.push(opcode, &[slot, Operand::Use(stored)], None, origin);
}
