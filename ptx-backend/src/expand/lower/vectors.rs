//! The intrinsics that number, move and search the lanes of fixed vectors.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::{Inst, IntCond, Op, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::Lowerer;
use super::calls::{MISDECLARED, fault};
use super::intrinsics::Lowering;
use super::signature::{Want, Wants};

/// Compressing and matching compare each lane with each.
const MAX_PAIRS: u32 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VectorIntrinsic {
    Step,
    Extract,
    Insert,
    Reverse,
    /// From a signed offset; the next two from the left or the right by an unsigned one.
    Splice,
    SpliceLeft,
    SpliceRight,
    Interleave,
    Deinterleave,
    ActiveLanes,
    Length,
    TrailingZeros,
    LastActive,
    Compress,
    Match,
    PartialSum(Op),
}

/// The types have too many shapes for a list, so [`Lowerer::suits`] checks them at each call.
pub(super) fn named(stem: &str) -> Option<(Lowering, Wants)> {
    use VectorIntrinsic::*;
    let stem = stem.strip_prefix("experimental.").unwrap_or(stem);
    let intrinsic = match stem.trim_end_matches(|last: char| matches!(last, '2'..='8')) {
        "stepvector" => Step,
        "vector.extract" => Extract,
        "vector.insert" => Insert,
        "vector.reverse" => Reverse,
        "vector.splice" => Splice,
        "vector.splice.left" => SpliceLeft,
        "vector.splice.right" => SpliceRight,
        "vector.interleave" => Interleave,
        "vector.deinterleave" => Deinterleave,
        "get.active.lane.mask" => ActiveLanes,
        "get.vector.length" => Length,
        "cttz.elts" => TrailingZeros,
        "vector.extract.last.active" => LastActive,
        "vector.compress" => Compress,
        "vector.match" => Match,
        "vector.partial.reduce.add" => PartialSum(Op::Add),
        "vector.partial.reduce.fadd" => PartialSum(Op::FAdd),
        _ => return None,
    };
    Some((Lowering::Vector(intrinsic), &[Want::Rest]))
}

