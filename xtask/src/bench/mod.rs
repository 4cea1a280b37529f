//! `cargo xtask bench`: our tools beside LLVM's, on the same inputs in the same run.

mod compile;
mod editor;
mod growth;
mod inputs;
mod latency;
mod machine_code;
mod nvvm;
mod plot;
mod report;
mod tablegen;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use compile::Bench;
use report::{Group, Section};
use wait4::Wait4;

use crate::{WrongUsage, hosts, tools};

pub fn run(arguments: &[String]) -> Result<()> {
    match arguments {
        [suite] if suite == "tablegen" => tablegen::run(),
        [suite] if suite == "editor" => editor::run(),
        [suite] if suite == "growth" => growth::run(),
        [suite] if suite == "numba" => hosts::bench_numba(),
        [] => compilers(&inputs::pinned()?, false),
        [flag] if flag == "--update" => compilers(&inputs::pinned()?, true),
        [folder] if !folder.starts_with('-') => compilers(&inputs::in_folder(Path::new(folder))?, false),
        _ => Err(WrongUsage.into()),
    }
}

/// Prints the tables and draws the plot. With `updates_manual`, they replace those in the README and in `docs/`.
fn compilers(cases: &[inputs::Case], updates_manual: bool) -> Result<()> {
    let [ptxc, example] = release_build()?;
    let bench = Bench::new(ptxc)?;
    let measured = cases.iter().map(|case| bench.measure(case)).collect::<Result<Vec<_>>>()?;
    let mut sections = report::sections(&measured, bench.one_kernel(cases)?);
    sections.push(Section::new("latency", latency::run(&example)?));
    sections.iter().for_each(|section| println!("{}", section.text));

    let folder = if updates_manual { tools::project_root().join("docs") } else { tools::target_dir() };
    let plot = folder.join("compile-time.svg");
    fs::write(&plot, plot::svg(&Group::each(&measured)))?;
    println!("The plot is {}.", plot.display());
    sections.iter().filter(|_| updates_manual).try_for_each(Section::write)
}

/// `ptxc`, and the example that times the library.
fn release_build() -> Result<[PathBuf; 2]> {
    let targets = ["--package", "ptx-backend", "--bin", "ptxc", "--example", "latency"];
    tools::run(tools::cargo().args(["build", "--release"]).args(targets))?;
    let folder = tools::target_dir().join("release");
    Ok(["ptxc", "examples/latency"].map(|name| folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)))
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
