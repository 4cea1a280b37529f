//! Finds data races, by the happens-before order of PTX's memory model.
//!
//! Two accesses race if they overlap, one writes, they are not both atomic within a scope that holds the two
//! threads, and no chain of barriers, releases and acquires orders them. That does not depend on which of them the
//! simulator ran first, so one run finds a race that a GPU would show once in a million.

mod clocks;
mod history;

use rustc_hash::{FxHashMap, FxHashSet};

use self::clocks::{Clock, Knowledge};
use self::history::{History, Record, WORD};
use crate::error::{Result, error};
use crate::memory::{Access, Space};
use crate::program::{Copies, Order, Scope};
use crate::source::SourceMap;
use crate::{Error, Launch, Position, ThreadId};

/// Whether a launch looks for races. See [`Device::set_races`](crate::Device::set_races).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Races {
    /// Memory is sequentially consistent, and nothing is checked.
    #[default]
    Ignore,
    /// A data race, a read of shared memory that nothing wrote, or a use of a copy before its wait is an error.
    Report,
    /// The same, but threads may store one value to one place together, as Triton's code does.
    AllowEqualStores,
}

/// One access by a thread of the current block.
#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub thread: usize,
    pub position: Position,
    pub access: Access,
    pub order: Order,
    pub space: Space,
    pub address: u64,
    pub size: usize,
    pub detail: Detail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Plain,
    /// A store that left its bytes as they were.
    Unchanged,
    /// An atomic whose new value does not depend on the old one.
    Overwrites,
    /// A load through the read-only cache, which need not see any store of its launch.
    NonCoherent,
    /// Either end of the thread's latest `cp.async`.
    Copy,
}

/// What the threads that have arrived at a barrier knew.
#[derive(Clone, Default)]
pub(crate) struct Gate(Knowledge);

pub(crate) struct Detector<'a> {
    allows_equal_stores: bool,
    launch: Launch,
    sources: &'a SourceMap,
    /// The number of the running block.
    block: u32,
    clocks: Vec<Clock>,
    /// By the address of each word.
    shared: FxHashMap<u64, History>,
    global: FxHashMap<u64, History>,
    /// The blocks that have released something through global memory.
    publishers: FxHashSet<u32>,
    /// The first read of unwritten memory. It waits, since a store that races with it makes a better report.
    unwritten_read: Option<Error>,
}

impl<'a> Detector<'a> {
    pub fn new(races: Races, launch: Launch, sources: &'a SourceMap) -> Option<Self> {
        (races != Races::Ignore).then(|| Self {
            allows_equal_stores: races == Races::AllowEqualStores,
            launch,
            sources,
            block: 0,
            clocks: Vec::new(),
            shared: FxHashMap::default(),
            global: FxHashMap::default(),
            publishers: FxHashSet::default(),
            unwritten_read: None,
        })
    }

    pub fn begin_block(&mut self, number: u32) {
        self.block = number;
        self.clocks = (0..self.launch.block.volume() as usize).map(|index| Clock::new(number, index)).collect();
        self.shared.clear();
    }

    /// The block's outcome. A read of unwritten memory is the likely cause of any fault after it.
    pub fn end_block(&mut self, outcome: Result<()>) -> Result<()> {
        match (outcome, self.unwritten_read.take()) {
            (Err(race), _) if race.kind() == crate::ErrorKind::Race => Err(race),
            (_, Some(read)) => Err(read),
            (outcome, None) => outcome,
        }
    }

    pub fn arrive(&mut self, gate: &mut Gate, threads: impl Iterator<Item = usize>) {
        let mut joined = Knowledge::default();
        for thread in threads {
            let clock = &mut self.clocks[thread];
            if !joined.is_shared_with(&clock.known) {
                joined = clock.known.clone();
                gate.0.join(&joined);
            }
            clock.publish(&mut gate.0);
        }
    }

    /// Lets a thread pass a gate at which it arrived, and which so holds all that it knew.
    pub fn depart(&mut self, gate: &Gate, thread: usize) {
        self.clocks[thread].known = gate.0.clone();
    }

    /// Like `depart`, for a thread that has run on since it arrived.
    pub fn depart_late(&mut self, gate: &Gate, thread: usize) {
        self.clocks[thread].known.join(&gate.0);
    }

    /// Orders all that `threads` have done before all that they do next.
    pub fn synchronise(&mut self, threads: impl Iterator<Item = usize> + Clone) {
        let mut gate = Gate::default();
        self.arrive(&mut gate, threads.clone());
        threads.for_each(|thread| self.depart(&gate, thread));
    }

    pub fn fence(&mut self, thread: usize, order: Order) {
        self.clocks[thread].fence(order);
    }

    pub fn begin_copy(&mut self, thread: usize) {
        self.clocks[thread].issued.time += 1;
    }

    pub fn manage_copies(&mut self, thread: usize, action: Copies) {
        let clock = &mut self.clocks[thread];
        match action {
            Copies::Commit => clock.groups.push(clock.issued.time),
            Copies::Wait { pending } => {
                let complete = clock.groups.len().saturating_sub(pending);
                clock.awaited = clock.groups.drain(..complete).next_back().unwrap_or(clock.awaited);
            }
        }
    }

