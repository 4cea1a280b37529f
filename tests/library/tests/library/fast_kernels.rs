//! What fast kernels need of the builder: promises, orderings, fast-math, warps and routines.

use std::sync::atomic::Ordering;

use ptx_backend::builder::{Axis, Bf16, Body, F16, FastMath, Module, Ptr, Scope, Unroll, Value, Vector, intrinsics};
use ptx_harness::CONFIGURATIONS;
use ptx_sim::{ErrorKind, Launch};

use crate::builder::{load, mapping, ptx, run};

fn kernel(build: impl FnOnce(&Body)) -> Module {
    let mut module = Module::new();
    module.kernel("main", build);
    module
}

/// The PTX has each text so many times.
#[track_caller]
fn emits(expected: &[(&str, usize)], build: impl FnOnce(&Body)) {
    let ptx = ptx(kernel(build));
    ptx_harness::assemble(&ptx).unwrap();
    for &(text, count) in expected {
        assert_eq!(ptx.matches(text).count(), count, "`{text}` in {ptx}");
    }
}

#[test]
fn promises_make_for_wide_cached_loads() {
    let copy = |from: Value<Ptr<f32>>, to: Value<Ptr<f32>>| (0..4).for_each(|i| to.at(i).store(from.at(i).load()));
    emits(&[("ld.global.b32", 4)], |f| copy(f.param(), f.param()));
    emits(&[("ld.global.nc.b32", 4)], |f| copy(f.param::<Ptr<f32>>().read_only(), f.param()));
    emits(&[("ld.global.nc.v4", 1), ("st.global.v4", 1)], |f| {
        let start = f.thread_index(Axis::X) * 4;
        let [from, to] = [(); 2].map(|()| f.param::<Ptr<f32>>().restrict().at(start).aligned(16));
        copy(from, to);
    });
    emits(&[("ld.global.nc", 1)], |f| f.param::<Ptr<u8>>().store(f.param::<Ptr<u8>>().load_read_only()));
}

#[test]
fn an_alignment_that_a_branch_has_tested_stays_in_the_branch() {
    let module = kernel(|f| {
        let data = f.param::<Ptr<u32>>();
        let fill = |data: Value<Ptr<u32>>| (0..4).for_each(|i| data.at(i).store(7));
        f.if_((data.bitcast::<u64>() % 16).eq(0), || fill(data.aligned(16))).else_(|| fill(data));
    });
    for configuration in CONFIGURATIONS {
        let mut device = load(&module, configuration);
        let data = device.upload(&[0u32; 5]);
        device.launch("main", Launch::default(), &[(data.address() + 4).into()]).unwrap();
        assert_eq!(device.read::<u32>(data), [0, 7, 7, 7, 7]);
    }
}

#[test]
fn accesses_keep_their_orderings_and_scopes() {
    emits(&[("ld.acquire.cta", 1), ("st.release.sys", 1), ("acq_rel.gpu", 1)], |f| {
        let flag = f.param::<Ptr<u32>>();
        let seen = flag.atomic(Ordering::Acquire, Scope::Block).load();
        flag.atomic(Ordering::Release, Scope::System).store(seen);
        flag.atomic(Ordering::AcqRel, Scope::Device).compare_swap(seen, 1);
    });
    emits(&[("fence.acq_rel.gpu", 1), ("st.volatile", 1), ("ld.volatile", 2)], |f| {
        let flag = f.param::<Ptr<u32>>();
        f.ordered_fence(Ordering::AcqRel, Scope::Device);
        flag.store_volatile(flag.load_volatile() + flag.load_volatile());
    });
}

