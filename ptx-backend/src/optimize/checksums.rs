//! Turns the unrolled steps of a CRC, a bit at a time, into loads from tables, a byte at a time.
//!
//! Shifts, masks, `xor` and a choice by one bit are all linear over GF(2), so it works out what each bit of the inputs
//! adds to a value. Each byte of an input then adds an entry of a table, or is only shifted.
//!
//! A step must be a choice between two values. One that is written with a mask may be meant to take constant time.

use ptx_ir::bits::{mask, sign_extend};
use ptx_ir::{Block, Cursor, Function, Inst, IntCond, Op, OpKind, Table, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Changes;
use super::lookup::load_entry;

/// So many steps of one bit become one load.
const STEPS: u32 = 8;
/// The remainder so far, and the data.
const MAX_INPUTS: usize = 2;
/// In a longer block the forms would take too much memory.
const MAX_INSTRUCTIONS: usize = 4096;

/// What each bit of a value adds when it is set.
type Columns = Vec<u64>;

/// A value as the `xor` of a constant and of what the bits of some inputs add.
#[derive(Clone, Default)]
struct Form {
    constant: u64,
    inputs: SmallVec<[(Value, Columns); MAX_INPUTS]>,
    /// How many times in a row a single bit has made a choice on the way to it.
    steps: u32,
}

pub(crate) fn run(func: &mut Function) -> Changes {
    if !func.may_have(&[OpKind::Xor]) {
        return Changes::NONE;
    }
    let blocks: Vec<Block> = func.layout.iter().copied().filter(|&it| may_have_steps(func, it)).collect();
    if blocks.is_empty() {
        return Changes::NONE;
    }
    let mut uses = Table::default();
    func.count_uses(&mut uses);
    let replaced = blocks.into_iter().map(|block| replace_steps(func, block, &mut uses)).sum::<usize>();
    func.settle();
    (Changes::VALUES | Changes::UNUSED).when(replaced > 0)
}

fn may_have_steps(func: &Function, block: Block) -> bool {
    let is_step = |&it: &Inst| matches!(func.op(it), Op::Shl | Op::LShr) && func.bits(func.arg(it, 1)) == Some(1);
    func.insts_of(block).filter(is_step).count() >= STEPS as usize - 1
        && func.insts_of(block).nth(MAX_INSTRUCTIONS).is_none()
}

/// How many values it replaced. `uses` is left with those that are no part of a form.
fn replace_steps(func: &mut Function, block: Block, uses: &mut Table<Value, u8>) -> usize {
    let (mut forms, mut ends) = (FxHashMap::default(), Vec::new());
    for inst in func.insts_of(block) {
        let Some(form) = Form::of_result(func, inst, &forms) else { continue };
        func.args(inst).iter().for_each(|&arg| uses[arg] = uses[arg].saturating_sub(1));
        // The steps that follow start anew from it, and so come to the same table.
        if form.steps == STEPS {
            ends.push((inst, form));
        } else {
            forms.insert(func.result(inst), form);
        }
    }
    // Where each step is wanted, as of a shift register, none could go.
    if forms.iter().any(|(&value, form)| form.steps > 0 && uses[value] > 0) {
        return 0;
    }
    for (inst, form) in &ends {
        let ty = func.result_type(*inst);
        let value = form.write(&mut Cursor::before(func, *inst), ty);
        func.replace_inst(*inst, value);
    }
    ends.len()
}

impl Form {
    fn of_operand(func: &Function, value: Value, forms: &FxHashMap<Value, Self>) -> Self {
        match (forms.get(&value), func.bits(value)) {
            (Some(known), _) => known.clone(),
            (_, Some(constant)) => Self { constant, ..Self::default() },
            _ => {
                let columns = (0..func.ty(value).bits()).map(|bit| 1 << bit).collect();
                Self { inputs: [(value, columns)].into_iter().collect(), ..Self::default() }
            }
        }
    }

    fn of_result(func: &Function, inst: Inst, forms: &FxHashMap<Value, Self>) -> Option<Self> {
        let is_integer = |ty: Type| ty.is_word() && ty.is_int();
        let (args, ty) = (func.args(inst), func.ty(func.first_result(inst)?));
        let from = args.first().map(|&it| func.ty(it)).filter(|&it| is_integer(it) && is_integer(ty))?.bits();
        let operand = |index: usize| Self::of_operand(func, args[index], forms);
        let (constant, all) = (args.get(1).and_then(|&it| func.bits(it)), mask(ty.bits()));
        let amount = || constant.filter(|&it| it < from.into());
        let form = match func.op(inst) {
            Op::Xor => operand(0).xor(operand(1))?,
            Op::Or => {
                Some([0, 1].map(operand)).filter(|[a, b]| a.ones() & b.ones() == 0).and_then(|[a, b]| a.xor(b))?
            }
            Op::And => constant.map(|kept| operand(0).map(|it| it & kept))?,
            Op::Shl => amount().map(|by| operand(0).map(|it| it << by))?,
            Op::LShr => amount().map(|by| operand(0).map(|it| it >> by))?,
            Op::AShr => amount().map(|by| operand(0).map(|it| (sign_extend(it, from) >> by) as u64))?,
            Op::Trunc | Op::ZExt => operand(0),
            Op::SExt => operand(0).map(|it| sign_extend(it, from) as u64),
            Op::ICmp(IntCond::Ne) if constant == Some(0) => operand(0).only_bit()?,
            Op::ICmp(IntCond::Eq) if constant == Some(0) => operand(0).only_bit()?.flipped(),
            Op::ICmp(IntCond::Slt) if constant == Some(0) => operand(0).map(|it| it >> (from - 1)),
            Op::ICmp(IntCond::Sgt) if constant == Some(mask(from)) => operand(0).map(|it| it >> (from - 1)).flipped(),
            Op::Select if constant.is_none() => {
                let difference = operand(1).xor(operand(2)).filter(|it| it.inputs.is_empty())?.constant;
                let chosen = operand(0).map(|bit| bit * difference).xor(operand(2))?;
                Self { steps: chosen.steps + 1, ..chosen }
            }
            _ => return None,
        };
        Some(form.map(|it| it & all))
    }

    /// `change` must be linear itself.
    fn map(mut self, change: impl Fn(u64) -> u64) -> Self {
        self.inputs.iter_mut().flat_map(|it| &mut it.1).for_each(|column| *column = change(*column));
        Self { constant: change(self.constant), ..self }
    }

    fn xor(mut self, other: Self) -> Option<Self> {
        for (input, columns) in other.inputs {
            match self.inputs.iter_mut().find(|it| it.0 == input) {
                Some((_, own)) => own.iter_mut().zip(columns).for_each(|(own, its)| *own ^= its),
                None => self.inputs.push((input, columns)),
            }
        }
        self.inputs.retain(|it| it.1.iter().any(|&column| column != 0));
        let (constant, steps) = (self.constant ^ other.constant, self.steps.max(other.steps));
        (self.inputs.len() <= MAX_INPUTS).then_some(Self { constant, steps, ..self })
    }

    /// The bits that may be set.
    fn ones(&self) -> u64 {
        self.inputs.iter().flat_map(|it| &it.1).fold(self.constant, |all, it| all | it)
    }

    /// If just one bit may be set, that bit as a number.
    fn only_bit(self) -> Option<Self> {
        let weight = Some(self.ones()).filter(|it| it.is_power_of_two())?;
        Some(self.map(|it| it / weight))
    }

    /// Of a number that is 0 or 1.
    fn flipped(self) -> Self {
        Self { constant: self.constant ^ 1, ..self }
    }

    fn write(&self, at: &mut Cursor, ty: Type) -> Value {
        let wide = Type::int(ty.bits().next_power_of_two().max(32));
        let mut sum = at.int(wide, self.constant);
        // Bytes that have the same table share its index.
        let mut indices: Vec<(&[u64], Value)> = Vec::new();
        for (input, columns) in &self.inputs {
            let mut shifted: SmallVec<[(i32, u64); 2]> = SmallVec::new();
            for (first, byte) in (0..).step_by(8).zip(columns.chunks(8)).filter(|it| it.1.iter().any(|&it| it != 0)) {
                if let Some((distance, ones)) = as_shift(first, byte) {
                    match shifted.iter_mut().find(|it| it.0 == distance) {
                        Some(alike) => alike.1 |= ones,
                        None => shifted.push((distance, ones)),
                    }
                    continue;
                }
                let index = moved(at, *input, -first, Type::I32);
                match indices.iter_mut().find(|it| it.0 == byte) {
                    Some(alike) => alike.1 = at.xor(alike.1, index),
                    None => indices.push((byte, index)),
                }
            }
            for (distance, ones) in shifted {
                let whole = moved(at, *input, distance, wide);
                let part = at.and(whole, ones);
                sum = at.xor(sum, part);
            }
        }
        for (byte, index) in indices {
            let entry = |index: u64| (0..).zip(byte).fold(0, |sum, (bit, column)| sum ^ ((index >> bit & 1) * column));
            let entries: Vec<u64> = (0..1 << byte.len()).map(entry).collect();
            // Arithmetic on poison is harmless, where a load from there is not.
            let index = at.unary(Op::Freeze, index);
            let index = at.and(index, entries.len() as u64 - 1);
            let part = load_entry(at, &entries, wide, index);
            sum = at.xor(sum, part);
        }
        at.resize(sum, ty, false)
    }
}

/// How far up the bits from `first` on move, and where they arrive, if that is all that happens to them.
fn as_shift(first: i32, columns: &[u64]) -> Option<(i32, u64)> {
    let mut kept = (first..).zip(columns).filter(|it| *it.1 != 0);
    let distance = |(bit, column): (i32, &u64)| column.is_power_of_two().then(|| column.ilog2() as i32 - bit);
    let common = distance(kept.next()?)?;
    kept.all(|it| distance(it) == Some(common)).then(|| (common, columns.iter().fold(0, |all, it| all | it)))
}

/// A value in another width, shifted up by a distance that may be negative.
fn moved(at: &mut Cursor, value: Value, distance: i32, ty: Type) -> Value {
    let roomy = if at.ty(value).bits() > ty.bits() { at.ty(value) } else { ty };
    let whole = at.resize(value, roomy, false);
    let shifted = at.arithmetic(if distance < 0 { Op::LShr } else { Op::Shl }, whole, distance.unsigned_abs());
    at.resize(shifted, ty, false)
}
