//! Operations, with the facts about them that are known at compile time.

use super::{Align, Asm, Signature};

/// What an instruction does. Unless a comment says otherwise, operands, results and meaning are those of the LLVM
/// instruction or intrinsic of the same name, lane by lane on vectors.
///
/// Those that may have an effect stand together, so that one comparison tells the rest from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    /// After legalisation the amount of a shift, funnel shifts included, is an `i32`.
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
    FNeg,
    ICmp(IntCond),
    FCmp(FloatCond),
    Select,
    Freeze,

    Trunc,
    ZExt,
    SExt,
    FpTrunc,
    FpExt,
    FpToSi,
    FpToUi,
    SiToFp,
    UiToFp,
    /// Between any two types of one width, pointers and integers included.
    Bitcast,
    /// `addrspacecast`.
    SpaceCast,
    /// A pointer plus an integer of its width.
    PtrAdd,

    /// Takes one level of an aggregate apart.
    ExtractValue(u32),
    InsertValue(u32),
    ExtractElement,
    InsertElement,
    /// The mask is the third operand, a constant.
    Shuffle,
    /// Joins operands of one type into a value of their total width, the first in the least significant bits.
    Pack,
    /// The inverse of `Pack`, with a result for each piece.
    Unpack,

    /// From an address. Several results are neighbours in memory, of one type, read by one access.
    Load(Access),
    /// An address, then the values.
    Store(Access),
    /// An address and a value, or the parts of a vector.
    Rmw(RmwOp, Access),
    /// An address, the expected and the new value. It yields the old value alone, and never fails spuriously.
    CmpXchg(Access),
    Fence(Ordering, Scope),
    /// Takes as many bytes of stack as its `i64` operand says; fixed allocations are slots instead.
    Alloca(Align),
    /// Takes the address of a `va_list`.
    VaArg,

    /// The callee, then the arguments. The readers write calls of intrinsics this way too.
    Call(Signature),
    /// Inline assembly.
    Asm(Asm),

    /// One operand for each distinct predecessor; its targets name the predecessors.
    Phi,
    Jump,
    /// To the first target if the operand is true, else to the second.
    Branch,
    /// The value, then a constant for each case; the default target, then a target for each case.
    Switch,
    Return,
    Unreachable,

    // The operations below are made from calls of intrinsics, or by passes.
    /// An intrinsic that the descriptions declare, by its number in the generated table.
    Intrinsic(u16, Effect),
    /// `memcpy`: destination, source and an `i64` length, with the alignment of each address.
    MemCopy(Align, Align),
    MemMove(Align, Align),
    /// Destination, `i8` value and `i64` length.
    MemSet(Align),
    /// Takes the address of a `va_list`, which is one generic pointer.
    VaStart,
    StackSave,
    StackRestore,
    /// Takes the address of a slot, whose contents are undefined from here. See `optimize::frame`.
    LifeStart,
    /// Takes the address of a slot, which nothing accesses until its next `LifeStart`.
    LifeEnd,
    Trap,
    /// Opens the scope in which the arguments of a call are stored; `CallEnd` closes it after the result is loaded.
    CallStart(Signature),
    CallEnd,
    /// A terminator with so many targets, to the one that its `i32` operand numbers.
    JumpTable(u32),

    SMin,
    SMax,
    UMin,
    UMax,
    /// The least value is its own absolute value.
    Abs,
    /// The upper half of the double-width product.
    MulHiS,
    MulHiU,
    /// The double-width product.
    MulWideS,
    MulWideU,
    /// Two numbers of 2, 4 or 8 words each, low word first, to the words of their sum.
    AddWords,
    SubWords,
    /// After legalisation this and `Ctlz` yield an `i32`.
    CtPop,
    /// Of zero, the width; likewise `Cttz`.
    Ctlz,
    Cttz,
    BSwap,
    BitReverse,
    Fshl,
    Fshr,
    /// Four bytes of two `i32`s, each chosen by a nibble of the third operand.
    Permute,
    FAbs,
    Fma,
    Sqrt,
    CopySign,
    MinNum,
    MaxNum,
    Minimum,
    Maximum,
    Floor,
    Ceil,
    FTrunc,
    RoundEven,
    /// The GPU's quick approximations.
    ApproxSin,
    ApproxCos,
    ApproxTanh,
    ApproxExp2,
    ApproxLog2,
    /// Whether a generic pointer is into local memory.
    IsLocal,
}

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
    pub fn is_terminator(self) -> bool {
        matches!(self, Self::Jump | Self::Branch | Self::Switch | Self::JumpTable(_) | Self::Return | Self::Unreachable)
    }

    pub fn is_commutative(self) -> bool {
        use Op::*;
        matches!(self, Add | Mul | And | Or | Xor | FAdd | FMul | SMin | SMax | UMin | UMax)
            || matches!(self, MulHiS | MulHiU | MulWideS | MulWideU | MinNum | MaxNum | Minimum | Maximum)
    }

    #[inline(always)]
    pub fn effect(self) -> Effect {
        use Op::*;
        match self {
            Load(access) if access.is_plain() => Effect::Reads,
            Intrinsic(_, effect) => effect,
            Asm(_) | Call(_) | CallStart(_) | CallEnd | VaArg | VaStart | Trap | Alloca(_) | StackSave
            | StackRestore => Effect::Writes,
            Load(_) | Store(_) | Rmw(..) | CmpXchg(_) | Fence(..) | MemCopy(..) | MemMove(..) | MemSet(_) => {
                Effect::Writes
            }
            LifeStart | LifeEnd => Effect::Pinned,
            _ if self.is_terminator() => Effect::Pinned,
            _ => Effect::None,
        }
    }

    /// How the first operand is accessed, for a load, a store or an atomic operation.
    pub fn access(self) -> Option<Access> {
        match self {
            Self::Load(access) | Self::Store(access) | Self::Rmw(_, access) | Self::CmpXchg(access) => Some(access),
            _ => None,
        }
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
    /// All of the seven above.
    pub const FAST: Self = Self(0x7f << 5);
    /// On the branch that closes a loop: ptxas must not unroll it.
    pub const NO_UNROLL: Self = Self(1 << 12);
    /// On a call: keep it a call.
    pub const NO_INLINE: Self = Self(1 << 13);
    /// On a copy or fill of memory.
    pub const VOLATILE: Self = Self(1 << 14);

    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    pub fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }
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

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Self {
        use IntCond::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge][self as usize]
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

    pub fn swapped(self) -> Self {
        let set = self as usize;
        Self::ALL[set & 9 | (set & 2) << 1 | (set & 4) >> 1]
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
