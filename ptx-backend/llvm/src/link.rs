//! Brings definitions from libraries into a module: those that it needs, and no others. Another module is linked as a
//! library of which everything is needed, and whose symbols keep their linkage.
//!
//! Each library is opened straight into the module, so types, signatures and lines need no translation, and a body is
//! read only once something refers to it. The libraries' symbols stand after the module's own meanwhile; at the end
//! the table is made anew from those that are needed. The module's own symbols keep their ids.

use std::cmp::Reverse;

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::verify;
use ptx_ir::{Entity, Function, Linkage, Module, Signature, Symbol, SymbolData, SymbolKind, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Body, Reader, layout};

/// Each library is its bytes and the position of the first. What is brought in is verified, and becomes internal.
///
/// A definition in the module wins; then the first strong one in the order of the libraries; then the first weak one.
pub fn link(module: &mut Module, libraries: &[(&[u8], Pos)]) -> Result<()> {
    link_inputs(module, libraries, false)
}

/// Brings in all of the `others`. A strong definition wins over weak ones, and two strong ones are an error.
pub fn link_whole(module: &mut Module, others: &[(&[u8], Pos)]) -> Result<()> {
    link_inputs(module, others, true)
}

fn link_inputs(module: &mut Module, libraries: &[(&[u8], Pos)], is_whole: bool) -> Result<()> {
    if libraries.is_empty() {
        return Ok(());
    }
    let own_aggregates = module.types.shapes().len();
    let mut linker = Linker::new(module, is_whole);
    for &(input, base) in libraries {
        linker.open(input, base)?;
    }
    linker.pull_in()?;
    linker.check_layouts(own_aggregates)?;
    linker.finish()
}

/// What a library has beside its symbols. It is linked if any of them is.
struct Library<'a> {
    reader: Reader<'a>,
    constructors: Vec<(u32, Symbol)>,
    destructors: Vec<(u32, Symbol)>,
    asm: String,
}

/// What makes two symbols one. An intrinsic that is not declared may be called with several types under one name.
type Key = (Box<[u8]>, Option<Signature>);

/// An *input* symbol is one in the module's table during linking; an *output* symbol is one in the final table.
struct Linker<'m, 'a> {
    module: &'m mut Module,
    is_whole: bool,
    /// How many symbols the module itself has.
    own_count: usize,
    libraries: Vec<Library<'a>>,
    /// The library of each input symbol that is defined in one, and its body if it is a function.
    homes: FxHashMap<Symbol, (usize, Option<Body>)>,
    /// The input symbol that the libraries define each name with.
    definitions: FxHashMap<Box<[u8]>, Symbol>,
    /// The output symbol of each name that is visible between modules.
    visible: FxHashMap<Key, Symbol>,
    /// The output symbol of each input symbol that is needed.
    outputs: FxHashMap<Symbol, Symbol>,
    /// The input symbol that each output symbol is made from.
    sources: Table<Symbol, Symbol>,
    /// Output symbols whose definitions are still to be read.
    pending: Vec<Symbol>,
    functions: Vec<Function>,
}

/// `None` for a symbol that no other module can name.
fn key(module: &Module, symbol: Symbol) -> Option<Key> {
    let data = &module.symbols[symbol];
    let signature = module.declaration(symbol).filter(|_| data.is_intrinsic()).map(|it| it.signature);
    (data.linkage != Linkage::Internal && !data.name.is_empty()).then(|| (data.name.clone(), signature))
}

/// The symbols that an initialiser or an alias names.
pub(crate) fn references(data: &SymbolData) -> Vec<Symbol> {
    match &data.kind {
        SymbolKind::Function(_) => Vec::new(),
        SymbolKind::Variable(it) => it.initializer.iter().flat_map(|it| &it.relocations).map(|it| it.symbol).collect(),
        &SymbolKind::Alias(target, _) => vec![target],
    }
}

/// The least is preferred.
fn rank(module: &Module, symbol: Symbol) -> (u8, Reverse<u64>) {
    let data = &module.symbols[symbol];
    match (data.linkage, module.variable(symbol)) {
        _ if !data.defined => (4, Reverse(0)),
        (Linkage::External, _) => (0, Reverse(0)),
        (Linkage::Common, Some(variable)) => (2, Reverse(module.types.size(variable.ty))),
        (Linkage::AvailableExternally, _) => (3, Reverse(0)),
        _ => (1, Reverse(0)),
    }
}

