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
