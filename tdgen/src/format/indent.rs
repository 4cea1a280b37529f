//! The column at which a line starts.
//!
//! A statement is indented by its nesting. A line that continues one keeps the author's choice, if that lines it up
//! with what it belongs to or hangs it a step or two below that; otherwise it goes below its bracket's first element.

use super::document::advance;
use super::layout::Layout;
use crate::syntax::{Rule, TokenKind};

const STEP: usize = 2;

/// How many tokens at each end of a long list a line may be lined up with.
const ANCHORS: usize = 200;

impl Layout<'_, '_> {
    pub(super) fn indentation(&self, index: usize) -> usize {
        let tokens = &self.document.tokens;
        let token = &tokens[index];
        match token.kind {
            TokenKind::Code => self.code_indentation(index),
            // The further lines of a comment are never touched, so its first line must not move.
            TokenKind::Comment if token.text.contains('\n') => token.column,
            TokenKind::Verbatim => token.column,
            TokenKind::Comment if self.continues_comment(index) => self.columns[index - 1],
            TokenKind::Comment | TokenKind::Include => self.aside_indentation(index),
        }
    }

    fn continues_comment(&self, index: usize) -> bool {
        let token = &self.document.tokens[index];
        let above = self.document.tokens[..index].last().filter(|above| above.is_line_comment());
        token.newlines == 1 && above.is_some_and(|above| above.column == token.column)
    }

    fn code_indentation(&self, index: usize) -> usize {
        let token = &self.document.tokens[index];
        match self.document.item_around(index) {
            None => 0,
            Some(item) if token.starts_item.is_some() => self.body_indentation(item),
            Some(item) if token.is_block_brace() || token.text == "else" => self.base(item),
            Some(_) => self.as_written(index).unwrap_or_else(|| self.continuation(index)),
        }
    }

    /// A comment or an `include` is indented like the code that it stands before.
    fn aside_indentation(&self, index: usize) -> usize {
        let tokens = &self.document.tokens;
        let Some(item) = self.document.item_around(index) else { return 0 };
        let next = (index..tokens.len()).find(|&next| tokens[next].is_code()).unwrap_or(index);
        if tokens[next].is_block_brace() && tokens[next].is_closer() {
            return self.body_indentation(item);
        }
        if tokens[next].starts_item.is_some() || tokens[next].is_block_brace() || tokens[next].text == "else" {
            return self.code_indentation(next);
        }
        self.as_written(index).unwrap_or_else(|| self.continuation(index))
    }

    /// The indentation of the line on which the statement starts, alone or behind others.
    fn base(&self, item: usize) -> usize {
        let first = self.document.nodes[item].tokens.start;
        match self.document.item_around(first) {
            Some(outer) if self.document.tokens[self.heads[first]..first].iter().any(|it| it.is_code()) => {
                self.base(outer)
            }
            _ => self.columns[self.heads[first]],
        }
    }

    fn body_indentation(&self, item: usize) -> usize {
        self.base(item) + if self.is_section(item) { 0 } else { STEP }
    }

    /// Whether it is a `let` whose body is not indented, and whose `}` has a comment instead, as is usual in LLVM.
    fn is_section(&self, item: usize) -> bool {
        let (tokens, node) = (&self.document.tokens, &self.document.nodes[item]);
        let closer = &tokens[node.tokens.end - 1];
        let has_label = tokens.get(node.tokens.end).is_some_and(|next| next.is_line_comment() && next.newlines == 0);
        let opener = closer.opener.filter(|_| node.rule == Rule::let_in && closer.is_block_brace() && has_label);
        let first = opener.and_then(|opener| tokens[opener + 1..].iter().find(|token| token.is_code()));
        first.is_some_and(|first| first.parent == closer.parent && first.column == tokens[node.tokens.start].column)
    }

