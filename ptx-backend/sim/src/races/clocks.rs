//! Vector clocks: what each thread knows to have happened, and how barriers, fences and atomics pass that on.

use std::rc::Rc;

use crate::program::{Order, Scope};

/// What makes accesses within a block: a thread, or the engine that performs that thread's `cp.async` copies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Agent(u16);

impl Agent {
    pub fn thread(index: usize) -> Self {
        Self(2 * index as u16)
    }

    pub fn copier(index: usize) -> Self {
        Self(2 * index as u16 + 1)
    }

    pub fn thread_index(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub fn is_copier(self) -> bool {
        self.0 % 2 == 1
    }
}

/// A stretch of one agent's work. A thread's time advances whenever it publishes; a copier's with each copy.
#[derive(Clone, Copy)]
pub(super) struct Epoch {
    pub block: u32,
    pub agent: Agent,
    pub time: u32,
}

/// The latest known time of each agent, by block. Threads that leave a barrier together share one copy.
#[derive(Clone, Default)]
pub(super) struct Knowledge(Option<Rc<Vec<BlockTimes>>>);

type BlockTimes = (u32, Rc<Vec<u32>>);

impl Knowledge {
    fn blocks(&self) -> &[BlockTimes] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the two are one copy, which is a quick way to see that joining them would add nothing.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    fn covers(&self, epoch: Epoch) -> bool {
        let index = self.blocks().binary_search_by_key(&epoch.block, |(block, _)| *block);
        index.is_ok_and(|index| self.blocks()[index].1.get(usize::from(epoch.agent.0)) >= Some(&epoch.time))
    }

    fn times_of(&mut self, block: u32) -> &mut Rc<Vec<u32>> {
        let blocks = Rc::make_mut(self.0.get_or_insert_default());
        let index = blocks.binary_search_by_key(&block, |(block, _)| *block).unwrap_or_else(|index| {
            blocks.insert(index, (block, Rc::default()));
            index
        });
        &mut blocks[index].1
    }

    pub fn add(&mut self, epoch: Epoch) {
        let times = Rc::make_mut(self.times_of(epoch.block));
        let index = usize::from(epoch.agent.0);
        times.resize(times.len().max(index + 1), 0);
        times[index] = times[index].max(epoch.time);
    }

    pub fn join(&mut self, other: &Self) {
        if self.is_empty() || self.is_shared_with(other) {
            return self.clone_from(other);
        }
        for (block, theirs) in other.blocks() {
            let ours = self.times_of(*block);
            if ours.is_empty() || Rc::ptr_eq(ours, theirs) {
                *ours = Rc::clone(theirs);
                continue;
            }
            let ours = Rc::make_mut(ours);
            ours.resize(ours.len().max(theirs.len()), 0);
            ours.iter_mut().zip(theirs.iter()).for_each(|(ours, &theirs)| *ours = theirs.max(*ours));
        }
    }
}

/// Knowledge on its way from a release to an acquire, which gets the part that both their scopes allow.
#[derive(Clone, Default)]
pub(super) struct Message {
    /// The block that `for_block` is for.
    block: u32,
    for_block: Knowledge,
    for_device: Knowledge,
}

impl Message {
    pub fn is_empty(&self) -> bool {
        self.for_block.is_empty() && self.for_device.is_empty()
    }

    /// Adds `other`, as a thread of `block` passes it on with an access of `scope`.
    fn join(&mut self, other: &Self, block: u32, scope: Scope) {
        if self.block != block {
            self.block = block;
            self.for_block = Knowledge::default();
        }
        if other.block == block {
            self.for_block.join(&other.for_block);
        }
        if scope == Scope::Device {
            self.for_device.join(&other.for_device);
        }
    }
}

/// One thread's view of the order of events.
pub(super) struct Clock {
    pub now: Epoch,
    pub known: Knowledge,
    /// Its latest copy.
    pub issued: Epoch,
    /// The time of the latest copy that it has waited for.
    pub awaited: u32,
    /// The time of the last copy of each committed group.
    pub groups: Vec<u32>,
    /// What it knew at its last fence, which its later relaxed stores release.
    fenced: Message,
    /// What its relaxed loads have seen, which its next fence acquires.
    observed: Message,
}

impl Clock {
    pub fn new(block: u32, index: usize) -> Self {
        Self {
            now: Epoch { block, agent: Agent::thread(index), time: 1 },
            known: Knowledge::default(),
            issued: Epoch { block, agent: Agent::copier(index), time: 0 },
            awaited: 0,
            groups: Vec::new(),
            fenced: Message::default(),
            observed: Message::default(),
        }
    }

    /// Whether `epoch` happened before whatever this thread does next.
    #[inline]
    pub fn is_after(&self, epoch: Epoch) -> bool {
        let is_own = epoch.agent == self.now.agent || (epoch.agent == self.issued.agent && epoch.time <= self.awaited);
        (is_own && epoch.block == self.now.block) || self.known.covers(epoch)
    }

    /// Adds the thread's own work so far to `knowledge`, and begins a new epoch.
    pub fn publish(&mut self, knowledge: &mut Knowledge) {
        knowledge.add(self.now);
        knowledge.add(Epoch { time: self.awaited, ..self.issued });
        self.now.time += 1;
    }

    fn release(&mut self, scope: Scope, with_copies: bool) -> Message {
        let mut all = self.known.clone();
        self.publish(&mut all);
        if with_copies {
            all.add(self.issued);
        }
        let for_device = if scope == Scope::Device { all.clone() } else { self.fenced.for_device.clone() };
        Message { block: self.now.block, for_block: all, for_device }
    }

    fn acquire(&mut self, message: &Message, scope: Scope) {
        if message.block == self.now.block {
            self.known.join(&message.for_block);
        }
        if scope == Scope::Device {
            self.known.join(&message.for_device);
        }
    }

    pub fn fence(&mut self, order: Order) {
        let Some(scope) = order.scope else { return };
        if order.acquires {
            self.acquire(&self.observed.clone(), scope);
        }
        if order.releases {
            self.fenced = self.release(scope, false);
        }
    }

    /// The reading half of a strong access to a location that carries `message`.
    pub fn receive(&mut self, message: &Message, order: Order, scope: Scope) {
        if order.acquires {
            self.acquire(message, scope);
        }
        self.observed.join(message, self.now.block, scope);
    }

    /// The writing half of a strong access.
    pub fn send(&mut self, message: &mut Message, order: Order, scope: Scope) {
        let sent = if order.releases { self.release(scope, order.after_copies) } else { self.fenced.clone() };
        message.join(&sent, self.now.block, scope);
    }
}
