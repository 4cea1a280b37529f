//! What becomes of a call, by the name of its callee. Each symbol is looked up once.
//!
//! An intrinsic of `defs/ptx` is an instruction. Those of `defs/ir/llvm.td` are other IR.

use ptx_ir::{Align, Entity, Function, Inst, Module, Op, RmwOp, Symbol, Table, Type};

use super::constrained::{self, Constrained};
use super::float::{FloatExpansion, Function as Math};
use super::integer::IntExpansion;
use super::masked::Masked;
use super::signature::{Want::*, Wants, agrees};
use super::vectors::{self, VectorIntrinsic};
use crate::target::intrinsic;

#[derive(Clone, Copy)]
pub(super) enum Lowering {
    /// It stays a call.
    Call,
    Unknown,
    /// Known, but declared with the wrong types.
    Misdeclared,
    /// An [`Op::Intrinsic`].
    Described(Op),
    /// One of the descriptions' that changes a run of registers in place.
    Accumulate,
    /// The same, without its first argument, which is metadata.
    Annotated(Op),
    /// An operation on so many of the arguments; the rest are hints.
    Operation(Op, usize),
    /// A `Described` or an `Operation` on scalars, of so many arguments: the call only changes its operation.
    Scalar(Op, usize),
    /// With a flag that says whether the least value gives poison.
    Abs,
    MulAdd,
    Int(IntExpansion),
    Float(FloatExpansion),
    /// Folds the lanes in order, perhaps from a first argument.
    Reduce(Op),
    /// Yields its first argument.
    Identity,
    /// Does nothing, and yields nothing that matters.
    Nothing,
    /// Yields this number.
    Constant(u64),
    IsConstant,
    ObjectSize,
    /// The alignments in the operation are still to be filled in.
    Bulk(Op),
    VaCopy,
    Vector(VectorIntrinsic),
    /// With a rounding mode or a predicate as metadata.
    Constrained(Constrained),
    /// This marker, of the last argument.
    Lifetime(Op),
    Masked(Masked),
    Reflect,
    /// A load of global memory that nothing writes.
    LoadInvariant,
    Atomic(RmwOp),
}

#[derive(Default)]
pub(super) struct Intrinsics {
    lowerings: Table<Symbol, Option<Lowering>>,
}

#[inline]
fn callee(func: &Function, inst: Inst) -> Option<Symbol> {
    matches!(func.op(inst), Op::Call(_)).then(|| func.symbol_at(func.arg(inst, 0)))?
}

impl Intrinsics {
    #[inline]
    pub fn classify_call(&mut self, func: &Function, call: Inst, module: &Module) -> Lowering {
        let Some(symbol) = callee(func, call) else { return Lowering::Call };
        if symbol.index() >= self.lowerings.len() {
            self.lowerings.resize(module.symbols.len(), None);
        }
        *self.lowerings[symbol].get_or_insert_with(|| classify(module, symbol))
    }

    /// For any instruction of a function whose calls have been classified.
    #[inline]
    pub fn of_call(&self, func: &Function, inst: Inst) -> Lowering {
        callee(func, inst).and_then(|symbol| *self.lowerings.get(symbol)?).unwrap_or(Lowering::Call)
    }
}

#[cold]
fn classify(module: &Module, symbol: Symbol) -> Lowering {
    let data = &module.symbols[symbol];
    if !data.is_intrinsic() {
        let is_reflect = matches!(&*data.name, b"__nvvm_reflect" | b"__nvvm_reflect_ocl");
        return if is_reflect && !data.defined { Lowering::Reflect } else { Lowering::Call };
    }
    let (name, Some(declaration)) = (data.display_name(), module.declaration(symbol)) else { return Lowering::Unknown };
    let signature = module.signature(declaration.signature);
    // The verifier has seen to it that every call has the declared types.
    let is_scalar = |ty: Type| ty.is_sized() && !ty.is_compound();
    let on_scalars = signature.variadic_after.is_none()
        && (signature.result.ty == Type::VOID || is_scalar(signature.result.ty))
        && signature.params.iter().all(|param| is_scalar(param.ty));
    if let Some(op) = intrinsic(&name) {
        return if on_scalars { Lowering::Scalar(op, signature.params.len()) } else { Lowering::Described(op) };
    }
    let stem = stem(&name["llvm.".len()..]);
    match spelled(stem).or_else(|| vectors::named(stem)).or_else(|| constrained::named(stem)) {
        Some((_, wants)) if !agrees(&module.types, wants, signature) => Lowering::Misdeclared,
        Some((Lowering::Operation(Op::BSwap, _), _)) if !signature.result.ty.lane_bits().is_multiple_of(16) => {
            Lowering::Misdeclared
        }
        Some((Lowering::Operation(op, count), _)) if on_scalars => Lowering::Scalar(op, count),
        Some((lowering, _)) => lowering,
        None if super::accumulate::is_described(&name) => Lowering::Accumulate,
        None => Lowering::Unknown,
    }
}

/// A name without the types that it is overloaded on.
fn stem(name: &str) -> &str {
    let is_type = |word: &str| {
        let (kind, rest) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
        let is_number = !rest.is_empty() && rest.bytes().all(|c| c.is_ascii_digit() || c == b'x');
        // A bare `v2` is a version.
        matches!(kind, "i" | "f" | "bf") && is_number
            || matches!(kind, "v" | "p" | "a") && !rest.is_empty() && word != "v2"
            || kind.starts_with("s_")
            || kind.starts_with("sl_")
    };
    let mut dots = name.match_indices('.').map(|(dot, _)| dot);
    let end = dots.find(|&dot| name[dot + 1..].split('.').next().is_some_and(is_type));
    &name[..end.unwrap_or(name.len())]
}

include!(concat!(env!("OUT_DIR"), "/spellings.rs"));
