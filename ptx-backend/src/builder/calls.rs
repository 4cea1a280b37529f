//! Calls of functions and of intrinsics. Both go by name and are written as a reader writes them, so the same passes
//! check them.

#![expect(private_bounds, reason = "private supertraits seal the traits and keep the IR out of the interface")]

use smallvec::{SmallVec, smallvec};

use super::value::Lower;
use super::{Body, Type, Value};
use crate::ir::{self, Base, Op, Param, Shape, SignatureData};

/// The name of an intrinsic: one of [`intrinsics`](super::intrinsics), or a generic one of LLVM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intrinsic(pub(super) &'static str);

impl Intrinsic {
    /// By its name in LLVM IR, such as `llvm.ctpop`. The types that it is overloaded on may be left off.
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }

    /// Its name in LLVM IR.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

/// A [`Value`] or a literal, of any type. An integer with no suffix is an `i32`, and a float an `f64`.
pub trait Argument: Lower {}

impl<T: Lower> Argument for T {}

/// What a call yields: `()`, one [`Type`], a pair of them, or an array.
pub trait Results {
    /// The same shape, made of [`Value`]s.
    type Values<'f>;

    #[doc(hidden)]
    #[track_caller]
    fn receive<'f>(call: Call<'f, '_>) -> Self::Values<'f>;
}

impl Results for () {
    type Values<'f> = ();

    fn receive(call: Call<'_, '_>) {
        call.emit(&[]);
    }
}

impl<T: Type> Results for T {
    type Values<'f> = Value<'f, T>;

    fn receive<'f>(call: Call<'f, '_>) -> Value<'f, T> {
        let results = call.emit(&[T::IR]);
        call.body.value(|_| results[0])
    }
}

impl<A: Type, B: Type> Results for (A, B) {
    type Values<'f> = (Value<'f, A>, Value<'f, B>);

    fn receive<'f>(call: Call<'f, '_>) -> Self::Values<'f> {
        let results = call.emit(&[A::IR, B::IR]);
        (call.body.value(|_| results[0]), call.body.value(|_| results[1]))
    }
}

impl<T: Type, const N: usize> Results for [T; N] {
    type Values<'f> = [Value<'f, T>; N];

    fn receive<'f>(call: Call<'f, '_>) -> Self::Values<'f> {
        let (results, region) = (call.emit(&[T::IR; N]), call.body.edit(|state| state.region));
        std::array::from_fn(|index| Value::new(call.body, results[index], region))
    }
}

/// A call that waits to learn the types of its results. It cannot be named outside, which seals [`Results`].
pub struct Call<'f, 'a> {
    body: &'f Body,
    name: &'a str,
    args: &'a [&'a dyn Argument],
}

impl Call<'_, '_> {
    /// Several results come back as a struct.
    #[track_caller]
    fn emit(&self, results: &[ir::Type]) -> SmallVec<[ir::Value; 4]> {
        let mut operands: SmallVec<[ir::Value; 8]> = SmallVec::new();
        for argument in self.args {
            operands.push(argument.lower(self.body));
        }
        self.body.edit(|state| {
            let params = operands.iter().zip(self.args).map(|(&id, it)| extended(state.func.ty(id), it.is_signed()));
            let (params, types) = (params.collect(), &mut state.module.ir.types);
            let ty = match *results {
                [] => ir::Type::VOID,
                [only] => only,
                _ => types.intern(Shape::Struct { fields: results.into(), packed: false }).expect("the struct is flat"),
            };
            let signature = SignatureData { result: Param::of(ty), params, variadic_after: None };
            let signature = state.module.ir.intern_signature(&signature);
            let callee = state.module.declare(self.name, signature, state.pos);
            let mut at = state.at();
            operands.insert(0, at.address(ir::Type::PTR, Base::Symbol(callee), 0));
            if results.is_empty() {
                at.emit(Op::Call(signature), &operands, &[]);
                return SmallVec::new();
            }
            let whole = at.value(Op::Call(signature), &operands, ty);
            match results {
                [_] => smallvec![whole],
                _ => (0..).zip(results).map(|(index, &ty)| at.value(Op::ExtractValue(index), &[whole], ty)).collect(),
            }
        })
    }
}

/// A callee written in C counts on its caller to extend a narrow integer.
fn extended(ty: ir::Type, signed: bool) -> Param {
    let is_narrow = ty.is_int() && ty.bits() < 32;
    Param { sign_extend: is_narrow && signed, zero_extend: is_narrow && !signed, ..Param::of(ty) }
}

/// Calls. `R` says what comes back, as in `f.call::<f32>("__nv_sinf", &[&x])`.
impl Body {
    /// Calls a function of this module or of a library. One that nothing defines is listed in
    /// [`Output::unresolved`](crate::Output::unresolved).
    #[track_caller]
    pub fn call<R: Results>(&self, name: &str, args: &[&dyn Argument]) -> R::Values<'_> {
        R::receive(Call { body: self, name, args })
    }

    /// Calls an intrinsic, with the operands and results that it has in LLVM IR.
    #[track_caller]
    pub fn intrinsic<R: Results>(&self, intrinsic: Intrinsic, args: &[&dyn Argument]) -> R::Values<'_> {
        if !intrinsic.0.starts_with("llvm.") {
            self.edit(|state| state.fail(format!("`{}` is not a known intrinsic", intrinsic.0)));
        }
        self.call::<R>(intrinsic.0, args)
    }
}
