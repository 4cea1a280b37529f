//! The command line. As in LLVM's tools, a long flag takes one dash or two, and its value follows `=` or a space.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use ptx_backend::{Abi, Contraction, Division, Options, RegisterAllocation};

pub(crate) const HELP: &str = "\
Compiles LLVM IR, as text or bitcode, to NVIDIA PTX.

usage: ptxc [FILE]... [FLAG]...   Several are linked whole. With none, or `-`, reads standard input.

  -o FILE                         Where to write; standard output by default.
  --metadata FILE                 Also writes what a launcher needs to know, as JSON.
  -mcpu=GPU                       sm_75 by default; `-mcpu=help` lists them.
  -mattr=+ptxNN                   The PTX version; by default the lowest that will do.
  -O0, -O1, -O2, -O3              -O2 by default; -O0 runs only what correctness needs.
  -mtriple=TRIPLE, -march=nvptx64 Overrides the module's target.
  -nvptx-short-ptr                32-bit shared, constant and local pointers, unless the module has a layout.
  --link FILE                     Takes what is needed from a library, such as libdevice.
  --entry NAME                    Compiles only this kernel and what it reaches; may be repeated.
  --abi=standard|registers        How device functions pass values; NVIDIA's way by default.
  --regalloc=virtual|file         Virtual registers, the default, or the described register file.
  -j N                            Threads for a large module; 1 by default, 0 for one on each core.
  -filetype=asm                   The only kind of output.
  -relocation-model=MODEL         Accepted; PTX is the same in every model.
  -asm-verbose                    Accepted; --explain writes comments.
  -nvptx-mad-wide-opt             Accepted; wide multiplies are chosen without it.

  -fp-contract=off|on|fast        Fuses what is marked `contract`, also llvm.fmuladd, or all it can.
  -nvptx-fma-level=0|1|2          1 and 2 are as `fast`, whatever -fp-contract says.
  -nvptx-prec-divf32=0|1|2|3      f32 division: approximate, full range, exact, or exact and never flushed.
  -nvptx-prec-sqrtf32=0|1         f32 square root: approximate or exact.
  --assume-no-index-wrap=0|1      Whether an int index may be taken not to wrap; on at -O3 unless set.
  --exact-atomics                 Keeps the seq_cst that clang 22 and earlier write for atomicAdd.
  --nvvm-reflect-add=NAME=VALUE   An answer for __nvvm_reflect.

  --explain                       Notes the record that chose each instruction, and the rules behind it.
  --why-not=RECORD                The same, and says why a rule or a pattern did not match.
  --print-after=PASS              Prints the IR after a pass, or `all`, on standard error.
  --run-pass=PASS                 Reads IR as that flag prints it, runs one pass, and writes the IR.
  --time-passes                   Prints the time that each pass took, on standard error.
  --help, --version
";

pub(crate) enum Command {
    Compile(Box<Job>),
    Help,
    Version,
    ListGpus,
}

#[derive(Default)]
pub(crate) struct Job {
    pub input: Option<PathBuf>,
    /// The modules after the first.
    pub more_inputs: Vec<Option<PathBuf>>,
    pub output: Option<PathBuf>,
    pub metadata: Option<PathBuf>,
    pub libraries: Vec<PathBuf>,
    pub run_pass: Option<String>,
    pub options: Options,
}

