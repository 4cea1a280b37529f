//! The layer for compilers: what its functions compute, and that its mistakes are errors at their lines.

use std::sync::atomic::Ordering;

use ptx_backend::builder::ssa::{
    Access, AtomicOp, BinaryOp, Builder, Comparison, Conversion, Inlining, Overflow, Parameter, Signature, Type, Value,
};
use ptx_backend::builder::{Module, Scope, intrinsics};
use ptx_sim::Launch;

use crate::builder::{load, ptx, run};
use crate::misuse::module_fails;

/// Adds the kernel `main`, in which each thread replaces its `i32`.
fn map(module: &mut Module, build: impl FnOnce(&mut Builder, Value) -> Value) {
    module.define_kernel("main", &[Type::PTR.into()], |f| {
        let thread = f.intrinsic(intrinsics::NVVM_READ_PTX_SREG_TID_X, &[], &[Type::I32])[0];
        let data = f.param(0);
        let address = f.element_address(Type::I32, data, thread);
        let element = f.load(Type::I32, address, Access::PLAIN);
        let result = build(f, element);
        f.store(address, result, Access::PLAIN);
        f.return_(None);
    });
}

fn mapping(build: impl FnOnce(&mut Builder, Value) -> Value) -> Module {
    let mut module = Module::new();
    map(&mut module, build);
    module
}

#[test]
fn structs_are_laid_out_as_in_c() {
    let mut module = Module::new();
    let bytes = module.array_type(Type::I8, 3);
    let record = module.struct_type(&[bytes, Type::F64, Type::I16]);
    assert_eq!((module.size_of(record), module.align_of(record)), (24, 8));
    assert_eq!([module.member_of(record, 0), module.member_of(record, 2)], [(bytes, 0), (Type::I16, 16)]);
    assert_eq!(module.struct_type(&[bytes, Type::of::<f64>(), Type::int(16)]), record);
}

#[test]
fn a_struct_is_a_value_in_variables_calls_and_memory() {
    let mut module = Module::new();
    let pair = module.struct_type(&[Type::I8, Type::I32.vector(2)]);
    let swap = module.declare_function("swap", &Signature::new([pair], pair));
    map(&mut module, |f, x| {
        let [tag, seven] = [f.int(Type::I8, -1), f.int(Type::I32.vector(2), 7)];
        let lanes = f.insert(seven, 1, x);
        let variable = f.declare_variable(pair);
        let whole = f.compose(pair, &[tag, lanes]);
        f.set_variable(variable, whole);
        let argument = f.get_variable(variable);
        let swapped = f.call(swap, &[argument]).unwrap();
        let [first, second] = [f.stack_slot(pair), f.stack_slot(pair)];
        f.store(first, swapped, Access::PLAIN);
        let size = f.int(Type::I32, 16);
        f.copy_memory(second, first, size, 8);
        let field = f.field_address(pair, second, 1);
        let lane = f.load(Type::I32, field, Access::PLAIN);
        let tag = f.extract(swapped, 0);
        let tag = f.resize(tag, Type::I32, true);
        f.binary_with(BinaryOp::Mul, Overflow::NeverSigned, lane, tag)
    });
    module.define_function(swap, |f| {
        f.set_inlining(Inlining::Never);
        let whole = f.param(0);
        let lanes = f.extract(whole, 1);
        let reversed = [f.extract(lanes, 1), f.extract(lanes, 0)];
        let reversed = f.compose(lanes.ty(), &reversed);
        let whole = f.insert(whole, 1, reversed);
        f.return_(Some(whole));
    });
    run(&module, &[3, -40], &[-3, 40]);
    assert!(ptx(module).contains("call.uni"));
}

#[test]
fn blocks_are_filled_in_any_order_and_joined_by_phis() {
    let module = mapping(|f, x| {
        let entry = f.current_block();
        let [small, large, join, unused] = [(); 4].map(|()| f.create_block());
        f.switch_to_block(join);
        let result = f.phi(Type::I32);
        f.switch_to_block(unused);
        for (block, number) in [(large, 200), (small, 100)] {
            f.switch_to_block(block);
            let number = f.int(Type::I32, number);
            let sum = f.binary(BinaryOp::Add, x, number);
            f.add_incoming(result, block, sum);
            f.jump(join);
        }
        f.switch_to_block(entry);
        f.switch(x, &[(1, small), (2, small), (-1, large), (5, join)], join);
        f.add_incoming(result, entry, x);
        f.switch_to_block(join);
        result
    });
    run(&module, &[1, 2, 3, -1, 5], &[101, 102, 3, 199, 5]);
}

