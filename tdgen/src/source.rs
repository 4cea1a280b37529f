//! Source files, and the map from a [`Span`] back to a place in one of them.
//!
//! The parser reads one expanded text: includes spliced in, comments and skipped regions gone. Spans are offsets
//! into that text, so they cost nothing to make and are translated only when somebody asks.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memchr_iter;

use crate::limits;

/// A stretch of source text. It has meaning only to the [`Records`](crate::Records) that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// From the start of `self` to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// Where a [`Span`] starts. Displays as `FILE:LINE:COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The path by which the file was found.
    pub file: &'a Path,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

#[derive(Clone)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub on_disk: bool,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn new(path: PathBuf, text: &str, on_disk: bool) -> SourceFile {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text: Arc<str> =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        let line_starts =
            std::iter::once(0).chain(memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1)).collect();
        SourceFile { path, text, on_disk, line_starts }
    }

    /// What the text seems to be written in, if it is a language that people pass by mistake.
    pub fn other_language(&self) -> Option<&'static str> {
        const LANGUAGES: [(&str, &[&str]); 3] = [
            ("PTX", &[".version ", ".target "]),
            ("LLVM IR", &["; ModuleID", "source_filename ", "target triple ", "define ", "declare "]),
            ("CUDA or C source", &["#include <", "#pragma ", "__global__ ", "__device__ ", "extern \"C\""]),
        ];
        // A code block may quote any of them.
        let mut lines = self.text.lines().take_while(|line| !line.contains("[{"));
        let language_of =
            |line: &str| LANGUAGES.iter().find(|(_, starts)| starts.iter().any(|it| line.starts_with(it)));
        lines.find_map(language_of).map(|&(name, _)| name)
    }

    pub fn open(path: &Path) -> io::Result<SourceFile> {
        SourceFile::read(path, File::open(path)?, true)
    }

    pub fn read(path: &Path, reader: impl Read, on_disk: bool) -> io::Result<SourceFile> {
        let mut bytes = Vec::new();
        reader.take(limits::SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(SourceFile::new(path.to_owned(), &decode(bytes).map_err(io::Error::other)?, on_disk))
    }

    /// The number of the line that holds `offset`, and where that line starts.
    pub fn line(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start as usize <= offset);
        (line, self.line_starts[line - 1] as usize)
    }
}

/// Reads UTF-8, taking stray bytes as Latin-1, and names the kinds of file that are no such text.
fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let wrong_kind = match bytes[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
            Some("it is UTF-16; save it as UTF-8")
        }
        [0x7f, b'E', b'L', b'F', ..] => Some("it is an object file, not text"),
        [b'B', b'C', 0xc0, 0xde, ..] => Some("it is LLVM bitcode, not text"),
        _ if bytes.iter().take(1024).any(|&byte| byte == 0) => Some("it is a binary file, not text"),
        _ => None,
    };
    if let Some(reason) = wrong_kind {
        return Err(reason.to_owned());
    }
    if bytes.len() > limits::SOURCE_BYTES {
        return Err(format!("it is larger than {} MiB", limits::SOURCE_BYTES >> 20));
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| {
        let chunks = error.as_bytes().utf8_chunks();
        chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&b| char::from(b)))).collect()
    }))
}

/// From `expanded` up to the next segment, the expanded text is a copy of `file` from `offset`.
struct Segment {
    expanded: u32,
    file: u32,
    offset: u32,
}

/// Every file of one load; the root is the first.
#[derive(Default)]
pub(crate) struct Sources {
    pub files: Vec<SourceFile>,
    segments: Vec<Segment>,
}

impl Sources {
    /// Notes that the expanded text from `expanded` on comes from `offset` in `file`.
    pub fn map(&mut self, expanded: usize, file: usize, offset: usize) {
        let (expanded, file, offset) = (expanded as u32, file as u32, offset as u32);
        if self
            .segments
            .last()
            .is_none_or(|last| last.file != file || last.offset + (expanded - last.expanded) != offset)
        {
            self.segments.push(Segment { expanded, file, offset });
        }
    }

    /// The file in which `span` starts, and the bytes of it that the span covers.
    pub fn locate(&self, span: Span) -> (usize, Range<usize>) {
        let (file, start) = self.translate(span.start);
        let (last_file, last) = self.translate(span.end.saturating_sub(1).max(span.start));
        let end = if last_file == file && last >= start { last + 1 } else { start + 1 };
        let text = &self.files[file].text;
        (file, text.floor_char_boundary(start)..text.ceil_char_boundary(end))
    }

    pub fn position(&self, span: Span) -> Position<'_> {
        let (file, range) = self.locate(span);
        let file = &self.files[file];
        let (line, line_start) = file.line(range.start);
        Position { file: &file.path, line, column: file.text[line_start..range.start].chars().count() + 1 }
    }

    /// The span of the bytes that `pick` chooses from the text of a file, which it is given from `start` on.
    #[cfg(feature = "codegen")]
    pub fn span_after(&self, start: Span, pick: impl FnOnce(&str) -> Option<Range<usize>>) -> Option<Span> {
        let (file, Range { start: base, .. }) = self.locate(start);
        let picked = pick(&self.files[file].text[base..])?;
        let first = self.segments.partition_point(|segment| segment.expanded <= start.start).checked_sub(1)?;
        let expanded = |offset: usize| {
            let offset = (base + offset) as u32;
            let before = self.segments[first..].iter().take_while(|it| it.file == file as u32 && it.offset <= offset);
            before.last().map(|segment| segment.expanded + (offset - segment.offset))
        };
        Some(Span { start: expanded(picked.start)?, end: expanded(picked.end - 1)? + 1 })
    }

    fn translate(&self, expanded: u32) -> (usize, usize) {
        let after = self.segments.partition_point(|segment| segment.expanded <= expanded);
        self.segments[..after].last().map_or((0, 0), |segment| {
            (segment.file as usize, (segment.offset + (expanded - segment.expanded)) as usize)
        })
    }
}
