//! Barriers and warp-level instructions, also under divergence.

use ptx_sim::{Device, Launch, Module};

use crate::run;

fn check(code: &str, threads: u32, expected: impl Fn(u64) -> u64) {
    let actual = run(".shared .b32 s[64]; .shared .b64 gate;", code, threads, "r").unwrap();
    assert_eq!(actual, (0..threads.into()).map(expected).collect::<Vec<_>>(), "{code}");
}

#[test]
fn shuffles_stay_in_their_segment() {
    check("shfl.sync.bfly.b32 r, tid, 1, 31, -1;", 64, |t| t ^ 1);
    check("shfl.sync.down.b32 r, tid, 3, 0x181f, -1;", 32, |t| if t % 8 < 5 { t + 3 } else { t });
    check("shfl.sync.up.b32 r|p, tid, 3, 0x1800, -1; @!p mov.b32 r, 99;", 32, |t| if t % 8 < 3 { 99 } else { t - 3 });
    check("shfl.sync.idx.b32 r, tid, 9, 0x181f, -1;", 32, |t| t & !7 | 1);
}

#[test]
fn lanes_meet_from_different_branches() {
    let code =
        "setp.lt.u32 p, tid, 16; @p shfl.sync.bfly.b32 r, 1, 16, 31, -1; @!p shfl.sync.bfly.b32 r, 2, 16, 31, -1;";
    check(code, 32, |t| if t < 16 { 2 } else { 1 });
}

#[test]
fn votes_and_reductions_cover_their_members() {
    check("setp.lt.u32 p, tid, 3; vote.sync.ballot.b32 r, !p, -1;", 8, |_| 0xf8);
    check("setp.lt.u32 p, tid, 4; selp.b32 r1, 15, 240, p; redux.sync.add.u32 r, tid, r1;", 8, |t| {
        [6, 22][t as usize / 4]
    });
    check("and.b32 r, tid, 1; match.any.sync.b32 r, r, -1;", 8, |t| 0x55 << (t & 1));
    check("match.all.sync.b32 r, tid, -1;", 8, |_| 0);
    check("elect.sync _|p, -1; selp.b32 r, 1, 0, p;", 64, |t| (t % 32 == 0).into());
}

#[test]
fn lanes_converge_again_after_a_branch() {
    let code =
        "mov.b32 r1, 0; setp.lt.u32 p, tid, 2; @p activemask.b32 r1; activemask.b32 r; mad.lo.u32 r, r1, 256, r;";
    check(code, 8, |t| if t < 2 { 0x3ff } else { 0xff });
}

#[test]
fn a_barrier_orders_shared_memory() {
    let code = "mov.u32 r1, s; mad.lo.u32 r2, tid, 4, r1; st.shared.u32 [r2], tid; bar.sync 0; \
                mad.lo.s32 r2, tid, -4, r1; ld.shared.u32 r, [r2+252];";
    check(code, 64, |t| 63 - t);
}

#[test]
fn a_barrier_does_not_wait_for_threads_that_exited() {
    let code = "setp.ge.u32 p, tid, 40; @p exit; setp.lt.u32 p, tid, 35; bar.red.popc.u32 r, 0, p;";
    check(code, 96, |t| if t < 40 { 35 } else { 0 });
}

#[test]
fn a_consumer_waits_for_a_producer() {
    let code = "setp.eq.u32 q, tid, 40; @q st.shared.u32 [s], 7; setp.lt.u32 p, tid, 32; @!p bar.arrive 1, 64; \
                @!p exit; bar.sync 1, 64; ld.shared.u32 r, [s];";
    check(code, 64, |t| if t < 32 { 7 } else { 0 });
}

#[test]
fn an_mbarrier_completes_when_all_have_arrived() {
    let code = "setp.eq.u32 p, tid, 0; @p mbarrier.init.shared.b64 [gate], 64; @p st.shared.u32 [s], 0; bar.sync 0; \
                red.shared.add.u32 [s], 1; mbarrier.arrive.shared.b64 d, [gate]; \
                L: mbarrier.test_wait.shared.b64 p, [gate], d; @!p bra L; ld.shared.u32 r, [s];";
    check(code, 64, |_| 64);
}

#[test]
fn a_spinning_thread_lets_others_run() {
    let code = "st.volatile.shared.u32 [s], 0; barrier.cluster.arrive; barrier.cluster.wait; \
                L: ld.volatile.shared.u32 r, [s]; add.u32 r1, r, tid; setp.ne.u32 p, r1, 3; @p bra L; red.shared.add.u32 [s], 1;";
    check(code, 4, |t| 3 - t);
}

#[test]
fn blocks_have_their_own_indices_and_dynamic_shared_memory() {
    let body = "mov.u32 r, %ctaid.y; mad.lo.u32 r, r, %nctaid.x, %ctaid.x; st.shared.u32 [dynamic+4], r; \
                ld.shared.u32 r1, [dynamic+4]; mad.wide.u32 d, r, 4, out; st.u32 [d], r1;";
    let mut device = Device::new(&Module::parse(&crate::module(".extern .shared .b32 dynamic[];", body)).unwrap());
    let out = device.allocate(24);
    device.launch("k", Launch::new([3, 2], 1).shared(8), &[out.into()]).unwrap();
    assert_eq!(device.read::<u32>(out), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_launch_counts_its_instructions_and_accesses() {
    let body = ".shared .b64 s; setp.eq.u32 p, tid, 0; @p st.shared.v2.u32 [s], {tid, tid}; membar.cta; \
                prefetch.global.L2 [out]; ld.u32 r, [out]; red.global.add.u32 [out], 1;";
    let mut device = Device::new(&Module::parse(&crate::module("", body)).unwrap());
    let out = device.allocate(80);
    for _ in 0..2 {
        device.launch("k", Launch::new(1, 10), &[out.into()]).unwrap();
        let expected = "90 instructions
global: 10 loads, 0 stores, 10 atomics, 80 bytes
shared: 0 loads, 1 stores, 0 atomics, 8 bytes
parameter: 10 loads, 0 stores, 0 atomics, 80 bytes
generic: 10 loads, 0 stores, 0 atomics, 40 bytes";
        assert_eq!(device.counts().to_string(), expected);
    }
}
