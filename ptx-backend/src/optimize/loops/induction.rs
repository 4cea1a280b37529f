//! Finds the integers and pointers that grow by the same amount in each trip of a loop, and writes their first values
//! and their steps before it.
//!
//! Under an extension a sum grows evenly only if it does not wrap, which its flags or its range must show.

use ptx_ir::{Block, Cursor, Flags, Function, Inst, IntCond, Op, Space, Type, Value};

use super::SimpleLoop;
use crate::optimize::duplicate::incoming;
use crate::optimize::memory::element::Element;
use crate::optimize::ranges::Ranges;

const MAX_DEPTH: u32 = 8;

/// How a narrow value is brought to the width of an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extension {
    None,
    Sign,
    Zero,
    /// Either way: only the low 32 bits of the address count.
    Low,
}

/// A value as its parts, each of which is to be extended to 64 bits.
pub(super) enum Growth {
    Fixed(Value, Extension),
    /// A phi: its first value, and what is added to it.
    Counter {
        start: Value,
        step: Value,
        extension: Extension,
        step_extension: Extension,
    },
    /// Of a pointer, to this type.
    Cast(Op, Type, Box<Growth>),
    /// An index of 32 bits whose first value and whose step are worked out as they wrap, and then extended by their signs.
    Index(Box<Growth>),
    /// A sum, a difference, or a product or a shift whose second operand is fixed.
    Operation(Op, Box<[Growth; 2]>),
}

pub(super) struct Induction<'i> {
    pub func: &'i Function,
    pub looped: SimpleLoop<'i>,
    pub ranges: &'i Ranges,
    /// Whether the address is in a space of less than 4 GiB.
    pub is_small: bool,
}

impl Induction<'_> {
    pub fn growth(&self, value: Value) -> Option<Growth> {
        self.growth_within(value, Extension::None, MAX_DEPTH)
    }

    /// That of an element whose `int` index has a variable step. It is right unless the index wraps between two trips.
    pub fn of_element(&self, element: Element) -> Option<Growth> {
        let is_fit = element.is_signed && !self.looped.defines(self.func, element.base);
        let index = is_fit.then(|| self.growth(element.index))??;
        if !matches!(index, Growth::Operation(..)) || index.constant_step(self.func).is_some() {
            return None;
        }
        let (index, fixed) = (Growth::Index(Box::new(index)), |value: Value| Growth::Fixed(value, Extension::None));
        let bytes = match element.scale {
            Some((op, by)) => Growth::Operation(op, Box::new([index, fixed(by)])),
            None => index,
        };
        Some(Growth::Operation(Op::PtrAdd, Box::new([fixed(element.base), bytes])))
    }

    fn growth_within(&self, value: Value, extension: Extension, depth: u32) -> Option<Growth> {
        let func = self.func;
        let Some(inst) = func.producer(value).filter(|_| self.looped.defines(func, value)) else {
            return Some(Growth::Fixed(value, extension));
        };
        let part = |index: usize, extension: Extension| {
            self.growth_within(func.arg(inst, index), extension, depth.checked_sub(1)?)
        };
        let op = func.arithmetic_op(inst);
        match op {
            Op::Phi => self.counter(inst, extension),
            // Numba works out addresses as integers.
            Op::Bitcast | Op::SpaceCast if keeps_steps(func.ty(func.arg(inst, 0)), func.ty(value)) => {
                Some(Growth::Cast(op, func.ty(value), Box::new(part(0, extension)?)))
            }
            Op::SExt | Op::ZExt if extension == Extension::None && func.ty(func.arg(inst, 0)) == Type::I32 => {
                let known = self.ranges.at(func, self.looped.flow, func.block_of(inst)?);
                let is_natural = || func.flags(inst).has(Flags::NNEG) || known.range(func.arg(inst, 0)).is_natural();
                match op {
                    _ if self.is_small => part(0, Extension::Low),
                    Op::ZExt => part(0, Extension::Zero).or_else(|| is_natural().then(|| part(0, Extension::Sign))?),
                    _ => part(0, Extension::Sign),
                }
            }
            Op::Add | Op::PtrAdd | Op::Sub | Op::Mul | Op::Shl
                if op != func.op(inst) || self.is_exact(inst, extension) =>
            {
                let parts = match (op, [part(0, extension)?, part(1, extension)?]) {
                    (Op::Mul, [fixed @ Growth::Fixed(..), other]) => [other, fixed],
                    (_, parts) => parts,
                };
                let is_linear = match (op, &parts[1]) {
                    (Op::Mul, Growth::Fixed(..)) => true,
                    (Op::Shl, &Growth::Fixed(amount, _)) => func.bits(amount).is_some_and(|amount| amount < 31),
                    _ => !matches!(op, Op::Mul | Op::Shl),
                };
                is_linear.then(|| Growth::Operation(op, Box::new(parts)))
            }
            _ => None,
        }
    }

    fn is_exact(&self, inst: Inst, extension: Extension) -> bool {
        let block = self.func.block_of(inst).expect("it is in the loop");
        let known = self.ranges.at(self.func, self.looped.flow, block);
        matches!(extension, Extension::None | Extension::Low) || known.never_wraps(inst, extension == Extension::Sign)
    }

    fn counter(&self, phi: Inst, extension: Extension) -> Option<Growth> {
        let (func, looped) = (self.func, self.looped);
        let sum =
            func.producer(incoming(func, phi, looped.latch).filter(|_| func.block_of(phi) == Some(looped.header))?)?;
        let (Op::Add | Op::PtrAdd, &[a, b]) = (func.op(sum), func.args(sum)) else { return None };
        let step = if a == func.result(phi) { b } else { Some(a).filter(|_| b == func.result(phi))? };
        let start = incoming(func, phi, looped.entry)?;
        let counts_down = extension == Extension::Zero && func.signed(step) == Some(-1) && self.is_never_zero(phi);
        let step_extension = if counts_down { Extension::Sign } else { extension };
        (!looped.defines(func, step) && (counts_down || self.is_exact(sum, extension))).then_some(Growth::Counter {
            start,
            step,
            extension,
            step_extension,
        })
    }

    /// By the tests before the loop and at its end.
    fn is_never_zero(&self, phi: Inst) -> bool {
        let (func, SimpleLoop { flow, entry, header, latch, .. }) = (self.func, self.looped);
        let is_tested = |pred: Block, branching: Block, target: Block| {
            let known = self.ranges.at(func, flow, branching);
            let test = incoming(func, phi, pred).and_then(|value| known.test_on_edge(value, target));
            test.is_some_and(|(cond, other)| cond == IntCond::Ne && func.bits(other) == Some(0))
        };
        is_tested(latch, latch, header) && matches!(*flow.cfg.preds(entry), [guard] if is_tested(entry, guard, entry))
    }
}

