//! Tells each function that was not inlined what all its callers agree on: constants, and where its pointers point.

use ptx_ir::{Base, Def, Function, Linkage, Op, PointerFacts, Space, Symbol, Table, Type, Value};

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
    is_local: bool,
    arguments: Option<Vec<Argument>>,
}

pub(crate) struct Arguments(Table<Symbol, Callee>);

impl Arguments {
    /// `None` if no function is left that only this module calls.
    pub fn new(env: &Env, functions: &[Function]) -> Option<Self> {
        let module = env.module;
        let mut callees: Table<Symbol, Callee> = Table::filled(module.symbols.len(), Callee::default());
        let has_assembly_calls =
            module.asms.iter().map(|it| &it.template).chain([&module.module_asm]).any(|it| it.contains("call"));
        for func in functions {
            let data = &module.symbols[func.symbol];
            callees[func.symbol].is_local =
                data.linkage == Linkage::Internal && !data.retained && !env.attributes(func).kernel;
        }
        if has_assembly_calls || !callees.iter().any(|it| it.is_local) {
            return None;
        }
        let initializers = module.symbols.keys().filter_map(|symbol| module.variable(symbol)?.initializer.as_ref());
        let held = initializers.flat_map(|it| &it.relocations).map(|relocation| relocation.symbol);
        held.for_each(|symbol| callees[symbol].open_uses += 1);
        let mut this = Self(callees);
        functions.iter().for_each(|func| this.count_uses(func, 1));
        Some(this)
    }

    fn count_uses(&mut self, func: &Function, weight: i32) {
        if func.symbols().any(|symbol| self.0[symbol].is_local) {
            let named = func.all_insts().flat_map(|inst| func.args(inst)).filter_map(|&arg| func.symbol_in(arg));
            named.for_each(|symbol| self.0[symbol].open_uses += weight);
        }
    }

    /// Callers come first. Whether a parameter became a constant.
    pub fn receive(&mut self, func: &mut Function, env: &Env) -> bool {
        let callee = std::mem::take(&mut self.0[func.symbol]);
        // With constants its calls may be copied or removed, so `note_calls` counts them anew.
        self.count_uses(func, -1);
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

    pub fn note_calls(&mut self, func: &Function, env: &Env, flow: &mut Flow, objects: &mut Objects) {
        if !func.symbols().any(|symbol| self.0[symbol].is_local) {
            return;
        }
        self.count_uses(func, 1);
        flow.cfg.compute(func);
        objects.compute(func, env, &flow.cfg);
        for call in func.all_insts() {
            let (Op::Call(signature), [target, args @ ..]) = (func.op(call), func.args(call)) else { continue };
            let Some(symbol) = func.symbol_at(*target).filter(|&symbol| self.0[symbol].is_local) else { continue };
            if env.module.declaration(symbol).is_some_and(|it| has_same_types(env.module, signature, it.signature)) {
                let (callee, found) =
                    (&mut self.0[symbol], args.iter().map(|&arg| Argument::of(func, env, objects, arg)));
                callee.open_uses -= 1;
                callee.arguments = Some(match callee.arguments.take() {
                    Some(known) => known.into_iter().zip(found).map(|(a, b)| a.meet(b)).collect(),
                    None => found.collect(),
                });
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