#[test]
fn a_lock_races_unless_it_acquires_and_releases() {
    for (lock, unlock) in [(Ordering::Acquire, Ordering::Release), (Ordering::Relaxed, Ordering::Relaxed)] {
        let mut module = Module::new();
        module.record_source_lines();
        module.kernel("main", |f| {
            let data = f.param::<Ptr<u32>>();
            f.while_(|| data.atomic(lock, Scope::Device).swap(1).ne(0), || ());
            data.at(1).store(data.at(1).load() + 1);
            data.atomic(unlock, Scope::Device).store(0);
        });
        let line = u64::from(line!()) - 3;
        for configuration in CONFIGURATIONS {
            let mut device = load(&module, configuration);
            let data = device.upload(&[0u32; 2]);
            match device.launch("main", Launch::new(3, 5), &[data.into()]) {
                Ok(_) => assert_eq!((lock, device.read::<u32>(data)), (Ordering::Acquire, vec![0, 15])),
                Err(error) => {
                    assert_eq!((lock, error.kind()), (Ordering::Relaxed, ErrorKind::Race));
                    assert_eq!(error.source_line().map(|it| (&*it.file, it.line)), Some((file!(), line)));
                }
            }
        }
    }
}

#[test]
fn fast_math_holds_for_an_operation_or_for_a_function() {
    emits(&[("div.approx.f32", 1), ("div.rn.f32", 1), ("lg2.approx", 1)], |f| {
        let x = f.param::<f32>();
        let quick = f.with_fast_math(FastMath::APPROXIMATE, || x.log() / x);
        f.param::<Ptr<f32>>().store(x / quick);
    });
    emits(&[("sqrt.approx.ftz.f32", 1), (".rn.ftz.f32", 0)], |f| {
        f.set_fast_math(FastMath::ALL);
        f.flush_subnormals();
        f.param::<Ptr<f32>>().store(f.param::<f32>().sqrt() * 3.0);
    });
}

#[test]
fn a_hint_reaches_its_loop() {
    let fill = |hint| {
        move |f: &Body| {
            let data = f.param::<Ptr<u32>>();
            f.unroll(hint);
            f.for_(0, 100, |i| data.store_volatile(i));
        }
    };
    emits(&[("nounroll", 1), ("st.volatile", 1)], fill(Unroll::Never));
    for hint in [Unroll::Fully, Unroll::By(3)] {
        run(&kernel(fill(hint)), &[0u32], &[99]);
    }
}

#[test]
fn the_routines_are_methods() {
    macro_rules! check {
        ($($ours:ident = $theirs:ident ($($argument:literal)?)),*) => {
            let module = kernel(|f| {
                let (x, results) = (f.param::<f64>(), f.param::<Ptr<f64>>());
                (0..).zip([$(x.$ours($($argument)?)),*]).for_each(|(i, result)| results.at::<u32>(i).store(result));
            });
            let expected = [$((stringify!($ours), 0.625f64.$theirs($($argument)?))),*];
            let mut device = load(&module, &CONFIGURATIONS[1]);
            let results = device.allocate(8 * expected.len());
            device.launch("main", Launch::default(), &[0.625f64.into(), results.into()]).unwrap();
            for (actual, (name, expected)) in device.read::<f64>(results).into_iter().zip(expected) {
                assert!((actual - expected).abs() < 1e-14, "{name} gives {actual}, not {expected}");
            }
        };
    }
    check!(
        exp = exp(),
        exp2 = exp2(),
        log = ln(),
        log2 = log2(),
        log10 = log10(),
        pow = powf(1.5),
        sin = sin(),
        cos = cos(),
        tan = tan(),
        asin = asin(),
        acos = acos(),
        atan = atan(),
        atan2 = atan2(-2.0),
        sinh = sinh(),
        cosh = cosh(),
        tanh = tanh(),
        trunc = trunc(),
        round = round(),
        round_ties_even = round_ties_even(),
        copysign = copysign(-1.0)
    );
    run(&mapping::<f32>(|_, x| x.exp10().round()), &[2f32], &[100.0]);
    let counts =
        mapping::<u32>(|_, x| x.count_ones() + x.leading_zeros() * 100 + x.reverse_bits().trailing_zeros() * 10_000);
    run(&counts, &[0u32, 6], &[323_200, 292_902]);
}

