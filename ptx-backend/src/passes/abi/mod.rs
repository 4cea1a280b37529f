//! Applies the calling convention: parameters, arguments and results become accesses to parameter space.
//!
//! They are then ordinary loads and stores, which later passes legalise, merge and vectorise like any others.

mod asm;
mod by_value;
mod layout;

pub(crate) use asm::{Constraint, Constraints};
pub(crate) use layout::{Layout, Passing};

use smallvec::SmallVec;

use super::Env;
use crate::fault::{Pos, Result, bail};
use crate::ir::{
    Access, AccessKind, Align, Base, Cursor, Def, Function, Inst, Op, Origin, Param, Part, Signature, SlotData, Space,
    Type, Types, Value,
};

/// Arguments are copied without a loop, since nothing may branch between them and their call.
const MAX_ARGUMENT_BYTES: u64 = 1 << 20;

type Values = SmallVec<[Value; 8]>;

/// Whether it made copies to or from the stack, which the optimiser may remove.
pub(crate) fn run(func: &mut Function, env: &Env) -> Result<bool> {
    let declaration = env.declaration(func);
    let (signature, kernel) = (env.module.signature(declaration.signature), declaration.attributes.kernel);
    let (layout, types) = (Layout::of(env.module, declaration.signature, kernel), &env.module.types);
    let pos = env.module.symbols[func.symbol].pos;
    if kernel && signature.result.ty != Type::VOID {
        bail!(pos, "a kernel cannot return a value");
    }
    if kernel && signature.variadic_after.is_some() {
        bail!(pos, "a kernel cannot be variadic");
    }

    check_sizes(types, &signature.params, pos)?;

    let (slots, mut copies_arguments) = (func.slots.len(), false);
    for index in 0..func.layout.len() {
        let mut next = func.first(func.layout[index]);
        while let Some(inst) = next {
            next = func.next(inst);
            match func.op(inst) {
                Op::Call(signature) => {
                    copies_arguments |= env.module.signature(signature).params.iter().any(|it| it.by_value.is_some());
                    lower_call(func, env, inst, signature)?;
                }
                Op::Asm(asm) => asm::fit_operands(func, inst, &env.module.asms[asm])?,
                Op::Return => {
                    let values = Values::from_slice(func.args(inst));
                    if let Some(passing) = layout.result {
                        write(
                            &mut Cursor::before(func, inst),
                            types,
                            &signature.result,
                            passing,
                            Base::Result,
                            &mut values.into_iter(),
                        );
                    }
                    func.set_args(inst, &[]);
                }
                Op::VaStart => {
                    let Some(fixed) = signature.variadic_after else {
                        bail!(func.pos(inst), "`va_start` is in a function that is not variadic")
                    };
                    let (list, mut at) = (func.arg(inst, 0), Cursor::before(func, inst));
                    let buffer =
                        load_part(&mut at, Base::Param(fixed), Part { offset: 0, ty: Type::PTR }, Type::PTR.align());
                    at.store(list, buffer, Access::aligned(Type::PTR.align()));
                    func.remove(inst);
                }
                _ => {}
            }
        }
    }

    let mut params = std::mem::take(&mut func.params).into_iter();
    let mut by_value = Vec::new();
    let mut at = Cursor::at_start(func, func.entry(), Origin { pos, line: None });
    for (number, (param, &passing)) in (0..).zip(signature.params.iter().zip(&layout.params)) {
        match (param.by_value, passing) {
            (Some(_), _) => {
                by_value.extend(params.next().map(|pointer| by_value::Parameter { number, pointer, param, passing }))
            }
            (None, Some(passing)) => read(&mut at, types, param.ty, passing, Base::Param(number), &mut params),
            (None, None) => {}
        }
    }
    func.settle();
    by_value::place(func, env, &by_value);
    Ok(copies_arguments || func.slots.len() > slots)
}

fn check_sizes(types: &Types, params: &[Param], pos: Pos) -> Result<()> {
    if params.iter().filter_map(|param| param.by_value).any(|pointee| types.size(pointee) > MAX_ARGUMENT_BYTES) {
        bail!(pos, "a `byval` argument has at most {MAX_ARGUMENT_BYTES} bytes");
    }
    Ok(())
}

fn load_part(at: &mut Cursor, base: Base, part: Part, align: Align) -> Value {
    let address = at.address(Type::ptr(Space::PARAM), base, part.offset as i64);
    let kind = if matches!(base, Base::Param(_)) { AccessKind::Invariant } else { AccessKind::Ordinary };
    at.load(part.ty, address, Access { kind, ..Access::aligned(align.at(part.offset as i64)) })
}

/// Loads a parameter or a returned value, and replaces the values of its parts.
fn read(
    at: &mut Cursor,
    types: &Types,
    ty: Type,
    passing: Passing,
    base: Base,
    values: &mut impl Iterator<Item = Value>,
) {
    types.for_each_part(ty, 0, &mut |part| {
        let loaded = match passing {
            Passing::Scalar(stored) => {
                let wide = load_part(at, base, Part { offset: 0, ty: stored }, stored.align());
                at.resize(wide, ty, false)
            }
            Passing::Bytes { align, .. } => load_part(at, base, part, align),
        };
        values.next().into_iter().for_each(|value| at.replace(value, loaded));
    });
}

