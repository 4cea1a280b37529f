//! `ptxc` as a script sees it: exit statuses, streams, files, and the effect of each flag.

#![cfg(feature = "cli")]

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

const KERNEL: &str = "define ptx_kernel void @clear(ptr %p) {\n  store i32 0, ptr %p\n  ret void\n}\n";
const BAD: &str = "define void @f() {\n  ret i32 %x\n}\n";

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn start(folder: &Path, flags: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ptxc"));
    command.current_dir(folder).args(flags.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, input: &str) -> Outcome {
    // It may end without reading its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().expect("no signal should end it"), stdout, stderr }
}

fn ptxc(flags: &str, input: &str) -> Outcome {
    finish(start(Path::new("."), flags), input)
}

#[track_caller]
fn compiled(flags: &str, input: &str) -> String {
    let outcome = ptxc(flags, input);
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""), "{flags}");
    outcome.stdout
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn files_and_standard_streams_give_the_same_text() {
    let expected = compiled("", KERNEL);
    assert!(expected.contains(".entry clear"));
    assert_eq!(compiled("- -o -", KERNEL), expected);

    let folder = folder_with(&[("in.ll", KERNEL), ("-odd.ll", KERNEL), ("out.ptx", "old")]);
    for flags in ["in.ll -o out.ptx", "-o=out.ptx -- -odd.ll"] {
        let outcome = finish(start(folder.path(), flags), "");
        assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (0, "", ""));
        assert_eq!(fs::read_to_string(folder.path().join("out.ptx")).unwrap(), expected);
        fs::remove_file(folder.path().join("out.ptx")).unwrap();
    }
}

#[test]
fn a_failed_run_exits_with_1_and_changes_no_file() {
    let late = format!("{KERNEL}define void @g(ptr addrspace(4) %p) {{\n store i8 0, ptr addrspace(4) %p ret void }}");
    let files = [("good.ll", KERNEL), ("bad.ll", BAD), ("late.ll", &late), ("out.ptx", "old")];
    let folder = folder_with(&files);
    for (flags, message) in [
        ("bad.ll -o out.ptx", "bad.ll:2:"),
        ("bad.ll -o new.ptx", "bad.ll:2:"),
        ("late.ll -o out.ptx", "late.ll:6:2: error"),
        ("late.ll", "late.ll:6:2: error"),
        ("-o out.ptx", "<stdin>:2:"),
        ("missing.ll -o out.ptx", "cannot read missing.ll"),
        ("good.ll --link missing.bc -o out.ptx", "cannot read missing.bc"),
        ("good.ll -o missing/out.ptx", "cannot write missing/out.ptx"),
    ] {
        let outcome = finish(start(folder.path(), flags), BAD);
        assert_eq!((outcome.status, &*outcome.stdout), (1, ""), "{flags}");
        assert!(outcome.stderr.contains(message) && outcome.stderr.contains("error"), "{flags}: {}", outcome.stderr);
        assert_eq!(fs::read_to_string(folder.path().join("out.ptx")).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), files.len(), "{flags}");
    }
}

