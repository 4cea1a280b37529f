//! Checks a module before the passes trust it.
//!
//! What is accepted has these properties:
//! - Every block in the layout ends in its only terminator, and goes only to blocks in the layout, never to the entry.
//! - Phis come first in a block, with exactly one operand for each distinct predecessor.
//! - In reachable blocks, every definition dominates its uses. Unreachable blocks may hold cycles, as in LLVM.
//! - The operands and results of every instruction have types that suit it, and have sizes, except in intrinsics.
//! - A call agrees with its own signature. It agrees with its callee's too if that is an intrinsic; for other callees
//!   LLVM allows a difference.
//! - Aliases end at a definition.

mod lowered;
mod structure;
mod types;
pub mod typing;

pub use lowered::lowered;
pub use structure::Structure;
pub use types::{bad_cast, is_valid_cast};

use crate::fault::{Pos, Result, bail};
use crate::{Function, Linkage, Module, SignatureData, Symbol, SymbolKind, Table, Type};

pub fn verify(module: &Module) -> Result<()> {
    symbols(module)?;
    let mut structure = Structure::default();
    module.functions.iter().try_for_each(|func| function(module, func, &mut structure))
}

/// Checks one body. `structure` only lends its buffers.
pub fn function(module: &Module, func: &Function, structure: &mut Structure) -> Result<()> {
    let _working = crate::progress::enter(module, func.symbol);
    let mut types = types::Checks::new(module, func)?;
    structure.check(func, module.symbols[func.symbol].pos, |func, inst| types.check(func, inst))
}

/// Checks the blocks of one body, and that definitions dominate uses.
pub fn structure(module: &Module, func: &Function) -> Result<()> {
    Structure::default().check(func, module.symbols[func.symbol].pos, |_, _| Ok(()))
}

/// Checks all but the bodies.
pub fn symbols(module: &Module) -> Result<()> {
    for data in module.symbols.iter() {
        let (name, pos) = (|| data.display_name(), data.pos);
        if !data.defined && !matches!(data.linkage, Linkage::External | Linkage::Weak) {
            bail!(pos, "`@{}` is only declared, so its linkage must be `external` or `extern_weak`", name());
        }
        match &data.kind {
            _ if data.is_intrinsic() && data.defined => {
                bail!(pos, "`@{}` is an intrinsic, which cannot be defined", name())
            }
            SymbolKind::Function(_) if data.is_intrinsic() => {}
            SymbolKind::Function(declaration) => signature(module, module.signature(declaration.signature), pos)?,
            SymbolKind::Variable(variable) if variable.ty == Type::VOID || data.defined && !variable.ty.is_sized() => {
                bail!(pos, "`@{}` cannot have type `{}`, which has no size", name(), variable.ty)
            }
            SymbolKind::Variable(_) | SymbolKind::Alias(..) => {}
        }
    }
    for &(_, symbol) in module.constructors.iter().chain(&module.destructors) {
        if module.variable(symbol).is_some() {
            let data = &module.symbols[symbol];
            bail!(data.pos, "`@{}` is listed as a constructor or destructor, but is a variable", data.display_name());
        }
    }
    aliases(module)
}

fn signature(module: &Module, signature: &SignatureData, pos: Pos) -> Result<()> {
    if signature.result.ty == Type::OPAQUE || signature.params.iter().any(|param| !param.ty.is_sized()) {
        bail!(pos, "only an intrinsic can take or return a type that has no size");
    }
    for param in &signature.params {
        if param.by_value.is_some_and(|ty| !ty.is_sized() || !param.ty.is_ptr() || param.ty.is_vector()) {
            bail!(pos, "`byval` needs a pointer to a type with a size, and is on `{}`", module.types.name(param.ty));
        }
    }
    Ok(())
}

fn aliases(module: &Module) -> Result<()> {
    // The alias from which each was first reached, so that every chain is walked once.
    let mut reached_from: Table<Symbol, Option<Symbol>> = Table::filled(module.symbols.len(), None);
    for (start, data) in module.symbols.entries() {
        let mut symbol = start;
        while let SymbolKind::Alias(next, _) = module.symbols[symbol].kind {
            match reached_from[symbol].replace(start) {
                Some(from) if from == start => bail!(data.pos, "the alias `@{}` leads to a cycle", data.display_name()),
                Some(_) => break,
                None if module.symbols[next].defined => symbol = next,
                None => bail!(data.pos, "the alias `@{}` must stand for a definition", data.display_name()),
            }
        }
    }
    Ok(())
}
