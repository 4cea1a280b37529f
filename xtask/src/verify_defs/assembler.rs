//! Asks ptxas about many instances at once, and tells from its line numbers which it refuses.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::instance::{GLOBALS, Instance, LOCALS};

/// The oldest GPU that ptxas makes code for. It still checks PTX against any older `.target`.
const OLDEST_ARCH: u32 = 75;
/// Before the first instance of a file.
const HEADER_LINES: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target<'t> {
    pub gpu: &'t str,
    pub version: u8,
}

impl std::fmt::Display for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} with PTX {}.{}", self.gpu, self.version / 10, self.version % 10)
    }
}

pub type Question<'q> = (&'q Instance<'q>, Target<'q>);

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// ptxas checks the instructions and stops, which is many times faster.
    Check,
    /// It makes machine code, of a kernel for each instance.
    Assemble,
}

pub struct Assembler {
    pub ptxas: PathBuf,
}

impl Assembler {
    /// For each question, ptxas's first complaint if it has one.
    pub fn ask(&self, questions: &[Question], depth: Depth) -> Result<Vec<Option<String>>> {
        let mut batches: BTreeMap<(Target, bool), Vec<usize>> = BTreeMap::new();
        for (index, (instance, target)) in questions.iter().enumerate() {
            batches.entry((*target, instance.has_sampler)).or_default().push(index);
        }
        let (batches, answers) = (Mutex::new(batches.into_values()), Mutex::new(vec![None; questions.len()]));
        let next = || batches.lock().expect("no worker panics").next();
        let work = || {
            while let Some(batch) = next() {
                let asked: Vec<Question> = batch.iter().map(|&index| questions[index]).collect();
                for (nth, complaint) in self.run(&asked, depth)? {
                    answers.lock().expect("no worker panics")[batch[nth]].get_or_insert(complaint);
                }
            }
            anyhow::Ok(())
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })?;
        Ok(answers.into_inner()?)
    }

    /// The questions share a target. Gives the index of each that is refused, with the reason.
    fn run(&self, questions: &[Question], depth: Depth) -> Result<Vec<(usize, String)>> {
        let (folder, target) = (tempfile::tempdir()?, questions[0].1);
        fs::write(folder.path().join("all.ptx"), module(questions, depth))?;
        let mut ptxas = Command::new(&self.ptxas);
        ptxas.current_dir(folder.path()).args(["-O0", "-arch", &arch(target.gpu, depth)?, "all.ptx"]);
        let output = ptxas.output().with_context(|| format!("cannot run {}", self.ptxas.display()))?;
        let (messages, mut complaints) = (String::from_utf8_lossy(&output.stderr), Vec::new());
        for message in messages.lines() {
            let Some((line, kind, text)) = located(message) else { continue };
            let Some(index) = line.checked_sub(HEADER_LINES + 1).filter(|&index| index < questions.len()) else {
                ensure!(kind != "error", "for {target}, ptxas refuses what surrounds the instructions: {text}");
                continue;
            };
            match kind {
                "error" => complaints.push((index, text.to_owned())),
                "fatal" => bail!("ptxas cannot read `{}`: {text}", questions[index].0.text),
                _ => {}
            }
        }
        ensure!(
            output.status.success() || !complaints.is_empty(),
            "for {target}, ptxas ends with {}: {messages}",
            output.status
        );
        Ok(complaints)
    }
}

/// Takes apart `ptxas all.ptx, line 7; error   : text`.
fn located(message: &str) -> Option<(usize, &str, &str)> {
    let (line, rest) = message.split_once(", line ")?.1.split_once("; ")?;
    let (kind, text) = rest.split_once(": ")?;
    Some((line.parse().ok()?, kind.trim(), text))
}

fn module(questions: &[Question], depth: Depth) -> String {
    let (first, Target { gpu, version }) = questions[0];
    let mode = if first.has_sampler { ", texmode_independent" } else { "" };
    let mut text = format!(".version {}.{} .target {gpu}{mode} .address_size 64 {GLOBALS}", version / 10, version % 10);
    for (index, (instance, _)) in questions.iter().enumerate() {
        let (starts, ends) =
            (depth == Depth::Assemble || index == 0, depth == Depth::Assemble || index + 1 == questions.len());
        text += &if starts { format!(" .entry k{index}() {{ {LOCALS}\n") } else { "\n".to_owned() };
        text += &instance.text;
        text += if ends { " }" } else { "" };
    }
    text + "\n"
}

fn arch(gpu: &str, depth: Depth) -> Result<String> {
    let name = gpu.trim_start_matches("sm_");
    let digits = name.trim_end_matches(['a', 'f']);
    // PTX 9.0 renamed sm_101.
    let number = if digits == "101" { 110 } else { OLDEST_ARCH.max(digits.parse()?) };
    Ok(format!("{}_{number}{}", if depth == Depth::Check { "compute" } else { "sm" }, &name[digits.len()..]))
}
