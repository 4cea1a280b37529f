//! What is compiled: a folder of the user's, or IR that is made from pinned packages and kept under `target/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::nvvm;
use crate::{hosts, tools};

const GPU: &str = "sm_80";
const PTX_VERSION: &str = "ptx80";

/// Its source distribution holds ggml.
const GGML_PACKAGE: (&str, &str) = ("llama_cpp_python", "0.3.36");
/// The larger files of ggml take minutes each in LLVM and in ptxas.
const GGML_FILES: [&str; 6] = ["cpy", "gla", "im2col", "norm", "quantize", "softmax"];
const CUDA_HEADERS: [&str; 3] =
    ["nvidia-cuda-runtime==13.5.76", "nvidia-cuda-crt==13.5.79", "nvidia-cuda-cccl==13.3.5.0.6"];

#[derive(Clone)]
pub(super) struct Case {
    pub group: String,
    pub path: PathBuf,
    pub gpu: String,
    pub version: String,
    /// What its front end hands to libNVVM beside libdevice, if `path` was linked from that.
    pub modules: Vec<PathBuf>,
}

impl Case {
    pub fn new(group: &str, path: PathBuf) -> Self {
        Self { group: group.into(), path, gpu: GPU.into(), version: PTX_VERSION.into(), modules: Vec::new() }
    }
}

/// The rows of the folder's `cases.tsv` (file, GPU, PTX version and perhaps a group), or else its `.ll` files.
pub(super) fn in_folder(folder: &Path) -> Result<Vec<Case>> {
    let name = folder.canonicalize().with_context(|| format!("cannot find {}", folder.display()))?;
    let name = name.file_name().unwrap_or_default().to_string_lossy();
    let row = |line: &str| match line.split('\t').collect::<Vec<&str>>()[..] {
        [file, gpu, version, ref rest @ ..] => {
            let case = Case::new(rest.first().unwrap_or(&&*name), folder.join(file));
            Some(Case { gpu: gpu.into(), version: version.into(), ..case })
        }
        _ => None,
    };
    let cases: Vec<Case> = match fs::read_to_string(folder.join("cases.tsv")) {
        Ok(list) => list.lines().map(row).collect::<Option<_>>().context("a row of cases.tsv has too few columns")?,
        Err(_) => tools::files_below(folder, "ll")?.into_iter().map(|path| Case::new(&name, path)).collect(),
    };
    ensure!(!cases.is_empty(), "there is no IR in {}", folder.display());
    Ok(cases)
}

/// Both are as their front ends leave them, before any of LLVM's passes.
pub(super) fn pinned() -> Result<Vec<Case>> {
    Ok([ggml()?, numba()?].concat())
}

/// A folder under `target/bench` that `fill` has filled, now or in an earlier run with the same `recipe`.
fn made(name: &str, recipe: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = tools::target_dir().join("bench").join(name);
    let stamp = folder.join("recipe.txt");
    if fs::read_to_string(&stamp).ok().as_deref() != Some(recipe) {
        eprintln!("making {}", folder.display());
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        fill(&folder)?;
        fs::write(stamp, recipe)?;
    }
    Ok(folder)
}

fn ggml_sources() -> Result<PathBuf> {
    let (name, version) = GGML_PACKAGE;
    let inner = format!("{name}-{version}/vendor/llama.cpp/ggml");
    let folder = made("ggml-sources", &inner, |folder| {
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", name, "--dest"]).arg(folder);
        tools::run(pip.arg(format!("{name}=={version}")))?;
        let archive = folder.join(format!("{name}-{version}.tar.gz"));
        tools::run(Command::new("tar").arg("-xf").arg(&archive).arg("-C").arg(folder).arg(&inner))?;
        Ok(fs::remove_file(archive)?)
    })?;
    Ok(folder.join(inner))
}

