//! Operations, which `defs/ir` describes, and what they hold beside their operands.

use crate::bits::Bits;
use crate::verify::typing;
use crate::{AliasClass, Align, Asm, Signature, Type};

include!(concat!(env!("OUT_DIR"), "/operations.rs"));

/// What stops an instruction from being moved, merged or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    /// The results depend on the operands alone.
    None,
    /// It reads memory: it may be removed when unused, but not moved past a write.
    Reads,
    /// It stays where it is, but touches no memory: a shuffle, a vote, a read of the clock.
    Pinned,
    /// Anything else.
    Writes,
}

impl Op {
    #[inline]
    pub fn effect(self) -> Effect {
        match self {
            Self::Load(access) if access.is_plain() => Effect::Reads,
            Self::Intrinsic(_, effect) | Self::Asm(_, effect) => effect,
            _ => self.described_effect(),
        }
    }

    /// How the first operand is accessed, for a load, a store or an atomic operation.
    pub fn access(self) -> Option<Access> {
        match self {
            Self::Load(access) | Self::Store(access) | Self::Rmw(_, access) | Self::CmpXchg(access) => Some(access),
            _ => None,
        }
    }

    /// How many of its first operands are addresses that it accesses.
    pub fn address_count(self) -> usize {
        match self {
            Self::MemCopy(..) | Self::MemMove(..) => 2,
            _ => usize::from(self.access().is_some() || matches!(self, Self::MemSet(_))),
        }
    }

    /// The same operation with another [`access`](Self::access), if it has one.
    pub fn with_access(mut self, new: Access) -> Self {
        if let Self::Load(access) | Self::Store(access) | Self::Rmw(_, access) | Self::CmpXchg(access) = &mut self {
            *access = new;
        }
        self
    }
}

/// Promises and hints on an instruction. Dropping any but `VOLATILE` keeps a program right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u16);

impl Flags {
    pub const NONE: Self = Self(0);
    pub const NSW: Self = Self(1);
    pub const NUW: Self = Self(1 << 1);
    pub const EXACT: Self = Self(1 << 2);
    pub const DISJOINT: Self = Self(1 << 3);
    pub const NNEG: Self = Self(1 << 4);
    pub const NNAN: Self = Self(1 << 5);
    pub const NINF: Self = Self(1 << 6);
    pub const NSZ: Self = Self(1 << 7);
    pub const ARCP: Self = Self(1 << 8);
    pub const CONTRACT: Self = Self(1 << 9);
    pub const AFN: Self = Self(1 << 10);
    pub const REASSOC: Self = Self(1 << 11);
    /// Of `getelementptr`: `NSW` for its products, and `EXACT` for its sum.
    pub const IN_BOUNDS: Self = Self(Self::NSW.0 | Self::EXACT.0);
    /// On a load: four such values from its address may be read, as the copy that it was part of did.
    pub const FIRST_OF_FOUR: Self = Self::EXACT;
    /// On a load: its second, its third or its last quarter is read only because it lies beside the others.
    pub const UNUSED_QUARTERS: [Self; 3] = [Self::NSW, Self::NUW, Self::DISJOINT];
    /// The five that make promises about integers.
    pub const INTEGER: Self = Self(0x1f);
    /// All of the seven above.
    pub const FAST: Self = Self(0x7f << 5);
    /// On the branch that closes a loop: ptxas must not unroll it.
    pub const NO_UNROLL: Self = Self(1 << 12);
    /// On a call: keep it a call.
    pub const NO_INLINE: Self = Self(1 << 13);
    /// On a copy or fill of memory.
    pub const VOLATILE: Self = Self(1 << 14);

    /// On the branch that closes a loop, which promises nothing: the bits below hold a count of copies, or 0 for all.
    const UNROLL: Self = Self(1 << 15);
    const MAX_COPIES: u16 = (1 << 12) - 1;

    /// In the order in which they are printed.
    pub(crate) const NAMES: [(Self, &str); 16] = [
        (Self::FAST, "fast"),
        (Self::NSW, "nsw"),
        (Self::NUW, "nuw"),
        (Self::EXACT, "exact"),
        (Self::DISJOINT, "disjoint"),
        (Self::NNEG, "nneg"),
        (Self::NNAN, "nnan"),
        (Self::NINF, "ninf"),
        (Self::NSZ, "nsz"),
        (Self::ARCP, "arcp"),
        (Self::CONTRACT, "contract"),
        (Self::AFN, "afn"),
        (Self::REASSOC, "reassoc"),
        (Self::NO_UNROLL, "nounroll"),
        (Self::NO_INLINE, "noinline"),
        (Self::VOLATILE, "volatile"),
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    /// For the branch that closes a loop.
    pub fn unrolling(hint: Unroll) -> Self {
        match hint {
            Unroll::Auto => Self::NONE,
            Unroll::Never | Unroll::By(..=1) => Self::NO_UNROLL,
            Unroll::Fully => Self::UNROLL,
            Unroll::By(copies) => Self(Self::UNROLL.0 | copies.min(Self::MAX_COPIES.into()) as u16),
        }
    }

    pub fn unroll(self) -> Unroll {
        match self.0 & Self::MAX_COPIES {
            _ if self.has(Self::NO_UNROLL) => Unroll::Never,
            _ if !self.has(Self::UNROLL) => Unroll::Auto,
            0 => Unroll::Fully,
            copies => Unroll::By(copies.into()),
        }
    }

    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    pub fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }
}

