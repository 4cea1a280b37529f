//! What the tests of compiled code share: the configurations to compile in, NVIDIA's assembler as the judge of
//! what is valid, and a [`Program`] that runs kernels. `docs/testing.md` describes the suites.

#![warn(missing_docs)]

mod program;
mod ptxas;

pub use program::{Argument, Program};
pub use ptxas::assemble;

use ptx_backend::Options;

/// A way to compile that must not change what a program computes.
pub struct Configuration {
    /// What a failure calls it: the flags that choose it.
    pub name: &'static str,
    adjust: fn(&mut Options),
}

/// Every test that runs code runs it in each of these.
pub const CONFIGURATIONS: &[Configuration] = &[
    Configuration { name: "-O0", adjust: |options| options.opt_level = 0 },
    Configuration { name: "-O2", adjust: |options| options.opt_level = 2 },
];

impl Configuration {
    /// A test's own options, changed to this configuration.
    pub fn apply(&self, options: &Options) -> Options {
        let mut options = options.clone();
        (self.adjust)(&mut options);
        options
    }
}

/// The GPU that PTX is for, as in `sm_90a`, and its number.
fn target_of(ptx: &str) -> anyhow::Result<(&str, u32)> {
    let line = ptx.lines().find_map(|line| line.strip_prefix(".target "));
    let name = line.and_then(|line| line.split(',').next()).unwrap_or_default();
    let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse();
    Ok((name, number.map_err(|_| anyhow::anyhow!("the PTX names no target"))?))
}
