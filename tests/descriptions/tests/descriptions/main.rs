//! Tests that are made from the descriptions.

mod extra;
mod intrinsics;
