//! Instructions that compute and that branch. Those that compute are constant expressions too, in parentheses.

use ptx_ir::fault::Result;
use ptx_ir::{Block, Flags, FloatCond, IntCond, Op, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::Parser;
use super::keywords::Keywords;
use super::lexer::Token;
use crate::limits;
use crate::lower::Cast;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opcode {
    Unary(Op),
    Binary(Op),
    Cast(Cast),
    ICmp,
    FCmp,
    /// With this many operands, each after its type.
    Lanewise(Op, u8),
    ExtractValue,
    InsertValue,
    GetElementPtr,

    Phi,
    Alloca,
    Load,
    Store,
    Fence,
    CmpXchg,
    AtomicRmw,
    VaArg,
    /// `tail`, `musttail` or `notail`.
    Tail,
    Call,
    Invoke,
    LandingPad,
    Resume,
    Br,
    Switch,
    Ret,
    Unreachable,
    Unsupported,
}

impl Opcode {
    /// Whether it can be a constant expression.
    pub fn is_pure(self) -> bool {
        use Opcode::*;
        matches!(
            self,
            Unary(_) | Binary(_) | Cast(_) | ICmp | FCmp | Lanewise(..) | ExtractValue | InsertValue | GetElementPtr
        )
    }
}

pub(super) static OPCODES: Keywords<Opcode, 69> = Keywords::new([
    ("fneg", Opcode::Unary(Op::FNeg)),
    ("freeze", Opcode::Unary(Op::Freeze)),
    ("add", Opcode::Binary(Op::Add)),
    ("sub", Opcode::Binary(Op::Sub)),
    ("mul", Opcode::Binary(Op::Mul)),
    ("udiv", Opcode::Binary(Op::UDiv)),
    ("sdiv", Opcode::Binary(Op::SDiv)),
    ("urem", Opcode::Binary(Op::URem)),
    ("srem", Opcode::Binary(Op::SRem)),
    ("shl", Opcode::Binary(Op::Shl)),
    ("lshr", Opcode::Binary(Op::LShr)),
    ("ashr", Opcode::Binary(Op::AShr)),
    ("and", Opcode::Binary(Op::And)),
    ("or", Opcode::Binary(Op::Or)),
    ("xor", Opcode::Binary(Op::Xor)),
    ("fadd", Opcode::Binary(Op::FAdd)),
    ("fsub", Opcode::Binary(Op::FSub)),
    ("fmul", Opcode::Binary(Op::FMul)),
    ("fdiv", Opcode::Binary(Op::FDiv)),
    ("frem", Opcode::Binary(Op::FRem)),
    ("trunc", Opcode::Cast(Cast::Plain(Op::Trunc))),
    ("zext", Opcode::Cast(Cast::Plain(Op::ZExt))),
    ("sext", Opcode::Cast(Cast::Plain(Op::SExt))),
    ("fptrunc", Opcode::Cast(Cast::Plain(Op::FpTrunc))),
    ("fpext", Opcode::Cast(Cast::Plain(Op::FpExt))),
    ("fptosi", Opcode::Cast(Cast::Plain(Op::FpToSi))),
    ("fptoui", Opcode::Cast(Cast::Plain(Op::FpToUi))),
    ("sitofp", Opcode::Cast(Cast::Plain(Op::SiToFp))),
    ("uitofp", Opcode::Cast(Cast::Plain(Op::UiToFp))),
    ("bitcast", Opcode::Cast(Cast::Plain(Op::Bitcast))),
    ("addrspacecast", Opcode::Cast(Cast::Plain(Op::SpaceCast))),
    ("ptrtoint", Opcode::Cast(Cast::PtrToInt)),
    ("ptrtoaddr", Opcode::Cast(Cast::PtrToInt)),
    ("inttoptr", Opcode::Cast(Cast::IntToPtr)),
    ("icmp", Opcode::ICmp),
    ("fcmp", Opcode::FCmp),
    ("select", Opcode::Lanewise(Op::Select, 3)),
    ("extractelement", Opcode::Lanewise(Op::ExtractElement, 2)),
    ("insertelement", Opcode::Lanewise(Op::InsertElement, 3)),
    ("shufflevector", Opcode::Lanewise(Op::Shuffle, 3)),
    ("extractvalue", Opcode::ExtractValue),
    ("insertvalue", Opcode::InsertValue),
    ("getelementptr", Opcode::GetElementPtr),
    ("phi", Opcode::Phi),
    ("alloca", Opcode::Alloca),
    ("load", Opcode::Load),
    ("store", Opcode::Store),
    ("fence", Opcode::Fence),
    ("cmpxchg", Opcode::CmpXchg),
    ("atomicrmw", Opcode::AtomicRmw),
    ("va_arg", Opcode::VaArg),
    ("tail", Opcode::Tail),
    ("musttail", Opcode::Tail),
    ("notail", Opcode::Tail),
    ("call", Opcode::Call),
    ("invoke", Opcode::Invoke),
    ("landingpad", Opcode::LandingPad),
    ("resume", Opcode::Resume),
    ("br", Opcode::Br),
    ("switch", Opcode::Switch),
    ("ret", Opcode::Ret),
    ("unreachable", Opcode::Unreachable),
    ("callbr", Opcode::Unsupported),
    ("indirectbr", Opcode::Unsupported),
    ("catchswitch", Opcode::Unsupported),
    ("catchret", Opcode::Unsupported),
    ("catchpad", Opcode::Unsupported),
    ("cleanupret", Opcode::Unsupported),
    ("cleanuppad", Opcode::Unsupported),
]);

pub(super) static FLAGS: Keywords<Flags, 16> = Keywords::new([
    ("nsw", Flags::NSW),
    ("inbounds", Flags::IN_BOUNDS),
    ("nusw", Flags::NSW),
    ("nuw", Flags::NUW),
    ("exact", Flags::EXACT),
    ("disjoint", Flags::DISJOINT),
    ("nneg", Flags::NNEG),
    ("nnan", Flags::NNAN),
    ("ninf", Flags::NINF),
    ("nsz", Flags::NSZ),
    ("arcp", Flags::ARCP),
    ("contract", Flags::CONTRACT),
    ("afn", Flags::AFN),
    ("reassoc", Flags::REASSOC),
    ("fast", Flags::FAST),
    ("samesign", Flags::NONE),
]);

pub(super) static INT_CONDITIONS: Keywords<Op, 10> = Keywords::new([
    ("eq", Op::ICmp(IntCond::Eq)),
    ("ne", Op::ICmp(IntCond::Ne)),
    ("ugt", Op::ICmp(IntCond::Ugt)),
    ("uge", Op::ICmp(IntCond::Uge)),
    ("ult", Op::ICmp(IntCond::Ult)),
    ("ule", Op::ICmp(IntCond::Ule)),
    ("sgt", Op::ICmp(IntCond::Sgt)),
    ("sge", Op::ICmp(IntCond::Sge)),
    ("slt", Op::ICmp(IntCond::Slt)),
    ("sle", Op::ICmp(IntCond::Sle)),
]);

pub(super) static FLOAT_CONDITIONS: Keywords<Op, 16> = Keywords::new([
    ("false", Op::FCmp(FloatCond::False)),
    ("oeq", Op::FCmp(FloatCond::Oeq)),
    ("ogt", Op::FCmp(FloatCond::Ogt)),
    ("oge", Op::FCmp(FloatCond::Oge)),
    ("olt", Op::FCmp(FloatCond::Olt)),
    ("ole", Op::FCmp(FloatCond::Ole)),
    ("one", Op::FCmp(FloatCond::One)),
    ("ord", Op::FCmp(FloatCond::Ord)),
    ("uno", Op::FCmp(FloatCond::Uno)),
    ("ueq", Op::FCmp(FloatCond::Ueq)),
    ("ugt", Op::FCmp(FloatCond::Ugt)),
    ("uge", Op::FCmp(FloatCond::Uge)),
    ("ult", Op::FCmp(FloatCond::Ult)),
    ("ule", Op::FCmp(FloatCond::Ule)),
    ("une", Op::FCmp(FloatCond::Une)),
    ("true", Op::FCmp(FloatCond::True)),
]);

impl Parser<'_, '_> {
    /// From the opcode to the attachments.
    pub(super) fn instruction(&mut self) -> Result<Option<Value>> {
        let word = self.lex.word();
        let opcode = match OPCODES.get(word) {
            Some(Opcode::Unsupported) => return Err(limits::unsupported(&self.lex.shown(), self.lex.pos())),
            Some(opcode) => opcode,
            None => return Err(self.lex.expected("an instruction")),
        };
        self.lex.step(word.len());
        let no_result = match opcode {
            Opcode::Phi => return self.phi().map(Some),
            Opcode::Alloca => return self.alloca().map(Some),
            Opcode::Load => return self.load().map(Some),
            Opcode::CmpXchg => return self.compare_exchange().map(Some),
            Opcode::AtomicRmw => return self.read_modify_write().map(Some),
            Opcode::VaArg => return self.va_arg().map(Some),
            Opcode::Tail => return self.lex.expect_word("call").and_then(|()| self.call()),
            Opcode::Call => return self.call(),
            Opcode::Invoke => return self.invoke(),
            Opcode::LandingPad => return self.landing_pad().map(Some),
            Opcode::Store => self.store(),
            Opcode::Fence => self.fence(),
            Opcode::Br => self.branch(),
            Opcode::Switch => self.switch(),
            Opcode::Ret => self.ret(),
            Opcode::Resume | Opcode::Unreachable => self.unreachable(opcode == Opcode::Resume),
            _ => return self.pure(opcode).map(Some),
        };
        no_result.map(|()| None)
    }

    fn keyword<T: Copy, const N: usize>(&mut self, words: &Keywords<T, N>) -> Option<T> {
        let word = self.lex.word();
        words.get(word).inspect(|_| self.lex.step(word.len()))
    }

    pub(super) fn flags(&mut self) -> Flags {
        std::iter::from_fn(|| self.keyword(&FLAGS)).fold(Flags::NONE, |flags, flag| flags | flag)
    }

    /// What follows the opcode; in a constant expression, up to the closing parenthesis.
    pub(super) fn pure(&mut self, opcode: Opcode) -> Result<Value> {
        let flags = self.flags();
        let condition = match opcode {
            Opcode::ICmp => {
                Some(self.keyword(&INT_CONDITIONS).ok_or_else(|| self.lex.expected("an integer comparison"))?)
            }
            Opcode::FCmp => {
                Some(self.keyword(&FLOAT_CONDITIONS).ok_or_else(|| self.lex.expected("a float comparison"))?)
            }
            _ => None,
        };
        if self.builder.in_constant {
            if self.lex.is_word("inrange") {
                self.lex.skip_with_arguments()?;
            }
            self.lex.expect(Token::OpenParen)?;
        }
        match (opcode, condition) {
            (_, Some(op)) => self.pair().map(|[a, b]| self.builder.compare(op, flags, a, b)),
            (Opcode::Binary(op), _) => self.pair().map(|args| self.builder.lanewise(op, flags, &args)),
            (Opcode::Unary(op), _) => self.lanewise(op, flags, 1),
            (Opcode::Lanewise(op, count), _) => self.lanewise(op, flags, count.into()),
            (Opcode::Cast(cast), _) => self.cast(cast, flags),
            (Opcode::GetElementPtr, _) => self.element_address(flags),
            _ => self.member_access(opcode == Opcode::InsertValue),
        }
    }

    /// The place of the current word in a list.
    pub(super) fn one_of(&mut self, words: &[&str], what: &str) -> Result<usize> {
        let word = self.lex.word();
        let index = words.iter().position(|it| it.bytes().eq(word.iter().copied()));
        let index = index.ok_or_else(|| self.lex.expected(what))?;
        self.lex.step(word.len());
        Ok(index)
    }

    /// Two operands of one type, which a constant expression writes twice.
    fn pair(&mut self) -> Result<[Value; 2]> {
        let first = self.operand()?;
        self.lex.expect(Token::Comma)?;
        let second = if self.builder.in_constant { self.operand() } else { self.value(self.builder.func.ty(first)) };
        Ok([first, second?])
    }

    fn lanewise(&mut self, op: Op, flags: Flags, count: usize) -> Result<Value> {
        let mut args = [self.operand()?; 3];
        for arg in &mut args[1..count] {
            *arg = self.next_operand()?;
        }
        Ok(self.builder.lanewise(op, flags, &args[..count]))
    }

    fn cast(&mut self, cast: Cast, flags: Flags) -> Result<Value> {
        let value = self.operand()?;
        self.lex.expect_word("to")?;
        let to = self.ty()?;
        self.builder.cast(self.module, cast, flags, value, to)
    }

    /// Consumes a comma, and returns whether it is followed by anything but the instruction's metadata.
    #[inline]
    pub(super) fn another_operand(&mut self) -> bool {
        self.lex.eat(Token::Comma) && self.lex.token != Token::Metadata
    }

    fn element_address(&mut self, flags: Flags) -> Result<Value> {
        let ty = self.ty()?;
        let pointer = self.next_operand()?;
        let mut indices = SmallVec::<[Value; 8]>::new();
        while self.another_operand() {
            self.lex.eat_word("inrange");
            indices.push(self.operand()?);
        }
        self.builder.element_address(&self.module.types, ty, flags, pointer, &indices)
    }

    fn member_access(&mut self, inserts: bool) -> Result<Value> {
        let aggregate = self.operand()?;
        let inserted = if inserts { Some(self.next_operand()?) } else { None };
        self.lex.expect(Token::Comma)?;
        let mut path: SmallVec<[u64; 4]> = smallvec![self.lex.number()?];
        while self.another_operand() {
            path.push(self.lex.number()?);
        }
        self.builder.access_member(&self.module.types, aggregate, inserted, &path)
    }

    fn phi(&mut self) -> Result<Value> {
        let (flags, ty) = (self.flags(), self.ty()?);
        let (mut values, mut blocks) = (SmallVec::<[Value; 8]>::new(), SmallVec::<[Block; 8]>::new());
        let mut more = self.lex.token == Token::OpenBracket;
        while more {
            self.lex.expect(Token::OpenBracket)?;
            values.push(self.value(ty)?);
            self.lex.expect(Token::Comma)?;
            blocks.push(self.block_name()?);
            self.lex.expect(Token::CloseBracket)?;
            more = self.another_operand();
        }
        self.builder.phi(ty, flags, &mut values, &mut blocks)
    }

    fn branch(&mut self) -> Result<()> {
        if self.lex.is_word("label") {
            return self.label().map(|target| self.builder.terminate(Op::Jump, &[], &[target]));
        }
        let condition = self.operand()?;
        let targets = [self.next_label()?, self.next_label()?];
        self.builder.terminate(Op::Branch, &[condition], &targets);
        Ok(())
    }

    fn next_label(&mut self) -> Result<Block> {
        self.lex.expect(Token::Comma)?;
        self.label()
    }

    fn switch(&mut self) -> Result<()> {
        let (mut args, mut targets) = (vec![self.operand()?], vec![self.next_label()?]);
        self.lex.expect(Token::OpenBracket)?;
        while !self.lex.eat(Token::CloseBracket) {
            let ty = self.ty()?;
            args.push(self.constant(ty)?);
            targets.push(self.next_label()?);
        }
        self.builder.terminate(Op::Switch, &args, &targets);
        Ok(())
    }

    fn ret(&mut self) -> Result<()> {
        let ty = self.ty()?;
        let value = if ty == Type::VOID { None } else { Some(self.value(ty)?) };
        self.builder.terminate(Op::Return, value.as_slice(), &[]);
        Ok(())
    }

    /// `resume`, which has an operand, is never reached either.
    fn unreachable(&mut self, has_operand: bool) -> Result<()> {
        if has_operand {
            self.operand()?;
        }
        self.builder.terminate(Op::Unreachable, &[], &[]);
        Ok(())
    }
}
