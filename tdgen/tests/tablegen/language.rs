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
