//! Removes each load whose value an earlier load or store has at hand, and marks those of memory that nothing writes.
//!
//! The earlier access dominates the load, or each way to the load has its own. A bounded search back to it shows that
//! nothing between may write there. The same search finds the stores of what is there already.

use ptx_ir::shorthand::Values;
use ptx_ir::{Access, AccessKind, AliasClass, Base, Block, Cursor, Function, Inst, Op, OpKind, Space, Table};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::accesses::{Accesses, Action, moved, moved_values};
use super::alias::{Anchor, Location, anchor};
use super::lanes::{self, Edit};
use super::objects::Object;
use super::overwritten;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// How many touches and blocks one search may look at.
const MAX_STEPS: usize = 256;
/// The same where ways join, and each is searched by itself.
const MAX_STEPS_OF_WAY: usize = 8;
const MAX_WAYS: usize = 6;
/// Of a vector that is stored.
const MAX_LANES: usize = 4;

#[derive(Default)]
pub(crate) struct Scratch {
    /// The touch that last loaded or stored each address, and its block.
    latest: FxHashMap<(Anchor, i64), (usize, Block)>,
    /// For each touch, the one that it took the place of there.
    earlier: Vec<Option<(usize, Block)>>,
    /// The touch whose search last came to each block.
    searched: Table<Block, Option<usize>>,
    pending: Vec<Block>,
    /// The phis that have what is at an address when a block begins.
    merged: FxHashMap<(Block, Anchor, i64, AliasClass), Values>,
}

