//! `tdgen --format`.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::{Outcome, report, write_to};

/// A file that fails does not keep the others from being formatted.
pub fn run(files: &[PathBuf], only_checks: bool) -> ExitCode {
    let failures = files.iter().filter_map(|file| format(file, only_checks).err()).map(report).count();
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn format(file: &Path, only_checks: bool) -> Outcome {
    let path = Some(file).filter(|file| file.as_os_str() != "-");
    let name = path.unwrap_or(Path::new("<stdin>"));
    let source = read(path).map_err(|why| format!("error: cannot read `{}`: {why}", name.display()))?;
    let formatted = tdgen::format(name, &source)?;
    if formatted == source && (only_checks || path.is_some()) {
        return Ok(());
    }
    if only_checks {
        let same = source.iter().zip(&formatted).take_while(|(old, new)| old == new).count();
        let before = String::from_utf8_lossy(&source[..same]);
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        return Err(format!("error: {}:{line}:{column}: `tdgen --format` would change this", name.display()).into());
    }
    write_to(path, false, |out| out.write_all(&formatted))
}

fn read(path: Option<&Path>) -> io::Result<Vec<u8>> {
    if let Some(path) = path {
        return std::fs::read(path);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}
