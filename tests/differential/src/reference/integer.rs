//! Integers of any width. Operations are done exactly, and the caller wraps their results.

use std::cmp::Ordering;

use num_traits::{Signed, ToPrimitive, Zero};

use super::Bits;

/// An integer in both of its readings.
#[derive(Clone, Debug)]
pub struct Int {
    pub unsigned: Bits,
    pub signed: Bits,
    pub width: u32,
}

pub fn power(exponent: u32) -> Bits {
    Bits::from(1) << exponent
}

/// The low bits of a number in two's complement.
pub fn wrap(number: Bits, width: u32) -> Bits {
    if !number.is_negative() && number.bits() <= width.into() { number } else { number & (power(width) - 1) }
}

impl Int {
    pub fn new(number: Bits, width: u32) -> Self {
        let unsigned = wrap(number, width);
        let signed = if unsigned.bit((width - 1).into()) { &unsigned - power(width) } else { unsigned.clone() };
        Self { unsigned, signed, width }
    }

    pub fn read(&self, signed: bool) -> &Bits {
        if signed { &self.signed } else { &self.unsigned }
    }

    fn amount(&self) -> Option<u32> {
        self.unsigned.to_u32().filter(|&amount| amount < self.width)
    }

    /// The divisor, unless dividing by it is undefined.
    fn dividing(&self, dividend: &Self, signed: bool) -> Option<&Bits> {
        let overflows = signed && self.signed == (-1).into() && dividend.signed == -power(self.width - 1);
        (!self.unsigned.is_zero() && !overflows).then(|| self.read(signed))
    }

    fn bits(&self) -> impl DoubleEndedIterator<Item = bool> {
        (0..self.width).map(|index| self.unsigned.bit(index.into()))
    }
}

pub fn saturate(number: Bits, width: u32, signed: bool) -> Bits {
    let least = if signed { -power(width - 1) } else { Bits::ZERO };
    let greatest = &least + power(width) - 1;
    number.clamp(least, greatest)
}

/// The result of an operation that can wrap, on the signed or the unsigned readings of its operands.
pub fn exact(name: &str, a: &Int, b: &Int, signed: bool) -> Option<Bits> {
    match name {
        "add" => Some(a.read(signed) + b.read(signed)),
        "sub" => Some(a.read(signed) - b.read(signed)),
        "mul" => Some(a.read(signed) * b.read(signed)),
        "shl" => Some(a.read(signed) << b.amount()?),
        _ => None,
    }
}

pub fn overflows(name: &str, a: &Int, b: &Int, signed: bool) -> bool {
    exact(name, a, b, signed).is_none_or(|result| saturate(result.clone(), a.width, signed) != result)
}

fn saturating(name: &str, a: &Int, b: &Int, signed: bool) -> Option<Bits> {
    Some(saturate(exact(name, a, b, signed)?, a.width, signed))
}

