//! Lets a check go on after a mistake, so that one run can report them all.

use super::Result;
use crate::{Error, Record, Value};

#[derive(Default)]
pub(crate) struct Mistakes<'a> {
    /// Otherwise the first mistake ends the check.
    goes_on: bool,
    found: Vec<Error>,
    faulty: Vec<Record<'a>>,
}

impl<'a> Mistakes<'a> {
    pub fn all() -> Self {
        Self { goes_on: true, ..Self::default() }
    }

    /// Takes the outcome of checking a record. It is `None` if the record is wrong and the check goes on.
    pub fn note<T>(&mut self, record: Record<'a>, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(error) if self.goes_on => {
                // A `def` in a loop makes its mistake many times.
                if self.faulty.iter().all(|earlier| earlier.span() != record.span()) {
                    self.found.push(error);
                }
                self.faulty.push(record);
                Ok(None)
            }
            _ => outcome.map(Some),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Whether a value names a record that is wrong, so that a complaint about it would only be an echo.
    pub fn taints(&self, value: Value<'a>) -> bool {
        match value {
            _ if self.is_empty() => false,
            Value::Record(record) => self.faulty.contains(&record),
            Value::Dag(dag) => {
                let is_faulty = |part: Value| matches!(part, Value::Record(record) if self.faulty.contains(&record));
                let operator = |(part, _)| if let Value::Dag(inner) = part { inner.operator() } else { part };
                is_faulty(dag.operator()) || dag.args().map(operator).any(is_faulty)
            }
            _ => false,
        }
    }

    /// Those noted, then the one that ended the check, if one did.
    pub fn ending_with<T>(mut self, outcome: Result<T>) -> Vec<Error> {
        self.found.extend(outcome.err());
        self.found
    }
}
