//! Compares what our code computes with what LLVM's does. `cargo xtask fuzz`, `compare` and `bench` run
//! this program, and tell it in the environment where LLVM's tools are.

mod compare;
mod fuzz;

use std::process::{Command, ExitCode};
use std::{env, panic};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ptx_backend::Options;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match arguments.split_first() {
        Some((command, rest)) if command == "fuzz" => fuzz::run(rest),
        Some((command, rest)) if command == "compare" => compare::run(rest),
        Some((command, rest)) if command == "work" => compare::work::run(rest),
        _ => Err(anyhow!("use `cargo xtask fuzz`, `compare` or `bench`")),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The tool that an environment variable names.
fn tool(variable: &str) -> Result<Command> {
    Ok(Command::new(env::var_os(variable).with_context(|| format!("{variable} is not set"))?))
}

/// The standard output of a command that must succeed.
fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    let message = messages.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(&messages);
    ensure!(output.status.success(), "{name} failed: {message}");
    Ok(String::from_utf8(output.stdout)?)
}

/// Our PTX. A panic is one more finding, and does not end a long run.
fn compile(ir: &str, options: &Options) -> Result<String> {
    match panic::catch_unwind(|| ptx_backend::compile(ir, options)) {
        Ok(output) => Ok(output?.ptx),
        Err(_) => bail!("the compiler panicked"),
    }
}