pub type Binary = (&'static str, fn(&Int, &Int) -> Option<Bits>);

/// A name that starts with `@` is an intrinsic's.
pub const BINARY: &[Binary] = &[
    ("add", |a, b| exact("add", a, b, false)),
    ("sub", |a, b| exact("sub", a, b, false)),
    ("mul", |a, b| exact("mul", a, b, false)),
    ("shl", |a, b| exact("shl", a, b, false)),
    ("and", |a, b| Some(&a.unsigned & &b.unsigned)),
    ("or", |a, b| Some(&a.unsigned | &b.unsigned)),
    ("xor", |a, b| Some(&a.unsigned ^ &b.unsigned)),
    ("lshr", |a, b| Some(&a.unsigned >> b.amount()?)),
    ("ashr", |a, b| Some(&a.signed >> b.amount()?)),
    ("udiv", |a, b| Some(&a.unsigned / b.dividing(a, false)?)),
    ("urem", |a, b| Some(&a.unsigned % b.dividing(a, false)?)),
    ("sdiv", |a, b| Some(&a.signed / b.dividing(a, true)?)),
    ("srem", |a, b| Some(&a.signed % b.dividing(a, true)?)),
    ("@umin", |a, b| Some((&a.unsigned).min(&b.unsigned).clone())),
    ("@umax", |a, b| Some((&a.unsigned).max(&b.unsigned).clone())),
    ("@smin", |a, b| Some((&a.signed).min(&b.signed).clone())),
    ("@smax", |a, b| Some((&a.signed).max(&b.signed).clone())),
    ("@uadd.sat", |a, b| saturating("add", a, b, false)),
    ("@usub.sat", |a, b| saturating("sub", a, b, false)),
    ("@ushl.sat", |a, b| saturating("shl", a, b, false)),
    ("@sadd.sat", |a, b| saturating("add", a, b, true)),
    ("@ssub.sat", |a, b| saturating("sub", a, b, true)),
    ("@sshl.sat", |a, b| saturating("shl", a, b, true)),
];

/// The name of an intrinsic, the arguments after its operand, and its result.
pub type Unary = (&'static str, &'static str, fn(&Int) -> Option<Bits>);

pub const UNARY: &[Unary] = &[
    ("abs", ", i1 false", |a| Some(a.signed.abs())),
    ("abs", ", i1 true", |a| (a.signed != -&a.unsigned || a.unsigned.bits() == 0).then(|| a.signed.abs())),
    ("ctpop", "", |a| Some(a.bits().filter(|&bit| bit).count().into())),
    ("ctlz", ", i1 false", |a| Some(a.bits().rev().take_while(|&bit| !bit).count().into())),
    ("cttz", ", i1 false", |a| Some(a.bits().take_while(|&bit| !bit).count().into())),
    ("ctlz", ", i1 true", |a| a.bits().rev().position(|bit| bit).map(Bits::from)),
    ("cttz", ", i1 true", |a| a.bits().position(|bit| bit).map(Bits::from)),
    ("bitreverse", "", |a| Some(a.bits().fold(Bits::ZERO, |bits, bit| bits << 1 | Bits::from(bit)))),
    ("bswap", "", |a| {
        let bytes: Vec<u8> = super::to_bytes(&a.unsigned, a.width as usize / 8).into_iter().rev().collect();
        a.width.is_multiple_of(16).then(|| super::from_bytes(&bytes))
    }),
];

pub const PREDICATES: &[&str] = &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];

pub fn compare(predicate: &str, a: &Int, b: &Int) -> bool {
    let signed = predicate.starts_with('s');
    relation_holds(&predicate[predicate.len() - 2..], a.read(signed).cmp(b.read(signed)))
}

pub fn relation_holds(relation: &str, order: Ordering) -> bool {
    match order {
        Ordering::Less => matches!(relation, "lt" | "le" | "ne"),
        Ordering::Equal => matches!(relation, "le" | "eq" | "ge"),
        Ordering::Greater => matches!(relation, "ge" | "gt" | "ne"),
    }
}

pub fn funnel_shift(high: &Int, low: &Int, amount: &Int, left: bool) -> Option<Bits> {
    let amount = (&amount.unsigned % high.width).to_u32()?;
    Some((&high.unsigned << high.width | &low.unsigned) >> if left { high.width - amount } else { amount })
}

pub fn edges(width: u32) -> Vec<Bits> {
    let (sign, middle) = (power(width - 1), power(width / 2));
    let noise = (0..4).fold(Bits::ZERO, |bits, round| bits << 64 | Bits::from(0x9e37_79b9_7f4a_7c15_u64 >> round));
    let small = [0, 1, 2, 7, -1, -2, i64::from(width) - 1, width.into(), i64::from(width) / 2].map(Bits::from);
    let large = [&sign - 1, &sign + 1, sign, &middle - 1, middle, !&noise, noise];
    let mut edges: Vec<Bits> = small.into_iter().chain(large).map(|number| wrap(number, width)).collect();
    edges.sort();
    edges.dedup();
    edges
}
