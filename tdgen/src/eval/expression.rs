//! Reading an expression: names are bound, types checked, and whatever is known already is folded.

use super::Evaluator;
use super::convert::Items;
use super::scope::bits_width;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Id, Node, Op, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, DagItem, Expr, ExprKind, Range, Selection};

/// How a name that is not a local variable is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// As a def or a global variable.
    Value,
    /// As literal text: in the name of a def, and after `#`.
    Text,
}

impl Evaluator {
    /// `expected` gives `[]` its type and catches some mistakes early. The result need not be of that type.
    pub(super) fn expression(&mut self, expr: &Expr, expected: Option<Ty>) -> Fallible<Id> {
        self.read(expr, expected, Mode::Value)
    }

    /// Reads anything but `?`.
    pub(super) fn typed(&mut self, expr: &Expr, expected: Option<Ty>) -> Fallible<Id> {
        let value = self.expression(expr, expected)?;
        self.require_type(value, expr.span)
    }

    fn require_type(&self, value: Id, span: Span) -> Fallible<Id> {
        if value == Id::UNSET { Err(self.unexpected(span, "a value with a type", value)) } else { Ok(value) }
    }

    pub(super) fn unexpected(&self, span: Span, wanted: &str, found: Id) -> Diagnostic {
        Diagnostic::at(span, format!("expected {wanted}, found {}", self.describe(found)))
    }

    pub(super) fn mismatch(&self, span: Span, wanted: Ty, found: Id) -> Diagnostic {
        self.unexpected(span, &format!("`{}`", self.model.show_type(wanted)), found)
    }

    /// The type that `value` shares with earlier values of type `ty`.
    pub(super) fn unify(&mut self, ty: Ty, value: Id, span: Span) -> Fallible<Ty> {
        self.model.common_type(ty, self.ty(value)).ok_or_else(|| self.mismatch(span, ty, value))
    }

    pub(super) fn read(&mut self, expr: &Expr, expected: Option<Ty>, mode: Mode) -> Fallible<Id> {
        self.read_kind(expr, expected, mode).map_err(|error| error.or_at(expr.span))
    }

    fn read_kind(&mut self, expr: &Expr, expected: Option<Ty>, mode: Mode) -> Fallible<Id> {
        let span = expr.span;
        self.spend(1)?;
        match &expr.kind {
            ExprKind::Unset => Ok(Id::UNSET),
            ExprKind::Int(int) => Ok(self.int(*int)),
            ExprKind::Binary { value, width } => {
                let int = self.int(*value);
                Ok(self.spread(int, bits_width(*width, span)?))
            }
            ExprKind::String(text) => Ok(self.name(text)),
            ExprKind::Code(text) => Ok(self.model.values.string_or_code(text, true)),
            ExprKind::Ident(text) if mode == Mode::Text => {
                let name = self.name(text);
                Ok(self.local(name, span).unwrap_or(name))
            }
            ExprKind::Ident(text) => self.identifier(text, span),
            ExprKind::Instance(reference) => self.instance(reference),
            ExprKind::Bits(parts) => self.bits_literal(parts, span),
            ExprKind::List(elements, ty) => {
                self.list_literal(elements, ty.as_deref(), span, expected).map_err(|error| error.inside(span, "list"))
            }
            ExprKind::Dag(items) => self.dag_literal(items),
            ExprKind::Operator(operator) => {
                let value = self.operator(operator, span, expected).map_err(|error| error.inside(span, "operator"))?;
                self.note_value(operator.name.span, value);
                Ok(value)
            }
            ExprKind::Selected(base, selections) => {
                let base = self.read(base, expected, mode)?;
                selections.iter().try_fold(base, |value, selection| self.select(value, selection))
            }
            ExprKind::Paste { operands, trailing } => self.paste(operands, *trailing, expected, mode),
        }
    }

    fn bits_literal(&mut self, parts: &[Expr], span: Span) -> Fallible<Id> {
        let mut high_first = Items::new();
        for part in parts {
            let value = self.expression(part, None)?;
            match (self.model.values.node(value), self.model.types.width(self.ty(value))) {
                (Node::Bits(_) | Node::Variable(_), Some(width)) => {
                    high_first.extend((0..width).rev().map(|index| self.bit_of(value, index)));
                }
                _ => {
                    high_first.push(self.cast(value, Ty::BIT).ok_or_else(|| self.mismatch(part.span, Ty::BIT, value))?)
                }
            }
            bits_width(high_first.len(), span)?;
        }
        high_first.reverse();
        Ok(self.bits(&high_first))
    }

