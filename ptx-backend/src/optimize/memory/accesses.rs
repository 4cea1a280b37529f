//! What each block does to memory, in order.

use std::ops::Range;

use ptx_ir::shorthand::Values;
use ptx_ir::{
    Access, AccessKind, Base, Block, Cfg, Effect, Flags, Function, Inst, Module, Op, Space, Table, Type, Value,
};

use super::alias::Location;
use super::objects::{Object, Objects};
use crate::env::Env;
use crate::symbols::math;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// Neither volatile nor atomic; likewise the next.
    Load(Location),
    Store(Location),
    /// By a copy or a fill.
    Read(Location),
    Write(Location),
    /// It may read anything that is not private.
    ReadAny,
    /// A call, a barrier, a fence, assembly, or a volatile or atomic access, after which anything that is not private
    /// may have changed. It may also write this place.
    Synchronize(Option<Location>),
}

/// The type and the number of the values that a load or a store moves.
pub(crate) fn moved(func: &Function, inst: Inst) -> (Type, u64) {
    match func.op(inst) {
        Op::Load(_) => (func.ty(func.result(inst)), func.results(inst).len() as u64),
        _ => (func.ty(func.args(inst)[1]), func.args(inst).len() as u64 - 1),
    }
}

pub(crate) fn moved_values(func: &Function, access: Inst) -> Values {
    func.results(access).chain(func.args(access)[1..].iter().map(|&value| func.resolve(value))).collect()
}

#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub inst: Inst,
    pub action: Action,
}

impl Touch {
    pub fn may_write(&self, place: &Location, module: &Module) -> bool {
        match &self.action {
            Action::Store(own) | Action::Write(own) => own.may_meet(place, module),
            Action::Synchronize(own) => !place.is_private() || own.is_some_and(|own| own.may_meet(place, module)),
            _ => false,
        }
    }

    /// For a place whose address is the same in each trip of the loops around the touch.
    pub fn is_beside(&self, place: &Location, func: &Function) -> bool {
        matches!(self.action, Action::Load(own) | Action::Store(own) if own.is_in_other_element(place, func))
    }

