//! Turns the descriptions into the tables, the printer, the selector, the rules and the names of intrinsics.

#[path = "build/intrinsics.rs"]
mod intrinsics;
#[path = "build/synopsis.rs"]
mod synopsis;

use tdgen::codegen::{self, Backend};
use tdgen::rules::RuleSet;
use tdgen::{BuildScript, Error};

fn main() -> Result<(), Error> {
    let build = BuildScript::load(codegen::loader(), ptx_defs::ptx_root())?;
    let backend = Backend::new(build.records())?;
    build.write("tables.rs", backend.tables()?)?;
    build.write("selector.rs", backend.selector()?)?;
    let intrinsics = intrinsics::describe(&backend);
    build.write("intrinsics.rs", intrinsics.constants)?;
    build.write("intrinsic_forms.rs", intrinsics.forms)?;
    let rules = RuleSet::new(build.records())?;
    build.write("nodes.rs", rules.nodes()?)?;
    build.write("rules.rs", rules.rewriter()?)?;
    Ok(())
}
