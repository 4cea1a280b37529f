//! Instructions that compute and that branch. Those that compute are constant expressions too, in parentheses.

use smallvec::{SmallVec, smallvec};

use super::Parser;
use super::lexer::Token;
use crate::fault::Result;
use crate::ir::{Block, Flags, FloatCond, IntCond, Op, Type, Value};
use crate::read::limits;
use crate::read::lower::Cast;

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

pub(super) fn opcode(word: &[u8]) -> Option<Opcode> {
    let cast = |op| Opcode::Cast(Cast::Plain(op));
    Some(match word {
        b"fneg" => Opcode::Unary(Op::FNeg),
        b"freeze" => Opcode::Unary(Op::Freeze),
        b"add" => Opcode::Binary(Op::Add),
        b"sub" => Opcode::Binary(Op::Sub),
        b"mul" => Opcode::Binary(Op::Mul),
        b"udiv" => Opcode::Binary(Op::UDiv),
        b"sdiv" => Opcode::Binary(Op::SDiv),
        b"urem" => Opcode::Binary(Op::URem),
        b"srem" => Opcode::Binary(Op::SRem),
        b"shl" => Opcode::Binary(Op::Shl),
        b"lshr" => Opcode::Binary(Op::LShr),
        b"ashr" => Opcode::Binary(Op::AShr),
        b"and" => Opcode::Binary(Op::And),
        b"or" => Opcode::Binary(Op::Or),
        b"xor" => Opcode::Binary(Op::Xor),
        b"fadd" => Opcode::Binary(Op::FAdd),
        b"fsub" => Opcode::Binary(Op::FSub),
        b"fmul" => Opcode::Binary(Op::FMul),
        b"fdiv" => Opcode::Binary(Op::FDiv),
        b"frem" => Opcode::Binary(Op::FRem),
        b"trunc" => cast(Op::Trunc),
        b"zext" => cast(Op::ZExt),
        b"sext" => cast(Op::SExt),
        b"fptrunc" => cast(Op::FpTrunc),
        b"fpext" => cast(Op::FpExt),
        b"fptosi" => cast(Op::FpToSi),
        b"fptoui" => cast(Op::FpToUi),
        b"sitofp" => cast(Op::SiToFp),
        b"uitofp" => cast(Op::UiToFp),
        b"bitcast" => cast(Op::Bitcast),
        b"addrspacecast" => cast(Op::SpaceCast),
        b"ptrtoint" | b"ptrtoaddr" => Opcode::Cast(Cast::PtrToInt),
        b"inttoptr" => Opcode::Cast(Cast::IntToPtr),
        b"icmp" => Opcode::ICmp,
        b"fcmp" => Opcode::FCmp,
        b"select" => Opcode::Lanewise(Op::Select, 3),
        b"extractelement" => Opcode::Lanewise(Op::ExtractElement, 2),
        b"insertelement" => Opcode::Lanewise(Op::InsertElement, 3),
        b"shufflevector" => Opcode::Lanewise(Op::Shuffle, 3),
        b"extractvalue" => Opcode::ExtractValue,
        b"insertvalue" => Opcode::InsertValue,
        b"getelementptr" => Opcode::GetElementPtr,
        b"phi" => Opcode::Phi,
        b"alloca" => Opcode::Alloca,
        b"load" => Opcode::Load,
        b"store" => Opcode::Store,
        b"fence" => Opcode::Fence,
        b"cmpxchg" => Opcode::CmpXchg,
        b"atomicrmw" => Opcode::AtomicRmw,
        b"va_arg" => Opcode::VaArg,
        b"tail" | b"musttail" | b"notail" => Opcode::Tail,
        b"call" => Opcode::Call,
        b"invoke" => Opcode::Invoke,
        b"landingpad" => Opcode::LandingPad,
        b"resume" => Opcode::Resume,
        b"br" => Opcode::Br,
        b"switch" => Opcode::Switch,
        b"ret" => Opcode::Ret,
        b"unreachable" => Opcode::Unreachable,
        b"callbr" | b"indirectbr" | b"catchswitch" | b"catchret" | b"catchpad" | b"cleanupret" | b"cleanuppad" => {
            Opcode::Unsupported
        }
        _ => return None,
    })
}

const INT_CONDITIONS: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
const FLOAT_CONDITIONS: [&str; 16] =
    ["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true"];

impl Parser<'_, '_> {
    /// From the opcode to the attachments.
    pub(super) fn instruction(&mut self) -> Result<Option<Value>> {
        let word = self.lex.word();
        let opcode = match opcode(word) {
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

    #[inline]
    pub(super) fn flags(&mut self) -> Flags {
        // Mostly a type follows, and two bytes tell that.
        match self.lex.head() {
            [b'i', b'0'..=b'9', ..] | [b'<' | b'p' | b'v' | b'h', ..] | [b'f', b'l', ..] | [b'd', b'o', ..] => {
                Flags::NONE
            }
            _ => self.written_flags(),
        }
    }

    fn written_flags(&mut self) -> Flags {
        let mut flags = Flags::NONE;
        loop {
            let word = self.lex.word();
            flags |= match word {
                b"nsw" | b"inbounds" | b"nusw" => Flags::NSW,
                b"nuw" => Flags::NUW,
                b"exact" => Flags::EXACT,
                b"disjoint" => Flags::DISJOINT,
                b"nneg" => Flags::NNEG,
                b"nnan" => Flags::NNAN,
                b"ninf" => Flags::NINF,
                b"nsz" => Flags::NSZ,
                b"arcp" => Flags::ARCP,
                b"contract" => Flags::CONTRACT,
                b"afn" => Flags::AFN,
                b"reassoc" => Flags::REASSOC,
                b"fast" => Flags::FAST,
                b"samesign" => Flags::NONE,
                _ => return flags,
            };
            self.lex.step(word.len());
        }
    }

    /// What follows the opcode; in a constant expression, up to the closing parenthesis.
    pub(super) fn pure(&mut self, opcode: Opcode) -> Result<Value> {
        let flags = self.flags();
        let condition = match opcode {
            Opcode::ICmp => Some(Op::ICmp(IntCond::ALL[self.one_of(&INT_CONDITIONS, "an integer comparison")?])),
            Opcode::FCmp => Some(Op::FCmp(FloatCond::ALL[self.one_of(&FLOAT_CONDITIONS, "a float comparison")?])),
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
        match inserted {
            Some(value) => self.builder.insert_value(&self.module.types, aggregate, value, &path),
            None => self.builder.extract_value(&self.module.types, aggregate, &path),
        }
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
