//! Widens the pointers to which the data layout gives 32 bits, so that later passes know one kind of address.
//!
//! A pointer stays short where its bits show: in memory, in calls, in comparisons and as an integer. The upper half
//! of a widened one means nothing once a sum has wrapped. An access ignores it, and a cast to another space does not.

use ptx_ir::{Cursor, Def, Entity, Flags, Function, Inst, Module, Op, Origin, Param, Type, Value};
use smallvec::SmallVec;

pub(super) fn widen(module: &mut Module, functions: &mut [Function]) {
    if !module.types.layout.short_spaces.any() {
        return;
    }
    // The pointer of a `byval` argument is not passed.
    module.edit_signatures(|signature| {
        signature.params.iter_mut().filter(|it| it.by_value.is_some()).for_each(|it| it.ty = long(it.ty));
    });
    for func in functions.iter_mut().filter(|func| func.types().any(Type::is_short_ptr)) {
        widen_function(module, func);
    }
}

fn long(ty: Type) -> Type {
    if ty.is_short_ptr() { Type::ptr(ty.space()) } else { ty }
}

/// For each part of the parameters, whether it is passed as a short pointer.
fn short_parts(module: &Module, params: &[Param]) -> SmallVec<[bool; 16]> {
    let mut parts = SmallVec::new();
    params.iter().for_each(|it| module.types.for_each_part(it.ty, 0, &mut |part| parts.push(part.ty.is_short_ptr())));
    parts
}

/// Every value becomes long in place. Where a short one is made, a new value takes its place and is widened into it.
fn widen_function(module: &Module, func: &mut Function) {
    let insts: Vec<Inst> = func.all_insts().collect();
    let was_short: Vec<bool> = func.types().map(Type::is_short_ptr).collect();
    let is_free_sum = |&inst: &Inst| func.op(inst) == Op::PtrAdd && !func.flags(inst).has(Flags::EXACT);
    let may_wrap = insts.iter().any(|inst| is_free_sum(inst) && func.result_type(*inst).is_short_ptr());
    for value in (0..was_short.len()).filter(|&index| was_short[index]).map(Value::new) {
        let ty = long(func.ty(value));
        match func.def(value) {
            _ if func.is_replaced(value) => {}
            Def::Inst(_) | Def::Param(_) => func.set_type(value, ty),
            constant => {
                let wide = func.constant(ty, constant);
                func.replace(value, wide);
            }
        }
    }
    receive_params(module, func);
    for inst in insts {
        widen_inst(module, &mut Cursor::before(func, inst), inst, &was_short, may_wrap);
    }
    func.settle();
}

fn receive_params(module: &Module, func: &mut Function) {
    let Some(declaration) = module.declaration(func.symbol) else { return };
    let are_short = short_parts(module, &module.signature(declaration.signature).params);
    let mut at = Cursor::at_start(func, func.entry(), Origin { pos: module.symbols[func.symbol].pos, line: None });
    for (old, is_short) in std::mem::take(&mut at.params).into_iter().zip(are_short) {
        let ty = at.ty(old);
        let new = at.add_param(if is_short { Type::short_ptr(ty.space()) } else { ty });
        let wide = widened(&mut at, new);
        at.replace(old, wide);
    }
}

fn widen_inst(module: &Module, at: &mut Cursor, inst: Inst, was_short: &[bool], may_wrap: bool) {
    let op = at.op(inst);
    let mut args: SmallVec<[Value; 8]> = at.args(inst).into();
    let is_short = |value: &Value| was_short[value.index()];
    let mut are_short: SmallVec<[bool; 16]> = args.iter().map(is_short).collect();
    match op {
        Op::PtrAdd if at.ty(args[1]) != at.result_type(inst).as_int() => {
            args[1] = at.resize(args[1], Type::I64, true);
            return at.set_args(inst, &args);
        }
        Op::SpaceCast if may_wrap && are_short[0] && at.producer(at.resolve(args[0])).is_some() => {
            let short = shortened(at, args[0]);
            args[0] = widened(at, short);
            return at.set_args(inst, &args);
        }
        Op::Call(signature) => {
            are_short = short_parts(module, &module.signature(signature).params);
            are_short.insert(0, false);
        }
        Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) => are_short[0] = false,
        Op::Return | Op::ICmp(_) | Op::Bitcast | Op::Pack | Op::Unpack => {}
        _ => return,
    }
    for (arg, _) in args.iter_mut().zip(are_short).filter(|&(_, is_short)| is_short) {
        *arg = shortened(at, *arg);
    }
    let results = at.results(inst);
    if !results.clone().any(|result| is_short(&result)) {
        return at.set_args(inst, &args);
    }
    let type_of =
        |result: Value| if is_short(&result) { Type::short_ptr(at.ty(result).space()) } else { at.ty(result) };
    let types: SmallVec<[Type; 8]> = results.clone().map(type_of).collect();
    let new = at.emit(op, &args, &types);
    at.insts[new].flags = at.flags(inst);
    for (old, new) in results.zip(at.results(new)) {
        let wide = widened(at, new);
        at.replace(old, wide);
    }
    at.remove(inst);
}

fn shortened(at: &mut Cursor, pointer: Value) -> Value {
    let pointer = at.resolve(pointer);
    let space = at.ty(pointer).space();
    let bits = at.bitcast(pointer, Type::I64);
    let low = at.resize(bits, Type::I32, false);
    at.bitcast(low, Type::short_ptr(space))
}

fn widened(at: &mut Cursor, value: Value) -> Value {
    let ty = at.ty(value);
    if !ty.is_short_ptr() {
        return value;
    }
    let low = at.bitcast(value, Type::I32);
    let bits = at.resize(low, Type::I64, true);
    at.bitcast(bits, long(ty))
}
