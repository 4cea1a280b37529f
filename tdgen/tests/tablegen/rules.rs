//! Rules: the checks of their types, of their overlap, and that expansions end.

use tdgen::Error;
use tdgen::codegen::{Backend, loader};
use tdgen::rules::RuleSet;

use crate::check_errors;

/// The generated Rust between the IR's types and the target's, without blanks.
fn check(description: &str) -> Result<String, Error> {
    let loader = loader().embedded_file("toy.td", include_str!("../toy.td"));
    let records = loader.embedded_file("toy_ir.td", include_str!("../toy_ir.td")).load_str("test.td", description)?;
    let (backend, rules) = (Backend::new(&records)?, RuleSet::new(&records)?);
    rules.rewriter()?;
    backend.check_coverage(&rules)?;
    Ok(backend.ir_types()?.split_whitespace().collect())
}

#[test]
fn mistakes_give_the_expected_errors() {
    check_errors("rule_errors.txt", |description| check(description).err());
}

#[test]
fn a_circle_is_broken_by_only_if_legal() {
    let rules = r#"
        include "toy_ir.td"
        def A : Expand<(sub i32:$x, $y), (add (add $x, (not $y)), 1)> { let OnlyIfLegal = true; }
        def B : Expand<(xor i32:$x, -1), (sub -1, $x)>;"#;
    check(rules).unwrap();
}

#[test]
fn two_records_of_one_spelling_are_one_type_and_a_later_pattern_overrides() {
    let types = check(
        r#"
        include "toy_ir.td"
        def ours : ValueType<32, isInteger = true> { let Spelling = "v4i8"; }
        def v4i8 : ValueType<32, isInteger = true>;
        def Any : RegisterClass<"Toy", [AnyVectorOf<32>], 32, (add R0)>;
        def Ours : RegisterOperand<Any, [ours]>;
        def Theirs : RegisterOperand<Any, [v4i8]>;
        def OURS : Short<"ours $d, $a, $b", (set Ours:$d, (add Ours:$a, Ours:$b))>, Overridable;
        def THEIRS : Short<"theirs $d, $a, $b", (set Theirs:$d, (add Theirs:$a, Theirs:$b))>;
        def : Legal<[add], [v4i8]>;"#,
    );
    assert_eq!(types.unwrap().matches("Type::int(8).vector(4)").count(), 1);
}