#[test]
fn a_table_of_functions_is_called_through() {
    let signature = Signature::new([Type::I32], Type::I32);
    let module = mapping(|f, x| {
        // Functions may be defined in the middle of another.
        let functions = [("negated", Builder::negate as fn(&mut Builder, _) -> _), ("flipped", Builder::not)];
        let [negated, flipped] = functions.map(|(name, apply)| {
            let function = f.module().declare_function(name, &signature);
            f.module().define_function(function, |f| {
                let argument = f.param(0);
                let result = apply(f, argument);
                f.return_(Some(result));
            });
            function
        });
        let entry = f.module().struct_type(&[Type::I32, Type::PTR]);
        let entries = f.module().array_type(entry, 2);
        let table = f.module().add_constant("table", entries);
        let mut bytes = [0xff; 20];
        bytes[..4].copy_from_slice(&10i32.to_le_bytes());
        f.module().initialize(table, &bytes, &[(24, flipped), (8, negated)]);

        let table = f.address(table);
        let address = f.element_address(entry, table, x);
        let entry = f.load(entry, address, Access::PLAIN);
        let [argument, callee] = [0, 1].map(|index| f.extract(entry, index));
        f.call_indirect(&signature, callee, &[argument]).unwrap()
    });
    run(&module, &[0, 1], &[-10, 0]);
}

#[test]
fn numbers_of_any_width_convert_and_compare() {
    let module = mapping(|f, x| {
        let wide = f.convert(Conversion::SExt, x, Type::int(200));
        let [minus_two, shift] = [-2, 190].map(|number| f.int(wide.ty(), number));
        let product = f.binary(BinaryOp::Mul, wide, minus_two);
        let top = f.binary(BinaryOp::LShr, product, shift);
        let top = f.resize(top, Type::I32, false);
        let half = f.convert(Conversion::SiToFp, x, Type::F16);
        let limit = f.float(Type::F16, 2.5);
        let is_small = f.compare(Comparison::FLt, half, limit);
        f.select(is_small, top, x)
    });
    run(&module, &[-1, 2, 3], &[0, 1023, 3]);
}

#[test]
fn shared_memory_is_filled_and_counted_in() {
    let module = mapping(|f, x| {
        let counter = f.module().add_shared(Type::I32);
        let counter = f.address(counter);
        let [clear, count] = [(); 2].map(|()| f.create_block());
        let zero = f.zero(Type::I32);
        let is_first = f.compare(Comparison::Eq, x, zero);
        f.branch(is_first, clear, count);
        f.switch_to_block(clear);
        let [byte, size] = [f.int(Type::I8, 1), f.int(Type::I64, 4)];
        f.fill_memory(counter, byte, size, 4);
        f.jump(count);
        f.switch_to_block(count);
        f.intrinsic(intrinsics::NVVM_BARRIER_CTA_SYNC_ALIGNED_ALL, &[zero], &[]);
        f.atomic(AtomicOp::Add, counter, x, Ordering::Relaxed, Scope::Block);
        f.intrinsic(intrinsics::NVVM_BARRIER_CTA_SYNC_ALIGNED_ALL, &[zero], &[]);
        f.load(Type::I32, counter, Access::VOLATILE)
    });
    run(&module, &[0, 2, 3], &[0x0101_0106; 3]);
}

#[test]
fn a_location_reaches_the_simulator() {
    let mut module = Module::new();
    module.define_kernel("main", &[], |f| {
        let text = f.module().add_string("world");
        let text = f.address(text);
        f.set_location("hello.lang", 3, 1);
        f.printf("hello, %s\n", &[text]);
        f.set_location("other.lang", 12, 5);
        f.trap();
    });
    let mut device = load(&module, &ptx_harness::CONFIGURATIONS[1]);
    let error = device.launch("main", Launch::default(), &[]).unwrap_err();
    assert_eq!(
        (&*device.take_output(), &*error.source_line().unwrap().to_string()),
        ("hello, world\n", "other.lang:12")
    );
}

#[track_caller]
fn fails(message: &str, build: impl FnOnce(&mut Builder, Value, Value)) {
    let params = [Type::I32.into(), Parameter::from(Type::PTR).read_only()];
    module_fails(message, |module| {
        module.define_kernel("main", &params, |f| {
            let [number, pointer] = [f.param(0), f.param(1)];
            build(f, number, pointer);
            if !f.is_terminated() {
                f.return_(None);
            }
        });
    });
}

