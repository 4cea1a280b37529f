//! Adds to the base of an address, before a loop, the part of the index that the loop does not change.

use ptx_ir::{Cursor, Flags, Function, Inst, Op, Space, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use crate::optimize::memory::element::Element;

/// `base + (varying + fixed) * scale`, or `(base + varying) + fixed`.
pub(super) struct Address {
    base: Value,
    index: Sum,
    scale: Option<(Op, Value)>,
    /// What is needless afterwards, unless it has other uses.
    pub parts: [Value; 2],
}

struct Sum {
    varying: Value,
    fixed: Value,
    /// On which `fixed` is added, as a length is to a negative index.
    condition: Option<Value>,
}

/// The operation and the operands of what a loop computes.
fn operation<'f>(func: &'f Function, looped: SimpleLoop, value: Value) -> Option<(Op, &'f [Value])> {
    func.producer(value).filter(|_| looped.defines(func, value)).map(|inst| (func.op(inst), func.args(inst)))
}

impl Sum {
    fn of(func: &Function, looped: SimpleLoop, value: Value) -> Option<Self> {
        let with = |varying: Value, term: Value| match operation(func, looped, term) {
            None => Some(Self { varying, fixed: term, condition: None }),
            Some((Op::Select, &[condition, fixed, zero])) if func.bits(zero) == Some(0) => {
                Some(Self { varying, fixed, condition: Some(condition) })
            }
            _ => None,
        };
        match operation(func, looped, value)? {
            (Op::Add, &[a, b]) => with(a, b).or_else(|| with(b, a)),
            (Op::Select, &[condition, sum, varying]) => match operation(func, looped, sum)? {
                (Op::Add, &[a, b]) if a == varying || b == varying => {
                    Some(Self { varying, fixed: if a == varying { b } else { a }, condition: Some(condition) })
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl Address {
    pub fn of(func: &Function, looped: SimpleLoop, inst: Inst) -> Option<Self> {
        let (Op::PtrAdd, &[pointer, offset]) = (func.op(inst), func.args(inst)) else { return None };
        let address = match [pointer, offset].map(|it| operation(func, looped, it)) {
            [Some((Op::PtrAdd, &[base, varying])), None] => {
                Self { base, index: Sum { varying, fixed: offset, condition: None }, scale: None, parts: [pointer; 2] }
            }
            [None, Some((op @ (Op::Mul | Op::Shl), &[sum, by]))] if func.bits(by).is_some() => {
                Self { base: pointer, index: Sum::of(func, looped, sum)?, scale: Some((op, by)), parts: [offset, sum] }
            }
            [None, Some(_)] => {
                Self { base: pointer, index: Sum::of(func, looped, offset)?, scale: None, parts: [offset; 2] }
            }
            _ => return None,
        };
        // A constant is free where it is.
        let Self { base, index: Sum { fixed, .. }, .. } = address;
        (!looped.defines(func, base) && !looped.defines(func, fixed) && func.bits(fixed).is_none()).then_some(address)
    }

    pub fn regroup(self, func: &mut Function, looped: SimpleLoop, inst: Inst) {
        let scaled = |at: &mut Cursor, index: Value| self.scale.map_or(index, |(op, by)| at.binary(op, index, by));
        let mut at = looped.before(func);
        let offset = scaled(&mut at, self.index.fixed);
        let moved = at.binary(Op::PtrAdd, self.base, offset);
        let mut at = Cursor::before(func, inst);
        let base = self.index.condition.map_or(moved, |condition| at.select(condition, moved, self.base));
        let offset = scaled(&mut at, self.index.varying);
        func.set_args(inst, &[base, offset]);
        func.insts[inst].flags = Flags::NONE;
    }
}

/// The same for `sums[thread + half]` in shared memory. An access there takes only the low 32 bits of its address, so the
/// sum may be narrow and wrap. Whether there were any.
pub(super) fn regroup_shared(func: &mut Function, looped: SimpleLoop) -> bool {
    let split = |access: Inst| {
        let element = Element::of(func, access).filter(|it| func.ty(it.base).space() == Space::SHARED)?;
        let Sum { varying, fixed, condition } = Sum::of(func, looped, element.index)?;
        let is_fixed = condition.is_none() && !looped.defines(func, element.base) && func.bits(fixed).is_none();
        is_fixed.then_some((access, element, varying, fixed))
    };
    let accesses = looped.own_blocks().flat_map(|block| func.insts_of(block));
    let found: SmallVec<[_; 4]> = accesses.filter_map(split).collect();
    // Arrays with one index share a register, and any other index would take one more.
    if found.iter().any(|it| it.1.index != found[0].1.index) {
        return false;
    }
    for &(access, element, varying, fixed) in &found {
        let moved = element.at_index(&mut looped.before(func), element.base, fixed);
        let mut at = Cursor::before(func, access);
        let pointer = element.at_index(&mut at, moved, varying);
        at.args_mut(access)[0] = at.offset(pointer, element.offset);
    }
    !found.is_empty()
}
