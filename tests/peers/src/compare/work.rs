//! Counts what kernels do in the simulator, from our PTX and from our peers'. `cargo xtask bench` writes the files.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use ptx_sim::Module;

use super::outcome::{Outcome, Precision};
use super::{Builds, PATIENCE};

/// The ending of each peer's files, and what to call it.
const PEERS: [(&str, &str); 2] = [("llvm", "LLVM"), ("nvvm", "libNVVM")];

/// PTX instructions and accesses to local memory.
type Work = [u64; 2];

pub fn run(arguments: &[String]) -> Result<()> {
    let [folder] = arguments else { bail!("use `cargo xtask bench`") };
    let mut files: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "ours"));
    files.sort();
    for (ending, peer) in PEERS {
        let mut rows: Vec<[Work; 2]> = Vec::new();
        for ours in files.iter().filter(|ours| ours.with_extension(ending).is_file()) {
            rows.extend(measure(ours, &ours.with_extension(ending))?);
        }
        ensure!(!rows.is_empty() || ending != "llvm", "no kernel could be run");
        report(peer, &rows);
    }
    Ok(())
}

/// Our work and the peer's, for each kernel for which arguments can be guessed.
fn measure(ours: &Path, theirs: &Path) -> Result<Vec<[Work; 2]>> {
    let their_text = fs::read_to_string(theirs)?;
    let Ok(theirs) = Module::parse(&their_text) else { return Ok(Vec::new()) };
    let ours = vec![("optimised", Module::parse(&fs::read_to_string(ours)?)?)];
    let builds = Builds { precision: Precision::Close, their_text, theirs, ours };
    let mut rows = Vec::new();
    for kernel in builds.theirs.kernels() {
        let Ok(trials) = builds.find_trials(&kernel.name) else { continue };
        let mut row = [Work::default(); 2];
        for trial in &trials {
            for (total, module) in row.iter_mut().zip([&builds.ours[0].1, &builds.theirs]) {
                let counts = Outcome::of(trial, module, PATIENCE)?.counts;
                *total = [total[0] + counts.instructions, total[1] + counts.local.loads + counts.local.stores];
            }
        }
        rows.push(row);
    }
    Ok(rows)
}

fn report(peer: &str, rows: &[[Work; 2]]) {
    if rows.is_empty() {
        return println!("in the simulator, no kernel of {peer}'s could be run");
    }
    let ratios = rows.iter().map(|[ours, theirs]| ours[0] as f64 / theirs[0] as f64);
    let mean = (ratios.clone().map(f64::ln).sum::<f64>() / rows.len() as f64).exp();
    let [ours, theirs] = [0, 1].map(|side| rows.iter().map(|row| row[side][1]).sum::<u64>());
    println!(
        "in the simulator, {} kernels: steps over {peer}'s {mean:.3} (geometric mean), {:.2} at worst; \
         local accesses {ours} against {theirs}",
        rows.len(),
        ratios.fold(0.0, f64::max),
    );
}
