//! What the builder knows of each intrinsic: a documented constant, and the forms against which calls are checked.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;

use tdgen::Record;
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Argument, Instruction, OperandKind, Rule};

use crate::synopsis;

/// Two files of Rust.
pub struct Intrinsics {
    pub constants: String,
    pub forms: String,
}

/// Numbers each distinct piece of Rust, so that it is written once.
#[derive(Default)]
pub struct Pool {
    numbers: HashMap<String, usize>,
    pub items: Vec<String>,
}

impl Pool {
    pub fn add(&mut self, item: String) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// `others` document the intrinsics that have no rules: each is a name and a paragraph.
pub fn describe(backend: &Backend, others: &[(&str, String)]) -> Intrinsics {
    let gpus: Vec<&str> = backend.processors().map(|gpu| gpu.name()).collect();
    let instructions: Vec<Instruction> = backend.instructions().collect();
    // Of two names that differ only in dots and underscores, the one with dots comes first.
    let mut by_name: BTreeMap<&str, Vec<Rule>> = BTreeMap::new();
    for rule in backend.rules() {
        if let Some(name) = rule.intrinsic {
            by_name.entry(name).or_default().push(rule);
        }
    }

    let mut operands = Pool::default();
    let mut forms = Pool::default();
    let mut needs = HashMap::new();
    let mut taken = HashSet::new();
    let mut constants = String::new();
    let mut declare = |name: &str, doc: &str| {
        let constant = constant_name(name, &mut taken);
        _ = writeln!(constants, "#[doc = {doc:?}]\npub const {constant}: Intrinsic = Intrinsic({name:?});");
    };
    let mut index = String::new();
    for (name, rules) in by_name {
        let mut doc = format!("`{name}`\n");
        let mut numbers = Vec::new();
        for rule in &rules {
            let instruction = &instructions[rule.instruction];
            let signature = signature(rule, instruction);
            let needs =
                needs.entry(rule.requirement.number()).or_insert_with(|| synopsis::needs(rule.requirement, &gpus));
            let needs = if needs.is_empty() { String::new() } else { format!(", which needs {needs}") };
            _ = write!(doc, "\n`{signature}`\\\nis `{}`{needs}.\n", synopsis::assembly(instruction));
            numbers.push(forms.add(form(rule, &signature, &mut operands)));
        }
        declare(name, &doc);
        _ = writeln!(index, "({name:?}, &{numbers:?}),");
    }
    for (name, forms) in synopsis::group(others, |form| form.0) {
        declare(name, &forms.iter().fold(format!("`{name}`\n"), |doc, form| doc + &form.1));
    }

    let mut tables = String::new();
    for (number, operand) in operands.items.iter().enumerate() {
        _ = writeln!(tables, "const O{number}: &Operand = &{operand};");
    }
    _ = writeln!(tables, "static FORMS: &[Form] = &[{}];", forms.items.join(",\n"));
    _ = writeln!(tables, "static INTRINSICS: &[(&str, &[u16])] = &[{index}];");
    Intrinsics { constants, forms: tables }
}

fn constant_name(name: &str, taken: &mut HashSet<String>) -> String {
    let spell = |name: &str| name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let stem = name.strip_prefix("llvm.").unwrap_or(name);
    let mut constant = if taken.contains(&spell(stem)) { spell(&stem.replace('_', "__")) } else { spell(stem) };
    if !constant.starts_with(|c: char| c.is_ascii_alphabetic()) {
        constant.insert(0, 'N');
    }
    while !taken.insert(constant.clone()) {
        constant.push('_');
    }
    constant
}

/// A `Form` of `src/builder/check.rs`.
fn form(rule: &Rule, signature: &str, operands: &mut Pool) -> String {
    let mut operand = |types: &[Record], spaces: &[i64], constant| {
        let types: Vec<&str> = types.iter().map(|ty| ty.name()).collect();
        format!(
            "O{},",
            operands.add(format!("Operand {{ types: &{types:?}, spaces: &{spaces:?}, constant: {constant:?} }}"))
        )
    };
    let mut arguments = String::new();
    for argument in &rule.arguments {
        let parts = argument.conditions.iter().filter_map(|pattern| pattern.get::<Record>("Part").ok());
        let spaces: Vec<i64> = parts.chain(space_of(argument)).filter_map(|space| space.get("Number").ok()).collect();
        arguments += &operand(&argument.types, &spaces, argument.constant.clone());
    }
    let results: String = rule.results.iter().map(|types| operand(types, &[], None)).collect();
    let requirement = rule.requirement.number();
    format!(
        "Form {{ signature: {signature:?}, arguments: &[{arguments}], results: &[{results}], \
         requirement: Requirement({requirement}) }}"
    )
}

fn space_of<'t>(argument: &Argument<'t>) -> Option<Record<'t>> {
    argument.conditions.iter().find_map(|pattern| pattern.get::<Record>("Space").ok())
}

