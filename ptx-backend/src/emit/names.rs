//! The one mangler: a name that PTX allows is kept, and any other becomes one that no symbol has.
//!
//! The backend's own names are `$`, one of a few words, and digits or `_`; a symbol that is so named is renamed too.

use std::borrow::Cow;
use std::hash::BuildHasher;

use ptx_ir::{Base, Entity, Linkage, Module, Slot, Symbol, Table};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::text::Append;
use crate::env::Env;

pub(super) const LABEL: &str = "$L";
pub(super) const TABLE: &str = "$table";
pub(super) const PROTOTYPE: &str = "$prototype";
pub(super) const SCOPE: &str = "$scope";
pub(super) const STRING: &str = "$string";
const SLOT: &str = "$slot";
const CONSTANTS: &str = "$constants";
const PARAM: &str = "$param";
const RESULT: &str = "$result";
const NVVM_RESULT: &str = "func_retval0";
const ARGUMENT: &str = "$arg";
const RETURNED: &str = "$returned";
const OWN_WORDS: [&str; 11] =
    [LABEL, TABLE, PROTOTYPE, SCOPE, STRING, SLOT, CONSTANTS, PARAM, RESULT, ARGUMENT, RETURNED];

/// Identifiers by PTX's grammar that ptxas refuses.
const KEYWORDS: [&str; 4] = ["WARP_SZ", "function_name", "inlined_at", "A7"];

/// The name of each symbol in PTX, if it differs from that in the IR.
#[derive(Clone, Default)]
pub(super) struct Renamed(Table<Symbol, Option<Vec<u8>>>);

pub(super) struct Names<'m> {
    module: &'m Module,
    renamed: &'m Renamed,
    result: &'static str,
}

fn result_name(env: &Env) -> &'static str {
    if env.options.spells_as_nvvm { NVVM_RESULT } else { RESULT }
}

/// Tells apart modules that are linked together, by what they export and what the `variables` hold. It is a sum, since
/// text and bitcode list symbols in different orders.
fn fingerprint_of(module: &Module, variables: &[Symbol]) -> u64 {
    let exported = module.symbols.iter().filter(|it| it.defined && it.linkage != Linkage::Internal);
    let initializers = variables.iter().filter_map(|&symbol| module.variable(symbol)?.initializer.as_ref());
    let names = exported.map(|it| FxBuildHasher.hash_one(&it.name));
    names.chain(initializers.map(|it| FxBuildHasher.hash_one(&it.runs))).fold(0, u64::wrapping_add)
}

impl Renamed {
    /// Names the symbols that are new. An internal one that is `declared_ahead` has to be exported, so its name is made
    /// this module's own.
    pub fn extend(&mut self, env: &Env, declared_ahead: &[Symbol]) {
        let (module, known) = (env.module, self.0.len());
        let is_internal = |symbol: &Symbol| module.symbols[*symbol].linkage == Linkage::Internal;
        self.0.resize(module.symbols.len(), None);
        let mut fingerprint = None;
        for &symbol in declared_ahead.iter().filter(|&symbol| symbol.index() >= known && is_internal(symbol)) {
            let hash = *fingerprint.get_or_insert_with(|| fingerprint_of(module, declared_ahead));
            let name = self.0[symbol].insert(module.symbols[symbol].name.to_vec());
            name.put("$").hex((hash >> 32) as u32).hex(hash as u32);
        }

        // Old names and exported ones are taken first, since they must not change.
        let printed = module.symbols.keys().filter(|&symbol| !module.symbols[symbol].is_intrinsic());
        let (mut order, later): (Vec<Symbol>, Vec<Symbol>) =
            printed.partition(|it| it.index() < known || !is_internal(it));
        order.extend(later);
        let wanted = |renamed: &Self, symbol: Symbol| {
            renamed.0[symbol].clone().map_or(Cow::Borrowed(&*module.symbols[symbol].name), Cow::Owned)
        };
        let mut taken: FxHashSet<Cow<[u8]>> = FxHashSet::from_iter([Cow::Borrowed(result_name(env).as_bytes())]);
        order.retain(|&symbol| !Some(wanted(self, symbol)).is_some_and(|name| is_valid(&name) && taken.insert(name)));
        let mut attempts: FxHashMap<Vec<u8>, u64> = FxHashMap::default();
        for symbol in order {
            let stem = sanitize(&wanted(self, symbol));
            let mut name = stem.clone();
            let attempt = attempts.entry(stem.clone()).or_default();
            while !is_valid(&name) || !taken.insert(Cow::Owned(name.clone())) {
                *attempt += 1;
                name.clone_from(&stem);
                name.put("_$").number(*attempt);
            }
            self.0[symbol] = Some(name);
        }
    }
}

impl<'m> Names<'m> {
    pub fn new(env: &Env<'m>, renamed: &'m Renamed) -> Self {
        Self { module: env.module, renamed, result: result_name(env) }
    }

    pub fn of(&self, symbol: Symbol) -> &[u8] {
        self.renamed.0.get(symbol).and_then(Option::as_deref).unwrap_or(&self.module.symbols[symbol].name)
    }

    /// The number of the `owner` would differ between text and bitcode, so a hash of its name stands for it.
    pub fn put_table<'o, A: Append>(&self, out: &'o mut A, number: u32, owner: Symbol) -> &'o mut A {
        out.put(CONSTANTS).number(number.into()).put("_").number(FxBuildHasher.hash_one(self.of(owner)))
    }

    #[inline]
    pub fn put<'o, A: Append>(&self, out: &'o mut A, base: Base) -> &'o mut A {
        match base {
            Base::Symbol(symbol) => out.put(self.of(symbol)),
            Base::Slot(slot) => put_slot(out, slot, None),
            Base::Table(_) => unreachable!("a table is named after its function"),
            Base::Param(number) => out.put(PARAM).number(number.into()),
            Base::Argument(number) => out.put(ARGUMENT).number(number.into()),
            Base::Result => out.put(self.result),
            Base::Returned => out.put(RETURNED),
        }
    }
}

/// DWARF names a slot from outside its function, so with DWARF the name tells the `owner` too.
pub(super) fn put_slot<A: Append>(out: &mut A, slot: Slot, owner: Option<Symbol>) -> &mut A {
    out.put(SLOT).number(slot.index() as u64);
    match owner {
        Some(function) => out.put("_").number(function.index() as u64),
        None => out,
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

fn is_valid(name: &[u8]) -> bool {
    let is_own = |word: &&str| {
        name.strip_prefix(word.as_bytes()).is_some_and(|rest| rest.iter().all(|&it| it.is_ascii_digit() || it == b'_'))
    };
    let starts_well = matches!(name, [b'a'..=b'z' | b'A'..=b'Z', ..] | [b'_' | b'$', _, ..]);
    starts_well
        && name.iter().copied().all(is_name_byte)
        && !KEYWORDS.iter().any(|word| word.as_bytes() == name)
        && !OWN_WORDS.iter().any(is_own)
}

/// `_$_` is what llc writes for such a byte, so exported names link with its objects.
fn sanitize(name: &[u8]) -> Vec<u8> {
    let mut clean = Vec::new();
    match name.first() {
        None => clean.put("__unnamed"),
        Some(first) => clean.put(if first.is_ascii_digit() { "_" } else { "" }),
    };
    for byte in name {
        clean.put(if is_name_byte(*byte) { std::slice::from_ref(byte) } else { b"_$_" });
    }
    clean
}
