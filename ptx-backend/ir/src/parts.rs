//! How a value of any type lies in memory, as scalars and packed pairs.
//!
//! Once aggregates and vectors are split, a function's parameters and results, and the arguments and results of its
//! calls, are the parts of their declared types in this order.

use super::{Type, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub offset: u64,
    pub ty: Type,
}

impl Type {
    /// The type and the number of the equal parts of a scalar or a vector.
    ///
    /// An even number of 16-bit floats goes in pairs. Lanes that do not fill whole bytes are one integer together.
    pub fn pieces(self) -> (Type, u32) {
        let (lane, lanes) = (self.lane(), self.lanes());
        match lanes {
            0 => (self, self.is_sized().into()),
            _ if !lane.bits().is_multiple_of(8) => (Type::int(self.bits()), 1),
            _ if lane.is_float() && lane.bits() == 16 && lanes.is_multiple_of(2) => (lane.vector(2), lanes / 2),
            _ => (lane, lanes),
        }
    }
}

impl Types {
    /// Calls `visit` for each part of a value of type `ty` that lies at `offset`.
    pub fn for_each_part(&self, ty: Type, offset: u64, visit: &mut impl FnMut(Part)) {
        if !ty.is_aggregate() {
            let (piece, count) = ty.pieces();
            (0..count).for_each(|index| visit(Part { offset: offset + u64::from(index * piece.bytes()), ty: piece }));
        } else if self.size(ty) > 0 {
            for (member, at) in (0..).map_while(|index| self.member(ty, index)) {
                self.for_each_part(member, offset + at, visit);
            }
        }
    }
}
