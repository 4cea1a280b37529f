//! Records through a tera template.
//!
//! A field that refers to a record holds its name, which `def(name=...)` looks up. Records may refer to each other in
//! circles, and tera's values are trees.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tera::value::{Key, Map};
use tera::{Context, Kwargs, State, Tera};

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
        limits::with_stack(|| {
            let defs: Vec<_> = self.defs().map(def_value).collect();
            let mut tera = Tera::new();
            tera.autoescape_on(Vec::<&str>::new());
            self.register_lookups(&mut tera, &defs);
            let mut context = Context::new();
            context.insert_value("defs", defs.into());
            let text = text.strip_prefix('\u{feff}').unwrap_or(text);
            tera.add_raw_template(name, text).and_then(|()| tera.render(name, &context)).map_err(|error| {
                let text = error.to_string();
                Error::plain(text.trim_end().trim_start_matches("error: "))
            })
        })
    }

    /// Renders the template in a file, which may have been saved in any way that a description may.
    pub fn render_template_file(&self, path: impl AsRef<Path>) -> Result<String, Error> {
        let path = path.as_ref();
        let file = SourceFile::open(path).map_err(|why| Error::unreadable(path, &why))?;
        self.render_template(&path.to_string_lossy(), &file.text)
    }

    fn register_lookups(&self, tera: &mut Tera, defs: &[tera::Value]) {
        let mut by_name = FxHashMap::default();
        let mut by_class: FxHashMap<_, _> = self.classes().map(|class| (class, Vec::new())).collect();
        for (def, value) in self.defs().zip(defs) {
            by_name.insert(def.name().to_owned(), value.clone());
            for class in distinct_classes(def) {
                by_class.entry(class).or_default().push(value.clone());
            }
        }
        let by_class = by_class.into_iter().map(|(class, heirs)| (class.name().to_owned(), heirs.into())).collect();
        for (function, argument, kind, table) in
            [("def", "name", "def", by_name), ("derived_from", "class", "class", by_class)]
        {
            tera.register_function(function, move |arguments: Kwargs, _: &State| {
                let name: &str = arguments.must_get(argument)?;
                table.get(name).cloned().ok_or_else(|| tera::Error::message(format!("there is no {kind} `{name}`")))
            });
        }
    }
}

fn distinct_classes(def: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    let mut seen = rustc_hash::FxHashSet::default();
    def.superclasses().filter(move |&class| seen.insert(class))
}

fn def_value(def: Record) -> tera::Value {
    let classes: Vec<_> = distinct_classes(def).map(Record::name).collect();
    let about = [("NAME", def.name().into()), ("CLASSES", classes.into()), ("ANONYMOUS", def.is_anonymous().into())];
    map(about.into_iter().chain(def.fields().map(|(name, value)| (name, convert(value)))))
}

fn map<'a>(members: impl IntoIterator<Item = (&'a str, tera::Value)>) -> tera::Value {
    members.into_iter().map(|(name, value)| (Key::String(Arc::from(name)), value)).collect::<Map>().into()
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
