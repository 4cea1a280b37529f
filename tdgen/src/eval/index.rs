//! What each name in the text refers to, noted during evaluation for the language server.
//!
//! Each statement is read once, however many records it makes, so the index grows with the text alone.
#![cfg_attr(not(feature = "lsp"), allow(dead_code))]

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use crate::model::{Id, Name, RecordId, Ty};
use crate::source::Span;
use crate::syntax::ast::{Declaration, Statement, StatementKind};

#[derive(Default)]
pub(crate) struct Index {
    /// In the order in which they are read, so a statement comes before what is in it.
    pub items: Vec<Item>,
    /// A name, and the name in the declaration that it refers to. A field that is declared again refers to the first.
    pub uses: FxHashSet<(Span, Span)>,
    /// Defs go by their names, since one statement may make many.
    pub def_uses: Vec<(Span, Name)>,
    /// The value of a variable, of a `.field` or of an operator, at its name. For a `foreach` it is the list.
    pub values: Vec<(Span, Id)>,
    /// The name of a field that is set, and the expression that it is set to.
    pub settings: Vec<(Span, Span)>,
    /// The `Class<...>` that each of these defs stands for.
    pub instances: FxHashMap<RecordId, Id>,
    pub multiclasses: FxHashMap<Name, RecordId>,
    pub globals: FxHashMap<Name, (Id, Span)>,
    pub aliases: FxHashMap<Name, (Ty, Span)>,
}

/// A statement or a declaration.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub kind: ItemKind,
    /// The first word.
    pub keyword: Span,
    pub name: Option<Span>,
    pub whole: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Class,
    Multiclass,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Foreach,
    /// A `let` or an `if`.
    Group,
    Field,
    Parameter,
    /// The variable of `!foreach` and its like.
    Bound,
}

impl Evaluator {
    pub(super) fn note(&mut self, add: impl FnOnce(&mut Index)) {
        if let Some(index) = &mut self.index {
            add(index);
        }
    }

    pub(super) fn note_use(&mut self, name: Span, declared: Span) {
        if name != declared {
            self.note(|index| _ = index.uses.insert((name, declared)));
        }
    }

    /// Notes the use of a class or multiclass.
    pub(super) fn note_template(&mut self, name: Span, template: RecordId) {
        if self.index.is_some() {
            self.note_use(name, self.model.span(&self.model[template]));
        }
    }

    pub(super) fn note_value(&mut self, name: Span, value: Id) {
        self.note(|index| index.values.push((name, value)));
    }

    pub(super) fn note_item(&mut self, kind: ItemKind, name: Span, whole: Span) {
        self.note(|index| index.items.push(Item { kind, keyword: name, name: Some(name), whole }));
    }

    pub(super) fn note_declaration(&mut self, kind: ItemKind, declaration: &Declaration) {
        let last = declaration.value.as_ref().map_or(declaration.name.span, |value| value.span);
        self.note_item(kind, declaration.name.span, declaration.ty.span.to(last));
    }

    pub(super) fn note_statement(&mut self, statement: &Statement) {
        let (kind, name) = match &statement.kind {
            StatementKind::Class(template, _) => (ItemKind::Class, Some(template.name.span)),
            StatementKind::Multiclass(template, _) => (ItemKind::Multiclass, Some(template.name.span)),
            StatementKind::Def { name, .. } => (ItemKind::Def, name.as_ref().map(|name| name.span)),
            StatementKind::Defm { name, .. } => (ItemKind::Defm, name.as_ref().map(|name| name.span)),
            StatementKind::Defset { name, .. } => (ItemKind::Defset, Some(name.span)),
            StatementKind::Deftype(name, _) => (ItemKind::Deftype, Some(name.span)),
            StatementKind::Defvar(name, _) => (ItemKind::Defvar, Some(name.span)),
            StatementKind::Foreach { variable, .. } => (ItemKind::Foreach, Some(variable.span)),
            StatementKind::If { .. } | StatementKind::Let(..) => (ItemKind::Group, None),
            StatementKind::Check(_) => return,
        };
        self.note(|index| {
            index.items.push(Item { kind, keyword: statement.keyword.span, name, whole: statement.span })
        });
    }
}
