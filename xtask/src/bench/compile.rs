//! ptxc beside llc and libNVVM on a folder of IR: the time to PTX and to machine code, and how good that code is.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::machine_code::{Assembler, MachineCode};
use super::nvvm::Nvvm;
use super::{best_costs, measure};
use crate::tools;

const ROUNDS: usize = 3;

struct Case {
    path: PathBuf,
    gpu: String,
    version: String,
}

struct Bench {
    ptxc: PathBuf,
    llc: PathBuf,
    scratch: tempfile::TempDir,
}

/// Times are CPU seconds without start-up.
struct Row {
    /// ptxc, llc -O3, llc -O0.
    times: [f64; 3],
    /// From ptxc and from llc -O3.
    code: [MachineCode; 2],
    nvvm: Option<f64>,
}

pub(super) fn run(folder: &Path) -> Result<()> {
    let cases = cases(folder)?;
    let bench = Bench {
        ptxc: tools::release_binary("ptx-backend", "ptxc")?,
        llc: tools::llvm_tool("llc")?,
        scratch: tempfile::tempdir()?,
    };
    let (assembler, nvvm) = (Assembler::new()?, Nvvm::new()?);
    let empty = Case::of(bench.scratch.path().join("empty.ll"));
    fs::write(&empty.path, "")?;
    let start_up = bench.times(&empty, 3 * ROUNDS)?;

    let mut rows = Vec::new();
    for case in &cases {
        let times = bench.times(case, ROUNDS)?;
        let [ours, theirs] =
            ["ours", "tuned"].map(|name| assembler.assemble(&bench.scratch.path().join(name), &case.gpu));
        let times = std::array::from_fn(|tool| (times[tool] - start_up[tool]).max(0.0));
        rows.push(Row { times, code: [ours?, theirs?], nvvm: nvvm.time(&case.path, &case.gpu, ROUNDS)? });
    }
    println!("{} files; CPU time, best of {ROUNDS} runs, without start-up", rows.len());
    println!("start-up: ptxc {:.1} ms, llc {:.1} ms", start_up[0] * 1e3, start_up[1] * 1e3);
    report(&rows);
    bench.latency()
}

/// The rows of the folder's `cases.tsv` (file, GPU, PTX version), or else its `.ll` files.
fn cases(folder: &Path) -> Result<Vec<Case>> {
    let row = |line: &str| match line.split('\t').collect::<Vec<&str>>()[..] {
        [file, gpu, version, ..] => Some(Case { path: folder.join(file), gpu: gpu.into(), version: version.into() }),
        _ => None,
    };
    let cases: Vec<Case> = match fs::read_to_string(folder.join("cases.tsv")) {
        Ok(list) => {
            list.lines().map(row).collect::<Option<Vec<Case>>>().context("a row of cases.tsv has too few columns")?
        }
        Err(_) => tools::files_below(folder, "ll")?.into_iter().map(Case::of).collect(),
    };
    ensure!(!cases.is_empty(), "there is no IR in {}", folder.display());
    Ok(cases)
}

fn report(rows: &[Row]) {
    let total = |of: &dyn Fn(&Row) -> f64| rows.iter().map(of).sum::<f64>();
    let [ours, tuned, quick] = [0, 1, 2].map(|tool| total(&|row| row.times[tool]));
    println!(
        "to PTX:   ptxc {ours:.3} s; llc -O3 {tuned:.3} s, {:.1}x; llc -O0 {quick:.3} s, {:.1}x",
        tuned / ours,
        quick / ours
    );

    let (accepted, theirs) =
        (rows.iter().filter(|row| row.nvvm.is_some()).count(), total(&|row| row.nvvm.unwrap_or(0.0)));
    let on_those = total(&|row| row.nvvm.map_or(0.0, |_| row.times[0]));
    match accepted {
        0 => println!("          libNVVM accepts none of the files"),
        _ => println!(
            "          on the {accepted} that libNVVM accepts: ptxc {on_those:.3} s; libNVVM {theirs:.3} s, {:.1}x",
            theirs / on_those
        ),
    }

    let [ours, tuned] = [0, 1].map(|tool| total(&|row| row.times[tool] + row.code[tool].seconds));
    println!("to cubin: ptxc and ptxas {ours:.2} s; llc -O3 and ptxas {tuned:.2} s, {:.2}x", tuned / ours);
    let instructions = rows.iter().map(|row| row.code.each_ref().map(|code| code.instructions)).collect();
    let registers = rows.iter().map(|row| row.code.each_ref().map(|code| code.registers)).collect();
    let measures: [(&str, Vec<[usize; 2]>); 2] = [("instructions", instructions), ("registers", registers)];
    for (name, counts) in measures {
        let ratios = counts.iter().map(|&[ours, theirs]| ours.max(1) as f64 / theirs.max(1) as f64);
        let mean = (ratios.clone().map(f64::ln).sum::<f64>() / rows.len() as f64).exp();
        println!("SASS {name} over llc -O3's: {mean:.3} (geometric mean), {:.2} at worst", ratios.fold(0.0, f64::max));
    }
}

impl Case {
    fn of(path: PathBuf) -> Self {
        Self { path, gpu: "sm_80".into(), version: "ptx80".into() }
    }
}

impl Bench {
    fn command(&self, tool: &Path, case: &Case, level: &str, output: &str) -> Command {
        let mut command = Command::new(tool);
        command.arg(&case.path).args([
            "-mtriple=nvptx64-nvidia-cuda",
            &format!("-mcpu={}", case.gpu),
            &format!("-mattr=+{}", case.version),
        ]);
        command.args([level, "-o"]).arg(self.scratch.path().join(output));
        command
    }

    fn times(&self, case: &Case, rounds: usize) -> Result<[f64; 3]> {
        let runs = [(&self.ptxc, "-O3", "ours"), (&self.llc, "-O3", "tuned"), (&self.llc, "-O0", "quick")];
        let commands = runs.map(|(tool, level, output)| self.command(tool, case, level, output));
        Ok(best_costs(commands, rounds)?.map(|cost| cost.cpu.as_secs_f64()))
    }

    fn latency(&self) -> Result<()> {
        let saxpy = Case::of(tools::project_root().join("examples/saxpy.ll"));
        let mut example = tools::cargo();
        example.args(["run", "--quiet", "--release", "--package", "ptx-backend", "--example", "latency"]);
        let output = example.arg(&saxpy.path).arg(&saxpy.gpu).output()?;
        let ours: f64 = String::from_utf8_lossy(&output.stdout)
            .trim()
            .parse()
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        let runs = (0..3 * ROUNDS)
            .map(|_| Ok(measure(&mut self.command(&self.llc, &saxpy, "-O3", "tuned"))?.cpu.as_secs_f64() * 1e6));
        let theirs = runs.collect::<Result<Vec<f64>>>()?.into_iter().fold(f64::MAX, f64::min);
        println!("saxpy: {ours:.1} us in process; an llc process {theirs:.0} us, {:.0}x", theirs / ours);
        Ok(())
    }
}
