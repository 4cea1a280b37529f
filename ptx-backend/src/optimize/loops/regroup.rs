//! Brings together the operands of a sum or a product that a loop does not change, and combines them before it.
//!
//! `z * nx * ny` becomes `z * (nx * ny)`, and `a[row + i]` becomes `(a + row)[i]`. That loses the promises not to wrap, so
//! it waits until addresses are reduced.

use ptx_ir::{Cursor, Flags, Function, Inst, Op, Table, Type, Value};
use smallvec::SmallVec;

use super::SimpleLoop;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// Each may take a register for the whole loop.
const MAX_COMBINED: usize = 12;

/// `(varying op fixed[0]) op fixed[1]`
struct Chain {
    inner: Inst,
    varying: Value,
    fixed: [Value; 2],
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    let (mut uses, mut changes) = (Table::default(), Changes::NONE);
    for looped in SimpleLoop::all(flow) {
        let mut combined: SmallVec<[(Op, [Value; 2], Value); MAX_COMBINED]> = SmallVec::new();
        let mut bases = 0;
        for &block in looped.blocks().iter().filter(|&&block| looped.runs_each_trip(block)) {
            let mut next = func.after_phis(block);
            while let Some(inst) = next {
                next = func.next(inst);
                if let Some(address) = Address::of(func, looped, inst).filter(|_| bases < MAX_COMBINED) {
                    if uses.is_empty() {
                        func.count_uses(&mut uses);
                    }
                    if address.parts.iter().all(|&it| uses.get(it) == Some(&1)) {
                        address.regroup(func, looped, inst);
                        (bases, changes) = (bases + 1, Changes::UNUSED);
                    }
                    continue;
                }
                let Some(Chain { inner, varying, fixed }) = Chain::of(func, looped, inst) else { continue };
                if uses.is_empty() {
                    func.count_uses(&mut uses);
                }
                let op = func.op(inst);
                let known = combined.iter().find(|it| (it.0, it.1) == (op, fixed)).map(|it| it.2);
                if uses.get(func.result(inner)) != Some(&1) || known.is_none() && combined.len() == MAX_COMBINED {
                    continue;
                }
                let is_float = func.ty(varying).is_float();
                let flags = if is_float { func.flags(inst) & func.flags(inner) } else { Flags::NONE };
                let both = known.unwrap_or_else(|| {
                    let mut at = Cursor::before(func, func.last(looped.entry).expect("a block ends in a terminator"));
                    let both = at.flagged(op, flags & Flags::REASSOC, &fixed, at.ty(varying));
                    combined.push((op, fixed, both));
                    both
                });
                func.set_args(inst, &[varying, both]);
                func.insts[inst].flags = flags;
                changes = Changes::UNUSED;
            }
        }
    }
    changes
}

impl Chain {
    fn of(func: &Function, looped: SimpleLoop, inst: Inst) -> Option<Self> {
        let op = Some(func.op(inst)).filter(|op| matches!(op, Op::Add | Op::Mul | Op::FAdd | Op::FMul))?;
        let split = |inst: Inst| {
            let may_regroup = match func.result_type(inst) {
                Type::F32 | Type::F64 => func.flags(inst).has(Flags::REASSOC) && func.flags(inst).has(Flags::NSZ),
                ty => ty.is_int(),
            };
            let (a, b) = (func.arg(inst, 0), func.arg(inst, 1));
            let parts = match [a, b].map(|it| looped.defines(func, it)) {
                [true, false] => (a, b),
                [false, true] => (b, a),
                _ => return None,
            };
            // A constant that is added to an integer is free in an address or in a sum of three.
            (may_regroup && !(op == Op::Add && func.bits(parts.1).is_some())).then_some(parts)
        };
        let (rest, second) = split(inst)?;
        let inner = func.producer(rest).filter(|&it| func.op(it) == op)?;
        let (varying, first) = split(inner)?;
        Some(Self { inner, varying, fixed: [first, second] })
    }
}

/// `base + (varying + fixed) * scale`, or `(base + varying) + fixed`.
struct Address {
    base: Value,
    index: Sum,
    scale: Option<(Op, Value)>,
    /// What is needless afterwards, unless it has other uses.
    parts: [Value; 2],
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
    fn of(func: &Function, looped: SimpleLoop, inst: Inst) -> Option<Self> {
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

    fn regroup(self, func: &mut Function, looped: SimpleLoop, inst: Inst) {
        let scaled = |at: &mut Cursor, index: Value| self.scale.map_or(index, |(op, by)| at.binary(op, index, by));
        let mut at = Cursor::before(func, func.last(looped.entry).expect("a block ends in a terminator"));
        let offset = scaled(&mut at, self.index.fixed);
        let moved = at.binary(Op::PtrAdd, self.base, offset);
        let mut at = Cursor::before(func, inst);
        let base = self.index.condition.map_or(moved, |condition| at.select(condition, moved, self.base));
        let offset = scaled(&mut at, self.index.varying);
        func.set_args(inst, &[base, offset]);
        func.insts[inst].flags = Flags::NONE;
    }
}
