//! Joins loads, or stores, of neighbours in memory into one access of up to 16 aligned bytes.
//!
//! A block is walked once, with a few groups of accesses open. Loads move up to the first of their group and stores
//! down to the last, so a group closes at anything that its next member could not be moved across.

use ptx_ir::{
    Access, AccessKind, AliasClass, Align, Base, Cursor, Effect, Flags, Function, Inst, Op, Space, Type, Value, Walk,
};
use smallvec::SmallVec;

use super::Changes;
use super::memory::alias::{Anchor, Region};
use crate::env::Env;

const MAX_BYTES: u32 = 16;
/// These two keep the pass linear.
const MAX_GROUPS: usize = 8;
const MAX_MEMBERS: usize = 64;

#[derive(Clone, Copy)]
struct Member {
    inst: Inst,
    /// Its place in the group, which is its order in the block.
    rank: u32,
    offset: i64,
    bytes: u32,
    align: Align,
    class: AliasClass,
    /// Whether it may be joined; any other member only stands in the way.
    is_candidate: bool,
}

impl Member {
    fn overlaps(&self, other: &Self) -> bool {
        self.offset.wrapping_sub(other.offset).wrapping_add(i64::from(self.bytes) - 1) as u64
            <= u64::from(self.bytes + other.bytes) - 2
    }
}

struct Group {
    region: Region,
    is_store: bool,
    kind: AccessKind,
    members: Vec<Member>,
    /// For loads, the classes of the stores at no known distance that the next member would move across.
    crossed: Vec<AliasClass>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    groups: Vec<Group>,
    spare: Vec<Vec<Member>>,
}

#[inline(never)]
pub(crate) fn run(func: &mut Function, env: &Env, scratch: &mut Scratch) -> Changes {
    let (mut walk, inst_count) = (Walk::default(), func.insts.len());
    while let Some(inst) = walk.find(func, |op| op.effect() != Effect::None) {
        match func.op(inst) {
            Op::Load(access) | Op::Store(access) if access.is_plain() => {
                // ptxas keeps parameters in registers and constant banks, where width gains nothing.
                if func.ty(func.args(inst)[0]) != Type::ptr(Space::PARAM) {
                    scratch.add(func, env, inst, access);
                }
            }
            _ if scratch.groups.is_empty() => {}
            _ => scratch.close(func, env, |_| true),
        }
    }
    func.settle();
    Changes::UNUSED.when(func.insts.len() > inst_count)
}

