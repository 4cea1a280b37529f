//! IR that calls intrinsics, made from their own rules.

use std::collections::BTreeMap;
use std::fmt::Write;

use tdgen::Record;
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Argument, Instruction, OperandKind, Rule};

const PROLOGUE: &str = r#"@texture = addrspace(1) global i64 0
!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @texture, !"texture", i32 1}
"#;

/// The rules by the oldest GPU that has them, from sm_50 on.
pub fn by_least_gpu<'t>(
    backend: &'t Backend,
    rules: impl Iterator<Item = Rule<'t>>,
) -> BTreeMap<&'t str, Vec<Rule<'t>>> {
    let mut by_gpu: BTreeMap<&str, Vec<Rule>> = BTreeMap::new();
    for rule in rules {
        let mut candidates = backend.processors().enumerate().skip_while(|(_, gpu)| gpu.name() != "sm_50");
        let (_, gpu) = candidates.find(|&(index, _)| rule.requirement.least_version(index).is_some()).unwrap();
        by_gpu.entry(gpu.name()).or_default().push(rule);
    }
    by_gpu
}

/// A module with one function for each rule, in their order.
pub fn callers(rules: &[Rule], instructions: &[Instruction]) -> String {
    let callers = rules.iter().enumerate().map(|(index, rule)| caller(index, rule, &instructions[rule.instruction]));
    PROLOGUE.to_owned() + &callers.collect::<String>()
}

/// A function that passes on its parameters and returns the results.
fn caller(index: usize, rule: &Rule, instruction: &Instruction) -> String {
    let results: Vec<&str> = rule.results.iter().map(|types| ir_type(types[0])).collect();
    let result = if results.is_empty() { "void".to_owned() } else { format!("{{{}}}", results.join(", ")) };
    let (mut types, mut parameters, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for (number, argument) in rule.arguments.iter().enumerate() {
        let (ty, constant) = operand(argument, instruction);
        parameters.extend(constant.is_none().then(|| format!("{ty} %a{number}")));
        arguments.push(format!("{ty} {}", constant.unwrap_or(format!("%a{number}"))));
        types.push(ty);
    }
    // The suffix of an overloaded type lets one module declare an intrinsic in several ways.
    let callee = format!("@{}.p{index}", rule.intrinsic.unwrap());
    let (define, give) = if results.is_empty() { ("", "") } else { ("%r = ", " %r") };
    let mut text = format!("declare {result} {callee}({})\n", types.join(", "));
    writeln!(text, "define {result} @f{index}({}) {{", parameters.join(", ")).unwrap();
    writeln!(text, "  {define}call {result} {callee}({})\n  ret {result}{give}\n}}", arguments.join(", ")).unwrap();
    text
}

/// Its type, and its value if that must be a constant.
pub fn operand(argument: &Argument, instruction: &Instruction) -> (String, Option<String>) {
    let ty = ir_type(argument.types[0]).to_owned();
    match (&argument.constant, argument.conditions.first()) {
        // A modifier may have no spelling for 0.
        (Some(range), _) if range.contains(&1) && has_gap(instruction) => (ty, Some("1".to_owned())),
        (Some(range), _) => (ty, Some(0.clamp(*range.start(), *range.end()).to_string())),
        (_, Some(pattern)) if pattern.is_a("Symbolic") => ("ptr addrspace(1)".to_owned(), Some("@texture".to_owned())),
        (_, Some(pattern)) if ty == "i64" => {
            let space = pattern.get::<Record>("Space").map_or(0, |space| space.get::<i64>("Number").unwrap());
            (format!("ptr addrspace({space})"), None)
        }
        _ => (ty, None),
    }
}

fn has_gap(instruction: &Instruction) -> bool {
    instruction.operands.iter().any(|operand| matches!(&operand.kind, OperandKind::Choice(all) if all[0].is_none()))
}

pub fn ir_type(ty: Record<'_>) -> &str {
    match ty.name() {
        "f16" => "half",
        "bf16" => "bfloat",
        "f32" => "float",
        "f64" => "double",
        "v2f16" => "<2 x half>",
        "v2bf16" => "<2 x bfloat>",
        integer => integer,
    }
}
