//! Reading a bang operator: how many operands it takes, of which types, and what type it gives.

use super::Evaluator;
use super::convert::Items;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Id, Node, Op, Ty};
use crate::source::Span;
use crate::syntax::ast::{Expr, Operator, TypeKind};

/// The least and the greatest number of operands.
fn arity(op: Op) -> (usize, usize) {
    use Op::*;
    match op {
        Instances => (0, 1),
        Cast | IsA | Exists | Initialized | Repr | Not | LogTwo | ToLower | ToUpper | Size | Empty | Head | Tail
        | ListFlatten | GetDagOp | GetDagOpName => (1, 1),
        Range => (1, 3),
        Add | Mul | And | Or | Xor | StrConcat | ListConcat | Con | Cond | Switch => (2, usize::MAX),
        Substr | Find => (2, 3),
        If | Foreach | Filter | Sort | Subst | Dag | SetDagArg | SetDagName => (3, 3),
        Foldl => (5, 5),
        _ => (2, 2),
    }
}

fn check_arity(op: Op, operator: &Operator, span: Span) -> Fallible<()> {
    let ((least, most), count) = (arity(op), operator.operands.len());
    if (least..=most).contains(&count) {
        return Ok(());
    }
    let wanted = match (least, most) {
        (1, 1) => "1 operand".to_owned(),
        (_, usize::MAX) => format!("at least {least} operands"),
        _ if least == most => format!("{least} operands"),
        _ => format!("{least} to {most} operands"),
    };
    let error = Diagnostic::at(span, format!("`{}` takes {wanted}, not {count}", op.spelling()));
    Err(match operator.operands.get(most) {
        Some(extra) => error.note_at(extra.span, "this one is too many"),
        None => error,
    })
}

impl Evaluator {
    pub(super) fn operator(&mut self, operator: &Operator, span: Span, expected: Option<Ty>) -> Fallible<Id> {
        use Op::*;
        let name = operator.name;
        let op = Op::from_spelling(name.text).ok_or_else(|| {
            let error = Diagnostic::at(name.span, format!("there is no operator `{}`", name.text));
            error.suggest(name.text, Op::SPELLINGS.iter().copied())
        })?;
        check_arity(op, operator, span)?;
        let (given, exprs) = (self.type_argument(op, operator)?, &operator.operands[..]);
        let (ty, operands) = match op {
            IsA | Exists | Instances => self.query(op, given, exprs)?,
            If | Cond => self.choice(op, exprs, expected)?,
            Switch => return self.switch(exprs, expected),
            Foreach | Filter | Sort => self.mapping(op, exprs, expected)?,
            Foldl => self.folding(exprs)?,
            Range => (Ty::INT_LIST, self.range_operands(exprs)?),
            Subst | Dag | SetDagArg | SetDagName | Substr | Find => self.ternary(op, exprs, expected)?,
            _ if exprs.len() == 1 => self.unary(op, given, &exprs[0])?,
            _ => return self.binary(op, given, exprs, span, expected),
        };

        self.apply(op, ty, &operands)
    }

    fn type_argument(&mut self, op: Op, operator: &Operator) -> Fallible<Ty> {
        let needs_one = matches!(op, Op::Cast | Op::IsA | Op::Exists | Op::Instances | Op::GetDagArg);
        let name = operator.name.text;
        match &operator.ty {
            None if needs_one => {
                Err(Diagnostic::at(operator.name.span, format!("expected a type: `{name}<TYPE>(...)`")))
            }
            None => Ok(Ty::RECORD),
            Some(ty) if !needs_one && op != Op::GetDagOp => {
                Err(Diagnostic::at(ty.span, format!("`{name}` takes no type")))
            }
            Some(ty) if matches!(ty.kind, TypeKind::Named("code")) => {
                Err(Diagnostic::at(ty.span, "an operator cannot name the type `code`").help("write `string`"))
            }
            Some(ty) => self.type_of(ty),
        }
    }

    fn check_result(&self, op: Op, ty: Ty, expected: Option<Ty>, span: Span) -> Fallible<()> {
        let Some(expected) = expected.filter(|&expected| !self.model.is_convertible(ty, expected)) else {
            return Ok(());
        };
        let [ty, expected] = [ty, expected].map(|ty| self.model.show_type(ty));
        Err(Diagnostic::at(span, format!("expected `{expected}`, but `{}` gives `{ty}`", op.spelling())))
    }

