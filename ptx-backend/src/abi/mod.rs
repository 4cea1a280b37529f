//! Applies the calling convention: parameters, arguments and results become accesses to parameter space.
//!
//! They are then ordinary loads and stores, which later passes legalise and merge like any others. What the register
//! convention puts in registers stays with the function, its returns and its calls, as integers of registers' sizes.

mod asm;
mod by_value;
mod calls;
mod convention;
mod layout;
mod param_space;
mod registers;

pub(crate) use asm::{Constraint, Constraints};
pub(crate) use convention::allows_several_results;
pub(crate) use layout::{Layout, Passing};
use param_space::{copy_unrolled, load_part};
use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{
    Access, Base, Cursor, Function, Inst, Module, Op, OpKind, Origin, Part, Signature, SignatureData, Space, Type,
    Value, Walk,
};
use registers::Transfer;
use smallvec::SmallVec;

use crate::env::Env;
use crate::options::Abi;
pub(crate) use by_value::only_read_params;

/// Arguments are copied without a loop, since nothing may branch between them and their call.
pub(super) const MAX_ARGUMENT_BYTES: u64 = 1 << 20;
const BUFFER_POINTER: Type = Type::ptr(Space::LOCAL);

type Values = SmallVec<[Value; 8]>;

/// The function that is being lowered, as its callers see it.
struct Callee<'c> {
    env: &'c Env<'c>,
    signature: &'c SignatureData,
    layout: Layout,
}

/// Whether it made copies to or from the stack, which the optimiser may remove.
pub(crate) fn run(func: &mut Function, env: &Env) -> Result<bool> {
    let (declaration, pos) = (env.declaration(func), env.module.symbols[func.symbol].pos);
    let (signature, kernel) = (env.module.signature(declaration.signature), declaration.attributes.kernel);
    if kernel && signature.result.ty != Type::VOID {
        bail!(Invalid: pos, "a kernel cannot return a value");
    }
    if kernel && signature.variadic_after.is_some() {
        bail!(Invalid: pos, "a kernel cannot be variadic");
    }
    check_signature(env, signature, pos)?;

    let callee = Callee { env, signature, layout: Layout::of(env, declaration.signature, kernel) };
    let (slots, mut copies_arguments) = (func.slots.len(), false);
    let may_lend = kernel && func.may_have(&[OpKind::Call]) && signature.params.iter().any(|it| it.by_value.is_some());
    let only_read = if may_lend { only_read_params(func, env) } else { 0 };
    let (buffer, by_value) = callee.receive_params(func, pos, only_read);
    let mut walk = func.may_have(&[OpKind::Call, OpKind::Asm, OpKind::VaStart]).then(Walk::default);
    let is_lowered = |op| matches!(op, Op::Call(_) | Op::Asm(..) | Op::VaStart);
    while let Some(inst) = walk.as_mut().and_then(|walk| walk.find(func, is_lowered)) {
        match func.op(inst) {
            Op::Call(signature) => {
                copies_arguments |= env.module.signature(signature).params.iter().any(|it| it.by_value.is_some());
                func.settle_args(inst);
                calls::lower(func, env, inst, signature)?;
            }
            Op::Asm(asm, _) => asm::fit_operands(func, inst, &env.module.asms[asm])?,
            _ => callee.start_variadic(func, inst)?,
        }
    }
    for index in 0..func.layout.len() {
        if let Some(inst) = func.last(func.layout[index]).filter(|&inst| func.op(inst) == Op::Return) {
            callee.send_result(func, inst, buffer);
        }
    }
    func.settle();
    by_value::place(func, env, &by_value)?;
    Ok(copies_arguments || func.slots.len() > slots)
}

fn check_signature(env: &Env, signature: &SignatureData, pos: Pos) -> Result<()> {
    if signature
        .params
        .iter()
        .filter_map(|param| param.by_value)
        .any(|pointee| env.module.types.size(pointee) > MAX_ARGUMENT_BYTES)
    {
        bail!(pos, "a `byval` argument has at most {MAX_ARGUMENT_BYTES} bytes");
    }
    if env.options.abi == Abi::Registers && signature.variadic_after.is_some() {
        bail!(pos, "the register convention has no variadic functions");
    }
    Ok(())
}

