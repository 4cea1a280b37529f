//! Instructions that touch memory.

use ptx_ir::fault::Result;
use ptx_ir::{Access, Align, Flags, Op, Ordering, RmwOp, Scope, Space, Type, Value};

use super::Parser;
use super::lexer::Token;
use crate::lower::{self, access_kind};

/// In the order of [`RmwOp::ALL`].
const RMW_NAMES: [&str; 23] = [
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "fadd",
    "fsub",
    "fmax",
    "fmin",
    "uinc_wrap",
    "udec_wrap",
    "usub_cond",
    "usub_sat",
    "fmaximum",
    "fminimum",
    "fmaximumnum",
    "fminimumnum",
];

impl Parser<'_, '_> {
    pub(super) fn alloca(&mut self) -> Result<Value> {
        self.lex.eat_word("inalloca");
        self.lex.eat_word("swifterror");
        let ty = self.ty()?;
        let (mut count, mut align, mut space) = (self.builder.func.int(Type::I32, 1), None, Space::GENERIC);
        while self.another_operand() {
            match self.lex.word() {
                b"addrspace" => space = self.address_space()?,
                _ if self.lex.eat_word("align") => align = Some(self.alignment()?),
                _ => count = self.operand()?,
            }
        }
        self.builder.alloca(&self.module.types, ty, count, align, space)
    }

    pub(super) fn load(&mut self) -> Result<Value> {
        let (atomic, volatile) = (self.lex.eat_word("atomic"), self.lex.eat_word("volatile"));
        let (ty, address) = (self.ty()?, self.next_operand()?);
        let access = self.access(atomic, volatile, self.module.types.align(ty))?;
        Ok(self.builder.value(Op::Load(access), Flags::NONE, &[address], ty))
    }

    pub(super) fn store(&mut self) -> Result<()> {
        let (atomic, volatile) = (self.lex.eat_word("atomic"), self.lex.eat_word("volatile"));
        let (value, address) = (self.operand()?, self.next_operand()?);
        let access = self.access(atomic, volatile, self.module.types.align(self.builder.func.ty(value)))?;
        self.builder.emit(Op::Store(access), Flags::NONE, &[address, value], &[]);
        Ok(())
    }

    pub(super) fn fence(&mut self) -> Result<()> {
        let (scope, ordering) = (self.scope()?, self.ordering()?);
        self.builder.emit(Op::Fence(ordering, scope), Flags::NONE, &[], &[]);
        Ok(())
    }

    pub(super) fn compare_exchange(&mut self) -> Result<Value> {
        self.lex.eat_word("weak");
        let kind = access_kind(self.lex.eat_word("volatile"));
        let args = [self.operand()?, self.next_operand()?, self.next_operand()?];
        let (scope, ordering, failure) = (self.scope()?, self.ordering()?, self.ordering()?);
        let align = self.trailing_align(self.builder.atomic_align(args[1]))?;
        let access = Access { ordering, scope, kind, ..Access::aligned(align) };
        self.builder.compare_exchange(&mut self.module.types, args, access, failure)
    }

    pub(super) fn read_modify_write(&mut self) -> Result<Value> {
        let volatile = self.lex.eat_word("volatile");
        let op = RmwOp::ALL[self.one_of(&RMW_NAMES, "an atomic operation")?];
        let args = [self.operand()?, self.next_operand()?];
        let access = self.access(true, volatile, self.builder.atomic_align(args[1]))?;
        Ok(self.builder.value(Op::Rmw(op, access), Flags::NONE, &args, self.builder.func.ty(args[1])))
    }

    pub(super) fn va_arg(&mut self) -> Result<Value> {
        let list = self.operand()?;
        self.lex.expect(Token::Comma)?;
        let ty = self.ty()?;
        Ok(self.builder.value(Op::VaArg, Flags::NONE, &[list], ty))
    }

    /// What follows the operands.
    fn access(&mut self, atomic: bool, volatile: bool, default: Align) -> Result<Access> {
        let (scope, ordering) = if atomic { (self.scope()?, self.ordering()?) } else { Default::default() };
        Ok(Access { ordering, scope, kind: access_kind(volatile), ..Access::aligned(self.trailing_align(default)?) })
    }

    fn trailing_align(&mut self, default: Align) -> Result<Align> {
        if !self.another_operand() {
            return Ok(default);
        }
        self.lex.expect_word("align")?;
        // Old versions write 0 for the default.
        if self.lex.is_word("0") { self.lex.number().map(|_| default) } else { self.alignment() }
    }

    fn scope(&mut self) -> Result<Scope> {
        if !self.lex.eat_word("syncscope") {
            return Ok(Scope::System);
        }
        self.lex.expect(Token::OpenParen)?;
        let (pos, name) = (self.lex.pos(), self.lex.string()?);
        self.lex.expect(Token::CloseParen)?;
        lower::scope(&name, pos)
    }

    fn ordering(&mut self) -> Result<Ordering> {
        const NAMES: [&str; 6] = ["unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];
        Ok(lower::ORDERINGS[1 + self.one_of(&NAMES, "an ordering, such as `monotonic`")?])
    }
}
