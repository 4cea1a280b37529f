//! Target descriptions: the checks that fail a build, and LLVM's notation.

use std::process::Command;

use tdgen::codegen::Backend;
use tdgen::{Error, Records};

use crate::check_errors;
use crate::robustness::on_a_small_stack;

fn load(description: &str) -> Result<Records, Error> {
    tdgen::codegen::loader().embedded_file("toy.td", include_str!("../toy.td")).load_str("test.td", description)
}

/// The generated Rust of the toy target with more records, without blanks.
fn generated(more: &str) -> String {
    let records = load(&format!("include \"toy.td\"\n{more}")).unwrap();
    let backend = Backend::new(&records).unwrap();
    let rust = backend.tables().unwrap() + &backend.selector().unwrap();
    rust.lines().flat_map(|line| line.split(" // in ").next().unwrap().split_whitespace()).collect()
}

#[test]
fn mistakes_give_the_expected_errors() {
    check_errors("target_errors.txt", |description| Backend::new(&load(description).unwrap()).err());
}

#[test]
fn every_mistake_is_reported_once() {
    let records = load(
        r#"include "toy.td"
           foreach n = [1, 2] in def SUB#n : Short<"sub $d, $a", (set Int:$d, (sub Int:$a))>;
           def MUL : Short<"mul $d", (set Int:$d, (mul Int:$a, 3))>;
           def : Pat<(mul Int:$a, 4), (MUL $a)>;
           def : Pat<(fneg Float:$a), (ADD_I32 $a, $a)>;"#,
    );
    let mistakes = Backend::mistakes(&records.unwrap());
    assert_eq!(mistakes.iter().map(|it| it.position().unwrap().line).collect::<Vec<_>>(), [2, 3, 5]);
}

#[test]
fn a_code_block_names_its_record_on_each_line() {
    let records = load(&format!("include \"toy.td\"\n{}", with_code("imm == 77"))).unwrap();
    assert!(Backend::new(&records).unwrap().selector().unwrap().contains("imm == 77 // in L test.td:2\n"));
}

