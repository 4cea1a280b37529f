//! The instructions that make up nearly all of a module.

use ptx_ir::{Access, Block, Flags, Op, Param, SignatureData, Type, Value};
use smallvec::SmallVec;

use crate::attributes::FunctionAttributes;
use crate::limits;
use crate::lower::{Callee, Cast};
use crate::text::Parser;
use crate::text::call::{Args, DEBUG_INTRINSICS};
use crate::text::instruction::{FLOAT_CONDITIONS, INT_CONDITIONS, OPCODES, Opcode};
use crate::text::names::Name;

impl Parser<'_, '_> {
    /// Gives the result, if there is one.
    #[inline]
    pub(super) fn printed_instruction(&mut self) -> Option<Option<Value>> {
        let opcode = self.scan.keyword(&OPCODES)?;
        match opcode {
            Opcode::Load => return self.printed_load().map(Some),
            Opcode::Store => return self.printed_store().map(|()| None),
            Opcode::Br => return self.printed_branch().map(|()| None),
            Opcode::Ret => return self.printed_return().map(|()| None),
            Opcode::Tail => self.scan.expect(b" call")?,
            _ => {}
        }
        let flags = self.printed_flags()?;
        Some(Some(match opcode {
            Opcode::Binary(op) => self.printed_pair().map(|args| self.builder.lanewise(op, flags, &args))?,
            Opcode::ICmp => self.scan.keyword(&INT_CONDITIONS).and_then(|op| self.printed_comparison(op, flags))?,
            Opcode::FCmp => self.scan.keyword(&FLOAT_CONDITIONS).and_then(|op| self.printed_comparison(op, flags))?,
            Opcode::Unary(op) => self.printed_lanewise(op, flags, 1)?,
            Opcode::Lanewise(op, count) => self.printed_lanewise(op, flags, count.into())?,
            Opcode::Cast(cast) => self.printed_cast(cast, flags)?,
            Opcode::GetElementPtr => self.printed_element_address(flags)?,
            Opcode::ExtractValue | Opcode::InsertValue => self.printed_member_access(opcode == Opcode::InsertValue)?,
            Opcode::Phi => self.printed_phi(flags)?,
            Opcode::Tail | Opcode::Call => return self.printed_call(flags),
            _ => return None,
        }))
    }

    #[inline]
    fn printed_end(&self) -> Option<()> {
        self.scan.at_end_of_instruction().then_some(())
    }

    #[inline]
    fn printed_pair(&mut self) -> Option<[Value; 2]> {
        let first = self.printed_operand()?;
        self.scan.expect(b", ")?;
        let second = self.printed_value(self.builder.func.ty(first))?;
        self.printed_end().map(|()| [first, second])
    }

    fn printed_comparison(&mut self, op: Op, flags: Flags) -> Option<Value> {
        self.scan.expect(b" ")?;
        self.printed_pair().map(|[a, b]| self.builder.compare(op, flags, a, b))
    }

    fn printed_lanewise(&mut self, op: Op, flags: Flags, count: usize) -> Option<Value> {
        let mut args = [self.printed_operand()?; 3];
        for arg in &mut args[1..count] {
            *arg = self.next_printed_operand()?;
        }
        self.printed_end().map(|()| self.builder.lanewise(op, flags, &args[..count]))
    }

    fn printed_cast(&mut self, cast: Cast, flags: Flags) -> Option<Value> {
        let value = self.printed_operand()?;
        self.scan.expect(b" to ")?;
        let to = self.printed_type()?;
        self.printed_end()?;
        self.builder.cast(self.module, cast, flags, value, to).ok()
    }

    fn printed_element_address(&mut self, flags: Flags) -> Option<Value> {
        let (ty, pointer) = (self.printed_type()?, self.next_printed_operand()?);
        let mut indices = SmallVec::<[Value; 8]>::new();
        while self.another_printed_operand() {
            indices.push(self.printed_operand()?);
        }
        self.printed_end()?;
        self.builder.element_address(&self.module.types, ty, flags, pointer, &indices).ok()
    }

    fn printed_member_access(&mut self, inserts: bool) -> Option<Value> {
        let aggregate = self.printed_operand()?;
        let inserted = if inserts { Some(self.next_printed_operand()?) } else { None };
        self.scan.expect(b", ")?;
        let path = [self.scan.number()?.into()];
        self.printed_end()?;
        self.builder.access_member(&self.module.types, aggregate, inserted, &path).ok()
    }

