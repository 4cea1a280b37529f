//! The public view of a finished description. Every handle is a `Copy` pair of the [`Records`] and an id.

mod from_value;
mod record;
mod value;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use from_value::FromValue;
pub use record::Record;
pub use value::{Bits, Dag, List, Unresolved, Value};

use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Model, RecordId};
use crate::source::{Position, Sources, Span};

/// The classes and defs of one description, with the sources that they came from.
pub struct Records {
    pub(crate) model: Arc<Model>,
    pub(crate) sources: Arc<Sources>,
    pub(crate) messages: Vec<Diagnostic>,
    /// Otherwise statements that were wrong have been left out.
    pub(crate) is_whole: bool,
}

impl Records {
    /// The def called `name`.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.model.defs.get(&self.model.values.find_name(name)?).map(|&id| self.record(id))
    }

    /// The class called `name`. Fields that depend on its template arguments are [`Value::Unresolved`].
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.class_id(name).map(|id| self.record(id))
    }

    /// Every def, anonymous ones included, in order of definition.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.model.def_order.iter().map(|&id| self.record(id))
    }

    /// Every class, in order of first declaration.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        let mut classes: Vec<_> = self.model.classes.values().copied().collect();
        classes.sort_unstable();
        classes.into_iter().map(|id| self.record(id))
    }

    /// The defs that inherit from a class, directly or not, in order of definition. An unknown class has none.
    pub fn derived_from<'a>(&'a self, class_name: &str) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        let class = self.class_id(class_name);
        self.defs().filter(move |def| class.is_some_and(|class| self.model.superclasses(def.id).contains(&class)))
    }

    /// The files that were read from disk, the root first.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.files.iter().filter(|file| file.on_disk).map(|file| file.path.as_path())
    }

    /// The warnings and the output of `dump`, rendered, in the order in which they arose.
    pub fn messages(&self) -> impl ExactSizeIterator<Item = String> {
        self.messages.iter().map(|message| message.render(&self.sources))
    }

    /// Where `span` starts.
    pub fn position(&self, span: Span) -> Position<'_> {
        self.sources.position(span)
    }

    /// Renders a diagnostic about these records.
    pub fn error(&self, diagnostic: Diagnostic) -> Error {
        Error::new(&[], &diagnostic, &self.sources)
    }

    pub(crate) fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    fn class_id(&self, name: &str) -> Option<RecordId> {
        self.model.classes.get(&self.model.values.find_name(name)?).copied()
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Records({} classes, {} defs)", self.model.classes.len(), self.model.def_order.len())
    }
}

/// Gives handles identity: two are equal if they name the same thing in the same [`Records`]. `Debug` is `Display`.
macro_rules! handle {
    ($($handle:ident),*) => {$(
        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.records, other.records)
            }
        }

        impl Eq for $handle<'_> {}

        impl std::hash::Hash for $handle<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }

        impl std::fmt::Debug for $handle<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )*};
}
use handle;
