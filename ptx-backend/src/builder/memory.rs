//! Variables, arrays and pointers.

use ptx_ir::Align;

use super::space::{Shared, Space};
use super::ssa::{self, Access, Conversion, Parameter};
use super::value::Lower;
use super::{Body, Integer, Operand, Ptr, Type, Value};

/// A vector that is wider than the widest access needs no more alignment than that.
const WIDEST_ACCESS: Align = Align::of(16);

/// A `T` of each thread's own that can change. From `-O1` on it lives in registers.
#[derive(Debug)]
pub struct Variable<'f, T> {
    variable: ssa::Variable,
    /// Tells the function and the region in which the variable may be used.
    initial: Value<'f, T>,
}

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
        let body = self.initial.body;
        self.initial.lower(body);
        body.typed(body.builder().get_variable(self.variable))
    }

    /// Gives it a new value.
    #[track_caller]
    pub fn set(self, value: impl Operand<T>) {
        let body = self.initial.body;
        self.initial.lower(body);
        let value = value.lower(body);
        body.builder().set_variable(self.variable, value);
    }
}

/// Memory. Arrays start with undefined contents.
impl Body {
    /// A new variable.
    #[track_caller]
    pub fn variable<T: Type>(&self, initial: impl Operand<T>) -> Variable<'_, T> {
        let initial = self.constant(initial);
        let variable = Variable { variable: self.builder().declare_variable(ssa::Type::of::<T>()), initial };
        variable.set(initial);
        variable
    }

    /// An array of each thread's own. It stays in registers if every index is a constant.
    #[track_caller]
    pub fn local<T: Type>(&self, len: u32) -> Value<'_, Ptr<T>> {
        let mut builder = self.builder();
        let ty = builder.module.array_type(ssa::Type::of::<T>(), len.into());
        self.typed(builder.stack_slot(ty))
    }

    /// An array that the threads of a block share.
    #[track_caller]
    pub fn shared<T: Type>(&self, len: u32) -> Value<'_, Ptr<T, Shared>> {
        let mut builder = self.builder();
        let ty = builder.module.array_type(ssa::Type::of::<T>(), len.into());
        let symbol = builder.module.add_shared(ty);
        self.typed(builder.address(symbol))
    }

    /// The one shared array whose size is given at the launch.
    #[track_caller]
    pub fn dynamic_shared<T: Type>(&self) -> Value<'_, Ptr<T, Shared>> {
        let mut builder = self.builder();
        let symbol = builder.module.dynamic_shared();
        self.typed(builder.address(symbol))
    }
}

/// Pointers. An address must be a multiple of the size of `T`, or of 16.
impl<'f, T: Type, S: Space> Value<'f, Ptr<T, S>> {
    /// The address of the element with this index. Nothing checks bounds.
    #[track_caller]
    pub fn at<I: Integer>(self, index: impl Operand<I>) -> Self {
        let [pointer, index] = [self.lower(self.body), index.lower(self.body)];
        let mut builder = self.body.builder();
        let index = builder.resize(index, ssa::Type::int(pointer.ty().bits()), I::SIGNED);
        let mut element = self.body.typed(builder.element_address(ssa::Type::of::<T>(), pointer, index));
        if let Some(index) = builder.known_int(index) {
            element.align = self.align.at(index.wrapping_mul(T::IR.bytes().into()));
        }
        element
    }

    /// Reads the element.
    #[track_caller]
    pub fn load(self) -> Value<'f, T> {
        self.load_with(Access::PLAIN)
    }

    /// Writes the element.
    #[track_caller]
    pub fn store(self, value: impl Operand<T>) {
        self.store_with(value, Access::PLAIN);
    }

    /// Reads an element that nothing writes while the kernel runs, as CUDA's `__ldg` does.
    #[track_caller]
    pub fn load_read_only(self) -> Value<'f, T> {
        self.load_with(Access::READ_ONLY)
    }

    /// Reads the element from memory, however lately it was read or written.
    #[track_caller]
    pub fn load_volatile(self) -> Value<'f, T> {
        self.load_with(Access::VOLATILE)
    }

    /// Writes the element to memory, even if nothing seems to read it.
    #[track_caller]
    pub fn store_volatile(self, value: impl Operand<T>) {
        self.store_with(value, Access::VOLATILE);
    }

    #[track_caller]
    pub(super) fn load_with(self, access: Access) -> Value<'f, T> {
        let address = self.lower(self.body);
        self.body.typed(self.body.builder().load(ssa::Type::of::<T>(), address, access.aligned(self.alignment())))
    }

    #[track_caller]
    pub(super) fn store_with(self, value: impl Operand<T>, access: Access) {
        let [address, value] = [self.lower(self.body), value.lower(self.body)];
        self.body.builder().store(address, value, access.aligned(self.alignment()));
    }

    fn alignment(self) -> u32 {
        T::IR.align().min(WIDEST_ACCESS).max(self.align).bytes() as u32
    }

    /// The same address, of another type of element.
    #[track_caller]
    pub fn cast<U: Type>(self) -> Value<'f, Ptr<U, S>> {
        self.same_place(Conversion::Bitcast)
    }

    /// The same place as an address in another space, in which it must lie.
    #[track_caller]
    pub fn to_space<To: Space>(self) -> Value<'f, Ptr<T, To>> {
        self.same_place(Conversion::SpaceCast)
    }

    #[track_caller]
    fn same_place<P: Type>(self, conversion: Conversion) -> Value<'f, P> {
        let mut pointer = self.convert(conversion);
        pointer.align = self.align;
        pointer
    }
}

/// Promises about a pointer, which make for fewer and wider accesses. If one is broken, the results are undefined.
impl<T: Type, S: Space> Value<'_, Ptr<T, S>> {
    /// Of a parameter, as C's `restrict`: while the function runs, memory that is written and is reached through
    /// this pointer is reached through no other.
    #[track_caller]
    pub fn restrict(self) -> Self {
        self.promise_of_parameter("restrict", Parameter::restrict)
    }

    /// Of a parameter: while the function runs, nothing writes the memory that is reached through it. A kernel then
    /// loads it through the read-only cache.
    #[track_caller]
    pub fn read_only(self) -> Self {
        self.promise_of_parameter("read_only", Parameter::read_only)
    }

    /// This address is a multiple of `bytes`, so that accesses at constant indices from the result can be merged.
    #[must_use]
    #[track_caller]
    pub fn aligned(mut self, bytes: u32) -> Self {
        let pointer = self.lower(self.body);
        let mut builder = self.body.builder();
        self.align = self.align.max(builder.module.alignment(bytes));
        // After a branch the promise may be one that the branch has tested, and so not hold for the whole function.
        if builder.is_in_entry() {
            builder.promise(pointer, |parameter| parameter.aligned(bytes));
        }
        self
    }

    #[track_caller]
    fn promise_of_parameter(self, name: &str, add: fn(Parameter) -> Parameter) -> Self {
        let pointer = self.lower(self.body);
        let is_parameter = self.body.builder().promise(pointer, add);
        if !is_parameter {
            self.body.fail(format!("only a parameter can be made `{name}`"));
        }
        self
    }
}
