//! The project's chores: `cargo xtask COMMAND`.

fn main() {}
