//! Records as text, as JSON and through templates, and files that are replaced whole or not at all.

mod file;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "template")]
mod template;
#[cfg(feature = "template")]
mod template_fields;

use std::io::{self, Write};

pub use file::OutputFile;

use crate::model::RecentLines;
use crate::{Record, Records, limits};

impl Records {
    /// Writes all classes and defs, byte for byte as `llvm-tblgen --print-records` does.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        limits::with_stack(|| self.print_sections(&mut out))
    }

    fn print_sections(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let (mut text, mut recent) = (String::new(), RecentLines::default());
        let sections = [
            ("------------- Classes -----------------\n", "class ", by_name(self.classes())),
            ("------------- Defs -----------------\n", "def ", by_name(self.defs())),
        ];
        for (heading, keyword, records) in sections {
            text.push_str(heading);
            for record in records {
                text.push_str(keyword);
                self.model.print_record(&mut text, record.id, &mut recent);
                drain_if_full(&mut text, &mut out)?;
            }
        }
        out.write_all(text.as_bytes())
    }
}

fn by_name<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<Record<'a>> {
    let mut named: Vec<_> = records.map(|record| (record.name(), record)).collect();
    named.sort_unstable_by_key(|&(name, _)| name);
    named.into_iter().map(|(_, record)| record).collect()
}

/// Output is gathered in a string, which is faster than many small writes, and passed on in large pieces.
fn drain_if_full(text: &mut String, out: &mut impl Write) -> io::Result<()> {
    if text.len() >= 1 << 16 {
        out.write_all(text.as_bytes())?;
        text.clear();
    }
    Ok(())
}
