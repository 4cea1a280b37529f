//! Reads LLVM IR, as text or as bitcode, straight into a [`Module`].
//!
//! Both formats are read in two steps: everything but the bodies of functions, then each body on request. So a body
//! finds every symbol, attribute and piece of metadata known already, and a library costs only what is used of it.
//!
//! The format's own code only decodes. What the two have in common, such as the lowering of instructions and the
//! meaning of attributes and metadata, is in the files beside this one.
//!
//! A reader checks what it must to build the IR. The rest is for [`ptx_ir::verify`].

mod alias_tags;
mod attributes;
mod bitcode;
mod builder;
mod debug;
mod initializer;
mod layout;
mod limits;
pub mod link;
mod lower;
mod metadata;
mod sniff;
mod suggest;
#[cfg(test)]
mod tests;
mod text;
mod unread;

pub use layout::Target;
use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Function, Module, Symbol};
use sniff::Format;
pub use unread::{Unread, module_without_roots};

/// Reads all of `input`, whose first byte is at `base`.
pub fn module(input: &[u8], base: Pos) -> Result<Module> {
    module_for(Target::default(), input, base)
}

/// As [`module`], with what the user has said of the target.
pub fn module_for(target: Target, input: &[u8], base: Pos) -> Result<Module> {
    module_without_roots(target, input, base, |_| false).map(|(module, _)| module)
}

/// The body of a function, still to be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub symbol: Symbol,
    /// Into its reader's list.
    index: usize,
}

/// An input whose symbols are in a module, and whose bodies are still to be read.
#[derive(Clone)]
pub(crate) enum Reader<'a> {
    Text(Box<text::Tables<'a>>),
    Bitcode(Box<bitcode::Tables<'a>>),
}

impl<'a> Reader<'a> {
    /// Reads the symbols of `input` into an empty `module`. A library has no `target`. The bodies are in order of symbol.
    pub fn open(module: &mut Module, input: &'a [u8], base: Pos, target: Option<Target>) -> Result<(Self, Vec<Body>)> {
        if input.len() as u64 + u64::from(base.0) >= u64::from(u32::MAX) {
            bail!(Unsupported: base, "the input is too large: all inputs together must be less than 4 GiB");
        }
        let (format, range) = sniff::format(input, base)?;
        let (base, input) = (Pos(base.0 + range.start as u32), &input[range]);
        match format {
            Format::Text => match text::open(module, input, base, target) {
                Ok((tables, bodies)) => Ok((Self::Text(tables), bodies)),
                Err(fault) => Err(sniff::other_language(input, base).unwrap_or(fault)),
            },
            Format::Bitcode => {
                bitcode::open(module, input, base, target).map(|(tables, bodies)| (Self::Bitcode(tables), bodies))
            }
        }
    }

    pub fn declared_layout(&self) -> &layout::Declared {
        match self {
            Self::Text(tables) => &tables.layout,
            Self::Bitcode(tables) => &tables.layout,
        }
    }

    pub fn function(&mut self, module: &mut Module, body: Body) -> Result<Function> {
        self.fill(module, body, Function::new(body.symbol))
    }

    /// The same, into an empty function.
    fn fill(&mut self, module: &mut Module, body: Body, func: Function) -> Result<Function> {
        let _working = ptx_ir::progress::enter(module, body.symbol);
        match self {
            Self::Text(tables) => text::function(tables, module, body, func),
            Self::Bitcode(tables) => bitcode::function(tables, module, body, func),
        }
    }
}
