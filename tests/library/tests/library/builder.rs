//! What built kernels compute, in every configuration.

use ptx_backend::builder::space::{Generic, Global};
use ptx_backend::builder::{Axis, Bf16, Body, F16, Intrinsic, Module, Ptr, Scope, Type, Value, Vector, intrinsics};
use ptx_backend::{Compiler, Options, Source};
use ptx_harness::{CONFIGURATIONS, Configuration, assemble};
use ptx_sim::{Device, Launch, Races, Scalar};

const LIBRARY: &str = "define i32 @widen(i8 signext %x) noinline { %y = sext i8 %x to i32  ret i32 %y }";

pub fn ptx(module: Module) -> String {
    Compiler::new(Options::new("sm_80")).unwrap().compile_module(module, &[]).unwrap().ptx
}

pub fn load(module: &Module, configuration: &Configuration) -> Device {
    let mut compiler = Compiler::new(configuration.apply(&Options::new("sm_80"))).unwrap();
    let ptx = compiler.compile_module(module.clone(), &[Source::new("library.ll", LIBRARY)]).unwrap().ptx;
    assemble(&ptx).unwrap();
    let mut device = Device::new(&ptx_sim::Module::parse(&ptx).unwrap());
    device.set_races(Races::Report);
    device
}

/// Runs the kernel `main` on a copy of `data`, with a thread for each element.
#[track_caller]
pub fn run<T: Scalar + PartialEq + std::fmt::Debug>(module: &Module, data: &[T], expected: &[T]) {
    for configuration in CONFIGURATIONS {
        let mut device = load(module, configuration);
        let buffer = device.upload(data);
        device.launch("main", Launch::new(1, data.len() as u32).shared(256), &[buffer.into()]).unwrap();
        assert_eq!(device.read::<T>(buffer), expected, "{}", configuration.name);
    }
}

/// A module in which each thread replaces its element.
pub fn mapping<T: Type>(map: impl for<'f> FnOnce(&'f Body, Value<'f, T>) -> Value<'f, T>) -> Module {
    let mut module = Module::new();
    module.kernel("main", |f| {
        let element = f.param::<Ptr<T>>().at(f.thread_index(Axis::X));
        element.store(map(f, element.load()));
    });
    module
}

#[test]
fn integers_know_their_signs() {
    let data = [-100i32, -7, -1, 0, 5, 33, i32::MAX];
    let module = mapping::<i32>(|_, x| ((x / 3) ^ (x % 5) ^ (x >> x) ^ (-x << 2)) + x.min(4) - (!x).abs().max(3));
    let signed = |x: i32| {
        let mixed = (x / 3) ^ (x % 5) ^ x.wrapping_shr(x as u32) ^ (-x << 2);
        mixed.wrapping_add(x.min(4)).wrapping_sub((!x).wrapping_abs().max(3))
    };
    run(&module, &data, &data.map(signed));

    let data = data.map(|x| x as u8);
    let module = mapping::<u8>(|_, x| x.lt(40).select((x / 3) | (x >> x), (7 - x) % 11 * x.max(200)));
    let unsigned = |x: u8| {
        if x < 40 { (x / 3) | x.wrapping_shr(x.into()) } else { (7u8.wrapping_sub(x) % 11).wrapping_mul(x.max(200)) }
    };
    run(&module, &data, &data.map(unsigned));
}

#[test]
fn casts_are_those_of_rust() {
    let data = [f32::NAN, -1e20, -300.5, -0.5, 1.5, 255.9, 70000.0, 1e20];
    let module = mapping::<f32>(|_, x| {
        let sum =
            x.cast::<u8>().cast::<i64>() + x.cast::<i16>().cast::<i64>() + x.cast::<i32>().cast::<u32>().cast::<i64>();
        (sum.cast::<i128>() * -3).cast::<f64>().cast()
    });
    let casts = |x: f32| (i128::from(x as u8 as i64 + x as i16 as i64 + x as i32 as u32 as i64) * -3) as f64 as f32;
    run(&module, &data, &data.map(casts));

    let module = mapping::<f32>(|_, x| (x.cast::<F16>() + F16(0x3c00)).cast::<Bf16>().cast());
    run(&module, &[0.5f32, 256.0], &[1.5, 256.0]);
}

#[test]
fn floats_round_one_by_one_and_nan_is_unequal() {
    let data = [f64::NAN, -2.5, 0.1, 9.0];
    let module = mapping::<f64>(|_, x| x.ne(x).select(1.0, (2.0 * x.floor() - x.ceil() / 3.0).mul_add(x, -x % 2.0)));
    let float = |x: f64| if x.is_nan() { 1.0 } else { (2.0 * x.floor() - x.ceil() / 3.0).mul_add(x, -x % 2.0) };
    run(&module, &data, &data.map(float));
}

