//! Calls of functions, intrinsics and inline assembly. They are written as a reader writes them, so the same passes
//! check them.

#![expect(private_bounds, reason = "private supertraits seal the traits and keep the IR out of the interface")]

use ptx_ir::{self as ir, Base, InlineAsm, Op, Param, Shape, SignatureData};
use smallvec::{SmallVec, smallvec};

use super::body::State;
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
#[expect(missing_debug_implementations)]
pub struct Call<'f, 'a> {
    body: &'f Body,
    callee: Callee<'a>,
    args: &'a [&'a dyn Argument],
}

#[derive(Clone, Copy)]
enum Callee<'a> {
    Named(&'a str),
    Assembly(&'a str),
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
            let ty = match *results {
                [] => ir::Type::VOID,
                [only] => only,
                _ => {
                    let shape = Shape::Struct { fields: results.into(), packed: false };
                    state.module.ir.types.intern(shape).expect("the struct is flat")
                }
            };
            let op = match self.callee {
                Callee::Named(name) => {
                    let params = operands.iter().zip(self.args);
                    let params = params.map(|(&id, it)| extended(state.func.ty(id), it.is_signed())).collect();
                    let signature = SignatureData { result: Param::of(ty), params, variadic_after: None };
                    let signature = state.module.ir.intern_signature(&signature);
                    let callee = state.module.declare(name, signature, state.pos);
                    operands.insert(0, state.func.address(ir::Type::PTR, Base::Symbol(callee), 0));
                    Op::Call(signature)
                }
                Callee::Assembly(template) => assembly(state, template, results, &operands),
            };
            let mut at = state.at();
            if results.is_empty() {
                at.emit(op, &operands, &[]);
                return SmallVec::new();
            }
            let whole = at.value(op, &operands, ty);
            match results {
                [_] => smallvec![whole],
                _ => (0..).zip(results).map(|(index, &ty)| at.value(Op::ExtractValue(index), &[whole], ty)).collect(),
            }
        })
    }
}

/// The constraints follow from the types. No result shares a register with an argument, as the text may be long.
fn assembly(state: &mut State, template: &str, results: &[ir::Type], args: &[ir::Value]) -> Op {
    let inputs = args.iter().map(|&arg| ("", state.func.ty(arg)));
    let operands: Vec<(&str, ir::Type)> = results.iter().map(|&ty| ("=&", ty)).chain(inputs).collect();
    let mut constraints = String::new();
    for (role, ty) in operands {
        let register = match ty.bits() {
            1 => "b",
            8 | 16 => "h",
            32 => "r",
            64 => "l",
            128 => "q",
            _ => {
                state.fail(format!("no register holds a `{ty}`; pass its lanes"));
                ""
            }
        };
        constraints.extend([role, register, ","]);
    }
    constraints.push_str("~{memory}");
    let asm = InlineAsm { template: template.into(), constraints, side_effects: true, convergent: true };
    Op::Asm(state.module.ir.asms.push(asm))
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
        R::receive(Call { body: self, callee: Callee::Named(name), args })
    }

    /// Calls an intrinsic, with the operands and results that it has in LLVM IR.
    #[track_caller]
    pub fn intrinsic<R: Results>(&self, intrinsic: Intrinsic, args: &[&dyn Argument]) -> R::Values<'_> {
        if !intrinsic.0.starts_with("llvm.") {
            self.edit(|state| state.fail(format!("`{}` is not a known intrinsic", intrinsic.0)));
        }
        self.call::<R>(intrinsic.0, args)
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
