//! Tests that are made from the descriptions.

mod accumulations;
mod extra;
mod inline_assembly;
mod intrinsics;
mod modifiers;
