//! Parses directives, declarations and statements.

use super::lexer::{Cursor, Token};
use super::{Alias, Function, Initialiser, Instruction, LaunchBounds, Module, Operand, Statement, Variable};
use crate::Dim3;
use crate::error::{Result, error};
use crate::memory::Space;
use crate::source::{Mark, SourceMap};
use crate::types::Type;

const MAX_ALIGN: u64 = 1 << 20;

pub(crate) fn parse(text: &str) -> Result<Module<'_>> {
    let mut cursor = Cursor::new(text)?;
    let mut module = Module::default();
    while cursor.token != Token::End {
        if !cursor.skip_annotation()? && !cursor.source_location(&mut module.sources)? {
            cursor.item(&mut module)?;
        }
    }
    Ok(module)
}

impl<'a> Cursor<'a> {
    fn eat_directive(&mut self, name: &str) -> Result<bool> {
        self.eat_token(Token::Dotted(name))
    }

    fn item(&mut self, module: &mut Module<'a>) -> Result<()> {
        let position = self.position();
        if self.eat_directive("version")? {
            let Token::Literal(_) = self.token else { return Err(self.expected("a version")) };
            self.advance()?;
        } else if self.eat_directive("target")? {
            self.separated(Self::name)?;
        } else if self.eat_directive("address_size")? {
            if self.integer()? != 64 {
                return Err(error!(Unsupported, "only `.address_size 64` is supported").at(position));
            }
        } else if self.eat_directive("alias")? {
            let name = self.name()?;
            self.expect(",")?;
            module.aliases.push(Alias { name, target: self.name()?, position });
            self.expect(";")?;
        } else {
            let is_extern = self.linkage()?;
            match self.token {
                Token::Dotted("entry" | "func") => module.functions.push(self.function(&mut module.sources)?),
                _ => module.variables.extend(self.variables(is_extern)?),
            }
        }
        Ok(())
    }

    /// Skips linking directives, and tells whether `.extern` was among them.
    fn linkage(&mut self) -> Result<bool> {
        let mut is_extern = false;
        while let Token::Dotted(linkage @ ("extern" | "visible" | "weak" | "common")) = self.token {
            is_extern |= linkage == "extern";
            self.advance()?;
        }
        Ok(is_extern)
    }

    /// Skips one directive that has no bearing on execution, if there is one.
    fn skip_annotation(&mut self) -> Result<bool> {
        match self.token {
            Token::Dotted("pragma") => self.skip_past(";")?,
            Token::Dotted("section") => self.skip_past("}")?,
            Token::Dotted("attribute") => self.skip_attribute()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn skip_past(&mut self, symbol: &str) -> Result<()> {
        while !self.eat(symbol)? {
            if self.token == Token::End {
                return self.expect(symbol);
            }
            self.advance()?;
        }
        Ok(())
    }

    /// `.attribute(.managed)` or `.attribute(.unified(1, 2))`.
    fn skip_attribute(&mut self) -> Result<()> {
        self.skip_past(")")?;
        self.eat(")").map(drop)
    }

    /// Reads a `.file` or a `.loc`, if there is one. They have no terminator, so they end where their grammar does.
    fn source_location(&mut self, sources: &mut SourceMap) -> Result<bool> {
        let position = self.position();
        if self.eat_directive("loc")? {
            sources.marks.push(Mark { position, file: self.integer()?, line: self.integer()? });
        } else if self.eat_directive("file")? {
            let number = self.integer()?;
            // The path may come as a folder and a name.
            let mut parts = Vec::new();
            while let Token::String(part) = self.token {
                parts.push(part);
                self.advance()?;
            }
            sources.files.insert(number, parts.join("/"));
        } else {
            return Ok(false);
        }
        loop {
            match self.token {
                Token::Literal(_) | Token::Symbol("," | "+") | Token::Name("inlined_at") => {}
                Token::Name("function_name") => self.advance()?,
                _ => return Ok(true),
            }
            self.advance()?;
        }
    }

    fn function(&mut self, sources: &mut SourceMap) -> Result<Function<'a>> {
        let (position, is_kernel) = (self.position(), self.token == Token::Dotted("entry"));
        // The last line of the function before is not this one's.
        sources.marks.push(Mark { position, file: 0, line: 0 });
        self.advance()?;
        self.skip_annotation()?;
        let results = self.parameters()?;
        let name = self.name()?;
        let parameters = self.parameters()?;
        let bounds = self.function_directives(sources)?;
        let body = if self.eat(";")? { None } else { Some(self.block(sources)?) };
        Ok(Function { name, position, is_kernel, results, parameters, bounds, body })
    }

    fn parameters(&mut self) -> Result<Vec<Variable<'a>>> {
        let parameter = |cursor: &mut Self| {
            let shape = cursor.shape(false)?;
            cursor.declarator(&shape)
        };
        if self.eat("(")? { self.list(")", parameter) } else { Ok(Vec::new()) }
    }

