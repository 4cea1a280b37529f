//! Loads, stores, atomics and copies: each is checked, performed, counted and shown to the race detector.

use super::Grid;
use super::thread::Thread;
use crate::Position;
use crate::error::{Result, error};
use crate::memory::{Access, Segment, Space, read_word, write_word};
use crate::program::{Address, Atomic, Order, Transfer};
use crate::races::{Detail, Event};
use crate::types::{low_bits, sign_extend};

/// What a load gives for a byte that it has said it does not use.
const NOT_LOADED: u8 = 0xa5;

/// The parts of a thread that an access needs.
pub(super) struct Accessor<'t> {
    pub index: usize,
    pub position: Position,
    pub slots: &'t mut [u64],
    pub stack: &'t mut Segment,
}

impl Thread<'_> {
    /// For the operation that the thread began last.
    pub fn accessor(&mut self) -> Accessor<'_> {
        let position = self.position();
        Accessor { index: self.index, position, slots: &mut self.slots[self.frame.base..], stack: &mut self.stack }
    }
}

impl Accessor<'_> {
    /// Counts an access, and describes it as a weak one.
    #[inline]
    pub fn count(&self, grid: &mut Grid<'_>, access: Access, (named, at): (Space, u64), size: usize) -> Event {
        let (space, address) = named.locate(at);
        grid.counts.add(space, access, size);
        if named == Space::Generic {
            grid.counts.add(named, access, size);
        }
        let Self { index: thread, position, .. } = *self;
        Event { thread, position, access, order: Order::WEAK, space, address, size, detail: Detail::Plain }
    }

    #[inline]
    pub fn load(&mut self, grid: &mut Grid<'_>, load: &Transfer) -> Result<()> {
        let address = load.address.evaluate(self.slots);
        let (size, some) = (load.element_size, &mut [NOT_LOADED; Transfer::MAX_BYTES]);
        let used = |mask: u32| (0..load.size()).filter(move |index| mask >> index & 1 == 1);
        let bytes = match load.used_bytes.filter(|_| address.1.is_multiple_of(load.size() as u64)) {
            None => grid.memory.access(self.stack, Access::Load, address, load.size())?,
            Some(mask) => {
                for index in used(mask) {
                    some[index] =
                        grid.memory.access(self.stack, Access::Load, (address.0, address.1 + index as u64), 1)?[0];
                }
                some
            }
        };
        for (index, &slot) in load.elements.iter().enumerate() {
            let word = read_word(&bytes[index * size..][..size]);
            self.slots[slot] = if load.signed { sign_extend(word, 8 * size as u32) as u64 } else { word };
        }
        let event = self.count(grid, Access::Load, address, load.size());
        let Some(races) = &mut grid.races else { return Ok(()) };
        let detail = if load.is_non_coherent { Detail::NonCoherent } else { Detail::Plain };
        let event = Event { order: load.order, detail, ..event };
        let mut part =
            |start: usize, size: usize| races.access(Event { address: event.address + start as u64, size, ..event });
        match (load.used_bytes, load.padding) {
            (Some(mask), _) => used(mask).try_for_each(|index| part(index, 1)),
            (None, 0) => part(0, load.size()),
            (None, padding) => (0..load.elements.len())
                .filter(|index| padding >> index & 1 == 0)
                .try_for_each(|index| part(index * size, size)),
        }
    }

    #[inline]
    pub fn store(&mut self, grid: &mut Grid<'_>, store: &Transfer) -> Result<()> {
        let address = store.address.evaluate(self.slots);
        let size = store.element_size;
        let bytes = grid.memory.access(self.stack, Access::Store, address, store.size())?;
        let is_there =
            |(bytes, &slot): (&[u8], &usize)| read_word(bytes) == low_bits(8 * size as u32) & self.slots[slot];
        let is_unchanged = grid.races.is_some() && bytes.chunks(size).zip(&store.elements).all(is_there);
        for (index, &slot) in store.elements.iter().enumerate() {
            write_word(&mut bytes[index * size..][..size], self.slots[slot]);
        }
        let event = self.count(grid, Access::Store, address, store.size());
        let detail = if is_unchanged { Detail::Unchanged } else { Detail::Plain };
        grid.check(Event { order: store.order, detail, ..event })
    }

    pub fn atomic(&mut self, grid: &mut Grid<'_>, atomic: &Atomic) -> Result<()> {
        let address = atomic.address.evaluate(self.slots);
        let bytes = grid.memory.access(self.stack, Access::Atomic, address, atomic.size)?;
        (atomic.update)(bytes, self.slots, address.0.locate(address.1).0);
        let event = self.count(grid, Access::Atomic, address, atomic.size);
        let detail = if atomic.overwrites { Detail::Overwrites } else { Detail::Plain };
        grid.check(Event { order: atomic.order, detail, ..event })
    }

    /// `cp.async`. The bytes move at once; only the race detector knows that they may not have arrived.
    pub fn copy(&mut self, grid: &mut Grid<'_>, to: Address, from: Address, size: usize, filled: usize) -> Result<()> {
        let (space, source) = from.evaluate(self.slots);
        if filled > size {
            return Err(error!(Illegal, "the source size {filled} exceeds the copy size {size}"));
        } else if filled > 0 && !source.is_multiple_of(size as u64) {
            return Err(error!(Misaligned, "{size}-byte copy from {space} address {source:#x} is misaligned"));
        }
        let mut data = [0; 16];
        for (offset, byte) in (0..filled as u64).zip(&mut data) {
            *byte = grid.memory.access(self.stack, Access::Load, (space, source + offset), 1)?[0];
        }
        let destination = to.evaluate(self.slots);
        grid.memory.access(self.stack, Access::Store, destination, size)?.copy_from_slice(&data[..size]);

        if let Some(races) = &mut grid.races {
            races.begin_copy(self.index);
        }
        if filled > 0 {
            let read = self.count(grid, Access::Load, (space, source), filled);
            grid.check(Event { detail: Detail::Copy, ..read })?;
        }
        let write = self.count(grid, Access::Store, destination, size);
        grid.check(Event { detail: Detail::Copy, ..write })
    }
}

impl Grid<'_> {
    #[inline]
    pub(super) fn check(&mut self, event: Event) -> Result<()> {
        self.races.as_mut().map_or(Ok(()), |races| races.access(event))
    }
}
