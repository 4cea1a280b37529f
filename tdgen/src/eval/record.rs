//! Building a record: inheriting, declaring and setting fields, and finishing a def.

use super::expression::check_bit_index;
use super::index::ItemKind;
use super::resolve::{Bindings, OwnFields, Resolver};
use super::{Evaluator, Owner};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::model::{Field, Id, Name, Node, Op, OriginLink, RecordData, RecordId, Site, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Declaration, Ident, LetMode, Member, Reference};

/// A `let`, read and ready to apply.
#[derive(Clone)]
pub(super) struct Assignment {
    mode: LetMode,
    name: Name,
    name_span: Span,
    /// The bits to set, lowest first; empty for the whole field.
    bits: Vec<usize>,
    value: Id,
    span: Span,
}

impl Evaluator {
    pub(super) fn new_record(&mut self, name: Id, span: Span) -> RecordData {
        let origin = self.model.add_origin(OriginLink { span, is_listed: true, inner: None });
        RecordData { name, origin, ..RecordData::default() }
    }

    /// Lends out a stored record for changing. Its name and type stay visible meanwhile.
    fn edit<T>(&mut self, id: RecordId, change: impl FnOnce(&mut Self, &mut RecordData) -> T) -> T {
        let stored = &mut self.model[id];
        let stand_in = RecordData { fields: Vec::new(), checks: Vec::new(), signature: None, ..*stored };
        let mut record = std::mem::replace(stored, stand_in);
        self.model[id].signature = record.signature.take();
        let result = change(self, &mut record);
        self.model[id] = RecordData { signature: self.model[id].signature.take(), ..record };
        result
    }

    /// Reads what follows the name of a class or def: parents first, then the `let`s around it, then its body.
    pub(super) fn record_body(&mut self, id: RecordId, parents: &[Reference], members: &[Member]) -> Fallible<()> {
        for parent in parents {
            let class = self.class(parent.name)?;
            if class == id || self.model.superclasses(class).contains(&id) {
                return Err(Diagnostic::at(parent.name.span, "a class cannot inherit from itself"));
            }
            let arguments = self.arguments(class, parent, true)?;
            let bindings = self.bind(class, &arguments, self.name_variable(id).or(Some(self.model[id].name)));
            self.edit(id, |this, record| this.inherit(record, class, &bindings, parent.span))
                .map_err(|error| error.during(parent.span, format!("while inheriting from `{}`", parent.name.text)))?;
        }
        self.edit(id, Self::apply_lets)?;
        members.iter().try_for_each(|member| match member {
            Member::Field(declaration) => self.declare_field(id, declaration),
            Member::Let(assignment) => {
                let assignment = self.assignment(assignment, Some(id))?;
                self.edit(id, |this, record| this.assign(record, &assignment))
            }
            Member::Defvar(name, value) => self.defvar(*name, value),
            Member::Check(check) => self.check(check).map(|check| self.model[id].checks.push(check)),
        })
    }

    pub(super) fn inherit(
        &mut self,
        record: &mut RecordData,
        class: RecordId,
        bindings: &Bindings,
        span: Span,
    ) -> Fallible<()> {
        let superclasses = self.model.types.superclasses(record.lineage);
        if superclasses.contains(&class) {
            let (heir, class) = (self.model.show_name(record.name), self.model.name(class));
            return Err(Diagnostic::at(span, format!("`{heir}` already inherits from `{class}`")));
        }
        if superclasses.len() + self.model.superclasses(class).len() >= limits::SUPERCLASSES {
            return Err(self.exceed(format!("a record has more than {} superclasses", limits::SUPERCLASSES)));
        }
        let inherited = self.model[class].fields.clone();
        if record.fields.is_empty() {
            record.fields = inherited;
        } else {
            record.fields.reserve(inherited.len());
            inherited.into_iter().try_for_each(|field| self.add_field(record, field))?;
        }
        record.checks.extend_from_slice(&self.model[class].checks);
        record.lineage = self.model.extend_lineage(record.lineage, class);
        self.substitute(record, &bindings.resolver())
    }

    /// A field that the record has already keeps its place and its type, and takes the new value.
    fn add_field(&mut self, record: &mut RecordData, field: Field) -> Fallible<()> {
        self.spend(record.fields.len() / 16)?;
        let Some(old) = record.fields.iter_mut().find(|old| old.name == field.name) else {
            record.fields.push(field);
            return Ok(());
        };
        let kept = self.model.site(old);
        let Site { span, declared, .. } = self.model.site(&field);
        self.note_use(declared, kept.declared);
        old.value = self.fit(field.value, kept.ty).ok_or_else(|| {
            let earlier = format!("`{}` has its type from an earlier declaration", self.text(field.name));
            self.mismatch(span, kept.ty, field.value).note_at(kept.span, earlier)
        })?;
        old.site = self.model.add_site(Site { span, ..kept });
        Ok(())
    }

