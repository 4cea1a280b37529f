//! Completion and signature help. They come with every key, so they never wait for an evaluation.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::cursor::{Surroundings, Wanted};
use super::operators;
use super::protocol::{self, Answer};
use super::session::Session;
use crate::model::RecordId;
use crate::syntax::STATEMENTS;

const MOST_OFFERS: usize = 2_000;

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy)]
enum Kind {
    Field = 5,
    Variable = 6,
    Class = 7,
    Multiclass = 8,
    Argument = 10,
    Keyword = 14,
    Def = 21,
    Operator = 24,
}

/// What may be written, the likeliest first.
struct Offers<'a> {
    analysis: &'a Analysis,
    typed: &'a str,
    /// The part of the text that an offer replaces.
    range: Value,
    labels: FxHashSet<String>,
    items: Vec<Value>,
}

pub(super) fn complete(session: &mut Session, params: &Value) -> Answer {
    let place = session.place(params, false)?;
    let (before, typed) = place.file.text[..place.offset].split_at(place.word.start);
    let surroundings = Surroundings::new(&place.analysis, before);
    let range = protocol::range(&place.file, &(place.word.start..place.offset));
    let mut offers =
        Offers { analysis: &place.analysis, typed, range, labels: FxHashSet::default(), items: Vec::new() };
    match &surroundings.wanted {
        _ if before.ends_with('$') => {}
        Wanted::Nothing => {}
        Wanted::Keyword => offers.keywords(STATEMENTS.into_iter().chain(["in", "then", "else"])),
        Wanted::Class => offers.classes(),
        Wanted::Multiclass => offers.multiclasses(),
        Wanted::AnyTemplate => {
            offers.multiclasses();
            offers.classes();
        }
        Wanted::Type { starts_member } => offers.types(*starts_member),
        Wanted::Field(holders) => offers.fields(holders),
        Wanted::OwnField => {
            offers.locals(&surroundings, true);
            offers.fields(&surroundings.parents);
        }
        Wanted::AnyField => offers.fields(&place.analysis.records.classes().map(|class| class.id).collect::<Vec<_>>()),
        Wanted::Value => offers.values(&surroundings),
    }
    Ok(json!({ "isIncomplete": offers.items.len() == MOST_OFFERS, "items": offers.items }))
}

