//! Removes each load whose value an earlier load or store has at hand, and marks those of memory that nothing writes.
//!
//! The earlier access dominates the load, and a bounded search back to it shows that nothing between may write there.

use ptx_ir::{Access, AccessKind, Block, Cursor, Function, Op, Space, Table};
use rustc_hash::FxHashMap;

use super::accesses::{Accesses, Action};
use super::alias::{Anchor, Location};
use super::objects::Object;
use super::overwritten;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// How many touches and blocks one search may look at.
const MAX_STEPS: usize = 256;

#[derive(Default)]
pub(crate) struct Scratch {
    /// The touch that last loaded or stored each address, and its block.
    latest: FxHashMap<(Anchor, i64), (usize, Block)>,
    /// For each touch, the one that it took the place of there.
    earlier: Vec<Option<(usize, Block)>>,
    /// The touch whose search last came to each block.
    searched: Table<Block, Option<usize>>,
    pending: Vec<Block>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, accesses: &Accesses, scratch: &mut Scratch) -> Changes {
    let mut changes = Changes::UNUSED.when(overwritten::run(func, env, accesses, flow));
    scratch.latest.clear();
    scratch.latest.shrink_to(4 * accesses.touches.len());
    scratch.earlier.clear();
    scratch.earlier.resize(accesses.touches.len(), None);
    scratch.searched.reset(func.block_count(), None);
    for &block in &flow.dominators.preorder {
        for index in accesses.range(block) {
            let touch = accesses.touches[index];
            let (Action::Load(place) | Action::Store(place)) = touch.action else { continue };
            if func.block_of(touch.inst).is_none() {
                continue;
            }
            let key = (place.region.anchor, place.offset);
            // In this order, what does not dominate the walk never will again.
            let chain = std::iter::successors(scratch.latest.get(&key).copied(), |&(it, _)| scratch.earlier[it]);
            let source = { chain }.find(|&(_, home)| flow.dominators.dominates(home, block));
            if let Op::Load(access) = func.op(touch.inst) {
                let is_invariant = accesses.is_invariant(env.module, access, &place);
                let mut search = Search { env, flow, accesses, scratch, place, load: (index, block) };
                if let Some((source, _)) =
                    source.filter(|&it| search.fits(it.0) && (is_invariant || search.is_clear_from(it)))
                {
                    reuse(func, accesses, source, index);
                    changes |= Changes::VALUES | Changes::ACCESSES;
                    continue;
                }
                if is_invariant
                    && matches!(place.region.object, Object::Exclusive(_))
                    && place.region.space == Space::GLOBAL
                {
                    func.set_op(touch.inst, Op::Load(Access { kind: AccessKind::Invariant, ..access }));
                }
            }
            scratch.earlier[index] = source;
            scratch.latest.insert(key, (index, block));
        }
    }
    func.settle();
    changes
}

fn reuse(func: &mut Function, accesses: &Accesses, source: usize, load: usize) {
    let (source, load) = (accesses.touches[source].inst, accesses.touches[load].inst);
    let value = func.first_result(source).unwrap_or_else(|| func.arg(source, 1));
    let ty = func.result_type(load);
    // An `i1` and an `i8` both take a byte.
    if func.ty(value).bits() == ty.bits() {
        let value = Cursor::before(func, load).cast(value, ty);
        func.replace_inst(load, value);
    }
}

struct Search<'s> {
    env: &'s Env<'s>,
    flow: &'s Flow,
    accesses: &'s Accesses,
    scratch: &'s mut Scratch,
    place: Location,
    load: (usize, Block),
}

impl Search<'_> {
    fn fits(&self, source: usize) -> bool {
        matches!(self.accesses.touches[source].action, Action::Load(it) | Action::Store(it) if it.is_same(&self.place))
    }

    /// Whether nothing may write the place on any way from a touch to the load.
    fn is_clear_from(&mut self, (source, home): (usize, Block)) -> bool {
        let (accesses, (load, block)) = (self.accesses, self.load);
        let mut steps = 0;
        let mut is_clear = |range: std::ops::Range<usize>| {
            steps += range.len() + 1;
            steps <= MAX_STEPS && !accesses.touches[range].iter().any(|it| it.may_write(&self.place, self.env.module))
        };
        if home == block {
            return is_clear(source + 1..load);
        }
        if !is_clear(accesses.range(block).start..load) || !is_clear(source + 1..accesses.range(home).end) {
            return false;
        }
        self.scratch.pending.clear();
        self.scratch.pending.push(block);
        while let Some(next) = self.scratch.pending.pop() {
            for &pred in self.flow.cfg.preds(next) {
                let is_new = pred != home && self.scratch.searched[pred].replace(load) != Some(load);
                if !is_clear(if is_new { accesses.range(pred) } else { 0..0 }) {
                    return false;
                }
                self.scratch.pending.extend(is_new.then_some(pred));
            }
        }
        true
    }
}
