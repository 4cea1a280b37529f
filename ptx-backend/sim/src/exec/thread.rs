//! One thread, and the loop that executes its operations.

use super::Grid;
use crate::error::{Result, error};
use crate::memory::{Access, STACK, Segment, Space, read_word, write_word};
use crate::program::{Address, Barrier, Body, Collective, Operation, Rare, Slot, Special, Value, WARP_SIZE};
use crate::types::sign_extend;
use crate::{Dim3, Error, ThreadId};

#[derive(Clone, Copy)]
pub(super) enum State<'a> {
    Ready,
    /// At a barrier, waiting for the rest of its warp.
    Arriving(&'a Barrier),
    /// Counted by a barrier, waiting for other warps.
    AtBarrier(&'a Barrier),
    AtClusterBarrier,
    AtCollective(&'a Collective),
    Exited,
}

/// One call of a function.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub body: &'a Body,
    /// The operation to execute next.
    pub next: usize,
    /// Where its slots start among the thread's.
    pub base: usize,
    /// The top of the stack before the call.
    pub stack_top: u64,
    /// Where the caller wants the results.
    pub results: &'a [Value],
}

pub(super) struct Thread<'a> {
    pub id: ThreadId,
    /// Its place in the block.
    pub index: usize,
    pub state: State<'a>,
    pub frame: Frame<'a>,
    pub callers: Vec<Frame<'a>>,
    pub slots: Vec<u64>,
    pub stack: Segment,
    /// How often it has executed `barrier.cluster.arrive`.
    pub cluster_arrivals: u64,
}

