//! Alias analysis, and the passes that remove loads, stores and copies with it.

pub(crate) mod accesses;
pub(crate) mod alias;
pub(crate) mod align;
pub(crate) mod arms;
pub(crate) mod constants;
pub(crate) mod copies;
pub(crate) mod element;
pub(crate) mod forward;
pub(crate) mod gather;
mod lanes;
pub(crate) mod objects;
pub(crate) mod offsets;
mod overwritten;
pub(crate) mod parameters;
