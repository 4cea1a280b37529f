//! The body of a function: the one loop that prints its instructions, and declarations of what they used.

use super::launch::{self, Footprint};
use super::registers::Registers;
use super::text::{Append, Text};
use super::{ModuleWriter, capacity, names};
use crate::fault::Result;
use crate::ir::{Base, Entity, Function, Line, LineData, Slot, Symbol, Table};
use crate::machine::{self, MachineFunction, MachineInst, Operand};
use crate::passes::abi::Layout;

const BYTES_PER_INSTRUCTION: usize = 32;

#[derive(Default)]
pub(crate) struct Scratch {
    registers: Registers,
    used_slots: Table<Slot, bool>,
    declarations: Vec<u8>,
}

pub(super) struct BodyWriter<'b> {
    pub module: &'b ModuleWriter<'b>,
    pub machine: &'b MachineFunction,
    scratch: &'b mut Scratch,
    used_symbols: Vec<Symbol>,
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
        scratch.registers.reset(machine, self.asm_names_registers);
        scratch.used_slots.reset(func.slots.len(), false);

        let out = text.bytes.put("\n{\n");
        out.reserve(BYTES_PER_INSTRUCTION * machine.insts.len());
        let start = out.len();
        let mut writer = BodyWriter { module: self, machine, scratch, used_symbols: Vec::new() };
        writer.blocks(out)?;
        out.put("}\n");
        let names = writer.used_symbols;
        let frame_bytes = self.declare(func, scratch);
        out.put_at(start, &scratch.declarations);
        text.footprints.push(Footprint { symbol: func.symbol, frame_bytes, names });
        Ok(())
    }

    /// Declares the slots and the registers that were printed, and gives the size of the frame.
    fn declare(&self, func: &Function, scratch: &mut Scratch) -> u64 {
        let (out, mut frame_bytes) = (&mut scratch.declarations, 0);
        out.clear();
        for (slot, data) in func.slots.entries().filter(|&(slot, _)| scratch.used_slots[slot]) {
            out.put("\t.local .align ").number(data.align.bytes()).put(" .b8 ");
            self.names.put(out, Base::Slot(slot)).put("[").number(data.size.max(1)).put("];\n");
            frame_bytes = launch::append(frame_bytes, data.size, data.align);
        }
        let interface = || {
            let declaration = self.env.declaration(func);
            let registers = Layout::of(self.env, declaration.signature, declaration.attributes.kernel).registers;
            registers.argument_registers().chain(registers.result_registers()).map(|it| it.0).collect()
        };
        scratch.registers.declare(interface, out);
        out.put("\n");
        frame_bytes
    }
}

impl BodyWriter<'_> {
    fn blocks(&mut self, out: &mut Vec<u8>) -> Result<()> {
        let (machine, mut current_line) = (self.machine, None);
        for &block in &machine.layout {
            if machine.blocks[block].is_branch_target {
                out.put(names::LABEL).number(block.index() as u64).put(":\n");
            }
            if machine.blocks[block].no_unroll {
                out.put("\t.pragma \"nounroll\";\n");
            }
            for inst in machine.insts_of(block) {
                if let Some(line) = inst.origin.line {
                    self.locate(line, &mut current_line, out);
                }
                self.instruction(inst, out)?;
            }
        }
        Ok(())
    }

    fn locate(&self, line: Line, current: &mut Option<LineData>, out: &mut Vec<u8>) {
        let data = self.module.env.module.lines[line];
        if let Some(LineData { file, line, column }) = data.filter(|_| data != *current) {
            out.put("\t.loc ").number(u64::from(file) + 1);
            out.put(" ").number(line.into()).put(" ").number(column.into()).put("\n");
            *current = data;
        }
    }

    #[inline]
    fn instruction(&mut self, inst: &MachineInst, out: &mut Vec<u8>) -> Result<()> {
        let operands = self.machine.operands_of(inst);
        out.push(b'\t');
        if let [Operand::Text(machine::Text::Asm(asm)), rest @ ..] = operands {
            self.inline_asm(*asm, rest, inst, out)?;
        } else {
            inst.opcode.print(out, |out, index| self.operand(&operands[index], operands, out));
        }
        if !inst.opcode.is_pseudo() {
            // A block of instructions ends itself.
            if out.last() != Some(&b'}') || !out.ends_with(b"; }") {
                out.push(b';');
            }
            if self.module.env.options.explain {
                out.put("\t// ").plain(inst.rule.map_or(inst.opcode.origin(), |rule| rule.origin()), b"\n");
            }
        }
        out.push(b'\n');
        Ok(())
    }

    #[inline(always)]
    pub fn operand(&mut self, operand: &Operand, all: &[Operand], out: &mut Vec<u8>) {
        match *operand {
            Operand::Def(reg) | Operand::Use(reg) => self.scratch.registers.print(self.machine, reg, out),
            Operand::Choice(choice) => choice.print(out),
            _ => self.other_operand(operand, all, out),
        }
    }

    fn other_operand(&mut self, operand: &Operand, all: &[Operand], out: &mut Vec<u8>) {
        match *operand {
            Operand::Def(_) | Operand::Use(_) | Operand::Choice(_) => self.operand(operand, all, out),
            Operand::Int(value) => _ = out.signed(value),
            Operand::Offset(offset) => _ = out.offset(offset),
            Operand::F32(bits) => _ = out.put("0f").hex(bits),
            Operand::F64(bits) => _ = out.put("0d").hex((bits >> 32) as u32).hex(bits as u32),
            Operand::Address(base, offset) => {
                match base {
                    Base::Slot(slot) => self.scratch.used_slots[slot] = true,
                    Base::Symbol(symbol) => self.used_symbols.push(symbol),
                    _ => {}
                }
                self.module.names.put(out, base).offset(offset);
            }
            Operand::Label(block) => _ = out.put(names::LABEL).number(block.index() as u64),
            Operand::Table(block) => _ = out.put(names::TABLE).number(block.index() as u64),
            Operand::Prototype => _ = out.put(names::PROTOTYPE),
            Operand::List { first, len } => {
                for (index, item) in all[first as usize..][..len as usize].iter().enumerate() {
                    self.other_operand(item, all, out.put(if index == 0 { "" } else { ", " }));
                }
            }
            Operand::Text(machine::Text::OpenCall(signature)) => self.module.open_call(out, signature),
            Operand::Text(machine::Text::Prototype(signature)) => self.module.prototype(out, signature),
            Operand::Text(machine::Text::CloseCall) => out.push(b'}'),
            Operand::Text(machine::Text::Asm(_)) => unreachable!("assembly is printed in place of its instruction"),
        }
    }
}