    /// Reads an operand whose type must satisfy `accepts`; `wanted` says that in words.
    pub(super) fn operand(&mut self, expr: &Expr, wanted: &str, accepts: impl Fn(&Self, Ty) -> bool) -> Fallible<Id> {
        let value = self.expression(expr, None)?;
        if accepts(self, self.ty(value)) { Ok(value) } else { Err(self.unexpected(expr.span, wanted, value)) }
    }

    pub(super) fn is_list(&self, ty: Ty) -> bool {
        self.model.types.element(ty).is_some()
    }

    fn query(&mut self, op: Op, given: Ty, exprs: &[Expr]) -> Fallible<(Ty, Items)> {
        let value = match exprs.first() {
            Some(expr) => self.operand(expr, "a string", |_, ty| ty == Ty::STRING || op == Op::IsA)?,
            None => self.name(".*"),
        };
        let ty = if op == Op::Instances { self.model.types.list_of(given) } else { Ty::INT };
        Ok((ty, Items::from_slice(&[self.model.values.leaf(Node::Type(given), Ty::NONE), value])))
    }

    fn unary(&mut self, op: Op, given: Ty, expr: &Expr) -> Fallible<(Ty, Items)> {
        let value = match op {
            Op::Head | Op::Tail | Op::ListFlatten => self.operand(expr, "a list", Self::is_list)?,
            Op::Size | Op::Empty => self.operand(expr, "a list, a string or a dag", |this, ty| {
                this.is_list(ty) || ty == Ty::STRING || ty == Ty::DAG
            })?,
            _ => self.expression(expr, None)?,
        };
        let list = self.ty(value);
        let element = self.model.types.element(list).unwrap_or(Ty::NONE);
        let ty = match op {
            Op::Cast | Op::GetDagOp => given,
            Op::Repr | Op::ToLower | Op::ToUpper | Op::GetDagOpName => Ty::STRING,
            Op::Head => element,
            Op::ListFlatten if self.is_list(element) => element,
            Op::Tail | Op::ListFlatten => list,
            _ => Ty::INT,
        };
        Ok((ty, Items::from_slice(&[value])))
    }

    /// Reads the operators of two operands, and those that take more as a short form of nesting to the right.
    fn binary(&mut self, op: Op, given: Ty, exprs: &[Expr], span: Span, expected: Option<Ty>) -> Fallible<Id> {
        use Op::*;
        let (result, mut wanted) = match op {
            Con | SetDagOp | SetDagOpName => (Some(Ty::DAG), Some(Ty::DAG)),
            GetDagArg => (Some(given), Some(Ty::DAG)),
            GetDagName => (Some(Ty::STRING), Some(Ty::DAG)),
            Eq | Ne | Lt | Le | Gt | Ge => (Some(Ty::BIT), None),
            ListConcat | ListRemove => (None, expected),
            ListSplat => (None, None),
            StrConcat => (Some(Ty::STRING), Some(Ty::STRING)),
            Interleave => (Some(Ty::STRING), None),
            Match => (Some(Ty::BIT), Some(Ty::STRING)),
            _ => (Some(Ty::INT), Some(Ty::INT)),
        };
        if let Some(result) = result {
            self.check_result(op, result, expected, span)?;
        }
        let mut operands = Items::new();
        for (index, expr) in exprs.iter().enumerate() {
            let value = self.typed(expr, wanted)?;
            let ty = match wanted {
                Some(wanted) => self.unify(wanted, value, expr.span)?,
                None => self.check_free_operand(op, index, value, expr.span)?,
            };
            wanted = match op {
                SetDagOp => Some(Ty::RECORD),
                SetDagOpName => Some(Ty::STRING),
                GetDagName => Some(Ty::INT),
                GetDagArg | ListSplat | Interleave => None,
                _ if result == Some(Ty::INT) => wanted,
                _ => Some(ty),
            };
            operands.push(value);
        }
        let ty = result.or(wanted).unwrap_or_else(|| self.model.types.list_of(self.model.values.ty(operands[0])));
        if op == ListSplat {
            self.check_result(op, ty, expected, span)?;
        }
        if op == StrConcat {
            return self.concatenate(&operands);
        }
        let last = operands.pop().unwrap_or_default();
        operands.into_iter().try_rfold(last, |right, left| self.apply(op, ty, &[left, right]))
    }

