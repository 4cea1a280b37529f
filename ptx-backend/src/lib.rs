//! Compiles LLVM IR to NVIDIA PTX.
#![allow(dead_code, unused_imports, unused_macros)]

mod fault;
mod ir;
mod link;
mod options;
mod read;
mod verify;

pub use options::{Contraction, Division, Options};
