//! Making values, and converting them between types.

use smallvec::SmallVec;

use super::Evaluator;
use crate::model::{Id, Node, Op, Ty, Type};

/// The operands of a value under construction.
pub(super) type Items = SmallVec<[Id; 16]>;

impl Evaluator {
    pub(super) fn int(&mut self, int: i64) -> Id {
        self.model.values.int(int)
    }

    /// Lowest bit first.
    pub(super) fn bits(&mut self, bits: &[Id]) -> Id {
        let ty = self.model.types.bits(bits.len());
        self.model.values.compound(Node::Bits, ty, bits)
    }

    pub(super) fn list(&mut self, ty: Ty, elements: &[Id]) -> Id {
        self.model.values.compound(Node::List, ty, elements)
    }

    pub(super) fn dag(&mut self, items: &[Id]) -> Id {
        self.model.values.compound(Node::Dag, Ty::DAG, items)
    }

    /// An operator that cannot be applied yet.
    pub(super) fn pending(&mut self, op: Op, ty: Ty, operands: &[Id]) -> Id {
        self.model.values.compound(|run| Node::Op(op, run), ty, operands)
    }

    pub(super) fn bit_of(&mut self, value: Id, index: usize) -> Id {
        let values = &mut self.model.values;
        match values.node(value) {
            Node::Unset => value,
            Node::Bits(bits) => values.items(bits).get(index).copied().unwrap_or(Id::UNSET),
            Node::Int(int) => Id::bit(index < 64 && int >> index & 1 == 1),
            _ if values.ty(value) == Ty::BIT && !values.keeps_bit_index(value) => value,
            _ => values.leaf(Node::BitOf(value, index as u32), Ty::BIT),
        }
    }

    /// The first `width` bits of `value`, one by one.
    pub(super) fn spread(&mut self, value: Id, width: usize) -> Id {
        let bits: SmallVec<[Id; 64]> = (0..width).map(|index| self.bit_of(value, index)).collect();
        self.bits(&bits)
    }

    /// `value` as a `to`, if it can be converted now.
    pub(super) fn convert(&mut self, value: Id, to: Ty) -> Option<Id> {
        let from = self.ty(value);
        if from == to {
            return Some(value);
        }
        let values = &self.model.values;
        match (values.node(value), &self.model.types[to]) {
            (Node::Unset, _) => Some(value),
            (Node::Bit(_) | Node::Bits(_), Type::Int) => values.as_int(value).map(|int| self.int(int)),
            (Node::Bits(bits), Type::Bit) if bits.len() == 1 => Some(values.item(bits, 0)),
            (Node::Int(int @ (0 | 1)), Type::Bit) => Some(Id::bit(int == 1)),
            (Node::Int(int), &Type::Bits(width)) => fits(int, width).then(|| self.spread(value, width as usize)),
            (Node::List(elements), &Type::List(element)) => {
                let converted = (0..elements.len()).map(|i| self.convert(self.model.values.item(elements, i), element));
                let converted: Items = converted.collect::<Option<_>>()?;
                self.model.values.steps += elements.len() as u64;
                Some(if converted[..] == *self.model.values.items(elements) {
                    value
                } else {
                    self.list(to, &converted)
                })
            }
            (_, Type::Bits(1)) if from == Ty::BIT => Some(self.bits(&[value])),
            _ => self.model.is_subtype(from, to).then_some(value),
        }
    }

    /// `value` as a `to`, wrapped in a `!cast` if the conversion has to wait.
    pub(super) fn cast(&mut self, value: Id, to: Ty) -> Option<Id> {
        let from = self.ty(value);
        if self.model.is_subtype(from, to) {
            return Some(value);
        }
        self.convert(value, to)
            .or_else(|| self.model.is_convertible(from, to).then(|| self.pending(Op::Cast, to, &[value])))
    }

    /// `value` as a field of type `to` holds it: `bits` are kept one by one, so that a `let` can set some of them.
    pub(super) fn fit(&mut self, value: Id, to: Ty) -> Option<Id> {
        let value = self.cast(value, to)?;
        Some(match self.model.types.width(to) {
            Some(width) if !matches!(self.model.values.node(value), Node::Bits(_)) => self.spread(value, width),
            _ => value,
        })
    }

    /// Whether no part of `value` may turn out to be `?`. Only such a value serves as a default argument.
    pub(super) fn is_complete(&self, value: Id) -> bool {
        use Op::*;
        let values = &self.model.values;
        let all = |items| values.items(items).iter().all(|&item| self.is_complete(item));
        match values.node(value) {
            Node::Unset | Node::Op(Foldl | IsA | Exists | Instances, _) => false,
            Node::Bits(items) | Node::List(items) | Node::Op(Cond, items) => all(items),
            Node::Op(_, operands) if operands.len() == 3 => all(operands),
            _ => true,
        }
    }

    /// "`value` of type `T`", for a message.
    pub(super) fn describe(&self, value: Id) -> String {
        match self.ty(value) {
            Ty::NONE => "`?`".to_owned(),
            Ty::RECORD => format!("`{}`, a record of no known class", self.model.show_briefly(value)),
            ty => format!("`{}` of type `{}`", self.model.show_briefly(value), self.model.show_type(ty)),
        }
    }
}

/// Whether `width` bits hold `int`, as a signed or an unsigned number.
fn fits(int: i64, width: u32) -> bool {
    width >= 64 || int >> width == 0 || (width > 0 && int >> (width - 1) == -1)
}
