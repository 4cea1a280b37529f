//! Turns a phi of a few fixed addresses, some in slots, into selections by flags, which `choices` can then split.
//!
//! A reference that is chosen by `a || b` gives such a phi.

use ptx_ir::{Cursor, Def, Function, Inst, Type, Value};
use smallvec::SmallVec;

use crate::optimize::duplicate::{merge_of, twin_of};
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
        if !addresses.iter().any(|&it| func.is_slot_address(it)) {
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

/// `None` if the value may be anything else. A cycle runs into the limit.
fn gather(func: &Function, value: Value, addresses: &mut Addresses, seen: &mut u32) -> Option<()> {
    let value = func.resolve(value);
    *seen += 1;
    if matches!(func.def(value), Def::Address(..)) {
        addresses.extend((!addresses.contains(&value)).then_some(value));
        return (addresses.len() <= MAX_ADDRESSES && *seen <= MAX_VALUES).then_some(());
    }
    let (merge, first) = merge_of(func, value).filter(|_| *seen <= MAX_VALUES)?;
    func.args(merge)[first..].iter().try_for_each(|&arg| gather(func, arg, addresses, seen))
}

/// The same phis and selections, of whether the value is this address.
fn is_address(func: &mut Function, value: Value, address: Value) -> Value {
    let value = func.resolve(value);
    let Some((merge, first)) = merge_of(func, value) else { return func.int(Type::I1, (value == address).into()) };
    let twin = twin_of(func, merge, Type::I1);
    for index in first..func.args(merge).len() {
        func.args_mut(twin)[index] = is_address(func, func.arg(merge, index), address);
    }
    func.result(twin)
}
