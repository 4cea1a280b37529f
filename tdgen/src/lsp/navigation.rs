//! Definitions and references.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::analysis::{Analysis, Symbol};
use super::protocol::{self, Answer};
use super::session::{Locator, MOST_ROOTS_SEARCHED, Place, Session};
use super::workspace::{Workspace, included_name};
use crate::source::Span;

pub(super) fn definition(session: &mut Session, params: &Value) -> Answer {
    let place = session.place(params, true)?;
    let analysis = &place.analysis;
    let (_, line_start) = place.file.line(place.offset);
    if let Some(name) = place.file.text[line_start..].lines().next().and_then(included_name) {
        let included = session.workspace.locate(name, &place.file.path, &analysis.records.sources.files[0].path);
        let top = protocol::range(&place.file, &(0..0));
        return Ok(included
            .map(|path| json!({ "uri": session.workspace.uri(&path), "range": top }))
            .into_iter()
            .collect());
    }
    let mut spans = Vec::new();
    for symbol in place.symbols() {
        match symbol {
            Symbol::Declared(name) => spans.push(name),
            // The `defm` that gave it its name, then inwards to the `def`.
            Symbol::Def(def) => spans.extend(analysis.records.record(def).spans().rev()),
        }
    }
    let mut seen = FxHashSet::default();
    let mut locator = Locator::new(&session.workspace, analysis);
    Ok(spans.into_iter().filter(|&span| seen.insert(span)).map(|span| locator.location(span)).collect())
}

pub(super) fn references(session: &mut Session, params: &Value) -> Answer {
    let place = session.place(params, true)?;
    let mut roots = roots_that_see(&session.workspace, &place);
    if roots.len() > MOST_ROOTS_SEARCHED {
        roots.clear();
    }
    roots.push(place.analysis.records.sources.files[0].path.clone());
    let analyses = session.analyses(&roots);
    let with_declarations = params["context"]["includeDeclaration"] != false;
    let wanted = mentions(&session.workspace, &place, &analyses).into_iter();
    let wanted = wanted.filter(|mention| with_declarations || !mention.is_declaration);
    Ok(wanted.map(|it| json!({ "uri": session.workspace.uri(&it.path), "range": it.range })).collect())
}

/// The roots that include the declaration of what is named here.
pub(super) fn roots_that_see(workspace: &Workspace, place: &Place) -> Vec<PathBuf> {
    let files: BTreeSet<&PathBuf> =
        place.symbols().iter().map(|&symbol| &place.analysis.locate(place.analysis.place(symbol)).0.path).collect();
    files.into_iter().flat_map(|file| workspace.roots_including(file)).collect()
}

pub(super) struct Mention {
    pub path: PathBuf,
    pub bytes: Range<usize>,
    pub range: Value,
    pub is_declaration: bool,
}

/// A symbol in terms that hold in every analysis: where it is declared, and for a def its name.
type Identity = (PathBuf, usize, Option<String>);

/// Every place that names what is named here.
pub(super) fn mentions(workspace: &Workspace, place: &Place, analyses: &[(PathBuf, Rc<Analysis>)]) -> Vec<Mention> {
    let mut locator = Locator::new(workspace, &place.analysis);
    let mut identities: BTreeSet<Identity> =
        place.symbols().into_iter().map(|symbol| identity(&place.analysis, &mut locator, symbol)).collect();
    // One root may join a field with another, which a second root then uses.
    loop {
        let known = identities.len();
        let mut mentions = Vec::new();
        for (_, analysis) in analyses {
            let mut locator = Locator::new(workspace, analysis);
            let symbols = symbols_among(analysis, &mut locator, &identities);
            for (span, is_declaration) in occurrences(analysis, &symbols) {
                let (file, bytes) = locator.find(span);
                if is_declaration && analysis.declaration(span).is_some() && !has_defs(&symbols) {
                    identities.insert((file.path.clone(), bytes.start, None));
                }
                // While a file is broken, a use may have been edited away.
                if file.text.get(bytes.clone()) == Some(analysis.text(span)) {
                    let range = protocol::range(file, &bytes);
                    mentions.push(Mention { path: file.path.clone(), bytes, range, is_declaration });
                }
            }
        }
        if identities.len() == known {
            mentions.sort_by(|a, b| (&a.path, a.bytes.start).cmp(&(&b.path, b.bytes.start)));
            mentions.dedup_by(|a, b| a.path == b.path && a.bytes == b.bytes);
            return mentions;
        }
    }
}

fn has_defs(symbols: &[Symbol]) -> bool {
    symbols.iter().any(|symbol| matches!(symbol, Symbol::Def(_)))
}

fn identity(analysis: &Analysis, locator: &mut Locator, symbol: Symbol) -> Identity {
    let (file, bytes) = locator.find(analysis.place(symbol));
    let name = if let Symbol::Def(def) = symbol { Some(analysis.records.model.name(def).to_owned()) } else { None };
    (file.path.clone(), bytes.start, name)
}

fn symbols_among(analysis: &Analysis, locator: &mut Locator, identities: &BTreeSet<Identity>) -> Vec<Symbol> {
    let defs = identities.iter().filter_map(|(_, _, name)| analysis.records.def(name.as_ref()?));
    let declared = analysis.index.items.iter().filter_map(|item| item.name).map(Symbol::Declared);
    let all = defs.map(|def| Symbol::Def(def.id)).chain(declared);
    all.filter(|&symbol| identities.contains(&identity(analysis, locator, symbol))).collect()
}

/// The places that name these symbols, or a field that is merged with one, and whether each is a declaration.
pub(super) fn occurrences(analysis: &Analysis, symbols: &[Symbol]) -> Vec<(Span, bool)> {
    let mut linked = FxHashSet::default();
    let mut defs = FxHashSet::default();
    let mut found = Vec::new();
    for &symbol in symbols {
        match symbol {
            Symbol::Declared(name) => _ = linked.insert(name),
            Symbol::Def(def) => {
                defs.insert(analysis.records.model[def].name);
                found.push((analysis.place(symbol), true));
            }
        }
    }
    let mut count = 0;
    while std::mem::replace(&mut count, linked.len()) < linked.len() {
        for &(name, declared) in &analysis.index.uses {
            if linked.contains(&name) || linked.contains(&declared) {
                linked.extend([name, declared]);
            }
        }
    }
    let declarations: FxHashSet<Span> = analysis.index.uses.iter().map(|&(_, declared)| declared).collect();
    let is_declaration = |span: Span| declarations.contains(&span) || symbols.contains(&Symbol::Declared(span));
    found.extend(linked.into_iter().map(|span| (span, is_declaration(span))));
    found.extend(analysis.index.def_uses.iter().filter(|(_, def)| defs.contains(def)).map(|&(span, _)| (span, false)));
    found
}
