//! The whole expected output or diagnostic, at the end of a case. With `BLESS=1` it is rewritten instead.

use std::path::Path;
use std::{env, fs};

use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Output,
    Error,
}

pub struct Snapshot<'t> {
    pub kind: Kind,
    /// The file up to and with the heading.
    before: &'t str,
    expected: &'t str,
}

impl<'t> Snapshot<'t> {
    /// The text before the snapshot, and the snapshot.
    pub fn split_off(text: &'t str) -> (&'t str, Option<Self>) {
        for (heading, kind) in [("\n; OUTPUT:\n", Kind::Output), ("\n; ERROR:\n", Kind::Error)] {
            if let Some(start) = text.find(heading) {
                let (before, expected) = text.split_at(start + heading.len());
                return (&text[..start], Some(Self { kind, before, expected }));
            }
        }
        (text, None)
    }

    pub fn compare(&self, actual: &str, path: &Path) -> Result<()> {
        let actual: String = actual.lines().map(|line| format!("; {line}").trim_end().to_owned() + "\n").collect();
        if actual == self.expected {
            return Ok(());
        }
        if env::var_os("BLESS").is_some_and(|value| value == "1") {
            return Ok(fs::write(path, [self.before, &actual].concat())?);
        }
        let same = actual.lines().zip(self.expected.lines()).take_while(|(a, b)| a == b).count();
        let line = self.before.lines().count() + same + 1;
        bail!("line {line}: the snapshot differs; if this is right, BLESS=1 rewrites it:\n{actual}")
    }
}