impl<'m, 'a> Linker<'m, 'a> {
    fn new(module: &'m mut Module, is_whole: bool) -> Self {
        let visible = module.symbols.keys().filter_map(|symbol| Some((key(module, symbol)?, symbol))).collect();
        let mut sources = Table::default();
        sources.extend(module.symbols.keys());
        let (libraries, homes, definitions, outputs, pending, functions) = Default::default();
        Self {
            own_count: sources.len(),
            module,
            is_whole,
            libraries,
            homes,
            definitions,
            visible,
            outputs,
            sources,
            pending,
            functions,
        }
    }

    fn open(&mut self, input: &'a [u8], base: Pos) -> Result<()> {
        use std::mem::{replace, take};
        let (first, module) = (self.module.symbols.len(), &mut *self.module);
        let own = (take(&mut module.constructors), take(&mut module.destructors), take(&mut module.module_asm));
        let (triple, ftz, prec_sqrt) =
            (module.triple.take(), module.reflect_ftz.take(), module.reflect_prec_sqrt.take());
        let clang_version = module.clang_version.take();
        let (reader, bodies) = Reader::open(module, input, base, None)?;
        if self.is_whole {
            module.has_other_producer |=
                module.clang_version != clang_version || module.reflect_ftz.is_some() != ftz.is_some();
        } else {
            (module.reflect_ftz, module.reflect_prec_sqrt) = (None, None);
        }
        module.reflect_ftz = ftz.or(module.reflect_ftz);
        module.reflect_prec_sqrt = prec_sqrt.or(module.reflect_prec_sqrt);
        module.clang_version = module.clang_version.max(clang_version);
        if let Some((name, pos)) = replace(&mut module.triple, triple)
            && !name.starts_with("nvptx")
            && !name.is_empty()
            && module.triple.as_ref().is_none_or(|own| own.0 != name)
        {
            bail!(Unsupported: pos, "this {} is for `{name}`, not for NVPTX", if self.is_whole { "module" } else { "library" });
        }
        let index = self.libraries.len();
        self.libraries.push(Library {
            reader,
            constructors: replace(&mut module.constructors, own.0),
            destructors: replace(&mut module.destructors, own.1),
            asm: replace(&mut module.module_asm, own.2),
        });
        for (symbol, data) in module.symbols.entries().skip(first).filter(|(_, data)| data.defined) {
            self.homes.insert(symbol, (index, None));
            let Some(key) = key(module, symbol) else { continue };
            let is_strong =
                |it: &Symbol| module.symbols[*it].defined && module.symbols[*it].linkage == Linkage::External;
            let mut rivals = self.visible.get(&key).into_iter().chain(self.definitions.get(&key.0));
            if self.is_whole && is_strong(&symbol) && rivals.any(is_strong) {
                bail!(data.pos, "`@{}` is defined in an earlier module too", data.display_name());
            }
            let best = self.definitions.entry(key.0).or_insert(symbol);
            *best = if rank(module, symbol) < rank(module, *best) { symbol } else { *best };
        }
        self.homes.extend(bodies.into_iter().map(|body| (body.symbol, (index, Some(body)))));
        Ok(())
    }

    fn pull_in(&mut self) -> Result<()> {
        let module = &*self.module;
        let mut roots: Vec<Symbol> = module.functions.iter().flat_map(Function::symbols).collect();
        for (symbol, data) in module.symbols.entries().take(self.own_count) {
            roots.extend(references(data).into_iter().chain(data.retained.then_some(symbol)));
        }
        roots.extend(module.constructors.iter().chain(&module.destructors).map(|entry| entry.1));
        if self.is_whole {
            roots.extend(self.homes.keys());
        }
        // In order of declaration, so that text and bitcode give one result.
        roots.sort_unstable();
        roots.dedup();
        roots.into_iter().try_for_each(|symbol| self.need(symbol).map(drop))?;
        if self.is_whole {
            (0..self.libraries.len()).try_for_each(|index| self.link_extras(index))?;
        }
        let mut done = 0;
        while let Some(&symbol) = self.pending.get(done) {
            self.read_definition(symbol)?;
            done += 1;
        }
        Ok(())
    }

    /// The output symbol for an input symbol. If a library must supply its definition, that is queued.
    fn need(&mut self, input: Symbol) -> Result<Symbol> {
        if let Some(&known) = self.outputs.get(&input) {
            return Ok(known);
        }
        let key = key(self.module, input);
        let definition = key.as_ref().map_or(Some(input), |key| self.definitions.get(&key.0).copied());

        let output = match key {
            Some(key) => *self.visible.entry(key).or_insert_with(|| self.sources.push(input)),
            None if input.index() < self.own_count => input,
            None => self.sources.push(input),
        };
        let (source, data) = (self.sources[output], &self.module.symbols[self.sources[output]]);
        let in_module =
            !self.homes.contains_key(&source) && data.defined && data.linkage != Linkage::AvailableExternally;
        let wins = |it: Symbol| !in_module || self.is_whole && rank(self.module, it) < rank(self.module, source);
        if let Some(definition) = definition.filter(|it| wins(*it) && self.homes.contains_key(it))
            && self.outputs.insert(definition, output).is_none()
        {
            self.check_agreement(source, definition)?;
            self.sources[output] = definition;
            self.pending.push(output);
        }
        self.check_agreement(input, self.sources[output])?;
        self.outputs.insert(input, output);
        Ok(output)
    }

