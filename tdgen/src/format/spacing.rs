//! How many spaces stand between two tokens on one line, outside of tables.

use super::document::Document;
use crate::syntax::{Rule, TokenKind};

impl Document<'_> {
    /// The spaces before a token that does not start its line.
    pub(super) fn spaces_before(&self, index: usize) -> usize {
        let (left, right) = (&self.tokens[index - 1], &self.tokens[index]);
        // Where both ways are common, the author's stays.
        let as_written = (right.gap + right.newlines).min(1);
        if right.is_line_comment() {
            return right.gap.clamp(1, 2);
        }
        if left.kind == TokenKind::Comment || right.kind == TokenKind::Comment {
            return if left.text == "," { 1 } else { as_written };
        }
        match ((left.text, left.rule), (right.text, right.rule)) {
            // Together they would open a code block.
            (("[", _), ("{", _)) => 1,
            (_, ("," | ";", _)) | (("{", _), ("}", _)) => 0,
            _ if left.is_block_brace() || right.is_block_brace() => 1,
            (("{", Some(Rule::bits)), _) | (_, ("}", Some(Rule::bits))) => as_written,
            _ if left.is_opener() || right.is_closer() => 0,
            ((",", _), _) => 1,
            (("=", Some(Rule::arguments)), _) | (_, ("=", Some(Rule::arguments))) => as_written,
            ((":", Some(Rule::dag | Rule::dag_item)), _) | (_, (":", Some(Rule::dag | Rule::dag_item))) => 0,
            (("=" | ":", _), _) | (_, (":", Some(Rule::parents))) => 1,
            (("#", _), _) | (_, ("#" | ":", _)) => as_written,
            _ if self.parent_rule(index) == Some(Rule::range) => as_written,
            ((".", _), _) | (_, ("." | "<", _)) => 0,
            (_, ("(", Some(Rule::operator | Rule::cond | Rule::switch)) | ("[", Some(Rule::slice))) => 0,
            (_, ("{", Some(Rule::bit_ranges | Rule::binding | Rule::assignment))) => 0,
            _ => 1,
        }
    }
}
