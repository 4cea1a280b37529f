//! A running z3, which answers one script after another.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};

const END: &str = "end";

pub struct Solver {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Solver {
    pub fn start(z3: &Path) -> Result<Self> {
        let process = Command::new(z3).arg("-in").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.context("cannot run z3")?;
        let answers = BufReader::new(process.stdout.take().context("z3 has no output")?);
        Ok(Self { process, answers })
    }

    /// The lines that it prints, which must fit a pipe.
    pub fn ask(&mut self, script: &str) -> Result<Vec<String>> {
        let questions = self.process.stdin.as_mut().context("z3 has no input")?;
        questions.write_all(format!("{script}\n(echo \"{END}\")\n").as_bytes())?;
        let mut lines = Vec::new();
        for line in (&mut self.answers).lines() {
            match line? {
                line if line == END => return Ok(lines),
                line if line.starts_with("(error") => bail!("z3 failed: {line}"),
                line => lines.push(line),
            }
        }
        bail!("z3 has stopped")
    }

    /// The values of terms that have no unknowns, each of which may use `definitions`.
    pub fn evaluate(&mut self, definitions: &str, terms: impl Iterator<Item = String>) -> Result<Vec<String>> {
        let questions: String = terms.map(|term| format!("(simplify {term})\n")).collect();
        // Without the option it would not choose the bits of a NaN. A proof must hold for any.
        let option = "(set-option :rewriter.hi_fp_unspecified";
        self.ask(&format!("{option} true)\n(push)\n{definitions}{questions}(pop)\n{option} false)"))
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
