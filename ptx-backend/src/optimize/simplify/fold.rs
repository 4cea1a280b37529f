//! Evaluates operations on constants, and settles what is undefined.

use ptx_ir::{Bits, Def, Flags, FloatCond, Inst, IntCond, Op, Space, Type, Value};

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

impl Simplifier<'_> {
    /// An undefined value counts as zero.
    pub(super) fn known_bits(&self, value: Value) -> Option<u64> {
        match self.at.def(value) {
            Def::Bits(bits) => Some(bits),
            Def::Undef if self.at.ty(value).bits() <= 64 => Some(0),
            _ => None,
        }
    }

    /// Makes each undefined operand zero, so that no rule sees one, unless that would only waste its freedom.
    #[cold]
    pub(super) fn settle_undefined(&mut self, inst: Inst, ty: Type) -> Option<Value> {
        let is_undefined = |this: &Self, index: usize| this.at.def(this.at.arg(inst, index)) == Def::Undef;
        match self.at.op(inst) {
            Op::Pack => return None,
            Op::Bitcast => return Some(self.at.undef(ty)),
            Op::Select if is_undefined(self, 1) => return Some(self.for_undefined(self.at.arg(inst, 2))),
            Op::Select if is_undefined(self, 2) => return Some(self.for_undefined(self.at.arg(inst, 1))),
            _ => {}
        }
        for index in 0..self.at.args(inst).len() {
            if is_undefined(self, index) {
                let ty = self.at.ty(self.at.arg(inst, index));
                self.at.args_mut(inst)[index] = self.at.int(ty, 0);
            }
        }
        None
    }

    pub(super) fn fold(&mut self, inst: Inst, ty: Type) -> Option<Value> {
        let (op, args) = (self.at.op(inst), self.at.args(inst));
        let operands = [args[0], args[args.len() / 2], args[args.len() - 1]].map(|arg| self.at.scalar(arg));
        let [Some(a), Some(b), Some(c)] = operands else { return None };
        let moves_bits = matches!(op, Op::Bitcast | Op::Select);
        if ty.bits() > 64 || !moves_bits && (ty.is_vector() || a.ty.is_vector()) {
            return None;
        }
        let result = op.evaluate([a, b, c].get(..args.len())?, ty)?;
        // Which NaN comes out is left to the GPU, and so is what a function that flushes makes of a subnormal number.
        let flushes = self.env.attributes(&self.at).flush_f32;
        let is_subnormal = |it: Bits| it.ty == Type::F32 && f32::from_bits(it.value as u32).is_subnormal();
        let is_open =
            ty.is_float() && result.to_f64().is_nan() || flushes && [a, b, c, result].into_iter().any(is_subnormal);
        (moves_bits || !is_open).then(|| self.at.int(ty, result.value))
    }

    pub(super) fn space_cast(&mut self, pointer: Value, ty: Type) -> Option<Value> {
        if self.at.ty(pointer) == ty {
            return Some(pointer);
        }
        if let Def::Address(base, offset) = self.at.def(pointer) {
            let is_sound = |space: Space| space == Space::GENERIC || space == self.env.home(base);
            let keeps_place = is_sound(ty.space()) && is_sound(self.at.ty(pointer).space());
            return keeps_place.then(|| self.at.address(ty, base, offset));
        }
        let (op, _, [source]) = self.parts(pointer)?;
        (op == Op::SpaceCast && self.at.ty(source) == ty).then_some(source)
    }

    /// The GPU's own `abs` serves only where the least value cannot occur.
    pub(super) fn flag_abs(&mut self, abs: Inst, operand: Value) {
        let width = self.at.ty(operand).bits();
        if width <= 64 && self.known().range(operand).least > i64::MIN >> (64 - width) {
            self.at.insts[abs].flags |= Flags::NSW;
        }
    }

    /// The outcome of a comparison that an earlier branch settles, or of one between fixed addresses.
    pub(super) fn settled_comparison(&mut self, cond: IntCond, a: Value, b: Value) -> Option<Value> {
        let outcome = match (self.at.def(a), self.at.def(b)) {
            (Def::Address(base, x), Def::Address(other, y)) if base == other && x.min(y) >= 0 => {
                Op::ICmp(cond).evaluate(&[x, y].map(|it| Bits::number(Type::I64, it)), Type::I1)?.is_true()
            }
            // A generic address is never null, but that of a weak symbol that nothing defines.
            (Def::Address(base, 0..=0xffff_ffff), Def::Bits(0))
                if self.at.ty(a) == Type::PTR && self.env.is_present(base) =>
            {
                Some(cond == IntCond::Ne).filter(|_| matches!(cond, IntCond::Eq | IntCond::Ne))?
            }
            (_, Def::Bits(_)) if matches!(cond, IntCond::Eq | IntCond::Ne) && self.known().is_not_at_end(a, b) => {
                cond == IntCond::Ne
            }
            _ => {
                let direct = self.known().comparisons(a, b).find_map(|earlier| earlier.settles(cond));
                direct.or_else(|| self.outcome_by_order(cond, a, b)).or_else(|| self.outcome_of_step(cond, a, b))?
            }
        };
        Some(self.at.int(Type::I1, outcome.into()))
    }

    /// The same comparison with the constant that an earlier branch has found its bound to be. A loop may then unroll.
    pub(super) fn with_tested_bound(&mut self, cond: IntCond, a: Value, bound: Value) -> Option<Value> {
        let ty = Some(self.at.ty(bound)).filter(|ty| ty.is_int() && self.stage == Stage::Early)?;
        let bits = self.known().equal_constant(bound)?;
        let constant = self.at.int(ty, bits);
        Some(self.make(Op::ICmp(cond), Flags::NONE, &[a, constant], Type::I1))
    }

    /// One comparison for two of the same floats. A condition is the set of outcomes that satisfy it.
    pub(super) fn joined_float_tests(&mut self, op: Op, a: Value, b: Value) -> Option<Value> {
        let (Op::FCmp(first), _, operands) = self.parts::<2>(a)? else { return None };
        let (Op::FCmp(second), ..) = self.parts::<2>(b).filter(|it| it.2 == operands)? else { return None };
        let outcomes = if op == Op::And { first as usize & second as usize } else { first as usize | second as usize };
        Some(self.make(Op::FCmp(FloatCond::ALL[outcomes]), Flags::NONE, &operands, Type::I1))
    }

    /// The range of `j - 1` is that at its definition, and a test of `j` may have followed.
    fn outcome_of_step(&self, cond: IntCond, sum: Value, bound: Value) -> Option<bool> {
        let bound = self.at.signed(bound).filter(|_| cond == IntCond::Slt && self.stage == Stage::Early)?;
        let (inst, (Op::Add, ..)) = (self.at.producer(sum)?, self.constant_step(sum)?) else { return None };
        let (least, greatest) = self.known().sum_here(inst)?;
        Some(greatest < bound).filter(|&holds| holds || least >= bound)
    }

    /// The ranges speak of constants, and this of a bound that varies.
    fn outcome_by_order(&self, cond: IntCond, a: Value, b: Value) -> Option<bool> {
        use IntCond::*;
        if self.stage != Stage::Early || matches!(cond, Eq | Ne) || self.is_constant(b) {
            return None;
        }
        let (known, is_unsigned) = (self.known(), matches!(cond, Ult | Ule | Ugt | Uge));
        let by_signed = |a: Value, b: Value| {
            let order = (self.at.ty(a).is_word() && known.is_compared(a)).then(|| known.signed_order(a, b))??;
            match order {
                _ if !is_unsigned => Some(order),
                _ if !known.is_natural_here(a) => None,
                Slt => Some(Ult),
                _ => Some(Ule),
            }
        };
        let below = |a: Value, b: Value| {
            let unsigned = is_unsigned.then(|| known.order(a, b)).flatten();
            unsigned.or_else(|| by_signed(a, b))
        };
        let settled = |order: Option<IntCond>| order?.settles(cond);
        settled(below(a, b)).or_else(|| settled(below(b, a).map(IntCond::swapped)))
    }
}