    /// Where a continuing line goes if it keeps its place beside a token above, which may have moved.
    fn as_written(&self, index: usize) -> Option<usize> {
        let (tokens, nodes) = (&self.document.tokens, &self.document.nodes);
        let token = tokens.get(index).filter(|token| token.head == index)?;
        let parent = token.parent?;
        let item = nodes[parent].item;
        if token.column <= tokens[tokens[nodes[item].tokens.start].head].column && !token.is_closer() {
            return None;
        }
        let least = self.base(item) + usize::from(!token.is_closer());
        let offset_from = |anchor: usize| token.column as isize - tokens[anchor].column as isize;
        let beside = |anchor: usize, offset: isize| {
            self.columns[anchor].checked_add_signed(offset).filter(|&column| column >= least)
        };

        let start = nodes[parent].tokens.start;
        let early = start..index.min(start + ANCHORS);
        let late = index.saturating_sub(ANCHORS).max(early.end)..index;
        let siblings = early.chain(late).rev().filter(|&it| tokens[it].parent == Some(parent) && tokens[it].is_code());
        let siblings = siblings.filter(|&it| !token.is_closer() || token.opener == Some(it));
        let mut below_sibling = siblings.filter(|&sibling| {
            let (sibling, end) = (&tokens[sibling], advance(token.column, token.text));
            let is_number = token.text.starts_with(|c: char| c.is_ascii_digit());
            sibling.column == token.column
                || (is_number && sibling.rule == token.rule && advance(sibling.column, sibling.text) == end)
        });
        if let Some(column) = below_sibling.find_map(|sibling| beside(sibling, offset_from(sibling))) {
            return Some(column);
        }

        let mut around = std::iter::successors(Some(parent), |&node| nodes[node].parent.filter(|_| node != item));
        around.find_map(|node| {
            let first = nodes[node].tokens.start;
            let from_start = offset_from(first);
            let from_line = offset_from(tokens[first].head);
            let is_hanging = |offset: isize| matches!(offset, 2 | 4) || (offset == 0 && token.is_closer());
            if matches!(from_start, 0 | 2 | 4) || (from_start, token.text) == (-2, "#") {
                beside(first, from_start)
            } else {
                beside(self.heads[first], from_line).filter(|_| is_hanging(from_line))
            }
        })
    }

    /// Where a continuing line goes by default.
    pub(super) fn continuation(&self, index: usize) -> usize {
        let (tokens, nodes) = (&self.document.tokens, &self.document.nodes);
        let token = &tokens[index];
        let Some(parent) = token.parent.map(|parent| &nodes[parent]) else { return 0 };
        let opener = token.opener.filter(|_| token.depth > 0);
        let before = self.document.code_before(index);
        let starts_element = before.is_some_and(|before| before.text == "," || before.is_opener());
        match opener {
            Some(opener) if token.is_closer() => self.columns[self.heads[opener]],
            _ if parent.rule == Rule::value => {
                self.columns[parent.tokens.start] + STEP * usize::from(token.text == "#")
            }
            Some(opener) if starts_element || parent.rule == Rule::dag => self.element_column(opener, index),
            Some(opener) => self.element_column(opener, index) + STEP,
            None if starts_element => self.columns[parent.tokens.start + 1],
            None => self.base(parent.item) + 2 * STEP,
        }
    }

    /// The column of the first element after `opener`, or where it will be if that is the token at `index`.
    fn element_column(&self, opener: usize, index: usize) -> usize {
        let tokens = &self.document.tokens;
        let is_dag = tokens[opener].rule == Some(Rule::dag);
        let is_element = |&it: &usize| match tokens[it].kind {
            TokenKind::Code if is_dag => self.is_dag_argument(opener, it),
            TokenKind::Comment => !tokens[it].is_line_comment(),
            kind => kind == TokenKind::Code,
        };
        match (opener + 1..index).find(is_element) {
            Some(first) => self.columns[first],
            None if is_dag && index > opener + 1 => self.columns[opener] + STEP,
            None => self.columns[self.heads[opener]] + STEP,
        }
    }

    fn is_dag_argument(&self, opener: usize, index: usize) -> bool {
        let tokens = &self.document.tokens;
        let is_in_operator = tokens[index].text == ":" || tokens[index - 1].text == ":" || index == opener + 1;
        tokens[index].opener == Some(opener) && self.document.parent_rule(index) == Some(Rule::dag) && !is_in_operator
    }
}
