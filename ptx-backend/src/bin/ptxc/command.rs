//! Does what a command line asks. The Python wheel has this too, for its own `ptxc`.

use std::ffi::OsString;
use std::io::Write;
use std::mem::ManuallyDrop;

use ptx_backend::{Compiler, Error, ErrorKind, Options, Output, Source};

use crate::arguments::{self, Command, Job};
use crate::{files, metadata};

/// A message, and the status to exit with: 1 for bad input, 2 for a wrong command line.
pub(crate) struct Failure(pub String, pub u8);

/// Is told, before anything is read, the size of the modules and that of all the inputs.
type PrepareHeap = fn(usize, usize);

pub(crate) fn status(arguments: impl Iterator<Item = OsString>, prepare_heap: PrepareHeap) -> u8 {
    match run(arguments, prepare_heap) {
        Ok(()) => 0,
        Err(Failure(message, status)) => {
            let _ = writeln!(std::io::stderr(), "{message}");
            status
        }
    }
}

fn run(arguments: impl Iterator<Item = OsString>, prepare_heap: PrepareHeap) -> Result<(), Failure> {
    let usage = |message: String| Failure(format!("ptxc: error: {message}\n`ptxc --help` lists the flags."), 2);
    let text = match arguments::parse(arguments).map_err(usage)? {
        Command::Help => arguments::HELP.to_owned(),
        // Programs that look for an llc read the words `LLVM version N`.
        Command::Version => format!(
            "ptxc {}\nstands in for the llc of LLVM version 22.1.0\nreads LLVM IR as text up to version 23, and as bitcode up to 22\n",
            env!("CARGO_PKG_VERSION")
        ),
        Command::ListGpus => Options::gpus().flat_map(|gpu| [gpu, "\n"]).collect(),
        Command::Compile(job) => {
            let compiler = Compiler::new(job.options.clone()).map_err(|error| usage(error.message().to_owned()))?;
            // The process is about to end, which frees everything sooner.
            return compile(&mut ManuallyDrop::new(compiler), &job, prepare_heap);
        }
    };
    files::write(&[(None, &text)])
}

fn compile(compiler: &mut Compiler, job: &Job, prepare_heap: PrepareHeap) -> Result<(), Failure> {
    let modules = std::iter::once(&job.input).chain(&job.more_inputs).map(Option::as_deref);
    let paths = modules.clone().chain(job.libraries.iter().map(|path| Some(path.as_path())));
    prepare_heap(modules.map(files::expected_len).sum(), paths.clone().map(files::expected_len).sum());
    let inputs = paths.map(files::read).collect::<Result<Vec<(String, Vec<u8>)>, Failure>>()?;
    let sources: Vec<Source> = inputs.iter().map(|(name, bytes)| Source::new(name, bytes)).collect();
    if let Some(pass) = &job.run_pass {
        let status = |error: &Error| if error.kind() == ErrorKind::InvalidOptions { 2 } else { 1 };
        let printed =
            compiler.run_pass(pass, sources[0]).map_err(|error| Failure(error.to_string(), status(&error)))?;
        return files::write(&[(job.output.as_deref(), &printed)]);
    }
    let (modules, libraries) = sources.split_at(1 + job.more_inputs.len());
    let output = compiler.compile_linked(modules, libraries).map_err(|error| Failure(error.to_string(), 1))?;
    let _ = std::io::stderr().write_all(report(&output).as_bytes());
    let ptx = (job.output.as_deref(), output.ptx.as_str());
    match job.metadata.as_deref() {
        Some(path) => files::write(&[ptx, (Some(path).filter(|&path| path != "-"), &metadata::to_json(&output))]),
        None => files::write(&[ptx]),
    }
}

fn report(output: &Output) -> String {
    let timings = output.timings.iter().map(|(pass, time)| format!("{:>10.3} ms  {pass}\n", time.as_secs_f64() * 1e3));
    let warnings = output.warnings.iter().map(|warning| format!("{warning}\n"));
    warnings.chain([output.dumps.clone()]).chain(timings).collect()
}
