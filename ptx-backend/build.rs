//! Turns the descriptions into the tables, the printer and the selector.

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
    Ok(())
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
