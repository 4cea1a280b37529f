//! What the operators compute: numbers, choices, lists and look-ups here, strings and dags in the sibling modules.
//!
//! Each function gives `None` while an operand that it needs is unknown.

use std::cmp::Ordering;

use super::convert::Items;
use super::resolve::Bindings;
use super::{Evaluator, Owner};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::model::{Id, Name, Node, Op, RecordId, Run, Site, Ty, Values};

pub(super) type Folded = Fallible<Option<Id>>;

/// Leaves the operator pending unless the operand is known.
macro_rules! known {
    ($operand:expr) => {
        match $operand {
            Some(known) => known,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

impl Evaluator {
    /// The result of an operator, or the operator itself if that has to wait.
    pub(super) fn apply(&mut self, op: Op, ty: Ty, operands: &[Id]) -> Fallible<Id> {
        self.apply_with(op, ty, operands, false)
    }

    pub(super) fn apply_with(&mut self, op: Op, ty: Ty, operands: &[Id], is_final: bool) -> Fallible<Id> {
        let folded = self.fold(op, ty, operands, is_final);
        let value = self.forgive(folded)?.unwrap_or_else(|| self.pending(op, ty, operands));
        self.spend(1)?;
        Ok(value)
    }

    fn fold(&mut self, op: Op, ty: Ty, operands: &[Id], is_final: bool) -> Folded {
        use Op::*;
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        let values = &self.model.values;
        match op {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo => {
                let result = arithmetic(op, known!(values.as_int(first)), known!(values.as_int(last)))?;
                Ok(Some(self.int(result)))
            }
            Eq | Ne | Lt | Le | Gt | Ge => Ok(self.compare(op, first, last).map(Id::bit)),
            If => Ok(values.as_int(first).map(|condition| if condition != 0 { operands[1] } else { last })),
            Cond | Switch => self.fold_cond(ty, operands),
            Cast => self.fold_cast(first, ty, is_final),
            IsA | Exists | Instances => {
                let Node::Type(wanted) = values.node(first) else { return Ok(None) };
                match op {
                    IsA => Ok(self.is_a(last, wanted).map(|is| self.int(is.into()))),
                    Exists => Ok(self.exists(last, wanted, is_final).map(|exists| self.int(exists.into()))),
                    _ => self.fold_instances(last, wanted, ty, is_final),
                }
            }
            Initialized => Ok(values.is_concrete(first).then(|| self.int((first != Id::UNSET).into()))),
            Size | Empty => {
                let size = match values.node(first) {
                    Node::List(run) | Node::String(run) | Node::Code(run) => run.len(),
                    Node::Dag(run) => run.len() / 2 - 1,
                    _ => return Ok(None),
                };
                Ok(Some(self.int(if op == Size { size as i64 } else { (size == 0).into() })))
            }
            Range | Through => self.fold_range(op, operands),
            Foreach | Filter | Foldl => self.fold_loop(op, ty, operands),
            Sort => self.fold_sort(ty, operands),
            ListSplat => self.fold_splat(first, last),
            Head | Tail | ListConcat | ListRemove | ListFlatten | Element | Slice => self.fold_list(op, first, last),
            StrConcat | Interleave | Substr | Find | Subst | ToLower | ToUpper | Match | Repr => {
                self.fold_string(op, ty, operands)
            }
            Dag => Ok(self.fold_new_dag(operands)),
            Con | GetDagOp | SetDagOp | GetDagOpName | SetDagOpName | GetDagArg | SetDagArg | GetDagName
            | SetDagName => self.fold_dag(op, ty, operands),
        }
    }

    /// Only a true `int` serves as an index or a count; a bit or bits do not.
    pub(super) fn exact_int(&self, value: Id) -> Option<i64> {
        if let Node::Int(int) = self.model.values.node(value) { Some(int) } else { None }
    }

    pub(super) fn elements(&self, value: Id) -> Option<Run> {
        if let Node::List(run) = self.model.values.node(value) { Some(run) } else { None }
    }

    fn compare(&self, op: Op, left: Id, right: Id) -> Option<bool> {
        let values = &self.model.values;
        let order = match (values.node(left), values.node(right)) {
            (Node::Def(left), Node::Def(right)) if matches!(op, Op::Eq | Op::Ne) => left.cmp(&right),
            (Node::String(_), Node::String(_)) if matches!(op, Op::Eq | Op::Ne) => left.index().cmp(&right.index()),
            (Node::String(_) | Node::Code(_), _) => values.text(left)?.cmp(values.text(right)?),
            _ => values.as_int(left)?.cmp(&values.as_int(right)?),
        };
        Some(match op {
            Op::Eq => order.is_eq(),
            Op::Ne => order.is_ne(),
            Op::Lt => order.is_lt(),
            Op::Le => order.is_le(),
            Op::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }

    fn fold_cond(&mut self, ty: Ty, operands: &[Id]) -> Folded {
        for case in operands.chunks(2) {
            if known!(self.model.values.as_int(case[0])) != 0 {
                // Bits that name an operand never become an int, but a field of `bits` can take them as they are.
                let bits = matches!(self.model.values.node(case[1]), Node::Bits(_)).then_some(case[1]);
                return Ok(self.convert(case[1], ty).or(bits).or_else(|| self.cast(case[1], ty)));
            }
        }
        Err(Diagnostic::new("no condition of `!cond` is true").help("a last case `true : ...` catches the rest"))
    }

    #[inline(never)]
    fn fold_cast(&mut self, value: Id, to: Ty, is_final: bool) -> Folded {
        let values = &self.model.values;
        if to == Ty::STRING {
            if let Node::Def(def) = values.node(value) {
                return Ok(Some(self.model[def].name));
            }
            if let Some(int) = values.as_int(value) {
                return Ok(Some(self.name(&int.to_string())));
            }
        }
        let (Some(name), Some(_)) = (values.text(value), self.model.types.classes(to)) else {
            return Ok(self.convert(value, to));
        };
        match self.find_def(value, is_final) {
            Some(def) if self.def_is_a(def, to) => Ok(Some(self.def_value(def))),
            Some(def) => {
                let error = Diagnostic::new(format!("cannot cast `{name}` to `{}`", self.model.show_type(to)));
                let ty = self.model.show_type(self.model.types.of_lineage(self.model[def].lineage));
                Err(error.note(format!("its type is `{ty}`")))
            }
            None if is_final => {
                let name = name.to_owned();
                self.miss(&name);
                let error = Diagnostic::new(format!("`!cast` finds no def named `{name}`"));
                Err(error.suggest(&name, self.model.defs.keys().map(|&name| self.text(name))))
            }
            None => Ok(None),
        }
    }

    /// A def sees itself only in its final pass, when it has all its classes.
    fn find_def(&self, name: Id, is_final: bool) -> Option<RecordId> {
        let values = &self.model.values;
        let name = if values.is_code(name) { values.find_name(values.text(name)?)? } else { name };
        self.model.defs.get(&name).copied().or(match self.owner {
            Owner::Finishing(def) if is_final && self.model[def].name == name => Some(def),
            _ => None,
        })
    }

    fn def_is_a(&self, def: RecordId, ty: Ty) -> bool {
        self.model.is_subtype(self.model.types.of_lineage(self.model[def].lineage), ty)
    }

    fn is_a(&self, value: Id, wanted: Ty) -> Option<bool> {
        match self.ty(value) {
            Ty::NONE => None,
            ty if self.model.is_convertible(ty, wanted) => Some(true),
            _ => (self.model.types.classes(wanted).is_none() || self.model.values.is_concrete(value)).then_some(false),
        }
    }

    fn exists(&self, name: Id, wanted: Ty, is_final: bool) -> Option<bool> {
        self.model.values.text(name)?;
        self.find_def(name, is_final).map(|def| self.def_is_a(def, wanted)).or(is_final.then_some(false))
    }

    #[inline(never)]
    fn fold_instances(&mut self, pattern: Id, wanted: Ty, ty: Ty, is_final: bool) -> Folded {
        if self.owner != Owner::Nobody && !is_final {
            return Ok(None);
        }
        let pattern = known!(self.pattern(pattern)?);
        self.spend(4 * self.model.def_order.len())?;
        let mut defs = self.model.def_order.clone();
        defs.retain(|&def| self.def_is_a(def, wanted) && pattern.is_match(self.model.name(def)));
        defs.sort_by(|&a, &b| numeric_order(self.model.name(a).as_bytes(), self.model.name(b).as_bytes()));
        let defs: Items = defs.into_iter().map(|def| self.def_value(def)).collect();
        Ok(Some(self.list(ty, &defs)))
    }

    /// `record.name`, where `declared` is the field's type as far as it was known before.
    pub(super) fn select_field(&mut self, record: Id, name: Name, declared: Ty) -> Fallible<Id> {
        if let Node::Def(def) = self.model.values.node(record) {
            if self.owner == Owner::Finishing(def) {
                let (field, def) = (self.text(name), self.model.name(def));
                let error = Diagnostic::new(format!("`{def}` cannot read its own field `{field}` through its name"));
                self.forgive(Err(error.help(format!("write plain `{field}`"))))?;
            } else if let Some(field) = self.model[def].field(name)
                && self.model.values.is_concrete(field.value)
            {
                return Ok(field.value);
            }
        }
        let ty = self.field_site(record, name).map_or(declared, |site| site.ty);
        Ok(self.model.values.leaf(Node::Field(record, name), ty))
    }

    /// The records whose fields `record` is known to have.
    pub(super) fn field_holders(&self, record: Id) -> impl Iterator<Item = RecordId> {
        let (def, classes) = match self.model.values.node(record) {
            Node::Def(def) => (Some(def), None),
            _ => (None, self.model.types.classes(self.ty(record))),
        };
        def.into_iter().chain(classes.into_iter().flatten().copied())
    }

    pub(super) fn field_site(&self, record: Id, name: Name) -> Option<Site> {
        let field = self.field_holders(record).find_map(|holder| self.model[holder].field(name))?;
        Some(self.model.site(field))
    }

    #[inline(never)]
    fn fold_range(&mut self, op: Op, operands: &[Id]) -> Folded {
        let (start, end) = (known!(self.exact_int(operands[0])), known!(self.exact_int(operands[1])));
        if op == Op::Through {
            let ints = self.ints_through(start, end)?;
            return Ok(Some(self.list(Ty::INT_LIST, &ints)));
        }
        let step = known!(self.exact_int(operands[2]));
        if step == 0 {
            return Err(Diagnostic::new("the step of `!range` is 0"));
        }
        let distance = (i128::from(end) - i128::from(start)) * i128::from(step.signum());
        let ints = self.ints(start, step, distance.max(0).unsigned_abs().div_ceil(step.unsigned_abs().into()))?;
        Ok(Some(self.list(Ty::INT_LIST, &ints)))
    }

    /// Counts up or down, and includes both ends.
    pub(super) fn ints_through(&mut self, first: i64, last: i64) -> Fallible<Items> {
        self.ints(first, if first <= last { 1 } else { -1 }, u128::from(first.abs_diff(last)) + 1)
    }

    fn ints(&mut self, start: i64, step: i64, count: u128) -> Fallible<Items> {
        let count = self.list_length(count)?;
        self.spend(count)?;
        Ok((0..count as i64).map(|index| self.int(start.wrapping_add(index.wrapping_mul(step)))).collect())
    }

    pub(super) fn list_length(&mut self, length: impl TryInto<usize>) -> Fallible<usize> {
        let length = length.try_into().ok().filter(|&length| length <= limits::LIST_LENGTH);
        length.ok_or_else(|| self.exceed(Values::list_too_long()))
    }

    fn fold_splat(&mut self, element: Id, count: Id) -> Folded {
        let count = known!(self.exact_int(count).filter(|_| element != Id::UNSET));
        if count < 0 {
            return Err(Diagnostic::new(format!("the count of `!listsplat` is {count}, which is negative")));
        }
        let (count, ty) = (self.list_length(count)?, self.model.types.list_of(self.model.values.ty(element)));
        Ok(Some(self.list(ty, &vec![element; count])))
    }

    #[inline(never)]
    fn fold_list(&mut self, op: Op, list: Id, other: Id) -> Folded {
        let values = &self.model.values;
        let (elements, mut ty) = (values.items(known!(self.elements(list))), self.ty(list));
        let others = self.elements(other).map(|others| values.items(others));
        // An index out of range is no error here, since nothing may ever need the element.
        let element = |index: Id| elements.get(usize::try_from(self.exact_int(index)?).ok()?).copied();
        let mut result = Items::new();
        match op {
            Op::Head | Op::Tail if elements.is_empty() => {
                return Err(Diagnostic::new(format!("`{}` of an empty list", op.spelling())));
            }
            Op::Head => return Ok(Some(elements[0])),
            Op::Element => return Ok(element(other)),
            Op::Tail => result.extend_from_slice(&elements[1..]),
            Op::ListConcat => result.extend(elements.iter().chain(known!(others)).copied()),
            Op::Slice => {
                for &index in known!(others) {
                    result.push(known!(element(index)));
                }
            }
            Op::ListRemove => {
                let (kept, removed) = (known!(self.elements(list)), known!(self.elements(other)));
                self.spend(kept.len() * removed.len())?;
                result = self.items(kept);
                let removed = self.model.values.items(removed);
                result.retain(|&mut kept| !removed.iter().any(|&gone| self.compare(Op::Eq, kept, gone) == Some(true)));
            }
            _ => {
                let inner = self.model.types.element(ty).filter(|&inner| self.model.types.element(inner).is_some());
                let Some(inner) = inner else { return Ok(Some(list)) };
                ty = inner;
                for &inner in elements {
                    result.extend_from_slice(values.items(known!(self.elements(inner))));
                }
            }
        }
        Ok(Some(self.list(ty, &result)))
    }

    #[inline(never)]
    fn fold_loop(&mut self, op: Op, ty: Ty, operands: &[Id]) -> Folded {
        let (variables, body) = (&operands[op.bound_variables()], operands[operands.len() - 1]);
        if let (Op::Foreach, Node::Dag(dag)) = (op, self.model.values.node(operands[1])) {
            return self.map_dag(dag, variables, body).map(Some);
        }
        self.check_memory()?;
        let (mut accumulated, mut results) = (operands[0], Items::new());
        for element in self.items(known!(self.elements(operands[1]))) {
            match op {
                Op::Foldl => accumulated = self.call(variables, &[accumulated, element], body)?,
                Op::Foreach => results.push(self.call(variables, &[element], body)?),
                _ => {
                    let keeps = self.call(variables, &[element], body)?;
                    results.extend((known!(self.model.values.as_int(keeps)) != 0).then_some(element));
                }
            }
        }
        Ok(Some(if op == Op::Foldl { accumulated } else { self.list(ty, &results) }))
    }

    /// Elements with equal keys keep their order.
    #[inline(never)]
    fn fold_sort(&mut self, ty: Ty, operands: &[Id]) -> Folded {
        let mut keyed = Vec::new();
        for element in self.items(known!(self.elements(operands[1]))) {
            let key = self.call(&operands[..1], &[element], operands[2])?;
            known!(self.compare(Op::Lt, key, key));
            keyed.push((key, element));
        }
        let values = &self.model.values;
        keyed.sort_by_key(|&(key, _)| (values.as_int(key), values.text(key)));
        let sorted: Items = keyed.into_iter().map(|(_, element)| element).collect();
        Ok(Some(self.list(ty, &sorted)))
    }

    /// `body` with `arguments` in place of `variables`.
    pub(super) fn call(&mut self, variables: &[Id], arguments: &[Id], body: Id) -> Fallible<Id> {
        let mut bindings = Bindings::new();
        for (&variable, &argument) in variables.iter().zip(arguments) {
            bindings.push(&self.model.values, variable, argument);
        }
        self.spend(4)?;
        self.resolve(body, &bindings.resolver())
    }
}

/// Wraps on overflow. The operators that take one operand get it as both.
fn arithmetic(op: Op, left: i64, right: i64) -> Fallible<i64> {
    let refuse = |message: String| Err(Diagnostic::new(message));
    Ok(match op {
        Op::Add => left.wrapping_add(right),
        Op::Sub => left.wrapping_sub(right),
        Op::Mul => left.wrapping_mul(right),
        Op::Div if right == 0 => return refuse("division by zero".to_owned()),
        Op::Div if (left, right) == (i64::MIN, -1) => return refuse(format!("{left} divided by -1 overflows")),
        Op::Div => left / right,
        Op::And => left & right,
        Op::Or => left | right,
        Op::Xor => left ^ right,
        Op::Not => (left == 0).into(),
        Op::LogTwo if left <= 0 => return refuse(format!("`!logtwo` of {left}, which is not positive")),
        Op::LogTwo => left.ilog2().into(),
        _ if !(0..64).contains(&right) => return refuse(format!("a shift by {right}, which is not from 0 to 63")),
        Op::Shl => left << right,
        Op::Sra => left >> right,
        _ => (left.cast_unsigned() >> right).cast_signed(),
    })
}

/// Compares bytewise, except that of two runs of digits the longer is the greater.
fn numeric_order(a: &[u8], b: &[u8]) -> Ordering {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let differences = (0..a.len().min(b.len())).map(|at| match (digits(&a[at..]), digits(&b[at..])) {
        (0, _) | (_, 0) => a[at].cmp(&b[at]),
        (in_a, in_b) => in_a.cmp(&in_b).then(a[at].cmp(&b[at])),
    });
    differences.into_iter().find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
}
