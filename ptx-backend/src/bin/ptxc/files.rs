//! Inputs and outputs; no path stands for a standard stream.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use memmap2::{Mmap, MmapOptions};

use crate::Failure;

/// One more than the compiler takes, so that it refuses an endless stream.
const MAX_BYTES: u64 = 1 << 31;
/// A smaller file is read sooner than it is mapped.
const MIN_MAPPED_BYTES: u64 = 32 << 10;

pub(crate) enum Contents {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

/// The name to call it by, and its bytes.
pub(crate) fn read(path: Option<&Path>) -> Result<(String, Contents), Failure> {
    let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
    match path.map_or_else(|| read_stream(io::stdin(), 0), read_file) {
        Ok(bytes) => Ok((name, bytes)),
        Err(error) => Err(Failure(format!("ptxc: error: cannot read {name}: {error}"), 1)),
    }
}

#[allow(unsafe_code, reason = "copying a large file into fresh pages takes a tenth of the time to compile it")]
fn read_file(path: &Path) -> io::Result<Contents> {
    let file = fs::File::open(path)?;
    let len = file.metadata()?.len();
    // SAFETY: this holds while no other process rewrites the file in place, which llc and linkers assume too. Our own
    // outputs replace files, and leave the old contents to those who have them open.
    match (len >= MIN_MAPPED_BYTES).then(|| unsafe { MmapOptions::new().map_copy_read_only(&file) }) {
        Some(Ok(bytes)) => Ok(Contents::Mapped(bytes)),
        _ => read_stream(file, len),
    }
}

fn read_stream(stream: impl Read, expected_len: u64) -> io::Result<Contents> {
    let mut bytes = Vec::with_capacity(expected_len.min(MIN_MAPPED_BYTES) as usize + 1);
    stream.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(Contents::Read(bytes))
}

/// No file is replaced until every text has been written, and nobody sees half of one.
pub(crate) fn write(outputs: &[(Option<&Path>, &str)]) -> Result<(), Failure> {
    let (mut drafts, mut streams) = (Vec::new(), Vec::new());
    for (index, &(path, text)) in outputs.iter().enumerate() {
        let existing = path.and_then(|path| fs::metadata(path).ok());
        match path.filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file)) {
            Some(file) => {
                drafts.push(Draft::new(file, existing, index, text).map_err(|error| cannot_write(path, &error))?)
            }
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
    drafts.iter_mut().try_for_each(|it| it.publish().map_err(|error| cannot_write(Some(&it.path), &error)))
}

fn cannot_write(path: Option<&Path>, error: &io::Error) -> Failure {
    let name = path.map_or("the output".into(), |path| path.display().to_string());
    Failure(format!("ptxc: error: cannot write {name}: {error}"), 1)
}

/// A file beside the one that it is to replace. It is removed unless it is published.
struct Draft {
    draft: PathBuf,
    path: PathBuf,
    is_published: bool,
}

impl Draft {
    fn new(path: &Path, existing: Option<fs::Metadata>, number: usize, text: &str) -> io::Result<Self> {
        let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.to_owned()) } else { path.to_owned() };
        let draft = path.with_file_name(format!(".ptxc-{}-{number}.tmp", std::process::id()));
        let this = Self { draft, path, is_published: false };
        let mut file = fs::File::create(&this.draft)?;
        file.write_all(text.as_bytes())?;
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(this)
    }

    fn publish(&mut self) -> io::Result<()> {
        fs::rename(&self.draft, &self.path).map(|()| self.is_published = true)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_published {
            let _ = fs::remove_file(&self.draft);
        }
    }
}
