//! The body of a function: its blocks, and the names of its values.

use ptx_ir::fault::{Fault, Result, bail};
use ptx_ir::{Block, Function, Type, Value};

use super::Parser;
use super::lexer::Token;
use super::names::{Name, Names};

/// Values and blocks share one set of names.
#[derive(Clone, Copy)]
enum Local {
    Value(Value),
    Block(Block),
    /// Used, and not yet defined.
    AwaitedValue(Value),
    AwaitedBlock(Block),
}

#[derive(Clone)]
pub(super) struct Locals<'a> {
    names: Names<'a, Local>,
    /// The number of the next value or block that has no name.
    next_number: u32,
    /// Where each name that was used before its definition first stands, and how many are still awaited.
    early_uses: Vec<u32>,
    awaited: usize,
}

impl Locals<'_> {
    pub fn new() -> Self {
        Self { names: Names::new(0), next_number: 0, early_uses: Vec::new(), awaited: 0 }
    }
}

/// A name, and where it stands.
pub(super) type Written<'a> = (Name<'a>, usize);

/// Where the parts of a definition are in the text.
#[derive(Clone, Default)]
pub(super) struct Definition {
    /// `None` for a parameter without a name.
    pub param_names: Vec<Option<u32>>,
    /// From the opening brace to the next item.
    pub start: usize,
    pub end: usize,
}

