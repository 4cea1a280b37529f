//! The Rust in code blocks: parsed here, and later wrapped in one function for each distinct block.

use rustc_hash::FxHashMap;
use syn::parse::Parser;

use super::{Result, mistake};
use crate::Record;

/// What a block sees and what it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HookKind {
    NodePredicate,
    ValuePredicate,
    ImmediatePredicate,
    Transform,
    Modifier,
    Complex { parts: usize },
}

impl HookKind {
    /// In the words of a message.
    fn signature(self) -> &'static str {
        match self {
            Self::NodePredicate => "from `cx` and `node` to a `bool`",
            Self::ValuePredicate => "from `cx` and `value` to a `bool`",
            Self::ImmediatePredicate => "from `cx` and `imm` to a `bool`",
            Self::Transform => "from `cx` and `imm` to an `i64`",
            Self::Modifier => "from `cx` and `node` to a `usize`",
            Self::Complex { .. } => "from `cx` and `value` to an optional array of operands",
        }
    }
}

pub(crate) struct Hook<'a> {
    /// The first record that has this code.
    pub record: Record<'a>,
    pub kind: HookKind,
    pub body: Vec<syn::Stmt>,
}

#[derive(Default)]
pub(crate) struct Hooks<'a> {
    pub list: Vec<Hook<'a>>,
    numbers: FxHashMap<(HookKind, &'a str), usize>,
}

impl<'a> Hooks<'a> {
    pub fn add(&mut self, record: Record<'a>, field: &str, kind: HookKind) -> Result<usize> {
        let code = record.get::<&str>(field)?.trim();
        if let Some(&known) = self.numbers.get(&(kind, code)) {
            return Ok(known);
        }
        let body = match syn::Block::parse_within.parse_str(code) {
            Ok(body) if body.is_empty() => Err(record.error(format!("the code of `{}` is empty", record.name()))),
            Ok(body) => Ok(body),
            Err(error) => {
                let message = format!("the Rust in `{}` does not parse: {error}", record.name());
                Err(mistake(record, message, format!("the code is the body of a function {}", kind.signature())))
            }
        }?;
        self.numbers.insert((kind, code), self.list.len());
        self.list.push(Hook { record, kind, body });
        Ok(self.list.len() - 1)
    }
}
