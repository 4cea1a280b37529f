//! Errors, warnings and the output of `dump`, as the editor shows them.

use std::collections::BTreeMap;

use annotate_snippets::Level;
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::protocol;
use super::session::{Locator, Session};
use crate::source::{SourceFile, Span};
use crate::syntax::Outline;
use crate::{Diagnostic, Error};

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;

impl Session {
    /// The parameters of a notification for each file whose diagnostics the editor does not have yet.
    pub fn changed_diagnostics(&mut self) -> Vec<Value> {
        let buffers = &self.workspace.buffers;
        let mut current: BTreeMap<String, Vec<Value>> =
            buffers.values().map(|it| (it.uri.clone(), Vec::new())).collect();
        for (root, description) in &self.descriptions {
            if self.roots.values().any(|open| open == root) {
                self.collect(&description.latest, &mut current);
            }
        }
        let gone = self.published.keys().filter(|uri| !current.contains_key(*uri)).map(|uri| (uri, &[][..]));
        let changed = current.iter().filter(|&(uri, list)| self.published.get(uri) != Some(list));
        let notifications = gone.chain(changed.map(|(uri, list)| (uri, &list[..]))).map(|(uri, diagnostics)| {
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if let Some(version) = buffers.values().find(|buffer| buffer.uri == *uri).and_then(|buffer| buffer.version)
            {
                params["version"] = version.into();
            }
            params
        });
        let notifications = notifications.collect();
        self.published = current;
        notifications
    }

    fn collect(&self, analysis: &Analysis, by_uri: &mut BTreeMap<String, Vec<Value>>) {
        let mut locator = Locator::new(&self.workspace, analysis);
        let path_of = |span: Span| &analysis.locate(span).0.path;
        let unparsed = self.unparsed(analysis);
        for diagnostic in analysis.errors.iter().chain(&analysis.records.messages) {
            let places = diagnostic.places();
            let first = places.first().map_or(Span::default(), |&(span, _)| span);
            // A statement that is left open at the end of one file trips over the start of the next.
            let before = first.start.saturating_sub(1);
            if unparsed.iter().any(|(file, _)| file.path == *path_of(Span { start: before, end: before })) {
                continue;
            }
            let severity = severity(diagnostic);
            if severity != ERROR && !self.workspace.buffers.contains_key(path_of(first)) {
                continue;
            }
            // A fault that shows in a class is most often in the `def` or `defm` that led there.
            let cause = diagnostic.outermost_step().filter(|&step| {
                let line = |span: Span| (path_of(span), analysis.records.position(span).line);
                step > first && line(step) != line(first)
            });
            for span in [first].into_iter().chain(cause) {
                let related = places.iter().filter(|(other, _)| *other != span).map(|&(other, text)| {
                    json!({ "location": locator.location(other), "message": if text.is_empty() { "here" } else { text } })
                });
                let related: Value = related.collect();
                let shown = json!({
                    "range": locator.range(span),
                    "severity": severity,
                    "source": "tdgen",
                    "message": diagnostic.words(),
                    "relatedInformation": related,
                });
                let list = by_uri.entry(self.workspace.uri(path_of(span))).or_default();
                if !list.contains(&shown) {
                    list.push(shown);
                }
            }
        }
        for (file, error) in unparsed {
            let (line, column) = error.position().map_or((1, 1), |position| (position.line, position.column));
            let line_start: usize = file.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            let start =
                line_start + file.text[line_start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>();
            let end = protocol::word_at(&file.text, start).end.max(file.text.ceil_char_boundary(start + 1));
            let range = protocol::range(file, &(start..end));
            let shown =
                json!({ "range": range, "severity": ERROR, "source": "tdgen", "message": error.diagnostic().words() });
            let list = by_uri.entry(self.workspace.uri(&file.path)).or_default();
            if list.iter().all(|other| other["severity"] != ERROR) {
                list.push(shown);
            }
        }
    }

    /// The open files that do not parse on their own, other than the one in which evaluation stopped.
    fn unparsed(&self, analysis: &Analysis) -> Vec<(&SourceFile, Error)> {
        let fault =
            analysis.errors.first().filter(|_| !analysis.is_complete).and_then(|it| it.places().first().copied());
        let Some((fault, _)) = fault else { return Vec::new() };
        let open = self.workspace.buffers.values().map(|buffer| &buffer.file);
        let others = open
            .filter(|file| file.path != analysis.locate(fault).0.path && analysis.file_number(&file.path).is_some());
        others.filter_map(|file| Some((file, Outline::parse(file.clone()).err()?))).collect()
    }
}

fn severity(diagnostic: &Diagnostic) -> u8 {
    match diagnostic.level() {
        level if *level == Level::ERROR => ERROR,
        level if *level == Level::WARNING => WARNING,
        _ => INFORMATION,
    }
}