fn keeps_steps(from: Type, to: Type) -> bool {
    (from, to) == (Type::PTR, Type::I64) || (from, to) == (Type::ptr(Space::GLOBAL), Type::PTR)
}

/// A constant as it is once extended.
pub(super) fn constant(func: &Function, value: Value, extension: Extension) -> Option<i64> {
    match extension {
        Extension::Zero => func.bits(value).map(|bits| bits as i64),
        _ => func.signed(value),
    }
}

fn extend(at: &mut Cursor, value: Value, extension: Extension) -> Value {
    if extension == Extension::None { value } else { at.resize(value, Type::I64, extension != Extension::Zero) }
}

impl Growth {
    pub fn start(&self, at: &mut Cursor) -> Value {
        match *self {
            Self::Fixed(start, extension) | Self::Counter { start, extension, .. } => extend(at, start, extension),
            Self::Index(ref index) => {
                let start = index.start(at);
                extend(at, start, Extension::Sign)
            }
            Self::Cast(op, ty, ref pointer) => {
                let start = pointer.start(at);
                at.value(op, &[start], ty)
            }
            Self::Operation(op, ref parts) => {
                let [a, b] = [0, 1].map(|index| parts[index].start(at));
                at.arithmetic(op, a, b)
            }
        }
    }

    pub fn step(&self, at: &mut Cursor) -> Value {
        match *self {
            Self::Fixed(value, Extension::None) if at.ty(value) == Type::I32 => at.int(Type::I32, 0),
            Self::Fixed(..) => at.int(Type::I64, 0),
            Self::Counter { step, step_extension: extension, .. } => extend(at, step, extension),
            Self::Cast(.., ref pointer) => pointer.step(at),
            Self::Index(ref index) => {
                let step = index.step(at);
                extend(at, step, Extension::Sign)
            }
            Self::Operation(op, ref parts) => {
                let first = parts[0].step(at);
                let second = if matches!(op, Op::Mul | Op::Shl) { parts[1].start(at) } else { parts[1].step(at) };
                at.arithmetic(if op == Op::PtrAdd { Op::Add } else { op }, first, second)
            }
        }
    }

    pub fn constant_step(&self, func: &Function) -> Option<i64> {
        match *self {
            Self::Fixed(..) => Some(0),
            Self::Counter { step, step_extension: extension, .. } => constant(func, step, extension),
            Self::Cast(.., ref pointer) => pointer.constant_step(func),
            Self::Index(_) => None,
            Self::Operation(op, ref parts) => {
                let first = parts[0].constant_step(func)?;
                match (op, &parts[1]) {
                    (Op::Mul, &Self::Fixed(factor, extension)) => first.checked_mul(constant(func, factor, extension)?),
                    (Op::Shl, &Self::Fixed(amount, _)) => first.checked_mul(1 << func.bits(amount)?),
                    (Op::Sub, second) => first.checked_sub(second.constant_step(func)?),
                    (_, second) => first.checked_add(second.constant_step(func)?),
                }
            }
        }
    }

    pub fn counters(&self) -> usize {
        match self {
            Self::Fixed(..) => 0,
            Self::Counter { .. } => 1,
            Self::Cast(.., inner) | Self::Index(inner) => inner.counters(),
            Self::Operation(_, parts) => parts.iter().map(Self::counters).sum(),
        }
    }

    pub fn operations(&self) -> u32 {
        if let Self::Operation(_, parts) = self { 1 + parts[0].operations() + parts[1].operations() } else { 0 }
    }

    fn is_narrow(&self) -> bool {
        match self {
            Self::Fixed(_, extension) | Self::Counter { extension, .. } => *extension != Extension::None,
            Self::Cast(..) => false,
            Self::Index(_) => true,
            Self::Operation(_, parts) => parts[0].is_narrow(),
        }
    }

    /// About how many machine instructions compute it in each trip.
    pub fn cost(&self) -> u32 {
        let (op, parts) = match self {
            Self::Operation(op, parts) => (op, parts),
            Self::Cast(.., pointer) => return pointer.cost(),
            Self::Index(index) => return index.operations(),
            _ => return 0,
        };
        let own = match op {
            _ if self.is_narrow() => 1,
            Op::Mul => 4,
            _ => 2,
        };
        own + parts[0].cost() + parts[1].cost()
    }
}