/// Stores an argument or a result from the values of its parts.
fn write(
    at: &mut Cursor,
    types: &Types,
    param: &Param,
    passing: Passing,
    base: Base,
    values: &mut impl Iterator<Item = Value>,
) {
    let address = at.address(Type::ptr(Space::PARAM), base, 0);
    match passing {
        Passing::Scalar(stored) => {
            let Some(value) = values.next() else { return };
            let wide = at.resize(value, stored, param.sign_extend);
            at.store(address, wide, Access::aligned(stored.align()));
        }
        Passing::Bytes { align, .. } => store_value(at, types, param, (address, align), values),
    }
}

/// Stores a value's parts, or for `byval` what its pointer points to.
fn store_value(
    at: &mut Cursor,
    types: &Types,
    param: &Param,
    (to, align): (Value, Align),
    values: &mut impl Iterator<Item = Value>,
) {
    match param.by_value {
        Some(pointee) => {
            let from = values.next().map(|from| (from, param.align.unwrap_or(types.align(pointee))));
            from.into_iter().for_each(|from| copy_unrolled(at, (to, align), from, types.size(pointee)));
        }
        None => types.for_each_part(param.ty, 0, &mut |part| {
            let (address, access) = (at.offset(to, part.offset as i64), Access::aligned(align.at(part.offset as i64)));
            values.next().map(|value| at.store(address, value, access));
        }),
    }
}

fn copy_unrolled(at: &mut Cursor, (to, to_align): (Value, Align), (from, from_align): (Value, Align), size: u64) {
    let mut offset = 0;
    while offset < size as i64 {
        let bytes = from_align.min(to_align).bytes().min(8).min(1 << (size - offset as u64).ilog2());
        let (source, destination) = (at.offset(from, offset), at.offset(to, offset));
        let chunk = at.load(Type::int(8 * bytes as u32), source, Access::aligned(from_align.at(offset)));
        at.store(destination, chunk, Access::aligned(to_align.at(offset)));
        offset += bytes as i64;
    }
}

fn lower_call(func: &mut Function, env: &Env, call: Inst, written: Signature) -> Result<()> {
    let (module, callee, pos) = (env.module, func.arg(call, 0), func.pos(call));
    let (types, data) = (&module.types, module.signature(written));
    check_sizes(types, &data.params, pos)?;
    let (mut signature, mut layout) = (written, Layout::of(module, written, false));
    if let Def::Address(Base::Symbol(symbol), 0) = func.def(callee)
        && let Some(declaration) = module.declaration(symbol)
    {
        if declaration.attributes.kernel {
            bail!(pos, "the kernel `@{}` cannot be called", module.symbols[symbol].display_name());
        }
        // The callee's own attributes may raise an alignment.
        let declared = Layout::of(module, declaration.signature, false);
        if declared.has_sizes_of(&layout) {
            (signature, layout) = (declaration.signature, declared);
        }
    }

    let mut values = Values::from_slice(&func.args(call)[1..]).into_iter();
    let mut at = Cursor::before(func, call);
    let (fixed, extra) = data.params.split_at(data.variadic_after.map_or(data.params.len(), |fixed| fixed as usize));
    let start = at.emit(Op::CallStart(signature), &[], &[]);
    for (number, (param, passing)) in (0..).zip(fixed.iter().zip(&layout.params)) {
        match passing {
            Some(passing) => write(&mut at, types, param, *passing, Base::Argument(number), &mut values),
            None => drop(param.by_value.and_then(|_| values.next())),
        }
    }
    if data.variadic_after.is_some() {
        let buffer = pack_variadic(&mut Cursor::before(at.func, start), types, extra, &mut values);
        let base = Base::Argument(fixed.len() as u32);
        write(&mut at, types, &Param::of(Type::PTR), Passing::Scalar(Type::PTR), base, &mut std::iter::once(buffer));
    }
    at.emit(Op::Call(signature), &[callee], &[]);
    if let Some(passing) = layout.result {
        let mut results = at.results(call);
        read(&mut at, types, data.result.ty, passing, Base::Returned, &mut results);
    }
    at.emit(Op::CallEnd, &[], &[]);
    func.remove(call);
    Ok(())
}

/// The extra arguments of a variadic call lie on the stack, each at its own alignment.
fn pack_variadic(at: &mut Cursor, types: &Types, params: &[Param], values: &mut impl Iterator<Item = Value>) -> Value {
    if params.is_empty() {
        return at.zero(Type::PTR);
    }
    let slot = at.slots.push(SlotData { size: 0, align: Type::I64.align() });
    for param in params {
        let ty = param.by_value.unwrap_or(param.ty);
        let (SlotData { size, align: buffer_align }, align) = (at.slots[slot], types.align(ty));
        let offset = align.round_up(size);
        at.slots[slot] = SlotData { size: offset + types.size(ty), align: buffer_align.max(align) };
        let address = at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), offset as i64);
        store_value(at, types, param, (address, align), values);
    }
    at.address(Type::PTR, Base::Slot(slot), 0)
}
