//! Machine instructions: what selection writes, register allocation changes and emission prints.

use std::ops::Range;

use crate::ir::{Asm, Base, Block, Origin, Signature, Table, Type, entity};
use crate::select::Rule;
use crate::target::{Choice, Opcode, Register};

entity!(
    /// A register; it may be written more than once.
    Reg
);

/// The registers of one size. PTX registers have no type beyond that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bank {
    Pred,
    B16,
    B32,
    B64,
    B128,
}

impl Bank {
    pub const ALL: [Self; 5] = [Self::Pred, Self::B16, Self::B32, Self::B64, Self::B128];

    #[inline]
    pub fn of(ty: Type) -> Self {
        match ty.bits() {
            1 => Self::Pred,
            ..=16 => Self::B16,
            17..=32 => Self::B32,
            33..=64 => Self::B64,
            _ => Self::B128,
        }
    }

    /// Its type in a declaration.
    pub fn suffix(self) -> &'static str {
        [".pred", ".b16", ".b32", ".b64", ".b128"][self as usize]
    }

    /// The instruction that copies a register or loads a constant.
    pub fn move_opcode(self) -> Opcode {
        [Opcode::MOV_Pred, Opcode::MOV_B16, Opcode::MOV_B32, Opcode::MOV_B64, Opcode::MOV_B128][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Def(Reg),
    Use(Reg),
    Int(i64),
    F32(u32),
    F64(u64),
    /// A name, in its own space, and an offset.
    Address(Base, i64),
    /// The displacement that follows the register of an address.
    Offset(i64),
    Choice(Choice),
    Label(Block),
    /// The label of the jump table that ends this block.
    Table(Block),
    /// The label of the prototype of the call that is being made.
    Prototype,
    /// Stands for `len` of the instruction's own operands, from the one numbered `first`.
    List {
        first: u32,
        len: u32,
    },
    Text(Text),
}

/// What a pseudo-instruction prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Text {
    /// Opens a scope, and declares the arguments and the result of a call in it.
    OpenCall(Signature),
    Prototype(Signature),
    CloseCall,
    /// Its operands follow.
    Asm(Asm),
}

#[derive(Clone, Debug)]
pub(crate) struct MachineInst {
    pub opcode: Opcode,
    /// In [`MachineFunction::operands`].
    pub operands: Range<u32>,
    /// `None` if the backend named the record itself.
    pub rule: Option<Rule>,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MachineBlock {
    /// In [`MachineFunction::insts`].
    pub insts: Range<u32>,
    pub is_branch_target: bool,
    pub no_unroll: bool,
}

#[derive(Default)]
pub(crate) struct MachineFunction {
    /// The blocks to print, which keep their ids from the IR.
    pub layout: Vec<Block>,
    pub blocks: Table<Block, MachineBlock>,
    pub insts: Vec<MachineInst>,
    pub operands: Vec<Operand>,
    pub regs: Table<Reg, Bank>,
    /// The machine's own register, for those that have one; it may be shorter than `regs`.
    pub physical: Table<Reg, Option<Register>>,
    /// The least PTX version that its instructions need.
    pub version: u8,
}

impl MachineFunction {
    pub fn insts_of(&self, block: Block) -> &[MachineInst] {
        let Range { start, end } = self.blocks[block].insts;
        &self.insts[start as usize..end as usize]
    }

    #[inline]
    pub fn operands_of(&self, inst: &MachineInst) -> &[Operand] {
        &self.operands[inst.operands.start as usize..inst.operands.end as usize]
    }

    #[inline]
    pub fn physical_of(&self, reg: Reg) -> Option<Register> {
        self.physical.get(reg).copied().flatten()
    }

    pub fn add_physical(&mut self, bank: Bank, register: Register) -> Reg {
        self.physical.resize(self.regs.len(), None);
        self.physical.push(Some(register));
        self.regs.push(bank)
    }

    /// The destination and the source, if the instruction copies a register.
    #[inline]
    pub fn copied(&self, inst: &MachineInst) -> Option<(Reg, Reg)> {
        match *self.operands_of(inst) {
            [Operand::Def(to), Operand::Use(from)] if inst.opcode.is_move() => Some((to, from)),
            _ => None,
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Self, &MachineInst) -> bool) {
        for index in 0..self.layout.len() {
            let Range { start, end } = self.blocks[self.layout[index]].insts;
            let mut kept = start;
            for index in start..end {
                let inst = self.insts[index as usize].clone();
                if keep(self, &inst) {
                    self.insts[kept as usize] = inst;
                    kept += 1;
                }
            }
            self.blocks[self.layout[index]].insts.end = kept;
        }
    }

    #[inline]
    pub fn push(&mut self, opcode: Opcode, operands: &[Operand], rule: Option<Rule>, origin: Origin) {
        let start = self.operands.len() as u32;
        self.operands.extend_from_slice(operands);
        self.insts.push(MachineInst { opcode, operands: start..self.operands.len() as u32, rule, origin });
    }
}
