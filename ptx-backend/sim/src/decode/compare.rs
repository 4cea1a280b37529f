//! Comparisons and selections.

use std::cmp::Ordering;

use super::{Decoder, ZERO};
use crate::error::Result;
use crate::float::Format;
use crate::program::Slot;
use crate::syntax::Operand;
use crate::types::{Kind, Type, low_bits};

const SCALARS: &str = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";
const COMPARABLE: &str = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64 f16 f16x2 bf16 bf16x2";

// The outcomes of a comparison, as bits of a set.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

/// The outcomes for which the operator `name` holds, if it applies to values of `kind`.
fn outcomes(name: &str, kind: Kind) -> Option<u8> {
    Some(match (name, kind) {
        ("eq", _) => EQUAL,
        ("ne", _) => LESS | GREATER,
        (_, Kind::Bits) => return None,
        ("lt", _) | ("lo", Kind::Unsigned) => LESS,
        ("le", _) | ("ls", Kind::Unsigned) => LESS | EQUAL,
        ("gt", _) | ("hi", Kind::Unsigned) => GREATER,
        ("ge", _) | ("hs", Kind::Unsigned) => GREATER | EQUAL,
        ("num", Kind::Float(_)) => LESS | EQUAL | GREATER,
        ("nan", Kind::Float(_)) => UNORDERED,
        ("equ" | "neu" | "ltu" | "leu" | "gtu" | "geu", Kind::Float(_)) => outcomes(&name[..2], kind)? | UNORDERED,
        _ => return None,
    })
}

/// What `set` and `setp` share.
#[derive(Clone, Copy)]
struct Comparison {
    ty: Type,
    outcomes: u8,
    ftz: bool,
    /// The boolean operator as a truth table, indexed by the outcome plus twice the third operand.
    combiner: u8,
}

impl Comparison {
    #[inline]
    fn holds(self, a: u64, b: u64) -> bool {
        let ordering = match self.ty.format() {
            Some(format) => {
                format.decode(format.flush(a, self.ftz)).partial_cmp(&format.decode(format.flush(b, self.ftz)))
            }
            None => Some(self.ty.integer(a).cmp(&self.ty.integer(b))),
        };
        let outcome = match ordering {
            Some(Ordering::Less) => LESS,
            Some(Ordering::Equal) => EQUAL,
            Some(Ordering::Greater) => GREATER,
            None => UNORDERED,
        };
        self.outcomes & outcome != 0
    }

    fn combine(self, holds: bool, c: u64) -> u64 {
        u64::from(self.combiner) >> (u64::from(holds) + 2 * (c & 1)) & 1
    }
}

impl<'a> Decoder<'_, 'a> {
    fn comparison(&mut self) -> Result<(Comparison, &'a Operand<'a>, [Slot; 3])> {
        let ty = self.ty(COMPARABLE)?;
        let outcomes = self.take(|name| outcomes(name, ty.kind)).ok_or_else(|| self.unsupported())?;
        let ftz = ty.format().is_some_and(|format| self.flushes(format));
        let operator = self.optional("and or xor");
        let combiner = match operator {
            Some("and") => 0b1000,
            Some("xor") => 0b0110,
            _ => 0b1110,
        };
        let (destination, inputs) = match operator {
            Some(_) => self.result_and_sources([ty, ty, Type::PRED])?,
            None => self.result_and_sources([ty, ty]).map(|(destination, [a, b])| (destination, [a, b, ZERO]))?,
        };
        Ok((Comparison { ty, outcomes, ftz, combiner }, destination, inputs))
    }

    pub(super) fn setp(&mut self) -> Result<()> {
        let (comparison, destination, inputs) = self.comparison()?;
        let outputs = self.destination_pair(destination, Type::PRED)?;
        self.compute(outputs, inputs, move |[a, b, c]| {
            let first = comparison.holds(a, b);
            let second = if comparison.ty.lanes == 2 { comparison.holds(a >> 16, b >> 16) } else { !first };
            [comparison.combine(first, c), comparison.combine(second, c)]
        })
    }

    pub(super) fn set(&mut self) -> Result<()> {
        let result = self.ty("u16 s16 u32 s32 f32 f16 f16x2 bf16 bf16x2")?;
        let (comparison, destination, inputs) = self.comparison()?;
        let truth = result.format().map_or(low_bits(result.width() / comparison.ty.lanes), Format::one);
        let output = self.destination(destination, result)?;
        self.compute([output], inputs, move |[a, b, c]| {
            let lane = |[a, b]: [u64; 2]| truth * comparison.combine(comparison.holds(a, b), c);
            [if comparison.ty.lanes == 2 { comparison.ty.map_lanes([a, b], lane) } else { lane([a, b]) }]
        })
    }

    pub(super) fn selp(&mut self) -> Result<()> {
        let ty = self.ty(SCALARS)?;
        self.pure(ty, [ty, ty, Type::PRED], |[a, b, c]| if c & 1 == 1 { a } else { b })
    }

    pub(super) fn slct(&mut self) -> Result<()> {
        let (result, ty) = (self.ty(SCALARS)?, self.ty("s32 f32")?);
        let ftz = ty.format().is_some() && self.flag("ftz");
        let comparison = Comparison { ty, outcomes: GREATER | EQUAL, ftz, combiner: 0 };
        self.pure(result, [result, result, ty], move |[a, b, c]| if comparison.holds(c, 0) { a } else { b })
    }
}
