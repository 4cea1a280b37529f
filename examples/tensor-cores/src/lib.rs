//! Two kernels for the tensor cores of sm_80 and later. The folder `cuda` has the same two in CUDA, to compare with.

mod attention;
mod matmul;
mod tile;

pub use attention::{HEAD, attention};
pub use matmul::matmul;
pub use tile::{SIDE, THREADS};
