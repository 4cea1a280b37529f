//! The comments of `--explain` that name rules.

use std::collections::BTreeMap;

use ptx_ir::Function;
use ptx_ir::fault::Pos;

use super::text::Append;

/// What is still to be written, by the place of the instruction that it is about.
pub(super) struct Notes<'n>(BTreeMap<Pos, Vec<&'n str>>);

impl<'n> Notes<'n> {
    pub fn of(func: &'n Function) -> Self {
        let mut notes: BTreeMap<Pos, Vec<&str>> = BTreeMap::new();
        for (pos, note) in &func.notes {
            let known = notes.entry(*pos).or_default();
            if !known.contains(&&**note) {
                known.push(note);
            }
        }
        Self(notes)
    }

    /// Before the first machine instruction that comes from this place.
    pub fn write_for(&mut self, pos: Pos, out: &mut Vec<u8>) {
        for note in self.0.remove(&pos).into_iter().flatten() {
            out.put("\t// ").plain(note, b"\n").put("\n");
        }
    }

    pub fn write_rest(self, out: &mut Vec<u8>) {
        for note in self.0.into_values().flatten() {
            out.put("\t// ").plain(note, b"\n").put(" (no instruction is left)\n");
        }
    }
}
