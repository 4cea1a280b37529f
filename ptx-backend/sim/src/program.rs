//! A module as it is executed: for each function, a list of operations on numbered slots.
//!
//! A call gets a fresh copy of its function's slots. They hold registers, literals, addresses of variables, and
//! the `.param` variables of calls, so an operation never asks what kind of operand it has.

use crate::layout::Layout;
use crate::matrix::Matrix;
use crate::memory::{Segment, Space};
use crate::source::SourceMap;
use crate::{Error, Kernel, Position};

pub(crate) type Slot = usize;

pub(crate) const WARP_SIZE: usize = 32;

pub(crate) struct Program {
    pub functions: Vec<Function>,
    pub kernels: Vec<Kernel>,
    pub layout: Layout,
    pub sources: SourceMap,
}

pub(crate) struct Function {
    pub name: String,
    pub position: Position,
    pub is_kernel: bool,
    /// `None` if the module only declares the function.
    pub body: Option<Body>,
}

pub(crate) struct Body {
    pub operations: Vec<Operation>,
    /// Where each operation came from.
    pub positions: Vec<Position>,
    /// Whether each operation is the first of an instruction.
    pub begins_instruction: Vec<bool>,
    /// The slots on entry: garbage and constants.
    pub slots: Vec<u64>,
    pub parameters: Vec<Value>,
    pub results: Vec<Value>,
    /// The `.local` variables, laid out as if the stack were empty.
    pub frame: Segment,
    pub frame_align: usize,
    /// Slots that hold an address in `frame`, and so move with it.
    pub frame_addresses: Vec<Slot>,
    /// Parameters whose address is taken, each with the slot that holds the address of its copy.
    pub spilled: Vec<(Value, Slot)>,
}

/// An argument or result, packed into consecutive slots.
#[derive(Clone, Copy)]
pub(crate) struct Value {
    pub slot: Slot,
    /// In bytes; `None` for a literal, which fits any scalar.
    pub size: Option<usize>,
}

impl Value {
    pub fn slots(self) -> std::ops::Range<Slot> {
        self.slot..self.slot + self.size.map_or(1, |size| size.div_ceil(8))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub space: Space,
    pub base: Slot,
    pub offset: i64,
    /// Cuts the sum down to the width of the base register.
    pub mask: u64,
}

impl Address {
    #[inline]
    pub fn evaluate(&self, slots: &[u64]) -> (Space, u64) {
        (self.space, slots[self.base].wrapping_add_signed(self.offset) & self.mask)
    }
}

/// A load or store of one or more elements.
pub(crate) struct Transfer {
    pub address: Address,
    pub elements: Box<[Slot]>,
    pub element_size: usize,
    pub signed: bool,
    pub order: Order,
    /// `ld.global.nc`
    pub is_non_coherent: bool,
    /// A bit for each element that a load takes along with others and nothing uses, which so cannot race.
    pub padding: u8,
    /// If a pragma says so, a load touches only these bytes, with a bit for each.
    pub used_bytes: Option<u32>,
}

impl Transfer {
    pub const MAX_BYTES: usize = 32;

    pub fn size(&self) -> usize {
        self.element_size * self.elements.len()
    }
}

/// The threads that an access or a fence can synchronise with. A cluster is one block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Block,
    Device,
}

/// The place of an access or a fence in the memory model.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    /// `None` for a weak access.
    pub scope: Option<Scope>,
    pub acquires: bool,
    pub releases: bool,
    /// It takes effect when the thread's copies are complete, and releases those too.
    pub after_copies: bool,
}

impl Order {
    pub const WEAK: Self = Self { scope: None, acquires: false, releases: false, after_copies: false };
}

pub(crate) struct Atomic {
    pub address: Address,
    pub size: usize,
    pub order: Order,
    /// The new value does not depend on the old one.
    pub overwrites: bool,
    pub update: Update,
}

/// What is done about a thread's asynchronous copies.
#[derive(Clone, Copy)]
pub(crate) enum Copies {
    /// Makes a group of those that are in none.
    Commit,
    /// Waits for all but the latest `pending` groups.
    Wait { pending: usize },
}

