//! The one error type, for loading and for running.

use std::fmt;

use crate::source::SourceMap;
use crate::{Dim3, SourceLine};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not PTX.
    Syntax,
    /// The PTX breaks a rule of the ISA: an undeclared name, a register of the wrong width, a bad call.
    Invalid,
    /// An instruction, modifier or feature that the simulator does not know. The PTX may well be right.
    Unsupported,
    /// A call to a function that the module only declares.
    Undefined,
    /// The kernel's name, dimensions or arguments do not fit the module.
    Launch,
    /// An access outside every variable and allocation of its state space.
    OutOfBounds,
    /// An access whose address is not a multiple of its size.
    Misaligned,
    /// A store to constant memory or to a kernel parameter.
    ReadOnly,
    /// Any other illegal act at run time, such as an atomic on local memory or a call to a bad address.
    Illegal,
    /// `trap`, `brkpt` or a failed assertion.
    Trap,
    /// Every remaining thread waits for another.
    Deadlock,
    /// A thread's stack grew past its limit.
    StackOverflow,
    /// The launch ran for more steps than allowed.
    StepLimit,
    /// With [`Races::Report`](crate::Races::Report): a data race, a read of shared memory that nothing wrote, or a
    /// use of an asynchronous copy before its wait.
    Race,
}

/// A place in the PTX text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The byte within the line, from 1.
    pub column: u32,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// One thread of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreadId {
    /// Its `%ctaid`.
    pub block: Dim3,
    /// Its `%tid`.
    pub thread: Dim3,
}

impl fmt::Display for ThreadId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "block {}, thread {}", self.block, self.thread)
    }
}

/// Why a module did not load, or a launch did not finish.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    position: Option<Position>,
    thread: Option<ThreadId>,
    source_line: Option<SourceLine>,
    other_access: Option<(Position, ThreadId)>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details { kind, message, position: None, thread: None, source_line: None, other_access: None }))
    }

    /// Locates the error, unless it is located already.
    pub(crate) fn at(mut self, position: Position) -> Self {
        self.0.position.get_or_insert(position);
        self
    }

    pub(crate) fn in_thread(mut self, thread: ThreadId) -> Self {
        self.0.thread = Some(thread);
        self
    }

    pub(crate) fn racing_with(mut self, position: Position, thread: ThreadId) -> Self {
        self.0.other_access = Some((position, thread));
        self
    }

    pub(crate) fn with_source_line(mut self, sources: &SourceMap) -> Self {
        self.0.source_line = self.0.position.and_then(|position| sources.line_of(position));
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The description, without position or thread.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The instruction or declaration at fault.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The thread at fault, if the kernel had started.
    pub fn thread(&self) -> Option<ThreadId> {
        self.0.thread
    }

    /// The source line of the instruction at fault, if the PTX has `.loc` directives.
    pub fn source_line(&self) -> Option<&SourceLine> {
        self.0.source_line.as_ref()
    }

    /// The earlier of the two accesses of a race, and the thread that made it.
    pub fn other_access(&self) -> Option<(Position, ThreadId)> {
        self.0.other_access
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position() {
            write!(f, "{position}: ")?;
        }
        f.write_str(self.message())?;
        match (self.thread(), self.source_line()) {
            (Some(thread), Some(line)) => write!(f, " ({thread}, at {line})"),
            (Some(thread), None) => write!(f, " ({thread})"),
            (None, _) => Ok(()),
        }
    }
}

/// As readable as `Display`, since this is what a test that unwraps an error shows.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error`] from the name of a kind and a format string.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))
    };
}
pub(crate) use error;
