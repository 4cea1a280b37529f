//! Finds a function's constants by what they are, so that equal ones are one value.
//!
//! Most functions have a few dozen, for which plain linear probing takes half the time that a general table does.

use crate::{Base, Def, Entity, Table, Value, ValueData};

type Values = Table<Value, ValueData>;

/// Holds only ids, and looks up the rest in the function's values.
#[derive(Clone, Debug, Default)]
pub(super) struct Constants {
    /// None, or a power of two of them, of which at most half are taken.
    slots: Vec<Option<Value>>,
    len: usize,
}

#[inline]
fn hash(data: &ValueData) -> usize {
    let payload = match data.def {
        Def::Bits(bits) => bits,
        Def::Address(base, offset) => (offset as u64).rotate_left(32) ^ number(base),
        _ => 0,
    };
    let product = u128::from(payload ^ 0x243f_6a88_85a3_08d3)
        * u128::from(0x9e37_79b9_7f4a_7c15 ^ u64::from(data.ty.code()) << 8);
    ((product >> 64) as u64 ^ product as u64) as usize
}

fn number(base: Base) -> u64 {
    match base {
        Base::Symbol(symbol) => 4 * symbol.index() as u64,
        Base::Slot(slot) => 4 * slot.index() as u64 + 1,
        Base::Param(number) => 4 * u64::from(number) + 2,
        Base::Argument(number) => 4 * u64::from(number) + 3,
        Base::Table(number) => u64::MAX - 1 - u64::from(number),
        Base::Result | Base::Returned => u64::MAX,
    }
}

impl Constants {
    pub fn reserve(&mut self, values: &Values, more: usize) {
        let wanted = (2 * (self.len + more)).next_power_of_two();
        if wanted > self.slots.len() {
            self.rebuild(values, wanted, |_| true);
        }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.len = 0;
    }

    fn rebuild(&mut self, values: &Values, slots: usize, keep: impl Fn(&ValueData) -> bool) {
        if self.len == 0 {
            return self.slots.resize(slots, None);
        }
        let old = std::mem::replace(self, Self { slots: vec![None; slots], len: 0 });
        old.slots.into_iter().flatten().filter(|&value| keep(&values[value])).for_each(|it| self.remember(values, it));
    }

    /// The value that `data` has, or else the slot for it.
    #[inline(always)]
    fn find(&mut self, values: &Values, data: &ValueData) -> Result<Value, usize> {
        if 2 * self.len >= self.slots.len() {
            self.grow(values);
        }
        let mut index = hash(data);
        loop {
            index &= self.slots.len() - 1;
            match self.slots[index] {
                None => return Err(index),
                Some(value) if is_same(&values[value], data) => return Ok(value),
                Some(_) => index += 1,
            }
        }
    }

    #[cold]
    fn grow(&mut self, values: &Values) {
        self.reserve(values, self.len + 4);
    }

    /// The value that `data` has, which is added to `values` if it is new.
    #[inline]
    pub fn intern(&mut self, values: &mut Values, data: ValueData) -> Value {
        self.find(values, &data).unwrap_or_else(|slot| self.add(slot, values.push(data)))
    }

    /// Makes `value` the one for what it is, unless there is one already.
    pub fn remember(&mut self, values: &Values, value: Value) {
        if let Err(slot) = self.find(values, &values[value]) {
            self.add(slot, value);
        }
    }

    #[inline]
    fn add(&mut self, slot: usize, value: Value) -> Value {
        self.len += 1;
        *self.slots[slot].insert(value)
    }

    pub fn forget_addresses(&mut self, values: &Values) {
        self.rebuild(values, self.slots.len(), |data| !matches!(data.def, Def::Address(..)));
    }
}

/// Spells out the commonest case, which the derived comparison would leave to a call.
#[inline]
fn is_same(known: &ValueData, wanted: &ValueData) -> bool {
    known.ty == wanted.ty
        && match wanted.def {
            Def::Bits(wanted) => matches!(known.def, Def::Bits(bits) if bits == wanted),
            _ => known.def == wanted.def,
        }
}
