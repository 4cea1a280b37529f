//! Cargo's commands. `cargo run` becomes a run of the debug binary. The others take minutes, or need a GPU, or are
//! what runs this test, so only their words are checked: packages, features, flags and variables must exist.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::{output_of, project};

struct Workspace {
    packages: Vec<Value>,
    default_package: Value,
    binaries: HashMap<String, PathBuf>,
}

fn cargo(arguments: &[&str]) -> Result<String> {
    output_of(Command::new(env!("CARGO")).current_dir(project()).args(arguments))
}

fn workspace() -> Result<&'static Workspace> {
    static WORKSPACE: OnceLock<Result<Workspace>> = OnceLock::new();
    WORKSPACE.get_or_init(Workspace::build).as_ref().map_err(|error| anyhow!("{error:#}"))
}

impl Workspace {
    /// `--tests` gives the dependencies the features that `cargo xtask test` does, so little is left to build.
    fn build() -> Result<Self> {
        let mut binaries = HashMap::new();
        for line in cargo(&["build", "--workspace", "--bins", "--tests", "--message-format=json"])?.lines() {
            let message: Value = serde_json::from_str(line)?;
            if let (Some(name), Some(path)) = (message["target"]["name"].as_str(), message["executable"].as_str()) {
                binaries.extend((message["profile"]["test"] == false).then(|| (name.into(), path.into())));
            }
        }
        let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--no-deps", "--format-version=1"])?)?;
        let packages = metadata["packages"].as_array().context("cargo lists no packages")?.clone();
        let default = packages.iter().find(|package| package["id"] == metadata["workspace_default_members"][0]);
        Ok(Self { default_package: default.context("no package is the default")?.clone(), packages, binaries })
    }

    fn package(&self, is_wanted: impl Fn(&Value) -> bool) -> Result<&Value> {
        self.packages.iter().find(|package| is_wanted(package)).context("the workspace has no package like that")
    }
}

pub fn binary(name: &str) -> Result<&'static Path> {
    Ok(workspace()?.binaries.get(name).with_context(|| format!("`{name}` was not built"))?)
}

/// Gives the line that the shell is to run in its place, if there is one.
pub fn check(line: &str) -> Result<Option<String>> {
    let line = line.split(" #").next().unwrap_or(line);
    let end = [" -- ", " | "].iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len());
    let (own, passed_on) = (&line[..end], line[end..].trim_start_matches(" -- "));
    let words: Vec<&str> = own.split([' ', '\n', '[', ']']).filter(|word| !word.is_empty()).collect();
    let (settings, words) = words.split_at(words.iter().position(|&word| word == "cargo").unwrap_or(0));
    settings.iter().try_for_each(|setting| check_setting(setting))?;
    match &words[1..] {
        [] | ["xtask"] | ["install", "cargo-fuzz"] => Ok(None),
        ["xtask", command, arguments @ ..] => check_xtask(command, arguments).map(|()| None),
        ["fuzz", _, arguments @ ..] => check_fuzz(arguments).map(|()| None),
        [command, arguments @ ..] => {
            let package = check_builtin(command, arguments)?;
            let is_built = *command == "run" && !arguments.contains(&"--features");
            is_built.then(|| Ok(format!("{} {passed_on}", command_of(package)?))).transpose()
        }
    }
}

fn check_setting(setting: &str) -> Result<()> {
    let name = setting.split('=').next().unwrap_or(setting);
    let mut grep = Command::new("grep");
    grep.current_dir(project()).args(["-rq", "--include=*.rs", &format!("var\\(_os\\)\\{{0,1\\}}(\"{name}\")")]);
    ensure!(grep.args(["ptx-backend", "tdgen", "tests", "xtask"]).status()?.success(), "nothing reads `{name}`");
    Ok(())
}

/// Numbers, and words in capitals, stand for values.
fn check_xtask(command: &str, arguments: &[&str]) -> Result<()> {
    let usage = output_of(Command::new(binary("xtask")?).arg("--help"))?;
    let words = |line| str::split(line, [' ', '[', ']']).filter(|word| !word.is_empty()).collect::<Vec<&str>>();
    // What a command does is said below its synopsis, further in.
    let synopses = usage.lines().filter(|line| !line.starts_with("   "));
    let synopsis = synopses.map(words).find(|line| line.first() == Some(&command)).context("no such command")?;
    for argument in arguments.iter().filter(|argument| argument.contains(|c: char| c.is_ascii_lowercase())) {
        ensure!(synopsis.contains(argument), "`{command}` does not take `{argument}`");
    }
    Ok(())
}

fn check_fuzz(arguments: &[&str]) -> Result<()> {
    let manifest = fs::read_to_string(project().join("fuzz/Cargo.toml"))?;
    let is_target = |word: &&str| manifest.contains(&format!("[[bin]]\nname = \"{word}\""));
    let target = arguments.iter().position(is_target).context("it names no target of the fuzzer")?;
    // The first folder is the corpus, which the reader makes.
    for seeds in arguments.iter().skip(target + 2) {
        ensure!(project().join(seeds).is_dir(), "there is no folder {seeds}");
    }
    Ok(())
}

/// Gives the package that the command is about.
fn check_builtin(command: &str, arguments: &[&str]) -> Result<&'static Value> {
    let (help, workspace) = (cargo(&[command, "--help"])?, workspace()?);
    for flag in arguments.iter().filter(|word| word.starts_with('-')) {
        ensure!(help.split([' ', ',', '\n']).any(|word| word == *flag), "`{command}` does not take `{flag}`");
    }
    let after = |flag: &str, distance| arguments.get(arguments.iter().position(|&word| word == flag)? + distance);
    let package = match (after("-p", 1).or(after("--git", 2)), after("--path", 1)) {
        (Some(name), _) => workspace.package(|package| package["name"] == *name)?,
        (None, Some(path)) => {
            let manifest = project().join(path).join("Cargo.toml").canonicalize()?;
            workspace.package(|package| package["manifest_path"].as_str() == manifest.to_str())?
        }
        (None, None) => &workspace.default_package,
    };
    for feature in after("--features", 1).into_iter().flat_map(|list| list.split(',')) {
        ensure!(package["features"].get(feature).is_some(), "the package has no feature `{feature}`");
    }
    if matches!(command, "run" | "install") {
        command_of(package)?;
    }
    Ok(package)
}

fn command_of(package: &Value) -> Result<&str> {
    let binary = package["targets"].as_array().into_iter().flatten().find(|target| target["kind"][0] == "bin");
    binary.and_then(|target| target["name"].as_str()).context("the package has no command")
}
