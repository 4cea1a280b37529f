//! The body of a function: the one loop that prints its instructions, and declarations of what they used.

use ptx_ir::debug::Home;
use ptx_ir::fault::Result;
use ptx_ir::{Base, Block, Entity, Function, Op, OpKind, Slot, Symbol, Table};

use super::debug::{self, Locator};
use super::launch;
use super::notes::Notes;
use super::reach::Footprint;
use super::registers::Registers;
use super::text::{self, Append, Buffer, Short, Text};
use super::{ModuleWriter, capacity, names};
use crate::abi::Layout;
use crate::machine::{MachineFunction, MachineInst, Operand, Wide};
use crate::target::Opcode;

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
    symbol: Symbol,
    registers: &'b mut Registers,
    used_slots: &'b mut Table<Slot, bool>,
    used_symbols: Vec<Symbol>,
    used_tables: Vec<u32>,
    notes: Notes<'b>,
    locator: Locator<'b>,
    slot_owner: Option<Symbol>,
}

impl ModuleWriter<'_> {
    pub fn function(
        &self,
        func: &Function,
        machine: &MachineFunction,
        scratch: &mut Scratch,
        text: &mut Text,
    ) -> Result<()> {
        let (asm_names_registers, first_byte) = (self.asm_names_registers(func), text.bytes.len());
        self.signature(func.symbol, self.env.declaration(func), true, text)?;
        let pos = self.env.module.symbols[func.symbol].pos;
        func.slots.iter().try_for_each(|slot| capacity::check_align(slot.align, pos))?;
        text.version = text.version.max(machine.version);
        scratch.registers.reset(machine, asm_names_registers);
        scratch.used_slots.reset(func.slots.len(), false);
        for variable in &func.source_variables {
            if let Home::Slot(slot, _) = variable.home {
                scratch.used_slots[slot] = true;
            }
        }

        let out = text.bytes.put("\n{\n");
        out.reserve(BYTES_PER_INSTRUCTION * machine.insts.len());
        let start = out.len();
        let Scratch { registers, used_slots, .. } = scratch;
        let (notes, slot_owner) = (Notes::of(func), self.slot_owner(func));
        let locator = Locator::new(self, func.symbol, &func.source_variables);
        let mut writer = BodyWriter {
            module: self,
            machine,
            symbol: func.symbol,
            registers,
            used_slots,
            used_symbols: Vec::new(),
            used_tables: Vec::new(),
            notes,
            locator,
            slot_owner,
        };
        writer.body(out)?;
        writer.notes.write_rest(out);
        text.debug_bodies.extend(writer.locator.finish(out));
        out.put("}\n");
        let (names, used_tables) = (writer.used_symbols, writer.used_tables);
        let frame_bytes = self.declare(func, scratch);
        text::insert(out, start, &scratch.declarations);
        if !used_tables.is_empty() {
            text::insert(&mut text.bytes, first_byte, &self.tables(func, used_tables));
        }
        text.footprints.push(Footprint {
            symbol: func.symbol,
            text_len: text.bytes.len() - first_byte,
            frame_bytes,
            names,
        });
        Ok(())
    }

    /// Whether assembly may declare a register with a name like ours, which would hide an operand.
    fn asm_names_registers(&self, func: &Function) -> bool {
        let declares = |text: &str| text.contains(".reg") && (text.contains("%r") || text.contains("%p"));
        let mut ops = func.insts_of_kind(OpKind::Asm).map(|inst| func.op(inst));
        ops.any(|op| matches!(op, Op::Asm(asm, _) if declares(&self.env.module.asms[asm].template)))
    }

    fn slot_owner(&self, func: &Function) -> Option<Symbol> {
        debug::is_full(self.env.module).then_some(func.symbol)
    }

    /// They stand before the function: `ptxas -g` crashes on an initialiser inside one.
    fn tables(&self, func: &Function, mut numbers: Vec<u32>) -> Vec<u8> {
        numbers.sort_unstable();
        numbers.dedup();
        let mut out = Vec::new();
        for number in numbers {
            let bytes = &func.tables[number as usize];
            self.names.put_table(out.put("\n.global .align 8 .b8 "), number, func.symbol);
            text::byte_list(out.put("[").number(bytes.len() as u64).put("] = {"), bytes).put("};\n");
        }
        out
    }

    /// Declares the slots and the registers that were printed, and gives the size of the frame.
    fn declare(&self, func: &Function, scratch: &mut Scratch) -> u64 {
        let (out, mut frame_bytes) = (&mut scratch.declarations, 0);
        out.clear();
        for (slot, data) in func.slots.entries().filter(|&(slot, _)| scratch.used_slots[slot]) {
            out.put("\t.local .align ").number(data.align.bytes()).put(" .b8 ");
            names::put_slot(out, slot, self.slot_owner(func)).put("[").number(data.size.max(1)).put("];\n");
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
    #[inline(never)]
    fn body(&mut self, out: &mut Vec<u8>) -> Result<()> {
        Buffer::with(
            out,
            #[inline]
            |out| self.blocks(out),
        )
    }

    /// All that is common is inlined here, and the rest is done [aside](Buffer::aside).
    #[inline]
    fn blocks(&mut self, out: &mut Buffer) -> Result<()> {
        let (machine, explains) = (self.machine, self.module.env.options.explain);
        let mut insts = machine.layout.iter().flat_map(|&block| machine.insts_of(block));
        self.locator.start(|| insts.find_map(|inst| inst.origin.line), out.flush());
        for &block in &machine.layout {
            if machine.blocks[block].is_branch_target {
                out.aside(|out| _ = label(block, out).put(":\n"));
            }
            if machine.blocks[block].no_unroll {
                out.put("\t.pragma \"nounroll\";\n");
            }
            for inst in machine.insts_of(block).iter().filter(|inst| !inst.is_erased) {
                if let Some(line) = inst.origin.line.filter(|&line| !self.locator.is_at(line)) {
                    out.aside(|out| self.locator.move_to(line, out));
                }
                if explains {
                    self.notes.write_for(inst.origin.pos, out.flush());
                }
                out.put("\t");
                // The table of flags would be read for this alone.
                let is_pseudo = matches!(inst.opcode, Opcode::DIRECTIVE | Opcode::INLINE_ASM);
                debug_assert_eq!(is_pseudo, inst.opcode.is_pseudo());
                if is_pseudo {
                    out.aside(|out| self.pseudo(inst, out))?;
                    continue;
                }
                self.instruction(inst, out);
                if explains || out.may_end_in(b'}') {
                    let record = || inst.pattern.map_or(inst.opcode.origin(), |it| self.machine.patterns[it]);
                    end_with_care(explains.then(record), out.flush());
                } else {
                    out.put(";\n");
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn instruction(&mut self, inst: &MachineInst, out: &mut Buffer) {
        let operands = self.machine.operands_of(inst);
        inst.opcode.print_to(
            out,
            #[inline]
            |out, index| {
                if let Operand::Def(reg) | Operand::Use(reg) = operands[index] {
                    return self.registers.print(self.machine, reg, out);
                }
                // This keeps registers out of the table of jumps.
                std::hint::cold_path();
                match operands[index] {
                    Operand::Choice(choice) => choice.print_to(out),
                    Operand::Int(value) if let Some(digits) = Short::number(value as u64) => _ = out.short(digits),
                    Operand::Offset(0) => {}
                    operand => out.aside(|out| self.operand(operand, operands, out)),
                }
            },
        );
    }

    #[inline(never)]
    fn pseudo(&mut self, inst: &MachineInst, out: &mut Buffer) -> Result<()> {
        match self.machine.operands_of(inst) {
            [Operand::Asm(asm), rest @ ..] => self.inline_asm(*asm, rest, inst, out)?,
            all => inst.opcode.print_to(out, |out, index| self.operand(all[index], all, out)),
        }
        out.put("\n");
        Ok(())
    }

    #[inline(never)]
    pub fn operand(&mut self, operand: Operand, all: &[Operand], out: &mut Buffer) {
        match operand {
            Operand::Def(reg) | Operand::Use(reg) => self.registers.print(self.machine, reg, out),
            Operand::Choice(choice) => choice.print_to(out),
            Operand::Int(value) => _ = out.signed(value.into()),
            Operand::Offset(offset) => _ = out.offset(offset.into()),
            Operand::F32(bits) => _ = out.put("0f").hex(bits),
            Operand::Label(block) => _ = label(block, out),
            Operand::Table(block) => _ = out.put(names::TABLE).number(block.index() as u64),
            Operand::Prototype => _ = out.put(names::PROTOTYPE),
            Operand::Wide(id) => self.wide(self.machine.wides[id], all, out),
            Operand::OpenCall(signature) => self.module.open_call(out.flush(), signature),
            Operand::DeclarePrototype(signature) => self.module.prototype(out.flush(), signature),
            Operand::UsedBytes(mask) => _ = out.put(".pragma \"used_bytes_mask ").number(mask.into()).put("\";"),
            Operand::CloseCall => _ = out.put("}"),
            Operand::Asm(_) => unreachable!("assembly is printed in place of its instruction"),
        }
    }

    fn wide(&mut self, wide: Wide, all: &[Operand], out: &mut Buffer) {
        match wide {
            Wide::Int(value) => _ = out.signed(value),
            Wide::Offset(offset) => _ = out.offset(offset),
            Wide::F64(bits) => _ = out.put("0d").hex((bits >> 32) as u32).hex(bits as u32),
            Wide::Address(Base::Slot(slot), offset) => {
                self.used_slots[slot] = true;
                names::put_slot(out, slot, self.slot_owner).offset(offset);
            }
            Wide::Address(Base::Table(number), offset) => {
                self.used_tables.push(number);
                self.module.names.put_table(out, number, self.symbol).offset(offset);
            }
            Wide::Address(base, offset) => {
                if let Base::Symbol(symbol) = base {
                    self.used_symbols.push(symbol);
                }
                self.module.names.put(out, base).offset(offset);
            }
            Wide::List { first, len } => {
                for (index, &item) in all[first as usize..][..len as usize].iter().enumerate() {
                    self.operand(item, all, out.put(if index == 0 { "" } else { ", " }));
                }
            }
        }
    }
}

fn label<'o, 'b>(block: Block, out: &'o mut Buffer<'b>) -> &'o mut Buffer<'b> {
    out.put(names::LABEL).number(block.index() as u64)
}

#[inline(never)]
fn end_with_care(record: Option<&str>, out: &mut Vec<u8>) {
    // A block of instructions ends itself.
    if !out.ends_with(b"; }") {
        out.put(";");
    }
    if let Some(record) = record {
        out.put("\t// ").plain(record, b"\n");
    }
    out.put("\n");
}
