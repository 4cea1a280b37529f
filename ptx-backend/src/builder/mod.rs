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
//! A front end for another language, whose types are not known until it runs, uses the layer below: [`ssa`].
//!
//! Most mistakes are type errors. The rest never panic: the module keeps the first, and
//! [`compile_module`](crate::Compiler::compile_module) returns it with the line of Rust that made it.

mod atomic;
mod body;
mod calls;
mod check;
mod control;
mod globals;
mod math;
mod memory;
pub mod ssa;
mod types;
mod value;
mod warp;

pub use atomic::Atomic;
pub use body::{Axis, Body, Scope};
pub use calls::{Argument, Intrinsic, Results};
pub(crate) use check::check_calls;
pub use control::If;
pub use globals::Array;
pub use memory::Variable;
pub use ssa::{FastMath, Inlining, Unroll};
pub use types::{Bf16, Bits, F16, Float, Integer, Literal, Number, Ptr, Scalar, Type, Vector, space};
pub use value::{Operand, Value};
pub use warp::Warp;

/// A constant for each intrinsic of the descriptions: `llvm.nvvm.redux.sync.add` is `NVVM_REDUX_SYNC_ADD`.
///
/// Where two names would meet, the one with underscores of its own has them doubled.
///
/// Each gives its signatures, with the instruction that each becomes and what that needs. An integer may have either
/// sign, `const` marks an operand that must be a literal, and an array may be passed as one argument or as several.
pub mod intrinsics {
    use super::Intrinsic;

    include!(concat!(env!("OUT_DIR"), "/intrinsics.rs"));
}

use std::fmt;
use std::panic::Location;

use ptx_ir as ir;
use ptx_ir::fault::{Fault, Pos, Result};
use rustc_hash::FxHashMap;

/// A place in Rust that built part of a module. A [`Pos`] is an index into a list of them.
pub(crate) type Site = &'static Location<'static>;

/// Kernels, device functions and arrays, for [`Compiler::compile_module`](crate::Compiler::compile_module).
#[derive(Clone, Default)]
pub struct Module {
    ir: ir::Module,
    sites: Vec<Site>,
    /// By name, and for an intrinsic by signature too.
    symbols: FxHashMap<(Box<str>, Option<ir::Signature>), ir::Symbol>,
    stamps: FxHashMap<ssa::Stamped, ssa::Stamp>,
    dynamic_shared: Option<ssa::Symbol>,
    records_lines: bool,
    first_mistake: Option<(Pos, String)>,
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        Self::default()
    }

    /// From here on, each instruction is marked in the PTX with the line of Rust that built it. Profilers show those
    /// lines, and so do the simulator's errors.
    pub fn record_source_lines(&mut self) {
        self.records_lines = true;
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
        let symbol = self.declare_function(name, &ssa::Signature::new([ssa::Type::I8; 0], ssa::Type::VOID));
        let body = Body::new(ssa::Builder::new(std::mem::take(self), symbol, kernel));
        build(&body);
        *self = body.finish();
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

    #[cold]
    #[track_caller]
    fn fail_here(&mut self, message: impl Into<String>) {
        let pos = self.here();
        self.fail(pos, message);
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
