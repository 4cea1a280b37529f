//! What becomes of a call, by the name of its callee. Each symbol is looked up once.
//!
//! An intrinsic in the descriptions is an instruction. Those here are the ones that are other IR: LLVM's generic
//! intrinsics, and the NVVM spellings that LLVM itself upgrades to them.

use ptx_ir::{Align, Entity, Function, Inst, Module, Op, RmwOp, Symbol, Table, Type};

use super::constrained::{self, Constrained};
use super::float::{FloatExpansion, Function as Math};
use super::integer::IntExpansion;
use super::masked::Masked;
use super::signature::{Want::*, Wants, agrees};
use super::vectors::{self, VectorIntrinsic};
use crate::target;

#[derive(Clone, Copy)]
pub(super) enum Lowering {
    /// It stays a call.
    Call,
    Unknown,
    /// Known, but declared with the wrong types.
    Misdeclared,
    /// An [`Op::Intrinsic`].
    Described(Op),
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

#[inline(always)]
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
    if let Some(op) = target::intrinsic(&name) {
        return if on_scalars { Lowering::Scalar(op, signature.params.len()) } else { Lowering::Described(op) };
    }
    let stem = stem(&name["llvm.".len()..]);
    match stem.strip_prefix("nvvm.").map_or_else(|| generic(stem), upgraded) {
        Some((_, wants)) if !agrees(&module.types, wants, signature) => Lowering::Misdeclared,
        Some((Lowering::Operation(Op::BSwap, _), _)) if !signature.result.ty.lane_bits().is_multiple_of(16) => {
            Lowering::Misdeclared
        }
        Some((Lowering::Operation(op, count), _)) if on_scalars => Lowering::Scalar(op, count),
        Some((lowering, _)) => lowering,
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

const VOID: super::signature::Want = Is(Type::VOID);
const INT_1: Wants = &[Int, Int];
/// With a flag that says when the result is poison.
const INT_1_FLAGGED: Wants = &[Int, Int, Is(Type::I1)];
const INT_2: Wants = &[Int, Int, Int];
const FLOAT_1: Wants = &[Float, Float];
const FLOAT_2: Wants = &[Float, Float, Float];
const FLOAT_3: Wants = &[Float, Float, Float, Float];

fn generic(stem: &str) -> Option<(Lowering, Wants)> {
    let reduction = ["vector.reduce.", "experimental.vector.reduce.v2.", "experimental.vector.reduce."];
    if let Some(name) = reduction.iter().find_map(|prefix| stem.strip_prefix(prefix)) {
        return reduce(name);
    }
    let elsewhere = || vectors::named(stem).or_else(|| constrained::named(stem));
    on_integers(stem).or_else(|| on_floats(stem)).or_else(|| on_memory(stem)).or_else(|| hint(stem)).or_else(elsewhere)
}

fn on_integers(stem: &str) -> Option<(Lowering, Wants)> {
    use IntExpansion::*;
    let signed = stem.starts_with('s');
    let operation = |op, wants: Wants| (Lowering::Operation(op, wants.len() - 1), wants);
    let overflow = |op| (Lowering::Int(Overflow { op, signed }), &[Both(&Int, &Flag), Int, Int] as Wants);
    let saturate = |op| (Lowering::Int(Saturate { op, signed }), INT_2);
    let fixed = |op| {
        let saturates = stem.ends_with(".sat");
        (Lowering::Int(FixedPoint { op, signed, saturates }), &[Int, Int, Int, Is(Type::I32)] as Wants)
    };
    Some(match stem {
        "abs" => (Lowering::Abs, INT_1_FLAGGED),
        "ctlz" => (Lowering::Operation(Op::Ctlz, 1), INT_1_FLAGGED),
        "cttz" => (Lowering::Operation(Op::Cttz, 1), INT_1_FLAGGED),
        "ctpop" => operation(Op::CtPop, INT_1),
        "bswap" => operation(Op::BSwap, INT_1),
        "bitreverse" => operation(Op::BitReverse, INT_1),
        "smin" => operation(Op::SMin, INT_2),
        "smax" => operation(Op::SMax, INT_2),
        "umin" => operation(Op::UMin, INT_2),
        "umax" => operation(Op::UMax, INT_2),
        "fshl" => operation(Op::Fshl, &[Int, Int, Int, Int]),
        "fshr" => operation(Op::Fshr, &[Int, Int, Int, Int]),
        "scmp" | "ucmp" => (Lowering::Int(ThreeWay { signed }), &[OtherInt, Int, Int]),
        "sadd.with.overflow" | "uadd.with.overflow" => overflow(Op::Add),
        "ssub.with.overflow" | "usub.with.overflow" => overflow(Op::Sub),
        "smul.with.overflow" | "umul.with.overflow" => overflow(Op::Mul),
        "sadd.sat" | "uadd.sat" => saturate(Op::Add),
        "ssub.sat" | "usub.sat" => saturate(Op::Sub),
        "sshl.sat" | "ushl.sat" => saturate(Op::Shl),
        "smul.fix" | "umul.fix" | "smul.fix.sat" | "umul.fix.sat" => fixed(Op::Mul),
        "sdiv.fix" | "sdiv.fix.sat" => fixed(Op::SDiv),
        "udiv.fix" | "udiv.fix.sat" => fixed(Op::UDiv),
        "clmul" => (Lowering::Int(CarrylessProduct), INT_2),
        "ptrmask" => (Lowering::Int(MaskPointer), &[Ptr, Ptr, OtherInt]),
        _ => return None,
    })
}

pub(super) fn on_floats(stem: &str) -> Option<(Lowering, Wants)> {
    use FloatExpansion::*;
    let operation = |op, wants: Wants| (Lowering::Operation(op, wants.len() - 1), wants);
    let expansion = |expansion, wants: Wants| (Lowering::Float(expansion), wants);
    Some(match stem {
        "fabs" => operation(Op::FAbs, FLOAT_1),
        "sqrt" => operation(Op::Sqrt, FLOAT_1),
        "floor" => operation(Op::Floor, FLOAT_1),
        "ceil" => operation(Op::Ceil, FLOAT_1),
        "trunc" => operation(Op::FTrunc, FLOAT_1),
        "rint" | "nearbyint" | "roundeven" => operation(Op::RoundEven, FLOAT_1),
        "copysign" => operation(Op::CopySign, FLOAT_2),
        // The GPU's minimum drops any NaN and puts -0 below +0, which suits both flavours.
        "minnum" | "minimumnum" => operation(Op::MinNum, FLOAT_2),
        "maxnum" | "maximumnum" => operation(Op::MaxNum, FLOAT_2),
        "minimum" => operation(Op::Minimum, FLOAT_2),
        "maximum" => operation(Op::Maximum, FLOAT_2),
        "fma" => operation(Op::Fma, FLOAT_3),
        "fmuladd" => (Lowering::MulAdd, FLOAT_3),
        "round" => expansion(Round, FLOAT_1),
        "lround" | "llround" => expansion(RoundToInt { ties_to_even: false }, &[OtherInt, Float]),
        "lrint" | "llrint" => expansion(RoundToInt { ties_to_even: true }, &[OtherInt, Float]),
        "fptosi.sat" => expansion(Saturate { signed: true }, &[OtherInt, Float]),
        "fptoui.sat" => expansion(Saturate { signed: false }, &[OtherInt, Float]),
        "is.fpclass" => expansion(IsClass, &[Flag, Float, Is(Type::I32)]),
        "canonicalize" => expansion(Canonicalize, FLOAT_1),
        "ldexp" => expansion(Scale, &[Float, Float, OtherInt]),
        "frexp" => expansion(SplitExponent, &[Both(&Float, &OtherInt), Float]),
        "modf" => expansion(SplitFraction, &[Both(&Float, &Float), Float]),
        "powi" => expansion(IntPower, &[Float, Float, Number]),
        "sincos" => expansion(SinCos, &[Both(&Float, &Float), Float]),
        "pow" => expansion(Elementary(Math::Pow), FLOAT_2),
        "atan2" => expansion(Elementary(Math::Atan2), FLOAT_2),
        "convert.from.fp16" => expansion(FromHalfBits, &[Float, Is(Type::I16)]),
        "convert.to.fp16" => expansion(ToHalfBits, &[Is(Type::I16), Float]),
        _ => expansion(Elementary(Math::named(stem)?), FLOAT_1),
    })
}

fn reduce(name: &str) -> Option<(Lowering, Wants)> {
    let (op, wants): (_, Wants) = match name {
        "fadd" => (Op::FAdd, &[Lane, Lane, Float]),
        "fmul" => (Op::FMul, &[Lane, Lane, Float]),
        "fmin" => (Op::MinNum, &[Lane, Float]),
        "fmax" => (Op::MaxNum, &[Lane, Float]),
        "fminimum" => (Op::Minimum, &[Lane, Float]),
        "fmaximum" => (Op::Maximum, &[Lane, Float]),
        "add" => (Op::Add, &[Lane, Int]),
        "mul" => (Op::Mul, &[Lane, Int]),
        "and" => (Op::And, &[Lane, Int]),
        "or" => (Op::Or, &[Lane, Int]),
        "xor" => (Op::Xor, &[Lane, Int]),
        "smin" => (Op::SMin, &[Lane, Int]),
        "smax" => (Op::SMax, &[Lane, Int]),
        "umin" => (Op::UMin, &[Lane, Int]),
        "umax" => (Op::UMax, &[Lane, Int]),
        _ => return None,
    };
    Some((Lowering::Reduce(op), wants))
}

fn on_memory(stem: &str) -> Option<(Lowering, Wants)> {
    const ONE: Align = Align::ONE;
    const COPY: Wants = &[VOID, Address, Address, Number, Number, Rest];
    // What masked accesses take has changed between versions, so they check it themselves.
    let masked = |kind| (Lowering::Masked(kind), &[Rest] as Wants);
    let described = |name| Some((Lowering::Described(target::intrinsic(name)?), &[Is(Type::I64)] as Wants));
    Some(match stem {
        "memcpy" | "memcpy.inline" => (Lowering::Bulk(Op::MemCopy(ONE, ONE)), COPY),
        "memmove" => (Lowering::Bulk(Op::MemMove(ONE, ONE)), COPY),
        "memset" | "memset.inline" => {
            (Lowering::Bulk(Op::MemSet(ONE)), &[VOID, Address, Is(Type::I8), Number, Number, Rest])
        }
        "masked.load" => masked(Masked::Load),
        "masked.store" => masked(Masked::Store),
        "masked.gather" => masked(Masked::Gather),
        "masked.scatter" => masked(Masked::Scatter),
        "masked.expandload" => masked(Masked::Expand),
        "masked.compressstore" => masked(Masked::Compress),
        "lifetime.start" => (Lowering::Lifetime(Op::LifeStart), &[VOID, Rest]),
        "lifetime.end" => (Lowering::Lifetime(Op::LifeEnd), &[VOID, Rest]),
        "va_start" => (Lowering::Operation(Op::VaStart, 1), &[VOID, Address]),
        "va_copy" => (Lowering::VaCopy, &[VOID, Address, Address]),
        "stacksave" => (Lowering::Operation(Op::StackSave, 0), &[Address]),
        "stackrestore" => (Lowering::Operation(Op::StackRestore, 1), &[VOID, Address]),
        "trap" | "ubsantrap" => (Lowering::Operation(Op::Trap, 0), &[VOID, Rest]),
        "readcyclecounter" => described("llvm.nvvm.read.ptx.sreg.clock64")?,
        "readsteadycounter" => described("llvm.nvvm.read.ptx.sreg.globaltimer")?,
        _ => return None,
    })
}

fn hint(stem: &str) -> Option<(Lowering, Wants)> {
    Some(match stem {
        "expect"
        | "expect.with.probability"
        | "annotation"
        | "ptr.annotation"
        | "ssa.copy"
        | "arithmetic.fence"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "invariant.group.barrier"
        | "threadlocal.address" => (Lowering::Identity, &[Any, Any, Rest]),
        "assume" => (Lowering::Operation(Op::Assume, 1), &[VOID, Is(Type::I1)]),
        "invariant.end"
        | "var.annotation"
        | "codeview.annotation"
        | "sideeffect"
        | "donothing"
        | "experimental.noalias.scope.decl"
        | "prefetch"
        | "fake.use"
        | "va_end"
        | "pseudoprobe"
        | "dbg.declare"
        | "dbg.value"
        | "dbg.label"
        | "dbg.assign" => (Lowering::Nothing, &[VOID, Rest]),
        // No pass makes a convergent operation depend on other conditions, so the tokens say nothing new.
        "experimental.convergence.entry" | "experimental.convergence.anchor" | "experimental.convergence.loop" => {
            (Lowering::Nothing, &[Is(Type::OPAQUE)])
        }
        "invariant.start" => (Lowering::Nothing, &[Address, Rest]),
        "allow.runtime.check" | "allow.ubsan.check" => (Lowering::Constant(1), &[Is(Type::I1), Rest]),
        // Null says that the address cannot be found.
        "returnaddress" | "frameaddress" => (Lowering::Constant(0), &[Address, Is(Type::I32)]),
        "is.constant" => (Lowering::IsConstant, &[Is(Type::I1), Any]),
        "objectsize" => (Lowering::ObjectSize, &[Number, Address, Is(Type::I1), Rest]),
        _ => return None,
    })
}

/// `name` follows `llvm.nvvm.`.
fn upgraded(name: &str) -> Option<(Lowering, Wants)> {
    use IntExpansion::*;
    let operation = |op, wants: Wants| (Lowering::Operation(op, wants.len() - 1), wants);
    let cast = |wants| operation(Op::Bitcast, wants);
    let words: Vec<&str> = name.split('.').collect();
    Some(match words[..] {
        ["reflect"] => (Lowering::Reflect, &[Rest]),
        ["abs", "i" | "ll"] => operation(Op::Abs, INT_1),
        ["brev32" | "brev64"] => operation(Op::BitReverse, INT_1),
        ["clz", "i" | "ll"] => (Lowering::Int(Count(Op::Ctlz)), &[Is(Type::I32), Number]),
        ["popc", "i" | "ll"] => (Lowering::Int(Count(Op::CtPop)), &[Is(Type::I32), Number]),
        ["max", "s" | "i" | "ll"] => operation(Op::SMax, INT_2),
        ["min", "s" | "i" | "ll"] => operation(Op::SMin, INT_2),
        ["max", "us" | "ui" | "ull"] => operation(Op::UMax, INT_2),
        ["min", "us" | "ui" | "ull"] => operation(Op::UMin, INT_2),
        ["mulhi", "s" | "i" | "ll"] => operation(Op::MulHiS, INT_2),
        ["mulhi", "us" | "ui" | "ull"] => operation(Op::MulHiU, INT_2),
        ["rotate", "b32" | "b64"] => (Lowering::Int(Rotate(Op::Fshl)), &[Int, Int, Is(Type::I32)]),
        ["rotate", "right", "b64"] => (Lowering::Int(Rotate(Op::Fshr)), &[Int, Int, Is(Type::I32)]),
        ["swap", "lo", "hi", "b64"] => (Lowering::Int(SwapHalves), &[Is(Type::I64), Is(Type::I64)]),
        ["sqrt", "f"] => operation(Op::Sqrt, FLOAT_1),
        ["h2f"] => (Lowering::Float(FloatExpansion::FromHalfBits), &[Float, Is(Type::I16)]),
        ["bitcast", "f2i"] => cast(&[Is(Type::I32), Is(Type::F32)]),
        ["bitcast", "i2f"] => cast(&[Is(Type::F32), Is(Type::I32)]),
        ["bitcast", "d2ll"] => cast(&[Is(Type::I64), Is(Type::F64)]),
        ["bitcast", "ll2d"] => cast(&[Is(Type::F64), Is(Type::I64)]),
        ["ptr", "gen", "to", _] | ["ptr", _, "to", "gen"] | ["internal", "addrspace", "wrap"] => {
            (Lowering::Int(CastSpace), &[Address, Address])
        }
        ["ldg", "global", "i" | "f" | "p"] => (Lowering::LoadInvariant, &[Any, Address, Rest]),
        ["atomic", "load", "add"] => (Lowering::Atomic(RmwOp::FAdd), &[Float, Address, Float]),
        ["atomic", "load", "inc", "32"] => (Lowering::Atomic(RmwOp::UIncWrap), &[Int, Address, Int]),
        ["atomic", "load", "dec", "32"] => (Lowering::Atomic(RmwOp::UDecWrap), &[Int, Address, Int]),
        ["texsurf", "handle"] => {
            let op = target::intrinsic("llvm.nvvm.texsurf.handle.internal")?;
            (Lowering::Annotated(op), &[Is(Type::I64), Is(Type::OPAQUE), Address])
        }
        ["compiler", "warn" | "error"] => (Lowering::Nothing, &[VOID, Address]),
        _ => return None,
    })
}
