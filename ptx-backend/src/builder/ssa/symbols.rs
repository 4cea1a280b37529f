//! The functions and variables of a module.

use ptx_ir::fault::Pos;
use ptx_ir::{self as ir, Align, Declaration, Initializer, Linkage, Relocation, SymbolData, SymbolKind};

use super::{Builder, Parameter, Signature, Stamp, Stamped, Type};
use crate::builder::Module;

/// Variables suit the widest access, so that neighbouring ones can be merged.
pub(super) const VARIABLE_ALIGN: Align = Align::of(16);
const POINTER_BYTES: u64 = 8;

/// A function or a variable of a [`Module`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    id: ir::Symbol,
    /// That with which a function was declared.
    pub(super) signature: Option<ir::Signature>,
    stamp: Stamp,
}

/// Functions, for [compilers](super).
impl Module {
    /// Names a function, so that it can be called before it is defined. One that this module never defines comes
    /// from a library, or is listed in [`Output::unresolved`](crate::Output::unresolved).
    #[track_caller]
    pub fn declare_function(&mut self, name: &str, signature: &Signature) -> Symbol {
        let signature = self.signature(signature);
        if name.is_empty() {
            self.fail_here("a function needs a name");
        }
        let pos = self.here();
        // An intrinsic has a symbol for each of its overloads.
        let overload = name.starts_with("llvm.").then_some(signature);
        let id = *self.symbols.entry((name.into(), overload)).or_insert_with(|| {
            let kind = SymbolKind::Function(Declaration { signature, attributes: Default::default() });
            self.ir.symbols.push(external(name, ir::Space::GENERIC, kind, pos))
        });
        self.symbol_handle(id, Some(signature))
    }

    /// Gives a declared function its body, and returns what `build` does.
    #[track_caller]
    pub fn define_function<R>(&mut self, function: Symbol, build: impl FnOnce(&mut Builder) -> R) -> R {
        let mut builder = Builder::new(std::mem::take(self), function, false);
        let result = build(&mut builder);
        *self = builder.finish();
        result
    }

    /// Adds an entry point, which the host launches, and returns what `build` does.
    #[track_caller]
    pub fn define_kernel<R>(&mut self, name: &str, params: &[Parameter], build: impl FnOnce(&mut Builder) -> R) -> R {
        let kernel = self.declare_function(name, &Signature::new(params.iter().copied(), Type::VOID));
        let mut builder = Builder::new(std::mem::take(self), kernel, true);
        let result = build(&mut builder);
        *self = builder.finish();
        result
    }
}

/// Variables, for [compilers](super). [`Builder::address`] gives a pointer into the variable's own space.
impl Module {
    /// Adds a variable of zeros in the device's memory, which the host can reach by its name.
    #[track_caller]
    pub fn add_global(&mut self, name: &str, ty: Type) -> Symbol {
        self.add_exported(name, ir::Space::GLOBAL, ty)
    }

    /// The same in constant memory, of which a module has 64 KiB.
    #[track_caller]
    pub fn add_constant(&mut self, name: &str, ty: Type) -> Symbol {
        self.add_exported(name, ir::Space::CONST, ty)
    }

    /// Adds a variable that the threads of a block share. It starts undefined.
    #[track_caller]
    pub fn add_shared(&mut self, ty: Type) -> Symbol {
        let variable = self.variable_of(ty);
        self.add_internal("$shared", ir::Space::SHARED, variable)
    }

    /// The one shared array whose size is given at the launch.
    #[track_caller]
    pub fn dynamic_shared(&mut self) -> Symbol {
        if let Some(known) = self.dynamic_shared {
            return known;
        }
        let ty = self.array_type(Type::I8, 0);
        let kind = SymbolKind::Variable(self.variable_of(ty));
        let data = external("$dynamic_shared", ir::Space::SHARED, kind, self.here());
        let id = self.ir.symbols.push(data);
        let symbol = self.symbol_handle(id, None);
        *self.dynamic_shared.insert(symbol)
    }

    /// Adds a text, ended by a zero byte, to the device's memory. It must not be written.
    #[track_caller]
    pub fn add_string(&mut self, text: &str) -> Symbol {
        let ty = self.array_type(Type::I8, text.len() as u64 + 1);
        let initializer = Some(Initializer { runs: vec![(0, text.into())], relocations: Vec::new() });
        let variable = ir::Variable { ty: ty.ir, initializer, constant: true, ..Default::default() };
        self.add_internal("$string", ir::Space::GLOBAL, variable)
    }