pub(crate) fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Command, String> {
    let (mut job, mut inputs, mut overrides) = (Job::default(), Vec::new(), Overrides::default());
    let file = |path: OsString| (path != "-").then(|| PathBuf::from(path));
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy().into_owned();
        let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')).filter(|_| text != "-") else {
            inputs.push(argument);
            continue;
        };
        let (name, attached) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let mut value = || {
            let attached = attached.map(|value| after_equals(&argument).unwrap_or(value.into()));
            attached.or_else(|| arguments.next()).ok_or(format!("`{text}` needs a value"))
        };
        match (name, attached) {
            ("", None) => inputs.extend(&mut arguments),
            ("help" | "h", None) => return Ok(Command::Help),
            ("version", None) => return Ok(Command::Version),
            ("exact-atomics", None) => job.options.exact_atomics = true,
            ("explain", None) => job.options.explain = true,
            ("time-passes", None) => job.options.time_passes = true,
            ("O0" | "O1" | "O2" | "O3", None) => set(&mut job.options, "O", &name[1..])?,
            (
                "nvptx-prec-sqrtf32"
                | "nvptx-short-ptr"
                | "assume-no-index-wrap"
                | "asm-verbose"
                | "nvptx-mad-wide-opt",
                _,
            ) => {
                set(&mut job.options, name, attached.unwrap_or_default())?;
            }
            (_, None) if let Some(jobs) = name.strip_prefix('j').filter(|jobs| jobs.parse::<usize>().is_ok()) => {
                set(&mut job.options, "j", jobs)?;
            }
            ("o", _) => job.output = file(value()?),
            ("metadata", _) => job.metadata = Some(value()?.into()),
            ("why-not", _) => {
                job.options.explain = true;
                job.options.why_not.push(value()?.to_string_lossy().into_owned());
            }
            ("run-pass", _) => job.run_pass = Some(value()?.to_string_lossy().into_owned()),
            ("entry", _) => job.options.entries.push(value()?.to_string_lossy().into_owned()),
            ("link", _) => job.libraries.push(value()?.into()),
            _ if VALUED_FLAGS.contains(&name) => match (name, &*value()?.to_string_lossy()) {
                ("mcpu" | "mattr", "help") => return Ok(Command::ListGpus),
                ("mcpu", gpu) => overrides.gpu = given(gpu),
                ("march", architecture @ ("nvptx64" | "nvptx" | "")) => overrides.architecture = given(architecture),
                ("nvptx-fma-level", level @ ("0" | "1" | "2")) => overrides.always_fuses = level != "0",
                (_, value) => set(&mut job.options, name, value)?,
            },
            _ => return Err(format!("the flag `{text}` is not known")),
        }
    }
    if inputs.iter().filter(|input| *input == "-").count() > 1 {
        return Err("standard input can be read only once".into());
    }
    let mut inputs = inputs.into_iter().map(file);
    job.input = inputs.next().flatten();
    job.more_inputs = inputs.collect();
    overrides.apply(&mut job.options);
    if job.metadata.as_ref().is_some_and(|it| it == job.output.as_deref().unwrap_or("-".as_ref())) {
        return Err("the PTX and the metadata cannot go to one place".into());
    }
    Ok(Command::Compile(Box::new(job)))
}

/// The flags that win over another one, in whichever order the two come.
#[derive(Default)]
struct Overrides {
    /// `-mcpu`, over a GPU in `-mattr`.
    gpu: Option<String>,
    /// `-march`, over the first part of the triple.
    architecture: Option<String>,
    /// `-nvptx-fma-level`, over `-fp-contract`.
    always_fuses: bool,
}

impl Overrides {
    fn apply(self, options: &mut Options) {
        if let Some(gpu) = self.gpu {
            options.gpu = gpu;
        }
        if let Some(architecture) = self.architecture {
            let rest = options.triple.as_deref().and_then(|triple| triple.get(triple.find('-')?..));
            options.triple = Some(architecture + rest.unwrap_or_default());
        }
        if self.always_fuses {
            options.contraction = Contraction::Always;
        }
    }
}

/// An empty value, as from a variable that a script has not set, asks for the default.
fn given(value: &str) -> Option<String> {
    (!value.is_empty()).then(|| value.to_owned())
}

/// The value of a flag, even if it is not UTF-8, as a path need not be.
fn after_equals(argument: &OsStr) -> Option<OsString> {
    #[cfg(unix)]
    return {
        use std::os::unix::ffi::OsStrExt;
        argument.as_bytes().splitn(2, |&byte| byte == b'=').nth(1).map(|value| OsStr::from_bytes(value).into())
    };
    #[cfg(not(unix))]
    Some(argument.to_str()?.split_once('=')?.1.into())
}

