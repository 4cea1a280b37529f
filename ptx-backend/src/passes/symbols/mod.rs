//! Brings a module's symbols into the forms that PTX has, and finds which of them are needed.

mod aliases;
mod constructors;
mod tables;
mod usage;

pub(super) use tables::localize_tables;
pub(crate) use usage::Usage;

use crate::fault::Result;
use crate::ir::{Module, Space, SymbolKind};

pub(super) fn prepare(module: &mut Module) -> Result<()> {
    aliases::resolve(module)?;
    constructors::lower(module);
    // Pointers to such a variable stay generic, as the IR has them.
    for symbol in module.symbols.iter_mut() {
        if symbol.space == Space::GENERIC && matches!(symbol.kind, SymbolKind::Variable(_)) {
            symbol.space = Space::GLOBAL;
        }
    }
    Ok(())
}
