//! Turns the descriptions into the tables, the printer, the selector and the names of intrinsics.

use std::collections::HashSet;

use tdgen::codegen::{self, Backend};
use tdgen::{BuildScript, Error};

fn main() -> Result<(), Error> {
    let build = BuildScript::load(codegen::loader(), ptx_defs::ptx_root())?;
    let backend = Backend::new(build.records())?;
    build.write("tables.rs", backend.tables()?)?;
    build.write("selector.rs", backend.selector()?)?;
    build.write("intrinsics.rs", intrinsic_constants(&backend))?;
    Ok(())
}

/// The builder's constant for each intrinsic that can be selected.
fn intrinsic_constants(backend: &Backend) -> String {
    let mut names: Vec<&str> = backend.rules().filter_map(|rule| rule.intrinsic).collect();
    // Of two names that differ only in dots and underscores, the one with dots comes first.
    names.sort_unstable();
    names.dedup();
    let spell = |name: &str| name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let mut taken = HashSet::new();
    let declare = |name: &str| {
        let stem = name.strip_prefix("llvm.").unwrap_or(name);
        let mut constant = if taken.contains(&spell(stem)) { spell(&stem.replace('_', "__")) } else { spell(stem) };
        if !constant.starts_with(|c: char| c.is_ascii_alphabetic()) {
            constant.insert(0, 'N');
        }
        while !taken.insert(constant.clone()) {
            constant.push('_');
        }
        format!("#[doc = {:?}]\npub const {constant}: Intrinsic = Intrinsic({name:?});\n", format!("`{name}`"))
    };
    names.into_iter().map(declare).collect()
}