    pub fn access(&mut self, event: Event) -> Result<()> {
        if !matches!(event.space, Space::Shared | Space::Global) {
            return Ok(());
        }
        let end = event.address + event.size as u64;
        let mut unwritten = None;
        let words = (event.address & !(WORD - 1)..end).step_by(WORD as usize);
        for word in words {
            let bytes = (1 << (end - word).min(WORD)) - (1 << event.address.saturating_sub(word));
            let missing = self.access_word(event, word, bytes)?;
            // An atomic on a byte is one on its whole word, whose other bytes may be unused.
            let is_read = match event.access {
                Access::Load => missing != 0,
                Access::Atomic => missing == bytes && event.detail != Detail::Overwrites,
                Access::Store => false,
            };
            if is_read && event.space == Space::Shared {
                unwritten.get_or_insert(word + u64::from(missing.trailing_zeros()));
            }
        }
        if let (Some(address), None) = (unwritten, &self.unwritten_read) {
            let what = name(event.access, false);
            let error = error!(Race, "race check: this {what} reads shared address {address:#x}, which nothing wrote");
            self.unwritten_read = Some(error.at(event.position).in_thread(self.identify(self.block, event.thread)));
        }
        self.pass_messages(event);
        Ok(())
    }

    /// Checks and records the part of `event` that lies in one word, and gives those bytes that were unwritten.
    fn access_word(&mut self, event: Event, word: u64, bytes: u8) -> Result<u8> {
        let clock = &self.clocks[event.thread];
        let is_shared = event.space == Space::Shared;
        let history = if is_shared { &mut self.shared } else { &mut self.global }.entry(word).or_default();
        let may_repeat = self.allows_equal_stores && event.detail == Detail::Unchanged && event.order.scope.is_none();
        let record = Record {
            epoch: if event.detail == Detail::Copy { clock.issued } else { clock.now },
            position: event.position,
            access: event.access,
            // Every scope holds all the threads that can see shared memory.
            scope: event.order.scope.map(|scope| if is_shared { Scope::Device } else { scope }),
            bytes,
            is_repeat: may_repeat && history.was_stored(bytes),
        };
        let missed = if event.detail == Detail::NonCoherent { history.last_write(bytes) } else { None };
        let rival = history.rival(&record, clock);
        if let Some(earlier) = rival.or(missed) {
            let address = word + u64::from((earlier.bytes & bytes).trailing_zeros());
            return Err(self.report(Event { address, ..event }, earlier, rival.is_some()));
        }
        let missing = bytes & !history.written;
        history.add(record, |block| block != self.block && !self.publishers.contains(&block));
        Ok(missing)
    }

    /// Lets a strong access acquire and release. An atomic keeps the message that it finds; a store replaces it.
    fn pass_messages(&mut self, event: Event) {
        let Some(scope) = event.order.scope else { return };
        let words = if event.space == Space::Shared { &mut self.shared } else { &mut self.global };
        let history = words.entry(event.address & !(WORD - 1)).or_default();
        let clock = &mut self.clocks[event.thread];
        // A store to a part of the word may leave another flag in it alone.
        let replaces = event.access == Access::Store && event.size as u64 >= WORD;
        let mut message = history.message.take().filter(|_| !replaces).map(|message| *message).unwrap_or_default();
        if event.access != Access::Store {
            clock.receive(&message, event.order, scope);
        }
        if event.access != Access::Load {
            clock.send(&mut message, event.order, scope);
        }
        if !message.is_empty() {
            history.message = Some(Box::new(message));
            if event.space == Space::Global {
                self.publishers.insert(self.block);
            }
        }
    }

    fn identify(&self, block: u32, thread: usize) -> ThreadId {
        ThreadId { block: self.launch.grid.index(block.into()), thread: self.launch.block.index(thread as u64) }
    }

    #[cold]
    fn report(&self, event: Event, earlier: Record, is_unordered: bool) -> Error {
        let Record { epoch, position, .. } = earlier;
        let thread = self.identify(epoch.block, epoch.agent.thread_index());
        let is_pending = epoch.agent.is_copier()
            && epoch.block == self.block
            && epoch.time > self.clocks[epoch.agent.thread_index()].awaited;
        let relation = match is_unordered {
            true if is_pending => "does not wait for the copy",
            true => "comes with no barrier or acquire between",
            false => "goes through the read-only cache",
        };
        let this = name(event.access, event.detail == Detail::Copy);
        let that = name(earlier.access, epoch.agent.is_copier());
        let source = self.sources.line_of(position).map(|line| format!(" ({line})")).unwrap_or_default();
        let Event { space, address, .. } = event;
        let error = error!(
            Race,
            "data race at {space} address {address:#x}: after the {that} at {position}{source} by {thread}, \
             this {this} {relation}"
        );
        error.at(event.position).in_thread(self.identify(self.block, event.thread)).racing_with(position, thread)
    }
}

fn name(access: Access, is_copy: bool) -> &'static str {
    if is_copy { "`cp.async`" } else { access.name() }
}
