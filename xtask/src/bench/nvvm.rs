//! NVIDIA's libNVVM, the second peer. It is a library, so a few lines of Python call it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools;

const WHEEL: &str = "nvidia-nvvm==13.5.79";

pub(super) struct Nvvm {
    library: PathBuf,
}

impl Nvvm {
    pub fn new() -> Result<Self> {
        let library = tools::file_of_wheel(WHEEL, "nvvm", "nvidia/cu13/lib/libnvvm.so.4")?;
        ensure!(library.is_file(), "{WHEEL} has no {}", library.display());
        Ok(Self { library })
    }

    /// The least CPU seconds that it takes for a file, if it accepts the file. It then writes the PTX too.
    pub fn time(&self, ir: &Path, ptx: &Path, gpu: &str, rounds: usize) -> Result<Option<f64>> {
        let mut python = Command::new("python3");
        python
            .args(["-c", include_str!("nvvm.py")])
            .arg(&self.library)
            .arg(ir)
            .arg(ptx)
            .args([gpu, &rounds.to_string()]);
        let output = python.output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(!complaint.contains("Traceback"), "cannot call libNVVM:\n{complaint}");
        Ok(String::from_utf8_lossy(&output.stdout).trim().parse().ok())
    }
}
