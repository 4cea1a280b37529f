//! A `Library` that is reused gives what a plain `Source` of the same bytes gives.

use ptx_backend::{Compiler, Error, Library, Options, Source, compile};

const LIBRARY: &str = r#"%pair = type { i8, [2 x i64] }
@table = constant [2 x %pair] [%pair { i8 1, [2 x i64] [i64 2, i64 3] }, %pair zeroinitializer]
define %pair @pick(i32 %i) noinline {
  %at = getelementptr %pair, ptr @table, i32 %i
  %pair = load %pair, ptr %at
  ret %pair %pair
}
define i32 @reload(ptr %p, ptr %q) {
  store i32 77, ptr %p, !tbaa !3
  store float 0.0, ptr %q, !tbaa !4
  %x = load i32, ptr %p, !tbaa !3
  ret i32 %x
}
define i32 @lane() { %x = call i32 asm "mov.u32 $0, %laneid;", "=r"()  ret i32 %x }
define ptr addrspace(3) @follow(ptr %p) { %x = load ptr addrspace(3), ptr %p  ret ptr addrspace(3) %x }
define void @wait() { call void @llvm.nvvm.cp.async.wait.all()  ret void }
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
"#;

/// Its own types come first, so that those of the library get other numbers.
fn user(result: &str, callee: &str, arguments: &str) -> String {
    format!(
        "@own = global {{ [3 x i16], i8 }} zeroinitializer
        declare {result} @{callee}({arguments})
        define ptx_kernel void @k(ptr %p, ptr %q, i32 %i) {{
          %x = call {result} @{callee}({arguments})  store {result} %x, ptr %q  ret void
        }}"
    )
}

#[track_caller]
fn either_way(options: &Options, ir: &str, library: &Library) -> Result<String, Error> {
    let mut compiler = Compiler::new(options.clone()).unwrap();
    let [plain, reused] = [Source::new(library.name(), library.contents()), library.source()]
        .map(|library| compiler.compile_with_libraries(Source::new("user", ir), &[library]).map(|output| output.ptx));
    assert_eq!(reused, plain);
    reused
}

#[test]
fn threads_with_any_layout_share_one_library() {
    let library = Library::new("library", LIBRARY);
    let cases = [
        (user("{ i8, [2 x i64] }", "pick", "i32 %i"), ["table[48]"; 2]),
        (user("i32", "lane", ""), ["%laneid"; 2]),
        (user("ptr addrspace(3)", "follow", "ptr %p"), ["ld.global.b64", "ld.global.b32"]),
    ];
    std::thread::scope(|scope| {
        for is_short in [false, true, false, true] {
            let (library, cases, mut options) = (library.clone(), &cases, Options::new("sm_80"));
            options.short_pointers = is_short;
            scope.spawn(move || {
                for (ir, expected) in cases {
                    let ptx = either_way(&options, ir, &library).unwrap();
                    assert!(ptx.contains(expected[usize::from(is_short)]), "{ptx}");
                }
            });
        }
    });
}

#[test]
fn what_a_library_says_of_aliasing_holds() {
    let library = Library::new("library", LIBRARY);
    let ptx = either_way(&Options::new("sm_80"), &user("i32", "reload", "ptr %p, ptr %q"), &library).unwrap();
    assert!(!ptx.contains("ld.global"), "{ptx}");
}

#[test]
fn a_fault_is_located_and_fails_only_those_that_need_its_part() {
    let (options, waits) = (Options::new("sm_75"), "declare void @wait() @root = global ptr @wait");
    let place = |error: Error| error.location().map(|it| (it.file.clone(), it.line)).unwrap();
    let sound = Library::new("sound", LIBRARY);
    assert_eq!(place(either_way(&options, waits, &sound).unwrap_err()), ("sound".into(), 16));

    let flawed = Library::new("flawed", LIBRARY.replace("ret i32 %x\n", "ret i32 %missing\n"));
    assert!(either_way(&options, &user("i32", "lane", ""), &flawed).is_ok());
    let error = either_way(&options, &user("i32", "reload", "ptr %p, ptr %q"), &flawed).unwrap_err();
    assert_eq!(place(error), ("flawed".into(), 12));

    let foreign = Library::new("foreign", "\ntarget triple = \"x86_64-linux\"");
    assert_eq!(place(either_way(&options, waits, &foreign).unwrap_err()), ("foreign".into(), 2));
}

#[test]
fn debug_information_comes_whole_from_another_module() {
    let ir = include_str!("../../../filetests/cases/debug/variables.ll");
    let (mut options, module) = (Options::new("sm_80"), Library::new("second", ir));
    options.opt_level = 0;
    let sorted_lines = |ptx: String| {
        let mut lines: Vec<String> = ptx.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    let alone = sorted_lines(compile(ir, &options).unwrap().ptx);
    for second in [Source::new("second", ir), module.source()] {
        let linked = Compiler::new(options.clone()).unwrap().compile_linked(&[Source::new("first", ""), second], &[]);
        assert_eq!(sorted_lines(linked.unwrap().ptx), alone);
    }
}

#[test]
fn the_built_in_routines_are_the_same_for_each_compilation() {
    let ir = "define float @f(float %x) { %y = call float @llvm.tan.f32(float %x)  ret float %y }";
    let [first, second, third] = [(); 3].map(|()| compile(ir, &Options::new("sm_80")).unwrap().ptx);
    assert!(first.contains("__ptxc_two_over_pi") && second == first && third == first);
}
