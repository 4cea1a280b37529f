//! `ptxc._native`. It takes options as the command or libNVVM spells them, and the Python around it gives them names.

#![cfg(feature = "extension")]

#[path = "../../src/bin/ptxc/arguments.rs"]
mod arguments;
#[path = "../../src/bin/ptxc/command.rs"]
mod command;
#[path = "../../src/bin/ptxc/files.rs"]
mod files;
#[path = "../../capi/src/guard.rs"]
mod guard;
#[path = "../../src/bin/ptxc/metadata.rs"]
mod metadata;

use std::ffi::OsString;

use arguments::{Command, Job};
use guard::guarded;
use ptx_backend::{Compiler, Error, ErrorKind, Options, Source};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

pyo3::import_exception!(ptxc._errors, CompileError);

/// As the command exits after a panic.
const BUG_STATUS: u8 = 101;

#[pyclass(frozen, module = "ptxc._native")]
struct Library(ptx_backend::Library);

#[pymethods]
impl Library {
    #[new]
    fn new(name: String, contents: &[u8]) -> Self {
        Self(ptx_backend::Library::new(name, contents))
    }
}

#[derive(FromPyObject)]
enum Input {
    Bytes(String, PyBackedBytes),
    Library(Py<Library>),
}

impl Input {
    fn source(&self) -> Source<'_> {
        match self {
            Self::Bytes(name, bytes) => Source::new(name, &**bytes),
            Self::Library(library) => library.get().0.source(),
        }
    }
}

type Inputs = Vec<Input>;

/// The PTX, the JSON of `--metadata`, and the warnings.
type Compiled = (String, String, Vec<String>);

fn raise(error: Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::InvalidOptions => "invalid_options",
        ErrorKind::InvalidInput => "invalid_input",
        _ => "unsupported",
    };
    let (file, line, column) = match error.location() {
        Some(it) => (Some(it.file.clone()), Some(it.line), Some(it.column)),
        None => (None, None, None),
    };
    CompileError::new_err((error.to_string(), kind, error.message().to_owned(), file, line, column))
}

fn raise_unplaced(kind: &'static str, message: String) -> PyErr {
    CompileError::new_err((format!("error: {message}"), kind, message))
}

/// Runs `work` without the GIL.
fn run<T: Send>(
    python: Python,
    options: Options,
    inputs: [Inputs; 2],
    work: impl FnOnce(Compiler, &[Source], &[Source]) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let [modules, libraries]: [Vec<Source>; 2] =
        inputs.each_ref().map(|inputs| inputs.iter().map(Input::source).collect());
    let outcome = python.detach(|| guarded(|| work(Compiler::new(options)?, &modules, &libraries)));
    outcome.map_err(|report| raise_unplaced("internal", report))?.map_err(raise)
}

fn compile_linked(mut compiler: Compiler, modules: &[Source], libraries: &[Source]) -> Result<Compiled, Error> {
    let output = compiler.compile_linked(modules, libraries)?;
    let json = metadata::to_json(&output);
    Ok((output.ptx, json, output.warnings.iter().map(ToString::to_string).collect()))
}

fn command_options(flags: Vec<OsString>) -> Result<Options, String> {
    match arguments::parse(flags.into_iter())? {
        Command::Compile(job)
            if let Job { input: None, output: None, metadata: None, .. } = *job
                && job.more_inputs.is_empty()
                && job.libraries.is_empty()
                && job.options.print_after.is_empty()
                && !job.options.time_passes =>
        {
            Ok(job.options)
        }
        _ => Err("a flag that names a file, or that prints, is for the command alone".into()),
    }
}

fn nvvm_options(flags: &[String]) -> PyResult<Options> {
    Options::from_nvvm(flags.iter().map(String::as_str)).map_err(raise)
}

#[pyfunction]
fn compile(python: Python, modules: Inputs, libraries: Inputs, flags: Vec<OsString>) -> PyResult<Compiled> {
    let options = command_options(flags).map_err(|message| raise_unplaced("invalid_options", message))?;
    run(python, options, [modules, libraries], compile_linked)
}

#[pyfunction]
fn compile_as_nvvm(python: Python, modules: Inputs, libraries: Inputs, flags: Vec<String>) -> PyResult<Compiled> {
    run(python, nvvm_options(&flags)?, [modules, libraries], compile_linked)
}

#[pyfunction]
fn verify_as_nvvm(python: Python, modules: Inputs, libraries: Inputs, flags: Vec<String>) -> PyResult<()> {
    run(python, nvvm_options(&flags)?, [modules, libraries], |compiler, modules, libraries| {
        compiler.verify(modules, libraries)
    })
}

#[pyfunction]
fn run_command(arguments: Vec<OsString>) -> u8 {
    guarded(|| command::status(arguments.into_iter(), |_, _| {})).unwrap_or_else(|report| {
        eprintln!("ptxc: {report}");
        BUG_STATUS
    })
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("GPUS", Options::gpus().collect::<Vec<_>>())?;
    module.add("PTX_VERSIONS", Options::ptx_versions().map(u32::from).collect::<Vec<_>>())?;
    module.add_class::<Library>()?;
    module.add_function(wrap_pyfunction!(compile, module)?)?;
    module.add_function(wrap_pyfunction!(compile_as_nvvm, module)?)?;
    module.add_function(wrap_pyfunction!(verify_as_nvvm, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
