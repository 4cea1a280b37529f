//! Steps from one address to the next where code walks through memory by a variable stride, as down a column.
//!
//! Each such address has a product of its own, and in a loop each product keeps two registers.

mod exact;
mod wrapping;

use exact::{Sum, exact_parts};
use ptx_ir::{Block, Cursor, Function, Inst, Op, OpKind, Space, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wrapping::Distance;

use super::Changes;
use super::flow::Flow;
use super::memory::alias::{Anchor, anchor};
use super::memory::element::Element;
use crate::env::Env;

/// A stride that is taken once costs as much to work out as the address.
const LEAST_STEPS: usize = 2;
/// How many walks may be interleaved.
const WINDOW: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stride {
    /// A multiple of a value.
    Bytes(Value, i64),
    Elements(Distance),
}

/// An address without its constant offset, at its first access.
struct Base {
    value: Value,
    block: Block,
    sum: Sum,
    element: Option<Element>,
    /// The number of an earlier base, and what leads here from it.
    step: Option<(usize, Stride)>,
}

/// How a base is written in the end.
#[derive(Clone, Copy)]
struct Rewritten {
    pointer: Value,
    constant: i64,
    index: Option<Value>,
}

#[derive(Default)]
struct Walks {
    bases: Vec<Base>,
    numbers: FxHashMap<Value, usize>,
    /// How often each stride is taken, or what that is worth.
    counts: FxHashMap<Stride, usize>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    let split = |inst: Inst| match anchor(func, func.arg(inst, 0)) {
        (Anchor::Value(base), offset) if matches!(func.ty(base).space(), Space::GLOBAL | Space::GENERIC) => {
            Some((inst, base, offset))
        }
        _ => None,
    };
    let mut accesses: SmallVec<[(Inst, Value, i64); 16]> = SmallVec::new();
    for &block in &flow.dominators.preorder {
        for inst in func.insts_of(block).filter(|&inst| func.op(inst).access().is_some()) {
            accesses.extend(split(inst));
        }
    }
    if accesses.len() <= LEAST_STEPS && !has_wide_product(func) {
        return Changes::NONE;
    }
    let mut walks = Walks::default();
    let numbered = |(inst, base, offset)| Some((inst, walks.number(func, flow, inst, base)?, offset));
    let accesses: Vec<(Inst, usize, i64)> = accesses.into_iter().filter_map(numbered).collect();
    if walks.counts.values().all(|&count| count < LEAST_STEPS) {
        return Changes::NONE;
    }
    walks.rewrite(func, env, &accesses);
    Changes::VALUES | Changes::UNUSED
}

fn has_wide_product(func: &Function) -> bool {
    func.may_have(&[OpKind::Mul])
        && func.all_insts().any(|it| func.op(it) == Op::Mul && func.result_type(it) == Type::I64)
}

impl Walks {
    fn number(&mut self, func: &Function, flow: &Flow, access: Inst, value: Value) -> Option<usize> {
        let block = func.block_of(access)?;
        let is_above = |base: &Base| flow.dominators.dominates(base.block, block);
        if let Some(&known) = self.numbers.get(&value).filter(|&&known| is_above(&self.bases[known])) {
            return Some(known);
        }
        let (sum, element) = (Sum::of(func, value), Element::of(func, access));
        let is_near = |base: &Base| {
            is_above(base)
                && flow.loops.around(base.block) == flow.loops.around(block)
                && func.ty(base.value) == func.ty(value)
                // Such an address is at hand already.
                && !exact_parts(func, base.value).is_some_and(|(op, start, _)| (op, start) == (Op::Add, value))
        };
        let in_elements = |base: &Base| {
            let (from, to) = base.element.zip(element).filter(|(from, to)| from.is_in_same_array(*to))?;
            Distance::between(func, from.index, to.index).map(Stride::Elements)
        };
        let stride = |base: &Base| {
            sum.stride_from(func, &base.sum)
                .map(|(value, factor)| Stride::Bytes(value, factor))
                .or_else(|| in_elements(base))
        };
        let mut recent = self.bases.iter().enumerate().rev().take(WINDOW).filter(|(_, base)| is_near(base));
        let step = recent.find_map(|(from, base)| Some((from, stride(base)?)));
        if let Some((_, stride)) = step {
            *self.counts.entry(stride).or_default() += match stride {
                // A product of 64 bits takes so many instructions that sparing one pays.
                Stride::Bytes(value, _) if func.ty(value) == Type::I64 => LEAST_STEPS,
                _ => 1,
            };
        }
        self.numbers.insert(value, self.bases.len());
        self.bases.push(Base { value, block, sum, element, step });
        Some(self.bases.len() - 1)
    }

    fn rewrite(&self, func: &mut Function, env: &Env, accesses: &[(Inst, usize, i64)]) {
        let mut rewritten: Vec<Rewritten> = Vec::new();
        for &(inst, number, offset) in accesses {
            let (base, mut at) = (&self.bases[number], Cursor::before(func, inst));
            let step = base.step.filter(|(_, stride)| self.counts[stride] >= LEAST_STEPS);
            if number == rewritten.len() {
                let stepped = step.and_then(|(from, stride)| {
                    base.step_from(&mut at, env, &self.bases[from], rewritten[from], stride)
                });
                rewritten.push(stepped.unwrap_or(base.unchanged()));
            }
            if step.is_some() {
                let Rewritten { pointer, constant, .. } = rewritten[number];
                func.args_mut(inst)[0] = at.offset(pointer, constant.wrapping_add(offset));
            }
        }
    }
}

impl Base {
    fn unchanged(&self) -> Rewritten {
        Rewritten { pointer: self.value, constant: 0, index: self.element.map(|it| it.index) }
    }

    fn step_from(
        &self,
        at: &mut Cursor,
        env: &Env,
        from: &Self,
        before: Rewritten,
        stride: Stride,
    ) -> Option<Rewritten> {
        Some(match stride {
            Stride::Bytes(value, factor) => {
                let (value, factor) = (at.resize(value, Type::I64, true), at.number(Type::I64, factor));
                let bytes = at.mul(value, factor);
                let constant = before.constant.wrapping_add(self.sum.constant.wrapping_sub(from.sum.constant));
                Rewritten { pointer: at.binary(Op::PtrAdd, before.pointer, bytes), constant, ..self.unchanged() }
            }
            Stride::Elements(distance) => {
                let (element, distance) = (self.element?, distance.emit(at));
                let index = at.add(before.index?, distance);
                let (pointer, constant) = match element.is_signed && env.assumes_no_wrap() {
                    true => (element.at_index(at, before.pointer, distance), before.constant),
                    false => (element.at_index(at, element.base, index), 0),
                };
                Rewritten { pointer, constant, index: Some(index) }
            }
        })
    }
}
