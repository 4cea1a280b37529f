//! Template arguments: declaring them, passing them, and the anonymous record that `Class<...>` stands for.

use super::Evaluator;
use super::convert::Items;
use super::index::ItemKind;
use super::resolve::Bindings;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::model::{Id, Name, Node, Parameter, RecordData, RecordId, Signature, Ty};
use crate::source::Span;
use crate::syntax::ast::{Declaration, Ident, Reference};

/// What is known of one `Class<...>` value. Equal ones share a record.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    /// Where it was first written.
    span: Span,
    def: Option<Id>,
}

impl Evaluator {
    /// Gives a class or multiclass its signature. Its variables are named `prefix` and then their own name.
    pub(super) fn declare_parameters(&mut self, id: RecordId, prefix: &str, declared: &[Declaration]) -> Fallible<()> {
        let name_variable = self.qualified_variable(prefix, "NAME", Ty::STRING);
        self.model[id].signature = Some(Box::new(Signature { parameters: Vec::new(), name_variable }));
        for declaration in declared {
            let (Ident { text, span }, ty) = (declaration.name, self.type_of(&declaration.ty)?);
            let (name, variable) = (self.declared_name(declaration.name)?, self.qualified_variable(prefix, text, ty));
            let index = self.model[id].parameters().len();
            self.spend(index).map_err(|error| error.or_at(span))?;
            if let Some(first) = self.model[id].parameters().iter().find(|other| other.name == name) {
                let error = Diagnostic::at(span, format!("there are two template arguments named `{text}`"));
                return Err(error.secondary(first.span, "the first"));
            }
            self.note_declaration(ItemKind::Parameter, declaration);
            // An argument is not in scope in its own default, where its name may be that of a def.
            let default = match &declaration.value {
                Some(expr) => {
                    let value = self.expression(expr, Some(ty))?;
                    self.assigned(variable, value, ty, expr.span)?
                }
                None => self.unset(ty),
            };
            self.parameters_mut(id).push(Parameter { name, variable, default, span, is_used: false });
        }
        Ok(())
    }

    fn qualified_variable(&mut self, prefix: &str, name: &str, ty: Ty) -> Id {
        let name = self.name(&[prefix, name].concat());
        self.variable(name, ty)
    }

    fn parameters_mut(&mut self, id: RecordId) -> &mut Vec<Parameter> {
        &mut self.model[id].signature.as_mut().expect("a template has a signature").parameters
    }

    pub(super) fn name_variable(&self, id: RecordId) -> Option<Id> {
        self.model[id].signature.as_ref().map(|signature| signature.name_variable)
    }

    pub(super) fn warn_of_unused_parameters(&mut self, id: RecordId) {
        for parameter in self.model[id].parameters().to_vec() {
            if self.warn_on_unused && !parameter.is_used {
                self.warn(Diagnostic::at(
                    parameter.span,
                    format!("unused template argument `{}`", self.text(parameter.name)),
                ));
            }
        }
    }

    /// Reads and checks the arguments for `template`, as pairs of a position or a variable's name, and a value.
    ///
    /// A multiclass hands arguments to its parents as they are; everywhere else they are converted.
    pub(super) fn arguments(&mut self, template: RecordId, reference: &Reference, converts: bool) -> Fallible<Items> {
        let count = self.model[template].parameters().len();
        let (mut pairs, mut is_given) = (Items::new(), smallvec::SmallVec::<[bool; 32]>::from_elem(false, count));
        for (position, argument) in reference.arguments.iter().enumerate() {
            let span = argument.value.span;
            let index = self.parameter_index(template, reference, position)?;
            let parameter = self.model[template].parameters()[index];
            let ty = self.ty(parameter.variable);
            if std::mem::replace(&mut is_given[index], true) {
                let message = format!("the template argument `{}` is given twice", self.text(parameter.name));
                return Err(Diagnostic::at(span, message).during(reference.name.span, "in these arguments"));
            }
            let (key, value) = match argument.name {
                Some(name) => {
                    self.note_use(name.span, parameter.span);
                    (self.model.values.variable_name(parameter.variable), self.typed(&argument.value, Some(ty))?)
                }
                None => (self.int(index as i64), self.expression(&argument.value, Some(ty))?),
            };
            let converted = if converts { self.cast(value, ty) } else { Some(value) };
            let declared = || format!("`{}` is declared here", self.text(parameter.name));
            pairs.extend([
                key,
                converted.ok_or_else(|| self.mismatch(span, ty, value).note_at(parameter.span, declared()))?,
            ]);
        }
        let mut omitted = self.model[template].parameters().iter().zip(is_given).filter(|(_, is_given)| !is_given);
        let Some((missing, _)) = omitted.find(|(parameter, _)| !self.is_complete(parameter.default)) else {
            return Ok(pairs);
        };
        let message = format!("`{}` needs a value for `{}`", reference.name.text, self.text(missing.name));
        Err(Diagnostic::at(reference.span, message).note_at(missing.span, "it has no default, or one with `?` in it"))
    }

