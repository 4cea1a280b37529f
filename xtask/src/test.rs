//! The commands that test: `test`, `gpu-test`, `fuzz` and `compare`.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools;

/// Every test of the workspace. The arguments go to `cargo test`, so a name picks the tests that have it.
pub fn run(arguments: &[String]) -> Result<()> {
    tools::run(cargo_test()?.arg("--workspace").args(arguments))
}

/// The tests that run kernels, on a GPU.
pub fn on_gpu(arguments: &[String]) -> Result<()> {
    let mut find_gpu = tools::cargo();
    find_gpu.args(["run", "--package", "ptx-harness", "--features", "gpu", "--bin", "find-gpu"]);
    ensure!(find_gpu.status()?.success(), "no test was run; `cargo xtask test` needs no GPU");
    let mut cargo = cargo_test()?;
    cargo.args(["ptx-harness", "ptx-filetests", "ptx-differential"].iter().flat_map(|name| ["--package", name]));
    tools::run(cargo.args(["--features", "ptx-harness/gpu"]).args(arguments).env("PTX_TEST_GPU", "1"))
}

fn cargo_test() -> Result<Command> {
    let mut cargo = tools::cargo();
    cargo.args(["test", "--no-fail-fast"]).env("PTXAS", tools::ptxas()?).env("OLDER_PTXAS", tools::older_ptxas()?);
    cargo.env("CUOBJDUMP", tools::cuobjdump()?);
    Ok(cargo)
}

pub fn fuzz(arguments: &[String]) -> Result<()> {
    beside_peers("fuzz", &[("CLANG", "clang"), ("LLC", "llc")], arguments)
}

pub fn compare(arguments: &[String]) -> Result<()> {
    beside_peers("compare", &[("LLC", "llc"), ("LLVM_LINK", "llvm-link")], arguments)
}

/// Runs a command of `tests/peers`, which has the backend with its debug assertions, in the user's own directory.
fn beside_peers(command: &str, peers: &[(&str, &str)], arguments: &[String]) -> Result<()> {
    let mut cargo = tools::cargo();
    for (variable, tool) in peers {
        cargo.env(variable, tools::llvm_tool(tool)?);
    }
    cargo.current_dir(std::env::current_dir()?).args(["run", "--package", "ptx-peers", "--", command]);
    tools::run(cargo.args(arguments))
}
