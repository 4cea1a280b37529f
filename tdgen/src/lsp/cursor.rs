//! What surrounds the cursor: what may be written there, which names are in scope, and whose arguments these are.
//!
//! The statement is the one being typed, which has never been evaluated. So its types are worked out from its syntax
//! and from the classes of the last analysis.

use super::analysis::Analysis;
use super::repair::Unfinished;
use crate::model::{Op, RecordId, Ty};
use crate::source::Span;
use crate::syntax::Statements;
use crate::syntax::ast::*;

#[derive(Default)]
pub(super) enum Wanted {
    #[default]
    Nothing,
    Keyword,
    Class,
    Multiclass,
    /// In a `defm`, after the first multiclass.
    AnyTemplate,
    /// A type, or in a body also the keyword of a member.
    Type {
        starts_member: bool,
    },
    /// A field of one of these records.
    Field(Vec<RecordId>),
    /// In a `let` of a body: one of the record's own.
    OwnField,
    /// In a `let` around records that are yet to come.
    AnyField,
    Value,
}

/// As much of a type as completion needs.
#[derive(Clone, Default)]
enum Shape {
    #[default]
    Other,
    Record(Vec<RecordId>),
    List(Box<Shape>),
}

impl Shape {
    fn element(self) -> Shape {
        if let Shape::List(element) = self { *element } else { Shape::Other }
    }
}

pub(super) struct Local {
    pub name: String,
    pub is_field: bool,
    shape: Shape,
}

/// The innermost class or operator among whose arguments the cursor is.
pub(super) struct Call {
    pub name: String,
    pub position: usize,
    /// The name before the `=` of the argument.
    pub keyword: Option<String>,
    /// Whether the cursor is where an argument starts.
    pub is_at_start: bool,
}

#[derive(Default)]
pub(super) struct Surroundings {
    pub wanted: Wanted,
    pub locals: Vec<Local>,
    /// The classes that the record around the cursor has so far.
    pub parents: Vec<RecordId>,
    pub call: Option<Call>,
}

impl Surroundings {
    /// `before` is the file up to the word that is being typed.
    pub fn new(analysis: &Analysis, before: &str) -> Surroundings {
        let unfinished = Unfinished::at_end_of(before);
        let mut walk = Walk { analysis, at: unfinished.text.len() as u32, found: Surroundings::default() };
        // A name stands in for the word, if one may stand here.
        let with_name = unfinished.finish("x ");
        let takes_name = with_name.is_some();
        if let Some(text) = with_name.or_else(|| unfinished.finish(""))
            && let Ok(Some(statement)) = Statements::new(&text).read()
        {
            walk.statement(&statement);
        }
        if unfinished.is_in_text {
            walk.found.wanted = Wanted::Nothing;
        } else if !takes_name {
            walk.found.wanted = Wanted::Keyword;
        }
        walk.found
    }
}

/// Goes down to the cursor, collecting what is declared on the way.
struct Walk<'a> {
    analysis: &'a Analysis,
    at: u32,
    found: Surroundings,
}

