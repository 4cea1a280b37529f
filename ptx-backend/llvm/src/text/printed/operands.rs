//! Types, values and blocks.

use ptx_ir::{Block, Flags, Param, Shape, Type, Value};

use crate::initializer::Flattener;
use crate::limits;
use crate::text::function::Written;
use crate::text::instruction::FLAGS;
use crate::text::{Parser, number};

impl<'a> Parser<'_, 'a> {
    /// Each flag has a space before it, and so has what follows them.
    #[inline]
    pub(super) fn printed_flags(&mut self) -> Option<Flags> {
        let mut flags = Flags::NONE;
        loop {
            self.scan.expect(b" ")?;
            // Mostly a type follows, and two bytes tell that.
            let is_type = matches!(self.scan.peek()?, [b'i', b'0'..=b'9'] | b"fl" | b"do");
            let Some(flag) = (!is_type).then(|| self.scan.keyword(&FLAGS)).flatten() else { return Some(flags) };
            flags |= flag;
        }
    }

    #[inline]
    pub(super) fn printed_type(&mut self) -> Option<Type> {
        self.scan.scalar().or_else(|| self.longer_type())
    }

    #[inline(never)]
    fn longer_type(&mut self) -> Option<Type> {
        self.attempt(Self::simple_type).or_else(|| self.ask_parser(Self::ty))
    }

    /// A scalar, a vector, a named type that has been read, an array of one of these, or a pointer to any.
    fn simple_type(&mut self) -> Option<Type> {
        let is_array = self.scan.eat(b"[");
        let len = if is_array { self.scan.number().filter(|_| self.scan.eat(b" x "))? } else { 0 };
        let mut ty = match self.scan.eat(b"%") {
            true => self.tables.types.get(self.scan.name()?)?.known()?,
            false => self.scan.base_type()?,
        };
        if is_array {
            self.scan.expect(b"]")?;
            let shape = Shape::Array { element: ty, len: len.into() };
            ty = limits::aggregate(&mut self.module.types, shape, self.builder.pos).ok()?;
        }
        while self.scan.eat(b"*") {
            ty = Type::PTR;
        }
        (!self.scan.is_at(b" addrs")).then_some(ty)
    }

    /// The first case is by far the commonest, and needs no frame.
    #[inline(never)]
    pub(super) fn printed_value(&mut self, ty: Type) -> Option<Value> {
        if !self.scan.is_at(b"%") {
            return self.printed_constant(ty);
        }
        let known = |it: &mut Self| {
            it.scan.skip(1);
            it.scan.numbered_name().and_then(|number| it.numbered_value(number, ty))
        };
        self.attempt(known).or_else(|| self.printed_local(ty))
    }

    #[inline(never)]
    fn printed_local(&mut self, ty: Type) -> Option<Value> {
        let written = self.printed_name(b"%")?;
        self.value_named(written, ty).ok()
    }

    #[inline]
    pub(super) fn printed_name(&mut self, sigil: &[u8; 1]) -> Option<Written<'a>> {
        let start = self.scanned();
        self.scan.expect(sigil)?;
        Some((self.scan.name()?, start))
    }

    #[inline(never)]
    fn printed_constant(&mut self, ty: Type) -> Option<Value> {
        match self.printed_number(ty) {
            Some(bits) => Some(self.builder.func.int(ty, bits)),
            None => self.parsed_constant(ty),
        }
    }

    #[inline(never)]
    fn parsed_constant(&mut self, ty: Type) -> Option<Value> {
        match self.attempt(|it| it.printed_name(b"@")) {
            Some(written) => self.global_named(written, ty).ok(),
            None => self.ask_parser(|it| it.constant(ty)),
        }
    }

    /// An integer is not cut to its width.
    #[inline]
    fn printed_number(&mut self, ty: Type) -> Option<u64> {
        let text = self.scan.peek()?;
        let (bits, len) = number::common(text, ty)
            .filter(|&(_, len)| matches!(text.get(len), Some(b',' | b'\n' | b')' | b' ' | b']')))?;
        self.scan.skip(len);
        Some(bits)
    }

    /// `TYPE VALUE`
    #[inline(never)]
    pub(super) fn printed_operand(&mut self) -> Option<Value> {
        let ty = self.printed_type()?;
        self.scan.expect(b" ")?;
        self.printed_value(ty)
    }

    /// `, TYPE VALUE`
    #[inline]
    pub(super) fn next_printed_operand(&mut self) -> Option<Value> {
        self.scan.expect(b", ")?;
        self.printed_operand()
    }

    /// Steps over a comma that is not followed by metadata.
    #[inline]
    pub(super) fn another_printed_operand(&mut self) -> bool {
        !self.scan.is_at(b", !") && self.scan.eat(b", ")
    }

    /// A type with its attributes, and the space after them.
    #[inline]
    pub(super) fn printed_param(&mut self) -> Option<Param> {
        let plain = self.attempt(|it| {
            let ty = it.printed_type().filter(|&ty| ty != Type::OPAQUE)?;
            it.scan.eat(b" noundef");
            it.scan.eat(b" nonnull");
            matches!(it.scan.peek()?, [b' ', b'%' | b'@' | b'-' | b'0'..=b'9']).then_some(Param::of(ty))
        });
        let param = plain.or_else(|| self.ask_parser(Self::param).filter(|param| param.ty != Type::OPAQUE))?;
        self.scan.expect(b" ").map(|()| param)
    }

    #[inline(never)]
    pub(super) fn printed_block(&mut self) -> Option<Block> {
        let written = self.printed_name(b"%")?;
        self.block_named(written).ok()
    }

    /// Reads on in an array for as long as its elements are common numbers, and counts them. A table may have millions.
    pub(in crate::text) fn printed_numbers(
        &mut self,
        flat: &mut Flattener,
        element: Type,
        offsets: impl Iterator<Item = u64>,
    ) -> u64 {
        let (len, mask, mut count) = (element.bytes() as usize, u64::MAX >> (64 - element.bits()), 0);
        self.scan.at = self.lex.start as u32;
        // What stood between the first two elements will most likely stand between all.
        let mut separator = None;
        for offset in offsets {
            let next = |it: &mut Self| {
                if !separator.is_some_and(|known| it.scan.eat_again(known)) {
                    let start = it.scan.at;
                    it.scan.expect(b", ")?;
                    it.scan.scalar().filter(|&ty| ty == element)?;
                    it.scan.expect(b" ")?;
                    separator = it.scan.since(start);
                }
                it.printed_number(element)
            };
            let Some(bits) = self.attempt(next) else { break };
            flat.word(offset, len, bits & mask);
            count += 1;
        }
        self.lex.seek(self.scanned());
        count
    }
}
