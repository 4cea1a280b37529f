//! Calls of functions, intrinsics and inline assembly. They are written as a reader writes them, so the same passes
//! check them.

use ptx_ir::{self as ir, Effect, Flags, InlineAsm, Op};
use smallvec::SmallVec;

use super::{Builder, Parameter, Signature, Symbol, Type, Value};
use crate::builder::Intrinsic;

type Ids = SmallVec<[ir::Value; 8]>;

/// Calls.
impl Builder {
    /// Calls a function, and yields its result if it has one.
    #[track_caller]
    pub fn call(&mut self, function: Symbol, args: &[Value]) -> Option<Value> {
        let callee = self.address(function);
        match self.module.symbol(function).and(function.signature) {
            Some(signature) => self.call_with(signature, callee, args, Flags::NONE),
            None => Some(self.mistake(Type::I8, "only a function can be called")),
        }
    }

    /// Calls the function at an [`address`](Self::address), which must have this signature.
    #[track_caller]
    pub fn call_indirect(&mut self, signature: &Signature, callee: Value, args: &[Value]) -> Option<Value> {
        let signature = self.module.signature(signature);
        self.call_with(signature, callee, args, Flags::NONE)
    }

    /// Calls an intrinsic that has results of these types, and yields them.
    #[track_caller]
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[Value], results: &[Type]) -> Vec<Value> {
        if !intrinsic.name().starts_with("llvm.") {
            self.module.fail_here(format!("`{}` is not a known intrinsic", intrinsic.name()));
        }
        self.call_by_name(intrinsic.name(), args.iter().map(|arg| arg.ty().into()), args, results)
    }

    /// Inline PTX with results of these types. [`Body::asm`](crate::builder::Body::asm) describes the template.
    #[track_caller]
    pub fn asm(&mut self, template: &str, args: &[Value], results: &[Type]) -> Vec<Value> {
        // No result shares a register with an argument, as the text may be long.
        let operands = results.iter().map(|&ty| ("=&", ty)).chain(args.iter().map(|arg| ("", arg.ty())));
        let mut constraints = String::new();
        for (role, ty) in operands {
            let register = match ty.bits() {
                1 => "b",
                8 | 16 => "h",
                32 => "r",
                64 => "l",
                128 => "q",
                _ => {
                    self.module.fail_here(format!("no register holds a `{ty:?}`; pass its lanes"));
                    ""
                }
            };
            constraints.extend([role, register, ","]);
        }
        constraints.push_str("~{memory}");
        let asm = InlineAsm { template: template.into(), constraints, side_effects: true, convergent: true };
        let op = Op::Asm(self.module.ir.asms.push(asm), Effect::Writes);
        let ty = self.joined(results);
        let args = self.ids(args);
        let whole = self.emit_call(op, Flags::NONE, &args, ty.ir);
        self.taken_apart(whole, results.len())
    }

    /// Declares a function as it is called, and calls it.
    #[track_caller]
    pub(in crate::builder) fn call_by_name(
        &mut self,
        name: &str,
        params: impl Iterator<Item = Parameter>,
        args: &[Value],
        results: &[Type],
    ) -> Vec<Value> {
        let result = self.joined(results);
        let function = self.module.declare_function(name, &Signature::new(params, result));
        let callee = self.address(function);
        let signature = function.signature.expect("a function has a signature");
        let whole = self.call_with(signature, callee, args, self.liberties(result));
        self.taken_apart(whole, results.len())
    }

    #[track_caller]
    fn call_with(&mut self, signature: ir::Signature, callee: Value, args: &[Value], flags: Flags) -> Option<Value> {
        let mut operands = self.ids(args);
        operands.insert(0, self.id(callee));
        let data = self.module.ir.signature(signature);
        let result = data.result.ty;
        if data.params.len() != args.len() {
            self.module.fail_here(format!("this function takes {} arguments, not {}", data.params.len(), args.len()));
        }
        self.emit_call(Op::Call(signature), flags, &operands, result)
    }

    #[track_caller]
    fn emit_call(&mut self, op: Op, flags: Flags, operands: &[ir::Value], result: ir::Type) -> Option<Value> {
        if result == ir::Type::VOID {
            self.at().emit(op, operands, &[]);
            return None;
        }
        Some(self.emit(op, flags, operands, result))
    }

    /// Several results come back as a struct.
    #[track_caller]
    fn joined(&mut self, results: &[Type]) -> Type {
        match *results {
            [] => Type::VOID,
            [only] => {
                let ty = self.module.sized(only);
                self.module.type_handle(ty)
            }
            _ => self.module.struct_type(results),
        }
    }

    #[track_caller]
    fn taken_apart(&mut self, whole: Option<Value>, count: usize) -> Vec<Value> {
        let Some(whole) = whole.filter(|_| count > 1) else { return whole.into_iter().collect() };
        let mut results = Vec::new();
        for index in 0..count {
            results.push(self.extract(whole, index as u32));
        }
        results
    }

    #[track_caller]
    pub(super) fn ids(&mut self, values: &[Value]) -> Ids {
        // A closure would hide the caller's line.
        let mut ids = Ids::new();
        for &value in values {
            ids.push(self.id(value));
        }
        ids
    }
}
