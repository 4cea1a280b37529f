//! The race detector: each way to order two accesses is accepted, and the same code without it is not.

use ptx_sim::{Device, Error, ErrorKind, Launch, Module, Races};

const DECLARATIONS: &str = ".shared .align 16 .b32 s[512]; .shared .b64 gate; .global .align 16 .b32 g[512]; .global .b32 flag; \
                            .file 1 \"kernel.cu\"";
/// `r1` is the address of the thread's word of `s`, and `r2` that of its neighbour's. `p` picks thread 0, `q` block 0.
const PRELUDE: &str = "mov.u32 r3, s; mad.lo.u32 r1, tid, 4, r3; xor.b32 r2, r1, 4; \
                       setp.eq.u32 p, tid, 0; setp.eq.u32 q, %ctaid.x, 0;";

fn launch(code: &str, launch: Launch, races: Races) -> Result<u64, Error> {
    let mut device = Device::new(&Module::parse(&crate::module(DECLARATIONS, &format!("{PRELUDE} {code}")))?);
    device.set_races(races);
    device.set_step_limit(10_000_000);
    let out = device.allocate(8192);
    device.launch("k", launch, &[out.into()])
}

fn passes(code: &str, blocks: u32, threads: u32) {
    if let Err(error) = launch(code, Launch::new(blocks, threads), Races::Report) {
        panic!("{code}\n{error}");
    }
}

fn fails(code: &str, blocks: u32, threads: u32, wanted: &str) {
    let error = launch(code, Launch::new(blocks, threads), Races::Report).expect_err(code);
    assert_eq!(error.kind(), ErrorKind::Race, "{code}\n{error}");
    assert!(error.message().contains("race") && error.message().contains(wanted), "{code}\n{error}");
}

/// The code passes, and fails if any one of the parts between `<` and `>` is left out.
fn needs_each_part(code: &str, blocks: u32, threads: u32) {
    let parts: Vec<&str> = code.split(['<', '>']).collect();
    passes(&parts.concat(), blocks, threads);
    for index in (1..parts.len()).step_by(2) {
        fails(&[&parts[..index], &parts[index + 1..]].concat().concat(), blocks, threads, "data race");
    }
}

#[test]
fn a_report_names_both_accesses() {
    let code = "\n.loc 1 7 1\nst.shared.u32 [r1], tid;\n.loc 1 9 1\nld.shared.u32 r, [r2];";
    let error = launch(code, Launch::new(1, 2), Races::Report).unwrap_err();
    assert_eq!(
        error.to_string(),
        "5:1: data race at shared address 0x100414: after the load at 7:1 (kernel.cu:9) by block 0,0,0, thread 0,0,0, \
         this store comes with no barrier or acquire between (block 0,0,0, thread 1,0,0, at kernel.cu:7)"
    );
    let (position, other) = error.other_access().unwrap();
    assert_eq!((position.line, other.thread.x, error.source_line().unwrap().line), (7, 0, 7));
    assert!(launch(code, Launch::new(1, 2), Races::Ignore).is_ok());
}

#[test]
fn barriers_order_their_threads() {
    for barrier in [
        "bar.sync 0;",
        "bar.warp.sync -1;",
        "bar.red.or.pred q, 3, p;",
        "barrier.cluster.arrive; barrier.cluster.wait;",
    ] {
        let code =
            format!("st.shared.u32 [r1], 1; <{barrier}> ld.shared.u32 r, [r2]; <{barrier}> st.shared.u32 [r1], 2;");
        needs_each_part(&code, 2, 64);
    }
    let handover = "setp.lt.u32 q, tid, 32; @!q st.shared.u32 [r1], 7; <@!q bar.arrive 1, 64; @q bar.sync 1, 64;> \
                    @q ld.shared.u32 r, [r1+128];";
    needs_each_part(handover, 1, 64);
    passes("@p st.shared.u32 [s], 1; @p exit; bar.sync 0; ld.shared.u32 r, [s];", 1, 64);
}

