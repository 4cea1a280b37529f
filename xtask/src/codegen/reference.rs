//! The instruction reference. Records whose names differ in a word share a row, which keeps it short enough to read.

#[path = "../../../ptx-backend/build/synopsis.rs"]
mod synopsis;

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};
use tdgen::codegen::Backend;
use tdgen::codegen::view::Requirement;
use tdgen::{Record, Records};

use self::synopsis::{accumulation, assembly, group, needs};

const TEMPLATE: &str = "instructions.md.tera";

struct Entry<'t> {
    record: Record<'t>,
    intrinsic: Option<&'t str>,
    example: String,
    requirement: Requirement<'t>,
}

impl Entry<'_> {
    fn name(&self) -> &str {
        match self.intrinsic {
            Some(name) => name.trim_start_matches("llvm.nvvm."),
            None => self.example.split(' ').find(|word| !word.starts_with('@')).unwrap_or_default(),
        }
    }
}

pub fn render(records: &Records, backend: &Backend) -> Result<String> {
    let gpus: Vec<&str> = backend.processors().map(|gpu| gpu.name()).collect();
    let mut entries = Vec::new();
    for it in backend.instructions().filter(|it| !it.record.get("isPseudo").unwrap_or(false)) {
        let intrinsic = it.name.starts_with("llvm.").then_some(it.name);
        entries.push(Entry { record: it.record, intrinsic, example: assembly(&it), requirement: it.requirement });
    }
    for (record, requirement) in backend.named_requirements().filter(|(record, _)| record.is_a("Accumulates")) {
        let (intrinsic, example) = (Some(record.get("LLVMName")?), accumulation(record.get("AsmString")?));
        entries.push(Entry { record, intrinsic, example, requirement });
    }
    let mut files = Vec::new();
    for (path, entries) in group(entries, |it| records.position(it.record.span()).file) {
        let source = fs::read_to_string(path)?;
        let about: Vec<&str> = source.lines().map_while(|line| line.strip_prefix("// ")).collect();
        let name = path.strip_prefix(ptx_defs::ptx_folder())?.to_string_lossy().replace('\\', "/");
        let (intrinsics, others) = entries.iter().partition(|it| it.intrinsic.is_some());
        let (intrinsics, others) = (rows(intrinsics, &gpus), rows(others, &gpus));
        files.push(json!({ "name": name, "about": about.join(" "), "intrinsics": intrinsics, "instructions": others }));
    }
    let mut context = tera::Context::new();
    context.insert("files", &files);
    let mut tera = tera::Tera::new();
    tera.add_raw_template(TEMPLATE, &fs::read_to_string(ptx_defs::folder().join("templates").join(TEMPLATE))?)?;
    Ok(tera.render(TEMPLATE, &context)?)
}

/// A name in which each word is one of several, with the index of the first record that it stands for.
type Row = (Vec<Vec<String>>, usize);

fn rows(instructions: Vec<&Entry>, gpus: &[&str]) -> Vec<Value> {
    // Of the overloads of an intrinsic, the first stands for all.
    let named = group(0..instructions.len(), |&index| instructions[index].name());
    let mut rows: Vec<Row> = Vec::new();
    for (_, alike) in group(named, |(_, records)| instructions[records[0]].requirement) {
        let words = |name: &str| name.replace('.', " .").split(' ').map(|word| vec![word.to_owned()]).collect();
        rows.extend(merge(alike.iter().map(|(name, records)| (words(name), records[0])).collect()));
    }
    rows.sort_by_key(|&(_, first)| first);
    let spell =
        |words: &Vec<String>| if let [word] = &words[..] { word.clone() } else { format!("{{{}}}", words.join(",")) };
    let row = |(words, first): &Row| {
        let (names, first) = (words.iter().map(spell).collect::<String>(), instructions[*first]);
        json!({ "names": names, "example": first.example, "needs": needs(first.requirement, gpus) })
    };
    rows.iter().map(row).collect()
}

/// Joins rows that differ in one word, or in having it, until no two do.
fn merge(mut rows: Vec<Row>) -> Vec<Row> {
    loop {
        let before = rows.len();
        for place in (0..rows.iter().map(|row| row.0.len()).max().unwrap_or(0)).rev() {
            rows = merge_at(rows, place);
        }
        if rows.len() == before {
            return rows;
        }
    }
}

fn merge_at(rows: Vec<Row>, place: usize) -> Vec<Row> {
    let without = |words: &[Vec<String>]| Some([words.get(..place)?, words.get(place + 1..)?].concat());
    let stems: Vec<_> = rows.iter().filter_map(|row| without(&row.0)).collect();
    let padded = rows.into_iter().map(|(mut words, first)| {
        if stems.contains(&words) {
            words.insert(place, vec![String::new()]);
        }
        (words, first)
    });
    let joined =
        group(padded, |(words, _)| without(words).ok_or_else(|| words.clone())).into_iter().map(|(_, alike)| {
            let mut joined = alike[0].clone();
            alike[1..].iter().for_each(|(words, _)| joined.0[place].extend_from_slice(&words[place]));
            joined.0.retain(|words| words != &[""]);
            joined
        });
    joined.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_merged_only_where_every_combination_exists() {
        let row = |name: &str| (name.split(' ').map(|word| vec![word.to_owned()]).collect(), 0);
        let names = ["add rn f", "add rn ftz f", "add rz f", "add rz ftz f", "mul rn d"];
        let merged = merge(names.map(row).into());
        let spelled = |row: &Row| row.0.iter().map(|words| words.join(",")).collect::<Vec<String>>().join(" ");
        assert_eq!(merged.iter().map(spelled).collect::<Vec<String>>(), ["add rn,rz ,ftz f", "mul rn d"]);
    }
}
