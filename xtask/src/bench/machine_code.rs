//! What ptxas makes of a PTX file.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use wait4::Wait4;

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
    let [source, cubin, log] = ["plain", "cubin", "log"].map(|extension| ptx.with_extension(extension));
    fs::write(&source, &text)?;
    let attempt = |separately: bool| -> Result<_> {
        let mut command = Command::new(ptxas);
        command.args(["-v", "-arch", gpu]).args(separately.then_some("-c")).arg(&source).arg("-o").arg(&cubin);
        Ok(command.stderr(File::create(&log)?).spawn()?.wait4()?)
    };
    let whole = text.contains(".entry").then(|| attempt(false)).transpose()?.filter(|it| it.status.success());
    let used = whole.map_or_else(|| attempt(true), Ok)?;
    let report = fs::read_to_string(&log)?;
    ensure!(used.status.success(), "ptxas refuses {}:\n{report}", ptx.display());

    let most =
        |unit: &str| report.split(unit).filter_map(|before| before.rsplit(' ').next()?.parse().ok()).max().unwrap_or(0);
    let seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok(MachineCode { registers: most(" registers"), stack_bytes: most(" bytes stack frame"), seconds })
}
