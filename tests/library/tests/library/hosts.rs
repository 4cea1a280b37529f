//! What a compiler that embeds this one relies on: whole modules, kinds of error, and libNVVM's options.

use ptx_backend::{Compiler, Error, ErrorKind, Options, Output, Source, compile};

fn linked(modules: &[&str], libraries: &[&str]) -> Result<Output, Error> {
    let names = ["first", "second", "third"];
    let modules: Vec<_> = names.iter().zip(modules).map(|(name, text)| Source::new(name, *text)).collect();
    let libraries: Vec<_> = libraries.iter().map(|text| Source::new("library", *text)).collect();
    Compiler::new(Options::new("sm_80"))?.compile_linked(&modules, &libraries)
}

#[test]
fn whole_modules_keep_their_exports_and_their_own_internal_names() {
    let first = "@v = internal global i32 11
        declare i32 @g()
        define i32 @f() { %a = call i32 @g()  %b = load volatile i32, ptr @v  %c = add i32 %a, %b  ret i32 %c }";
    let second = "@v = internal global i32 22
        @exported = global ptr @v
        declare i32 @lazy()
        define i32 @g() noinline { %a = call i32 @lazy()  ret i32 %a }
        define ptx_kernel void @k() { ret void }";
    let output =
        linked(&[first, second], &["define i32 @lazy() { ret i32 33 } define void @idle() { ret void }"]).unwrap();
    ptx_harness::assemble(&output.ptx).unwrap();
    assert!(output.unresolved.is_empty() && output.kernel("k").is_some() && !output.ptx.contains("idle"));
    for part in ["11", "22", "33", "exported"] {
        assert!(output.ptx.contains(part), "{part}: {}", output.ptx);
    }
    assert!(output.ptx.lines().any(|line| line.starts_with(".visible .func") && line.contains(" g(")));
}

#[test]
fn the_strongest_definition_wins_in_any_order() {
    let (weak, strong) = ("define weak i32 @f() { ret i32 111 }", "define i32 @f() { ret i32 222 }");
    for modules in [&[weak, strong][..], &[strong, weak], &["", weak, strong], &[weak, strong, weak]] {
        let ptx = linked(modules, &[]).unwrap().ptx;
        assert!(ptx.contains("222") && !ptx.contains("111") && !ptx.contains(".weak"), "{ptx}");
    }
    let (small, large) =
        ("@c = common global [3 x i8] zeroinitializer", "@c = common global [77 x i8] zeroinitializer");
    for modules in [[small, large], [large, small]] {
        assert!(linked(&modules, &[]).unwrap().ptx.contains("c[77]"));
    }
    for (modules, file) in [(&[strong, strong][..], "second"), (&[weak, strong, strong], "third")] {
        let error = linked(modules, &[]).unwrap_err();
        assert_eq!(error.message(), "`@f` is defined in an earlier module too");
        assert_eq!(error.location().unwrap().file, file);
    }
}

#[test]
fn an_error_tells_bad_input_from_what_is_not_supported() {
    let kind = |ir: &str| compile(ir, &Options::new("sm_75")).unwrap_err().kind();
    for bad in [
        "define",
        "define i32 @f() { ret i64 0 }",
        "define ptx_kernel i32 @f() { ret i32 0 }",
        "define void @f() { call void @llvm.sqrt.f32(i32 0)  ret void }",
    ] {
        assert_eq!(kind(bad), ErrorKind::InvalidInput, "{bad}");
    }
    for beyond in [
        "target triple = \"nvptx-nvidia-cuda\"",
        "@wide = global i40000 0",
        "define void @f(<vscale x 4 x i32> %v) { ret void }",
        "define void @f() { call void @llvm.nvvm.cp.async.wait.all()  ret void }",
        "define ptr @f() { %p = call ptr @llvm.thread.pointer()  ret ptr %p }",
    ] {
        assert_eq!(kind(beyond), ErrorKind::Unsupported, "{beyond}");
    }
    assert_eq!(compile("", &Options::new("sm_1")).unwrap_err().kind(), ErrorKind::InvalidOptions);
    assert_eq!(linked(&[], &[]).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn the_options_of_nvvm_have_nvidias_defaults() {
    let ir = "define linkonce_odr void @unused() { ret void }
        define float @f(float %a, float %b) {
          %quotient = fdiv float %a, %b
          %root = call float @llvm.nvvm.sqrt.f(float %quotient)
          %product = fmul float %root, %b
          %sum = fadd float %product, %a
          ret float %sum
        }";
    for (flags, present, absent) in [
        ("", "sm_75 div.rn.f32 sqrt.rn.f32 fma.rn.f32 func_retval0", "mul. unused ftz"),
        ("-fma=0 -arch=compute_90a", "mul.rn.f32 add.rn.f32 sm_90a", "fma"),
        ("-prec-div=0 -prec-sqrt=0", "div.full.f32 sqrt.approx.f32", "ftz"),
        ("-ftz=1", "div.rn.ftz.f32 sqrt.rn.ftz.f32", "approx"),
        ("-opt=0 -ptx-version-target=86", "unused 8.6", "ftz"),
    ] {
        let ptx = compile(ir, &Options::from_nvvm(flags.split_whitespace()).unwrap()).unwrap().ptx;
        assert!(present.split(' ').all(|it| ptx.contains(it)), "{flags}: {ptx}");
        assert!(!absent.split(' ').any(|it| ptx.contains(it)), "{flags}: {ptx}");
    }
    for wrong in ["-gen-lto", "-fma=2", "-fma", "-arch=sm_80", "-arch=compute_1", "-jump-table-density=102", "-x", ""] {
        assert_eq!(Options::from_nvvm([wrong]).unwrap_err().kind(), ErrorKind::InvalidOptions, "{wrong}");
    }
}

#[test]
fn a_jump_table_needs_the_density_that_is_asked_for() {
    let cases: String = (0..8).map(|i| format!("i32 {}, label %b{i} ", 2 * i)).collect();
    let blocks: String = (0..8).map(|i| format!("b{i}: call void @g(i32 {i})  ret void\n")).collect();
    let ir = format!("declare void @g(i32) define void @f(i32 %x) {{ switch i32 %x, label %b0 [{cases}]\n{blocks} }}");
    let has_table =
        |flag: &str| compile(&ir, &Options::from_nvvm(["-opt=0", flag]).unwrap()).unwrap().ptx.contains("brx");
    assert_eq!(["-jump-table-density=50", "-jump-table-density=60", "-fma=1"].map(has_table), [true, false, false]);
}

#[test]
fn variables_need_both_the_option_and_no_optimisation() {
    let ir = include_str!("../../../filetests/cases/debug/variables.ll");
    for (flags, has_dwarf, warnings) in [("-g -opt=0", true, 0), ("-g", false, 1), ("-opt=0", false, 0)] {
        let output = compile(ir, &Options::from_nvvm(flags.split(' ')).unwrap()).unwrap();
        assert_eq!((output.ptx.contains(", debug"), output.warnings.len()), (has_dwarf, warnings), "{flags}");
    }
}
