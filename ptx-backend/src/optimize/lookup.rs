//! Turns a switch that only chooses values into arithmetic, selections or a load from a table, which the threads of a
//! warp do together.

use ptx_ir::bits::mask;
use ptx_ir::{Access, AccessKind, Block, Cursor, Function, Inst, IntCond, Op, OpKind, Space, Type, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::incoming;
use super::flow::Flow;
use super::frame::MAX_SLOTS_JOINED;

pub(super) const MAX_CASES: usize = 256;
/// Of the comparisons and the selections.
const MAX_COST: usize = 32;
const MAX_PHIS: usize = 4;
const LEAST_SET_MEMBERS: usize = 6;
/// So many selections of 32 bits cost more than a load.
const LEAST_TABLE_WORDS: usize = 5;
pub(super) const MAX_ENTRIES_PER_CASE: u64 = 3;

/// What a phi is for each case, where that differs from the default.
struct Column {
    phi: Inst,
    default: Value,
    /// In the order of the cases as signed numbers.
    rows: Vec<(i64, Value)>,
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    if !func.may_have(&[OpKind::Switch]) {
        return Changes::NONE;
    }
    let replaced = flow.cfg.order.iter().filter(|&&block| replace(func, flow, block).is_some()).count();
    (Changes::EDGES | Changes::VALUES).when(replaced > 0)
}

/// Where an edge leads, past a block that only jumps, and from where it comes there.
fn arrival(func: &Function, flow: &Flow, from: Block, to: Block) -> (Block, Block) {
    match func.first(to).filter(|&jump| func.op(jump) == Op::Jump && flow.cfg.preds(to).len() == 1) {
        Some(jump) => (func.targets(jump)[0], to),
        None => (to, from),
    }
}

fn replace(func: &mut Function, flow: &Flow, block: Block) -> Option<()> {
    let switch = func.last(block).filter(|&it| func.op(it) == Op::Switch && func.args(it).len() <= 1 + MAX_CASES)?;
    let (key, targets) = (func.arg(switch, 0), func.targets(switch));
    let mut arrivals: Vec<(Block, Block)> = targets.iter().map(|&to| arrival(func, flow, block, to)).collect();
    let (join, last_source) = *arrivals.last()?;
    // Any value will do for a default that is never taken, or that a test of the bounds leads elsewhere.
    let default = targets[0];
    let is_never_taken = func.first(default).is_some_and(|inst| func.op(inst) == Op::Unreachable);
    let bounds = (arrivals[0].0 != join && !is_never_taken).then(|| gapless_bounds(func, switch)).flatten();
    if is_never_taken || bounds.is_some() {
        arrivals[0] = (join, last_source);
    }
    let is_small = flow.cfg.preds(join).len() <= 2 * MAX_CASES && func.phis(join).nth(MAX_PHIS).is_none();
    if !is_small || func.ty(key).bits() > 64 || flow.loops.is_header(join) || arrivals.iter().any(|it| it.0 != join) {
        return None;
    }
    let column = |phi: Inst| {
        let default = incoming(func, phi, arrivals[0].1).filter(|&it| func.ty(it).bits() <= 64)?;
        let cases = func.args(switch).iter().zip(&arrivals).skip(1);
        let rows = cases.map(|(&case, &(_, source))| Some((func.signed(case)?, incoming(func, phi, source)?)));
        let mut rows: Vec<(i64, Value)> = rows.collect::<Option<_>>()?;
        rows.retain(|row| row.1 != default);
        rows.sort_by_cached_key(|row| row.0);
        // The frame makes one slot of so many, if it sees them in a phi.
        let slots = rows.iter().filter(|row| func.is_slot_address(row.1)).count();
        (slots < MAX_SLOTS_JOINED).then_some(Column { phi, default, rows })
    };
    let columns: SmallVec<[Column; 2]> = func.phis(join).map(column).collect::<Option<_>>()?;
    let cost =
        |it: &Column| if it.formula(func).is_some() || it.entries(func).is_some() { 4 } else { 2 * it.rows.len() };
    if columns.iter().map(cost).sum::<usize>() > MAX_COST {
        return None;
    }
    for column in columns {
        let value = column.write(&mut Cursor::before(func, switch), key);
        func.retain_edges(column.phi, |pred| pred != block);
        func.add_incoming(column.phi, block, value);
    }
    let Some((least, span)) = bounds else {
        func.jump_instead(block, join);
        return Some(());
    };
    let mut at = Cursor::before(func, switch);
    let index = at.sub(key, least as u64);
    let is_case = at.test(IntCond::Ule, index, span);
    func.set_op(switch, Op::Branch);
    func.set_args(switch, &[is_case]);
    func.set_targets(switch, &[join, default]);
    Some(())
}

/// The least case, and how far above it the greatest is, if all between them are cases too.
fn gapless_bounds(func: &Function, switch: Inst) -> Option<(i64, u64)> {
    let cases: Vec<i64> = func.args(switch)[1..].iter().map(|&it| func.signed(it)).collect::<Option<_>>()?;
    let (least, greatest) = (*cases.iter().min()?, *cases.iter().max()?);
    Some((least, greatest.abs_diff(least))).filter(|it| it.1 == cases.len() as u64 - 1)
}

/// Loads from a table, whose entries are no wider than they need be. The index must be within it.
pub(super) fn load_entry(at: &mut Cursor, entries: &[u64], ty: Type, index: Value) -> Value {
    let bits = u64::BITS - entries.iter().fold(0, |all, it| all | it).leading_zeros();
    let (wanted, ty) = (ty, if ty.is_word() && ty.is_int() { Type::int(bits.next_power_of_two().max(8)) } else { ty });
    let bytes: Vec<u8> = entries.iter().flat_map(|it| it.to_le_bytes().into_iter().take(ty.bytes() as usize)).collect();
    let table = at.table(&bytes);
    let (start, index) = (at.address(Type::ptr(Space::GLOBAL), table, 0), at.resize(index, Type::I64, false));
    let offset = at.mul(index, ty.bytes());
    let address = at.binary(Op::PtrAdd, start, offset);
    let entry = at.load(ty, address, Access { kind: AccessKind::Invariant, ..Access::aligned(ty.align()) });
    if ty == wanted { entry } else { at.resize(entry, wanted, false) }
}

/// How a value follows from the distance of its case from the first. Only a set may have gaps.
enum Formula {
    /// A bit for each case, which all have the same value.
    Set {
        members: u64,
    },
    Line {
        first: u64,
        step: u64,
    },
    /// Fields of so many bits in one word.
    Fields {
        word: u64,
        bits: u32,
    },
}

impl Column {
    fn formula(&self, func: &Function) -> Option<Formula> {
        let (rows, ty) = (&self.rows, func.ty(self.default));
        if let [(first, value), .., (last, _)] = rows[..]
            && rows.len() >= LEAST_SET_MEMBERS
            && last.abs_diff(first) < 64
            && rows.iter().all(|row| row.1 == value)
            && last.abs_diff(first) >= rows.len() as u64
        {
            return Some(Formula::Set { members: rows.iter().map(|row| 1 << row.0.abs_diff(first)).sum() });
        }
        let is_dense = rows.len() > 2 && rows[rows.len() - 1].0.abs_diff(rows[0].0) == rows.len() as u64 - 1;
        if !is_dense || !ty.is_int() {
            return None;
        }
        let values: Vec<u64> = rows.iter().map(|row| func.bits(row.1)).collect::<Option<_>>()?;
        let steps = || values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]) & mask(ty.bits()));
        if let Some(step) = steps().next().filter(|&step| steps().all(|it| it == step)) {
            return Some(Formula::Line { first: values[0], step });
        }
        let bits = values.iter().max()?.ilog2() + 1;
        let word = || values.iter().rev().fold(0, |word, value| word << bits | value);
        (bits as usize * values.len() <= 64).then(|| Formula::Fields { word: word(), bits })
    }

    /// For each key from the first row's on, and then for all others.
    fn entries(&self, func: &Function) -> Option<Vec<u64>> {
        let (&[(first, _), .., (last, _)], ty) = (&self.rows[..], func.ty(self.default)) else { return None };
        let is_worth = matches!(ty.bits(), 8 | 16 | 32 | 64)
            && self.rows.len() * ty.bits().div_ceil(32) as usize >= LEAST_TABLE_WORDS
            && last.abs_diff(first) < MAX_ENTRIES_PER_CASE * self.rows.len() as u64;
        let bits = |value: Value| func.bits(value).or(func.is_undefined(value).then_some(0));
        let mut entries = vec![bits(self.default).filter(|_| is_worth)?; last.abs_diff(first) as usize + 2];
        for &(case, value) in &self.rows {
            entries[case.abs_diff(first) as usize] = bits(value)?;
        }
        Some(entries)
    }

    fn write(&self, at: &mut Cursor, key: Value) -> Value {
        let Some(formula) = self.formula(at) else {
            if let Some(entries) = self.entries(at) {
                let row = at.sub(key, self.rows[0].0 as u64);
                let row = at.resize(row, Type::int(at.ty(key).bits().max(32)), false);
                let index = at.arithmetic(Op::UMin, row, entries.len() as u64 - 1);
                return load_entry(at, &entries, at.ty(self.default), index);
            }
            return self.rows.iter().fold(self.default, |otherwise, &(case, value)| {
                let is_case = at.test(IntCond::Eq, key, case as u64);
                at.select(is_case, value, otherwise)
            });
        };
        let (ty, index) = (at.ty(self.default), at.sub(key, self.rows[0].0 as u64));
        let mut is_case = at.test(IntCond::Ule, index, self.rows[self.rows.len() - 1].0.abs_diff(self.rows[0].0));
        let value = match formula {
            Formula::Set { members } => {
                let wide = if members >> 32 == 0 { Type::I32 } else { Type::I64 };
                let (members, index) = (at.int(wide, members), at.resize(index, wide, false));
                let shifted = at.binary(Op::LShr, members, index);
                let (is_member, no) = (at.test_bits(shifted, 1), at.int(Type::I1, 0));
                is_case = at.select(is_case, is_member, no);
                self.rows[0].1
            }
            Formula::Line { first, step } => {
                let index = at.resize(index, ty, false);
                let rise = at.mul(index, step);
                at.add(rise, first)
            }
            Formula::Fields { word, bits } => {
                let wide = if bits as usize * self.rows.len() <= 32 { Type::I32 } else { Type::I64 };
                let (word, index) = (at.int(wide, word), at.resize(index, wide, false));
                let place = at.mul(index, bits);
                let shifted = at.binary(Op::LShr, word, place);
                let field = at.and(shifted, mask(bits));
                at.resize(field, ty, false)
            }
        };
        at.select(is_case, value, self.default)
    }
}
