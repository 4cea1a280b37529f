//! Turns the descriptions of the operations into their enum, their type check and their evaluation, and the address
//! spaces into constants.

use tdgen::rules::RuleSet;
use tdgen::{BuildScript, codegen};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = ptx_defs::folder().join("ir/Operations.td");
    if !root.with_file_name("spaces.td").is_file() {
        let folder = ptx_defs::folder().display();
        println!("cargo::error=the descriptions in {folder} are a copy from an earlier release.");
        println!("cargo::error=Move your records to a file that PTX_DEFS_EXTRA names, as docs/library.md explains.");
        return Ok(());
    }
    let build = BuildScript::load(codegen::loader(), root)?;
    build.write("operations.rs", RuleSet::new(build.records())?.operations()?)?;
    let mut spaces = String::new();
    for space in build.records().derived_from("IRSpace") {
        let (name, number) = (space.name().trim_start_matches("IR").to_uppercase(), space.get::<usize>("Number")?);
        spaces += &format!("pub const {name}: Self = Self({number});\n");
    }
    build.write("spaces.rs", format!("impl Space {{\n{spaces}}}\n"))?;
    Ok(())
}
