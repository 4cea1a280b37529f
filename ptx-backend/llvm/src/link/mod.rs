//! Brings definitions from other inputs into a module: all those of other modules, and of libraries those that it needs.
//!
//! Each input is opened in a module of its own, a [`Unit`], and a definition is copied from there once something refers
//! to it. So a body is read only if it is needed, and a [`Cache`] lets any number of links share what was read.
//!
//! Of several definitions, those of modules win over those of libraries, and then the first strong one over weak ones.
//! What comes from a library becomes internal. The module's own symbols keep their ids.

mod entries;
mod import;
mod names;
mod unit;

use std::cmp::Reverse;

pub use entries::entries;
use import::{Imported, Importer};
use names::{Names, is_visible};
use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Entity, Function, Linkage, Module, Symbol, SymbolData, SymbolKind, Table, verify};
use rustc_hash::FxHashMap;
pub use unit::{Cache, Input, Unit};

/// What is brought in is verified, and its bodies come after the module's own. Two strong definitions in modules are an
/// error.
pub fn link(module: &mut Module, others: &[Input], libraries: &[Input]) -> Result<()> {
    if others.is_empty() && libraries.is_empty() {
        return Ok(());
    }
    let mut linker = Linker::new(module);
    linker.open(others, libraries)?;
    linker.need_all()?;
    while linker.copy_next()? {}
    linker.finish()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Module,
    Library,
}

struct Linked<'a> {
    unit: Unit<'a>,
    role: Role,
    imported: Imported,
    /// Whether what it has beside its symbols has been taken, as it is with the first of them.
    has_given_extras: bool,
}

/// A symbol of a unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Foreign {
    unit: usize,
    symbol: Symbol,
}

struct Linker<'m, 'a> {
    module: &'m mut Module,
    units: Vec<Linked<'a>>,
    /// The module's symbols that units can name.
    visible: Names,
    /// For each of the module's own symbols, whether the units were searched for a better definition.
    is_resolved: Table<Symbol, bool>,
    /// What each symbol that is needed has become in the module.
    outputs: FxHashMap<Foreign, Symbol>,
    /// The definitions that are needed, and how many of them have been copied.
    definitions: Vec<(Foreign, Symbol)>,
    copied: usize,
    /// The bodies that were copied, each with its unit.
    functions: Vec<(usize, Function)>,
}

/// The symbols that an initialiser or an alias names.
pub(crate) fn references(data: &SymbolData) -> Vec<Symbol> {
    match &data.kind {
        SymbolKind::Function(_) => Vec::new(),
        SymbolKind::Variable(it) => it.initializer.iter().flat_map(|it| &it.relocations).map(|it| it.symbol).collect(),
        &SymbolKind::Alias(target, _) => vec![target],
    }
}

fn map_references(data: &mut SymbolData, map: impl Fn(Symbol) -> Symbol) {
    match &mut data.kind {
        SymbolKind::Function(_) => {}
        SymbolKind::Variable(variable) => {
            let relocations = variable.initializer.iter_mut().flat_map(|it| &mut it.relocations);
            relocations.for_each(|it| it.symbol = map(it.symbol));
        }
        SymbolKind::Alias(target, _) => *target = map(*target),
    }
}

/// The least is preferred.
fn rank(module: &Module, symbol: Symbol, role: Role) -> (u8, u8, Reverse<u64>) {
    let data = &module.symbols[symbol];
    let tier = match (role, data.linkage) {
        _ if !data.defined => 3,
        (Role::Module, Linkage::AvailableExternally) => 2,
        (Role::Library, _) => 1,
        (Role::Module, _) => 0,
    };
    match (data.linkage, module.variable(symbol)) {
        (Linkage::External, _) => (tier, 0, Reverse(0)),
        // It may be dropped, and a weak one must stay.
        (Linkage::LinkOnce | Linkage::LinkOnceOdr, _) => (tier, 2, Reverse(0)),
        (Linkage::Common, Some(variable)) => (tier, 3, Reverse(module.types.size(variable.ty))),
        (Linkage::AvailableExternally, _) => (tier, 4, Reverse(0)),
        _ => (tier, 1, Reverse(0)),
    }
}

