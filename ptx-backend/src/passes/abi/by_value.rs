//! Gives each `byval` parameter its memory: the parameter itself where it is only read, and else a copy on the stack.

use super::Passing;
use crate::fault::{Result, bail};
use crate::ir::{Align, Base, Cursor, Function, Op, Origin, Param, SlotData, Space, Type, Value};
use crate::passes::Env;
use crate::passes::derived::{Derived, Usage};
use crate::target::Requirement;

pub(super) struct Parameter<'p> {
    pub number: u32,
    pub pointer: Value,
    pub param: &'p Param,
    pub passing: Option<Passing>,
}

pub(super) fn place(func: &mut Function, env: &Env, parameters: &[Parameter]) -> Result<()> {
    if parameters.is_empty() {
        return Ok(());
    }
    let kernel = env.attributes(func).kernel;
    let derived = Derived::find(func, parameters.len(), parameters.iter().map(|it| it.pointer).zip(0..));
    // The address of a device function's parameter is that of a copy which ptxas makes, in another space.
    let in_place = |root: usize| {
        parameters[root].passing.is_some() && derived.usages[root] <= if kernel { Usage::Indexed } else { Usage::Read }
    };
    let is_copied = |root: usize| {
        let Parameter { param, passing, .. } = parameters[root];
        let is_never_written = kernel && passing.is_some() && (param.grid_constant || param.read_only);
        !(in_place(root) || is_never_written && env.target.meets(Requirement::HAS_PARAM_ADDRESSES))
    };
    // A copy has no address in parameter space. As with llc, a cast to that space names the parameter itself.
    for (cast, root) in derived.casts_to(func, Space::PARAM).into_iter().filter(|&(_, root)| is_copied(root)) {
        let Parameter { number, pointer, passing, .. } = parameters[root];
        if !kernel || passing.is_none() || func.arg(cast, 0) != pointer {
            bail!(func.pos(cast), "this `byval` parameter is copied to the stack, which is not in parameter space");
        }
        let own = func.address(Type::ptr(Space::PARAM), Base::Param(number), 0);
        func.replace_inst(cast, own);
    }
    derived.move_to(func, Space::PARAM, in_place);

    let origin = Origin { pos: env.module.symbols[func.symbol].pos, line: None };
    let mut at = Cursor::at_start(func, func.entry(), origin);
    for (root, &Parameter { number, pointer, param, passing }) in parameters.iter().enumerate() {
        let own = at.address(Type::ptr(Space::PARAM), Base::Param(number), 0);
        let address = if in_place(root) {
            own
        } else if !is_copied(root) {
            at.address(Type::PTR, Base::Param(number), 0)
        } else {
            let (size, align) = passing.map_or((0, Align::ONE), |it| (it.size(), it.align()));
            let slot = at.slots.push(SlotData { size, align: align.max(param.align.unwrap_or_default()) });
            let local = at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0);
            copy(&mut at, local, own, size, align, kernel);
            at.address(Type::PTR, Base::Slot(slot), 0)
        };
        let wanted = at.ty(pointer);
        let address =
            if in_place(root) || wanted == Type::PTR { address } else { at.value(Op::SpaceCast, &[address], wanted) };
        at.replace(pointer, address);
    }
    func.settle();
    derived.fold_offsets(func);
    Ok(())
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
