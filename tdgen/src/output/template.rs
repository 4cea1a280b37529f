//! Records through a tera template.
//!
//! A field that refers to a record holds its name, which `def(name=...)` looks up. Records may refer to each other in
//! circles, and tera's values are trees.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use tera::value::{Key, Map};
use tera::{Context, Kwargs, State, Tera};

use super::template_fields::{self, Reach};
use crate::model::{Id, Lineage, Name, RecordId};
use crate::source::SourceFile;
use crate::{Error, Record, Records, Value, limits};

impl Records {
    /// Renders the tera template `text`, which messages will call `name`. Nothing is escaped.
    ///
    /// The template sees `defs`, a list of all defs in order of definition, and the functions `def(name=...)` and
    /// `derived_from(class=...)`. A def is a map of its fields, with `NAME`, `CLASSES` and `ANONYMOUS` added.
    ///
    /// ```
    /// let records = tdgen::Loader::new().load_str("a.td", "class C { int N = 7; } def X : C;")?;
    /// let template = r#"{% for c in derived_from(class="C") %}{{ c.NAME }}={{ c.N }}{% endfor %}"#;
    /// assert_eq!(records.render_template("a.tera", template)?, "X=7");
    /// # Ok::<(), tdgen::Error>(())
    /// ```
    pub fn render_template(&self, name: &str, text: &str) -> Result<String, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        limits::with_stack(|| self.render(name, text, template_fields::reach(text))).map_err(|error| {
            let text = error.to_string();
            Error::plain(text.trim_end().trim_start_matches("error: "))
        })
    }

    /// Renders the template in a file, which may have been saved in any way that a description may.
    pub fn render_template_file(&self, path: impl AsRef<Path>) -> Result<String, Error> {
        let path = path.as_ref();
        let file = SourceFile::open(path).map_err(|why| Error::unreadable(path, &why))?;
        self.render_template(&path.to_string_lossy(), &file.text)
    }

    fn render(&self, name: &str, text: &str, reach: Reach) -> Result<String, tera::Error> {
        let is_pruned = reach.fields.is_some();
        // tera's functions cannot borrow.
        let records =
            Records { model: self.model.clone(), sources: self.sources.clone(), messages: Vec::new(), ..*self };
        let converter = Arc::new(Converter { records, fields: reach.fields, made: Mutex::default() });
        let mut context = Context::new();
        if reach.lists_all_defs {
            context.insert_value("defs", converter.list(self.defs()));
        }
        let mut tera = Tera::new();
        tera.autoescape_on(Vec::<&str>::new());
        let lookups: [(_, _, _, Lookup); 2] =
            [("def", "name", "def", Converter::named), ("derived_from", "class", "class", Converter::heirs)];
        for (function, argument, kind, look_up) in lookups {
            let converter = converter.clone();
            tera.register_function(function, move |arguments: Kwargs, _: &State| {
                let name: &str = arguments.must_get(argument)?;
                look_up(&converter, name).ok_or_else(|| tera::Error::message(format!("there is no {kind} `{name}`")))
            });
        }
        tera.add_raw_template(name, text)?;
        match tera.render(name, &context) {
            // The message for a misspelt field lists those that there are.
            Err(_) if is_pruned => self.render(name, text, Reach::EVERYTHING),
            outcome => outcome,
        }
    }
}

type Lookup = fn(&Converter, &str) -> Option<tera::Value>;

/// Makes tera's values when they are asked for, and each only once: they are many times larger than ours.
struct Converter {
    records: Records,
    /// The fields that a def's map needs; `None` for all.
    fields: Option<FxHashSet<String>>,
    made: Mutex<Made>,
}

#[derive(Default)]
struct Made {
    defs: FxHashMap<RecordId, tera::Value>,
    heirs: FxHashMap<RecordId, tera::Value>,
    classes: FxHashMap<Lineage, tera::Value>,
    values: FxHashMap<Id, tera::Value>,
    keys: FxHashMap<Name, Key<'static>>,
}

impl Converter {
    fn made(&self) -> MutexGuard<'_, Made> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn named(&self, name: &str) -> Option<tera::Value> {
        self.records.def(name).map(|def| self.def(def))
    }

    fn heirs(&self, name: &str) -> Option<tera::Value> {
        let class = self.records.class(name)?.id;
        let known = self.made().heirs.get(&class).cloned();
        let heirs = known.unwrap_or_else(|| self.list(self.records.derived_from(name)));
        self.made().heirs.insert(class, heirs.clone());
        Some(heirs)
    }

    fn list<'a>(&self, defs: impl Iterator<Item = Record<'a>>) -> tera::Value {
        defs.map(|def| self.def(def)).collect::<Vec<_>>().into()
    }

    fn def(&self, def: Record) -> tera::Value {
        let made = &mut *self.made();
        if let Some(known) = made.defs.get(&def.id) {
            return known.clone();
        }
        let is_wanted = |name: &str| self.fields.as_ref().is_none_or(|fields| fields.contains(name));
        let classes = made.classes.entry(def.data().lineage).or_insert_with(|| class_names(def)).clone();
        let about = [("NAME", def.name().into()), ("CLASSES", classes), ("ANONYMOUS", def.is_anonymous().into())];
        let about = about.into_iter().filter(|(name, _)| is_wanted(name));
        let mut members: Vec<_> = about.map(|(name, value)| (Key::Str(name), value)).collect();
        for (field, (name, value)) in def.data().fields.iter().zip(def.fields()) {
            if is_wanted(name) {
                let key = made.keys.entry(field.name).or_insert_with(|| Key::String(name.into()));
                let value = made.values.entry(field.value).or_insert_with(|| convert(value));
                members.push((key.clone(), value.clone()));
            }
        }
        let value = tera::Value::from(members.into_iter().collect::<Map>());
        made.defs.insert(def.id, value.clone());
        value
    }
}

fn class_names(def: Record) -> tera::Value {
    let mut seen = FxHashSet::default();
    def.superclasses().filter(|&class| seen.insert(class)).map(Record::name).collect::<Vec<_>>().into()
}

fn map(members: impl IntoIterator<Item = (&'static str, tera::Value)>) -> tera::Value {
    members.into_iter().map(|(name, value)| (Key::Str(name), value)).collect::<Map>().into()
}

fn convert(value: Value) -> tera::Value {
    match value {
        Value::Unset => tera::Value::none(),
        Value::Bit(bit) => bit.into(),
        Value::Int(int) => int.into(),
        Value::String(text) | Value::Code(text) => text.into(),
        Value::Bits(bits) => {
            bits.to_u64().map_or_else(|| bits.iter().map(convert).collect::<Vec<_>>().into(), Into::into)
        }
        Value::List(list) => list.iter().map(convert).collect::<Vec<_>>().into(),
        Value::Record(def) => def.name().into(),
        Value::Unresolved(open) => open.to_string().into(),
        Value::Dag(dag) => {
            let args = dag.args().map(|(value, name)| map([("value", convert(value)), ("name", name.into())]));
            map([
                ("operator", convert(dag.operator())),
                ("name", dag.name().into()),
                ("args", args.collect::<Vec<_>>().into()),
                ("text", dag.to_string().into()),
            ])
        }
    }
}