#[test]
fn a_barrier_orders_no_other_threads() {
    fails("@p st.shared.u32 [s], 1; bar.warp.sync -1; ld.shared.u32 r, [s];", 1, 64, "data race");
    fails("@p st.global.u32 [g], 1; bar.sync 0;", 2, 32, "block 0,0,0");
    fails("st.shared.u32 [r1], 1; shfl.sync.bfly.b32 r, tid, 1, 31, -1; ld.shared.u32 r, [r2];", 1, 32, "data race");
    let late = "setp.lt.u32 q, tid, 32; @!q bar.arrive 1, 64; @!q st.shared.u32 [r1], 7; @q bar.sync 1, 64; \
                @q ld.shared.u32 r, [r1+128];";
    fails(late, 1, 64, "data race");
}

#[test]
fn one_reader_among_many_is_remembered() {
    // Only thread 40 reads after the barrier, and only it races with the last thread's store.
    let code = "ld.global.u32 r, [g]; bar.sync 0; setp.eq.u32 p, tid, 40; @p ld.global.u32 r, [g]; \
                setp.ge.u32 p, tid, 224; @!p exit; ld.global.u32 r, [g]; bar.warp.sync -1; \
                setp.eq.u32 p, tid, 255; @p st.global.u32 [g], 1;";
    fails(code, 1, 256, "thread 40,0,0");
    let code = "@q ld.global.u32 r, [g]; @q exit; setp.eq.u32 q, %ctaid.x, 9; @!q exit; \
                ld.global.u32 r, [g]; bar.sync 0; @p st.global.u32 [g], 1;";
    fails(code, 10, 64, "by block 0,0,0");
}

#[test]
fn only_the_same_bytes_race() {
    passes("add.u32 r, r3, tid; st.shared.u8 [r], 1; ld.shared.u8 h, [r];", 1, 64);
    fails("add.u32 r, r3, tid; st.shared.u8 [r], 1; @p ld.shared.u16 h, [r];", 1, 64, "data race");
    let pair = "@!p st.global.u32 [g+4], 1; @p ld.global.v2.u32 {r, r0}, [g]; @p st.u32 [out], r;";
    passes(pair, 1, 2);
    fails(&format!("{pair} @p st.u32 [out], r0;"), 1, 2, "data race");
}

#[test]
fn atomics_race_only_with_weak_accesses_or_beyond_their_scope() {
    passes("red.global.add.u32 [g], 1; ld.volatile.global.u32 r, [g]; st.relaxed.gpu.global.u32 [g], 1;", 40, 64);
    passes("red.cta.global.add.u32 [g], 1;", 1, 64);
    fails("red.cta.global.add.u32 [g], 1;", 2, 64, "the atomic");
    fails("red.global.add.u32 [g], 1; ld.global.u32 r, [g];", 1, 2, "data race");
}

#[test]
fn a_flag_carries_data_from_a_release_to_an_acquire() {
    let exchange = |set: &str, test: &str| {
        format!("@!q bra READ; st.global.u32 [g], 1; {set} exit; READ: {test} ld.global.u32 r, [g];")
    };
    let fenced =
        exchange("<membar.gl;> st.volatile.global.u32 [flag], 1;", "ld.volatile.u32 r, [flag]; <fence.sc.gpu;>");
    needs_each_part(&fenced, 2, 1);
    needs_each_part(&exchange("red<.release>.gpu.add.u32 [flag], 1;", "atom<.acquire>.gpu.or.b32 r, [flag], 0;"), 3, 1);
    let narrow = exchange("membar.cta; st.volatile.u32 [flag], 1;", "ld.acquire.gpu.u32 r, [flag];");
    fails(&narrow, 2, 1, "data race");
}

#[test]
fn the_last_block_sees_what_all_threads_of_the_others_wrote() {
    let code = "mad.lo.u32 r, %ctaid.x, 32, tid; mov.u64 d, g; mad.wide.u32 d1, r, 4, d; st.global.u32 [d1], 1; <bar.sync 0;> \
                @p atom<.acq_rel>.gpu.global.add.u32 r, [flag], 1; setp.eq.and.u32 q, r, 3, p; bar.red.or.pred q, 0, q; \
                @!q exit; mad.wide.u32 d1, tid, 16, d; ld.global.v4.u32 {r, r1, r2, r3}, [d1];";
    needs_each_part(code, 4, 32);
}

