//! Calls of the built-in routines, and the linking of those that were called.

use std::sync::atomic::{self, AtomicBool};

use ptx_ir::fault::{Pos, Result};
use ptx_ir::shorthand::Values;
use ptx_ir::*;
use ptx_llvm::link::{Cache, Input, link};
use rustc_hash::FxHashMap;

use super::Lowerer;

/// Made by `cargo xtask codegen` from the crate `ptx-routines`.
const LIBRARY: &str = include_str!("../../routines.ll");
const PREFIX: &str = "__ptxc_";

/// The first compilation of a process, which may be the only one, reads just the routines that it calls. The second reads
/// them all, once.
static IS_IN_USE: AtomicBool = AtomicBool::new(false);
static CACHE: Cache = Cache::new();

#[derive(Clone, Default)]
pub(super) struct Routines {
    declared: FxHashMap<String, (Symbol, Signature)>,
    /// The first call of a routine that is not linked yet.
    first_call: Option<Pos>,
    uses_cache: Option<bool>,
}

impl Routines {
    fn declare(
        &mut self,
        module: &mut Module,
        name: &str,
        signature: impl FnOnce() -> SignatureData,
        pos: Pos,
    ) -> (Symbol, Signature) {
        if let Some(&known) = self.declared.get(name) {
            return known;
        }
        let signature = module.intern_signature(&signature());
        let symbol = module.symbols.push(SymbolData {
            name: [PREFIX, name].concat().into_bytes().into(),
            linkage: Linkage::External,
            defined: false,
            // The linker sees no caller, since lowered bodies are out of the module.
            retained: true,
            space: Space::GENERIC,
            pos,
            kind: SymbolKind::Function(Declaration { signature, attributes: Attributes::default() }),
        });
        self.first_call.get_or_insert(pos);
        *self.declared.entry(name.into()).or_insert((symbol, signature))
    }

    pub fn are_awaited(&self) -> bool {
        self.first_call.is_some()
    }

    /// Adds the bodies to a module that has no others. A fault in one is shown at the first call.
    pub fn link(&mut self, module: &mut Module) -> Result<()> {
        let Some(pos) = self.first_call.take() else { return Ok(()) };
        let own = module.symbols.len();
        let uses_cache = *self.uses_cache.get_or_insert_with(|| IS_IN_USE.swap(true, atomic::Ordering::Relaxed));
        link(module, &[], &[Input { bytes: LIBRARY.as_bytes(), base: Pos(0), cache: uses_cache.then_some(&CACHE) }])?;
        for &(symbol, _) in self.declared.values() {
            let data = &mut module.symbols[symbol];
            if std::mem::take(&mut data.retained) {
                data.pos = pos;
            }
        }
        for data in module.symbols.iter_mut().skip(own) {
            data.pos = pos;
            if let SymbolKind::Variable(_) = data.kind {
                data.space = Space::GLOBAL;
            }
        }
        let insts = module.functions.iter_mut().flat_map(|func| func.insts.iter_mut());
        insts.for_each(|inst| inst.origin.pos = pos);
        Ok(())
    }
}

/// The routines take and return an `fp128` as its bits.
fn passed_as(ty: Type) -> Type {
    if ty == Type::F128 { Type::I128 } else { ty }
}

impl Lowerer<'_> {
    /// Yields the result, unless `ty` is void.
    pub(super) fn call_routine(&mut self, name: &str, args: &[Value], ty: Type) -> Option<Value> {
        let at = &mut self.at;
        let mut args: Values = args.iter().map(|&arg| at.cast(arg, passed_as(at.ty(arg)))).collect();
        let signature = || SignatureData {
            result: Param::of(passed_as(ty)),
            params: args.iter().map(|&arg| Param::of(at.ty(arg))).collect(),
            variadic_after: None,
        };
        let (symbol, signature) = self.routines.declare(self.module, name, signature, at.origin.pos);
        args.insert(0, at.address(Type::PTR, Base::Symbol(symbol), 0));
        if ty == Type::VOID {
            at.emit(Op::Call(signature), &args, &[]);
            return None;
        }
        let result = at.value(Op::Call(signature), &args, passed_as(ty));
        Some(at.cast(result, ty))
    }

    /// Calls the routine of this name that is for the float type of the first argument.
    pub(super) fn call_routine_for(&mut self, name: &str, args: &[Value], ty: Type) -> Value {
        let name = format!("{name}_f{}", self.at.ty(args[0]).bits());
        self.call_routine(&name, args, ty).expect("it has a result")
    }
}
