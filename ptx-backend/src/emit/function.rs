//! The body of a function: its declarations, then the one loop that prints its instructions.

use std::collections::BTreeSet;

use super::launch::{self, Footprint};
use super::text::{Append, Text};
use super::{ModuleWriter, capacity, names};
use crate::fault::Result;
use crate::ir::{Base, Entity, Function, LineData, Slot, Table};
use crate::machine::{self, Bank, MachineFunction, MachineInst, Operand, Reg};
use crate::passes::abi::Layout;
use crate::target::Register;

/// By [`Bank`]. The second names are for beside the machine's registers or assembly's, whose names are like the first.
const VIRTUAL_PREFIXES: [[&str; 5]; 2] = [["%p", "%rh", "%r", "%rd", "%rq"], ["%vp", "%vrh", "%vr", "%vrd", "%vrq"]];

const NAME_BYTES: usize = 15;

/// A name, padded to a fixed size, and its length.
type RegName = ([u8; NAME_BYTES], u8);

#[derive(Default)]
pub(crate) struct Scratch {
    /// Empty for a register that is not in use.
    reg_names: Table<Reg, RegName>,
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
        let pos = self.env.module.symbols[func.symbol].pos;
        func.slots.iter().try_for_each(|slot| capacity::check_align(slot.align, pos))?;
        text.version = text.version.max(machine.version);
        let out = text.bytes.put("\n{\n");
        out.reserve(32 * machine.insts.len());
        text.footprints.push(self.declare(func, machine, scratch, out));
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
    fn declare(
        &self,
        func: &Function,
        machine: &MachineFunction,
        scratch: &mut Scratch,
        out: &mut Vec<u8>,
    ) -> Footprint {
        let mut footprint = Footprint { symbol: func.symbol, frame_bytes: 0, names: Vec::new() };
        scratch.reg_names.reset(machine.regs.len(), Default::default());
        scratch.used_slots.reset(func.slots.len(), false);
        let (mut counts, mut physical) = ([0; Bank::ALL.len()], Vec::new());
        let prefixes = VIRTUAL_PREFIXES[usize::from(!machine.physical.is_empty() || self.asm_names_registers)];
        for inst in machine.layout.iter().flat_map(|&block| machine.insts_of(block)) {
            for operand in machine.operands_of(inst) {
                match *operand {
                    Operand::Def(reg) | Operand::Use(reg) if scratch.reg_names[reg].1 == 0 => {
                        let bank = machine.regs[reg] as usize;
                        scratch.name.clear();
                        if let Some(register) = machine.physical_of(reg) {
                            scratch.name.put("%").put(register.name());
                            physical.push((bank, register));
                        } else {
                            scratch.name.put(prefixes[bank]).number(counts[bank]);
                            counts[bank] += 1;
                        }
                        scratch.reg_names[reg] = padded(&mut scratch.name);
                    }
                    Operand::Address(Base::Slot(slot), _) => scratch.used_slots[slot] = true,
                    Operand::Address(Base::Symbol(symbol), _) => footprint.names.push(symbol),
                    _ => {}
                }
            }
        }
        for (slot, data) in func.slots.entries().filter(|&(slot, _)| scratch.used_slots[slot]) {
            out.put("\t.local .align ").number(data.align.bytes()).put(" .b8 ");
            self.names.put(out, Base::Slot(slot)).put("[").number(data.size.max(1)).put("];\n");
            footprint.frame_bytes = launch::append(footprint.frame_bytes, data.size, data.align);
        }
        for bank in Bank::ALL.into_iter().filter(|&bank| counts[bank as usize] > 0) {
            out.put("\t.reg ")
                .put(bank.suffix())
                .put(" ")
                .put(prefixes[bank as usize])
                .put("<")
                .number(counts[bank as usize])
                .put(
                    ">;
",
                );
        }
        if !physical.is_empty() {
            self.declare_physical(func, physical, out);
        }
        out.put(
            "
",
        );
        footprint
    }

    /// Those of arguments and results are declared already.
    fn declare_physical(&self, func: &Function, mut used: Vec<(usize, Register)>, out: &mut Vec<u8>) {
        let declaration = self.env.declaration(func);
        let interface = Layout::of(self.env, declaration.signature, declaration.attributes.kernel).registers;
        let declared: BTreeSet<Register> =
            interface.argument_registers().chain(interface.result_registers()).map(|it| it.0).collect();
        used.retain(|(_, register)| !declared.contains(register));
        used.sort_unstable();
        used.dedup();
        for same_bank in used.chunk_by(|a, b| a.0 == b.0) {
            out.put("\t.reg ").put(Bank::ALL[same_bank[0].0].suffix());
            for (index, (_, register)) in same_bank.iter().enumerate() {
                out.put(if index == 0 { " %" } else { ", %" }).put(register.name());
            }
            out.put(
                ";
",
            );
        }
    }
}

#[inline]
fn padded(name: &mut Vec<u8>) -> RegName {
    let len = name.len().min(NAME_BYTES) as u8;
    (*name.put([0; NAME_BYTES]).first_chunk().unwrap_or(&[0; NAME_BYTES]), len)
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
            Operand::Choice(choice) if choice.spelling().is_empty() => {}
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