enum Source {
    Access(Inst),
    Join(Block),
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, accesses: &Accesses, scratch: &mut Scratch) -> Changes {
    let mut changes = (Changes::UNUSED | Changes::ACCESSES).when(overwritten::run(func, env, accesses, flow));
    scratch.latest.clear();
    scratch.latest.shrink_to(4 * accesses.touches.len());
    scratch.merged = FxHashMap::default();
    scratch.earlier.clear();
    scratch.earlier.resize(accesses.touches.len(), None);
    scratch.searched.reset(func.block_count(), None);
    let mut edits = Vec::new();
    for &block in &flow.dominators.preorder {
        for index in accesses.range(block) {
            let touch = accesses.touches[index];
            let (Action::Load(place) | Action::Store(place)) = touch.action else { continue };
            if func.block_of(touch.inst).is_none() {
                continue;
            }
            let key = (place.region.anchor, place.offset);
            // In this order, what does not dominate the walk never will again.
            let latest = scratch.latest.get(&key).copied();
            let chain = std::iter::successors(latest, |&(it, _)| scratch.earlier[it]);
            let source = { chain }.find(|&(_, home)| flow.dominators.dominates(home, block));
            if source != latest {
                scratch.latest.remove(&key);
                scratch.latest.extend(source.map(|it| (key, it)));
            }
            if let Op::Load(access) = func.op(touch.inst) {
                let is_invariant = accesses.is_invariant(env.module, access, &place);
                let mut search = Search { env, flow, accesses, scratch, place, user: (index, block) };
                if let Some((source, _)) =
                    source.filter(|&it| search.fits(it.0) && (is_invariant || search.is_clear_from(it)))
                {
                    reuse(func, accesses, source, index);
                    changes |= Changes::VALUES | Changes::ACCESSES;
                    continue;
                }
                if latest.is_some() && search.merge(func) {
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
            if let (Op::Store(_), Some(source)) = (func.op(touch.inst), source) {
                // It may restore what a store of another type has changed.
                let place = Location { class: AliasClass::ANY, ..place };
                let mut search = Search { env, flow, accesses, scratch, place, user: (index, block) };
                match search.edit(func, source) {
                    Some(edit) if edit.is_empty() => {
                        func.remove(touch.inst);
                        changes |= Changes::UNUSED | Changes::ACCESSES;
                        continue;
                    }
                    edit => edits.extend(edit),
                }
            }
            scratch.earlier[index] = source;
            scratch.latest.insert(key, (index, block));
        }
    }
    // This comes last, since only a whole store serves a later load or takes the place of an earlier store.
    if changes == Changes::NONE && !edits.is_empty() {
        lanes::shorten(func, &edits);
        changes = Changes::VALUES | Changes::UNUSED | Changes::ACCESSES;
    }
    func.settle();
    changes
}

/// Both touches are of the same bytes.
fn reuse(func: &mut Function, accesses: &Accesses, source: usize, load: usize) {
    let (source, load) = (accesses.touches[source].inst, accesses.touches[load].inst);
    let ty = moved(func, load).0;
    // An `i1` and an `i8` both take a byte.
    if moved(func, source).0.bits() == ty.bits() {
        for (result, value) in func.results(load).zip(moved_values(func, source)) {
            let value = Cursor::before(func, load).cast(value, ty);
            func.replace(result, value);
        }
        func.remove(load);
    }
}

fn may_start_life_between(func: &Function, from: Inst, to: Inst) -> bool {
    let line = std::iter::successors(Some(from), |&inst| func.next(inst)).take(MAX_STEPS);
    func.may_have(&[OpKind::LifeStart]) && line.take_while(|&it| func.op(it) != Op::LifeStart).all(|it| it != to)
}

struct Search<'s> {
    env: &'s Env<'s>,
    flow: &'s Flow,
    accesses: &'s Accesses,
    scratch: &'s mut Scratch,
    place: Location,
    /// The load or the store that the search starts from.
    user: (usize, Block),
}

impl Search<'_> {
    fn fits(&self, source: usize) -> bool {
        matches!(self.accesses.touches[source].action, Action::Load(it) | Action::Store(it) if it.is_same(&self.place))
    }

    /// What the store at hand changes, if it leaves some of what `source` has moved, as when a struct is written back.
    fn edit(&mut self, func: &Function, source: (usize, Block)) -> Option<Edit> {
        let (store, earlier) = (self.accesses.touches[self.user.0].inst, self.accesses.touches[source.0].inst);
        let edit = self.fits(source.0).then(|| Edit::find(func, store, earlier))??;
        // A store of the same bits may still give them another type.
        let [class, earlier_class] = [store, earlier].map(|it| func.op(it).access().map(|access| access.class));
        // The search does not see a slot's life begin anew.
        let may_be_slot = matches!(self.place.region.object, Object::Named(Base::Slot(_)) | Object::Unknown);
        let may_go = class == earlier_class
            && !(may_be_slot && may_start_life_between(func, earlier, store))
            && !(edit.is_empty() && self.is_part_of_vector(func))
            && self.is_clear_from(source);
        may_go.then_some(edit)
    }

    /// Without one of its words, the store of a `float4` would be two. That does not hold if at most one has changed.
    fn is_part_of_vector(&self, func: &Function) -> bool {
        let ((index, block), touches) = (self.user, &self.accesses.touches);
        let range = self.accesses.range(block);
        let near = &touches[range.start.max(index.saturating_sub(MAX_LANES - 1))..range.end.min(index + MAX_LANES)];
        let stores = near.iter().filter_map(|touch| match touch.action {
            Action::Store(place) if place.region.anchor == self.place.region.anchor => Some((touch.inst, place)),
            _ => None,
        });
        let is_unchanged = |store: Inst| {
            let load = func.producer(func.resolve(func.arg(store, 1))).filter(|&it| matches!(func.op(it), Op::Load(_)));
            load.is_some_and(|load| anchor(func, func.arg(load, 0)) == anchor(func, func.arg(store, 0)))
        };
        stores.clone().any(|(store, first)| {
            let align = func.op(store).access().map_or(0, |it| it.align.bytes());
            let holds = |place: &Location| (0..align.min(16) as i64).contains(&place.offset.wrapping_sub(first.offset));
            first.bytes.is_some_and(|bytes| align > bytes.into())
                && holds(&self.place)
                && stores.clone().filter(|(other, place)| holds(place) && !is_unchanged(*other)).count() > 1
        })
    }

    /// Whether each way into the last join before the load has the value at hand, and phis have now taken its place.
    fn merge(&mut self, func: &mut Function) -> bool {
        let (cfg, (index, block)) = (&self.flow.cfg, self.user);
        let load = self.accesses.touches[index].inst;
        let Some(Source::Join(join)) = self.source_before(index, block) else { return false };
        let (preds, ty) = (cfg.preds(join), moved(func, load).0);
        let from = |&pred: &Block| {
            let values = match self.source_before(self.accesses.range(pred).end, pred)? {
                Source::Access(inst) => moved_values(func, inst),
                Source::Join(above) => self.scratch.merged.get(&self.key_at(above))?.clone(),
            };
            let is_alike = func.ty(values[0]) == ty && values.len() == func.results(load).len();
            (is_alike && cfg.rank(pred) < cfg.rank(join)).then_some(values)
        };
        let Some(ways) = preds.iter().map(from).collect::<Option<SmallVec<[Values; MAX_WAYS]>>>() else {
            return false;
        };
        let (origin, mut phis) = (func.insts[load].origin, Values::new());
        for (lane, result) in func.results(load).enumerate() {
            let values: Values = ways.iter().map(|way| way[lane]).collect();
            let phi = Cursor::at_start(func, join, origin).with_targets(Op::Phi, &values, &[ty], preds);
            func.replace(result, func.result(phi));
            phis.push(func.result(phi));
        }
        self.scratch.merged.insert(self.key_at(join), phis);
        func.remove(load);
        true
    }

    fn key_at(&self, join: Block) -> (Block, Anchor, i64, AliasClass) {
        (join, self.place.region.anchor, self.place.offset, self.place.class)
    }

    /// Where the value comes from that the place has before a touch of a block, or at its end.
    fn source_before(&self, end: usize, block: Block) -> Option<Source> {
        let (cfg, accesses) = (&self.flow.cfg, self.accesses);
        let mut steps = 0;
        for above in cfg.line_above(block).take(MAX_WAYS) {
            let range = accesses.range(above);
            for index in (range.start..if above == block { end } else { range.end }).rev() {
                steps += 1;
                if self.fits(index) {
                    return Some(Source::Access(accesses.touches[index].inst));
                } else if steps > MAX_STEPS_OF_WAY || accesses.touches[index].may_write(&self.place, self.env.module) {
                    return None;
                }
            }
            if (2..=MAX_WAYS).contains(&cfg.preds(above).len()) {
                return Some(Source::Join(above));
            }
        }
        None
    }

    /// Whether nothing may write the place on any way from a touch to the load.
    fn is_clear_from(&mut self, (source, home): (usize, Block)) -> bool {
        let (accesses, (load, block)) = (self.accesses, self.user);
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
