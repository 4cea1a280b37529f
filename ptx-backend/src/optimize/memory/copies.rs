//! Lets the readers of a slot read what it was copied from, if that is all that writes it and the source never changes.
//!
//! A large `byval` parameter that is handed on to an inlined function then stays in parameter space.

use ptx_ir::{Align, Base, Cursor, Def, Entity, Function, Inst, Op, Slot, Table, Type, Value};

use super::accesses::{Accesses, Action};
use super::alias::Anchor;
use super::objects::{Object, declared_params};
use crate::env::Env;
use crate::optimize::Changes;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Writers {
    None,
    Copy(Inst),
    Others,
}

pub(crate) fn run(func: &mut Function, env: &Env, accesses: &Accesses) -> Changes {
    let mut writers: Table<Slot, Writers> = Table::filled(func.slots.len(), Writers::None);
    for touch in &accesses.touches {
        if let Action::Store(place) | Action::Write(place) | Action::Synchronize(Some(place)) = touch.action
            && let Object::Named(Base::Slot(slot)) = place.region.object
        {
            let is_whole = place.region.anchor == Anchor::Named(Base::Slot(slot))
                && (place.offset, place.bytes.map(u64::from)) == (0, Some(func.slots[slot].size));
            let is_copy = is_whole && place.is_private() && matches!(func.op(touch.inst), Op::MemCopy(..));
            writers[slot] =
                if is_copy && writers[slot] == Writers::None { Writers::Copy(touch.inst) } else { Writers::Others };
        }
    }
    let source = |(slot, writers): (Slot, &Writers)| match *writers {
        Writers::Copy(copy) => {
            constant_source(func, env, accesses, copy).filter(|it| it.align >= func.slots[slot].align)
        }
        _ => None,
    };
    let sources: Vec<Option<Source>> = writers.entries().map(source).collect();
    if sources.iter().all(Option::is_none) {
        return Changes::NONE;
    }
    for &inst in accesses.objects.users() {
        for index in 0..func.args(inst).len() {
            let pointer = func.arg(inst, index);
            let Def::Address(Base::Slot(slot), offset) = func.def(pointer) else { continue };
            let Some(source) = sources[slot.index()] else { continue };
            if matches!(func.op(inst), Op::LifeStart | Op::LifeEnd) || writers[slot] == Writers::Copy(inst) {
                func.remove(inst);
                break;
            }
            let place = if func.is_phi(inst) { func.last(func.targets(inst)[index]) } else { None };
            func.args_mut(inst)[index] =
                Cursor::before(func, place.unwrap_or(inst)).offset(source.base, source.offset + offset);
        }
    }
    Changes::VALUES | Changes::ACCESSES
}

/// An address that is at hand in the whole function.
#[derive(Clone, Copy)]
struct Source {
    base: Value,
    offset: i64,
    align: Align,
}

fn constant_source(func: &Function, env: &Env, accesses: &Accesses, copy: Inst) -> Option<Source> {
    let (to, from) = (func.arg(copy, 0), func.arg(copy, 1));
    let object = accesses.objects.origin(func, env, from).object;
    // Each address of the slot must be of the type that takes its place.
    let is_generic = |&inst: &Inst| {
        let has_other_type = |&arg: &Value| func.ty(arg) != Type::PTR && same_slot(func, arg, to);
        matches!(func.op(inst), Op::LifeStart | Op::LifeEnd) || !func.args(inst).iter().any(has_other_type)
    };
    if !accesses.is_constant(env.module, object) || func.ty(from) != Type::PTR {
        return None;
    }
    let (base, offset, align) = match (object, super::alias::anchor(func, from)) {
        (Object::ByValue(number), (Anchor::Value(base), offset)) if func.producer(base).is_none() => {
            let (_, param) = declared_params(func, env).into_iter().find(|it| it.0 == number)?;
            (base, offset, param.align.unwrap_or(env.module.types.align(param.by_value?)).at(offset))
        }
        (Object::Named(Base::Symbol(symbol)), (Anchor::Named(_), offset)) => {
            (from, 0, env.module.variable(symbol)?.align.at(offset))
        }
        _ => return None,
    };
    accesses.objects.users().iter().all(is_generic).then_some(Source { base, offset, align })
}

fn same_slot(func: &Function, a: Value, b: Value) -> bool {
    matches!((func.def(a), func.def(b)), (Def::Address(x, _), Def::Address(y, _)) if x == y)
}
