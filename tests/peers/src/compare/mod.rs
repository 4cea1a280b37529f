//! Runs every kernel in a folder of IR from our PTX and from llc's, and compares the memory that they leave.
//!
//! With its fast-math flags removed a module has one right result, so the two must agree bit for bit. As it is
//! written they may round differently, and must agree within a tolerance.

mod arguments;
mod outcome;
pub mod work;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ptx_backend::Options;
use ptx_harness::CONFIGURATIONS;
use ptx_sim::{ErrorKind, Module};
use regex_lite::Regex;

use crate::{compile, output_of, tool};
use arguments::Trial;
use outcome::{Outcome, Precision};

/// Arguments are made up until so many launches have run to their end, or the attempts are used up.
const LAUNCHES: usize = 3;
const ATTEMPTS: u64 = 400;
/// How many times more steps than llc's code ours may take, since it may be unoptimised.
const PATIENCE: u64 = 40;

struct Input {
    path: PathBuf,
    options: Options,
}

#[derive(Default)]
struct Tally {
    same: usize,
    different: usize,
    not_run: usize,
}

/// One module as each compiler made it.
struct Builds {
    precision: Precision,
    their_text: String,
    theirs: Module,
    ours: Vec<(&'static str, Module)>,
}

pub fn run(arguments: &[String]) -> Result<()> {
    const USAGE: &str = "usage: cargo xtask compare FOLDER [--only PART_OF_A_NAME] [--link LIBRARY]";
    let (folder, flags) = arguments.split_first().context(USAGE)?;
    let (folder, mut filter, mut libraries) = (Path::new(folder), "", Vec::new());
    for pair in flags.chunks(2) {
        match pair {
            [flag, value] if flag == "--only" => filter = value,
            [flag, value] if flag == "--link" => libraries.push(PathBuf::from(value)),
            _ => bail!(USAGE),
        }
    }
    println!("with fast-math flags, {}", outcome::TOLERANCE);
    let mut tally = Tally::default();
    for input in inputs(folder)?.iter().filter(|input| input.path.to_string_lossy().contains(filter)) {
        let name = input.path.strip_prefix(folder).unwrap_or(&input.path).display().to_string();
        if let Err(error) = compare_file(input, &libraries, &name, &mut tally) {
            tally.different += 1;
            println!("FAILS    {name}: {error:#}");
        }
    }
    let Tally { same, different, not_run } = tally;
    println!("{same} kernels agree, {different} differ, {not_run} could not be run");
    ensure!(different == 0, "our code and llc's disagree");
    ensure!(same > 0, "nothing was compared");
    Ok(())
}

/// The rows of `cases.tsv` (a file, a GPU, a version such as `ptx80`), or else every `.ll` file, for sm_80.
fn inputs(folder: &Path) -> Result<Vec<Input>> {
    let input = |path: PathBuf, gpu: &str, version: &str| {
        let mut options = Options::new(gpu);
        options.ptx_version = version.strip_prefix("ptx").and_then(|number| number.parse().ok());
        Input { path, options }
    };
    if let Ok(table) = fs::read_to_string(folder.join("cases.tsv")) {
        let row = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
            [file, gpu, ref rest @ ..] => Ok(input(folder.join(file), gpu, rest.first().unwrap_or(&""))),
            _ => bail!("cases.tsv: `{line}` is not a file and a GPU with a tab between them"),
        };
        return table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(row).collect();
    }
    Ok(ptx_harness::ir_files(folder)?.into_iter().map(|path| input(path, "sm_80", "ptx80")).collect())
}

fn compare_file(input: &Input, libraries: &[PathBuf], name: &str, tally: &mut Tally) -> Result<()> {
    let ir = read_linked(&input.path, libraries)?;
    let strict = without_fast_math(&ir)?;
    let mut variants = Vec::new();
    for (ir, precision) in
        [(&strict, Precision::Exact), (&ir, Precision::Close)].into_iter().take(1 + usize::from(strict != ir))
    {
        let theirs = llc(ir, &input.options, precision).and_then(|text| Ok((Module::parse(&text)?, text)));
        let (theirs, their_text) = match theirs {
            Ok(theirs) if !theirs.0.kernels().is_empty() => theirs,
            other => {
                println!("not run  {name}: {}", other.err().map_or("it has no kernel".into(), |it| format!("{it:#}")));
                return Ok(());
            }
        };
        let mut ours = Vec::new();
        for configuration in CONFIGURATIONS {
            match compile(ir, &configuration.apply(&input.options)) {
                // One tensor-core instruction may name more registers than the register file has.
                Err(error) if error.to_string().contains("registers of the register file") => {
                    println!("note     {name}: it does not fit {}, and is left out there", configuration.name);
                }
                ptx => ours.push((configuration.name, Module::parse(&ptx.context(configuration.name)?)?)),
            }
        }
        variants.push(Builds { precision, their_text, theirs, ours });
    }

    for kernel in variants[0].theirs.kernels() {
        let label = format!("{name} {:.70}", kernel.name);
        match variants[0].find_trials(&kernel.name) {
            Err(reason) => {
                tally.not_run += 1;
                println!("not run  {label}: {reason:#}");
            }
            Ok(trials) => match variants.iter().try_for_each(|builds| builds.compare(&trials)) {
                Ok(()) => tally.same += 1,
                Err(difference) => {
                    tally.different += 1;
                    println!("DIFFERS  {label}: {difference:#}");
                }
            },
        }
    }
    Ok(())
}

