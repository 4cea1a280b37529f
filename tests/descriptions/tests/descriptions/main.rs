//! Tests that are made from the descriptions, or that edit them.

mod intrinsics;
mod tutorial;
