//! A number in a pattern is the bits of a constant, so it must fit its type, and cannot be meant as a float's value.

use super::pattern::Tree;
use super::{Result, Target, TypeSet};
use crate::Record;

impl<'a> Target<'a> {
    /// The types of the tree have been inferred.
    pub(super) fn check_literals(&self, owner: Record<'a>, root: &Tree<'a>) -> Result<()> {
        let mut fault = None;
        root.walk(&mut |part| {
            let reason = part.literal().and_then(|literal| self.misfit(literal, part.types));
            fault = fault.take().or(reason.map(|reason| (part, reason)));
        });
        fault.map_or(Ok(()), |(part, reason)| Err(self.type_error_in(owner, part, reason)))
    }

    /// Why the number suits none of the types.
    pub(super) fn misfit(&self, literal: i64, types: TypeSet) -> Option<String> {
        let bits = types.iter().map(|index| self.types.list[index].size).max().filter(|&bits| bits > 0)?;
        let fits = bits >= 64 || (-(1 << (bits - 1))..=i64::MAX >> (63 - bits)).contains(&literal);
        // As bits, these are subnormal numbers and NaNs, which nobody writes in decimal.
        let is_meant_as_value = self.types.floats.contains(types) && literal != 0 && (-127..=127).contains(&literal);
        let types = || self.types.describe(types);
        if is_meant_as_value {
            Some(format!("`{literal}` is an integer, and this is {}; write the float's bits in hexadecimal", types()))
        } else {
            (!fits).then(|| format!("`{literal}` is too wide for {}", types()))
        }
    }
}
