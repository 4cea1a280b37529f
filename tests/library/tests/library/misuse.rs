//! Every mistake with the builder is an error at the line that made it.

use ptx_backend::builder::{Axis, Body, F16, Intrinsic, Module, Ptr, Unroll, Vector, intrinsics, space};
use ptx_backend::{Compiler, Options, Source};

/// The mistake is on the caller's line.
#[track_caller]
pub fn module_fails(message: &str, build: impl FnOnce(&mut Module)) {
    let mut module = Module::new();
    build(&mut module);
    let library = Source::new("library.ll", "define float @half(float %x) { ret float %x }");
    let error = Compiler::new(Options::new("sm_75")).unwrap().compile_module(module, &[library]).unwrap_err();
    assert!(error.message().contains(message), "{error}");
    let (found, caller) = (error.location().unwrap(), std::panic::Location::caller());
    assert_eq!((&*found.file, found.line), (caller.file(), caller.line() as usize), "{error}");
}

#[track_caller]
fn fails(message: &str, build: impl FnOnce(&Body)) {
    module_fails(message, |module| module.kernel("main", build));
}

fn escaped(f: &Body) -> ptx_backend::builder::Value<'_, u32> {
    let mut inner = None;
    f.for_(0, 4u32, |i| inner = Some(i));
    inner.unwrap()
}

#[test]
fn a_value_stays_in_its_scope() {
    fails("outside the `if_` or the loop", |f| _ = escaped(f) + 1);
    fails("outside the `if_` or the loop", |f| _ = 1 + escaped(f));
    fails("outside the `if_` or the loop", |f| f.call::<()>("print", &[&escaped(f)]));
    let mut outer = Module::new();
    outer.kernel("outer", |other| {
        let foreign = other.thread_index(Axis::X);
        fails("another kernel", |f| f.param::<Ptr<u32>>().store(foreign));
    });
}

#[test]
fn a_compiler_outlives_an_error_and_moves_between_threads() {
    let (mut bad, mut good) = (Module::new(), Module::new());
    bad.kernel("main", |f| f.param::<Ptr<u32, space::Constant>>().store(f.thread_index(Axis::X)));
    good.kernel("main", |f| f.param::<Ptr<u32>>().store(f.thread_index(Axis::X)));
    let mut compiler = Compiler::new(Options::default()).unwrap();
    let expected = compiler.compile_module(good.clone(), &[]).unwrap().ptx;
    compiler.compile_module(bad, &[]).unwrap_err();
    assert_eq!(std::thread::spawn(move || compiler.compile_module(good, &[])).join().unwrap().unwrap().ptx, expected);
}

#[test]
fn control_flow_is_structured() {
    fails("`break_` is outside", |f| f.break_());
    fails("`continue_` is outside", |f| _ = f.if_(true, || f.continue_()));
    fails("must follow its `if_`", |f| (f.if_(true, || ()), f.barrier()).0.else_(|| ()));
    fails("no loop follows", |f| f.unroll(Unroll::Fully));
    fails("no loop follows", |f| _ = (f.if_(true, || f.unroll(Unroll::Never)), f.for_(0, 2, |_| ())));
    fails("a kernel has no result", |f| f.return_value(1));
    module_fails("reaches its end", |it| it.function("f", |f| _ = f.if_(f.param(), || f.return_value(1))));
    module_fails("returns `double`", |it| it.function("f", |f| _ = (f.return_value(1), f.return_value(1.0))));
}

#[test]
fn names_are_defined_once() {
    module_fails("`twice` is defined twice", |it| _ = (it.kernel("twice", |_| ()), it.function("twice", |_| ())));
    module_fails("needs a name", |it| it.kernel("", |_| ()));
    module_fails("cannot be defined", |it| it.function("llvm.mine", |_| ()));
}

#[test]
fn arrays_belong_to_one_module() {
    module_fails("already names", |it| _ = (it.kernel("a", |_| ()), it.global_array("a", &[1])));
    module_fails("`a` is defined twice", |it| _ = (it.global_array("a", &[1]), it.kernel("a", |_| ())));
    module_fails("needs a name", |it| _ = it.zeroed_array::<u8>("", 1));
    module_fails("fewer than 2^32", |it| _ = it.zeroed_array::<u8>("a", usize::MAX));
    module_fails("constant memory holds", |it| _ = it.constant_array("a", &[1u64; 9000]));
    module_fails("not a function", |it| _ = (it.global_array("a", &[1]), it.kernel("k", |f| f.call::<()>("a", &[]))));
    let array = Module::new().constant_array("a", &[1]);
    fails("of another module", |f| _ = f.address(&array));
    module_fails("of another module", |it| _ = (it.global_array("a", &[1]), it.kernel("k", |f| _ = f.address(&array))));
}

#[test]
fn constant_memory_is_not_written() {
    fails("constant", |f| f.param::<Ptr<u32, space::Constant>>().store(1));
    fails("read-only", |f| _ = f.param::<Ptr<u32, space::Constant>>().atomic_add(1));
}

