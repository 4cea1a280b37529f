//! `cargo xtask install-check`: each way to get the tools and the library works outside this checkout.
//!
//! The builds are unoptimised and share one target folder, so that only this project's own crates are built again.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::{WrongUsage, tools};

/// The published crates that `ptx-backend` depends on.
const LIBRARIES: [&str; 4] = ["tdgen", "ptx-defs", "ptx-ir", "ptx-llvm"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

const DESCRIPTION: &str = r#"
def int_demo_sad : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def DEMO_SAD : InstPTX<(outs RegI32:$d), (ins RegI32:$a, RegI32:$b, RegI32:$c),
                       "vabsdiff.u32.u32.u32.add $d, $a, $b, $c",
                       [(set RegI32:$d, (int_demo_sad RegI32:$a, RegI32:$b, RegI32:$c))]>;
"#;

/// The manual quotes this and the patch.
const MANIFEST: &str = r#"
[package]
name = "consumer"
version = "0.1.0"
edition = "2024"

[dependencies]
ptx-backend = { git = "URL", default-features = false }

[dev-dependencies]
ptx-sim = { git = "URL" }

[build-dependencies]
tdgen = { git = "URL", default-features = false }
"#;

const EXTRA: &str = r#"
def : Computes<"x", "clmad.lo.u64", U64, [U64, U64, U64], [SM<80, 93>]>;
def : Computes<"extra.sad", "vabsdiff2.u32.u32.u32.add", U32, [U32, U32, U32], [SM<30>]>;
"#;

const CONFIG: &str = r#"
[env]
PTX_DEFS_EXTRA = { value = "extra.td", relative = true }
"#;

const PATCH: &str = r#"
[patch."URL"]
ptx-defs = { path = "my-defs" }
"#;

const CONSUMER: &str = r#"
use ptx_backend::builder::{Module, Ptr, intrinsics};

fn main() {
    let mut module = Module::new();
    module.kernel("consumer", |f| {
        let (result, a, b) = (f.param::<Ptr<u32>>(), f.param::<u32>(), f.param::<u32>());
        result.store(f.intrinsic::<u32>(intrinsics::NAME, &[&a, &b, &a]));
    });
    print!("{}", ptx_backend::Compiler::new(Default::default()).unwrap().compile_module(module, &[]).unwrap().ptx);
    print!("{}", include_str!(concat!(env!("OUT_DIR"), "/opcodes.rs")));
}
"#;

/// The manual quotes this too.
const KERNEL_TEST: &str = r#"
use ptx_backend::builder::{Axis, Module, Ptr};
use ptx_sim::{Device, Launch, Races};

#[test]
fn reverses() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = Module::new();
    module.record_source_lines();
    module.kernel("reverse", |f| {
        let (data, tile) = (f.param::<Ptr<u32>>(), f.shared::<u32>(4));
        let i = f.thread_index(Axis::X);
        tile.at(i).store(data.at(i).load());
        f.barrier();
        data.at(i).store(tile.at(3 - i).load());
    });
    let output = ptx_backend::Compiler::new(Default::default())?.compile_module(module, &[])?;

    let mut device = Device::new(&ptx_sim::Module::parse(&output.ptx)?);
    device.set_races(Races::Report);
    let data = device.upload(&[1u32, 2, 3, 4]);
    device.launch("reverse", Launch::new(1, 4), &[data.into()])?;
    assert_eq!(device.read::<u32>(data), [4, 3, 2, 1]);
    Ok(())
}
"#;

pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), WrongUsage);
    let (outside, cache) = (tempfile::tempdir()?, tools::target_dir().join("install-check"));
    let check = Check { home: outside.path(), repository: cache.join("repository"), target: cache.join("target") };
    check.commit_working_tree().context("cannot copy the project")?;
    check.install_from_git().context("`cargo install --git` fails")?;
    check.install_from_packages().context("the packages fail")?;
    check.depend_on_git().context("a crate that depends on the library fails")
}

