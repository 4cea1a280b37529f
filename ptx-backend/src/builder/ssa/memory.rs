//! Variables, addresses and accesses. A variable is a stack slot, which the optimiser turns into SSA values.

use std::sync::atomic::Ordering;

use ptx_ir::{self as ir, AccessKind, Align, Base, Def, Flags, Op, RmwOp, SlotData};

use super::symbols::VARIABLE_ALIGN;
use super::{Builder, Symbol, Type, Value, mirror};
use crate::builder::{Intrinsic, Scope};

/// How far an address is traced back to a read-only parameter, which keeps a chain of offsets linear.
const MAX_TRACED_OFFSETS: usize = 16;

mirror! {
    /// How an atomic operation combines the value in memory with its operand.
    AtomicOp: RmwOp {
        Swap = RmwOp::Xchg,
        Add = RmwOp::Add,
        Sub = RmwOp::Sub,
        And = RmwOp::And,
        Or = RmwOp::Or,
        Xor = RmwOp::Xor,
        SMin = RmwOp::Min,
        SMax = RmwOp::Max,
        UMin = RmwOp::UMin,
        UMax = RmwOp::UMax,
        FAdd = RmwOp::FAdd,
        FSub = RmwOp::FSub,
        FMin = RmwOp::FMin,
        FMax = RmwOp::FMax,
    }
}

/// How memory is loaded or stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    kind: AccessKind,
    align: Option<u32>,
    atomic: Option<(Ordering, Scope)>,
}

impl Access {
    /// An ordinary access, at an address that is aligned as its type asks.
    pub const PLAIN: Self = Self { kind: AccessKind::Ordinary, align: None, atomic: None };
    /// One that is never removed, merged or moved past another of its kind.
    pub const VOLATILE: Self = Self { kind: AccessKind::Volatile, ..Self::PLAIN };
    /// A load of memory that nothing writes while the kernel runs, as CUDA's `__ldg`.
    pub const READ_ONLY: Self = Self { kind: AccessKind::Invariant, ..Self::PLAIN };

    /// One that is atomic, and ordered, for the threads of `scope`.
    pub const fn atomic(ordering: Ordering, scope: Scope) -> Self {
        Self { atomic: Some((ordering, scope)), ..Self::PLAIN }
    }

    /// The address is a multiple of this power of two, which may be more or less than the type asks.
    #[must_use]
    pub const fn aligned(self, bytes: u32) -> Self {
        Self { align: Some(bytes), ..self }
    }
}

/// A value of each thread's own that can change. From `-O1` on it becomes SSA values, with the phis that they need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    address: Value,
    ty: Type,
}

impl Variable {
    /// The type of what it holds.
    pub fn ty(self) -> Type {
        self.ty
    }
}

/// Variables and addresses.
impl Builder {
    /// A variable of any type, which every block can use. It is undefined until it is set.
    #[track_caller]
    pub fn declare_variable(&mut self, ty: Type) -> Variable {
        Variable { address: self.slot(ty, Align::ONE), ty }
    }

    /// What a variable holds at this point.
    #[track_caller]
    pub fn get_variable(&mut self, variable: Variable) -> Value {
        self.load(variable.ty, variable.address, Access::PLAIN)
    }

    /// Gives a variable a new value.
    #[track_caller]
    pub fn set_variable(&mut self, variable: Variable, value: Value) {
        if value.ty() != variable.ty {
            let wanted = self.module.sized(variable.ty);
            self.wrong_type(&format!("the variable's `{}`", self.module.ir.types.name(wanted)), value.ty());
        }
        self.store(variable.address, value, Access::PLAIN);
    }

    /// The generic address of room for one `ty` on the thread's stack, the same for the whole call. It stays in
    /// registers if it is only accessed, and at constant offsets.
    #[track_caller]
    pub fn stack_slot(&mut self, ty: Type) -> Value {
        self.slot(ty, VARIABLE_ALIGN)
    }

    #[track_caller]
    fn slot(&mut self, ty: Type, least_align: Align) -> Value {
        let ty = self.module.sized(ty);
        let types = &self.module.ir.types;
        let slot = self.func.slots.push(SlotData { size: types.size(ty), align: types.align(ty).max(least_align) });
        let id = self.func.address(ir::Type::PTR, Base::Slot(slot), 0);
        self.wrap(id)
    }

    /// The address of a variable in its own space, or that of a function for [`call_indirect`](Self::call_indirect).
    #[track_caller]
    pub fn address(&mut self, symbol: Symbol) -> Value {
        let Some(symbol) = self.module.symbol(symbol) else { return self.undefined(Type::PTR) };
        let id = self.func.address(ir::Type::ptr(self.module.ir.symbols[symbol].space), Base::Symbol(symbol), 0);
        self.wrap(id)
    }

    /// The address that is `index` elements of type `ty` past `pointer`. An index narrower than a pointer is signed.
    #[track_caller]
    pub fn element_address(&mut self, ty: Type, pointer: Value, index: Value) -> Value {
        if !pointer.ty().is_pointer() || pointer.ty().lanes().is_some() {
            return self.wrong_type("a pointer", pointer.ty());
        }
        let size = self.module.size_of(ty);
        let word = pointer.ty().ir.as_int();
        let index = self.resize(index, Type::plain(word), true);
        let [pointer, index] = [self.id(pointer), self.id(index)];
        let mut at = self.at();
        let (op, factor) = if size.is_power_of_two() { (Op::Shl, size.ilog2().into()) } else { (Op::Mul, size) };
        let factor = at.int(word, factor);
        // No object spans half of the address space.
        let bytes = at.flagged(op, Flags::NSW, &[index, factor], word);
        let id = at.binary(Op::PtrAdd, pointer, bytes);
        self.wrap(id)
    }

