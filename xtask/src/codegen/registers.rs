//! Renders the register file and the register calling conventions, for a number of registers of each size.

use std::fs;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Mode, refresh};
use crate::{WrongUsage, tools};

const COUNTS: RangeInclusive<u32> = 8..=65_536;

/// The prefix of the registers of one size, their alignment, and their classes with the type of each.
type File = (&'static str, u32, &'static [(&'static str, &'static str)]);

const FILES: [File; 4] = [
    ("P", 8, &[("RegPred", "i1")]),
    ("RH", 16, &[("RegI16", "i16")]),
    ("R", 32, &[("RegI32", "i32"), ("RegF32", "f32")]),
    ("RD", 64, &[("RegI64", "i64"), ("RegF64", "f64")]),
];

pub fn run(arguments: &[String]) -> Result<()> {
    write(Mode::Write, parse(arguments.iter().map(String::as_str)).ok_or(WrongUsage)?)
}

/// Keeps the counts that the first line of the register file records.
pub(super) fn refresh_as_recorded(mode: Mode) -> Result<()> {
    let text = fs::read_to_string(tools::project_root().join("defs/ptx/registers.td"))?;
    let recorded = text.split('`').nth(1).and_then(|command| command.strip_prefix("cargo xtask registers "));
    let counts = recorded.and_then(|counts| parse(counts.split(' ')));
    write(mode, counts.context("defs/ptx/registers.td does not record its counts; run `cargo xtask registers`")?)
}

fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Option<[u32; 4]> {
    let counts: Option<Vec<u32>> = words.map(|word| word.parse().ok().filter(|count| COUNTS.contains(count))).collect();
    counts?.try_into().ok()
}

fn write(mode: Mode, counts: [u32; 4]) -> Result<()> {
    let (registers, conventions) = (render("registers", counts)?, render("conventions", counts)?);
    refresh(mode, "defs/ptx/registers.td", &registers)?;
    refresh(mode, "defs/ptx/conventions.td", &conventions)
}

fn render(name: &str, counts: [u32; 4]) -> Result<String> {
    let file = |((prefix, alignment, classes), count): (File, u32)| {
        let (names, types): (Vec<&str>, Vec<&str>) = classes.iter().copied().unzip();
        json!({ "prefix": prefix, "alignment": alignment, "classes": names, "types": types, "count": count, "results": (count / 10).max(1) })
    };
    let files: Vec<Value> = FILES.into_iter().zip(counts).map(file).collect();
    let template = fs::read_to_string(ptx_defs::folder().join(format!("templates/{name}.td.tera")))?;
    let context = tera::Context::from_serialize(&json!({ "counts": counts, "files": files }))?;
    Ok(tera::Tera::one_off(&template, &context, false)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_four_numbers_in_range() {
        assert_eq!(parse("8 9 128 65536".split(' ')), Some([8, 9, 128, 65_536]));
        for wrong in ["8 8 8", "8 8 8 8 8", "7 8 8 8", "8 8 8 65537", "8 8 many 8", "8 -8 8 8"] {
            assert_eq!(parse(wrong.split(' ')), None, "{wrong}");
        }
    }

    #[test]
    fn results_get_a_tenth_of_each_file_and_at_least_one() -> Result<()> {
        let counts = [8, 19, 128, 1000];
        let text = format!("include \"Target.td\"\n{}{}", render("registers", counts)?, render("conventions", counts)?);
        let records = tdgen::codegen::loader().load_str("files.td", &text)?;
        tdgen::codegen::Backend::new(&records)?;
        let bounds = |convention| -> Result<Vec<_>> {
            let mut bounds = Vec::new();
            for action in records.def(convention).context("no convention")?.get::<Vec<tdgen::Record>>("Actions")? {
                let list: Vec<tdgen::Record> = action.get::<tdgen::Record>("SubAction")?.get("RegList")?;
                bounds.push(format!("{}-{}", list[0].name(), list[list.len() - 1].name()));
            }
            Ok(bounds)
        };
        assert_eq!(bounds("RetCC_PTX")?, ["P0-P0", "RH0-RH0", "R0-R11", "RD0-RD99"]);
        assert_eq!(bounds("CC_PTX")?, ["P1-P7", "RH1-RH18", "R12-R127", "RD100-RD999"]);
        Ok(())
    }
}
