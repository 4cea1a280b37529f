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
    if !writers.iter().any(|it| matches!(it, Writers::Copy(_))) {
        return Changes::NONE;
    }
    accesses.objects.users().iter().for_each(|&inst| keep_slots_told_apart(func, env, accesses, inst, &mut writers));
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

/// A slot stays where an instruction could tell it from its source: by its space, or by a pointer to something else.
fn keep_slots_told_apart(
    func: &Function,
    env: &Env,
    accesses: &Accesses,
    inst: Inst,
    writers: &mut Table<Slot, Writers>,
) {
    let object = |pointer: Value| accesses.objects.origin(func, env, pointer).object;
    for &arg in func.args(inst).iter().filter(|&&arg| func.ty(arg).is_ptr()) {
        let own @ Object::Named(Base::Slot(slot)) = object(arg) else { continue };
        let tells_apart = match func.op(inst) {
            Op::LifeStart | Op::LifeEnd => false,
            Op::SpaceCast | Op::IsLocal => true,
            Op::ICmp(_) => func.args(inst).iter().any(|&it| object(it) != own && func.bits(it) != Some(0)),
            _ => func.ty(arg) != Type::PTR,
        };
        if tells_apart {
            writers[slot] = Writers::Others;
        }
    }
}

/// An address that is at hand in the whole function.
#[derive(Clone, Copy)]
struct Source {
    base: Value,
    offset: i64,
    align: Align,
}

fn constant_source(func: &Function, env: &Env, accesses: &Accesses, copy: Inst) -> Option<Source> {
    let from = func.arg(copy, 1);
    let object = accesses.objects.origin(func, env, from).object;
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
    Some(Source { base, offset, align })
}
