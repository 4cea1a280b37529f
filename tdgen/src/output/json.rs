//! The JSON of `llvm-tblgen --dump-json`, written record by record instead of built in memory.

use std::fmt::Write as _;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{by_name, drain_if_full};
use crate::model::push_int;
use crate::{Dag, Record, Records, Value, limits};

impl Records {
    /// Writes all defs as the JSON value that `llvm-tblgen --dump-json` gives.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let defs = by_name(self.defs());
        let mut heirs: FxHashMap<Record, Vec<&str>> = FxHashMap::default();
        for def in &defs {
            def.superclasses().for_each(|class| heirs.entry(class).or_default().push(def.name()));
        }
        let mut json = Json(String::from("{\"!instanceof\":"));
        json.sequence(['{', '}'], by_name(self.classes()), |json, class| {
            json.string(class.name());
            json.0.push(':');
            json.array(heirs.remove(&class).unwrap_or_default(), Json::string);
        });
        json.key("!tablegen_json_version").0.push('1');
        limits::with_stack(|| {
            defs.into_iter().try_for_each(|def| {
                json.key(def.name()).def(def);
                drain_if_full(&mut json.0, &mut out)
            })
        })?;
        json.0.push_str("}\n");
        out.write_all(json.0.as_bytes())
    }
}

struct Json(String);

impl Json {
    fn def(&mut self, def: Record) {
        let model = &def.records.model;
        let loose = def.fields().zip(&def.data().fields).filter(|(_, field)| model.site(field).is_loose);
        let places = model.origin_chain(def.data().origin).into_iter().filter(|link| link.is_listed).map(|link| {
            let position = def.records.position(link.span);
            format!("{}:{}", position.file.file_name().unwrap_or_default().display(), position.line)
        });
        self.0.push_str(if def.is_anonymous() { "{\"!anonymous\":true" } else { "{\"!anonymous\":false" });
        self.key("!fields").array(loose.map(|((name, _), _)| name), Json::string);
        self.key("!locs").array(places, |json, place| json.string(&place));
        self.key("!name").string(def.name());
        self.key("!superclasses").array(def.superclasses().map(Record::name), Json::string);
        for (name, value) in def.fields() {
            self.key(name).value(value);
        }
        self.0.push('}');
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Unset => self.0.push_str("null"),
            Value::Bit(bit) => push_int(&mut self.0, bit.into()),
            Value::Int(int) => push_int(&mut self.0, int),
            Value::String(text) | Value::Code(text) => self.string(text),
            Value::Bits(bits) => self.array(bits.iter(), Json::value),
            Value::List(list) => self.array(list.iter(), Json::value),
            Value::Record(def) => self.object("def", def.name(), |json| json.key("def").string(def.name())),
            Value::Dag(dag) => self.object("dag", &dag.to_string(), |json| json.dag(dag)),
            Value::Unresolved(open) => match (open.variable(), open.bit_index()) {
                (None, _) => self.object("complex", &open.to_string(), |_| {}),
                (Some(name), None) => self.object("var", name, |json| json.key("var").string(name)),
                (Some(name), Some(index)) => self.object("varbit", &open.to_string(), |json| {
                    json.key("var").string(name);
                    push_int(&mut json.key("index").0, index as i64);
                }),
            },
        }
    }

    fn object(&mut self, kind: &str, printable: &str, members: impl FnOnce(&mut Json)) {
        self.0.extend(["{\"kind\":\"", kind, "\",\"printable\":"]);
        self.string(printable);
        members(self);
        self.0.push('}');
    }

    fn dag(&mut self, dag: Dag) {
        self.key("operator").value(dag.operator());
        if let Some(name) = dag.name() {
            self.key("name").string(name);
        }
        self.key("args").array(dag.args(), |json, (value, name)| {
            json.array([value, name.map_or(Value::Unset, Value::String)], Json::value);
        });
    }

    /// Starts a member of an object that has one already.
    fn key(&mut self, key: &str) -> &mut Json {
        self.0.push(',');
        self.string(key);
        self.0.push(':');
        self
    }

    fn array<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Json, T)) {
        self.sequence(['[', ']'], items, write);
    }

    fn sequence<T>(
        &mut self,
        ends: [char; 2],
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Json, T),
    ) {
        self.0.push(ends[0]);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.0.push(',');
            }
            write(self, item);
        }
        self.0.push(ends[1]);
    }

    fn string(&mut self, mut text: &str) {
        self.0.push('"');
        while let Some(at) = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
            self.0.push_str(&text[..at]);
            match text.as_bytes()[at] {
                b'"' => self.0.push_str("\\\""),
                b'\\' => self.0.push_str("\\\\"),
                b'\n' => self.0.push_str("\\n"),
                b'\t' => self.0.push_str("\\t"),
                control => write!(self.0, "\\u{control:04x}").expect("writing to a string cannot fail"),
            }
            text = &text[at + 1..];
        }
        self.0.extend([text, "\""]);
    }
}
