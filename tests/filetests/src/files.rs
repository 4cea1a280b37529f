//! Runs each `.ll` file under `cases/` as a test. Comments in the file say how to compile it and what must come
//! out; `docs/testing.md` lists them.

/// `RUN` lines are parsed by ptxc's own code, so they mean what the command line does.
#[allow(dead_code, reason = "the tests print no help")]
#[path = "../../../ptx-backend/src/bin/ptxc/arguments.rs"]
mod arguments;
mod case;
mod check;
mod launch;
mod snapshot;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Trial};
use ptx_backend::{Compiler, Options, Output, Source};
use ptx_harness::{CONFIGURATIONS, Program};

use case::{Case, Run};
use snapshot::Kind;

fn main() -> Result<ExitCode> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let trial = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap_or(&path).with_extension("").display().to_string();
        Trial::test(name, move || test(&path).map_err(|error| format!("{}: {error:#}", path.display()).into()))
    };
    // A file named `*.lib.ll` is a library for a case to link.
    let is_case = |path: &PathBuf| !path.to_string_lossy().ends_with(".lib.ll");
    let mut trials: Vec<Trial> = ptx_harness::ir_files(&root)?.into_iter().filter(is_case).map(trial).collect();
    trials.push(Trial::test("harness/checks_can_fail", || Ok(check::self_test()?)));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn test(path: &Path) -> Result<()> {
    let text = fs::read_to_string(path)?;
    let case = Case::parse(&text)?;
    case.runs.iter().try_for_each(|run| {
        let test = Test { path, case: &case, run };
        test.check_text().and_then(|()| test.check_results()).with_context(|| format!("with `{}`", run.flags))
    })
}

/// One `RUN` line of a case.
struct Test<'t> {
    path: &'t Path,
    case: &'t Case<'t>,
    run: &'t Run<'t>,
}

impl Test<'_> {
    fn check_text(&self) -> Result<()> {
        if let Some(pass) = &self.run.job.run_pass {
            return self.check_pass(pass);
        }
        let snapshot = self.case.snapshot.as_ref();
        let output = match (self.compile(&self.run.job.options), snapshot.filter(|it| it.kind == Kind::Error)) {
            (Ok(output), None) => output,
            (Err(error), None) => return Err(error),
            (Ok(_), Some(_)) => bail!("it compiles, but an error is expected"),
            (Err(error), Some(expected)) => return expected.compare(&error.to_string(), self.path),
        };
        ptx_harness::assemble(&output.ptx)?;
        ptx_harness::assemble_with_older(&output.ptx)?;
        self.run_checks(&(output.dumps + &output.ptx))?;
        self.read_back(&output.ptx)?;
        // The banner has the crate's version, which no snapshot should depend on.
        let body = output.ptx.find(".version").map_or("", |start| &output.ptx[start..]);
        snapshot.map_or(Ok(()), |expected| expected.compare(body, self.path))
    }

    fn run_checks(&self, text: &str) -> Result<()> {
        let checks = self.case.checks.iter().filter(|check| check.prefix == "CHECK" || check.prefix == self.run.prefix);
        check::run(checks, text).map_err(|error| anyhow::anyhow!("{error:#}\n\n{text}"))
    }

    /// The input is printed IR, and so is what the checks see.
    fn check_pass(&self, pass: &str) -> Result<()> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let outcome = Compiler::new(self.run.job.options.clone())?.run_pass(pass, Source::new(&name, self.case.input));
        match (outcome, &self.case.snapshot) {
            (Ok(text), None) => self.run_checks(&text),
            (Err(error), Some(expected)) if expected.kind == Kind::Error => {
                expected.compare(&error.to_string(), self.path)
            }
            (Err(error), _) => Err(error.into()),
            (Ok(_), Some(_)) => bail!("the pass runs, and only an error can be a snapshot of that"),
        }
    }

    /// Each function, as printed after an early and a late pass, reads back as itself. Printing changes no code.
    fn read_back(&self, ptx: &str) -> Result<()> {
        let mut options = self.run.job.options.clone();
        options.print_after = vec!["lower".into(), "legalize".into()];
        let output = self.compile(&options)?;
        ensure!(output.ptx == ptx, "printing the IR changes\n{ptx}\ninto\n{}", output.ptx);
        for dump in output.dumps.split("; after ").skip(1) {
            let printed = dump.split_once('\n').map_or("", |(_, function)| function).trim_end();
            let module = ptx_ir::read::module(printed.as_bytes());
            let module =
                module.map_err(|fault| anyhow::anyhow!("{} at {:?} of\n{printed}", fault.message(), fault.pos()))?;
            let again = ptx_ir::print::function(&module, &module.functions[0]);
            let is_kept = |(old, new): (&str, &str)| old == new || old.starts_with(&format!("{new} ; "));
            ensure!(printed.lines().zip(again.lines()).all(is_kept), "{printed}\nreads back as\n{again}");
        }
        Ok(())
    }

    fn check_results(&self) -> Result<()> {
        if self.case.launches.is_empty() {
            return Ok(());
        }
        CONFIGURATIONS.iter().try_for_each(|configuration| {
            let run = || {
                let mut options = configuration.apply(&self.run.job.options);
                if self.run.flags.contains("--abi=") {
                    options.abi = self.run.job.options.abi;
                }
                let ptx = self.compile(&options)?.ptx;
                ptx_harness::assemble(&ptx)?;
                let mut program = Program::load(&ptx)?;
                self.case.launches.iter().try_for_each(|launch| launch.run(&mut program))
            };
            run().context(configuration.name)
        })
    }

    fn compile(&self, options: &Options) -> Result<Output> {
        let read = |name: &PathBuf| {
            let bytes = fs::read(self.path.with_file_name(name)).with_context(|| name.display().to_string())?;
            Ok((name.display().to_string(), bytes))
        };
        let libraries = self.run.job.libraries.iter().map(read).collect::<Result<Vec<_>>>()?;
        let libraries: Vec<Source> = libraries.iter().map(|(name, bytes)| Source::new(name, bytes)).collect();
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Compiler::new(options.clone())?.compile_with_libraries(Source::new(&name, self.case.input), &libraries)?)
    }
}
