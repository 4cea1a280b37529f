//! Follows each page of the manual as a reader would. A block that nothing checks is an error; `docs/testing.md`
//! lists the kinds.

mod cargo;
mod edits;
mod page;
mod shell;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Trial};

use page::{Block, Page};
use shell::Shell;

/// The commands that have a page, which must name each of their flags.
const COMMANDS: [(&str, &str); 3] =
    [("ptxc", "docs/ptxc.md"), ("tdgen", "docs/tdgen.md"), ("ptx-sim", "docs/simulator.md")];

fn main() -> Result<ExitCode> {
    let mut names = vec!["README.md".to_owned(), "fuzz/README.md".to_owned()];
    for entry in project().join("docs").read_dir()? {
        names.push(format!("docs/{}", entry?.file_name().display()));
    }
    names.retain(|name| name.ends_with(".md"));
    let trial = |name: String| {
        Trial::test(format!("manual/{name}"), move || {
            Page::read(&name).and_then(|page| check(&page)).map_err(|error| format!("{error:#}").into())
        })
    };
    let mut trials: Vec<Trial> = names.into_iter().map(trial).collect();
    trials.push(Trial::test("manual/checks_can_fail", || Ok(checks_can_fail()?)));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The standard output of a command that must succeed.
fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn check(page: &Page) -> Result<()> {
    let shell = Shell::new()?;
    let edited = edits::build_ptxc(&page.blocks)?;
    for block in &page.blocks {
        check_block(page, block, &shell, edited.as_deref()).with_context(|| format!("{}:{}", page.name, block.line))?;
    }
    for span in page.code_spans() {
        check_span(span).with_context(|| format!("`{span}`"))?;
    }
    page.check_links()?;
    COMMANDS.iter().filter(|(_, name)| *name == page.name).try_for_each(|(command, _)| check_flags(page, command))
}

fn check_block(page: &Page, block: &Block, shell: &Shell, edited: Option<&Path>) -> Result<()> {
    let text = block.text.as_str();
    match (block.language.as_str(), block.option()) {
        (_, Some(("file", name))) => shell.write(name, text),
        (_, Some(("from", path))) => check_excerpt(text, path),
        _ if edits::Edit::of(block).is_some() => Ok(()),
        ("sh", None) => text.lines().try_for_each(|line| shell.run(line, edited)),
        ("console", None) => {
            ensure!(edited.is_none() || shell.replay(text, None).is_err(), "this is so without the page's edits");
            shell.replay(text, edited)
        }
        ("rust", None) => {
            let is_run = include_str!("../../src/lib.rs").contains(&format!("../{}\"", page.name));
            is_run.then_some(()).context("the page has Rust, so add it to tests/manual/src/lib.rs")
        }
        ("text", None) => {
            let is_command = |word: &str| word == "cargo" || COMMANDS.iter().any(|(command, _)| word == *command);
            let has_command = text.lines().filter_map(|line| line.split(' ').next()).any(is_command);
            (!has_command).then_some(()).context("a command belongs in a block of `sh` or `console`")
        }
        _ => bail!("nothing checks this block"),
    }
}

/// Each line is in that file, or in one file of that folder. Blanks may differ.
fn check_excerpt(text: &str, path: &str) -> Result<()> {
    let path = project().join(path);
    let files = match path.read_dir() {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?,
        Err(_) => vec![path.clone()],
    };
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let mut source = String::new();
    for file in files.iter().filter(|file| !file.is_dir()) {
        source += &squeeze(&fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?);
    }
    match text.lines().find(|line| !source.contains(&squeeze(line))) {
        Some(line) => bail!("{} lacks `{line}`", path.display()),
        None => Ok(()),
    }
}

/// Code in a sentence may be a command of cargo's, or a path from the project's root.
fn check_span(span: &str) -> Result<()> {
    if span.starts_with("cargo ") {
        return cargo::check(span).map(drop);
    }
    let is_path = span.split_once('/').is_some_and(|(top, _)| !top.is_empty() && project().join(top).is_dir());
    let is_made_later = span.starts_with("target/");
    ensure!(!is_path || is_made_later || project().join(span).exists(), "there is no such file");
    Ok(())
}

fn check_flags(page: &Page, command: &str) -> Result<()> {
    let help = output_of(Command::new(cargo::binary(command)?).arg("--help"))?;
    let flags: Vec<&str> = help.split([' ', ',', '=', '\n']).filter(|word| word.starts_with('-')).collect();
    ensure!(!flags.is_empty(), "`{command} --help` lists no flags");
    for flag in flags {
        ensure!(page.code_spans().any(|span| span.starts_with(flag)), "the page lacks `{flag}`");
    }
    Ok(())
}

fn checks_can_fail() -> Result<()> {
    for (text, complaint) in [
        ("```c\nint x;\n```", "nothing checks"),
        ("```rust\nlet x = 1;\n```", "add it to"),
        ("```text\ncargo build\n```", "belongs in"),
        ("```toml from:Cargo.toml\n[nonsense]\n```", "lacks"),
        ("```sh\nptxc missing.ll\n```", "cannot read"),
        ("```sh\ncargo run -- missing.ll\n```", "cannot read"),
        ("```sh\nNO_SUCH_SETTING=1 cargo test\n```", "nothing reads"),
        ("```console\n$ echo one\ntwo\n```", "it prints"),
        ("`cargo xtask nonsense`", "no such command"),
        ("`cargo xtask codegen --nonsense`", "does not take"),
        ("`cargo test --nonsense`", "does not take"),
        ("`cargo test -p nonsense`", "no package"),
        ("`cargo run -p matmul --features nonsense`", "no feature"),
        ("`cargo install --path defs`", "no command"),
        ("`cargo fuzz run nonsense`", "no target"),
        ("`defs/nonsense.td`", "no such file"),
        ("[a](nonsense.md)", "leads nowhere"),
        ("[a](README.md#nonsense)", "no such heading"),
    ] {
        let outcome = check(&Page::parse("SAMPLE.md", text)?).map_err(|error| format!("{error:#}"));
        ensure!(outcome.as_ref().is_err_and(|error| error.contains(complaint)), "{text} gives {outcome:?}");
    }
    Ok(())
}
