//! What a name stands for and evaluates to, and what a statement makes.

use std::fmt::Write as _;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::analysis::{Analysis, Symbol};
use super::protocol::{self, Answer};
use super::session::{Place, Session};
use super::{drift, instructions, operators};
use crate::Record;
use crate::eval::{Item, ItemKind};
use crate::model::{Id, Node, RecentLines, Site};
use crate::source::Span;

const MOST_RECORDS: usize = 200;
const MOST_VALUES: usize = 12;
const LONGEST_LINE: usize = 400;
const SPELT_DEPTH: usize = 3;
const MOST_LINES: usize = 200;

pub(super) fn hover(session: &mut Session, params: &Value) -> Answer {
    let place = session.place(params, true)?;
    let mut sections = sections(&place);
    sections.retain(|section| !section.is_empty());
    if sections.is_empty() {
        return Ok(Value::Null);
    }
    let contents = json!({ "kind": "markdown", "value": sections.join("\n\n") });
    Ok(json!({ "contents": contents, "range": protocol::range(&place.file, &place.word) }))
}

fn sections(place: &Place) -> Vec<String> {
    let analysis = &*place.analysis;
    let is_here = |span: Span| place.analysed.is_some_and(|(file, offset)| analysis.covers(span, file, offset));
    let value_here = analysis.index.values.iter().find(|&&(span, _)| is_here(span)).map(|&(_, value)| value);
    let known_here = value_here.filter(|&value| analysis.records.model.values.is_concrete(value));
    let shown_here = known_here.map(|value| code(&format!("= {}", show(analysis, value))));
    if let Some(operator) = operators::find(place.word()) {
        return vec![code(&operator.signature()), operator.meaning.to_owned(), shown_here.unwrap_or_default()];
    }
    let used = match place.analysed {
        Some((file, offset)) => analysis.used_at(file, offset),
        None => place.symbols(),
    };
    let item = match used.first() {
        Some(&Symbol::Def(def)) => return record(analysis, analysis.records.record(def)),
        Some(&Symbol::Declared(name)) => analysis.declaration(name),
        None => place.analysed.and_then(|(file, offset)| analysis.item_at(file, offset)),
    };
    let Some(item) = item else { return Vec::new() };
    let mut sections = declaration(analysis, item);
    if item.kind == ItemKind::Field {
        let setting = analysis.index.settings.iter().find(|&&(name, _)| is_here(name));
        sections.push(shown_here.unwrap_or_else(|| match setting {
            Some(&(_, expression)) => field_values(analysis, |site| site.span == expression),
            None => field_values(analysis, |site| Some(site.declared) == item.name),
        }));
    } else if used.is_empty() && !matches!(item.kind, ItemKind::Class | ItemKind::Defvar | ItemKind::Deftype) {
        match analysis.made_by(item)[..] {
            [only] if item.kind == ItemKind::Def => return record(analysis, only),
            [] if matches!(item.kind, ItemKind::Parameter | ItemKind::Bound) => {}
            ref made => sections.push(listing(analysis, made)),
        }
    }
    sections
}

/// How it is declared, and its comment.
fn declaration(analysis: &Analysis, item: &Item) -> Vec<String> {
    let model = &analysis.records.model;
    let name = item.name.map(|name| analysis.one_line(name)).unwrap_or_default();
    let value = analysis.index.values.iter().find(|&&(span, _)| Some(span) == item.name).map(|&(_, value)| value);
    let keyword = analysis.text(item.keyword);
    let head = match (item.kind, value) {
        (ItemKind::Class | ItemKind::Multiclass, _) => format!("{keyword} {}", signature(analysis, &name)),
        (ItemKind::Foreach, Some(list)) => format!("foreach {name} = {}", show(analysis, list)),
        (ItemKind::Defvar | ItemKind::Defset, Some(value)) => {
            format!("{} {name} = {}", model.show_type(model.values.ty(value)), show(analysis, value))
        }
        (ItemKind::Bound, Some(variable)) => format!("{} {name}", model.show_type(model.values.ty(variable))),
        (ItemKind::Group | ItemKind::Defset, _) => String::new(),
        _ => analysis.one_line(item.whole),
    };
    // The comment above a class is not that of an argument on its first line.
    let (file, range) = analysis.locate(item.whole);
    let starts_line = file.text[file.line(range.start).1..range.start].trim().is_empty();
    let is_inner = matches!(item.kind, ItemKind::Parameter | ItemKind::Bound | ItemKind::Field);
    vec![code(&head), if starts_line || !is_inner { analysis.comment(item.whole) } else { String::new() }]
}

