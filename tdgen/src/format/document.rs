//! A file's tokens, each with where it stood and what it is in the grammar.

use std::ops::Range;

use crate::syntax::{Outline, Rule, TokenKind};

const TAB_STOP: usize = 8;

pub(super) struct Token<'t> {
    pub text: &'t str,
    pub kind: TokenKind,
    /// Line breaks between the token before and this one.
    pub newlines: usize,
    pub column: usize,
    /// Columns between the token before and this one, if they share a line.
    pub gap: usize,
    /// The first token of its line.
    pub head: usize,
    /// The innermost node that has begun before the token and goes on at it.
    pub parent: Option<usize>,
    /// The rule of the innermost node that holds it.
    pub rule: Option<Rule>,
    /// The statement, or the member of a record's body, that starts here.
    pub starts_item: Option<usize>,
    /// The bracket around it; for a closing bracket, its partner. The braces of a block count too.
    pub opener: Option<usize>,
    /// Brackets around it within its statement.
    pub depth: usize,
}

pub(super) struct Node {
    pub rule: Rule,
    pub tokens: Range<usize>,
    pub parent: Option<usize>,
    /// The statement or member that it is, or is part of.
    pub item: usize,
}

pub(super) struct Document<'t> {
    pub tokens: Vec<Token<'t>>,
    pub nodes: Vec<Node>,
}

/// The column at which `text` ends if it starts at `column`.
pub(super) fn advance(column: usize, text: &str) -> usize {
    let (start, last_line) = text.rsplit_once('\n').map_or((column, text), |(_, last_line)| (0, last_line));
    last_line.chars().fold(start, |column, c| if c == '\t' { (column / TAB_STOP + 1) * TAB_STOP } else { column + 1 })
}

impl Token<'_> {
    pub fn is_code(&self) -> bool {
        self.kind == TokenKind::Code
    }

    pub fn is_opener(&self) -> bool {
        self.is_code() && matches!(self.text, "(" | "[" | "{" | "<")
    }

    pub fn is_closer(&self) -> bool {
        self.is_code() && matches!(self.text, ")" | "]" | "}" | ">")
    }

    /// Whether it is a brace around statements or members, rather than around bits.
    pub fn is_block_brace(&self) -> bool {
        matches!(self.text, "{" | "}") && matches!(self.rule, Some(Rule::def | Rule::class | Rule::braced))
    }

    pub fn is_line_comment(&self) -> bool {
        self.kind == TokenKind::Comment && self.text.starts_with("//")
    }
}

impl<'t> Document<'t> {
    pub fn new(outline: &'t Outline) -> Document<'t> {
        let mut document = Document { tokens: positioned(outline), nodes: Vec::new() };
        document.add_nodes(outline);
        document.match_brackets();
        document
    }

    fn add_nodes(&mut self, outline: &Outline) {
        let mut pending = outline.nodes.iter().peekable();
        let mut innermost: Option<usize> = None;
        for (index, token) in self.tokens.iter_mut().enumerate() {
            while let Some(ended) = innermost.filter(|&node| self.nodes[node].tokens.end <= index) {
                innermost = self.nodes[ended].parent;
            }
            token.parent = innermost;
            while let Some((rule, tokens)) = pending.next_if(|(_, tokens)| tokens.start == index) {
                let around = innermost.map(|node| &self.nodes[node]);
                let item = around.filter(|around| !is_item(*rule, around.rule)).map(|around| around.item);
                let node = self.nodes.len();
                if item.is_none() {
                    token.starts_item = Some(node);
                }
                self.nodes.push(Node {
                    rule: *rule,
                    tokens: tokens.clone(),
                    parent: innermost,
                    item: item.unwrap_or(node),
                });
                innermost = Some(node);
            }
            token.rule = innermost.map(|node| self.nodes[node].rule);
        }
    }

    fn match_brackets(&mut self) {
        let mut opener: Option<usize> = None;
        for index in 0..self.tokens.len() {
            let bracket = opener.map(|opener| &self.tokens[opener]);
            let depth = bracket.filter(|bracket| !bracket.is_block_brace()).map_or(0, |bracket| bracket.depth + 1);
            let outer = bracket.and_then(|bracket| bracket.opener);
            let token = &mut self.tokens[index];
            (token.opener, token.depth) = (opener, depth);
            if token.is_opener() {
                opener = Some(index);
            } else if token.is_closer() {
                opener = outer;
            }
        }
    }

    pub fn parent_rule(&self, token: usize) -> Option<Rule> {
        self.tokens[token].parent.map(|node| self.nodes[node].rule)
    }

    /// The statement or member that has begun before the token and goes on at it.
    pub fn item_around(&self, token: usize) -> Option<usize> {
        self.tokens[token].parent.map(|node| self.nodes[node].item)
    }

    /// The last token before this one that is code.
    pub fn code_before(&self, token: usize) -> Option<&Token<'t>> {
        self.tokens[..token].iter().rfind(|token| token.is_code())
    }

    /// Whether a statement follows `in`, `then` or `else` with no braces.
    pub fn is_bare_body(&self, token: usize) -> bool {
        self.tokens[token].starts_item.is_some()
            && matches!(self.parent_rule(token), Some(Rule::let_in | Rule::foreach | Rule::conditional))
    }
}

fn is_item(rule: Rule, around: Rule) -> bool {
    use Rule::*;
    match rule {
        declaration => around != parameters,
        def | defm | class | multiclass | let_in | defvar | foreach | conditional | defset | deftype | assert
        | dump | assignment => true,
        _ => false,
    }
}

fn positioned(outline: &Outline) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(outline.tokens.len());
    let (mut offset, mut end_column, mut head) = (0, 0, 0);
    for (token, text) in outline.tokens.iter().zip(outline.spellings()) {
        let blanks = &outline.text[offset..token.source.start];
        let newlines = blanks.matches('\n').count();
        let column = advance(end_column, blanks);
        if newlines > 0 {
            head = tokens.len();
        }
        let gap = if head == tokens.len() { 0 } else { column - end_column };
        let (parent, rule, starts_item, opener, depth) = Default::default();
        tokens.push(Token {
            text,
            kind: token.kind,
            newlines,
            column,
            gap,
            head,
            parent,
            rule,
            starts_item,
            opener,
            depth,
        });
        offset = token.source.start + text.len();
        end_column = advance(column, text);
    }
    tokens
}
