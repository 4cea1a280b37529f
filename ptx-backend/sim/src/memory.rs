//! State spaces, their addresses, and checked access to them.
//!
//! No two spaces share an address, and only a global address is also a generic one, so a missing or needless
//! `cvta` faults. Variables lie apart and are aligned no better than they ask, so that an overrun or an
//! assumed alignment faults too.

use std::fmt;
use std::ops::Range;

use crate::error::{Result, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Generic,
    Global,
    Shared,
    Const,
    Param,
    Local,
}

// Addresses within the spaces that have 32-bit pointers.
pub(crate) const DYNAMIC_SHARED: Range<u64> = 0x0001_0000..0x0010_0000;
pub(crate) const STATIC_SHARED: Range<u64> = 0x0010_0000..0x0800_0000;
pub(crate) const CODE: Range<u64> = 0x0800_0000..0x1000_0000;
pub(crate) const CONSTANTS: Range<u64> = 0x1000_0000..0x2000_0000;
pub(crate) const PARAMETERS: Range<u64> = 0x2000_0000..0x2100_0000;
pub(crate) const STACK: Range<u64> = 0x4000_0000..0x4100_0000;

/// The greatest global variable or allocation.
pub(crate) const MAX_ALLOCATION: usize = 1 << 31;

impl Space {
    /// The spaces that are a window of generic addresses.
    const WINDOWED: [Self; 4] = [Self::Shared, Self::Const, Self::Param, Self::Local];
    const FIRST_WINDOW: u64 = 0x7f00;

