//! Spells instructions and requirements for readers, in the builder's documentation and in the instruction reference.

use std::collections::HashMap;
use std::hash::Hash;

use tdgen::codegen::view::{Instruction, OperandKind, Requirement};

/// Groups in the order of their first items.
pub fn group<T, K: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut numbers): (Vec<(K, Vec<T>)>, _) = (Vec::new(), HashMap::new());
    for item in items {
        let number = *numbers.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[number].1.push(item);
    }
    groups
}

/// On one line, with each operand by its name and each modifier as `<name>`.
pub fn assembly(instruction: &Instruction) -> String {
    let text = instruction.print(|index, part| {
        let operand = &instruction.operands[index];
        match operand.kind {
            OperandKind::Choice(_) | OperandKind::Modifier(_) => format!("<{}>", operand.name),
            _ if part > 0 => String::new(),
            OperandKind::Complex(_) => operand.name.to_owned(),
            _ if operand.width > 1 => format!("{}*{}", operand.name, operand.width),
            _ => operand.name.to_owned(),
        }
    });
    let words = text.split_whitespace().filter(|&word| word != ",");
    words.collect::<Vec<&str>>().join(" ").replace(", }", "}")
}

/// The same for the assembly string of an `Accumulates`.
pub fn accumulation(assembly: &str) -> String {
    assembly.replace("${n}", "<n>").replace('$', "")
}

/// Such as `sm_80+, PTX 7.0`, or nothing if every GPU meets it.
pub fn needs(requirement: Requirement, gpus: &[&str]) -> String {
    let able = (0..gpus.len()).filter_map(|gpu| Some((gpu, requirement.least_version(gpu)?)));
    let alternatives = group(able, |&(_, version)| version).into_iter().map(|(version, able)| {
        let mut words: Vec<String> = match able[0].0 {
            0 if able.len() == gpus.len() => Vec::new(),
            first if able.len() == gpus.len() - first => vec![format!("{}+", gpus[first])],
            0 => vec![format!("up to {}", gpus[able.len() - 1])],
            _ => vec![able.iter().map(|&(gpu, _)| gpus[gpu]).collect::<Vec<&str>>().join("/").replace("/sm_", "/")],
        };
        words.extend((version > 0).then(|| format!("PTX {}.{}", version / 10, version % 10)));
        words.join(", ")
    });
    alternatives.collect::<Vec<String>>().join("; ")
}
