//! Compiles the backend's built-in routines from Rust to LLVM IR, with the host's rustc.
//!
//! Another rustc writes other IR, so the first line of the file names the one that made it.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::Mode;
use crate::tools::{self, project_root, target_dir};

const CRATE: &str = "ptx-backend/routines";
const OUTPUT: &str = "ptx-backend/src/routines.ll";
/// Generic code from `std` names it, though nothing unwinds.
const UNWINDER: &str = "@rust_eh_personality";
/// The loops stay as they are written: ptxas knows better than a host's compiler what to unroll.
const FLAGS: &[&str] = &[
    "--edition=2024",
    "--crate-type=lib",
    "--crate-name=routines",
    "--emit=llvm-ir",
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cpanic=abort",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-inline-threshold=1000",
];

pub(super) fn refresh(mode: Mode) -> Result<()> {
    let version = rustc().arg("--version").output().context("cannot run rustc")?.stdout;
    let compiler = format!("{} for {}", String::from_utf8_lossy(&version).trim(), env::consts::ARCH);
    let text = format!("; Made from {CRATE} by `cargo xtask codegen`, with {compiler}.\n") + &portable(&compile()?)?;
    super::refresh(mode, OUTPUT, &text).with_context(|| format!("the routines differ as {compiler} compiles them"))
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
}

fn compile() -> Result<String> {
    ensure!(
        cfg!(all(target_pointer_width = "64", target_endian = "little")),
        "the host must lay out data as a GPU does"
    );
    fs::create_dir_all(target_dir())?;
    let output = target_dir().join("routines.ll");
    tools::run(rustc().args(FLAGS).arg("src/lib.rs").arg("-o").arg(&output).current_dir(project_root().join(CRATE)))?;
    Ok(fs::read_to_string(output)?)
}

/// Keeps the globals and the functions, without the host's name, attributes or metadata.
fn portable(ir: &str) -> Result<String> {
    let mut text = String::new();
    for line in ir.lines().filter(|line| !line.starts_with("declare") || !line.contains(UNWINDER)) {
        ensure!(!line.starts_with("declare") || line.contains("@llvm."), "a routine may not call or panic: {line}");
        let is_about_host =
            ["target ", "source_filename", "attributes ", "!"].iter().any(|start| line.starts_with(start));
        let notes = if line.starts_with('@') { None } else { line.find(';').or(line.find(", !")) };
        let code = &line[..notes.unwrap_or(line.len())];
        if is_about_host || code.trim().is_empty() || code.contains("noalias.scope.decl") {
            continue;
        }
        let code = code.replace(&format!(" personality ptr {UNWINDER}"), "");
        let words: Vec<&str> = code.trim_end().split(' ').filter(|word| !word.starts_with('#')).collect();
        text += if code.starts_with("define") { "\n" } else { "" };
        text += &(words.join(" ") + "\n");
    }
    Ok(text)
}
