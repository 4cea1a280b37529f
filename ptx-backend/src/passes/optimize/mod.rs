//! The optimiser. It does what ptxas cannot, and leaves it scheduling, unrolling and register allocation.
//!
//! Volatile, atomic and convergent operations are never moved, merged or removed: see [`Effect`](crate::ir::Effect).

pub(super) mod branches;
pub(super) mod dead;
pub(super) mod flow;
pub(super) mod inline;
pub(super) mod layout;
mod memory;
pub(super) mod promote;
pub(super) mod simplify;
pub(super) mod spaces;
pub(super) mod vectorize;
