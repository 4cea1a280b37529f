//! The pages that have Rust, which rustdoc runs. `tests/manual` checks all else, and that no page is missing here.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/builder.md")]
mod builder {}

#[doc = include_str!("../../../docs/library.md")]
mod library {}

#[doc = include_str!("../../../docs/tdgen.md")]
mod tdgen {}
