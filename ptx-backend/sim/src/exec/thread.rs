//! One thread, and the loop that executes its operations.

use super::Grid;
use super::access::Accessor;
use crate::error::{Result, error};
use crate::matrix::Matrix;
use crate::memory::{STACK, Segment, Space};
use crate::program::{Address, Barrier, Body, Collective, Operation, Rare, Slot, Special, Value, WARP_SIZE};
use crate::{Dim3, Error, Position, ThreadId};

#[derive(Clone, Copy)]
pub(super) enum State<'a> {
    Ready,
    /// At a barrier, waiting for the rest of its warp.
    Arriving(&'a Barrier),
    /// Counted by a barrier, waiting for other warps.
    AtBarrier(&'a Barrier),
    AtClusterBarrier,
    AtCollective(&'a Collective),
    AtMatrix(&'a Matrix),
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

    pub fn address(&self, address: Address) -> (Space, u64) {
        address.evaluate(&self.slots[self.frame.base..])
    }

    /// Where the operation that it began last came from.
    pub fn position(&self) -> Position {
        self.frame.body.positions[self.frame.next.saturating_sub(1)]
    }

    /// Attributes `error` to this thread and the operation that it began last.
    pub fn blame(&self, error: Error) -> Error {
        error.at(self.position()).in_thread(self.id)
    }

    pub fn describe_wait(&self) -> String {
        match self.state {
            State::Arriving(barrier) | State::AtBarrier(barrier) => {
                format!("not every thread reaches barrier {}", self.get(barrier.number) as u32)
            }
            State::AtCollective(Collective { mnemonic, mask: Some(mask), .. }) => {
                format!("not every lane of mask {:#010x} reaches `{mnemonic}`", self.get(*mask) as u32)
            }
            State::AtMatrix(_) => "not every lane of the warp reaches this matrix instruction".to_owned(),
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
        let mut instructions = 0;
        let outcome = loop {
            if left == 0 {
                break Ok(None);
            }
            let operation = &operations[next];
            instructions += u64::from(body.begins_instruction[next]);
            (next, left) = (next + 1, left - 1);
            match operation {
                Operation::Compute(compute) => compute(slots),
                &Operation::Branch { predicate, when, target } => {
                    if (slots[predicate] & 1 == 1) == when {
                        next = target;
                    }
                }
                Operation::Load(transfer) | Operation::Store(transfer) => {
                    let position = body.positions[next - 1];
                    let mut accessor = Accessor { index: self.index, position, slots, stack: &mut self.stack };
                    let outcome = match operation {
                        Operation::Load(_) => accessor.load(grid, transfer),
                        _ => accessor.store(grid, transfer),
                    };
                    if let Err(error) = outcome {
                        break Err(error);
                    }
                }
                Operation::Rare(rare) => break Ok(Some(&**rare)),
            }
        };
        (self.frame.next, grid.steps) = (next, end - left);
        grid.counts.instructions += instructions;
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
            Rare::Atomic(ref atomic) => self.accessor().atomic(grid, atomic)?,
            Rare::Fence(order) => grid.races.iter_mut().for_each(|races| races.fence(self.index, order)),
            Rare::Copy { to, from, size, filled } => {
                let filled = self.get(filled) as u32 as usize;
                self.accessor().copy(grid, to, from, size, filled)?;
            }
            Rare::Copies(action) => grid.races.iter_mut().for_each(|races| races.manage_copies(self.index, action)),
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
            Rare::ClusterArrive => {
                self.cluster_arrivals += 1;
                if let Some(races) = &mut grid.races {
                    races.arrive(&mut grid.cluster_gate, std::iter::once(self.index));
                }
            }
            Rare::Matrix(ref matrix) => self.state = State::AtMatrix(matrix),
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
