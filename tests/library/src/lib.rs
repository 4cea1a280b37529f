//! Runs the code of the manual as documentation tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
mod library {}