    pub(super) fn declared_name(&mut self, ident: Ident) -> Fallible<Name> {
        if ident.text == "NAME" {
            return Err(Diagnostic::at(ident.span, "`NAME` is reserved for the name of the record"));
        }
        self.refuse_local(ident)
    }

    pub(super) fn unset(&mut self, ty: Ty) -> Id {
        self.fit(Id::UNSET, ty).unwrap_or_default()
    }

    fn declare_field(&mut self, id: RecordId, declaration: &Declaration) -> Fallible<()> {
        let (ty, name_span) = (self.type_of(&declaration.ty)?, declaration.name.span);
        let name = self.declared_name(declaration.name)?;
        self.note_declaration(ItemKind::Field, declaration);
        let site = self.model.add_site(Site {
            ty,
            span: name_span,
            declared: name_span,
            is_loose: declaration.has_field_keyword,
        });
        let field = Field { name, value: self.unset(ty), site };
        self.edit(id, |this, record| this.add_field(record, field))?;
        let Some(expr) = &declaration.value else { return Ok(()) };
        let value = self.expression(expr, Some(ty))?;
        self.note(|index| index.settings.push((name_span, expr.span)));
        let assignment =
            Assignment { mode: LetMode::Replace, name, name_span, bits: Vec::new(), value, span: expr.span };
        self.edit(id, |this, record| this.assign(record, &assignment))
    }

    /// Reads a `let`. In the body of `record`, the field's type is known and guides the reading.
    pub(super) fn assignment(
        &mut self,
        assignment: &ast::Assignment,
        record: Option<RecordId>,
    ) -> Fallible<Assignment> {
        let (name, name_span) = (self.name(assignment.name.text), assignment.name.span);
        let bits = self.bit_indices(&assignment.bits)?;
        if assignment.mode != LetMode::Replace && !bits.is_empty() {
            return Err(Diagnostic::at(name_span, "`append` and `prepend` take a whole field, not some of its bits"));
        }
        let mut expected = None;
        if let Some(record) = record.map(|record| &self.model[record]) {
            let ty = self.model.site(&record.fields[self.field_index(record, name, name_span)?]).ty;
            expected = Some(if bits.is_empty() { ty } else { self.model.types.bits(bits.len()) });
        }
        let value = self.expression(&assignment.value, expected)?;
        self.note(|index| index.settings.push((name_span, assignment.value.span)));
        Ok(Assignment { mode: assignment.mode, name, name_span, bits, value, span: assignment.value.span })
    }

    fn field_index(&self, record: &RecordData, name: Name, span: Span) -> Fallible<usize> {
        record.fields.iter().position(|field| field.name == name).ok_or_else(|| {
            let (owner, name) = (self.model.show_name(record.name), self.text(name));
            let error = Diagnostic::at(span, format!("`{owner}` has no field `{name}`"));
            error.suggest(name, record.fields.iter().map(|field| self.text(field.name)))
        })
    }

    pub(super) fn apply_lets(&mut self, record: &mut RecordData) -> Fallible<()> {
        let lets = std::mem::take(&mut self.lets);
        let applied = lets.iter().try_for_each(|assignment| self.assign(record, assignment));
        self.lets = lets;
        applied.map_err(|error| self.model.trace(error, record))
    }

    fn assign(&mut self, record: &mut RecordData, assignment: &Assignment) -> Fallible<()> {
        let &Assignment { name, name_span, value, span, .. } = assignment;
        self.spend(record.fields.len() / 16).map_err(|error| error.or_at(span))?;
        let index = self.field_index(record, name, name_span)?;
        let field = &mut record.fields[index];
        let site = self.model.site(field);
        self.note_use(name_span, site.declared);
        let assigned = match assignment.bits[..] {
            [] if assignment.mode != LetMode::Replace => self.extended(field.value, site.ty, assignment),
            [] => self.assigned(name, value, site.ty, span),
            _ => self.with_bits_set(field.value, assignment),
        };
        field.value =
            assigned.map_err(|error| error.during(name_span, format!("while setting `{}`", self.text(name))))?;
        field.site = self.model.add_site(Site { span, ..site });
        Ok(())
    }

    /// `value` as the field or parameter `target`, of type `ty`, will hold it.
    pub(super) fn assigned(&mut self, target: Id, value: Id, ty: Ty, span: Span) -> Fallible<Id> {
        let name = self.model.values.variable_name(target);
        if self.model.values.node(value) == Node::Variable(name) {
            return Err(Diagnostic::at(span, format!("`{}` cannot be set to itself", self.text(name))));
        }
        self.fit(value, ty).ok_or_else(|| self.mismatch(span, ty, value))
    }

