//! Every pattern of the descriptions is selected by code whose results are checked.

use std::collections::BTreeSet;

use ptx_backend::Options;
use ptx_description_tests::calls::{by_least_gpu, callers};
use ptx_description_tests::origin;
use ptx_sim::ErrorKind;
use tdgen::Record;
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Instruction, Rule};

use super::{NAMES, SUITES};

/// The intrinsics that the simulator has and no operation here runs, by the start of their names, with the reason.
/// `cargo xtask conformance` compares them with llc, or else with the manual.
const NOT_RUN: &[(&str, &[&str])] = &[
    ("in a sequentially consistent simulator they change no value", &["membar", "fence"]),
    (
        "they change only when something happens",
        &["prefetch", "nanosleep", "griddepcontrol", "setmaxnreg", "pm.event", "debugtrap"],
    ),
    ("the simulator has no textures for it to name", &["texsurf.handle"]),
    (
        "the manual leaves their values to the machine or to the driver",
        &[
            "read.ptx.sreg.envreg",
            "read.ptx.sreg.gridid",
            "read.ptx.sreg.warpid",
            "read.ptx.sreg.nwarpid",
            "read.ptx.sreg.smid",
            "read.ptx.sreg.nsmid",
            "read.ptx.sreg.clock",
            "read.ptx.sreg.globaltimer",
        ],
    ),
];

fn is_for_an_intrinsic(record: Record) -> bool {
    let folder = ptx_defs::ptx_folder().join("intrinsics");
    record.spans().any(|span| record.records().position(span).file.starts_with(&folder))
}

/// What `--explain` writes of a record.
fn note(record: Record) -> String {
    let name = if record.is_anonymous() && record.is_a("Pat") { "Pat" } else { record.name() };
    format!("{name} {}", origin(record))
}

#[test]
fn every_pattern_is_selected() -> anyhow::Result<()> {
    let records = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root())?;
    let is_real = |record: &Record| !record.get("isPseudo").unwrap_or(false) && !record.is_a("IntrinsicInstruction");
    let patterns = records.derived_from("Instruction").filter(is_real).chain(records.derived_from("Pat"));
    let patterns: Vec<Record> = patterns.filter(|&record| !is_for_an_intrinsic(record)).collect();
    assert!(patterns.len() > 400, "only {} patterns were found", patterns.len());

    // From the last, so as not to wait for the suite that another thread is at.
    let is_missed = |note: &String| !SUITES.iter().rev().any(|suite| suite.records.contains(note));
    let missed = patterns.iter().copied().map(note).filter(is_missed).collect::<Vec<_>>().join("\n");
    assert!(missed.is_empty(), "of {} patterns, no operation in `edges` selects these:\n{missed}", patterns.len());
    Ok(())
}

#[test]
fn every_intrinsic_is_run_or_listed() -> anyhow::Result<()> {
    let records = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root())?;
    let backend = Backend::new(&records)?;
    let instructions: Vec<Instruction> = backend.instructions().collect();
    let note = |rule: &Rule| format!("{} {}", rule.intrinsic.unwrap_or_default(), origin(rule.record));
    let is_run = |note: &str| {
        NAMES.iter().zip(&SUITES).any(|(name, suite)| name.starts_with("nvvm") && suite.records.contains(note))
    };
    let mut unused: BTreeSet<&str> = NOT_RUN.iter().flat_map(|(_, starts)| *starts).copied().collect();
    let mut missed = Vec::new();
    let not_run = backend.rules().filter(|rule| rule.intrinsic.is_some() && !is_run(&note(rule)));
    for (gpu, rules) in by_least_gpu(&backend, not_run) {
        let mut options = Options::new(gpu);
        options.opt_level = 0;
        let ptx = ptx_backend::compile(callers(&rules, &instructions), &options)?.ptx;
        for (rule, function) in rules.iter().zip(ptx.split(".visible .func").skip(1)) {
            if simulator_lacks(&format!(".func{function}")) {
                continue;
            }
            let name = rule.intrinsic.unwrap_or_default().trim_start_matches("llvm.").trim_start_matches("nvvm.");
            match NOT_RUN.iter().flat_map(|(_, starts)| *starts).find(|start| name.starts_with(*start)) {
                Some(start) => _ = unused.remove(start),
                None => missed.push(note(rule)),
            }
        }
    }
    assert!(missed.is_empty(), "no operation in `edges` runs these, and `NOT_RUN` lacks them:\n{}", missed.join("\n"));
    assert!(unused.is_empty(), "`NOT_RUN` need not list {unused:?}");
    Ok(())
}

fn simulator_lacks(function: &str) -> bool {
    let is_unsupported = |error: &ptx_sim::Error| error.kind() == ErrorKind::Unsupported;
    match ptx_sim::Module::parse(function) {
        Ok(module) => module.undecoded().any(is_unsupported),
        Err(error) => is_unsupported(&error),
    }
}