#[test]
fn inline_assembly_names_its_operands() {
    fails("names none of its 1 operands", |f| f.asm::<()>("nanosleep.u32 $1;", &[&1]));
    fails("no register holds a `<8 x i32>`", |f| _ = f.asm::<Vector<u32, 8>>("", &[]));
}

#[test]
fn calls_agree_with_their_callees() {
    fails("`half` is `(float) -> float`, and is called as `(double) -> float`", |f| _ = f.call::<f32>("half", &[&1.0]));
    fails("`main` is a kernel", |f| f.call::<()>("main", &[]));
    fails("is called as `(i32) -> void`", |f| _ = (f.call::<()>("outside", &[]), f.call::<()>("outside", &[&1])));
}

#[test]
fn intrinsics_are_checked() {
    use intrinsics::{NVVM_BAR_WARP_SYNC as SYNC, NVVM_REDUX_SYNC_ADD as SUM};
    fails("llvm.nvvm.bar.warp.sync", |f| f.intrinsic::<()>(SYNC, &[]));
    fails("llvm.nvvm.bar.warp.sync", |f| f.intrinsic::<()>(SYNC, &[&1.0]));
    fails("llvm.nvvm.bar.warp.sync", |f| f.intrinsic::<()>(SYNC, &[&1, &2]));
    fails("llvm.nvvm.bar.warp.sync", |f| _ = f.intrinsic::<[u32; 3]>(SYNC, &[&1]));
    fails("needs sm_80", |f| _ = f.intrinsic::<u32>(SUM, &[&1, &-1]));
    fails("not a known intrinsic", |f| f.intrinsic::<()>(Intrinsic::named("llvm.nothing"), &[]));
    fails("not a known intrinsic", |f| f.intrinsic::<()>(Intrinsic::named("nothing"), &[]));
}

#[test]
fn a_wrong_intrinsic_call_gets_the_signature_though_its_result_is_unused() {
    use intrinsics::{NVVM_CP_ASYNC_CA_SHARED_GLOBAL_4 as COPY, NVVM_CP_ASYNC_WAIT_GROUP as WAIT};
    use intrinsics::{NVVM_FF2F16X2_RN as PACK, NVVM_SIN_APPROX_F as SINE};
    let wrong_type = "`llvm.nvvm.sin.approx.f` is `(a0: f32) -> f32`, and is called as `(f64) -> f32`";
    fails(wrong_type, |f| _ = f.intrinsic::<f32>(SINE, &[&1.0]));
    fails("is called as `(f32) -> i32`", |f| _ = f.intrinsic::<u32>(SINE, &[&1f32]));
    fails("is called as `() -> ()`", |f| f.intrinsic::<()>(SINE, &[]));
    fails("(to: Ptr<_, Shared>, from: Ptr<_, Global>)", |f| f.intrinsic::<()>(COPY, &[&[f.param::<Ptr<u8>>(); 2]]));
    fails("0..=2147483647) -> ()`, and is called as `(-1i32)", |f| f.intrinsic::<()>(WAIT, &[&-1]));
    fails("needs sm_80", |f| _ = f.intrinsic::<Vector<F16, 2>>(PACK, &[&[1f32; 2]]).sqrt());
    fails("must be a constant", |f| f.intrinsic::<()>(intrinsics::NVVM_PM_EVENT_MASK, &[&f.param::<u16>()]));
}

#[test]
fn promises_and_formats_are_checked() {
    fails("only a parameter can be made `restrict`", |f| _ = f.local::<u8>(1).restrict());
    fails("12 is none", |f| _ = f.param::<Ptr<u8>>().aligned(12));
    fails("read-only parameter", |f| _ = f.param::<Ptr<u32>>().read_only().at(1).cast::<u8>().atomic_add(1));
    fails("not 3", |f| _ = f.warp().segments(3));
    fails("outside the `if_` or the loop", |f| _ = f.warp().sum(escaped(f)));
    fails("`%d` cannot print a `i64`", |f| f.printf("%d", &[&1i64]));
    fails("`%5.1f` cannot print a `i32`", |f| f.printf("%5.1f", &[&1]));
    fails("takes 2 arguments, not 1", |f| f.printf("%*d%%", &[&1]));
    fails("`%` is not a conversion", |f| f.printf("100%", &[]));
}

#[test]
fn casts_and_bounds_are_checked() {
    fails("cannot turn `i32` into `double`", |f| _ = f.param::<u32>().bitcast::<f64>());
    fails("cannot change a pointer's space", |f| _ = f.param::<Ptr<u8>>().bitcast::<Ptr<u8, space::Shared>>());
    fails("from 1 to 1024 threads, not 2048", |f| f.require_block([32, 32, 2]));
    module_fails("only a kernel", |it| it.function("f", |f| f.limit_threads(32)));
}
