//! Packing values and taking them apart.

use ptx_ir::shorthand::Place;
use ptx_ir::{Cursor, Def, Flags, Inst, Op, Type, Value};
use smallvec::SmallVec;

use super::{Simplifier, Stage};
use crate::rules::Rewriter;

impl Simplifier<'_> {
    /// The least significant piece of a packed value, if `ty` is as wide.
    pub(super) fn first_piece(&mut self, whole: Value, ty: Type) -> Option<Value> {
        let pack = self.at.producer(whole).filter(|&inst| self.at.op(inst) == Op::Pack)?;
        let first = Some(self.at.arg(pack, 0)).filter(|&first| self.at.ty(first).bits() == ty.bits())?;
        Some(self.unary(Op::Bitcast, first, ty))
    }

    /// One cast for two, of types that rules do not know or that no `Legal` lists: a cast is always legal.
    pub(super) fn recast(&mut self, value: Value, ty: Type) -> Option<Value> {
        let (op, _, [source]) = self.parts(value)?;
        (op == Op::Bitcast).then(|| self.unary(op, source, ty))
    }

    pub(super) fn pack(&mut self, inst: Inst, ty: Type) -> Option<Value> {
        let pieces = self.at.args(inst);
        if ty.bits() <= 64 && pieces.iter().all(|&piece| self.known_bits(piece).is_some()) {
            let width = self.at.ty(pieces[0]).bits();
            let bits = pieces
                .iter()
                .rev()
                .fold(0u64, |bits, &piece| bits.unbounded_shl(width) | self.known_bits(piece).unwrap_or(0));
            return Some(self.at.int(ty, bits));
        }
        let uncast =
            |piece: Value| if let Some((Op::Bitcast, _, [source])) = self.parts(piece) { source } else { piece };
        let unpack_of = |piece: Value| self.at.producer(uncast(piece)).filter(|&inst| self.at.op(inst) == Op::Unpack);
        let whole_of = |run: &[Value]| {
            let unpack = unpack_of(run[0])?;
            self.at.results(unpack).eq(run.iter().map(|&piece| uncast(piece))).then(|| self.at.arg(unpack, 0))
        };
        let runs = pieces.chunks(self.at.results(unpack_of(pieces[0])?).len());
        match runs.map(whole_of).collect::<Option<SmallVec<[Value; 4]>>>()?[..] {
            [whole] => Some(self.unary(Op::Bitcast, whole, ty)),
            ref wholes => {
                let is_uniform = wholes.iter().all(|&it| self.at.ty(it) == self.at.ty(wholes[0]));
                let is_number = self.at.ty(wholes[0]).is_int() && !self.at.ty(wholes[0]).is_vector();
                (self.stage == Stage::Early && is_uniform && is_number)
                    .then(|| self.make(Op::Pack, Flags::NONE, wholes, ty))
            }
        }
    }

    /// Whether a load is so poorly aligned that it would be put together from such pieces, or from smaller ones.
    fn is_loaded_in_pieces(&mut self, load: Inst, piece: Type) -> bool {
        let Op::Load(access) = self.at.op(load) else { return false };
        self.stage == Stage::Early
            && access.is_plain()
            && self.at.results(load).len() == 1
            && piece.bits().is_multiple_of(8)
            && access.align.bytes() <= piece.bytes().into()
            && self.has_one_use(self.at.result(load))
    }

    /// The byte or the half that a mask, a truncation or a shift takes of an integer that is loaded in such pieces.
    #[inline]
    pub(super) fn piece_of_load(&mut self, inst: Inst, whole: Value, ty: Type) -> Option<Value> {
        let (op, second) = (self.at.op(inst), self.at.args(inst).get(1).map(|&it| self.at.bits(it)));
        let (whole, shift) = match self.constant_step(whole) {
            _ if op == Op::LShr => (whole, second??),
            Some((Op::LShr, _, source, shift)) => (source, shift),
            _ => (whole, 0),
        };
        let load = self.at.producer(whole)?;
        let Op::Load(access) = self.at.op(load) else { return None };
        let (bits, width) = (u64::from(self.at.ty(whole).bits()), 8 * access.align.bytes());
        if width > 16 || width >= bits || !shift.is_multiple_of(width) || shift >= bits || bits - shift < width {
            return None;
        }
        let takes_piece = match op {
            Op::And => second == Some(Some((1 << width) - 1)),
            Op::LShr => bits - shift == width,
            _ => u64::from(ty.bits()) == width,
        };
        if !takes_piece || !access.is_plain() || self.at.results(load).len() > 1 || self.at.ty(whole).is_vector() {
            return None;
        }
        let (place, mut at) = (Place { address: self.at.arg(load, 0), access }, Cursor::before(self.at.func, load));
        let piece = place.offset(&mut at, shift / 8).load(&mut at, Type::int(width as u32), 1)[0];
        Some(if op == Op::Trunc { piece } else { self.unary(Op::ZExt, piece, ty) })
    }

    fn load_pieces(&mut self, load: Inst, piece: Type, count: usize) -> SmallVec<[Value; 8]> {
        let place = Place::of(&self.at, load);
        let mut at = Cursor::before(self.at.func, load);
        let offsets = (0..count as u64).map(|index| index * u64::from(piece.bytes()));
        offsets.map(|offset| place.offset(&mut at, offset).load(&mut at, piece, 1)[0]).collect()
    }

    /// Whether it replaced the instruction.
    pub(super) fn unpack(&mut self, inst: Inst) -> bool {
        let (whole, ty, count) = (self.at.arg(inst, 0), self.at.ty(self.at.result(inst)), self.at.results(inst).len());
        let whole = if let Some((Op::Bitcast, _, [source])) = self.parts(whole) { source } else { whole };
        let pieces: SmallVec<[Value; 8]> = match self.at.def(whole) {
            Def::Undef => std::iter::repeat_n(self.at.undef(ty), count).collect(),
            Def::Bits(bits) => (0..count as u32).map(|index| self.at.int(ty, bits >> (index * ty.bits()))).collect(),
            Def::Inst(pack) if self.at.op(pack) == Op::Pack && self.at.args(pack).len().is_multiple_of(count) => {
                let packed: SmallVec<[Value; 8]> = SmallVec::from_slice(self.at.args(pack));
                if packed.len() > count && self.stage == Stage::Legal {
                    return false;
                }
                let op = if packed.len() == count { Op::Bitcast } else { Op::Pack };
                packed.chunks(packed.len() / count).map(|piece| self.make(op, Flags::NONE, piece, ty)).collect()
            }
            Def::Inst(load) if self.is_loaded_in_pieces(load, ty) => self.load_pieces(load, ty, count),
            _ => return false,
        };
        for (result, piece) in self.at.results(inst).zip(pieces) {
            let piece = self.replacement(piece);
            self.at.replace(result, piece);
        }
        self.at.remove(inst);
        true
    }
}