    pub fn may_read(&self, place: &Location, module: &Module) -> bool {
        match &self.action {
            Action::Load(own) | Action::Read(own) => own.may_meet(place, module),
            Action::ReadAny => !place.is_private(),
            Action::Synchronize(_) => self.may_write(place, module),
            _ => false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Accesses {
    pub objects: Objects,
    pub touches: Vec<Touch>,
    blocks: Table<Block, Range<u32>>,
    /// By the number of a parameter, whether something is written through a pointer that is known to come from it.
    written_params: Vec<bool>,
    is_kernel: bool,
}

impl Accesses {
    pub fn compute(&mut self, func: &Function, env: &Env, cfg: &Cfg) {
        self.objects.compute(func, env, cfg);
        self.touches.clear();
        self.blocks.reset(func.block_count(), 0..0);
        self.written_params.clear();
        self.written_params.resize(env.module.signature(env.declaration(func).signature).params.len(), false);
        self.is_kernel = env.attributes(func).kernel;
        for &block in &cfg.order {
            let start = self.touches.len() as u32;
            func.insts_of(block)
                .filter(|&inst| func.op(inst).effect() != Effect::None)
                .for_each(|it| self.add(func, env, it));
            self.blocks[block] = start..self.touches.len() as u32;
        }
    }

    /// Where the touches of a block are; nowhere for one that is newer than the analysis.
    pub fn range(&self, block: Block) -> Range<usize> {
        self.blocks.get(block).map_or(0..0, |range| range.start as usize..range.end as usize)
    }

    pub fn of(&self, block: Block) -> &[Touch] {
        &self.touches[self.range(block)]
    }

    /// Whether nothing writes an object while the function runs.
    pub fn is_constant(&self, module: &Module, object: Object) -> bool {
        match object {
            Object::Named(Base::Symbol(symbol)) => module.variable(symbol).is_some_and(|it| it.constant),
            // Other threads may run other functions, but not another kernel.
            Object::Exclusive(_) if !self.is_kernel => false,
            Object::ByValue(number) | Object::Exclusive(number) => {
                !self.written_params[number as usize] && !self.objects.escapes(object)
            }
            _ => false,
        }
    }

    /// Whether a load gives the same whenever it runs.
    pub fn is_invariant(&self, module: &Module, access: Access, place: &Location) -> bool {
        access.kind == AccessKind::Invariant
            || place.region.space == Space::CONST
            || self.is_constant(module, place.region.object)
    }

    /// What a caller sees of the function: its own slots and constants do not count.
    pub fn effect_for_callers(&self, func: &Function, module: &Module) -> Effect {
        // A shuffle or a read of the clock is no touch, and yet no two calls of it are alike.
        if func.all_insts().any(|inst| matches!(func.op(inst), Op::Intrinsic(_, Effect::Pinned))) {
            return Effect::Writes;
        }
        let is_own =
            |place: &Location| matches!(place.region.object, Object::Named(Base::Slot(_))) && place.is_private();
        let is_math = math::is_function(module, func.symbol);
        let is_constant = |place: &Location| match place.region.object {
            object @ Object::Named(Base::Symbol(symbol)) => {
                self.is_constant(module, object) || is_math && math::is_table(module, symbol)
            }
            object => matches!(object, Object::Named(Base::Table(_))),
        };
        let mut effect = Effect::None;
        for touch in &self.touches {
            match &touch.action {
                Action::Load(place) | Action::Read(place) if is_own(place) || is_constant(place) => {}
                Action::Store(place) | Action::Write(place) if is_own(place) => {}
                Action::Load(_) | Action::Read(_) | Action::ReadAny => effect = Effect::Reads,
                _ => return Effect::Writes,
            }
        }
        effect
    }

    fn add(&mut self, func: &Function, env: &Env, inst: Inst) {
        let (op, args) = (func.op(inst), func.args(inst));
        let at = |index: usize, bytes: Option<u32>| Location::of(func, env, &self.objects, args[index], bytes);
        let place = |access: Access, values: &mut dyn Iterator<Item = Value>| Location {
            class: access.class,
            ..at(0, Some(values.map(|value| func.ty(value).bytes()).sum()))
        };
        let length = || func.bits(args[2]).and_then(|bytes| u32::try_from(bytes).ok());
        let is_volatile = func.flags(inst).has(Flags::VOLATILE);
        let (first, second) = match op {
            Op::Load(access) if access.is_plain() => (Action::Load(place(access, &mut func.results(inst))), None),
            Op::Store(access) if access.is_plain() => {
                (Action::Store(place(access, &mut args[1..].iter().copied())), None)
            }
            Op::MemCopy(..) | Op::MemMove(..) if is_volatile => {
                (Action::Synchronize(Some(at(1, None))), Some(Action::Synchronize(Some(at(0, None)))))
            }
            Op::MemCopy(..) | Op::MemMove(..) => (Action::Read(at(1, length())), Some(Action::Write(at(0, length())))),
            Op::MemSet(_) if !is_volatile => (Action::Write(at(0, length())), None),
            Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) | Op::MemSet(_) => {
                (Action::Synchronize(Some(at(0, None))), None)
            }
            Op::Call(_) => match env.effect_of_call(func, inst) {
                Effect::None => return,
                Effect::Reads => (Action::ReadAny, None),
                _ => (Action::Synchronize(None), None),
            },
            _ if op.effect() == Effect::Reads => (Action::ReadAny, None),
            _ if op.effect() == Effect::Writes => (Action::Synchronize(None), None),
            _ => return,
        };
        for action in std::iter::once(first).chain(second) {
            if let Action::Store(place) | Action::Write(place) | Action::Synchronize(Some(place)) = action
                && let Object::ByValue(number) | Object::Exclusive(number) = place.region.object
            {
                self.written_params[number as usize] = true;
            }
            self.touches.push(Touch { inst, action });
        }
    }
}
