//! What goes wrong inside the compiler: a message and a place, cheap to carry until it is shown.

/// A byte offset into the inputs, as if they were laid end to end; the driver turns it into a file, line and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(pub u32);

/// Boxed, so that `Result<Value>` comes back in registers.
#[derive(Debug)]
pub struct Fault(Box<(Pos, String)>);

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(pos: Pos, message: impl Into<String>) -> Self {
        Self(Box::new((pos, message.into())))
    }

    pub fn pos(&self) -> Pos {
        self.0.0
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }
}

/// Returns a [`Fault`] at a position, with a formatted message.
#[macro_export]
macro_rules! bail {
    ($pos:expr, $($format:tt)+) => {
        return Err($crate::fault::Fault::new($pos, format!($($format)+)))
    };
}
pub use bail;
