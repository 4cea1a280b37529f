//! The optimiser. It does what ptxas cannot, and leaves it scheduling and the allocation of registers.
//!
//! Volatile, atomic and convergent operations are never moved, merged or removed: see [`Effect`](ptx_ir::Effect).

pub(crate) mod arguments;
pub(crate) mod branches;
pub(crate) mod cases;
mod changes;
pub(crate) mod checksums;
pub(crate) mod contract;
pub(crate) mod dead;
pub(crate) mod divide;
mod duplicate;
pub(crate) mod edges;
pub(crate) mod flags;
pub(crate) mod flow;
pub(crate) mod frame;
pub(crate) mod inline;
mod inlined_lines;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod loops;
pub(crate) mod memory;
pub(crate) mod narrow;
pub(crate) mod products;
pub(crate) mod promote;
pub(crate) mod ranges;
pub(crate) mod recursion;
pub(crate) mod simplify;
pub(crate) mod sink;
pub(crate) mod spaces;
pub(crate) mod speculate;
pub(crate) mod strides;
pub(crate) mod tails;
pub(crate) mod thread;
pub(crate) mod vectorize;

pub(crate) use changes::Changes;
