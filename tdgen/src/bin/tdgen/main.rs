//! The `tdgen` command. It exits with 0 on success, 1 on bad input and 2 on a wrong command line.

mod format;
mod options;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use options::{Action, Command, Options};
use tdgen::codegen::Backend;
use tdgen::{OutputFile, Records};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let outcome = match options::parse(std::env::args_os().skip(1).collect()) {
        Ok(Command::Run(options)) => run(&options),
        Ok(Command::Format { files, only_checks }) => return format::run(&files, only_checks),
        Ok(Command::Serve(loader)) => serve(&loader),
        Ok(Command::Help) => write_to(None, false, |out| out.write_all(options::USAGE.as_bytes())),
        Ok(Command::Version) => {
            write_to(None, false, |out| writeln!(out, "tdgen {} (TableGen of LLVM 22)", env!("CARGO_PKG_VERSION")))
        }
        Err(mistake) => {
            report(format_args!("error: {mistake}\nnote: `tdgen --help` lists the options"));
            return ExitCode::from(2);
        }
    };
    outcome.inspect_err(|error| report(error)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn report(message: impl std::fmt::Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

fn serve(loader: &tdgen::Loader) -> Outcome {
    match tdgen::serve_lsp(loader, io::stdin(), io::stdout().lock()) {
        Ok(true) => Ok(()),
        Ok(false) => Err("error: the editor left without asking for a shutdown".into()),
        Err(why) => Err(format!("error: cannot write to the editor: {why}").into()),
    }
}

fn run(options: &Options) -> Outcome {
    let records = match &options.input {
        Some(path) => options.loader.load_file(path)?,
        None => options.loader.load_reader("<stdin>", io::stdin().lock())?,
    };
    records.messages().for_each(report);
    let text = match &options.action {
        Action::Template(path) => records.render_template_file(path)?,
        Action::Tables => Backend::new(&records)?.tables()?,
        Action::Selector => Backend::new(&records)?.selector()?,
        _ => String::new(),
    };
    if let (Some(depfile), Some(output)) = (&options.depfile, &options.output) {
        write_to(Some(depfile), false, |out| write_rule(out, output, &records, options))?;
    }
    write_to(options.output.as_deref(), options.write_if_changed, |out| match options.action {
        Action::PrintRecords => records.write_text(out),
        Action::DumpJson => records.write_json(out),
        _ => out.write_all(text.as_bytes()),
    })?;
    // The process is about to end, and freeing each record takes a noticeable share of its time.
    std::mem::forget(records);
    Ok(())
}

/// As llvm-tblgen's, the rule leaves out the input file, which the build system knows.
fn write_rule(out: &mut dyn Write, output: &Path, records: &Records, options: &Options) -> io::Result<()> {
    let escape = |path: &Path| path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    let mut sources: Vec<_> = records.files().skip(options.input.iter().len()).map(escape).collect();
    if let Action::Template(template) = &options.action {
        sources.push(escape(template));
    }
    sources.sort();
    sources.insert(0, escape(output) + ":");
    writeln!(out, "{}", sources.join(" "))
}

/// Writes a file whole or not at all, or else standard output. A reader that has seen enough is no failure.
fn write_to(path: Option<&Path>, if_changed: bool, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let written = match path {
        None => {
            let mut out = io::stdout().lock();
            write(&mut out).and_then(|()| out.flush())
        }
        Some(path) => OutputFile::create(path).and_then(|mut file| {
            write(&mut file)?;
            if if_changed { file.commit_if_changed() } else { file.commit() }
        }),
    };
    match written {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write `{}`: {why}", path.unwrap_or(Path::new("<stdout>")).display()).into())
        }
        _ => Ok(()),
    }
}
