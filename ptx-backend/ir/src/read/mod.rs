//! Reads what [`print`](crate::print) writes of a module that has been lowered, so that a test can run one pass alone.
//!
//! A line for a symbol comes before its first use, and may be left out. The symbol is then a function if it is defined
//! or called, with the types that this shows, and otherwise a variable of another module.

mod function;
mod scanner;
mod symbols;

use rustc_hash::FxHashMap;
use scanner::Scanner;

use crate::fault::{Pos, Result, bail};
use crate::{Module, Symbol, verify};

struct Reader<'t> {
    text: Scanner<'t>,
    module: Module,
    symbols: FxHashMap<Vec<u8>, Symbol>,
    /// Those that have no line of their own.
    implied: Vec<Symbol>,
}

/// The result has been verified.
pub fn module(text: &[u8]) -> Result<Module> {
    let text = match str::from_utf8(text) {
        Ok(text) => text,
        Err(error) => bail!(Pos(error.valid_up_to() as u32), "printed IR is text in UTF-8"),
    };
    let mut reader = Reader {
        text: Scanner::new(text),
        module: Module::default(),
        symbols: FxHashMap::default(),
        implied: Vec::new(),
    };
    while reader.text.next_line() {
        if reader.text.eat_word("function") {
            let func = reader.function()?;
            reader.module.functions.push(func);
        } else {
            reader.symbol_line()?;
        }
        reader.text.end_line()?;
    }
    let module = reader.module;
    verify::symbols(&module)?;
    module.functions.iter().try_for_each(|func| verify::lowered(&module, func))?;
    Ok(module)
}
