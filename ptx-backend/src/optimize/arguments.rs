//! Tells each function that was not inlined what all its callers agree on: constants, and where its pointers point.

use ptx_ir::{Base, Def, Function, Linkage, Module, Op, OpKind, PointerFacts, Space, Symbol, Table, Type, Value};

use super::flow::Flow;
use super::memory::objects::{Object, Objects, declared_params};
use crate::abi::has_same_types;
use crate::env::Env;

#[derive(Clone, Copy)]
struct Argument {
    constant: Option<Def>,
    pointer: PointerFacts,
}

#[derive(Clone, Default)]
struct Callee {
    /// The uses that are not calls from a function that has been looked at. It is right only for a local one.
    open_uses: i32,
    arguments: Option<Vec<Argument>>,
}

pub(crate) struct Arguments(Table<Symbol, Callee>);

/// What one function does with the local ones.
#[derive(Default)]
pub(crate) struct Uses {
    /// With repeats, and with those that are called.
    named: Vec<Symbol>,
    calls: Vec<(Symbol, Vec<Argument>)>,
}

/// Whether it is a function that only this module calls.
fn is_local(module: &Module, symbol: Symbol) -> bool {
    let data = &module.symbols[symbol];
    data.linkage == Linkage::Internal
        && !data.retained
        && module.declaration(symbol).is_some_and(|it| !it.attributes.kernel)
}

fn locals_named(func: &Function, module: &Module) -> Vec<Symbol> {
    let mut named = Vec::new();
    if func.symbols().any(|symbol| is_local(module, symbol)) {
        func.for_each_operand(|arg| named.extend(func.symbol_in(arg).filter(|&symbol| is_local(module, symbol))));
    }
    named
}

impl Uses {
    pub fn find(func: &Function, env: &Env, flow: &mut Flow, objects: &mut Objects) -> Self {
        let mut uses = Self { named: locals_named(func, env.module), calls: Vec::new() };
        if uses.named.is_empty() {
            return uses;
        }
        flow.cfg.compute(func);
        objects.compute(func, env, &flow.cfg);
        for call in func.insts_of_kind(OpKind::Call) {
            let (Op::Call(signature), [target, args @ ..]) = (func.op(call), func.args(call)) else { continue };
            let Some(symbol) = func.symbol_at(*target).filter(|&symbol| is_local(env.module, symbol)) else { continue };
            if env.module.declaration(symbol).is_some_and(|it| has_same_types(env.module, signature, it.signature)) {
                uses.calls.push((symbol, args.iter().map(|&arg| Argument::of(func, env, objects, arg)).collect()));
            }
        }
        uses
    }

    pub fn append(&mut self, mut other: Self) {
        self.named.append(&mut other.named);
        self.calls.append(&mut other.calls);
    }
}

impl Arguments {
    /// `None` if no function is left that only this module calls. `others` is of all callers but the `functions`.
    pub fn new(module: &Module, functions: &[Function], others: Uses) -> Option<Self> {
        let mut assembly = module.asms.iter().map(|it| &it.template).chain([&module.module_asm]);
        if !functions.iter().any(|func| is_local(module, func.symbol)) || assembly.any(|it| it.contains("call")) {
            return None;
        }
        let mut this = Self(Table::filled(module.symbols.len(), Callee::default()));
        module.held_symbols().for_each(|symbol| this.0[symbol].open_uses += 1);
        functions.iter().for_each(|func| this.count(&locals_named(func, module), 1));
        this.note(others);
        Some(this)
    }

    fn count(&mut self, named: &[Symbol], weight: i32) {
        named.iter().for_each(|&symbol| self.0[symbol].open_uses += weight);
    }

    /// Callers come first. Whether a parameter became a constant.
    pub fn receive(&mut self, func: &mut Function, env: &Env) -> bool {
        let callee = std::mem::take(&mut self.0[func.symbol]);
        // With constants its calls may be copied or removed, so `note` counts them anew.
        self.count(&locals_named(func, env.module), -1);
        let Some(arguments) = callee.arguments.filter(|_| callee.open_uses == 0) else { return false };
        let mut changed = false;
        for (index, (argument, (number, param))) in arguments.into_iter().zip(declared_params(func, env)).enumerate() {
            let value = func.params[index];
            if param.by_value.is_some() {
                continue;
            }
            if let Some(def) = argument.constant {
                let constant = func.constant(func.ty(value), def);
                func.replace_param(index, constant);
                changed = true;
            } else if param.ty == Type::PTR && argument.pointer.space != Space::GENERIC {
                func.pointer_params.push((number, argument.pointer));
            }
        }
        func.settle();
        changed
    }

    pub fn note(&mut self, uses: Uses) {
        self.count(&uses.named, 1);
        for (symbol, found) in uses.calls {
            let callee = &mut self.0[symbol];
            callee.open_uses -= 1;
            match &mut callee.arguments {
                Some(known) => known.iter_mut().zip(found).for_each(|(known, found)| *known = known.meet(found)),
                None => callee.arguments = Some(found),
            }
        }
    }
}

impl Argument {
    fn of(func: &Function, env: &Env, objects: &Objects, value: Value) -> Self {
        let constant =
            Some(func.def(value)).filter(|def| matches!(def, Def::Bits(_) | Def::Address(Base::Symbol(_), _)));
        let origin = objects.origin(func, env, value);
        let (space, read_only) = match origin.object {
            // Where its copy will be is not yet settled.
            Object::ByValue(_) => (Space::GENERIC, false),
            // Only in global memory is null the same as the generic one.
            _ if objects.merges_null && origin.space != Space::GLOBAL => (Space::GENERIC, false),
            Object::Exclusive(number) if env.attributes(func).kernel => {
                (origin.space, env.module.signature(env.declaration(func).signature).params[number as usize].read_only)
            }
            Object::Argument(number) | Object::Exclusive(number) => {
                (origin.space, func.pointer_param(number).read_only)
            }
            _ => (origin.space, false),
        };
        Self { constant, pointer: PointerFacts { space, read_only } }
    }

    fn meet(self, other: Self) -> Self {
        Self {
            constant: self.constant.filter(|_| self.constant == other.constant),
            pointer: self.pointer.meet(other.pointer),
        }
    }
}
