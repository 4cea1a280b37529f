//! What the tests of the descriptions share: making calls, and telling from `--explain` which record was selected.

pub mod calls;

use tdgen::Record;
use tdgen::codegen::view::{Instruction, Rule};

/// The file and the line of a record.
pub fn origin(record: Record) -> String {
    let position = record.records().position(record.span());
    format!("{}:{}", position.file.file_name().unwrap_or_default().display(), position.line)
}

/// The overloads that one `def` makes share their note, so the text must be this record's too.
pub fn was_chosen(line: &str, rule: &Rule, instruction: &Instruction) -> bool {
    let Some((code, note)) = line.split_once("\t// ") else { return false };
    let template = instruction.print(|_, _| "\0".to_owned());
    let has_text = template.split('\0').try_fold(code, |rest, text| Some(rest.split_once(text)?.1)).is_some();
    has_text && code.matches(',').count() == template.matches(',').count() && note.ends_with(&origin(rule.record))
}

/// PTX takes modifiers in any order, but for those of which there are several: types, spaces and layouts.
pub fn canonical(opcode: &str) -> String {
    let keeps_place = |word: &&str| {
        let is_type = word.trim_start_matches(['b', 's', 'u', 'f', 't', 'e']).starts_with(|c: char| c.is_ascii_digit());
        is_type || ["global", "shared", "shared::cluster", "row", "col"].contains(word)
    };
    let opcode = opcode.replace("shared::cta", "shared");
    let mut words = opcode.split('.');
    let mnemonic = words.next().unwrap_or_default();
    let (ordered, mut others): (Vec<&str>, Vec<&str>) = words.partition(keeps_place);
    others.sort_unstable();
    [vec![mnemonic], others, ordered].concat().join(".")
}