    /// Sets the first bytes of a global or constant variable. Each of `pointers` then puts a symbol's generic address
    /// at an offset that is a multiple of 8, as a table of functions needs.
    #[track_caller]
    pub fn initialize(&mut self, variable: Symbol, bytes: &[u8], pointers: &[(u64, Symbol)]) {
        let Some(id) = self.symbol(variable) else { return };
        let Some(variable) = self.ir.variable(id).filter(|it| it.externally_initialized) else {
            return self.fail_here("only a global or a constant variable can be initialised");
        };
        let size = self.ir.types.size(variable.ty);
        if bytes.len() as u64 > size {
            return self.fail_here(format!("{} bytes do not fit a variable of {size}", bytes.len()));
        }
        let mut pointers = pointers.to_vec();
        pointers.sort_by_cached_key(|&(offset, _)| offset);
        let mut initializer = Initializer::default();
        let mut filled = 0;
        let run = |from: u64, to: u64| {
            let part = bytes.get(from as usize..bytes.len().min(to as usize));
            part.filter(|part| !part.is_empty()).map(|part| (from, part.to_vec()))
        };
        for (offset, target) in pointers {
            let Some(symbol) = self.symbol(target) else { return };
            if offset < filled || !offset.is_multiple_of(POINTER_BYTES) || offset.saturating_add(POINTER_BYTES) > size {
                return self
                    .fail_here(format!("a variable of {size} bytes has no free place for a pointer at {offset}"));
            }
            initializer.runs.extend(run(filled, offset));
            let relocation = Relocation { offset, bytes: 8, symbol, addend: 0, space: ir::Space::GENERIC };
            initializer.relocations.push(relocation);
            filled = offset + POINTER_BYTES;
        }
        initializer.runs.extend(run(filled, size));
        if let SymbolKind::Variable(variable) = &mut self.ir.symbols[id].kind {
            variable.initializer = Some(initializer);
        }
    }

    #[track_caller]
    fn variable_of(&mut self, ty: Type) -> ir::Variable {
        let ty = self.sized(ty);
        ir::Variable { ty, align: self.ir.types.align(ty).max(VARIABLE_ALIGN), ..Default::default() }
    }

    #[track_caller]
    fn add_exported(&mut self, name: &str, space: ir::Space, ty: Type) -> Symbol {
        let initializer = Some(Initializer::default());
        let variable = ir::Variable { initializer, externally_initialized: true, ..self.variable_of(ty) };
        let data = external(name, space, SymbolKind::Variable(variable), self.here());
        let id = self.ir.symbols.push(SymbolData { defined: true, ..data });
        if name.is_empty() {
            self.fail_here("a variable needs a name");
        } else if self.symbols.insert((name.into(), None), id).is_some() {
            self.fail_here(format!("`{name}` already names a function or a variable"));
        }
        self.symbol_handle(id, None)
    }

    #[track_caller]
    fn add_internal(&mut self, name: &str, space: ir::Space, variable: ir::Variable) -> Symbol {
        let data = external(name, space, SymbolKind::Variable(variable), self.here());
        let id = self.ir.symbols.push(SymbolData { defined: true, linkage: Linkage::Internal, ..data });
        self.symbol_handle(id, None)
    }

    pub(in crate::builder) fn symbol_handle(&mut self, id: ir::Symbol, signature: Option<ir::Signature>) -> Symbol {
        Symbol { id, signature, stamp: self.stamp(Stamped::Symbol(id, signature)) }
    }

    /// The IR's symbol, unless it is a mistake to use this one here.
    #[track_caller]
    pub(super) fn symbol(&mut self, symbol: Symbol) -> Option<ir::Symbol> {
        let is_own = self.stamps.get(&Stamped::Symbol(symbol.id, symbol.signature)) == Some(&symbol.stamp);
        if !is_own {
            self.fail_here("this uses a function or a variable of another module");
        }
        is_own.then_some(symbol.id)
    }
}

fn external(name: &str, space: ir::Space, kind: SymbolKind, pos: Pos) -> SymbolData {
    let name = name.as_bytes().into();
    SymbolData { name, linkage: Linkage::External, defined: false, retained: false, space, pos, kind }
}
