//! Kernels are read and compiled one at a time, on any thread, and the rest of the module still learns from each.

use ptx_backend::{Compiler, Error, ErrorKind, Options, Source};
use ptx_harness::{Argument, Program};
use ptx_sim::Launch;

const KERNELS: usize = 12;

const SHARED: &str = r#"@text = private constant [4 x i8] c"\01\02\03\04"
@named_in_assembly = internal addrspace(1) global i32 9
define internal i32 @scale(i32 %x, i32 %by) noinline { %y = mul i32 %x, %by  ret i32 %y }
define internal i32 @inlined(i32 %x) { %y = add i32 %x, 1  ret i32 %y }
define internal void @never_used() { ret void }
define internal void @bump(ptr %p) noinline { %old = atomicrmw add ptr %p, i32 5 monotonic  ret void }
"#;

/// Each kernel stores the `%x` of its body. Unused work makes it worth a thread.
fn module(bodies: &[(usize, &str)]) -> String {
    let padding: String =
        (0..700).map(|n| format!("  %an_unused_value_with_a_long_name_{n} = add i32 %n, {n}\n")).collect();
    let kernel = |index: usize| {
        let usual = "%x = call i32 @scale(i32 %n, i32 3)";
        let body = bodies.iter().find(|it| it.0 == index).map_or(usual, |it| it.1);
        format!(
            "define ptx_kernel void @k{index}(ptr %p) {{
              %n = load i32, ptr %p\n{padding}{body}
              store i32 %x, ptr %p
              ret void
            }}\n"
        )
    };
    (0..KERNELS).map(kernel).chain([SHARED.to_owned()]).collect()
}

fn compile(ir: &str, jobs: usize, libraries: &[Source]) -> Result<String, Error> {
    let mut options = Options::new("sm_80");
    options.jobs = jobs;
    Ok(Compiler::new(options)?.compile_with_libraries(Source::new("input", ir), libraries)?.ptx)
}

#[track_caller]
fn on_any_threads(ir: &str, libraries: &[Source]) -> Result<String, Error> {
    let alone = compile(ir, 1, libraries);
    assert!([2, 3].iter().all(|&jobs| compile(ir, jobs, libraries) == alone));
    alone
}

fn result(ptx: &str, kernel: usize, input: u32) -> u32 {
    let mut arguments = [Argument::Buffer(input.to_le_bytes().to_vec())];
    Program::load(ptx).unwrap().launch(&format!("k{kernel}"), Launch::new(1, 1), &mut arguments).unwrap();
    u32::from_le_bytes(arguments[0].bytes().try_into().unwrap())
}

#[test]
fn what_one_kernel_does_reaches_the_shared_functions_and_the_head() {
    let ir = module(&[
        (2, "%x = call i32 @inlined(i32 %n)"),
        (4, "%at = getelementptr i8, ptr @text, i32 %n  %byte = load i8, ptr %at  %x = zext i8 %byte to i32"),
        (7, r#"%x = call i32 asm "ld.global.u32 $0, [named_in_assembly];", "=r"()"#),
        (9, "%slot = alloca i32  store i32 %n, ptr %slot  call void @bump(ptr %slot)  %x = load i32, ptr %slot"),
        (10, "call void @bump(ptr %p)  %x = load i32, ptr %p"),
        (11, "%x = call i32 @scale(i32 %n, i32 4)"),
    ]);
    let ptx = on_any_threads(&ir, &[]).unwrap();
    ptx_harness::assemble(&ptx).unwrap();
    assert_eq!([0, 2, 4, 7, 9, 10, 11].map(|kernel| result(&ptx, kernel, 2)), [6, 3, 3, 9, 7, 7, 8]);
    assert!(ptx.contains("never_used") && !ptx.contains("inlined"));
    // With a library, every body is read at the start.
    assert!(on_any_threads(&ir, &[Source::new("empty", "")]).unwrap() == ptx);
}

#[test]
fn late_kernels_bring_in_routines() {
    let remainder = "%a = uitofp i32 %n to float  %r = frem float %a, 7.0  %x = fptoui float %r to i32";
    let power = "%a = uitofp i32 %n to double  %r = call double @llvm.exp.f64(double %a)  %x = fptoui double %r to i32";
    let ptx = on_any_threads(&module(&[(3, remainder), (4, power), (8, remainder), (11, power)]), &[]).unwrap();
    ptx_harness::assemble(&ptx).unwrap();
    assert_eq!([2, 3, 4, 5, 8, 11].map(|kernel| result(&ptx, kernel, 10)), [30, 3, 22026, 30, 3, 22026]);
}

#[test]
fn an_intrinsic_that_is_not_declared_sets_the_mode_of_textures() {
    let read = "%all = call { i32, i32, i32, i32 } @llvm.nvvm.tex.1d.v4u32.s32(i64 1, i64 2, i32 %n)
        %x = extractvalue { i32, i32, i32, i32 } %all, 0";
    assert!(on_any_threads(&module(&[(6, read)]), &[]).unwrap().contains("texmode_independent"));
}

#[test]
fn the_first_faulty_kernel_is_reported_with_its_kind() {
    let (invalid, unsupported) = ("%x = add i32 %x, 1", "%x = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()");
    let kind = |bodies: &[(usize, &str)]| on_any_threads(&module(bodies), &[]).unwrap_err().kind();
    assert_eq!(kind(&[(5, invalid), (6, unsupported)]), ErrorKind::InvalidInput);
    assert_eq!(kind(&[(5, unsupported), (6, invalid)]), ErrorKind::Unsupported);
}

#[test]
fn the_exported_name_of_a_variable_in_a_cycle_follows_the_contents_alone() {
    let name = |ir: &str| {
        let ptx = ptx_backend::compile(ir, &Options::new("sm_80")).unwrap().ptx;
        ptx[ptx.find("own$").unwrap()..][.."own$".len() + 16].to_owned()
    };
    let ir = "; A comment.\n@own = internal global ptr @own\n@first = global ptr @own\n";
    assert_eq!(name(ir), name(&ir.replace('\n', "\r\n")));
    assert_ne!(name(ir), name(&ir.replace("@first", "@other")));
}
