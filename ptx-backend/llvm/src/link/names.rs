//! Finds a module's symbols by their names.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use ptx_ir::{Linkage, Module, Signature, Symbol, SymbolData};
use rustc_hash::FxBuildHasher;

/// Whether another module can name it.
pub(super) fn is_visible(data: &SymbolData) -> bool {
    data.linkage != Linkage::Internal && !data.name.is_empty()
}

/// An intrinsic that is not declared may be called with several types under one name, and is a symbol for each.
pub(super) fn overload(module: &Module, symbol: Symbol) -> Option<Signature> {
    module.declaration(symbol).filter(|_| module.symbols[symbol].is_intrinsic()).map(|it| it.signature)
}

/// Some symbols of one module. It holds only their ids, so making it copies no name.
#[derive(Default)]
pub(super) struct Names(HashTable<Symbol>);

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Names {
    pub fn of(module: &Module, is_wanted: impl Fn(&SymbolData) -> bool) -> Self {
        let mut names = Self(HashTable::with_capacity(module.symbols.len() + 4));
        module.symbols.entries().filter(|(_, data)| is_wanted(data)).for_each(|(it, _)| names.insert(module, it));
        names
    }

    pub fn insert(&mut self, module: &Module, symbol: Symbol) {
        let hash_of = |&symbol: &Symbol| hash(&module.symbols[symbol].name);
        self.0.insert_unique(hash_of(&symbol), symbol, hash_of);
    }

    pub fn find(&self, module: &Module, name: &[u8]) -> Option<Symbol> {
        self.0.find(hash(name), |&it| *module.symbols[it].name == *name).copied()
    }

    pub fn find_overload(&self, module: &Module, name: &[u8], signature: Option<Signature>) -> Option<Symbol> {
        self.0.find(hash(name), |&it| *module.symbols[it].name == *name && overload(module, it) == signature).copied()
    }
}

/// Gives a suffix to each internal symbol whose name a visible or an earlier one has.
pub(super) fn make_unique(module: &mut Module) {
    let mut taken = Names::of(module, is_visible);
    for symbol in module.symbols.keys() {
        let data = &module.symbols[symbol];
        if is_visible(data) || data.name.is_empty() {
            continue;
        }
        let is_free = |name: &Vec<u8>| taken.find(module, name).is_none();
        if taken.find(module, &data.name).is_some() {
            let mut names = (1u64..).map(|suffix| [&data.name, format!(".{suffix}").as_bytes()].concat());
            module.symbols[symbol].name = names.find(is_free).expect("the suffixes do not end").into();
        }
        taken.insert(module, symbol);
    }
}
