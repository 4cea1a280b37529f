//! NVIDIA's assembler, which needs no GPU.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The oldest GPU that the pinned ptxas writes code for. It still checks older PTX against its own `.target`.
const OLDEST: (&str, u32) = ("sm_75", 75);

/// Fails unless ptxas accepts `ptx`.
pub fn assemble(ptx: &str) -> Result<()> {
    const ADVICE: &str = "run `cargo xtask test`, which installs it, or set PTXAS";
    let ptxas = env::var_os("PTXAS").with_context(|| format!("there is no ptxas; {ADVICE}"))?;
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
    let output = command.output().with_context(|| format!("cannot run {}; {ADVICE}", ptxas.display()))?;
    ensure!(output.status.success(), "ptxas refuses the output:\n{}", quote_lines(&output.stderr, ptx));
    Ok(())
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
