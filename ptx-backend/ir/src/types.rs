//! Types and their layout.
//!
//! A scalar or vector type spells itself in 32 bits, so passes make and inspect them without a table.
//! Only structs and arrays are interned, by structure, in [`Types`].

use std::fmt;

use rustc_hash::FxHashMap;

use crate::DataLayout;

/// An address space, by its NVPTX number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Space(pub u16);

// A constant for each record of `defs/ir/spaces.td`.
include!(concat!(env!("OUT_DIR"), "/spaces.rs"));

impl Space {
    pub const MAX: Self = Self((1 << 14) - 1);
}

/// A power of two, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    pub const ONE: Self = Self(0);

    /// The greatest power of two, up to 2^32, that divides `bytes`.
    pub const fn of(bytes: u64) -> Self {
        Self((bytes | 1 << 32).trailing_zeros() as u8)
    }

    pub const fn bytes(self) -> u64 {
        1 << self.0
    }

    /// What is known `offset` bytes past an address of this alignment.
    pub fn at(self, offset: i64) -> Self {
        self.min(Self::of(offset as u64))
    }

    pub fn round_up(self, size: u64) -> u64 {
        size.next_multiple_of(self.bytes())
    }
}

/// What a type is; for a vector, what its lanes are. The first four have a width, and one bit tells them from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Void,
    Int,
    Float,
    BFloat,
    Ptr,
    Aggregate,
    /// Metadata, tokens, labels and opaque structs, which have no size.
    Opaque,
}

/// Three bits of [`Kind`], then 15 of width or address space and 14 of lanes, or else the index of an aggregate.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Type(u32);

impl Type {
    pub const MAX_BITS: u32 = (1 << 15) - 1;
    pub const MAX_LANES: u32 = (1 << 14) - 1;
    const LANE_SHIFT: u32 = 18;
    /// Above the address space: the data layout gives this pointer 32 bits.
    const SHORT: u32 = 1 << 17;

    pub const VOID: Self = Self::scalar_of(Kind::Void, 0);
    pub const OPAQUE: Self = Self::scalar_of(Kind::Opaque, 0);
    pub const I1: Self = Self::int(1);
    pub const I8: Self = Self::int(8);
    pub const I16: Self = Self::int(16);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const I128: Self = Self::int(128);
    pub const F16: Self = Self::scalar_of(Kind::Float, 16);
    pub const BF16: Self = Self::scalar_of(Kind::BFloat, 16);
    pub const F32: Self = Self::scalar_of(Kind::Float, 32);
    pub const F64: Self = Self::scalar_of(Kind::Float, 64);
    pub const F128: Self = Self::scalar_of(Kind::Float, 128);
    pub const F16X2: Self = Self::F16.vector(2);
    pub const BF16X2: Self = Self::BF16.vector(2);
    pub const PTR: Self = Self::ptr(Space::GENERIC);

    const fn scalar_of(kind: Kind, payload: u32) -> Self {
        Self(kind as u32 | payload << 3)
    }

    /// `bits` is from 1 to [`Self::MAX_BITS`].
    pub const fn int(bits: u32) -> Self {
        Self::scalar_of(Kind::Int, bits)
    }

    /// The space is at most [`Space::MAX`]. A reader asks [`DataLayout::pointer`] instead.
    pub const fn ptr(space: Space) -> Self {
        Self::scalar_of(Kind::Ptr, space.0 as u32)
    }

    /// A pointer of 32 bits. After lowering, these remain only where a pointer is stored or passed.
    pub const fn short_ptr(space: Space) -> Self {
        Self(Self::ptr(space).0 | Self::SHORT)
    }

    /// A scalar by its name in the descriptions.
    pub fn from_short_name(name: &str) -> Option<Self> {
        Some(match name {
            "f16" => Self::F16,
            "bf16" => Self::BF16,
            "f32" => Self::F32,
            "f64" => Self::F64,
            "iPTR" => Self::PTR,
            _ => Self::int(name.strip_prefix('i')?.parse().ok()?),
        })
    }

    pub fn is_short_ptr(self) -> bool {
        self.is_ptr() && self.0 & Self::SHORT != 0
    }

    /// A vector of up to [`Self::MAX_LANES`] of this type's lanes; with 0, the lane itself.
    pub const fn vector(self, lanes: u32) -> Self {
        Self(self.0 & ((1 << Self::LANE_SHIFT) - 1) | lanes << Self::LANE_SHIFT)
    }

    pub const fn kind(self) -> Kind {
        match self.0 & 7 {
            0 => Kind::Void,
            1 => Kind::Int,
            2 => Kind::Float,
            3 => Kind::BFloat,
            4 => Kind::Ptr,
            5 => Kind::Aggregate,
            _ => Kind::Opaque,
        }
    }

