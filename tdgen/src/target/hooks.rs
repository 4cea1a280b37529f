//! The Rust in code blocks: parsed here, and later wrapped in one function for each distinct block.

use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::parse::Parser;

use super::{Result, mistake};
use crate::{Record, limits};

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
    pub body: Vec<TokenTree>,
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
        let name = record.name();
        let unparsed = |error: syn::Error| {
            let help = format!("the code is the body of a function {}", kind.signature());
            mistake(record, format!("the Rust in `{name}` does not parse: {error}"), help)
        };
        let tokens = code.parse::<TokenStream>().map_err(|error| unparsed(error.into()))?;
        if is_too_long(tokens.clone(), 0) {
            let message = format!("a statement in `{name}` has more than {} tokens", limits::STATEMENT_TOKENS);
            return Err(mistake(record, message, "move the code to a method of `cx`"));
        }
        if syn::Block::parse_within.parse2(tokens.clone()).map_err(unparsed)?.is_empty() {
            return Err(record.error(format!("the code of `{name}` is empty")));
        }
        let body = tokens.into_iter().collect();
        self.numbers.insert((kind, code), self.list.len());
        self.list.push(Hook { record, kind, body });
        Ok(self.list.len() - 1)
    }
}

/// `around` counts the tokens that lead up to these, in the statements that hold them.
fn is_too_long(tokens: TokenStream, around: usize) -> bool {
    let (mut length, mut previous) = (around, ' ');
    tokens.into_iter().any(|token| {
        let sign = if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' };
        length = if sign == ';' || (previous, sign) == ('=', '>') { around } else { length + 1 };
        previous = sign;
        length > limits::STATEMENT_TOKENS
            || matches!(token, TokenTree::Group(group) if is_too_long(group.stream(), length))
    })
}