    pub fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "global" => Self::Global,
            "shared" | "shared::cta" | "shared::cluster" => Self::Shared,
            "const" => Self::Const,
            "param" | "param::entry" | "param::func" => Self::Param,
            "local" => Self::Local,
            _ => return None,
        })
    }

    /// What `cvta` adds to an address in this space.
    pub fn window(self) -> u64 {
        let index = Self::WINDOWED.iter().position(|&space| space == self);
        // The low half is not zero, or truncating would do the work of `cvta.to`.
        index.map_or(0, |index| (Self::FIRST_WINDOW + index as u64) << 32 | 1 << 31)
    }

    /// The space that an address of this space lies in, which is never the generic one, and the address there.
    #[inline]
    pub fn locate(self, address: u64) -> (Self, u64) {
        match self {
            Self::Generic => Self::resolve(address),
            // PTX cuts an address to the width of its space.
            Self::Shared | Self::Local | Self::Const => (self, (address as u32).into()),
            _ => (self, address),
        }
    }

    /// The space that a generic address lies in, and the address there.
    pub fn resolve(address: u64) -> (Self, u64) {
        match Self::WINDOWED.get((address >> 32).wrapping_sub(Self::FIRST_WINDOW) as usize) {
            Some(&space) => (space, (address as u32 ^ 1 << 31).into()),
            None => (Self::Global, address),
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The contents of uninitialised storage: fixed for each `index`, and with no zero byte.
pub(crate) fn garbage(index: usize) -> u64 {
    let mixed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29 | 0x1010_1010_1010_1010
}

pub(crate) fn garbage_bytes(size: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = (0..size.div_ceil(8)).flat_map(|index| garbage(index).to_le_bytes()).collect();
    bytes.truncate(size);
    bytes
}

/// A run of addresses that holds variables with unusable gaps between them.
#[derive(Clone)]
pub(crate) struct Segment {
    addresses: Range<u64>,
    /// The least distance between variables. It exceeds the widest access, which so cannot bridge it.
    gap: usize,
    bytes: Vec<u8>,
    usable: Vec<bool>,
}

impl Segment {
    pub fn new(addresses: Range<u64>) -> Self {
        let gap = if addresses == STACK || addresses == PARAMETERS { 64 } else { 1024 };
        Self { addresses, gap, bytes: Vec::new(), usable: Vec::new() }
    }

    /// A segment that is one variable, at its very start.
    pub fn filled(addresses: Range<u64>, size: usize) -> Self {
        Self { bytes: garbage_bytes(size), usable: vec![true; size], ..Self::new(addresses) }
    }

    /// The first address past everything in the segment.
    pub fn top(&self) -> u64 {
        self.addresses.start + self.bytes.len() as u64
    }

    /// Leaves a gap up to `address`, if `size` bytes fit from there on.
    fn skip_to(&mut self, address: u64, size: usize) -> Option<()> {
        (address.checked_add(size as u64)? <= self.addresses.end).then(|| self.set_top(address))
    }

    pub fn set_top(&mut self, address: u64) {
        let length = (address - self.addresses.start) as usize;
        self.bytes.resize(length, 0);
        self.usable.resize(length, false);
    }

    /// Adds a variable full of garbage at an odd multiple of `align`, if there is room.
    pub fn allocate(&mut self, size: usize, align: usize) -> Option<u64> {
        let address = (self.top() + self.gap as u64).next_multiple_of(align as u64) | align as u64;
        self.skip_to(address, size)?;
        self.bytes.extend(garbage_bytes(size));
        self.usable.resize(self.bytes.len(), true);
        Some(address)
    }

    /// Like `allocate`, for a variable that holds `bytes`.
    pub fn insert(&mut self, bytes: &[u8], align: usize) -> Option<u64> {
        let address = self.allocate(bytes.len(), align)?;
        self.get_mut(address, bytes.len())?.copy_from_slice(bytes);
        Some(address)
    }

    /// Adds a copy of `frame` at a multiple of `align`, if there is room, and tells how far its addresses moved.
    pub fn push_frame(&mut self, frame: &Segment, align: usize) -> Option<u64> {
        let address = self.top().next_multiple_of(align as u64);
        self.skip_to(address, frame.bytes.len())?;
        self.bytes.extend(&frame.bytes);
        self.usable.extend(&frame.usable);
        Some(address - frame.addresses.start)
    }

    #[inline]
    fn range(&self, address: u64, size: usize) -> Option<Range<usize>> {
        let start = usize::try_from(address.checked_sub(self.addresses.start)?).ok()?;
        let range = start..start.checked_add(size)?;
        let usable = self.usable.get(range.clone())?;
        (usable.first() != Some(&false) && usable.last() != Some(&false)).then_some(range)
    }

    pub fn get(&self, address: u64, size: usize) -> Option<&[u8]> {
        self.range(address, size).map(|range| &self.bytes[range])
    }

    #[inline]
    pub fn get_mut(&mut self, address: u64, size: usize) -> Option<&mut [u8]> {
        self.range(address, size).map(|range| &mut self.bytes[range])
    }
}

/// Who made a global allocation. Each numbers its own, so a buffer's address does not depend on the module.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    Module,
    Host,
    Heap,
}

#[derive(Clone)]
struct Allocation {
    address: u64,
    /// `None` once freed.
    bytes: Option<Vec<u8>>,
}

/// Global memory. An address holds its owner in bits 56 and up, and its allocation's number in bits 32 and up.
#[derive(Clone, Default)]
pub(crate) struct GlobalMemory([Vec<Allocation>; 3]);

impl GlobalMemory {
    /// Places `bytes` at an odd multiple of `align`, if there is room.
    pub fn allocate(&mut self, owner: Owner, bytes: Vec<u8>, align: usize) -> Option<u64> {
        let allocations = &mut self.0[owner as usize];
        let number = allocations.len() as u64;
        (number < 1 << 24 && bytes.len() <= MAX_ALLOCATION).then(|| {
            let address = (owner as u64 + 1) << 56 | number << 32 | 1 << 30 | align as u64;
            allocations.push(Allocation { address, bytes: Some(bytes) });
            address
        })
    }

    /// The owner's and the allocation's index; either may be out of range.
    fn indices(address: u64) -> (usize, usize) {
        (((address >> 56) as usize).wrapping_sub(1), (address >> 32 & 0xff_ffff) as usize)
    }

    fn allocation(&self, address: u64) -> Option<&Allocation> {
        let (owner, number) = Self::indices(address);
        self.0.get(owner)?.get(number)
    }

    /// Frees what `malloc` returned, and gives its size.
    pub fn free(&mut self, address: u64) -> Option<usize> {
        let allocation = self.0[Owner::Heap as usize].get_mut(Self::indices(address).1)?;
        allocation.bytes.take_if(|_| allocation.address == address).map(|bytes| bytes.len())
    }

    pub fn get(&self, address: u64, size: usize) -> Option<&[u8]> {
        let allocation = self.allocation(address)?;
        allocation.bytes.as_ref()?.get(address.checked_sub(allocation.address)? as usize..)?.get(..size)
    }

    #[inline]
    pub fn get_mut(&mut self, address: u64, size: usize) -> Option<&mut [u8]> {
        let (owner, number) = Self::indices(address);
        let allocation = self.0.get_mut(owner)?.get_mut(number)?;
        allocation.bytes.as_mut()?.get_mut(address.checked_sub(allocation.address)? as usize..)?.get_mut(..size)
    }

    /// Where a bad address lies, for an error message.
    fn describe(&self, address: u64) -> String {
        match self.allocation(address) {
            Some(Allocation { bytes: Some(bytes), address: start }) => {
                format!(": offset {} in an allocation of {} bytes", address.wrapping_sub(*start) as i64, bytes.len())
            }
            Some(_) => ": the allocation was freed".to_owned(),
            None => String::new(),
        }
    }
}

/// The variables that outlive a launch.
#[derive(Clone)]
pub(crate) struct DeviceMemory {
    pub global: GlobalMemory,
    pub constants: Segment,
}

impl DeviceMemory {
    pub fn get(&self, space: Space, address: u64, size: usize) -> Option<&[u8]> {
        match space {
            Space::Global => self.global.get(address, size),
            Space::Const => self.constants.get(address, size),
            _ => None,
        }
    }

    pub fn get_mut(&mut self, space: Space, address: u64, size: usize) -> Option<&mut [u8]> {
        match space {
            Space::Global => self.global.get_mut(address, size),
            Space::Const => self.constants.get_mut(address, size),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Load,
    Store,
    Atomic,
}

impl Access {
    pub fn name(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Store => "store",
            Self::Atomic => "atomic",
        }
    }
}

/// Everything that a block's threads address, apart from their stacks.
pub(crate) struct Memory<'a> {
    pub device: &'a mut DeviceMemory,
    pub parameters: Segment,
    pub static_shared: Segment,
    pub dynamic_shared: Segment,
}

impl Memory<'_> {
    /// The `size` bytes (a power of two) at `address`, if `access` to them is legal.
    #[inline]
    pub fn access<'m>(
        &'m mut self,
        stack: &'m mut Segment,
        access: Access,
        (space, address): (Space, u64),
        size: usize,
    ) -> Result<&'m mut [u8]> {
        let (target, at) = space.locate(address);
        let fault = |problem: &str| {
            let verb = access.name();
            format!("{size}-byte {verb} at {space} address {address:#x} {problem}")
        };
        let segment = match (target, access) {
            _ if at & (size as u64 - 1) != 0 => return Err(error!(Misaligned, "{}", fault("is misaligned"))),
            (Space::Const | Space::Param, Access::Store | Access::Atomic) => {
                return Err(error!(ReadOnly, "{}", fault(&format!("writes to {target} memory"))));
            }
            (Space::Local, Access::Atomic) => return Err(error!(Illegal, "{}", fault("is in local memory"))),
            (Space::Global | Space::Generic, _) => {
                let global = &mut self.device.global;
                if global.get(at, size).is_none() {
                    return Err(error!(OutOfBounds, "{}{}", fault("is out of bounds"), global.describe(at)));
                }
                return Ok(global.get_mut(at, size).expect("the bounds were just checked"));
            }
            (Space::Shared, _) if at < DYNAMIC_SHARED.end => &mut self.dynamic_shared,
            (Space::Shared, _) => &mut self.static_shared,
            (Space::Const, _) => &mut self.device.constants,
            // A device function's parameter moves to the stack when its address is taken.
            (Space::Param, _) if at < PARAMETERS.end => &mut self.parameters,
            (Space::Param | Space::Local, _) => stack,
        };
        let outside = || error!(OutOfBounds, "{}", fault(&format!("is outside every {target} variable")));
        segment.get_mut(at, size).ok_or_else(outside)
    }
}

/// The little-endian number in at most 8 bytes.
#[inline]
pub(crate) fn read_word(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// Stores the low bytes of `word` in at most 8 bytes.
#[inline]
pub(crate) fn write_word(bytes: &mut [u8], word: u64) {
    bytes.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, value)| *byte = value);
}
