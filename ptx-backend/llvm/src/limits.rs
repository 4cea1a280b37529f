//! Makes types and alignments from the numbers in an input, within the limits of the IR.

use ptx_ir::fault::{Cause, Fault, Pos, Result, bail};
use ptx_ir::{Align, Kind, Shape, Space, Type, Types};

/// Bounds a reader's recursion: the deepest type, with room for a constant expression at the bottom.
const MAX_NESTING: u32 = Types::MAX_DEPTH + 32;

/// How deep a reader is inside types and constants.
#[derive(Default)]
pub(super) struct Nesting(u32);

impl Nesting {
    /// A level of an aggregate.
    pub const MEMBER: u32 = 1;
    /// A level of a constant expression, which takes more stack.
    pub const EXPRESSION: u32 = 4;

    pub fn enter(&mut self, cost: u32, pos: Pos) -> Result<()> {
        self.0 += cost;
        if self.0 > MAX_NESTING {
            Err(Fault::new(pos, "this type or constant is nested too deeply").caused(Cause::Unsupported))
        } else {
            Ok(())
        }
    }

    pub fn leave(&mut self, cost: u32) {
        self.0 -= cost;
    }
}

/// The bytes that an input's long `splat`s stand for. A few letters can ask for 64 MiB.
#[derive(Clone, Copy, Default)]
pub(super) struct Splats(u64);

impl Splats {
    const MAX_BYTES: u64 = 1 << 26;
    const FREE_BYTES: u64 = 4096;

    pub fn count(&mut self, vector: Type, pos: Pos) -> Result<()> {
        self.0 += u64::from(vector.lanes() * vector.lane().bytes().max(4)).saturating_sub(Self::FREE_BYTES);
        if self.0 > Self::MAX_BYTES {
            bail!(Unsupported: pos, "the long `splat`s of an input have at most {} bytes in all", Self::MAX_BYTES);
        }
        Ok(())
    }
}

pub(super) fn int(bits: u64, pos: Pos) -> Result<Type> {
    if !(1..=Type::MAX_BITS.into()).contains(&bits) {
        bail!(Unsupported: pos, "`i{bits}` is not supported: an integer has from 1 to {} bits", Type::MAX_BITS);
    }
    Ok(Type::int(bits as u32))
}

pub(super) fn space(number: u64, pos: Pos) -> Result<Space> {
    if number > Space::MAX.0.into() {
        bail!(Unsupported: pos, "address space {number} is not supported");
    }
    Ok(Space(number as u16))
}

pub(super) fn vector(types: &Types, lane: Type, lanes: u64, pos: Pos) -> Result<Type> {
    if lane.is_vector() || !matches!(lane.kind(), Kind::Int | Kind::Float | Kind::BFloat | Kind::Ptr) {
        bail!(pos, "a vector cannot hold `{}`", types.name(lane));
    }
    if !(1..=Type::MAX_LANES.into()).contains(&lanes) {
        bail!(Unsupported: pos, "a vector of {lanes} elements is not supported: it has from 1 to {}", Type::MAX_LANES);
    }
    Ok(lane.vector(lanes as u32))
}

/// A struct or an array. One that holds an opaque type is opaque itself.
pub(super) fn aggregate(types: &mut Types, shape: Shape, pos: Pos) -> Result<Type> {
    let members = match &shape {
        Shape::Array { element, .. } => std::slice::from_ref(element),
        Shape::Struct { fields, .. } => fields,
    };
    if members.contains(&Type::VOID) {
        bail!(pos, "a struct or an array cannot hold `void`");
    }
    if members.contains(&Type::OPAQUE) {
        return Ok(Type::OPAQUE);
    }
    let (size, depth) = (Types::MAX_SIZE.ilog2(), Types::MAX_DEPTH);
    let Some(ty) = types.intern(shape) else {
        bail!(Unsupported: pos, "this type is larger than 2^{size} bytes, or nested more than {depth} deep");
    };
    Ok(ty)
}

pub(super) fn align(bytes: u64, pos: Pos) -> Result<Align> {
    if !bytes.is_power_of_two() || bytes > 1 << 32 {
        bail!(pos, "an alignment must be a power of two up to 2^32, and {bytes} is not");
    }
    Ok(Align::of(bytes))
}

/// The alignment of a stack slot that states none.
pub(super) fn preferred_align(types: &Types, ty: Type) -> Align {
    match types.shape(ty) {
        Some(&Shape::Array { element, .. }) => preferred_align(types, element),
        Some(Shape::Struct { .. }) => types.align(ty).max(types.layout.struct_align),
        None => types.layout.preferred_align(ty),
    }
}

/// The alignment of a variable that states none, on which LLVM's optimiser relies.
pub(super) fn variable_align(types: &Types, ty: Type, is_defined: bool) -> Align {
    const LARGE: Align = Align::of(16);
    let is_large = is_defined && types.size(ty) > LARGE.bytes();
    preferred_align(types, ty).max(if is_large { LARGE } else { Align::ONE })
}

/// Refuses an operand bundle that changes what its call does. The others are promises, or serve unwinding and checks.
pub(super) fn bundle(pos: Pos, tag: &[u8]) -> Result<()> {
    const ACTIVE: [&[u8]; 6] =
        [b"clang.arc.attachedcall", b"fp.", b"gc-", b"preallocated", b"ptrauth", b"deactivation-"];
    match ACTIVE.iter().any(|start| tag.starts_with(start)) {
        true => Err(unsupported(&format!("the operand bundle \"{}\"", tag.escape_ascii()), pos)),
        false => Ok(()),
    }
}

#[cold]
pub(super) fn unsupported(what: &str, pos: Pos) -> Fault {
    Fault::new(pos, format!("{what} is not supported on a GPU")).caused(Cause::Unsupported)
}
