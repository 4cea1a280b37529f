//! Every operation on every type, at the values where operations go wrong, in registers and as constants.
//!
//! A suite is compiled in batches, for an old and a new GPU and in every configuration. It also notes the records
//! that chose its instructions, so that `coverage` can name a pattern whose results nothing checks.

mod atomics;
mod blame;
mod control;
mod conversions;
mod coverage;
mod floats;
mod integers;
mod kernel;
mod memory;
mod nvvm_floats;
mod nvvm_integers;
mod nvvm_matrices;
mod nvvm_memory;
mod nvvm_small_floats;
mod nvvm_threads;
mod operation;
mod script;

use std::fmt::Display;
use std::sync::LazyLock;

use anyhow::{Error, Result};
use ptx_backend::Options;
use ptx_harness::{CONFIGURATIONS, Program};

use blame::{Listing, Tally};
use kernel::Kernel;
use operation::Operation;
use script::Script;

/// The old one has no half arithmetic and no memory model, so it gets the expansions.
const GPUS: [u32; 2] = [52, 100];
const BATCH: usize = 64;

#[derive(Default)]
struct Report {
    failures: Vec<String>,
    records: Tally,
    skips_ptxas: bool,
}

/// Each suite runs once, for its own test or for `coverage`, whichever comes first.
macro_rules! suites {
    ($($name:ident: $report:expr,)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        static SUITES: [LazyLock<Report>; NAMES.len()] = [$(LazyLock::new(|| $report)),*];
        $(#[test]
        fn $name() {
            assert_passes(stringify!($name));
        })*
    };
}

suites! {
    native_integers: try_operations(&GPUS, integers::operations(integers::NATIVE)),
    narrow_integers: try_operations(&GPUS[1..], integers::operations(integers::NARROW)),
    wide_integers: try_operations(&GPUS[1..], integers::operations(integers::WIDE)),
    integer_vectors: try_operations(&GPUS[1..], integers::operations(integers::VECTORS)),
    integer_idioms: try_operations(&GPUS, integers::idioms()),
    divisions_by_constants: try_operations(&GPUS[1..], integers::divisions()),
    native_floats: try_operations(&GPUS, floats::operations(floats::NATIVE)),
    half_floats: try_operations(&[52, 80, 100], floats::operations(floats::HALVES)),
    float_pairs: try_operations(&GPUS[1..], floats::pairs_and_mixtures()),
    quad_floats: try_operations(&GPUS[1..], floats::quads()),
    approximations: try_operations(&GPUS[1..], floats::approximations()),
    conversions: try_operations(&GPUS, conversions::operations()),
    atomics: try_operations(&GPUS, atomics::operations(&[8, 16, 32, 64])),
    wide_atomics: try_operations(&GPUS[1..], atomics::operations(&[128])),
    nvvm_integers: try_operations(&GPUS[1..], nvvm_integers::operations()),
    nvvm_floats: try_operations(&GPUS[1..], nvvm_floats::operations()),
    nvvm_small_floats: try_operations(&["100a"], nvvm_small_floats::operations()),
    nvvm_rubin_floats: try_operations(&["107a"], nvvm_small_floats::after_ptx_9()),
    nvvm_threads: try_scripts("100a", nvvm_threads::scripts()),
    nvvm_unmasked: try_scripts("52", nvvm_threads::unmasked()),
    nvvm_memory: try_scripts("100a", nvvm_memory::scripts()),
    nvvm_matrices: try_scripts("100a", nvvm_matrices::scripts()),
    control_and_stack: try_scripts("100a", control::scripts()),
    loads_and_stores: try_accesses(),
}

fn assert_passes(suite: &str) {
    let report = &SUITES[NAMES.iter().position(|&name| name == suite).expect("it is listed")];
    let (count, first) = (report.failures.len(), &report.failures[..report.failures.len().min(20)]);
    assert!(count == 0, "{count} failures.\n{}\n{}", report.records.suspects(), first.join("\n"));
}

fn try_operations(gpus: &[impl Display + Copy], operations: Vec<Operation>) -> Report {
    let mut report = Report::default();
    for (first, batch) in (0..).step_by(BATCH).zip(operations.chunks(BATCH)) {
        let tables: Vec<_> = batch.iter().map(Operation::table).collect();
        let (mut ir, mut kernels) = (kernel::PRELUDE.to_owned(), Vec::new());
        for (number, (operation, table)) in (first..).zip(batch.iter().zip(&tables)) {
            assert!(!table.is_empty(), "`{}` is never defined", operation.typed_text());
            kernels.extend(Kernel::all(number, operation, table));
        }
        kernels.iter().try_for_each(|kernel| kernel.write(&mut ir)).expect("a string takes any text");
        gpus.iter().for_each(|&gpu| report.try_module(gpu, &ir, &kernels));
    }
    report
}

/// `cargo xtask verify-defs` assembles these instructions, which takes long enough not to do it twice.
fn try_scripts(gpu: &str, scripts: Vec<Script>) -> Report {
    let mut report = Report { skips_ptxas: true, ..Report::default() };
    let numbered: Vec<(usize, &Script)> = scripts.iter().enumerate().collect();
    for batch in numbered.chunks(BATCH) {
        let ir = batch
            .iter()
            .fold([script::PRELUDE, control::CALLEES].concat(), |ir, (number, script)| ir + &script.kernel(*number));
        report.try_module(gpu, &ir, batch);
    }
    report
}

fn try_accesses() -> Report {
    let mut report = Report::default();
    for gpu in GPUS {
        let accesses = memory::accesses(gpu);
        let ir = memory::module(&accesses).expect("a string takes any text");
        report.try_module(gpu, &ir, &accesses);
    }
    report
}

/// A kernel, with its inputs and what it must give.
trait Trial {
    fn name(&self) -> String;
    fn run(&self, program: &mut Program) -> Result<()>;
}

impl Report {
    fn try_module(&mut self, gpu: impl Display, ir: &str, trials: &[impl Trial]) {
        let mut options = Options::new(format!("sm_{gpu}"));
        options.explain = true;
        for configuration in CONFIGURATIONS {
            let errors = self.try_once(ir, &configuration.apply(&options), trials).unwrap_or_else(|error| vec![error]);
            if !errors.is_empty() {
                let label = format!("sm_{gpu}, {}, {}", configuration.name, crate::keep(ir));
                self.failures.extend(errors.iter().map(|error| format!("{error:#}\n  ({label})")));
            }
        }
    }

    fn try_once(&mut self, ir: &str, options: &Options, trials: &[impl Trial]) -> Result<Vec<Error>> {
        let ptx = ptx_description_tests::compile(ir, options).map_err(Error::msg)?;
        if !self.skips_ptxas {
            ptx_harness::assemble_new_forms(&ptx)?;
        }
        let (mut program, mut errors) = (Program::load(&ptx)?, Vec::new());
        let listing = Listing::of(&ptx);
        for trial in trials {
            let outcome = trial.run(&mut program);
            self.records.count(listing.records_of(&trial.name()), outcome.is_ok());
            errors.extend(outcome.err());
        }
        Ok(errors)
    }
}