impl Offers<'_> {
    /// `about` gives the detail and the documentation.
    fn add(&mut self, label: &str, kind: Kind, about: impl FnOnce() -> (String, String)) {
        let fits = protocol::matches_query(label, self.typed) && self.items.len() < MOST_OFFERS;
        if fits && self.labels.insert(label.to_owned()) {
            let (detail, documentation) = about();
            let text = if matches!(kind, Kind::Argument) { format!("{label} = ") } else { label.to_owned() };
            self.items.push(json!({
                "label": label,
                "kind": kind as u8,
                "detail": detail,
                "documentation": documentation,
                "sortText": format!("{:04}", self.items.len()),
                "textEdit": { "range": self.range, "newText": text },
            }));
        }
    }

    fn keywords(&mut self, keywords: impl IntoIterator<Item = &'static str>) {
        keywords.into_iter().for_each(|keyword| self.add(keyword, Kind::Keyword, Default::default));
    }

    fn templates(&mut self, templates: impl Iterator<Item = RecordId>, kind: Kind) {
        let analysis = self.analysis;
        let model = &analysis.records.model;
        let mut templates: Vec<RecordId> = templates.collect();
        templates.sort_by_key(|&template| model.name(template));
        for template in templates {
            self.add(model.name(template), kind, || {
                let names: Vec<&str> = model[template].parameters().iter().map(|it| analysis.name(it.name)).collect();
                (format!("<{}>", names.join(", ")), analysis.comment(model.span(&model[template])))
            });
        }
    }

    fn classes(&mut self) {
        self.templates(self.analysis.records.model.classes.values().copied(), Kind::Class);
    }

    fn multiclasses(&mut self) {
        self.templates(self.analysis.index.multiclasses.values().copied(), Kind::Multiclass);
    }

    fn types(&mut self, starts_member: bool) {
        if starts_member {
            self.keywords(["let", "defvar", "assert", "dump", "field"]);
        }
        self.keywords(["bit", "bits", "int", "string", "code", "list", "dag"]);
        for &alias in self.analysis.index.aliases.keys() {
            self.add(self.analysis.name(alias), Kind::Class, Default::default);
        }
        self.classes();
    }

    fn fields(&mut self, holders: &[RecordId]) {
        let analysis = self.analysis;
        let model = &analysis.records.model;
        for field in holders.iter().flat_map(|&holder| &model[holder].fields) {
            let site = model.site(field);
            self.add(analysis.name(field.name), Kind::Field, || {
                (model.show_type(site.ty), analysis.comment(site.declared))
            });
        }
    }

    fn locals(&mut self, surroundings: &Surroundings, only_fields: bool) {
        for local in surroundings.locals.iter().rev().filter(|local| local.is_field || !only_fields) {
            self.add(&local.name, if local.is_field { Kind::Field } else { Kind::Variable }, Default::default);
        }
    }

    fn values(&mut self, surroundings: &Surroundings) {
        let analysis = self.analysis;
        let model = &analysis.records.model;
        self.locals(surroundings, false);
        let call = surroundings.call.as_ref().filter(|call| call.is_at_start);
        if let Some((call, template)) = call.and_then(|call| Some((call, analysis.template(&call.name)?))) {
            for (parameter, text) in
                model[template].parameters().iter().zip(analysis.parameters(template)).skip(call.position)
            {
                self.add(analysis.name(parameter.name), Kind::Argument, || (text, String::new()));
            }
        }
        self.fields(&surroundings.parents);
        self.keywords(["true", "false"]);
        for operator in operators::all() {
            self.add(operator.name, Kind::Operator, || (operator.signature(), operator.meaning.to_owned()));
        }
        for (&name, &(value, declared)) in &analysis.index.globals {
            self.add(analysis.name(name), Kind::Variable, || {
                (model.show_type(model.values.ty(value)), analysis.comment(declared))
            });
        }
        self.classes();
        for def in analysis.records.defs().filter(|def| !def.is_anonymous()) {
            let class = || def.superclasses().next_back().map(|class| class.name().to_owned()).unwrap_or_default();
            self.add(def.name(), Kind::Def, || (class(), analysis.comment(def.span())));
        }
    }
}

pub(super) fn signature(session: &mut Session, params: &Value) -> Answer {
    let place = session.place(params, false)?;
    let analysis = &place.analysis;
    let Some(call) = Surroundings::new(analysis, &place.file.text[..place.word.start]).call else {
        return Ok(Value::Null);
    };
    if let Some(operator) = operators::find(&call.name) {
        let repeated = operator.operands.iter().position(|&operand| operand == "...").map(|dots| dots - 1);
        let active = call.position.min(repeated.unwrap_or(usize::MAX));
        return Ok(help(operator.opening(), &operator.operands, ')', active, operator.meaning));
    }
    let Some(template) = analysis.template(&call.name) else { return Ok(Value::Null) };
    let record = &analysis.records.model[template];
    let named = record.parameters().iter().position(|it| Some(analysis.name(it.name)) == call.keyword.as_deref());
    let declared = analysis.records.model.span(record);
    let parameters = analysis.parameters(template);
    Ok(help(call.name + "<", &parameters, '>', named.unwrap_or(call.position), &analysis.comment(declared)))
}

fn help(mut label: String, parameters: &[impl AsRef<str>], closer: char, active: usize, documentation: &str) -> Value {
    let mut listed = Vec::new();
    for parameter in parameters {
        label += if listed.is_empty() { "" } else { ", " };
        let start = label.encode_utf16().count();
        label += parameter.as_ref();
        listed.push(json!({ "label": [start, label.encode_utf16().count()] }));
    }
    label.push(closer);
    let signature = json!({ "label": label, "documentation": documentation, "parameters": listed });
    json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": active })
}
