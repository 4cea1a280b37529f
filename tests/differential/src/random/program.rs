//! The form of a random program: a small SSA language that maps one to one onto LLVM's.

use crate::reference::integer::Binary;

/// The size of every buffer, variable and `byval` argument, and the most that a slot has.
pub const OBJECT_BYTES: usize = 128;

/// The variables: their names and address spaces.
pub const VARIABLES: [(&str, Space); 4] =
    [("@data", Space::Global), ("@tile", Space::Shared), ("@other_tile", Space::Shared), ("@table", Space::Constant)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Generic = 0,
    Global = 1,
    Shared = 3,
    Constant = 4,
    Local = 5,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int(u32),
    /// A type whose bits are only moved and cast, by its name and width.
    Opaque(&'static str, u32),
    Pointer(Space),
    /// A struct of [`MEMBERS`].
    Record,
}

pub const MEMBERS: [Type; 4] = [Type::Int(64), Type::Int(8), Type::Pointer(Space::Generic), Type::Int(32)];

impl Type {
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) | Self::Opaque(_, width) => width,
            Self::Pointer(_) => 64,
            Self::Record => unreachable!("a record is never in memory"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// The instruction with this number in the function.
    Result(usize),
    /// For any type but an integer, zero.
    Constant(Type, i64),
    Variable(usize),
}

#[derive(Clone, Copy)]
pub enum Op {
    Parameter {
        is_by_value: bool,
    },
    Slot {
        bytes: usize,
        align: usize,
    },
    /// Its operands are in the order of the block's predecessors.
    Phi,
    Binary(&'static Binary),
    Compare(&'static str),
    Select,
    /// `sext`, `zext`, `trunc`, `bitcast` or `addrspacecast`.
    Cast(&'static str),
    Extract(usize),
    Insert(usize),
    Index {
        scale: usize,
    },
    Load,
    /// The operands are the address, then the value.
    Store,
    AtomicAdd,
    /// `memcpy`, or `memmove` if the bytes ever overlap.
    Copy,
    Fill,
    Call(usize),
    Assume,
    /// What stands for an instruction that was undefined. Its result is zero.
    Removed,
}

pub struct Inst {
    pub op: Op,
    pub operands: Vec<Operand>,
    pub ty: Option<Type>,
    pub facts: Facts,
}

/// What has been seen of an instruction. One that never runs may claim anything.
#[derive(Clone, Default)]
pub struct Facts {
    /// The flags that did not hold.
    pub refuted: Vec<&'static str>,
    /// The bits that were set in any of its addresses, which bound their alignment.
    pub address_bits: usize,
}

#[derive(Default)]
pub struct Block {
    pub predecessors: Vec<usize>,
    /// A block with none returns `chooser`; otherwise that picks among them.
    pub successors: Vec<usize>,
    pub insts: Vec<usize>,
    pub chooser: Option<Operand>,
    /// For a switch, the value that leads to each successor but the first.
    pub cases: Vec<i64>,
}

#[derive(Default)]
pub struct Function {
    pub is_kernel: bool,
    /// The parameters come first.
    pub insts: Vec<Inst>,
    pub blocks: Vec<Block>,
}

/// The kernels come first, and each function calls only later ones.
pub type Module = Vec<Function>;

impl Function {
    pub fn type_of(&self, operand: Operand) -> Type {
        match operand {
            Operand::Result(inst) => self.insts[inst].ty.expect("only a result is an operand"),
            Operand::Constant(ty, _) => ty,
            Operand::Variable(index) => Type::Pointer(VARIABLES[index].1),
        }
    }

    pub fn parameters(&self) -> impl Iterator<Item = (Type, bool)> {
        self.insts.iter().map_while(|inst| match inst.op {
            Op::Parameter { is_by_value } => Some((inst.ty?, is_by_value)),
            _ => None,
        })
    }
}

/// A kernel takes the word that gets its digest, three buffers, one `byval` array and three numbers.
pub const KERNEL_PARAMETERS: [(Type, bool); 8] = [
    (Type::Pointer(Space::Generic), false),
    (Type::Pointer(Space::Generic), false),
    (Type::Pointer(Space::Generic), false),
    (Type::Pointer(Space::Global), false),
    (Type::Pointer(Space::Generic), true),
    (Type::Int(32), false),
    (Type::Int(32), false),
    (Type::Int(64), false),
];

/// What the variables with an initial value start as.
pub fn initial_byte(offset: usize) -> u8 {
    (offset * 37 + 11) as u8
}
