//! Finds the spacing that is there to line tokens up with those of nearby lines.

use rustc_hash::FxHashMap;

use super::document::{Document, Token, advance};

/// How many lines of code may stand between two rows of a table.
const REACH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Edge {
    Left(usize),
    /// Counted from the line's indentation, which may be what is wrong.
    Inset(usize),
    /// Of an element of a list.
    Right(usize),
}

/// Like tokens, one below the other.
struct Column {
    cells: Vec<usize>,
    last_line: usize,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Alignment {
    Alone,
    /// Each cell of its column has the same gap before it, which therefore does nothing.
    Incidental,
    Deliberate,
}

/// For each token, whether the gap before it is part of a table.
pub(super) fn find(document: &Document) -> Vec<bool> {
    let tokens = &document.tokens;
    let mut alignments = vec![Alignment::Alone; tokens.len()];
    for Column { cells, .. } in columns(tokens).iter().filter(|column| column.cells.len() > 1) {
        let is_even = cells.iter().all(|&cell| tokens[cell].gap == tokens[cells[0]].gap);
        let is_padded = cells.iter().any(|&cell| tokens[cell].gap > document.spaces_before(cell));
        for &cell in cells {
            if alignments[cell] != Alignment::Deliberate {
                alignments[cell] = if is_padded && !is_even { Alignment::Deliberate } else { Alignment::Incidental };
            }
        }
    }
    let mut is_kept = vec![false; tokens.len()];
    for line in tokens.chunk_by(|a, b| a.head == b.head) {
        let cells = line[0].head + 1..line[0].head + line.len();
        let code = cells.clone().filter(|&cell| tokens[cell].is_code());
        let padded = code.clone().filter(|&cell| tokens[cell].gap > document.spaces_before(cell));
        let strays = padded.clone().filter(|&cell| alignments[cell] == Alignment::Alone).count();
        // Changing any gap before a row's last column would move that column.
        let last_column = code.clone().rfind(|&cell| alignments[cell] == Alignment::Deliberate);
        if let Some(last) = last_column.filter(|_| 2 * strays <= padded.count()) {
            is_kept[cells.start..=last].fill(true);
        }
        if let Some(comment) = cells.last().filter(|&last| tokens[last].is_line_comment()) {
            is_kept[comment] = alignments[comment] != Alignment::Alone || tokens[comment].gap > 2;
        }
    }
    is_kept
}

fn columns(tokens: &[Token]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let mut latest = FxHashMap::default();
    let lines = tokens.chunk_by(|a, b| a.head == b.head).filter(|line| line.iter().any(Token::is_code));
    for (number, line) in lines.enumerate() {
        for (offset, token) in line.iter().enumerate().skip(1) {
            let separators = likeness(&line[offset - 1], token);
            let is_element = !separators.0.is_empty();
            let edges = [
                Some(Edge::Left(token.column)),
                token.column.checked_sub(line[0].column).map(Edge::Inset),
                is_element.then(|| Edge::Right(advance(token.column, token.text))),
            ];
            // Plain words meet by chance too often, so they count only within one block.
            let block = token.opener.filter(|_| separators == ("", "") && token.depth == 0);
            for edge in edges.into_iter().flatten() {
                let key = (edge, separators, block);
                let near = latest.get(&key).copied().filter(|&it: &usize| number - columns[it].last_line <= REACH);
                let column = near.unwrap_or_else(|| {
                    latest.insert(key, columns.len());
                    columns.push(Column { cells: Vec::new(), last_line: number });
                    columns.len() - 1
                });
                columns[column].cells.push(token.head + offset);
                columns[column].last_line = number;
            }
        }
    }
    columns
}

/// Equal for tokens that can be cells of one column: the separator that they are, or else the one that they follow.
fn likeness<'t>(before: &Token<'t>, token: &Token<'t>) -> (&'t str, &'t str) {
    let is_separator = |token: &Token| matches!(token.text, "," | ":" | "=" | "#" | ";") || token.is_block_brace();
    match (before.text, token.text) {
        _ if token.is_line_comment() => ("", "//"),
        (_, text) if is_separator(token) || token.is_closer() || text == "<" => ("", text),
        (text, _) if is_separator(before) || before.is_opener() => (text, ""),
        _ => ("", ""),
    }
}
