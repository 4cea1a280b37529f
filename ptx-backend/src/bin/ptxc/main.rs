//! `ptxc`: compiles LLVM IR to PTX, with llc's command line.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

mod arguments;
mod files;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc;
mod metadata;
mod panic;

use std::io::Write;
use std::mem::ManuallyDrop;

use arguments::{Command, Job};
use ptx_backend::{Compiler, Options, Output, Source};

/// A message, and the status to exit with: 1 for bad input, 2 for a wrong command line.
struct Failure(String, u8);

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    status().into()
}

fn status() -> u8 {
    panic::install_hook();
    match run() {
        Ok(()) => 0,
        Err(Failure(message, status)) => {
            let _ = writeln!(std::io::stderr(), "{message}");
            status
        }
    }
}

fn run() -> Result<(), Failure> {
    let usage = |message: String| Failure(format!("ptxc: error: {message}\n`ptxc --help` lists the flags."), 2);
    let text = match arguments::parse(std::env::args_os().skip(1)).map_err(usage)? {
        Command::Help => arguments::HELP.to_owned(),
        Command::Version => format!(
            "ptxc {}\nreads LLVM IR as text up to version 23, and as bitcode up to 22\n",
            env!("CARGO_PKG_VERSION")
        ),
        Command::ListGpus => Options::gpus().flat_map(|gpu| [gpu, "\n"]).collect(),
        Command::Compile(job) => {
            let compiler = Compiler::new(job.options.clone()).map_err(|error| usage(error.message().to_owned()))?;
            // The process is about to end, which frees everything sooner.
            return compile(&mut ManuallyDrop::new(compiler), &job);
        }
    };
    files::write(&[(None, &text)])
}

fn compile(compiler: &mut Compiler, job: &Job) -> Result<(), Failure> {
    let paths = std::iter::once(job.input.as_deref()).chain(job.libraries.iter().map(|path| Some(path.as_path())));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::prepare_heap(files::expected_len(job.input.as_deref()), paths.clone().map(files::expected_len).sum());
    let inputs = paths.map(files::read).collect::<Result<Vec<(String, Vec<u8>)>, Failure>>()?;
    let sources: Vec<Source> = inputs.iter().map(|(name, bytes)| Source::new(name, bytes)).collect();
    let outcome = compiler.compile_with_libraries(sources[0], &sources[1..]);
    let output = outcome.map_err(|error| Failure(error.to_string(), 1))?;
    let _ = std::io::stderr().write_all(report(&output).as_bytes());
    let ptx = (job.output.as_deref(), output.ptx.as_str());
    match job.metadata.as_deref() {
        Some(path) => files::write(&[ptx, (Some(path).filter(|&path| path != "-"), &metadata::to_json(&output))]),
        None => files::write(&[ptx]),
    }
}

fn report(output: &Output) -> String {
    let timings = output.timings.iter().map(|(pass, time)| format!("{:>10.3} ms  {pass}\n", time.as_secs_f64() * 1e3));
    std::iter::once(output.dumps.clone()).chain(timings).collect()
}
