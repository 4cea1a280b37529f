//! Where to break a line that is too long: between the outermost elements, and as late as possible.

use std::ops::RangeInclusive;

use super::document::advance;
use super::layout::{Layout, WIDTH};
use crate::syntax::Rule;

/// The cost of each bracket around a break.
const PER_BRACKET: usize = 20;
/// The cost of a break after which the next element still needs one inside it.
const NOT_ENOUGH: usize = 25;
/// Each column of indentation past this one costs 1.
const FREE_INDENTATION: usize = 48;
/// So many columns left unused cost 1.
const UNUSED_COLUMNS: usize = 8;

impl Layout<'_, '_> {
    /// Starts a new line at one of these tokens, the last of which does not fit, and says at which.
    pub(super) fn break_line(&mut self, candidates: RangeInclusive<usize>) -> Option<usize> {
        let document = self.document;
        let tokens = &document.tokens;
        let last = *candidates.end();
        // A table with columns among its arguments reads best as wide as it is.
        let row = (tokens[last].head..tokens.len()).take_while(|&it| tokens[it].head == tokens[last].head);
        if row.take(2 * WIDTH).any(|it| self.in_table[it] && tokens[it].depth > 0 && tokens[it].is_code()) {
            return None;
        }
        let candidates = candidates.filter(|&it| tokens[it].is_code() && !self.in_table[it]);
        if let Some(item) = candidates.clone().find(|&it| tokens[it].starts_item.is_some()) {
            self.starts_line[item] = true;
            if let Some(block) = tokens[item].opener.filter(|_| !document.is_bare_body(item)) {
                self.expand_block(block);
            }
            return Some(item);
        }
        let (_, best) = candidates.rev().filter_map(|it| Some((self.cost(it)?, it))).min_by_key(|&(cost, _)| cost)?;
        self.starts_line[best] = true;
        if let Some(choice) = tokens[best].parent.filter(|_| tokens[best - 1].text == ",")
            && matches!(document.nodes[choice].rule, Rule::cond | Rule::switch)
        {
            // Cases read best one to a line.
            let cases = document.nodes[choice].tokens.clone().skip(1).filter(|&it| {
                let starts_case = tokens[it - 1].text == "," && tokens[it].is_code() && !tokens[it].is_closer();
                starts_case && tokens[it].parent == Some(choice) && it > self.heads[last]
            });
            for case in cases.collect::<Vec<_>>() {
                self.starts_line[case] = true;
            }
        }
        (self.heads[last] + 1..=best).find(|&it| self.starts_line[it])
    }

    /// How bad a break before the token is, if it is possible and of any use.
    fn cost(&self, index: usize) -> Option<usize> {
        let (before, token) = (&self.document.tokens[index - 1], &self.document.tokens[index]);
        let is_spaced = self.document.tokens.get(index + 1).is_some_and(|next| next.gap > 0);
        let is_between_elements = before.text == ",";
        let kind = match (before.text, token.text) {
            _ if token.is_closer() || matches!(before.rule, Some(Rule::bit_ranges | Rule::slice)) => return None,
            _ if is_between_elements => 0,
            // A `#` with no space after it could be taken for a directive.
            (_, "#") if is_spaced => 10,
            _ if before.rule == Some(Rule::string) && token.rule == Some(Rule::string) => 10,
            // After template arguments that took several lines, the parents would start far to the right.
            (_, ":") if token.rule == Some(Rule::parents) => {
                if self.document.tokens[self.heads[index]].depth > 0 {
                    0
                } else {
                    25
                }
            }
            (":", _) if matches!(before.rule, Some(Rule::cond | Rule::arm)) => 20,
            ("=", _) => 35,
            _ if before.is_opener() && !matches!(before.rule, Some(Rule::dag | Rule::ty)) => 30,
            _ => return None,
        };
        let indentation = self.continuation(index);
        let is_hopeless = !is_between_elements && advance(indentation, token.text) >= WIDTH;
        if indentation >= self.columns[index] || is_hopeless {
            return None;
        }
        let misfit = if self.element_fits(index, indentation) { 0 } else { NOT_ENOUGH };
        let unused = WIDTH.saturating_sub(self.columns[index]) / UNUSED_COLUMNS;
        Some(kind + PER_BRACKET * token.depth + misfit + indentation.saturating_sub(FREE_INDENTATION) + unused)
    }

    /// Whether all up to the next break of this depth fits on a line that starts at `column`.
    fn element_fits(&self, index: usize, mut column: usize) -> bool {
        let tokens = &self.document.tokens;
        for (next, token) in tokens.iter().enumerate().skip(index) {
            if next > index {
                let is_as_shallow = token.depth <= tokens[index].depth;
                let follows_break = tokens[next - 1].text == ","
                    || (token.text, tokens[index].text) == ("#", "#")
                    || (token.text, token.rule) == (":", Some(Rule::parents));
                let is_new_line = self.starts_line[next] || token.starts_item.is_some() || token.is_line_comment();
                if is_new_line || (is_as_shallow && follows_break) {
                    break;
                }
                column += self.spaces_before(next);
            }
            column = advance(column, token.text);
            if column > WIDTH {
                return false;
            }
        }
        true
    }
}
