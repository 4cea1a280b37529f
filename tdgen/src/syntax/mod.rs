//! From files to statements: the preprocessor, the pest grammar and the syntax tree.

pub(crate) mod ast;
mod expected;
#[cfg(feature = "format")]
mod outline;
mod parser;
mod preprocess;

pub(crate) use parser::Statements;
pub(crate) use preprocess::{Environment, is_macro_name, preprocess};
#[cfg(feature = "lsp")]
pub(crate) use {
    expected::STATEMENTS,
    preprocess::{Branches, Files, list_tokens},
};
#[cfg(feature = "format")]
pub(crate) use {outline::Outline, parser::Rule, preprocess::TokenKind};
