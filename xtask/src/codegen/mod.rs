//! Refreshes the files that are derived from others and checked in. With `--check` it changes nothing, and fails if
//! one is out of date.

mod reference;
pub mod registers;
mod routines;

use std::fs;

use anyhow::{Context, Result, ensure};
use tdgen::Records;
use tdgen::codegen::Backend;

use crate::{WrongUsage, tools};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Write,
    Check,
}

pub fn run(arguments: &[String]) -> Result<()> {
    let mode = match arguments {
        [] => Mode::Write,
        [flag] if flag == "--check" => Mode::Check,
        _ => return Err(WrongUsage.into()),
    };
    registers::refresh_as_recorded(mode)?;
    routines::refresh(mode)?;
    let records = loader().load_file(ptx_defs::ptx_root())?;
    let backend = Backend::new(&records)?;
    refresh(mode, "docs/instructions.md", &reference::render(&records, &backend)?)?;
    if mode == Mode::Write { write_rust(&backend) } else { Ok(()) }
}

/// Makes `text` the contents of a file, which is named from the project's root.
fn refresh(mode: Mode, name: &str, text: &str) -> Result<()> {
    let path = tools::project_root().join(name);
    if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
        ensure!(mode == Mode::Write, "{name} is out of date; run `cargo xtask codegen`");
        fs::write(&path, text).with_context(|| format!("cannot write {name}"))?;
        println!("wrote {name}");
    }
    Ok(())
}

/// The records of the PTX description, and of the user's own file if `PTX_DEFS_EXTRA` names one.
pub fn description() -> Result<Records> {
    Ok(description_loader().load_file(ptx_defs::ptx_root())?)
}

pub fn description_loader() -> tdgen::Loader {
    loader().then_file_named_by("PTX_DEFS_EXTRA")
}

fn loader() -> tdgen::Loader {
    tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder())
}

/// What the backend's build script generates, where a person can find it.
fn write_rust(backend: &Backend) -> Result<()> {
    let folder = tools::target_dir().join("generated");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("tables.rs"), backend.tables()?)?;
    fs::write(folder.join("selector.rs"), backend.selector()?)?;
    println!("the generated Rust is in {}", folder.display());
    Ok(())
}
