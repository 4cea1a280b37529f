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
pub const INDEX_MASK: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Int(u32),
    F32,
}

impl Type {
    pub const BOOL: Self = Self::Int(1);
    pub const I32: Self = Self::Int(32);
    pub const I64: Self = Self::Int(64);

    pub fn bits(self) -> u32 {
        if let Self::Int(bits) = self { bits } else { 32 }
    }

    pub fn wrap(self, value: u128) -> u128 {
        value & (u128::MAX >> (128 - self.bits()))
    }

    pub fn signed(self, value: u128) -> i128 {
        (value << (128 - self.bits())) as i128 >> (128 - self.bits())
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

#[derive(Clone)]
pub struct Place {
    pub array: Array,
    pub index: Expr,
    /// Set once the index was out of bounds.
    pub is_masked: Cell<bool>,
}

pub type Flags = Cell<[Option<&'static str>; 2]>;

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub kind: Box<Kind>,
    /// The flags that have held so far.
    pub flags: Flags,
    /// Set once the result was undefined. It is then the first operand.
    pub is_dropped: Cell<bool>,
}

/// Operations go by their names in LLVM.
#[derive(Clone)]
pub enum Kind {
    Constant(u128),
    Variable(usize),
    Load(Place),
    Binary(&'static str, Expr, Expr),
    Convert(&'static str, Expr),
    Select(Condition, Expr, Expr),
    Outcome(Condition),
}

#[derive(Clone)]
pub enum Condition {
    Holds(Expr),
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
    /// An `atomicrmw` on an integer, whose old value goes to the variable.
    Update(usize, &'static str, Place, Expr),
    Assume(Condition),
    If(Condition, [Vec<Statement>; 2]),
    /// Runs the arm with this number, if there is one.
    Switch(Expr, Vec<Vec<Statement>>),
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
    /// Set once a loop ran too long, an assumption was false, or only some threads came to a barrier.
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
