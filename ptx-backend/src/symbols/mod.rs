//! Brings a module's symbols into the forms that PTX has, and finds which of them are needed.

mod aliases;
mod constructors;
pub(crate) mod cuda_atomics;
pub(crate) mod math;
pub(crate) mod overrides;
mod tables;
mod unused;
mod usage;

use ptx_ir::fault::Result;
use ptx_ir::{Module, Space, SymbolKind};
pub(super) use tables::localize_tables;
pub(crate) use unused::Unused;
pub(crate) use usage::Usage;

/// Whether the work on symbols must see or change every body, so that none can be read later.
pub(crate) fn need_all_bodies(module: &Module) -> bool {
    aliases::has_any(module)
        || !(module.constructors.is_empty() && module.destructors.is_empty())
        || module.symbols.keys().any(|symbol| tables::is_table(module, symbol))
}

pub(super) fn prepare(module: &mut Module) -> Result<Unused> {
    aliases::resolve(module)?;
    constructors::lower(module);
    // Pointers to such a variable stay generic, as the IR has them.
    for symbol in module.symbols.iter_mut().filter(|symbol| symbol.space == Space::GENERIC) {
        if let SymbolKind::Variable(variable) = &mut symbol.kind {
            (symbol.space, variable.was_generic) = (Space::GLOBAL, true);
        }
    }
    Ok(Unused::find(module))
}
