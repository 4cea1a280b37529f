//! The syntax tree of a structured program. Its cells hold what the interpreter has found out.

use std::cell::Cell;

/// The variables of each function begin with its parameters and the thread's number, which are never assigned.
pub const PARAMS: [Type; 3] = [Type::I32, Type::I32, Type::I64];
pub const THREAD: usize = PARAMS.len();
/// The elements that each thread has in a buffer or in shared memory, and the one that its pointer points to.
pub const ROW: usize = 96;
pub const ORIGIN: usize = 32;
pub const SLOT: usize = 12;
/// An index with only these bits is within any array.
pub const INDEX_MASK: u64 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    I32,
    I64,
    F32,
}

impl Type {
    pub fn bits(self) -> u32 {
        if self == Self::I64 { 64 } else { 32 }
    }

    pub fn wrap(self, value: u64) -> u64 {
        value & (u64::MAX >> (64 - self.bits()))
    }

    pub fn signed(self, value: u64) -> i64 {
        if self == Self::I64 { value as i64 } else { (value as i32).into() }
    }
}

/// A function receives a pointer to each but the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Array {
    /// `noalias`, as is the next.
    Exclusive,
    ReadOnly,
    Floats,
    Longs,
    First,
    /// Overlaps the one before.
    Second,
    Shared,
    CallersSlot,
    Slot,
}

impl Array {
    pub const ALL: [Self; 9] = {
        use Array::*;
        [Exclusive, ReadOnly, Floats, Longs, First, Second, Shared, CallersSlot, Slot]
    };
    /// Those that are parameters of the kernel.
    pub const BUFFERS: &[Self] = Self::ALL.split_at(5).0;
    pub const PASSED: &[Self] = Self::ALL.split_at(8).0;

    pub fn element(self) -> Type {
        match self {
            Self::Floats => Type::F32,
            Self::Longs => Type::I64,
            _ => Type::I32,
        }
    }
}

pub struct Place {
    pub array: Array,
    pub index: Expr,
    /// Set once the index was out of bounds.
    pub is_masked: Cell<bool>,
}

pub struct Expr {
    pub ty: Type,
    pub kind: Box<Kind>,
    /// The flags that have held so far.
    pub flags: Cell<[Option<&'static str>; 2]>,
    /// Set once the result was undefined. It is then the first operand.
    pub is_dropped: Cell<bool>,
}

/// Operations go by their names in LLVM.
pub enum Kind {
    Constant(u64),
    Variable(usize),
    Load(Place),
    Binary(&'static str, Expr, Expr),
    Convert(&'static str, Expr),
    Select(Condition, Expr, Expr),
}

pub enum Condition {
    Compare(&'static str, Expr, Expr),
    /// `||` if the outcome that the first settles is true, else `&&`.
    ShortCircuit(bool, Box<[Condition; 2]>),
}

#[derive(Clone, Copy)]
pub enum Exit {
    Break,
    Continue,
    Return,
}

pub struct Loop {
    pub test: Condition,
    pub tests_first: bool,
    pub body: Vec<Statement>,
    /// Where `continue` goes.
    pub step: Vec<Statement>,
}

pub enum Action {
    Assign(usize, Expr),
    Store(Place, Expr),
    If(Condition, [Vec<Statement>; 2]),
    Leave(Condition, Exit),
    Loop(Loop),
    Call {
        result: usize,
        callee: usize,
        arguments: [Expr; 3],
    },
    /// Between two barriers, adds to an element of the next thread.
    AddToNeighbour(Place, Expr),
}

pub struct Statement {
    pub action: Action,
    /// Set once a loop ran too long, or only some threads came to a barrier.
    pub is_dropped: Cell<bool>,
}

pub struct Function {
    pub variables: Vec<Type>,
    /// Whether its slot begins as a copy of a constant, in which each element is its index, and not as zeros.
    pub copies_table: bool,
    pub body: Vec<Statement>,
    pub result: Expr,
}

/// The first function is the kernel, and each calls only later ones.
pub struct Module {
    pub functions: Vec<Function>,
    pub threads: usize,
}
