//! Runs Csmith's random C programs on the host and, through clang and our backend, as kernels of one thread.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ptx_backend::Options;
use ptx_harness::{Argument, CONFIGURATIONS, Program};

use crate::{compile, output_of, tool};

const GPU: &str = "sm_80";
const USAGE: &str = "usage: cargo xtask fuzz [--first SEED] [--count N] [--seconds N] [--keep FOLDER]";

struct Plan<'p> {
    first: u64,
    count: Option<u64>,
    seconds: Option<u64>,
    keep: &'p Path,
}

enum Verdict {
    Same,
    TooSlow,
    /// llc's code disagrees with the host too, so the IR does not mean what the C does there.
    Unclear,
    Failed {
        case: String,
        error: anyhow::Error,
    },
}

pub fn run(arguments: &[String]) -> Result<()> {
    let plan = parse(arguments).context(USAGE)?;
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("csmith.h"), include_str!("csmith.h"))?;
    let time = plan.seconds.or(plan.count.is_none().then_some(60)).map_or(Duration::MAX, Duration::from_secs);
    let start = Instant::now();

    println!("from seed {}", plan.first);
    let (mut same, mut slow, mut unclear, mut failed) = (0, 0, 0, 0);
    let end = plan.first.saturating_add(plan.count.unwrap_or(u64::MAX));
    for seed in (plan.first..end).take_while(|_| start.elapsed() < time) {
        match try_seed(seed, scratch.path()).with_context(|| format!("seed {seed}"))? {
            Verdict::Same => same += 1,
            Verdict::TooSlow => slow += 1,
            Verdict::Unclear => unclear += 1,
            Verdict::Failed { case, error } => {
                failed += 1;
                let path = plan.keep.join(format!("csmith-{seed}.ll"));
                fs::create_dir_all(plan.keep).and_then(|()| fs::write(&path, case))?;
                println!("{}: {error:#}", path.display());
            }
        }
        if (seed - plan.first + 1).is_multiple_of(100) {
            println!("to seed {seed}: {same} agree, {failed} fail");
        }
    }
    println!("{same} programs agree and {failed} fail; {slow} ran too long, and {unclear} differ under llc too");
    ensure!(failed == 0, "each failure was kept as a file test");
    ensure!(same > 0, "nothing was compared");
    Ok(())
}

fn parse(arguments: &[String]) -> Result<Plan<'_>> {
    let mut plan = Plan { first: fastrand::u32(..).into(), count: None, seconds: None, keep: Path::new("target/fuzz") };
    for pair in arguments.chunks(2) {
        match pair {
            [flag, value] if flag == "--first" => plan.first = value.parse()?,
            [flag, value] if flag == "--count" => plan.count = Some(value.parse()?),
            [flag, value] if flag == "--seconds" => plan.seconds = Some(value.parse()?),
            [flag, value] if flag == "--keep" => plan.keep = Path::new(value),
            _ => bail!("`{}` is not understood", pair.join(" ")),
        }
    }
    Ok(plan)
}

fn try_seed(seed: u64, scratch: &Path) -> Result<Verdict> {
    // A pointer into a packed struct claims more alignment than it has, which the host forgives and a GPU does not.
    let mut csmith = Command::new("csmith");
    csmith.args(["--seed", &seed.to_string(), "--no-argc", "--no-packed-struct", "--max-funcs", "6"]);
    let source = output_of(csmith.current_dir(scratch)).context("on Debian, install csmith and libcsmith-dev")?;
    fs::write(scratch.join("program.c"), source)?;

    let clang = |flags: &[&str]| output_of(tool("CLANG")?.current_dir(scratch).args(["-w", "program.c"]).args(flags));
    clang(&["-o", "host"])?;
    let Ok(expected) = output_of(&mut Command::new(scratch.join("host"))) else { return Ok(Verdict::TooSlow) };
    let expected: u64 = expected.parse()?;

    let (level, gpu) = (format!("-O{}", seed % 4), format!("-march={GPU}"));
    let target = ["--target=nvptx64-nvidia-cuda", &gpu, "--cuda-feature=+ptx80", "-ffreestanding"];
    let ir = clang(&[&target[..], &[&level, "-S", "-emit-llvm", "-o", "-"]].concat())?;
    let mut options = Options::new(GPU);
    options.opt_level = 3;
    let outcome = CONFIGURATIONS.iter().try_for_each(|configuration| {
        let found = compile(&ir, &configuration.apply(&options)).and_then(|ptx| digest(&ptx));
        let found = found.context(configuration.name)?;
        ensure!(found == expected, "{}: the digest is {found:#x}, not {expected:#x}", configuration.name);
        Ok(())
    });
    let Err(error) = outcome else { return Ok(Verdict::Same) };

    fs::write(scratch.join("program.ll"), &ir)?;
    let theirs = output_of(tool("LLC")?.current_dir(scratch).args(["program.ll", &format!("-mcpu={GPU}"), "-o", "-"]));
    if theirs.and_then(|ptx| digest(&ptx)).is_ok_and(|theirs| theirs != expected) {
        return Ok(Verdict::Unclear);
    }
    let case = format!("; Csmith seed {seed}, clang {level}\n; cpu: {GPU}\n; expect: {expected:#x}\n{ir}");
    Ok(Verdict::Failed { case, error })
}

fn digest(ptx: &str) -> Result<u64> {
    let mut out = [Argument::Buffer(vec![0; 8])];
    Program::load(ptx)?.launch("check", Default::default(), &mut out)?;
    Ok(u64::from_le_bytes(out[0].bytes().try_into()?))
}
