//! Operations that need a routine or a long expansion: `frem`, all arithmetic on `fp128`, and division and conversion
//! of integers wider than a register.

use ptx_ir::fault::Result;
use ptx_ir::shorthand::Format;
use ptx_ir::*;

use super::Lowerer;
use super::float::widened;

impl Lowerer<'_> {
    /// What is written in place of an instruction is looked at in its turn.
    pub(super) fn call_routines(&mut self) -> Result<()> {
        for index in 0..self.at.layout.len() {
            let block = self.at.layout[index];
            let mut next = self.at.first(block);
            while let Some(inst) = next {
                next = self.at.next(inst);
                let (Some(&first), Some(result)) = (self.at.args(inst).first(), self.at.results(inst).next()) else {
                    continue;
                };
                let (from, to, prev) = (self.at.ty(first), self.at.ty(result), self.at.prev(inst));
                if from.bits().max(to.bits()) <= 64 && self.at.op(inst) != Op::FRem {
                    continue;
                }
                self.go_to(inst);
                if let Some(value) = self.expand_wide(inst, from, to) {
                    self.at.replace_inst(inst, value);
                    next = prev.map_or(self.at.first(block), |prev| self.at.next(prev));
                }
            }
        }
        Ok(())
    }

    fn expand_wide(&mut self, inst: Inst, from: Type, to: Type) -> Option<Value> {
        let (op, args) = (self.at.op(inst), smallvec::SmallVec::<[Value; 3]>::from_slice(self.at.args(inst)));
        Some(match op {
            Op::FRem if self.target.is_legal(op, from, to) => return None,
            Op::FRem => self.remainder(self.at.flags(inst), args[0], args[1]),
            Op::UDiv | Op::URem => self.divide(args[0], args[1], op == Op::URem),
            Op::SDiv | Op::SRem => {
                let [a, b] = [args[0], args[1]].map(|it| self.magnitude(it));
                let magnitude = self.divide(a, b, op == Op::SRem);
                let sign = if op == Op::SRem { args[0] } else { self.at.xor(args[0], args[1]) };
                let is_negative = self.at.is_negative(sign);
                self.at.negate_if(is_negative, magnitude)
            }
            Op::FpToSi | Op::FpToUi => self.float_to_int(args[0], to, op == Op::FpToSi),
            Op::SiToFp | Op::UiToFp => self.int_to_float(args[0], to, op == Op::SiToFp),
            Op::FpExt => {
                let double = self.at.resize_float(args[0], Type::F64);
                self.call_routine_for("extend", &[double], to)
            }
            Op::FpTrunc => {
                let to_odd = self.at.int(Type::I32, (to != Type::F64).into());
                let double = self.call_routine_for("narrow", &[args[0], to_odd], Type::F64);
                self.at.resize_float(double, to)
            }
            _ if from == Type::F128 => return self.on_quads(op, &args),
            _ => return None,
        })
    }

    fn magnitude(&mut self, number: Value) -> Value {
        let top = self.at.ty(number).bits() as usize - 1;
        let is_natural = self.at.constant_words(number).is_some_and(|words| words[top / 64] >> (top % 64) == 0);
        if is_natural { number } else { self.at.unary(Op::Abs, number) }
    }

    fn on_quads(&mut self, op: Op, args: &[Value]) -> Option<Value> {
        let name = match op {
            Op::FAdd => "add",
            Op::FMul => "mul",
            Op::FDiv => "div",
            Op::Fma => "fma",
            Op::Sqrt => "sqrt",
            Op::Floor => "floor",
            Op::Ceil => "ceil",
            Op::FTrunc => "trunc",
            Op::RoundEven => "rint",
            Op::MinNum => "min",
            Op::MaxNum => "max",
            Op::FSub => {
                let negated = self.at.unary(Op::FNeg, args[1]);
                return Some(self.at.binary(Op::FAdd, args[0], negated));
            }
            Op::Minimum | Op::Maximum => {
                let number = self.at.value(if op == Op::Minimum { Op::MinNum } else { Op::MaxNum }, args, Type::F128);
                return Some(self.at.propagate_nan(args[0], args[1], number));
            }
            Op::FCmp(cond) => {
                let outcome = self.call_routine_for("compare", args, Type::I32);
                return Some(self.at.test_bits(outcome, cond as u32));
            }
            _ => return None,
        };
        Some(self.call_routine_for(name, args, Type::F128))
    }

    fn remainder(&mut self, flags: Flags, a: Value, b: Value) -> Value {
        let ty = self.at.ty(a);
        let (a, b) = (widened(&mut self.at, a), widened(&mut self.at, b));
        let wide = self.at.ty(a);
        let remainder = if self.target.is_legal(Op::FRem, wide, wide) {
            self.at.flagged(Op::FRem, flags, &[a, b], wide)
        } else if self.may_approximate(flags) && flags.has(Flags::NINF) {
            let quotient = self.at.flagged(Op::FDiv, flags, &[a, b], wide);
            let whole = self.at.unary(Op::FTrunc, quotient);
            let negated = self.at.unary(Op::FNeg, whole);
            self.at.flagged(Op::Fma, flags, &[negated, b, a], wide)
        } else {
            self.call_routine_for("rem", &[a, b], wide)
        };
        self.at.resize_float(remainder, ty)
    }

    /// The quotient or the remainder of unsigned numbers.
    fn divide(&mut self, dividend: Value, divisor: Value, wants_remainder: bool) -> Value {
        let ty = self.at.ty(dividend);
        let words = self.at.constant_words(divisor).unwrap_or_default();
        if words.iter().map(|word| word.count_ones()).sum::<u32>() == 1 {
            let zeros = words.iter().take_while(|&&word| word == 0).count();
            let place = 64 * zeros as u32 + words[zeros].trailing_zeros();
            let below = self.at.ones(ty, 0..place);
            return if wants_remainder { self.at.and(dividend, below) } else { self.at.lshr(dividend, place) };
        }
        let padded = Type::int(ty.bits().next_multiple_of(64));
        let (dividend, divisor) = (self.at.resize(dividend, padded, false), self.at.resize(divisor, padded, false));
        let result = if padded == Type::I128 {
            let quotient = self.call_routine("divide_u128", &[dividend, divisor], padded).expect("it has a result");
            let covered = wants_remainder.then(|| self.at.mul(quotient, divisor));
            covered.map_or(quotient, |covered| self.at.sub(dividend, covered))
        } else {
            self.divide_in_memory(dividend, divisor, wants_remainder)
        };
        self.at.resize(result, ty, false)
    }

    fn divide_in_memory(&mut self, dividend: Value, divisor: Value, wants_remainder: bool) -> Value {
        let (ty, access) = (self.at.ty(dividend), Access::aligned(Align::of(8)));
        let (bytes, zero) = (i64::from(ty.bytes()), self.at.int(ty, 0));
        let slot = self.at.slots.push(SlotData { size: 3 * bytes as u64, align: access.align });
        let places = [0, bytes, 2 * bytes].map(|offset| self.at.address(Type::PTR, Base::Slot(slot), offset));
        for (place, value) in places.into_iter().zip([dividend, zero, divisor]) {
            self.at.store(place, value, access);
        }
        let count = self.at.int(Type::I64, bytes as u64 / 8);
        self.call_routine("divide_words", &[places[0], count, places[1], count, places[2], count], Type::VOID);
        self.at.load(ty, places[usize::from(wants_remainder)], access)
    }

    /// Shifts the significand by the exponent. A number that does not fit gives poison, so needs no thought.
    fn float_to_int(&mut self, x: Value, to: Type, signed: bool) -> Value {
        let (from, at) = (self.at.ty(x), &mut self.at);
        let (format, wide) = (Format::of(from), Type::int(from.bits().max(to.bits())));
        let magnitude = at.magnitude_bits(x);
        let (mask, leading) =
            (at.ones(from.as_int(), 0..format.fraction), at.encoded(from.as_int(), 1 << format.fraction));
        let fraction = at.and(magnitude, mask);
        let significand = at.or(fraction, leading);
        let field = at.lshr(magnitude, format.fraction);
        let field = at.resize(field, Type::I32, false);
        let left = at.sub(field, format.bias + format.fraction as i32);
        let right = at.neg(left);
        let mut whole = at.resize(significand, wide, false);
        for (op, amount) in [(Op::LShr, right), (Op::Shl, left)] {
            let amount = at.clamp(amount, 0, wide.bits() - 1);
            let amount = at.resize(amount, wide, false);
            whole = at.arithmetic(op, whole, amount);
        }
        let whole = at.resize(whole, to, false);
        if !signed {
            return whole;
        }
        let bits = at.bits_of(x);
        let is_negative = at.is_negative(bits);
        at.negate_if(is_negative, whole)
    }

    /// Keeps the leading bits, rounded to odd, converts those, and scales the result.
    fn int_to_float(&mut self, number: Value, to: Type, signed: bool) -> Value {
        let magnitude = if signed { self.magnitude(number) } else { number };
        let (kept, holder, wide) = match to.bits() {
            16 => (24, Type::I32, Type::F32),
            128 => (128, Type::I128, to),
            _ => (64, Type::I64, to),
        };
        let at = &mut self.at;
        let (top, excess) = if at.ty(number).bits() <= kept {
            (magnitude, at.int(Type::I32, 0))
        } else {
            let excess = at.excess_bits(magnitude, kept);
            (at.shift_sticky(Op::LShr, magnitude, excess), excess)
        };
        let top = at.resize(top, holder, false);
        let scaled = if to == Type::F128 {
            self.call_routine("scale_u128", &[top, excess], to).expect("it has a result")
        } else {
            let exponent = at.arithmetic(Op::SMin, excess, Format::of(wide).bias + 1);
            let (converted, factor) = (at.value(Op::UiToFp, &[top], wide), at.exp2_of_int(wide, exponent));
            at.binary(Op::FMul, converted, factor)
        };
        let mut result = self.at.resize_float(scaled, to);
        if signed {
            let (is_negative, negated) = (self.at.is_negative(number), self.at.unary(Op::FNeg, result));
            result = self.at.select(is_negative, negated, result);
        }
        result
    }
}
