//! The caller's side: `CallStart`, the arguments, the call, the result, `CallEnd`.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Base, Cursor, Function, Inst, Op, Param, Signature, SignatureData, SlotData, Space, Type, Types, Value};

use super::registers::Transfer;
use super::{BUFFER_POINTER, Layout, Passing, Values, check_signature, has_same_types, param_space};
use crate::env::Env;
use crate::options::Abi;

pub(super) fn lower(func: &mut Function, env: &Env, call: Inst, written: Signature) -> Result<()> {
    let written = with_omitted_attributes(func, env, call, written).unwrap_or(written);
    let (types, data) = (&env.module.types, env.module.signature(written));
    check_signature(env, data, func.pos(call))?;
    let (signature, layout) = settle_signature(func, env, call, written)?;
    let (fixed, extra) = data.params.split_at(data.variadic_after.map_or(data.params.len(), |fixed| fixed as usize));
    let (mut values, mut operands) =
        (Values::from_slice(&func.args(call)[1..]).into_iter(), Values::from_slice(&func.args(call)[..1]));

    let (mut at, assignment) = (Cursor::before(func, call), &layout.registers);
    let buffer = match assignment.buffer.map(|(size, align)| at.slots.push(SlotData { size, align })) {
        Some(slot) => at.address(BUFFER_POINTER, Base::Slot(slot), 0),
        None => at.undef(BUFFER_POINTER),
    };
    let start = at.emit(Op::CallStart(signature), &[], &[]);
    if let Some(pieces) = &assignment.arguments {
        operands.extend(assignment.buffer_register.map(|_| buffer));
        // The callee's attributes decided where a `byval` copy lies.
        let (mut transfer, declared) =
            (Transfer { types, pieces: pieces.iter(), buffer }, &env.module.signature(signature).params);
        declared.iter().for_each(|param| transfer.send(&mut at, param, &mut values, &mut operands));
    }
    for (number, (param, passing)) in (0..).zip(fixed.iter().zip(&layout.params)) {
        match passing {
            Some(passing) => param_space::write(&mut at, types, param, *passing, Base::Argument(number), &mut values),
            None => drop(param.by_value.and_then(|_| values.next())),
        }
    }
    let mut variadic_buffer = None;
    if layout.params.len() > fixed.len() {
        let hidden = if assignment.buffer.is_some() {
            buffer
        } else {
            *variadic_buffer.insert(pack_variadic(&mut Cursor::before(at.func, start), types, extra, &mut values))
        };
        let (ty, base) = (at.ty(hidden), Base::Argument(fixed.len() as u32));
        param_space::write(&mut at, types, &Param::of(ty), Passing::Scalar(ty), base, &mut std::iter::once(hidden));
    }

    let result_types: Vec<Type> = assignment.result_registers().map(|(_, ty)| ty).collect();
    let lowered = at.emit(Op::Call(signature), &operands, &result_types);
    let (mut results, mut registers) = (at.results(call), at.results(lowered));
    match layout.result {
        Some(passing) => param_space::read(&mut at, types, data.result.ty, passing, Base::Returned, &mut results),
        None => Transfer { types, pieces: assignment.results.iter(), buffer }.receive(
            &mut at,
            &data.result,
            &mut results,
            &mut registers,
        ),
    }
    at.emit(Op::CallEnd, &[], &[]);
    if let Some(buffer) = variadic_buffer.filter(|&buffer| at.is_slot_address(buffer)) {
        at.emit(Op::LifeEnd, &[buffer], &[]);
    }
    func.remove(call);
    Ok(())
}

/// The callee's signature, if the call has its types but leaves out a `byval` or a `signext`: llc applies those.
fn with_omitted_attributes(func: &Function, env: &Env, call: Inst, written: Signature) -> Option<Signature> {
    let declared = env.module.declaration(func.symbol_at(func.arg(call, 0))?)?.signature;
    let [ours, theirs] = [written, declared].map(|signature| env.module.signature(signature));
    let pairs = || ours.params.iter().zip(&theirs.params);
    let shape = |data: &SignatureData| (data.result.ty, data.params.len(), data.variadic_after);
    let omits =
        |(a, b): (&Param, &Param)| a.by_value.is_none() && b.by_value.is_some() || !a.sign_extend && b.sign_extend;
    (pairs().any(omits) && shape(ours) == shape(theirs) && pairs().all(|(a, b)| a.ty == b.ty)).then_some(declared)
}

/// The callee's own signature, whose attributes may raise an alignment, unless the call does not fit it.
fn settle_signature(func: &Function, env: &Env, call: Inst, written: Signature) -> Result<(Signature, Layout)> {
    let layout = Layout::of(env, written, false);
    let Some((symbol, declaration)) =
        func.symbol_at(func.arg(call, 0)).and_then(|it| Some((it, env.module.declaration(it)?)))
    else {
        return Ok((written, layout));
    };
    if declaration.attributes.kernel {
        bail!(Invalid: func.pos(call), "the kernel `@{}` cannot be called", env.module.symbols[symbol].display_name());
    }
    if declaration.signature == written {
        return Ok((written, layout));
    }
    let declared = Layout::of(env, declaration.signature, false);
    let fits = match env.options.abi {
        Abi::Standard => declared.has_sizes_of(&layout),
        Abi::Registers => has_same_types(env.module, declaration.signature, written),
    };
    Ok(if fits { (declaration.signature, declared.with_scalars_of(&layout)) } else { (written, layout) })
}

/// The extra arguments of a variadic call lie on the stack, each at its own alignment.
fn pack_variadic(at: &mut Cursor, types: &Types, params: &[Param], values: &mut impl Iterator<Item = Value>) -> Value {
    if params.is_empty() {
        return at.zero(Type::PTR);
    }
    let slot = at.slots.push(SlotData { size: 0, align: Type::I64.align() });
    let buffer = at.address(Type::PTR, Base::Slot(slot), 0);
    at.emit(Op::LifeStart, &[buffer], &[]);
    for param in params {
        let ty = param.by_value.unwrap_or(param.ty);
        let (SlotData { size, align: buffer_align }, align) = (at.slots[slot], types.align(ty));
        let offset = align.round_up(size);
        at.slots[slot] = SlotData { size: offset + types.size(ty), align: buffer_align.max(align) };
        let address = at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), offset as i64);
        param_space::store_value(at, types, param, (address, align), values);
    }
    buffer
}
