//! `llvm.global_ctors` and `llvm.global_dtors`, in the form that the loaders written for llc's output expect.
//!
//! Each function's address is exported under a name that ends in its priority. The loader sorts those into an array,
//! stores its bounds in `__init_array_start` and `__init_array_end`, and launches a kernel that calls them all.

use std::hash::{Hash, Hasher};

use ptx_ir::fault::Pos;
use ptx_ir::*;

pub(super) fn lower(module: &mut Module) {
    let (constructors, destructors) =
        (std::mem::take(&mut module.constructors), std::mem::take(&mut module.destructors));
    for (kind, list, step) in [("init", constructors, 8), ("fini", destructors, -8)] {
        let Some(&(_, first)) = list.first() else { continue };
        let pos = module.symbols[first].pos;
        export_addresses(module, kind, &list, pos);
        let bounds = ["start", "end"]
            .map(|end| pointer(module, format!("__{kind}_array_{end}"), Linkage::Weak, Space::GLOBAL, None, pos));
        if find(module, &format!("nvptx$device${kind}")).is_none() {
            add_kernel(module, format!("nvptx$device${kind}"), bounds, step, pos);
        }
    }
}

fn find(module: &Module, name: &str) -> Option<Symbol> {
    module.symbols.entries().find(|(_, data)| *data.name == *name.as_bytes()).map(|(symbol, _)| symbol)
}

fn export_addresses(module: &mut Module, kind: &str, list: &[(u32, Symbol)], pos: Pos) {
    // The hash keeps apart the like-named constructors of modules that are linked together.
    let mut hasher = rustc_hash::FxHasher::default();
    module.symbols.iter().for_each(|symbol| symbol.name.hash(&mut hasher));
    for (index, &(priority, function)) in (0u64..).zip(list) {
        let name = module.symbols[function].display_name().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = format!("__{kind}_array_object_{name}_{:x}_{priority}", hasher.finish().wrapping_add(index));
        pointer(module, name, Linkage::External, Space::CONST, Some(function), pos);
    }
}

/// Defines a variable that holds one pointer; the module may have declared it.
fn pointer(module: &mut Module, name: String, linkage: Linkage, space: Space, to: Option<Symbol>, pos: Pos) -> Symbol {
    let relocations = to
        .map(|symbol| Relocation { offset: 0, bytes: 8, symbol, addend: 0, space: Space::GENERIC })
        .into_iter()
        .collect();
    let initializer = Some(Initializer { runs: Vec::new(), relocations });
    let kind =
        SymbolKind::Variable(Variable { ty: Type::PTR, align: Type::PTR.align(), initializer, ..Variable::default() });
    let known = to.is_none().then(|| find(module, &name)).flatten();
    let data = SymbolData { name: name.into_bytes().into(), linkage, defined: true, retained: true, space, pos, kind };
    match known {
        Some(symbol) if module.symbols[symbol].defined => symbol,
        Some(symbol) => {
            module.symbols[symbol] = data;
            symbol
        }
        None => module.symbols.push(data),
    }
}

/// Constructors run from the start of their array, and destructors from the end of theirs.
fn add_kernel(module: &mut Module, name: String, bounds: [Symbol; 2], step: i64, pos: Pos) {
    let signature = module.intern_signature(&SignatureData::default());
    let one_thread = LaunchBounds { max_threads: vec![1], ..LaunchBounds::default() };
    let attributes = Attributes { kernel: true, bounds: Some(Box::new(one_thread)), ..Attributes::default() };
    let kind = SymbolKind::Function(Declaration { signature, attributes });
    let (name, linkage) = (name.into_bytes().into(), Linkage::WeakOdr);
    let mut func = Function::new(module.symbols.push(SymbolData {
        name,
        linkage,
        defined: true,
        retained: true,
        space: Space::GENERIC,
        pos,
        kind,
    }));
    let [entry, test, body, done] = [(); 4].map(|()| func.add_block());
    func.layout = vec![entry, test, body, done];

    let access = Access::aligned(Type::PTR.align());
    let mut at = Cursor::at_end(&mut func, entry, Origin { pos, line: None });
    let [start, end] = bounds.map(|bound| {
        let address = at.address(Type::PTR, Base::Symbol(bound), 0);
        at.load(Type::PTR, address, access)
    });
    let (first, last) = if step > 0 { (start, end) } else { (end, start) };
    at.jump(test);

    at.block = test;
    let phi = at.with_targets(Op::Phi, &[first, first], &[Type::PTR], &[entry, body]);
    let cursor = at.result(phi);
    let is_done = at.icmp(IntCond::Eq, cursor, last);
    at.branch(is_done, done, body);

    at.block = body;
    let next = at.offset(cursor, step);
    let callee = at.load(Type::PTR, if step > 0 { cursor } else { next }, access);
    at.emit(Op::Call(signature), &[callee], &[]);
    at.args_mut(phi)[1] = next;
    at.jump(test);

    at.block = done;
    at.emit(Op::Return, &[], &[]);
    module.functions.push(func);
}
