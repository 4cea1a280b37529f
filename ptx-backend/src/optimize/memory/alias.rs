//! Where an access goes, and whether two accesses can meet.

use ptx_ir::{AliasClass, Base, Def, Function, Module, Op, Space, Type, Value};

use super::objects::{Object, Objects, Origin};
use crate::env::Env;

/// How many additions are looked through to find the object behind an address.
const MAX_STEPS: usize = 6;

/// What the constant offset of an address counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Named(Base),
    Value(Value),
}

/// All the addresses that differ from one by a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub anchor: Anchor,
    pub space: Space,
    pub object: Object,
    /// Whether a pointer of unknown origin may point there.
    pub escapes: bool,
}

/// The anchor of an address, and its offset from there.
pub(crate) fn anchor(func: &Function, address: Value) -> (Anchor, i64) {
    let constant_step = |inst| Some((func.arg(inst, 0), func.signed(func.arg(inst, 1))?));
    let sum = func.producer(address).filter(|&inst| func.op(inst) == Op::PtrAdd);
    match (func.def(address), sum.and_then(constant_step)) {
        (Def::Address(base, offset), _) => (Anchor::Named(base), offset),
        (_, Some((base, offset))) => (Anchor::Value(base), offset),
        _ => (Anchor::Value(address), 0),
    }
}

impl Region {
    /// The region of an address and its offset there, as far as that is plain once the calling convention is applied.
    pub fn of(func: &Function, env: &Env, address: Value) -> (Self, i64) {
        let (anchor, offset) = anchor(func, address);
        (Self { anchor, space: func.ty(address).space(), object: object(func, env, address), escapes: true }, offset)
    }

    pub fn may_meet(&self, other: &Self, module: &Module) -> bool {
        use Object::*;
        let is_window = |space: Space| matches!(space, Space::GENERIC | Space::CLUSTER);
        if self.space != other.space && !is_window(self.space) && !is_window(other.space) {
            return false;
        }
        match (self.object, other.object) {
            // Every `extern` shared array begins at the same address.
            (Named(Base::Symbol(a)), Named(Base::Symbol(b))) => {
                a == b || !module.symbols[a].defined && !module.symbols[b].defined
            }
            (Unknown, _) => other.escapes,
            (_, Unknown) => self.escapes,
            (Argument(_), Argument(_) | Named(Base::Symbol(_))) | (Named(Base::Symbol(_)), Argument(_)) => true,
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
                return if is_exclusive { Object::Exclusive(number) } else { Object::Argument(number) };
            }
            _ => break,
        }
    }
    Object::Unknown
}

/// The bytes that an instruction reads or writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    pub region: Region,
    pub offset: i64,
    /// `None` for any number.
    pub bytes: Option<u32>,
    pub class: AliasClass,
}

/// The one at `array + (zext(index + added) << scale)`.
struct Element {
    array: Value,
    index: Value,
    added: i64,
    scale: u64,
}

impl Location {
    pub fn of(func: &Function, env: &Env, objects: &Objects, address: Value, bytes: Option<u32>) -> Self {
        let ((anchor, offset), Origin { object, space }) = (anchor(func, address), objects.origin(func, env, address));
        let region = Region { anchor, space, object, escapes: objects.escapes(object) };
        Self { region, offset, bytes, class: AliasClass::ANY }
    }

    /// A value that anchors both must be the same each time: they are in one trip of any loop that defines it.
    pub fn may_meet(&self, other: &Self, module: &Module) -> bool {
        if self.region.anchor != other.region.anchor {
            return self.region.may_meet(&other.region, module)
                && module.alias_classes.may_meet(self.class, other.class);
        }
        let ends_before = |a: &Self, b: &Self| {
            a.bytes.is_some_and(|bytes| (i64::from(bytes)..1 << 31).contains(&b.offset.wrapping_sub(a.offset)))
        };
        !ends_before(self, other) && !ends_before(other, self)
    }

    /// Whether the two are in different elements of an array, by `unsigned` indices that differ by a constant. Such a
    /// sum may wrap, so the addresses share no anchor. What one is computed from must be the same for the other.
    pub fn is_in_other_element(&self, other: &Self, func: &Function) -> bool {
        let Some((own, its)) = self.element(func).zip(other.element(func)) else { return false };
        // Short pointers wrap at 32 bits.
        let distance = own.added.abs_diff(its.added) << own.scale;
        (own.array, own.index, own.scale) == (its.array, its.index, its.scale) && (1..1 << 31).contains(&distance)
    }

    fn element(&self, func: &Function) -> Option<Element> {
        let Anchor::Value(address) = self.region.anchor else { return None };
        let made_by = |value: Value, op: Op| func.producer(value).filter(|&inst| func.op(inst) == op);
        let sum = made_by(address, Op::PtrAdd)?;
        let (wide, scale) = match made_by(func.arg(sum, 1), Op::Shl) {
            Some(shift) => (func.arg(shift, 0), func.bits(func.arg(shift, 1)).filter(|&it| it < 16)?),
            None => (func.arg(sum, 1), 0),
        };
        let narrow = Some(func.arg(made_by(wide, Op::ZExt)?, 0)).filter(|&it| func.ty(it) == Type::I32)?;
        let (index, added) = func.plus_constant(narrow);
        let is_inside = (0..=(1 << scale) - i64::from(self.bytes?)).contains(&self.offset);
        is_inside.then_some(Element { array: func.arg(sum, 0), index, added, scale })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.region.anchor, self.offset, self.bytes) == (other.region.anchor, other.offset, other.bytes)
            && self.bytes.is_some()
    }

    /// Whether only this thread can reach it, and only through the pointers that are known.
    pub fn is_private(&self) -> bool {
        !self.region.escapes && !matches!(self.region.object, Object::Exclusive(_))
    }
}
