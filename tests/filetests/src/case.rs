//! Reads the directives of a case. One that is misspelt is an error, and so is a case that expects nothing.

use std::ffi::OsString;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::arguments::{self, Command, Job};
use crate::check::Check;
use crate::launch::Launch;
use crate::snapshot::Snapshot;

pub struct Case<'t> {
    /// The file without its snapshot, so that blessing moves no error at the end of the input.
    pub input: &'t str,
    pub runs: Vec<Run<'t>>,
    pub checks: Vec<Check<'t>>,
    pub launches: Vec<Launch>,
    pub snapshot: Option<Snapshot<'t>>,
}

pub struct Run<'t> {
    /// The checks that apply to it besides `CHECK`.
    pub prefix: &'t str,
    pub flags: String,
    pub job: Box<Job>,
}

impl<'t> Case<'t> {
    pub fn parse(text: &'t str) -> Result<Self> {
        let (input, snapshot) = Snapshot::split_off(text);
        let mut case = Self { input, runs: Vec::new(), checks: Vec::new(), launches: Vec::new(), snapshot };
        for (number, line) in (1..).zip(input.lines()) {
            let directive = line.trim_start().strip_prefix(';').and_then(|comment| comment.split_once(':'));
            if let Some((name, rest)) = directive {
                case.add(number, name.trim(), rest.trim()).with_context(|| format!("line {number}"))?;
            }
        }
        if case.runs.is_empty() {
            case.runs.push(Run::new("CHECK", String::new())?);
        }
        ensure!(!case.checks.is_empty() || !case.launches.is_empty() || case.snapshot.is_some(), "it expects nothing");
        ensure!(case.snapshot.is_none() || case.runs.len() == 1, "a snapshot is of one RUN line");
        Ok(case)
    }

    fn add(&mut self, line: usize, name: &'t str, rest: &'t str) -> Result<()> {
        let is_directive = name.len() > 1 && name.bytes().all(|c| matches!(c, b'A'..=b'Z' | b'0'..=b'9' | b'-'));
        match name {
            "RUN" => self.runs.push(Run::new("CHECK", rest.into())?),
            _ if let Some(prefix) = name.strip_prefix("RUN(").and_then(|it| it.strip_suffix(')')) => {
                self.runs.push(Run::new(prefix, rest.into())?);
            }
            "cpu" => {
                for gpu in rest.split_whitespace() {
                    self.runs.push(Run::new("CHECK", format!("-mcpu={gpu}"))?);
                }
            }
            "LAUNCH" => self.launches.push(Launch::parse(line, rest)?),
            "expect" => self.launches.push(Launch::of_check(line, rest)?),
            _ if is_directive => {
                let check = Check::parse(line, name, rest)?;
                let is_known = check.prefix == "CHECK" || self.runs.iter().any(|run| run.prefix == check.prefix);
                ensure!(is_known, "`{name}` is no directive, and no RUN line above has that prefix");
                self.checks.push(check);
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'t> Run<'t> {
    fn new(prefix: &'t str, flags: String) -> Result<Self> {
        match arguments::parse(flags.split_whitespace().map(OsString::from)).map_err(|message| anyhow!(message))? {
            Command::Compile(job) if job.input.is_none() && job.output.is_none() => Ok(Self { prefix, flags, job }),
            _ => bail!("a RUN line has only the flags of a compilation"),
        }
    }
}
