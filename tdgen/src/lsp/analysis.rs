//! One evaluation of a root, and what can be looked up in it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::workspace::Tree;
use crate::codegen::Backend;
use crate::eval::{self, Index, Item, ItemKind};
use crate::model::{Name, RecordId};
use crate::rules::RuleSet;
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::{Environment, Files, preprocess};
use crate::{Diagnostic, Record, Records, limits};

pub(super) struct Analysis {
    /// If evaluation failed, those that it had made by then.
    pub records: Records,
    pub index: Index,
    pub is_complete: bool,
    pub errors: Vec<Diagnostic>,
    /// In words, what each instruction of a target needs.
    pub requirements: OnceCell<FxHashMap<RecordId, String>>,
}

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Symbol {
    /// Whatever is declared with the name at this place.
    Declared(Span),
    Def(RecordId),
}

impl Analysis {
    pub fn new(tree: &Tree) -> Analysis {
        let macros = [&tree.workspace.environment.macros[..], &tree.workspace.settings.macros].concat();
        let environment = Environment { macros, ..Environment::default() };
        let mut sources = Sources::default();
        let root = tree.open(tree.root);
        let unreadable = root.as_ref().err().map(|why| format!("cannot read `{}`: {why}", tree.root.display()));
        sources.files.push(root.unwrap_or_else(|_| SourceFile::new(tree.root.to_owned(), "", false)));
        let mut messages = Vec::new();
        let (model, index, outcome) = limits::with_stack(|| match preprocess(&mut sources, &environment, tree) {
            Ok(text) => eval::evaluate_with_index(&text, &mut messages),
            Err(error) => (Default::default(), Index::default(), Err(error)),
        });
        let errors: Vec<Diagnostic> = unreadable.map(Diagnostic::new).or(outcome.err()).into_iter().collect();
        let records = Records { model: model.into(), sources: sources.into(), messages, is_whole: true };
        let mut analysis =
            Analysis { records, index, is_complete: errors.is_empty(), errors, requirements: OnceCell::new() };
        if analysis.is_target() {
            let error = Backend::new(&analysis.records).err();
            analysis.errors.extend(error.map(|error| error.diagnostic().clone()));
        }
        if analysis.is_complete && analysis.uses_prelude() {
            let error = RuleSet::new(&analysis.records).and_then(|rules| rules.check_overlap()).err();
            analysis.errors.extend(error.map(|error| error.diagnostic().clone()));
        }
        analysis
    }

    /// LLVM's descriptions have a `Target` too, but not this class.
    pub fn uses_prelude(&self) -> bool {
        self.records.class("NamedRequirement").is_some()
    }

    pub fn is_target(&self) -> bool {
        self.is_complete && self.uses_prelude() && self.records.derived_from("Target").next().is_some()
    }

    pub fn file_number(&self, path: &Path) -> Option<usize> {
        self.records.sources.files.iter().position(|file| file.path == path)
    }

    pub fn locate(&self, span: Span) -> (&SourceFile, Range<usize>) {
        let (file, range) = self.records.sources.locate(span);
        (&self.records.sources.files[file], range)
    }

    pub fn text(&self, span: Span) -> &str {
        let (file, range) = self.locate(span);
        &file.text[range]
    }

    /// The text of a span on one line, without its line comments.
    pub fn one_line(&self, span: Span) -> String {
        let lines = self.text(span).lines().map(|line| line.split_once(" //").map_or(line, |(code, _)| code).trim());
        lines.collect::<Vec<_>>().join(" ")
    }

    pub fn name(&self, name: Name) -> &str {
        self.records.model.values.text(name).unwrap_or_default()
    }

    pub fn covers(&self, span: Span, file: usize, offset: usize) -> bool {
        let (found, range) = self.records.sources.locate(span);
        found == file && range.contains(&offset)
    }

    /// The class or multiclass of this name.
    pub fn template(&self, name: &str) -> Option<RecordId> {
        let name = self.records.model.values.find_name(name)?;
        self.records.model.classes.get(&name).or(self.index.multiclasses.get(&name)).copied()
    }

    pub fn declaration(&self, name: Span) -> Option<&Item> {
        self.index.items.iter().find(|item| item.name == Some(name))
    }