    fn check_agreement(&self, user: Symbol, supplier: Symbol) -> Result<()> {
        let kind = |data: &SymbolData| match data.kind {
            SymbolKind::Function(_) => Some("a function"),
            SymbolKind::Variable(_) => Some("a variable"),
            SymbolKind::Alias(..) => None,
        };
        let (user, supplier) = (&self.module.symbols[user], &self.module.symbols[supplier]);
        let (pos, name) = (user.pos, user.display_name());
        if let Some((here, there)) = kind(user).zip(kind(supplier)).filter(|(here, there)| here != there) {
            bail!(pos, "`@{name}` is {here} here, but {there} in the module that it is linked with");
        }
        let (here, there) = (user.space.0, supplier.space.0);
        if here != there {
            bail!(
                pos,
                "`@{name}` is in address space {here} here, but in {there} in the module that it is linked with"
            );
        }
        Ok(())
    }

    fn read_definition(&mut self, output: Symbol) -> Result<()> {
        let source = self.sources[output];
        let (library, body) = self.homes[&source];
        self.link_extras(library)?;
        let Some(body) = body else {
            return references(&self.module.symbols[source]).into_iter().try_for_each(|it| self.need(it).map(drop));
        };
        let mut function = self.libraries[library].reader.function(self.module, body)?;
        function.symbols().try_for_each(|symbol| self.need(symbol).map(drop))?;
        function.map_symbols(|symbol| self.outputs[&symbol]);
        self.functions.push(function);
        Ok(())
    }

    fn link_extras(&mut self, library: usize) -> Result<()> {
        self.module.module_asm += &std::mem::take(&mut self.libraries[library].asm);
        for (priority, function) in std::mem::take(&mut self.libraries[library].constructors) {
            let function = self.need(function)?;
            self.module.constructors.push((priority, function));
        }
        for (priority, function) in std::mem::take(&mut self.libraries[library].destructors) {
            let function = self.need(function)?;
            self.module.destructors.push((priority, function));
        }
        Ok(())
    }

    fn check_layouts(&self, own_aggregates: usize) -> Result<()> {
        for (index, library) in self.libraries.iter().enumerate() {
            let is_its_own = |func: &&Function| self.homes[&self.sources[func.symbol]].0 == index;
            let functions: Vec<&Function> = self.functions.iter().filter(is_its_own).collect();
            layout::check_library(self.module, library.reader.declared_layout(), &functions, own_aggregates)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        let mut inputs: Vec<_> = self.module.symbols.drain(..).map(Some).collect();

        for (output, &source) in self.sources.entries() {
            let retained = inputs[..self.own_count]
                .get(output.index())
                .is_some_and(|own| own.as_ref().is_some_and(|it| it.retained));
            let mut data = inputs[source.index()].take().expect("each symbol is the source of one output");
            if self.homes.contains_key(&source) {
                if !self.is_whole {
                    data.linkage = Linkage::Internal;
                }
                map_references(&mut data, |symbol| self.outputs[&symbol]);
            }
            self.module.symbols.push(SymbolData { retained: retained || self.is_whole && data.retained, ..data });
        }
        let module = self.module;
        make_names_unique(&mut module.symbols);
        // A body that was only available for inlining gives way to the definition.
        module.functions.retain(|function| self.sources[function.symbol] == function.symbol);
        verify::symbols(module)?;
        let mut structure = verify::Structure::default();
        self.functions.iter().try_for_each(|function| verify::function(module, function, &mut structure))?;
        module.functions.append(&mut self.functions);
        Ok(())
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

/// Gives a suffix to each internal symbol whose name a visible or an earlier one has.
fn make_names_unique(symbols: &mut [SymbolData]) {
    let is_internal = |data: &SymbolData| data.linkage == Linkage::Internal;
    let mut taken: FxHashSet<_> = symbols.iter().filter(|it| !is_internal(it)).map(|it| it.name.clone()).collect();
    for data in symbols.iter_mut().filter(|it| is_internal(it) && !it.name.is_empty()) {
        let (stem, mut suffix) = (data.name.clone(), 0);
        while !taken.insert(data.name.clone()) {
            suffix += 1;
            data.name = [&stem, format!(".{suffix}").as_bytes()].concat().into();
        }
    }
}
