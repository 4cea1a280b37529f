//! Tests of both readers, of the linker, and of the verifier on what they read.

mod damage;
mod errors;
mod link;
mod literals;
mod verify;

use ptx_ir::fault::{Fault, Pos, Result};
use ptx_ir::verify::verify;
use ptx_ir::{Module, print};

pub(crate) const MODERN_TEXT: &[u8] = include_bytes!("data/modern.ll");
pub(crate) const MODERN_BITCODE: &[u8] = include_bytes!("data/modern.bc");
const TAGS_TEXT: &[u8] = include_bytes!("data/tags.ll");
const TAGS_BITCODE: &[u8] = include_bytes!("data/tags.bc");
const TYPED_TEXT: &[u8] = include_bytes!("data/typed.ll");
const TYPED_BITCODE: &[u8] = include_bytes!("data/typed.bc");

/// Not zero, so that a reader that forgets to add it is caught.
const BASE: Pos = Pos(1000);

pub(crate) fn read_and_verify(input: &[u8]) -> Result<Module> {
    let module = super::module(input, BASE)?;
    verify(&module).map(|()| module)
}

#[track_caller]
fn dump(input: impl AsRef<[u8]>) -> String {
    print::module(&read_and_verify(input.as_ref()).unwrap())
}

/// Checks the message of a fault, and that it is where `marked`, which starts at `base`, has a `»`.
#[track_caller]
pub(crate) fn check_fault(fault: &Fault, marked: &str, base: Pos, message: &str) {
    let mut found = marked.replace('»', "");
    found.insert(fault.pos().0.checked_sub(base.0).unwrap() as usize, '»');
    assert_eq!((&*found, fault.message()), (marked, message));
}

#[track_caller]
pub(crate) fn refuses(marked: &str, message: &str) {
    let fault = read_and_verify(marked.replace('»', "").as_bytes()).map(drop).expect_err(marked);
    check_fault(&fault, marked, BASE, message);
}

/// The same for the body of a function with a few parameters.
#[track_caller]
pub(crate) fn refuses_body(body: &str, message: &str) {
    refuses(&format!("define void @f(i32 %i, float %x, ptr %p, i1 %c) {{\n{body}\nret void\n}}"), message);
}

/// Bitcode lists symbols by kind, and text in any order.
fn sorted(dump: &str) -> Vec<&str> {
    let (mut symbols, rest): (Vec<_>, Vec<_>) = dump.lines().partition(|line| line.starts_with('@'));
    symbols.sort_unstable();
    [symbols, rest].concat()
}

#[test]
fn text_gives_the_expected_ir() {
    assert_eq!(dump(MODERN_TEXT), include_str!("data/modern.ir"));
    assert_eq!(dump(TYPED_TEXT), include_str!("data/typed.ir"));
}

/// For each function, the pairs of its accesses that their alias classes keep apart. Printed IR leaves the classes out.
fn accesses_apart(input: &[u8]) -> Vec<Vec<(usize, usize)>> {
    let module = read_and_verify(input).unwrap();
    let in_function = |func: &ptx_ir::Function| {
        let classes: Vec<_> = func.all_insts().filter_map(|inst| Some(func.op(inst).access()?.class)).collect();
        let pairs = (0..classes.len()).flat_map(|a| (a..classes.len()).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| !module.alias_classes.may_meet(classes[a], classes[b])).collect()
    };
    module.functions.iter().map(in_function).collect()
}

#[test]
fn bitcode_gives_the_same_ir_as_text() {
    for (bitcode, text) in [(MODERN_BITCODE, MODERN_TEXT), (TYPED_BITCODE, TYPED_TEXT), (TAGS_BITCODE, TAGS_TEXT)] {
        assert_eq!(sorted(&dump(bitcode)), sorted(&dump(text)));
        assert_eq!(accesses_apart(bitcode), accesses_apart(text));
    }
}

#[test]
fn a_bundle_may_start_a_block() {
    assert_eq!(dump(include_bytes!("data/bundle.bc")), dump(include_bytes!("data/bundle.ll")));
}

#[test]
fn alias_tags_that_one_body_holds_mean_nothing_in_the_next() {
    for input in [TAGS_TEXT, TAGS_BITCODE] {
        let expected = [&[(0, 1), (1, 2)][..], &[], &[(0, 1), (2, 3)], &[(1, 2)], &[]];
        assert_eq!(accesses_apart(input), expected);
    }
}