    /// The statement whose keyword is here, or the declaration whose name is.
    pub fn item_at(&self, file: usize, offset: usize) -> Option<&Item> {
        let is_here = |span: Span| self.covers(span, file, offset);
        self.index.items.iter().find(|item| is_here(item.keyword) || item.name.is_some_and(is_here))
    }

    /// What the name at this place refers to. An outer `let` may set fields of several classes.
    pub fn used_at(&self, file: usize, offset: usize) -> Vec<Symbol> {
        let declared = self.index.uses.iter().filter(|(name, _)| self.covers(*name, file, offset));
        let defs = self.index.def_uses.iter().filter(|(name, _)| self.covers(*name, file, offset));
        let defs = defs.filter_map(|(_, name)| self.records.model.defs.get(name)).map(|&def| Symbol::Def(def));
        let mut symbols: Vec<Symbol> = declared.map(|&(_, declared)| Symbol::Declared(declared)).chain(defs).collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    }

    /// What the name at this place refers to, or else declares.
    pub fn symbols_at(&self, file: usize, offset: usize) -> Vec<Symbol> {
        let used = self.used_at(file, offset);
        let item = self.item_at(file, offset).filter(|_| used.is_empty());
        match item.and_then(|item| Some((item, item.name.filter(|&name| self.covers(name, file, offset))?))) {
            Some((item @ Item { kind: ItemKind::Def | ItemKind::Defm, .. }, _)) => {
                self.made_by(item).into_iter().map(|def| Symbol::Def(def.id)).collect()
            }
            Some((_, name)) => vec![Symbol::Declared(name)],
            None => used,
        }
    }

    /// The class, multiclass, def or global variable of this name, for text that is newer than the analysis.
    pub fn global(&self, name: &str) -> Option<Symbol> {
        let model = &self.records.model;
        let template = self.template(name).map(|template| Symbol::Declared(model.span(&model[template])));
        let name = model.values.find_name(name)?;
        let variable = self.index.globals.get(&name).map(|&(_, declared)| Symbol::Declared(declared));
        template.or(model.defs.get(&name).map(|&def| Symbol::Def(def))).or(variable)
    }

    /// Where a symbol's name is written, or the `def` that makes it up.
    pub fn place(&self, symbol: Symbol) -> Span {
        match symbol {
            Symbol::Declared(name) => name,
            Symbol::Def(def) => self.records.record(def).span(),
        }
    }

    /// The defs that a statement makes, without the records of its `Class<...>` values.
    pub fn made_by(&self, item: &Item) -> Vec<Record<'_>> {
        let statements = self.index.items.iter().filter(|item| item.kind == ItemKind::Def);
        let starts: FxHashSet<u32> =
            statements.flat_map(|def| [def.keyword.start, def.name.unwrap_or(def.keyword).start]).collect();
        let made = self.records.defs().filter(|def| def.spans().any(|span| item.whole.contains(span)));
        made.filter(|def| starts.contains(&def.span().start)).collect()
    }

    /// The comment above a declaration, and the one at the end of its line.
    pub fn comment(&self, span: Span) -> String {
        let (file, range) = self.locate(span);
        let (_, line_start) = file.line(range.start);
        let mut lines = Vec::new();
        let above = file.text[..line_start].strip_suffix('\n').unwrap_or_default();
        if let Some((_, block)) = above.trim_end_matches(' ').strip_suffix("*/").and_then(|it| it.rsplit_once("/*")) {
            lines.extend(block.lines().map(|line| line.trim_start_matches([' ', '*'])));
        } else {
            let comments = above.rsplit('\n').map_while(|line| line.trim_start().strip_prefix("//"));
            lines.extend(comments.take_while(|comment| !comment.starts_with("==") && !comment.starts_with("--")));
            lines.reverse();
        }
        let rest = file.text[range.start..].lines().next().unwrap_or_default();
        let trailing = rest.match_indices("//").find(|&(at, _)| rest[..at].matches('"').count().is_multiple_of(2));
        lines.extend(trailing.map(|(at, _)| &rest[at..]));
        let lines = lines.iter().map(|line| line.trim_start_matches('/'));
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n").trim().to_owned()
    }

    /// The template arguments of a class or multiclass, as they are written.
    pub fn parameters(&self, template: RecordId) -> Vec<String> {
        let parameters = self.records.model[template].parameters().iter();
        parameters.filter_map(|parameter| self.declaration(parameter.span)).map(|it| self.one_line(it.whole)).collect()
    }
}
