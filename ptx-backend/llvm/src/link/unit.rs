//! An input that is opened for linking, in a module of its own.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{AliasClass, AliasFacts, DataLayout, Entity, Function, Module, Symbol, verify};

use super::names::{Names, is_visible};
use crate::{Body, Reader, Target, layout};

/// The bytes of a module or a library.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub bytes: &'a [u8],
    /// The position of the first byte.
    pub base: Pos,
    /// Where what is read of these bytes is kept for other links.
    pub cache: Option<&'a Cache>,
}

/// What has been read of one input, for any number of links on any threads.
#[derive(Default)]
pub struct Cache(Mutex<Vec<Reading>>);

/// An input is read with the layout of the module that it is for, so there is one of these for each.
struct Reading {
    layout: DataLayout,
    wants_variables: bool,
    /// `None` for an input with a fault. It is opened for each link, and fails only those that need the faulty part.
    whole: Option<Arc<Contents>>,
}

impl fmt::Debug for Cache {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl Cache {
    /// A process seldom has more than one front end.
    const MAX_READINGS: usize = 4;

    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn read(&self, bytes: &[u8], user: &Module) -> Option<Arc<Contents>> {
        let (layout, wants_variables) = (&user.types.layout, user.debug.wants_variables);
        let mut readings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = readings.iter().find(|it| it.layout == *layout && it.wants_variables == wants_variables) {
            return known.whole.clone();
        }
        let whole = read_whole(bytes, user).map(Arc::new);
        readings.truncate(Self::MAX_READINGS - 1);
        readings.insert(0, Reading { layout: layout.clone(), wants_variables, whole: whole.clone() });
        whole
    }
}

/// Makes every check that a link would, so that none has to be made again.
fn read_whole(bytes: &[u8], user: &Module) -> Option<Contents> {
    let mut module = empty_like(user);
    let (mut reader, bodies) = Reader::open(&mut module, bytes, Pos(0), None).ok()?;
    for body in bodies {
        let function = reader.function(&mut module, body).ok()?;
        module.functions.push(function);
    }
    verify::verify(&module).ok()?;
    layout::check_library(&module, reader.declared_layout(), module.functions.iter()).ok()?;
    // A link that reads less would have classes to spare, and so give other code.
    let has_all_classes = module.alias_classes.add(AliasFacts::default()) != AliasClass::ANY;
    has_all_classes.then(|| Contents::of(module))
}

fn empty_like(user: &Module) -> Module {
    let mut module = Module::default();
    module.types.layout = user.types.layout.clone();
    module.debug.wants_variables = user.debug.wants_variables;
    module
}

pub(super) struct Contents {
    /// Any bodies that it has are verified, and in the order of their symbols.
    pub module: Module,
    /// What it defines for others.
    pub exports: Names,
}

impl Contents {
    fn of(module: Module) -> Self {
        let exports = Names::of(&module, |data| data.defined && is_visible(data));
        Self { module, exports }
    }
}

/// An opened input.
pub struct Unit<'a>(State<'a>);

enum State<'a> {
    /// A body is read when a link asks for it.
    Lazy { contents: Box<Contents>, reader: Reader<'a>, bodies: Vec<Body>, target: Option<Target> },
    /// Its positions count from 0, and stand for those from `base` on.
    Whole { contents: Arc<Contents>, base: Pos },
}

impl<'a> Unit<'a> {
    /// Reads all but the bodies of the module that settles the layout.
    pub fn first(target: Target, input: Input<'a>) -> Result<Self> {
        let mut module = Module::default();
        module.debug.wants_variables = target.wants_variables;
        Self::lazy(module, input, Some(target))
    }

    /// The module has been verified.
    pub fn verified(mut module: Module) -> Self {
        module.functions.sort_by_cached_key(|func| func.symbol.index());
        Self(State::Whole { contents: Arc::new(Contents::of(module)), base: Pos(0) })
    }

    pub(super) fn open(input: Input<'a>, user: &Module) -> Result<Self> {
        match input.cache.and_then(|cache| cache.read(input.bytes, user)) {
            Some(contents) => Ok(Self(State::Whole { contents, base: input.base })),
            None => Self::lazy(empty_like(user), input, None),
        }
    }

    fn lazy(mut module: Module, input: Input<'a>, target: Option<Target>) -> Result<Self> {
        let (reader, bodies) = Reader::open(&mut module, input.bytes, input.base, target)?;
        Ok(Self(State::Lazy { contents: Box::new(Contents::of(module)), reader, bodies, target }))
    }

    pub(super) fn contents(&self) -> &Contents {
        match &self.0 {
            State::Lazy { contents, .. } => contents,
            State::Whole { contents, .. } => contents,
        }
    }

    /// Its symbols and settings.
    pub fn module(&self) -> &Module {
        &self.contents().module
    }

    /// A module with its layout and its target, and nothing in it.
    pub(super) fn blank_module(&self) -> Module {
        let (own, mut blank) = (self.module(), empty_like(self.module()));
        (blank.triple, blank.clang_version) = (own.triple.clone(), own.clang_version);
        (blank.reflect_ftz, blank.reflect_prec_sqrt) = (own.reflect_ftz, own.reflect_prec_sqrt);
        blank
    }

    /// What a position in [`module`](Self::module) is among all the inputs.
    pub(super) fn place(&self, pos: Pos) -> Pos {
        match self.0 {
            State::Lazy { .. } => pos,
            State::Whole { base, .. } => Pos(base.0 + pos.0),
        }
    }

    pub(super) fn is_verified(&self) -> bool {
        matches!(self.0, State::Whole { .. })
    }

    /// The body of a symbol, if it has one, in the terms of [`module`](Self::module). Each is asked for once.
    pub(super) fn body(&mut self, symbol: Symbol) -> Result<Option<Function>> {
        match &mut self.0 {
            State::Lazy { contents, reader, bodies, .. } => {
                let place = bodies.binary_search_by_key(&symbol, |body| body.symbol).ok();
                place.map(|place| reader.function(&mut contents.module, bodies[place])).transpose()
            }
            State::Whole { contents, .. } => {
                let functions = &contents.module.functions;
                Ok(functions.binary_search_by_key(&symbol, |func| func.symbol).ok().map(|it| functions[it].clone()))
            }
        }
    }

    /// Whether the `functions` that were taken from it mean the same in the layout that they were read with.
    pub(super) fn check_layout<'f>(&self, functions: impl Iterator<Item = &'f Function>) -> Result<()> {
        let State::Lazy { contents, reader, target, .. } = &self.0 else { return Ok(()) };
        match target {
            None => layout::check_library(&contents.module, reader.declared_layout(), functions),
            Some(Target { is_overridden: false, .. }) => Ok(()),
            Some(_) => layout::check_overridden(&contents.module, reader.declared_layout(), functions),
        }
    }
}