impl<'a> Thread<'a> {
    pub fn new(id: ThreadId, index: usize, body: &'a Body) -> Result<Self> {
        let frame = Frame { body, next: 0, base: 0, stack_top: STACK.start, results: &[] };
        let (callers, slots, stack) = (Vec::new(), Vec::new(), Segment::new(STACK));
        let mut thread = Self { id, index, state: State::Ready, frame, callers, slots, stack, cluster_arrivals: 0 };
        thread.push_storage(body).map_err(|error| thread.blame(error))?;
        Ok(thread)
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready)
    }

    pub fn has_exited(&self) -> bool {
        matches!(self.state, State::Exited)
    }

    pub fn get(&self, slot: Slot) -> u64 {
        self.slots[self.frame.base + slot]
    }

    pub fn set(&mut self, slot: Slot, value: u64) {
        self.slots[self.frame.base + slot] = value;
    }

    /// Attributes `error` to this thread and the operation that it began last.
    pub fn blame(&self, error: Error) -> Error {
        error.at(self.frame.body.positions[self.frame.next.saturating_sub(1)]).in_thread(self.id)
    }

    pub fn describe_wait(&self) -> String {
        match self.state {
            State::Arriving(barrier) | State::AtBarrier(barrier) => {
                format!("not every thread reaches barrier {}", self.get(barrier.number) as u32)
            }
            State::AtCollective(Collective { mnemonic, mask: Some(mask), .. }) => {
                format!("not every lane of mask {:#010x} reaches `{mnemonic}`", self.get(*mask) as u32)
            }
            _ => "not every thread reaches the cluster barrier".to_owned(),
        }
    }

    /// Runs for at most `steps`, or until the thread must wait.
    pub fn run(&mut self, grid: &mut Grid<'a>, steps: u64) -> Result<()> {
        let end = grid.steps + steps;
        while self.is_ready() {
            match self.run_common(grid, end)? {
                None | Some(Rare::Yield) => break,
                Some(rare) => self.run_rare(grid, rare)?,
            }
        }
        Ok(())
    }

    /// The inner loop. Runs until the grid's step count is `end`, or until it meets a rare operation.
    fn run_common(&mut self, grid: &mut Grid<'a>, end: u64) -> Result<Option<&'a Rare>> {
        let Frame { body, mut next, base, .. } = self.frame;
        let (operations, slots) = (&body.operations[..], &mut self.slots[base..]);
        let mut left = end - grid.steps;
        let outcome = loop {
            if left == 0 {
                break Ok(None);
            }
            let operation = &operations[next];
            (next, left) = (next + 1, left - 1);
            match operation {
                Operation::Compute(compute) => compute(slots),
                &Operation::Branch { predicate, when, target } => {
                    if (slots[predicate] & 1 == 1) == when {
                        next = target;
                    }
                }
                Operation::Load(load) => {
                    let (address, size) = (load.address.evaluate(slots), load.element_size);
                    let bytes =
                        match grid.memory.access(&mut self.stack, Access::Load, address, size * load.elements.len()) {
                            Ok(bytes) => bytes,
                            Err(error) => break Err(error),
                        };
                    for (index, &slot) in load.elements.iter().enumerate() {
                        let word = read_word(&bytes[index * size..][..size]);
                        slots[slot] = if load.signed { sign_extend(word, 8 * size as u32) as u64 } else { word };
                    }
                }
                Operation::Store(store) => {
                    let (address, size) = (store.address.evaluate(slots), store.element_size);
                    let bytes = match grid.memory.access(
                        &mut self.stack,
                        Access::Store,
                        address,
                        size * store.elements.len(),
                    ) {
                        Ok(bytes) => bytes,
                        Err(error) => break Err(error),
                    };
                    for (index, &slot) in store.elements.iter().enumerate() {
                        write_word(&mut bytes[index * size..][..size], slots[slot]);
                    }
                }
                Operation::Rare(rare) => break Ok(Some(&**rare)),
            }
        };
        (self.frame.next, grid.steps) = (next, end - left);
        outcome
    }

    fn run_rare(&mut self, grid: &mut Grid<'a>, rare: &'a Rare) -> Result<()> {
        match *rare {
            Rare::IndexedBranch { index, ref targets } => {
                let index = self.get(index) as u32 as usize;
                let outside = || error!(Illegal, "branch index {index} is past the {} targets", targets.len());
                self.frame.next = *targets.get(index).ok_or_else(outside)?;
            }
            Rare::Call(ref call) => self.call(grid, call)?,
            Rare::Return => self.leave(),
            Rare::Exit => self.state = State::Exited,
            Rare::Yield => {}
            Rare::Trap => return Err(error!(Trap, "the kernel trapped")),
            Rare::Fail(ref error) => return Err(error.clone()),
            Rare::Special { destination, register } => self.set(destination, self.special(grid, register)),
            Rare::Atomic { address, size, ref update } => {
                let slots = &mut self.slots[self.frame.base..];
                let (space, at) = address.evaluate(slots);
                let bytes = grid.memory.access(&mut self.stack, Access::Atomic, (space, at), size)?;
                update(bytes, slots, if space == Space::Generic { Space::resolve(at).0 } else { space });
            }
            Rare::Copy { to, from, size, filled } => self.copy(grid, to, from, size, self.get(filled) as u32)?,
            Rare::Alloca { destination, size, align } => {
                let size = usize::try_from(self.get(size)).unwrap_or(usize::MAX);
                let full = || error!(StackOverflow, "the stack has no room for {size} bytes");
                let address = self.stack.allocate(size, align).ok_or_else(full)?;
                self.set(destination, address);
            }
            Rare::StackSave(destination) => self.set(destination, self.stack.top()),
            Rare::StackRestore(source) => match self.get(source) {
                top if (self.frame.stack_top..=self.stack.top()).contains(&top) => self.stack.set_top(top),
                top => return Err(error!(Illegal, "{top:#x} is not a stack pointer of this call")),
            },
            Rare::Barrier(ref barrier) => self.state = State::Arriving(barrier),
            Rare::ClusterArrive => self.cluster_arrivals += 1,
            Rare::ClusterWait => self.state = State::AtClusterBarrier,
            Rare::Collective(ref collective) => {
                let mask = collective.mask.map_or(u32::MAX, |mask| self.get(mask) as u32);
                if mask >> (self.index % WARP_SIZE) & 1 == 0 {
                    return Err(error!(Illegal, "the lane is not in its own member mask {mask:#010x}"));
                }
                self.state = State::AtCollective(collective);
            }
        }
        Ok(())
    }

    fn copy(&mut self, grid: &mut Grid<'a>, to: Address, from: Address, size: usize, filled: u32) -> Result<()> {
        let slots = &self.slots[self.frame.base..];
        let (space, source) = from.evaluate(slots);
        if filled as usize > size {
            return Err(error!(Illegal, "the source size {filled} exceeds the copy size {size}"));
        } else if filled > 0 && !source.is_multiple_of(size as u64) {
            return Err(error!(Misaligned, "{size}-byte copy from {space} address {source:#x} is misaligned"));
        }
        let mut data = [0; 16];
        for (offset, byte) in (0..filled.into()).zip(&mut data) {
            *byte = grid.memory.access(&mut self.stack, Access::Load, (space, source + offset), 1)?[0];
        }
        grid.memory.access(&mut self.stack, Access::Store, to.evaluate(slots), size)?.copy_from_slice(&data[..size]);
        Ok(())
    }

    fn special(&self, grid: &Grid<'a>, register: Special) -> u64 {
        let along = |Dim3 { x, y, z }, axis: usize| [x, y, z, 0][axis].into();
        match register {
            Special::Thread(axis) => along(self.id.thread, axis),
            Special::BlockSize(axis) => along(grid.launch.block, axis),
            Special::Block(axis) => along(self.id.block, axis),
            Special::GridSize(axis) => along(grid.launch.grid, axis),
            Special::Lane => (self.index % WARP_SIZE) as u64,
            Special::Warp => (self.index / WARP_SIZE) as u64,
            Special::GridId => grid.runtime.launches,
            Special::Clock => grid.steps,
            Special::DynamicSharedSize => grid.launch.shared_bytes.into(),
        }
    }
}
