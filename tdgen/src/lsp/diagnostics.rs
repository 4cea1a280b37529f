//! Errors, warnings and the output of `dump`, as the editor shows them.

use std::collections::BTreeMap;

use annotate_snippets::Level;
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::session::{Locator, Session};
use crate::Diagnostic;
use crate::source::Span;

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
        for diagnostic in analysis.errors.iter().chain(&analysis.records.messages) {
            let places = diagnostic.places();
            let first = places.first().map_or(Span::default(), |&(span, _)| span);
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
    }
}

fn severity(diagnostic: &Diagnostic) -> u8 {
    match diagnostic.level() {
        level if *level == Level::ERROR => ERROR,
        level if *level == Level::WARNING => WARNING,
        _ => INFORMATION,
    }
}
