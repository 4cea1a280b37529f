//! NVIDIA's libNVVM, the second peer. It is a library, so a few lines of Python call it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools;

const WHEEL: &str = "nvidia-nvvm==13.5.79";

fn file(path: &str) -> Result<PathBuf> {
    let file = tools::file_of_wheel(WHEEL, "nvvm", &format!("nvidia/cu13/{path}"))?;
    ensure!(file.is_file(), "{WHEEL} has no {}", file.display());
    Ok(file)
}

pub(super) fn libdevice() -> Result<PathBuf> {
    file("nvvm/libdevice/libdevice.10.bc")
}

/// The least CPU seconds that it takes for the modules, if it accepts them. It then writes the PTX too.
pub(super) fn time(
    modules: &[PathBuf],
    library: Option<&Path>,
    ptx: &Path,
    gpu: &str,
    rounds: usize,
) -> Result<Option<f64>> {
    let mut python = Command::new("python3");
    python.args(["-c", include_str!("nvvm.py")]).arg(file("lib/libnvvm.so.4")?).arg(ptx);
    python.args([gpu, &rounds.to_string()]).arg(library.unwrap_or("".as_ref())).args(modules);
    let output = python.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(!complaint.contains("Traceback"), "cannot call libNVVM:\n{complaint}");
    Ok(String::from_utf8_lossy(&output.stdout).trim().parse().ok())
}
