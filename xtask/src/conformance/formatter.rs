//! The formatter on LLVM's files: it keeps their comments, and a second pass changes nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use super::tablegen;
use crate::tools;

/// A folder of descriptions, formatted.
pub struct FormattedCopy(TempDir);

impl FormattedCopy {
    /// `files` are those in `folder`.
    pub fn new(tdgen: &Path, folder: &Path, files: &[PathBuf]) -> Result<FormattedCopy> {
        let copy = tempfile::tempdir()?;
        let mut copies = Vec::new();
        for file in files {
            let path = copy.path().join(file.strip_prefix(folder)?);
            fs::create_dir_all(path.parent().unwrap_or(copy.path()))?;
            fs::write(&path, fs::read(file)?)?;
            copies.push(path);
        }
        tools::run(Command::new(tdgen).arg("--format").args(&copies))?;
        tools::run(Command::new(tdgen).args(["--format", "--check"]).args(&copies))?;

        // Comments, and what may hold their marks: strings and code blocks.
        let texts = Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|\[\{.*?\}\]"#)?;
        let texts_of = |path: &Path| -> Result<Vec<String>> {
            let bytes = fs::read(path)?;
            Ok(texts.find_iter(&String::from_utf8_lossy(&bytes)).map(|it| it.as_str().trim_end().to_owned()).collect())
        };
        for (file, copy) in files.iter().zip(&copies) {
            ensure!(texts_of(file)? == texts_of(copy)?, "formatting changes a comment of {}", file.display());
        }
        println!("{} files keep their comments when they are formatted, and then stay as they are", files.len());
        Ok(FormattedCopy(copy))
    }

    /// What tdgen prints for one of the files.
    pub fn records(&self, tdgen: &Path, file: &Path) -> Result<Vec<u8>> {
        Ok(tablegen(tdgen, self.0.path(), &self.0.path().join(file)).output()?.stdout)
    }
}
