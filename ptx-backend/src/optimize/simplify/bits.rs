//! Which bits of an integer are known to be zero, from the few instructions that lead to it.

use ptx_ir::eval::mask;
use ptx_ir::{Def, Op, Value};

use super::Simplifier;
use crate::target::Intrinsic;

const MAX_DEPTH: u32 = 4;

impl Simplifier<'_> {
    /// The bits that may be one, of an integer of up to 64 bits.
    pub(super) fn possible_ones(&self, value: Value) -> u64 {
        self.possible_ones_within(value, MAX_DEPTH)
    }

    pub(super) fn is_non_negative(&self, value: Value) -> bool {
        self.possible_ones(value) >> (self.at.ty(value).bits() - 1) == 0
    }

    fn possible_ones_within(&self, value: Value, depth: u32) -> u64 {
        let all = mask(self.at.ty(value).bits().min(64));
        let inst = match self.at.def(value) {
            Def::Bits(bits) => return bits,
            Def::Inst(inst) if depth > 0 || self.at.args(inst).is_empty() => inst,
            _ => return all,
        };
        let operand = |index: usize| self.possible_ones_within(self.at.args(inst)[index], depth - 1);
        let amount = || self.at.bits(self.at.args(inst)[1]).map(|amount| amount.min(64) as u32);
        let up_to = |greatest: u64| u64::MAX.unbounded_shr(greatest.leading_zeros());
        let bounded = |combine: fn(u64, u64) -> Option<u64>| match operand(1) {
            second if second == all => all,
            second => combine(operand(0), second).map_or(all, up_to),
        };
        all & match self.at.op(inst) {
            Op::ZExt | Op::Trunc => operand(0),
            Op::SExt => Some(operand(0))
                .filter(|ones| ones.unbounded_shr(self.at.ty(self.at.args(inst)[0]).bits() - 1) == 0)
                .unwrap_or(all),
            Op::Add => bounded(u64::checked_add),
            Op::Mul => bounded(u64::checked_mul),
            Op::And => operand(1) & operand(0),
            Op::Or | Op::Xor => operand(0) | operand(1),
            Op::Select => operand(1) | operand(2),
            Op::Shl => amount().map_or(all, |amount| operand(0).unbounded_shl(amount)),
            Op::LShr if self.at.ty(value).bits() <= 64 => {
                amount().map_or(up_to(operand(0)), |amount| operand(0).unbounded_shr(amount))
            }
            Op::UMin if self.at.ty(value).bits() <= 64 => up_to(operand(0).min(operand(1))),
            Op::CtPop | Op::Ctlz | Op::Cttz => up_to(self.at.ty(self.at.args(inst)[0]).bits().into()),
            Op::Intrinsic(number, _) => mask(Intrinsic(number).result_bits().into()),
            Op::Load(access) if access.narrow_bits > 0 && !access.signed => mask(access.narrow_bits.into()),
            _ => all,
        }
    }
}