    /// What `let append` or `let prepend` makes of a field that holds `old`.
    fn extended(&mut self, old: Id, ty: Ty, assignment: &Assignment) -> Fallible<Id> {
        let op = match ty {
            Ty::STRING => Op::StrConcat,
            Ty::DAG => Op::Con,
            _ if self.is_list(ty) => Op::ListConcat,
            _ => {
                let message = format!("only a list, a string or a dag can grow, not `{}`", self.model.show_type(ty));
                return Err(Diagnostic::at(assignment.name_span, message));
            }
        };
        let new = self.assigned(assignment.name, assignment.value, ty, assignment.span)?;
        match assignment.mode {
            _ if old == Id::UNSET => Ok(new),
            LetMode::Prepend => self.apply(op, ty, &[new, old]),
            _ => self.apply(op, ty, &[old, new]),
        }
    }

    fn with_bits_set(&mut self, old: Id, assignment: &Assignment) -> Fallible<Id> {
        let &Assignment { name_span, value, span, .. } = assignment;
        let Node::Bits(run) = self.model.values.node(old) else {
            return Err(self.unexpected(name_span, "a field of `bits`", old));
        };
        let ty = self.model.types.bits(assignment.bits.len());
        let value = self.cast(value, ty).ok_or_else(|| self.mismatch(span, ty, value))?;
        let (mut bits, mut is_set) = (self.items(run), vec![false; run.len()]);
        for (from, &to) in assignment.bits.iter().enumerate() {
            check_bit_index(to, bits.len(), name_span)?;
            if std::mem::replace(&mut is_set[to], true) {
                return Err(Diagnostic::at(name_span, format!("bit {to} is set twice")));
            }
            bits[to] = self.bit_of(value, from);
        }
        Ok(self.bits(&bits))
    }

    /// Replaces variables throughout an unfinished record.
    pub(super) fn substitute(&mut self, record: &mut RecordData, resolver: &Resolver) -> Fallible<()> {
        self.spend(16 + 2 * record.fields.len())?;
        self.owned_by(Owner::Unfinished, |this| {
            record.name = this.resolve(record.name, resolver)?;
            for index in 0..record.fields.len() {
                let field = record.fields[index];
                let value = this.resolve_field(field, resolver);
                record.fields[index].value = value.map_err(|error| this.blame_field(error, record, field))?;
            }
            record.checks.iter_mut().try_for_each(|check| this.resolve_check(check, resolver))
        })
    }

    #[inline]
    fn resolve_field(&mut self, field: Field, resolver: &Resolver) -> Fallible<Id> {
        let value = self.resolve(field.value, resolver)?;
        if value == field.value {
            return Ok(value);
        }
        let Site { ty, span, .. } = self.model.site(&field);
        self.fit(value, ty).ok_or_else(|| self.mismatch(span, ty, value))
    }

    /// Points at where `field` was set, and names the classes through which `record` has it from there.
    fn blame_field(&self, error: Diagnostic, record: &RecordData, field: Field) -> Diagnostic {
        let (span, name) = (self.model.site(&field).span, self.text(field.name));
        let source = |heir: &RecordData| {
            let has_it =
                |parent: &RecordId| self.model[*parent].field(field.name).is_some_and(|f| f.site == field.site);
            self.model.types.parents(heir.lineage).iter().copied().rfind(has_it)
        };
        let classes = std::iter::successors(source(record), |&class| source(&self.model[class]));
        let classes: Vec<_> = classes.take(16).map(|class| format!("`{}`", self.model.name(class))).collect();
        let inherited = if classes.is_empty() { String::new() } else { format!(", from {}", classes.join(" from ")) };
        error.during(span, format!("in `{name}`{inherited}"))
    }

    pub(super) fn resolve_own_fields(&mut self, def: RecordId, renamed: Option<(Name, Name)>) -> Fallible<()> {
        let fields = OwnFields::new(def, renamed);
        let resolver = &fields.resolver();
        self.owned_by(Owner::Finishing(def), |this| {
            this.model[def].name = this.resolve(this.model[def].name, resolver)?;
            for index in 0..this.model[def].fields.len() {
                let field = this.model[def].fields[index];
                if !this.model.values.is_concrete(field.value) {
                    let value = this.resolve_field(field, resolver);
                    let value = value.map_err(|error| this.blame_field(error, &this.model[def], field))?;
                    this.model[def].fields[index].value = value;
                }
            }
            let mut checks = std::mem::take(&mut this.model[def].checks);
            checks.iter_mut().try_for_each(|check| this.resolve_check(check, resolver))?;
            this.model[def].checks = checks;
            Ok(())
        })
    }

