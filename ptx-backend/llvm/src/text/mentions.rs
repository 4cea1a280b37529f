//! Finds which symbols the bodies name, without reading them.

use memchr::memchr_iter;
use ptx_ir::{Symbol, Table};

use super::Tables;
use super::lexer::{Lexer, Token};

/// Clears the mark of each symbol that a body names.
pub(crate) fn strike_named(tables: &Tables, marks: &mut Table<Symbol, bool>) {
    let symbol_at = |lex: Lexer| (lex.token == Token::Global).then(|| tables.symbols.get(lex.name()))?;
    for body in &tables.definitions {
        let text = &tables.lexer.input()[body.start..body.end];
        // Few bodies name a marked symbol, and only in those need strings and comments be told from code.
        let sigils = memchr_iter(b'@', text).filter(|&offset| !text[offset..].starts_with(b"@llvm."));
        if sigils.filter_map(|offset| symbol_at(tables.lexer.at(body.start + offset))).any(|symbol| marks[symbol]) {
            let tokens = std::iter::successors(Some(tables.lexer.at(body.start)), |lex| Some(lex.peek()));
            tokens
                .take_while(|lex| lex.start < body.end)
                .filter_map(symbol_at)
                .for_each(|symbol| marks[symbol] = false);
        }
    }
}
