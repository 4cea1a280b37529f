//! The outline of a file, and the search for a name in the workspace.

use std::iter::Peekable;

use serde_json::{Value, json};

use super::analysis::Analysis;
use super::protocol::{self, Answer};
use super::session::{Locator, MOST_ROOTS_SEARCHED, Session};
use crate::eval::{Item, ItemKind};
use crate::source::Span;

const MOST_FOUND: usize = 500;

/// The protocol's `SymbolKind`, for what is worth listing.
fn symbol_kind(kind: ItemKind) -> Option<u8> {
    Some(match kind {
        ItemKind::Class => 5,
        ItemKind::Field => 8,
        ItemKind::Multiclass => 11,
        ItemKind::Defvar => 13,
        ItemKind::Defset => 18,
        ItemKind::Def | ItemKind::Defm => 19,
        ItemKind::Deftype => 26,
        ItemKind::Foreach | ItemKind::Group | ItemKind::Parameter | ItemKind::Bound => return None,
    })
}

pub(super) fn of_document(session: &mut Session, params: &Value) -> Answer {
    let (file, analysis) = session.document(params, true)?;
    let items = analysis.index.items.iter().filter(|item| analysis.locate(item.whole).0.path == file.path);
    let mut locator = Locator::new(&session.workspace, &analysis);
    Ok(outline(&analysis, &mut locator, &mut items.peekable(), Span { start: 0, end: u32::MAX }).into())
}

/// Takes the items that lie within `around`.
fn outline<'a>(
    analysis: &Analysis,
    locator: &mut Locator,
    items: &mut Peekable<impl Iterator<Item = &'a Item>>,
    around: Span,
) -> Vec<Value> {
    let mut symbols = Vec::new();
    while let Some(item) = items.next_if(|item| around.contains(item.whole)) {
        let Some(kind) = symbol_kind(item.kind) else { continue };
        let children = outline(analysis, locator, items, item.whole);
        let name = match item.name.map(|name| analysis.one_line(name)).filter(|name| name != "\"\"") {
            Some(name) => name,
            None => analysis.one_line(item.whole).chars().take(60).collect(),
        };
        let selected = item.name.unwrap_or(item.keyword);
        let (range, selection) = (locator.range(item.whole), locator.range(selected));
        symbols.push(
            json!({ "name": name, "kind": kind, "range": range, "selectionRange": selection, "children": children }),
        );
    }
    symbols
}

pub(super) fn of_workspace(session: &mut Session, params: &Value) -> Answer {
    let query = protocol::string(params, "/query")?;
    let mut roots = session.workspace.all_roots();
    if roots.len() > MOST_ROOTS_SEARCHED {
        roots.clear();
    }
    let analyses = session.analyses(&roots);
    let mut found = Vec::new();
    for (number, (_, analysis)) in analyses.iter().enumerate() {
        let matching = globals(analysis).filter(|(name, ..)| protocol::matches_query(name, query));
        found.extend(matching.map(|(name, kind, span)| (name, kind, span, number)));
    }
    let lower = query.to_lowercase();
    let place = |span: Span, number: usize| {
        let (file, range) = analyses[number].1.locate(span);
        (&file.path, range.start)
    };
    found.sort_by_cached_key(|&(name, _, span, number)| {
        (!name.to_lowercase().contains(&lower), name.len(), name, place(span, number))
    });
    found.dedup_by_key(|&mut (name, _, span, number)| (name, place(span, number)));
    let mut locators: Vec<Locator> = analyses.iter().map(|(_, it)| Locator::new(&session.workspace, it)).collect();
    let symbols = found.into_iter().take(MOST_FOUND).map(|(name, kind, span, number)| {
        json!({ "name": name, "kind": symbol_kind(kind), "location": locators[number].location(span) })
    });
    Ok(symbols.collect())
}

/// A def that a `defm` makes is found at the outermost one.
fn globals(analysis: &Analysis) -> impl Iterator<Item = (&str, ItemKind, Span)> {
    let is_global = |item: &&Item| matches!(item.kind, ItemKind::Class | ItemKind::Multiclass | ItemKind::Deftype);
    let types = analysis.index.items.iter().filter(is_global);
    let types = types.filter_map(|item| item.name.map(|name| (analysis.text(name), item.kind, name)));
    let variables =
        analysis.index.globals.iter().map(|(&name, &(_, span))| (analysis.name(name), ItemKind::Defvar, span));
    let defs = analysis.records.defs().filter(|def| !def.is_anonymous());
    types.chain(variables).chain(defs.filter_map(|def| Some((def.name(), ItemKind::Def, def.spans().next_back()?))))
}
