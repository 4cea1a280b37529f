//! Binary floating-point formats as integers: taking a number apart, and rounding one into shape.

#[derive(Clone, Copy)]
pub struct Format {
    /// The bits after the leading one.
    pub fraction: u32,
    pub bias: i32,
}

/// The number `significand * 2^exponent`. If it is inexact, the lowest bit is set and lies below where it is rounded.
#[derive(Clone, Copy)]
pub struct Number {
    pub negative: bool,
    pub significand: u128,
    pub exponent: i32,
}

impl Number {
    /// The same number, not zero, with its leading one at a bit that is no lower.
    pub fn leading_at(self, bit: u32) -> Self {
        let shift = self.significand.leading_zeros() - (127 - bit);
        Self { significand: self.significand << shift, exponent: self.exponent - shift as i32, ..self }
    }
}

/// Sets the lowest bit if a one is lost.
pub fn shift_sticky(value: u128, amount: u32) -> u128 {
    let kept = value.unbounded_shr(amount);
    kept | u128::from(kept.unbounded_shl(amount) != value)
}

impl Format {
    pub const DOUBLE: Self = Self { fraction: 52, bias: 1023 };
    pub const QUAD: Self = Self { fraction: 112, bias: 16383 };

    pub const fn sign(self) -> u128 {
        (2 * self.bias as u128 + 2) << self.fraction
    }

    pub const fn infinity(self) -> u128 {
        self.sign() - (1 << self.fraction)
    }

    pub const fn nan(self) -> u128 {
        self.infinity() | 1 << (self.fraction - 1)
    }

    /// That of the last place of the subnormal numbers.
    const fn least_exponent(self) -> i32 {
        1 - self.bias - self.fraction as i32
    }

    pub fn magnitude(self, bits: u128) -> u128 {
        bits & (self.sign() - 1)
    }

    /// Of a finite number.
    #[inline(always)]
    pub fn unpack(self, bits: u128) -> Number {
        let steps = ((self.magnitude(bits) >> self.fraction) as u32).saturating_sub(1);
        Number {
            negative: bits & self.sign() != 0,
            significand: self.magnitude(bits) - (u128::from(steps) << self.fraction),
            exponent: self.least_exponent() + steps as i32,
        }
    }

    /// To the nearest, with ties to even, or else `to_odd`.
    #[inline(always)]
    pub fn round(self, number: Number, to_odd: bool) -> u128 {
        let sign = if number.negative { self.sign() } else { 0 };
        if number.significand == 0 {
            return sign;
        }
        let Number { significand, exponent, .. } = number.leading_at(127);
        let last_place = (exponent + 127 - self.fraction as i32).max(self.least_exponent());
        let steps = last_place - self.least_exponent();
        if steps >= 2 * self.bias {
            return sign | self.infinity();
        }
        let with_guards = shift_sticky(significand, (last_place - exponent - 2) as u32);
        let (kept, guards) = (with_guards >> 2, with_guards & 3);
        let rounded = if to_odd { kept | u128::from(guards != 0) } else { kept + u128::from(guards + (kept & 1) > 2) };
        // The leading one, and any carry from rounding, add to the exponent.
        sign | (((steps as u128) << self.fraction) + rounded)
    }

    #[inline(always)]
    pub fn convert(self, bits: u128, to: Self, to_odd: bool) -> u128 {
        let sign = if bits & self.sign() != 0 { to.sign() } else { 0 };
        let Some(payload) = self.magnitude(bits).checked_sub(self.infinity()) else {
            return to.round(self.unpack(bits), to_odd);
        };
        sign | if payload == 0 {
            to.infinity()
        } else {
            to.nan() | payload << (128 - self.fraction) >> (128 - to.fraction)
        }
    }
}
