//! `cargo xtask conformance`: tdgen and llvm-tblgen must agree on every `.td` file that LLVM installs, and on those
//! of tdgen's own tests.
//!
//! Each file is tried as a root. One that makes sense only inside another is refused by llvm-tblgen, and then tdgen
//! must refuse it too. A formatted copy of each must give the same records again. Then llvm-tblgen reads our
//! descriptions, llvm-mc the second target's output, and `ptxc`'s flags and intrinsics are compared with llc's.

mod formatter;

use std::num::NonZero;
use std::path::Path;
use std::process::{Command, Output};
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use crate::{WrongUsage, tools};

/// llvm-tblgen builds its JSON in memory, which takes a gigabyte for records that print to more than this.
const LARGEST_FOR_JSON: usize = 5_000_000;

enum Agreement {
    SameRecords,
    BothRefuse,
}

pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), WrongUsage);
    let (peer, include) = (tools::llvm_tool("llvm-tblgen")?, tools::llvm_include_dir()?);
    let ours = tools::release_binary("tdgen", "tdgen")?;
    let mut files = tools::files_below(&include, "td")?;
    let formatted = formatter::FormattedCopy::new(&ours, &include, &files)?;
    files.extend(tools::files_below(&tools::project_root().join("tdgen/tests/records"), "td")?);

    let share = files.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    let verdicts: Vec<_> = thread::scope(|scope| {
        let check = |files: &[_]| -> Vec<_> {
            files.iter().map(|file: &std::path::PathBuf| compare(&peer, &ours, &include, &formatted, file)).collect()
        };
        let workers: Vec<_> = files.chunks(share).map(|files| scope.spawn(move || check(files))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("comparing does not panic")).collect()
    });

    let (mut same, mut refused, mut different) = (0, 0, 0);
    for (file, verdict) in files.iter().zip(verdicts) {
        match verdict {
            Ok(Agreement::SameRecords) => same += 1,
            Ok(Agreement::BothRefuse) => refused += 1,
            Err(difference) => {
                different += 1;
                eprintln!("{}: {difference:#}", file.display());
            }
        }
    }
    println!("{same} files give the same records, {refused} are refused by both, {different} differ");
    ensure!(different == 0, "tdgen and llvm-tblgen disagree");
    ensure!(same > refused, "llvm-tblgen refuses most of the files, so little was compared");
    check_descriptions(&peer)?;
    assemble_second_target()?;
    compare_with_llc()
}

/// With `--workspace`, what `cargo xtask test` has built serves.
fn compare_with_llc() -> Result<()> {
    tools::llvm_tool("llc")?;
    let tests = ["--test", "llc_flags", "--test", "llc_intrinsics", "--test", "debug_info"];
    tools::run(tools::cargo().args(["test", "--workspace"]).args(tests).args(["--", "--ignored", "--show-output"]))
}

/// The project's own descriptions are plain TableGen.
fn check_descriptions(peer: &Path) -> Result<()> {
    let prelude = tools::project_root().join("tdgen/prelude");
    for root in [ptx_defs::ptx_root(), ptx_defs::amdgpu_root()] {
        tools::run(tablegen(peer, &prelude, &root).arg("--null-backend"))?;
    }
    Ok(())
}

fn assemble_second_target() -> Result<()> {
    let output = tools::cargo().args(["run", "--quiet", "--package", "amdgpu-example"]).output()?;
    ensure!(output.status.success(), "amdgpu-example fails:\n{}", String::from_utf8_lossy(&output.stderr));
    let folder = tempfile::tempdir()?;
    let assembly = folder.path().join("samples.s");
    std::fs::write(&assembly, &output.stdout)?;
    let mut assembler = Command::new(tools::llvm_tool("llvm-mc")?);
    assembler.args(["-triple=amdgcn", "-mcpu=gfx803", "-filetype=obj"]).arg(&assembly);
    tools::run(assembler.arg("-o").arg(folder.path().join("samples.o")))?;
    println!("llvm-mc assembles the {} lines of amdgpu-example", output.stdout.split(|&byte| byte == b'\n').count());
    Ok(())
}

/// `tool` set to read `file`, which may include its neighbours and whatever LLVM installs.
pub fn tablegen(tool: &Path, include: &Path, file: &Path) -> Command {
    let mut command = Command::new(tool);
    command.arg(file).arg("-I").arg(include).arg("-I").arg(file.parent().unwrap_or(include));
    command
}

fn compare(
    peer: &Path,
    ours: &Path,
    include: &Path,
    formatted: &formatter::FormattedCopy,
    file: &Path,
) -> Result<Agreement> {
    let run_both = |action: &str| -> Result<(Output, Output)> {
        let run = |tool| tablegen(tool, include, file).arg(action).output();
        Ok((run(peer)?, run(ours)?))
    };
    let (expected, found) = run_both("--print-records")?;
    if !expected.status.success() {
        ensure!(found.status.code() == Some(1), "llvm-tblgen refuses it, but tdgen ends with {}", found.status);
        return Ok(Agreement::BothRefuse);
    }
    ensure!(found.status.success(), "tdgen refuses it:\n{}", String::from_utf8_lossy(&found.stderr));
    if expected.stdout != found.stdout {
        let [expected, found] = [&expected, &found].map(|output| String::from_utf8_lossy(&output.stdout));
        let (expected, found) = expected.lines().zip(found.lines()).find(|(a, b)| a != b).unwrap_or(("", "(its end)"));
        bail!("the records differ\n  llvm-tblgen: {expected}\n  tdgen:       {found}");
    }
    if let Ok(installed) = file.strip_prefix(include) {
        ensure!(formatted.records(ours, installed)? == expected.stdout, "formatting changes its records");
    }
    if expected.stdout.len() <= LARGEST_FOR_JSON {
        let (expected, found) = run_both("--dump-json")?;
        let parse = |output: Output| serde_json::from_slice::<serde_json::Value>(&output.stdout);
        ensure!(
            parse(expected).context("llvm-tblgen's JSON")? == parse(found).context("tdgen's JSON")?,
            "the JSON differs"
        );
    }
    Ok(Agreement::SameRecords)
}
