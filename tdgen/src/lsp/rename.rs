//! Renaming. The edits are tried before they are handed over, since TableGen can also spell a name as a string.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::analysis::{Analysis, Symbol};
use super::navigation::{Mention, mentions, roots_that_see};
use super::protocol::{self, Answer, Refusal};
use super::session::{Place, Session};
use super::workspace::{Tree, Workspace};
use crate::source::SourceFile;

pub(super) fn prepare(session: &mut Session, params: &Value) -> Answer {
    let place = session.place(params, true)?;
    check_can_be_renamed(session, &place)?;
    Ok(protocol::range(&place.file, &place.word))
}

pub(super) fn rename(session: &mut Session, params: &Value) -> Answer {
    let name = protocol::string(params, "/newName")?;
    let place = session.place(params, true)?;
    check_can_be_renamed(session, &place)?;
    let is_name =
        name.chars().all(protocol::is_word) && crate::Loader::new().load_str("", &format!("class {name};")).is_ok();
    if !is_name {
        return Err(Refusal::failed(format!("`{name}` cannot be a name in TableGen")));
    }
    let mut roots = roots_that_see(&session.workspace, &place);
    roots.push(place.analysis.records.sources.files[0].path.clone());
    let analyses = session.analyses(&roots);
    let workspace = &session.workspace;
    let mentions = mentions(workspace, &place, &analyses);
    let by_file: Vec<&[Mention]> = mentions.chunk_by(|a, b| a.path == b.path).collect();
    let overlay = by_file.iter().map(|it| edited(workspace, it, place.word(), name)).collect::<Result<Vec<_>, _>>()?;
    for (root, before) in &analyses {
        if overlay.iter().any(|file| before.file_number(&file.path).is_some()) {
            check_is_whole(session, root)?;
            check_means_the_same(before, &Analysis::new(&Tree { workspace, root, overlay: &overlay }))?;
        }
    }
    let changes = by_file.iter().map(|mentions| {
        let edits = mentions.iter().map(|mention| json!({ "range": mention.range, "newText": name }));
        (workspace.uri(&mentions[0].path), edits.collect())
    });
    Ok(json!({ "changes": changes.collect::<BTreeMap<String, Value>>() }))
}

fn check_can_be_renamed(session: &Session, place: &Place) -> Result<(), Refusal> {
    let analysis = &place.analysis;
    check_is_whole(session, &analysis.records.sources.files[0].path)?;
    let symbols = place.symbols();
    if symbols.is_empty() {
        return Err(Refusal::failed("there is nothing to rename here"));
    }
    for symbol in symbols {
        let written = analysis.text(analysis.place(symbol));
        if let Symbol::Def(def) = symbol
            && let name = analysis.records.model.name(def)
            && (name != written || name != place.word())
        {
            return Err(Refusal::failed(format!("the name `{name}` is put together by a `defm` or with `#`")));
        }
    }
    Ok(())
}

/// An analysis that stopped early, or one of an older text, may lack some uses.
fn check_is_whole(session: &Session, root: &Path) -> Result<(), Refusal> {
    if session.descriptions.get(root).is_some_and(|description| description.latest.is_complete) {
        return Ok(());
    }
    Err(Refusal::failed(format!("`{}` has an error, which may hide uses of this name", root.display())))
}

fn edited(workspace: &Workspace, mentions: &[Mention], old: &str, new: &str) -> Result<SourceFile, Refusal> {
    let path = &mentions[0].path;
    if workspace.is_built_in(path) {
        return Err(Refusal::failed(format!("`{old}` belongs to tdgen's prelude")));
    }
    let changed = || Refusal::failed(format!("`{}` has changed on disk", path.display()));
    let mut text = workspace.open(path).map_err(|_| changed())?.text.to_string();
    for mention in mentions.iter().rev() {
        if text.get(mention.bytes.clone()) != Some(old) {
            return Err(changed());
        }
        text.replace_range(mention.bytes.clone(), new);
    }
    Ok(SourceFile::new(path.clone(), &text, true))
}

fn check_means_the_same(before: &Analysis, after: &Analysis) -> Result<(), Refusal> {
    if let Some(error) = after.errors.first().filter(|_| before.errors.is_empty() || !after.is_complete) {
        let error = after.records.error(error.clone());
        let place = error.position().map(|position| format!(" at {position}")).unwrap_or_default();
        return Err(Refusal::failed(format!("the new name would cause an error{place}: {}", error.message())));
    }
    if bindings(before) != bindings(after) {
        return Err(Refusal::failed("the new name would hide another, or be hidden by one"));
    }
    Ok(())
}

/// For each use in the order of the text, the number of the declaration that it refers to; and the uses of defs.
fn bindings(analysis: &Analysis) -> (Vec<usize>, usize) {
    let mut declarations: Vec<_> = analysis.index.items.iter().filter_map(|item| item.name).collect();
    declarations.sort_unstable();
    let mut uses: Vec<_> = analysis.index.uses.iter().collect();
    uses.sort_unstable();
    let numbers = uses.into_iter().map(|(_, declared)| declarations.partition_point(|other| other < declared));
    (numbers.collect(), analysis.index.def_uses.len())
}
