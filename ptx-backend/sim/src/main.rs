//! The command line: runs one kernel, with files as its buffers.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use ptx_sim::{Argument, Device, Dim3, Error, Launch, Module, Races};

const USAGE: &str = "\
usage: ptx-sim FILE.ptx --kernel NAME [OPTION]... [ARGUMENT]...
       ptx-sim FILE.ptx --check

  --grid X[,Y[,Z]]    blocks in the grid (default 1)
  --block X[,Y[,Z]]   threads in a block (default 1)
  --shared BYTES      dynamic shared memory (default 0)
  --step-limit STEPS  stop after this many instructions of all threads
  --steps             report how many steps that took
  --counts            report the instructions executed, and the accesses by state space
  --races             a data race, or a read of unwritten shared memory, is an error
  --equal-stores      with --races only; threads may store the same value to one place
  --check             run nothing; report each instruction that cannot be run

An argument is i8=, i16=, i32=, i64=, f32= or f64= and a number, bytes=HEX, or buf=PATH:
the file is put in global memory, and written back when the kernel ends.";

const MAX_BUFFER: u64 = 1 << 31;

enum Input {
    Value(Argument),
    File(PathBuf),
}

#[derive(Default)]
struct Options {
    file: PathBuf,
    /// `None` with `--check`.
    kernel: Option<String>,
    launch: Launch,
    step_limit: Option<u64>,
    report_steps: bool,
    report_counts: bool,
    races: Races,
    inputs: Vec<Input>,
}

