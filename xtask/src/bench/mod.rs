//! `cargo xtask bench`: our tools beside LLVM's, on the same inputs in the same run.

mod compile;
mod editor;
mod growth;
mod machine_code;
mod nvvm;
mod tablegen;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use wait4::Wait4;

use crate::{WrongUsage, hosts, tools};

pub fn run(arguments: &[String]) -> Result<()> {
    match arguments {
        [suite] if suite == "tablegen" => tablegen::run(),
        [suite] if suite == "editor" => editor::run(),
        [suite] if suite == "growth" => growth::run(),
        [suite] if suite == "numba" => hosts::bench_numba(),
        [] => compile::run(&tools::project_root().join("examples")),
        [folder] if !folder.starts_with('-') => compile::run(Path::new(folder)),
        _ => Err(WrongUsage.into()),
    }
}

/// What one run of a program took.
#[derive(Clone, Copy)]
struct Cost {
    /// User and system time, which a busy machine disturbs less than the time on the clock.
    cpu: Duration,
    peak_bytes: u64,
}

/// Runs `command`, which must succeed, and discards its output.
fn measure(command: &mut Command) -> Result<Cost> {
    let used = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    ensure!(used.status.success(), "{command:?} failed: {}", used.status);
    Ok(Cost { cpu: used.rusage.utime + used.rusage.stime, peak_bytes: used.rusage.maxrss })
}

/// The fastest of `rounds` runs of each command. They take turns, so that all meet the same machine.
fn best_costs<const N: usize>(mut commands: [Command; N], rounds: usize) -> Result<[Cost; N]> {
    let mut best = [Cost { cpu: Duration::MAX, peak_bytes: 0 }; N];
    for _ in 0..rounds {
        for (best, command) in best.iter_mut().zip(&mut commands) {
            *best = std::cmp::min_by_key(*best, measure(command)?, |cost| cost.cpu);
        }
    }
    Ok(best)
}
