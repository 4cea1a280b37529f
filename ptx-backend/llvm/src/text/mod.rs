//! Reads the text form of LLVM IR, as LLVM 7 to 23 write it.
//!
//! Anything at the top level may be used before it is defined. So a first walk, which steps over brackets without
//! looking inside, notes where each thing starts; the parser then goes straight to what it needs.

mod access;
mod attributes;
mod bytes;
mod call;
mod constant;
mod debug;
mod function;
mod globals;
mod instruction;
mod keywords;
mod lexer;
mod mentions;
mod metadata;
mod names;
mod number;
mod outline;
mod printed;
mod types;

use lexer::Lexer;
pub(super) use mentions::strike_named;
use names::Names;
use printed::Scanner;
use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Function, Module, Signature, SignatureData, Symbol, Type};
use rustc_hash::FxHashMap;

use super::Body;
use super::alias_tags::{self, Tags};
use super::attributes::FunctionAttributes;
use super::builder::Builder;
use super::debug::Lines;
use super::layout::{Declared, Target};
use super::limits::{Nesting, Splats};
use super::metadata::Node;

/// What is known of an input once its top level is read, and buffers for its bodies.
#[derive(Clone)]
pub(crate) struct Tables<'a> {
    pub layout: Declared,
    lexer: Lexer<'a>,
    types: Names<'a, types::Named>,
    symbols: Names<'a, Symbol>,
    /// Intrinsics that are called and not declared. One name may be called with several types.
    undeclared: FxHashMap<(Box<[u8]>, Signature), Symbol>,
    /// Indices into `groups`.
    group_numbers: Names<'a, u32>,
    groups: Vec<FunctionAttributes>,
    nodes: Names<'a, metadata::Numbered>,
    lines: Lines,
    tags: Tags,
    described_variables: Vec<(Symbol, Node)>,
    definitions: Vec<function::Definition>,
    locals: function::Locals<'a>,
    signature: SignatureData,
    splats: Splats,
    recent_types: types::Recent<'a>,
}

struct Parser<'p, 'a> {
    lex: Lexer<'a>,
    /// Takes the lexer's place along lines that are [`printed`].
    scan: Scanner<'a>,
    tables: &'p mut Tables<'a>,
    module: &'p mut Module,
    builder: Builder,
    nesting: Nesting,
    /// Whether this is the definition of a named type.
    in_named_type: bool,
    /// Whether the last error was about a type that is well-formed, but not supported.
    met_unsupported_type: bool,
    /// What the last typed pointer pointed to.
    pointee: Option<Type>,
}

impl<'p, 'a> Parser<'p, 'a> {
    fn new(tables: &'p mut Tables<'a>, module: &'p mut Module, builder: Builder) -> Self {
        let (lex, nesting) = (tables.lexer, Nesting::default());
        Self {
            lex,
            scan: Scanner::new(lex.input(), module.types.layout.short_spaces),
            tables,
            module,
            builder,
            nesting,
            in_named_type: false,
            met_unsupported_type: false,
            pointee: None,
        }
    }

    /// Reads something elsewhere, and comes back.
    fn at<T>(&mut self, offset: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let here = self.lex.start;
        self.lex.seek(offset);
        let result = read(self)?;
        self.lex.seek(here);
        Ok(result)
    }
}

pub(super) fn open<'a>(
    module: &mut Module,
    input: &'a [u8],
    base: Pos,
    target: Option<Target>,
) -> Result<(Box<Tables<'a>>, Vec<Body>)> {
    let mut tables = Box::new(Tables {
        layout: None,
        lexer: Lexer::new(input, base),
        types: Names::new(input.len()),
        symbols: Names::new(input.len()),
        undeclared: FxHashMap::default(),
        group_numbers: Names::new(input.len()),
        groups: Vec::new(),
        nodes: Names::new(input.len()),
        lines: Lines::default(),
        tags: Tags::default(),
        described_variables: Vec::new(),
        definitions: Vec::new(),
        locals: function::Locals::new(),
        signature: SignatureData::default(),
        splats: Splats::default(),
        recent_types: types::Recent::default(),
    });
    let mut parser = Parser::new(&mut tables, module, Builder::scratch());
    let items = parser.outline()?;
    let bodies = parser.top_level(&items, target)?;
    Ok((tables, bodies))
}

pub(super) fn function(tables: &mut Tables, module: &mut Module, body: Body, func: Function) -> Result<Function> {
    let (builder, definition) = (Builder::new(module, func), std::mem::take(&mut tables.definitions[body.index]));
    let ignores_scopes = tables.tags.declares_scopes(module);
    let mut parser = Parser::new(tables, module, builder);
    parser.body(&definition)?;
    let mut function = parser.builder.finish();
    tables.definitions[body.index] = definition;
    if !ignores_scopes && !tables.undeclared.is_empty() {
        alias_tags::drop_declared_scopes(module, &mut function);
    }
    Ok(function)
}
