//! Compiles LLVM IR to NVIDIA PTX, with no LLVM.
//!
//! ```
//! let ir = "define ptx_kernel void @clear(ptr %p) { store i32 0, ptr %p  ret void }";
//! let output = ptx_backend::compile(ir, &ptx_backend::Options::new("sm_80"))?;
//! assert!(output.ptx.contains(".entry clear"));
//! # Ok::<(), ptx_backend::Error>(())
//! ```
//!
//! A [`Compiler`] also links libraries, and keeps its buffers from one module to the next; a [`Library`] is read once for
//! all of them. The [`builder`] makes kernels from Rust instead, and an [`Output`] has all that a launcher needs to know.

#![warn(missing_docs, missing_debug_implementations)]

mod abi;
pub mod builder;
mod compiler;
mod driver;
mod emit;
mod env;
mod error;
mod expand;
mod library;
mod machine;
mod nvvm;
mod optimize;
mod options;
mod output;
mod regalloc;
mod rules;
mod select;
mod symbols;
mod target;
mod warnings;

pub use compiler::{Compiler, Source, compile};
pub use error::{Error, ErrorKind, Location, Warning};
pub use library::Library;
pub use options::{Abi, Contraction, Division, Options, RegisterAllocation};
pub use output::{Kernel, LaunchBounds, Output, Param};
pub use ptx_ir::progress::function_in_progress;
