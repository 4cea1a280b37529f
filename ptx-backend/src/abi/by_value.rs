//! Gives each `byval` parameter its memory: the parameter itself where it is only read, and else a copy on the stack.

use ptx_ir::analysis::derived::{Derived, Usage};
use ptx_ir::fault::{Result, bail};
use ptx_ir::{
    Align, Base, Cursor, Declaration, Def, Function, Inst, Op, OpKind, Origin, Param, SlotData, Space, Type, Value,
};

use super::{Passing, has_same_types};
use crate::env::Env;
use crate::target::Requirement;

pub(super) struct Parameter<'p> {
    pub number: u32,
    pub pointer: Value,
    pub param: &'p Param,
    pub passing: Option<Passing>,
    /// Whether the function and its callees have been found only to load from it.
    pub is_only_read: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    /// The parameter itself: every pointer into it is given parameter space.
    Moved,
    /// The parameter itself, through a pointer of the declared type.
    Addressed,
    Stack,
}

impl Parameter<'_> {
    fn home(&self, env: &Env, kernel: bool, usage: Usage) -> Home {
        let is_never_written = self.param.grid_constant || self.param.read_only || self.is_only_read;
        match (usage, self.param.ty.space()) {
            _ if self.passing.is_none() => Home::Stack,
            (Usage::Read, _) => Home::Moved,
            // The address of a device function's parameter is that of a copy which ptxas makes, in another space.
            _ if !kernel => Home::Stack,
            (Usage::Indexed, _) => Home::Moved,
            (_, Space::PARAM) => Home::Addressed,
            (_, Space::GENERIC) if is_never_written && env.target.meets(Requirement::HAS_PARAM_ADDRESSES) => {
                Home::Addressed
            }
            _ => Home::Stack,
        }
    }
}

/// A bit for each of the first values of a function's parameters, which is set if that is a pointer that the function
/// and its callees only load from. The calling convention is not yet applied.
pub(crate) fn only_read_params(func: &Function, env: &Env) -> u32 {
    let count = func.params.len().min(u32::BITS as usize);
    let pointers = || func.params.iter().copied().zip(0..count).filter(|it| func.ty(it.0) == Type::PTR);
    if pointers().next().is_none() {
        return 0;
    }
    let only_reads = |call: Inst, operand: usize| {
        let callee = func.symbol_at(func.arg(call, 0)).and_then(|it| env.module.declaration(it));
        let fits =
            |it: &&Declaration| matches!(func.op(call), Op::Call(own) if has_same_types(env.module, own, it.signature));
        let bit = operand.checked_sub(1).and_then(|index| 1u32.checked_shl(index as u32));
        callee.filter(fits).zip(bit).is_some_and(|(callee, bit)| callee.attributes.only_read_params & bit != 0)
    };
    let derived = Derived::find(func, count, &mut pointers(), &|_| false, &only_reads);
    pointers().filter(|it| derived.is_only_read(func, it.1)).fold(0, |bits, it| bits | 1 << it.1)
}

pub(super) fn place(func: &mut Function, env: &Env, parameters: &[Parameter]) -> Result<()> {
    if parameters.is_empty() {
        return Ok(());
    }
    let (kernel, pos) = (env.attributes(func).kernel, env.module.symbols[func.symbol].pos);
    let mut pointers = parameters.iter().map(|it| it.pointer).zip(0..);
    let is_passed = |root: usize| parameters[root].passing.is_some();
    let derived = Derived::find(func, parameters.len(), &mut pointers, &is_passed, &|_, _| false);
    let homes: Vec<Home> =
        parameters.iter().zip(&derived.usages).map(|(it, &usage)| it.home(env, kernel, usage)).collect();
    // A copy has no address in parameter space. As with llc, a cast to that space names the parameter itself.
    for (cast, root) in derived.casts_to(func, Space::PARAM).into_iter().filter(|&(_, root)| homes[root] == Home::Stack)
    {
        let Parameter { number, pointer, passing, .. } = parameters[root];
        if !kernel || passing.is_none() || func.arg(cast, 0) != pointer {
            bail!(func.pos(cast), "this `byval` parameter is copied to the stack, which is not in parameter space");
        }
        let own = func.address(Type::ptr(Space::PARAM), Base::Param(number), 0);
        func.replace_inst(cast, own);
    }
    derived.move_to(func, Space::PARAM, |root| homes[root] == Home::Moved);

    let mut at = Cursor::at_start(func, func.entry(), Origin { pos, line: None });
    for (&Parameter { number, pointer, param, passing, .. }, home) in parameters.iter().zip(homes) {
        let own = at.address(Type::ptr(Space::PARAM), Base::Param(number), 0);
        let address = match (home, param.ty.space()) {
            (Home::Moved, _) => own,
            (Home::Addressed, _) => at.address(param.ty, Base::Param(number), 0),
            (Home::Stack, Space::GENERIC | Space::LOCAL) => {
                let (size, align) = passing.map_or((0, Align::ONE), |it| (it.size(), it.align()));
                let slot = at.slots.push(SlotData { size, align: align.max(param.align.unwrap_or_default()) });
                let local = at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0);
                copy(&mut at, local, own, size, align, kernel);
                at.address(param.ty, Base::Slot(slot), 0)
            }
            (Home::Stack, Space(other)) => {
                bail!(pos, "a `byval` parameter is copied to the stack, which is not in address space {other}")
            }
        };
        at.replace(pointer, address);
    }
    func.settle();
    derived.fold_offsets(func);
    if !kernel {
        drop_stray_loads(func, parameters);
    }
    Ok(())
}

/// A load beyond a parameter is valid as long as it never runs, but ptxas crashes on it.
fn drop_stray_loads(func: &mut Function, parameters: &[Parameter]) {
    for load in func.insts_of_kind(OpKind::Load).collect::<Vec<Inst>>() {
        let Def::Address(Base::Param(number), offset) = func.def(func.arg(load, 0)) else { continue };
        let Ok(index) = parameters.binary_search_by_key(&number, |it| it.number) else { continue };
        let bytes: u64 = func.results(load).map(|it| u64::from(func.ty(it).bytes())).sum();
        if parameters[index].passing.is_some_and(|it| (offset as u64).saturating_add(bytes) > it.size()) {
            for result in func.results(load).collect::<Vec<Value>>() {
                let undefined = func.undef(func.ty(result));
                func.replace(result, undefined);
            }
            func.remove(load);
        }
    }
    func.settle();
}

/// A device function's parameter is copied piece by piece, since a loop would need its address.
fn copy(at: &mut Cursor, to: Value, from: Value, size: u64, align: Align, kernel: bool) {
    if kernel {
        let length = at.int(Type::I64, size);
        at.emit(Op::MemCopy(align, align), &[to, from, length], &[]);
    } else {
        super::copy_unrolled(at, (to, align), (from, align), size);
    }
}