    /// The address of a field of the struct of type `ty` at `pointer`.
    #[track_caller]
    pub fn field_address(&mut self, ty: Type, pointer: Value, index: u32) -> Value {
        let (_, offset) = self.module.member_of(ty, index.into());
        let offset = self.int(Type::I64, offset.into());
        self.element_address(Type::I8, pointer, offset)
    }
}

/// Accesses.
impl Builder {
    /// Reads a value of any type.
    #[track_caller]
    pub fn load(&mut self, ty: Type, address: Value, access: Access) -> Value {
        let ty = self.module.sized(ty);
        let op = Op::Load(self.access(access, ty));
        let args = [self.id(address)];
        self.emit(op, Flags::NONE, &args, ty)
    }

    /// Writes a value of any type.
    #[track_caller]
    pub fn store(&mut self, address: Value, value: Value, access: Access) {
        if access.kind == AccessKind::Invariant {
            self.module.fail_here("a store cannot be `Access::READ_ONLY`");
        }
        let [address, value] = [self.writable(address), self.id(value)];
        let access = self.access(access, self.func.ty(value));
        self.at().store(address, value, access);
    }

    /// Combines memory with `value` in one step, and yields what it held before.
    #[track_caller]
    pub fn atomic(&mut self, op: AtomicOp, address: Value, value: Value, ordering: Ordering, scope: Scope) -> Value {
        let args = [self.writable(address), self.id(value)];
        let ty = self.func.ty(args[1]);
        let access = self.access(Access::atomic(ordering, scope), ty);
        self.emit(Op::Rmw(op.ir(), access), Flags::NONE, &args, ty)
    }

    /// Stores `new` if memory holds `expected`, and yields what it held before.
    #[track_caller]
    pub fn compare_swap(
        &mut self,
        address: Value,
        expected: Value,
        new: Value,
        ordering: Ordering,
        scope: Scope,
    ) -> Value {
        let args = [self.writable(address), self.id(expected), self.id(new)];
        let ty = self.func.ty(args[1]);
        let access = self.access(Access::atomic(ordering, scope), ty);
        self.emit(Op::CmpXchg(access), Flags::NONE, &args, ty)
    }

    /// Orders the accesses before it and those after it, for the threads of `scope`.
    #[track_caller]
    pub fn fence(&mut self, ordering: Ordering, scope: Scope) {
        self.at().emit(Op::Fence(ir_ordering(ordering), ir_scope(scope)), &[], &[]);
    }

    /// Copies so many bytes, which may overlap. Both addresses are multiples of `align`.
    #[track_caller]
    pub fn copy_memory(&mut self, to: Value, from: Value, bytes: Value, align: u32) {
        self.writable(to);
        let is_volatile = self.zero(Type::BOOL);
        self.bulk(Intrinsic::named("llvm.memmove"), &[to, from, bytes, is_volatile], align);
    }

    /// Sets so many bytes to the [`Type::I8`] `byte`. The address is a multiple of `align`.
    #[track_caller]
    pub fn fill_memory(&mut self, to: Value, byte: Value, bytes: Value, align: u32) {
        self.writable(to);
        let is_volatile = self.zero(Type::BOOL);
        self.bulk(Intrinsic::named("llvm.memset"), &[to, byte, bytes, is_volatile], align);
    }

    #[track_caller]
    fn bulk(&mut self, intrinsic: Intrinsic, args: &[Value], align: u32) {
        let describe = |arg: &Value| match super::Parameter::from(arg.ty()) {
            pointer if arg.ty().is_pointer() => pointer.aligned(align),
            number => number,
        };
        self.call_by_name(intrinsic.name(), args.iter().map(describe), args, &[]);
    }

    #[track_caller]
    fn access(&mut self, Access { kind, align, atomic }: Access, ty: ir::Type) -> ir::Access {
        let align = match align {
            Some(bytes) => self.module.alignment(bytes),
            None => self.module.ir.types.align(ty),
        };
        let plain = ir::Access { kind, ..ir::Access::aligned(align) };
        atomic.map_or(plain, |(ordering, scope)| ir::Access {
            ordering: ir_ordering(ordering),
            scope: ir_scope(scope),
            ..plain
        })
    }

    /// The IR's value for an address that is about to be written through.
    #[track_caller]
    fn writable(&mut self, address: Value) -> ir::Value {
        let id = self.id(address);
        let base_of = |&pointer: &ir::Value| {
            let inst = self.func.producer(pointer)?;
            matches!(self.func.op(inst), Op::PtrAdd | Op::SpaceCast).then(|| self.func.arg(inst, 0))
        };
        let root = std::iter::successors(Some(id), base_of).take(MAX_TRACED_OFFSETS).last().unwrap_or(id);
        if matches!(self.func.def(root), Def::Param(number) if self.signature.params[number as usize].read_only) {
            self.module.fail_here("this writes through a read-only parameter");
        }
        id
    }
}

fn ir_ordering(ordering: Ordering) -> ir::Ordering {
    match ordering {
        Ordering::Relaxed => ir::Ordering::Relaxed,
        Ordering::Acquire => ir::Ordering::Acquire,
        Ordering::Release => ir::Ordering::Release,
        Ordering::AcqRel => ir::Ordering::AcqRel,
        _ => ir::Ordering::SeqCst,
    }
}

fn ir_scope(scope: Scope) -> ir::Scope {
    match scope {
        Scope::Block => ir::Scope::Block,
        Scope::Cluster => ir::Scope::Cluster,
        Scope::Device => ir::Scope::Device,
        Scope::System => ir::Scope::System,
    }
}