#[test]
fn a_wrong_command_line_exits_with_2_and_names_the_fault() {
    for (flags, culprit) in [
        ("--frobnicate", "--frobnicate"),
        ("-o", "-o"),
        ("- -", "only once"),
        ("-relocation-model=far", "far"),
        ("-O4", "-O4"),
        ("-mcpu=sm_99", "sm_99"),
        ("-mattr=+avx", "+avx"),
        ("-mcpu=sm_90 -mattr=+ptx60", "sm_90"),
        ("-mtriple=nvptx-nvidia-cuda", "32-bit"),
        ("-march=x86", "x86"),
        ("-mtriple=nvptx64-nvidia-cuda -march=nvptx", "32-bit"),
        ("-filetype=obj", "obj"),
        ("-fp-contract=maybe", "maybe"),
        ("--nvvm-reflect-add=NAME", "NAME"),
        ("--print-after=nothing", "nothing"),
    ] {
        let outcome = ptxc(flags, KERNEL);
        assert_eq!((outcome.status, &*outcome.stdout), (2, ""), "{flags}");
        assert!(outcome.stderr.contains(culprit), "{flags}: {}", outcome.stderr);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start(Path::new("."), "");
    drop(child.stdout.take());
    let outcome = finish(child, KERNEL);
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
}

#[test]
fn it_describes_itself() {
    assert!(compiled("--help", "").contains("usage: ptxc"));
    assert!(compiled("--version", "").contains(env!("CARGO_PKG_VERSION")));
    assert!(compiled("-mcpu=help", "").lines().any(|gpu| gpu == "sm_90a"));
}

#[test]
fn each_flag_changes_the_output() {
    const IR: &str = r#"
        @name = private constant [5 x i8] c"MINE\00"
        declare i32 @__nvvm_reflect(ptr)
        define i32 @reflect() {
          %answer = call i32 @__nvvm_reflect(ptr @name)
          ret i32 %answer
        }
        define float @arithmetic(float %a, float %b) {
          %slot = alloca float
          store float %a, ptr %slot
          %again = load float, ptr %slot
          %product = fmul float %again, %b
          %sum = fadd contract float %product, %a
          %fused = call float @llvm.fmuladd.f32(float %sum, float %a, float %b)
          %quotient = fdiv float %fused, %b
          %root = call float @llvm.sqrt.f32(float %quotient)
          ret float %root
        }"#;
    let default = compiled("", IR);
    for (flags, effect) in [
        ("-mcpu=sm_90a", ".target sm_90a"),
        ("--mcpu sm_80", ".target sm_80"),
        ("-mattr=+sm_86,+ptx84,+ptx80", ".version 8.4\n.target sm_86"),
        ("-mtriple=nvptx64-nvidia-nvcl", "texmode_independent"),
        ("-O0", ".local"),
        ("-O=0", ".local"),
        ("-fp-contract=off", "add.rn.f32"),
        ("-fp-contract=fast", "mul.f32"),
        ("-nvptx-fma-level=2 -fp-contract=off", "mul.f32"),
        ("-nvptx-prec-divf32=0", "div.approx.f32"),
        ("-nvptx-prec-divf32=1", "div.full.f32"),
        ("-nvptx-prec-sqrtf32=0", "sqrt.approx.f32"),
        ("--nvvm-reflect-add=MINE=1234", "1234"),
        ("--explain", "// DIV_F32"),
    ] {
        assert!(!default.contains(effect), "`{effect}` is there without {flags}");
        assert!(compiled(flags, IR).contains(effect), "{flags} should give `{effect}`");
    }
    for flags in
        ["-O2", "-mcpu=sm_75", "-filetype=asm", "-fp-contract=on", "-nvptx-prec-divf32=2", "-nvptx-prec-sqrtf32"]
    {
        assert_eq!(compiled(flags, IR), default, "{flags} is the default");
    }
    let opencl = compiled("-march=nvptx64", "target triple = \"nvptx64-nvidia-nvcl\"");
    assert!(opencl.contains("texmode_independent"), "-march leaves the rest of the triple");
    ["-O1", "-O3"].iter().for_each(|level| assert!(!compiled(level, IR).contains(".local"), "{level} optimises"));
}

#[test]
fn a_target_on_the_command_line_overrides_the_module() {
    let ir = format!("target triple = \"x86_64-linux-gnu\"\n{KERNEL}");
    assert_eq!(ptxc("", &ir).status, 1);
    for flag in ["-mtriple=nvptx64-nvidia-cuda", "-march=nvptx64"] {
        assert_eq!(compiled(flag, &ir), compiled("", KERNEL));
    }
}

#[test]
fn libraries_define_what_the_input_declares() {
    let folder = folder_with(&[
        ("a.ll", "declare void @b() define void @a() { call void @b() ret void }"),
        ("b.ll", "define void @b() { call void @llvm.trap() ret void }"),
    ]);
    let input = "declare void @a() define ptx_kernel void @k() { call void @a() ret void }";
    assert!(compiled("", input).contains(".extern"));
    let linked = finish(start(folder.path(), "--link a.ll --link=b.ll"), input).stdout;
    assert!(linked.contains("trap;") && !linked.contains(".extern"), "{linked}");
}

#[test]
fn reports_go_to_standard_error() {
    for (flag, report) in [("--print-after=legalize", "@clear"), ("--time-passes", "ms  select")] {
        let outcome = ptxc(flag, KERNEL);
        assert!(outcome.stderr.contains(report), "{flag}: {}", outcome.stderr);
        assert_eq!(outcome.stdout, compiled("", KERNEL));
    }
}

#[test]
fn metadata_is_json_whatever_the_names() {
    let folder = folder_with(&[]);
    let kernel =
        r#"define ptx_kernel void @"a\22\5C\0A\FF\F0\9F\98\80"(i16 %x, ptr %p) "nvvm.reqntid"="8,4" { ret void }"#;
    assert_eq!(finish(start(folder.path(), "-o k.ptx --metadata k.json"), kernel).status, 0);
    let json: serde_json::Value = serde_json::from_slice(&fs::read(folder.path().join("k.json")).unwrap()).unwrap();
    let (entry, ptx) = (&json["kernels"][0], fs::read_to_string(folder.path().join("k.ptx")).unwrap());
    assert_eq!(entry["source_name"], "a\"\\\n\u{fffd}\u{1f600}");
    assert!(ptx.contains(&format!(".entry {}(", entry["name"].as_str().unwrap())));
    assert_eq!(entry["params"][1], serde_json::json!({"offset": 8, "size": 8, "align": 8}));
    assert_eq!(entry["bounds"]["required_block"], serde_json::json!([8, 4, 1]));
    assert_eq!((&json["gpu"], &json["ptx_version"]), (&"sm_75".into(), &63.into()));
}

#[test]
fn a_name_stays_text_in_an_error() {
    let stderr = ptxc("", r#"@"\1B[31m\0Ax" = addrspace(3) global i8 1"#).stderr;
    assert!(stderr.starts_with(r"<stdin>:1:1: error: `@\1B[31m\0Ax` is in shared memory"), "{stderr}");
}

#[test]
fn a_failed_run_changes_neither_output() {
    let folder = folder_with(&[("k.ptx", "old"), ("k.json", "old")]);
    for (flags, input, status) in [
        ("-o k.ptx --metadata k.json", BAD, 1),
        ("-o k.ptx --metadata missing/k.json", KERNEL, 1),
        ("-o k.ptx --metadata .", KERNEL, 1),
        ("-o missing/k.ptx --metadata k.json", KERNEL, 1),
        ("-o k.ptx --metadata k.ptx", KERNEL, 2),
        ("--metadata -", KERNEL, 2),
    ] {
        assert_eq!(finish(start(folder.path(), flags), input).status, status, "{flags}");
        let texts = fs::read_dir(folder.path()).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        assert_eq!(texts.collect::<Vec<String>>(), ["old", "old"], "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn paths_may_have_any_bytes() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = folder_with(&[("mon entrée.ll", KERNEL)]);
    let flags = [&b"-o=r\xe9sultat =.ptx"[..], b"--metadata=donn\xe9es.json"].map(OsStr::from_bytes);
    let status =
        Command::new(env!("CARGO_BIN_EXE_ptxc")).current_dir(&folder).arg("mon entrée.ll").args(flags).status();
    assert!(status.unwrap().success());
    let read = |name: &[u8]| fs::read_to_string(folder.path().join(OsStr::from_bytes(name))).unwrap();
    assert_eq!(read(b"r\xe9sultat =.ptx"), compiled("", KERNEL));
    assert!(read(b"donn\xe9es.json").contains("\"clear\""));
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_is_written_through() {
    let folder = folder_with(&[("old.ptx", "old")]);
    let path = |name: &str| folder.path().join(name);
    for (link, target) in [("to-old", "old.ptx"), ("to-new", "new.ptx"), ("to-link", "to-old"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    for (link, file) in [("to-link", "old.ptx"), ("to-new", "new.ptx")] {
        assert_eq!(finish(start(folder.path(), &format!("-o {link}")), KERNEL).status, 0);
        assert!(path(link).is_symlink() && path("to-old").is_symlink());
        assert_eq!(fs::read_to_string(path(file)).unwrap(), compiled("", KERNEL));
    }
    assert_eq!(finish(start(folder.path(), "-o loop"), KERNEL).status, 1);
}

#[test]
#[cfg(unix)]
fn a_file_that_is_open_as_a_stream_keeps_what_it_has() {
    let folder = folder_with(&[("in.ll", KERNEL)]);
    let script = r#"{ echo before; "$0" in.ll -o /dev/stdout; echo after; } > log; "$0" in.ll -o /dev/fd/3 3>> log"#;
    let mut shell = Command::new("sh");
    assert!(shell.args(["-c", script, env!("CARGO_BIN_EXE_ptxc")]).current_dir(&folder).status().unwrap().success());
    let ptx = compiled("", KERNEL);
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), format!("before\n{ptx}after\n{ptx}"));
}

/// The library is a pipe, which holds ptxc up once it has opened the input.
#[test]
#[cfg(unix)]
fn an_input_may_shrink_during_the_compile() {
    let folder = folder_with(&[("in.ll", &("; padding\n".repeat(100_000) + KERNEL))]);
    assert!(Command::new("mkfifo").arg(folder.path().join("library")).status().unwrap().success());
    let child = start(folder.path(), "in.ll --link library");
    let library = fs::File::create(folder.path().join("library")).unwrap();
    fs::write(folder.path().join("in.ll"), "").unwrap();
    drop(library);
    assert_eq!(finish(child, "").stdout, compiled("", KERNEL));
}

#[test]
fn several_inputs_are_linked_whole() {
    let folder = folder_with(&[("other.ll", "define void @other() { ret void }")]);
    let outcome = finish(start(folder.path(), "- other.ll"), KERNEL);
    assert!(outcome.stdout.contains(".entry clear") && outcome.stdout.contains(".visible .func other"));
}

#[test]
fn entries_choose_kernels() {
    let three = ["clear", "second", "third"].map(|name| KERNEL.replace("clear", name)).concat();
    assert_eq!(compiled("--entry clear", &three), compiled("", KERNEL));
    assert_eq!(compiled("--entry=third --entry second", &three).matches(".entry").count(), 2);
    let outcome = ptxc("--entry thrid", &three);
    assert_eq!((outcome.status, &*outcome.stdout), (1, ""));
    assert!(outcome.stderr.starts_with("<stdin>:1:1: error: no kernel is called `thrid`; did you mean `third`?"));
}

#[test]
fn it_passes_for_llc() {
    assert!(compiled("--version", "").contains("LLVM version 22"));
    let flags = "-nvptx-mad-wide-opt -relocation-model pic -asm-verbose=false -asm-verbose";
    assert_eq!(compiled(flags, KERNEL), compiled("", KERNEL));
}

#[test]
fn a_warning_is_no_failure() {
    let outcome = ptxc("-mcpu=sm_80", "define ptx_kernel void @k() \"nvvm.cluster_dim\"=\"2\" { ret void }");
    assert_eq!(outcome.status, 0);
    assert!(outcome.stderr.starts_with("<stdin>:1:24: warning: the cluster bounds of `@k`"), "{}", outcome.stderr);
}
