//! Links only some kernels, and what they reach, into a module that starts empty.
//!
//! Constructors and destructors stay, since a kernel may read what they write. `llvm.used` keeps nothing by itself:
//! front ends list every kernel and variable there.

use ptx_ir::fault::{Fault, Pos, Result, bail};
use ptx_ir::{Entity, Linkage, Module, Symbol, SymbolKind};

use super::names::Names;
use super::{Foreign, Input, Linker, Role, Unit};
use crate::suggest;

/// A module may bring its own kernels to run its constructors and destructors.
const CONSTRUCTOR_KERNELS: [&[u8]; 2] = [b"nvptx$device$init", b"nvptx$device$fini"];

/// The verified module of the kernels with these `names`. Of the inputs, no other body is read.
pub fn entries(names: &[String], first: Unit, others: &[Input], libraries: &[Input]) -> Result<Module> {
    let mut module = first.blank_module();
    let mut linker = Linker::new(&mut module);
    linker.add_unit(first, Role::Module)?;
    linker.open(others, libraries)?;
    let named = |unit: usize| Names::of(linker.units[unit].unit.module(), |data| !data.is_intrinsic());
    let mut selection = Selection { names: linker.modules().map(named).collect(), linker };
    let kept = selection.need_kernels(names)?;
    selection.copy_all()?;
    keep_to_itself(selection.linker.module, &kept);
    selection.linker.finish()?;
    Ok(module)
}

struct Selection<'m, 'a> {
    linker: Linker<'m, 'a>,
    /// The symbols of each module, with the internal ones.
    names: Vec<Names>,
}

impl Selection<'_, '_> {
    fn named(&self, name: &[u8]) -> Vec<Foreign> {
        let find = |unit: usize| self.names[unit].find(self.linker.units[unit].unit.module(), name);
        self.linker.modules().filter_map(|unit| Some(Foreign { unit, symbol: find(unit)? })).collect()
    }

    /// An exported alias of a kernel is a kernel too.
    fn is_kernel(&self, foreign: Foreign) -> bool {
        let (module, data) = (self.linker.units[foreign.unit].unit.module(), self.linker.data(foreign));
        let target = |&symbol: &Symbol| match module.symbols[symbol].kind {
            SymbolKind::Alias(target, 0) if data.linkage != Linkage::Internal => Some(target),
            _ => None,
        };
        let end = std::iter::successors(Some(foreign.symbol), target).take(module.symbols.len()).last();
        let is_defined = data.defined && data.linkage != Linkage::AvailableExternally;
        is_defined && end.and_then(|end| module.declaration(end)).is_some_and(|it| it.attributes.kernel)
    }

    fn need_kernels(&mut self, names: &[String]) -> Result<Vec<Symbol>> {
        let mut kernels = Vec::new();
        for name in names {
            let (mut named, known) = (self.named(name.as_bytes()), kernels.len());
            named.retain(|_| !name.is_empty());
            kernels.extend(named.iter().filter(|&&it| self.is_kernel(it)));
            if kernels.len() == known {
                return Err(self.refusal(name, &named));
            }
        }
        // In the order of the input, whatever that of the names.
        kernels.sort_by_cached_key(|it: &Foreign| (it.unit, it.symbol.index()));
        kernels.into_iter().map(|kernel| self.need_kernel(kernel)).collect()
    }

    fn need_kernel(&mut self, kernel: Foreign) -> Result<Symbol> {
        let output = self.linker.need(kernel)?;
        let (module, data) = (&self.linker.module, &self.linker.module.symbols[output]);
        if module.declaration(output).is_some_and(|it| !it.attributes.kernel) {
            bail!(data.pos, "this `@{}` overrides the kernel of that name, and is none", data.display_name());
        }
        Ok(output)
    }

    /// `named` are the symbols that have the name, and are no kernels.
    fn refusal(&self, name: &str, named: &[Foreign]) -> Fault {
        let linker = &self.linker;
        let symbols = linker.modules().flat_map(|unit| linker.symbols_of(unit));
        let kernels: Vec<_> =
            symbols.filter(|&it| self.is_kernel(it)).map(|it| linker.data(it).display_name()).collect();
        let advice = suggest::kernels(name, &kernels);
        let Some(&symbol) = named.iter().min_by_key(|&&it| linker.rank(it)) else {
            return Fault::new(Pos(0), format!("no kernel is called `{name}`; {advice}"));
        };
        let data = linker.data(symbol);
        let what = match data.kind {
            SymbolKind::Variable(_) => "a variable, not a kernel",
            SymbolKind::Alias(..) => "an alias, and no exported one of a kernel",
            _ if !data.defined || data.linkage == Linkage::AvailableExternally => "only declared",
            SymbolKind::Function(_) => "a device function, not a kernel",
        };
        Fault::new(linker.units[symbol.unit].unit.place(data.pos), format!("the entry `{name}` is {what}; {advice}"))
    }

    fn copy_all(&mut self) -> Result<()> {
        self.linker.modules().try_for_each(|unit| self.linker.take_extras(unit))?;
        let (mut searched_asms, mut searched_bytes) = (0, 0);
        loop {
            while self.linker.copy_next()? {}
            let module = &*self.linker.module;
            let templates = module.asms.iter().skip(searched_asms).map(|asm| asm.template.as_str());
            let texts = templates.chain([&module.module_asm[searched_bytes..]]);
            let mut more: Vec<Foreign> = texts.flat_map(|text| self.named_in_assembly(text)).collect();
            for (list, kernel) in [&module.constructors, &module.destructors].into_iter().zip(CONSTRUCTOR_KERNELS) {
                more.extend(self.named(kernel).into_iter().filter(|_| !list.is_empty()));
            }
            (searched_asms, searched_bytes) = (module.asms.len(), module.module_asm.len());
            more.into_iter().try_for_each(|foreign| self.linker.need(foreign).map(drop))?;
            if self.linker.copied == self.linker.definitions.len() {
                return Ok(());
            }
        }
    }

    /// `add.s32` does not name a kernel `add`, while `table.x` may name a variable.
    fn named_in_assembly(&self, text: &str) -> Vec<Foreign> {
        let mut found = Vec::new();
        for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '$' | '.')) {
            let (name, has_suffix) = word.split_once('.').map_or((word, false), |(name, _)| (name, true));
            let fits = |it: &Foreign| !has_suffix || matches!(self.linker.data(*it).kind, SymbolKind::Variable(_));
            if !name.is_empty() {
                found.extend(self.named(name.as_bytes()).into_iter().filter(fits));
            }
        }
        found
    }
}

/// The kernels are all that the output offers of its code, so a device function goes once its calls are inlined.
fn keep_to_itself(module: &mut Module, kept: &[Symbol]) {
    for symbol in module.symbols.keys() {
        let data = &mut module.symbols[symbol];
        let is_offered = match &data.kind {
            SymbolKind::Function(declaration) => declaration.attributes.kernel,
            SymbolKind::Variable(_) => true,
            SymbolKind::Alias(..) => kept.contains(&symbol),
        };
        let is_final = matches!(data.linkage, Linkage::External | Linkage::WeakOdr | Linkage::LinkOnceOdr);
        if data.defined && is_final && !is_offered {
            data.linkage = Linkage::Internal;
        }
    }
}
