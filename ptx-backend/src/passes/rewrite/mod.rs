//! What the passes that expand one instruction into many have in common: shorthands on a [`Cursor`] for arithmetic,
//! packing and control flow.
//!
//! The shorthands fold constants and identities as they write, so an expansion can be written for the general case
//! and still be tidy at `-O0`.
//!
//! [`Cursor`]: crate::ir::Cursor

mod arithmetic;
mod float;
mod flow;
mod memory;
mod pack;

pub(super) use float::Format;
pub(super) use flow::{expand_with_flow, remove_dead_edges, remove_unreachable};
pub(super) use memory::Place;

use crate::ir::Value;

pub(super) type Values = smallvec::SmallVec<[Value; 8]>;
