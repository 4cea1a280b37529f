//! Wrong programs stop with the right kind of error, at the right place.

use ptx_sim::ErrorKind::{self, *};
use ptx_sim::{Device, Launch, Module};

use crate::{module, run};

const DECLARATIONS: &str = "
    .global .b32 g[2], after; .const .b32 c = 1; .shared .b32 s[2], next; .global .align 1 .b8 bytes[8];
    .extern .shared .b32 dynamic[]; .extern .func missing(); .extern .func free(.param .b64 a);
    .func takes32(.reg .b32 a) { ret; }";

#[test]
fn faults_have_a_kind_a_line_and_a_thread() {
    let cases: &[(ErrorKind, &str)] = &[
        (OutOfBounds, "ld.global.u32 r, [g+8];"),
        (OutOfBounds, "ld.global.u32 r, [g+-4];"),
        (OutOfBounds, "st.shared.u32 [s+8], 0;"),
        (OutOfBounds, "st.shared.u32 [dynamic], 0;"),
        (OutOfBounds, ".local .b32 a, b; st.local.u32 [a+4], 0;"),
        (OutOfBounds, ".param .b32 a; st.param.b64 [a], 0;"),
        (OutOfBounds, "ld.param.u32 r, [array+8];"),
        (OutOfBounds, "mov.u64 d, 0; ld.u32 r, [d];"),
        (OutOfBounds, "mov.u64 d, s; ld.u32 r, [d];"),
        (OutOfBounds, "cvta.shared.u64 d, s; ld.shared.u32 r, [d];"),
        (OutOfBounds, "cvta.shared.u64 d, s; cvt.u32.u64 r, d; ld.shared.u32 r, [r];"),
        (OutOfBounds, "cvta.const.u64 d, c; ld.global.u32 r, [d];"),
        (OutOfBounds, "stacksave.u64 d; alloca.u64 d1, 8; stackrestore.u64 d; ld.local.u32 r, [d1];"),
        (OutOfBounds, ".shared .align 4 .b8 three[3]; .pragma \"used_bytes_mask 0x9\"; ld.shared.u32 r, [three];"),
        (Misaligned, ".pragma \"used_bytes_mask 3\"; ld.global.u32 r, [g+2];"),
        (Misaligned, "ld.global.u32 r, [g+2];"),
        (Misaligned, "ld.global.v2.u32 {r, r1}, [g];"),
        (Misaligned, "ld.global.u16 h, [bytes];"),
        (ReadOnly, "cvta.const.u64 d, c; st.u32 [d], 0;"),
        (ReadOnly, "cvta.param.u64 d, array; st.u32 [d], 0;"),
        (Illegal, ".local .b32 a; cvta.local.u64 d, a; atom.add.u32 r, [d], 1;"),
        (Illegal, "call out, ();"),
        (Illegal, "call free, (out);"),
        (Illegal, "bar.warp.sync 2;"),
        (Illegal, "T: .branchtargets L; brx.idx 1, T; L:"),
        (Invalid, "add.u32 r, r, d;"),
        (Invalid, "mov.u32 r4, 0;"),
        (Invalid, "ld.global.u32 r, [s];"),
        (Invalid, "call takes32, (d);"),
        (Undefined, "call missing, ();"),
        (Unsupported, "frobnicate.b32 r;"),
        (Unsupported, "add.quickly.u32 r, r, r;"),
        (Unsupported, "tex.1d.v4.s32.s32 {r, r1, r2, r3}, [d, {r}];"),
        (Unsupported, "st.bulk [d], 8, 0;"),
        (Unsupported, "spdecompress.b8.b2.sp::2:4.x1 {r}, {r1}, {r2};"),
        (Invalid, "st.u32 [d], 8, 0;"),
        (Trap, "trap;"),
        (StepLimit, "L: bra L;"),
        (StackOverflow, "alloca.u64 d, -1;"),
    ];
    for &(kind, code) in cases {
        let error = run(DECLARATIONS, code, 1, "r").expect_err(code);
        assert_eq!((error.kind(), error.position().unwrap().line), (kind, 3), "{code}: {error}");
        assert!(error.thread().is_some(), "{code}");
    }
}

