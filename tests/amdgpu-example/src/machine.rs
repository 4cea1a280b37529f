//! Machine instructions, and their printing through the generated templates.

use std::io::Write;

use crate::ir::Block;
use crate::tables::{Opcode, Register};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(Register),
    Literal(i64),
    Label(Block),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Inst {
    pub opcode: Opcode,
    pub operands: Vec<Operand>,
}

pub(crate) fn print(name: &str, blocks: &[Vec<Inst>]) -> String {
    let mut out = format!("{name}:\n").into_bytes();
    for (number, insts) in blocks.iter().enumerate() {
        if number > 0 {
            out.extend(format!(".L{name}_{number}:\n").bytes());
        }
        for inst in insts {
            out.push(b'\t');
            inst.opcode.print(&mut out, |out, index| {
                _ = match inst.operands[index] {
                    Operand::Register(register) => write!(out, "{}", register.name()),
                    Operand::Literal(value @ -16..=64) => write!(out, "{value}"),
                    Operand::Literal(value) => write!(out, "{:#x}", value as u32),
                    Operand::Label(Block(number)) => write!(out, ".L{name}_{number}"),
                }
            });
            out.push(b'\n');
        }
    }
    String::from_utf8_lossy(&out).into_owned()
}
