//! Takes an address apart by its flags, which hold for the earlier of two because it has been accessed.

use ptx_ir::{Flags, Function, Op, Type, Value};
use smallvec::SmallVec;

const MAX_TERMS: usize = 8;
const MAX_DEPTH: u32 = 8;

/// A value or the product of two, each as a signed number, and a factor.
type Term = ((Value, Option<Value>), i64);

#[derive(Default)]
pub(super) struct Sum {
    terms: SmallVec<[Term; MAX_TERMS]>,
    pub constant: i64,
}

impl Sum {
    pub fn of(func: &Function, address: Value) -> Self {
        let mut sum = Self::default();
        sum.add(func, address, 1, MAX_DEPTH);
        sum
    }

    fn add(&mut self, func: &Function, value: Value, factor: i64, depth: u32) {
        if let Some(constant) = func.signed(value) {
            self.constant = self.constant.wrapping_add(constant.wrapping_mul(factor));
            return;
        }
        let parts = exact_parts(func, value).filter(|_| depth > 0 && self.terms.len() < MAX_TERMS);
        let mut add = |part: Value, times: i64| self.add(func, part, factor.wrapping_mul(times), depth - 1);
        match parts.map(|(op, a, b)| (op, a, b, func.signed(b))) {
            Some((Op::SExt, a, ..)) => add(a, 1),
            Some((Op::Add, a, b, _)) => [a, b].into_iter().for_each(|part| add(part, 1)),
            Some((Op::Sub, a, b, _)) => [(a, 1), (b, -1)].into_iter().for_each(|(part, sign)| add(part, sign)),
            Some((Op::Mul, a, _, Some(times))) => add(a, times),
            Some((Op::Shl, a, _, Some(amount @ 0..31))) => add(a, 1 << amount),
            Some((Op::Mul, a, b, None)) => {
                let [(a, more_a), (b, more_b)] = [a, b].map(|it| without_constant(func, it));
                self.add_term((a.min(b), Some(a.max(b))), factor);
                self.add_term((b, None), factor.wrapping_mul(more_a));
                self.add_term((a, None), factor.wrapping_mul(more_b));
                self.constant = self.constant.wrapping_add(factor.wrapping_mul(more_a).wrapping_mul(more_b));
            }
            _ => self.add_term((value, None), factor),
        }
    }

    fn add_term(&mut self, product: (Value, Option<Value>), factor: i64) {
        match self.terms.iter_mut().find(|term| term.0 == product) {
            Some(term) => term.1 = term.1.wrapping_add(factor),
            None => self.terms.push((product, factor)),
        }
    }

    /// The one term in which the sums differ, if that is a multiple of an integer.
    pub fn stride_from(&self, func: &Function, earlier: &Self) -> Option<(Value, i64)> {
        let mut difference = Self { terms: self.terms.clone(), constant: 0 };
        earlier.terms.iter().for_each(|&(product, factor)| difference.add_term(product, factor.wrapping_neg()));
        difference.terms.retain(|term| term.1 != 0);
        match difference.terms[..] {
            [((value, None), factor)] if func.ty(value).is_int() && func.ty(value).bits() <= 64 => {
                Some((value, factor))
            }
            _ => None,
        }
    }
}

/// The operation and operands of a value that, extended by its sign, is that operation on its extended operands.
pub(super) fn exact_parts(func: &Function, value: Value) -> Option<(Op, Value, Value)> {
    let inst = func.producer(value)?;
    let (op, flags) = (func.op(inst), func.flags(inst));
    match (op, func.args(inst)) {
        (Op::SExt, &[a]) => Some((op, a, a)),
        (Op::ZExt, &[a]) if flags.has(Flags::NNEG) => Some((Op::SExt, a, a)),
        // Numba works out the address in a strided array as an integer.
        (Op::Bitcast, &[a]) if (func.ty(a), func.ty(value)) == (Type::I64, Type::PTR) => Some((Op::SExt, a, a)),
        (Op::PtrAdd, &[a, b]) if func.ty(a).bits() == 64 => Some((Op::Add, a, b)),
        (Op::Or, &[a, b]) if flags.has(Flags::DISJOINT) => Some((Op::Add, a, b)),
        (Op::Add | Op::Sub | Op::Mul | Op::Shl, &[a, b]) if flags.has(Flags::NSW) || func.ty(a) == Type::I64 => {
            Some((op, a, b))
        }
        _ => None,
    }
}

fn without_constant(func: &Function, value: Value) -> (Value, i64) {
    match exact_parts(func, value) {
        Some((Op::SExt, narrow, _)) => without_constant(func, narrow),
        Some((Op::Add, a, b)) => func.signed(b).map_or((value, 0), |constant| (a, constant)),
        _ => (value, 0),
    }
}
