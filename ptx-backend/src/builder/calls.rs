//! Calls of functions, intrinsics and inline assembly.

#![expect(private_bounds, reason = "private supertraits seal the traits and keep the IR out of the interface")]

use super::ssa::{self, Parameter};
use super::value::Lower;
use super::{Body, Type, Value};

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

/// A [`Value`] or a literal, of any type. An integer with no suffix is an `i32`, and a float an `f64`. An array
/// stands for its elements, as the fragment of a matrix does for its registers.
pub trait Argument: Flatten {}

impl<T: Flatten> Argument for T {}

/// A value of the layer below, and whether it is signed.
type Lowered = (ssa::Value, bool);

pub(super) trait Flatten {
    #[track_caller]
    fn flatten(&self, body: &Body, values: &mut Vec<Lowered>);
}

impl<T: Lower> Flatten for T {
    fn flatten(&self, body: &Body, values: &mut Vec<Lowered>) {
        values.push((self.lower(body), self.is_signed()));
    }
}

impl<T: Lower, const N: usize> Flatten for [T; N] {
    fn flatten(&self, body: &Body, values: &mut Vec<Lowered>) {
        for element in self {
            element.flatten(body, values);
        }
    }
}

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
        call.body.typed(call.emit(&[ssa::Type::of::<T>()])[0])
    }
}

impl<A: Type, B: Type> Results for (A, B) {
    type Values<'f> = (Value<'f, A>, Value<'f, B>);

    fn receive<'f>(call: Call<'f, '_>) -> Self::Values<'f> {
        let results = call.emit(&[ssa::Type::of::<A>(), ssa::Type::of::<B>()]);
        (call.body.typed(results[0]), call.body.typed(results[1]))
    }
}

impl<T: Type, const N: usize> Results for [T; N] {
    type Values<'f> = [Value<'f, T>; N];

    fn receive<'f>(call: Call<'f, '_>) -> Self::Values<'f> {
        let results = call.emit(&[ssa::Type::of::<T>(); N]);
        std::array::from_fn(|index| call.body.typed(results[index]))
    }
}

/// A call that waits to learn the types of its results. It cannot be named outside, which seals [`Results`].
#[expect(missing_debug_implementations)]
pub struct Call<'f, 'a> {
    body: &'f Body,
    callee: Callee<'a>,
    args: &'a [&'a dyn Argument],
}

#[derive(Clone, Copy)]
enum Callee<'a> {
    Named(&'a str),
    Intrinsic(Intrinsic),
    Assembly(&'a str),
}

impl Call<'_, '_> {
    #[track_caller]
    fn emit(&self, results: &[ssa::Type]) -> Vec<ssa::Value> {
        let lowered = self.body.lower_all(self.args);
        let args: Vec<ssa::Value> = lowered.iter().map(|&(value, _)| value).collect();
        // A callee written in C counts on its caller to extend a narrow integer.
        let params = lowered.iter().map(|&(value, is_signed)| Parameter::from(value.ty()).extended(is_signed));
        match self.callee {
            Callee::Named(name) => self.body.builder().call_by_name(name, params, &args, results),
            Callee::Intrinsic(intrinsic) => self.body.builder().intrinsic(intrinsic, &args, results),
            Callee::Assembly(template) => self.body.builder().asm(template, &args, results),
        }
    }
}

/// Calls. `R` says what comes back, as in `f.call::<f32>("__nv_sinf", &[&x])`.
impl Body {
    #[track_caller]
    pub(super) fn lower_all(&self, args: &[&dyn Argument]) -> Vec<Lowered> {
        let mut values = Vec::new();
        for argument in args {
            argument.flatten(self, &mut values);
        }
        values
    }

    /// Calls a function of this module or of a library. One that nothing defines is listed in
    /// [`Output::unresolved`](crate::Output::unresolved).
    #[track_caller]
    pub fn call<R: Results>(&self, name: &str, args: &[&dyn Argument]) -> R::Values<'_> {
        R::receive(Call { body: self, callee: Callee::Named(name), args })
    }

    /// Calls an intrinsic, with the operands and results that its documentation gives.
    #[track_caller]
    pub fn intrinsic<R: Results>(&self, intrinsic: Intrinsic, args: &[&dyn Argument]) -> R::Values<'_> {
        R::receive(Call { body: self, callee: Callee::Intrinsic(intrinsic), args })
    }

    /// Inline PTX, as in `f.asm::<u32>("prmt.b32 $0, $1, $2, 0x5410;", &[&low, &high])`.
    ///
    /// `$0`, `$1` and so on are the results and then the arguments, each in a register of its size, or of 16 bits for
    /// a byte; `$$` is a dollar sign. The text stays in order with all accesses to memory. Only ptxas checks it, so
    /// set [`Options::ptx_version`](crate::Options::ptx_version) if it needs a later version than the GPU does.
    #[track_caller]
    pub fn asm<R: Results>(&self, template: &str, args: &[&dyn Argument]) -> R::Values<'_> {
        R::receive(Call { body: self, callee: Callee::Assembly(template), args })
    }
}
