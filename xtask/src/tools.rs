//! Where things are: the project, its release binaries, and the LLVM that they are compared with.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const LLVM_VERSION: u32 = 22;
const PTXAS_VERSION: &str = "13.5.37";

pub fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

pub fn target_dir() -> PathBuf {
    project_root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Cargo, set to run in the project's root.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(project_root());
    cargo
}

/// Runs `command` to its end, which must be a success.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}

/// The standard output of `command`, which must succeed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds one of the project's binaries, optimised, and gives its path.
pub fn release_binary(package: &str, binary: &str) -> Result<PathBuf> {
    run(cargo().args(["build", "--release", "--package", package, "--bin", binary]))?;
    Ok(target_dir().join("release").join(binary).with_extension(env::consts::EXE_EXTENSION))
}

/// NVIDIA's assembler: `PTXAS`, or else the pinned release, which is installed under `target/` if it is not there.
pub fn ptxas() -> Result<PathBuf> {
    // `.cargo/config.toml` makes this the default of `PTXAS`, so that plain `cargo test` finds it too.
    let folder = project_root().join("target/ptxas");
    let pinned = folder.join("nvidia/cu13/bin/ptxas");
    let version = |ptxas: &Path| Command::new(ptxas).arg("--version").output();
    if let Some(chosen) = env::var_os("PTXAS").map(PathBuf::from).filter(|chosen| *chosen != pinned) {
        version(&chosen).with_context(|| format!("cannot run PTXAS, which is {}", chosen.display()))?;
        return Ok(chosen);
    }
    if !version(&pinned).is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains(PTXAS_VERSION)) {
        pip_install(&folder, &[&format!("nvidia-cuda-nvcc=={PTXAS_VERSION}")])
            .context("there is no ptxas; PTXAS may name one of CUDA 13")?;
    }
    Ok(pinned)
}

/// The assembler of CUDA 12.9.
pub fn older_ptxas() -> Result<PathBuf> {
    chosen_or_pinned("OLDER_PTXAS", "nvidia-cuda-nvcc-cu12==12.9.86", "older-ptxas", "nvidia/cuda_nvcc/bin/ptxas")
}

pub fn cuobjdump() -> Result<PathBuf> {
    chosen_or_pinned("CUOBJDUMP", "nvidia-cuda-cuobjdump==13.5.76", "cuobjdump", "nvidia/cu13/bin/cuobjdump")
}

/// The tool that a variable names, or else that of a wheel, which is installed where `.cargo/config.toml` expects it.
fn chosen_or_pinned(variable: &str, wheel: &str, folder: &str, file: &str) -> Result<PathBuf> {
    let folder = project_root().join("target").join(folder);
    let pinned = folder.join(file);
    let chosen = env::var_os(variable).map_or_else(|| pinned.clone(), PathBuf::from);
    if chosen == pinned && !pinned.is_file() {
        pip_install(&folder, &[wheel]).with_context(|| format!("{variable} may name a tool to use instead"))?;
    }
    Ok(chosen)
}

/// Unpacks wheels, without their dependencies, into a folder.
pub fn pip_install(folder: &Path, wheels: &[&str]) -> Result<()> {
    eprintln!("installing {} in {}", wheels.join(" "), folder.display());
    let mut pip = Command::new("python3");
    pip.args(["-m", "pip", "install", "--quiet", "--upgrade", "--no-deps", "--only-binary=:all:", "--target"]);
    run(pip.arg(folder).args(wheels)).context("cannot install a wheel; install Python's pip")
}

/// The folder of LLVM's tools: `LLVM_BIN`, or else where Debian puts them.
fn llvm_bin() -> PathBuf {
    env::var_os("LLVM_BIN").map_or_else(|| format!("/usr/lib/llvm-{LLVM_VERSION}/bin").into(), PathBuf::from)
}

/// One of LLVM's tools, checked to be of the version that the project follows.
pub fn llvm_tool(name: &str) -> Result<PathBuf> {
    let path = std::path::absolute(llvm_bin().join(name))?;
    let advice = format!("install LLVM {LLVM_VERSION}, or set LLVM_BIN to the folder of its tools");
    let version = Command::new(&path).arg("--version").output();
    let version = version.with_context(|| format!("cannot run {}; {advice}", path.display()))?;
    let is_right = String::from_utf8_lossy(&version.stdout).contains(&format!("version {LLVM_VERSION}."));
    ensure!(is_right, "{} is of another version; {advice}", path.display());
    Ok(path)
}

/// The folder of the headers and `.td` files that are installed with LLVM.
pub fn llvm_include_dir() -> Result<PathBuf> {
    let path = std::path::absolute(llvm_bin().join("../include"))?;
    let has_descriptions = path.join("llvm/Target/Target.td").is_file();
    ensure!(
        has_descriptions,
        "{} lacks LLVM's .td files; on Debian they are in llvm-{LLVM_VERSION}-dev",
        path.display()
    );
    Ok(path)
}

/// Every file below `folder` with this extension, sorted.
pub fn files_below(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_below(&path, extension)?);
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// A file of a wheel, which is installed in a folder of this name under `target/` if it is not there.
pub fn file_of_wheel(wheel: &str, folder: &str, file: &str) -> Result<PathBuf> {
    let folder = target_dir().join(folder);
    let file = folder.join(file);
    if !file.is_file() {
        pip_install(&folder, &[wheel])?;
    }
    Ok(file)
}
