//! Which object each pointer points into, in which space, and whether a pointer of unknown origin can reach it.

use ptx_ir::{Base, Cfg, Def, Function, Inst, Op, Param, Slot, Space, Table, Type, Value};

use crate::env::Env;

/// Origins only ever get vaguer, and real code settles in two or three rounds.
const MAX_ROUNDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Object {
    /// A variable, a slot or a parameter.
    Named(Base),
    /// The function's own copy of the `byval` parameter of this number.
    ByValue(u32),
    /// What the `noalias` parameter of this number points to.
    Exclusive(u32),
    /// What another parameter points to.
    Argument(u32),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub object: Object,
    /// Generic if it is not known.
    pub space: Space,
}

#[derive(Default)]
pub(crate) struct Objects {
    /// `None` for what is not a pointer, or not yet reached.
    origins: Table<Value, Option<Origin>>,
    escaped_slots: Table<Slot, bool>,
    escaped_params: Vec<bool>,
    /// The instructions that take a pointer or make one, each after its operands but for phis.
    users: Vec<Inst>,
    /// Whether a pointer may be null though it has an origin.
    pub merges_null: bool,
}

/// The declared parameter, with its number, that each of a function's values is part of before the calling convention.
pub(crate) fn declared_params<'e>(func: &Function, env: &Env<'e>) -> Vec<(u32, &'e Param)> {
    let mut parts = Vec::new();
    for (number, param) in (0..).zip(&env.module.signature(env.declaration(func).signature).params) {
        env.module.types.for_each_part(param.ty, 0, &mut |_| parts.push((number, param)));
    }
    parts
}

impl Object {
    pub fn of_param(number: u32, param: &Param) -> Self {
        match param.by_value {
            Some(_) => Self::ByValue(number),
            None if param.no_alias => Self::Exclusive(number),
            None => Self::Argument(number),
        }
    }
}

impl Objects {
    /// The calling convention is not yet applied.
    pub fn compute(&mut self, func: &Function, env: &Env, cfg: &Cfg) {
        let params_are_global = env.attributes(func).kernel && !env.is_opencl();
        self.origins.reset(func.value_count(), None);
        self.escaped_slots.reset(func.slots.len(), false);
        let params = declared_params(func, env);
        self.merges_null = false;
        self.escaped_params.clear();
        self.escaped_params.resize(params.last().map_or(0, |last| last.0 as usize + 1), false);
        for (&value, (number, param)) in func.params.iter().zip(params).filter(|it| func.ty(*it.0).is_ptr()) {
            let is_global = params_are_global && param.by_value.is_none();
            let space = match func.ty(value) {
                Type::PTR if is_global => Space::GLOBAL,
                Type::PTR => func.pointer_param(number).space,
                ty => ty.space(),
            };
            self.origins[value] = Some(Origin { object: Object::of_param(number, param), space });
        }
        let mut users = std::mem::take(&mut self.users);
        users.clear();
        for &block in &cfg.order {
            users.extend(func.insts_of(block).filter(|&inst| func.involves(inst, |ty| ty.is_ptr())));
        }
        let may_loop = users.iter().any(|&inst| func.is_phi(inst));
        if !(0..MAX_ROUNDS).any(|_| !self.propagate(func, env, &users) || !may_loop) {
            users.iter().flat_map(|&inst| func.results(inst)).for_each(|result| self.origins[result] = None);
        }
        users.iter().for_each(|&inst| self.note_escapes(func, env, inst));
        self.users = users;
    }

    /// The instructions that take a pointer or make one, each after its operands but for phis.
    pub fn users(&self) -> &[Inst] {
        &self.users
    }

    pub fn origin(&self, func: &Function, env: &Env, pointer: Value) -> Origin {
        let unknown = Origin { object: Object::Unknown, space: func.ty(pointer).space() };
        self.reached(func, env, pointer).unwrap_or(unknown)
    }

    fn reached(&self, func: &Function, env: &Env, pointer: Value) -> Option<Origin> {
        match func.def(pointer) {
            Def::Address(base, _) => Some(Origin { object: Object::Named(base), space: env.home(base) }),
            // Nothing is accessed through these, so they agree with any other pointer that they are merged with.
            Def::Undef => None,
            Def::Bits(0) if func.ty(pointer).space() == Space::GENERIC => None,
            Def::Bits(_) => Some(Origin { object: Object::Unknown, space: func.ty(pointer).space() }),
            _ => *self.origins.get(pointer)?,
        }
    }

    /// Whether anything but the pointers that are known to point into an object can reach it.
    pub fn escapes(&self, object: Object) -> bool {
        match object {
            Object::Named(Base::Slot(slot)) => self.escaped_slots.get(slot).is_none_or(|&escaped| escaped),
            Object::ByValue(number) | Object::Exclusive(number) => self.escaped_params[number as usize],
            _ => true,
        }
    }

    /// Whether anything changed.
    fn propagate(&mut self, func: &Function, env: &Env, users: &[Inst]) -> bool {
        let mut changed = false;
        for &inst in users {
            let (op, args) = (func.op(inst), func.args(inst));
            for result in func.results(inst).filter(|&result| func.ty(result).is_ptr()) {
                let found = match op {
                    Op::Phi | Op::Select => {
                        let merged = &args[usize::from(op == Op::Select)..];
                        self.merges_null |= merged.iter().any(|&arg| func.bits(arg) == Some(0));
                        merged.iter().filter_map(|&arg| self.reached(func, env, arg)).reduce(meet)
                    }
                    Op::PtrAdd | Op::Freeze => Some(self.origin(func, env, args[0])),
                    Op::SpaceCast => Some(self.origin(func, env, args[0])).map(|from| match from.space {
                        Space::GENERIC => Origin { space: func.ty(result).space(), ..from },
                        _ => from,
                    }),
                    _ => Some(Origin { object: Object::Unknown, space: func.ty(result).space() }),
                };
                let known = self.origins[result];
                self.origins[result] = known.into_iter().chain(found).reduce(meet);
                changed |= self.origins[result] != known;
            }
        }
        changed
    }

    fn note_escapes(&mut self, func: &Function, env: &Env, inst: Inst) {
        for (index, &arg) in func.args(inst).iter().enumerate().filter(|&(_, &arg)| func.ty(arg).is_ptr()) {
            let object = self.origin(func, env, arg).object;
            let is_kept = match func.op(inst) {
                Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) | Op::MemSet(_) => index == 0,
                Op::MemCopy(..) | Op::MemMove(..) | Op::ICmp(_) | Op::IsLocal | Op::LifeStart | Op::LifeEnd => true,
                Op::PtrAdd | Op::SpaceCast | Op::Freeze | Op::Phi | Op::Select => {
                    self.origin(func, env, func.result(inst)).object == object
                }
                _ => false,
            };
            match object {
                _ if is_kept => {}
                Object::Named(Base::Slot(slot)) => self.escaped_slots[slot] = true,
                Object::ByValue(number) | Object::Exclusive(number) => self.escaped_params[number as usize] = true,
                _ => {}
            }
        }
    }
}

fn meet(a: Origin, b: Origin) -> Origin {
    Origin {
        object: if a.object == b.object { a.object } else { Object::Unknown },
        space: if a.space == b.space { a.space } else { Space::GENERIC },
    }
}