#[test]
fn loops_nest_break_and_continue() {
    let module = mapping::<u32>(|f, x| {
        let (steps, n) = (f.variable(0u32), f.variable(x));
        f.while_(
            || n.get().gt(1),
            || {
                f.if_((n.get() & 1).eq(0), || n.set(n.get() / 2)).else_(|| n.set(3 * n.get() + 1));
                f.for_(0, 10u32, |i| {
                    f.if_(i.eq(1), || f.continue_());
                    f.if_(i.eq(3), || f.break_());
                    steps.set(steps.get() + i);
                });
                f.if_(steps.get().ge(100), || f.break_());
            },
        );
        steps.get() / 2
    });
    run(&module, &[1u32, 2, 6, 7, 27], &[0, 1, 8, 16, 50]);
}

#[test]
fn functions_recurse_return_early_and_come_from_libraries() {
    let mut module = mapping::<i32>(|f, x| {
        f.if_(x.eq(99), || f.return_());
        f.if_(x.eq(98), || f.trap());
        f.call::<i32>("factorial", &[&x]) + f.call::<i32>("widen", &[&x.cast::<i8>()]) + f.call::<i32>("seven", &[])
    });
    module.function("factorial", |f| {
        let n = f.param::<i32>();
        f.if_(n.le(1), || f.return_value(1)).else_(|| f.return_value(n * f.call::<i32>("factorial", &[&(n - 1)])));
    });
    module.function("seven", |f| f.loop_(|| f.return_value(7)));
    run(&module, &[-3i32, 5, 99], &[5, 132, 99]);
}

#[test]
fn arrays_are_local_or_shared() {
    let module = mapping::<u32>(|f, x| {
        let (lane, squares) = (f.thread_index(Axis::X), f.local::<u32>(8));
        let (fixed, dynamic) = (f.shared::<u32>(4), f.dynamic_shared::<u32>());
        f.for_(0, 8u32, |i| squares.at(i).store(i * i));
        fixed.at(lane).store(squares.at(x).load());
        dynamic.to_space::<Generic>().at(lane).store(x);
        f.barrier();
        fixed.at(3).at(-lane.cast::<i32>()).load() * 10 + f.dynamic_shared::<u32>().at(lane ^ 1).load()
    });
    run(&module, &[1u32, 3, 5, 7], &[493, 251, 97, 15]);
}

#[test]
fn vectors_move_in_one_access() {
    let mut module = Module::new();
    module.kernel("main", |f| {
        let (lane, tile) = (f.thread_index(Axis::X), f.shared::<Vector<f32, 4>>(2));
        let row = f.param::<Ptr<f32>>().cast::<Vector<f32, 4>>().at(lane);
        f.if_(lane.lt(2), || tile.at(lane).store(row.load() * f.vector([1.0, 2.0, 3.0, 4.0])));
        f.barrier();
        f.if_(lane.lt(2), || {
            let [x, y, z, w] = tile.at(lane ^ 1).load().lanes();
            row.store(f.vector([w, z, y, x]));
        });
    });
    run(&module, &[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0], &[32.0, 21.0, 12.0, 5.0, 16.0, 9.0, 4.0, 1.0]);
    let ptx = ptx(module);
    for access in ["ld.global.v4", "st.shared.v4", "ld.shared.v4", "st.global.v4"] {
        assert!(ptx.contains(access), "{ptx}");
    }
}

#[test]
fn vectors_compute_lane_by_lane() {
    let data = [0x80ff_7f01u32, 0x0203_fe00];
    let module = mapping::<u32>(|f, x| {
        let bytes = x.bitcast::<Vector<i8, 4>>();
        ((-bytes).abs().min(f.vector([100i8; 4])) + bytes / f.vector([2i8; 4])).bitcast()
    });
    let lane = |byte: u8| (byte as i8).wrapping_abs().min(100).wrapping_add(byte as i8 / 2) as u8;
    run(&module, &data, &data.map(|x| u32::from_le_bytes(x.to_le_bytes().map(lane))));

    let module = mapping::<f32>(|f, x| {
        let pair = f.variable(f.vector([x.cast::<F16>(), f.constant(F16(0x3c00))]));
        f.for_(0, x.cast::<u32>(), |_| pair.set(pair.get().mul_add(pair.get(), pair.get())));
        let [low, high] = pair.get().lanes().map(|lane| lane.cast::<f32>());
        low * 100.0 + high
    });
    run(&module, &[1.0f32, 2.0], &[202.0, 4206.0]);
    assert!(ptx(module).contains("fma.rn.f16x2"));
}

#[test]
fn wide_vectors_need_only_the_alignment_of_arrays() {
    let mut module = mapping::<u64>(|f, x| {
        let rows = f.local::<u64>(40).at(2).cast::<Vector<u64, 16>>();
        rows.at(x)
            .store(f.call::<Vector<u64, 16>>("twice", &[&f.vector(std::array::from_fn::<_, 16, _>(|i| x + i as u64))]));
        rows.at(x).load().lanes()[15]
    });
    module.function("twice", |f| {
        let row = f.param::<Vector<u64, 16>>();
        f.return_value(row + row);
    });
    run(&module, &[0u64, 1], &[30, 32]);
}