fn main() -> ExitCode {
    let words: Result<Vec<_>, _> = env::args_os().skip(1).map(|word| word.into_string()).collect();
    let words = words.map_err(|word| format!("{} is not UTF-8", word.display()));
    if words.iter().flatten().any(|word| matches!(word.as_str(), "-h" | "-help" | "--help")) {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    match words.and_then(parse_options).map(|options| run(&options)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(message)) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
        Err(message) => {
            eprintln!("error: {message}\n\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn parse_options(words: Vec<String>) -> Result<Options, String> {
    let (mut options, mut file, mut check) = (Options::default(), None, false);
    let mut equal_stores = false;
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let Some(flag) = word.strip_prefix("--").or(word.strip_prefix('-')) else {
            match file {
                None => file = Some(word),
                Some(_) => options.inputs.push(parse_input(word).ok_or(format!("`{word}` is not an argument"))?),
            }
            continue;
        };
        let (flag, attached) = flag.split_once('=').map_or((flag, None), |(flag, value)| (flag, Some(value)));
        let mut value = || attached.or_else(|| words.next()).ok_or(format!("`--{flag}` needs a value"));
        let bad = || format!("`--{flag}` has a bad value");
        match flag {
            "kernel" => options.kernel = Some(value()?.to_owned()),
            "grid" => options.launch.grid = parse_dimensions(value()?).ok_or_else(bad)?,
            "block" => options.launch.block = parse_dimensions(value()?).ok_or_else(bad)?,
            "shared" => options.launch.shared_bytes = value()?.parse().map_err(|_| bad())?,
            "step-limit" => options.step_limit = Some(value()?.parse().map_err(|_| bad())?),
            "steps" if attached.is_none() => options.report_steps = true,
            "counts" if attached.is_none() => options.report_counts = true,
            "races" if attached.is_none() => options.races = Races::Report,
            "equal-stores" if attached.is_none() => equal_stores = true,
            "check" if attached.is_none() => check = true,
            _ => return Err(format!("unknown option `{word}`")),
        }
    }
    options.file = file.ok_or("no PTX file is given")?.into();
    if check == options.kernel.is_some() {
        return Err("give either `--kernel` or `--check`".to_owned());
    }
    match (equal_stores, options.races) {
        (true, Races::Ignore) => return Err("`--equal-stores` needs `--races`".to_owned()),
        (true, _) => options.races = Races::AllowEqualStores,
        (false, _) => {}
    }
    Ok(options)
}

fn parse_dimensions(text: &str) -> Option<Dim3> {
    match text.split(',').map(|extent| extent.parse().ok()).collect::<Option<Vec<u32>>>()?[..] {
        [x] => Some(x.into()),
        [x, y] => Some([x, y].into()),
        [x, y, z] => Some([x, y, z].into()),
        _ => None,
    }
}

fn parse_input(word: &str) -> Option<Input> {
    let (kind, text) = word.split_once('=')?;
    Some(Input::Value(match kind {
        "buf" => return Some(Input::File(text.into())),
        "f32" => text.parse::<f32>().ok()?.into(),
        "f64" => text.parse::<f64>().ok()?.into(),
        "i8" | "i16" | "i32" | "i64" => {
            let bits: usize = kind[1..].parse().ok()?;
            let value = text.strip_prefix("0x").map_or(text.parse(), |digits| i128::from_str_radix(digits, 16)).ok()?;
            let fits = (-1 << (bits - 1)..1 << bits).contains(&value);
            fits.then(|| Argument::bytes(&value.to_le_bytes()[..bits / 8]))?
        }
        "bytes" => {
            let byte = |start| u8::from_str_radix(text.get(start..start + 2)?, 16).ok();
            Argument::bytes((0..text.len()).step_by(2).map(byte).collect::<Option<Vec<u8>>>()?)
        }
        _ => return None,
    }))
}

fn run(options: &Options) -> Result<(), String> {
    let file = options.file.display();
    let located = |error: &Error| format!("{file}:{}{error}", if error.position().is_some() { "" } else { "1:1: " });
    let text = fs::read(&options.file).map_err(|error| format!("cannot read {file}: {error}"))?;
    let module = Module::parse(&String::from_utf8_lossy(&text)).map_err(|error| located(&error))?;
    let Some(kernel) = &options.kernel else {
        let errors: Vec<_> = module.undecoded().map(located).collect();
        return if errors.is_empty() { Ok(()) } else { Err(errors.join("\nerror: ")) };
    };

    let mut device = Device::new(&module);
    device.set_step_limit(options.step_limit.unwrap_or(Device::DEFAULT_STEP_LIMIT));
    device.set_races(options.races);
    let (mut arguments, mut buffers) = (Vec::new(), Vec::new());
    for input in &options.inputs {
        arguments.push(match input {
            Input::Value(argument) => argument.clone(),
            Input::File(path) => {
                let unreadable = |error| format!("cannot read {}: {error}", path.display());
                let path = fs::canonicalize(path).map_err(unreadable)?;
                // A file that is named twice is one buffer, or one copy would overwrite the other.
                let known = buffers.iter().find(|(known, _)| *known == path).map(|&(_, buffer)| buffer);
                let buffer = match known {
                    Some(buffer) => buffer,
                    None => device.upload(&read_buffer(&path).map_err(unreadable)?),
                };
                buffers.push((path, buffer));
                buffer.into()
            }
        });
    }

    let outcome = device.launch(kernel, options.launch, &arguments);
    let printed = io::stdout().write_all(device.take_output().as_bytes());
    let steps = outcome.map_err(|error| located(&error))?;
    printed.map_err(|error| format!("cannot print the kernel's output: {error}"))?;
    if options.report_steps {
        eprintln!("{steps} steps");
    }
    if options.report_counts {
        eprintln!("{}", device.counts());
    }
    buffers.iter().try_for_each(|(path, buffer)| {
        write_back(path, &device.read(*buffer)).map_err(|error| format!("cannot write {}: {error}", path.display()))
    })
}

fn read_buffer(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_BUFFER {
        return Err(io::Error::other("a buffer must be a regular file of at most 2 GiB"));
    }
    fs::read(path)
}

/// Writes in place, and only if needed, so that an input may be read-only and a file never changes its size.
fn write_back(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::read(path)? == bytes { Ok(()) } else { fs::OpenOptions::new().write(true).open(path)?.write_all(bytes) }
}
