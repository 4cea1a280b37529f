//! Whatever a front end asks of the layer for compilers, it gets PTX or an error, and never a panic.

use std::sync::atomic::Ordering;

use fastrand::Rng;
use ptx_backend::builder::ssa::*;
use ptx_backend::builder::{Intrinsic, Module, Scope};
use ptx_backend::{Compiler, Options};

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn any_type(rng: &mut Rng, module: &mut Module) -> Type {
    let spaces = [Space::Global, Space::Shared, Space::Constant, Space::Local, Space::Parameter, Space::Tensor];
    match rng.u8(..12) {
        0 => Type::int(pick(rng, &[0, 3, 24, 65, 128, 300, 32767])),
        1 => Type::pointer(pick(rng, &spaces)),
        2 | 3 => any_type(rng, module).vector(pick(rng, &[1, 2, 3, 4, 9])),
        4 => {
            let fields: Vec<Type> = (0..rng.u8(..3)).map(|_| any_type(rng, module)).collect();
            module.struct_type(&fields)
        }
        5 => {
            let element = any_type(rng, module);
            module.array_type(element, pick(rng, &[0, 1, 3, 1 << 40]))
        }
        _ => pick(rng, &[Type::BOOL, Type::I8, Type::I32, Type::I64, Type::F16, Type::BF16, Type::F64, Type::PTR]),
    }
}

/// One call, on operands that often suit it.
fn any_call(rng: &mut Rng, f: &mut Builder, values: &[Value]) -> Option<Value> {
    use {BinaryOp::*, Conversion::*};
    let [a, b, c] = [(); 3].map(|()| pick(rng, values));
    let other = any_type(rng, f.module());
    let ty = pick(rng, &[a.ty(), other]);
    let ordering = pick(rng, &[Ordering::Relaxed, Ordering::Acquire, Ordering::Release, Ordering::SeqCst]);
    let scope = pick(rng, &[Scope::Block, Scope::Cluster, Scope::System]);
    let access =
        pick(rng, &[Access::PLAIN.aligned(1), Access::VOLATILE, Access::READ_ONLY, Access::atomic(ordering, scope)]);
    match rng.u8(..24) {
        0 => Some(f.int(ty, pick(rng, &[0, -1, 1, i128::MIN]))),
        1 => Some(f.float(ty, 1.5)),
        2 => Some(if rng.bool() { f.zero(ty) } else { f.undefined(ty) }),
        3 => Some(f.binary(pick(rng, &[Add, Mul, SDiv, URem, Shl, AShr, FAdd, FRem]), a, pick(rng, &[a, b]))),
        4 => Some(f.compare(pick(rng, &[Comparison::Slt, Comparison::FNe]), a, a)),
        5 => Some(f.convert(pick(rng, &[Trunc, SExt, FpExt, FpToUi, SiToFp, Bitcast, SpaceCast]), a, other)),
        6 => Some(f.resize(a, other, rng.bool())),
        7 => Some(if rng.bool() { f.negate(a) } else { f.not(a) }),
        8 => Some(f.select(a, b, b)),
        9 => Some(f.extract(a, rng.u32(..3))),
        10 => Some(f.insert(a, rng.u32(..3), b)),
        11 => Some(if rng.bool() { f.extract_lane(a, b) } else { f.insert_lane(a, b, c) }),
        12 => Some(f.load(ty, b, access)),
        13 => Some(f.element_address(ty, a, b)),
        14 => Some(f.atomic(pick(rng, &[AtomicOp::Swap, AtomicOp::UMin, AtomicOp::FAdd]), a, b, ordering, scope)),
        15 => Some(f.compare_swap(a, b, b, ordering, scope)),
        16 => f.call_indirect(&Signature::new([b.ty()], ty), a, &[b]),
        17 => f.intrinsic(Intrinsic::named(pick(rng, &["llvm.exp", "llvm.ctpop"])), &[a], &[ty]).pop(),
        18 => f.asm("// $0 $1", &[a], &[ty]).pop(),
        19 => {
            let variable = f.declare_variable(a.ty());
            f.set_variable(variable, a);
            Some(f.get_variable(variable))
        }
        20 => {
            let symbol = if rng.bool() { f.module().add_shared(ty) } else { f.module().add_global("g", ty) };
            Some(f.address(symbol))
        }
        21 => {
            let next = f.create_block();
            let from = f.current_block();
            f.switch(a, &[(0, next)], next);
            f.switch_to_block(next);
            let phi = f.phi(b.ty());
            f.add_incoming(phi, from, b);
            Some(phi)
        }
        _ => {
            match rng.u8(..4) {
                0 => f.store(a, b, access),
                1 => f.copy_memory(a, b, c, 1),
                2 => f.fill_memory(a, b, c, 4),
                _ => f.printf(pick(rng, &["%d", "%lx", "%p", "%f"]), &[a]),
            }
            None
        }
    }
}

#[test]
fn random_calls_compile_or_are_refused() {
    let mut compilers: Vec<Compiler> =
        ptx_harness::CONFIGURATIONS.iter().map(|it| Compiler::new(it.apply(&Options::new("sm_90"))).unwrap()).collect();
    let mut compiled = 0;
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let mut module = Module::new();
        let params = [Type::PTR, any_type(rng, &mut module), any_type(rng, &mut module)];
        module.define_kernel("main", &params.map(Parameter::from), |f| {
            let mut values = Vec::from([0, 1, 2].map(|index| f.param(index)));
            for _ in 0..rng.u8(1..3) {
                values.extend(any_call(rng, f, &values));
            }
            f.store(values[0], values[values.len() - 1], Access::PLAIN);
            f.return_(None);
        });
        match compilers[seed as usize % 3].compile_module(module, &[]) {
            Ok(_) => compiled += 1,
            Err(error) => assert_eq!(error.location().map(|it| &*it.file), Some(file!()), "seed {seed}: {error}"),
        }
    }
    assert!(compiled > 300, "only {compiled} compiled");
}