fn with_code(code: &str) -> String {
    format!(r#"def L : ImmLeaf<i32, [{{ {code} }}]>; def X : Short<"x $d, $a", (set Int:$d, (sub L:$a, 1))>;"#)
}

#[test]
fn runaway_targets_meet_a_limit() {
    let folded = |start: &str, times: u32, step: &str| format!("!foldl({start}, !range({times}), a, i, {step})");
    let pat = |result: String| format!("def : Pat<(sub Int:$a, Int:$b), {result}>;");
    let class = |members: &str| format!(r#"def C : RegisterClass<"Toy", [i64], 32, {members}>;"#);
    let cases = [
        (pat(folded("(ADD_I32 $a, $b)", 9000, "(ADD_I32 a, $b)")), "the result of"),
        (pat(folded("(ADD_I32 $a, $b)", 20, "(ADD_I32 a, a)")), "the result of"),
        (format!("def : Pat<{}, (ADD_I32 $a, $a)>;", folded("(sub Int:$a, 1)", 14, "(sub a, a)")), "the pattern of"),
        (
            format!(
                "def twice : PatFrag<(ops node:$x), (sub node:$x, node:$x)>; def : Pat<{}, (ADD_I32 $a, $a)>;",
                folded("(sub Int:$a, 1)", 13, "(twice a)")
            ),
            "the pattern of",
        ),
        (class(&folded("(add R0)", 9000, "(add a)")), "the set of registers of"),
        (class(r#"(sequence "R0", 0, 4000000000000)"#), "should have the form"),
        (r#"def A : CCIfType<[i32], !cast<CCAction>("A")>; def C : CallingConv<[A]>;"#.into(), "contains itself"),
        (
            r#"def P : Predicate { let Alternatives = [[!cast<Predicate>("P")]]; }
               let Predicates = [P] in defm SUB : Binary<"sub", sub>;"#
                .replace('\n', ""),
            "contains itself",
        ),
        (with_code(&format!("{}true{}", "(".repeat(100_000), ")".repeat(100_000))), "tokens"),
        (with_code(&("!".repeat(100_000) + "true")), "tokens"),
    ];
    on_a_small_stack(move || {
        for (text, expected) in cases {
            let error = Backend::new(&load(&format!("include \"toy.td\" {text}")).unwrap()).err().expect(expected);
            assert!(error.message().contains(expected) && error.position().is_some(), "{expected}: {error}");
        }
    });
}

#[test]
fn code_within_the_limit_is_generated_on_a_small_stack() {
    on_a_small_stack(|| {
        for (open, close) in [("(", ")"), ("{", "}"), ("!", "")] {
            let rust = generated(&with_code(&format!("{}imm > 7{}", open.repeat(990), close.repeat(990))));
            assert!(rust.contains("imm>7"));
        }
    });
}

#[test]
fn names_and_strings_stay_text_in_the_generated_rust() {
    const BREAKOUT: &str = r#"\"*/\n}\ncompile_error!(); /*\\"#;
    let records = load(&format!(
        r#"include "toy.td"
           def "X{BREAKOUT}" : Inst<(outs), (ins), "x{BREAKOUT}">;
           def "R{BREAKOUT}" : Register<"r{BREAKOUT}">;
           def "P{BREAKOUT}" : Processor<"p{BREAKOUT}">;
           def "C{BREAKOUT}" : CallingConv<[CCAssignToReg<[R0]>]>;"#
    ));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tables.rs"), Backend::new(&records.unwrap()).unwrap().tables().unwrap())
        .unwrap();
    let flags = ["tables.rs", "--edition=2024", "--crate-type=lib", "--emit=metadata"];
    let rustc = Command::new("rustc").current_dir(&folder).args(flags).output().unwrap();
    assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
}

#[test]
fn rules_go_from_the_largest_to_the_smallest_and_the_strictest_first() {
    let records = load(
        r#"include "toy.td"
           defm SUB : Binary<"sub", sub>;
           let Predicates = [IsNew] in defm FAST_SUB : Binary<"sub.fast", sub>;
           def NEG : Short<"neg $d, $a", (set Int:$d, (ineg Int:$a))>;
           def MSUB : Short<"msub $d, $a, $b, $c", (set Int:$d, (sub Int:$a, (mul Int:$b, Int:$c)))>;"#,
    );
    let records = records.unwrap();
    let backend = Backend::new(&records).unwrap();
    let order: Vec<&str> = backend.rules().map(|rule| rule.record.name()).collect();
    assert_eq!(order, ["ADD_I32", "MSUB", "NEG", "FAST_SUB_I32", "SUB_I32"]);
    let fast = backend.rules().nth(3).unwrap().requirement;
    assert_eq!([fast.least_version(0), fast.least_version(1)], [None, Some(0)]);
}

#[test]
fn a_fragment_brings_its_predicate_to_both_orders_of_a_commutative_node() {
    let rust = generated(
        r#"def exact_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), [{ cx.is_exact(node) }]>;
           def MAD : Short<"mad $d, $a, $b, $c", (set Int:$d, (add (exact_mul Int:$a, Int:$b), Int:$c))>;"#,
    );
    assert_eq!(rust.matches("->bool{cx.is_exact(node)}").count(), 1);
    for expected in ["Test::Fold(At(0,0),1,", "Test::Node(1,0)", "Test::Fold(At(0,1),2,", "Test::Node(2,0)"] {
        assert!(rust.contains(expected), "no {expected}");
    }
}

#[test]
fn a_target_without_rules_may_use_their_names() {
    assert_eq!(generated("def width; def exact; def same; class Expand; class Rewrite;"), generated(""));
}

#[test]
fn constants_are_tested_and_transformed_by_code() {
    let rust = generated(
        r#"def power_of_two : ImmLeaf<i32, [{ imm.count_ones() == 1 }]>;
           def log2 : SDNodeXForm<[{ imm.ilog2().into() }]>;
           def SHL : Inst<(outs Int:$d), (ins Int:$a, i32imm:$n), "shl $d, $a, $n">;
           def : Pat<(udiv Int:$a, power_of_two:$n), (SHL $a, (log2 $n))>;"#,
    );
    assert!(rust.contains("imm:i64)->bool{imm.count_ones()==1}") && rust.contains("imm:i64)->i64{imm.ilog2().into()}"));
    assert!(rust.contains("Action::Results,Action::Registers(At(0,0),1),Action::Transform(At(0,1),0),Action::End"));
}

#[test]
fn a_variadic_node_hands_on_its_further_operands() {
    let rust = generated(
        r#"def ToyCall : SDNode<"CALL", SDTypeProfile<0, 1, []>, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
           def CALL : Inst<(outs), (ins Int:$f, variable_ops), "call $f", [(ToyCall Int:$f)]>;"#,
    );
    assert!(rust.contains("Test::Arity(0,0,1,true)") && rust.contains("Action::Rest(At(0,1))"));
}

#[test]
fn an_instruction_prints_through_the_view() {
    let records =
        load(r#"include "toy.td" def LD : Inst<(outs Tuple<Int, 2>:$d), (ins Int:$p), "ld $d, $$[$p]">;"#).unwrap();
    let backend = Backend::new(&records).unwrap();
    let ld = backend.instructions().last().unwrap();
    assert_eq!(ld.print(|operand, part| format!("{}{part}", ld.operands[operand].name)), "ld {d0, d1}, $[p0]");
}

#[test]
fn a_calling_convention_hands_out_registers_in_order() {
    let records = load(
        r#"include "toy.td"
           def Floats : CallingConv<[CCIfType<[f32], CCAssignToReg<[F2]>>]>;
           def CC_Toy : CallingConv<[CCIfType<[i32], CCAssignToReg<[R1, R0]>>, CCDelegateTo<Floats>]>;"#,
    );
    let main = r#"fn main() {
        let mut taken = Default::default();
        for ty in [ValueType::I32, ValueType::F32, ValueType::I32, ValueType::I32, ValueType::I64] {
            print!("{} ", cc_toy(ty, &mut taken).map_or("none", Register::name));
        }
    }"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("toy.rs"), Backend::new(&records.unwrap()).unwrap().tables().unwrap() + main)
        .unwrap();
    let built = Command::new("rustc").current_dir(folder.path()).args(["--edition=2024", "toy.rs"]).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let printed = Command::new(folder.path().join("toy")).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&printed), "r1 f2 r0 none none ");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_generates_with_the_prelude_that_it_carries() {
    for (action, expected) in [("--gen-tables", "pub const ADD_I32"), ("--gen-selector", "pub fn select")] {
        let toy = crate::tests_dir().join("toy.td");
        let output = Command::new(env!("CARGO_BIN_EXE_tdgen")).arg(toy).arg(action).output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(expected), "{action}");
    }
}
