//! From files to statements: the preprocessor, the pest grammar and the syntax tree.

pub(crate) mod ast;
mod expected;
mod parser;
mod preprocess;

pub(crate) use parser::Statements;
pub(crate) use preprocess::{Environment, is_macro_name, preprocess};
