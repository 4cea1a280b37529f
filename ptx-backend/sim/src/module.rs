//! Loads a module: names first, then data, then code.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::{Result, error};
use crate::layout::{Layout, Symbol, too_large};
use crate::memory::{PARAMETERS, Segment, Space};
use crate::program::{Function, Operation, Program, Rare};
use crate::syntax::{self, LaunchBounds};
use crate::{Dim3, Error, Position, decode};

/// A loaded PTX module. Clones are cheap, and may go to other threads.
#[derive(Clone)]
pub struct Module(pub(crate) Arc<Program>);

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kernels: Vec<_> = self.kernels().iter().map(|kernel| &kernel.name).collect();
        f.debug_struct("Module").field("kernels", &kernels).finish_non_exhaustive()
    }
}

/// An entry point of a [`Module`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Kernel {
    /// The name to launch it by.
    pub name: String,
    /// Its parameters, in order.
    pub parameters: Vec<Parameter>,
    pub(crate) bounds: LaunchBounds,
    pub(crate) function: usize,
    pub(crate) parameter_space: Segment,
}

/// A parameter of a [`Kernel`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in the PTX.
    pub name: String,
    /// Its size in bytes, which the argument must have.
    pub size: usize,
    /// Its alignment in bytes.
    pub align: usize,
    pub(crate) address: u64,
}

impl Kernel {
    /// The block that `.reqntid` demands.
    pub fn required_block(&self) -> Option<Dim3> {
        self.bounds.required_block
    }

    /// The most threads in a block that `.maxntid` allows.
    pub fn max_threads(&self) -> Option<u64> {
        self.bounds.greatest_block.map(Dim3::volume)
    }

    fn new(function: usize, source: &syntax::Function<'_>) -> Result<Self> {
        let mut parameter_space = Segment::new(PARAMETERS);
        let place = |variable: &syntax::Variable<'_>| {
            if variable.space != Some(Space::Param) {
                return Err(error!(Invalid, "a kernel's parameter must be in `.param`").at(variable.position));
            }
            let (size, align) = (variable.size(), variable.align);
            let address = parameter_space.allocate(size, align).ok_or_else(|| too_large(variable))?;
            Ok(Parameter { name: variable.name.to_owned(), size, align, address })
        };
        let parameters = source.parameters.iter().map(place).collect::<Result<_>>()?;
        Ok(Self { name: source.name.to_owned(), parameters, bounds: source.bounds, function, parameter_space })
    }
}

impl Module {
    /// Loads PTX text. An unknown or ill-formed instruction is no error until it is executed.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let module = syntax::parse(text)?;
        let sources = definitions(&module.functions, |f| (f.name, f.position, f.body.is_some()))?;
        let mut layout = lay_out(&module, &sources)?;
        let (mut functions, mut kernels) = (Vec::new(), Vec::new());
        for (index, source) in sources.iter().enumerate() {
            let mut body = None;
            if source.body.is_some() {
                let kernel = source.is_kernel.then(|| Kernel::new(index, source)).transpose()?;
                body = Some(decode::function(source, kernel.as_ref(), &mut layout)?);
                kernels.extend(kernel);
            }
            let name = source.name.to_owned();
            functions.push(Function { name, position: source.position, is_kernel: source.is_kernel, body });
        }
        Ok(Self(Arc::new(Program { functions, kernels, layout, sources: module.sources })))
    }

    /// The kernels that the module defines.
    pub fn kernels(&self) -> &[Kernel] {
        &self.0.kernels
    }

    /// The kernel called `name`.
    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        self.kernels().iter().find(|kernel| kernel.name == name)
    }

    /// The error of each instruction that could not be decoded, and would stop a thread that reached it.
    pub fn undecoded(&self) -> impl Iterator<Item = &Error> {
        let bodies = self.0.functions.iter().filter_map(|function| function.body.as_ref());
        bodies.flat_map(|body| &body.operations).filter_map(|operation| match operation {
            Operation::Rare(rare) if let Rare::Fail(error) = &**rare => Some(error),
            _ => None,
        })
    }
}

fn lay_out(module: &syntax::Module<'_>, functions: &[&syntax::Function<'_>]) -> Result<Layout> {
    let mut layout = Layout::new();
    layout.symbols.extend(functions.iter().enumerate().map(|(i, f)| (f.name.to_owned(), Symbol::function(i))));
    for alias in &module.aliases {
        let undeclared = || error!(Invalid, "`{}` is not a function", alias.target).at(alias.position);
        let target = *layout.symbols.get(alias.target).ok_or_else(undeclared)?;
        layout.symbols.insert(alias.name.to_owned(), target);
    }
    let variables = definitions(&module.variables, |v| (v.name, v.position, !v.is_extern))?;
    for variable in &variables {
        let symbol = layout.place(variable)?;
        if layout.symbols.insert(variable.name.to_owned(), symbol).is_some() {
            return Err(defined_twice(variable.name, variable.position));
        }
    }
    for variable in variables {
        layout.initialise(variable, layout.symbols[variable.name])?;
    }
    Ok(layout)
}

/// One item for each name: its definition if it has one. `describe` tells whether an item is a definition.
fn definitions<'t, T>(items: &'t [T], describe: impl Fn(&'t T) -> (&'t str, Position, bool)) -> Result<Vec<&'t T>> {
    let mut indices = FxHashMap::default();
    let mut chosen = Vec::new();
    for item in items {
        let (name, position, is_definition) = describe(item);
        let index = *indices.entry(name).or_insert(chosen.len());
        match chosen.get_mut(index) {
            None => chosen.push(item),
            Some(_) if !is_definition => {}
            Some(earlier) if describe(earlier).2 => return Err(defined_twice(name, position)),
            Some(earlier) => *earlier = item,
        }
    }
    Ok(chosen)
}

pub(crate) fn defined_twice(name: &str, position: Position) -> Error {
    error!(Invalid, "`{name}` is defined twice").at(position)
}
