//! `Options::entries`: only the kernels that are asked for.

use ptx_backend::builder::{Module, Ptr};
use ptx_backend::{Compiler, Error, ErrorKind, Options, Output, Source};

const MODULE: &str = r#"@read = addrspace(1) global i32 1
@unread = addrspace(1) global ptr @broken
@in_assembly = addrspace(1) global i32 2
@llvm.used = appending global [3 x ptr] [ptr @add, ptr @broken, ptr addrspacecast (ptr addrspace(1) @unread to ptr)]
@twin = alias void (ptr), ptr @add
define i32 @helper() { %x = load i32, ptr addrspace(1) @read  ret i32 %x }
define ptx_kernel void @add(ptr %p) { store i32 0, ptr %p  ret void }
define ptx_kernel void @broken() { this is not parsed }
define internal ptx_kernel void @_Z5scalePf(ptr %p) { %x = call i32 @helper()  store i32 %x, ptr %p  ret void }
define ptx_kernel void @assembly(ptr %p) {
  %x = call i32 asm "ld.global.u32 $0, [in_assembly]; add.s32 $0, $0, 1;", "=r"()
  store i32 %x, ptr %p
  ret void
}
declare ptx_kernel void @elsewhere()
"#;

fn compiler(entries: &[&str]) -> Compiler {
    let mut options = Options::new("sm_80");
    options.entries = entries.iter().map(|&name| name.into()).collect();
    Compiler::new(options).unwrap()
}

fn compiled(entries: &[&str], modules: &[&str], libraries: &[&str]) -> Result<Output, Error> {
    let [modules, libraries] =
        [modules, libraries].map(|texts| texts.iter().map(|text| Source::new("input", *text)).collect::<Vec<_>>());
    compiler(entries).compile_linked(&modules, &libraries)
}

#[track_caller]
fn check(output: Result<Output, Error>, kernels: &[&str], present: &[&str], absent: &[&str]) {
    let Output { ptx, kernels: found, unresolved, .. } = output.unwrap();
    ptx_harness::assemble(&ptx).unwrap();
    assert_eq!(found.iter().map(|kernel| &kernel.source_name).collect::<Vec<_>>(), kernels);
    assert!(unresolved.is_empty(), "{unresolved:?}");
    assert!(present.iter().all(|it| ptx.contains(it)) && !absent.iter().any(|it| ptx.contains(it)), "{ptx}");
}

#[test]
fn only_the_kernels_and_what_they_reach_are_read() {
    assert!(compiled(&[], &[MODULE], &[]).is_err());
    check(compiled(&["add"], &[MODULE], &[]), &["add"], &[], &["read", "twin", "helper"]);
    let output = compiled(&["_Z5scalePf", "add", "add"], &[MODULE], &[]);
    check(output, &["add", "_Z5scalePf"], &[".visible .global .align 4 .u8 read"], &["unread", "helper"]);
    check(compiled(&["assembly"], &[MODULE], &[]), &["assembly"], &["in_assembly"], &["read"]);
    check(compiled(&["twin"], &[MODULE], &[]), &["add", "twin"], &[], &["read"]);
    assert_eq!(compiled(&["broken"], &[MODULE], &[]).unwrap_err().location().unwrap().line, 8);
}

#[test]
fn a_kernel_reaches_into_every_module_and_back_from_a_library() {
    let second = "declare i32 @relay()
        define ptx_kernel void @last(ptr %p) { %x = call i32 @relay()  store i32 %x, ptr %p  ret void }
        define void @idle() { nor is this }";
    let library = "declare i32 @helper() define i32 @relay() { %x = call i32 @helper()  ret i32 %x }";
    check(compiled(&["last"], &[MODULE, second], &[library]), &["last"], &["read"], &["unread", "call"]);
    let error = compiled(&["last"], &[MODULE, second, "define void @idle() { ret void }"], &[]).unwrap_err();
    assert_eq!(error.message(), "`@idle` is defined in an earlier module too");
}

#[test]
fn constructors_stay_and_a_weak_function_stays_weak() {
    let ir = "@v = global i32 0
        @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @set, ptr null }]
        define internal void @set() { store i32 123, ptr @v  ret void }
        define weak void @hook() { ret void }
        define ptx_kernel void @k() { call void @hook()  ret void }";
    let kernels = ["k", "nvptx$device$init"];
    check(compiled(&["k"], &[ir], &[]), &kernels, &["123", ".weak .func hook"], &[]);
    let own = "define ptx_kernel void @\"nvptx$device$init\"(ptr %p) { store i32 456, ptr %p  ret void }";
    check(compiled(&["k"], &[ir, own], &[]), &kernels, &["123", "456"], &[]);
}

#[test]
fn a_wrong_name_is_refused_with_those_that_are_near() {
    let all = "the input has `twin`, `add`, `broken` and 2 more";
    for (name, line, message) in [
        ("asembly", 1, "no kernel is called `asembly`; did you mean `assembly`?".into()),
        ("scale", 1, "no kernel is called `scale`; did you mean `_Z5scalePf`?".into()),
        ("", 1, format!("no kernel is called ``; {all}")),
        ("helper", 6, format!("the entry `helper` is a device function, not a kernel; {all}")),
        ("unread", 2, format!("the entry `unread` is a variable, not a kernel; {all}")),
        ("elsewhere", 15, format!("the entry `elsewhere` is only declared; {all}")),
    ] {
        let error = compiled(&["add", name], &[MODULE], &[]).unwrap_err();
        assert_eq!((error.kind(), error.message()), (ErrorKind::InvalidInput, &*message));
        assert_eq!(error.location().unwrap().line, line);
    }
    let error = compiled(&["k"], &[""], &[]).unwrap_err();
    assert_eq!(error.message(), "no kernel is called `k`; the input has no kernels");
}

#[test]
fn a_built_module_has_entries_too() {
    let build = || {
        let mut module = Module::new();
        for name in ["first", "second"] {
            module.kernel(name, |f| f.param::<Ptr<f32>>().store(1.0));
        }
        module
    };
    check(compiler(&["second"]).compile_module(build(), &[]), &["second"], &[], &["first"]);
    assert!(compiler(&["third"]).compile_module(build(), &[]).unwrap_err().message().contains("`third`"));
}
