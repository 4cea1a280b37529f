//! Tests that are made from the descriptions.

mod intrinsics;
