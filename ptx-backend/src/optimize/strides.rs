//! Steps from one address to the next where code walks through memory by a variable stride, as down a column.
//!
//! Each such address has a product of its own, and in a loop each product keeps two registers. Addresses are taken apart
//! by their flags, which hold for the earlier of two because it has been accessed.

use ptx_ir::{Block, Cursor, Flags, Function, Inst, Op, OpKind, Space, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Changes;
use super::flow::Flow;
use super::memory::alias::{Anchor, anchor};

/// Fewer equal steps save less than the longer chain of additions costs.
const LEAST_STEPS: usize = 6;
/// How many walks may be interleaved.
const WINDOW: usize = 8;
const MAX_TERMS: usize = 8;
const MAX_DEPTH: u32 = 8;

/// A value or the product of two, each as a signed number, and a factor.
type Term = ((Value, Option<Value>), i64);

#[derive(Default)]
struct Sum {
    terms: SmallVec<[Term; MAX_TERMS]>,
    constant: i64,
}

/// An address without its constant offset, at its first access.
struct Base {
    value: Value,
    block: Block,
    sum: Sum,
    /// The number of an earlier base, and the multiple of a value that leads here from it.
    step: Option<(usize, (Value, i64))>,
}

#[derive(Default)]
struct Walks {
    bases: Vec<Base>,
    numbers: FxHashMap<Value, usize>,
    /// How often each stride is taken, or what that is worth.
    counts: FxHashMap<(Value, i64), usize>,
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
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
    let numbered = |(inst, base, offset)| Some((inst, walks.number(func, flow, base, func.block_of(inst)?), offset));
    let accesses: Vec<(Inst, usize, i64)> = accesses.into_iter().filter_map(numbered).collect();
    if walks.counts.values().all(|&count| count < LEAST_STEPS) {
        return Changes::NONE;
    }
    walks.rewrite(func, &accesses);
    Changes::VALUES | Changes::UNUSED
}

fn has_wide_product(func: &Function) -> bool {
    func.may_have(&[OpKind::Mul])
        && func.all_insts().any(|it| func.op(it) == Op::Mul && func.result_type(it) == Type::I64)
}

impl Walks {
    fn number(&mut self, func: &Function, flow: &Flow, value: Value, block: Block) -> usize {
        let is_above = |base: &Base| flow.dominators.dominates(base.block, block);
        if let Some(&known) = self.numbers.get(&value).filter(|&&known| is_above(&self.bases[known])) {
            return known;
        }
        let sum = Sum::of(func, value);
        let is_near = |base: &Base| {
            is_above(base)
                && flow.loops.around(base.block) == flow.loops.around(block)
                && func.ty(base.value) == func.ty(value)
                // Such an address is at hand already.
                && !exact_parts(func, base.value).is_some_and(|(op, start, _)| (op, start) == (Op::Add, value))
        };
        let mut recent = self.bases.iter().enumerate().rev().take(WINDOW).filter(|(_, base)| is_near(base));
        let step = recent.find_map(|(from, base)| Some((from, sum.stride_from(func, &base.sum)?)));
        if let Some((_, stride)) = step {
            // A product of 64 bits takes so many instructions that sparing one pays.
            *self.counts.entry(stride).or_default() += if func.ty(stride.0) == Type::I64 { LEAST_STEPS } else { 1 };
        }
        self.numbers.insert(value, self.bases.len());
        self.bases.push(Base { value, block, sum, step });
        self.bases.len() - 1
    }

    fn rewrite(&self, func: &mut Function, accesses: &[(Inst, usize, i64)]) {
        // Each base as a pointer and a constant.
        let mut rewritten: Vec<(Value, i64)> = Vec::new();
        for &(inst, number, offset) in accesses {
            let (base, mut at) = (&self.bases[number], Cursor::before(func, inst));
            let step = base.step.filter(|(_, stride)| self.counts[stride] >= LEAST_STEPS);
            if number == rewritten.len() {
                rewritten.push(step.map_or((base.value, 0), |(from, (value, factor))| {
                    let (before, constant) = rewritten[from];
                    let (value, factor) = (at.resize(value, Type::I64, true), at.number(Type::I64, factor));
                    let stride = at.mul(value, factor);
                    let distance = base.sum.constant.wrapping_sub(self.bases[from].sum.constant);
                    (at.binary(Op::PtrAdd, before, stride), constant.wrapping_add(distance))
                }));
            }
            if step.is_some() {
                let (pointer, constant) = rewritten[number];
                func.args_mut(inst)[0] = at.offset(pointer, constant.wrapping_add(offset));
            }
        }
    }
}

impl Sum {
    fn of(func: &Function, address: Value) -> Self {
        let mut sum = Self::default();
        sum.add(func, address, 1, MAX_DEPTH);
        sum
    }

    fn add(&mut self, func: &Function, value: Value, factor: i64, depth: u32) {
        if let Some(constant) = func.signed(value) {
            self.constant = self.constant.wrapping_add(constant.wrapping_mul(factor));
            return;
        }
        let parts = exact_parts(func, value).filter(|_| depth > 0 && self.terms.len() < MAX_TERMS);
        let mut add = |part: Value, times: i64| self.add(func, part, factor.wrapping_mul(times), depth - 1);
        match parts.map(|(op, a, b)| (op, a, b, func.signed(b))) {
            Some((Op::SExt, a, ..)) => add(a, 1),
            Some((Op::Add, a, b, _)) => [a, b].into_iter().for_each(|part| add(part, 1)),
            Some((Op::Sub, a, b, _)) => [(a, 1), (b, -1)].into_iter().for_each(|(part, sign)| add(part, sign)),
            Some((Op::Mul, a, _, Some(times))) => add(a, times),
            Some((Op::Shl, a, _, Some(amount @ 0..31))) => add(a, 1 << amount),
            Some((Op::Mul, a, b, None)) => {
                let [(a, more_a), (b, more_b)] = [a, b].map(|it| without_constant(func, it));
                self.add_term((a.min(b), Some(a.max(b))), factor);
                self.add_term((b, None), factor.wrapping_mul(more_a));
                self.add_term((a, None), factor.wrapping_mul(more_b));
                self.constant = self.constant.wrapping_add(factor.wrapping_mul(more_a).wrapping_mul(more_b));
            }
            _ => self.add_term((value, None), factor),
        }
    }

    fn add_term(&mut self, product: (Value, Option<Value>), factor: i64) {
        match self.terms.iter_mut().find(|term| term.0 == product) {
            Some(term) => term.1 = term.1.wrapping_add(factor),
            None => self.terms.push((product, factor)),
        }
    }

    /// The one term in which the sums differ, if that is a multiple of an integer.
    fn stride_from(&self, func: &Function, earlier: &Self) -> Option<(Value, i64)> {
        let mut difference = Self { terms: self.terms.clone(), constant: 0 };
        earlier.terms.iter().for_each(|&(product, factor)| difference.add_term(product, factor.wrapping_neg()));
        difference.terms.retain(|term| term.1 != 0);
        match difference.terms[..] {
            [((value, None), factor)] if matches!(func.ty(value), Type::I32 | Type::I64) => Some((value, factor)),
            _ => None,
        }
    }
}

/// The operation and operands of a value that, extended by its sign, is that operation on its extended operands.
fn exact_parts(func: &Function, value: Value) -> Option<(Op, Value, Value)> {
    let inst = func.producer(value)?;
    let (op, flags) = (func.op(inst), func.flags(inst));
    match (op, func.args(inst)) {
        (Op::SExt, &[a]) => Some((op, a, a)),
        (Op::ZExt, &[a]) if flags.has(Flags::NNEG) => Some((Op::SExt, a, a)),
        // Numba works out the address in a strided array as an integer.
        (Op::Bitcast, &[a]) if (func.ty(a), func.ty(value)) == (Type::I64, Type::PTR) => Some((Op::SExt, a, a)),
        (Op::PtrAdd, &[a, b]) if func.ty(a).bits() == 64 => Some((Op::Add, a, b)),
        (Op::Or, &[a, b]) if flags.has(Flags::DISJOINT) => Some((Op::Add, a, b)),
        (Op::Add | Op::Sub | Op::Mul | Op::Shl, &[a, b]) if flags.has(Flags::NSW) || func.ty(a) == Type::I64 => {
            Some((op, a, b))
        }
        _ => None,
    }
}

fn without_constant(func: &Function, value: Value) -> (Value, i64) {
    match exact_parts(func, value) {
        Some((Op::SExt, narrow, _)) => without_constant(func, narrow),
        Some((Op::Add, a, b)) => func.signed(b).map_or((value, 0), |constant| (a, constant)),
        _ => (value, 0),
    }
}
