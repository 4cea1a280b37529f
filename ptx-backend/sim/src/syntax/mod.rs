//! PTX text as a tree. Instructions stay uninterpreted, so that a module loads whatever it contains.

mod lexer;
mod operand;
mod parser;

pub(crate) use parser::parse;

use crate::memory::Space;
use crate::source::SourceMap;
use crate::types::Type;
use crate::{Dim3, Position};

#[derive(Default)]
pub(crate) struct Module<'a> {
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    pub aliases: Vec<Alias<'a>>,
    pub sources: SourceMap,
}

pub(crate) struct Alias<'a> {
    pub name: &'a str,
    pub target: &'a str,
    pub position: Position,
}

pub(crate) struct Function<'a> {
    pub name: &'a str,
    pub position: Position,
    pub is_kernel: bool,
    pub results: Vec<Variable<'a>>,
    pub parameters: Vec<Variable<'a>>,
    pub bounds: LaunchBounds,
    pub body: Option<Vec<Statement<'a>>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaunchBounds {
    pub required_block: Option<Dim3>,
    pub greatest_block: Option<Dim3>,
    pub required_cluster: Option<Dim3>,
}

pub(crate) struct Variable<'a> {
    pub name: &'a str,
    pub position: Position,
    /// `None` for a register.
    pub space: Option<Space>,
    pub is_extern: bool,
    pub ty: Type,
    pub align: usize,
    /// Array extents, outermost first, and then a vector's length; 0 stands for `[]`.
    pub extents: Vec<usize>,
    /// The `N` of `%r<N>`.
    pub range: Option<u64>,
    pub initialiser: Option<Initialiser<'a>>,
}

impl Variable<'_> {
    pub fn size(&self) -> usize {
        self.extents.iter().fold(self.ty.bytes(), |size, &extent| size.saturating_mul(extent))
    }
}

pub(crate) enum Initialiser<'a> {
    List(Vec<Initialiser<'a>>),
    Literal(Literal),
    Address {
        name: &'a str,
        generic: bool,
        offset: i64,
    },
    /// `0xFF00(value)`: the selected bits, moved down.
    Masked(u64, Box<Initialiser<'a>>),
}

pub(crate) enum Statement<'a> {
    Block(Vec<Statement<'a>>),
    Variable(Box<Variable<'a>>),
    Label(&'a str, Position),
    BranchTargets(&'a str, Vec<&'a str>),
    Instruction(Instruction<'a>),
}

pub(crate) struct Instruction<'a> {
    pub position: Position,
    pub guard: Option<Operand<'a>>,
    pub opcode: &'a str,
    pub modifiers: Vec<&'a str>,
    pub operands: Vec<Operand<'a>>,
    /// From a pragma just before it: a bit for each byte that a load is meant to read.
    pub used_bytes: Option<u32>,
}

impl Instruction<'_> {
    pub fn mnemonic(&self) -> String {
        self.modifiers.iter().fold(self.opcode.to_owned(), |text, modifier| text + "." + modifier)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Integer(u64),
    /// The bits of a `0f` literal.
    Single(u32),
    /// The bits of a `0d` or decimal literal.
    Double(u64),
}

pub(crate) enum Operand<'a> {
    Literal(Literal),
    Name(&'a str),
    /// `name+4`
    Offset(&'a str, i64),
    /// `%tid.x`
    Component(&'a str, &'a str),
    /// `!p`
    Not(&'a str),
    /// `_`
    Sink,
    /// `p|q`
    Pair(Box<[Operand<'a>; 2]>),
    /// `{a, b}`
    Vector(Vec<Operand<'a>>),
    /// `(a, b)`, in a call.
    List(Vec<Operand<'a>>),
    /// `[a+4]`; textures put several operands between the brackets.
    Address(Vec<Operand<'a>>),
}
