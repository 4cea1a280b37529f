//! Turns the descriptions into the tables, the printer, the selector, the rules and the names of intrinsics.

#[path = "build/accumulations.rs"]
mod accumulations;
#[path = "build/intrinsics.rs"]
mod intrinsics;
#[path = "build/machine.rs"]
mod machine;
#[path = "build/spellings.rs"]
mod spellings;
#[path = "build/synopsis.rs"]
mod synopsis;
#[path = "build/template.rs"]
mod template;

use tdgen::codegen::{self, Backend};
use tdgen::rules::RuleSet;
use tdgen::{BuildScript, Error};

fn main() -> Result<(), Error> {
    println!("cargo::rerun-if-env-changed=PTX_DEFS_EXTRA");
    let loader = codegen::loader().then_file_named_by("PTX_DEFS_EXTRA");
    let build = BuildScript::load(loader, ptx_defs::ptx_root())?;
    if build.records().class("MemoryCapacity").is_none() {
        let folder = ptx_defs::folder().display();
        println!("cargo::error=the descriptions in {folder} are a copy from an earlier release.");
        println!("cargo::error=Move your records to a file that PTX_DEFS_EXTRA names, as docs/library.md explains.");
        return Ok(());
    }
    let backend = Backend::new(build.records())?;
    build.write("machine.rs", machine::describe(build.records(), &backend)?)?;
    build.write("tables.rs", backend.tables()?)?;
    build.write("selector.rs", backend.selector()?)?;
    let accumulations = accumulations::describe(&backend)?;
    build.write("accumulations.rs", accumulations.table)?;
    let intrinsics = intrinsics::describe(&backend, &accumulations.paragraphs);
    build.write("intrinsics.rs", intrinsics.constants)?;
    build.write("intrinsic_forms.rs", intrinsics.forms)?;
    build.write("spellings.rs", spellings::generate(build.records())?)?;
    let rules = RuleSet::new(build.records())?;
    backend.check_coverage(&rules)?;
    build.write("types.rs", backend.ir_types()?)?;
    build.write("nodes.rs", rules.nodes()?)?;
    build.write("rules.rs", rules.rewriter()?)?;
    Ok(())
}
