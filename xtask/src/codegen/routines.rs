//! Compiles the backend's built-in routines from Rust to LLVM IR, with the host's rustc.
//!
//! Another rustc writes other IR, so the file is up to date if it records the hash of today's source.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::Mode;
use crate::tools::{self, files_below, project_root, target_dir};

const FOLDER: &str = "ptx-backend/src/routines";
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
    let folder = project_root().join(FOLDER);
    let path = folder.join("routines.ll");
    let header =
        format!("; Made by `cargo xtask codegen` from the Rust beside it, whose hash is {:016x}.\n", hash(&folder)?);
    if fs::read_to_string(&path).is_ok_and(|text| text.lines().next() == Some(header.trim_end())) {
        return Ok(());
    }
    ensure!(mode == Mode::Write, "{} is out of date; run `cargo xtask codegen`", path.display());
    let text = header + &portable(&compile(&folder)?)?;
    fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// FNV-1a of the flags and of the source without its tests, whatever its line endings.
fn hash(folder: &Path) -> Result<u64> {
    let mut text = FLAGS.concat();
    for path in files_below(folder, "rs")?.iter().filter(|path| !path.ends_with("tests.rs")) {
        text += &fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    let bytes = text.bytes().filter(|&byte| byte != b'\r');
    Ok(bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

fn compile(folder: &Path) -> Result<String> {
    ensure!(
        cfg!(all(target_pointer_width = "64", target_endian = "little")),
        "the host must lay out data as a GPU does"
    );
    fs::create_dir_all(target_dir())?;
    let output = target_dir().join("routines.ll");
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    tools::run(rustc.args(FLAGS).arg("mod.rs").arg("-o").arg(&output).current_dir(folder))?;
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
