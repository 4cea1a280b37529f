//! The range of an instruction's result, from those of its operands.

use ptx_ir::bits::{mask, sign_extend};
use ptx_ir::{Flags, Inst, IntCond, Op};

use super::range::up_to;
use super::{Known, MAX_PHI_OPERANDS, Range};
use crate::target::Intrinsic;

impl Known<'_> {
    pub(super) fn of_result(&self, inst: Inst, width: u32, depth: u32) -> Option<Range> {
        let (func, op) = (self.func, self.func.op(inst));
        let args = func.args(inst);
        let operand = |index: usize| self.operand(args[index], depth);
        let from = args.first().map_or(0, |&first| func.ty(first).bits());
        let between = |least: i64, greatest: i64| Range::between(least.into(), greatest.into(), width, true);
        let amount =
            || func.bits(func.args(inst)[1]).filter(|&amount| amount < width.into()).map(|amount| amount as u32);
        // A GPU's division by zero gives any number.
        let divisor = || Some(operand(1)).filter(|it| it.least > 0 || it.is_natural() && self.ranges.trusts_flags);
        Some(match op {
            Op::Intrinsic(number, _) => match Range::of_ones(mask(Intrinsic(number).result_bits().into()), width) {
                range if range.is_natural() => Range {
                    least: Intrinsic(number).is_positive().into(),
                    greatest: range.greatest - i64::from(Intrinsic(number).is_index()),
                    ..range
                },
                range => range,
            },
            Op::Ctlz | Op::Cttz if width > 16 && self.is_not_zero(args[0]) => between(0, i64::from(from) - 1),
            Op::CtPop | Op::Ctlz | Op::Cttz if width > 16 => between(0, from.into()),
            Op::Load(access) if access.narrow_bits > 0 && access.signed => {
                Range { ones: mask(width), ..Range::full(access.narrow_bits.into()) }
            }
            Op::Load(access) if access.narrow_bits > 0 => Range::of_ones(mask(access.narrow_bits.into()), width),
            _ if from > 64 => return None,
            Op::Add | Op::Sub | Op::Mul | Op::Shl => {
                let (a, b) = (operand(0), operand(1));
                let (low_a, low_b) = (a.ones.trailing_zeros(), b.ones.trailing_zeros());
                let exact = Range::exact(op, a, b);
                let range = exact
                    .map_or(Range::full(width), |it| Range::between(it.0, it.1, width, self.has(inst, Flags::NSW)));
                match (op, amount()) {
                    (Op::Shl, Some(amount)) => Range { ones: a.ones << amount & mask(width), ..range },
                    (Op::Shl, None) => range.with_low_zeros(low_a),
                    (Op::Mul, _) => range.with_low_zeros(low_a + low_b),
                    (Op::Sub, _) if self.has(inst, Flags::NSW) && self.is_known(IntCond::Sge, args[0], args[1]) => {
                        Range { least: range.least.max(0), greatest: range.greatest.max(0), ..range }
                    }
                    (Op::Add, _)
                        if !range.is_natural()
                            && let Some(bounds) = self.index_in_window(inst, depth) =>
                    {
                        range.within(bounds)
                    }
                    _ => range.with_low_zeros(low_a.min(low_b)),
                }
            }
            Op::MulWideS | Op::MulWideU => {
                let (a, b) = (operand(0), operand(1));
                let is_signed = op == Op::MulWideS || a.is_natural() && b.is_natural();
                Range::exact(Op::Mul, a, b).filter(|_| is_signed).map(|it| Range::between(it.0, it.1, width, false))?
            }
            Op::And => Range::of_ones(operand(1).ones & operand(0).ones, width),
            Op::Or | Op::Xor => Range::of_ones(operand(0).ones | operand(1).ones, width),
            Op::LShr => Range::of_ones(amount().map_or(up_to(operand(0).ones), |by| operand(0).ones >> by), width),
            Op::AShr => amount().map(|by| between(operand(0).least >> by, operand(0).greatest >> by))?,
            Op::UDiv => match (operand(0), divisor()?) {
                (a, b) if a.is_natural() => between(0, a.greatest / b.least.max(1)),
                (a, b) => Range::of_ones(up_to(a.ones / b.least.max(1) as u64), width),
            },
            Op::SDiv => match (operand(0), divisor()) {
                (a, Some(b)) => between(a.least.min(0) / b.least.max(1), a.greatest.max(0) / b.least.max(1)),
                (a, None) if a.is_natural() && self.ranges.trusts_flags => between(-a.greatest, a.greatest),
                _ => return None,
            },
            Op::URem => divisor().map(|b| between(0, (b.greatest - 1).max(0)))?,
            Op::SRem => {
                let most = (divisor()?.greatest - 1).max(0);
                between(if operand(0).is_natural() { 0 } else { -most }, most)
            }
            Op::SMin => between(operand(0).least.min(operand(1).least), operand(0).greatest.min(operand(1).greatest)),
            Op::SMax => between(operand(0).least.max(operand(1).least), operand(0).greatest.max(operand(1).greatest)),
            Op::UMin => Range::of_ones(up_to(operand(0).ones.min(operand(1).ones)), width),
            Op::UMax => operand(0).or(operand(1)),
            Op::Select => operand(1).or(operand(2)),
            Op::ZExt => match operand(0) {
                a if a.is_natural() => a,
                a if self.has(inst, Flags::NNEG) => Range { least: 0, greatest: a.greatest.max(0), ones: a.ones },
                a => Range::of_ones(a.ones, width),
            },
            Op::SExt => {
                Some(operand(0)).map(|a| Range { ones: sign_extend(a.ones, from) as u64 & mask(width), ..a })?
            }
            Op::Trunc => match operand(0) {
                a if a.fits(width) => Range { ones: a.ones & mask(width), ..a },
                a => Range::of_ones(a.ones, width),
            },
            Op::Phi if func.args(inst).len() <= MAX_PHI_OPERANDS => self.of_phi(inst, width, depth)?,
            _ => return None,
        })
    }
}
