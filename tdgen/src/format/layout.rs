//! Puts each token on a line and in a column, from the top down.

use super::document::{Document, advance};
use super::tables;
use crate::syntax::TokenKind;

pub(super) const WIDTH: usize = 120;

pub(super) struct Layout<'d, 't> {
    pub document: &'d Document<'t>,
    /// For each token, whether the gap before it is part of a table.
    pub in_table: Vec<bool>,
    pub starts_line: Vec<bool>,
    /// These two are known for the tokens that have been placed. A head is the first token of a line.
    pub columns: Vec<usize>,
    pub heads: Vec<usize>,
}

impl<'d, 't> Layout<'d, 't> {
    pub fn new(document: &'d Document<'t>) -> Self {
        let count = document.tokens.len();
        let mut layout = Layout {
            document,
            in_table: tables::find(document),
            starts_line: document.tokens.iter().enumerate().map(|(index, token)| token.head == index).collect(),
            columns: vec![0; count],
            heads: vec![0; count],
        };
        layout.separate_items();
        let mut head = 0;
        while head < count {
            head = layout.place_line(head);
        }
        layout
    }

    /// Places the line that starts with `head`, breaking it if need be, and gives the start of the next.
    fn place_line(&mut self, head: usize) -> usize {
        let tokens = &self.document.tokens;
        (self.columns[head], self.heads[head]) = (self.indentation(head), head);
        let mut first_untried = head + 1;
        for (index, token) in tokens.iter().enumerate().skip(head + 1) {
            if self.starts_line[index] {
                return index;
            }
            self.heads[index] = head;
            self.columns[index] = self.column_in_line(index);
            if token.text.contains('\n') {
                first_untried = index + 1;
            } else if token.is_code() && self.end_column(index) > WIDTH {
                if let Some(next) = self.break_line(first_untried..=index) {
                    return next;
                }
                first_untried = index + 1;
            }
        }
        tokens.len()
    }

    pub fn end_column(&self, index: usize) -> usize {
        advance(self.columns[index], self.document.tokens[index].text)
    }

    pub fn spaces_before(&self, index: usize) -> usize {
        if self.in_table[index] { self.document.tokens[index].gap } else { self.document.spaces_before(index) }
    }

    fn column_in_line(&self, index: usize) -> usize {
        let (token, head) = (&self.document.tokens[index], self.heads[index]);
        let after = self.end_column(index - 1);
        if !(token.is_line_comment() && self.in_table[index]) {
            return after + self.spaces_before(index);
        }
        // A comment stays in its column though the code before it grows or shrinks.
        let moved = (token.column + self.columns[head]).saturating_sub(self.document.tokens[head].column);
        if head == token.head { moved.max(after + 1) } else { after + 2 }
    }

    /// Gives a line to each statement, but for those in a block that is all on one line.
    fn separate_items(&mut self) {
        let tokens = &self.document.tokens;
        for (index, token) in tokens.iter().enumerate() {
            let is_item = token.starts_item.is_some() || (token.kind == TokenKind::Include && token.text == "include");
            if is_item && token.parent.is_none() {
                self.start_item(index);
            }
            if let Some(opener) = token.opener.filter(|_| token.is_block_brace() && token.is_closer())
                && (tokens[opener].head != token.head || self.starts_line[opener + 1..index].contains(&true))
            {
                self.expand_block(opener);
            }
        }
    }

    pub fn expand_block(&mut self, opener: usize) {
        let document = self.document;
        let inside = document.tokens.iter().enumerate().skip(opener + 1).filter(|(_, it)| it.opener == Some(opener));
        for (index, token) in inside {
            if token.is_closer() {
                self.starts_line[index] = true;
                break;
            }
            if token.starts_item.is_some() && !document.is_bare_body(index) {
                self.start_item(index);
            }
        }
    }

    fn start_item(&mut self, index: usize) {
        let tokens = &self.document.tokens;
        let follows_code = tokens[tokens[index].head..index].iter().any(|token| token.kind != TokenKind::Comment);
        let is_cell = self.in_table[index] && tokens[index - 1].text != "{";
        self.starts_line[index] |= follows_code && !is_cell;
    }

    pub fn print(&self) -> String {
        let mut out = String::new();
        for (index, token) in self.document.tokens.iter().enumerate() {
            let mut column = 0;
            if !self.starts_line[index] {
                column = self.end_column(index - 1);
            } else if index > 0 {
                out.push_str(if token.newlines > 1 { "\n\n" } else { "\n" });
            }
            out.extend(std::iter::repeat_n(' ', self.columns[index] - column));
            out.push_str(token.text);
        }
        if !out.is_empty() {
            out.push('\n');
        }
        out
    }
}