#[test]
fn halves_have_literals() {
    assert_eq!([1.5, 65520.0, 2049.0, 6e-8].map(|x| F16::from_f32(x).0), [0x3e00, 0x7c00, 0x6800, 1]);
    assert_eq!((Bf16::from_f64(-3.0).0, Bf16(0x3fc0).to_f32(), F16(0xc100).to_f32()), (0xc040, 1.5, -2.5));
    run(&mapping::<F16>(|_, x| F16::from_f32(10.0) - x * F16::from_f32(0.5)), &[0x4400u16], &[0x4800]);
}

#[track_caller]
fn check_lanes(expected: impl Fn(u64) -> u64, map: impl for<'f> FnOnce(&'f Body, Value<'f, u64>) -> Value<'f, u64>) {
    // Both words of each element tell its thread.
    let elements = |of: &dyn Fn(u64) -> u64| (0..64).map(|thread| of(thread) * 0x1_0000_0001).collect::<Vec<u64>>();
    run(&mapping(map), &elements(&|thread| thread), &elements(&expected));
}

#[test]
fn lanes_exchange_values_of_any_size() {
    check_lanes(|t| t ^ 5, |f, x| f.warp().shuffle_xor(x, 5));
    check_lanes(|t| t & !7 | 2, |f, x| f.warp().segments(8).shuffle(x, 2));
    check_lanes(|t| if t % 32 < 3 { t } else { t - 3 }, |f, x| f.warp().shuffle_up(x, 3));
    check_lanes(|t| if t % 4 == 3 { t } else { t + 1 }, |f, x| f.warp().segments(4).shuffle_down(x, 1));
    run(&mapping::<i8>(|f, x| f.warp().members(3).shuffle_xor(x, 1)), &[-1i8, 2], &[2, -1]);
    let pairs = mapping::<u32>(|f, x| f.warp().members(3).shuffle_xor(x.bitcast::<Vector<F16, 2>>(), 1).bitcast());
    run(&pairs, &[7u32, 0x10002], &[0x10002, 7]);
    run(&mapping::<u8>(|f, x| f.warp().members(3).shuffle_xor(x.eq(0), 1).select(5, 6)), &[0u8, 1], &[6, 5]);
}

#[test]
fn lanes_vote_and_reduce() {
    check_lanes(|t| if t < 32 { 496 } else { 1520 }, |f, x| f.warp().sum(x));
    check_lanes(|t| t | 3, |f, x| f.warp().segments(4).max(x));
    check_lanes(|t| t & 32, |f, x| f.warp().min(x));
    check_lanes(|t| t | 15, |f, x| f.warp().segments(16).reduce(x, |a, b| a | b));
    let votes = mapping::<u32>(|f, x| {
        let warp = f.warp().members(15);
        warp.barrier();
        warp.ballot(x.gt(f.lane_index())) + warp.all(x.gt(0)).select(100, 0) + warp.any(x.gt(8)).select(1000, 0)
    });
    run(&votes, &[1u32, 0, 9, 3], &[1005; 4]);
}

#[test]
fn printf_widens_its_arguments() {
    let module = kernel(|f| {
        f.printf("start\n", &[]);
        let args: [&dyn ptx_backend::builder::Argument; _] =
            [&-1i8, &200u8, &true, &(1u64 << 40), &F16::from_f32(1.5), &[4, 7]];
        f.printf("%d %d %i %llx %.2f %*d%%\n", &args);
    });
    for configuration in CONFIGURATIONS {
        let mut device = load(&module, configuration);
        device.launch("main", Launch::default(), &[]).unwrap();
        assert_eq!(device.take_output(), "start\n-1 200 1 10000000000 1.50    7%\n");
    }
}

#[test]
fn an_operand_may_become_constant_as_the_code_is_optimised() {
    emits(&[("cp.async.wait_group 3", 1)], |f| {
        f.intrinsic::<()>(intrinsics::NVVM_CP_ASYNC_WAIT_GROUP, &[&(f.constant(1) + 2)])
    });
}
