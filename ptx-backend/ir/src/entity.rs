//! Typed `u32` ids and the dense tables that they index.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Entity: Copy {
    /// The least index that an id can have.
    const FIRST: usize;

    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Taking no arguments, it lets all the tests of a function share one call, and none keep a length in a register.
#[cold]
#[inline(never)]
#[doc(hidden)]
pub fn out_of_range() -> ! {
    panic!("an id is out of the range of its table")
}

/// Declares an id. It is never 0, so an `Option` of it is four bytes too.
///
/// Most store their index plus one. One that is `from 1` spares each access that subtraction, and leaves the first entry
/// of its tables unused.
#[macro_export]
macro_rules! entity {
    ($(#[$doc:meta])* $name:ident) => {
        $crate::entity!($(#[$doc])* $name from 0);
    };
    ($(#[$doc:meta])* $name:ident from $first:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl $crate::Entity for $name {
            const FIRST: usize = $first;

            #[inline]
            fn new(index: usize) -> Self {
                let stored = std::num::NonZeroU32::new((index as u32).wrapping_add(1 - $first));
                Self(stored.unwrap_or_else(|| $crate::out_of_range()))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - (1 - $first)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(out, "{}{}", stringify!($name), $crate::Entity::index(*self))
            }
        }
    };
}

/// A vector indexed by one kind of id.
#[derive(Clone, Debug)]
pub struct Table<K, V> {
    items: Vec<V>,
    key: PhantomData<K>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { items: Vec::new(), key: PhantomData }
    }
}

impl<K: Entity, V> Table<K, V> {
    pub fn filled(len: usize, value: V) -> Self
    where
        V: Clone,
    {
        Self { items: vec![value; len], key: PhantomData }
    }

    /// Makes this a table of `len` copies of `value`, keeping its buffer.
    pub fn reset(&mut self, len: usize, value: V)
    where
        V: Clone,
    {
        // Growing it would copy what is about to be overwritten.
        if len > self.items.capacity() {
            self.items = Vec::new();
            self.items.reserve_exact(len + len / 4);
        }
        self.items.clear();
        self.items.resize(len, value);
    }

    #[inline]
    pub fn push(&mut self, value: V) -> K {
        self.items.push(value);
        K::new(self.items.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.items.get(key.index())
    }

    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.items.get_mut(key.index())
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + use<K, V> {
        (K::FIRST..self.items.len()).map(K::new)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (K, &V)> {
        self.keys().zip(self.items.iter().skip(K::FIRST))
    }
}

impl<K, V> std::ops::Deref for Table<K, V> {
    type Target = Vec<V>;

    fn deref(&self) -> &Vec<V> {
        &self.items
    }
}

impl<K, V> std::ops::DerefMut for Table<K, V> {
    fn deref_mut(&mut self) -> &mut Vec<V> {
        &mut self.items
    }
}

impl<K: Entity, V> Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.get(key).unwrap_or_else(|| out_of_range())
    }
}

impl<K: Entity, V> IndexMut<K> for Table<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        self.get_mut(key).unwrap_or_else(|| out_of_range())
    }
}