    fn parameter_index(&self, template: RecordId, reference: &Reference, position: usize) -> Fallible<usize> {
        let (parameters, argument) = (self.model[template].parameters(), &reference.arguments[position]);
        let mut names = parameters.iter().map(|parameter| self.text(parameter.name));
        let refuse = |message: String| Err(Diagnostic::at(argument.value.span, message));
        match argument.name {
            Some(Ident { text, span }) => names.clone().position(|name| name == text).ok_or_else(|| {
                let message = format!("`{}` has no template argument `{text}`", reference.name.text);
                Diagnostic::at(span, message).suggest(text, &mut names)
            }),
            None if position >= parameters.len() => {
                refuse(format!("too many template arguments: `{}` takes {}", reference.name.text, parameters.len()))
            }
            None if position > 0 && reference.arguments[position - 1].name.is_some() => {
                refuse("a positional argument cannot follow a named one".to_owned())
            }
            None => Ok(position),
        }
    }

    /// Binds each parameter of `template` to its argument or default, and `NAME` to `name`.
    pub(super) fn bind(&self, template: RecordId, arguments: &[Id], name: Option<Id>) -> Bindings {
        let (values, mut bindings) = (&self.model.values, Bindings::new());
        let positional = arguments.chunks(2).take_while(|pair| values.ty(pair[0]) == Ty::INT).count();
        for (index, parameter) in self.model[template].parameters().iter().enumerate() {
            let key = values.variable_name(parameter.variable);
            let mut pairs = arguments.chunks(2);
            let pair = if index < positional { pairs.nth(index) } else { pairs.skip(positional).find(|p| p[0] == key) };
            bindings.push(values, parameter.variable, pair.map_or(parameter.default, |pair| pair[1]));
        }
        if let Some((variable, name)) = self.name_variable(template).zip(name) {
            bindings.push(values, variable, name);
        }
        bindings
    }

    pub(super) fn instance(&mut self, reference: &Reference) -> Fallible<Id> {
        let class = self.class(reference.name)?;
        let arguments = self.arguments(class, reference, true)?;
        let ty = self.model.types.class(class);
        let instance = self.note_instance(ty, &arguments, reference.span);
        let mut is_open = false;
        for argument in arguments {
            is_open |= self.is_open(argument)?;
        }
        if is_open { Ok(instance) } else { self.instantiate(instance) }
    }

    /// The class of `instance` with other arguments.
    pub(super) fn reapply(&mut self, instance: Id, arguments: &[Id]) -> Id {
        self.note_instance(self.ty(instance), arguments, self.instances[&instance].span)
    }

    fn note_instance(&mut self, ty: Ty, arguments: &[Id], span: Span) -> Id {
        let instance = self.model.values.compound(Node::Instance, ty, arguments);
        self.instances.entry(instance).or_insert(Instance { span, def: None });
        instance
    }

    /// The record for a `Class<...>` whose arguments are known.
    pub(super) fn instantiate(&mut self, instance: Id) -> Fallible<Id> {
        let Instance { span, def } = self.instances[&instance];
        let (Node::Instance(arguments), Some(&[class]), None) =
            (self.model.values.node(instance), self.model.types.classes(self.ty(instance)), def)
        else {
            return Ok(def.unwrap_or(instance));
        };
        // A recursion's end may hang on a condition that is not known yet.
        if self.is_speculating && self.instantiating.contains(&class) {
            return Ok(instance);
        }
        if self.instantiating.len() == limits::CLASS_RECURSION {
            let error = self.exceed(format!("classes are instantiated more than {} deep", limits::CLASS_RECURSION));
            return Err(error.primary(span, "").help("a recursive class needs an `!if` that ends the recursion"));
        }
        let was_speculating = std::mem::take(&mut self.is_speculating);
        self.instantiating.push(class);
        let built = self.build_instance(class, &self.items(arguments), span);
        self.instantiating.pop();
        self.is_speculating = was_speculating;

        let built =
            built.map_err(|error| error.during(span, format!("in this instance of `{}`", self.model.name(class))));
        let def = self.forgive(built.map(Some))?;
        self.instances.insert(instance, Instance { span, def });
        if let Some(Node::Def(record)) = def.map(|def| self.model.values.node(def)) {
            self.note(|index| _ = index.instances.insert(record, instance));
        }
        Ok(def.unwrap_or(instance))
    }

    fn build_instance(&mut self, class: RecordId, arguments: &[Id], span: Span) -> Fallible<Id> {
        let name = self.anonymous_name();
        let mut record = RecordData { is_anonymous: true, ..self.new_record(name, span) };
        self.inherit(&mut record, class, &self.bind(class, arguments, None), span)?;
        let def = self.model.add_record(record);
        self.resolve_own_fields(def, None)?;
        self.run_checks(def)?;
        self.register(def)?;
        Ok(self.def_value(def))
    }

    pub(super) fn anonymous_name(&mut self) -> Name {
        self.anonymous_names += 1;
        self.name(&format!("anonymous_{}", self.anonymous_names - 1))
    }
}