    fn list_literal(
        &mut self,
        exprs: &[Expr],
        given: Option<&ast::Type>,
        span: Span,
        expected: Option<Ty>,
    ) -> Fallible<Id> {
        let not_a_list = |ty| Diagnostic::at(span, format!("expected `{}`, found a list", self.model.show_type(ty)));
        let wanted = expected.map(|ty| self.model.types.element(ty).ok_or_else(|| not_a_list(ty))).transpose()?;
        let (mut elements, mut ty) = (Items::new(), Ty::NONE);
        for expr in exprs {
            let element = self.expression(expr, wanted)?;
            ty = self
                .unify(ty, element, expr.span)
                .map_err(|error| error.note("all elements of a list have one type"))?;
            elements.push(element);
        }
        let given = given.map(|given| self.type_of(given)).transpose()?;
        for required in [given, wanted].into_iter().flatten() {
            if ty != Ty::NONE && !self.model.is_convertible(ty, required) {
                let culprit = elements.iter().zip(exprs).find(|&(&element, _)| {
                    element != Id::UNSET && !self.model.is_convertible(self.ty(element), required)
                });
                let [required_name, name] = [required, ty].map(|ty| self.model.show_type(ty));
                let whole =
                    Diagnostic::at(span, format!("expected a list of `{required_name}`, found one of `{name}`"));
                return Err(culprit.map_or(whole, |(&element, expr)| self.mismatch(expr.span, required, element)));
            }
            ty = given.unwrap_or(if ty == Ty::NONE { required } else { ty });
        }
        if ty == Ty::NONE {
            return Err(Diagnostic::at(span, "the type of this list is unknown").help("name it: `[]<int>`"));
        }
        let ty = self.model.types.list_of(ty);
        Ok(self.list(ty, &elements))
    }

    fn dag_literal(&mut self, items: &[DagItem]) -> Fallible<Id> {
        if !can_head_dag(&items[0].value) {
            return Err(Diagnostic::at(items[0].value.span, "expected a record as the operator of this dag")
                .help("compute one with `!cast<CLASS>(...)`, or build the dag with `!dag`"));
        }
        let mut pairs = Items::new();
        for item in items {
            pairs.extend([self.expression(&item.value, None)?, item.name.map_or(Id::UNSET, |name| self.name(name))]);
        }
        Ok(self.dag(&pairs))
    }

    fn select(&mut self, value: Id, selection: &Selection) -> Fallible<Id> {
        match selection {
            Selection::Field(ident) => {
                let name = self.name(ident.text);
                let Some(site) = self.field_site(value, name) else {
                    let fields = self.field_holders(value).flat_map(|holder| &self.model[holder].fields);
                    let message = format!("{} has no field `{}`", self.describe(value), ident.text);
                    let error = Diagnostic::at(ident.span, message);
                    if self.model.defs.contains_key(&value) || self.globals.contains_key(&value) {
                        return Err(error.help("on the right of `#` a global name is read as text; use `!strconcat`"));
                    }
                    return Err(error.suggest(ident.text, fields.map(|f| self.text(f.name))));
                };
                self.note_use(ident.span, site.declared);
                self.select_field(value, name, site.ty).inspect(|&selected| self.note_value(ident.span, selected))
            }
            Selection::Bits(ranges, span) => {
                let width = self.exact_int(value).map(|_| 64).or(self.model.types.width(self.ty(value)));
                let width = width.ok_or_else(|| self.unexpected(*span, "bits or a known int before `{`", value))?;
                let mut bits = Items::new();
                for index in self.bit_indices(ranges)? {
                    check_bit_index(index, width, *span)?;
                    bits.push(match self.model.values.node(value) {
                        Node::Bits(_) | Node::Int(_) => self.bit_of(value, index),
                        _ => self.model.values.leaf(Node::BitOf(value, index as u32), Ty::BIT),
                    });
                }
                Ok(self.bits(&bits))
            }
            Selection::Slice { ranges, has_comma, span } => {
                let list = self.ty(value);
                let element = self.model.types.element(list);
                let element = element.ok_or_else(|| self.unexpected(*span, "a list before `[`", value))?;
                match self.slice_indices(ranges, *has_comma)? {
                    index if self.ty(index) == Ty::INT => self.apply(Op::Element, element, &[value, index]),
                    indices => self.apply(Op::Slice, list, &[value, indices]),
                }
            }
        }
    }

