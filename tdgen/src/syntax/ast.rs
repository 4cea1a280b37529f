//! The syntax tree. It borrows from the expanded text and lives for one top-level statement.

use std::borrow::Cow;

use crate::source::Span;

#[derive(Clone, Copy)]
pub(crate) struct Ident<'s> {
    pub text: &'s str,
    pub span: Span,
}

pub(crate) struct Statement<'s> {
    pub keyword: Ident<'s>,
    pub kind: StatementKind<'s>,
    pub span: Span,
}

pub(crate) enum StatementKind<'s> {
    Class(Template<'s>, Vec<Member<'s>>),
    Multiclass(Template<'s>, Option<Block<'s>>),
    Def { name: Option<Expr<'s>>, parents: Vec<Reference<'s>>, body: Vec<Member<'s>> },
    Defm { name: Option<Expr<'s>>, parents: Vec<Reference<'s>> },
    Defset { ty: Type<'s>, name: Ident<'s>, body: Block<'s> },
    Deftype(Ident<'s>, Type<'s>),
    Defvar(Ident<'s>, Expr<'s>),
    Foreach { variable: Ident<'s>, domain: Domain<'s>, body: Block<'s> },
    If { condition: Expr<'s>, then: Block<'s>, otherwise: Option<Block<'s>> },
    Let(Vec<Assignment<'s>>, Block<'s>),
    Check(Check<'s>),
}

/// One statement, or any number in braces.
pub(crate) struct Block<'s> {
    pub statements: Vec<Statement<'s>>,
    pub braces: Option<Span>,
}

/// The head of a class or multiclass.
pub(crate) struct Template<'s> {
    pub name: Ident<'s>,
    pub parameters: Vec<Declaration<'s>>,
    pub parents: Vec<Reference<'s>>,
}

/// What a `foreach` runs over.
pub(crate) enum Domain<'s> {
    /// A list, an integer or a range.
    Bare(Range<'s>),
    Braced(Vec<Range<'s>>),
}

/// An item in the body of a class or def.
pub(crate) enum Member<'s> {
    Field(Declaration<'s>),
    Let(Assignment<'s>),
    Defvar(Ident<'s>, Expr<'s>),
    Check(Check<'s>),
}

/// An `assert`, or without a condition a `dump`.
pub(crate) struct Check<'s> {
    pub condition: Option<Expr<'s>>,
    pub message: Expr<'s>,
}

pub(crate) struct Declaration<'s> {
    pub has_field_keyword: bool,
    pub ty: Type<'s>,
    pub name: Ident<'s>,
    pub value: Option<Expr<'s>>,
}

/// What a `let` does with the value that the field has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LetMode {
    Replace,
    Append,
    Prepend,
}

pub(crate) struct Assignment<'s> {
    pub mode: LetMode,
    pub name: Ident<'s>,
    pub bits: Vec<Range<'s>>,
    pub value: Expr<'s>,
}

/// A class or multiclass with its template arguments.
pub(crate) struct Reference<'s> {
    pub name: Ident<'s>,
    pub arguments: Vec<Argument<'s>>,
    pub span: Span,
}

pub(crate) struct Argument<'s> {
    pub name: Option<Ident<'s>>,
    pub value: Expr<'s>,
}

pub(crate) struct Type<'s> {
    pub kind: TypeKind<'s>,
    pub span: Span,
}

pub(crate) enum TypeKind<'s> {
    Bits(i64),
    List(Box<Type<'s>>),
    /// A built-in type, an alias or a class.
    Named(&'s str),
}

/// `start...end` with both ends included, or a single value.
pub(crate) struct Range<'s> {
    pub start: Expr<'s>,
    pub end: Option<Expr<'s>>,
}

pub(crate) struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

impl<'s> Expr<'s> {
    /// The simple value with which this one starts.
    pub fn leftmost(&self) -> &Expr<'s> {
        match &self.kind {
            ExprKind::Selected(first, _) => first.leftmost(),
            ExprKind::Paste { operands, .. } => operands[0].leftmost(),
            _ => self,
        }
    }
}

pub(crate) enum ExprKind<'s> {
    Unset,
    Int(i64),
    /// A `0b` literal, which is `bits` as wide as it has digits.
    Binary {
        value: i64,
        width: usize,
    },
    String(Cow<'s, str>),
    Code(&'s str),
    Ident(&'s str),
    Instance(Box<Reference<'s>>),
    Bits(Vec<Expr<'s>>),
    List(Vec<Expr<'s>>, Option<Box<Type<'s>>>),
    /// The operator, then the arguments.
    Dag(Vec<DagItem<'s>>),
    Operator(Box<Operator<'s>>),
    Selected(Box<Expr<'s>>, Vec<Selection<'s>>),
    /// Operands joined by `#`. A trailing `#` has no operand after it.
    Paste {
        operands: Vec<Expr<'s>>,
        trailing: bool,
    },
}

pub(crate) struct DagItem<'s> {
    pub value: Expr<'s>,
    /// Without its `$`.
    pub name: Option<&'s str>,
}

pub(crate) struct Operator<'s> {
    /// With its `!`.
    pub name: Ident<'s>,
    pub ty: Option<Type<'s>>,
    /// For `!cond`, conditions and values in turn. For `!switch`, the key, cases and values in turn, and the default.
    pub operands: Vec<Expr<'s>>,
}

pub(crate) enum Selection<'s> {
    Field(Ident<'s>),
    Bits(Vec<Range<'s>>, Span),
    /// `has_comma` tells the list `l[0,]` from the element `l[0]`.
    Slice {
        ranges: Vec<Range<'s>>,
        has_comma: bool,
        span: Span,
    },
}
