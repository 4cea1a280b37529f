//! Runs ptxc, LLVM and libNVVM on each input, and then ptxas on what they write.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::inputs::Case;
use super::machine_code::{MachineCode, assemble};
use super::{best_costs, measure, nvvm};
use crate::tools;

pub(super) const ROUNDS: usize = 5;

pub(super) struct Bench {
    ptxc: PathBuf,
    llc: PathBuf,
    opt: PathBuf,
    ptxas: PathBuf,
    scratch: tempfile::TempDir,
}

/// CPU seconds without start-up.
#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub ptxc: f64,
    pub opt: f64,
    /// These three read the bitcode that opt leaves.
    pub ptxc_after_opt: f64,
    pub llc: f64,
    pub quick_llc: f64,
}

/// Our code and a peer's, from the same input.
pub(super) struct Contest {
    /// To PTX.
    pub seconds: [f64; 2],
    pub code: [MachineCode; 2],
    /// For each kernel that the simulator could run.
    pub work: Vec<[Work; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Work {
    pub steps: u64,
    pub local_accesses: u64,
}

pub(super) struct Measured {
    pub group: String,
    pub bytes: u64,
    pub times: Times,
    pub llvm: Contest,
    /// If it accepts the input.
    pub nvvm: Option<Contest>,
}

/// CPU seconds from a file to a cubin.
pub(super) struct OneKernel {
    pub file: String,
    pub kernels: usize,
    pub whole: f64,
    /// The mean over [`OneKernel::SAMPLES`] of its kernels.
    pub entry: f64,
}

impl OneKernel {
    pub const SAMPLES: usize = 5;
}

impl Bench {
    pub fn new(ptxc: PathBuf) -> Result<Self> {
        let (llc, opt) = (tools::llvm_tool("llc")?, tools::llvm_tool("opt")?);
        let bench = Self { ptxc, llc, opt, ptxas: tools::ptxas()?, scratch: tempfile::tempdir()? };
        fs::write(bench.file("empty.ll"), "")?;
        Ok(bench)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn command(&self, tool: &Path, case: &Case, inputs: &[PathBuf], level: &str, output: &str) -> Command {
        let mut command = Command::new(tool);
        command.args(inputs).arg("-mtriple=nvptx64-nvidia-cuda");
        command.args([format!("-mcpu={}", case.gpu), format!("-mattr=+{}", case.version)]);
        command.args([level, "-o"]).arg(self.file(output));
        command
    }

    /// CPU seconds less those for an empty input. That is run right beside each, as the machine's speed drifts by more
    /// than a small input takes.
    fn net_times<const N: usize>(&self, case: &Case, mut commands: [Command; N]) -> Result<[f64; N]> {
        let mut samples = [const { Vec::new() }; N];
        for _ in 0..ROUNDS {
            for (samples, command) in samples.iter_mut().zip(&mut commands) {
                let tool = Path::new(command.get_program());
                let start_up = measure(&mut self.command(tool, case, &[self.file("empty.ll")], "-O3", "empty.out"))?;
                samples.push(measure(command)?.cpu.saturating_sub(start_up.cpu));
            }
        }
        Ok(samples.map(|mut samples| samples.select_nth_unstable(ROUNDS / 2).1.as_secs_f64()))
    }

    fn times(&self, case: &Case) -> Result<Times> {
        let (given, optimised) = ([case.path.clone()], [self.file("optimised.bc")]);
        let commands = [
            self.command(&self.ptxc, case, &given, "-O3", "ours.ptx"),
            self.command(&self.opt, case, &given, "-O3", "optimised.bc"),
            self.command(&self.ptxc, case, &optimised, "-O3", "unused.ptx"),
            self.command(&self.llc, case, &optimised, "-O3", "llvm.ptx"),
            self.command(&self.llc, case, &optimised, "-O0", "unused.ptx"),
        ];
        let [ptxc, opt, ptxc_after_opt, llc, quick_llc] = self.net_times(case, commands)?;
        Ok(Times { ptxc, opt, ptxc_after_opt, llc, quick_llc })
    }

    pub fn measure(&self, case: &Case) -> Result<Measured> {
        eprintln!("measuring {}", case.path.display());
        let times = self.times(case)?;
        let llvm = self.contest(case, "llvm.ptx", [times.ptxc, times.opt + times.llc])?;
        let nvvm = self.against_nvvm(case)?;
        Ok(Measured { group: case.group.clone(), bytes: fs::metadata(&case.path)?.len(), times, llvm, nvvm })
    }

    /// Both link the front end's own modules with libdevice, if the case has them.
    fn against_nvvm(&self, case: &Case) -> Result<Option<Contest>> {
        let library = (!case.modules.is_empty()).then(nvvm::libdevice).transpose()?;
        let modules = if library.is_some() { &case.modules[..] } else { std::slice::from_ref(&case.path) };
        let theirs = nvvm::time(modules, library.as_deref(), &self.file("nvvm.ptx"), &case.gpu, ROUNDS)?;
        let Some(theirs) = theirs else { return Ok(None) };
        let mut ptxc = self.command(&self.ptxc, case, modules, "-O3", "ours.ptx");
        // libNVVM fuses by default.
        ptxc.arg("-fp-contract=fast").args(library.iter().flat_map(|path| ["--link".as_ref(), path.as_os_str()]));
        let [ours] = self.net_times(case, [ptxc])?;
        self.contest(case, "nvvm.ptx", [ours, theirs]).map(Some)
    }

    /// Between the PTX that ptxc wrote last and the `peer`'s file.
    fn contest(&self, case: &Case, peer: &str, seconds: [f64; 2]) -> Result<Contest> {
        let files = [self.file("ours.ptx"), self.file(peer)];
        let code = [assemble(&self.ptxas, &files[0], &case.gpu)?, assemble(&self.ptxas, &files[1], &case.gpu)?];
        let mut simulator = tools::cargo();
        simulator
            .args(["run", "--quiet", "--package", "ptx-peers", "--", "work"])
            .arg(self.file("llvm.ptx"))
            .args(files);
        let row = |line: &str| {
            let numbers: Vec<u64> = line.split(' ').map(|it| it.parse().ok()).collect::<Option<_>>()?;
            let [a, b, c, d] = numbers.try_into().ok()?;
            Some([[a, b], [c, d]].map(|[steps, local_accesses]| Work { steps, local_accesses }))
        };
        let work = tools::output_of(&mut simulator)?.lines().map(row).collect::<Option<_>>();
        Ok(Contest { seconds, code, work: work.context("the simulator's counts are malformed")? })
    }

    /// What `--entry` saves in the file with the most kernels, if any has several.
    pub fn one_kernel(&self, cases: &[Case]) -> Result<Option<OneKernel>> {
        let kernels = cases.iter().map(|case| Ok((case, self.kernels_of(case)?))).collect::<Result<Vec<_>>>()?;
        let most = kernels.into_iter().max_by_key(|it| it.1.len()).filter(|it| it.1.len() >= OneKernel::SAMPLES);
        let Some((case, kernels)) = most else { return Ok(None) };
        let to_cubin = |entry: Option<&String>| -> Result<f64> {
            let mut ptxc = self.command(&self.ptxc, case, std::slice::from_ref(&case.path), "-O3", "ours.ptx");
            ptxc.args(entry.map(|name| format!("--entry={name}")));
            let [cost] = best_costs([ptxc], ROUNDS)?;
            Ok(cost.cpu.as_secs_f64() + assemble(&self.ptxas, &self.file("ours.ptx"), &case.gpu)?.seconds)
        };
        let samples = (0..OneKernel::SAMPLES).map(|it| &kernels[it * kernels.len() / OneKernel::SAMPLES]);
        let entry = samples.map(|name| to_cubin(Some(name))).sum::<Result<f64>>()? / OneKernel::SAMPLES as f64;
        let file = case.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Some(OneKernel { file, kernels: kernels.len(), whole: to_cubin(None)?, entry }))
    }

    fn kernels_of(&self, case: &Case) -> Result<Vec<String>> {
        let mut ptxc = self.command(&self.ptxc, case, std::slice::from_ref(&case.path), "-O0", "unused.ptx");
        let metadata: serde_json::Value = serde_json::from_str(&tools::output_of(ptxc.args(["--metadata", "-"]))?)?;
        let kernels = metadata["kernels"].as_array().context("the metadata lists no kernels")?;
        Ok(kernels.iter().filter_map(|kernel| Some(kernel["source_name"].as_str()?.to_owned())).collect())
    }
}
