//! Instances of an instruction record: lines of PTX that take each of its operands through the forms that it allows.

use tdgen::Record;
use tdgen::codegen::view::{Instruction, Operand, OperandKind, Requirement};

/// What instances refer to, at the level of the module and of the function.
pub const GLOBALS: &str = ".global .align 32 .b8 in_global[64]; .shared .align 32 .b8 in_shared[64]; \
    .const .align 32 .b8 in_const[64]; .global .texref texture; \
    .func takes_none() { ret; } .func (.reg .b32 r) gives_one() { ret; }";
pub const LOCALS: &str = ".reg .pred %b1_<9>; .reg .b16 %b16_<40>; .reg .b32 %b32_<256>; .reg .b64 %b64_<40>; \
    .local .align 32 .b8 in_local[64]; label:";

pub struct Instance<'t> {
    /// The index of its instruction.
    pub instruction: usize,
    pub text: String,
    pub requirements: Vec<Requirement<'t>>,
    /// The modifiers that Rust chooses, with their spellings here. Not every combination of them makes sense.
    pub modifiers: Vec<(&'t str, &'t str)>,
    /// Whether the module must keep samplers apart from textures.
    pub has_sampler: bool,
}

impl Instance<'_> {
    pub fn least_version(&self, gpu: usize) -> Option<u8> {
        self.requirements.iter().try_fold(0, |least, it| Some(it.least_version(gpu)?.max(least)))
    }
}

/// The first has registers, the least of each constant and the first spellings. Then come one with literals and the
/// greatest constants, and those with one or two other spellings: an ordering, say, is not written without a scope.
pub fn instances<'t>(index: usize, instruction: &Instruction<'t>) -> Vec<Instance<'t>> {
    let changes = instruction.operands.iter().enumerate();
    let changes: Vec<(usize, usize)> =
        changes.flat_map(|(index, operand)| (1..spellings(operand).len()).map(move |nth| (index, nth))).collect();
    let mut variants = vec![(false, Vec::new()), (true, Vec::new())];
    for (at, &change) in changes.iter().enumerate() {
        variants.push((false, vec![change]));
        variants.extend(changes[..at].iter().filter(|it| it.0 != change.0).map(|&other| (false, vec![other, change])));
    }
    let mut instances: Vec<Instance> =
        variants.iter().map(|(has_literals, changes)| instance(index, instruction, *has_literals, changes)).collect();
    instances.dedup_by(|a, b| a.text == b.text && a.modifiers == b.modifiers);
    instances
}

fn spellings<'t>(operand: &Operand<'t>) -> Vec<(&'t str, Requirement<'t>)> {
    match &operand.kind {
        OperandKind::Choice(all) | OperandKind::Modifier(all) => all.iter().flatten().copied().collect(),
        _ => Vec::new(),
    }
}

fn instance<'t>(
    index: usize,
    instruction: &Instruction<'t>,
    has_literals: bool,
    changes: &[(usize, usize)],
) -> Instance<'t> {
    let chosen = |operand: usize| {
        let nth = changes.iter().find(|change| change.0 == operand).map_or(0, |change| change.1);
        spellings(&instruction.operands[operand]).get(nth).copied()
    };
    let mut registers = 0;
    let mut register = |operand: &Operand| {
        registers += 1;
        let bits = operand.types[0].get::<i64>("Size").unwrap_or(0);
        format!("%b{bits}_{}", if bits == 1 || bits == 128 { registers % 8 } else { registers })
    };
    let assembly: &str = instruction.record.get("AsmString").unwrap_or_default();
    let mut text = instruction.print(|index, part| {
        let operand = &instruction.operands[index];
        match &operand.kind {
            OperandKind::Choice(_) | OperandKind::Modifier(_) => chosen(index).map_or("", |it| it.0).to_owned(),
            OperandKind::Constant(range) if *range.start() == i64::MIN => "8".to_owned(),
            OperandKind::Constant(range) => if has_literals { range.end() } else { range.start() }.to_string(),
            OperandKind::Complex(_) if part > 0 => {
                if has_literals && assembly.contains('[') { "+32" } else { "" }.to_owned()
            }
            OperandKind::Complex(pattern) => symbol(*pattern, assembly).unwrap_or_else(|| register(operand)),
            OperandKind::Source => match named(operand.name, assembly) {
                Some(name) => name.to_owned(),
                None if has_literals => literal(operand.types[0]).to_owned(),
                None => register(operand),
            },
            _ => register(operand),
        }
    });
    text = text.replace('\n', " ") + if text.ends_with("; }") { "" } else { ";" };
    let declarations = DECLARATIONS.iter().filter(|(name, _)| text.contains(name)).map(|&(_, declaration)| declaration);
    let operands = || instruction.operands.iter().enumerate();
    let modifiers = operands().filter(|(_, operand)| matches!(operand.kind, OperandKind::Modifier(_)));
    Instance {
        instruction: index,
        text: format!("{{ {}{text} }}", declarations.collect::<String>()),
        requirements: operands()
            .filter_map(|(index, _)| Some(chosen(index)?.1))
            .chain([instruction.requirement])
            .collect(),
        modifiers: modifiers.filter_map(|(index, operand)| Some((operand.name, chosen(index)?.0))).collect(),
        has_sampler: operands().any(|(_, operand)| operand.name == "sampler"),
    }
}

/// What the oldest GPUs cannot declare, so an instance declares it for itself.
const DECLARATIONS: [(&str, &str); 4] = [
    ("%b128_", ".reg .b128 %b128_<8>; "),
    ("in_param", ".param .align 32 .b8 in_param[64]; "),
    ("gives_any", "gives_any: .callprototype (.reg .b32 _) _ (); "),
    ("takes_any", "takes_any: .callprototype _ (); "),
];

/// For the operands that the backend prints in ways of its own.
fn named(operand: &str, assembly: &str) -> Option<&'static str> {
    let has_result = assembly.contains("$results");
    Some(match operand {
        "target" | "targets" => "label",
        "table" => "table",
        "slot" => "in_local",
        "arguments" => "",
        "results" => "%b32_0",
        "f" => ["takes_none", "gives_one"][usize::from(has_result)],
        "prototype" => ["takes_any", "gives_any"][usize::from(has_result)],
        _ => return None,
    })
}

/// For a complex pattern that gives a name: a variable in the instruction's state space.
fn symbol(pattern: Record, assembly: &str) -> Option<String> {
    let space =
        ["global", "shared", "const", "local", "param"].into_iter().find(|it| assembly.contains(&format!(".{it}")));
    pattern.is_a("Symbolic").then(|| space.map_or("texture".to_owned(), |space| format!("in_{space}")))
}

fn literal(ty: Record) -> &'static str {
    match ty.name() {
        "f32" => "0f3F800000",
        "f64" => "0d3FF0000000000000",
        _ => "1",
    }
}
