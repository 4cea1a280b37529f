//! Types and signatures as values.

use std::fmt;

use ptx_ir::{self as ir, Align, Shape, SignatureData};

use super::{Stamp, Stamped, mirror};
use crate::builder::{self, Module};

const MAX_INT_BITS: u32 = 4096;

mirror! {
    /// Where a pointer points. The compiler infers spaces, so they seldom need naming except for an intrinsic.
    Space: ir::Space {
        /// Any memory.
        Generic = ir::Space::GENERIC,
        /// The device's memory.
        Global = ir::Space::GLOBAL,
        /// Memory that only the host writes.
        Constant = ir::Space::CONST,
        /// The memory of a block.
        Shared = ir::Space::SHARED,
        /// A thread's stack.
        Local = ir::Space::LOCAL,
        /// A kernel's parameters.
        Parameter = ir::Space::PARAM,
        /// The shared memory of any block of the cluster.
        Cluster = ir::Space::CLUSTER,
        /// Tensor memory, which only intrinsics reach.
        Tensor = ir::Space::TENSOR,
    }
}

/// The type of a [`Value`](super::Value). Structs and arrays belong to the [`Module`] that made them, and are equal
/// if their members are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type {
    pub(in crate::builder) ir: ir::Type,
    stamp: Stamp,
}

#[expect(missing_docs)]
impl Type {
    /// The result of a function that has none.
    pub const VOID: Self = Self::plain(ir::Type::VOID);
    /// LLVM's `i1`.
    pub const BOOL: Self = Self::plain(ir::Type::I1);
    pub const I8: Self = Self::plain(ir::Type::I8);
    pub const I16: Self = Self::plain(ir::Type::I16);
    pub const I32: Self = Self::plain(ir::Type::I32);
    pub const I64: Self = Self::plain(ir::Type::I64);
    pub const I128: Self = Self::plain(ir::Type::I128);
    pub const F16: Self = Self::plain(ir::Type::F16);
    pub const BF16: Self = Self::plain(ir::Type::BF16);
    pub const F32: Self = Self::plain(ir::Type::F32);
    pub const F64: Self = Self::plain(ir::Type::F64);
    /// A generic pointer.
    pub const PTR: Self = Self::plain(ir::Type::PTR);
}

impl Type {
    /// What a constructor gives for arguments out of range. Using it is the mistake, since that has a module to blame.
    const INVALID: Self = Self::plain(ir::Type::OPAQUE);

    pub(in crate::builder) const fn plain(ir: ir::Type) -> Self {
        Self { ir, stamp: Stamp::NONE }
    }

    /// The type for which a Rust type stands in the typed layer.
    pub const fn of<T: builder::Type>() -> Self {
        Self::plain(T::IR)
    }

    /// An integer of 1 to 4,096 bits.
    pub const fn int(bits: u32) -> Self {
        if bits > 0 && bits <= MAX_INT_BITS { Self::plain(ir::Type::int(bits)) } else { Self::INVALID }
    }

    /// A pointer into a space.
    pub const fn pointer(space: Space) -> Self {
        Self::plain(ir::Type::ptr(space.ir()))
    }

    /// A vector of so many of this scalar, on which arithmetic works lane by lane.
    pub fn vector(self, lanes: u32) -> Self {
        let is_valid = self.ir.is_sized() && !self.ir.is_compound() && (1..=ir::Type::MAX_LANES).contains(&lanes);
        if is_valid { Self::plain(self.ir.vector(lanes)) } else { Self::INVALID }
    }

    /// Whether it is an integer or a vector of them.
    pub fn is_int(self) -> bool {
        self.ir.is_int()
    }

    /// Whether it is a floating-point number or a vector of them.
    pub fn is_float(self) -> bool {
        self.ir.is_float()
    }

    /// Whether it is a pointer or a vector of them.
    pub fn is_pointer(self) -> bool {
        self.ir.is_ptr()
    }

    /// Whether it is a struct or an array.
    pub fn is_aggregate(self) -> bool {
        self.ir.is_aggregate()
    }

    /// The length of a vector.
    pub fn lanes(self) -> Option<u32> {
        self.ir.is_vector().then(|| self.ir.lanes())
    }

    /// The width of a scalar or of a whole vector, and 0 for any other type.
    pub fn bits(self) -> u32 {
        self.ir.bits()
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ir.fmt(out)
    }
}

/// A parameter's type, and what its callers promise. Converts from a [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    ty: Type,
    is_restrict: bool,
    is_read_only: bool,
    align: Option<u32>,
    is_signed: Option<bool>,
}

impl From<Type> for Parameter {
    fn from(ty: Type) -> Self {
        Self { ty, is_restrict: false, is_read_only: false, align: None, is_signed: None }
    }
}

impl Parameter {
    /// C's `restrict`: while the function runs, memory that is written and is reached through this pointer is
    /// reached through no other.
    #[must_use]
    pub fn restrict(self) -> Self {
        Self { is_restrict: true, ..self }
    }

    /// While the function runs, nothing writes the memory that is reached through this pointer. A kernel then loads
    /// it through the read-only cache.
    #[must_use]
    pub fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    /// The pointer is a multiple of this power of two.
    #[must_use]
    pub fn aligned(self, bytes: u32) -> Self {
        Self { align: Some(bytes), ..self }
    }