struct Check<'a> {
    /// A folder outside the checkout.
    home: &'a Path,
    repository: PathBuf,
    target: PathBuf,
}

impl Check<'_> {
    fn url(&self) -> String {
        format!("file://{}", self.repository.display())
    }

    fn cargo(&self, arguments: &[&str]) -> Command {
        let mut cargo = tools::cargo();
        cargo.current_dir(self.home).args(arguments).arg("--quiet");
        cargo.env("CARGO_TARGET_DIR", &self.target).env("CARGO_PROFILE_DEV_DEBUG", "0").env("CARGO_INCREMENTAL", "0");
        cargo
    }

    /// Changes that are not committed count too. The same files make the same commit, which cargo has built already.
    fn commit_working_tree(&self) -> Result<()> {
        if self.repository.exists() {
            fs::remove_dir_all(&self.repository)?;
        }
        let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let files = output(Command::new("git").current_dir(tools::project_root()).args(list))?;
        copy_files(tools::project_root(), &self.repository, files.split('\0'))?;
        for arguments in [&["init", "--quiet"][..], &["add", "--all"], &["commit", "--quiet", "--message=Snapshot"]] {
            let mut git = Command::new("git");
            git.current_dir(&self.repository).args([
                "-c",
                "user.name=xtask",
                "-c",
                "user.email=",
                "-c",
                "commit.gpgsign=no",
            ]);
            git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2000-01-01T00:00:00Z")));
            tools::run(git.args(arguments))?;
        }
        Ok(())
    }

    fn install_from_git(&self) -> Result<()> {
        for package in ["ptx-backend", "ptx-sim", "tdgen"] {
            let arguments = ["install", "--debug", "--locked", "--root", "from-git", "--git", &self.url(), package];
            tools::run(&mut self.cargo(&arguments))?;
        }
        self.try_tools("from-git")
    }

    /// Installing builds each package from its archive alone, so `cargo package` need not verify them too.
    fn install_from_packages(&self) -> Result<()> {
        let packages = LIBRARIES.into_iter().chain(["ptx-backend", "ptx-sim"]);
        let mut package = self.cargo(&["package", "--no-verify"]);
        tools::run(package.args(packages.clone().flat_map(|name| ["-p", name])).current_dir(&self.repository))?;
        for name in packages {
            let archive = self.target.join(format!("package/{name}-{VERSION}.crate"));
            tools::run(Command::new("tar").current_dir(self.home).arg("-xzmf").arg(archive))?;
            ensure!(self.home.join(format!("{name}-{VERSION}/LICENSE-MIT")).is_file(), "{name} has no licence");
        }
        let install = |name| {
            self.cargo(&["install", "--debug", "--root", "from-packages", "--path", &format!("{name}-{VERSION}")])
        };
        let patches = LIBRARIES.map(|name| format!("--config=patch.crates-io.{name}.path='{name}-{VERSION}'"));
        tools::run(install("ptx-backend").args(patches))?;
        tools::run(&mut install("tdgen"))?;
        tools::run(&mut install("ptx-sim"))?;
        self.try_tools("from-packages")
    }

    fn try_tools(&self, root: &str) -> Result<()> {
        fs::write(
            self.home.join("clear.ll"),
            "define ptx_kernel void @clear(ptr %p) { store i32 0, ptr %p  ret void }",
        )?;
        copy_files(&example(), self.home, ["opcodes.td", "opcodes.h.tera"])?;
        let tool = |name| Command::new(self.home.join(root).join("bin").join(name));
        prints(tool("ptxc").current_dir(self.home).arg("clear.ll"), ".entry clear")?;
        tools::run(tool("ptxc").current_dir(self.home).args(["clear.ll", "-o", "clear.ptx"]))?;
        tools::run(tool("ptx-sim").current_dir(self.home).args(["clear.ptx", "--check"]))?;
        prints(
            tool("tdgen").current_dir(self.home).args(["opcodes.td", "--template=opcodes.h.tera"]),
            "\"mulfloat\", 33",
        )
    }

    fn depend_on_git(&self) -> Result<()> {
        copy_files(&example(), self.home, ["opcodes.td", "build.rs"])?;
        let write_consumer = |manifest: &str, intrinsic| {
            fs::create_dir_all(self.home.join("src"))?;
            fs::write(self.home.join("Cargo.toml"), manifest.replace("URL", &self.url()))?;
            fs::write(self.home.join("src/main.rs"), CONSUMER.replace("NAME", intrinsic))
        };
        write_consumer(MANIFEST, "NVVM_SAD_UI")?;
        prints(&mut self.cargo(&["run"]), "sad.u32")?;
        prints(&mut self.cargo(&["run"]), "\"mulfloat\", byte: 33")?;
        let tree = output(&mut self.cargo(&["tree", "--prefix=none"]))?;
        let builds = |name: &str| tree.lines().any(|line| line.split(' ').next() == Some(name));
        ensure!(builds("tdgen") && !builds("tera"), "it should build tdgen, but not tera:\n{tree}");
        self.test_a_kernel()?;

        let copy = self.home.join("my-defs");
        tools::run(Command::new("cp").arg("-R").arg(self.repository.join("defs")).arg(&copy))?;
        fs::write(copy.join("ptx/PTX.td"), fs::read_to_string(copy.join("ptx/PTX.td"))? + DESCRIPTION)?;
        // One build serves both ways to add a record.
        fs::create_dir_all(self.home.join(".cargo"))?;
        fs::write(self.home.join(".cargo/config.toml"), CONFIG)?;
        fs::write(self.home.join("extra.td"), EXTRA)?;
        for (intrinsic, instruction) in [("DEMO_SAD", "vabsdiff.u32"), ("NVVM_EXTRA_SAD", "vabsdiff2.u32")] {
            write_consumer(&format!("{MANIFEST}{PATCH}"), intrinsic)?;
            prints(&mut self.cargo(&["run"]), instruction)?;
        }
        Ok(fs::remove_file(self.home.join(".cargo/config.toml"))?)
    }

    /// The consumer's test passes, and without its barrier fails with the lines of both accesses.
    fn test_a_kernel(&self) -> Result<()> {
        fs::create_dir_all(self.home.join("tests"))?;
        let test = |name: &str, source: &str| {
            fs::write(self.home.join(format!("tests/{name}.rs")), source)?;
            Ok::<_, anyhow::Error>(self.cargo(&["test", "--test", name]))
        };
        prints(&mut test("right", KERNEL_TEST)?, "1 passed")?;
        let racy = test("racy", &KERNEL_TEST.replace("f.barrier();", ""))?.output()?;
        let report = String::from_utf8_lossy(&racy.stdout);
        let names_both = ["data race", "tests/racy.rs:12", "tests/racy.rs:14"].iter().all(|it| report.contains(it));
        ensure!(!racy.status.success() && names_both, "the missing barrier should be reported:\n{report}");
        Ok(())
    }
}

fn example() -> PathBuf {
    tools::project_root().join("examples/opcode-table")
}

/// What is not a file, as one that has been deleted, is left out.
fn copy_files<'a>(from: &Path, to: &Path, files: impl IntoIterator<Item = &'a str>) -> Result<()> {
    for file in files.into_iter().filter(|file| from.join(file).is_file()) {
        fs::create_dir_all(to.join(file).parent().unwrap_or(to))?;
        fs::copy(from.join(file), to.join(file))?;
    }
    Ok(())
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

fn prints(command: &mut Command, wanted: &str) -> Result<()> {
    let text = output(command)?;
    ensure!(text.contains(wanted), "{command:?} should print `{wanted}`, and printed:\n{text}");
    Ok(())
}