    /// Makes a def of a record that has no variables left but its own fields.
    pub(super) fn finish(&mut self, record: RecordData) -> Fallible<()> {
        let def = self.model.add_record(record);
        self.complete(def).map_err(|error| self.model.trace(error, &self.model[def]))
    }

    fn complete(&mut self, def: RecordId) -> Fallible<()> {
        let name = self.model[def].name;
        let renamed = match self.model.values.node(name) {
            Node::AnonymousName(name) => self.model.defs.contains_key(&name).then(|| (name, self.anonymous_name())),
            _ if self.model.defs.contains_key(&name) => return Err(self.duplicate(def)),
            _ => None,
        };
        self.resolve_own_fields(def, renamed)?;
        let Some(name) = self.model.values.text(self.model[def].name) else {
            return Err(Diagnostic::new("the name of this def cannot be resolved"));
        };
        if self.model.values.is_code(self.model[def].name) {
            self.model[def].name = self.name(&String::from(name));
        }
        self.check_resolved(def)?;
        self.run_checks(def)?;
        self.add_to_defsets(def)?;
        self.register(def)
    }

    fn duplicate(&self, def: RecordId) -> Diagnostic {
        let outermost = |def: RecordId| self.model.origin_chain(self.model[def].origin).pop().map(|link| link.span);
        let first = outermost(self.model.defs[&self.model[def].name]).unwrap_or_default();
        let error = Diagnostic::new(format!("`{}` is already defined", self.model.name(def)));
        match outermost(def).unwrap_or_default() {
            again if again == first => error.primary(again, "this defines it more than once"),
            again => error.primary(again, "defined again here").secondary(first, "first defined here"),
        }
    }

    pub(super) fn register(&mut self, def: RecordId) -> Fallible<()> {
        let record = &mut self.model[def];
        record.fields.shrink_to_fit();
        let (name, memory) = (record.name, size_of_val(&record.fields[..]));
        if *self.model.defs.entry(name).or_insert(def) != def {
            // A nameless `defm` in a loop repeats names that are known only now. llvm-tblgen keeps the first.
            self.warn(self.duplicate(def).note("only the first is kept"));
        } else {
            self.model.def_order.push(def);
        }
        self.field_memory += memory + 64;
        self.check_memory()
    }

    /// Only a `field` may stay unresolved, and bits that refer to other fields of the record.
    fn check_resolved(&self, def: RecordId) -> Fallible<()> {
        let (record, values) = (&self.model[def], &self.model.values);
        for field in record.fields.iter().filter(|field| !values.is_concrete(field.value)) {
            let mut last_base = Id::UNSET;
            let mut is_allowed = |bit: Id| match values.node(bit) {
                Node::BitOf(base, _) if std::mem::replace(&mut last_base, base) == base => true,
                Node::BitOf(base, _) => {
                    matches!(values.node(base), Node::Variable(name) if record.field(name).is_some())
                }
                Node::Variable(_) => true,
                _ => values.is_concrete(bit),
            };
            let unresolved = match values.node(field.value) {
                _ if self.model.site(field).is_loose => None,
                Node::Bits(bits) => values.items(bits).iter().copied().find(|&bit| !is_allowed(bit)),
                _ => Some(field.value),
            };
            if let Some(unresolved) = unresolved {
                return Err(self.blame_field(self.unresolved(record, field, unresolved), record, *field));
            }
        }
        Ok(())
    }

    fn unresolved(&self, record: &RecordData, field: &Field, part: Id) -> Diagnostic {
        let values = &self.model.values;
        let part = if let Node::BitOf(base, _) = values.node(part) { base } else { part };
        let (owner, name) = (self.model.show_name(record.name), self.text(field.name));
        let error = Diagnostic::new(format!("the field `{name}` of `{owner}` cannot be resolved"));
        match values.node(part) {
            Node::Op(Op::Cast, run) if values.is_concrete(values.item(run, 0)) => {
                let ty = self.model.show_type(self.ty(part));
                error.note(format!("{} does not fit in `{ty}`", self.describe(values.item(run, 0))))
            }
            Node::Op(Op::Element | Op::Slice, run)
                if values.items(run).iter().all(|&item| values.is_concrete(item)) =>
            {
                let [list, index] = [0, 1].map(|index| self.model.show_briefly(values.item(run, index)));
                error.note(format!("the list `{list}` does not reach to index `{index}`"))
            }
            _ => error
                .note(format!("what is left is `{}`", self.model.show_briefly(part)))
                .help("the usual causes are a field that is `?`, and fields that depend on each other"),
        }
    }
}
