//! What is open, and the analyses of the roots that it belongs to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};

use super::analysis::{Analysis, Symbol};
use super::drift::Drift;
use super::protocol::{self, Refusal};
use super::settings::Settings;
use super::workspace::{Buffer, Tree, Workspace};
use crate::source::{SourceFile, Span};

/// A search for references or symbols evaluates other roots than those of the open files if there are no more than this.
pub(super) const MOST_ROOTS_SEARCHED: usize = 32;

pub(super) struct Session {
    pub workspace: Workspace,
    pub can_watch_files: bool,
    pub descriptions: BTreeMap<PathBuf, Description>,
    /// The root of each open file, once it has been chosen.
    pub roots: BTreeMap<PathBuf, PathBuf>,
    /// The diagnostics that the editor has, by URI. A buffer that has been edited since has none here.
    pub published: BTreeMap<String, Vec<Value>>,
}

pub(super) struct Description {
    pub latest: Rc<Analysis>,
    last_complete: Option<Rc<Analysis>>,
    is_stale: bool,
}

impl Description {
    pub fn best(&self) -> &Rc<Analysis> {
        self.last_complete.as_ref().unwrap_or(&self.latest)
    }
}

/// A place in the editor's text, and the analysis that knows most about it.
pub(super) struct Place {
    pub analysis: Rc<Analysis>,
    pub file: SourceFile,
    pub offset: usize,
    pub word: Range<usize>,
    /// The number of the file in the analysis, and where the word was in its text.
    pub analysed: Option<(usize, usize)>,
}

impl Place {
    pub fn word(&self) -> &str {
        &self.file.text[self.word.clone()]
    }

    pub fn symbols(&self) -> Vec<Symbol> {
        match self.analysed {
            Some((file, offset)) => self.analysis.symbols_at(file, offset),
            None => self.analysis.global(self.word()).into_iter().collect(),
        }
    }
}

impl Session {
    pub fn new(loader: &crate::Loader, params: &Value) -> Session {
        let listed = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let mut folders: Vec<PathBuf> =
            listed.chain([&params["rootUri"]]).filter_map(Value::as_str).map(protocol::path_of).collect();
        folders.dedup();
        let base = folders.first().cloned().unwrap_or_default();
        let settings = Settings::read(&params["initializationOptions"], &base).unwrap_or_default();
        let can_watch_files =
            params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        let (descriptions, roots, published) = Default::default();
        Session {
            workspace: Workspace::new(loader.environment.clone(), folders, settings),
            can_watch_files,
            descriptions,
            roots,
            published,
        }
    }

    pub fn configure(&mut self, settings: &Value) {
        let base = self.workspace.folders.first().cloned().unwrap_or_default();
        if let Some(settings) = Settings::read(settings, &base) {
            self.workspace.settings = settings;
            self.workspace.read_databases();
            self.start_over();
        }
    }

    /// Opens or changes a buffer.
    pub fn edit(&mut self, params: &Value) -> Result<(), Refusal> {
        let path = protocol::document(params)?;
        let text = match params["contentChanges"].as_array() {
            Some(changes) => protocol::changed(self.workspace.buffers.get(&path).map_or("", |it| &it.text), changes)?,
            None => protocol::string(params, "/textDocument/text")?.to_owned(),
        };
        // To the editor a byte order mark that it sends is a character of the first line.
        let spaced = text.strip_prefix('\u{feff}').map(|rest| format!(" {rest}"));
        let file = SourceFile::new(path.clone(), spaced.as_deref().unwrap_or(&text), true);
        let uri = protocol::string(params, "/textDocument/uri")?.to_owned();
        self.published.remove(&uri);
        let buffer = Buffer { uri, version: params["textDocument"]["version"].as_i64(), text, file };
        let is_new = self.workspace.buffers.insert(path.clone(), buffer).is_none();
        self.notice_change(&path);
        if is_new {
            self.workspace.scan_around(&path);
        }
        Ok(())
    }

    pub fn close(&mut self, params: &Value) -> Result<(), Refusal> {
        let path = protocol::document(params)?;
        self.workspace.buffers.remove(&path);
        self.roots.remove(&path);
        self.notice_change(&path);
        Ok(())
    }

    /// Takes note of files that were saved or have changed on disk.
    pub fn reread(&mut self, params: &Value) {
        let changed = params["changes"].as_array().into_iter().flatten().chain([&params["textDocument"]]);
        for uri in changed.filter_map(|file| file["uri"].as_str()) {
            let path = protocol::path_of(uri);
            if path.ends_with(super::settings::DATABASE) {
                self.start_over();
            }
            self.notice_change(&path);
        }
    }

    fn start_over(&mut self) {
        self.roots.clear();
        self.descriptions.values_mut().for_each(|description| description.is_stale = true);
    }

    fn notice_change(&mut self, path: &Path) {
        if self.workspace.reread(path) {
            self.roots.clear();
        }
        let text = self.workspace.open(path).ok().map(|file| file.text);
        for Description { latest, is_stale, .. } in self.descriptions.values_mut() {
            *is_stale |= match latest.file_number(path) {
                Some(file) => Some(&latest.records.sources.files[file].text) != text.as_ref(),
                // It may be the file that was missing.
                None => !latest.is_complete,
            };
        }
    }

