//! Reads TableGen, the language of LLVM's `.td` files, and gives its records to Rust. It needs no LLVM.
//!
//! ```
//! let records = tdgen::Loader::new().load_str(
//!     "ops.td",
//!     "class Op<int code_point> { int Code = code_point; }
//!      foreach i = 1...2 in def op#i : Op<!mul(i, 10)>;",
//! )?;
//! let codes = records.derived_from("Op").map(|op| op.get("Code")).collect::<Result<Vec<i64>, _>>()?;
//! assert_eq!(codes, [10, 20]);
//! # Ok::<(), tdgen::Error>(())
//! ```
//!
//! A [`Loader`] reads a description into [`Records`]. Each [`Record`] has fields, which are [`Value`]s or, through
//! [`Record::get`], plain Rust types. A [`Diagnostic`] reports a mistake at its place in the description.
//! [`BuildScript`] does the chores of a `build.rs`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `json` | `Records::write_json` |
//! | `template` | `Records::render_template` and `render_template_file`, with tera |
//! | `codegen` | The checked target model and the generators of Rust |
//! | `format` | The formatter, `format` |
//! | `lsp` | The language server, `serve_lsp` |
//! | `cli` | The `tdgen` command, and all of the above |
//!
//! All are on by default; a build script wants `default-features = false`.

#![warn(missing_docs)]

// Each layer uses only those before it: source, syntax, model, eval, records, then output or target and codegen.
mod build_script;
#[cfg(feature = "codegen")]
pub mod codegen;
mod diagnostic;
mod eval;
#[cfg(feature = "format")]
mod format;
mod limits;
mod loader;
#[cfg(feature = "lsp")]
mod lsp;
mod model;
mod output;
mod records;
// It needs the crate's internals, and a real description, which the sources do not name.
#[cfg(all(test, feature = "codegen"))]
#[path = "../tests/tablegen/reference_matcher.rs"]
mod reference_matcher;
#[cfg(feature = "codegen")]
pub mod rules;
mod source;
mod syntax;
#[cfg(feature = "codegen")]
mod target;

pub use build_script::BuildScript;
pub use diagnostic::{Diagnostic, Error};
#[cfg(feature = "format")]
pub use format::format;
pub use loader::Loader;
#[cfg(feature = "lsp")]
pub use lsp::serve_lsp;
pub use output::OutputFile;
pub use records::{Bits, Dag, FromValue, List, Record, Records, Unresolved, Value};
pub use source::{Position, Span};