/// Makes the symbol that stays fit for the code that was written against another of its name.
fn absorb(kept: &mut SymbolData, other: &SymbolData) {
    if let (SymbolKind::Variable(variable), SymbolKind::Variable(other)) = (&mut kept.kind, &other.kind) {
        variable.align = variable.align.max(other.align);
        variable.constant &= kept.defined || other.constant;
    }
}

fn check_agreement(user: &SymbolData, pos: Pos, supplier: &SymbolData) -> Result<()> {
    let kind = |data: &SymbolData| match data.kind {
        SymbolKind::Function(_) => Some("a function"),
        SymbolKind::Variable(_) => Some("a variable"),
        SymbolKind::Alias(..) => None,
    };
    if let Some((here, there)) = kind(user).zip(kind(supplier)).filter(|(here, there)| here != there) {
        let name = user.display_name();
        bail!(pos, "`@{name}` is {here} here, but {there} in the module that it is linked with");
    }
    let (here, there) = (user.space.0, supplier.space.0);
    if here != there {
        let name = user.display_name();
        bail!(pos, "`@{name}` is in address space {here} here, but in {there} in the module that it is linked with");
    }
    Ok(())
}

impl<'m, 'a> Linker<'m, 'a> {
    fn new(module: &'m mut Module) -> Self {
        let (visible, is_resolved) = (Names::of(module, is_visible), Table::filled(module.symbols.len(), false));
        let (units, outputs, definitions, functions) = Default::default();
        Self { module, units, visible, is_resolved, outputs, definitions, copied: 0, functions }
    }

    fn open(&mut self, modules: &[Input<'a>], libraries: &[Input<'a>]) -> Result<()> {
        modules.iter().try_for_each(|&input| self.add_unit(Unit::open(input, self.module)?, Role::Module))?;
        libraries.iter().try_for_each(|&input| self.add_unit(Unit::open(input, self.module)?, Role::Library))
    }

    fn add_unit(&mut self, unit: Unit<'a>, role: Role) -> Result<()> {
        if let Some((name, pos)) = &unit.module().triple
            && !name.starts_with("nvptx")
            && !name.is_empty()
            && self.module.triple.as_ref().is_none_or(|own| own.0 != *name)
        {
            let what = if role == Role::Module { "module" } else { "library" };
            bail!(Unsupported: unit.place(*pos), "this {what} is for `{name}`, not for NVPTX");
        }
        if role == Role::Module {
            self.check_strong_definitions(&unit)?;
            let (own, other) = (&mut *self.module, unit.module());
            own.has_other_producer |= other.has_other_producer
                || other.clang_version != own.clang_version
                || other.reflect_ftz.is_some() != own.reflect_ftz.is_some();
            own.reflect_ftz = own.reflect_ftz.or(other.reflect_ftz);
            own.reflect_prec_sqrt = own.reflect_prec_sqrt.or(other.reflect_prec_sqrt);
            own.clang_version = own.clang_version.max(other.clang_version);
        }
        self.units.push(Linked { unit, role, imported: Imported::default(), has_given_extras: false });
        Ok(())
    }

    /// Only modules have been opened so far.
    fn check_strong_definitions(&self, unit: &Unit) -> Result<()> {
        let is_strong = |data: &SymbolData| data.defined && data.linkage == Linkage::External && is_visible(data);
        for data in unit.module().symbols.iter().filter(|data| is_strong(data)) {
            let own = self.visible.find(self.module, &data.name).map(|it| &self.module.symbols[it]);
            if own.into_iter().chain(self.best_definition(&data.name).map(|it| self.data(it))).any(is_strong) {
                bail!(unit.place(data.pos), "`@{}` is defined in an earlier module too", data.display_name());
            }
        }
        Ok(())
    }

    fn data(&self, foreign: Foreign) -> &SymbolData {
        &self.units[foreign.unit].unit.module().symbols[foreign.symbol]
    }