impl<'a> Parser<'_, 'a> {
    pub(super) fn body(&mut self, body: &Definition) -> Result<()> {
        /// In the output of the usual front ends.
        const BYTES_PER_INSTRUCTION: usize = 60;
        let locals = &mut self.tables.locals;
        locals.names.reset(body.end - body.start);
        locals.early_uses.clear();
        (locals.next_number, locals.awaited) = (0, 0);
        self.builder.func.reserve((body.end - body.start) / BYTES_PER_INSTRUCTION);
        self.name_params(&body.param_names)?;
        self.lex.seek(body.start);
        self.lex.step(1);
        self.block(Some(self.builder.block))?;
        while !self.lex.eat(Token::CloseBrace) {
            if self.lex.is_word("uselistorder") || self.lex.is_word("uselistorder_bb") {
                self.skip_use_order()?;
            } else {
                self.block(None)?;
            }
        }
        self.check_all_defined()?;
        self.expect_end(body.end)
    }

    fn name_params(&mut self, names: &[Option<u32>]) -> Result<()> {
        for (index, name) in names.iter().enumerate() {
            let name = name.map(|offset| self.lex.at(offset as usize).take_name().map(|it| (it, offset as usize)));
            self.define_value(name.transpose()?, self.builder.func.params[index])?;
        }
        Ok(())
    }

    /// `uselistorder TYPE VALUE, { 1, 0 }`
    fn skip_use_order(&mut self) -> Result<()> {
        while !self.lex.eat(Token::Comma) {
            if matches!(self.lex.token, Token::CloseBrace | Token::End) {
                return Err(self.lex.expected("`,`"));
            }
            self.lex.skip()?;
        }
        self.lex.skip()
    }

    fn block(&mut self, entry: Option<Block>) -> Result<()> {
        let start = self.lex.start;
        let label = self.lex.label().map(|name| (name, start));
        self.start_block(label, entry)?;
        while !self.builder.is_terminated {
            self.statements()?;
        }
        Ok(())
    }

    pub(super) fn start_block(&mut self, label: Option<Written<'a>>, entry: Option<Block>) -> Result<()> {
        let (name, written_at) = self.new_name(label)?;
        let (func, locals) = (&mut self.builder.func, &mut self.tables.locals);
        let slot = locals.names.slot(name);
        let block = match *slot {
            None => entry.unwrap_or_else(|| func.add_block()),
            Some(Local::AwaitedBlock(block)) => {
                locals.awaited -= 1;
                block
            }
            Some(other) => {
                self.builder.pos = self.lex.pos();
                return Err(self.clash(written_at, other));
            }
        };
        *slot = Some(Local::Block(block));
        if entry.is_none() {
            self.builder.start_block(block);
        }
        Ok(())
    }

    pub(super) fn statement(&mut self) -> Result<()> {
        let start = self.lex.start;
        let name = match self.lex.token {
            Token::Local => {
                let name = self.lex.take_name()?;
                self.lex.expect(Token::Equals)?;
                Some((name, start))
            }
            Token::Hash if self.lex.rest().starts_with(b"#dbg_") => return self.binding(),
            _ => None,
        };
        let value = self.instruction().map_err(|fault| self.unended_block(start).unwrap_or(fault))?;
        self.name_result(name, value)?;
        self.attachments()
    }

    #[inline]
    pub(super) fn name_result(&mut self, name: Option<Written<'a>>, result: Option<Value>) -> Result<()> {
        match (result, name) {
            (Some(value), name) => self.define_value(name, value),
            (None, Some((_, start))) => Err(self.lex.at(start).fault("names an instruction that has no result")),
            (None, None) => Ok(()),
        }
    }

    /// The error, if what starts here is no instruction but the end of a block.
    #[cold]
    fn unended_block(&self, start: usize) -> Option<Fault> {
        let first = self.lex.at(start);
        let message = "the block before this must end with `br`, `switch`, `ret` or `unreachable`";
        (first.is_label() || first.token == Token::CloseBrace).then(|| Fault::new(first.pos(), message))
    }

    /// The name that is written and its place, or else the next number.
    #[inline]
    fn new_name(&mut self, written: Option<Written<'a>>) -> Result<(Name<'a>, Option<usize>)> {
        let next = self.tables.locals.next_number;
        let (name, start) = written.map_or((Name::Number(next), None), |(name, start)| (name, Some(start)));
        if let Name::Number(number) = name {
            if let Some(start) = start.filter(|_| number < next) {
                return Err(self.out_of_order(start));
            }
            self.tables.locals.next_number = number.saturating_add(1);
        }
        Ok((name, start))
    }

    #[cold]
    fn out_of_order(&self, start: usize) -> Fault {
        self.lex.at(start).fault(&format!("is out of order: the next number is {}", self.tables.locals.next_number))
    }

    #[inline(always)]
    fn define_value(&mut self, written: Option<Written<'a>>, value: Value) -> Result<()> {
        let (name, written_at) = self.new_name(written)?;
        let earlier = self.tables.locals.names.slot(name).replace(Local::Value(value));
        earlier.map_or(Ok(()), |earlier| self.define_known_name(earlier, written_at, value))
    }

    fn define_known_name(&mut self, earlier: Local, written_at: Option<usize>, value: Value) -> Result<()> {
        let Local::AwaitedValue(early) = earlier else { return Err(self.clash(written_at, earlier)) };
        let (func, types) = (&mut self.builder.func, &self.module.types);
        if func.ty(early) != func.ty(value) {
            let (found, used) = (types.name(func.ty(value)), types.name(func.ty(early)));
            bail!(self.builder.pos, "this has type `{found}`, but was used above as `{used}`");
        }
        func.replace(early, value);
        self.tables.locals.awaited -= 1;
        Ok(())
    }

    #[cold]
    fn clash(&self, written_at: Option<usize>, earlier: Local) -> Fault {
        let predicate = match earlier {
            Local::Value(_) | Local::Block(_) => "is defined twice",
            Local::AwaitedValue(_) => "is a block, but was used above as a value",
            Local::AwaitedBlock(_) => "is a value, but was used above as a block",
        };
        match written_at {
            Some(start) => self.lex.at(start).fault(predicate),
            None => Fault::new(self.builder.pos, format!("the number that this takes {predicate}")),
        }
    }

    fn check_all_defined(&self) -> Result<()> {
        let (locals, mut lex) = (&self.tables.locals, self.lex);
        for &offset in locals.early_uses.iter().take_while(|_| locals.awaited > 0) {
            lex.seek(offset as usize);
            if matches!(locals.names.get(lex.name()), Some(Local::AwaitedValue(_) | Local::AwaitedBlock(_))) {
                return Err(lex.fault("is not defined"));
            }
        }
        Ok(())
    }

    /// What a name stands for. At its first use, `awaited` makes something to stand in for it.
    #[inline]
    fn local(&mut self, (name, start): Written<'a>, awaited: impl FnOnce(&mut Function) -> Local) -> Local {
        let locals = &mut self.tables.locals;
        *locals.names.slot(name).get_or_insert_with(|| {
            locals.early_uses.push(start as u32);
            locals.awaited += 1;
            awaited(&mut self.builder.func)
        })
    }

    /// An operand of a known type.
    pub(super) fn value(&mut self, ty: Type) -> Result<Value> {
        if self.lex.token == Token::Local && !self.builder.in_constant {
            let (start, name) = (self.lex.start, self.lex.take_name()?);
            self.value_named((name, start), ty)
        } else {
            self.constant(ty)
        }
    }

    #[inline]
    pub(super) fn value_named(&mut self, written: Written<'a>, ty: Type) -> Result<Value> {
        match self.local(written, |func| Local::AwaitedValue(func.placeholder(ty))) {
            Local::Value(value) | Local::AwaitedValue(value) if self.builder.func.ty(value) == ty => Ok(value),
            other => Err(self.misused(written.1, other, ty)),
        }
    }

    /// The value of this number, if it is defined already and has this type.
    #[inline]
    pub(super) fn numbered_value(&self, number: u32, ty: Type) -> Option<Value> {
        let Local::Value(value) = self.tables.locals.names.get_dense(number)? else { return None };
        (self.builder.func.ty(value) == ty).then_some(value)
    }

    #[cold]
    fn misused(&self, start: usize, local: Local, wanted: Type) -> Fault {
        match local {
            Local::Value(value) | Local::AwaitedValue(value) => {
                self.mismatch(&self.lex.at(start), self.builder.func.ty(value), wanted)
            }
            _ => self.lex.at(start).fault("is a block, not a value"),
        }
    }

    /// The type of the value that the current token names, if it is known.
    pub(super) fn local_type(&self) -> Option<Type> {
        match self.tables.locals.names.get(self.lex.name())? {
            Local::Value(value) | Local::AwaitedValue(value) => Some(self.builder.func.ty(value)),
            _ => None,
        }
    }

    /// `TYPE VALUE`
    pub(super) fn operand(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    /// `, TYPE VALUE`
    pub(super) fn next_operand(&mut self) -> Result<Value> {
        self.lex.expect(Token::Comma)?;
        self.operand()
    }

    /// `%block`
    pub(super) fn block_name(&mut self) -> Result<Block> {
        if self.lex.token != Token::Local {
            return Err(self.lex.expected("the name of a block"));
        }
        let (start, name) = (self.lex.start, self.lex.take_name()?);
        self.block_named((name, start))
    }

    #[inline]
    pub(super) fn block_named(&mut self, (name, start): Written<'a>) -> Result<Block> {
        match self.local((name, start), |func| Local::AwaitedBlock(func.add_block())) {
            Local::Block(block) | Local::AwaitedBlock(block) => Ok(block),
            _ => Err(self.lex.at(start).fault("is a value, not a block")),
        }
    }

    /// `label %block`
    pub(super) fn label(&mut self) -> Result<Block> {
        self.lex.expect_word("label")?;
        self.block_name()
    }
}
