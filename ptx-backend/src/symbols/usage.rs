//! Finds the symbols that the output needs: the exported ones, and whatever they lead to.

use ptx_ir::{Function, Initializer, Linkage, Module, Symbol, SymbolData, SymbolKind, Table};
use rustc_hash::FxHashSet;

pub(crate) struct Usage {
    pub needed: Table<Symbol, bool>,
    /// Named by a body, an initialiser or assembly.
    pub referenced: Table<Symbol, bool>,
    pending: Vec<Symbol>,
}

impl Usage {
    /// Also drops the bodies that are not needed. `named` is what those name that have been written already.
    pub(crate) fn find(module: &Module, functions: &mut Vec<Function>, named: impl Iterator<Item = Symbol>) -> Self {
        let count = module.symbols.len();
        functions.retain(|func| module.symbols[func.symbol].linkage != Linkage::AvailableExternally);
        let mut bodies: Table<Symbol, Option<&Function>> = Table::filled(count, None);
        functions.iter().for_each(|func| bodies[func.symbol] = Some(func));

        let mut usage =
            Self { needed: Table::filled(count, false), referenced: Table::filled(count, false), pending: Vec::new() };
        module.symbols.entries().filter(|(_, data)| is_root(data)).for_each(|(symbol, _)| usage.need(symbol));
        named.for_each(|symbol| usage.refer(symbol));
        usage.follow(module, &bodies);
        usage.refer_from_assembly(module);
        usage.follow(module, &bodies);
        functions.retain(|func| usage.needed[func.symbol]);
        usage
    }

    fn need(&mut self, symbol: Symbol) {
        if !std::mem::replace(&mut self.needed[symbol], true) {
            self.pending.push(symbol);
        }
    }

    fn refer(&mut self, symbol: Symbol) {
        self.referenced[symbol] = true;
        self.need(symbol);
    }

    fn follow(&mut self, module: &Module, bodies: &Table<Symbol, Option<&Function>>) {
        while let Some(symbol) = self.pending.pop() {
            if let Some(func) = bodies[symbol] {
                self.refer_from_body(module, func);
            } else if let Some(initializer) = module.variable(symbol).and_then(|it| it.initializer.as_ref()) {
                initializer.relocations.iter().for_each(|relocation| self.refer(relocation.symbol));
            }
        }
    }

    fn refer_from_body(&mut self, module: &Module, func: &Function) {
        debug_assert!(func.is_settled());
        // Lowering left no use of an intrinsic, and most functions name nothing else that is new, so the walk
        // goes only as far as it must.
        let mut users = func.all_insts().filter(|&inst| func.any_arg(inst, |arg| func.symbol_in(arg).is_some()));
        for named in func.symbols().filter(|&named| !module.symbols[named].is_intrinsic()) {
            while !self.referenced[named]
                && let Some(inst) = users.next()
            {
                func.args(inst).iter().filter_map(|&arg| func.symbol_in(arg)).for_each(|used| self.refer(used));
            }
        }
    }

    /// Assembly may name a symbol in its text.
    fn refer_from_assembly(&mut self, module: &Module) {
        let is_candidate = |data: &SymbolData| !data.is_intrinsic() && !matches!(data.kind, SymbolKind::Alias(..));
        let mut unseen =
            module.symbols.entries().filter(|&(symbol, data)| !self.referenced[symbol] && is_candidate(data));
        if !unseen.any(|(symbol, data)| !self.needed[symbol] || !is_kernel(data)) {
            return;
        }
        let texts = module.asms.iter().map(|asm| asm.template.as_bytes()).chain([module.module_asm.as_bytes()]);
        let words: FxHashSet<&[u8]> =
            texts.flat_map(|text| text.split(|&c| !c.is_ascii_alphanumeric() && c != b'_' && c != b'$')).collect();
        let named = module
            .symbols
            .entries()
            .filter(|(_, data)| !data.name.is_empty() && words.contains(&*data.name) && is_candidate(data));
        named.for_each(|(symbol, _)| self.refer(symbol));
    }
}

fn is_kernel(data: &SymbolData) -> bool {
    matches!(&data.kind, SymbolKind::Function(declaration) if declaration.attributes.kernel)
}

fn is_root(data: &SymbolData) -> bool {
    match (&data.kind, data.linkage) {
        (SymbolKind::Alias(..), _) | (_, Linkage::AvailableExternally) => false,
        _ if !data.defined => false,
        (SymbolKind::Function(_), linkage) if linkage.may_be_dropped() => data.retained || is_kernel(data),
        // The host finds a `static __device__` variable by its name.
        (SymbolKind::Variable(variable), Linkage::Internal) => {
            data.retained || variable.externally_initialized || variable.handle.is_some()
        }
        (SymbolKind::Variable(variable), linkage) if linkage.may_be_dropped() && variable.constant => {
            data.retained
                || variable.externally_initialized
                || !variable.initializer.as_ref().is_some_and(holds_addresses)
        }
        _ => true,
    }
}

/// As a table of virtual functions does, which keeps those alive.
fn holds_addresses(initializer: &Initializer) -> bool {
    !initializer.relocations.is_empty()
}
