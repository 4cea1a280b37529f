//! What each statement does.

use std::rc::Rc;

use super::expand::{Entry, Expansion, Loop, Multiclass};
use super::expression::Mode;
use super::scope::Scope;
use super::{Evaluator, Owner};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Id, Node, Op, OriginLink, RecordData, RecordId, Ty};
use crate::source::Span;
use crate::syntax::ast::*;

/// A `defset` that is collecting defs.
pub(super) struct Defset {
    element: Ty,
    span: Span,
    defs: Vec<Id>,
}

impl Evaluator {
    pub(super) fn statement(&mut self, statement: &Statement) -> Fallible<()> {
        let keyword = statement.keyword;
        self.model.values.steps = 0;
        self.check_placement(statement)?;
        self.note_statement(statement);
        let done = match &statement.kind {
            StatementKind::Class(template, body) => self.class_statement(template, body),
            StatementKind::Multiclass(template, body) => self.multiclass_statement(template, body.as_ref()),
            StatementKind::Def { name, parents, body } => self.def(keyword.span, name.as_ref(), parents, body),
            StatementKind::Defm { name, parents } => self.defm(name.as_ref(), parents),
            StatementKind::Defset { ty, name, body } => self.defset(ty, *name, body),
            StatementKind::Deftype(name, ty) => self.deftype(*name, ty),
            StatementKind::Defvar(name, value) => self.defvar(*name, value),
            StatementKind::Foreach { variable, domain, body } => self.foreach(keyword.span, *variable, domain, body),
            StatementKind::If { condition, then, otherwise } => self.conditional(condition, then, otherwise.as_ref()),
            StatementKind::Let(assignments, body) => self.let_statement(assignments, body),
            StatementKind::Check(check) => self.check(check).and_then(|check| self.add_entry(Entry::Check(check))),
        };
        done.and_then(|()| self.check_memory()).map_err(|error| error.or_at(keyword.span))
    }

