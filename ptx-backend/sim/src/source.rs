//! The source lines that `.file` and `.loc` give to instructions.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::Position;

/// A place in the program from which the PTX was compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine {
    /// The path, as `.file` spells it.
    pub file: String,
    /// The line, from 1.
    pub line: u64,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub position: Position,
    pub file: u64,
    /// 0 where the code has no line.
    pub line: u64,
}

#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    pub files: FxHashMap<u64, String>,
    /// In the order of the text. Each holds until the next.
    pub marks: Vec<Mark>,
}

impl SourceMap {
    pub fn line_of(&self, position: Position) -> Option<SourceLine> {
        let before = self.marks.partition_point(|mark| mark.position <= position);
        let mark = self.marks[..before].last().filter(|mark| mark.line > 0)?;
        Some(SourceLine { file: self.files.get(&mark.file)?.clone(), line: mark.line })
    }
}
