//! The project's chores: `cargo xtask COMMAND`.

mod bench;
mod check_defs;
mod codegen;
mod conformance;
mod hosts;
mod install_check;
mod test;
mod tools;
mod verify_defs;
mod verify_rules;

use std::fmt;
use std::io::Write;
use std::process::ExitCode;

struct Command {
    name: &'static str,
    arguments: &'static str,
    about: &'static str,
    run: fn(&[String]) -> anyhow::Result<()>,
}

const COMMANDS: &[Command] = &[
    Command {
        name: "bench",
        arguments: "[--update | FOLDER | tablegen | editor | growth | numba]",
        about: "time our tools beside LLVM's",
        run: bench::run,
    },
    Command {
        name: "codegen",
        arguments: "[--check]",
        about: "refresh the files that are derived and checked in",
        run: codegen::run,
    },
    Command {
        name: "check-defs",
        arguments: "",
        about: "report every mistake in the descriptions, without a build",
        run: check_defs::run,
    },
    Command {
        name: "verify-defs",
        arguments: "",
        about: "have ptxas check every instruction record",
        run: verify_defs::run,
    },
    Command {
        name: "verify-rules",
        arguments: "[PART_OF_A_NAME]",
        about: "have z3 prove every Rewrite and Expand",
        run: verify_rules::run,
    },
    Command {
        name: "conformance",
        arguments: "",
        about: "compare tdgen with llvm-tblgen, and ptxc's flags and intrinsics with llc's",
        run: conformance::run,
    },
    Command {
        name: "registers",
        arguments: "PREDS B16 B32 B64",
        about: "describe a register file with so many of each, from 8 to 65536",
        run: codegen::registers::run,
    },
    Command {
        name: "install-check",
        arguments: "",
        about: "install the tools and depend on the library, outside the checkout",
        run: install_check::run,
    },
    Command {
        name: "hosts",
        arguments: "[PYTEST_ARGUMENT]...",
        about: "test libptxc and the wheel from C, Python, Numba and Triton",
        run: hosts::run,
    },
    Command { name: "test", arguments: "[NAME]", about: "run the tests, installing ptxas if need be", run: test::run },
    Command { name: "gpu-test", arguments: "[NAME]", about: "run the tests' kernels on a GPU", run: test::on_gpu },
    Command {
        name: "fuzz",
        arguments: "[--first SEED] [--count N] [--seconds N] [--keep FOLDER]",
        about: "run random C programs",
        run: test::fuzz,
    },
    Command {
        name: "compare",
        arguments: "FOLDER [--only PART_OF_A_NAME] [--link LIBRARY]",
        about: "compare kernels' results with llc's",
        run: test::compare,
    },
];

/// The error of a command whose arguments are wrong.
#[derive(Debug)]
struct WrongUsage;

impl fmt::Display for WrongUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "usage: cargo xtask COMMAND")?;
        COMMANDS.iter().try_for_each(|command| {
            let synopsis = format!("{} {}", command.name, command.arguments);
            write!(f, "\n  {}\n      {}", synopsis.trim_end(), command.about)
        })
    }
}

impl std::error::Error for WrongUsage {}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    if arguments == ["--help"] {
        // A reader that has seen enough is no failure.
        let _ = writeln!(std::io::stdout(), "{WrongUsage}");
        return ExitCode::SUCCESS;
    }
    let command = COMMANDS.iter().find(|command| arguments.first().is_some_and(|name| name == command.name));
    match command.map_or_else(|| Err(WrongUsage.into()), |command| (command.run)(&arguments[1..])) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<WrongUsage>() => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
        Err(error) => {
            // tdgen's messages have the word already.
            eprintln!("error: {}", format!("{error:#}").trim_start_matches("error: "));
            ExitCode::FAILURE
        }
    }
}
