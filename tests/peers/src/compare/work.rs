//! Counts what kernels do in the simulator, from our PTX and from a peer's. `cargo xtask bench` writes the files.

use std::fs;

use anyhow::{Result, bail};
use ptx_sim::Module;

use super::arguments::Trial;
use super::outcome::{Outcome, Precision};
use super::{Builds, PATIENCE};

/// Most kernels of a large file are instances of a few templates.
const MAX_KERNELS: usize = 8;

/// Prints a line for each kernel for which arguments can be guessed: our PTX instructions and accesses to local memory,
/// and then the peer's. The guesses come from llc's PTX, since libNVVM's does not say which parameters are pointers.
pub fn run(arguments: &[String]) -> Result<()> {
    let [llvm, ours, peer] = arguments else { bail!("use `cargo xtask bench`") };
    let their_text = fs::read_to_string(llvm)?;
    let (Ok(theirs), Ok(peer)) = (Module::parse(&their_text), Module::parse(&fs::read_to_string(peer)?)) else {
        return Ok(());
    };
    let ours = vec![("optimised", Module::parse(&fs::read_to_string(ours)?)?)];
    let builds = Builds { precision: Precision::Close, their_text, theirs, ours };
    let kernels = builds.theirs.kernels();
    for kernel in kernels.iter().step_by(kernels.len().div_ceil(MAX_KERNELS).max(1)) {
        let Ok(trials) = builds.find_trials(&kernel.name) else { continue };
        let ours = work(&builds.ours[0].1, &trials)?;
        // The peer may not have the kernel, or may use what the simulator lacks.
        let Ok(theirs) = work(&peer, &trials) else { continue };
        println!("{} {} {} {}", ours[0], ours[1], theirs[0], theirs[1]);
    }
    Ok(())
}

fn work(module: &Module, trials: &[Trial]) -> Result<[u64; 2]> {
    trials.iter().try_fold([0, 0], |[steps, accesses], trial| {
        let counts = Outcome::of(trial, module, PATIENCE)?.counts;
        Ok([steps + counts.instructions, accesses + counts.local.loads + counts.local.stores])
    })
}
