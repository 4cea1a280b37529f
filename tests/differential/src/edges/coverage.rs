//! Every pattern of the descriptions is selected by code whose results are checked.

use tdgen::{List, Record};

use super::{NAMES, SUITES};

/// The intrinsics that no operation here runs, by their file or by the start of their name, with the reason.
/// `cargo xtask conformance` compares them with llc.
const NOT_RUN: &[(&str, &[&str])] = &[
    (
        "they need several threads, which the file tests and the examples have",
        &["warp.td", "barrier.td", "mbarrier.td", "matrix.td", "mma.td", "wmma.td"],
    ),
    (
        "they act on memory or on the launch, not on values",
        &["atomic.td", "memory.td", "copy.td", "fence.td", "control.td", "cluster.td", "special_registers.td"],
    ),
    ("the simulator lacks most of them", &["texture.td", "tensor_copy.td", "tcgen05.td", "beyond_llvm.td"]),
    (
        "they have no reference in Rust",
        &[
            "fns",
            "move.ptr",
            "move.float",
            "move.double",
            "neg.",
            "fabs",
            "ex2.approx",
            "tanh.",
            "div.approx",
            "div.full",
            "rsqrt.approx.d",
            "rsqrt.approx.ftz.d",
            "rcp.approx.ftz.d",
            "f2h.",
            "f2tf32.",
            "ff2",
            "ff.to.",
            "f16x2.to.",
            "bf16x2.to.",
            "f32x4.to.",
            "e2m",
            "e3m",
            "e4m",
            "e5m",
            "ue8m",
            "f2f16.rn.satfinite",
            "f2f16.rz.satfinite",
            "f2f16.rn.relu.satfinite",
            "f2f16.rz.relu.satfinite",
            "f2bf16.rn.satfinite",
            "f2bf16.rz.satfinite",
            "f2bf16.rn.relu.satfinite",
            "f2bf16.rz.relu.satfinite",
        ],
    ),
];

fn is_for_an_intrinsic(record: Record) -> bool {
    let folder = ptx_defs::ptx_folder().join("intrinsics");
    record.spans().any(|span| record.records().position(span).file.starts_with(&folder))
}

/// What `--explain` writes of a record.
fn note(record: Record) -> String {
    let position = record.records().position(record.span());
    let name = if record.is_anonymous() && record.is_a("Pat") { "Pat" } else { record.name() };
    format!("{name} {}:{}", position.file.file_name().unwrap_or_default().display(), position.line)
}

#[test]
fn every_pattern_is_selected() -> anyhow::Result<()> {
    let records = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root())?;
    let has_pattern = |record: &Record| record.get::<List>("Pattern").is_ok_and(|patterns| !patterns.is_empty());
    let patterns = records.derived_from("Instruction").filter(has_pattern).chain(records.derived_from("Pat"));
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
    let mut missed = Vec::new();
    for record in records.derived_from("IntrinsicInstruction") {
        let position = records.position(record.span());
        let file = position.file.file_name().unwrap_or_default().to_string_lossy();
        let name: &str = record.get("LLVMName")?;
        let covers = |entry: &&str| *entry == file || name.trim_start_matches("llvm.nvvm.").starts_with(entry);
        let note = format!("{name} {file}:{}", position.line);
        let is_listed = NOT_RUN.iter().any(|(_, entries)| entries.iter().any(covers));
        let mut suites = NAMES.iter().zip(&SUITES).filter(|(name, _)| name.starts_with("nvvm"));
        if !is_listed && !suites.any(|(_, suite)| suite.records.contains(&note)) {
            missed.push(note);
        }
    }
    assert!(missed.is_empty(), "no operation in `edges` runs these, and `NOT_RUN` lacks them:\n{}", missed.join("\n"));
    Ok(())
}