    /// A number that no other type has.
    pub const fn code(self) -> u32 {
        self.0
    }

    /// The length of a vector, and 0 for any other type.
    pub fn lanes(self) -> u32 {
        if self.is_aggregate() { 0 } else { self.0 >> Self::LANE_SHIFT }
    }

    /// The lane of a vector, and any other type itself.
    pub fn lane(self) -> Self {
        if self.is_aggregate() { self } else { self.vector(0) }
    }

    pub fn is_vector(self) -> bool {
        self.lanes() > 0
    }

    const fn is(self, kind: Kind) -> bool {
        self.0 & 7 == kind as u32
    }

    pub fn is_aggregate(self) -> bool {
        self.is(Kind::Aggregate)
    }

    /// An aggregate or a vector.
    pub fn is_compound(self) -> bool {
        self.0 >> Self::LANE_SHIFT != 0 || self.is_aggregate()
    }

    /// A quick test, which all compound types pass, and all that are wider than 64 bits.
    pub fn may_exceed_a_word(self) -> bool {
        self.0 >> 3 > 64 || self.is_aggregate()
    }

    /// Whether this is one integer or pointer of at most 64 bits.
    pub fn is_word(self) -> bool {
        (self.is_int() || self.is_ptr()) && !self.is_vector() && self.bits() <= 64
    }

    /// Whether this is an integer or a vector of them; likewise the next two.
    pub fn is_int(self) -> bool {
        self.is(Kind::Int)
    }

    pub fn is_float(self) -> bool {
        self.is(Kind::Float) || self.is(Kind::BFloat)
    }

    pub fn is_ptr(self) -> bool {
        self.is(Kind::Ptr)
    }

    pub fn is_sized(self) -> bool {
        !self.is(Kind::Void) && !self.is(Kind::Opaque)
    }

    /// The address space of a pointer; generic for anything else.
    pub fn space(self) -> Space {
        if self.is_ptr() { Space(self.payload() as u16 & Space::MAX.0) } else { Space::GENERIC }
    }

    fn payload(self) -> u32 {
        self.0 >> 3 & Self::MAX_BITS
    }

    /// The width of a scalar or of one lane; 0 for an aggregate.
    pub fn lane_bits(self) -> u32 {
        match self {
            _ if self.0 & Kind::Ptr as u32 == 0 => self.payload(),
            _ if self.is_short_ptr() || self.space() == Space::TENSOR => 32,
            _ if self.is_ptr() => 64,
            _ => 0,
        }
    }

    /// The width of a scalar or of a whole vector; 0 for an aggregate.
    #[inline]
    pub fn bits(self) -> u32 {
        let is_number = self.0 & (Kind::Ptr as u32 | u32::MAX << Self::LANE_SHIFT) == 0;
        if is_number { self.0 >> 3 } else { self.bits_of_other() }
    }

    #[inline(never)]
    fn bits_of_other(self) -> u32 {
        self.lane_bits() * (self.0 >> Self::LANE_SHIFT).max(1)
    }

    /// How many bytes a store of this scalar or vector writes.
    pub fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    /// Integer lanes of the same width.
    pub fn as_int(self) -> Self {
        Self::int(self.lane_bits()).vector(self.lanes())
    }

    /// The alignment of a scalar or vector in the default layout; [`Types::align`] gives the module's.
    pub fn align(self) -> Align {
        let natural = Align::of(u64::from(self.bytes().next_power_of_two()));
        if self.is_vector() { natural } else { natural.min(Align::of(32)) }
    }
}

/// Spells scalars and vectors as LLVM does; [`Types::name`] spells aggregates too.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind(), self.payload()) {
            _ if self.is_vector() => write!(out, "<{} x {}>", self.lanes(), self.lane()),
            (Kind::Void, _) => out.write_str("void"),
            (Kind::Int, bits) => write!(out, "i{bits}"),
            (Kind::Float, 16) => out.write_str("half"),
            (Kind::Float, 32) => out.write_str("float"),
            (Kind::Float, 64) => out.write_str("double"),
            (Kind::Float, _) => out.write_str("fp128"),
            (Kind::BFloat, _) => out.write_str("bfloat"),
            (Kind::Ptr, 0) => out.write_str("ptr"),
            (Kind::Ptr, _) => write!(out, "ptr addrspace({})", self.space().0),
            (Kind::Aggregate, _) => out.write_str("aggregate"),
            (Kind::Opaque, _) => out.write_str("opaque"),
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Array { element: Type, len: u64 },
    Struct { fields: Box<[Type]>, packed: bool },
}

#[derive(Clone, Debug)]
struct Aggregate {
    shape: Shape,
    offsets: Box<[u64]>,
    size: u64,
    align: Align,
    depth: u32,
}

