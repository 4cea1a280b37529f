//! Output files that never hold half a result.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

/// A file that is written under another name and takes its place when committed. Dropping it changes nothing.
///
/// A link is followed, and a device or a pipe is written directly.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    target: PathBuf,
    draft: Option<PathBuf>,
}

impl OutputFile {
    /// Starts the file that is to be at `path`.
    pub fn create(path: impl AsRef<Path>) -> io::Result<OutputFile> {
        let path = path.as_ref();
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(OutputFile { file: File::create(path)?, target: path.to_owned(), draft: None });
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut attempt = 0;
        let output = loop {
            let draft = target.with_file_name(format!(".tdgen-{}-{attempt}.tmp", std::process::id()));
            match File::create_new(&draft) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                file => break OutputFile { file: file?, target, draft: Some(draft) },
            }
        };
        if let Some(existing) = existing {
            output.file.set_permissions(existing.permissions())?;
        }
        Ok(output)
    }

    /// Puts the file in its place.
    pub fn commit(mut self) -> io::Result<()> {
        if let Some(draft) = &self.draft {
            fs::rename(draft, &self.target)?;
        }
        self.draft = None;
        Ok(())
    }

    /// Like [`commit`](OutputFile::commit), but an equal file stays untouched, so that a build does not start over.
    pub fn commit_if_changed(self) -> io::Result<()> {
        let is_same = self.draft.as_ref().is_some_and(|draft| have_same_bytes(draft, &self.target).unwrap_or(false));
        if is_same { Ok(()) } else { self.commit() }
    }
}

fn have_same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
    loop {
        let (from_a, from_b) = (a.fill_buf()?, b.fill_buf()?);
        let length = from_a.len().min(from_b.len());
        if length == 0 || from_a[..length] != from_b[..length] {
            return Ok(from_a.is_empty() && from_b.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            // Failing to tidy up harms no result.
            let _ = fs::remove_file(draft);
        }
    }
}
