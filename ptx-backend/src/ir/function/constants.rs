//! Finds a function's constants by what they are, so that equal ones are one value.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::ir::{Def, Table, Value, ValueData};

type Values = Table<Value, ValueData>;

/// Holds only ids, and looks up the rest in the function's values.
#[derive(Clone, Debug, Default)]
pub(super) struct Constants(HashTable<Value>);

#[inline(always)]
fn hash(data: &ValueData) -> u64 {
    match data.def {
        Def::Bits(bits) => FxBuildHasher.hash_one((bits, data.ty)),
        _ => FxBuildHasher.hash_one(data),
    }
}

impl Constants {
    pub fn reserve(&mut self, values: &Values, more: usize) {
        self.0.reserve(more, |&value| hash(&values[value]));
    }

    /// The value that `data` has, which is added to `values` if it is new.
    #[inline(always)]
    pub fn intern(&mut self, values: &mut Values, data: ValueData) -> Value {
        let hashed = hash(&data);
        self.0.find(hashed, |&value| values[value] == data).copied().unwrap_or_else(|| {
            let value = values.push(data);
            self.add(values, hashed, value);
            value
        })
    }

    /// Makes `value` the one for what it is, unless there is one already.
    pub fn remember(&mut self, values: &Values, value: Value) {
        let hashed = hash(&values[value]);
        if self.0.find(hashed, |&other| values[other] == values[value]).is_none() {
            self.add(values, hashed, value);
        }
    }

    fn add(&mut self, values: &Values, hashed: u64, value: Value) {
        self.0.insert_unique(hashed, value, |&value| hash(&values[value]));
    }

    pub fn forget_addresses(&mut self, values: &Values) {
        self.0.retain(|&mut value| !matches!(values[value].def, Def::Address(..)));
    }
}