#[test]
fn a_lock_orders_its_holders() {
    let code = "L: atom<.acquire>.gpu.global.cas.b32 r, [flag], 0, 1; setp.ne.u32 p, r, 0; @p bra L; \
                ld.global.u32 r, [g]; st.global.u32 [g], r; atom<.release>.gpu.global.exch.b32 r, [flag], 0;";
    needs_each_part(code, 3, 40);
}

#[test]
fn shared_memory_must_be_written_before_it_is_read() {
    fails("ld.shared.u32 r, [s];", 1, 1, "nothing wrote");
    fails("st.shared.u16 [s], 1; ld.shared.u32 r, [s];", 1, 1, "nothing wrote");
    fails("red.shared.add.u32 [s], 1;", 1, 32, "nothing wrote");
    fails("@q st.shared.u32 [s], 1; ld.shared.u32 r, [s];", 2, 1, "nothing wrote");
    fails("ld.shared.u64 d, [s]; st.global.u32 [d], 1;", 1, 1, "nothing wrote");
    passes("atom.shared.exch.b32 r, [s], 1; red.shared.add.u32 [s], 1;", 1, 32);
}

#[test]
fn a_copy_must_be_waited_for() {
    let copy = "cp.async.ca.shared.global [r1], [g], 4;";
    let second = "cp.async.ca.shared.global [r1+1024], [g], 4;";
    needs_each_part(&format!("{copy} <cp.async.wait_all;> <bar.sync 0;> ld.shared.u32 r, [r2];"), 1, 64);
    let groups = format!("{copy} cp.async.commit_group; {second} cp.async.commit_group; cp.async.wait_group 1;");
    passes(&format!("{groups} ld.shared.u32 r, [r1];"), 1, 2);
    fails(&format!("{groups} ld.shared.u32 r, [r1+1024];"), 1, 1, "does not wait");
    fails(&format!("{copy} cp.async.wait_group 0; ld.shared.u32 r, [r1];"), 1, 1, "does not wait");
    fails(&format!("{copy} bar.sync 0; cp.async.wait_all; ld.shared.u32 r, [r2];"), 1, 2, "data race");
    fails(&format!("{copy} st.global.u32 [g], 1;"), 1, 1, "does not wait");
    let through_barrier = format!(
        "@p mbarrier.init.shared.b64 [gate], 64; bar.sync 0; {copy} <cp.async.mbarrier.arrive.shared.b64 [gate];> \
         mbarrier.arrive.shared.b64 d, [gate]; L: mbarrier.test_wait.shared.b64 p, [gate], d; @!p bra L; \
         ld.shared.u32 r, [r2];"
    );
    needs_each_part(&through_barrier, 1, 64);
}

#[test]
fn the_read_only_cache_misses_stores_of_its_launch() {
    fails("st.global.u32 [g], 1; ld.global.nc.u32 r, [g];", 1, 1, "read-only cache");
    passes("ld.global.nc.u32 r, [g]; st.global.u32 [g], r;", 1, 1);
}

#[test]
fn equal_stores_race_unless_they_are_allowed() {
    let outcome = |code| launch(code, Launch::new(1, 64), Races::AllowEqualStores).map_err(|error| error.kind());
    let equal = "st.shared.u32 [s], 5; ld.shared.u32 r, [s]; bar.sync 0; @p st.shared.u32 [s], 6;";
    fails(equal, 1, 64, "data race");
    assert!(outcome(equal).is_ok());
    assert_eq!(outcome("st.shared.u32 [s], tid;"), Err(ErrorKind::Race));
    assert_eq!(outcome("st.shared.u32 [s], 5; setp.eq.u32 p, tid, 63; @p st.shared.u32 [s], 6;"), Err(ErrorKind::Race));
}
