//! One file on its own, as tokens and the grammar's nodes over them. Nothing is included and nothing is evaluated.

use std::ops::Range;
use std::sync::Arc;

use super::preprocess::{Branches, Token, TokenKind, list_tokens};
use super::{Rule, Statements};
use crate::diagnostic::{Error, Fallible};
use crate::limits;
use crate::source::{SourceFile, Sources};

/// A rule, and the tokens that it matched.
type Node = (Rule, Range<usize>);

pub(crate) struct Outline {
    pub text: Arc<str>,
    pub tokens: Vec<Token>,
    /// Each comes before those within it.
    pub nodes: Vec<Node>,
}

impl Outline {
    /// Reads every branch of each `#ifdef` if together they parse, and else those that hold with no macro given.
    pub fn parse(file: SourceFile) -> Result<Outline, Error> {
        let attempt = |branches| {
            let mut sources = Sources::default();
            sources.files.push(file.clone());
            let (listing, outcome) = list_tokens(&mut sources, branches);
            let nodes = outcome.and_then(|()| limits::with_stack(|| nodes(&listing.expanded, &listing.tokens)));
            let nodes = nodes.map_err(|error| Error::new(&[], &error, &sources))?;
            Ok(Outline { text: file.text.clone(), tokens: listing.tokens, nodes })
        };
        attempt(Branches::All).or_else(|_: Error| attempt(Branches::Taken))
    }

    /// The text of each token, without blanks at the end of a line.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| self.text[token.source.clone()].trim_end_matches([' ', '\t']))
    }
}

fn nodes(expanded: &str, tokens: &[Token]) -> Fallible<Vec<Node>> {
    let code: Vec<usize> = (0..tokens.len()).filter(|&index| tokens[index].kind == TokenKind::Code).collect();
    let count_before = |offset: usize| code.partition_point(|&index| tokens[index].expanded < offset);
    let mut nodes = Vec::new();
    let mut statements = Statements::new(expanded);
    let mut add = |rule, range: Range<usize>| {
        if let within @ [first, ..] = &code[count_before(range.start)..count_before(range.end)] {
            nodes.push((rule, *first..within[within.len() - 1] + 1));
        }
    };
    while statements.read_nodes(&mut add)?.is_some() {}
    Ok(nodes)
}