impl Walk<'_> {
    fn holds(&self, span: Span) -> bool {
        span.start <= self.at && self.at < span.end
    }

    fn want(&mut self, span: Span, wanted: Wanted) {
        if self.holds(span) {
            self.found.wanted = wanted;
        }
    }

    /// Brings a name into scope, if its declaration ends before the cursor.
    fn declare(&mut self, name: &str, declaration: Span, is_field: bool, shape: Shape) {
        if declaration.end <= self.at {
            self.found.locals.push(Local { name: name.to_owned(), is_field, shape });
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Defvar(name, value) => self.defvar(*name, value),
            _ if !self.holds(statement.span) => {}
            StatementKind::Class(template, body) => {
                self.parameters(template);
                self.record(&template.parents, body);
            }
            StatementKind::Multiclass(template, body) => {
                self.parameters(template);
                template.parents.iter().for_each(|parent| self.reference(parent, Wanted::Multiclass));
                body.iter().for_each(|body| self.block(body));
            }
            StatementKind::Def { name, parents, body } => {
                self.record_name(name.as_ref());
                self.record(parents, body);
            }
            StatementKind::Defm { name, parents } => {
                self.record_name(name.as_ref());
                for (position, parent) in parents.iter().enumerate() {
                    self.reference(parent, if position == 0 { Wanted::Multiclass } else { Wanted::AnyTemplate });
                }
            }
            StatementKind::Defset { ty, body, .. } => {
                self.want(ty.span, Wanted::Type { starts_member: false });
                self.block(body);
            }
            StatementKind::Deftype(_, ty) => self.want(ty.span, Wanted::Type { starts_member: false }),
            StatementKind::Foreach { variable, domain, body } => {
                let ranges = match domain {
                    Domain::Bare(range) => std::slice::from_ref(range),
                    Domain::Braced(ranges) => ranges,
                };
                self.ranges(ranges);
                self.declare(variable.text, ranges[0].start.span, false, self.shape(&ranges[0].start).element());
                self.block(body);
            }
            StatementKind::If { condition, then, otherwise } => {
                self.expression(condition);
                [then].into_iter().chain(otherwise).for_each(|block| self.block(block));
            }
            StatementKind::Let(assignments, body) => {
                assignments.iter().for_each(|assignment| self.assignment(assignment, Wanted::AnyField));
                self.block(body);
            }
            StatementKind::Check(check) => self.check(check),
        }
    }

    fn block(&mut self, block: &Block) {
        if block.braces.is_none_or(|braces| self.holds(braces)) {
            block.statements.iter().for_each(|statement| self.statement(statement));
        }
    }

    /// A new name has nothing to complete, but what is pasted onto it has.
    fn record_name(&mut self, name: Option<&Expr>) {
        name.iter().filter(|name| !matches!(name.kind, ExprKind::Ident(_))).for_each(|name| self.expression(name));
    }

    fn defvar(&mut self, name: Ident, value: &Expr) {
        self.expression(value);
        self.declare(name.text, value.span, false, self.shape(value));
    }

    fn parameters(&mut self, template: &Template) {
        template.parameters.iter().for_each(|parameter| self.declaration(parameter, false));
        self.declare("NAME", template.name.span, false, Shape::Other);
    }

    fn declaration(&mut self, declaration: &Declaration, is_field: bool) {
        let starts_member = is_field && declaration.ty.span.start == self.at;
        self.want(declaration.ty.span, Wanted::Type { starts_member });
        declaration.value.iter().for_each(|value| self.expression(value));
        let last = declaration.value.as_ref().map_or(declaration.name.span, |value| value.span);
        self.declare(declaration.name.text, last, is_field, self.shape_of_type(&declaration.ty));
    }

    fn record(&mut self, parents: &[Reference], body: &[Member]) {
        for parent in parents {
            self.reference(parent, Wanted::Class);
            let class = self.analysis.template(parent.name.text).filter(|_| parent.span.end <= self.at);
            self.found.parents.extend(class);
        }
        for member in body {
            match member {
                Member::Field(declaration) => self.declaration(declaration, true),
                Member::Let(assignment) => self.assignment(assignment, Wanted::OwnField),
                Member::Defvar(name, value) => self.defvar(*name, value),
                Member::Check(check) => self.check(check),
            }
        }
    }

    fn assignment(&mut self, assignment: &Assignment, field: Wanted) {
        self.want(assignment.name.span, field);
        self.ranges(&assignment.bits);
        self.expression(&assignment.value);
    }

    fn check(&mut self, check: &Check) {
        check.condition.iter().chain([&check.message]).for_each(|expr| self.expression(expr));
    }

    fn ranges(&mut self, ranges: &[Range]) {
        ranges.iter().flat_map(|range| [&range.start].into_iter().chain(&range.end)).for_each(|it| self.expression(it));
    }

    fn reference(&mut self, reference: &Reference, template: Wanted) {
        self.want(reference.name.span, template);
        if !self.holds(reference.span) || self.holds(reference.name.span) {
            return;
        }
        let start = |argument: &Argument| argument.name.map_or(argument.value.span, |name| name.span).start;
        let position = reference.arguments.iter().rposition(|argument| start(argument) <= self.at).unwrap_or(0);
        let argument = reference.arguments.get(position);
        self.found.call = Some(Call {
            name: reference.name.text.to_owned(),
            position,
            keyword: argument.and_then(|argument| argument.name).map(|name| name.text.to_owned()),
            is_at_start: argument.is_some_and(|argument| start(argument) == self.at),
        });
        argument.iter().for_each(|argument| self.expression(&argument.value));
    }

    fn expression(&mut self, expr: &Expr) {
        if !self.holds(expr.span) {
            return;
        }
        match &expr.kind {
            ExprKind::Ident(_) => self.found.wanted = Wanted::Value,
            ExprKind::Instance(reference) => self.reference(reference, Wanted::Class),
            ExprKind::List(parts, ty) => {
                ty.iter().for_each(|ty| self.want(ty.span, Wanted::Type { starts_member: false }));
                parts.iter().for_each(|part| self.expression(part));
            }
            ExprKind::Bits(parts) | ExprKind::Paste { operands: parts, .. } => {
                parts.iter().for_each(|part| self.expression(part));
            }
            ExprKind::Dag(items) => items.iter().for_each(|item| self.expression(&item.value)),
            ExprKind::Operator(operator) => self.operator(operator),
            ExprKind::Selected(base, selections) => {
                self.expression(base);
                for (count, selection) in selections.iter().enumerate() {
                    match selection {
                        Selection::Field(name) => {
                            if let Shape::Record(holders) = self.shape_of_selected(base, &selections[..count]) {
                                self.want(name.span, Wanted::Field(holders));
                            }
                        }
                        Selection::Bits(ranges, _) | Selection::Slice { ranges, .. } => self.ranges(ranges),
                    }
                }
            }
            _ => {}
        }
    }

    fn operator(&mut self, operator: &Operator) {
        operator.ty.iter().for_each(|ty| self.want(ty.span, Wanted::Type { starts_member: false }));
        let operands = &operator.operands;
        let position = operands.iter().rposition(|operand| operand.span.start <= self.at).unwrap_or(0);
        self.found.call =
            Some(Call { name: operator.name.text.to_owned(), position, keyword: None, is_at_start: false });
        let bound = Op::from_spelling(operator.name.text).map_or(0..0, Op::bound_variables);
        if bound.contains(&position) {
            return;
        }
        if position >= bound.end.max(2) {
            for variable in bound.clone() {
                // The last variable runs over the list; one before it is the total of `!foldl`.
                let shape = if variable + 1 == bound.end {
                    self.shape(&operands[1]).element()
                } else {
                    self.shape(&operands[0])
                };
                if let ExprKind::Ident(name) = operands[variable].kind {
                    self.declare(name, operands[variable].span, false, shape);
                }
            }
        }
        operands.get(position).iter().for_each(|operand| self.expression(operand));
    }

    fn shape(&self, expr: &Expr) -> Shape {
        match &expr.kind {
            ExprKind::Ident(name) => self.shape_of_name(name).unwrap_or_default(),
            ExprKind::Instance(reference) => {
                Shape::Record(self.analysis.template(reference.name.text).into_iter().collect())
            }
            ExprKind::List(_, Some(ty)) => Shape::List(self.shape_of_type(ty).into()),
            ExprKind::List(elements, None) => {
                Shape::List(elements.first().map(|it| self.shape(it)).unwrap_or_default().into())
            }
            ExprKind::Paste { operands, .. } => self.shape(&operands[0]),
            ExprKind::Selected(base, selections) => self.shape_of_selected(base, selections),
            ExprKind::Operator(operator) => {
                match (Op::from_spelling(operator.name.text), &operator.ty, &operator.operands[..]) {
                    (Some(Op::Instances), Some(ty), _) => Shape::List(self.shape_of_type(ty).into()),
                    (Some(Op::Cast | Op::GetDagArg | Op::GetDagOp), Some(ty), _) => self.shape_of_type(ty),
                    (Some(Op::If | Op::Cond | Op::Filter | Op::Sort), _, [_, second, ..]) => self.shape(second),
                    (Some(Op::Tail | Op::ListConcat | Op::ListRemove | Op::Foldl), _, [first, ..]) => self.shape(first),
                    (Some(Op::Head | Op::ListFlatten), _, [list]) => self.shape(list).element(),
                    (Some(Op::Foreach), _, [_, _, element]) | (Some(Op::ListSplat), _, [element, _]) => {
                        Shape::List(self.shape(element).into())
                    }
                    (Some(Op::Switch), _, [.., default]) => self.shape(default),
                    _ => Shape::Other,
                }
            }
            _ => Shape::Other,
        }
    }

    fn shape_of_selected(&self, base: &Expr, selections: &[Selection]) -> Shape {
        selections.iter().fold(self.shape(base), |shape, selection| match (shape, selection) {
            (Shape::Record(holders), Selection::Field(name)) => {
                self.shape_of_field(&holders, name.text).unwrap_or_default()
            }
            (list, Selection::Slice { ranges, has_comma, .. }) if *has_comma || ranges[0].end.is_some() => list,
            (list, _) => list.element(),
        })
    }

    fn shape_of_name(&self, name: &str) -> Option<Shape> {
        let model = &self.analysis.records.model;
        let local = self.found.locals.iter().rfind(|local| local.name == name).map(|local| local.shape.clone());
        local.or_else(|| self.shape_of_field(&self.found.parents, name)).or_else(|| {
            let name = model.values.find_name(name)?;
            let variable =
                self.analysis.index.globals.get(&name).map(|&(value, _)| self.shape_of(model.values.ty(value)));
            model.defs.get(&name).map(|&def| Shape::Record(vec![def])).or(variable)
        })
    }

    fn shape_of_field(&self, holders: &[RecordId], name: &str) -> Option<Shape> {
        let model = &self.analysis.records.model;
        let name = model.values.find_name(name)?;
        holders.iter().find_map(|&holder| model[holder].field(name)).map(|field| self.shape_of(model.site(field).ty))
    }

    fn shape_of_type(&self, ty: &Type) -> Shape {
        match &ty.kind {
            TypeKind::List(element) => Shape::List(self.shape_of_type(element).into()),
            TypeKind::Named(name) => Shape::Record(self.analysis.template(name).into_iter().collect()),
            TypeKind::Bits(_) => Shape::Other,
        }
    }

    fn shape_of(&self, ty: Ty) -> Shape {
        let types = &self.analysis.records.model.types;
        match types.element(ty) {
            Some(element) => Shape::List(self.shape_of(element).into()),
            None => Shape::Record(types.classes(ty).unwrap_or_default().to_vec()),
        }
    }
}
