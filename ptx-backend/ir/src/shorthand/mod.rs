//! What the passes that expand one instruction into many have in common: shorthands on a [`Cursor`] for arithmetic,
//! packing and control flow.
//!
//! The shorthands fold constants and identities as they write, so an expansion can be written for the general case
//! and still be tidy at `-O0`.
//!
//! [`Cursor`]: crate::Cursor

mod arithmetic;
mod float;
mod flow;
mod pack;
mod place;

pub use float::Format;
pub use flow::{expand_with_flow, remove_dead_edges, remove_unreachable};
pub use place::Place;

use crate::Value;

pub type Values = smallvec::SmallVec<[Value; 8]>;
