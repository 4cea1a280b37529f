//! Tables of the versions, the address spaces, their capacities, and what inline assembly needs or means.

use std::collections::HashSet;
use std::fmt::Write;

use tdgen::codegen::Backend;
use tdgen::{Error, Record, Records};

/// Rust for `src/target.rs`.
pub fn describe(records: &Records, backend: &Backend) -> Result<String, Error> {
    let versions = records.derived_from("KnownVersion").map(|version| version.get("Version"));
    let mut versions = versions.collect::<Result<Vec<u32>, Error>>()?;
    versions.sort_unstable();

    let mut spaces = String::new();
    for space in records.derived_from("StateSpace") {
        let number: u32 = space.get("Number")?;
        let suffix: &str = space.get("Suffix")?;
        let holds_variables: bool = space.get("HoldsVariables")?;
        _ = writeln!(spaces, "(Space({number}), {suffix:?}, {holds_variables}),");
    }

    let mut capacities = String::new();
    let mut opcodes = String::new();
    for (record, requirement) in backend.named_requirements() {
        let requirement = requirement.number();
        if record.is_a("MemoryCapacity") {
            let space: u32 = record.get::<Record>("Space")?.get("Number")?;
            let bytes: usize = record.get("Bytes")?;
            _ = writeln!(capacities, "(Space({space}), {bytes}, Requirement({requirement})),");
        } else if record.is_a("InlineOpcode") {
            let words: &str = record.get("Words")?;
            let (mnemonic, modifiers) = words.split_once('.').unwrap_or((words, ""));
            _ = writeln!(opcodes, "({mnemonic:?}, {modifiers:?}, Requirement({requirement})),");
        }
    }

    let described: HashSet<&str> = backend.rules().filter_map(|rule| rule.intrinsic).collect();
    let mut reads = String::new();
    for read in records.derived_from("InlineRead") {
        let (text, intrinsic): (&str, &str) = (read.get("Text")?, read.get("Intrinsic")?);
        if !described.contains(intrinsic) {
            return Err(read.error(format!("no instruction is described for `{intrinsic}`")));
        }
        _ = writeln!(reads, "({text:?}, {intrinsic:?}),");
    }
    Ok(format!(
        "const VERSIONS: &[u8] = &{versions:?};\n\
         const SPACES: &[(Space, &str, bool)] = &[{spaces}];\n\
         const CAPACITIES: &[(Space, u64, Requirement)] = &[{capacities}];\n\
         const INLINE_OPCODES: &[(&str, &str, Requirement)] = &[{opcodes}];\n\
         const INLINE_READS: &[(&str, &str)] = &[{reads}];\n"
    ))
}
