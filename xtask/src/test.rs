//! `cargo xtask test`: every test of the workspace, with the ptxas that they need.

use anyhow::Result;

use crate::tools;

/// The arguments go to `cargo test`, so a name picks the tests that have it.
pub fn run(arguments: &[String]) -> Result<()> {
    let mut cargo = tools::cargo();
    cargo.args(["test", "--workspace", "--no-fail-fast"]).args(arguments);
    tools::run(cargo.env("PTXAS", tools::ptxas()?))
}