    /// Checks an operand whose type follows from no other, and gives that type.
    fn check_free_operand(&self, op: Op, index: usize, value: Id, span: Span) -> Fallible<Ty> {
        let ty = self.ty(value);
        let converts = |types: &[Ty]| types.iter().any(|&to| self.model.is_convertible(ty, to));
        let (accepted, wanted) = match (op, index) {
            (Op::ListConcat | Op::ListRemove, _) => (self.is_list(ty), "a list"),
            (Op::ListSplat, 1) => (ty == Ty::INT, "an int"),
            (Op::Eq | Op::Ne, _) => (converts(&[Ty::INT, Ty::STRING, Ty::RECORD]), "a number, a string or a record"),
            (Op::Lt | Op::Le | Op::Gt | Op::Ge, _) => (converts(&[Ty::INT, Ty::STRING]), "a number or a string"),
            (Op::Interleave, 0) => (converts(&[Ty::INT_LIST, Ty::STRING_LIST]), "a list of strings or numbers"),
            (Op::Interleave, _) => (ty == Ty::STRING, "a string"),
            _ => (true, ""),
        };
        if accepted { Ok(ty) } else { Err(self.unexpected(span, wanted, value)) }
    }

    fn choice(&mut self, op: Op, exprs: &[Expr], expected: Option<Ty>) -> Fallible<(Ty, Items)> {
        let (operands, stride) = if op == Op::Cond {
            let read =
                |this: &mut Self, index: usize| this.expression(&exprs[index], expected.filter(|_| index % 2 == 1));
            (self.cases(exprs.len(), read)?, 2)
        } else {
            let mut operands = Items::from_slice(&[self.expression(&exprs[0], None)?]);
            let holds = self.model.values.as_int(operands[0]).map(|int| int != 0);
            for (arm, is_taken_if) in exprs[1..].iter().zip([true, false]) {
                operands.push(self.speculate_if(holds != Some(is_taken_if), |this| this.expression(arm, expected))?);
            }
            (operands, 1)
        };
        let ty = self.type_of_arms(op, operands.iter().zip(exprs).skip(1).step_by(stride))?;
        Ok((ty, operands))
    }

    /// A `!switch` is short for a `!cond` that compares the key with each case.
    fn switch(&mut self, exprs: &[Expr], expected: Option<Ty>) -> Fallible<Id> {
        let key = self.typed(&exprs[0], None)?;
        let key_type = self.check_free_operand(Op::Eq, 0, key, exprs[0].span)?;
        let arms: Vec<&[Expr]> = exprs[1..].chunks(2).collect();
        let operands = self.cases(2 * arms.len(), |this, index| match (arms[index / 2], index % 2) {
            ([case, _], 0) => {
                let value = this.typed(case, None)?;
                this.unify(key_type, value, case.span)?;
                this.apply(Op::Eq, Ty::BIT, &[key, value])
            }
            (_, 0) => Ok(this.int(1)),
            (arm, _) => this.expression(&arm[arm.len() - 1], expected),
        })?;
        let results = arms.iter().filter_map(|arm| arm.last());
        let ty = self.type_of_arms(Op::Switch, operands.iter().skip(1).step_by(2).zip(results))?;
        self.apply(Op::Cond, ty, &operands)
    }

