//! What a name means where it is written: variables, fields, template arguments, globals, classes and types.

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::index::ItemKind;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::model::{Id, Name, Node, Op, RecordId, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Ident, TypeKind};

#[derive(Default)]
pub(super) struct Scope {
    /// Each with the name in its declaration.
    variables: FxHashMap<Name, (Id, Span)>,
    /// The record or multiclass whose fields and template arguments are visible, behind `variables`.
    record: Option<RecordId>,
    /// The variables are those of `!foreach`, `!filter`, `!foldl` or `!sort`.
    is_operator: bool,
}

impl Scope {
    pub fn of_record(record: RecordId) -> Scope {
        Scope { record: Some(record), ..Scope::default() }
    }
}

impl Evaluator {
    pub(super) fn scoped<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(scope);
        let result = work(self);
        self.scopes.pop();
        result
    }

    pub(super) fn variable(&mut self, name: Name, ty: Ty) -> Id {
        self.model.values.leaf(Node::Variable(name), ty)
    }

    pub(super) fn loop_scope(&self, variable: Id, declared: Span) -> Scope {
        let variables = FxHashMap::from_iter([(self.model.values.variable_name(variable), (variable, declared))]);
        Scope { variables, ..Scope::default() }
    }

    /// Declares the variables of an operator, which may not hide a field or another operator's variable.
    pub(super) fn operator_scope(&mut self, declared: &[(&ast::Expr, Ty)]) -> Fallible<(Scope, Vec<Id>)> {
        let mut scope = Scope { record: self.record, is_operator: true, ..Scope::default() };
        let mut variables = Vec::new();
        for &(expr, ty) in declared {
            let ast::ExprKind::Ident(text) = expr.kind else {
                return Err(Diagnostic::at(expr.span, "expected the name of a new variable"));
            };
            let name = self.name(text);
            let binds_it = |scope: &Scope| scope.is_operator && scope.variables.contains_key(&name);
            if self.has_field(name) || binds_it(&scope) || self.scopes.iter().any(binds_it) {
                return Err(Diagnostic::at(expr.span, format!("`{text}` is already a field or variable here")));
            }
            let variable = self.variable(name, ty);
            scope.variables.insert(name, (variable, expr.span));
            self.note_item(ItemKind::Bound, expr.span, expr.span);
            self.note_value(expr.span, variable);
            variables.push(variable);
        }
        Ok((scope, variables))
    }

    fn has_field(&self, name: Name) -> bool {
        self.record.is_some_and(|record| self.model[record].field(name).is_some())
    }

    pub(super) fn refuse_local(&mut self, ident: Ident) -> Fallible<Name> {
        let name = self.name(ident.text);
        if self.scopes.last().is_some_and(|scope| scope.variables.contains_key(&name)) {
            return Err(Diagnostic::at(ident.span, format!("`{}` is already a variable here", ident.text)));
        }
        Ok(name)
    }

    pub(super) fn refuse_global(&mut self, ident: Ident) -> Fallible<Name> {
        let name = self.name(ident.text);
        if self.model.defs.contains_key(&name) || self.globals.contains_key(&name) {
            return Err(Diagnostic::at(ident.span, format!("`{}` is already a def or a global variable", ident.text)));
        }
        Ok(name)
    }

    pub(super) fn defvar(&mut self, ident: Ident, value: &ast::Expr) -> Fallible<()> {
        let name = if self.scopes.is_empty() { self.refuse_global(ident)? } else { self.refuse_local(ident)? };
        if self.has_field(name) {
            return Err(Diagnostic::at(ident.span, format!("`{}` is already a field here", ident.text)));
        }
        let value = self.expression(value, None)?;
        self.scopes
            .last_mut()
            .map_or(&mut self.globals, |scope| &mut scope.variables)
            .insert(name, (value, ident.span));
        self.note_value(ident.span, value);
        Ok(())
    }

    pub(super) fn local(&mut self, name: Name, used: Span) -> Option<Id> {
        for index in (0..self.scopes.len()).rev() {
            let scope = &self.scopes[index];
            if let Some(&(value, declared)) = scope.variables.get(&name) {
                self.note_use(used, declared);
                return Some(value);
            }
            if let Some(value) = scope.record.and_then(|record| self.member(record, name, used)) {
                return Some(value);
            }
        }
        None
    }

    fn member(&mut self, record: RecordId, name: Name, used: Span) -> Option<Id> {
        if let Some(site) = self.model[record].field(name).map(|field| self.model.site(field)) {
            self.note_use(used, site.declared);
            return Some(self.variable(name, site.ty));
        }
        let is_name = self.text(name) == "NAME";
        let signature = self.model[record].signature.as_mut()?;
        let Some(parameter) = signature.parameters.iter_mut().find(|parameter| parameter.name == name) else {
            return is_name.then_some(signature.name_variable);
        };
        parameter.is_used = true;
        let (variable, declared) = (parameter.variable, parameter.span);
        self.note_use(used, declared);
        Some(variable)
    }

    fn global(&mut self, name: Name, used: Span) -> Option<Id> {
        if let Some(&def) = self.model.defs.get(&name) {
            self.note(|index| index.def_uses.push((used, name)));
            return Some(self.def_value(def));
        }
        let (value, declared) = *self.globals.get(&name)?;
        self.note_use(used, declared);
        Some(value)
    }

    pub(super) fn def_value(&mut self, def: RecordId) -> Id {
        let ty = self.model.types.of_lineage(self.model[def].lineage);
        self.model.values.leaf(Node::Def(def), ty)
    }

    pub(super) fn identifier(&mut self, text: &str, span: Span) -> Fallible<Id> {
        let name = self.name(text);
        if let Some(value) = self.local(name, span).or_else(|| self.global(name, span)) {
            return Ok(value);
        }
        // A def may name itself. It is looked up once it is finished and has its full type.
        if let Some(record) = self.record.map(|record| &self.model[record])
            && record.name == name
            && record.signature.is_none()
            && self.multiclass.is_none()
        {
            let ty = self.model.types.of_lineage(record.lineage);
            self.note(|index| index.def_uses.push((span, name)));
            return Ok(self.pending(Op::Cast, ty, &[name]));
        }
        self.miss(text);
        let error = Diagnostic::at(span, format!("`{text}` is not defined"));
        if self.model.classes.contains_key(&name) {
            return Err(error.help(format!("`{text}` is a class; `{text}<>` makes a record of it")));
        }
        let variables = self.scopes.iter().flat_map(|scope| scope.variables.keys().copied());
        let records = self.scopes.iter().filter_map(|scope| scope.record).map(|record| &self.model[record]);
        let members = records.flat_map(|record| {
            record
                .fields
                .iter()
                .map(|field| field.name)
                .chain(record.parameters().iter().map(|parameter| parameter.name))
        });
        let globals = self.model.defs.keys().chain(self.globals.keys()).copied();
        Err(error.suggest(text, variables.chain(members).chain(globals).map(|name| self.text(name))))
    }

    pub(super) fn class(&mut self, ident: Ident) -> Fallible<RecordId> {
        let name = self.name(ident.text);
        let class = self.model.classes.get(&name).copied();
        class.inspect(|&class| self.note_template(ident.span, class)).ok_or_else(|| {
            self.miss(ident.text);
            let error = Diagnostic::at(ident.span, format!("there is no class `{}`", ident.text));
            if self.multiclasses.contains_key(&name) {
                return error.help("it is a multiclass, which a `defm` instantiates, ahead of any classes");
            }
            error.suggest(ident.text, self.model.classes.keys().map(|&name| self.text(name)))
        })
    }

    pub(super) fn type_of(&mut self, ty: &ast::Type) -> Fallible<Ty> {
        Ok(match ty.kind {
            TypeKind::Named("bit") => Ty::BIT,
            TypeKind::Named("int") => Ty::INT,
            TypeKind::Named("string" | "code") => Ty::STRING,
            TypeKind::Named("dag") => Ty::DAG,
            TypeKind::Named(text) => {
                let name = self.name(text);
                match self.aliases.get(&name) {
                    Some(&(alias, declared)) => {
                        self.note_use(ty.span, declared);
                        alias
                    }
                    None => self.class(Ident { text, span: ty.span }).map(|class| self.model.types.class(class))?,
                }
            }
            TypeKind::Bits(width) => self.model.types.bits(bits_width(width, ty.span)?),
            TypeKind::List(ref element) => self.type_of(element).map(|element| self.model.types.list_of(element))?,
        })
    }
}

pub(super) fn bits_width(width: impl TryInto<usize>, span: Span) -> Fallible<usize> {
    let width = width.try_into().ok().filter(|&width| width <= limits::BITS_WIDTH);
    width.ok_or_else(|| Diagnostic::at(span, format!("`bits` has from 0 to {} bits", limits::BITS_WIDTH)))
}
