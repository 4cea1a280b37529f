//! The accesses to one word of memory that a later access could still race with.

use super::clocks::{Clock, Epoch, Message};
use crate::Position;
use crate::memory::Access;
use crate::program::Scope;

pub(super) const WORD: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub epoch: Epoch,
    pub position: Position,
    pub access: Access,
    /// `None` for a weak access.
    pub scope: Option<Scope>,
    /// A bit for each byte of the word.
    pub bytes: u8,
    /// It is a tolerated store of the value that was there, and so races only with what a load would race with.
    pub is_repeat: bool,
}

impl Record {
    fn writes(&self) -> bool {
        self.access != Access::Load && !self.is_repeat
    }

    /// A bit for each combination of writing or not, and of being atomic with the whole device or not.
    fn class(&self) -> u8 {
        1 << (2 * u8::from(self.writes()) + u8::from(self.scope == Some(Scope::Device)))
    }

    /// The classes that hold every record that this one can conflict with.
    fn rival_classes(&self) -> u8 {
        let by_direction = if self.writes() { 0b1111 } else { 0b1100 };
        by_direction & if self.scope == Some(Scope::Device) { 0b0101 } else { 0b1111 }
    }

    /// Whether the two race unless one happens before the other.
    fn conflicts_with(&self, other: &Self) -> bool {
        let are_atomic = match self.scope.min(other.scope) {
            None => false,
            Some(Scope::Block) => self.epoch.block == other.epoch.block,
            Some(Scope::Device) => true,
        };
        self.bytes & other.bytes != 0 && (self.writes() || other.writes()) && !are_atomic
    }
}

#[derive(Default)]
pub(super) struct History {
    /// The last weak store to each byte, and then the other accesses since.
    records: Vec<Record>,
    stores: u8,
    /// The classes of those others, so that a load need not look through a thousand other loads.
    classes: u8,
    /// The bytes that anything has written.
    pub written: u8,
    /// What an acquire of this word learns.
    pub message: Option<Box<Message>>,
}

impl History {
    fn split(&self) -> (&[Record], &[Record]) {
        self.records.split_at(self.stores.into())
    }

    /// Whether a thread's weak store was the last to write each of `bytes`.
    pub fn was_stored(&self, bytes: u8) -> bool {
        let stores = self.split().0.iter().filter(|store| !store.epoch.agent.is_copier());
        stores.fold(0, |all, store| all | store.bytes) & bytes == bytes && self.classes & 0b1100 == 0
    }

    pub fn last_write(&self, bytes: u8) -> Option<Record> {
        let mut writes = self.records.iter().filter(|record| record.writes() && record.bytes & bytes != 0);
        if self.written & bytes == 0 { None } else { writes.next_back().copied() }
    }

    /// An earlier access that races with `new`, whose thread has the view `clock`.
    pub fn rival(&self, new: &Record, clock: &Clock) -> Option<Record> {
        let (stores, others) = self.split();
        let races = |old: &&Record| old.conflicts_with(new) && !clock.is_after(old.epoch);
        // Where several threads stored one value, it is enough to come after any of them.
        let repeats = |old: &Record| old.is_repeat && old.bytes & new.bytes == new.bytes && clock.is_after(old.epoch);
        let is_excused = || new.is_repeat || (!new.writes() && others.iter().rev().any(repeats));
        let others = if self.classes & new.rival_classes() == 0 { &[] } else { others };
        stores.iter().find(races).filter(|_| !is_excused()).or_else(|| others.iter().find(races)).copied()
    }

    /// Adds an access that has no rival. `is_hidden` tells the blocks that have ended without releasing anything.
    pub fn add(&mut self, new: Record, is_hidden: impl Fn(u32) -> bool) {
        if new.writes() {
            self.written |= new.bytes;
        }
        if new.writes() && new.scope.is_none() {
            return self.overwrite(new);
        }
        if self.records.len() == self.records.capacity() && self.records.len() >= 8 {
            self.compact(is_hidden);
        }
        self.classes |= new.class();
        self.records.push(new);
    }

    /// Every earlier access to its bytes happened before `store`, so whatever races with one races with it too.
    fn overwrite(&mut self, store: Record) {
        self.records.iter_mut().for_each(|old| old.bytes &= !store.bytes);
        self.stores = 1 + self.split().0.iter().filter(|old| old.bytes != 0).count() as u8;
        self.records.retain(|old| old.bytes != 0);
        self.records.insert(0, store);
        self.classes = self.split().1.iter().fold(0, |classes, old| classes | old.class());
        self.message = None;
    }

    /// Keeps each agent's latest access of a kind. Nothing can come after a hidden block, so one stands for all.
    fn compact(&mut self, is_hidden: impl Fn(u32) -> bool) {
        let key = |record: &Record| {
            let maker = (!is_hidden(record.epoch.block)).then_some((record.epoch.block, record.epoch.agent));
            (maker, record.writes(), record.is_repeat, record.scope, record.bytes)
        };
        let mut others = self.records.split_off(self.stores.into());
        others.sort_by_key(|record| (key(record), std::cmp::Reverse(record.epoch.time)));
        others.dedup_by_key(|record| key(record));
        // Room for as many again keeps the cost of an access constant.
        self.records.reserve(2 * others.len());
        self.records.extend(others);
    }
}
