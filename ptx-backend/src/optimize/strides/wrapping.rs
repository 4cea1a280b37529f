//! The distance between two indices of 32 bits that are written alike, as it wraps. That needs no flags.

use ptx_ir::{Cursor, Function, Op, Type, Value};

const MAX_DEPTH: u32 = 6;

/// `scale` times the product of the factors, plus `constant`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Distance {
    factors: [Option<Value>; 3],
    scale: i32,
    constant: i32,
}

impl Distance {
    /// `to - from`, if that is no constant.
    pub fn between(func: &Function, from: Value, to: Value) -> Option<Self> {
        Self::within(func, from, to, MAX_DEPTH).filter(|it| it.scale != 0)
    }

    pub fn emit(self, at: &mut Cursor) -> Value {
        let scale = at.number(Type::I32, self.scale.into());
        let product = self.factors.into_iter().flatten().fold(scale, |product, factor| at.mul(factor, product));
        at.add(product, self.constant)
    }

    fn within(func: &Function, from: Value, to: Value, depth: u32) -> Option<Self> {
        let [(from, from_scale, from_constant), (to, to_scale, to_constant)] = [from, to].map(|it| linear(func, it));
        let constant = Self { constant: to_constant.wrapping_sub(from_constant), ..Self::default() };
        if from == to {
            return Self::of(to).times(to_scale.wrapping_sub(from_scale)).plus(constant);
        }
        let depth = depth.checked_sub(1).filter(|_| from_scale == to_scale)?;
        let apart = |from: Value, to: Value| Self::within(func, from, to, depth);
        let distance = match (parts(func, from), parts(func, to)?) {
            (_, (Op::Add, [a, b])) if a == from || b == from => Self::of(if a == from { b } else { a }),
            (Some((Op::Sub, [a, b])), (Op::Sub, [c, d])) => apart(a, c)?.plus(apart(d, b)?)?,
            (Some((Op::Add, [a, b])), (Op::Add, [c, d])) => {
                let [c, d] = if a == d || b == c { [d, c] } else { [c, d] };
                apart(a, c)?.plus(apart(b, d)?)?
            }
            (Some((Op::Mul, [a, b])), (Op::Mul, [c, d])) => {
                let pairings = [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]];
                let [common, from, _, to] = pairings.into_iter().find(|it| it[0] == it[2])?;
                apart(from, to)?.times_value(common)?
            }
            _ => return None,
        };
        distance.times(to_scale).plus(constant)
    }

    fn of(value: Value) -> Self {
        Self { factors: [Some(value), None, None], scale: 1, constant: 0 }
    }

    fn plus(self, other: Self) -> Option<Self> {
        let product = if self.scale == 0 { other } else { Some(self).filter(|_| other.scale == 0)? };
        Some(Self { constant: self.constant.wrapping_add(other.constant), ..product })
    }

    fn times(self, number: i32) -> Self {
        Self { scale: self.scale.wrapping_mul(number), constant: self.constant.wrapping_mul(number), ..self }
    }

    fn times_value(mut self, value: Value) -> Option<Self> {
        if self.scale == 0 {
            return Some(Self::of(value).times(self.constant));
        }
        *self.factors.iter_mut().find(|it| it.is_none()).filter(|_| self.constant == 0)? = Some(value);
        Some(self)
    }
}

fn parts(func: &Function, value: Value) -> Option<(Op, [Value; 2])> {
    let inst = func.producer(value)?;
    Some((func.arithmetic_op(inst), func.args(inst).try_into().ok()?))
}

/// A value as another, times a constant, plus a constant.
fn linear(func: &Function, value: Value) -> (Value, i32, i32) {
    let (scaled, constant) = match parts(func, value) {
        Some((Op::Add, [scaled, added])) if let Some(constant) = func.signed(added) => (scaled, constant),
        _ => (value, 0),
    };
    let (base, scale) = func.times_constant(scaled);
    (base, scale as i32, constant as i32)
}