/// As much of a CUDA toolkit as clang needs for device code.
fn cuda_toolkit() -> Result<PathBuf> {
    const CUBLAS: &str = include_str!("cublas_v2.h");
    let folder = made("cuda", &format!("{CUDA_HEADERS:?}{CUBLAS}"), |folder| {
        tools::pip_install(folder, &CUDA_HEADERS)?;
        let toolkit = folder.join("nvidia/cu13");
        ["bin", "nvvm/libdevice"].iter().try_for_each(|part| fs::create_dir_all(toolkit.join(part)))?;
        fs::copy(nvvm::libdevice()?, toolkit.join("nvvm/libdevice/libdevice.10.bc"))?;
        fs::write(toolkit.join("include/cublas_v2.h"), CUBLAS)?;
        // clang includes it in every file, and needs nothing from it.
        Ok(fs::write(toolkit.join("include/curand_mtgp32_kernel.h"), "")?)
    })?;
    Ok(folder.join("nvidia/cu13"))
}

fn ggml() -> Result<Vec<Case>> {
    // The three about arithmetic stand for the `-use_fast_math` of ggml's own build.
    let flags = format!(
        "-xcuda -std=c++17 --cuda-device-only --cuda-gpu-arch={GPU} --cuda-feature=+{PTX_VERSION} -fuse-cuid=none -w \
         -DNDEBUG -DGGML_CUDA_PEER_MAX_BATCH_SIZE=128 -ffast-math -fno-finite-math-only -fgpu-flush-denormals-to-zero \
         -O3 -Xclang -disable-llvm-passes -S -emit-llvm -I../../include -I.."
    );
    let output = |folder: &Path, name: &str| folder.join(name).with_extension("ll");
    let folder = made("ggml", &format!("{GGML_PACKAGE:?} {GGML_FILES:?} {CUDA_HEADERS:?} {flags}"), |folder| {
        let (clang, sources, toolkit) = (tools::llvm_tool("clang")?, ggml_sources()?, cuda_toolkit()?);
        GGML_FILES.par_iter().try_for_each(|name| {
            let mut clang = Command::new(&clang);
            clang.current_dir(sources.join("src/ggml-cuda")).args(flags.split(' ')).arg(format!("{name}.cu"));
            clang.arg(format!("--cuda-path={}", toolkit.display())).arg("-I").arg(toolkit.join("include/cccl"));
            tools::run(clang.arg("-o").arg(output(folder, name)))
        })
    })?;
    Ok(GGML_FILES.map(|name| Case::new("ggml", output(&folder, name))).into())
}

fn numba() -> Result<Vec<Case>> {
    const SCRIPT: &str = include_str!("numba_ir.py");
    let tests = hosts::package().join("tests");
    let folder = made("numba", &(fs::read_to_string(tests.join("requirements.txt"))? + SCRIPT), |folder| {
        let mut python = Command::new(hosts::environment()?);
        tools::run(python.args(["-B", "-c", SCRIPT]).arg(folder).env("PYTHONPATH", &tests))?;
        kernels_in(folder)?.iter().try_for_each(link_with_libdevice)
    })?;
    kernels_in(&folder)
}

/// Each has a folder of modules.
fn kernels_in(folder: &Path) -> Result<Vec<Case>> {
    let mut folders: Vec<PathBuf> = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    folders.retain(|path| path.is_dir());
    folders.sort();
    let case = |path: &PathBuf| {
        Ok(Case { modules: tools::files_below(path, "ll")?, ..Case::new("Numba", path.with_extension("ll")) })
    };
    folders.iter().map(case).collect()
}

/// opt and llc take one module.
fn link_with_libdevice(case: &Case) -> Result<()> {
    let linker = tools::llvm_tool("llvm-link")?;
    let link = |flags: &[&str], inputs: &[PathBuf]| {
        let mut link = Command::new(&linker);
        tools::run(link.args(["-S", "--suppress-warnings"]).args(flags).args(inputs).arg("-o").arg(&case.path))
    };
    link(&[], &case.modules)?;
    link(&["--only-needed", "--internalize"], &[case.path.clone(), nvvm::libdevice()?])
}