fn signature(analysis: &Analysis, name: &str) -> String {
    let mut text = name.to_owned();
    let Some(template) = analysis.template(name) else { return text };
    let parameters = analysis.parameters(template);
    if !parameters.is_empty() {
        text += &format!("<{}>", parameters.join(", "));
    }
    let model = &analysis.records.model;
    let parents: Vec<&str> = model.types.parents(model[template].lineage).iter().map(|&it| model.name(it)).collect();
    if !parents.is_empty() {
        text += &format!(" : {}", parents.join(", "));
    }
    text
}

fn record(analysis: &Analysis, def: Record) -> Vec<String> {
    let mut printed = String::from("def ");
    analysis.records.model.print_record(&mut printed, def.id, &mut RecentLines::default());
    let mut comments = def.spans().rev().map(|span| analysis.comment(span));
    vec![
        instructions::assembly(def).map(|assembly| format!("```text\n{assembly}\n```")).unwrap_or_default(),
        instructions::needs(analysis, def).map(|needs| format!("Needs {needs}.")).unwrap_or_default(),
        comments.find(|comment| !comment.is_empty()).unwrap_or_default(),
        code(&spell_out(analysis, &printed, SPELT_DEPTH)),
    ]
}

/// The records of a family, under what they need.
fn listing(analysis: &Analysis, made: &[Record]) -> String {
    let mut text = match made.len() {
        1 => "Makes 1 record.".to_owned(),
        count if count > MOST_RECORDS => format!("Makes {count} records; these are the first {MOST_RECORDS}."),
        count => format!("Makes {count} records."),
    };
    let mut groups: Vec<(Option<String>, String)> = Vec::new();
    for &def in made.iter().take(MOST_RECORDS) {
        let needs = instructions::needs(analysis, def);
        let group = groups.iter().position(|(other, _)| *other == needs).unwrap_or_else(|| {
            groups.push((needs, String::new()));
            groups.len() - 1
        });
        let assembly = instructions::assembly(def).map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
        let assembly = assembly.map(|assembly| format!(": `{assembly}`")).unwrap_or_default();
        _ = write!(groups[group].1, "\n- `{}`{assembly}", crate::target::label(def));
    }
    for (needs, lines) in groups {
        _ = write!(text, "\n{}{lines}", needs.map(|needs| format!("\nOn {needs}:\n")).unwrap_or_default());
    }
    text
}

/// The different values that defs end up with in these fields, each with the first def that has it.
fn field_values(analysis: &Analysis, is_wanted: impl Fn(Site) -> bool) -> String {
    let model = &analysis.records.model;
    let mut seen = FxHashSet::default();
    let mut lines = Vec::new();
    for def in analysis.records.defs() {
        for field in def.data().fields.iter().filter(|field| is_wanted(model.site(field))) {
            if seen.insert(field.value) && seen.len() <= MOST_VALUES {
                lines.push(format!("= {}  // in {}", show(analysis, field.value), crate::target::label(def)));
            }
        }
    }
    if seen.len() > MOST_VALUES {
        lines.push(format!("// and {} other values", seen.len() - MOST_VALUES));
    }
    code(&lines.join("\n"))
}

fn show(analysis: &Analysis, value: Id) -> String {
    spell_out(analysis, &analysis.records.model.show(value), SPELT_DEPTH)
}

/// Puts `Class<...>` in place of each name such as `anonymous_7`, which tells the reader nothing.
fn spell_out(analysis: &Analysis, text: &str, depth: usize) -> String {
    let model = &analysis.records.model;
    let spelt = |name: &str| {
        let def = analysis.records.def(name).filter(|_| depth > 0)?;
        let instance = *analysis.index.instances.get(&def.id)?;
        let Node::Instance(pairs) = model.values.node(instance) else { return None };
        let arguments = model.values.items(pairs).chunks(2).map(|pair| {
            let keyword = model.values.text(pair[0]).and_then(|qualified| qualified.rsplit(':').next());
            let value = spell_out(analysis, &model.show_briefly(pair[1]), depth - 1);
            keyword.map(|keyword| format!("{keyword} = {value}")).unwrap_or(value)
        });
        Some(format!("{}<{}>", model.show_type(model.values.ty(instance)), arguments.collect::<Vec<_>>().join(", ")))
    };
    let words = drift::words(text).into_iter();
    words.map(|word| word.starts_with("anonymous_").then(|| spelt(word)).flatten().unwrap_or(word.to_owned())).collect()
}

fn code(text: &str) -> String {
    let mut block = String::new();
    for line in text.lines().take(MOST_LINES) {
        let end = line.floor_char_boundary(LONGEST_LINE);
        _ = writeln!(block, "{}{}", &line[..end], if end < line.len() { "..." } else { "" });
    }
    if text.lines().nth(MOST_LINES).is_some() {
        block += "...\n";
    }
    // MLIR's descriptions have fences of three in them.
    let fence = if block.contains("```") { "````" } else { "```" };
    if block.is_empty() { block } else { format!("{fence}tablegen\n{block}{fence}") }
}
