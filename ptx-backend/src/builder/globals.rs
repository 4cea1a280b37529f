//! Arrays that belong to the module, and last from one launch to the next.

use std::marker::PhantomData;

use ptx_ir::{self as ir, Shape};

use super::space::{Constant, Global, Space};
use super::types::Lowered;
use super::{Body, Literal, Module, Ptr, Type, Value, ssa};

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
        if u32::try_from(len).is_err() {
            self.fail_here(format!("an array has fewer than 2^32 elements, not {len}"));
        }
        let ty = self.array_type(ssa::Type::of::<T>(), len as u64);
        let symbol = match Ptr::<T, S>::IR.space() {
            ir::Space::CONST => self.add_constant(name, ty),
            _ => self.add_global(name, ty),
        };
        self.initialize(symbol, &bytes, &[]);
        Array { name: name.into(), pointer: PhantomData }
    }
}

fn bytes<T: Literal>(elements: &[T]) -> Vec<u8> {
    elements.iter().flat_map(|element| element.bits().to_le_bytes().into_iter().take(T::IR.bytes() as usize)).collect()
}

impl Body {
    /// The address of the first element of one of this module's arrays.
    #[track_caller]
    pub fn address<T: Type, S: Space>(&self, array: &Array<T, S>) -> Value<'_, Ptr<T, S>> {
        let mut builder = self.builder();
        let module = &builder.module;
        let is_alike = |&symbol: &ir::Symbol| {
            let shape = module.ir.variable(symbol).and_then(|variable| module.ir.types.shape(variable.ty));
            matches!(shape, Some(&Shape::Array { element, .. }) if element == T::IR)
                && module.ir.symbols[symbol].space == Ptr::<T, S>::IR.space()
        };
        self.typed(match module.symbols.get(&(array.name.clone(), None)).copied().filter(is_alike) {
            Some(symbol) => {
                let symbol = builder.module.symbol_handle(symbol, None);
                builder.address(symbol)
            }
            None => {
                builder.mistake(ssa::Type::of::<Ptr<T, S>>(), format!("`{}` is an array of another module", array.name))
            }
        })
    }
}
