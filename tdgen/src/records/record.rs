//! One class or def.

use std::fmt;

use super::{FromValue, Records, Value, handle};
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Field, RecordData, RecordId};
use crate::source::Span;

/// A class or a def. Displays as its name.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) records: &'a Records,
    pub(crate) id: RecordId,
}

handle!(Record);

impl<'a> Record<'a> {
    /// The name; `anonymous_7` or the like if the description gave none.
    pub fn name(self) -> &'a str {
        self.records.model.name(self.id)
    }

    /// Whether it comes from a nameless `def` or from a `Class<...>` value.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// Whether it inherits from the class, directly or not.
    pub fn is_a(self, class_name: &str) -> bool {
        self.records.class_id(class_name).is_some_and(|class| self.records.model.superclasses(self.id).contains(&class))
    }

    /// The classes that it inherits from, ancestors before their heirs. One reached by two paths comes twice.
    pub fn superclasses(self) -> impl ExactSizeIterator<Item = Record<'a>> + DoubleEndedIterator {
        self.records.model.superclasses(self.id).iter().map(move |&class| self.records.record(class))
    }

    /// The description that it belongs to.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// Where its `def`, `class` or `Class<...>` is written.
    pub fn span(self) -> Span {
        self.records.model.span(self.data())
    }

    /// Its [`span`](Record::span), then each `defm` that led to it, innermost first.
    pub fn spans(self) -> impl ExactSizeIterator<Item = Span> + DoubleEndedIterator + use<> {
        self.records.model.origin_chain(self.data().origin).into_iter().map(|link| link.span)
    }

    /// The expression that last set the field, or its declaration if none did.
    pub fn field_span(self, name: &str) -> Option<Span> {
        self.field(name).map(|field| self.records.model.site(field).span)
    }

    /// The names and values of all fields, in order of declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'a str, Value<'a>)> {
        let name = move |field: &Field| self.records.model.values.text(field.name).unwrap_or_default();
        self.data().fields.iter().map(move |field| (name(field), Value::new(self.records, field.value)))
    }

    /// The value of a field, if the record has one of that name.
    pub fn value(self, name: &str) -> Option<Value<'a>> {
        self.field(name).map(|field| Value::new(self.records, field.value))
    }

    /// The value of a field as a Rust type. If it is missing or something else, the error points at the source.
    pub fn get<T: FromValue<'a>>(self, name: &str) -> Result<T, Error> {
        let Some(field) = self.field(name) else {
            let missing = self.diagnostic(format!("`{self}` has no field `{name}`"));
            return Err(self.records.error(missing.suggest(name, self.fields().map(|(name, _)| name))));
        };
        let model = &self.records.model;
        T::from_value(Value::new(self.records, field.value)).ok_or_else(|| {
            let (wanted, found) = (T::expected(), model.show_briefly(field.value));
            let wrong =
                self.diagnostic(format!("expected {wanted} in the field `{name}` of `{self}`, found `{found}`"));
            self.records.error(wrong.secondary(model.site(field).span, "the field gets its value here"))
        })
    }

    /// An error that points at the record and shows the `defm`s that led to it.
    pub fn error(self, message: impl Into<String>) -> Error {
        self.records.error(self.diagnostic(message))
    }

    /// The same as [`error`](Record::error), to be extended before [`Records::error`] renders it.
    pub fn diagnostic(self, message: impl Into<String>) -> Diagnostic {
        self.records.model.trace(Diagnostic::new(message), self.data())
    }

    pub(crate) fn data(self) -> &'a RecordData {
        &self.records.model[self.id]
    }

    fn field(self, name: &str) -> Option<&'a Field> {
        self.data().field(self.records.model.values.find_name(name)?)
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
