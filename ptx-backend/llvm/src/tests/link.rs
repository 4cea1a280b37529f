use ptx_ir::fault::{Pos, Result};
use ptx_ir::verify;
use ptx_ir::{Linkage, Module, print};

use crate::link::{Input, Unit, entries, link};
use crate::tests::{MODERN_BITCODE, MODERN_TEXT, check_fault};

const STRIDE: u32 = 100_000;

/// The first input is the module, and the others are its libraries. Input `n` starts at `n * STRIDE`.
fn linked(inputs: &[&[u8]]) -> Result<Module> {
    let mut module = crate::module(inputs[0], Pos(0))?;
    let input = |(index, &bytes)| Input { bytes, base: Pos(index * STRIDE), cache: None };
    link(&mut module, &[], &(1u32..).zip(&inputs[1..]).map(input).collect::<Vec<_>>())?;
    verify::verify(&module).map(|()| module)
}

/// Two modules linked whole, in both orders.
fn joined(one: &str, other: &str) -> [Module; 2] {
    [(one, other), (other, one)].map(|(first, second)| {
        let mut module = crate::module(first.as_bytes(), Pos(0)).unwrap();
        link(&mut module, &[Input { bytes: second.as_bytes(), base: Pos(STRIDE), cache: None }], &[]).unwrap();
        module
    })
}

/// Each symbol with its linkage, and the names that its body or its initialiser refers to.
fn summary(inputs: &[&str]) -> Vec<String> {
    let module = linked(&inputs.iter().map(|text| text.as_bytes()).collect::<Vec<_>>()).unwrap();
    let describe = |(symbol, data): (_, &ptx_ir::SymbolData)| {
        let body = module.functions.iter().filter(|func| func.symbol == symbol).flat_map(|func| func.symbols());
        let uses =
            body.chain(crate::link::references(data)).map(|it| format!(" {}", module.symbols[it].display_name()));
        let state = if data.defined { format!("{:?}", data.linkage) } else { "declared".into() };
        format!("{} {state}:{}", data.display_name(), uses.collect::<String>())
    };
    module.symbols.entries().map(describe).collect()
}

/// A function that calls others, with a linkage before its name.
fn define(head: &str, callees: &[&str]) -> String {
    let (linkage, name) = head.rsplit_once(' ').unwrap_or(("", head));
    let calls: String = callees.iter().map(|callee| format!("call void @{callee}()\n")).collect();
    format!("define {linkage} void @{name}() {{\n{calls}ret void }}\n")
}

#[test]
fn only_what_is_needed_comes_from_libraries_in_any_order() {
    let main = define("main", &["a"]) + "declare void @a()\ndeclare void @unused()";
    let first =
        define("b", &["a", "missing"]) + &define("unused", &["nonsense"]) + "declare void @a() declare void @missing()";
    let second = define("a", &["b"]) + "declare void @b()";
    let expected =
        ["main External: a", "a Internal: b", "unused declared:", "b Internal: a missing", "missing declared:"];
    assert_eq!(summary(&[&main, &first, &second]), expected);
    assert_eq!(summary(&[&main, &second, &first]), expected);
}

#[test]
fn a_weak_definition_wins_over_one_that_may_be_dropped() {
    for module in joined(&define("linkonce_odr f", &[]), &define("weak_odr f", &[])) {
        assert_eq!(module.symbols.iter().map(|it| it.linkage).collect::<Vec<_>>(), [Linkage::WeakOdr]);
    }
}

#[test]
fn a_variable_suits_every_module_that_names_it() {
    let naming = |variable: &str| format!("@v = {variable}\n@user = internal global ptr @v");
    for (one, other, bytes, is_constant) in [
        ("common global [8 x i32] zeroinitializer, align 4", "common global i32 0, align 16", 16, false),
        ("global [8 x i32] zeroinitializer, align 4", "external global i32, align 16", 16, false),
        ("external constant i32, align 8", "external global i32", 8, false),
        ("constant i32 1", "external global i32", 4, true),
    ] {
        for module in joined(&naming(one), &naming(other)) {
            let found = module.symbols.entries().find(|it| it.1.display_name() == "v").unwrap().0;
            let variable = module.variable(found).unwrap();
            assert_eq!((variable.align.bytes(), variable.constant), (bytes, is_constant), "{one}");
        }
    }
}

