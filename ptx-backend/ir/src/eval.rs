//! What integer operations give on constants of up to 64 bits. Operands are zero-extended; results may have excess bits.

use super::{IntCond, Op};

pub fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

pub fn sign_extend(bits: u64, width: u32) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

pub fn int_unary(op: Op, a: u64, width: u32) -> Option<u64> {
    Some(match op {
        Op::Trunc | Op::ZExt => a,
        Op::SExt => sign_extend(a, width) as u64,
        Op::Abs => sign_extend(a, width).unsigned_abs(),
        Op::CtPop => a.count_ones().into(),
        Op::Ctlz => (a.leading_zeros() - (64 - width)).into(),
        Op::Cttz => a.trailing_zeros().min(width).into(),
        Op::BSwap => a.swap_bytes() >> (64 - width),
        Op::BitReverse => a.reverse_bits() >> (64 - width),
        _ => return None,
    })
}

/// A shift by the width or more shifts everything out, as PTX's does.
pub fn int_binary(op: Op, a: u64, b: u64, width: u32) -> Option<u64> {
    let (x, y) = (sign_extend(a, width), sign_extend(b & mask(width), width));
    let (unsigned_product, signed_product) = (u128::from(a) * u128::from(b), i128::from(x) * i128::from(y));
    Some(match op {
        Op::Add | Op::PtrAdd => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul | Op::MulWideU => a.wrapping_mul(b),
        Op::MulWideS => signed_product as u64,
        Op::MulHiU => (unsigned_product >> width) as u64,
        Op::MulHiS => (signed_product >> width) as u64,
        Op::UDiv => a.checked_div(b)?,
        Op::URem => a.checked_rem(b)?,
        Op::SDiv => x.checked_div(y)? as u64,
        Op::SRem => x.checked_rem(y)? as u64,
        Op::Shl => a.unbounded_shl(b.min(64) as u32),
        Op::LShr => a.unbounded_shr(b.min(64) as u32),
        Op::AShr => (x >> b.min(63)) as u64,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::SMin => x.min(y) as u64,
        Op::SMax => x.max(y) as u64,
        Op::UMin => a.min(b),
        Op::UMax => a.max(b),
        Op::ICmp(cond) => holds(cond, if cond.is_signed() { x.cmp(&y) } else { a.cmp(&b) }).into(),
        _ => return None,
    })
}

pub fn holds(cond: IntCond, order: std::cmp::Ordering) -> bool {
    match cond {
        IntCond::Eq => order.is_eq(),
        IntCond::Ne => order.is_ne(),
        IntCond::Ugt | IntCond::Sgt => order.is_gt(),
        IntCond::Uge | IntCond::Sge => order.is_ge(),
        IntCond::Ult | IntCond::Slt => order.is_lt(),
        IntCond::Ule | IntCond::Sle => order.is_le(),
    }
}
