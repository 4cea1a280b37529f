//! Instructions that the lanes of a warp execute together.

use super::atomic::combiner;
use super::float::extreme;
use super::{Decoder, SINK, ZERO};
use crate::error::Result;
use crate::memory::garbage;
use crate::program::{Collective, Lanes, Rare};
use crate::types::Type;

impl Decoder<'_, '_> {
    /// Decodes `d[|p], inputs..., mask`; `d` is absent without a `result` type, and `mask` unless `has_mask`.
    fn collective<const N: usize>(
        &mut self,
        result: Option<Type>,
        types: [Type; N],
        has_mask: bool,
        results: impl Fn(&Lanes, usize) -> [u64; 2] + Send + Sync + 'static,
    ) -> Result<()> {
        let mut operands = &self.instruction.operands[..];
        let (mut outputs, mut inputs, mut mask) = ([SINK; 2], [ZERO; 3], None);
        if let Some(ty) = result {
            let destination = operands.split_off_first().ok_or_else(|| self.bad_operands())?;
            outputs = self.destination_pair(destination, ty)?;
        }
        if has_mask {
            let operand = operands.split_off_last().ok_or_else(|| self.bad_operands())?;
            mask = Some(self.source(operand, Type::B32)?);
        }
        inputs[..N].copy_from_slice(&self.sources(operands, types)?);
        let (mnemonic, results) = (self.instruction.mnemonic(), Box::new(results));
        let orders_memory = matches!(self.instruction.opcode, "bar" | "barrier");
        self.emit_rare(Rare::Collective(Collective { mnemonic, mask, orders_memory, inputs, outputs, results }))
    }

    pub(super) fn warp_barrier(&mut self) -> Result<()> {
        self.required("sync")?;
        self.collective(None, [], true, |_, _| [0; 2])
    }

    pub(super) fn activemask(&mut self) -> Result<()> {
        let ty = self.ty("b32")?;
        self.collective(Some(ty), [], false, |lanes, _| [lanes.members.into(), 0])
    }

    pub(super) fn elect(&mut self) -> Result<()> {
        self.required("sync")?;
        self.collective(Some(Type::B32), [], true, |lanes, lane| {
            let leader = lanes.members.trailing_zeros();
            [leader.into(), (leader as usize == lane).into()]
        })
    }

    pub(super) fn shuffle(&mut self) -> Result<()> {
        // From the lane, the operand `b` and the mask of the bits that number the segment.
        let (source, is_up): (fn(i64, i64, i64) -> i64, _) = match self.required("up down bfly idx")? {
            "up" => (|lane, b, _| lane - b, true),
            "down" => (|lane, b, _| lane + b, false),
            "bfly" => (|lane, b, _| lane ^ b, false),
            _ => (|lane, b, segment| lane & segment | b & !segment, false),
        };
        let (ty, has_mask) = (self.ty("b32")?, self.flag("sync"));
        self.collective(Some(ty), [ty; 3], has_mask, move |lanes, lane| {
            let [_, b, c] = lanes.inputs[lane].map(|value| value as i64);
            let segment = c >> 8 & 31;
            let limit = lane as i64 & segment | c & 31 & !segment;
            let wanted = source(lane as i64, b & 31, segment);
            let in_range = if is_up { wanted >= limit } else { wanted <= limit };
            let from = if in_range { wanted as usize } else { lane };
            [if lanes.members >> from & 1 == 1 { lanes.inputs[from][0] } else { garbage(from) }, in_range.into()]
        })
    }

    pub(super) fn vote(&mut self) -> Result<()> {
        let (result, ty): (fn(u32, u32) -> u32, _) = match self.required("all any uni ballot")? {
            "all" => (|set, members| (set == members).into(), "pred"),
            "any" => (|set, _| (set != 0).into(), "pred"),
            "uni" => (|set, members| (set == 0 || set == members).into(), "pred"),
            _ => (|set, _| set, "b32"),
        };
        let (ty, has_mask) = (self.ty(ty)?, self.flag("sync"));
        self.collective(Some(ty), [Type::PRED], has_mask, move |lanes, _| {
            [result(lanes.ballot(|predicate| predicate & 1 == 1), lanes.members).into(), 0]
        })
    }

    pub(super) fn match_values(&mut self) -> Result<()> {
        self.required("sync")?;
        let (is_any, ty) = (self.required("any all")? == "any", self.ty("b32 b64")?);
        self.collective(Some(Type::B32), [ty], true, move |lanes, lane| {
            let equal = lanes.ballot(|value| ty.truncate(value ^ lanes.inputs[lane][0]) == 0);
            if is_any || equal == lanes.members { [equal.into(), 1] } else { [0, 0] }
        })
    }

    pub(super) fn redux(&mut self) -> Result<()> {
        self.required("sync")?;
        let name = self.required("add min max and or xor")?;
        let (combine, _) = combiner(name).ok_or_else(|| self.unsupported())?;
        let ty = self.ty(match name {
            "add" => "u32 s32",
            "min" | "max" => "u32 s32 f32",
            _ => "b32",
        })?;
        let Some(format) = ty.format() else {
            return self.collective(Some(ty), [ty], true, move |lanes, _| {
                [lanes.values().reduce(|a, b| combine(ty, a, b, false)).unwrap_or(0), 0]
            });
        };
        let (greater, absolute, nan_wins) = (name == "max", self.flag("abs"), self.flag("NaN"));
        self.collective(Some(ty), [ty], true, move |lanes, _| {
            let values = lanes.values().map(|bits| if absolute { format.magnitude(bits) } else { bits });
            [values.reduce(|a, b| extreme(format, [a, b], greater, nan_wins)).unwrap_or(0), 0]
        })
    }
}