#[test]
fn the_message_names_the_place_and_the_thread() {
    let error = run(".global .b32 g;", "setp.eq.u32 p, tid, 5; @p st.global.u32 [g+4], 0;", 8, "r").unwrap_err();
    let expected = "3:24: 4-byte store at global address 0x100000040000008 is out of bounds: \
                    offset 4 in an allocation of 4 bytes (block 0,0,0, thread 5,0,0)";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_load_leaves_out_the_bytes_that_its_pragma_does() {
    let (three, pragma) = (".global .align 4 .b8 three[3] = {1, 2, 3};", ".pragma \"used_bytes_mask 0x5\";");
    assert_eq!(run(three, &format!("{pragma} ld.global.u32 r, [three];"), 1, "r").unwrap(), [0xa503_a501]);
    let later = run(three, &format!("{pragma} mov.u32 r, 0; ld.global.u32 r, [three];"), 1, "r");
    assert_eq!(later.unwrap_err().kind(), OutOfBounds);
}

#[test]
fn endless_recursion_overflows_the_stack() {
    assert_eq!(run(".func f() { call f; }", "call f;", 1, "r").unwrap_err().kind(), StackOverflow);
}

#[test]
fn threads_at_different_barriers_deadlock() {
    for code in [
        "setp.lt.u32 p, tid, 32; @p bar.sync 0; @!p bar.sync 1;",
        "setp.eq.u32 p, tid, 0; @p bar.warp.sync 3; bar.sync 0;",
    ] {
        assert_eq!(run("", code, 64, "r").unwrap_err().kind(), Deadlock, "{code}");
    }
}

#[test]
fn an_unknown_instruction_matters_only_when_reached() {
    let code = "mov.pred p, 0; @p frobnicate;";
    assert!(run("", code, 1, "r").is_ok());
    assert_eq!(Module::parse(&module("", code)).unwrap().undecoded().count(), 1);
}

#[test]
fn a_launch_must_fit_the_kernel() {
    let mut device = Device::new(&Module::parse(".entry k(.param .u32 n) .reqntid 2 {}").unwrap());
    let mut kind = |name, threads: u32, arguments: &[_]| {
        device.launch(name, Launch::new(1, threads), arguments).err().map(|error| error.kind())
    };
    assert_eq!(kind("k", 2, &[1u32.into()]), None);
    assert_eq!(kind("other", 2, &[1u32.into()]), Some(ErrorKind::Launch));
    assert_eq!(kind("k", 1, &[1u32.into()]), Some(ErrorKind::Launch));
    assert_eq!(kind("k", 2, &[1u64.into()]), Some(ErrorKind::Launch));
    assert_eq!(kind("k", 2, &[]), Some(ErrorKind::Launch));
}

#[test]
fn bad_modules_are_refused_with_a_position() {
    let deep = format!(".entry k() {}", "{".repeat(100_000));
    let texts = [
        &deep,
        ".global .b8 a[99999999999][99999999999];",
        ".global .b8 a[1] = {1, 2};",
        ".global .b64 a = nowhere;",
        ".global .align 3 .b8 a;",
        ".func f() {} .func f() {}",
        ".entry k() { L: L: }",
        ".address_size 32",
        "/* é",
    ];
    for text in texts {
        assert!(Module::parse(text).unwrap_err().position().is_some());
    }
    let whole = module(DECLARATIONS, "{ ld.global.v2.u32 {r, _}, [g+-4]; }");
    for end in whole.find(".entry").unwrap() + 1..whole.len() {
        assert_eq!(Module::parse(&whole[..end]).unwrap_err().kind(), Syntax);
    }
}
