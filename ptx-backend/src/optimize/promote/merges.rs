//! Turns a phi of a few fixed addresses in slots into selections by flags, which `choices` can then split.
//!
//! A reference that is chosen by `a || b` gives such a phi.

use ptx_ir::{Cursor, Function, Inst, Op, Type, Value};
use smallvec::SmallVec;

use crate::optimize::flow::Flow;

const MAX_ADDRESSES: usize = 3;
/// Of the phis and the selections that lead to one phi, with their operands.
const MAX_VALUES: u32 = 12;

type Addresses = SmallVec<[Value; 4]>;

/// Whether there was any.
pub(super) fn to_selections(func: &mut Function, flow: &Flow) -> bool {
    let phis: Vec<Inst> = flow.cfg.order.iter().rev().flat_map(|&block| func.phis(block)).collect();
    let mut has_changed = false;
    for phi in phis {
        let (merged, mut addresses) = (func.result(phi), Addresses::new());
        if !func.ty(merged).is_ptr() || gather(func, merged, &mut addresses, &mut 0).is_none() {
            continue;
        }
        let (Some(block), Some(mut chosen)) = (func.block_of(phi), addresses.pop()) else { continue };
        let flags: Addresses = addresses.iter().map(|&address| is_address(func, merged, address)).collect();
        let body = func.seek_after_phis(block).expect("a block ends in a terminator");
        let mut at = Cursor::before(func, body);
        for (flag, address) in flags.into_iter().zip(addresses) {
            chosen = at.select(flag, address, chosen);
        }
        at.replace_inst(phi, chosen);
        has_changed = true;
    }
    func.settle();
    has_changed
}

/// Where the operands begin that an instruction chooses from.
fn first_choice(func: &Function, inst: Inst) -> Option<usize> {
    matches!(func.op(inst), Op::Phi | Op::Select).then(|| usize::from(func.op(inst) == Op::Select))
}

/// `None` if the value may be anything else. A cycle runs into the limit.
fn gather(func: &Function, value: Value, addresses: &mut Addresses, seen: &mut u32) -> Option<()> {
    let value = func.resolve(value);
    *seen += 1;
    if func.is_slot_address(value) {
        addresses.extend((!addresses.contains(&value)).then_some(value));
        return (addresses.len() <= MAX_ADDRESSES && *seen <= MAX_VALUES).then_some(());
    }
    let inst = func.producer(value).filter(|_| *seen <= MAX_VALUES)?;
    func.args(inst)[first_choice(func, inst)?..].iter().try_for_each(|&arg| gather(func, arg, addresses, seen))
}

/// The same phis and selections, of whether the value is this address.
fn is_address(func: &mut Function, value: Value, address: Value) -> Value {
    let value = func.resolve(value);
    let Some(inst) = func.producer(value) else { return func.int(Type::I1, (value == address).into()) };
    let (twin, block) = (func.duplicate(inst), func.block_of(inst).expect("it is in a block"));
    func.set_type(func.result(twin), Type::I1);
    func.insert(twin, block, Some(inst));
    for index in first_choice(func, inst).expect("it has been gathered")..func.args(inst).len() {
        func.args_mut(twin)[index] = is_address(func, func.arg(inst, index), address);
    }
    func.result(twin)
}
