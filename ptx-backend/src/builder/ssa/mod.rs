//! The builder for compilers: types are values, and control flow is blocks and branches.
//!
//! A front end learns its types while it runs, so it cannot use the typed layer, which is built on this one. The
//! operations are LLVM's and mean what they do there: integers have no sign, and pointers no element type.
//!
//! ```
//! use ptx_backend::builder::Module;
//! use ptx_backend::builder::ssa::{Access, BinaryOp, Comparison, Type};
//!
//! let mut module = Module::new();
//! module.define_kernel("factorial", &[Type::PTR.into(), Type::I32.into()], |f| {
//!     let (result, n) = (f.param(0), f.param(1));
//!     let (product, counter) = (f.declare_variable(Type::I32), f.declare_variable(Type::I32));
//!     let [test, body, done] = [(); 3].map(|()| f.create_block());
//!     let one = f.int(Type::I32, 1);
//!     f.set_variable(product, one);
//!     f.set_variable(counter, n);
//!     f.jump(test);
//!
//!     f.switch_to_block(test);
//!     let (so_far, i) = (f.get_variable(product), f.get_variable(counter));
//!     let goes_on = f.compare(Comparison::Sgt, i, one);
//!     f.branch(goes_on, body, done);
//!
//!     f.switch_to_block(body);
//!     let (grown, next) = (f.binary(BinaryOp::Mul, so_far, i), f.binary(BinaryOp::Sub, i, one));
//!     f.set_variable(product, grown);
//!     f.set_variable(counter, next);
//!     f.jump(test);
//!
//!     f.switch_to_block(done);
//!     f.store(result, so_far, Access::PLAIN);
//!     f.return_(None);
//! });
//! let output = ptx_backend::Compiler::new(Default::default())?.compile_module(module, &[])?;
//! assert!(!output.ptx.contains(".local"));
//! # Ok::<(), ptx_backend::Error>(())
//! ```
//!
//! No mistake panics. [`compile_module`](crate::Compiler::compile_module) returns the first, with the line of Rust
//! that made it.

mod aggregates;
mod arithmetic;
mod calls;
mod control;
mod function;
mod memory;
mod printf;
mod symbols;
mod types;

pub use arithmetic::{BinaryOp, Comparison, Conversion, FastMath, Overflow};
pub use control::{Block, Unroll};
pub use function::{Builder, Inlining, Value};
pub use memory::{Access, AtomicOp, Variable};
pub use symbols::Symbol;
pub use types::{Parameter, Signature, Space, Type};

use std::sync::atomic::{AtomicU32, Ordering};

/// Tells a handle from those of other functions and modules, whose indices it must not be mixed up with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stamp(u32);

impl Stamp {
    /// That of a scalar or vector type, which belongs to no module.
    const NONE: Self = Self(0);

    fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a module has stamped. Each has a stamp of its own, since a module's clone shares only what came before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stamped {
    Aggregate(ptx_ir::Type),
    Symbol(ptx_ir::Symbol, Option<ptx_ir::Signature>),
}

/// Declares a public enum whose variants each stand for a value of the IR.
macro_rules! mirror {
    ($(#[$doc:meta])* $name:ident: $ir:ty { $($(#[$about:meta])* $variant:ident = $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "a name of LLVM's needs none")]
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        impl $name {
            pub(in crate::builder) const fn ir(self) -> $ir {
                match self {
                    $(Self::$variant => $value,)*
                }
            }
        }
    };
}
use mirror;
