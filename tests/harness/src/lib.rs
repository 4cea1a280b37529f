//! What the tests of compiled code share: the configurations to compile in, NVIDIA's assembler as the judge of
//! what is valid, and a [`Program`] that runs kernels. `docs/testing.md` describes the suites.

#![warn(missing_docs)]

#[cfg(feature = "gpu")]
pub mod gpu;
mod program;
mod ptxas;

pub use program::{Argument, Program};
pub use ptxas::{assemble, assemble_new_forms, assemble_with_older, param_offsets};

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ptx_backend::{Abi, Options, RegisterAllocation};

/// A way to compile that must not change what a program computes.
pub struct Configuration {
    /// What a failure calls it.
    pub name: &'static str,
    adjust: fn(&mut Options),
}

/// Every test that runs code runs it in each of these.
pub const CONFIGURATIONS: &[Configuration] = &[
    Configuration { name: "unoptimised", adjust: |options| options.opt_level = 0 },
    Configuration { name: "optimised", adjust: |options| options.opt_level = options.opt_level.max(2) },
    Configuration {
        name: "in the register file",
        adjust: |options| (options.abi, options.register_allocation) = (Abi::Registers, RegisterAllocation::File),
    },
];

impl Configuration {
    /// A test's own options, changed to this configuration.
    pub fn apply(&self, options: &Options) -> Options {
        let mut options = options.clone();
        (self.adjust)(&mut options);
        options
    }
}

/// Every `.ll` file below a folder, sorted.
pub fn ir_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        match entry?.path() {
            path if path.is_dir() => found.extend(ir_files(&path)?),
            path => found.extend(path.extension().is_some_and(|it| it == "ll").then_some(path)),
        }
    }
    found.sort();
    Ok(found)
}

/// The GPU that PTX is for, as in `sm_90a`, and its number.
fn target_of(ptx: &str) -> Result<(&str, u32)> {
    let line = ptx.lines().find_map(|line| line.strip_prefix(".target "));
    let name = line.and_then(|line| line.split(',').next()).unwrap_or_default();
    let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>();
    Ok((name, number.context("the PTX names no target")?))
}