impl Builds {
    /// Launches in which llc's code runs to its end and has an effect.
    fn find_trials(&self, kernel: &str) -> Result<Vec<Trial>> {
        let (mut trials, mut reason) = (Vec::new(), "it changes no memory".to_owned());
        let mut endless = 0;
        for seed in 0..ATTEMPTS {
            let trial = Trial::make_up(&self.theirs, &self.their_text, kernel, seed)?;
            match Outcome::of(&trial, &self.theirs, 1) {
                Ok(outcome) if !outcome.has_effect() => {}
                Ok(_) if self.overruns_an_array(&trial) => {
                    reason = format!("{trial} overruns a local array");
                    println!("note     {kernel:.70}: {reason}, and is left out");
                }
                Ok(_) => trials.push(trial),
                Err(error) => {
                    reason = format!("{:?}: {}", error.kind(), error.message());
                    endless += usize::from(error.kind() == ErrorKind::StepLimit);
                    if endless > 20 || matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Undefined) {
                        break;
                    }
                }
            }
            if trials.len() == LAUNCHES {
                break;
            }
        }
        ensure!(!trials.is_empty(), reason);
        Ok(trials)
    }

    /// llc puts all of a function's arrays in one, where the simulator cannot see a bad guess overrun them.
    fn overruns_an_array(&self, trial: &Trial) -> bool {
        let is_overrun = |error: ptx_sim::Error| error.message().contains("outside every local variable");
        self.ours.iter().all(|(_, ours)| Outcome::of(trial, ours, PATIENCE).is_err_and(is_overrun))
    }

    fn compare(&self, trials: &[Trial]) -> Result<()> {
        for trial in trials {
            let expected = Outcome::of(trial, &self.theirs, PATIENCE).context("llc's code")?;
            for (configuration, ours) in &self.ours {
                let compare = || Outcome::of(trial, ours, PATIENCE)?.agrees_with(&expected, self.precision);
                compare().with_context(|| format!("{configuration}, {:?}, {trial}", self.precision))?;
            }
        }
        Ok(())
    }
}

/// The text of a module, with what it declares linked in. Numba writes what `NAME.ll` calls to `NAME-dep1.ll` and so on.
fn read_linked(path: &Path, libraries: &[PathBuf]) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let files = (1..).map(|number| path.with_file_name(format!("{stem}-dep{number}.ll")));
    let others: Vec<PathBuf> = files.take_while(|file| file.is_file()).chain(libraries.iter().cloned()).collect();
    let needs_others = text.lines().any(|line| line.starts_with("declare") && !line.contains("llvm."));
    if others.is_empty() || !needs_others {
        return Ok(text);
    }
    output_of(tool("LLVM_LINK")?.args(["-S", "--only-needed"]).arg(path).args(others))
}

/// Leaves no freedom in floating point. `fmuladd` is renamed only in calls, and `fma` needs no declaration.
fn without_fast_math(ir: &str) -> Result<String> {
    let flags = Regex::new(r"( (fast|contract|reassoc|arcp|afn|nsz|nnan|ninf))+ ")?;
    let strip = |line: &str| match line.starts_with("  ") {
        true => flags.replace_all(line, " ").replace("@llvm.fmuladd.", "@llvm.fma."),
        false => line.replace(r#"-fp-math"="true""#, r#"-fp-math"="false""#),
    };
    Ok(ir.split_inclusive('\n').map(strip).collect())
}

fn llc(ir: &str, options: &Options, precision: Precision) -> Result<String> {
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, ir)?;
    let mut llc = tool("LLC")?;
    llc.arg(input.path()).args(["-o", "-", "-O3", "-march=nvptx64"]).arg(format!("-mcpu={}", options.gpu));
    llc.args(options.ptx_version.map(|version| format!("-mattr=+ptx{version}")));
    output_of(llc.args((precision == Precision::Exact).then_some("-nvptx-fma-level=0")))
}
