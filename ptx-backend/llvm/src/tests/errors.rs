//! What the text reader says of bad input, and where.

use super::{read_and_verify, refuses, refuses_body};

#[test]
fn files_of_another_kind() {
    let files: [(&[u8], &str); 9] = [
        (b"\x7FELF\x02\x01", "an ELF object file"),
        (b"\xCF\xFA\xED\xFE", "a Mach-O object file"),
        (b"\x64\x86\x03\x00", "a COFF object file"),
        (b"!<arch>\n", "an archive"),
        (b"\x50\xED\x55\xBA", "a CUDA fat binary"),
        (b"//\n// Generated\n.version 8.0\n.target sm_80\n", "PTX"),
        (b"// Adds.\n__global__ void add() {}\n", "CUDA or C source"),
        (b"\xFF\xFE;\0 \0", "encoded in UTF-16"),
        (b"d\0e\0f\0", "encoded in UTF-16"),
    ];
    for (bytes, kind) in files {
        let fault = read_and_verify(bytes).unwrap_err();
        assert!(fault.message().starts_with(&format!("this file is {kind}")), "{fault:?}");
    }
}

#[test]
fn at_the_top_level() {
    let expected = "expected a function, a variable, a type, attributes or metadata, found";
    refuses("»defin void @f() { ret void }", &format!("{expected} `defin`"));
    refuses("define void @f() { ret void } »oops", &format!("{expected} `oops`"));
    refuses("define void @f() »{ ret void", "this `{` is never closed");
    refuses("define »flaot @f() { ret void }", "expected a type, found `flaot`");
    refuses("define void @f()»", "expected `{`, found the end of the file");
    refuses("declare void @f()\n»@f = global i8 0", "`@f` is defined twice");
    refuses("source_filename = »\"a", "expected a string, found a string that is never closed");
    refuses("@g = global ptr »@h", "`@h` is not defined");
    refuses("@g = addrspace(1) global ptr »@g", "`@g` has type `ptr addrspace(1)`, but is used as `ptr`");
    refuses("@g = global [2 x i8] [i8 1»]", "`[2 x i8]` has 2 members, but this constant has 1");
    refuses("@g = global { i8 } { »i16 1 }", "expected `i8`, found `i16`");
    refuses("@g = global [2 x i8] »c\"abc\"", "this string has type `[3 x i8]`, but is used as `[2 x i8]`");
    refuses("@g = global i8 0, align »3", "an alignment must be a power of two up to 2^32, and 3 is not");
    refuses("!nvvm.annotations = !{»!0}", "`!0` is not defined");
    refuses("declare void @f() »\"nvvm.maxntid\"=\"x\"", "\"nvvm.maxntid\" takes up to three numbers, not \"x\"");
    refuses(
        "@g = global i64 »xor (i64 ptrtoint (ptr @g to i64), i64 1)",
        "this expression is not supported in an initialiser, which holds numbers and `symbol + offset`",
    );
}

#[test]
fn in_types() {
    refuses("@g = external global »%t", "`%t` is not defined as a type");
    refuses("%t = type { [2 x »%t] }", "`%t` contains itself");
    refuses("%t = type { »x86_fp80 }\n@g = external global %t", "the type `x86_fp80` is not supported on a GPU");
    refuses("declare <»vscale x 4 x i32> @f()", "a scalable vector is not supported on a GPU");
    refuses("declare »i32768 @f()", "`i32768` is not supported: an integer has from 1 to 32767 bits");
    refuses("declare »<0 x i8> @f()", "a vector of 0 elements is not supported: it has from 1 to 16383");
    refuses("declare »<2 x {}> @f()", "a vector cannot hold `{  }`");
    refuses(
        "declare »[18446744073709551615 x i64] @f()",
        "this type is larger than 2^48 bytes, or nested more than 128 deep",
    );
}

#[test]
fn in_bodies() {
    refuses_body("%a = »ad i32 1, 2", "expected an instruction, found `ad`");
    refuses_body("%a = add i32 %i »%i", "expected `,`, found `%i`");
    refuses_body("%a = add i32 %i, »%b", "`%b` is not defined");
    refuses_body("%a = add i32 %i, »%x", "`%x` has type `float`, but is used as `i32`");
    refuses_body("%a = add i8 %b, 1\n»%b = add i32 1, 1", "this has type `i32`, but was used above as `i8`");
    refuses_body("»%i = add i32 1, 1", "`%i` is defined twice");
    refuses_body("»%0 = add i32 1, 1", "`%0` is out of order: the next number is 1");
    refuses_body("»%a = store i32 1, ptr %p", "`%a` names an instruction that has no result");
    refuses_body("br label »%nowhere\nnext:", "`%nowhere` is not defined");
    refuses_body("br label »%i", "`%i` is a value, not a block");
    refuses_body(
        "%a = add i8 1, 1\n»next:",
        "the block before this must end with `br`, `switch`, `ret` or `unreachable`",
    );
    refuses_body("store [1 x i32] [i32 »%i], ptr %p", "expected a constant, found `%i`");
    refuses_body("call void »@g()", "`@g` is not defined");
    refuses_body("»call void (i32) %p()", "this call has 0 arguments, but its type has 1 parameters");
    refuses_body("»%a = zext i32 %i to i8", "`zext` cannot turn `i32` into `i8`");
    refuses_body("»%a = bitcast ptr %p to i64", "`bitcast` cannot turn `ptr` into `i64`");
    refuses_body("»%a = getelementptr { i8 }, ptr %p, i32 0, i32 %i", "an index into a struct must be a constant");
    refuses_body("»%a = getelementptr { i8 }, ptr %p, i32 0, i32 1", "`{ i8 }` has no member 1");
    refuses_body("»%a = extractvalue i32 %i, 0", "`i32` has no member 0");
    refuses_body("»indirectbr ptr %p, []", "`indirectbr` is not supported on a GPU");
    refuses_body(
        "br i1 %c, label %b, label %b\nb: »%a = phi i8 [1, %0], [2, %0]",
        "this `phi` has two different values for one predecessor",
    );
    refuses_body(
        "fence syncscope(»\"agent\") acquire",
        "the scope \"agent\" is not supported: NVPTX has \"singlethread\", \"block\", \"cluster\" and \"device\"",
    );
}
