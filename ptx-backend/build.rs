//! Turns the descriptions into the tables, the printer, the selector and the names of intrinsics.

use std::collections::HashSet;
use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use tdgen::codegen::{self, Backend};

fn generate() -> Result<(), Box<dyn Error>> {
    let records = codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root())?;
    for file in records.files() {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    let backend = Backend::new(&records)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("tables.rs"), backend.tables()?)?;
    fs::write(out.join("selector.rs"), backend.selector()?)?;
    fs::write(out.join("intrinsics.rs"), intrinsic_constants(&backend))?;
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
        let constant = if taken.insert(spell(stem)) { spell(stem) } else { spell(&stem.replace('_', "__")) };
        format!("#[doc = {:?}]\npub const {constant}: Intrinsic = Intrinsic({name:?});\n", format!("`{name}`"))
    };
    names.into_iter().map(declare).collect()
}

fn main() -> ExitCode {
    match generate() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
