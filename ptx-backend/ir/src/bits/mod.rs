//! Constants of up to 64 bits, with the functions in which `defs/ir` writes the meanings of operations.
//!
//! Each function is SMT-LIB's of the same name, even where that defines what hardware does not, as for a division by
//! zero. So a guard gives in the compiler what it gave in its proof.

mod float;

use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    /// Zero-extended.
    pub value: u64,
    pub ty: Type,
}

/// The bits of a width from 1 to 64.
#[inline]
pub fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

#[inline]
pub fn sign_extend(bits: u64, width: u32) -> i64 {
    (bits << (64 - width)) as i64 >> (64 - width)
}

impl From<bool> for Bits {
    #[inline]
    fn from(holds: bool) -> Self {
        Self { value: holds.into(), ty: Type::I1 }
    }
}

/// Declares functions of `a`, and perhaps `b`, whose result is cut to the type of `a` or is a condition.
macro_rules! functions {
    ($($name:ident($a:ident $(, $b:ident)?) $kind:ident $body:expr;)*) => {$(
        #[inline]
        pub fn $name($a: Self $(, $b: Self)?) -> Self {
            functions!(@$kind $a $body)
        }
    )*};
    (@gives $a:ident $body:expr) => { Self::new($a.ty, $body) };
    (@tests $a:ident $body:expr) => { Self::from($body) };
}

impl Bits {
    /// Drops the excess bits.
    #[inline]
    pub fn new(ty: Type, value: u64) -> Self {
        Self { value: value & mask(ty.bits()), ty }
    }

    #[inline]
    pub fn number(ty: Type, number: i64) -> Self {
        Self::new(ty, number as u64)
    }

    #[inline]
    pub fn signed(self) -> i64 {
        sign_extend(self.value, self.ty.bits())
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self.value != 0
    }

    #[inline]
    fn exact(self) -> i128 {
        self.signed().into()
    }

    #[inline]
    fn overflows(self, exact: i128) -> bool {
        Self::number(self.ty, exact as i64).exact() != exact
    }

    #[inline]
    fn spare_bits(self) -> u32 {
        64 - self.ty.bits()
    }

    functions! {
        bvnot(a) gives !a.value;
        bvneg(a) gives a.value.wrapping_neg();
        bvpopcount(a) gives a.value.count_ones().into();
        bvclz(a) gives (a.value.leading_zeros() - a.spare_bits()).into();
        bvreverse(a) gives a.value.reverse_bits() >> a.spare_bits();
        bvswap(a) gives if a.ty.bits() < 8 { a.value } else { a.value.swap_bytes() >> a.spare_bits() };

        bvadd(a, b) gives a.value.wrapping_add(b.value);
        bvsub(a, b) gives a.value.wrapping_sub(b.value);
        bvmul(a, b) gives a.value.wrapping_mul(b.value);
        bvumulh(a, b) gives ((u128::from(a.value) * u128::from(b.value)) >> a.ty.bits()) as u64;
        bvsmulh(a, b) gives ((a.exact() * b.exact()) >> a.ty.bits()) as u64;
        bvudiv(a, b) gives a.value.checked_div(b.value).unwrap_or(u64::MAX);
        bvurem(a, b) gives a.value.checked_rem(b.value).unwrap_or(a.value);
        bvsdiv(a, b) gives if b.value == 0 { !(a.signed() >> 63) | 1 } else { a.signed().wrapping_div(b.signed()) } as u64;
        bvsrem(a, b) gives if b.value == 0 { a.value } else { a.signed().wrapping_rem(b.signed()) as u64 };

        bvand(a, b) gives a.value & b.value;
        bvor(a, b) gives a.value | b.value;
        bvxor(a, b) gives a.value ^ b.value;
        bvshl(a, b) gives a.value.unbounded_shl(b.value.min(64) as u32);
        bvlshr(a, b) gives a.value.unbounded_shr(b.value.min(64) as u32);
        bvashr(a, b) gives (a.signed() >> b.value.min(63)) as u64;

        bveq(a, b) tests a.value == b.value;
        bvult(a, b) tests a.value < b.value;
        bvslt(a, b) tests a.signed() < b.signed();
        bvuaddo(a, b) tests Self::bvadd(a, b).value < a.value;
        bvsaddo(a, b) tests a.overflows(a.exact() + b.exact());
        bvssubo(a, b) tests a.overflows(a.exact() - b.exact());
        bvumulo(a, b) tests Self::bvumulh(a, b).is_true();
        bvsmulo(a, b) tests a.overflows(a.exact() * b.exact());
    }

    #[inline]
    pub fn bvwidth(ty: Type) -> Self {
        Self::new(ty, ty.bits().into())
    }

    #[inline]
    pub fn bvsign(ty: Type) -> Self {
        Self::new(ty, 1 << (ty.bits() - 1))
    }

    #[inline]
    pub fn bvite(condition: Self, yes: Self, no: Self) -> Self {
        if condition.is_true() { yes } else { no }
    }

    #[inline]
    pub fn bvzext(a: Self, ty: Type) -> Self {
        Self::new(ty, a.value)
    }

    #[inline]
    pub fn bvsext(a: Self, ty: Type) -> Self {
        Self::number(ty, a.signed())
    }
}