    fn check_placement(&self, statement: &Statement) -> Fallible<()> {
        let place = match statement.kind {
            StatementKind::Class(..) | StatementKind::Multiclass(..) if !self.loops.is_empty() => "a `foreach` or `if`",
            StatementKind::Class(..)
            | StatementKind::Multiclass(..)
            | StatementKind::Defset { .. }
            | StatementKind::Deftype(..)
                if self.multiclass.is_some() =>
            {
                "a multiclass"
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::at(
            statement.keyword.span,
            format!("a `{}` cannot stand inside {place}", statement.keyword.text),
        ))
    }

    fn block(&mut self, block: &Block) -> Fallible<()> {
        block.statements.iter().try_for_each(|statement| self.attempt(statement))
    }

    /// Reads part of a record, with its fields and template arguments in scope.
    fn within(&mut self, id: RecordId, read: impl FnOnce(&mut Self) -> Fallible<()>) -> Fallible<()> {
        self.record = Some(id);
        let done = self.owned_by(Owner::Unfinished, |this| this.scoped(Scope::of_record(id), read));
        self.record = None;
        done
    }

    fn class_statement(&mut self, template: &Template, body: &[Member]) -> Fallible<()> {
        let Ident { text, span } = template.name;
        let name = self.name(text);
        if self.aliases.contains_key(&name) {
            return Err(Diagnostic::at(span, format!("`{text}` is already a type")));
        }
        let record = self.new_record(name, span);
        let declared = self.model.classes.get(&name).copied();
        let id = declared.unwrap_or_else(|| self.model.add_record(record.clone()));
        // An empty class may have been a forward declaration.
        let old = &self.model[id];
        if !old.fields.is_empty() || !old.parameters().is_empty() || old.lineage != record.lineage {
            let error = Diagnostic::at(span, format!("the class `{text}` is already defined"));
            return Err(error.note_at(self.model.span(old), "the first definition is here"));
        }
        let forward = self.model.span(old);
        self.note_use(forward, span);
        self.model[id].origin = record.origin;
        self.model.classes.insert(name, id);
        self.within(id, |this| {
            this.declare_parameters(id, &format!("{text}:"), &template.parameters)?;
            this.record_body(id, &template.parents, body)
        })
        .map_err(|error| error.during(span, format!("in the class `{text}`")))?;
        if declared.is_some() {
            self.model.update_heirs(id);
        }
        self.field_memory += size_of_val(&self.model[id].fields[..]) + size_of_val(&self.model[id].checks[..]);
        self.warn_of_unused_parameters(id);
        Ok(())
    }

    fn multiclass_statement(&mut self, template: &Template, body: Option<&Block>) -> Fallible<()> {
        let Ident { text, span } = template.name;
        let name = self.name(text);
        if let Some(first) = self.multiclasses.get(&name) {
            let error = Diagnostic::at(span, format!("the multiclass `{text}` is already defined"));
            return Err(error.note_at(self.model.span(&self.model[first.head]), "the first definition is here"));
        }
        if let Some(braces) = body.filter(|body| body.statements.is_empty()).and_then(|body| body.braces) {
            return Err(Diagnostic::at(span, format!("the multiclass `{text}` is empty")).inside(braces, "body"));
        }
        let record = self.new_record(name, span);
        let head = self.model.add_record(record);
        self.scoped(Scope::of_record(head), |this| {
            this.declare_parameters(head, &format!("{text}::"), &template.parameters)?;
            let mut entries = Vec::new();
            for reference in &template.parents {
                let parent = this.find_multiclass(reference.name)?;
                let arguments = this.arguments(parent.head, reference, false)?;
                let bindings = &mut this.bind(parent.head, &arguments, this.name_variable(head));
                this.expand(
                    &parent.entries,
                    bindings,
                    Expansion { is_outermost: false, defm: None },
                    Some(&mut entries),
                )?;
            }
            this.multiclass = Some(Multiclass { head, entries });
            body.map_or(Ok(()), |body| this.block(body))
        })?;
        self.multiclasses.extend(self.multiclass.take().map(|multiclass| (name, Rc::new(multiclass))));
        self.warn_of_unused_parameters(head);
        Ok(())
    }

    fn find_multiclass(&mut self, ident: Ident) -> Fallible<Rc<Multiclass>> {
        let name = self.name(ident.text);
        let unfinished = || self.multiclass.as_ref().filter(|open| self.model[open.head].name == name).cloned();
        let found = self.multiclasses.get(&name).cloned().or_else(|| unfinished().map(Rc::new));
        found.inspect(|found| self.note_template(ident.span, found.head)).ok_or_else(|| {
            self.miss(ident.text);
            let error = Diagnostic::at(ident.span, format!("there is no multiclass `{}`", ident.text));
            if self.model.classes.contains_key(&name) {
                return error.help("it is a class, which a `def` instantiates");
            }
            error.suggest(ident.text, self.multiclasses.keys().map(|&name| self.text(name)))
        })
    }

    /// The name of a def or defm. In a multiclass it starts with `NAME`, unless it mentions that itself.
    fn record_name(&mut self, expr: Option<&Expr>) -> Fallible<Option<Id>> {
        let Some(expr) = expr else { return Ok(None) };
        match self.read(expr, Some(Ty::STRING), Mode::Text)? {
            Id::UNSET => Ok(None),
            name if self.ty(name) == Ty::STRING => self.prefixed(name).map(Some),
            other => Err(self.unexpected(expr.span, "a string as the name", other)),
        }
    }

    fn prefixed(&mut self, name: Id) -> Fallible<Id> {
        match self.multiclass.as_ref().and_then(|multiclass| self.name_variable(multiclass.head)) {
            Some(prefix) if !self.model.values.contains(name, prefix) => {
                self.apply(Op::StrConcat, Ty::STRING, &[prefix, name])
            }
            _ => Ok(name),
        }
    }

    fn provisional_name(&mut self) -> Id {
        let name = self.anonymous_name();
        self.model.values.leaf(Node::AnonymousName(name), Ty::STRING)
    }

    fn def(&mut self, keyword: Span, expr: Option<&Expr>, parents: &[Reference], body: &[Member]) -> Fallible<()> {
        let given = self.record_name(expr)?;
        let name = given.unwrap_or_else(|| self.provisional_name());
        let span = match expr {
            Some(expr) if starts_with_identifier(expr) => expr.span,
            Some(expr) => keyword.to(expr.span),
            None => keyword,
        };
        let record = RecordData { is_anonymous: given.is_none(), ..self.new_record(name, span) };
        let id = self.model.add_record(record);
        self.within(id, |this| this.record_body(id, parents, body))
            .map_err(|error| self.model.trace(error, &self.model[id]))?;
        let record = self.model.take_record(id);
        self.add_entry(Entry::Def(record))
    }

    fn defm(&mut self, name: Option<&Expr>, parents: &[Reference]) -> Fallible<()> {
        let name = match self.record_name(name)? {
            Some(name) => name,
            None => {
                let name = self.provisional_name();
                self.prefixed(name)?
            }
        };
        let is_class = |parent: &Reference| {
            self.model.values.find_name(parent.name.text).is_some_and(|name| self.model.classes.contains_key(&name))
        };
        let (multiclasses, classes) = parents.split_at(1 + parents[1..].iter().take_while(|p| !is_class(p)).count());
        let mut entries = Vec::new();
        for reference in multiclasses {
            let multiclass = self.find_multiclass(reference.name)?;
            let arguments = self.arguments(multiclass.head, reference, true)?;
            let how = Expansion {
                is_outermost: self.multiclass.is_none() && self.loops.is_empty(),
                defm: Some(OriginLink { span: reference.span, is_listed: true, inner: None }),
            };
            self.expand(
                &multiclass.entries,
                &mut self.bind(multiclass.head, &arguments, Some(name)),
                how,
                Some(&mut entries),
            )
            .map_err(|error| error.during(reference.span, "in this `defm`"))?;
        }
        for reference in classes {
            let class = self.class(reference.name)?;
            let arguments = self.arguments(class, reference, true)?;
            self.for_each_def(&mut entries, &|this, record| {
                let bindings = this.bind(class, &arguments, Some(record.name));
                this.inherit(record, class, &bindings, reference.span).map_err(|error| this.model.trace(error, record))
            })?;
        }
        self.for_each_def(&mut entries, &Self::apply_lets)?;
        entries.into_iter().try_for_each(|entry| {
            self.release(&entry);
            let is_check = matches!(entry, Entry::Check(_));
            self.add_entry(entry)
                .map_err(|error| if is_check { error.during(parents[0].span, "in this `defm`") } else { error })
        })
    }

    fn defset(&mut self, ty: &Type, ident: Ident, body: &Block) -> Fallible<()> {
        let list = self.type_of(ty)?;
        let element = self.model.types.element(list).ok_or_else(|| Diagnostic::at(ty.span, "a `defset` is a list"))?;
        let name = self.refuse_global(ident)?;
        self.defsets.push(Defset { element, span: ty.span, defs: Vec::new() });
        self.block(body)?;
        let defs = self.defsets.pop().map(|defset| defset.defs).unwrap_or_default();
        let value = self.list(list, &defs);
        self.globals.insert(name, (value, ident.span));
        self.note_value(ident.span, value);
        Ok(())
    }

    pub(super) fn add_to_defsets(&mut self, def: RecordId) -> Fallible<()> {
        for index in 0..self.defsets.len() {
            let (value, Defset { element, span, .. }) = (self.def_value(def), &self.defsets[index]);
            if !self.model.is_subtype(self.ty(value), *element) {
                let error = self.mismatch(self.model.span(&self.model[def]), *element, value);
                return Err(error.note_at(*span, "this `defset` collects it"));
            }
            self.defsets[index].defs.push(value);
        }
        Ok(())
    }

    fn deftype(&mut self, ident: Ident, ty: &Type) -> Fallible<()> {
        let name = self.name(ident.text);
        if self.aliases.contains_key(&name) || self.model.classes.contains_key(&name) {
            return Err(Diagnostic::at(ident.span, format!("`{}` is already a type", ident.text)));
        }
        let aliased = self.type_of(ty)?;
        if self.model.types.classes(aliased).is_some() {
            return Err(Diagnostic::at(ty.span, "`deftype` cannot give another name to a class"));
        }
        self.aliases.insert(name, (aliased, ident.span));
        Ok(())
    }

    fn foreach(&mut self, keyword: Span, ident: Ident, domain: &Domain, body: &Block) -> Fallible<()> {
        let list = match domain {
            Domain::Braced(ranges) => self.known_ranges(ranges).map(|ints| self.list(Ty::INT_LIST, &ints))?,
            Domain::Bare(range) => match self.expression(&range.start, None)? {
                list if range.end.is_none() && self.is_list(self.ty(list)) => list,
                start => self.known_range(range, start).map(|ints| self.list(Ty::INT_LIST, &ints))?,
            },
        };
        let name = self.name(ident.text);
        let variable = self.variable(name, self.model.types.element(self.ty(list)).unwrap_or(Ty::INT));
        self.note_value(ident.span, list);
        self.scoped(self.loop_scope(variable, ident.span), |this| {
            this.repeat(Some(variable), list, keyword.to(ident.span), body)
        })
    }

    fn conditional(&mut self, condition: &Expr, then: &Block, otherwise: Option<&Block>) -> Fallible<()> {
        let value = self.expression(condition, None)?;
        let ty = self.model.types.list_of(Ty::BIT);
        let (once, never) = (self.list(ty, &[Id::bit(true)]), self.list(ty, &[]));
        for (block, arms) in [(Some(then), [value, once, never]), (otherwise, [value, never, once])] {
            if let Some(block) = block {
                let list = self.apply(Op::If, ty, &arms)?;
                self.repeat(None, list, condition.span, block)?;
            }
        }
        Ok(())
    }

    fn repeat(&mut self, variable: Option<Id>, list: Id, span: Span, body: &Block) -> Fallible<()> {
        self.loops.push(Vec::new());
        self.scoped(Scope::default(), |this| this.block(body))?;
        let entries = self.loops.pop().unwrap_or_default();
        self.add_entry(Entry::Loop(Loop { variable, list, span, entries }))
    }

    fn let_statement(&mut self, assignments: &[Assignment], body: &Block) -> Fallible<()> {
        let outer = self.lets.len();
        for assignment in assignments {
            let assignment = self.assignment(assignment, None)?;
            self.lets.push(assignment);
        }
        if body.braces.is_some() { self.scoped(Scope::default(), |this| this.block(body)) } else { self.block(body) }?;
        self.lets.truncate(outer);
        Ok(())
    }
}

/// Such a name is where its def is located; any other def is located at its keyword.
fn starts_with_identifier(expr: &Expr) -> bool {
    matches!(expr.leftmost().kind, ExprKind::Ident(_) | ExprKind::Instance(_))
}