/// The structs and arrays of a module, each with its layout.
#[derive(Clone, Debug, Default)]
pub struct Types {
    /// It is set before the first aggregate is made.
    pub layout: DataLayout,
    aggregates: Vec<Aggregate>,
    interned: FxHashMap<Shape, Type>,
}

impl Types {
    pub const MAX_SIZE: u64 = 1 << 48;
    /// Bounds every recursion over a type.
    pub const MAX_DEPTH: u32 = 128;

    /// Fails on a type that is larger than [`Self::MAX_SIZE`] or nested deeper than [`Self::MAX_DEPTH`].
    pub fn intern(&mut self, shape: Shape) -> Option<Type> {
        if let Some(&known) = self.interned.get(&shape) {
            return Some(known);
        }
        let aggregate =
            self.lay_out(shape.clone()).filter(|it| it.size <= Self::MAX_SIZE && it.depth <= Self::MAX_DEPTH)?;
        let ty = Type::scalar_of(Kind::Aggregate, self.aggregates.len() as u32);
        self.aggregates.push(aggregate);
        self.interned.insert(shape, ty);
        Some(ty)
    }

    fn lay_out(&self, shape: Shape) -> Option<Aggregate> {
        let depth_of = |ty: Type| self.aggregate(ty).map_or(0, |inner| inner.depth);
        let (mut offsets, mut size, mut align, mut depth) = (Vec::new(), 0, Align::ONE, 0);
        match &shape {
            &Shape::Array { element, len } => {
                (size, align, depth) = (self.size(element).checked_mul(len)?, self.align(element), depth_of(element));
            }
            Shape::Struct { fields, packed } => {
                for &field in fields {
                    let field_align = if *packed { Align::ONE } else { self.align(field) };
                    let offset = field_align.round_up(size);
                    offsets.push(offset);
                    size = Some(offset + self.size(field)).filter(|&end| end <= Self::MAX_SIZE)?;
                    (align, depth) = (align.max(field_align), depth.max(depth_of(field)));
                }
                size = align.round_up(size);
            }
        }
        Some(Aggregate { shape, offsets: offsets.into(), size, align, depth: depth + 1 })
    }

    fn aggregate(&self, ty: Type) -> Option<&Aggregate> {
        ty.is_aggregate().then(|| &self.aggregates[(ty.0 >> 3) as usize])
    }

    /// The structs and arrays, in the order in which they were made.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &Shape> {
        self.aggregates.iter().map(|aggregate| &aggregate.shape)
    }

    pub fn shape(&self, ty: Type) -> Option<&Shape> {
        self.aggregate(ty).map(|aggregate| &aggregate.shape)
    }

    /// The distance between neighbours in an array: the size with its tail padding.
    pub fn size(&self, ty: Type) -> u64 {
        self.aggregate(ty).map_or_else(|| self.layout.align(ty).round_up(ty.bytes().into()), |aggregate| aggregate.size)
    }

    pub fn align(&self, ty: Type) -> Align {
        self.aggregate(ty).map_or_else(|| self.layout.align(ty), |aggregate| aggregate.align)
    }

    /// How many fields or elements an aggregate has.
    pub fn member_count(&self, ty: Type) -> u64 {
        match self.shape(ty) {
            Some(Shape::Array { len, .. }) => *len,
            Some(Shape::Struct { fields, .. }) => fields.len() as u64,
            None => 0,
        }
    }

    /// The type and byte offset of an aggregate's field or element.
    pub fn member(&self, ty: Type, index: u64) -> Option<(Type, u64)> {
        let aggregate = self.aggregate(ty).filter(|_| index < self.member_count(ty))?;
        Some(match &aggregate.shape {
            Shape::Array { element, .. } => (*element, index * self.size(*element)),
            Shape::Struct { fields, .. } => (fields[index as usize], aggregate.offsets[index as usize]),
        })
    }

    /// The type as LLVM spells it, for messages; deep nesting is elided.
    pub fn name(&self, ty: Type) -> String {
        self.name_within(ty, 3)
    }

    fn name_within(&self, ty: Type, depth: u32) -> String {
        match self.shape(ty) {
            None => ty.to_string(),
            Some(_) if depth == 0 => "...".into(),
            Some(Shape::Array { element, len }) => format!("[{len} x {}]", self.name_within(*element, depth - 1)),
            Some(Shape::Struct { fields, packed }) => {
                let fields: Vec<String> = fields.iter().map(|&field| self.name_within(field, depth - 1)).collect();
                let (open, close) = if *packed { ("<{", "}>") } else { ("{", "}") };
                format!("{open} {} {close}", fields.join(", "))
            }
        }
    }
}
