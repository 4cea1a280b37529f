//! Takes apart the address of an access to an array with an index of 32 bits.

use ptx_ir::{Cursor, Function, Inst, Op, Type, Value};

use super::alias::{Anchor, anchor};

/// `base + extend(index) * size + offset`
#[derive(Clone, Copy)]
pub(crate) struct Element {
    pub base: Value,
    pub index: Value,
    pub offset: i64,
    pub is_signed: bool,
    /// A product or a shift, and its constant.
    pub scale: Option<(Op, Value)>,
}

impl Element {
    pub fn of(func: &Function, access: Inst) -> Option<Self> {
        let address = (func.op(access).address_count() == 1).then(|| func.arg(access, 0))?;
        let (Anchor::Value(pointer), offset) = anchor(func, address) else { return None };
        let operation = |value: Value| func.producer(value).map(|inst| (func.op(inst), func.args(inst)));
        let (Op::PtrAdd, &[base, bytes]) = operation(pointer)? else { return None };
        let (wide, scale) = match operation(bytes)? {
            (op @ (Op::Mul | Op::Shl), &[wide, by]) if func.bits(by).is_some() => (wide, Some((op, by))),
            _ => (bytes, None),
        };
        let (extension @ (Op::SExt | Op::ZExt), &[index]) = operation(wide)? else { return None };
        (func.ty(index) == Type::I32 && func.ty(wide) == Type::I64).then_some(Self {
            base,
            index,
            offset,
            is_signed: extension == Op::SExt,
            scale,
        })
    }

    pub fn is_in_same_array(self, other: Self) -> bool {
        (self.base, self.is_signed, self.scale) == (other.base, other.is_signed, other.scale)
    }

    /// The address of an element of the same size in another array, without the offset.
    pub fn at_index(self, at: &mut Cursor, base: Value, index: Value) -> Value {
        let wide = at.resize(index, Type::I64, self.is_signed);
        let bytes = self.scale.map_or(wide, |(op, by)| at.binary(op, wide, by));
        at.binary(Op::PtrAdd, base, bytes)
    }
}
