//! ptxc beside LLVM and libNVVM on a folder of IR: the time to PTX and to machine code, and the work of that code.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::machine_code::{MachineCode, assemble};
use super::nvvm::Nvvm;
use super::{best_costs, measure};
use crate::tools;

const ROUNDS: usize = 3;

#[derive(Clone)]
struct Case {
    path: PathBuf,
    gpu: String,
    version: String,
}

struct Bench {
    ptxc: PathBuf,
    llc: PathBuf,
    opt: PathBuf,
    scratch: tempfile::TempDir,
}

/// Times are CPU seconds without start-up.
struct Row {
    /// ptxc, llc -O3, llc -O0, opt -O3, and llc -O3 on what that leaves.
    times: [f64; 5],
    /// From ptxc, and from opt and llc.
    code: [MachineCode; 2],
    nvvm: Option<(f64, MachineCode)>,
}

pub(super) fn run(folder: &Path) -> Result<()> {
    let cases = cases(folder)?;
    let bench = Bench {
        ptxc: tools::release_binary("ptx-backend", "ptxc")?,
        llc: tools::llvm_tool("llc")?,
        opt: tools::llvm_tool("opt")?,
        scratch: tempfile::tempdir()?,
    };
    let (ptxas, nvvm) = (tools::ptxas()?, Nvvm::new()?);
    let empty = Case::of(bench.scratch.path().join("empty.ll"));
    fs::write(&empty.path, "")?;
    let start_up = bench.times(&empty, 3 * ROUNDS)?;

    let mut rows = Vec::new();
    for (number, case) in cases.iter().enumerate() {
        let times = bench.times(case, ROUNDS)?;
        let times = std::array::from_fn(|tool| (times[tool] - start_up[tool]).max(0.0));
        let kept = |name: &str| bench.scratch.path().join(format!("{number}.{name}"));
        ["ours", "llvm"].into_iter().try_for_each(|name| fs::rename(bench.scratch.path().join(name), kept(name)))?;
        let code = |name: &str| assemble(&ptxas, &kept(name), &case.gpu);
        let nvvm = nvvm.time(&case.path, &kept("nvvm"), &case.gpu, ROUNDS)?;
        let nvvm = nvvm.map(|seconds| code("nvvm").map(|code| (seconds, code))).transpose()?;
        rows.push(Row { times, code: [code("ours")?, code("llvm")?], nvvm });
    }
    println!("{} files; CPU time, best of {ROUNDS} runs, without start-up", rows.len());
    println!("start-up: ptxc {:.1} ms, llc {:.1} ms", start_up[0] * 1e3, start_up[1] * 1e3);
    report(&rows);
    crate::test::beside_peers("work", &[], &[bench.scratch.path().to_string_lossy().into()])?;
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
    let [ours, tuned, quick, opt, after_opt] = [0, 1, 2, 3, 4].map(|tool| total(&|row| row.times[tool]));
    println!("to PTX:   ptxc {ours:.3} s");
    for (peer, theirs) in [("llc -O3", tuned), ("llc -O0", quick), ("opt -O3 and llc -O3", opt + after_opt)] {
        println!("          {peer} {theirs:.3} s, {:.1}x", theirs / ours);
    }
    let accepted: Vec<(&Row, &(f64, MachineCode))> =
        rows.iter().filter_map(|row| Some((row, row.nvvm.as_ref()?))).collect();
    let (on_those, theirs) =
        accepted.iter().fold((0.0, 0.0), |sum, (row, nvvm)| (sum.0 + row.times[0], sum.1 + nvvm.0));
    match accepted.len() {
        0 => println!("          libNVVM accepts none of the files"),
        count => {
            println!("          libNVVM, on the {count} that it accepts, {theirs:.3} s, {:.1}x", theirs / on_those)
        }
    }

    let [assembled, theirs] = [0, 1].map(|tool| total(&|row| row.code[tool].seconds));
    let (ours, theirs) = (ours + assembled, opt + after_opt + theirs);
    println!("to cubin: ptxc and ptxas {ours:.2} s; opt, llc and ptxas {theirs:.2} s, {:.2}x", theirs / ours);
    report_resources("LLVM", &rows.iter().map(|row| row.code.each_ref()).collect::<Vec<_>>());
    if !accepted.is_empty() {
        report_resources("libNVVM", &accepted.iter().map(|(row, nvvm)| [&row.code[0], &nvvm.1]).collect::<Vec<_>>());
    }
}

fn report_resources(peer: &str, pairs: &[[&MachineCode; 2]]) {
    let ratios = pairs.iter().map(|[ours, theirs]| ours.registers.max(1) as f64 / theirs.registers.max(1) as f64);
    let mean = (ratios.clone().map(f64::ln).sum::<f64>() / pairs.len() as f64).exp();
    let [ours, theirs] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side].stack_bytes).sum::<usize>());
    println!(
        "after ptxas: registers over {peer}'s {mean:.3} (geometric mean), {:.2} at worst; stack {ours} bytes against {theirs}",
        ratios.fold(0.0, f64::max)
    );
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

    fn times(&self, case: &Case, rounds: usize) -> Result<[f64; 5]> {
        let optimised = Case { path: self.scratch.path().join("module.bc"), ..case.clone() };
        let runs = [
            (&self.ptxc, case, "-O3", "ours"),
            (&self.llc, case, "-O3", "tuned"),
            (&self.llc, case, "-O0", "quick"),
            (&self.opt, case, "-O3", "module.bc"),
            (&self.llc, &optimised, "-O3", "llvm"),
        ];
        let commands = runs.map(|(tool, case, level, output)| self.command(tool, case, level, output));
        Ok(best_costs(commands, rounds)?.map(|cost| cost.cpu.as_secs_f64()))
    }

    fn latency(&self) -> Result<()> {
        let saxpy = Case::of(tools::project_root().join("examples/saxpy.ll"));
        let mut example = tools::cargo();
        example.args(["run", "--quiet", "--release", "--package", "ptx-backend", "--example", "latency"]);
        let output = example.arg(&saxpy.gpu).args([&saxpy.path; 2]).output()?;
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