#[test]
fn settings_reach_the_module() {
    for input in [MODERN_TEXT, MODERN_BITCODE] {
        let module = read_and_verify(input).unwrap();
        let constructors = module.constructors.iter().map(|&(priority, it)| (priority, &*module.symbols[it].name));
        assert_eq!(constructors.collect::<Vec<_>>(), [(65535, &b"shared"[..]), (0, b"unwinding")]);
        assert_eq!(module.triple.unwrap().0, "nvptx64-nvidia-cuda");
        assert_eq!(module.module_asm, ".global .b32 marker;\n");
        assert_eq!((module.reflect_ftz, module.reflect_prec_sqrt), (Some(1), None));
    }
}

#[test]
fn wrapped_bitcode_is_unwrapped() {
    let header = [0x0B17_C0DE, 0, 20, MODERN_BITCODE.len() as u32, 0].map(u32::to_le_bytes).concat();
    assert_eq!(dump([&header, MODERN_BITCODE, &[0xFF; 12]].concat()), dump(MODERN_BITCODE));
}

#[test]
fn files_as_editors_save_them_read_alike() {
    let text = str::from_utf8(MODERN_TEXT).unwrap();
    let variants = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace("  ", "\t").trim_end().into(),
        [b"\xEF\xBB\xBF", MODERN_TEXT].concat(),
        [b"; caf\xE9 \" {\n", MODERN_TEXT].concat(),
        text.replace("  ret void\n", "  ret void ; } \" (\n").into_bytes(),
        text.replace("  ret void\n", "  ret /* }\n\" ; */ void\n").into_bytes(),
    ];
    variants.iter().for_each(|variant| assert_eq!(dump(variant), dump(MODERN_TEXT)));
}

#[test]
fn forms_that_only_people_and_other_versions_write() {
    let text = r#"
        @0 = global i32 1, align 4 #0
        define cc 71 void @"a\5Cb"({ i32, i8 }* byval %s, i32) new_attribute(1, (2)) denormal_fpenv(float: preservesign|ieee) {
          add i32 %0, u0xFF  %"x y" = call i32 @llvm.abs(i32 %2, i1 false)
          %4000000000 = call i8 @llvm.abs(i8 1, i1 true)  br label %"next block"
        "next block": load i32, i32* @0, align 0, !unknown !99
          %m = call i32 @llvm.other(metadata !"name", i32 %"x\20y")
          store i64 shl (i64 sext (i8 -1 to i64), i64 select (i1 icmp slt (i8 -1, i8 0), i64 4, i64 5)), i64* null
          ret void }
        ^0 = module: (path: "", hash: (0, 0, 0, 0, 0))"#;
    let expected = r#"@0: i32 align 4 = {0: 01}
@"a\\b": (ptr byval({ i32, i8 }), i32) -> void kernel ftz
@llvm.abs: declared (i32, i1) -> i32
@llvm.abs: declared (i8, i1) -> i8
@llvm.other: declared (opaque, i32) -> i32
function @"a\\b"(v0: ptr, v1: i32) {
b0:
  v2: i32 = add v1, i32 255
  v3: i32 = call[(i32, i1) -> i32] @llvm.abs, v2, false
  v4: i8 = call[(i8, i1) -> i8] @llvm.abs, i8 1, true
  jump b1
b1:
  v5: i32 = load[align 4] @0
  v6: i32 = call[(opaque, i32) -> i32] @llvm.other, opaque undef, v3
  store[align 8] ptr 0, i64 -16
  ret
}
"#;
    assert_eq!(dump(text), expected);
}

#[test]
fn zeros_take_no_room() {
    let text = "@big = global { [3000000000 x i8], i8, [99 x i8] } { [3000000000 x i8] zeroinitializer, i8 7, [99 x i8] undef }";
    assert!(dump(text).ends_with("align 16 = {3000000000: 07}\n"));
}

#[test]
fn an_unsupported_type_may_be_named_if_it_is_not_used() {
    assert_eq!(
        dump("%host = type { x86_fp80 }\n%fine = type { %host* }\n@g = external global %fine"),
        "@g: declared { ptr } align 8\n"
    );
}
