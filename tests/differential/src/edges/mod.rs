//! Every operation on every type, at the values where operations go wrong, in registers and as constants.
//!
//! A suite is compiled in batches, for an old and a new GPU and in every configuration. It also notes the records
//! that chose its instructions, so that `coverage` can name a pattern whose results nothing checks.

mod atomics;
mod conversions;
mod coverage;
mod floats;
mod integers;
mod kernel;
mod memory;
mod nvvm_floats;
mod nvvm_integers;
mod operation;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use ptx_backend::Options;
use ptx_harness::{CONFIGURATIONS, Program};

use kernel::Kernel;
use operation::Operation;

/// The old one has no half arithmetic and no memory model, so it gets the expansions.
const GPUS: [u32; 2] = [52, 100];
const BATCH: usize = 64;

#[derive(Default)]
struct Report {
    failures: Vec<String>,
    /// The records that `--explain` named, each with its file and line.
    records: BTreeSet<String>,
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
    loads_and_stores: try_accesses(),
}

fn assert_passes(suite: &str) {
    let failures = &SUITES[NAMES.iter().position(|&name| name == suite).expect("it is listed")].failures;
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures[..failures.len().min(20)].join("\n"));
}

fn try_operations(gpus: &[u32], operations: Vec<Operation>) -> Report {
    let mut report = Report::default();
    for (first, batch) in (0..).step_by(BATCH).zip(operations.chunks(BATCH)) {
        let tables: Vec<_> = batch.iter().map(Operation::table).collect();
        let (mut ir, mut kernels) = (kernel::PRELUDE.to_owned(), Vec::new());
        for (number, (operation, table)) in (first..).zip(batch.iter().zip(&tables)) {
            assert!(!table.is_empty(), "`{}` is never defined", operation.typed_text());
            kernels.extend(Kernel::all(number, operation, table));
        }
        kernels.iter().try_for_each(|kernel| kernel.write(&mut ir)).expect("a string takes any text");
        gpus.iter().for_each(|&gpu| report.try_module(gpu, &ir, &kernels, Kernel::run));
    }
    report
}

fn try_accesses() -> Report {
    let mut report = Report::default();
    for gpu in GPUS {
        let accesses = memory::accesses(gpu);
        let ir = memory::module(&accesses).expect("a string takes any text");
        report.try_module(gpu, &ir, &accesses, memory::Access::run);
    }
    report
}

impl Report {
    fn try_module<K>(&mut self, gpu: u32, ir: &str, kernels: &[K], run: impl Fn(&K, &mut Program) -> Result<()>) {
        let mut options = Options::new(format!("sm_{gpu}"));
        options.explain = true;
        for configuration in CONFIGURATIONS {
            let errors = match self.load(ir, &configuration.apply(&options)) {
                Ok((mut program, ptx)) => {
                    let errors = kernels.iter().filter_map(|kernel| run(kernel, &mut program).err());
                    errors.map(|error| with_records(&format!("{error:#}"), &ptx)).collect()
                }
                Err(error) => vec![format!("{error:#}")],
            };
            if !errors.is_empty() {
                let label = format!("sm_{gpu}, {}, {}", configuration.name, crate::keep(ir));
                self.failures.extend(errors.iter().map(|error| format!("{error}\n  ({label})")));
            }
        }
    }

    fn load(&mut self, ir: &str, options: &Options) -> Result<(Program, String)> {
        let ptx = ptx_backend::compile(ir, options)?.ptx;
        self.records.extend(notes(&ptx).into_iter().map(String::from));
        ptx_harness::assemble_new_forms(&ptx)?;
        Ok((Program::load(&ptx)?, ptx))
    }
}

/// The records that `--explain` names in some PTX.
fn notes(ptx: &str) -> BTreeSet<&str> {
    ptx.lines().filter_map(|line| Some(line.rsplit_once("\t// ")?.1)).collect()
}

/// Adds the records that were selected for the kernel which a failure names.
fn with_records(failure: &str, ptx: &str) -> String {
    let is_named = |name: &str| failure.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    let kernels = ptx.split(".entry ").skip(1).filter_map(|kernel| kernel.split_once('('));
    let records: Vec<&str> = kernels.filter(|(name, _)| is_named(name)).flat_map(|(_, body)| notes(body)).collect();
    format!("{failure}\n  one of these is wrong, or the optimiser: {}", records.join(", "))
}
