//! What the tests of the descriptions share: making calls, and telling from `--explain` which record was selected.

pub mod calls;

use std::collections::BTreeSet;

use ptx_backend::Options;
use tdgen::Record;
use tdgen::codegen::view::{Instruction, Rule};

/// PTX, or an error. A record that wrongly requires too much leaves no note, so the error names those that a new GPU
/// selects for the function at fault.
pub fn compile(ir: &str, options: &Options) -> Result<String, String> {
    ptx_backend::compile(ir, options).map(|output| output.ptx).map_err(|error| {
        let suspects = error.location().and_then(|location| records_on_a_new_gpu(ir, location.line, options));
        format!("{error}{}", suspects.unwrap_or_default())
    })
}

fn records_on_a_new_gpu(ir: &str, line: usize, options: &Options) -> Option<String> {
    let head = ir.lines().take(line).filter(|line| line.starts_with("define")).last()?;
    let name = head.split_once('@')?.1.split_once('(')?.0;
    let mut options = options.clone();
    (options.gpu, options.ptx_version, options.explain) = ("sm_100a".to_owned(), None, true);
    let ptx = ptx_backend::compile(ir, &options).ok()?.ptx;
    let body = ptx.rsplit_once(&format!(" {name}("))?.1.split_once("\n}")?.0;
    let notes: BTreeSet<&str> = body.lines().filter_map(|line| Some(line.rsplit_once("\t// ")?.1)).collect();
    Some(format!("\non sm_100a `{name}` selects {}", Vec::from_iter(notes).join(", ")))
}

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
