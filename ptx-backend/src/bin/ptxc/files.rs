//! Inputs and outputs; no path stands for a standard stream.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::command::Failure;

/// One more than the compiler takes, so that it refuses an endless stream.
const MAX_BYTES: u64 = 1 << 31;
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// How many bytes [`read`] is likely to give; 0 for a stream.
pub(crate) fn expected_len(path: Option<&Path>) -> usize {
    path.and_then(|path| fs::metadata(path).ok()).map_or(0, |file| file.len().min(MAX_BYTES) as usize)
}

/// The name to call it by, and its bytes. A file is copied: a mapping would fault if another process shortened it.
pub(crate) fn read(path: Option<&Path>) -> Result<(String, Vec<u8>), Failure> {
    let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
    let mut bytes = Vec::new();
    let mut fill = || {
        bytes.try_reserve_exact(expected_len(path) + 1)?;
        match path {
            Some(path) => File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes),
            None => io::stdin().take(MAX_BYTES).read_to_end(&mut bytes),
        }
    };
    match fill() {
        Ok(_) => Ok((name, bytes)),
        Err(error) => Err(Failure(format!("ptxc: error: cannot read {name}: {error}"), 1)),
    }
}

enum Destination {
    /// An ordinary file, which need not exist, and is no link.
    File(PathBuf),
    /// A device, a pipe or a file that this process was given open. It is written in place.
    Stream(Box<dyn Write>),
}

/// No file is replaced until every text has been written, and nobody sees half of one.
pub(crate) fn write(outputs: &[(Option<&Path>, &str)]) -> Result<(), Failure> {
    let mut drafts = Vec::new();
    let mut streams = Vec::new();
    for &(path, text) in outputs {
        match destination(path).map_err(cannot_write(path))? {
            Destination::File(file) => drafts.push((path, draft(&file, text).map_err(cannot_write(path))?, file)),
            Destination::Stream(stream) => streams.push((path, text, stream)),
        }
    }
    for (path, text, mut stream) in streams {
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            outcome => outcome.map_err(cannot_write(path))?,
        }
    }
    for (path, draft, file) in drafts {
        draft.persist(file).map_err(|failure| cannot_write(path)(failure.error))?;
    }
    Ok(())
}

fn cannot_write(path: Option<&Path>) -> impl Fn(io::Error) -> Failure {
    move |error| {
        let name = path.map_or("the output".into(), |path| path.display().to_string());
        Failure(format!("ptxc: error: cannot write {name}: {error}"), 1)
    }
}

/// Follows symbolic links one at a time, since the last may dangle, and any may name an open descriptor.
fn destination(path: Option<&Path>) -> io::Result<Destination> {
    let Some(mut path) = path.map(Path::to_owned) else { return Ok(Destination::Stream(Box::new(io::stdout()))) };
    for _ in 0..MAX_LINKS {
        let kind = fs::symlink_metadata(&path).map(|it| it.file_type());
        let stream: Box<dyn Write> = match (kind, descriptor(&path)) {
            (_, Some(1)) => Box::new(io::stdout()),
            (_, Some(2)) => Box::new(io::stderr()),
            (Err(_), None) => return Ok(Destination::File(path)),
            (Ok(kind), None) if kind.is_file() => return Ok(Destination::File(path)),
            (Ok(kind), None) if kind.is_symlink() => {
                path = folder_of(&path).join(fs::read_link(&path)?);
                continue;
            }
            _ => Box::new(File::options().append(true).open(&path)?),
        };
        return Ok(Destination::Stream(stream));
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The number in `/dev/fd/N`, under any name for that folder.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (fs::canonicalize(folder_of(path)).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file beside the one that it is to replace, with that one's permissions or else those of any new file.
fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut draft =
        tempfile::Builder::new().prefix(".ptxc-").make_in(folder_of(path), |name| File::create_new(name))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}
