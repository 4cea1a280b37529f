//! Names a function's registers in the order in which they are printed, and declares those that were.

use std::collections::BTreeSet;

use ptx_ir::Table;

use super::text::{Append, Buffer, Short};
use crate::machine::{Bank, MachineFunction, Reg};
use crate::target::Register;

/// By [`Bank`]. The second names are for beside the machine's registers or assembly's, whose names are like the first.
const VIRTUAL_PREFIXES: [[Short; 5]; 2] = {
    use Short as S;
    [
        [S::new(b"%p"), S::new(b"%rh"), S::new(b"%r"), S::new(b"%rd"), S::new(b"%rq")],
        [S::new(b"%vp"), S::new(b"%vrh"), S::new(b"%vr"), S::new(b"%vrd"), S::new(b"%vrq")],
    ]
};

#[derive(Default)]
pub(super) struct Registers {
    /// Empty until a virtual register is printed, and for good if its name is not short.
    names: Table<Reg, Short>,
    /// The numbers of those whose names are not short.
    numbers: Table<Reg, Option<u32>>,
    prefixes: [Short; 5],
    counts: [u32; 5],
    physical: Vec<(usize, Register)>,
}

impl Registers {
    pub fn reset(&mut self, machine: &MachineFunction, asm_names_registers: bool) {
        self.names.reset(machine.regs.len(), Short::default());
        self.prefixes = VIRTUAL_PREFIXES[usize::from(!machine.physical.is_empty() || asm_names_registers)];
        self.numbers.clear();
        self.counts = [0; 5];
        self.physical.clear();
    }

    #[inline]
    pub fn print(&mut self, machine: &MachineFunction, reg: Reg, out: &mut Buffer) {
        let name = &mut self.names[reg];
        if name.is_empty() {
            let bank = machine.regs[reg] as usize;
            let Some(digits) = Short::number(self.counts[bank].into()).filter(|_| machine.physical_of(reg).is_none())
            else {
                return out.aside(|out| self.print_rare(machine, reg, out));
            };
            *name = self.prefixes[bank].then(digits);
            self.counts[bank] += 1;
        }
        out.short(*name);
    }

    /// One of the machine's, or one whose number has four digits or more.
    #[inline(never)]
    fn print_rare(&mut self, machine: &MachineFunction, reg: Reg, out: &mut Buffer) {
        let bank = machine.regs[reg] as usize;
        if let Some(register) = machine.physical_of(reg) {
            out.put("%").put(register.name());
            return self.physical.push((bank, register));
        }
        let number = self.numbers.get(reg).copied().flatten().unwrap_or_else(|| {
            self.counts[bank] += 1;
            self.counts[bank] - 1
        });
        match self.prefixes[bank].with_number(number) {
            Some(name) => self.names[reg] = name,
            None => {
                self.numbers.resize(machine.regs.len(), None);
                self.numbers[reg] = Some(number);
            }
        }
        out.short(self.prefixes[bank]).number(number.into());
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
