//! Names a function's registers in the order in which they are printed, and declares those that were.

use std::collections::BTreeSet;

use super::text::{Append, Short};
use crate::ir::Table;
use crate::machine::{Bank, MachineFunction, Reg};
use crate::target::Register;

/// By [`Bank`]. The second names are for beside the machine's registers or assembly's, whose names are like the first.
const VIRTUAL_PREFIXES: [[Short; 5]; 2] = {
    use Short as S;
    [
        [S::new("%p"), S::new("%rh"), S::new("%r"), S::new("%rd"), S::new("%rq")],
        [S::new("%vp"), S::new("%vrh"), S::new("%vr"), S::new("%vrd"), S::new("%vrq")],
    ]
};

#[derive(Default)]
pub(super) struct Registers {
    /// Empty until a virtual register is printed.
    names: Table<Reg, Short>,
    prefixes: [Short; 5],
    counts: [u32; 5],
    physical: Vec<(usize, Register)>,
}

impl Registers {
    pub fn reset(&mut self, machine: &MachineFunction, asm_names_registers: bool) {
        self.names.reset(machine.regs.len(), Short::default());
        self.prefixes = VIRTUAL_PREFIXES[usize::from(!machine.physical.is_empty() || asm_names_registers)];
        self.counts = [0; 5];
        self.physical.clear();
    }

    #[inline(always)]
    pub fn print(&mut self, machine: &MachineFunction, reg: Reg, out: &mut Vec<u8>) {
        match self.names[reg] {
            name if name.is_empty() => self.print_first(machine, reg, out),
            name => _ = out.short(name),
        }
    }

    #[inline(never)]
    fn print_first(&mut self, machine: &MachineFunction, reg: Reg, out: &mut Vec<u8>) {
        let bank = machine.regs[reg] as usize;
        if let Some(register) = machine.physical_of(reg) {
            out.put("%").put(register.name());
            return self.physical.push((bank, register));
        }
        let name = self.prefixes[bank].then(Short::number(self.counts[bank]));
        self.counts[bank] += 1;
        self.names[reg] = name;
        out.short(name);
    }

    /// `interface` gives the registers of arguments and results, which are declared already.
    pub fn declare(&mut self, interface: impl FnOnce() -> BTreeSet<Register>, out: &mut Vec<u8>) {
        for (bank, (&prefix, &count)) in Bank::ALL.into_iter().zip(self.prefixes.iter().zip(&self.counts)) {
            if count > 0 {
                out.put("\t.reg ").put(bank.suffix()).put(" ").short(prefix).put("<").number(count.into()).put(">;\n");
            }
        }
        if self.physical.is_empty() {
            return;
        }
        let declared = interface();
        self.physical.retain(|(_, register)| !declared.contains(register));
        self.physical.sort_unstable();
        self.physical.dedup();
        for same_bank in self.physical.chunk_by(|a, b| a.0 == b.0) {
            out.put("\t.reg ").put(Bank::ALL[same_bank[0].0].suffix());
            for (index, (_, register)) in same_bank.iter().enumerate() {
                out.put(if index == 0 { " %" } else { ", %" }).put(register.name());
            }
            out.put(";\n");
        }
    }
}
