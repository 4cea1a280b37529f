//! Runs compiled code, and compares its results with those of plain Rust.

mod edges;
mod examples;
mod long_ranges;
mod neighbours;
mod random;
mod reference;

use std::hash::{DefaultHasher, Hash, Hasher};

/// Saves generated IR that failed a test, and tells where.
fn keep(ir: &str) -> String {
    let mut hasher = DefaultHasher::new();
    ir.hash(&mut hasher);
    let path = format!("{}/failed-{:08x}.ll", env!("CARGO_TARGET_TMPDIR"), hasher.finish() as u32);
    std::fs::write(&path, ir).map_or_else(|error| format!("not saved: {error}"), |()| path)
}
