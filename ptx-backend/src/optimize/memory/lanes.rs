//! Shortens a store to the lanes that it changes. `p[i].y = x` comes as a load and a store of the whole vector.

use std::ops::Range;

use ptx_ir::shorthand::{Place, Values};
use ptx_ir::{Cursor, Function, Inst, Op, Table, Value};

use super::accesses::moved_values;

/// What a store changes of a place whose contents an earlier access has moved.
pub(super) struct Edit {
    store: Inst,
    source: Inst,
    offset: u64,
    values: Values,
}

impl Edit {
    /// If it is less than the whole. Both accesses are of the same bytes.
    pub fn find(func: &Function, store: Inst, source: Inst) -> Option<Self> {
        let (new, old) = (moved_values(func, store), moved_values(func, source));
        let ty = Some(func.ty(new[0])).filter(|&ty| ty == func.ty(old[0]))?;
        let lanes = changed_run(&new, &old);
        let offset = lanes.start as u64 * u64::from(ty.bytes());
        if lanes.len() == 1
            && let Some((within, piece)) = changed_piece(func, new[lanes.start], old[lanes.start])
        {
            return Some(Self { store, source, offset: offset + within, values: Values::from_slice(&[piece]) });
        }
        (lanes.len() < new.len()).then(|| Self { store, source, offset, values: Values::from_slice(&new[lanes]) })
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }
}

/// The shortest aligned run that has all the differences, since one access can store it.
fn changed_run(new: &[Value], old: &[Value]) -> Range<usize> {
    let mut changed = (0..new.len()).filter(|&lane| new[lane] != old[lane]);
    let Some(first) = changed.next() else { return 0..0 };
    let count = ((first ^ changed.next_back().unwrap_or(first)) + 1).next_power_of_two();
    let start = first / count * count;
    start..new.len().min(start + count)
}

/// The only narrow lane in which a word differs from another, and its offset.
fn changed_piece(func: &Function, new: Value, old: Value) -> Option<(u64, Value)> {
    let made_by = |value: Value, op: Op| func.producer(value).filter(|&inst| func.op(inst) == op);
    let uncast = |value: Value| made_by(value, Op::Bitcast).map_or(value, |cast| func.arg(cast, 0));
    let pack = made_by(uncast(new), Op::Pack)?;
    let pieces: Values = func.args(pack).iter().map(|&piece| func.resolve(piece)).collect();
    let unpack = pieces.iter().filter_map(|&piece| made_by(piece, Op::Unpack));
    let unpack = { unpack }.find(|&it| uncast(func.arg(it, 0)) == uncast(old))?;
    let (former, ty) = (func.results(unpack).collect::<Values>(), func.ty(pieces[0]));
    let lanes = (former.len() == pieces.len() && ty.bits().is_multiple_of(8)).then(|| changed_run(&pieces, &former))?;
    (lanes.len() == 1).then(|| (lanes.start as u64 * u64::from(ty.bytes()), pieces[lanes.start]))
}

pub(super) fn shorten(func: &mut Function, edits: &[Edit]) {
    for edit in edits {
        let (place, mut at) = (Place::of(func, edit.store), Cursor::before(func, edit.store));
        place.offset(&mut at, edit.offset).store(&mut at, &edit.values);
        func.remove(edit.store);
    }
    let mut uses = Table::default();
    func.count_uses(&mut uses);
    for edit in edits {
        if func.block_of(edit.source).is_some() && func.results(edit.source).len() > 1 {
            load_only_lane(func, edit.source, &uses);
        }
    }
}

/// With a load as short as its store, a loop can keep `p[i].y += x` in a register.
fn load_only_lane(func: &mut Function, load: Inst, uses: &Table<Value, u8>) {
    let mut used = (0..).zip(func.results(load)).filter(|&(_, lane)| uses[lane] > 0);
    let (Some((index, lane)), None) = (used.next(), used.next()) else { return };
    let (place, ty) = (Place::of(func, load), func.ty(lane));
    let mut at = Cursor::before(func, load);
    let alone = place.offset(&mut at, index * u64::from(ty.bytes())).load(&mut at, ty, 1)[0];
    func.replace(lane, alone);
    func.remove(load);
}
