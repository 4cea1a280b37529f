//! Gives variables and functions their addresses, and variables their initial contents.

use rustc_apfloat::Round;
use rustc_hash::FxHashMap;

use crate::error::{Result, error};
use crate::float::Format;
use crate::memory::{
    CODE, CONSTANTS, DYNAMIC_SHARED, DeviceMemory, GlobalMemory, MAX_ALLOCATION, Owner, STATIC_SHARED, Segment, Space,
    write_word,
};
use crate::syntax::{Initialiser, Literal, Variable};
use crate::types::{Kind, Type};

const FUNCTION_ALIGN: u64 = 16;

/// Something with a fixed address. A function is in the generic space.
#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    pub space: Space,
    pub address: u64,
    pub size: usize,
}

impl Symbol {
    pub fn function(index: usize) -> Self {
        Self { space: Space::Generic, address: CODE.start + index as u64 * FUNCTION_ALIGN, size: 0 }
    }
}

/// The index of the function that would be at `address`.
pub(crate) fn function_at(address: u64) -> Option<usize> {
    let is_entry = CODE.contains(&address) && address.is_multiple_of(FUNCTION_ALIGN);
    is_entry.then(|| ((address - CODE.start) / FUNCTION_ALIGN) as usize)
}

/// The module's names, and its memory as it is before any launch.
pub(crate) struct Layout {
    pub symbols: FxHashMap<String, Symbol>,
    pub memory: DeviceMemory,
    pub shared: Segment,
}

impl Layout {
    pub fn new() -> Self {
        let memory = DeviceMemory { global: GlobalMemory::default(), constants: Segment::new(CONSTANTS) };
        Self { symbols: FxHashMap::default(), memory, shared: Segment::new(STATIC_SHARED) }
    }

    /// Finds room for a global, constant or shared variable. One that is defined elsewhere gets no bytes.
    pub fn place(&mut self, variable: &Variable<'_>) -> Result<Symbol> {
        let &Variable { name, position, align, is_extern, .. } = variable;
        let size = if is_extern { 0 } else { variable.size() };
        let (space, address) = match variable.space {
            Some(space @ Space::Shared) if is_extern => (space, Some(DYNAMIC_SHARED.start)),
            Some(space @ Space::Shared) => (space, self.shared.allocate(size, align)),
            Some(space @ (Space::Const | Space::Global)) if size > MAX_ALLOCATION => (space, None),
            Some(space @ Space::Const) => (space, self.memory.constants.insert(&vec![0; size], align)),
            Some(space @ Space::Global) => (space, self.memory.global.allocate(Owner::Module, vec![0; size], align)),
            _ => return Err(error!(Unsupported, "`{name}` must be declared in a function").at(position)),
        };
        let address = address.ok_or_else(|| too_large(variable))?;
        Ok(Symbol { space, address, size })
    }

    /// Writes the initialiser of `variable`, which was placed at `symbol`.
    pub fn initialise(&mut self, variable: &Variable<'_>, symbol: Symbol) -> Result<()> {
        let Some(initialiser) = &variable.initialiser else { return Ok(()) };
        let Some(bytes) = self.memory.get_mut(symbol.space, symbol.address, symbol.size) else {
            return Err(error!(Invalid, "`{}` cannot have an initialiser", variable.name).at(variable.position));
        };
        fill(&self.symbols, bytes, variable.ty, &variable.extents, initialiser).map_err(|e| e.at(variable.position))
    }
}

pub(crate) fn too_large(variable: &Variable<'_>) -> crate::Error {
    error!(Unsupported, "`{}` does not fit in its state space", variable.name).at(variable.position)
}

type Symbols = FxHashMap<String, Symbol>;

fn fill(symbols: &Symbols, bytes: &mut [u8], ty: Type, extents: &[usize], value: &Initialiser<'_>) -> Result<()> {
    match (extents, value) {
        ([extent, inner @ ..], Initialiser::List(elements)) if elements.len() <= *extent => {
            let stride = bytes.len().checked_div(*extent).unwrap_or(0).max(1);
            let mut parts = bytes.chunks_mut(stride).zip(elements);
            parts.try_for_each(|(bytes, element)| fill(symbols, bytes, ty, inner, element))
        }
        ([], _) => scalar(symbols, ty, value).map(|word| write_word(bytes, word)),
        _ => Err(error!(Invalid, "the initialiser does not have the shape of the array")),
    }
}

fn scalar(symbols: &Symbols, ty: Type, value: &Initialiser<'_>) -> Result<u64> {
    match *value {
        Initialiser::Literal(literal) => literal_bits(literal, ty),
        Initialiser::Address { name, generic, offset } => {
            let symbol = symbols.get(name).ok_or_else(|| error!(Invalid, "`{name}` is not declared"))?;
            Ok((symbol.address + if generic { symbol.space.window() } else { 0 }).wrapping_add_signed(offset))
        }
        Initialiser::Masked(mask, ref value) => {
            Ok((scalar(symbols, Type::B64, value)? & mask).unbounded_shr(mask.trailing_zeros()))
        }
        Initialiser::List(_) => Err(error!(Invalid, "a list cannot initialise a scalar")),
    }
}

/// The bits that `literal` stands for where a value of type `ty` is wanted.
pub(crate) fn literal_bits(literal: Literal, ty: Type) -> Result<u64> {
    match (literal, ty.kind, ty.width()) {
        (Literal::Integer(value), Kind::Predicate, _) => Ok((value != 0).into()),
        (Literal::Integer(value), Kind::Bits | Kind::Unsigned | Kind::Signed, _) => Ok(value),
        (Literal::Single(bits), Kind::Bits | Kind::Float(Format::F32), 32) => Ok(bits.into()),
        (Literal::Double(bits), Kind::Bits | Kind::Float(Format::F64), 64) => Ok(bits),
        (Literal::Single(bits), Kind::Float(Format::F64), _) => Ok(Format::F32.decode(bits.into()).to_bits()),
        (Literal::Double(bits), Kind::Float(Format::F32), 32) => {
            Ok(Format::F32.encode(f64::from_bits(bits), Round::NearestTiesToEven))
        }
        _ => Err(error!(Invalid, "a literal does not have the type that is needed")),
    }
}
