//! Settles tests for null and distances between addresses, of which Rust's iterators are full.

use ptx_ir::{Def, Flags, Inst, IntCond, Op, Type, Value};
use smallvec::SmallVec;

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

/// How many values a search for the origin of a pointer may pass.
const MAX_STEPS: usize = 16;

impl Simplifier<'_> {
    /// Tests the origin of a pointer in its place. That is often known not to be null, and seldom changes in a loop.
    pub(super) fn null_test(&mut self, cond: IntCond, pointer: Value, null: Value) -> Option<Value> {
        let is_test = self.at.ty(pointer) == Type::PTR && self.at.bits(null) == Some(0);
        if !is_test || !matches!(cond, IntCond::Eq | IntCond::Ne) || self.stage != Stage::Early {
            return None;
        }
        let origin = self.origin(pointer).filter(|&origin| origin != pointer)?;
        Some(self.make(Op::ICmp(cond), Flags::NONE, &[origin, null], Type::I1))
    }

    /// A pointer that is null just if this one is, and dominates it.
    fn origin(&self, pointer: Value) -> Option<Value> {
        let start = self.before_steps(pointer);
        let mut phis: SmallVec<[Inst; MAX_STEPS]> = self.phi_of(start).into_iter().collect();
        let (mut only, mut next) = (None, 0);
        while let Some(&phi) = phis.get(next) {
            next += 1;
            if phis.len() + self.at.args(phi).len() > MAX_STEPS {
                return Some(start);
            }
            for &incoming in self.at.args(phi) {
                let source = self.before_steps(self.at.resolve(incoming));
                match self.phi_of(source) {
                    Some(other) if phis.contains(&other) => {}
                    Some(other) => phis.push(other),
                    None if *only.get_or_insert(source) == source => {}
                    None => return Some(start),
                }
            }
        }
        // Once an edge is folded, the dominators no longer show where a value is available.
        only.filter(|_| !self.changed_edges).or(Some(start))
    }

    fn before_steps(&self, pointer: Value) -> Value {
        let before = |&value: &Value| match self.parts(value)? {
            (Op::PtrAdd, flags, [base, _]) if flags.has(Flags::EXACT) => Some(self.at.resolve(base)),
            _ => None,
        };
        std::iter::successors(Some(pointer), before).take(MAX_STEPS).last().unwrap_or(pointer)
    }

    fn phi_of(&self, value: Value) -> Option<Inst> {
        self.at.producer(value).filter(|&inst| self.at.is_phi(inst))
    }

    /// Compares a pointer with one that is some way from it, as the ends of a range are, by that distance.
    pub(super) fn order_in_object(&mut self, cond: IntCond, a: Value, b: Value) -> Option<Value> {
        let from = |end: Value, start: Value| match self.parts(end)? {
            (Op::PtrAdd, flags, [base, distance]) if base == start && flags.has(Flags::EXACT) => Some(distance),
            _ => None,
        };
        let cond = Some(cond).filter(|it| self.at.ty(a).is_ptr() && !it.is_signed() && self.stage == Stage::Early)?;
        let (cond, distance) = from(a, b).map(|it| (cond, it)).or_else(|| Some((cond.swapped(), from(b, a)?)))?;
        let zero = self.at.like(distance, 0);
        Some(self.make(Op::ICmp(cond.to_signed()), Flags::NONE, &[distance, zero], Type::I1))
    }

    /// A function's address is even, which is how C++ tells a pointer to a member function from one to a virtual one.
    pub(super) fn virtual_bit(&mut self, number: Value, mask: Value) -> Option<Value> {
        let (Op::Bitcast, _, [address]) = self.parts(number).filter(|_| self.at.bits(mask) == Some(1))? else {
            return None;
        };
        self.env.module.declaration(self.at.symbol_at(address)?)?;
        Some(self.at.like(mask, 0))
    }

    /// The difference of two addresses in one object.
    pub(super) fn distance(&mut self, to: Value, from: Value) -> Option<Value> {
        let address = |value: Value| match self.parts(value)? {
            (Op::Bitcast, _, [pointer]) => Some((self.at.def(pointer), self.at.ty(pointer))),
            _ => None,
        };
        let ((Def::Address(base, end), ty), (Def::Address(other, start), other_ty)) = (address(to)?, address(from)?)
        else {
            return None;
        };
        let int = self.at.ty(to);
        (base == other && ty == other_ty && int.is_int() && !int.is_vector())
            .then(|| self.at.number(int, end.wrapping_sub(start)))
    }
}