#[test]
fn internal_names_neither_capture_nor_collide() {
    let main =
        define("main", &["a", "own", "hidden", "open"]) + &define("internal own", &[]) + &define("internal open", &[]);
    let library = define("a", &["own", "hidden", "open"]) + &define("own", &[]) + &define("private hidden", &[]);
    let found = summary(&[&(main + "declare void @a() declare void @hidden()"), &(library + "declare void @open()")]);
    let expected = [
        "main External: a own hidden open.1",
        "own Internal:",
        "open.1 Internal:",
        "a Internal: own.1 hidden.1 open",
        "hidden declared:",
        "own.1 Internal:",
        "hidden.1 Internal:",
        "open declared:",
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_module_wins_and_then_a_strong_definition() {
    let main = define("main", &["a", "copy"]) + &define("weak b", &[]) + &define("available_externally copy", &[]);
    let weak = define("linkonce_odr a", &[]);
    let strong = define("a", &["b"]) + &define("b", &["a"]) + &define("copy", &["a"]);
    let expected = ["main External: a copy", "b Weak:", "copy Internal: a", "a Internal: b"];
    assert_eq!(summary(&[&(main + "declare void @a()"), &weak, &strong]), expected);
}

#[test]
fn variables_and_aliases_bring_what_they_name() {
    let main = "@root = global ptr @table\n@table = external global ptr";
    let library = "@table = global [2 x ptr] [ptr @table, ptr @other]\n@other = alias void (), ptr @f\n".to_owned();
    let expected = ["root External: table", "table Internal: table other", "other Internal: f", "f Internal:"];
    assert_eq!(summary(&[main, &(library + &define("internal f", &[]))]), expected);
}

#[test]
fn a_bitcode_library_links_as_its_text_does() {
    let main = b"declare void @calls(ptr, ...)\n@root = global ptr @calls";
    let [text, bitcode] = [MODERN_TEXT, MODERN_BITCODE].map(|library| linked(&[main, library]).unwrap());
    let bodies = |module: &Module| module.functions.iter().map(|it| print::function(module, it)).collect::<Vec<_>>();
    assert_eq!(bodies(&bitcode), bodies(&text));
    // The function and the library's two constructors; none of the library's settings.
    assert_eq!((bitcode.functions.len(), bitcode.constructors.len(), bitcode.reflect_ftz), (3, 2, None));
}

#[test]
fn a_kernel_is_chosen_from_bitcode_as_from_text() {
    let [text, bitcode] = [MODERN_TEXT, MODERN_BITCODE].map(|bytes| {
        let first = Unit::first(crate::Target::default(), Input { bytes, base: Pos(0), cache: None }).unwrap();
        let module = entries(&["kernel".into()], first, &[], &[]).unwrap();
        verify::verify(&module).map(|()| print::module(&module)).unwrap()
    });
    assert_eq!(bitcode, text);
    assert!(text.contains("function @kernel(") && !text.contains("@calls"), "{text}");
}

#[test]
fn faults_are_located_in_their_own_input() {
    let check = |inputs: [&str; 2], index: u32, message: &str| {
        let [main, library] = inputs.map(|text| text.replace('»', ""));
        let fault = linked(&[main.as_bytes(), library.as_bytes()]).unwrap_err();
        check_fault(&fault, inputs[index as usize], Pos(index * STRIDE), message);
    };
    let (marked, main) = ("declare void »@f()\n@root = global ptr @f", "declare void @f()\n@root = global ptr @f");
    check(
        [marked, "@f = global i8 0"],
        0,
        "`@f` is a function here, but a variable in the module that it is linked with",
    );
    check(
        ["»@v = external global i8\n@root = global ptr @v", "@v = addrspace(3) global i8 0"],
        0,
        "`@v` is in address space 0 here, but in 3 in the module that it is linked with",
    );
    check([main, "define void @f() { »ret i8 0 }"], 1, "this returns `i8` from a function that returns `void`");
    check([main, "target triple = »\"x86_64-linux\""], 1, "this library is for `x86_64-linux`, not for NVPTX");
}