/// Whether two signatures differ at most in attributes.
pub(crate) fn has_same_types(module: &Module, a: Signature, b: Signature) -> bool {
    let types = |signature: Signature| {
        let data = module.signature(signature);
        std::iter::once(&data.result).chain(&data.params).map(|param| (param.ty, param.by_value))
    };
    types(a).eq(types(b))
}

impl<'c> Callee<'c> {
    /// Gives the address of the register convention's buffer, and the `byval` parameters that still need memory.
    fn receive_params(&self, func: &mut Function, pos: Pos, only_read: u32) -> (Value, Vec<by_value::Parameter<'c>>) {
        let (types, assignment) = (&self.env.module.types, &self.layout.registers);
        let count = func.params.len();
        let mut values = std::mem::take(&mut func.params).into_iter();
        let registers: Values = assignment.argument_registers().map(|(_, ty)| func.add_param(ty)).collect();
        let (mut registers, mut at) =
            (registers.into_iter(), Cursor::at_start(func, func.entry(), Origin { pos, line: None }));
        let buffer = match (assignment.buffer, assignment.buffer_register.and_then(|_| registers.next())) {
            (None, _) => at.placeholder(BUFFER_POINTER),
            (_, Some(address)) => at.bitcast(address, BUFFER_POINTER),
            (_, None) => load_pointer(&mut at, self.signature.params.len() as u32, BUFFER_POINTER),
        };
        if let Some(pieces) = &assignment.arguments {
            let mut transfer = Transfer { types, pieces: pieces.iter(), buffer };
            self.signature
                .params
                .iter()
                .for_each(|param| transfer.receive(&mut at, param, &mut values, &mut registers));
        }
        let mut by_value = Vec::new();
        for (number, (param, &passing)) in (0..).zip(self.signature.params.iter().zip(&self.layout.params)) {
            let is_only_read = only_read.checked_shr((count - values.len()) as u32).is_some_and(|it| it & 1 == 1);
            match (param.by_value, passing) {
                (Some(_), _) => by_value.extend(values.next().map(|pointer| by_value::Parameter {
                    number,
                    pointer,
                    param,
                    passing,
                    is_only_read,
                })),
                (None, Some(passing)) => {
                    param_space::read(&mut at, types, param.ty, passing, Base::Param(number), &mut values)
                }
                (None, None) => {}
            }
        }
        (buffer, by_value)
    }

    fn send_result(&self, func: &mut Function, inst: Inst, buffer: Value) {
        func.settle_args(inst);
        let (types, result) = (&self.env.module.types, &self.signature.result);
        let (mut values, mut registers) = (Values::from_slice(func.args(inst)).into_iter(), Values::new());
        let mut at = Cursor::before(func, inst);
        match self.layout.result {
            Some(passing) => param_space::write(&mut at, types, result, passing, Base::Result, &mut values),
            None => Transfer { types, pieces: self.layout.registers.results.iter(), buffer }.send(
                &mut at,
                result,
                &mut values,
                &mut registers,
            ),
        }
        func.set_args(inst, &registers);
    }

    fn start_variadic(&self, func: &mut Function, inst: Inst) -> Result<()> {
        let Some(fixed) = self.signature.variadic_after else {
            bail!(func.pos(inst), "`va_start` is in a function that is not variadic")
        };
        let (list, mut at) = (func.arg(inst, 0), Cursor::before(func, inst));
        let rest = load_pointer(&mut at, fixed, Type::PTR);
        at.store(list, rest, Access::aligned(Type::PTR.align()));
        func.remove(inst);
        Ok(())
    }
}

/// The hidden parameter that follows the declared ones.
fn load_pointer(at: &mut Cursor, number: u32, ty: Type) -> Value {
    load_part(at, Base::Param(number), Part { offset: 0, ty }, ty.align())
}