    /// Brings the analysis of each open file up to date, and forgets others that are out of date.
    pub fn refresh(&mut self) {
        for path in self.workspace.buffers.keys().cloned().collect::<Vec<_>>() {
            let root = self.root_of(&path);
            self.analyse(&root);
            self.roots.insert(path, root);
        }
        self.descriptions.retain(|_, description| !description.is_stale);
    }

    fn root_of(&mut self, path: &Path) -> PathBuf {
        if let Some(root) = self.roots.get(path) {
            return root.clone();
        }
        // A file that is reached from an open one belongs with that one.
        let mut open = self.roots.values();
        if let Some(root) = open.find(|root| self.descriptions[*root].best().file_number(path).is_some()) {
            return root.clone();
        }
        let nearest = self.workspace.nearest_root(path);
        let analysis = self.analyse(&nearest).best();
        let is_whole = analysis.is_complete && analysis.uses_prelude() == analysis.is_target();
        if is_whole && analysis.file_number(path).is_some() {
            return nearest;
        }
        let outermost = self.workspace.roots_including(path).swap_remove(0);
        let analysis = self.analyse(&outermost).best();
        // An `#ifdef` may keep the root from including it.
        if analysis.is_complete && analysis.file_number(path).is_none() { path.to_owned() } else { outermost }
    }

    pub fn analyse(&mut self, root: &Path) -> &Description {
        if self.descriptions.get(root).is_none_or(|description| description.is_stale) {
            let tree = Tree { workspace: &self.workspace, root, overlay: &[] };
            let latest = Rc::new(Analysis::new(&tree));
            let last_complete = match self.descriptions.remove(root) {
                _ if latest.is_complete => Some(latest.clone()),
                Some(earlier) => earlier.last_complete,
                None => self.analyse_as_saved(root),
            };
            self.descriptions.insert(root.to_owned(), Description { latest, last_complete, is_stale: false });
        }
        &self.descriptions[root]
    }

    /// For a buffer that is broken when the server first sees it.
    fn analyse_as_saved(&self, root: &Path) -> Option<Rc<Analysis>> {
        let buffers = self.workspace.buffers.iter().filter(|(path, _)| path.is_file());
        let saved =
            buffers.filter_map(|(path, it)| SourceFile::open(path).ok().filter(|file| file.text != it.file.text));
        let overlay: Vec<SourceFile> = saved.collect();
        let tree = Tree { workspace: &self.workspace, root, overlay: &overlay };
        (!overlay.is_empty()).then(|| Rc::new(Analysis::new(&tree))).filter(|analysis| analysis.is_complete)
    }

    /// The file of a request, as it is now, and its analysis. One that is out of date serves unless it `must_be_fresh`.
    pub fn document(&mut self, params: &Value, must_be_fresh: bool) -> Result<(SourceFile, Rc<Analysis>), Refusal> {
        let path = protocol::document(params)?;
        let file = self.workspace.open(&path);
        let file = file.map_err(|why| Refusal::failed(format!("cannot read `{}`: {why}", path.display())))?;
        let root = self.root_of(&path);
        let known = self.descriptions.get(&root).filter(|_| !must_be_fresh).map(|it| it.best().clone());
        Ok((file, known.unwrap_or_else(|| self.analyse(&root).best().clone())))
    }

    pub fn place(&mut self, params: &Value, must_be_fresh: bool) -> Result<Place, Refusal> {
        let (file, analysis) = self.document(params, must_be_fresh)?;
        let offset = protocol::offset(&file.text, &params["position"])?;
        let word = protocol::word_at(&file.text, offset);
        let analysed = analysis.file_number(&file.path).and_then(|number| {
            Some((number, Drift::new(&analysis.records.sources.files[number].text, &file.text).to_old(word.start)?))
        });
        Ok(Place { analysis, file, offset, word, analysed })
    }

    /// The analyses of the open files, and of these roots too.
    pub fn analyses(&mut self, others: &[PathBuf]) -> Vec<(PathBuf, Rc<Analysis>)> {
        self.refresh();
        let mut roots: Vec<PathBuf> = self.roots.values().chain(others).cloned().collect();
        roots.sort();
        roots.dedup();
        roots.into_iter().map(|root| (root.clone(), self.analyse(&root).best().clone())).collect()
    }
}

/// Says where the spans of an analysis are in the editor's text.
pub(super) struct Locator<'a> {
    workspace: &'a Workspace,
    analysis: &'a Analysis,
    drifts: BTreeMap<&'a Path, Drift>,
}

impl<'a> Locator<'a> {
    pub fn new(workspace: &'a Workspace, analysis: &'a Analysis) -> Locator<'a> {
        Locator { workspace, analysis, drifts: BTreeMap::new() }
    }

    pub fn find(&mut self, span: Span) -> (&'a SourceFile, Range<usize>) {
        let (file, range) = self.analysis.locate(span);
        let Some(buffer) = self.workspace.buffers.get(&file.path) else { return (file, range) };
        let drift = self.drifts.entry(&file.path).or_insert_with(|| Drift::new(&file.text, &buffer.file.text));
        (&buffer.file, drift.to_new(&range))
    }

    pub fn range(&mut self, span: Span) -> Value {
        let (file, range) = self.find(span);
        protocol::range(file, &range)
    }

    pub fn location(&mut self, span: Span) -> Value {
        json!({ "uri": self.workspace.uri(&self.analysis.locate(span).0.path), "range": self.range(span) })
    }
}
