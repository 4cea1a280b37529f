//! Turns the `Accumulates` records into a table for `src/expand/lower/accumulate.rs`, and documents each.

use std::fmt::Write;

use tdgen::codegen::Backend;
use tdgen::{Error, Record};

use crate::intrinsics::{Pool, alternatives};
use crate::synopsis;
use crate::template::{Input, inputs, template};

pub struct Accumulations<'t> {
    pub table: String,
    /// For each record, its intrinsic and a paragraph of that one's documentation.
    pub paragraphs: Vec<(&'t str, String)>,
}

pub fn describe<'t>(backend: &'t Backend) -> Result<Accumulations<'t>, Error> {
    let gpus: Vec<&str> = backend.processors().map(|gpu| gpu.name()).collect();
    let (mut runs, mut lists) = (Pool::default(), Pool::default());
    let (mut forms, mut paragraphs) = (String::new(), Vec::new());
    for (record, requirement) in backend.named_requirements().filter(|(record, _)| record.is_a("Accumulates")) {
        let (name, assembly, run): (&str, &str, Record) =
            (record.get("LLVMName")?, record.get("AsmString")?, record.get("Run")?);
        let (element, step): (Record, usize) = (run.get::<Record>("Element")?.get("VT")?, run.get("Step")?);
        let sizes: Vec<usize> = run.get("Sizes")?;
        let inputs = inputs(record)?;
        let template = template(record)?;

        let register = alternatives(&[element]);
        let arguments: Vec<String> = inputs.iter().map(Input::signature).collect();
        let signature = format!("(d: [{register}; n / {step}], {}) -> [{register}; n / {step}]", arguments.join(", "));
        let (shown, needs) = (synopsis::accumulation(assembly), synopsis::needs(requirement, &gpus));
        paragraphs
            .push((name, format!("\n`{signature}`\\\nis `{shown}`, which needs {needs}. `n` is in {sizes:?}.\n")));

        let run = runs.add(format!("Run {{ element: {:?}, step: {step}, sizes: &{sizes:?} }}", element.name()));
        let operands: String = inputs.iter().map(|input| input.rust().repeat(input.count)).collect();
        let list = lists.add(format!("Inputs {{ signature: {signature:?}, operands: &[{operands}] }}"));
        let requirement = requirement.number();
        _ = writeln!(forms, "Form({name:?}, &RUNS[{run}], &INPUTS[{list}], {template:?}, Requirement({requirement})),");
    }
    let table = format!(
        "static RUNS: [Run; {}] = [{}];\nstatic INPUTS: [Inputs; {}] = [{}];\nstatic FORMS: &[Form] = &[{forms}];\n",
        runs.items.len(),
        runs.items.join(",\n"),
        lists.items.len(),
        lists.items.join(",\n"),
    );
    Ok(Accumulations { table, paragraphs })
}

impl Input<'_> {
    fn rust(&self) -> String {
        format!("({:?}, {:?}),", self.ty.name(), self.constant)
    }

    fn signature(&self) -> String {
        let (name, ty) = (self.name, alternatives(&[self.ty]));
        match self.constant {
            Some([least, greatest, step]) if least + step == greatest => {
                format!("{name}: const {ty} = {least} | {greatest}")
            }
            Some([least, greatest, _]) => format!("{name}: const {ty} in {least}..={greatest}"),
            None if self.count > 1 => format!("{name}: [{ty}; {}]", self.count),
            None => format!("{name}: {ty}"),
        }
    }
}