/// What the program asks of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    Auto,
    Never,
    /// If its count of trips is a constant.
    Fully,
    /// So that its body has this many copies.
    By(u32),
}

impl std::ops::BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl std::ops::BitAnd for Flags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntCond {
    Eq,
    Ne,
    Ugt,
    Uge,
    Ult,
    Ule,
    Sgt,
    Sge,
    Slt,
    Sle,
}

impl IntCond {
    /// In the order of their codes in bitcode.
    pub const ALL: [Self; 10] = {
        use IntCond::*;
        [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle]
    };

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }

    /// The condition that holds when this one does not.
    pub fn inverse(self) -> Self {
        use IntCond::*;
        [Ne, Eq, Ule, Ult, Uge, Ugt, Sle, Slt, Sge, Sgt][self as usize]
    }

    /// The same test of signed numbers.
    pub fn to_signed(self) -> Self {
        use IntCond::*;
        [Eq, Ne, Sgt, Sge, Slt, Sle, Sgt, Sge, Slt, Sle][self as usize]
    }

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Self {
        if let Some(Op::ICmp(mirror)) = Op::ICmp(self).mirror() { mirror } else { self }
    }

    /// The outcome of another test of the same operands, if this one holding settles it.
    pub fn settles(self, other: Self) -> Option<bool> {
        // A bit for each way in which two numbers can stand: equal, or less or greater in each of the two orders.
        const WAYS: [u8; 10] =
            [0b00001, 0b11110, 0b10100, 0b10101, 0b01010, 0b01011, 0b11000, 0b11001, 0b00110, 0b00111];
        let (known, asked) = (WAYS[self as usize], WAYS[other as usize]);
        if known & !asked == 0 { Some(true) } else { (known & asked == 0).then_some(false) }
    }
}

/// Each is the set of outcomes that satisfy it: 1 for equal, 2 for greater, 4 for less and 8 for unordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatCond {
    False,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Uno,
    Ueq,
    Ugt,
    Uge,
    Ult,
    Ule,
    Une,
    True,
}

impl FloatCond {
    pub const ALL: [Self; 16] = {
        use FloatCond::*;
        [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True]
    };

    pub fn inverse(self) -> Self {
        Self::ALL[self as usize ^ 15]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RmwOp {
    Xchg,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    FAdd,
    FSub,
    FMax,
    FMin,
    UIncWrap,
    UDecWrap,
    USubCond,
    USubSat,
    FMaximum,
    FMinimum,
    FMaximumNum,
    FMinimumNum,
}

impl RmwOp {
    /// In the order of their codes in bitcode.
    pub const ALL: [Self; 23] = {
        use RmwOp::*;
        [
            Xchg,
            Add,
            Sub,
            And,
            Nand,
            Or,
            Xor,
            Max,
            Min,
            UMax,
            UMin,
            FAdd,
            FSub,
            FMax,
            FMin,
            UIncWrap,
            UDecWrap,
            USubCond,
            USubSat,
            FMaximum,
            FMinimum,
            FMaximumNum,
            FMinimumNum,
        ]
    };
}

/// LLVM's `unordered` is read as `Relaxed`; a `cmpxchg` has the join of its two orderings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ordering {
    #[default]
    NotAtomic,
    Relaxed,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scope {
    Thread,
    Block,
    Cluster,
    Device,
    #[default]
    System,
}

/// How memory is read or written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Align,
    pub ordering: Ordering,
    pub scope: Scope,
    pub kind: AccessKind,
    /// From legalisation on: the width of each integer in memory, if it is less than that of its value, else 0.
    pub narrow_bits: u8,
    /// Whether a narrow load extends by the sign rather than by zeros.
    pub signed: bool,
    pub class: AliasClass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AccessKind {
    #[default]
    Ordinary,
    Volatile,
    /// A load of memory that nothing writes while the kernel runs.
    Invariant,
}

impl Access {
    pub fn aligned(align: Align) -> Self {
        Self { align, ..Self::default() }
    }

    /// Neither volatile nor atomic.
    pub fn is_plain(self) -> bool {
        self.kind != AccessKind::Volatile && self.ordering == Ordering::NotAtomic
    }
}
