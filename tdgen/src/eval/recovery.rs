//! Going on after an error, so that one run can report every statement that is wrong.
//!
//! A statement that fails may leave names undefined. Whatever then fails for want of one is an echo, and is not reported.

use regex_lite::Regex;

use super::Evaluator;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::syntax::Statements;
use crate::syntax::ast::{Statement, StatementKind};

/// Reading stops at this many errors.
const MOST_ERRORS: usize = 100;

#[derive(Default)]
pub(super) struct Recovery {
    pub errors: Vec<Diagnostic>,
    /// Counts the echoes too.
    failures: usize,
    /// The text of the top-level statement that is being read, until it first fails.
    statement: String,
    /// The names that failed statements define. One with `true` is only the start of several.
    lost: Vec<(String, bool)>,
    /// The name that the latest error did not find.
    wanted: Option<String>,
}

impl Recovery {
    fn note(&mut self, error: Diagnostic) {
        let is_lost = |name: String| {
            self.lost.iter().any(|(lost, is_start)| if *is_start { name.starts_with(lost) } else { name == *lost })
        };
        let is_echo = self.wanted.take().is_some_and(is_lost);
        // A def in a loop makes its mistake many times.
        if !is_echo && self.errors.iter().all(|earlier| earlier.spans().ne(error.spans())) {
            self.errors.push(error);
        }
        self.failures += 1;
        if self.statement.is_empty() {
            return;
        }
        let definition =
            Regex::new(r"\b(def|defm|defvar|deftype|class|multiclass)\s+(\w+)\s*(#?)").expect("it is valid");
        for found in definition.captures_iter(&std::mem::take(&mut self.statement)) {
            self.lost.push((found[2].to_owned(), &found[1] == "defm" || &found[3] == "#"));
        }
    }
}

impl Evaluator {
    pub(super) fn run_past_errors(&mut self, text: &str) -> Fallible<()> {
        let mut statements = Statements::new(text);
        loop {
            let start = statements.offset();
            let read = statements.read();
            if read.is_err() {
                statements.skip();
            }
            self.recovery.get_or_insert_default().statement = text[start..statements.offset()].to_owned();
            match read {
                Ok(Some(statement)) => self.attempt(&statement)?,
                Ok(None) => return Ok(()),
                Err(error) => self.survive(Err(error))?,
            }
        }
    }

    /// Carries out a statement. If it fails and reading goes on, nothing that it opened stays open.
    pub(super) fn attempt(&mut self, statement: &Statement) -> Fallible<()> {
        let Some(failures) = self.recovery.as_ref().map(|it| it.failures) else { return self.statement(statement) };
        let (lets, loops, defsets) = (self.lets.len(), self.loops.len(), self.defsets.len());
        let (instantiating, depth) = (self.instantiating.len(), self.depth);
        let (was_in_multiclass, was_defined) = (self.multiclass.is_some(), self.is_defined(statement));
        let outcome = self.statement(statement);
        self.survive(outcome)?;
        if self.recovery.as_ref().is_some_and(|it| it.failures > failures) {
            self.lets.truncate(lets);
            self.loops.truncate(loops);
            self.defsets.truncate(defsets);
            self.instantiating.truncate(instantiating);
            self.depth = depth;
            self.multiclass.take_if(|_| !was_in_multiclass);
            if !was_defined {
                self.forget(statement);
            }
        }
        Ok(())
    }

    fn is_defined(&mut self, statement: &Statement) -> bool {
        let (StatementKind::Class(template, _) | StatementKind::Multiclass(template, _)) = &statement.kind else {
            return false;
        };
        let name = self.name(template.name.text);
        self.model.classes.contains_key(&name) || self.multiclasses.contains_key(&name)
    }

    /// Half of a class would make each of its uses wrong in a new way.
    fn forget(&mut self, statement: &Statement) {
        if let StatementKind::Class(template, _) | StatementKind::Multiclass(template, _) = &statement.kind {
            let name = self.name(template.name.text);
            self.model.classes.remove(&name);
            self.multiclasses.remove(&name);
        }
    }

    /// Takes note of an error, if reading is to go on after it. It never does after a passed limit.
    pub(super) fn survive(&mut self, outcome: Fallible<()>) -> Fallible<()> {
        match (outcome, &mut self.recovery) {
            (Err(error), Some(recovery))
                if self.model.values.excess.is_none() && recovery.errors.len() < MOST_ERRORS =>
            {
                recovery.note(error);
                Ok(())
            }
            (outcome, _) => outcome,
        }
    }

    /// Says that the error which is about to be raised is for want of this name.
    pub(super) fn miss(&mut self, name: &str) {
        if let Some(recovery) = self.recovery.as_mut().filter(|_| !self.is_speculating) {
            recovery.wanted = Some(name.to_owned());
        }
    }
}
