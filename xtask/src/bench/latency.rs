//! The time of one small kernel in process, alone and with a call of libdevice.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::nvvm;
use super::report::table;
use crate::tools;

/// They are one instruction, one chosen by `__nvvm_reflect`, and a dozen.
const FUNCTIONS: [&str; 3] = ["__nv_fabsf", "__nv_sqrtf", "__nv_expf"];

/// `example` is the backend's `latency`. Gives a table.
pub(super) fn run(example: &Path) -> Result<String> {
    const STORE: &str = "store float %sum";
    let (path, scratch) = (tools::project_root().join("examples/saxpy.ll"), tempfile::tempdir()?);
    let saxpy = fs::read_to_string(&path)?;
    ensure!(saxpy.contains(STORE), "{} has no `{STORE}`", path.display());
    let mut command = Command::new(example);
    command.arg("sm_80").arg(nvvm::libdevice()?).arg(path);
    for name in FUNCTIONS {
        let call = format!("%result = call float @{name}(float %sum)\n  store float %result");
        fs::write(scratch.path().join(name), saxpy.replace(STORE, &call) + &format!("declare float @{name}(float)\n"))?;
        command.arg(scratch.path().join(name));
    }
    let times: Vec<f64> = tools::output_of(&mut command)?.lines().map(str::parse).collect::<Result<_, _>>()?;
    let alone = *times.first().context("the example printed no time")?;
    let names =
        std::iter::once("`examples/saxpy.ll`".into()).chain(FUNCTIONS.map(|it| format!("With a call of `{it}`")));
    let rows =
        names.zip(times).map(|(name, time)| vec![name, format!("{time:.0} µs"), format!("{:.1}x", time / alone)]);
    Ok(table(&["Kernel", "Time", "Over saxpy's"], rows))
}