    /// One index, or a list of them. Unlike bit indices, they may depend on variables.
    fn slice_indices(&mut self, ranges: &[Range], has_comma: bool) -> Fallible<Id> {
        let (mut lists, mut singles) = (Items::new(), Items::new());
        for Range { start, end } in ranges {
            let accepts = |_: &Self, ty| ty == Ty::INT || (ty == Ty::INT_LIST && end.is_none());
            let mut part = self.operand(start, "an int or a list of them", accepts)?;
            if let Some(end) = end {
                let end = self.operand(end, "an int", |_, ty| ty == Ty::INT)?;
                part = self.apply(Op::Through, Ty::INT_LIST, &[part, end])?;
            }
            match self.ty(part) {
                Ty::INT if !has_comma => return Ok(part),
                Ty::INT => singles.push(part),
                _ => {
                    lists.extend((!singles.is_empty()).then(|| self.list(Ty::INT_LIST, &std::mem::take(&mut singles))));
                    lists.push(part);
                }
            }
        }
        lists.extend((!singles.is_empty()).then(|| self.list(Ty::INT_LIST, &singles)));
        lists[1..].iter().try_fold(lists[0], |left, &right| self.apply(Op::ListConcat, Ty::INT_LIST, &[left, right]))
    }

    /// The ints of a range whose ends must be known now. `start` is the value of its first expression.
    pub(super) fn known_range(&mut self, range: &Range, start: Id) -> Fallible<Items> {
        let bound = |this: &Self, value, span| match this.exact_int(value) {
            Some(int) if int < 0 => Err(Diagnostic::at(span, "a range cannot be negative")),
            Some(int) => Ok(int),
            None => Err(this.unexpected(span, "a known int", value)),
        };
        let first = bound(self, start, range.start.span)?;
        let Some(end) = &range.end else { return Ok(Items::from_slice(&[start])) };
        let last = self.expression(end, None).and_then(|last| bound(self, last, end.span))?;
        self.ints_through(first, last).map_err(|error| error.or_at(range.start.span.to(end.span)))
    }

    pub(super) fn known_ranges(&mut self, ranges: &[Range]) -> Fallible<Items> {
        let mut ints = Items::new();
        for range in ranges {
            let start = self.expression(&range.start, None)?;
            ints.extend(self.known_range(range, start)?);
            self.list_length(ints.len()).map_err(|error| error.or_at(range.start.span))?;
        }
        Ok(ints)
    }

    /// The indices in `{...}`, last written first, since that one stands for the lowest bit.
    pub(super) fn bit_indices(&mut self, ranges: &[Range]) -> Fallible<Vec<usize>> {
        let ints = self.known_ranges(ranges)?;
        if let Some(first) = ranges.first() {
            bits_width(ints.len(), first.start.span)?;
        }
        Ok(ints.iter().rev().filter_map(|&int| self.exact_int(int)).map(|int| int as usize).collect())
    }

    /// `#` joins lists, and anything else as strings. It groups to the right.
    fn paste(&mut self, exprs: &[Expr], trailing: bool, mut expected: Option<Ty>, mut mode: Mode) -> Fallible<Id> {
        let mut operands = Items::new();
        for expr in exprs {
            let value = self.read(expr, expected, mode)?;
            operands.push(self.require_type(value, expr.span)?);
            (expected, mode) = if self.is_list(self.ty(value)) { (expected, Mode::Value) } else { (None, Mode::Text) };
        }
        if trailing && mode == Mode::Text {
            operands.push(self.name(""));
        }
        let last = operands.pop().unwrap_or_default();
        operands.into_iter().try_rfold(last, |right, left| match self.ty(left) {
            list if self.is_list(list) => self.apply(Op::ListConcat, list, &[left, right]),
            _ => {
                let strings = [self.stringify(left)?, self.stringify(right)?];
                self.apply(Op::StrConcat, Ty::STRING, &strings)
            }
        })
    }

    fn stringify(&mut self, value: Id) -> Fallible<Id> {
        if self.ty(value) == Ty::STRING { Ok(value) } else { self.apply(Op::Cast, Ty::STRING, &[value]) }
    }
}

pub(super) fn check_bit_index(index: usize, width: usize, span: Span) -> Fallible<()> {
    if index < width {
        Ok(())
    } else {
        Err(Diagnostic::at(span, format!("there is no bit {index} in `bits<{width}>`")))
    }
}

/// The language restricts how a dag's operator may begin.
fn can_head_dag(expr: &Expr) -> bool {
    match &expr.leftmost().kind {
        ExprKind::Ident(_) | ExprKind::Instance(_) | ExprKind::Unset | ExprKind::List(..) => true,
        ExprKind::Operator(operator) => matches!(operator.name.text, "!cast" | "!getdagop"),
        _ => false,
    }
}
