//! Calls, initialisers, built-in functions and the host's interface.

use ptx_sim::{Argument, Device, ErrorKind, Launch, Module};

use crate::{module, run};

#[test]
fn registers_carry_arguments_and_several_results() {
    let function = ".func (.reg .b32 %r0, .reg .b64 %rd0) f(.reg .b32 %r12, .reg .b32 %r7) {
        sub.u32 %r0, %r12, %r7; mul.wide.u32 %rd0, %r12, %r7; ret; }";
    let code = "mov.b32 r1, 7; call.uni (r, d), f, (r1, 2); mad.wide.u32 d, r, 100, d;";
    assert_eq!(run(function, code, 1, "d").unwrap(), [514]);
}

#[test]
fn each_call_has_its_own_stack_frame() {
    let function = ".func (.param .b32 result) factorial(.param .align 4 .b8 n[4]) {
        .reg .b32 a, b; .reg .b64 at; .reg .pred done;
        ld.param.b32 a, [n]; st.param.b32 [result], 1; setp.eq.u32 done, a, 0; @done ret;
        { .param .b32 m, product; sub.u32 a, a, 1; st.param.b32 [m], a; call (product), factorial, (m);
          ld.param.b32 b, [product]; }
        mov.u64 at, n; ld.local.b32 a, [at]; mul.lo.u32 a, a, b; st.param.b32 [result], a; }";
    assert_eq!(run(function, "call (r), factorial, (5);", 1, "r").unwrap(), [120]);
}

#[test]
fn initialisers_hold_addresses() {
    let bytes: Vec<_> = (0..8).map(|index| format!("0xFF{}(generic(c)+8)", "00".repeat(index))).collect();
    let declarations = format!(
        ".func (.reg .b32 b) f(.reg .b32 a) {{ add.u32 b, a, 1; }} .func (.reg .b32 b) g(.reg .b32 a); .alias g, f;
         .const .b32 c[][2] = {{{{1}}, {{41, 3}}}}; .global .u64 table[2] = {{0, g}};
         .global .align 8 .u8 packed[8] = {{{}}};",
        bytes.join(", ")
    );
    let code = "ld.global.u64 d, [packed]; ld.u32 r, [d]; ld.global.u64 d, [table+8]; \
                P: .callprototype (.reg .b32 _) _ (.reg .b32 _); call (r), d, (r), P;";
    assert_eq!(run(&declarations, code, 1, "r").unwrap(), [42]);
}

#[test]
fn debug_directives_are_skipped() {
    let declarations = r#".version 8.0 .target sm_90a, debug .file 1 "a\"b.cu", 0, 0 .section .debug_str { L: .b8 1 }"#;
    let code = r#".loc 1 2 3, function_name L+4, inlined_at 1 5 6 .pragma "nounroll"; .loc 1 2 3 mov.b32 r, 1;"#;
    assert_eq!(run(declarations, code, 1, "r").unwrap(), [1]);
}

#[test]
fn freed_memory_cannot_be_used() {
    let declarations = ".extern .func (.param .b64 a) malloc(.param .b64 n); .extern .func free(.param .b64 a);";
    let code = "call (d), malloc, (4); st.u32 [d], 3; ld.u32 r, [d]; call free, (d);";
    assert_eq!(run(declarations, code, 1, "r").unwrap(), [3]);
    assert_eq!(
        run(declarations, &format!("{code} ld.u32 r, [d];"), 1, "r").unwrap_err().kind(),
        ErrorKind::OutOfBounds
    );
    assert_eq!(run(declarations, "call (d), malloc, (-1);", 1, "d").unwrap(), [0]);
}

#[test]
fn vprintf_formats_as_c_does() {
    let declarations = ".extern .func (.param .b32 n) vprintf(.param .b64 a, .param .b64 b); .global .b8 text[32];";
    let mut device =
        Device::new(&Module::parse(&module(declarations, "mov.u64 d, text; call (r), vprintf, (d, out);")).unwrap());
    let word = device.upload(b"word\0").address();
    let cases = [
        ("%d %u%% %lld", vec![0x7_ffff_fffe, u64::MAX], "-2 7% -1"),
        ("%#06x|%-3c|", vec![0x41_0000_00ab], "0x00ab|A  |"),
        ("%*.2s", vec![5, word], "   wo"),
        ("%+08.2f %e", vec![2.5f64.to_bits(), 1234.5f64.to_bits()], "+0002.50 1.234500e+03"),
        ("%g %g %G", [100.0, 1e-5, f64::INFINITY].map(f64::to_bits).to_vec(), "100 1e-05 INF"),
    ];
    for (format, values, expected) in cases {
        let text = device.global_mut("text").unwrap();
        text.fill(0);
        text[..format.len()].copy_from_slice(format.as_bytes());
        let values = device.upload(&values);
        device.launch("k", Launch::default(), &[values.into()]).unwrap();
        assert_eq!(device.take_output(), expected);
    }
}

#[test]
fn a_failed_assertion_is_a_trap() {
    let declarations =
        ".extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, .param .b64 e);
        .global .b8 text[2] = {120};";
    let error = run(declarations, "mov.u64 d, text; call __assertfail, (d, d, 7, d, 1);", 1, "r").unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Trap, "assertion `x` failed in x at x:7"));
}

#[test]
fn variables_last_from_launch_to_launch() {
    let text = ".global .u16 sum = 1; .entry add(.param .align 2 .b8 pair[4]) { .reg .b16 a, b; .reg .b64 at;
        cvta.param.u64 at, pair; ld.u16 a, [at+2]; ld.u16 b, [sum]; add.u16 a, a, b; st.u16 [sum], a; }";
    let module = Module::parse(text).unwrap();
    let parameter = &module.kernel("add").unwrap().parameters[0];
    assert_eq!((parameter.size, parameter.align), (4, 2));
    let mut device = Device::new(&module);
    for _ in 0..2 {
        device.launch("add", Launch::default(), &[Argument::bytes([0, 0, 5, 0])]).unwrap();
    }
    assert_eq!(device.global("sum").unwrap(), [11, 0]);
    assert_eq!(Device::new(&module).global("sum").unwrap(), [1, 0]);
}

#[test]
fn a_kernel_takes_pointers_to_constant_and_shared_memory() {
    let text = ".global .u32 result; .entry k(.param .u64 .ptr .const c, .param .u64 .ptr .shared .align 4 s) {
        .reg .b32 a, b; .reg .b64 at; ld.param.u64 at, [c]; ld.const.u32 a, [at+4];
        ld.param.u64 at, [s]; st.shared.u32 [at], a; ld.shared.u32 b, [at]; st.u32 [result], b; }";
    let mut device = Device::new(&Module::parse(text).unwrap());
    let constants = device.upload_constant(&[1u32, 2]);
    device.launch("k", Launch::default().shared(8), &[constants, Argument::shared(4)]).unwrap();
    assert_eq!(device.global("result").unwrap(), [2, 0, 0, 0]);
}