    fn rank(&self, foreign: Foreign) -> (u8, u8, Reverse<u64>) {
        let Linked { unit, role, .. } = &self.units[foreign.unit];
        rank(unit.module(), foreign.symbol, *role)
    }

    fn best_definition(&self, name: &[u8]) -> Option<Foreign> {
        let contents = self.units.iter().map(|linked| linked.unit.contents()).enumerate();
        let found =
            contents.filter_map(|(unit, it)| Some(Foreign { unit, symbol: it.exports.find(&it.module, name)? }));
        found.min_by_key(|&it| self.rank(it))
    }

    /// The units that are modules, which come first.
    fn modules(&self) -> std::ops::Range<usize> {
        0..self.units.partition_point(|linked| linked.role == Role::Module)
    }

    fn symbols_of(&self, unit: usize) -> impl Iterator<Item = Foreign> + use<> {
        self.units[unit].unit.module().symbols.keys().map(move |symbol| Foreign { unit, symbol })
    }

    /// All that the module refers to, and all that the other modules define.
    fn need_all(&mut self) -> Result<()> {
        let module = &*self.module;
        let mut roots: Vec<Symbol> = module.functions.iter().flat_map(Function::symbols).collect();
        for (symbol, data) in module.symbols.entries() {
            roots.extend(references(data).into_iter().chain(data.retained.then_some(symbol)));
        }
        roots.extend(module.constructors.iter().chain(&module.destructors).map(|entry| entry.1));
        // In order of declaration, so that text and bitcode give one result.
        roots.sort_by_cached_key(|it| it.index());
        roots.into_iter().try_for_each(|symbol| self.resolve(symbol))?;
        for unit in self.modules() {
            for foreign in self.symbols_of(unit) {
                if self.data(foreign).defined {
                    self.need(foreign)?;
                }
            }
        }
        self.modules().try_for_each(|unit| self.take_extras(unit))
    }

    /// Gives one of the module's own symbols a unit's definition, if that is the better one.
    fn resolve(&mut self, own: Symbol) -> Result<()> {
        let data = &self.module.symbols[own];
        let is_new = self.is_resolved.get_mut(own).is_some_and(|done| !std::mem::replace(done, true));
        let best = (is_new && is_visible(data)).then(|| self.best_definition(&data.name)).flatten();
        if let Some(best) = best.filter(|&it| self.rank(it) < rank(self.module, own, Role::Module)) {
            check_agreement(data, data.pos, self.data(best))?;
            let mut winner = self.copy_head(best, own);
            absorb(&mut winner, &self.module.symbols[own]);
            winner.retained |= self.module.symbols[own].retained;
            self.module.symbols[own] = winner;
        }
        Ok(())
    }

    /// What a unit's symbol is in the module. Its definition, wherever that is, is queued.
    fn need(&mut self, foreign: Foreign) -> Result<Symbol> {
        if let Some(&known) = self.outputs.get(&foreign) {
            return Ok(known);
        }
        let output = if is_visible(self.data(foreign)) { self.need_by_name(foreign)? } else { self.add(foreign) };
        let Linked { unit, role, .. } = &self.units[foreign.unit];
        let data = &unit.module().symbols[foreign.symbol];
        check_agreement(data, unit.place(data.pos), &self.module.symbols[output])?;
        absorb(&mut self.module.symbols[output], data);
        self.module.symbols[output].retained |= data.retained && *role == Role::Module;
        Ok(*self.outputs.entry(foreign).or_insert(output))
    }

    fn need_by_name(&mut self, foreign: Foreign) -> Result<Symbol> {
        let overload = names::overload(self.units[foreign.unit].unit.module(), foreign.symbol);
        let overload = overload.map(|signature| self.importer(foreign.unit).0.signature(signature));
        let name = &self.data(foreign).name;
        if let Some(known) = self.visible.find_overload(self.module, name, overload) {
            return self.resolve(known).map(|()| known);
        }
        let output = self.add(self.best_definition(name).unwrap_or(foreign));
        self.visible.insert(self.module, output);
        Ok(output)
    }

