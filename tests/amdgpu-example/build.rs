use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tdgen::codegen::{self, Backend};

fn main() -> Result<(), Box<dyn Error>> {
    let records = codegen::loader().load_file(ptx_defs::amdgpu_root())?;
    records.files().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    let (backend, out) = (Backend::new(&records)?, PathBuf::from(env::var("OUT_DIR")?));
    fs::write(out.join("tables.rs"), backend.tables()?)?;
    fs::write(out.join("selector.rs"), backend.selector()?)?;
    Ok(())
}
