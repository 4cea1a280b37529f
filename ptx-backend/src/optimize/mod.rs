//! The optimiser. It does what ptxas cannot, and leaves it scheduling, unrolling and register allocation.
//!
//! Volatile, atomic and convergent operations are never moved, merged or removed: see [`Effect`](ptx_ir::Effect).

mod alias;
pub(crate) mod branches;
pub(crate) mod dead;
pub(crate) mod flow;
pub(crate) mod frame;
pub(crate) mod inline;
pub(crate) mod layout;
pub(crate) mod promote;
mod ranges;
pub(crate) mod simplify;
pub(crate) mod spaces;
pub(crate) mod vectorize;
