//! The function that is being built: its parameters, its threads and its attributes.

use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::sync::atomic::Ordering;

use ptx_ir::fault::Pos;
use ptx_ir::{self as ir, Table, entity};

use super::control::Loop;
use super::ssa;
use super::{Argument, FastMath, Inlining, Intrinsic, Module, Operand, Type, Unroll, Value, intrinsics};

entity!(
    /// A function's body, an arm of an `if` or the body of a loop.
    Region
);

/// A dimension of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
}

/// The threads for which a [`fence`](Body::fence) or an [`Atomic`](super::Atomic) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Those of this block.
    Block,
    /// Those of this GPU.
    Device,
    /// The host and other GPUs too.
    System,
    /// Those of this block's cluster, from sm_90 on.
    Cluster,
}

/// A kernel or a function that is being built.
pub struct Body {
    builder: RefCell<ssa::Builder>,
    /// A value may be used while its region is open, and so its definition dominates its uses.
    pub(super) is_open: RefCell<Table<Region, bool>>,
    pub(super) region: Cell<Region>,
    pub(super) innermost_loop: Cell<Option<Loop>>,
    /// The hint for the next loop, and where it was given.
    pub(super) unroll: Cell<Option<(Unroll, Pos)>>,
}

impl Body {
    pub(super) fn new(builder: ssa::Builder) -> Self {
        let mut is_open = Table::default();
        let region = is_open.push(true);
        Self {
            builder: builder.into(),
            is_open: is_open.into(),
            region: region.into(),
            innermost_loop: None.into(),
            unroll: None.into(),
        }
    }

    #[track_caller]
    pub(super) fn finish(self) -> Module {
        self.refuse_unused_hint();
        let mut builder = self.builder.into_inner();
        if builder.signature.result.ty == ir::Type::VOID {
            builder.return_(None);
        } else if builder.is_reachable() {
            builder.module.fail_here("this function returns a value on some paths, and reaches its end on another");
        }
        builder.finish()
    }

    /// The layer below. Lower every operand first, since that borrows it too.
    pub(super) fn builder(&self) -> RefMut<'_, ssa::Builder> {
        self.builder.borrow_mut()
    }

    /// A value that has just been made.
    pub(super) fn typed<T: Type>(&self, value: ssa::Value) -> Value<'_, T> {
        Value::new(self, value, self.region.get())
    }

    #[cold]
    #[track_caller]
    pub(super) fn fail(&self, message: impl Into<String>) {
        self.builder().module.fail_here(message);
    }

    /// Adds a parameter after those so far. A pointer can then be made [`restrict`](Value::restrict),
    /// [`read_only`](Value::read_only) or [`aligned`](Value::aligned).
    #[track_caller]
    pub fn param<T: Type>(&self) -> Value<'_, T> {
        self.typed(self.builder().add_param(ssa::Type::of::<T>()))
    }

    /// A literal as a value. Operators and most methods take literals as they are.
    #[track_caller]
    pub fn constant<T: Type>(&self, literal: impl Operand<T>) -> Value<'_, T> {
        self.typed(literal.lower(self))
    }

    /// Prints on the host when the launch ends, as C's `printf` does. The arguments must fit the format: narrow
    /// numbers are widened, and a 64-bit integer needs `%lld` or its kin.
    #[track_caller]
    pub fn printf(&self, format: &str, args: &[&dyn Argument]) {
        let mut values = Vec::new();
        for (value, is_signed) in self.lower_all(args) {
            let is_narrow = value.ty().is_int() && value.ty().lanes().is_none() && value.ty().bits() < 32;
            values.push(if is_narrow { self.builder().resize(value, ssa::Type::I32, is_signed) } else { value });
        }
        self.builder().printf(format, &values);
    }
}

/// Floating point, which is exact unless these say otherwise.
impl Body {
    /// Gives the rest of the function's floating-point operations these liberties.
    pub fn set_fast_math(&self, liberties: FastMath) {
        self.builder().set_fast_math(liberties);
    }

    /// Gives only the operations that `build` makes these liberties, and returns what it does.
    pub fn with_fast_math<R>(&self, liberties: FastMath, build: impl FnOnce() -> R) -> R {
        let before = self.builder().set_fast_math(liberties);
        let result = build();
        self.set_fast_math(before);
        result
    }

    /// In all of this function, subnormal `f32` operands and results may become zeros, as with CUDA's `--ftz`.
    pub fn flush_subnormals(&self) {
        self.builder().flush_subnormals();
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
        self.ordered_fence(Ordering::SeqCst, scope);
    }

    /// A fence that may be weaker: `Acquire`, `Release` or `AcqRel`.
    #[track_caller]
    pub fn ordered_fence(&self, ordering: Ordering, scope: Scope) {
        self.builder().fence(ordering, scope);
    }
}

/// Attributes. Only a kernel has launch bounds.
impl Body {
    /// Says whether calls of this function are replaced by its body.
    pub fn set_inlining(&self, inlining: Inlining) {
        self.builder().set_inlining(inlining);
    }

    /// The kernel is launched with blocks of exactly these dimensions.
    #[track_caller]
    pub fn require_block(&self, threads: [u32; 3]) {
        self.builder().require_block(threads);
    }

    /// A block has at most this many threads.
    #[track_caller]
    pub fn limit_threads(&self, threads: u32) {
        self.builder().limit_threads(threads);
    }

    /// A thread may use at most this many registers.
    #[track_caller]
    pub fn limit_registers(&self, registers: u32) {
        self.builder().limit_registers(registers);
    }

    /// Asks for few enough registers that a multiprocessor holds this many blocks.
    #[track_caller]
    pub fn prefer_resident_blocks(&self, blocks: u32) {
        self.builder().prefer_resident_blocks(blocks);
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Body").finish_non_exhaustive()
    }
}