#[test]
fn arrays_of_the_module_outlast_a_launch_and_the_host_reaches_them() {
    let mut module = Module::new();
    let (weights, totals) = (module.constant_array("weights", &[3i16, -5]), module.global_array("totals", &[7i64, -1]));
    let (launches, wanted) = (module.zeroed_array::<u32>("launches", 1), module.global_array("wanted", &[false, true]));
    module.kernel("main", |f| {
        let lane = f.thread_index(Axis::X);
        let weight = f.address(&weights).at(lane).load() * f.address(&weights).load();
        f.address(&totals).at(lane).atomic_add(weight.cast::<i64>());
        f.if_(f.address(&wanted).at(lane).load(), || _ = f.address(&launches).atomic_add(1));
    });
    for configuration in CONFIGURATIONS {
        let mut device = load(&module, configuration);
        device.launch("main", Launch::new(1, 2), &[]).unwrap();
        device.global_mut("weights").unwrap()[0] = 10;
        device.launch("main", Launch::new(1, 2), &[]).unwrap();
        assert_eq!(device.global("totals").unwrap(), [7 + 9 + 100i64, -1 - 15 - 50].map(i64::to_le_bytes).concat());
        assert_eq!(device.global("launches").unwrap(), 2u32.to_le_bytes());
    }

    let mut module = Module::new();
    module.zeroed_array::<Vector<f32, 4>>("large", 200_000_000);
    module.global_array::<u8>("empty", &[]);
    let ptx = ptx(module);
    assert!(ptx.contains("large[3200000000];"), "{ptx}");
    assemble(&ptx).unwrap();
}

#[test]
fn inline_assembly_gets_registers_of_the_right_sizes() {
    let module = mapping::<u32>(|f, x| {
        let cell = f.shared::<u32>(2).at(f.thread_index(Axis::X));
        f.asm::<()>("st.shared.u32 [$0], $1;", &[&cell, &x]);
        // The first result is written before the last argument is read.
        let text = "mul.wide.u16 $0, $2, 3; setp.lt.f32 $1, $3, 0f40A00000;";
        let (triple, is_small) = f.asm::<(u32, bool)>(text, &[&x.cast::<u8>(), &x.cast::<f32>()]);
        is_small.select(triple, cell.load() + 1)
    });
    run(&module, &[4u32, 300], &[12, 301]);
}

#[test]
fn atomics_yield_the_old_value() {
    let mut module = Module::new();
    module.kernel("main", |f| {
        let (data, lane) = (f.param::<Ptr<i32>>().to_space::<Global>(), f.thread_index(Axis::X).cast::<i32>());
        data.at(1).atomic_add(data.atomic_add(1));
        data.at(2).atomic_min(-lane);
        data.at(3).atomic_or(f.constant(1) << lane);
        f.fence(Scope::Device);
        f.if_(data.at(4).atomic_compare_swap(0, 9).eq(0), || _ = data.at(5).atomic_xor(5));
    });
    run(&module, &[0i32; 6], &[6, 15, -5, 63, 9, 5]);
}

#[test]
fn intrinsics_have_any_number_of_results() {
    let module = mapping::<u32>(|f, x| {
        let (next, in_range) = f.intrinsic::<(u32, bool)>(intrinsics::NVVM_SHFL_SYNC_DOWN_I32P, &[&-1, &x, &1, &31]);
        let bits = f.intrinsic::<u32>(Intrinsic::named("llvm.ctpop"), &[&x]);
        in_range.select(next, 100) + bits + f.intrinsic::<u32>(intrinsics::NVVM_REDUX_SYNC_ADD, &[&x, &-1])
    });
    let data: Vec<u32> = (0..32).collect();
    let expected: Vec<u32> = data.iter().map(|&x| if x < 31 { x + 1 } else { 100 } + x.count_ones() + 496).collect();
    run(&module, &data, &expected);
}

/// The simulator has no tensor cores.
#[test]
fn tensor_core_intrinsics_assemble() {
    let module = mapping::<f32>(|f, x| {
        let tile = f.shared::<F16>(256);
        let fragments = f.intrinsic::<[u32; 4]>(intrinsics::NVVM_LDMATRIX_SYNC_ALIGNED_M8N8_X4_B16, &[&tile]);
        let [a, b, c, _] = fragments.map(Value::bitcast::<Vector<F16, 2>>);
        f.intrinsic::<[f32; 4]>(intrinsics::NVVM_MMA_M16N8K8_ROW_COL_F32_F32, &[&a, &b, &c, &x, &x, &x, &x])[3]
    });
    let ptx = ptx(module);
    assert!(ptx.contains("ldmatrix.sync.aligned.m8n8.x4.shared.b16") && ptx.contains("mma.sync.aligned.m16n8k8"));
    assemble(&ptx).unwrap();
}
