//! Tells whether two growing addresses stay a constant apart, as those of a loop that came unrolled do.

use ptx_ir::{Function, Op, Value};
use smallvec::SmallVec;

use super::induction::{Extension, Growth, constant};

/// A value or a counter, perhaps times a value.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Term {
    start: (Value, Extension),
    step: Option<(Value, Extension)>,
    factor: Option<(Value, Extension)>,
}

#[derive(Default)]
struct Sum {
    terms: SmallVec<[(Term, i64); 8]>,
    constant: i64,
}

pub(super) fn between(func: &Function, from: &Growth, to: &Growth) -> Option<i64> {
    let mut difference = Sum::default();
    difference.add(func, to, None, 1)?;
    let used = difference.terms.len();
    difference.add(func, from, None, -1)?;
    // A term that cancels within `from` may still make it poison.
    (difference.terms.len() == used && difference.terms.iter().all(|it| it.1 == 0)).then_some(difference.constant)
}

impl Sum {
    fn add(&mut self, func: &Function, growth: &Growth, factor: Option<(Value, Extension)>, scale: i64) -> Option<()> {
        let term = match *growth {
            Growth::Fixed(value, extension) => match constant(func, value, extension).filter(|_| factor.is_none()) {
                Some(number) => {
                    self.constant = self.constant.wrapping_add(number.wrapping_mul(scale));
                    return Some(());
                }
                None => Term { start: (value, extension), step: None, factor },
            },
            Growth::Counter { start, step, extension, step_extension } => {
                Term { start: (start, extension), step: Some((step, step_extension)), factor }
            }
            Growth::Index(_) => return None,
            Growth::Cast(.., ref pointer) => return self.add(func, pointer, factor, scale),
            Growth::Operation(op, ref parts) => {
                let (factor, times) = match (op, &parts[1]) {
                    (Op::Shl, &Growth::Fixed(amount, _)) => (factor, 1 << func.bits(amount)?),
                    (Op::Mul, &Growth::Fixed(by, extension)) => match constant(func, by, extension) {
                        Some(times) => (factor, times),
                        None => (Some(factor.is_none().then_some((by, extension))?), 1),
                    },
                    (_, second) => {
                        self.add(func, second, factor, if op == Op::Sub { scale.wrapping_neg() } else { scale })?;
                        (factor, 1)
                    }
                };
                return self.add(func, &parts[0], factor, scale.wrapping_mul(times));
            }
        };
        match self.terms.iter_mut().find(|it| it.0 == term) {
            Some(known) => known.1 = known.1.wrapping_add(scale),
            None => self.terms.push((term, scale)),
        }
        Some(())
    }
}