impl Lowerer<'_> {
    fn suits(&self, intrinsic: VectorIntrinsic, params: &[Type], result: Type) -> bool {
        use VectorIntrinsic::*;
        let is_number = |ty: Type| ty.is_int() && !ty.is_vector();
        let are_alike = |a: Type, b: Type| a.is_vector() && b.is_vector() && a.lane() == b.lane();
        let mask_of = |vector: Type| Type::I1.vector(vector.lanes().max(1));
        let tile = |whole: Type, parts: &[Type]| {
            parts.iter().all(|&part| part == parts[0] && are_alike(part, whole))
                && parts[0].lanes() as usize * parts.len() == whole.lanes() as usize
        };
        match (intrinsic, params) {
            (Step, []) => result.is_int() && result.is_vector(),
            (Extract, &[whole, Type::I64]) => are_alike(whole, result),
            (Insert, &[whole, part, Type::I64]) => whole == result && are_alike(whole, part),
            (Reverse, &[vector]) => vector == result && vector.is_vector(),
            (Splice | SpliceLeft | SpliceRight, &[a, b, Type::I32]) => a == b && a == result && a.is_vector(),
            (Interleave, [_, _, ..]) => tile(result, params),
            (Deinterleave, &[whole]) => {
                let parts = (0..9).map_while(|index| self.module.types.member(result, index)).map(|(part, _)| part);
                let parts: SmallVec<[Type; 8]> = parts.collect();
                (2..=8).contains(&parts.len()) && tile(whole, &parts)
            }
            (ActiveLanes, &[base, bound]) => base == bound && is_number(base) && result == mask_of(result),
            (Length, &[count, Type::I32, Type::I1]) => is_number(count) && result == Type::I32,
            (TrailingZeros, &[vector, Type::I1]) => vector.is_int() && vector.is_vector() && is_number(result),
            (LastActive, &[data, mask, rest]) => {
                data.is_vector() && [mask, rest, rest] == [mask_of(data), data.lane(), result]
            }
            (Compress, &[data, mask, rest]) => data.is_vector() && [mask, rest, rest] == [mask_of(data), data, result],
            (Match, &[a, b, mask]) => a.is_int() && are_alike(a, b) && mask == mask_of(a) && mask == result,
            (PartialSum(op), &[sums, terms]) => {
                let has_kind = if op == Op::Add { sums.is_int() } else { sums.is_float() };
                has_kind && sums == result && are_alike(sums, terms)
            }
            _ => false,
        }
    }

    /// The leaves of the result.
    pub(super) fn vector_intrinsic(
        &mut self,
        call: Inst,
        intrinsic: VectorIntrinsic,
        args: &[Value],
        ty: Type,
    ) -> Result<Values> {
        use VectorIntrinsic::*;
        let params: SmallVec<[Type; 8]> = args.iter().map(|&arg| self.at.ty(arg)).collect();
        if !self.suits(intrinsic, &params, ty) {
            return Err(fault(&self.at, self.module, call, MISDECLARED));
        }
        if matches!(intrinsic, Compress | Match) && params[0].lanes() * params[1].lanes() > MAX_PAIRS {
            return Err(fault(&self.at, self.module, call, "is not supported on vectors of this length"));
        }
        let count = ty.lanes() as usize;
        let mut columns: SmallVec<[Values; 3]> = args.iter().map(|&arg| self.lanes(arg)).collect();
        let lanes: Values = match intrinsic {
            Step => (0..count as u64).map(|lane| self.at.int(ty.lane(), lane)).collect(),
            Extract => Values::from_slice(&columns[0][self.lane_range(self.immediate(args[1])?, count, &columns[0])?]),
            Insert => {
                let range = self.lane_range(self.immediate(args[2])?, columns[1].len(), &columns[0])?;
                let mut whole = std::mem::take(&mut columns[0]);
                whole[range].copy_from_slice(&columns[1]);
                whole
            }
            Reverse => columns[0].iter().rev().copied().collect(),
            Splice | SpliceLeft | SpliceRight => {
                self.splice(intrinsic, &[&columns[0][..], &columns[1]].concat(), args[2])?
            }
            Interleave => (0..count).map(|lane| columns[lane % args.len()][lane / args.len()]).collect(),
            Deinterleave => return Ok(self.deinterleave(&columns[0], ty)),
            ActiveLanes => self.active_lanes(args[0], args[1], count),
            Length => smallvec![self.vector_length(call, args)?],
            TrailingZeros => {
                let mut found = self.at.int(ty, columns[0].len() as u64);
                for (number, &lane) in columns[0].iter().enumerate().rev() {
                    let is_set = self.at.test(IntCond::Ne, lane, 0);
                    found = self.at.choose(is_set, number as u64, found);
                }
                smallvec![found]
            }
            LastActive => {
                let lanes = columns[0].iter().zip(&columns[1]);
                smallvec![lanes.fold(args[2], |found, (&lane, &is_active)| self.at.choose(is_active, lane, found))]
            }
            Compress => self.compress(&columns[0], &columns[1], &columns[2]),
            Match => {
                columns[0].iter().zip(&columns[2]).map(|(&lane, &on)| self.is_among(lane, &columns[1], on)).collect()
            }
            PartialSum(op) => {
                let mut sums = std::mem::take(&mut columns[0]);
                for (index, &term) in columns[1].iter().enumerate() {
                    sums[index % count] = self.at.binary(op, sums[index % count], term);
                }
                sums
            }
        };
        Ok(self.leaves_of_lanes(&lanes, ty))
    }

    fn lane_range(&self, start: u64, count: usize, lanes: &[Value]) -> Result<std::ops::Range<usize>> {
        if start.saturating_add(count as u64) > lanes.len() as u64 {
            bail!(self.at.origin.pos, "this intrinsic names lanes that its vector does not have");
        }
        Ok(start as usize..start as usize + count)
    }

    /// Half of the lanes of two vectors in a row.
    fn splice(&mut self, intrinsic: VectorIntrinsic, both: &[Value], offset: Value) -> Result<Values> {
        let count = both.len() / 2;
        let start = match (intrinsic, self.at.signed(offset)) {
            (VectorIntrinsic::SpliceRight, _) => {
                let count = self.at.like(offset, count as u64);
                self.at.sub(count, offset)
            }
            (VectorIntrinsic::Splice, Some(..0)) => self.at.add(offset, count as u64),
            (VectorIntrinsic::Splice, _) => self.immediate(offset).map(|_| offset)?,
            _ => offset,
        };
        if let Some(start) = self.at.bits(start) {
            return Ok(Values::from_slice(&both[self.lane_range(start, count, both)?]));
        }
        // Each bit of the offset moves the lanes by its weight.
        let mut lanes = Values::from_slice(both);
        for step in (0..=count.ilog2()).map(|bit| 1 << bit) {
            let moves = self.at.test_bits(start, step as u64);
            for index in 0..lanes.len() - step {
                lanes[index] = self.at.choose(moves, lanes[index + step], lanes[index]);
            }
        }
        lanes.truncate(count);
        Ok(lanes)
    }

    fn deinterleave(&mut self, lanes: &[Value], ty: Type) -> Values {
        let factor = self.module.types.member_count(ty) as usize;
        let part = |first: usize| {
            let lanes: Values = lanes[first..].iter().copied().step_by(factor).collect();
            self.leaves_of_lanes(&lanes, self.at.ty(lanes[0]).vector(lanes.len() as u32))
        };
        (0..factor).flat_map(part).collect()
    }

    /// Whether `base + lane < bound`, where the sum does not wrap.
    fn active_lanes(&mut self, base: Value, bound: Value, count: usize) -> Values {
        let end = self.at.binary(Op::UMax, base, bound);
        let left = self.at.sub(end, base);
        let left = self.at.resize(left, Type::int(self.at.ty(left).bits().max(32)), false);
        (0..count as u64).map(|lane| self.at.test(IntCond::Ugt, left, lane)).collect()
    }

    fn vector_length(&mut self, call: Inst, args: &[Value]) -> Result<Value> {
        if self.immediate(args[2])? != 0 {
            return Err(fault(&self.at, self.module, call, "is not supported for scalable vectors"));
        }
        let wide = Type::int(self.at.ty(args[0]).bits().max(32));
        let [count, most] = [args[0], args[1]].map(|number| self.at.resize(number, wide, false));
        let length = self.at.binary(Op::UMin, count, most);
        Ok(self.at.resize(length, Type::I32, false))
    }

    fn compress(&mut self, data: &[Value], mask: &[Value], rest: &[Value]) -> Values {
        let mut lanes = Values::from_slice(rest);
        let mut filled = self.at.int(Type::I32, 0);
        for (index, (&lane, &is_active)) in data.iter().zip(mask).enumerate() {
            for (place, found) in (0u32..).zip(&mut lanes[..=index]) {
                let is_next = self.at.test(IntCond::Eq, filled, place);
                let takes = self.at.and(is_next, is_active);
                *found = self.at.choose(takes, lane, *found);
            }
            let step = self.at.resize(is_active, Type::I32, false);
            filled = self.at.add(filled, step);
        }
        lanes
    }

    fn is_among(&mut self, lane: Value, others: &[Value], is_active: Value) -> Value {
        let no = self.at.int(Type::I1, 0);
        let found = others.iter().fold(no, |found, &other| {
            let is_equal = self.at.test(IntCond::Eq, lane, other);
            self.at.or(found, is_equal)
        });
        self.at.select(is_active, found, no)
    }
}