    fn type_of_arms<'a>(&mut self, op: Op, mut arms: impl Iterator<Item = (&'a Id, &'a Expr<'a>)>) -> Fallible<Ty> {
        match arms.try_fold(Ty::NONE, |ty, (&arm, expr)| self.unify(ty, arm, expr.span))? {
            Ty::NONE => Err(Diagnostic::new(format!("`{}` has no type, since all its arms are `?`", op.spelling()))),
            ty => Ok(ty),
        }
    }

    fn mapping(&mut self, op: Op, exprs: &[Expr], expected: Option<Ty>) -> Fallible<(Ty, Items)> {
        let sequence = match op {
            Op::Foreach => self.operand(&exprs[1], "a list or a dag", |this, ty| this.is_list(ty) || ty == Ty::DAG)?,
            _ => self.operand(&exprs[1], "a list", Self::is_list)?,
        };
        let input = self.ty(sequence);
        let element = self.model.types.element(input);
        let expected_element = expected.and_then(|expected| self.model.types.element(expected));
        if expected_element.is_none() || element.is_none() {
            self.check_result(op, input, expected, exprs[1].span)?;
        }
        let (scope, variables) = self.operator_scope(&[(&exprs[0], element.unwrap_or(Ty::DAG))])?;
        let wanted = if op == Op::Filter { expected.and(Some(Ty::INT)) } else { expected_element };
        let (ty, body) = self.scoped(scope, |this| match (op, element) {
            (Op::Foreach, Some(_)) => {
                this.typed(&exprs[2], wanted).map(|body| (this.model.types.list_of(this.model.values.ty(body)), body))
            }
            (Op::Sort, _) => {
                let key = this.typed(&exprs[2], None)?;
                this.check_free_operand(Op::Lt, 0, key, exprs[2].span).map(|_| (input, key))
            }
            _ => this.expression(&exprs[2], wanted).map(|body| (input, body)),
        })?;
        Ok((ty, Items::from_slice(&[variables[0], sequence, body])))
    }

    fn folding(&mut self, exprs: &[Expr]) -> Fallible<(Ty, Items)> {
        let start = self.typed(&exprs[0], None)?;
        let list = self.operand(&exprs[1], "a list", Self::is_list)?;
        let (ty, element) = (self.ty(start), self.model.types.element(self.ty(list)).unwrap_or(Ty::NONE));
        let (scope, variables) = self.operator_scope(&[(&exprs[2], ty), (&exprs[3], element)])?;
        let body = self.scoped(scope, |this| this.typed(&exprs[4], None))?;
        if self.ty(body) != ty {
            let wanted = format!("`{}`, the type of the start value", self.model.show_type(ty));
            return Err(self.unexpected(exprs[4].span, &wanted, body));
        }
        Ok((ty, Items::from_slice(&[start, list, variables[0], variables[1], body])))
    }

    /// Gives start, end and step, whichever form was written.
    fn range_operands(&mut self, exprs: &[Expr]) -> Fallible<Items> {
        let mut operands = Items::new();
        if let [only] = exprs {
            let end = self.operand(only, "an int or a list", |this, ty| ty == Ty::INT || this.is_list(ty))?;
            let end = if self.ty(end) == Ty::INT { end } else { self.apply(Op::Size, Ty::INT, &[end])? };
            operands.extend([self.int(0), end]);
        } else {
            for expr in exprs {
                operands.push(self.operand(expr, "an int", |_, ty| ty == Ty::INT)?);
            }
        }
        if operands.len() == 2 {
            operands.push(self.int(1));
        }
        Ok(operands)
    }

    fn ternary(&mut self, op: Op, exprs: &[Expr], expected: Option<Ty>) -> Fallible<(Ty, Items)> {
        use Op::*;
        let mut operands = Items::new();
        for (index, expr) in exprs.iter().enumerate() {
            let unset_or = |wanted: Ty| move |_: &Self, ty: Ty| ty == wanted || ty == Ty::NONE;
            operands.push(match (op, index) {
                (Subst, 1) => self.expression(expr, expected)?,
                (Subst, 2) => self.typed(expr, expected)?,
                (Dag, 1) => self.operand(expr, "a list", |this, ty| this.is_list(ty) || ty == Ty::NONE)?,
                (Dag, 2) if operands[1] == Id::UNSET => self.operand(expr, "names", |_, ty| ty == Ty::STRING_LIST)?,
                (Dag, 2) => self.operand(expr, "a list of strings", unset_or(Ty::STRING_LIST))?,
                (SetDagArg | SetDagName, 1) => {
                    self.operand(expr, "an index or a name", |_, ty| ty == Ty::INT || ty == Ty::STRING)?
                }
                (SetDagName, 2) | (Substr, 0) | (Find, 0 | 1) => {
                    self.operand(expr, "a string", unset_or(Ty::STRING))?
                }
                (Substr | Find, _) => self.operand(expr, "an int", unset_or(Ty::INT))?,
                _ => self.expression(expr, None)?,
            });
        }
        if operands.len() == 2 {
            operands.push(self.int(if op == Substr { i64::MAX } else { 0 }));
        }
        let ty = match op {
            Subst => self.ty(operands[2]),
            Substr => Ty::STRING,
            Find => Ty::INT,
            _ => Ty::DAG,
        };
        Ok((ty, operands))
    }
}
