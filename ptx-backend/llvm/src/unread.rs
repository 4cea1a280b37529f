//! Leaves in the input the bodies that no other function needs, to be read when their turn comes.
//!
//! They are those of the kernels or, in a module that has none, of the exported functions that nothing names.

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Function, Module, Symbol, Table};

use crate::{Body, Reader, Target, layout, text};

/// The bodies of a module that are still to be read. A clone of this reads into a clone of the module.
#[derive(Clone)]
pub struct Unread<'a> {
    reader: Reader<'a>,
    bodies: Vec<Body>,
    input_len: usize,
}

/// As [`module_for`](crate::module_for). `may_wait` sees the symbols, and says whether any body may be left out.
pub fn module_without_roots<'a>(
    target: Target,
    input: &'a [u8],
    base: Pos,
    may_wait: fn(&Module) -> bool,
) -> Result<(Module, Option<Unread<'a>>)> {
    let mut module = Module::default();
    module.debug.wants_variables = target.wants_variables;
    let (mut reader, all) = Reader::open(&mut module, input, base, Some(target))?;
    let may_wait = layout::is_honoured(&module, reader.declared_layout()) && may_wait(&module);
    let roots = if may_wait { roots(&module, &reader, &all) } else { Table::default() };
    let (bodies, others): (Vec<Body>, Vec<Body>) =
        all.into_iter().partition(|body| roots.get(body.symbol) == Some(&true));
    module.functions.reserve(others.len());
    for body in others {
        let function = reader.function(&mut module, body)?;
        module.functions.push(function);
    }
    if target.is_overridden {
        layout::check_overridden(&module, reader.declared_layout(), module.functions.iter())?;
    }
    Ok((module, (!bodies.is_empty()).then_some(Unread { reader, bodies, input_len: input.len() })))
}

/// Bitcode does not tell what a body names until it is read, so only its kernels count.
fn roots(module: &Module, reader: &Reader, bodies: &[Body]) -> Table<Symbol, bool> {
    let mut roots = Table::filled(module.symbols.len(), false);
    bodies.iter().for_each(|body| roots[body.symbol] = module.is_own_kernel(body.symbol));
    if let (Reader::Text(tables), false) = (reader, roots.contains(&true)) {
        bodies.iter().for_each(|body| roots[body.symbol] = !module.symbols[body.symbol].linkage.may_be_dropped());
        module.held_symbols().for_each(|symbol| roots[symbol] = false);
        text::strike_named(tables, &mut roots);
    }
    roots
}

impl Unread<'_> {
    pub fn count(&self) -> usize {
        self.bodies.len()
    }

    /// A rough figure, from the size of the input.
    pub fn expected_insts(&self) -> usize {
        self.input_len / if matches!(self.reader, Reader::Text(_)) { 64 } else { 8 }
    }

    /// It is not verified. It takes the memory of `spare`.
    pub fn body(&mut self, module: &mut Module, index: usize, spare: Option<Function>) -> Result<Function> {
        let body = self.bodies[index];
        let mut func = spare.unwrap_or_else(|| Function::new(body.symbol));
        func.clear(body.symbol);
        self.reader.fill(module, body, func)
    }
}