#[test]
#[rustfmt::skip]
fn operands_must_suit_their_operations() {
    fails("`fadd` needs floating-point numbers, not `i32`", |f, n, _| _ = f.binary(BinaryOp::FAdd, n, n));
    fails("needs `i32`, not `ptr`", |f, n, p| _ = f.binary(BinaryOp::Add, n, p));
    fails("takes no promise", |f, n, _| _ = f.binary_with(BinaryOp::And, Overflow::NeverSigned, n, n));
    fails("256 does not fit `i8`", |f, _, _| _ = f.int(Type::I8, 256));
    fails("needs an integer, not `float`", |f, _, _| _ = f.int(Type::F32, 1));
    fails("needs an integer, not `ptr`", |f, _, p| _ = f.resize(p, Type::I8, true));
    fails("needs a floating-point number", |f, _, _| _ = f.float(Type::PTR, 1.0));
    fails("`trunc` cannot turn", |f, n, _| _ = f.convert(Conversion::Trunc, n, Type::I64));
    fails("needs a pointer, not `i32`", |f, n, _| _ = f.element_address(Type::I8, n, n));
    fails("needs a pointer, not `i32`", |f, n, _| _ = f.load(Type::I8, n, Access::PLAIN));
    fails("`i32` has no member 0", |f, n, _| _ = f.extract(n, 0));
    fails("has 2 members, not 1", |f, n, _| _ = f.compose(Type::I32.vector(2), &[n]));
    fails("the variable's `float`", |f, n, _| { let v = f.declare_variable(Type::F32); f.set_variable(v, n) });
    fails("read-only parameter", |f, n, p| { let q = f.element_address(Type::I8, p, n); f.store(q, n, Access::PLAIN) });
    fails("3 is none", |f, _, p| _ = f.load(Type::I8, p, Access::PLAIN.aligned(3)));
    fails("cannot have this ordering", |f, _, p| _ = f.load(Type::I8, p, Access::atomic(Ordering::Release, Scope::Block)));
    fails("no parameter 2", |f, _, _| _ = f.param(2));
    fails("takes 0 arguments, not 1", |f, n, p| _ = f.call_indirect(&Signature::new([Type::I8; 0], Type::VOID), p, &[n]));
}

#[test]
#[rustfmt::skip]
fn types_and_handles_must_be_valid_here() {
    fails("only the result", |f, _, _| _ = f.zero(Type::VOID));
    fails("of no size", |f, _, _| _ = f.declare_variable(Type::int(0)));
    fails("of no size", |f, _, _| _ = f.undefined(Type::I8.vector(2).vector(2)));
    fails("too large", |f, _, _| _ = f.module().array_type(Type::I64, u64::MAX));
    module_fails("only a pointer", |it| it.define_kernel("k", &[Parameter::from(Type::I8).restrict()], |f| f.trap()));

    let mut other = Module::new();
    let (ty, global) = (other.struct_type(&[Type::I8]), other.add_global("g", Type::I8));
    let (value, block) = other.define_kernel("k", &[], |f| (f.zero(ty), f.create_block()));
    fails("type of another module", |f, _, _| _ = (f.module().struct_type(&[Type::I64]), f.stack_slot(ty)));
    fails("of another module", |f, _, _| _ = f.address(global));
    fails("of another module", |f, _, _| _ = f.call(global, &[]));
    fails("value of another kernel", |f, _, _| _ = f.select(value, value, value));
    fails("block of another kernel", |f, _, _| f.jump(block));
    module_fails("only a function", |it| { let g = it.add_global("g", Type::I8); it.define_function(g, |f| f.trap()) });
    module_fails("do not fit", |it| { let g = it.add_global("g", Type::I8); it.initialize(g, &[1, 2], &[]) });
    module_fails("no free place", |it| { let g = it.add_global("g", Type::I128); it.initialize(g, &[], &[(4, g)]) });
    module_fails("can be initialised", |it| { let s = it.add_shared(Type::I8); it.initialize(s, &[1], &[]) });
}

#[test]
#[rustfmt::skip]
fn blocks_must_be_whole() {
    module_fails("does not end", |it| it.define_kernel("k", &[], |_| ()));
    fails("has ended", |f, n, _| _ = (f.return_(None), f.not(n)));
    fails("not in the function", |f, _, _| { let b = f.create_block(); f.jump(b) });
    fails("entry block", |f, _, _| f.jump(f.current_block()));
    fails("closes a loop", |f, _, _| f.unroll(ptx_backend::builder::Unroll::Never));
    fails("only a phi", |f, n, _| f.add_incoming(n, f.current_block(), n));
    fails("needs a value for each", |f, _, _| { let b = f.create_block(); f.jump(b); f.switch_to_block(b); f.phi(Type::I8); });
    fails("case i32 1 twice", |f, n, _| { let b = f.create_block(); f.switch(n, &[(1, b), (1, b)], b); f.switch_to_block(b) });
    fails("returns `i32`", |f, n, _| f.return_(Some(n)));
    fails("not defined on every path", |f, n, _| { let value = made_in_one_arm(f, n); f.not(value); });
}

fn made_in_one_arm(f: &mut Builder, number: Value) -> Value {
    let [arm, join] = [f.create_block(), f.create_block()];
    f.switch(number, &[(0, arm)], join);
    f.switch_to_block(arm);
    let value = f.not(number);
    f.jump(join);
    f.switch_to_block(join);
    value
}
