//! Moves values into and out of the pieces that the register convention has assigned.

use ptx_ir::{Access, Cursor, Op, Param, Type, Types, Value};

use super::convention::{Piece, pieces_of, pointee_align};
use super::{Values, copy_unrolled};

/// One side of a call. `buffer` points into local memory.
pub(super) struct Transfer<'t> {
    pub types: &'t Types,
    pub pieces: std::slice::Iter<'t, Piece>,
    pub buffer: Value,
}

impl Transfer<'_> {
    /// Takes the values of a parameter's parts, and adds to `registers` those of its pieces that go in registers.
    pub fn send(
        &mut self,
        at: &mut Cursor,
        param: &Param,
        values: &mut impl Iterator<Item = Value>,
        registers: &mut Values,
    ) {
        self.types.for_each_part(param.ty, 0, &mut |_| {
            let Some(value) = values.next() else { return };
            let words = if param.by_value.is_some() {
                Values::from_slice(&[value])
            } else {
                split(at, value, param.sign_extend)
            };
            for (word, &piece) in words.into_iter().zip(&mut self.pieces) {
                match piece {
                    Piece::Register(_, ty) => registers.push(at.resize(word, ty, param.sign_extend)),
                    Piece::Buffer(offset, ty) => {
                        let (address, word) = (at.offset(self.buffer, offset as i64), at.resize(word, ty, false));
                        at.store(address, word, Access::aligned(ty.align()));
                    }
                    Piece::Pointee(offset) => {
                        let (to, align) = (at.offset(self.buffer, offset as i64), pointee_align(self.types, param));
                        let size = param.by_value.map_or(0, |pointee| self.types.size(pointee));
                        copy_unrolled(at, (to, align), (word, param.align.unwrap_or(align)), size);
                    }
                }
            }
        });
    }

    /// Replaces the values of a parameter's parts, from its pieces.
    pub fn receive(
        &mut self,
        at: &mut Cursor,
        param: &Param,
        values: &mut impl Iterator<Item = Value>,
        registers: &mut impl Iterator<Item = Value>,
    ) {
        self.types.for_each_part(param.ty, 0, &mut |part| {
            let word = |piece: &Piece| match *piece {
                Piece::Register(..) => registers.next(),
                Piece::Buffer(offset, ty) => {
                    let address = at.offset(self.buffer, offset as i64);
                    Some(at.load(ty, address, Access::aligned(ty.align())))
                }
                Piece::Pointee(offset) => {
                    let address = at.offset(self.buffer, offset as i64);
                    Some(if at.ty(address) == part.ty { address } else { at.value(Op::SpaceCast, &[address], part.ty) })
                }
            };
            let words: Values = self.pieces.by_ref().take(pieces_of(part.ty).1 as usize).filter_map(word).collect();
            let whole = join(at, &words, part.ty);
            values.next().into_iter().for_each(|value| at.replace(value, whole));
        });
    }
}

fn split(at: &mut Cursor, value: Value, signed: bool) -> Values {
    let (ty, (word, count)) = (at.ty(value), pieces_of(at.ty(value)));
    let bits = at.bitcast(value, Type::int(ty.bits()));
    let padded = at.resize(bits, Type::int(word.bits() * count), signed);
    if count == 1 {
        return Values::from_slice(&[padded]);
    }
    let unpack = at.emit(Op::Unpack, &[padded], &vec![word; count as usize]);
    at.results(unpack).collect()
}

fn join(at: &mut Cursor, words: &[Value], ty: Type) -> Value {
    let padded = match *words {
        [only] if at.ty(only) == ty => return only,
        [only] => only,
        _ => at.value(Op::Pack, words, Type::int(64 * words.len() as u32)),
    };
    let bits = at.resize(padded, Type::int(ty.bits()), false);
    at.bitcast(bits, ty)
}
