//! `cargo xtask hosts`: the C library and the wheel, tried by the programs that they are for.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

pub fn package() -> PathBuf {
    tools::project_root().join("ptx-backend/python")
}

/// The Python of an environment under `target/` that has the hosts, and the tools that test and lint.
pub fn environment() -> Result<PathBuf> {
    let folder = tools::target_dir().join("hosts");
    let requirements = package().join("tests/requirements.txt");
    let installed = folder.join("requirements.txt");
    let python = folder.join("bin/python");
    if fs::read(&installed).ok() != Some(fs::read(&requirements)?) {
        eprintln!("installing Numba and Triton in {}", folder.display());
        tools::run(Command::new("python3").args(["-m", "venv"]).arg(&folder)).context("install Python's venv")?;
        tools::run(pip(&python, "install").args(["--no-compile", "--requirement"]).arg(&requirements))?;
        fs::copy(requirements, installed)?;
    }
    Ok(python)
}

fn module(python: &Path, name: &str) -> Command {
    let mut command = Command::new(python);
    command.args(["-m", name]);
    command
}

fn pip(python: &Path, action: &str) -> Command {
    let mut pip = module(python, "pip");
    pip.args([action, "--quiet", "--disable-pip-version-check"]);
    pip
}

/// Builds the wheel in `folder` as `pip install` would, with a profile of cargo's, and installs it.
fn install_wheel(python: &Path, profile: &str, folder: &Path) -> Result<PathBuf> {
    let mut build = pip(python, "wheel");
    build.arg("--wheel-dir").arg(folder).arg(package());
    tools::run(build.env("MATURIN_PEP517_ARGS", format!("--profile {profile}")))?;
    let wheel = tools::files_below(folder, "whl")?.pop().context("pip has built no wheel")?;
    tools::run(pip(python, "install").arg("--force-reinstall").arg(&wheel))?;
    Ok(wheel)
}

pub fn run(arguments: &[String]) -> Result<()> {
    let build = || tools::run(tools::cargo().args(["build", "--package", "ptx-capi", "--package", "ptx-sim"]));
    let (python, built) = rayon::join(environment, build);
    let python = built.and(python)?;
    let outside = tempfile::tempdir()?;
    let wheel = install_wheel(&python, "dev", outside.path())?;

    let lints: [&[&str]; 3] = [
        &["ruff", "check", "--no-cache"],
        &["ruff", "format", "--check", "--no-cache"],
        &["mypy", "--cache-dir=/dev/null"],
    ];
    for lint in lints {
        tools::run(module(&python, lint[0]).args(&lint[1..]).current_dir(package()))?;
    }
    let mut pytest = module(&python, "pytest");
    pytest.args(["--quiet", "-p", "no:cacheprovider"]).arg(package().join("tests")).args(arguments);
    pytest.env("PTXAS", tools::ptxas()?).env("PTXC_BUILD", tools::target_dir().join("debug")).env("PTXC_WHEEL", wheel);
    tools::run(pytest.current_dir(outside.path()))
}

/// `cargo xtask bench numba`
pub fn bench_numba() -> Result<()> {
    let python = environment()?;
    let outside = tempfile::tempdir()?;
    install_wheel(&python, "release", outside.path())?;
    tools::run(Command::new(python).arg(package().join("tests/bench_numba.py")).current_dir(outside.path()))
}
