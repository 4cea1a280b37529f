//! Finds the record behind a failure: it was selected for the kernels that fail, and for few of those that pass.

use std::collections::{BTreeMap, BTreeSet, HashMap};

/// How many suspects a failure names.
const MOST_SUSPECTS: usize = 4;

/// The text of each kernel and function in PTX that was compiled with `--explain`.
pub struct Listing<'p>(HashMap<&'p str, &'p str>);

impl<'p> Listing<'p> {
    pub fn of(ptx: &'p str) -> Self {
        let named = |text: &'p str| {
            let (head, body) = text.split_once("\n{")?;
            let head = head.rsplit_once(".entry ").or_else(|| head.rsplit_once(".func "))?.1;
            // A function's results come before its name.
            let head = if head.starts_with('(') { head.split_once(')')?.1 } else { head };
            Some((head.split_once('(')?.0.trim(), body))
        };
        Self(ptx.split("\n}").filter_map(named).collect())
    }

    /// The records, each with its file and line, of a kernel and of the functions that it calls.
    pub fn records_of(&self, kernel: &str) -> BTreeSet<&'p str> {
        let (mut records, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![kernel]);
        while let Some(name) = pending.pop() {
            let Some(body) = self.0.get(name).filter(|_| seen.insert(name)) else { continue };
            for (code, note) in body.lines().filter_map(|line| line.rsplit_once("\t// ")) {
                records.insert(note);
                if code.trim_start().starts_with("call") {
                    pending.extend(code.split([' ', ',', ';']));
                }
            }
        }
        records
    }
}

/// For each record, in how many kernels that passed and that failed it was selected.
#[derive(Default)]
pub struct Tally(BTreeMap<String, (u32, u32)>);

impl Tally {
    pub fn count(&mut self, records: BTreeSet<&str>, has_passed: bool) {
        for record in records {
            let (passed, failed) = self.0.entry(record.to_owned()).or_default();
            *if has_passed { passed } else { failed } += 1;
        }
    }

    pub fn contains(&self, record: &str) -> bool {
        self.0.contains_key(record)
    }

    /// In order of Ochiai's coefficient.
    pub fn suspects(&self) -> String {
        let suspicion = |&(passed, failed): &(u32, u32)| f64::from(failed) / f64::from(passed + failed).sqrt();
        let mut suspects: Vec<_> = self.0.iter().filter(|(_, (_, failed))| *failed > 0).collect();
        suspects.sort_by(|a, b| suspicion(b.1).total_cmp(&suspicion(a.1)));
        let line = |(record, (passed, failed)): &(&String, &(u32, u32))| {
            format!("suspect: {record}, selected for {failed} kernels that fail and {passed} that pass\n")
        };
        suspects.iter().take(MOST_SUSPECTS).map(line).collect()
    }
}
