//! Bounds that turn runaway input into an error. Each lies far above what LLVM's largest descriptions need.
//!
//! They count things, never time, so a file is accepted or refused the same way on every machine.

/// Files that include one another, nested.
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// `include`s followed in one load.
pub(crate) const INCLUDES: usize = 100_000;
/// Bytes of source, with every include in its place.
pub(crate) const SOURCE_BYTES: usize = 256 << 20;
/// Statements, values and types nested in the text.
pub(crate) const SYNTAX_DEPTH: u32 = 1_000;
/// Nesting of a computed value.
pub(crate) const VALUE_DEPTH: u16 = 10_000;
/// Parts of one value written out in full; eight bytes of a string count as one.
pub(crate) const VALUE_PARTS: u32 = 1 << 26;
/// Classes being instantiated inside one another.
pub(crate) const CLASS_RECURSION: usize = 10_000;
/// Values waiting for one another to be evaluated.
pub(crate) const EVALUATION_DEPTH: u32 = 200_000;
/// Superclasses of one record.
pub(crate) const SUPERCLASSES: usize = 10_000;
/// Elements of a list.
pub(crate) const LIST_LENGTH: usize = 1 << 22;
/// Bytes of a string.
pub(crate) const STRING_BYTES: usize = 64 << 20;
/// The `n` of `bits<n>`.
pub(crate) const BITS_WIDTH: usize = 1 << 16;
/// Work on one statement, in units of about one operand visited.
pub(crate) const STATEMENT_STEPS: u64 = 200_000_000;
/// Bytes of values and records kept.
pub(crate) const MEMORY_BYTES: usize = 1_700 << 20;
/// Parts of one pattern, result, register set, convention or requirement of a target, with all that it names.
#[cfg(feature = "codegen")]
pub(crate) const TARGET_PARTS: usize = 4_096;
/// Tokens of Rust since the last `;` or `=>`, at all levels of brackets together. It bounds how deep syn recurses.
#[cfg(feature = "codegen")]
pub(crate) const STATEMENT_TOKENS: usize = 1_000;
/// Messages after which no more warnings are given.
pub(crate) const WARNINGS: usize = 500;

/// Runs `work` with room for recursion as deep as the limits above allow between two such calls.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(32 << 20, 64 << 20, work)
}
