//! Every rule of every intrinsic is reached: a call that is made from the rule selects that very record.

use std::collections::BTreeMap;
use std::fmt::Write;

use ptx_backend::builder::ssa::{Space, Type};
use ptx_backend::builder::{Intrinsic, Module};
use ptx_backend::{Compiler, Options};
use tdgen::Record;
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Argument, Instruction, OperandKind, Rule};

const PROLOGUE: &str = r#"@texture = addrspace(1) global i64 0
!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @texture, !"texture", i32 1}
"#;

#[test]
fn each_rule_is_selected_on_its_least_gpu() {
    let loader = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).then_file_named_by("PTX_DEFS_EXTRA");
    let records = loader.load_file(ptx_defs::ptx_root()).unwrap();
    let backend = Backend::new(&records).unwrap();
    let (gpus, instructions): (Vec<Record>, Vec<Instruction>) =
        (backend.processors().collect(), backend.instructions().collect());
    let mut by_gpu: BTreeMap<&str, Vec<Rule>> = BTreeMap::new();
    for rule in backend.rules().filter(|rule| rule.intrinsic.is_some()) {
        let mut candidates = gpus.iter().enumerate().skip_while(|(_, gpu)| gpu.name() != "sm_50");
        let (_, gpu) = candidates.find(|&(index, _)| rule.requirement.least_version(index).is_some()).unwrap();
        by_gpu.entry(gpu.name()).or_default().push(rule);
    }
    assert!(by_gpu.values().map(Vec::len).sum::<usize>() > 2000);
    for (gpu, rules) in by_gpu {
        let mut options = Options::new(gpu);
        (options.opt_level, options.explain) = (0, true);
        let callers =
            rules.iter().enumerate().map(|(index, rule)| caller(index, rule, &instructions[rule.instruction]));
        let ir = PROLOGUE.to_owned() + &callers.collect::<String>();
        let ptx = ptx_backend::compile(&ir, &options).unwrap_or_else(|error| panic!("for {gpu}: {error}")).ptx;
        call_from_the_builder(gpu, &rules, &instructions);
        let functions: Vec<&str> = ptx.split(".visible .func").skip(1).collect();
        assert_eq!(functions.len(), rules.len());
        for (rule, function) in rules.iter().zip(functions) {
            let is_chosen = function.lines().any(|line| was_chosen(line, rule, &instructions[rule.instruction]));
            assert!(is_chosen, "{} is not selected in{function}", origin(rule));
        }
    }
}

/// The builder checks calls against a table of its own, which must allow whatever can be selected.
fn call_from_the_builder(gpu: &str, rules: &[Rule], instructions: &[Instruction]) {
    let mut module = Module::new();
    module.define_kernel("calls", &[], |f| {
        for rule in rules {
            let operands = rule.arguments.iter().map(|it| operand(it, &instructions[rule.instruction]));
            let argument = |(ty, constant): (String, Option<String>)| match constant.and_then(|it| it.parse().ok()) {
                Some(number) => f.int(builder_type(&ty), number),
                None => f.undefined(builder_type(&ty)),
            };
            let arguments: Vec<_> = operands.map(argument).collect();
            let results: Vec<Type> = rule.results.iter().map(|types| builder_type(ir_type(types[0]))).collect();
            f.intrinsic(Intrinsic::named(rule.intrinsic.unwrap().to_owned().leak()), &arguments, &results);
        }
        f.return_(None);
    });
    let outcome = Compiler::new(Options::new(gpu)).unwrap().compile_module(module, &[]);
    outcome.unwrap_or_else(|error| panic!("for {gpu}: {error}"));
}

fn builder_type(ty: &str) -> Type {
    match ty {
        "half" => Type::F16,
        "bfloat" => Type::BF16,
        "float" => Type::F32,
        "double" => Type::F64,
        "ptr addrspace(0)" => Type::PTR,
        "ptr addrspace(1)" => Type::pointer(Space::Global),
        "ptr addrspace(3)" => Type::pointer(Space::Shared),
        "ptr addrspace(4)" => Type::pointer(Space::Constant),
        "ptr addrspace(5)" => Type::pointer(Space::Local),
        "ptr addrspace(7)" => Type::pointer(Space::Cluster),
        "ptr addrspace(101)" => Type::pointer(Space::Parameter),
        _ if let Some(lane) = ty.strip_prefix("<2 x ") => builder_type(lane.trim_end_matches('>')).vector(2),
        integer => Type::int(integer[1..].parse().unwrap()),
    }
}

fn origin(rule: &Rule) -> String {
    let position = rule.record.records().position(rule.record.span());
    format!("{}:{}", position.file.file_name().unwrap().display(), position.line)
}

/// The overloads that one `def` makes share their note, so the text must be this record's too.
fn was_chosen(line: &str, rule: &Rule, instruction: &Instruction) -> bool {
    let Some((code, note)) = line.split_once("\t// ") else { return false };
    let template = instruction.print(|_, _| "\0".to_owned());
    let has_text = template.split('\0').try_fold(code, |rest, text| Some(rest.split_once(text)?.1)).is_some();
    has_text && code.matches(',').count() == template.matches(',').count() && note.ends_with(&origin(rule))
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
fn operand(argument: &Argument, instruction: &Instruction) -> (String, Option<String>) {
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

fn ir_type(ty: Record<'_>) -> &str {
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