impl Scratch {
    #[inline(never)]
    fn add(&mut self, func: &mut Function, env: &Env, inst: Inst, access: Access) {
        let address = func.arg(inst, 0);
        let is_store = matches!(func.op(inst), Op::Store(_));
        let (ty, count) = if is_store {
            (func.ty(func.arg(inst, 1)), func.args(inst).len() - 1)
        } else {
            (func.ty(func.result(inst)), func.results(inst).len())
        };
        let (region, offset) = Region::of(func, env, address);
        let is_candidate = count == 1 && matches!(ty.bits(), 8 | 16 | 32 | 64) && access.narrow_bits == 0;
        let mut member = Member {
            inst,
            rank: 0,
            offset,
            bytes: ty.bytes() * count as u32,
            align: access.align,
            class: access.class,
            is_candidate,
        };

        let is_near = |group: &Group| (group.region.anchor, group.region.space) == (region.anchor, region.space);
        let is_own = |group: &Group| is_near(group) && group.is_store == is_store && group.kind == access.kind;
        // Whether the two may touch the same bytes, at no known distance, unless their classes keep them apart.
        let may_cross = |group: &Group| {
            !is_near(group)
                && ![group.kind, access.kind].contains(&AccessKind::Invariant)
                && group.region.may_meet(&region, env.module)
        };
        let meets = |class: AliasClass| env.module.alias_classes.may_meet(class, access.class);
        self.close(func, env, |group| match (group.is_store, is_store) {
            _ if group.members.len() + group.crossed.len() >= MAX_MEMBERS => true,
            // A load cannot move up across a store to its bytes, nor a store down across any access to its own.
            (false, false) => {
                is_near(group)
                    && (group.members.iter().any(|it| !it.is_candidate && it.overlaps(&member))
                        || group.crossed.iter().copied().any(meets))
            }
            (false, true) => access.class == AliasClass::ANY && may_cross(group),
            (true, _) if is_near(group) => group.members.iter().any(|it| it.overlaps(&member)),
            (true, _) => may_cross(group) && group.members.iter().any(|it| meets(it.class)),
        });
        for group in self.groups.iter_mut().filter(|group| is_store && !group.is_store) {
            if is_near(group) {
                group.members.push(Member { is_candidate: false, ..member });
            } else if may_cross(group) {
                group.crossed.push(access.class);
            }
        }
        if let Some(group) = self.groups.iter_mut().find(|group| is_own(group)) {
            member.rank = group.members.len() as u32;
            group.members.push(member);
        } else if is_candidate {
            let mut excess = self.groups.len() + 1 > MAX_GROUPS;
            self.close(func, env, |_| std::mem::take(&mut excess));
            let mut members = self.spare.pop().unwrap_or_default();
            // Stores that are yet to move down may come to stand below this load, and so in the way of the next.
            let pending = self.groups.iter().filter(|group| !is_store && group.is_store);
            let near = pending.clone().filter(|group| is_near(group)).flat_map(|group| &group.members);
            members.extend(near.map(|&it| Member { is_candidate: false, ..it }));
            let far = pending.filter(|group| may_cross(group)).flat_map(|group| &group.members);
            let crossed = far.map(|it| it.class).collect();
            members.push(member);
            self.groups.push(Group { region, is_store, kind: access.kind, members, crossed });
        }
    }

    fn close(&mut self, func: &mut Function, env: &Env, mut should_close: impl FnMut(&Group) -> bool) {
        for mut group in self.groups.extract_if(.., |group| should_close(group)) {
            if group.members.len() > 1 {
                group.join_runs(func, env);
            }
            group.members.clear();
            self.spare.push(group.members);
        }
    }
}

impl Group {
    fn join_runs(&mut self, func: &mut Function, env: &Env) {
        self.members.retain(|member| member.is_candidate);
        self.members.sort_unstable_by_key(|member| (member.bytes, member.offset));
        let Some(&most_aligned) = self.members.iter().max_by_key(|member| member.align) else { return };
        let mut rest = &self.members[..];
        while let [first, ..] = rest {
            let align = first
                .align
                .max(most_aligned.align.at(first.offset.wrapping_sub(most_aligned.offset)))
                .max(self.named_align(env, first.offset));
            let follows = |&(index, member): &(usize, &Member)| {
                member.bytes == first.bytes
                    && member.offset.wrapping_sub(first.offset) == index as i64 * i64::from(first.bytes)
            };
            let fitting = (align.bytes().min(MAX_BYTES.into()) / u64::from(first.bytes)).max(1) as usize;
            if let Some(gap) = self.gap(func, env, rest, align) {
                self.join(func, &rest[..3], Some(gap));
                rest = &rest[3..];
                continue;
            }
            let count = 1 << rest.iter().enumerate().take(fitting).take_while(follows).count().ilog2();
            if count > 1 {
                self.join(func, &rest[..count], None);
            }
            rest = &rest[count..];
        }
    }

    /// Which of four values the first three of these loads leave out, if one load may read all four. Either a pragma says
    /// that it is not used, or it is in the same object and adds no race: nothing writes there, or the input has read it too.
    fn gap(&self, func: &Function, env: &Env, members: &[Member], align: Align) -> Option<usize> {
        let [first, middle, last, rest @ ..] = members else { return None };
        let size = i64::from(first.bytes);
        let is_at = |member: &Member, lane: i64| member.offset.wrapping_sub(first.offset) == lane * size;
        let (_, gap) = [([2, 3], 1), ([1, 3], 2), ([1, 2], 3)]
            .into_iter()
            .find(|it| is_at(middle, it.0[0]) && is_at(last, it.0[1]))?;
        let fits = !self.is_store
            && size <= 4
            && align.bytes() >= 4 * size as u64
            && [middle, last].iter().all(|it| it.bytes == first.bytes)
            && rest.first().is_none_or(|it| !is_at(it, gap as i64));
        let is_inside = if gap == 3 { func.flags(first.inst).has(Flags::FIRST_OF_FOUR) } else { size == 4 };
        let is_harmless = is_inside && (size < 4 || self.kind == AccessKind::Invariant);
        (fits && (is_harmless || self.region.space == Space::GLOBAL && env.can_mask_loads())).then_some(gap)
    }

