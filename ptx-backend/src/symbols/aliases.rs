//! Makes every use of an alias a use of what it names.
//!
//! An exported alias of a function becomes a copy of that function: `.alias` takes neither kernels nor weak
//! definitions, and old GPUs lack it. PTX cannot give a variable a second name, so such an alias is not exported.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Base, Entity, Function, Linkage, Module, Symbol, SymbolKind, Table};

pub(super) fn has_any(module: &Module) -> bool {
    module.symbols.iter().any(|symbol| matches!(symbol.kind, SymbolKind::Alias(..)))
}

pub(super) fn resolve(module: &mut Module) -> Result<()> {
    if !has_any(module) {
        return Ok(());
    }
    let ends = follow(module)?;
    let redirect = |symbol: &mut Symbol, offset: &mut i64| {
        (*symbol, *offset) = (ends[*symbol].0, offset.wrapping_add(ends[*symbol].1))
    };
    let mut bodies: Table<Symbol, Option<usize>> = Table::filled(module.symbols.len(), None);
    for (index, func) in module.functions.iter_mut().enumerate() {
        bodies[func.symbol] = Some(index);
        func.edit_addresses(|base, offset| {
            if let Base::Symbol(symbol) = base {
                redirect(symbol, offset);
            }
        });
    }
    for symbol in module.symbols.iter_mut() {
        if let SymbolKind::Variable(variable) = &mut symbol.kind {
            let relocations = variable.initializer.iter_mut().flat_map(|it| &mut it.relocations);
            relocations.for_each(|it| redirect(&mut it.symbol, &mut it.addend));
        }
    }
    module.constructors.iter_mut().chain(&mut module.destructors).for_each(|(_, symbol)| redirect(symbol, &mut 0));

    for (alias, &(end, offset)) in ends.entries().filter(|&(alias, &(end, _))| alias != end) {
        if let (Some(body), 0) = (bodies[end], offset)
            && module.symbols[alias].linkage != Linkage::Internal
        {
            module.symbols[alias].kind = module.symbols[end].kind.clone();
            let mut copy: Function = module.functions[body].clone();
            copy.symbol = alias;
            module.functions.push(copy);
        }
    }
    Ok(())
}

/// For each symbol, the function or variable at the end of its chain of aliases, and the offset into that.
fn follow(module: &Module) -> Result<Table<Symbol, (Symbol, i64)>> {
    let mut ends: Table<Symbol, (Symbol, i64)> = Table::default();
    for (symbol, data) in module.symbols.entries() {
        ends.push(if let SymbolKind::Alias(next, offset) = data.kind { (next, offset) } else { (symbol, 0) });
    }
    // Each round doubles the length of the chains that are resolved.
    for _ in 0..=ends.len().ilog2() {
        for symbol in ends.keys() {
            let (next, offset) = ends[symbol];
            ends[symbol] = (ends[next].0, offset.wrapping_add(ends[next].1));
        }
    }
    match ends.iter().position(|&(end, _)| matches!(module.symbols[end].kind, SymbolKind::Alias(..))) {
        Some(index) => {
            let alias = &module.symbols[Symbol::new(index)];
            bail!(alias.pos, "the alias `@{}` leads into a cycle of aliases", alias.display_name())
        }
        None => Ok(ends),
    }
}
