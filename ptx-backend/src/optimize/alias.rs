//! Where an access goes, as far as that is plain from its address, and whether two accesses can meet.

use ptx_ir::{Base, Def, Function, Op, Space, Value};

use crate::env::Env;

/// How many additions are looked through to find the object behind an address.
const MAX_STEPS: usize = 6;

/// What the constant offset of an address counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Named(Base),
    Value(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Object {
    /// A variable, a slot or a parameter.
    Named(Base),
    /// What a `noalias` parameter points to.
    Exclusive(u32),
    /// What another parameter points to.
    Argument,
    Unknown,
}

/// All the addresses that differ from one by a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub anchor: Anchor,
    pub space: Space,
    object: Object,
}

impl Region {
    /// The region of an address, and its offset there.
    pub fn of(func: &Function, env: &Env, address: Value) -> (Self, i64) {
        let constant_step = |inst| Some((func.arg(inst, 0), func.signed(func.arg(inst, 1))?));
        let sum = func.producer(address).filter(|&inst| func.op(inst) == Op::PtrAdd);
        let (anchor, offset) = match (func.def(address), sum.and_then(constant_step)) {
            (Def::Address(base, offset), _) => (Anchor::Named(base), offset),
            (_, Some((base, offset))) => (Anchor::Value(base), offset),
            _ => (Anchor::Value(address), 0),
        };
        (Self { anchor, space: func.ty(address).space(), object: object(func, env, address) }, offset)
    }

    pub fn may_meet(&self, other: &Self) -> bool {
        let is_window = |space: Space| matches!(space, Space::GENERIC | Space::CLUSTER);
        if self.space != other.space && !is_window(self.space) && !is_window(other.space) {
            return false;
        }
        match (self.object, other.object) {
            // Every `extern` shared array begins at the same address.
            (Object::Named(Base::Symbol(_)), Object::Named(Base::Symbol(_))) => true,
            (Object::Unknown, _) | (_, Object::Unknown) | (Object::Argument, Object::Argument) => true,
            (Object::Argument, Object::Named(base)) | (Object::Named(base), Object::Argument) => {
                matches!(base, Base::Symbol(_))
            }
            (a, b) => a == b,
        }
    }
}

fn object(func: &Function, env: &Env, mut address: Value) -> Object {
    for _ in 0..MAX_STEPS {
        let inst = match func.def(address) {
            Def::Address(base, _) => return Object::Named(base),
            Def::Inst(inst) => inst,
            _ => break,
        };
        match (func.op(inst), func.args(inst).first().map(|&arg| func.def(arg))) {
            (Op::PtrAdd | Op::SpaceCast, _) => address = func.arg(inst, 0),
            (Op::Load(_), Some(Def::Address(Base::Param(number), 0))) => {
                let param = env.module.signature(env.declaration(func).signature).params.get(number as usize);
                let is_exclusive = param.is_some_and(|param| param.no_alias && param.by_value.is_none());
                return if is_exclusive { Object::Exclusive(number) } else { Object::Argument };
            }
            _ => break,
        }
    }
    Object::Unknown
}
