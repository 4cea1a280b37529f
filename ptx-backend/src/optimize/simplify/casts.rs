//! Rules for casts, and for packing values and taking them apart.

use ptx_ir::eval::mask;
use ptx_ir::{Def, Flags, Inst, Op, Space, Type, Value};
use smallvec::SmallVec;

use super::{Simplifier, Stage};

impl Simplifier<'_> {
    pub(super) fn cast(&mut self, op: Op, a: Value, ty: Type) -> Option<Value> {
        if matches!(op, Op::Bitcast | Op::SpaceCast) && self.at.ty(a) == ty {
            return Some(a);
        }
        if let (Op::SpaceCast, Def::Address(base, offset)) = (op, self.at.def(a)) {
            let is_sound = |space: Space| space == Space::GENERIC || space == self.env.home(base);
            return (is_sound(ty.space()) && is_sound(self.at.ty(a).space()))
                .then(|| self.at.address(ty, base, offset));
        }
        if op == Op::Trunc
            && let Some(first) =
                self.at.producer(a).filter(|&inst| self.at.op(inst) == Op::Pack).map(|pack| self.at.arg(pack, 0))
            && self.at.ty(first).bits() == ty.bits()
        {
            return Some(self.unary(Op::Bitcast, first, ty));
        }
        let (inner, _, [source]) = self.parts(a)?;
        let from = self.at.ty(source);
        let direct = match (op, inner) {
            (Op::SpaceCast, Op::SpaceCast) | (Op::FNeg, Op::FNeg) | (Op::Trunc, Op::ZExt | Op::SExt) if from == ty => {
                return Some(source);
            }
            (Op::Bitcast, Op::Bitcast) => return Some(self.unary(op, source, ty)),
            (Op::Trunc, Op::ZExt | Op::SExt) if from.bits() < ty.bits() => inner,
            (Op::Trunc, Op::ZExt | Op::SExt | Op::Trunc) => op,
            (Op::ZExt | Op::SExt, Op::ZExt) | (Op::SExt, Op::SExt) => inner,
            (Op::ZExt, Op::Trunc) if from == ty && ty.bits() <= 32 => {
                return Some(self.with_constant(Op::And, Flags::NONE, source, mask(self.at.ty(a).bits())));
            }
            _ => return None,
        };
        self.may_make(direct, from, ty).then(|| self.unary(direct, source, ty))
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
        let unpack = self.at.producer(uncast(pieces[0])).filter(|&inst| self.at.op(inst) == Op::Unpack)?;
        let whole =
            self.at.results(unpack).eq(pieces.iter().map(|&piece| uncast(piece))).then(|| self.at.arg(unpack, 0))?;
        Some(self.unary(Op::Bitcast, whole, ty))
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
            _ => return false,
        };
        for (result, piece) in self.at.results(inst).zip(pieces) {
            self.at.replace(result, piece);
        }
        self.at.remove(inst);
        true
    }
}