    fn printed_phi(&mut self, flags: Flags) -> Option<Value> {
        let ty = self.printed_type()?;
        let (mut values, mut blocks) = (SmallVec::<[Value; 8]>::new(), SmallVec::<[Block; 8]>::new());
        self.scan.expect(b" ")?;
        while values.is_empty() || self.another_printed_operand() {
            self.scan.expect(b"[ ")?;
            values.push(self.printed_value(ty)?);
            self.scan.expect(b", ")?;
            blocks.push(self.printed_block()?);
            self.scan.expect(b" ]")?;
        }
        self.printed_end()?;
        self.builder.phi(ty, flags, &mut values, &mut blocks).ok()
    }

    fn printed_load(&mut self) -> Option<Value> {
        self.scan.expect(b" ")?;
        let (ty, address) = (self.printed_type()?, self.next_printed_operand()?);
        let access = self.printed_access(ty)?;
        Some(self.builder.value(Op::Load(access), Flags::NONE, &[address], ty))
    }

    fn printed_store(&mut self) -> Option<()> {
        self.scan.expect(b" ")?;
        let (value, address) = (self.printed_operand()?, self.next_printed_operand()?);
        let access = self.printed_access(self.builder.func.ty(value))?;
        self.builder.emit(Op::Store(access), Flags::NONE, &[address, value], &[]);
        Some(())
    }

    fn printed_access(&mut self, ty: Type) -> Option<Access> {
        let align = match self.scan.eat(b", align ") {
            true => limits::align(self.scan.number()?.into(), self.builder.pos).ok()?,
            false => self.module.types.align(ty),
        };
        self.printed_end().map(|()| Access::aligned(align))
    }

    /// A terminator ends in a name or a value, which nothing can carry on.
    fn printed_branch(&mut self) -> Option<()> {
        if self.scan.eat(b" label ") {
            return self.printed_block().map(|target| self.builder.terminate(Op::Jump, &[], &[target]));
        }
        self.scan.expect(b" i1 ")?;
        let condition = self.printed_value(Type::I1)?;
        let mut label = || self.scan.expect(b", label ").and_then(|()| self.printed_block());
        let targets = [label()?, label()?];
        self.builder.terminate(Op::Branch, &[condition], &targets);
        Some(())
    }

    fn printed_return(&mut self) -> Option<()> {
        self.scan.expect(b" ").filter(|()| !self.scan.is_at(b"void"))?;
        let ty = self.printed_type().filter(|&ty| ty != Type::VOID)?;
        self.scan.expect(b" ")?;
        self.printed_value(ty).map(|value| self.builder.terminate(Op::Return, &[value], &[]))
    }

    /// A declared function, or assembly.
    #[inline]
    fn printed_callee(&mut self) -> Option<Callee> {
        if self.scan.is_at(b"asm ") {
            return self.ask_parser(Self::inline_asm).map(Callee::Asm);
        }
        self.scan.expect(b"@")?;
        let name = self.scan.spelt_name().filter(|name| !name.starts_with(DEBUG_INTRINSICS))?;
        Some(Callee::Value(self.builder.callee(self.module, self.tables.symbols.get(Name::Text(name))?)))
    }

    #[inline(never)]
    fn printed_call(&mut self, flags: Flags) -> Option<Option<Value>> {
        let plain = self.attempt(|it| {
            it.scan.eat(b"noundef ");
            it.scan.scalar().filter(|_| it.scan.is_at(b" @")).map(|ty| (Flags::NONE, Param::of(ty), None))
        });
        // The parser would take a flag that is left for an unknown attribute.
        let (Flags::NONE, result, None) = plain.or_else(|| self.ask_parser(Self::call_head))? else { return None };
        self.scan.expect(b" ")?;
        let callee = self.printed_callee()?;

        let (mut args, signature) = (Args::from_slice(&[Value::ANY]), &mut self.tables.signature);
        signature.params.clear();
        *signature = SignatureData { result, params: std::mem::take(&mut signature.params), variadic_after: None };
        self.scan.expect(b"(")?;
        let mut more = !self.scan.eat(b")");
        while more {
            let param = self.printed_param()?;
            args.push(self.printed_value(param.ty)?);
            self.tables.signature.params.push(param);
            more = !self.scan.eat(b")") && self.scan.expect(b", ").map(|()| true)?;
        }
        let group =
            if self.scan.eat(b" #") { self.tables.group_numbers.get(Name::Number(self.scan.number()?)) } else { None };
        self.printed_end()?;
        let (none, tables) = (FunctionAttributes::default(), &*self.tables);
        let attributes = group.map_or(&none, |index| &tables.groups[index as usize]);
        Some(self.builder.call(self.module, callee, &tables.signature, attributes, flags, &mut args))
    }
}
