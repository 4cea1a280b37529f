//! Machine instructions: what selection writes, register allocation changes and emission prints.

use std::ops::Range;

use ptx_ir::{Asm, Base, Block, Origin, Signature, Table, Type, entity};

use crate::target::{Choice, Opcode, Register};

entity!(
    /// A register; it may be written more than once.
    Reg
);

entity!(
    /// A place in [`MachineFunction::wides`].
    WideId
);

entity!(
    /// A place in [`MachineFunction::patterns`].
    Pattern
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
#[repr(u32)]
pub(crate) enum Operand {
    Def(Reg),
    Use(Reg),
    Choice(Choice),
    Int(i32),
    F32(u32),
    /// The displacement that follows the register of an address.
    Offset(i32),
    Label(Block),
    /// The label of the jump table that ends this block.
    Table(Block),
    /// The label of the prototype of the call that is being made.
    Prototype,
    Wide(WideId),

    // The rest are what pseudo-instructions print.
    /// Opens a scope, and declares the arguments and the result of a call in it.
    OpenCall(Signature),
    DeclarePrototype(Signature),
    CloseCall,
    /// Of the load that follows, with a bit for each.
    UsedBytes(u16),
    /// Its operands follow.
    Asm(Asm),
}

const _: () = assert!(size_of::<Operand>() == 8 && size_of::<MachineInst>() == 24);

/// An operand that needs more than 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wide {
    Int(i64),
    F64(u64),
    Offset(i64),
    /// A name, in its own space, and an offset.
    Address(Base, i64),
    /// Stands for `len` of the instruction's own operands, from the one numbered `first`.
    List {
        first: u32,
        len: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct MachineInst {
    pub opcode: Opcode,
    /// A copy that turned out idle stays in its place, and is not printed.
    pub is_erased: bool,
    /// In [`MachineFunction::operands`].
    pub operands: Range<u32>,
    /// `None` if the backend named the record itself, or nobody asks for explanations.
    pub pattern: Option<Pattern>,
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
    pub wides: Table<WideId, Wide>,
    /// For `--explain`: the name and the place of the record that chose each instruction.
    pub patterns: Table<Pattern, &'static str>,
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
        match *inst.opcode.is_move().then(|| self.operands_of(inst))? {
            [Operand::Def(to), Operand::Use(from)] => Some((to, from)),
            _ => None,
        }
    }

    #[inline]
    pub fn wide(&mut self, wide: Wide) -> Operand {
        Operand::Wide(self.wides.push(wide))
    }

    #[inline]
    pub fn int(&mut self, value: i64) -> Operand {
        i32::try_from(value).map_or_else(|_| self.wide(Wide::Int(value)), Operand::Int)
    }

    #[inline]
    pub fn offset(&mut self, offset: i64) -> Operand {
        i32::try_from(offset).map_or_else(|_| self.wide(Wide::Offset(offset)), Operand::Offset)
    }

    pub fn address(&mut self, base: Base, offset: i64) -> Operand {
        self.wide(Wide::Address(base, offset))
    }

    pub fn list(&mut self, first: usize, len: usize) -> Operand {
        self.wide(Wide::List { first: first as u32, len: len as u32 })
    }

    pub fn wide_of(&self, operand: Operand) -> Option<Wide> {
        if let Operand::Wide(id) = operand { Some(self.wides[id]) } else { None }
    }

    pub fn int_of(&self, operand: Operand) -> Option<i64> {
        match (operand, self.wide_of(operand)) {
            (Operand::Int(value), _) => Some(value.into()),
            (_, Some(Wide::Int(value))) => Some(value),
            _ => None,
        }
    }

    pub fn is_offset(&self, operand: Operand) -> bool {
        matches!(operand, Operand::Offset(_)) || matches!(self.wide_of(operand), Some(Wide::Offset(_)))
    }

    pub fn are_equal(&self, a: Operand, b: Operand) -> bool {
        a == b || self.wide_of(a).is_some_and(|wide| Some(wide) == self.wide_of(b))
    }

    #[inline]
    pub fn push(&mut self, opcode: Opcode, operands: &[Operand], pattern: Option<Pattern>, origin: Origin) {
        let start = self.operands.len() as u32;
        self.operands.extend_from_slice(operands);
        let operands = start..self.operands.len() as u32;
        self.insts.push(MachineInst { opcode, is_erased: false, operands, pattern, origin });
    }
}