    /// An integer of fewer than 32 bits is passed extended, by its sign or by zeros, as functions in C expect.
    #[must_use]
    pub fn extended(self, is_signed: bool) -> Self {
        Self { is_signed: Some(is_signed), ..self }
    }
}

/// What a function takes and gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    params: Vec<Parameter>,
    result: Parameter,
}

impl Signature {
    /// Each is a [`Type`] or a [`Parameter`]. The result may be [`Type::VOID`].
    pub fn new(params: impl IntoIterator<Item = impl Into<Parameter>>, result: impl Into<Parameter>) -> Self {
        Self { params: params.into_iter().map(Into::into).collect(), result: result.into() }
    }
}

/// Structs and arrays, which are laid out as in C.
impl Module {
    /// A struct with these fields.
    #[track_caller]
    pub fn struct_type(&mut self, fields: &[Type]) -> Type {
        let mut checked = Vec::new();
        for &field in fields {
            checked.push(self.sized(field));
        }
        self.aggregate(Shape::Struct { fields: checked.into(), packed: false })
    }

    /// An array of `len` elements.
    #[track_caller]
    pub fn array_type(&mut self, element: Type, len: u64) -> Type {
        let element = self.sized(element);
        self.aggregate(Shape::Array { element, len })
    }

    /// The distance between neighbours in an array, in bytes.
    #[track_caller]
    pub fn size_of(&mut self, ty: Type) -> u64 {
        let ty = self.sized(ty);
        self.ir.types.size(ty)
    }

    /// The alignment in bytes.
    #[track_caller]
    pub fn align_of(&mut self, ty: Type) -> u64 {
        let ty = self.sized(ty);
        self.ir.types.align(ty).bytes()
    }

    /// The type and the byte offset of a struct's field or an array's element.
    #[track_caller]
    pub fn member_of(&mut self, aggregate: Type, index: u64) -> (Type, u64) {
        let aggregate = self.sized(aggregate);
        match self.ir.types.member(aggregate, index) {
            Some((ty, offset)) => (self.type_handle(ty), offset),
            None => {
                self.fail_here(format!("`{}` has no member {index}", self.ir.types.name(aggregate)));
                (Type::I8, 0)
            }
        }
    }

    #[track_caller]
    fn aggregate(&mut self, shape: Shape) -> Type {
        match self.ir.types.intern(shape) {
            Some(ty) => self.type_handle(ty),
            None => {
                self.fail_here("this type is too large, or nested too deeply");
                Type::I8
            }
        }
    }

    pub(super) fn type_handle(&mut self, ir: ir::Type) -> Type {
        Type { ir, stamp: if ir.is_aggregate() { self.stamp(Stamped::Aggregate(ir)) } else { Stamp::NONE } }
    }

    pub(super) fn stamp(&mut self, what: Stamped) -> Stamp {
        *self.stamps.entry(what).or_insert_with(Stamp::fresh)
    }

    /// The IR's type for one that values can have. After a mistake a byte stands in, so that building can go on.
    #[track_caller]
    pub(super) fn sized(&mut self, ty: Type) -> ir::Type {
        let mistake = match ty {
            Type::VOID => "only the result of a function can be `Type::VOID`",
            Type::INVALID => {
                "this type is an integer or a vector of no size or too great a one, or a vector of no scalar"
            }
            _ if ty.is_aggregate() && self.stamps.get(&Stamped::Aggregate(ty.ir)) != Some(&ty.stamp) => {
                "this uses a type of another module"
            }
            _ => return ty.ir,
        };
        self.fail_here(mistake);
        ir::Type::I8
    }

    #[track_caller]
    pub(in crate::builder) fn alignment(&mut self, bytes: u32) -> Align {
        if !bytes.is_power_of_two() {
            self.fail_here(format!("an alignment is a power of two, and {bytes} is none"));
        }
        Align::of(bytes.max(1).into())
    }

    #[track_caller]
    pub(super) fn param(&mut self, parameter: Parameter) -> ir::Param {
        let Parameter { ty, is_restrict, is_read_only, align, is_signed } = parameter;
        let mut param = ir::Param::of(self.sized(ty));
        if (is_restrict || is_read_only || align.is_some()) && !ty.is_pointer() {
            self.fail_here(format!("only a pointer can be restrict, read-only or aligned, and this is `{ty:?}`"));
        }
        // Memory that nothing writes cannot break the promise of `restrict`.
        param.no_alias = is_restrict || is_read_only;
        param.read_only = is_read_only;
        if let Some(bytes) = align {
            param.align = Some(self.alignment(bytes));
        }
        if ty.is_int() && ty.lanes().is_none() && ty.bits() < 32 {
            param.sign_extend = is_signed == Some(true);
            param.zero_extend = is_signed == Some(false);
        }
        param
    }

    #[track_caller]
    pub(super) fn signature(&mut self, signature: &Signature) -> ir::Signature {
        let mut data = SignatureData::default();
        for &parameter in &signature.params {
            data.params.push(self.param(parameter));
        }
        if signature.result.ty != Type::VOID {
            data.result = self.param(signature.result);
        }
        self.ir.intern_signature(&data)
    }
}
