//! Turns the `IRIntrinsic` records into a function from a name to its lowering and its types.

use std::collections::HashSet;

use tdgen::{Error, Record, Records};

pub fn generate(records: &Records) -> Result<String, Error> {
    let (mut arms, mut known) = (String::new(), HashSet::new());
    for record in records.derived_from("IRIntrinsic") {
        let names: Vec<&str> = record.get("Names")?;
        if let Some(name) = names.iter().find(|&&name| !known.insert(name)) {
            return Err(record.error(format!("`llvm.{name}` is described twice")));
        }
        let names: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
        let wants = record.get::<Vec<Record>>("Types")?.into_iter().map(|ty| ty.get("Want"));
        let wants = wants.collect::<Result<Vec<&str>, Error>>()?.join(", ");
        let lowering: &str = record.get("Lowering")?;
        arms += &format!("        {} => (Lowering::{lowering}, &[{wants}]),\n", names.join(" | "));
    }
    Ok(format!(
        "/// `stem` lacks `llvm.` and the types that it is overloaded on.
pub(super) fn spelled(stem: &str) -> Option<(Lowering, Wants)> {{
    Some(match stem {{
{arms}        _ => return None,
    }})
}}
"
    ))
}
