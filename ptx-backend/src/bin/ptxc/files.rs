//! Inputs and outputs; no path stands for a standard stream.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::Failure;

/// The name to call it by, and its bytes.
pub(crate) fn read(path: Option<&Path>) -> Result<(String, Vec<u8>), Failure> {
    let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
    let mut piped = Vec::new();
    match path.map_or_else(|| io::stdin().read_to_end(&mut piped).map(|_| piped), fs::read) {
        Ok(bytes) => Ok((name, bytes)),
        Err(error) => Err(Failure(format!("ptxc: error: cannot read {name}: {error}"), 1)),
    }
}

pub(crate) fn write(path: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
    let to_stdout = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    match path.map_or_else(to_stdout, |path| replace(path, bytes)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let name = path.map_or("the output".into(), |path| path.display().to_string());
            Err(Failure(format!("ptxc: error: cannot write {name}: {error}"), 1))
        }
        _ => Ok(()),
    }
}

/// Writes beside the file and renames, so that nobody sees half of it. A device or a pipe is written in place.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return fs::write(path, bytes);
    }
    let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.to_owned()) } else { path.to_owned() };
    let draft = path.with_file_name(format!(".ptxc-{}.tmp", std::process::id()));
    let outcome = fs::write(&draft, bytes)
        .and_then(|()| existing.map_or(Ok(()), |it| fs::set_permissions(&draft, it.permissions())))
        .and_then(|()| fs::rename(&draft, &path));
    if outcome.is_err() {
        let _ = fs::remove_file(&draft);
    }
    outcome
}
