//! The function that is being built: its parameters, its threads, and the place of the next instruction.

use std::cell::RefCell;
use std::fmt;

use ptx_ir::fault::Pos;
use ptx_ir::{self as ir, Attributes, Block, Cursor, Declaration, Function, LaunchBounds, Op, Origin, Param, Table};
use ptx_ir::{Ordering, SignatureData, Symbol, SymbolKind, entity};

use super::control::Loop;
use super::{Intrinsic, Module, Operand, Type, Value, intrinsics};

entity!(
    /// A function's body, an arm of an `if` or the body of a loop.
    Region
);

const MAX_BLOCK_THREADS: u64 = 1024;

/// A dimension of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
}

/// The threads for which a [`fence`](Body::fence) orders memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Those of this block.
    Block,
    /// Those of this GPU.
    Device,
    /// The host and other GPUs too.
    System,
}

/// A kernel or a function that is being built.
pub struct Body(RefCell<State>);

pub(super) struct State {
    pub module: Module,
    pub func: Function,
    pub signature: SignatureData,
    pub attributes: Attributes,
    pub block: Block,
    /// Whether a path from the entry leads to each block.
    pub reached: Table<Block, bool>,
    /// A value may be used while its region is open, and so its definition dominates its uses.
    pub is_open: Table<Region, bool>,
    pub region: Region,
    pub innermost_loop: Option<Loop>,
    /// Of the call that the user is making.
    pub pos: Pos,
}

impl State {
    pub fn at(&mut self) -> Cursor<'_> {
        Cursor::at_end(&mut self.func, self.block, Origin { pos: self.pos, line: None })
    }

    pub fn fail(&mut self, message: impl Into<String>) {
        self.module.fail(self.pos, message);
    }
}

impl Body {
    pub(super) fn new(module: Module, symbol: Symbol, kernel: bool) -> Self {
        let (mut func, mut is_open) = (Function::new(symbol), Table::default());
        let (block, region, pos) = (func.add_block(), is_open.push(true), module.ir.symbols[symbol].pos);
        func.layout.push(block);
        let (signature, innermost_loop) = Default::default();
        let (attributes, reached) = (Attributes { kernel, ..Attributes::default() }, Table::filled(1, true));
        Self(RefCell::new(State {
            module,
            func,
            signature,
            attributes,
            block,
            reached,
            is_open,
            region,
            innermost_loop,
            pos,
        }))
    }

    pub(super) fn finish(self) -> Module {
        let mut state = self.0.into_inner();
        state.pos = state.module.ir.symbols[state.func.symbol].pos;
        let is_reached = state.reached[state.block];
        if is_reached && state.signature.result.ty != ir::Type::VOID {
            state.fail("this function returns a value on some paths, and reaches its end on another");
        }
        state.at().emit(if is_reached { Op::Return } else { Op::Unreachable }, &[], &[]);
        let State { mut module, func, signature, attributes, .. } = state;
        let signature = module.ir.intern_signature(&signature);
        module.ir.symbols[func.symbol].kind = SymbolKind::Function(Declaration { signature, attributes });
        module.ir.functions.push(func);
        module
    }

    /// Edits the function on behalf of the caller's line. `edit` must not call back into the builder.
    #[track_caller]
    pub(super) fn edit<R>(&self, edit: impl FnOnce(&mut State) -> R) -> R {
        let state = &mut *self.0.borrow_mut();
        state.pos = state.module.here();
        edit(state)
    }

    /// As [`edit`](Self::edit), for what yields a value.
    #[track_caller]
    pub(super) fn value<T: Type>(&self, make: impl FnOnce(&mut State) -> ir::Value) -> Value<'_, T> {
        let (id, region) = self.edit(|state| (make(state), state.region));
        Value::new(self, id, region)
    }

    /// Adds a parameter after those so far.
    #[track_caller]
    pub fn param<T: Type>(&self) -> Value<'_, T> {
        self.value(|state| {
            state.signature.params.push(Param::of(T::IR));
            state.func.add_param(T::IR)
        })
    }

    /// A literal as a value. Operators and most methods take literals as they are.
    #[track_caller]
    pub fn constant<T: Type>(&self, literal: impl Operand<T>) -> Value<'_, T> {
        let id = literal.lower(self);
        self.value(|_| id)
    }
}