    fn function_directives(&mut self, sources: &mut SourceMap) -> Result<LaunchBounds> {
        let mut bounds = LaunchBounds::default();
        while let Token::Dotted(directive) = self.token {
            let bound = match directive {
                "reqntid" => &mut bounds.required_block,
                "maxntid" => &mut bounds.greatest_block,
                "reqnctapercluster" => &mut bounds.required_cluster,
                "minnctapersm"
                | "maxnctapersm"
                | "maxnreg"
                | "maxclusterrank"
                | "explicitcluster"
                | "noreturn"
                | "blocksareclusters"
                | "abi_preserve"
                | "abi_preserve_control" => &mut None,
                _ if self.skip_annotation()? || self.source_location(sources)? => continue,
                _ => break,
            };
            self.advance()?;
            if let Token::Literal(_) = self.token {
                let numbers = self.separated(Self::integer)?;
                let extent = |axis: usize| numbers.get(axis).map_or(1, |&n| n.try_into().unwrap_or(u32::MAX));
                *bound = Some(Dim3::from([0, 1, 2].map(extent)));
            }
        }
        Ok(bounds)
    }

    fn variables(&mut self, is_extern: bool) -> Result<Vec<Variable<'a>>> {
        let shape = self.shape(is_extern)?;
        let variables = self.separated(|cursor| cursor.declarator(&shape))?;
        self.expect(";")?;
        Ok(variables)
    }

    /// The state space, alignment and type that the names of one declaration share.
    fn shape(&mut self, is_extern: bool) -> Result<Shape> {
        let space = match self.token {
            Token::Dotted("reg") => None,
            Token::Dotted(name) if let Some(space) = Space::parse(name) => Some(space),
            _ => return Err(self.expected("a declaration")),
        };
        self.advance()?;
        let (mut ty, mut align, mut vector, mut is_pointer) = (None, None, None, false);
        while let Token::Dotted(word) = self.token {
            if self.skip_annotation()? {
                continue;
            }
            if self.eat_directive("align")? {
                // After `.ptr`, the alignment is that of the memory pointed to.
                let bytes = self.alignment()?;
                align = if is_pointer { align } else { Some(bytes) };
                continue;
            }
            match word {
                "v2" | "v4" | "v8" => vector = word[1..].parse().ok(),
                "ptr" => is_pointer = true,
                "texref" | "samplerref" | "surfref" => ty = Some(Type::B64),
                _ if is_pointer && Space::parse(word).is_some() => {}
                _ => ty = Some(Type::parse(word).ok_or_else(|| self.expected("a type"))?),
            }
            self.advance()?;
        }
        let ty = ty.ok_or_else(|| self.expected("a type"))?;
        let align = align.unwrap_or(1).max(ty.bytes() * vector.unwrap_or(1));
        Ok(Shape { space, is_extern, ty, align, vector })
    }

    fn alignment(&mut self) -> Result<usize> {
        let (position, bytes) = (self.position(), self.integer()?);
        if !bytes.is_power_of_two() || bytes > MAX_ALIGN {
            return Err(error!(Invalid, "an alignment must be a power of two up to {MAX_ALIGN}").at(position));
        }
        Ok(bytes as usize)
    }

    fn declarator(&mut self, shape: &Shape) -> Result<Variable<'a>> {
        let (position, name) = (self.position(), self.name()?);
        let mut range = None;
        if self.eat("<")? {
            range = Some(self.integer()?);
            self.expect(">")?;
        }
        let mut extents = Vec::new();
        while self.eat("[")? {
            extents.push(if self.token == Token::Symbol("]") { 0 } else { self.integer_expression()? as usize });
            self.expect("]")?;
        }
        let &Shape { space, is_extern, ty, align, vector } = shape;
        extents.extend(vector);
        let initialiser = if self.eat("=")? { Some(self.initialiser()?) } else { None };
        if let (Some(extent @ 0), Some(Initialiser::List(elements))) = (extents.first_mut(), &initialiser) {
            *extent = elements.len();
        }
        Ok(Variable { name, position, space, is_extern, ty, align, extents, range, initialiser })
    }

    fn block(&mut self, sources: &mut SourceMap) -> Result<Vec<Statement<'a>>> {
        self.expect("{")?;
        let (mut statements, mut used_bytes) = (Vec::new(), None);
        while !self.eat("}")? {
            let token = self.token;
            match token {
                Token::Symbol("{") => statements.push(Statement::Block(self.nested(|cursor| cursor.block(sources))?)),
                Token::Symbol(";") => self.advance()?,
                Token::Dotted("pragma") => used_bytes = self.pragma()?,
                Token::Dotted(_) if self.skip_annotation()? || self.source_location(sources)? => {}
                Token::Dotted(_) => {
                    let is_extern = self.linkage()?;
                    statements.extend(self.variables(is_extern)?.into_iter().map(Box::new).map(Statement::Variable));
                }
                Token::Name(_) | Token::Symbol("@") => statements.extend(self.label_or_instruction(used_bytes.take())?),
                _ => return Err(self.expected("an instruction or `}`")),
            }
        }
        Ok(statements)
    }

    /// The mask of a `used_bytes_mask`. No other pragma bears on execution.
    fn pragma(&mut self) -> Result<Option<u32>> {
        self.advance()?;
        let mask = if let Token::String(text) = self.token { text.strip_prefix("used_bytes_mask ") } else { None };
        let parse = |mask: &str| mask.strip_prefix("0x").map_or(mask.parse(), |digits| u32::from_str_radix(digits, 16));
        let mask = mask.map(|it| parse(it.trim()).map_err(|_| self.expected("a mask of 32 bits"))).transpose()?;
        self.skip_past(";").map(|()| mask)
    }

    fn label_or_instruction(&mut self, used_bytes: Option<u32>) -> Result<Option<Statement<'a>>> {
        let position = self.position();
        let guard = match self.eat("@")? {
            true if self.eat("!")? => Some(Operand::Not(self.name()?)),
            true => Some(Operand::Name(self.name()?)),
            false => None,
        };
        let name = self.name()?;
        if guard.is_none() && self.eat(":")? {
            let token = self.token;
            return Ok(match token {
                // A call is checked against the function that it reaches, which makes these redundant.
                Token::Dotted("callprototype" | "calltargets") => self.skip_past(";").map(|()| None)?,
                _ if self.eat_directive("branchtargets")? => {
                    Some(Statement::BranchTargets(name, self.list(";", Self::name)?))
                }
                _ => Some(Statement::Label(name, position)),
            });
        }
        let mut modifiers = Vec::new();
        while let Token::Dotted(modifier) = self.token {
            modifiers.push(modifier);
            self.advance()?;
        }
        let operands = self.list(";", if name == "call" { Self::call_operand } else { Self::operand })?;
        Ok(Some(Statement::Instruction(Instruction { position, guard, opcode: name, modifiers, operands, used_bytes })))
    }
}

struct Shape {
    space: Option<Space>,
    is_extern: bool,
    ty: Type,
    align: usize,
    vector: Option<usize>,
}
