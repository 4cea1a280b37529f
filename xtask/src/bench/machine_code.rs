//! What ptxas makes of a PTX file.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure;

/// The most that any of its kernels takes.
pub(super) struct MachineCode {
    pub registers: usize,
    pub stack_bytes: usize,
    /// The CPU time of ptxas.
    pub seconds: f64,
}

/// A `debug` target is taken out, since ptxas would not optimise for it.
pub(super) fn assemble(ptxas: &Path, ptx: &Path, gpu: &str) -> Result<MachineCode> {
    let text = fs::read_to_string(ptx)?.replacen(", debug", "", 1);
    let (source, cubin) = (ptx.with_extension("ptx"), ptx.with_extension("cubin"));
    fs::write(&source, &text)?;
    let command = |separately: bool| {
        let mut command = Command::new(ptxas);
        command.args(["-v", "-arch", gpu]).args(separately.then_some("-c")).arg(&source).arg("-o").arg(&cubin);
        command
    };
    let whole = text.contains(".entry").then(|| command(false).output()).transpose()?.filter(|it| it.status.success());
    let separately = whole.is_none();
    let output = whole.map_or_else(|| command(true).output(), Ok)?;
    let report = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "ptxas refuses {}:\n{report}", source.display());

    let most =
        |unit: &str| report.split(unit).filter_map(|before| before.rsplit(' ').next()?.parse().ok()).max().unwrap_or(0);
    let seconds = measure(&mut command(separately))?.cpu.as_secs_f64();
    Ok(MachineCode { registers: most(" registers"), stack_bytes: most(" bytes stack frame"), seconds })
}
