//! What ptxas makes of a PTX file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure;
use crate::tools;

const NVDISASM: &str = "nvidia-cuda-nvdisasm==13.5.76";

pub(super) struct MachineCode {
    pub instructions: usize,
    /// Of the kernel that uses most.
    pub registers: usize,
    /// The CPU time of ptxas.
    pub seconds: f64,
}

pub(super) struct Assembler {
    ptxas: PathBuf,
    nvdisasm: PathBuf,
}

impl Assembler {
    pub fn new() -> Result<Self> {
        let nvdisasm = tools::file_of_wheel(NVDISASM, "nvdisasm", "nvidia/cu13/bin/nvdisasm")?;
        Ok(Self { ptxas: tools::ptxas()?, nvdisasm })
    }

    /// Unrolling and a `debug` target are switched off, since either changes the counts many times over.
    pub fn assemble(&self, ptx: &Path, gpu: &str) -> Result<MachineCode> {
        let text = fs::read_to_string(ptx)?.replacen(", debug", "", 1).replacen(
            ".address_size 64",
            ".address_size 64\n.pragma \"nounroll\";",
            1,
        );
        let (source, cubin) = (ptx.with_extension("ptx"), ptx.with_extension("cubin"));
        fs::write(&source, &text)?;
        let ptxas = |separately: bool| {
            let mut command = Command::new(&self.ptxas);
            command.args(["-v", "-arch", gpu]).args(separately.then_some("-c")).arg(&source).arg("-o").arg(&cubin);
            command
        };
        let whole =
            text.contains(".entry").then(|| ptxas(false).output()).transpose()?.filter(|it| it.status.success());
        let separately = whole.is_none();
        let output = whole.map_or_else(|| ptxas(true).output(), Ok)?;
        let report = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "ptxas refuses {}:\n{report}", source.display());

        let registers =
            report.split("Used ").filter_map(|rest| rest.split_once(" registers")?.0.parse().ok()).max().unwrap_or(0);
        let listing = Command::new(&self.nvdisasm).arg("-c").arg(&cubin).output()?;
        ensure!(listing.status.success(), "nvdisasm refuses {}", cubin.display());
        let is_instruction =
            |line: &&str| line.trim_start().starts_with("/*") && line.contains(';') && !line.contains("NOP");
        let instructions = String::from_utf8_lossy(&listing.stdout).lines().filter(is_instruction).count();
        Ok(MachineCode { instructions, registers, seconds: measure(&mut ptxas(separately))?.cpu.as_secs_f64() })
    }
}
