//! Reads the inputs of an `Accumulates` record, and makes inline assembly of its assembly string.

use std::fmt::Write;

use tdgen::{Dag, Error, Record, Value};

pub struct Input<'t> {
    pub name: &'t str,
    pub ty: Record<'t>,
    /// More than one for a tuple.
    pub count: usize,
    /// The least, the greatest and the step between.
    pub constant: Option<[i64; 3]>,
}

pub fn inputs(record: Record<'_>) -> Result<Vec<Input<'_>>, Error> {
    let input = |argument| match argument {
        (Value::Record(it), Some(name)) if it.is_a("Immediate") => {
            let constant = match it.get("Step")? {
                step @ 1.. => Some([it.get("Least")?, it.get("Greatest")?, step]),
                _ => return Err(record.error(format!("the step of `${name}` must be positive"))),
            };
            Ok(Input { name, ty: it.get("Type")?, count: 1, constant })
        }
        (Value::Record(it), Some(name)) if it.is_a("Tuple") => {
            Ok(Input { name, ty: it.get::<Record>("Element")?.get("VT")?, count: it.get("Count")?, constant: None })
        }
        (Value::Record(it), Some(name)) if it.is_a("Type") => {
            Ok(Input { name, ty: it.get("VT")?, count: 1, constant: None })
        }
        (_, Some(name)) => Err(record.error(format!("`${name}` is not a `Type`, a `Tuple` or an `Immediate`"))),
        (_, None) => Err(record.error("each input needs a `$name`")),
    };
    record.get::<Dag>("InOperandList")?.args().map(input).collect()
}

/// As inline assembly has it, with the inputs numbered from zero. The run and its size keep their names.
pub fn template(record: Record) -> Result<String, Error> {
    let inputs = inputs(record)?;
    let mut pieces = record.get::<&str>("AsmString")?.split('$');
    let (mut template, mut printed) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(piece.len());
        let (name, rest) = piece.strip_prefix('{').and_then(|it| it.split_once('}')).unwrap_or(piece.split_at(end));
        match inputs.iter().position(|input| input.name == name) {
            Some(index) => {
                let first: usize = inputs[..index].iter().map(|input| input.count).sum();
                let numbers: Vec<String> = (first..first + inputs[index].count).map(|it| format!("${it}")).collect();
                template +=
                    &if let [only] = &numbers[..] { only.clone() } else { format!("{{{}}}", numbers.join(", ")) };
            }
            None if name == "d" || name == "n" => _ = write!(template, "${{{name}}}"),
            None => return Err(record.error(format!("the assembly string names `${name}`, which is no operand"))),
        }
        printed.push(name);
        template += rest;
    }
    match inputs.iter().find(|input| !printed.contains(&input.name)) {
        Some(input) => Err(record.error(format!("`${}` is missing from the assembly string", input.name))),
        None => Ok(template + ";"),
    }
}
