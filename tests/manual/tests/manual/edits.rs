//! Blocks that edit the descriptions. All those of a page are made in a copy of the project, whose `ptxc` then runs
//! the page's commands: one build takes long enough.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use crate::page::Block;
use crate::{output_of, project};

/// Under another path than in the project, so that cargo tells the copies from the originals.
const COPY: &str = "edited";

pub enum Edit<'b> {
    /// A block that starts with `// Append to FILE`.
    Append { file: &'b str, text: &'b str },
    /// A diff of one line.
    Replace { file: &'b str, old: &'b str, new: &'b str },
}

impl<'b> Edit<'b> {
    pub fn of(block: &'b Block) -> Option<Self> {
        let (header, text) = block.text.split_once('\n')?;
        if let Some(file) = header.strip_prefix("// Append to ") {
            return Some(Self::Append { file, text });
        }
        let (old, new) = text.strip_prefix('-')?.trim_end().split_once("\n+")?;
        Some(Self::Replace { file: header.strip_prefix("--- ")?, old, new })
    }

    fn apply(&self, copy: &Path) -> Result<()> {
        let (Self::Append { file, .. } | Self::Replace { file, .. }) = self;
        let before = fs::read_to_string(copy.join(file)).with_context(|| format!("cannot read {file}"))?;
        let after = match *self {
            Self::Append { text, .. } => before.clone() + text,
            Self::Replace { old, new, .. } => before.replace(old, new),
        };
        ensure!(after != before, "an edit leaves {file} as it is");
        Ok(fs::write(copy.join(file), after)?)
    }
}

/// `None` if no block is an edit.
pub fn build_ptxc(blocks: &[Block]) -> Result<Option<PathBuf>> {
    static THE_COPY: Mutex<usize> = Mutex::new(0);
    let edits: Vec<Edit> = blocks.iter().filter_map(Edit::of).collect();
    if edits.is_empty() {
        return Ok(None);
    }
    let mut builds = THE_COPY.lock().unwrap_or_else(PoisonError::into_inner);
    *builds += 1;
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (workspace, target) = (scratch.join("manual"), scratch.join(format!("manual/target-{builds}")));
    copy_project(&workspace)?;
    edits.iter().try_for_each(|edit| edit.apply(&workspace.join(COPY)))?;

    // The compiled dependencies are the project's own, and only the binary goes elsewhere.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&workspace).env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", scratch.join(".."));
    output_of(cargo.args(["build", "--offline", "--package", "ptx-backend", "--bin", "ptxc"]))?;
    Ok(Some(target.join("debug/ptxc")))
}

fn copy_project(workspace: &Path) -> Result<()> {
    for folder in ["defs", "ptx-backend", "tdgen"] {
        mirror(&project().join(folder), &workspace.join(COPY).join(folder))?;
    }
    let manifest = fs::read_to_string(project().join("Cargo.toml"))?;
    let shared = &manifest[manifest.find("[workspace.package]").context("the manifest has changed its shape")?..];
    let members = format!("[workspace]\nresolver = \"3\"\nmembers = [\"{COPY}/ptx-backend\"]\n");
    fs::write(workspace.join("Cargo.toml"), members + &shared.replace("path = \"", &format!("path = \"{COPY}/")))?;
    mirror(&project().join("Cargo.lock"), &workspace.join("Cargo.lock"))
}

/// Leaves alone the files that are equal already, so that a second run builds little.
pub fn mirror(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        if fs::read(to).ok() != Some(fs::read(from)?) {
            fs::copy(from, to)?;
        }
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in to.read_dir()? {
        let entry = entry?;
        if !from.join(entry.file_name()).exists() {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
        }
    }
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        mirror(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
