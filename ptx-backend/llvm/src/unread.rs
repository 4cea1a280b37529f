//! Leaves the bodies of kernels in the input, to be read when their turn comes. No other function needs them.

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Function, Module};

use crate::{Body, Reader, Target, layout};

/// The kernels of a module that are still to be read. A clone of this reads into a clone of the module.
#[derive(Clone)]
pub struct Unread<'a> {
    reader: Reader<'a>,
    bodies: Vec<Body>,
    input_len: usize,
}

/// As [`module_for`](crate::module_for). `may_wait` sees the symbols, and says whether the kernels may be left out.
pub fn module_without_kernels<'a>(
    target: Target,
    input: &'a [u8],
    base: Pos,
    may_wait: fn(&Module) -> bool,
) -> Result<(Module, Option<Unread<'a>>)> {
    let mut module = Module::default();
    module.debug.wants_variables = target.wants_variables;
    let (mut reader, all) = Reader::open(&mut module, input, base, Some(target))?;
    let may_wait = layout::is_honoured(&module, reader.declared_layout()) && may_wait(&module);
    let (bodies, others): (Vec<Body>, Vec<Body>) =
        all.into_iter().partition(|body| may_wait && module.is_own_kernel(body.symbol));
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

impl Unread<'_> {
    pub fn count(&self) -> usize {
        self.bodies.len()
    }

    /// A rough figure, from the size of the input.
    pub fn expected_insts(&self) -> usize {
        self.input_len / if matches!(self.reader, Reader::Text(_)) { 64 } else { 8 }
    }

    /// Each can be read once. It is not verified.
    pub fn kernel(&mut self, module: &mut Module, index: usize) -> Result<Function> {
        self.reader.function(module, self.bodies[index])
    }
}