    fn add(&mut self, foreign: Foreign) -> Symbol {
        let data = self.copy_head(foreign, Symbol::new(self.module.symbols.len()));
        self.module.symbols.push(data)
    }

    /// The data for `output`. What it refers to is put right when its turn comes in [`copy_next`](Self::copy_next).
    fn copy_head(&mut self, foreign: Foreign, output: Symbol) -> SymbolData {
        let mut data = self.importer(foreign.unit).0.symbol(foreign.symbol);
        if self.units[foreign.unit].role == Role::Library {
            data.retained = false;
            data.linkage = if data.defined { Linkage::Internal } else { data.linkage };
        }
        self.outputs.insert(foreign, output);
        self.definitions.extend(data.defined.then_some((foreign, output)));
        data
    }

    fn importer(&mut self, unit: usize) -> (Importer<'_>, &FxHashMap<Foreign, Symbol>) {
        let Linked { unit, imported, .. } = &mut self.units[unit];
        (Importer { from: unit.module(), to: self.module, known: imported, base: unit.place(Pos(0)) }, &self.outputs)
    }

    /// Copies one definition, and queues what it refers to. False if none is left.
    fn copy_next(&mut self) -> Result<bool> {
        let Some(&(foreign, output)) = self.definitions.get(self.copied) else { return Ok(false) };
        let unit = foreign.unit;
        self.copied += 1;
        self.take_extras(unit)?;
        if let Some(mut func) = self.units[unit].unit.body(foreign.symbol)? {
            func.symbols().try_for_each(|symbol| self.need(Foreign { unit, symbol }).map(drop))?;
            let (mut importer, outputs) = self.importer(unit);
            importer.function(&mut func, |symbol| outputs[&Foreign { unit, symbol }]);
            self.functions.push((unit, func));
        } else {
            let named = references(self.data(foreign));
            named.into_iter().try_for_each(|symbol| self.need(Foreign { unit, symbol }).map(drop))?;
            map_references(&mut self.module.symbols[output], |symbol| self.outputs[&Foreign { unit, symbol }]);
        }
        Ok(true)
    }

    /// Its assembly, its constructors and destructors, and its compile units.
    fn take_extras(&mut self, unit: usize) -> Result<()> {
        if std::mem::replace(&mut self.units[unit].has_given_extras, true) {
            return Ok(());
        }
        let mut importer = self.importer(unit).0;
        let from = importer.from;
        importer.to.module_asm += &from.module_asm;
        importer.to.full_debug = importer.to.full_debug.or(from.full_debug.map(|it| Pos(importer.base.0 + it.0)));
        for &entry in &from.debug.units {
            let copy = importer.entry(entry);
            importer.to.debug.units.push(copy);
        }
        let (constructors, destructors) = (from.constructors.clone(), from.destructors.clone());
        for (priority, symbol) in constructors {
            let function = self.need(Foreign { unit, symbol })?;
            self.module.constructors.push((priority, function));
        }
        for (priority, symbol) in destructors {
            let function = self.need(Foreign { unit, symbol })?;
            self.module.destructors.push((priority, function));
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        let Self { module, units, definitions, functions, is_resolved: mut is_replaced, .. } = self;
        for (index, linked) in units.iter().enumerate() {
            linked.unit.check_layout(functions.iter().filter(|it| it.0 == index).map(|it| &it.1))?;
        }
        names::make_unique(module);
        // A body that was weak, or only available for inlining, gives way to the definition.
        is_replaced.reset(module.symbols.len(), false);
        definitions.into_iter().for_each(|(_, output)| is_replaced[output] = true);
        module.functions.retain(|func| !is_replaced[func.symbol]);
        verify::symbols(module)?;
        let mut structure = verify::Structure::default();
        for (unit, func) in functions {
            if !units[unit].unit.is_verified() {
                verify::function(module, &func, &mut structure)?;
            }
            module.functions.push(func);
        }
        Ok(())
    }
}
