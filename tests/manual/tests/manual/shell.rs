//! Runs a page's commands in a folder of their own, with copies of the sample files and the tools on the path.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use crate::{cargo, edits, project};

pub struct Shell {
    folder: TempDir,
}

/// `edited` is a `ptxc` to use instead of the project's.
impl Shell {
    pub fn new() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        for name in ["defs", "examples", "tdgen/tests"] {
            edits::mirror(&project().join(name), &folder.path().join(name))?;
        }
        Ok(Self { folder })
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.folder.path().join(name), text)?)
    }

    /// The command must succeed.
    pub fn run(&self, line: &str, edited: Option<&Path>) -> Result<()> {
        let (succeeded, printed) = self.execute(line, edited)?;
        ensure!(succeeded, "`{line}` fails: {printed}");
        Ok(())
    }

    /// Each command, after its `$`, must print the lines below it. Blanks may differ, and so may the numbers of
    /// registers and of `.td` lines.
    pub fn replay(&self, session: &str, edited: Option<&Path>) -> Result<()> {
        let mut transcript = String::new();
        for line in session.lines().filter_map(|line| line.strip_prefix("$ ")) {
            transcript += &format!("$ {line}\n{}", self.execute(line, edited)?.1);
        }
        let numbered = Regex::new(r"(%[a-z]+|\.td:)[0-9]+")?;
        let plain = |text: &str| numbered.replace_all(text, "$1").split_whitespace().collect::<Vec<&str>>().join(" ");
        ensure!(plain(&transcript) == plain(session), "it prints\n{transcript}");
        Ok(())
    }

    /// Whether the command succeeds, and what it prints on both streams.
    fn execute(&self, line: &str, edited: Option<&Path>) -> Result<(bool, String)> {
        let is_cargo = line.split(' ').find(|word| !word.contains('=')) == Some("cargo");
        let Some(line) = (if is_cargo { cargo::check(line)? } else { Some(line.to_owned()) }) else {
            return Ok((true, String::new()));
        };
        let tools = edited.into_iter().chain([cargo::binary("ptxc")?]).filter_map(Path::parent).map(Path::to_owned);
        let path = env::join_paths(tools.chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?;
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(&self.folder).env("PATH", path);
        let output = shell.stdin(Stdio::null()).output()?;
        Ok((output.status.success(), String::from_utf8(output.stdout)?))
    }
}