/// Changes the bytes of an atomic's location, given the slots and the space in which the location lies.
pub(crate) type Update = Box<dyn Fn(&mut [u8], &mut [u64], Space) + Send + Sync>;
pub(crate) type Computation = Box<dyn Fn(&mut [u64]) + Send + Sync>;

pub(crate) enum Operation {
    /// Any instruction that touches nothing but slots.
    Compute(Computation),
    /// Goes to `target` if the predicate equals `when`.
    Branch {
        predicate: Slot,
        when: bool,
        target: usize,
    },
    Load(Box<Transfer>),
    Store(Box<Transfer>),
    /// Everything else, which is rare enough to leave the inner loop for.
    Rare(Box<Rare>),
}

pub(crate) enum Rare {
    IndexedBranch {
        index: Slot,
        targets: Vec<usize>,
    },
    Call(Call),
    Return,
    Exit,
    /// Lets other threads run.
    Yield,
    Trap,
    /// An instruction that could not be decoded.
    Fail(Error),
    Special {
        destination: Slot,
        register: Special,
    },
    Atomic(Atomic),
    Fence(Order),
    Copies(Copies),
    /// Copies `filled` bytes, and zeros up to `size`.
    Copy {
        to: Address,
        from: Address,
        size: usize,
        filled: Slot,
    },
    Alloca {
        destination: Slot,
        size: Slot,
        align: usize,
    },
    StackSave(Slot),
    StackRestore(Slot),
    Barrier(Barrier),
    /// `barrier.cluster.arrive`
    ClusterArrive,
    /// `barrier.cluster.wait`
    ClusterWait,
    Collective(Collective),
    Matrix(Matrix),
}

pub(crate) struct Call {
    /// Holds the function's address.
    pub callee: Slot,
    pub arguments: Vec<Value>,
    pub results: Vec<Value>,
}

/// A special register that is not a constant. The number is an axis: 0 for `.x`.
#[derive(Clone, Copy)]
pub(crate) enum Special {
    Thread(usize),
    BlockSize(usize),
    Block(usize),
    GridSize(usize),
    Lane,
    Warp,
    GridId,
    Clock,
    DynamicSharedSize,
}

pub(crate) struct Barrier {
    pub number: Slot,
    /// How many threads take part, if not all.
    pub count: Option<Slot>,
    /// False for `arrive`.
    pub waits: bool,
    pub reduction: Option<Reduction>,
}

pub(crate) struct Reduction {
    pub destination: Slot,
    pub predicate: Slot,
    /// From the number of true predicates and the number of threads.
    pub result: fn(u32, u32) -> u64,
}

/// An instruction that lanes of a warp execute together.
pub(crate) struct Collective {
    /// Lanes may meet at different instructions, if these are spelled the same.
    pub mnemonic: String,
    /// The lanes to wait for; `None` takes those that happen to be converged.
    pub mask: Option<Slot>,
    /// Only `bar.warp.sync` does; a shuffle or a vote promises no order.
    pub orders_memory: bool,
    pub inputs: [Slot; 3],
    pub outputs: [Slot; 2],
    pub results: LaneResults,
}

/// Gives the outputs of one lane.
pub(crate) type LaneResults = Box<dyn Fn(&Lanes, usize) -> [u64; 2] + Send + Sync>;

/// The lanes that met at a [`Collective`], and their inputs.
pub(crate) struct Lanes {
    pub members: u32,
    pub inputs: [[u64; 3]; WARP_SIZE],
}

impl Lanes {
    /// The first input of each member.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        lanes_of(self.members).map(|lane| self.inputs[lane][0])
    }

    /// The members whose first input passes `test`.
    pub fn ballot(&self, test: impl Fn(u64) -> bool) -> u32 {
        lanes_of(self.members).fold(0, |mask, lane| mask | u32::from(test(self.inputs[lane][0])) << lane)
    }
}

pub(crate) fn lanes_of(mask: u32) -> impl Iterator<Item = usize> + Clone {
    (0..WARP_SIZE).filter(move |lane| mask >> lane & 1 == 1)
}
