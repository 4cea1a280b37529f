//! Variables, arrays and pointers. A variable is a stack slot, which the optimiser turns into SSA values.

use ptx_ir::{self as ir, Access, Align, Base, Linkage, Op, Ordering, RmwOp, Scope, SlotData, Symbol, SymbolKind};

use super::body::State;
use super::space::{Generic, Shared, Space};
use super::value::{Lower, by_kind};
use super::{Body, Integer, Number, Operand, Ptr, Scalar, Type, Value, external};

/// Arrays suit the widest access, so that neighbouring ones can be merged.
pub(super) const ARRAY_ALIGN: Align = Align::of(16);

/// A vector that is wider than the widest access needs no more alignment than that.
fn access<T: Type>() -> Access {
    Access::aligned(T::IR.align().min(ARRAY_ALIGN))
}

/// A `T` of each thread's own that can change. From `-O1` on it lives in registers.
#[derive(Debug)]
pub struct Variable<'f, T>(Value<'f, Ptr<T>>);

impl<T> Clone for Variable<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Variable<'_, T> {}

impl<'f, T: Type> Variable<'f, T> {
    /// What it holds at this point.
    #[track_caller]
    pub fn get(self) -> Value<'f, T> {
        self.0.load()
    }

    /// Gives it a new value.
    #[track_caller]
    pub fn set(self, value: impl Operand<T>) {
        self.0.store(value);
    }
}

impl State {
    fn slot(&mut self, size: u64, align: Align) -> ir::Value {
        let slot = self.func.slots.push(SlotData { size, align });
        self.func.address(ir::Type::PTR, Base::Slot(slot), 0)
    }

    fn declare_shared(&mut self, name: &str, element: ir::Type, len: u32) -> Symbol {
        let variable = self.module.array_of(element, len);
        self.module.ir.symbols.push(external(name, ir::Space::SHARED, SymbolKind::Variable(variable), self.pos))
    }

    fn shared_address(&mut self, symbol: Symbol) -> ir::Value {
        self.func.address(ir::Type::ptr(ir::Space::SHARED), Base::Symbol(symbol), 0)
    }
}

/// Memory. Arrays start with undefined contents.
impl Body {
    /// A new variable.
    #[track_caller]
    pub fn variable<T: Type>(&self, initial: impl Operand<T>) -> Variable<'_, T> {
        let variable = Variable(self.value(|state| state.slot(T::IR.bytes().into(), T::IR.align())));
        variable.set(initial);
        variable
    }

    /// An array of each thread's own. It stays in registers if every index is a constant.
    #[track_caller]
    pub fn local<T: Type>(&self, len: u32) -> Value<'_, Ptr<T>> {
        self.value(|state| state.slot(u64::from(T::IR.bytes()) * u64::from(len), ARRAY_ALIGN))
    }

    /// An array that the threads of a block share.
    #[track_caller]
    pub fn shared<T: Type>(&self, len: u32) -> Value<'_, Ptr<T, Shared>> {
        self.value(|state| {
            let symbol = state.declare_shared("$shared", T::IR, len);
            let data = &mut state.module.ir.symbols[symbol];
            (data.defined, data.linkage) = (true, Linkage::Internal);
            state.shared_address(symbol)
        })
    }

    /// The one shared array whose size is given at the launch.
    #[track_caller]
    pub fn dynamic_shared<T: Type>(&self) -> Value<'_, Ptr<T, Shared>> {
        self.value(|state| {
            let known = state.module.dynamic_shared;
            let symbol = known.unwrap_or_else(|| state.declare_shared("$dynamic_shared", ir::Type::I8, 0));
            state.module.dynamic_shared = Some(symbol);
            state.shared_address(symbol)
        })
    }
}