/// In the builder's words, such as `(a: [i32; 4], b: f32) -> f32`.
fn signature(rule: &Rule, instruction: &Instruction) -> String {
    let mut arguments = Vec::new();
    let mut rest = &rule.arguments[..];
    for (name, count) in input_names(rule, instruction) {
        let ty = argument_type(&rest[0]);
        let ty = if count > 1 { format!("[{ty}; {count}]") } else { ty };
        arguments.push(name.map_or_else(|| ty.clone(), |name| format!("{name}: {ty}")));
        rest = &rest[count..];
    }
    let results: Vec<String> = rule.results.iter().map(|types| alternatives(types)).collect();
    let result = match &results[..] {
        [only] => only.clone(),
        [first, others @ ..] if others.iter().all(|other| other == first) => format!("[{first}; {}]", results.len()),
        _ => format!("({})", results.join(", ")),
    };
    format!("({}) -> {result}", arguments.join(", "))
}

/// The arguments in runs, each with its name if the intrinsic's arguments are just its instruction's inputs.
fn input_names<'t>(rule: &Rule, instruction: &Instruction<'t>) -> Vec<(Option<&'t str>, usize)> {
    let inputs = instruction.operands.iter().filter_map(|operand| match operand.kind {
        OperandKind::Output | OperandKind::Modifier(_) => None,
        OperandKind::Complex(_) => Some((Some(operand.name), 1)),
        _ => Some((Some(operand.name), operand.width)),
    });
    let inputs: Vec<(Option<&str>, usize)> = inputs.collect();
    let count: usize = inputs.iter().map(|input| input.1).sum();
    let is_direct = rule.record.is_a("IntrinsicInstruction") && count == rule.arguments.len();
    if is_direct {
        inputs.into_iter().filter(|input| input.1 > 0).collect()
    } else {
        vec![(None, 1); rule.arguments.len()]
    }
}

fn argument_type(argument: &Argument) -> String {
    let is_address = |pattern: &Record| pattern.get::<Record>("Ty").is_ok_and(|ty| ty.name() == "iPTR");
    let ty = alternatives(&argument.types);
    match (&argument.constant, space_of(argument)) {
        (Some(range), _) if range.start() == range.end() => format!("const {ty} = {}", range.start()),
        (Some(range), _) if ty == "bool" || *range.end() == i64::MAX => format!("const {ty}"),
        (Some(range), _) => format!("const {ty} in {range:?}"),
        (_, Some(space)) => format!("Ptr<_, {}>", space.name().replace("Const", "Constant")),
        _ if argument.conditions.iter().any(is_address) => "Ptr<_, _>".to_owned(),
        _ => ty,
    }
}

pub fn alternatives(types: &[Record]) -> String {
    let rust = |ty: &Record| match ty.get("Spelling").unwrap_or(ty.name()) {
        "i1" => "bool".to_owned(),
        "f16" => "F16".to_owned(),
        "bf16" => "Bf16".to_owned(),
        "v2f16" => "Vector<F16, 2>".to_owned(),
        "v2bf16" => "Vector<Bf16, 2>".to_owned(),
        name => name.strip_prefix("v2").map_or_else(|| name.to_owned(), |lane| format!("Vector<{lane}, 2>")),
    };
    types.iter().map(rust).collect::<Vec<String>>().join(" | ")
}
