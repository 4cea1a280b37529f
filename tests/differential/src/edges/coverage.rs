//! Every pattern of the descriptions is selected by code whose results are checked.

use tdgen::{List, Record};

use super::SUITES;

/// Intrinsics have too many forms to run, and a test of the descriptions selects each.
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