/// Threads.
impl Body {
    /// CUDA's `threadIdx`.
    #[track_caller]
    pub fn thread_index(&self, axis: Axis) -> Value<'_, u32> {
        use intrinsics::{NVVM_READ_PTX_SREG_TID_X as X, NVVM_READ_PTX_SREG_TID_Y as Y, NVVM_READ_PTX_SREG_TID_Z as Z};
        self.along(axis, [X, Y, Z])
    }

    /// CUDA's `blockDim`.
    #[track_caller]
    pub fn block_size(&self, axis: Axis) -> Value<'_, u32> {
        use intrinsics::*;
        self.along(axis, [NVVM_READ_PTX_SREG_NTID_X, NVVM_READ_PTX_SREG_NTID_Y, NVVM_READ_PTX_SREG_NTID_Z])
    }

    /// CUDA's `blockIdx`.
    #[track_caller]
    pub fn block_index(&self, axis: Axis) -> Value<'_, u32> {
        use intrinsics::*;
        self.along(axis, [NVVM_READ_PTX_SREG_CTAID_X, NVVM_READ_PTX_SREG_CTAID_Y, NVVM_READ_PTX_SREG_CTAID_Z])
    }

    /// CUDA's `gridDim`.
    #[track_caller]
    pub fn grid_size(&self, axis: Axis) -> Value<'_, u32> {
        use intrinsics::*;
        self.along(axis, [NVVM_READ_PTX_SREG_NCTAID_X, NVVM_READ_PTX_SREG_NCTAID_Y, NVVM_READ_PTX_SREG_NCTAID_Z])
    }

    /// The thread's place in the whole grid: `blockIdx * blockDim + threadIdx`.
    #[track_caller]
    pub fn global_index(&self, axis: Axis) -> Value<'_, u32> {
        self.block_index(axis) * self.block_size(axis) + self.thread_index(axis)
    }

    #[track_caller]
    fn along(&self, axis: Axis, registers: [Intrinsic; 3]) -> Value<'_, u32> {
        self.intrinsic::<u32>(registers[axis as usize], &[])
    }

    /// Waits for every thread of the block, as `__syncthreads` does.
    #[track_caller]
    pub fn barrier(&self) {
        self.intrinsic::<()>(intrinsics::NVVM_BARRIER_CTA_SYNC_ALIGNED_ALL, &[&0]);
    }

    /// Orders the accesses before it and those after it, as `__threadfence` and its kin do.
    #[track_caller]
    pub fn fence(&self, scope: Scope) {
        let scope = match scope {
            Scope::Block => ir::Scope::Block,
            Scope::Device => ir::Scope::Device,
            Scope::System => ir::Scope::System,
        };
        self.edit(|state| state.at().emit(Op::Fence(Ordering::SeqCst, scope), &[], &[]));
    }
}

/// Launch bounds, which only a kernel has.
impl Body {
    /// The kernel is launched with blocks of exactly these dimensions.
    #[track_caller]
    pub fn require_block(&self, threads: [u32; 3]) {
        self.bound(&threads, MAX_BLOCK_THREADS, "threads", |bounds| bounds.required_threads = threads.into());
    }

    /// A block has at most this many threads.
    #[track_caller]
    pub fn limit_threads(&self, threads: u32) {
        self.bound(&[threads], MAX_BLOCK_THREADS, "threads", |bounds| bounds.max_threads = vec![threads]);
    }

    /// A thread may use at most this many registers.
    #[track_caller]
    pub fn limit_registers(&self, registers: u32) {
        self.bound(&[registers], 255, "registers", |bounds| bounds.max_registers = Some(registers));
    }

    /// Asks for few enough registers that a multiprocessor holds this many blocks.
    #[track_caller]
    pub fn prefer_resident_blocks(&self, blocks: u32) {
        self.bound(&[blocks], 32, "blocks", |bounds| bounds.min_blocks = Some(blocks));
    }

    #[track_caller]
    fn bound(&self, factors: &[u32], most: u64, unit: &str, set: impl FnOnce(&mut LaunchBounds)) {
        let product = factors.iter().fold(1u64, |product, &factor| product.saturating_mul(factor.into()));
        self.edit(|state| match product {
            _ if !state.attributes.kernel => state.fail("only a kernel has launch bounds"),
            _ if (1..=most).contains(&product) => set(state.attributes.bounds.get_or_insert_default()),
            _ => state.fail(format!("this bound is from 1 to {most} {unit}, not {product}")),
        });
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Body").finish_non_exhaustive()
    }
}
