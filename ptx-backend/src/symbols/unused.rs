//! An internal function that the input never uses stays, as with llc. One goes only when we remove its last use.

use ptx_ir::{Function, Module, Symbol, Table};

/// The functions that nothing read so far names.
pub(crate) struct Unused(Table<Symbol, bool>);

impl Unused {
    pub(super) fn find(module: &Module) -> Self {
        let mut unused = Self(Table::filled(module.symbols.len(), false));
        module.functions.iter().for_each(|func| unused.0[func.symbol] = true);
        let named = module.functions.iter().flat_map(Function::symbols);
        named.chain(module.held_symbols()).for_each(|symbol| unused.strike(symbol));
        unused
    }

    pub fn contains(&self, symbol: Symbol) -> bool {
        self.0.get(symbol) == Some(&true)
    }

    pub fn strike(&mut self, symbol: Symbol) {
        self.0.get_mut(symbol).into_iter().for_each(|is_unused| *is_unused = false);
    }

    pub fn retain(self, module: &mut Module) {
        if !module.drops_unused_functions {
            module.symbols.iter_mut().zip(self.0.iter()).for_each(|(data, is_unused)| data.retained |= is_unused);
        }
    }
}
