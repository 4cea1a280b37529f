//! What goes wrong inside the compiler: a message and a place, cheap to carry until it is shown.

/// A byte offset into the inputs, as if they were laid end to end; the driver turns it into a file, line and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(pub u32);

/// Boxed, so that `Result<Value>` comes back in registers.
#[derive(Debug)]
pub struct Fault(Box<(Pos, String, Option<Cause>)>);

/// Whose fault it is. Most faults do not say, and the stage that finds them decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Invalid,
    Unsupported,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(pos: Pos, message: impl Into<String>) -> Self {
        Self(Box::new((pos, message.into(), None)))
    }

    /// Gives it a cause, unless it has one.
    pub fn caused(mut self, cause: Cause) -> Self {
        self.0.2.get_or_insert(cause);
        self
    }

    pub fn cause(&self) -> Option<Cause> {
        self.0.2
    }

    pub fn pos(&self) -> Pos {
        self.0.0
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }
}

/// Returns a [`Fault`] at a position, with a formatted message. A [`Cause`] may come first, as in `Invalid: pos`.
#[macro_export]
macro_rules! bail {
    ($cause:ident: $pos:expr, $($format:tt)+) => {
        return Err($crate::fault::Fault::new($pos, format!($($format)+)).caused($crate::fault::Cause::$cause))
    };
    ($pos:expr, $($format:tt)+) => {
        return Err($crate::fault::Fault::new($pos, format!($($format)+)))
    };
}
pub use bail;
