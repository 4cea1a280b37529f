//! Inputs and outputs; no path stands for a standard stream.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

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

/// No file is replaced until every text has been written, and nobody sees half of one.
pub(crate) fn write(outputs: &[(Option<&Path>, &str)]) -> Result<(), Failure> {
    let (mut drafts, mut streams) = (Vec::new(), Vec::new());
    for (index, &(path, text)) in outputs.iter().enumerate() {
        match path.filter(|path| !fs::metadata(path).is_ok_and(|it| !it.is_file())) {
            Some(file) => drafts.push(Draft::new(file, index, text).map_err(|error| cannot_write(path, &error))?),
            None => streams.push((path, text)),
        }
    }
    // A device or a pipe is written in place.
    for (path, text) in streams {
        let to_stdout = || io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        match path.map_or_else(to_stdout, |path| fs::write(path, text)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(cannot_write(path, &error)),
            _ => {}
        }
    }
    drafts
        .iter()
        .try_for_each(|it| fs::rename(&it.draft, &it.path).map_err(|error| cannot_write(Some(&it.path), &error)))
}

fn cannot_write(path: Option<&Path>, error: &io::Error) -> Failure {
    let name = path.map_or("the output".into(), |path| path.display().to_string());
    Failure(format!("ptxc: error: cannot write {name}: {error}"), 1)
}

/// A file beside the one that it is to replace. It is removed unless it has been renamed.
struct Draft {
    draft: PathBuf,
    path: PathBuf,
}

impl Draft {
    fn new(path: &Path, number: usize, text: &str) -> io::Result<Self> {
        let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.to_owned()) } else { path.to_owned() };
        let this = Self { draft: path.with_file_name(format!(".ptxc-{}-{number}.tmp", std::process::id())), path };
        fs::write(&this.draft, text)?;
        if let Ok(existing) = fs::metadata(&this.path) {
            fs::set_permissions(&this.draft, existing.permissions())?;
        }
        Ok(this)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.draft);
    }
}
