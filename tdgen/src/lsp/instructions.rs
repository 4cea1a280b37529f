//! An instruction's assembly and requirements, in words.

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use crate::Record;
use crate::codegen::Backend;
use crate::codegen::view::Requirement;
use crate::model::RecordId;

pub(super) fn assembly(def: Record<'_>) -> Option<&str> {
    def.get("AsmString").ok().filter(|assembly: &&str| !assembly.is_empty())
}

/// The processors and versions of a checked target; for any other description, such as LLVM's, the predicates.
pub(super) fn needs(analysis: &Analysis, def: Record) -> Option<String> {
    let checked = analysis.requirements.get_or_init(|| requirements(analysis).unwrap_or_default());
    checked.get(&def.id).cloned().or_else(|| {
        let predicates: Vec<Record> = def.value("Predicates").and_then(|_| def.get("Predicates").ok())?;
        let names: Vec<&str> = predicates.iter().filter(|it| !it.is_anonymous()).map(|it| it.name()).collect();
        (!names.is_empty() && names.len() == predicates.len()).then(|| names.join(", "))
    })
}

fn requirements(analysis: &Analysis) -> Option<FxHashMap<RecordId, String>> {
    let backend = analysis.is_target().then(|| Backend::new(&analysis.records))?.ok()?;
    let processors: Vec<&str> = backend.processors().map(|it| it.get("Name").unwrap_or(it.name())).collect();
    if processors.is_empty() {
        return None;
    }
    let rules = backend.rules().map(|rule| (rule.record, rule.requirement));
    let instructions = backend.instructions().map(|instruction| (instruction.record, instruction.requirement));
    let mut worded = FxHashMap::default();
    let all = rules.chain(instructions).map(|(record, requirement)| {
        (record.id, worded.entry(requirement).or_insert_with(|| in_words(requirement, &processors)).clone())
    });
    Some(all.collect())
}

fn in_words(requirement: Requirement, processors: &[&str]) -> String {
    let versions: Vec<Option<u8>> = (0..processors.len()).map(|it| requirement.least_version(it)).collect();
    let mut by_version: Vec<(u8, Vec<String>)> = Vec::new();
    let mut first = 0;
    for run in versions.chunk_by(|a, b| a == b) {
        let names = match &processors[first..first + run.len()] {
            _ if run.len() == processors.len() => "any processor".to_owned(),
            [start, _, ..] if first + run.len() == processors.len() && run.len() > 3 => format!("{start} or later"),
            [start, _, _, .., end] => format!("{start} to {end}"),
            few => few.join(", "),
        };
        first += run.len();
        let Some(version) = run[0] else { continue };
        match by_version.iter_mut().find(|(other, _)| *other == version) {
            Some((_, others)) => others.push(names),
            None => by_version.push((version, vec![names])),
        }
    }
    let alternatives = by_version.into_iter().map(|(version, names)| match version {
        0 => names.join(", "),
        _ => format!("{}, with version {}.{}", names.join(", "), version / 10, version % 10),
    });
    alternatives.collect::<Vec<_>>().join("; or ")
}
