//! The command line. It follows LLVM's conventions: long flags take one dash or two, and a value may be attached.

use std::ffi::OsString;
use std::path::PathBuf;

use tdgen::Loader;

pub const USAGE: &str = "\
usage: tdgen [FILE] [OPTION]... [ACTION]
       tdgen --format [--check] [FILE]...
       tdgen --lsp [-I DIR]... [-D NAME]...

Reads TableGen from FILE, or from standard input if there is none or it is `-`.

Actions:
  --print-records       print all classes and defs as text (the default)
  --dump-json           print all defs as JSON
  --template FILE.tera  render the defs through a tera template
  --gen-tables          print a target's registers, opcodes, intrinsics and printer as Rust
  --gen-selector        print a target's instruction selector as Rust
  --null-backend        only check the input

Options:
  -I DIR                look for includes in DIR too
  -D NAME               define a macro for #ifdef
  -o FILE               write to FILE instead of standard output
  -d FILE               write a make rule with the included files; needs -o
  --write-if-changed    leave the output file alone if it would stay the same
  --no-warn-on-unused-template-args
  --help, --version

For editing:
  --format              format each FILE in place, or standard input to standard output
  --check               make --format change nothing, and fail if anything would change
  --lsp                 be a language server on standard input and output
";

pub enum Command {
    Help,
    Version,
    Format { files: Vec<PathBuf>, only_checks: bool },
    Serve(Loader),
    Run(Options),
}

#[derive(Default)]
pub struct Options {
    pub loader: Loader,
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub write_if_changed: bool,
    pub action: Action,
}

#[derive(Default)]
pub enum Action {
    #[default]
    PrintRecords,
    DumpJson,
    Template(PathBuf),
    Tables,
    Selector,
    Nothing,
    Serve,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Command, String> {
    if arguments.iter().any(|argument| is_flag(argument, "format")) {
        return parse_format(arguments);
    }
    parse_run(arguments.into_iter())
}

fn is_flag(argument: &OsString, name: &str) -> bool {
    argument.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-'))) == Some(name)
}

fn parse_format(arguments: Vec<OsString>) -> Result<Command, String> {
    let (mut files, mut only_checks) = (Vec::new(), false);
    for argument in arguments.into_iter().filter(|argument| !is_flag(argument, "format")) {
        match argument.to_string_lossy() {
            _ if is_flag(&argument, "check") => only_checks = true,
            _ if is_flag(&argument, "help") => return Ok(Command::Help),
            text if text.starts_with('-') && text != "-" => return Err(format!("`--format` does not take `{text}`")),
            _ => files.push(PathBuf::from(&argument)),
        }
    }
    if files.is_empty() {
        files.push("-".into());
    }
    Ok(Command::Format { files, only_checks })
}

fn parse_run(mut arguments: impl Iterator<Item = OsString>) -> Result<Command, String> {
    let mut options = Options { loader: tdgen::codegen::loader(), ..Options::default() };
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')).filter(|flag| !flag.is_empty()) else {
            if options.input.replace(PathBuf::from(&argument)).is_some() {
                return Err(format!("`{text}` is a second input file; tdgen reads one"));
            }
            continue;
        };
        let (name, attached) = match flag.split_at_checked(1) {
            Some((name @ ("I" | "D"), rest)) if !rest.is_empty() => {
                (name, Some(rest.strip_prefix('=').unwrap_or(rest)))
            }
            _ => flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))),
        };
        let mut value = || {
            let value = attached.map(OsString::from).or_else(|| arguments.next());
            value.map(PathBuf::from).ok_or_else(|| format!("`{text}` needs a value"))
        };
        match (name, attached) {
            ("I", _) => options.loader = options.loader.include_dir(value()?),
            ("D", _) => options.loader = options.loader.define(value()?.to_string_lossy()),
            ("o", _) => options.output = Some(value()?),
            ("d", _) => options.depfile = Some(value()?),
            ("template", _) => options.action = Action::Template(value()?),
            ("print-records", None) => options.action = Action::PrintRecords,
            ("dump-json", None) => options.action = Action::DumpJson,
            ("gen-tables", None) => options.action = Action::Tables,
            ("gen-selector", None) => options.action = Action::Selector,
            ("null-backend", None) => options.action = Action::Nothing,
            ("lsp", None) => options.action = Action::Serve,
            // Some clients add this of their own accord.
            ("stdio", None) if matches!(options.action, Action::Serve) => {}
            ("write-if-changed", None) => options.write_if_changed = true,
            ("no-warn-on-unused-template-args", None) => {
                options.loader = options.loader.warn_on_unused_template_args(false);
            }
            ("check", None) => return Err("`--check` needs `--format`".to_owned()),
            ("help" | "h", None) => return Ok(Command::Help),
            ("version", None) => return Ok(Command::Version),
            _ if name.starts_with("gen-") || name.starts_with("print-") => return Err(foreign_backend(&text)),
            _ => return Err(format!("there is no option `{text}`")),
        }
    }
    if matches!(options.action, Action::Serve) {
        let has_files = options.input.is_some() || options.output.is_some() || options.depfile.is_some();
        return if has_files { Err("`--lsp` takes no files".to_owned()) } else { Ok(Command::Serve(options.loader)) };
    }
    for path in [&mut options.input, &mut options.output] {
        path.take_if(|path| path.as_os_str() == "-");
    }
    if options.depfile.is_some() && options.output.is_none() {
        return Err("`-d` needs `-o`, whose file is the target of the rule".to_owned());
    }
    Ok(Command::Run(options))
}

fn foreign_backend(flag: &str) -> String {
    format!(
        "tdgen has no back end `{flag}`; those of llvm-tblgen write C++ for LLVM itself\n\
         help: `--template FILE.tera` renders the records as any text, `--dump-json` hands them to a script, \
         and the `tdgen` crate gives them to Rust"
    )
}
