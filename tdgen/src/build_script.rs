//! The chores of a `build.rs` that reads a description.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::{Error, Loader, OutputFile, Records};

/// A description loaded by a build script, and the place where Cargo wants the script's output.
///
/// ```no_run
/// let build = tdgen::BuildScript::load(tdgen::Loader::new(), "opcodes.td")?;
/// let count = build.records().derived_from("Opcode").count();
/// build.write("opcodes.rs", format!("const COUNT: usize = {count};"))?;
/// # Ok::<(), tdgen::Error>(())
/// ```
#[derive(Debug)]
pub struct BuildScript {
    records: Records,
    out_dir: PathBuf,
}

impl BuildScript {
    /// Loads `root`, whose folder becomes the last include directory.
    ///
    /// Tells Cargo to run the script again when any file that was read changes, and passes on the warnings.
    pub fn load(loader: Loader, root: impl AsRef<Path>) -> Result<BuildScript, Error> {
        let root = root.as_ref();
        let out_dir = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::plain("`OUT_DIR` is not set; Cargo sets it for build scripts"))?;
        let records = loader.include_dir(root.parent().unwrap_or(root)).load_file(root)?;
        for file in records.files() {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        for message in records.messages() {
            message.lines().for_each(|line| println!("cargo::warning={line}"));
        }
        Ok(BuildScript { records, out_dir: out_dir.into() })
    }

    /// What the description defines.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Writes the file `name` in `OUT_DIR`, unless it holds `contents` already, and gives its path.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf, Error> {
        let path = self.out_dir.join(name);
        let written = OutputFile::create(&path).and_then(|mut file| {
            file.write_all(contents.as_ref())?;
            file.commit_if_changed()
        });
        written.map_err(|why| Error::plain(format_args!("cannot write `{}`: {why}", path.display())))?;
        Ok(path)
    }
}
