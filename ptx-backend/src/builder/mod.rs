//! Builds kernels from Rust, with no LLVM text.
//!
//! ```
//! use ptx_backend::builder::{Axis, Module, Ptr};
//! use ptx_backend::{Compiler, Options};
//!
//! let mut module = Module::new();
//! module.kernel("saxpy", |f| {
//!     let (len, a) = (f.param::<u32>(), f.param::<f32>());
//!     let (x, y) = (f.param::<Ptr<f32>>(), f.param::<Ptr<f32>>());
//!     let i = f.global_index(Axis::X);
//!     f.if_(i.lt(len), || y.at(i).store(a * x.at(i).load() + y.at(i).load()));
//! });
//! let output = Compiler::new(Options::new("sm_80"))?.compile_module(module, &[])?;
//! assert_eq!(output.kernels[0].params[3].offset, 16);
//! # Ok::<(), ptx_backend::Error>(())
//! ```
//!
//! A closure runs once, while the kernel is built, and each operation on a [`Value`] appends an instruction. So
//! Rust's own `if` and `for` choose and unroll code, while [`Body::if_`] and [`Body::for_`] run on the GPU.
//!
//! Most mistakes are type errors. The rest never panic: the module keeps the first, and
//! [`compile_module`](crate::Compiler::compile_module) returns it with the line of Rust that made it.

mod body;
mod calls;
mod control;
mod globals;
mod memory;
mod types;
mod value;

pub use body::{Axis, Body, Scope};
pub use calls::{Argument, Intrinsic, Results};
pub use control::If;
pub use globals::Array;
pub use memory::Variable;
pub use types::{Bf16, Bits, F16, Float, Integer, Literal, Number, Ptr, Scalar, Type, Vector, space};
pub use value::{Operand, Value};

/// A constant for each intrinsic of the descriptions: `llvm.nvvm.redux.sync.add` is `NVVM_REDUX_SYNC_ADD`.
///
/// Where two names would meet, the one with underscores of its own has them doubled.
pub mod intrinsics {
    use super::Intrinsic;

    include!(concat!(env!("OUT_DIR"), "/intrinsics.rs"));
}

use std::fmt;
use std::panic::Location;

use ptx_ir::fault::{Fault, Pos, Result, bail};
use ptx_ir::{self as ir, Declaration, Linkage, Op, Signature, SignatureData, Space, Symbol, SymbolData, SymbolKind};
use rustc_hash::FxHashMap;

/// A place in Rust that built part of a module. A [`Pos`] is an index into a list of them.
pub(crate) type Site = &'static Location<'static>;

/// Kernels, device functions and arrays, for [`Compiler::compile_module`](crate::Compiler::compile_module).
#[derive(Clone, Default)]
pub struct Module {
    ir: ir::Module,
    sites: Vec<Site>,
    /// An intrinsic has a symbol for each of its overloads.
    symbols: FxHashMap<(Box<str>, Option<Signature>), Symbol>,
    dynamic_shared: Option<Symbol>,
    first_mistake: Option<(Pos, String)>,
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an entry point, which the host launches.
    #[track_caller]
    pub fn kernel(&mut self, name: &str, build: impl FnOnce(&Body)) {
        self.define(name, true, build);
    }

    /// Adds a function that the rest of this module may [`call`](Body::call), wherever it is defined.
    #[track_caller]
    pub fn function(&mut self, name: &str, build: impl FnOnce(&Body)) {
        self.define(name, false, build);
    }

    #[track_caller]
    fn define(&mut self, name: &str, kernel: bool, build: impl FnOnce(&Body)) {
        let (pos, signature) = (self.here(), self.ir.intern_signature(&SignatureData::default()));
        let symbol = self.declare(name, signature, pos);
        let data = &mut self.ir.symbols[symbol];
        (data.pos, data.linkage) = (pos, if kernel { Linkage::External } else { Linkage::Internal });
        if std::mem::replace(&mut data.defined, true) {
            self.fail(pos, format!("`{name}` is defined twice"));
        }
        let body = Body::new(std::mem::take(self), symbol, kernel);
        build(&body);
        *self = body.finish();
    }

    fn declare(&mut self, name: &str, signature: Signature, pos: Pos) -> Symbol {
        if name.is_empty() {
            self.fail(pos, "a function needs a name");
        }
        let overload = name.starts_with("llvm.").then_some(signature);
        *self.symbols.entry((name.into(), overload)).or_insert_with(|| {
            let kind = SymbolKind::Function(Declaration { signature, attributes: Default::default() });
            self.ir.symbols.push(external(name, Space::GENERIC, kind, pos))
        })
    }

    #[track_caller]
    fn here(&mut self) -> Pos {
        if self.sites.last().is_none_or(|&last| !std::ptr::eq(last, Location::caller())) {
            self.sites.push(Location::caller());
        }
        Pos(self.sites.len() as u32 - 1)
    }

    #[cold]
    fn fail(&mut self, pos: Pos, message: impl Into<String>) {
        self.first_mistake.get_or_insert((pos, message.into()));
    }

    pub(crate) fn finish(self) -> (Result<ir::Module>, Vec<Site>) {
        (self.first_mistake.map_or(Ok(self.ir), |(pos, message)| Err(Fault::new(pos, message))), self.sites)
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.ir.functions.iter().map(|func| self.ir.symbols[func.symbol].display_name()).collect();
        out.debug_struct("Module").field("functions", &names).finish_non_exhaustive()
    }
}

fn external(name: &str, space: Space, kind: SymbolKind, pos: Pos) -> SymbolData {
    let name = name.as_bytes().into();
    SymbolData { name, linkage: Linkage::External, defined: false, retained: false, space, pos, kind }
}

/// LLVM lets a call disagree with its callee, and the builder does not. Its positions are those before `end`.
pub(crate) fn check_calls(linked: &ir::Module, end: Pos) -> Result<()> {
    let types = |signature| {
        let SignatureData { params, result, .. } = linked.signature(signature);
        params.iter().chain([result]).map(|param| param.ty)
    };
    let spell = |signature| {
        let mut names: Vec<String> = types(signature).map(|ty| linked.types.name(ty)).collect();
        let result = names.pop().unwrap_or_default();
        format!("({}) -> {result}", names.join(", "))
    };
    for func in linked.functions.iter().filter(|func| linked.symbols[func.symbol].pos < end) {
        for inst in func.all_insts() {
            let Op::Call(called) = func.op(inst) else { continue };
            let Some(callee) = func.symbol_at(func.arg(inst, 0)) else { continue };
            let (name, pos) = (linked.symbols[callee].display_name(), func.pos(inst));
            let Some(&Declaration { signature, ref attributes }) = linked.declaration(callee) else {
                if linked.variable(callee).is_some() {
                    bail!(pos, "`{name}` is an array, not a function");
                }
                continue;
            };
            if attributes.kernel {
                bail!(pos, "`{name}` is a kernel, which only the host can launch");
            }
            if !types(called).eq(types(signature)) {
                bail!(pos, "`{name}` is `{}`, and is called as `{}`", spell(signature), spell(called));
            }
        }
    }
    Ok(())
}
