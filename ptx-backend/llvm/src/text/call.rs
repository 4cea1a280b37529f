//! Calls of functions, intrinsics and inline assembly.

use ptx_ir::fault::{Result, bail};
use ptx_ir::*;
use smallvec::SmallVec;

use super::Parser;
use super::globals::symbol_name;
use super::lexer::{Lexer, Token};
use super::types::Prototype;
use crate::limits;
use crate::lower::Callee;

/// A callee, before its arguments and attributes are known.
enum Target<'a> {
    Value(Value),
    Asm(InlineAsm),
    UndeclaredIntrinsic(Lexer<'a>),
}

pub(super) const DEBUG_INTRINSICS: &[u8] = b"llvm.dbg.";

pub(super) type Args = SmallVec<[Value; 16]>;

impl<'a> Parser<'_, 'a> {
    pub(super) fn call(&mut self) -> Result<Option<Value>> {
        let (flags, result, prototype) = self.call_head()?;
        if self.lex.rest().strip_prefix(b"@").is_some_and(|name| name.starts_with(DEBUG_INTRINSICS)) {
            return self.binding().map(|()| None);
        }
        let target = self.target()?;
        let mut signature = std::mem::take(&mut self.tables.signature);
        signature.result = result;
        let mut args = self.arguments(&mut signature.params)?;
        signature.variadic_after = prototype.map(|it| self.fixed_params(&it, &signature.params)).transpose()?.flatten();
        let attributes = self.call_attributes()?;
        if self.lex.eat(Token::OpenBracket) {
            self.bundles()?;
        }
        let callee = match target {
            Target::Value(value) => Callee::Value(value),
            Target::Asm(asm) => Callee::Asm(asm),
            Target::UndeclaredIntrinsic(name) => Callee::Value(self.declare_intrinsic(&name, &signature)),
        };
        let value = self.builder.call(self.module, callee, &signature, &attributes, flags, &mut args);
        self.tables.signature = signature;
        Ok(value)
    }

    fn bundles(&mut self) -> Result<()> {
        let mut more = !self.lex.eat(Token::CloseBracket);
        while more {
            let (pos, tag) = (self.lex.pos(), self.lex.string()?);
            limits::bundle(pos, &tag)?;
            if *tag == *b"align" {
                let operands = self.arguments(&mut Vec::new())?;
                self.builder.assume_aligned(&operands[1..]);
            } else {
                self.lex.skip_arguments()?;
            }
            more = self.lex.more(Token::CloseBracket)?;
        }
        Ok(())
    }

    /// What stands before the callee.
    pub(super) fn call_head(&mut self) -> Result<(Flags, Param, Option<Prototype>)> {
        let (flags, attributes) = (self.flags(), self.prefix()?.result);
        self.callee_type().map(|(ty, prototype)| (flags, Param { ty, ..attributes }, prototype))
    }

    fn target(&mut self) -> Result<Target<'a>> {
        let first = self.lex;
        Ok(match first.token {
            Token::Global => match self.tables.symbols.get(self.lex.take_name()?) {
                Some(symbol) => Target::Value(self.builder.callee(self.module, symbol)),
                None if symbol_name(&first).starts_with(b"llvm.") => Target::UndeclaredIntrinsic(first),
                None => return Err(first.fault("is not defined")),
            },
            Token::Word if first.text() == b"asm" => Target::Asm(self.inline_asm()?),
            Token::Local => Target::Value(self.value(self.local_type().unwrap_or(Type::PTR))?),
            _ => Target::Value(self.constant(Type::PTR)?),
        })
    }

    pub(super) fn inline_asm(&mut self) -> Result<InlineAsm> {
        let mut side_effects = false;
        while self.lex.token == Token::Word {
            side_effects |= self.lex.text() == b"sideeffect";
            self.lex.advance();
        }
        let template = lossy_text(self.lex.string()?.into_owned());
        self.lex.expect(Token::Comma)?;
        let constraints = lossy_text(self.lex.string()?.into_owned());
        Ok(InlineAsm { template, constraints, side_effects, convergent: false })
    }

    /// The arguments, after a spare entry for the callee.
    fn arguments(&mut self, params: &mut Vec<Param>) -> Result<Args> {
        let mut args = Args::from_slice(&[Value::ANY]);
        params.clear();
        self.lex.expect(Token::OpenParen)?;
        let mut more = !self.lex.eat(Token::CloseParen);
        while more {
            let is_metadata = self.lex.is_word("metadata");
            let param = self.param()?;
            args.push(if is_metadata { self.metadata_argument()? } else { self.value(param.ty)? });
            params.push(param);
            more = self.lex.more(Token::CloseParen)?;
        }
        Ok(args)
    }

    fn metadata_argument(&mut self) -> Result<Value> {
        let is_string = self.lex.token == Token::Bang && self.lex.peek().token == Token::String;
        let text = if is_string && self.lex.eat(Token::Bang) {
            self.lex.string()?
        } else {
            self.skip_to_next_in_list().map(|()| Default::default())?
        };
        Ok(self.builder.func.word(&text))
    }

    /// Checks the arguments against a function type, and returns how many are fixed if it is variadic.
    fn fixed_params(&self, prototype: &Prototype, args: &[Param]) -> Result<Option<u32>> {
        let (pos, fixed) = (self.builder.pos, prototype.params.len());
        if args.len() < fixed || args.len() > fixed && !prototype.variadic {
            bail!(pos, "this call has {} arguments, but its type has {fixed} parameters", args.len());
        }
        match prototype.params.iter().zip(args).find(|(ty, arg)| arg.ty != **ty) {
            Some((&ty, arg)) => Err(self.wrong_type(pos, arg.ty, ty)),
            None => Ok(prototype.variadic.then_some(fixed as u32)),
        }
    }

    fn declare_intrinsic(&mut self, name: &Lexer<'a>, call: &SignatureData) -> Value {
        let fixed = &call.params[..call.variadic_after.map_or(call.params.len(), |count| count as usize)];
        let signature = self.module.intern_signature(&SignatureData {
            result: Param::of(call.result.ty),
            params: fixed.iter().map(|param| Param::of(param.ty)).collect(),
            variadic_after: call.variadic_after,
        });
        let symbol = *self.tables.undeclared.entry((symbol_name(name), signature)).or_insert_with(|| {
            self.module.symbols.push(SymbolData {
                name: symbol_name(name),
                linkage: Linkage::External,
                defined: false,
                retained: false,
                space: Space::GENERIC,
                pos: name.pos(),
                kind: SymbolKind::Function(Declaration { signature, attributes: Attributes::default() }),
            })
        });
        self.builder.callee(self.module, symbol)
    }

    /// Nothing unwinds on a GPU, so this is a call and a jump.
    pub(super) fn invoke(&mut self) -> Result<Option<Value>> {
        let value = self.call()?;
        self.lex.expect_word("to")?;
        let next = self.label()?;
        self.lex.expect_word("unwind")?;
        self.label()?;
        self.builder.terminate(Op::Jump, &[], &[next]);
        Ok(value)
    }

    pub(super) fn landing_pad(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.lex.eat_word("cleanup");
        while self.lex.eat_word("catch") || self.lex.eat_word("filter") {
            self.operand()?;
        }
        Ok(self.builder.landing_pad(ty))
    }
}

fn lossy_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
