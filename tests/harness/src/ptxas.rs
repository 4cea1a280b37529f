//! NVIDIA's assembler, which needs no GPU.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The oldest GPU that the pinned ptxas writes code for. It still checks older PTX against its own `.target`.
const OLDEST: (&str, u32) = ("sm_75", 75);

/// The newest version of PTX that the older ptxas reads.
const OLDER_VERSION: &str = "8.8";

/// Fails unless ptxas accepts `ptx`.
pub fn assemble(ptx: &str) -> Result<()> {
    assemble_with("PTXAS", ptx).map(drop)
}

/// Where the cubin has the parameters of the one kernel of `ptx`, as cuobjdump shows it.
pub fn param_offsets(ptx: &str) -> Result<Vec<u32>> {
    const ADVICE: &str = "run `cargo xtask test`, which installs it, or set CUOBJDUMP";
    let folder = assemble_with("PTXAS", ptx)?;
    let mut command =
        Command::new(env::var_os("CUOBJDUMP").with_context(|| format!("there is no cuobjdump; {ADVICE}"))?);
    let output = command.arg("-elf").arg(folder.path().join("test.o")).output();
    let listing = String::from_utf8(output.with_context(|| format!("cannot run cuobjdump; {ADVICE}"))?.stdout)?;
    let offset = |line: &str| {
        let digits =
            line.split_once("Ordinal")?.1.split_once("Offset")?.1.split_once("0x")?.1.split_whitespace().next()?;
        u32::from_str_radix(digits, 16).ok()
    };
    let mut offsets: Vec<u32> = listing.lines().filter_map(offset).collect();
    offsets.sort_unstable();
    Ok(offsets)
}

/// Fails unless the ptxas of CUDA 12.9 accepts `ptx`, or is too old for the version that it declares.
pub fn assemble_with_older(ptx: &str) -> Result<()> {
    let version = ptx.lines().find_map(|line| line.strip_prefix(".version ")).context("the PTX names no version")?;
    if version > OLDER_VERSION {
        Ok(())
    } else {
        assemble_with("OLDER_PTXAS", ptx).map(drop).context("with the older ptxas")
    }
}

/// `variable` names the assembler in the environment. The folder holds the cubin, as `test.o`.
fn assemble_with(variable: &str, ptx: &str) -> Result<tempfile::TempDir> {
    let advice = format!("run `cargo xtask test`, which installs it, or set {variable}");
    let ptxas = env::var_os(variable).with_context(|| format!("there is no ptxas; {advice}"))?;
    let target = crate::target_of(ptx)?;
    let (gpu, _) = if target.1 < OLDEST.1 { OLDEST } else { target };

    let folder = tempfile::tempdir()?;
    let input = folder.path().join("test.ptx");
    fs::write(&input, ptx)?;
    let mut command = Command::new(&ptxas);
    // Several results turn ptxas's calling convention off, and it then takes only whole programs.
    let has_several_results = ptx.lines().any(|line| line.contains(".func (.reg") && line.contains(", .reg"));
    command.args((!has_several_results).then_some("--compile-only"));
    command.args(["-O0", "-arch", gpu]).arg(&input).arg("-o").arg(folder.path().join("test.o"));
    let output = command.output().with_context(|| format!("cannot run {}; {advice}", ptxas.display()))?;
    ensure!(output.status.success(), "ptxas refuses the output:\n{}", quote_lines(&output.stderr, ptx));
    Ok(folder)
}

/// As [`assemble`], but leaves out each kernel whose forms of instructions ptxas has all accepted in this process.
/// ptxas takes far longer than the rest of a test, and generated kernels are much alike.
pub fn assemble_new_forms(ptx: &str) -> Result<()> {
    const KERNEL: &str = "\n.visible .entry ";
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let (gpu, _) = crate::target_of(ptx)?;
    let mut pieces = ptx.split(KERNEL);
    let mut novel = pieces.next().unwrap_or_default().to_owned();

    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let before = seen.len();
    for piece in pieces {
        let (kernel, functions) = piece.split_at(piece.find("\n}\n").map_or(0, |end| end + 3));
        let known = seen.len();
        seen.extend(piece.lines().filter(|line| line.starts_with('\t')).map(|line| form(gpu, line)));
        novel.extend(if seen.len() > known { [KERNEL, kernel, functions] } else { ["", "", functions] });
    }
    let is_known = seen.len() == before;
    drop(seen);
    if is_known { Ok(()) } else { assemble(&novel) }
}

/// An instruction without the numbers in its operands.
fn form(gpu: &str, line: &str) -> String {
    let line = line.split_once(';').map_or(line, |(instruction, _)| instruction);
    let (name, operands) = line.split_once(' ').filter(|it| !it.0.contains('@')).unwrap_or(("", line));
    let operands = operands.split(|c: char| c.is_ascii_digit() || matches!(c, 'A'..='F' | '-'));
    [gpu, name].into_iter().chain(operands).collect()
}

/// The first of ptxas's messages, each with the line that it is about.
fn quote_lines(messages: &[u8], ptx: &str) -> String {
    let quote = |message: &str| {
        let (number, complaint) = message.split_once(", line ")?.1.split_once("; ")?;
        let line = ptx.lines().nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("line {number}: {complaint}\n{line}\n"))
    };
    let messages = String::from_utf8_lossy(messages);
    messages.lines().take(10).map(|message| quote(message).unwrap_or_else(|| format!("{message}\n"))).collect()
}
