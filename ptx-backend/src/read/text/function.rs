//! The body of a function: its blocks, and the names of its values.

use super::Parser;
use super::lexer::{Lexer, Name, Token};
use super::names::Names;
use crate::fault::{Fault, Pos, Result, bail};
use crate::ir::{Block, Function, Type, Value};

/// Values and blocks share one set of names.
#[derive(Clone, Copy)]
enum Local {
    Value(Value),
    Block(Block),
    /// Used, and not yet defined.
    AwaitedValue(Value),
    AwaitedBlock(Block),
}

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

/// Where the parts of a definition are in the text.
#[derive(Default)]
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
        const BYTES_PER_INSTRUCTION: usize = 48;
        let locals = &mut self.tables.locals;
        locals.names.reset(body.end - body.start);
        locals.early_uses.clear();
        (locals.next_number, locals.awaited) = (0, 0);
        self.builder.func.reserve((body.end - body.start) / BYTES_PER_INSTRUCTION);
        self.name_params(&body.param_names)?;
        self.lex.seek(body.start);
        self.lex.advance();
        self.block(Some(self.builder.block))?;
        while !self.lex.eat(Token::CloseBrace) {
            if self.lex.word().starts_with(b"uselistorder") {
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
            let name = name.map(|offset| {
                self.lex.seek(offset as usize);
                self.lex
            });
            self.define_value(name.as_ref(), self.builder.func.params[index])?;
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
        let label = (self.lex.token == Token::Label).then_some(self.lex);
        let name = self.new_name(label.as_ref())?;
        let (func, locals) = (&mut self.builder.func, &mut self.tables.locals);
        let slot = locals.names.slot(name);
        let block = match *slot {
            None => entry.unwrap_or_else(|| func.add_block()),
            Some(Local::AwaitedBlock(block)) => {
                locals.awaited -= 1;
                block
            }
            Some(other) => return Err(clash(label.as_ref(), other, self.lex.pos())),
        };
        *slot = Some(Local::Block(block));
        self.lex.eat(Token::Label);
        if entry.is_none() {
            self.builder.start_block(block);
        }
        while !self.builder.is_terminated() {
            self.statement()?;
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        let first = self.lex;
        self.builder.start_instruction(first.pos());
        let name = match first.token {
            Token::Local => {
                self.lex.advance();
                self.lex.expect(Token::Equals)?;
                Some(&first)
            }
            Token::Hash if first.text().starts_with(b"#dbg_") => return self.lex.skip_with_arguments(),
            Token::Label | Token::CloseBrace => {
                bail!(first.pos(), "the block before this must end with `br`, `switch`, `ret` or `unreachable`")
            }
            _ => None,
        };
        match (self.instruction()?, name) {
            (Some(value), _) => self.define_value(name, value)?,
            (None, Some(name)) => return Err(name.fault("names an instruction that has no result")),
            (None, None) => {}
        }
        self.attachments()
    }

    /// The name that is written, or else the next number.
    #[inline]
    fn new_name(&mut self, written: Option<&Lexer<'a>>) -> Result<Name<'a>> {
        let next = &mut self.tables.locals.next_number;
        let name = written.map_or(Name::Number(*next), Lexer::name);
        if let Name::Number(number) = name {
            if let Some(written) = written.filter(|_| number < *next) {
                return Err(written.fault(&format!("is out of order: the next number is {next}")));
            }
            *next = number.saturating_add(1);
        }
        Ok(name)
    }

    fn define_value(&mut self, written: Option<&Lexer<'a>>, value: Value) -> Result<()> {
        let name = self.new_name(written)?;
        match self.tables.locals.names.slot(name).replace(Local::Value(value)) {
            None => {}
            Some(Local::AwaitedValue(early)) => {
                let (func, types) = (&mut self.builder.func, &self.module.types);
                if func.ty(early) != func.ty(value) {
                    let (found, used) = (types.name(func.ty(value)), types.name(func.ty(early)));
                    bail!(self.builder.pos, "this has type `{found}`, but was used above as `{used}`");
                }
                func.replace(early, value);
                self.tables.locals.awaited -= 1;
            }
            Some(other) => return Err(clash(written, other, self.builder.pos)),
        }
        Ok(())
    }

    fn check_all_defined(&self) -> Result<()> {
        let (locals, mut lex) = (&self.tables.locals, self.lex);
        for &offset in locals.early_uses.iter().take_while(|_| locals.awaited > 0) {
            lex.seek(offset as usize);
            if matches!(locals.names.get(&lex.name()), Some(Local::AwaitedValue(_) | Local::AwaitedBlock(_))) {
                return Err(lex.fault("is not defined"));
            }
        }
        Ok(())
    }

    /// What the current token names. At its first use, `awaited` makes something to stand in for it.
    #[inline]
    fn local(&mut self, awaited: impl FnOnce(&mut Function) -> Local) -> Local {
        let locals = &mut self.tables.locals;
        *locals.names.slot(self.lex.name()).get_or_insert_with(|| {
            locals.early_uses.push(self.lex.start as u32);
            locals.awaited += 1;
            awaited(&mut self.builder.func)
        })
    }

    /// An operand of a known type.
    pub(super) fn value(&mut self, ty: Type) -> Result<Value> {
        if self.lex.token != Token::Local || self.builder.in_constant {
            return self.constant(ty);
        }
        let (Local::Value(value) | Local::AwaitedValue(value)) =
            self.local(|func| Local::AwaitedValue(func.placeholder(ty)))
        else {
            return Err(self.lex.fault("is a block, not a value"));
        };
        if self.builder.func.ty(value) != ty {
            return Err(self.mismatch(&self.lex, self.builder.func.ty(value), ty));
        }
        self.lex.advance();
        Ok(value)
    }

    /// The type of the value that the current token names, if it is known.
    pub(super) fn local_type(&self) -> Option<Type> {
        match self.tables.locals.names.get(&self.lex.name())? {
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
        let (Local::Block(block) | Local::AwaitedBlock(block)) =
            self.local(|func| Local::AwaitedBlock(func.add_block()))
        else {
            return Err(self.lex.fault("is a value, not a block"));
        };
        self.lex.advance();
        Ok(block)
    }

    /// `label %block`
    pub(super) fn label(&mut self) -> Result<Block> {
        self.lex.expect_word("label")?;
        self.block_name()
    }
}

#[cold]
fn clash(name: Option<&Lexer>, earlier: Local, pos: Pos) -> Fault {
    let predicate = match earlier {
        Local::Value(_) | Local::Block(_) => "is defined twice",
        Local::AwaitedValue(_) => "is a block, but was used above as a value",
        Local::AwaitedBlock(_) => "is a value, but was used above as a block",
    };
    name.map_or_else(
        || Fault::new(pos, format!("the number that this takes {predicate}")),
        |name| name.fault(predicate),
    )
}
