//! `cargo xtask check-defs`: all that a build checks in the descriptions, without the build, and with every mistake.

#[path = "../../ptx-backend/build/template.rs"]
#[expect(dead_code, reason = "only the build script wants more than the errors")]
mod template;

use anyhow::{Result, bail, ensure};
use tdgen::codegen::Backend;
use tdgen::rules::RuleSet;

use crate::{WrongUsage, codegen};

pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), WrongUsage);
    let (records, mut mistakes) = match codegen::description_loader().load_file_past_errors(ptx_defs::ptx_root()) {
        Ok(read) => read,
        Err(error) => {
            eprintln!("{error}\n");
            bail!("the descriptions cannot be read");
        }
    };
    records.messages().for_each(|message| eprintln!("{message}\n"));
    let (in_target, in_rules) = rayon::join(|| Backend::mistakes(&records), || RuleSet::mistakes(&records));
    mistakes.extend(in_target.into_iter().chain(in_rules));
    mistakes.extend(records.derived_from("Accumulates").filter_map(|record| template::template(record).err()));
    mistakes.dedup_by(|later, earlier| later.position().is_some() && later.position() == earlier.position());
    if mistakes.is_empty() {
        mistakes.extend(Backend::new(&records)?.check_coverage(&RuleSet::new(&records)?).err());
    }
    mistakes.iter().for_each(|mistake| eprintln!("{mistake}\n"));
    match mistakes.len() {
        0 => {}
        1 => bail!("the descriptions have a mistake"),
        count => bail!("the descriptions have {count} mistakes"),
    }
    let [instructions, patterns, rules] = ["Instruction", "Pat", "IRRule"].map(|it| records.derived_from(it).count());
    println!("no mistake in {instructions} instructions, {patterns} further patterns and {rules} rules");
    Ok(())
}
