//! Atomic accesses.

use std::sync::atomic::Ordering;

use super::space::Space;
use super::ssa::{Access, AtomicOp};
use super::value::{Lower, by_kind};
use super::{Integer, Number, Operand, Ptr, Scalar, Scope, Value};

/// An element that is accessed atomically, with an ordering and a scope. Each change yields the old value.
#[derive(Debug)]
pub struct Atomic<'f, T, S> {
    pointer: Value<'f, Ptr<T, S>>,
    ordering: Ordering,
    scope: Scope,
}

impl<T, S> Clone for Atomic<'_, T, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, S> Copy for Atomic<'_, T, S> {}

/// Makes each operation a method of [`Atomic`], and one of a pointer.
macro_rules! operations {
    ([$($bounds:tt)*] $($(#[$doc:meta])* $name:ident, $relaxed:ident = $signed:ident, $unsigned:ident, $float:ident;)*) => {
        impl<'f, T: $($bounds)*, S: Space> Atomic<'f, T, S> {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $name(self, value: impl Operand<T>) -> Value<'f, T> {
                let body = self.pointer.body;
                let op = by_kind::<T, _>(AtomicOp::$signed, AtomicOp::$unsigned, AtomicOp::$float);
                let [address, value] = [self.pointer.lower(body), value.lower(body)];
                body.typed(body.builder().atomic(op, address, value, self.ordering, self.scope))
            }
        )*}

        /// Atomic operations, each of which yields the old value. As CUDA's, they are relaxed and hold across the
        /// device; [`atomic`](Self::atomic) has the other orderings and scopes.
        impl<'f, T: $($bounds)*, S: Space> Value<'f, Ptr<T, S>> {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $relaxed(self, value: impl Operand<T>) -> Value<'f, T> {
                self.atomic(Ordering::Relaxed, Scope::Device).$name(value)
            }
        )*}
    };
}

operations! {
    [Number + Scalar]
    /// Replaces the element.
    swap, atomic_swap = Swap, Swap, Swap;
    /// Adds to the element.
    fetch_add, atomic_add = Add, Add, FAdd;
    /// Subtracts from the element.
    fetch_sub, atomic_sub = Sub, Sub, FSub;
    /// Keeps the lesser.
    fetch_min, atomic_min = SMin, UMin, FMin;
    /// Keeps the greater.
    fetch_max, atomic_max = SMax, UMax, FMax;
}

operations! {
    [Integer]
    /// Clears the bits that `value` lacks.
    fetch_and, atomic_and = And, And, And;
    /// Sets the bits of `value`.
    fetch_or, atomic_or = Or, Or, Or;
    /// Flips the bits of `value`.
    fetch_xor, atomic_xor = Xor, Xor, Xor;
}

impl<'f, T: Scalar, S: Space> Value<'f, Ptr<T, S>> {
    /// The element as an atomic one, as in `flag.atomic(Ordering::Release, Scope::Device).store(1)`.
    pub fn atomic(self, ordering: Ordering, scope: Scope) -> Atomic<'f, T, S> {
        Atomic { pointer: self, ordering, scope }
    }
}

impl<'f, T: Scalar, S: Space> Atomic<'f, T, S> {
    /// Reads the element.
    #[track_caller]
    pub fn load(self) -> Value<'f, T> {
        self.pointer.load_with(Access::atomic(self.ordering, self.scope))
    }

    /// Writes the element.
    #[track_caller]
    pub fn store(self, value: impl Operand<T>) {
        self.pointer.store_with(value, Access::atomic(self.ordering, self.scope));
    }
}

impl<'f, T: Integer, S: Space> Atomic<'f, T, S> {
    /// Stores `new` if the element is `expected`.
    #[track_caller]
    pub fn compare_swap(self, expected: impl Operand<T>, new: impl Operand<T>) -> Value<'f, T> {
        let body = self.pointer.body;
        let [address, expected, new] = [self.pointer.lower(body), expected.lower(body), new.lower(body)];
        body.typed(body.builder().compare_swap(address, expected, new, self.ordering, self.scope))
    }
}

impl<'f, T: Integer, S: Space> Value<'f, Ptr<T, S>> {
    /// Stores `new` if the element is `expected`, and yields the old value. It is relaxed, across the device.
    #[track_caller]
    pub fn atomic_compare_swap(self, expected: impl Operand<T>, new: impl Operand<T>) -> Value<'f, T> {
        self.atomic(Ordering::Relaxed, Scope::Device).compare_swap(expected, new)
    }
}
