//! The error that users see: a message, its place, and the line that stands there.

use std::fmt;

use ptx_ir::fault::{Cause, Fault};

use crate::builder::Site;

/// How much of a long line is shown on each side of the place.
const CONTEXT_BYTES: usize = 80;

/// Why a compilation failed. `Debug` gives the same text as `Display`, so `?` in a `main` prints it readably.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    location: Option<Location>,
    /// The text before the place and the text from it on.
    excerpt: Option<(String, String)>,
}

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options are wrong, whatever the input.
    InvalidOptions,
    /// The input is malformed, or breaks a rule of the IR or of NVPTX.
    InvalidInput,
    /// Nothing was found wrong with the input, but this compiler, the GPU or the version of PTX cannot do what it asks.
    /// Another compiler may.
    Unsupported,
}

/// Something that did not stop the compilation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// One sentence.
    pub message: String,
    /// The place that it is about, if there is one.
    pub location: Option<Location>,
}

/// A place in an input. In bitcode, which has no lines, the line is 1 and the column counts bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The name of the [`Source`](crate::Source), or the file of Rust that called the builder.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in bytes.
    pub column: usize,
}

impl Error {
    /// A name from the input may hold anything, and must not break the line or command a terminal.
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let escape = |c: char| if c.is_control() { format!("\\{:02X}", u32::from(c)) } else { c.into() };
        Self { kind, message: message.as_ref().chars().map(escape).collect(), location: None, excerpt: None }
    }

    pub(crate) fn in_options(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::InvalidOptions, message)
    }

    fn unplaced(fault: &Fault) -> Self {
        match fault.cause() {
            Some(Cause::Unsupported) => Self::new(ErrorKind::Unsupported, fault.message()),
            Some(Cause::Invalid) | None => Self::new(ErrorKind::InvalidInput, fault.message()),
        }
    }

    pub(crate) fn into_warning(self) -> Warning {
        Warning { message: self.message, location: self.location }
    }

    /// `offset` is the fault's place in `input`.
    pub(crate) fn at(fault: &Fault, file: &str, input: &[u8], offset: usize) -> Self {
        let (before, after) = input.split_at(offset.min(input.len()));
        let is_text = !input[..input.len().min(64)].contains(&0);
        let line_start = memchr::memrchr(b'\n', before).filter(|_| is_text).map_or(0, |end| end + 1);
        let line = 1 + memchr::memchr_iter(b'\n', &before[..line_start]).count();
        let left = &before[line_start..];
        let left = left.strip_prefix("\u{feff}".as_bytes()).unwrap_or(left);
        let right = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len()).min(CONTEXT_BYTES)];
        let show = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(char::is_control, " ");
        Self {
            location: Some(Location { file: file.to_owned(), line, column: left.len() + 1 }),
            excerpt: is_text.then(|| (show(&left[left.len().saturating_sub(CONTEXT_BYTES)..]), show(right))),
            ..Self::unplaced(fault)
        }
    }

    pub(crate) fn at_site(fault: &Fault, site: Option<Site>) -> Self {
        let locate = |site: Site| Location {
            file: site.file().into(),
            line: site.line() as usize,
            column: site.column() as usize,
        };
        Self { location: site.map(locate), ..Self::unplaced(fault) }
    }

    /// Tells bad input from what is only not supported, for which a caller may fall back on another compiler.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// `None` if the fault is in the options rather than in an input.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }
}

fn write_place(out: &mut fmt::Formatter<'_>, location: Option<&Location>) -> fmt::Result {
    location.map_or(Ok(()), |Location { file, line, column }| write!(out, "{file}:{line}:{column}: "))
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(out, self.location.as_ref())?;
        write!(out, "warning: {}", self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_place(out, self.location.as_ref())?;
        write!(out, "error: {}", self.message)?;
        match &self.excerpt {
            Some((left, right)) => write!(out, "\n  {left}{right}\n  {:1$}^", "", left.chars().count()),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
