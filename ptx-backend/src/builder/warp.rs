//! Shuffles, votes and reductions among the lanes of a warp.

use super::ssa::{self, Conversion};
use super::value::Lower;
use super::{Body, Intrinsic, Number, Operand, Type, Value, intrinsics};

const WARP_SIZE: u32 = 32;

/// The lanes that take part in an exchange. Each of them must execute it. None but [`barrier`](Self::barrier) orders
/// accesses to memory.
#[derive(Clone, Copy, Debug)]
pub struct Warp<'f> {
    mask: Value<'f, u32>,
    width: u32,
}

impl Body {
    /// All 32 lanes of the thread's warp.
    #[track_caller]
    pub fn warp(&self) -> Warp<'_> {
        Warp { mask: self.constant(u32::MAX), width: WARP_SIZE }
    }

    /// The thread's place in its warp.
    #[track_caller]
    pub fn lane_index(&self) -> Value<'_, u32> {
        self.intrinsic::<u32>(intrinsics::NVVM_READ_PTX_SREG_LANEID, &[])
    }
}

impl<'f> Warp<'f> {
    /// Only the lanes whose bits are set in `mask`. A value from any other lane is undefined.
    #[must_use]
    #[track_caller]
    pub fn members(self, mask: impl Operand<u32>) -> Self {
        Self { mask: self.mask.body.constant(mask), ..self }
    }

    /// Shuffles and reductions treat each `width` lanes, a power of two, as a warp of their own.
    #[must_use]
    #[track_caller]
    pub fn segments(self, width: u32) -> Self {
        if !width.is_power_of_two() || width > WARP_SIZE {
            self.mask.body.fail(format!("a segment has 1, 2, 4, 8, 16 or 32 lanes, not {width}"));
            return self;
        }
        Self { width, ..self }
    }

    /// Waits for the members, and orders their accesses to memory, as `__syncwarp` does.
    #[track_caller]
    pub fn barrier(self) {
        self.mask.body.intrinsic::<()>(intrinsics::NVVM_BAR_WARP_SYNC, &[&self.mask]);
    }

    /// The value of the lane with this index.
    #[track_caller]
    pub fn shuffle<T: Type>(self, value: Value<'f, T>, lane: impl Operand<u32>) -> Value<'f, T> {
        self.exchange(intrinsics::NVVM_SHFL_SYNC_IDX_I32, value, lane, WARP_SIZE - 1)
    }

    /// The value of the lane `distance` below; the lowest lanes keep their own.
    #[track_caller]
    pub fn shuffle_up<T: Type>(self, value: Value<'f, T>, distance: impl Operand<u32>) -> Value<'f, T> {
        self.exchange(intrinsics::NVVM_SHFL_SYNC_UP_I32, value, distance, 0)
    }

    /// The value of the lane `distance` above; the highest lanes keep their own.
    #[track_caller]
    pub fn shuffle_down<T: Type>(self, value: Value<'f, T>, distance: impl Operand<u32>) -> Value<'f, T> {
        self.exchange(intrinsics::NVVM_SHFL_SYNC_DOWN_I32, value, distance, WARP_SIZE - 1)
    }

    /// The value of the lane whose index differs in these bits.
    #[track_caller]
    pub fn shuffle_xor<T: Type>(self, value: Value<'f, T>, bits: impl Operand<u32>) -> Value<'f, T> {
        self.exchange(intrinsics::NVVM_SHFL_SYNC_BFLY_I32, value, bits, WARP_SIZE - 1)
    }

    /// The instruction moves 32 bits, so a value of any other size goes word by word.
    #[track_caller]
    fn exchange<T: Type>(
        self,
        how: Intrinsic,
        value: Value<'f, T>,
        lane: impl Operand<u32>,
        limit: u32,
    ) -> Value<'f, T> {
        let body = value.body;
        let clamp = (WARP_SIZE - self.width) << 8 | limit;
        let [mask, value, lane, clamp] =
            [self.mask.lower(body), value.lower(body), lane.lower(body), clamp.lower(body)];
        let ty = ssa::Type::of::<T>();
        let mut builder = body.builder();
        let result = if ty.bits() <= 32 {
            let bits = builder.convert(Conversion::Bitcast, value, ssa::Type::int(ty.bits()));
            let word = builder.resize(bits, ssa::Type::I32, false);
            let word = builder.intrinsic(how, &[mask, word, lane, clamp], &[ssa::Type::I32])[0];
            builder.resize(word, bits.ty(), false)
        } else {
            let mut words = builder.convert(Conversion::Bitcast, value, ssa::Type::I32.vector(ty.bits() / 32));
            for index in 0..ty.bits() / 32 {
                let word = builder.extract(words, index);
                let word = builder.intrinsic(how, &[mask, word, lane, clamp], &[ssa::Type::I32])[0];
                words = builder.insert(words, index, word);
            }
            words
        };
        body.typed(builder.convert(Conversion::Bitcast, result, ty))
    }

    /// Whether the condition holds in every member.
    #[track_caller]
    pub fn all(self, condition: impl Operand<bool>) -> Value<'f, bool> {
        self.mask.body.intrinsic::<bool>(intrinsics::NVVM_VOTE_ALL_SYNC, &[&self.mask, &condition])
    }

    /// Whether the condition holds in any member.
    #[track_caller]
    pub fn any(self, condition: impl Operand<bool>) -> Value<'f, bool> {
        self.mask.body.intrinsic::<bool>(intrinsics::NVVM_VOTE_ANY_SYNC, &[&self.mask, &condition])
    }

    /// A bit for each member in which the condition holds.
    #[track_caller]
    pub fn ballot(self, condition: impl Operand<bool>) -> Value<'f, u32> {
        self.mask.body.intrinsic::<u32>(intrinsics::NVVM_VOTE_BALLOT_SYNC, &[&self.mask, &condition])
    }

    /// Combines the values of a segment, all of whose lanes must be members, and gives each lane the result.
    /// `combine` must be commutative.
    #[track_caller]
    pub fn reduce<T: Type>(
        self,
        mut value: Value<'f, T>,
        mut combine: impl FnMut(Value<'f, T>, Value<'f, T>) -> Value<'f, T>,
    ) -> Value<'f, T> {
        for distance in self.distances() {
            value = combine(value, self.shuffle_xor(value, distance));
        }
        value
    }

    fn distances(self) -> impl Iterator<Item = u32> {
        (0..self.width.ilog2()).rev().map(|step| 1 << step)
    }
}

/// These do not call `reduce`, whose closure would hide the caller's line.
macro_rules! reductions {
    ($($(#[$doc:meta])* $name:ident = $combine:path;)*) => {
        impl<'f> Warp<'f> {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $name<T: Number>(self, mut value: Value<'f, T>) -> Value<'f, T> {
                for distance in self.distances() {
                    value = $combine(value, self.shuffle_xor(value, distance));
                }
                value
            }
        )*}
    };
}

reductions! {
    /// The sum, as [`reduce`](Self::reduce) gives it.
    sum = std::ops::Add::add;
    /// The least, as [`reduce`](Self::reduce) gives it.
    min = Value::min;
    /// The greatest, as [`reduce`](Self::reduce) gives it.
    max = Value::max;
}
