//! Arrays that belong to the module, and last from one launch to the next.

use std::marker::PhantomData;

use ptx_ir::{self as ir, Base, Initializer, Shape, SymbolData, SymbolKind};

use super::memory::ARRAY_ALIGN;
use super::space::{Constant, Global, Space};
use super::types::Lowered;
use super::{Body, Literal, Module, Ptr, Type, Value, external};

/// An array of a [`Module`], whose address [`Body::address`] gives.
#[derive(Debug)]
pub struct Array<T, S> {
    name: Box<str>,
    pointer: PhantomData<Ptr<T, S>>,
}

/// Arrays. Each is exported, so the host can read and write it by its name, as with `cuModuleGetGlobal`.
impl Module {
    /// Adds an array in the device's memory, as CUDA's `__device__` does.
    #[track_caller]
    pub fn global_array<T: Literal>(&mut self, name: &str, elements: &[T]) -> Array<T, Global> {
        self.define_array(name, elements.len(), bytes(elements))
    }

    /// Adds an array of zeros in the device's memory. It takes no room in the PTX.
    #[track_caller]
    pub fn zeroed_array<T: Type>(&mut self, name: &str, len: usize) -> Array<T, Global> {
        self.define_array(name, len, Vec::new())
    }

    /// Adds an array that kernels only read, as CUDA's `__constant__` does. A module has room for 64 KiB of them.
    #[track_caller]
    pub fn constant_array<T: Literal>(&mut self, name: &str, elements: &[T]) -> Array<T, Constant> {
        self.define_array(name, elements.len(), bytes(elements))
    }

    #[track_caller]
    fn define_array<T: Type, S: Space>(&mut self, name: &str, len: usize, bytes: Vec<u8>) -> Array<T, S> {
        let pos = self.here();
        let len = u32::try_from(len).unwrap_or_else(|_| {
            self.fail(pos, format!("an array has fewer than 2^32 elements, not {len}"));
            0
        });
        let initializer = Some(Initializer { runs: vec![(0, bytes)], relocations: Vec::new() });
        let variable = ir::Variable { initializer, externally_initialized: true, ..self.array_of(T::IR, len) };
        let data = external(name, Ptr::<T, S>::IR.space(), SymbolKind::Variable(variable), pos);
        let symbol = self.ir.symbols.push(SymbolData { defined: true, ..data });
        if name.is_empty() {
            self.fail(pos, "an array needs a name");
        } else if self.symbols.insert((name.into(), None), symbol).is_some() {
            self.fail(pos, format!("`{name}` already names a function or an array"));
        }
        Array { name: name.into(), pointer: PhantomData }
    }

    pub(super) fn array_of(&mut self, element: ir::Type, len: u32) -> ir::Variable {
        let ty = self.ir.types.intern(Shape::Array { element, len: len.into() });
        let ty = ty.expect("2^32 vectors are within the limits of a type");
        ir::Variable { ty, align: ARRAY_ALIGN, ..Default::default() }
    }
}

fn bytes<T: Literal>(elements: &[T]) -> Vec<u8> {
    elements.iter().flat_map(|element| element.bits().to_le_bytes().into_iter().take(T::IR.bytes() as usize)).collect()
}

impl Body {
    /// The address of the first element of one of this module's arrays.
    #[track_caller]
    pub fn address<T: Type, S: Space>(&self, array: &Array<T, S>) -> Value<'_, Ptr<T, S>> {
        self.value(|state| {
            let (module, pointer) = (&state.module, Ptr::<T, S>::IR);
            let is_alike = |&symbol: &ir::Symbol| {
                let shape = module.ir.variable(symbol).and_then(|variable| module.ir.types.shape(variable.ty));
                matches!(shape, Some(&Shape::Array { element, .. }) if element == T::IR)
                    && module.ir.symbols[symbol].space == pointer.space()
            };
            match module.symbols.get(&(array.name.clone(), None)).copied().filter(is_alike) {
                Some(symbol) => state.func.address(pointer, Base::Symbol(symbol), 0),
                None => {
                    state.fail(format!("`{}` is an array of another module", array.name));
                    state.func.undef(pointer)
                }
            }
        })
    }
}
