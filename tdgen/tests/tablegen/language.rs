//! What descriptions evaluate to, and what is said about wrong ones.

use crate::{check_errors, check_snapshot, load, printed, samples};

#[test]
fn samples_give_the_expected_records() {
    let (loader, files) = samples();
    for file in files {
        check_snapshot(&file.with_extension("txt"), &printed(&loader.load_file(&file).unwrap()));
    }
}

#[test]
fn mistakes_give_the_expected_errors() {
    check_errors("errors.txt", |description| load(description).err());
}

#[test]
fn additions_after_llvm_22() {
    let base = "def op; class B { list<int> l = [2]; string s = \"b\"; dag d = (op 2); list<int> u; bits<4> w = 0; }";
    let cases = [
        ("def X : B { let append l = [3]; let prepend l = [1]; }", "l", "[1, 2, 3]"),
        ("class C<string t> : B { let prepend s = t; } def X : C<\"a\"> { let append s = \"c\"; }", "s", "\"abc\""),
        ("def X : B { let prepend d = (op 1); }", "d", "(op 1, 2)"),
        ("def X : B { let append u = [1]; }", "u", "[1]"),
        ("let append l = [3], s = \"\" in let append l = [4] in def X : B;", "l", "[2, 3, 4]"),
        ("multiclass M { let append l = [3] in def NAME : B; } let append l = [4] in defm X : M;", "l", "[2, 3, 4]"),
        ("def X { list<int> append = [0]; let append = [1]; let append append = [2]; }", "append", "[1, 2]"),
        ("let w{3...2} = 0b10, w<0> = 1 in def X : B;", "w", "{ 1, 0, 0, 1 }"),
        (
            "class C<list<int> n> { list<int> v = !sort(i, n, !div(i, 10)); } def X : C<[21, 9, 20, 1]>;",
            "v",
            "[9, 1, 21, 20]",
        ),
        ("def X { list<string> v = !sort(s, [\"b\", \"ab\", \"B\"], s); }", "v", "[\"B\", \"ab\", \"b\"]"),
        ("class C<int n> { int v = !switch(n, 0 : 9, 1 : 8, !div(1, n)); } def X : C<0>;", "v", "9"),
        ("def X { int v = !switch(\"c\", \"a\" : 1, \"b\" : ?, 3); }", "v", "3"),
        ("def Y : B; def Z : B; def X { int v = !switch(Z, Y : 1, Z : 2, !switch(0, 3)); }", "v", "2"),
        ("class C<bit b> { bits<2> r; bits<2> v = !cond(b : {1, r{0}}, true : 2); } def X : C<1>;", "v", "{ 1, r{0} }"),
        ("def b : B; class C<B b = b> { B v = b; } def X : C;", "v", "b"),
    ];
    for (text, field, expected) in cases {
        let records = load(&format!("{base} {text}")).unwrap();
        assert_eq!(records.def("X").unwrap().value(field).unwrap().to_string(), expected, "{text}");
    }
}

/// llvm-tblgen 22 refuses each of these, crashes on it, or loses its value.
#[test]
fn valid_descriptions_beyond_llvm_tblgen() {
    let cases = [
        ("class C<int n> { int v = !cond(!eq(n, 0) : 9, true : !div(1, n)); } def X : C<0>;", 9),
        ("class C<int n> { bit zero = !eq(n, 0); int v = !if(zero, 9, !logtwo(n)); } def X : C<0>;", 9),
        ("defvar n = 0; def X { int v = !if(n, !div(1, n), 9); }", 9),
        ("class C<list<int> l> { int v = !cond(!empty(l) : 9, true : !head(l)); } def X : C<[]>;", 9),
        (
            "class F<int n> { bit end = !lt(n, 2); int v = !if(end, n, !add(F<!sub(n, 1)>.v, F<!sub(n, 2)>.v)); } def X : F<20>;",
            6765,
        ),
        ("class S<int n> { int v = !cond(!eq(n, 0) : 0, true : !add(n, S<!sub(n, 1)>.v)); } def X : S<100>;", 5050),
        ("class C<bit b> { int v = !cond(true : b, false : 5); } def X : C<1>;", 1),
        ("class C; assert !not(!exists<C>(\"c\")), \"no c\"; def X { int v = 1; }", 1),
        (
            "class B<int n> { int v = n; } class C<list<int> l> { int v = B<!size(l)>.v; } class D<int n> : C<[n, n]>; def X : D<0>;",
            2,
        ),
        ("#ifdef A\n#ifdef B\n#endif\n#else\ndef X { int v = 1; }\n#endif", 1),
    ];
    for (text, expected) in cases {
        assert_eq!(load(text).and_then(|records| records.def("X").unwrap().get("v")), Ok(expected), "{text}");
    }
}
