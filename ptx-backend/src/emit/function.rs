//! The body of a function: its declarations, then the one loop that prints its instructions.

use super::text::{Append, Text};
use super::{ModuleWriter, names};
use crate::fault::Result;
use crate::ir::{Base, Entity, Function, LineData, Slot, Table};
use crate::machine::{self, Bank, MachineFunction, MachineInst, Operand, Reg};

/// The type and the prefix of each [`Bank`].
const BANKS: [(&str, &str); 5] = [(".pred", "%p"), (".b16", "%rh"), (".b32", "%r"), (".b64", "%rd"), (".b128", "%rq")];

#[derive(Default)]
pub(crate) struct Scratch {
    /// The name of each register that is in use, padded to a fixed size, and its length.
    reg_names: Table<Reg, ([u8; 15], u8)>,
    used_slots: Table<Slot, bool>,
    name: Vec<u8>,
}

pub(super) struct BodyWriter<'b> {
    pub module: &'b ModuleWriter<'b>,
    pub machine: &'b MachineFunction,
    scratch: &'b Scratch,
}

impl ModuleWriter<'_> {
    pub fn function(
        &self,
        func: &Function,
        machine: &MachineFunction,
        scratch: &mut Scratch,
        text: &mut Text,
    ) -> Result<()> {
        self.signature(func.symbol, self.env.declaration(func), true, text)?;
        text.version = text.version.max(machine.version);
        let out = text.bytes.put("\n{\n");
        out.reserve(32 * machine.insts.len());
        self.declare(func, machine, scratch, out);
        let writer = BodyWriter { module: self, machine, scratch };
        let mut current_line = None;
        for &block in &machine.layout {
            if machine.blocks[block].is_branch_target {
                out.put(names::LABEL).number(block.index() as u64).put(":\n");
            }
            if machine.blocks[block].no_unroll {
                out.put("\t.pragma \"nounroll\";\n");
            }
            for inst in machine.insts_of(block) {
                let line = inst.origin.line.and_then(|line| self.env.module.lines[line]);
                if let Some(LineData { file, line: row, column }) = line.filter(|_| line != current_line) {
                    out.put("\t.loc ")
                        .number(u64::from(file) + 1)
                        .put(" ")
                        .number(row.into())
                        .put(" ")
                        .number(column.into())
                        .put("\n");
                    current_line = line;
                }
                writer.instruction(inst, out)?;
            }
        }
        out.put("}\n");
        Ok(())
    }

    /// Numbers the registers in the order in which they appear, and declares only those and the slots in use.
    fn declare(&self, func: &Function, machine: &MachineFunction, scratch: &mut Scratch, out: &mut Vec<u8>) {
        scratch.reg_names.reset(machine.regs.len(), Default::default());
        scratch.used_slots.reset(func.slots.len(), false);
        let mut counts = [0; Bank::ALL.len()];
        for inst in machine.layout.iter().flat_map(|&block| machine.insts_of(block)) {
            for operand in machine.operands_of(inst) {
                match *operand {
                    Operand::Def(reg) | Operand::Use(reg) if scratch.reg_names[reg].1 == 0 => {
                        let bank = machine.regs[reg] as usize;
                        scratch.name_register(reg, BANKS[bank].1, counts[bank]);
                        counts[bank] += 1;
                    }
                    Operand::Address(Base::Slot(slot), _) => scratch.used_slots[slot] = true,
                    _ => {}
                }
            }
        }
        for (slot, data) in func.slots.entries().filter(|&(slot, _)| scratch.used_slots[slot]) {
            out.put("\t.local .align ").number(data.align.bytes()).put(" .b8 ");
            self.names.put(out, Base::Slot(slot)).put("[").number(data.size.max(1)).put("];\n");
        }
        for ((ty, prefix), count) in BANKS.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            out.put("\t.reg ").put(ty).put(" ").put(prefix).put("<").number(count).put(">;\n");
        }
        out.put("\n");
    }
}

impl Scratch {
    #[inline]
    fn name_register(&mut self, reg: Reg, prefix: &str, number: u64) {
        self.name.clear();
        let len = self.name.put(prefix).number(number).len();
        let (name, length) = &mut self.reg_names[reg];
        name.copy_from_slice(&self.name.put([0; 15])[..15]);
        *length = len as u8;
    }
}

impl BodyWriter<'_> {
    #[inline]
    fn instruction(&self, inst: &MachineInst, out: &mut Vec<u8>) -> Result<()> {
        let operands = self.machine.operands_of(inst);
        out.push(b'\t');
        if let [Operand::Text(machine::Text::Asm(asm)), rest @ ..] = operands {
            self.inline_asm(*asm, rest, inst, out)?;
        } else {
            inst.opcode.print(out, |out, index| self.operand(operands[index], operands, out));
        }
        if !inst.opcode.is_pseudo() {
            // A block of instructions ends itself.
            if !out.ends_with(b"; }") {
                out.push(b';');
            }
            if self.module.env.options.explain {
                out.put("\t// ").plain(inst.rule.map_or(inst.opcode.origin(), |rule| rule.origin()), b"\n");
            }
        }
        out.push(b'\n');
        Ok(())
    }

    #[inline]
    pub fn operand(&self, operand: Operand, all: &[Operand], out: &mut Vec<u8>) {
        match operand {
            Operand::Def(reg) | Operand::Use(reg) => {
                // A copy of fixed size needs no call.
                let (name, len) = &self.scratch.reg_names[reg];
                let end = out.len() + usize::from(*len);
                out.put(name).truncate(end);
            }
            Operand::Int(value) => _ = out.signed(value),
            Operand::Offset(offset) => _ = out.offset(offset),
            Operand::Choice(choice) => _ = out.put(choice.spelling()),
            _ => self.rare_operand(operand, all, out),
        }
    }

    fn rare_operand(&self, operand: Operand, all: &[Operand], out: &mut Vec<u8>) {
        match operand {
            Operand::F32(bits) => _ = out.put("0f").hex(bits.into(), 8),
            Operand::F64(bits) => _ = out.put("0d").hex(bits, 16),
            Operand::Address(base, offset) => _ = self.module.names.put(out, base).offset(offset),
            Operand::Label(block) => _ = out.put(names::LABEL).number(block.index() as u64),
            Operand::Table(block) => _ = out.put(names::TABLE).number(block.index() as u64),
            Operand::Prototype => _ = out.put(names::PROTOTYPE),
            Operand::List { first, len } => {
                for (index, &item) in all[first as usize..][..len as usize].iter().enumerate() {
                    self.operand(item, all, out.put(if index == 0 { "" } else { ", " }));
                }
            }
            Operand::Text(machine::Text::OpenCall(signature)) => self.module.open_call(out, signature),
            Operand::Text(machine::Text::Prototype(signature)) => self.module.prototype(out, signature),
            Operand::Text(machine::Text::CloseCall) => out.push(b'}'),
            _ => unreachable!("{operand:?} is printed by its caller"),
        }
    }
}
