//! Moves, loads, stores and addresses.
//!
//! One thread runs at a time on one copy of memory, so no cache hint matters, and orders and scopes matter only
//! to the race detector.

use super::Decoder;
use super::builder::Binding;
use crate::error::{Result, error};
use crate::memory::Space;
use crate::program::{Copies, Operation, Order, Rare, Scope, Slot, Transfer, Value};
use crate::syntax::Operand;
use crate::types::{Kind, Type, low_bits};

const TYPES: &str = "b8 b16 b32 b64 b128 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64";
const EVICTION: &str = "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate";
const L2_EVICTION: &str = "L2::evict_normal L2::evict_first L2::evict_last";
const PREFETCH_SIZES: &str = "L2::64B L2::128B L2::256B";

impl<'a> Decoder<'_, 'a> {
    pub(super) fn mov(&mut self) -> Result<()> {
        let ty = self.ty("pred b16 b32 b64 b128 u16 u32 u64 s16 s32 s64 f32 f64")?;
        let length = self.vector_length();
        let (whole, parts, packs) = match self.operands()? {
            [d, a] if length > 1 => return self.move_vector(d, a, length, ty),
            [Operand::Vector(_), Operand::Vector(_)] => return Err(self.unsupported()),
            [whole, Operand::Vector(parts)] => (self.destination(whole, ty)?, parts, true),
            [Operand::Vector(parts), whole] => (self.source(whole, ty)?, parts, false),
            [d, a] if ty.bits == 128 => {
                let (d, a) = (self.destination(d, ty)?, self.source(a, ty)?);
                return self.compute([d, d + 1], [a, a + 1], |words| words);
            }
            _ => return self.pure(ty, [ty], |[a]| a),
        };
        if !matches!((parts.len(), ty.bits), (1, ..=64) | (2 | 4, _)) || ty.kind != Kind::Bits {
            return Err(self.bad_operands());
        }
        let part = Type { bits: ty.bits / parts.len() as u32, ..ty };
        let resolve = if packs { Self::source } else { Self::destination };
        let parts = parts.iter().map(|operand| resolve(self, operand, part)).collect::<Result<_>>()?;
        if packs { self.insert(whole, 0, part, parts) } else { self.extract(whole, 0, part, parts) }
    }

    /// `mov.v2` and `mov.v4`, which read every source before they write.
    fn move_vector(&mut self, to: &'a Operand<'a>, from: &'a Operand<'a>, length: usize, ty: Type) -> Result<()> {
        let sources = self.elements(from, length, ty, Self::fitting_source)?;
        let destinations = self.elements(to, length, ty, Self::fitting_destination)?;
        let staging = self.builder.allocate(8 * sources.len());
        self.insert(staging, 0, Type::B64, sources)?;
        self.extract(staging, 0, Type::B64, destinations)
    }

    /// Copies `parts` into the bits from `first_bit` on of the slots from `whole` on.
    fn insert(&mut self, whole: Slot, first_bit: usize, ty: Type, parts: Vec<Slot>) -> Result<()> {
        let mask = low_bits(ty.bits);
        self.emit(Operation::Compute(Box::new(move |slots| {
            for (&part, bit) in parts.iter().zip((first_bit..).step_by(ty.bits as usize)) {
                let (slot, shift) = (whole + bit / 64, bit % 64);
                slots[slot] = slots[slot] & !(mask << shift) | (slots[part] & mask) << shift;
            }
        })))
    }

    /// The inverse of `insert`, which extends each part as its type says.
    fn extract(&mut self, whole: Slot, first_bit: usize, ty: Type, parts: Vec<Slot>) -> Result<()> {
        self.emit(Operation::Compute(Box::new(move |slots| {
            for (&part, bit) in parts.iter().zip((first_bit..).step_by(ty.bits as usize)) {
                slots[part] = ty.integer(slots[whole + bit / 64] >> (bit % 64)) as u64;
            }
        })))
    }

    /// The operands, without the cache policy that `.L2::cache_hint` adds.
    pub(super) fn without_cache_policy(&mut self) -> &'a [Operand<'a>] {
        let operands = &self.instruction.operands[..];
        &operands[..operands.len().saturating_sub(self.flag("L2::cache_hint").into())]
    }

    fn skip_qualifiers(&mut self, groups: &[&str]) {
        for names in groups {
            self.optional(names);
        }
    }

    /// Takes the scope, and the first of the orderings `names`. Without them, those of `default` hold.
    pub(super) fn order(&mut self, names: &str, default: (&str, Scope)) -> Order {
        let ordering = self.optional(names).unwrap_or(default.0);
        let scope = match self.optional("cta cluster gpu gl sys") {
            Some("cta" | "cluster") => Scope::Block,
            Some(_) => Scope::Device,
            None => default.1,
        };
        Order {
            scope: (ordering != "weak").then_some(scope),
            acquires: matches!(ordering, "acquire" | "acq_rel" | "sc"),
            releases: matches!(ordering, "release" | "acq_rel" | "sc"),
            after_copies: false,
        }
    }

    pub(super) fn load(&mut self) -> Result<()> {
        let order = self.order("weak volatile relaxed acquire", ("weak", Scope::Device));
        self.skip_qualifiers(&["mmio", "ca cg cs lu cv", EVICTION, L2_EVICTION, PREFETCH_SIZES]);
        let [data, address] = self.without_cache_policy() else { return Err(self.bad_operands()) };
        self.transfer(address, data, order, true)
    }

    pub(super) fn store(&mut self) -> Result<()> {
        let order = self.order("weak volatile relaxed release", ("weak", Scope::Device));
        self.skip_qualifiers(&["mmio", "wb cg cs wt", EVICTION, L2_EVICTION]);
        let [address, data] = self.without_cache_policy() else { return Err(self.bad_operands()) };
        self.transfer(address, data, order, false)
    }

    fn transfer(&mut self, address: &'a Operand<'a>, data: &'a Operand<'a>, order: Order, loads: bool) -> Result<()> {
        let is_non_coherent = loads && self.flag("nc");
        let (space, length, ty) = (self.space(), self.vector_length(), self.ty(TYPES)?);
        let size = length * ty.bytes();
        if size > Transfer::MAX_BYTES {
            return Err(self.unsupported());
        }
        let elements =
            self.elements(data, length, ty, if loads { Self::fitting_destination } else { Self::fitting_source })?;
        let element = Type { bits: ty.bits.min(64), ..ty };
        if let (Space::Param, (Some(name), offset)) = (space, self.address_parts(address)?)
            && let Binding::Parameter { value, is_input, .. } = self.lookup(name)?
        {
            let first_bit = 8 * check_parameter_access(name, value, offset, size)?;
            return match (loads, is_input) {
                (true, _) => self.extract(value.slot, first_bit, element, elements),
                (false, false) => self.insert(value.slot, first_bit, element, elements),
                (false, true) => Err(error!(ReadOnly, "store to the input parameter `{name}`")),
            };
        }
        let (address, elements) = (self.address(address, space)?, elements.into());
        let transfer = Box::new(Transfer {
            address,
            elements,
            element_size: element.bytes(),
            signed: ty.is_signed(),
            order,
            is_non_coherent,
            padding: 0,
            used_bytes: self.instruction.used_bytes,
        });
        self.emit(if loads { Operation::Load(transfer) } else { Operation::Store(transfer) })
    }

    pub(super) fn cvta(&mut self) -> Result<()> {
        let space = self.take(Space::parse).ok_or_else(|| self.unsupported())?;
        let shift = if self.flag("to") { space.window().wrapping_neg() } else { space.window() };
        let ty = self.ty("u64")?;
        self.pure(ty, [ty], move |[address]| address.wrapping_add(shift))
    }

    pub(super) fn isspacep(&mut self) -> Result<()> {
        let wanted = self.take(Space::parse).ok_or_else(|| self.unsupported())?;
        self.pure(Type::PRED, [Type::B64], move |[address]| {
            // The ISA puts the window of kernel parameters inside the global one.
            let (space, _) = Space::resolve(address);
            (space == wanted || (space, wanted) == (Space::Param, Space::Global)).into()
        })
    }

    /// `mapa` and `getctarank`, in a cluster of one block. Another rank gets an address that faults.
    pub(super) fn cluster_address(&mut self) -> Result<()> {
        self.flag("shared::cluster");
        let ty = self.ty("u32 u64")?;
        match self.instruction.opcode {
            "mapa" => self.pure(ty, [ty, Type::B32], |[address, rank]| if rank as u32 == 0 { address } else { 0 }),
            _ => self.pure(Type::B32, [ty], |_| 0),
        }
    }

    /// `alloca`, `stacksave` and `stackrestore`.
    pub(super) fn stack(&mut self) -> Result<()> {
        let ty = self.ty("u32 u64")?;
        let instruction = self.instruction;
        let mut truncated = |operand| {
            let slot = self.source(operand, ty)?;
            self.derived(slot, move |value| ty.truncate(value))
        };
        let rare = match (instruction.opcode, &instruction.operands[..]) {
            ("stackrestore", [a]) => Rare::StackRestore(truncated(a)?),
            ("stacksave", [d]) => Rare::StackSave(self.destination(d, ty)?),
            ("alloca", [d, size, align @ ..]) if align.len() < 2 => {
                let size = truncated(size)?;
                let align = align.first().map_or(Ok(8), |align| self.immediate(align))?;
                if !align.is_power_of_two() || align > 1 << 23 {
                    return Err(self.bad_operands());
                }
                Rare::Alloca { destination: self.destination(d, ty)?, size, align: align.max(8) as usize }
            }
            _ => return Err(self.bad_operands()),
        };
        self.emit_rare(rare)
    }

    pub(super) fn cp_async(&mut self) -> Result<()> {
        self.required("async")?;
        match self.required("ca cg commit_group wait_group wait_all mbarrier")? {
            "ca" | "cg" => {}
            "mbarrier" => return self.arrive_after_copies(),
            "commit_group" => return self.emit_rare(Rare::Copies(Copies::Commit)),
            "wait_group" => {
                let [pending] = self.operands()?;
                let pending = self.immediate(pending)? as usize;
                return self.emit_rare(Rare::Copies(Copies::Wait { pending }));
            }
            _ => {
                self.emit_rare(Rare::Copies(Copies::Commit))?;
                return self.emit_rare(Rare::Copies(Copies::Wait { pending: 0 }));
            }
        }
        self.required("shared shared::cta")?;
        self.required("global")?;
        self.optional(PREFETCH_SIZES);
        let [to, from, size, rest @ ..] = self.without_cache_policy() else { return Err(self.bad_operands()) };
        let size = self.immediate(size)?;
        let filled = match rest {
            _ if !matches!(size, 4 | 8 | 16) => return Err(self.bad_operands()),
            [] => self.builder.constant(size),
            [ignore] if self.is_predicate(ignore) => {
                let ignore = self.source(ignore, Type::PRED)?;
                self.derived(ignore, move |ignore| if ignore & 1 == 1 { 0 } else { size })?
            }
            _ => self.sources(rest, [Type::B32])?[0],
        };
        let (to, from) = (self.address(to, Space::Shared)?, self.address(from, Space::Global)?);
        self.emit_rare(Rare::Copy { to, from, size: size as usize, filled })
    }

    pub(super) fn fence(&mut self) -> Result<()> {
        self.operands::<0>()?;
        if self.flag("proxy") {
            self.required("alias async")?;
            self.space();
            return Ok(());
        } else if !self.modifiers.iter().any(|name| matches!(*name, "cta" | "cluster" | "gpu" | "gl" | "sys")) {
            return Err(self.unsupported());
        }
        self.optional("mbarrier_init sync_restrict::shared::cta sync_restrict::shared::cluster");
        let order = self.order("sc acq_rel acquire release", ("acq_rel", Scope::Device));
        self.emit_rare(Rare::Fence(order))
    }

    /// A prefetch never faults.
    pub(super) fn prefetch(&mut self) -> Result<()> {
        let space = self.space();
        self.required("L1 L2 L2::evict_last L2::evict_normal tensormap")?;
        let [address] = self.operands()?;
        self.address(address, space).map(drop)
    }
}

/// Checks an access to a `.param` variable that lives in slots, and gives its offset.
fn check_parameter_access(name: &str, value: Value, offset: i64, size: usize) -> Result<usize> {
    let fits = |start: &usize| Some(start + size) <= value.size;
    match usize::try_from(offset).ok().filter(fits) {
        Some(start) if start.is_multiple_of(size) => Ok(start),
        Some(_) => Err(error!(Misaligned, "{size}-byte access at offset {offset} of `{name}` is misaligned")),
        None => Err(error!(OutOfBounds, "{size}-byte access at offset {offset} is outside `{name}`")),
    }
}
