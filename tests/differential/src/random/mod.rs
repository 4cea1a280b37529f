//! Random programs, aimed at the optimiser: any control flow, slots and buffers accessed through mixed types, index
//! arithmetic, pointers of several spaces, conditions that are tested again, and kernels that share their callees.
//!
//! A program is made with no care for what it does. The interpreter then runs it, removes each instruction that
//! would be undefined, and notes which flags and alignments held, so that the IR can claim them.

mod accesses;
mod exits;
mod generate;
mod interpret;
mod print;
mod program;
mod structured;
mod vectors;
mod walks;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use ptx_backend::Options;
use ptx_harness::{Argument, CONFIGURATIONS, Program};

use interpret::{Byte, Input};

const INPUTS: usize = 3;

/// Tries a test's share of the seeds: the usual ones, or those of a variable such as `SEEDS=1000..5000`.
fn try_seeds(usual: &str, is_own: impl Fn(&u64) -> bool, try_seed: fn(u64) -> Result<()>) {
    let seeds = std::env::var("SEEDS").unwrap_or(usual.into());
    let bounds = seeds.split_once("..").and_then(|(first, end)| Some((first.parse().ok()?, end.parse().ok()?)));
    let (first, end): (u64, u64) = bounds.expect("SEEDS should be written FIRST..END");
    let failure = |seed| try_seed(seed).err().map(|error| format!("seed {seed}: {error:#}\n"));
    let failures: String = (first..end).filter(is_own).filter_map(failure).take(5).collect();
    assert!(failures.is_empty(), "{failures}");
}

fn try_quarter(quarter: u64) {
    try_seeds("0..360", |seed| seed % 4 == quarter, try_seed);
}

fn try_seed(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let mut module = generate::module(rng);
    let kernels = module.iter().filter(|func| func.is_kernel).count();
    let launches: Vec<_> = (0..INPUTS).map(|number| (number % kernels, Input::random(rng))).collect();
    let results = interpret::make_defined(&mut module, &launches);
    let ir = print::module(&module, rng);
    check_each_configuration(&ir, seed, rng, |ptx| {
        launches.iter().zip(&results).try_for_each(|((kernel, input), expected)| check(ptx, *kernel, input, expected))
    })
}

fn check_each_configuration(ir: &str, seed: u64, rng: &mut Rng, check: impl Fn(&str) -> Result<()>) -> Result<()> {
    let mut options = Options::new(["sm_52", "sm_80", "sm_100"][rng.usize(..3)]);
    options.opt_level = rng.u8(2..=3);
    let outcome = CONFIGURATIONS.iter().try_for_each(|configuration| {
        let run = || {
            let compile = || ptx_backend::compile(ir, &configuration.apply(&options));
            let ptx = std::panic::catch_unwind(compile).ok().context("the compiler panicked")??.ptx;
            if seed.is_multiple_of(25) {
                ptx_harness::assemble(&ptx)?;
            }
            check(&ptx)
        };
        run().context(configuration.name)
    });
    outcome.with_context(|| format!("{} -mcpu={} -O{}", crate::keep(ir), options.gpu, options.opt_level))
}

fn check(ptx: &str, kernel: usize, input: &Input, expected: &[Vec<Byte>]) -> Result<()> {
    let mut arguments = input.arguments();
    Program::load(ptx)?.launch(&format!("f{kernel}"), Default::default(), &mut arguments)?;
    for (number, (found, expected)) in arguments.iter().map(Argument::bytes).zip(expected).enumerate() {
        for (offset, (&found, expected)) in found.iter().zip(expected).enumerate() {
            let Byte::Known(expected) = *expected else { continue };
            ensure!(found == expected, "byte {offset} of argument {number} is {found:#x}, not {expected:#x}");
        }
    }
    Ok(())
}

#[test]
fn first_quarter() {
    try_quarter(0);
}

#[test]
fn second_quarter() {
    try_quarter(1);
}

#[test]
fn third_quarter() {
    try_quarter(2);
}

#[test]
fn fourth_quarter() {
    try_quarter(3);
}
