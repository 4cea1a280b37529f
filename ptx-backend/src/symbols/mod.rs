//! Brings a module's symbols into the forms that PTX has, and finds which of them are needed.

mod aliases;
mod constructors;
pub(crate) mod cuda_atomics;
pub(crate) mod overrides;
mod tables;
mod usage;

use ptx_ir::fault::Result;
use ptx_ir::{Function, Module, Space, Symbol, SymbolKind, Table};
pub(super) use tables::localize_tables;
pub(crate) use usage::Usage;

pub(super) fn prepare(module: &mut Module) -> Result<()> {
    aliases::resolve(module)?;
    constructors::lower(module);
    if !module.drops_unused_functions {
        retain_unused_functions(module);
    }
    // Pointers to such a variable stay generic, as the IR has them.
    for symbol in module.symbols.iter_mut() {
        if symbol.space == Space::GENERIC && matches!(symbol.kind, SymbolKind::Variable(_)) {
            symbol.space = Space::GLOBAL;
        }
    }
    Ok(())
}

/// An internal function that the input never uses stays, as with llc. One goes only when we remove its last use.
fn retain_unused_functions(module: &mut Module) {
    let mut is_used: Table<Symbol, bool> = Table::filled(module.symbols.len(), false);
    let initializers = module.symbols.keys().filter_map(|symbol| module.variable(symbol)?.initializer.as_ref());
    let held = initializers.flat_map(|it| &it.relocations).map(|relocation| relocation.symbol);
    module.functions.iter().flat_map(Function::symbols).chain(held).for_each(|symbol| is_used[symbol] = true);
    module.functions.iter().for_each(|func| module.symbols[func.symbol].retained |= !is_used[func.symbol]);
}
