//! What the dag operators compute. A dag's items are pairs of a value and its name, the operator's first.

use super::Evaluator;
use super::convert::Items;
use super::fold::{Folded, known};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Id, Node, Op, Run, Ty};

impl Evaluator {
    fn dag_items(&self, value: Id) -> Option<Items> {
        if let Node::Dag(run) = self.model.values.node(value) { Some(self.items(run)) } else { None }
    }

    /// A string or `?`, which is what a name can be.
    fn as_name(&self, value: Id) -> Option<Id> {
        (value == Id::UNSET || self.model.values.text(value).is_some()).then_some(value)
    }

    fn is_def(&self, value: Id) -> bool {
        matches!(self.model.values.node(value), Node::Def(_))
    }

    pub(super) fn fold_new_dag(&mut self, operands: &[Id]) -> Option<Id> {
        let [arguments, names] = [operands[1], operands[2]].map(|list| match list {
            Id::UNSET => Some(None),
            _ => self.elements(list).map(|run| Some(self.model.values.items(run))),
        });
        let (arguments, names) = (arguments?, names?);
        let count = arguments.or(names)?.len();
        if names.is_some_and(|names| names.len() != count) {
            return None;
        }
        let mut items = Items::from_slice(&[operands[0], Id::UNSET]);
        for index in 0..count {
            let [argument, name] = [arguments, names].map(|list| list.map_or(Id::UNSET, |list| list[index]));
            items.extend([argument, self.as_name(name)?]);
        }
        Some(self.dag(&items))
    }

    #[inline(never)]
    pub(super) fn fold_dag(&mut self, op: Op, ty: Ty, operands: &[Id]) -> Folded {
        let mut items = known!(self.dag_items(operands[0]));
        self.spend(items.len() / 4)?;
        match op {
            Op::GetDagOp if items[0] == Id::UNSET || self.model.is_subtype(self.ty(items[0]), ty) => {
                return Ok(Some(items[0]));
            }
            Op::GetDagOp => {
                let (wanted, found) = (self.model.show_type(ty), self.describe(items[0]));
                return Err(Diagnostic::new(format!("expected an operator of type `{wanted}`, found {found}")));
            }
            Op::GetDagOpName => return Ok(Some(items[1])),
            Op::GetDagName => return Ok(Some(items[known!(self.argument_place(&items, operands[1])?) + 1])),
            Op::GetDagArg => {
                let argument = items[known!(self.argument_place(&items, operands[1])?)];
                return Ok(Some(if self.model.is_convertible(self.ty(argument), ty) { argument } else { Id::UNSET }));
            }
            Op::SetDagOp if !self.is_def(operands[1]) => return Ok(None),
            Op::SetDagOp => (items[0], items[1]) = (operands[1], Id::UNSET),
            Op::SetDagOpName => items[1] = known!(self.as_name(operands[1])),
            Op::SetDagArg => {
                let place = known!(self.argument_place(&items, operands[1])?);
                items[place] = operands[2];
            }
            Op::SetDagName => {
                let place = known!(self.argument_place(&items, operands[1])?);
                items[place + 1] = known!(self.as_name(operands[2]));
            }
            _ => return self.fold_con(items, operands),
        }
        Ok(Some(self.dag(&items)))
    }

    fn fold_con(&mut self, mut left: Items, operands: &[Id]) -> Folded {
        let right = known!(self.dag_items(operands[1]));
        if [left[0], right[0]].into_iter().any(|operator| operator != Id::UNSET && !self.is_def(operator)) {
            return Ok(None);
        }
        if left[0] != right[0] && left[0] != Id::UNSET && right[0] != Id::UNSET {
            let [left, right] = [operands[0], operands[1]].map(|dag| self.model.show_briefly(dag));
            return Err(Diagnostic::new(format!("`!con` joins dags with different operators: `{left}` and `{right}`")));
        }
        for index in 0..2 {
            if left[index] == Id::UNSET {
                left[index] = right[index];
            }
        }
        left.extend_from_slice(&right[2..]);
        Ok(Some(self.dag(&left)))
    }

    /// Where among `items` the argument with this index or name is.
    fn argument_place(&self, items: &[Id], key: Id) -> Fallible<Option<usize>> {
        let values = &self.model.values;
        let mut arguments = items[2..].chunks(2);
        let index = match values.text(key) {
            Some(name) => arguments.position(|argument| values.text(argument[1]) == Some(name)),
            None => usize::try_from(known!(self.exact_int(key))).ok().filter(|&index| index < arguments.len()),
        };
        let missing = || Diagnostic::new(format!("the dag has no argument {}", self.model.show_briefly(key)));
        index.map(|index| Some(2 + 2 * index)).ok_or_else(missing)
    }

    /// `!foreach` over a dag maps its operator and its leaves, and enters the dags among its arguments.
    pub(super) fn map_dag(&mut self, dag: Run, variables: &[Id], body: Id) -> Fallible<Id> {
        let mut items = self.items(dag);
        for (index, item) in items.iter_mut().step_by(2).enumerate() {
            *item = match self.model.values.node(*item) {
                Node::Dag(inner) if index > 0 => crate::limits::with_stack(|| self.map_dag(inner, variables, body))?,
                _ => self.call(variables, &[*item], body)?,
            };
        }
        Ok(self.dag(&items))
    }
}
