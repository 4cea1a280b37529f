//! Turns the descriptions of the operations into their enum, their type check and their evaluation.

use tdgen::rules::RuleSet;
use tdgen::{BuildScript, codegen};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = ptx_defs::folder().join("ir/Operations.td");
    if !root.is_file() {
        let folder = ptx_defs::folder().display();
        println!("cargo::error=the descriptions in {folder} are a copy from an earlier release, and lack `ir/`.");
        println!("cargo::error=Move your records to a file that PTX_DEFS_EXTRA names, as docs/library.md explains.");
        return Ok(());
    }
    let build = BuildScript::load(codegen::loader(), root)?;
    build.write("operations.rs", RuleSet::new(build.records())?.operations()?)?;
    Ok(())
}