const VALUED_FLAGS: &[&str] = &[
    "O",
    "j",
    "abi",
    "regalloc",
    "mcpu",
    "mattr",
    "mtriple",
    "march",
    "filetype",
    "relocation-model",
    "fp-contract",
    "nvptx-fma-level",
    "nvptx-prec-divf32",
    "nvvm-reflect-add",
    "print-after",
];

fn set(options: &mut Options, name: &str, value: &str) -> Result<(), String> {
    let invalid = || format!("`-{name}` cannot be `{value}`");
    match (name, value) {
        ("O", _) => options.opt_level = value.parse().ok().filter(|&level| level <= 3).ok_or_else(invalid)?,
        ("j", _) => options.jobs = value.parse().map_err(|_| invalid())?,
        ("mattr", _) => value.split(',').filter(|it| !it.is_empty()).try_for_each(|it| set_feature(options, it))?,
        ("mtriple", _) => options.triple = given(value),
        ("abi", "standard") => options.abi = Abi::Standard,
        ("abi", "registers") => options.abi = Abi::Registers,
        ("regalloc", "virtual") => options.register_allocation = RegisterAllocation::Virtual,
        ("regalloc", "file") => options.register_allocation = RegisterAllocation::File,
        ("filetype", "asm") => {}
        ("relocation-model", "static" | "pic" | "dynamic-no-pic" | "ropi" | "rwpi" | "ropi-rwpi") => {}
        ("asm-verbose" | "nvptx-mad-wide-opt", _) => _ = truth(value).ok_or_else(invalid)?,
        ("fp-contract", "off") => options.contraction = Contraction::Strict,
        ("fp-contract", "on") => options.contraction = Contraction::Flagged,
        ("fp-contract", "fast") => options.contraction = Contraction::Always,
        ("nvptx-prec-divf32", "0") => options.division = Some(Division::Approximate),
        ("nvptx-prec-divf32", "1") => options.division = Some(Division::FullRange),
        ("nvptx-prec-divf32", "2") => options.division = Some(Division::Exact),
        ("nvptx-prec-divf32", "3") => options.division = Some(Division::ExactUnflushed),
        ("nvptx-prec-sqrtf32", _) => options.exact_sqrt = Some(truth(value).ok_or_else(invalid)?),
        ("nvptx-short-ptr", _) => options.short_pointers = truth(value).ok_or_else(invalid)?,
        ("assume-no-index-wrap", _) => options.assume_indices_do_not_wrap = Some(truth(value).ok_or_else(invalid)?),
        ("nvvm-reflect-add", _) => {
            for pair in value.split(',') {
                let answer =
                    pair.split_once('=').and_then(|(name, number)| Some((name.to_owned(), number.parse().ok()?)));
                options.reflect.push(answer.filter(|(name, _)| !name.is_empty()).ok_or_else(invalid)?);
            }
        }
        ("print-after", _) => options.print_after.extend(value.split(',').map(String::from)),
        _ => return Err(invalid()),
    }
    Ok(())
}

/// The value of a flag that is on or off. It must follow `=`, and is on if it is left out.
fn truth(value: &str) -> Option<bool> {
    match value {
        "0" | "false" | "False" | "FALSE" => Some(false),
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        _ => None,
    }
}

/// Of several versions the greatest holds, and a GPU may be given as a feature too.
fn set_feature(options: &mut Options, feature: &str) -> Result<(), String> {
    let name = feature.strip_prefix('+').unwrap_or(feature);
    match name.strip_prefix("ptx").and_then(|version| version.parse().ok()) {
        Some(version) => options.ptx_version = options.ptx_version.max(Some(version)),
        None if Options::gpus().any(|gpu| gpu == name) => options.gpu = name.into(),
        None => return Err(format!("the feature `{feature}` is not known; a version is written like `+ptx80`")),
    }
    Ok(())
}
