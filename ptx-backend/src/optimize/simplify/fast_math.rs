//! What fast-math flags allow. Its results are not the same bits, so it is no rule that could be proved.

use ptx_ir::{Bits, Flags, FloatCond, Op, Type, Value};

use super::Simplifier;
use crate::options::Division;
use crate::rules::Rewriter;
use crate::target::{Intrinsic, intrinsic};

impl Simplifier<'_> {
    /// The reciprocal of a power of two is exact, so the product is the quotient. `arcp` allows any reciprocal.
    pub(super) fn float_division(&mut self, flags: Flags, a: Value, b: Value, ty: Type) -> Option<Value> {
        // The error of `rsqrt.approx` is within that of an approximate root and an exact division together.
        let is_one = ty == Type::F32 && self.at.bits(a) == Some(1f32.to_bits().into());
        if (is_one || flags.has(Flags::ARCP | Flags::AFN))
            && let Some(reciprocal) = self.reciprocal_root(b)
        {
            return Some(if is_one { reciprocal } else { self.make(Op::FMul, flags, &[a, reciprocal], ty) });
        }
        let divisor = self.at.scalar(b).filter(|_| matches!(ty, Type::F32 | Type::F64))?.to_f64();
        let is_power_of_two = divisor.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        let would_flush = ty == Type::F32
            && self.env.options.division == Some(Division::ExactUnflushed)
            && self.env.attributes(&self.at).flush_f32;
        let is_allowed = !would_flush
            && is_normal(divisor, ty)
            && is_normal(divisor.recip(), ty)
            && (is_power_of_two || flags.has(Flags::ARCP));
        let reciprocal = is_allowed.then(|| self.value_of(Bits::float(ty, divisor.recip())))?;
        Some(self.make(Op::FMul, flags, &[a, reciprocal], ty))
    }

    /// One over a divisor that is an approximate square root, which is one instruction.
    fn reciprocal_root(&mut self, divisor: Value) -> Option<Value> {
        let may_approximate = self.env.options.division.is_none_or(|it| it == Division::Approximate);
        let (op, _, [x]) = self.parts(divisor).filter(|_| may_approximate)?;
        let Op::Intrinsic(number, _) = op else { return None };
        let variant = Intrinsic(number).name().strip_prefix("llvm.nvvm.sqrt.approx")?;
        // A call with other types is reported when it is selected.
        let is_well_typed = self.at.ty(x) == Type::F32 && self.at.ty(divisor) == Type::F32;
        let op = intrinsic(&format!("llvm.nvvm.rsqrt.approx{variant}")).filter(|_| is_well_typed)?;
        Some(self.unary(op, x, Type::F32))
    }

    /// `a * x + b * x` as `(a + b) * x`.
    pub(super) fn factor_out(&mut self, op: Op, flags: Flags, terms: [Value; 2], ty: Type) -> Option<Value> {
        let may_regroup = |flags: Flags| flags.has(Flags::REASSOC | Flags::NSZ);
        let product = |term: Value| self.parts(term).filter(|it| it.0 == Op::FMul && may_regroup(flags & it.1));
        let ((_, first_flags, [a, b]), (_, second_flags, [c, d])) = (product(terms[0])?, product(terms[1])?);
        let pairings = [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]];
        let [common, first, _, second] = pairings.into_iter().find(|it| it[0] == it[2])?;
        let flags =
            Some(flags & first_flags & second_flags).filter(|_| terms.iter().all(|&it| self.has_one_use(it)))?;
        let sum = self.make(op, flags, &[first, second], ty);
        Some(self.make(Op::FMul, flags, &[sum, common], ty))
    }

    /// `(x * c) * d` as `x * (c * d)`, if that product is an ordinary number.
    pub(super) fn gather_factors(&mut self, flags: Flags, product: Value, factor: Value, ty: Type) -> Option<Value> {
        let outer =
            self.at.scalar(factor).filter(|_| flags.has(Flags::REASSOC) && matches!(ty, Type::F32 | Type::F64))?;
        let (Op::FMul, own, [x, inner]) = self.parts(product)? else { return None };
        let both = Op::FMul.evaluate(&[self.at.scalar(inner)?, outer], ty)?;
        let both = (own.has(Flags::REASSOC) && is_normal(both.to_f64(), ty)).then(|| self.value_of(both))?;
        Some(self.make(Op::FMul, flags & own, &[x, both], ty))
    }

    /// A minimum, a maximum or a magnitude that is written as a choice. They differ on NaNs and in the sign of zero.
    pub(super) fn float_choice(&mut self, flags: Flags, [test, yes, no]: [Value; 3], ty: Type) -> Option<Value> {
        use FloatCond::*;
        let (Op::FCmp(cond), _, [a, b]) = self.parts(test).filter(|_| flags.has(Flags::NSZ))? else { return None };
        let (lesser, greater) = match cond {
            _ if !self.flags(test).has(Flags::NNAN) || !matches!(ty, Type::F32 | Type::F64) => return None,
            Olt | Ole | Ult | Ule => (a, b),
            Ogt | Oge | Ugt | Uge => (b, a),
            _ => return None,
        };
        let negates = |it: Value, x: Value| matches!(self.parts(it), Some((Op::FNeg, _, [operand])) if operand == x);
        let is_zero = |it: Value| self.at.bits(it) == Some(0);
        if is_zero(greater) && no == lesser && negates(yes, no) {
            return Some(self.unary(Op::FAbs, no, ty));
        }
        if is_zero(lesser) && yes == greater && negates(no, yes) {
            return Some(self.unary(Op::FAbs, yes, ty));
        }
        let op = [((lesser, greater), Op::MinNum), ((greater, lesser), Op::MaxNum)]
            .into_iter()
            .find(|it| it.0 == (yes, no))?
            .1;
        Some(self.binary(op, a, b))
    }
}

fn is_normal(value: f64, ty: Type) -> bool {
    if ty == Type::F32 { (value as f32).is_normal() } else { value.is_normal() }
}