/// Pointers. An address must be a multiple of the size of `T`, or of 16.
impl<'f, T: Type, S: Space> Value<'f, Ptr<T, S>> {
    /// The address of the element with this index. Nothing checks bounds.
    #[track_caller]
    pub fn at<I: Integer>(self, index: impl Operand<I>) -> Self {
        let (pointer, index) = (self.lower(self.body), index.lower(self.body));
        self.body.value(|state| {
            let mut at = state.at();
            let word = at.ty(pointer).as_int();
            let (index, shift) = (at.resize(index, word, I::SIGNED), at.int(word, T::IR.bytes().ilog2().into()));
            // No object spans half of the address space.
            let bytes = at.flagged(Op::Shl, ir::Flags::NSW, &[index, shift], word);
            at.binary(Op::PtrAdd, pointer, bytes)
        })
    }

    /// Reads the element.
    #[track_caller]
    pub fn load(self) -> Value<'f, T> {
        self.unary(Op::Load(access::<T>()))
    }

    /// Writes the element.
    #[track_caller]
    pub fn store(self, value: impl Operand<T>) {
        let (address, value) = (self.lower(self.body), value.lower(self.body));
        self.body.edit(|state| state.at().store(address, value, access::<T>()));
    }

    /// The same address, of another type of element.
    #[track_caller]
    pub fn cast<U: Type>(self) -> Value<'f, Ptr<U, S>> {
        self.bitcast()
    }

    /// The same place as an address in another space, in which it must lie.
    #[track_caller]
    pub fn to_space<To: Space>(self) -> Value<'f, Ptr<T, To>> {
        let spaces = [space_of::<Ptr<T, S>>(), space_of::<Ptr<T, To>>()];
        match spaces {
            [from, to] if from == to => self.bitcast(),
            _ if spaces.contains(&ir::Space::GENERIC) => self.unary(Op::SpaceCast),
            _ => self.unary::<Ptr<T, Generic>>(Op::SpaceCast).unary(Op::SpaceCast),
        }
    }
}

fn space_of<P: Type>() -> ir::Space {
    P::IR.space()
}

macro_rules! atomics {
    ($($(#[$doc:meta])* $name:ident = $signed:ident, $unsigned:ident, $float:ident;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(self, value: impl Operand<T>) -> Value<'f, T> {
            let op = by_kind::<T, _>(RmwOp::$signed, RmwOp::$unsigned, RmwOp::$float);
            self.binary(Op::Rmw(op, Self::atomic_access()), value)
        }
    )*};
}

/// Atomic operations, each of which yields the old value. As CUDA's, they are relaxed and hold across the device;
/// [`Body::fence`] orders them.
impl<'f, T: Number + Scalar, S: Space> Value<'f, Ptr<T, S>> {
    fn atomic_access() -> Access {
        Access { ordering: Ordering::Relaxed, scope: Scope::Device, ..access::<T>() }
    }

    atomics! {
        /// Replaces the element.
        atomic_swap = Xchg, Xchg, Xchg;
        /// Adds to the element.
        atomic_add = Add, Add, FAdd;
        /// Keeps the lesser.
        atomic_min = Min, UMin, FMin;
        /// Keeps the greater.
        atomic_max = Max, UMax, FMax;
    }
}

impl<'f, T: Integer, S: Space> Value<'f, Ptr<T, S>> {
    atomics! {
        /// Clears the bits that `value` lacks.
        atomic_and = And, And, And;
        /// Sets the bits of `value`.
        atomic_or = Or, Or, Or;
        /// Flips the bits of `value`.
        atomic_xor = Xor, Xor, Xor;
    }

    /// Stores `new` if the element is `expected`.
    #[track_caller]
    pub fn atomic_compare_swap(self, expected: impl Operand<T>, new: impl Operand<T>) -> Value<'f, T> {
        let args = [self.lower(self.body), expected.lower(self.body), new.lower(self.body)];
        self.body.value(|state| state.at().value(Op::CmpXchg(Self::atomic_access()), &args, T::IR))
    }
}