    /// A slot can be given any alignment.
    fn named_align(&self, env: &Env, offset: i64) -> Align {
        match self.region.anchor {
            Anchor::Named(Base::Symbol(symbol)) => {
                env.module.variable(symbol).map_or(Align::ONE, |it| it.align.at(offset))
            }
            Anchor::Named(Base::Slot(_)) => Align::of(MAX_BYTES.into()).at(offset),
            _ => Align::ONE,
        }
    }

    fn join(&self, func: &mut Function, run: &[Member], gap: Option<usize>) {
        let by_rank = |member: &&Member| member.rank;
        let Some(&place) =
            (if self.is_store { run.iter().max_by_key(by_rank) } else { run.iter().min_by_key(by_rank) })
        else {
            return;
        };
        let total = run[0].bytes * gap.map_or(run.len() as u32, |_| 4);
        let access = Access { kind: self.kind, ..Access::aligned(Align::of(total.into())) };
        if let Anchor::Named(Base::Slot(slot)) = self.region.anchor
            && access.align.at(run[0].offset) == access.align
        {
            func.slots[slot].align = func.slots[slot].align.max(access.align);
        }
        let mut at = Cursor::before(func, place.inst);
        let own_address = at.arg(place.inst, 0);
        let address = at.offset(own_address, run[0].offset.wrapping_sub(place.offset));
        // Narrow values travel in words.
        let (lane, word) = (Type::int(8 * run[0].bytes), Type::int(8 * run[0].bytes.max(4).min(total)));
        if self.is_store {
            let mut args: SmallVec<[Value; 8]> = SmallVec::from_slice(&[address]);
            args.extend(run.chunks((word.bytes() / lane.bytes()) as usize).map(|members| {
                let value = |member: &Member| {
                    let stored = at.arg(member.inst, 1);
                    at.bitcast(stored, lane)
                };
                let lanes: SmallVec<[Value; 8]> = members.iter().map(value).collect();
                if let [only] = lanes[..] { only } else { at.value(Op::Pack, &lanes, word) }
            }));
            at.emit(Op::Store(access), &args, &[]);
        } else {
            let load = at.emit(Op::Load(access), &[address], &[word; 4][..(total / word.bytes()) as usize]);
            at.insts[load].flags = gap.map_or(Flags::NONE, |it| Flags::UNUSED_QUARTERS[it - 1]);
            let start = |member: &Member| member.offset.wrapping_sub(run[0].offset) as u32;
            for members in run.chunk_by(|a, b| start(a) / word.bytes() == start(b) / word.bytes()) {
                let place = (start(&members[0]) / word.bytes()) as usize;
                let loaded = at.results(load).nth(place).expect("the load covers its members");
                let source = if lane == word {
                    None
                } else {
                    Some(at.emit(Op::Unpack, &[loaded], &[lane; 4][..(word.bytes() / lane.bytes()) as usize]))
                };
                for member in members {
                    let index = (start(member) % word.bytes() / lane.bytes()) as usize;
                    let (old, bits) = (
                        at.result(member.inst),
                        source.and_then(|unpack| at.results(unpack).nth(index)).unwrap_or(loaded),
                    );
                    let ty = at.ty(old);
                    let new = at.bitcast(bits, ty);
                    at.replace(old, new);
                }
            }
        }
        run.iter().for_each(|member| func.remove(member.inst));
    }
}
