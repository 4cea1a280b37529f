use ptx_ir::{Cursor, Op, Origin};

use crate::tests::{read_and_verify, refuses, refuses_body};

#[test]
fn types_of_operands() {
    refuses_body("»%a = add float %x, %x", "`add` needs integers, not `float`");
    refuses_body("»%a = fneg i32 %i", "`fneg` needs floating-point numbers, not `i32`");
    refuses_body("»%a = icmp eq float %x, %x", "`icmp` needs integers or pointers, not `float`");
    refuses_body("»%a = select i32 %i, i8 1, i8 2", "`select` needs `i1`, not `i32`");
    refuses_body("»%a = select i1 %c, i32 %i, float %x", "`select` needs `i32`, not `float`");
    refuses_body("»%a = insertvalue { i8 } undef, i32 %i, 0", "`insertvalue` needs `i8`, not `i32`");
    refuses_body("»%a = extractelement i32 %i, i32 0", "`extractelement` needs a vector, not `i32`");
    refuses_body(
        "»%a = shufflevector <2 x i8> undef, <2 x i8> undef, <1 x i32> <i32 4>",
        "`shufflevector` needs a mask of constants less than 4",
    );
    refuses_body("»%a = load i8, i32 %i", "`load` needs a pointer, not `i32`");
    refuses_body("»store token none, ptr %p", "`store` needs a type with a size, not `opaque`");
    refuses_body("»br i32 %i, label %b, label %b\nb:", "`br` needs `i1`, not `i32`");
    refuses_body("»ret i32 %i\nb:", "this returns `i32` from a function that returns `void`");
    refuses_body("»switch i32 %i, label %b [i32 3, label %b i32 3, label %b]\nb:", "`switch` has the case i32 3 twice");
}

#[test]
fn atomics() {
    refuses_body("»%a = load atomic i32, ptr %p release, align 4", "`load` cannot have this ordering");
    refuses_body(
        "»store atomic i1 %c, ptr %p release, align 1",
        "`store` needs a power of two of bytes to be atomic, not `i1`",
    );
    refuses_body("»%a = atomicrmw add ptr %p, float %x monotonic", "`atomicrmw` needs an integer, not `float`");
    refuses_body("»%a = cmpxchg ptr %p, i32 1, i8 2 monotonic monotonic", "`cmpxchg` needs `i32`, not `i8`");
    refuses_body("»fence monotonic", "`fence` needs `acquire`, `release`, `acq_rel` or `seq_cst`");
}

#[test]
fn control_flow() {
    let undefined = "this uses a value that is not defined on every path that leads here";
    let diamond = "br i1 %c, label %left, label %join\nleft: %v = add i32 %i, 1\nbr label %join\njoin:";
    refuses_body("»%a = add i32 %a, 1", undefined);
    refuses_body("br label %b\nb: »%a = add i32 %v, 1\n%v = add i32 %i, 1", undefined);
    refuses_body("»%a = add i32 %v, 1\nbr label %b\nb: %v = add i32 %i, 1", undefined);
    for user in ["add i32 %v, 1", "add i32 1, %v", "select i1 %c, i32 %v, i32 1", "call i32 %p(i32 %v, i8 1, i8 2)"] {
        refuses_body(&format!("{diamond} »%a = {user}"), undefined);
    }
    refuses_body("br label %b\ndead: %v = add i32 %i, 1\nbr label %b\nb: »%a = add i32 %v, 1", undefined);
    refuses_body(
        &format!("{diamond} »%a = phi i32 [%v, %left], [%v, %0]"),
        "this `phi` takes a value that is not defined on every path to its predecessor",
    );
    refuses_body(
        &format!("{diamond} »%a = phi i32 [%v, %left]"),
        "this `phi` needs a value for each block that branches here, and there are 2",
    );
    refuses_body(
        &format!("{diamond} »%a = phi i32 [%v, %left], [0, %join]"),
        "this `phi` has a value for a block that does not branch here",
    );
    refuses_body(
        &format!("{diamond} %a = add i8 1, 1\n»%b = phi i32 [1, %left], [0, %0]"),
        "a `phi` must come before all other instructions of its block",
    );
    refuses_body("»br label %0\nb:", "nothing may branch to the entry block");
}

#[test]
fn symbols() {
    refuses("declare internal void »@f()", "`@f` is only declared, so its linkage must be `external` or `extern_weak`");
    refuses("define void »@llvm.f() { ret void }", "`@llvm.f` is an intrinsic, which cannot be defined");
    refuses("declare void »@f(metadata)", "only an intrinsic can take or return a type that has no size");
    refuses("%t = type opaque\n»@g = global %t undef", "`@g` cannot have type `opaque`, which has no size");
    refuses("»@a = alias i8, ptr @b\n@b = alias i8, ptr @a", "the alias `@a` leads to a cycle");
    refuses("»@a = alias void (), ptr @f\ndeclare void @f()", "the alias `@a` must stand for a definition");
    refuses(
        "declare void @llvm.trap()\n@g = global ptr »@llvm.trap",
        "`@llvm.trap` is an intrinsic, which has no address",
    );
    refuses(
        "declare void @llvm.trap()\ndefine void @f() { »call void @llvm.trap(i8 1) ret void }",
        "this call does not match the declaration of `@llvm.trap`",
    );
}

#[test]
fn what_only_a_pass_can_break() {
    let module = read_and_verify(b"define i8 @f(i8 %x) { %y = add i8 %x, 1 ret i8 %y }").unwrap();
    let complaint = |damage: fn(&mut Cursor)| {
        let mut func = module.functions[0].clone();
        let entry = func.entry();
        damage(&mut Cursor::at_end(&mut func, entry, Origin::default()));
        ptx_ir::verify::Structure::default()
            .check(&func, Default::default(), |_, _| Ok(()))
            .unwrap_err()
            .message()
            .to_owned()
    };
    let removed = complaint(|at| at.func.remove(at.func.first(at.block).unwrap()));
    assert_eq!(removed, "this uses a value that is not defined on every path that leads here");
    let open = complaint(|at| at.func.remove(at.func.last(at.block).unwrap()));
    assert_eq!(open, "a block must end with `br`, `switch`, `ret` or `unreachable`");
    assert_eq!(
        complaint(|at| _ = at.emit(Op::Unreachable, &[], &[])),
        "this ends its block, but more instructions follow"
    );
}

#[test]
fn a_long_chain_of_blocks_is_accepted() {
    const BLOCKS: usize = 50_000;
    let block =
        |n: usize| format!("b{n}: %v{} = add i32 %v{n}, %v0\nbr i1 %c, label %b{}, label %exit\n", n + 1, n + 1);
    let body: String = (0..BLOCKS).map(block).collect();
    let incoming: String = (0..BLOCKS).map(|n| format!("[%v{n}, %b{n}], ")).collect();
    let end = format!("b{BLOCKS}: br label %exit\nexit: %r = phi i32 {incoming}[0, %b{BLOCKS}]\nret i32 %r");
    let module = read_and_verify(format!("define i32 @f(i32 %v0, i1 %c) {{ {body}{end} }}").as_bytes()).unwrap();
    assert_eq!(module.functions[0].layout.len(), BLOCKS + 2);
}
