//! Runs PTX text on the CPU, strictly: what a GPU would get wrong in silence is an error or garbage here.
//!
//! ```
//! use ptx_sim::{Device, Launch, Module, Races};
//!
//! let module = Module::parse(
//!     ".entry scale(.param .u64 data, .param .u32 factor) {
//!         .reg .b32 %r<3>;
//!         .reg .b64 %rd;
//!         ld.param.u64 %rd, [data];
//!         ld.param.u32 %r0, [factor];
//!         mov.u32 %r1, %tid.x;
//!         mad.wide.u32 %rd, %r1, 4, %rd;
//!         ld.global.u32 %r2, [%rd];
//!         mul.lo.u32 %r2, %r2, %r0;
//!         st.global.u32 [%rd], %r2;
//!     }",
//! )?;
//! let mut device = Device::new(&module);
//! device.set_races(Races::Report);
//! let data = device.upload(&[1u32, 2, 3]);
//! device.launch("scale", Launch::new(1, 3), &[data.into(), 10u32.into()])?;
//! assert_eq!(device.read::<u32>(data), [10, 20, 30]);
//! assert_eq!(device.counts().global.stores, 3);
//! # Ok::<(), ptx_sim::Error>(())
//! ```
//!
//! Text goes through `syntax` (a tree), `layout` (addresses and initial data) and `decode` (one operation for
//! each instruction) to a `program`, which `exec` runs. It is written from NVIDIA's PTX ISA and shares nothing
//! with the compiler that it checks.

#![warn(missing_docs)]

mod counts;
mod decode;
mod device;
mod error;
mod exec;
mod float;
mod launch;
mod layout;
mod matrix;
mod memory;
mod module;
mod program;
mod races;
mod source;
mod syntax;
mod types;

pub use counts::{Accesses, Counts};
pub use device::{Argument, Buffer, Device, Scalar};
pub use error::{Error, ErrorKind, Position, ThreadId};
pub use launch::{Dim3, Launch};
pub use module::{Kernel, Module, Parameter};
pub use races::Races;
pub use source::SourceLine;
