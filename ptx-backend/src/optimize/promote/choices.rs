//! Frees the slots that stay in memory only because an address is chosen among them, as `std::min` chooses a reference.
//!
//! An access to the chosen address becomes a branch, with an access to each address in its arms.

use ptx_ir::fault::Result;
use ptx_ir::shorthand::expand_with_flow;
use ptx_ir::{Cursor, Function, Inst, Op, OpKind, Slot, Table, Value};

use super::{Scratch, accessed_bytes, merges, slot_at, touched_bytes};
use crate::optimize::Changes;
use crate::optimize::flow::Flow;

/// Of the selections and the constant offsets that lead to one address.
const MAX_STEPS: u8 = 6;
/// One more try may follow the unrolling that frees a slot of its other uses.
const MAX_VAIN_MERGES: u8 = 2;

pub(crate) fn run(func: &mut Function, flow: &Flow, scratch: &mut Scratch) -> Result<Changes> {
    let escapes_by = |func: &Function, kind: OpKind| {
        scratch.left_slots(func) && scratch.escapes.iter().flatten().any(|&it| func.op(it).kind() == kind)
    };
    let has_selections = escapes_by(func, OpKind::Select);
    let had_phis = scratch.vain_merges < MAX_VAIN_MERGES
        && (has_selections || escapes_by(func, OpKind::Phi))
        && merges::to_selections(func, flow);
    if !has_selections && !had_phis {
        return Ok(Changes::NONE);
    }
    let choices = Choices::find(func, flow);
    if !func.all_insts().any(|inst| choices.chosen_operand(func, inst).is_some()) {
        // The simplifier makes phis of them again.
        scratch.vain_merges += u8::from(had_phis);
        return Ok(Changes::VALUES.when(had_phis));
    }
    let is_wanted = |func: &Function, inst: Inst| choices.chosen_operand(func, inst).is_some();
    expand_with_flow(func, is_wanted, |at, inst| {
        let index = choices.chosen_operand(at, inst).expect("it is wanted");
        if let Some(loaded) = choices.access(at, (inst, index), at.arg(inst, index), 0) {
            at.func.replace(at.result(inst), loaded);
        }
        Ok(())
    })?;
    Ok(Changes::ALL)
}

struct Choices {
    /// For an address that may be in a slot, how many steps compute it.
    steps: Table<Value, u8>,
    /// The slots that have another reason to stay.
    is_stuck: Table<Slot, bool>,
}

impl Choices {
    fn find(func: &Function, flow: &Flow) -> Self {
        let (steps, is_stuck) = (Table::filled(func.value_count(), 0), Table::filled(func.slots.len(), false));
        let mut this = Self { steps, is_stuck };
        let insts = || flow.cfg.order.iter().flat_map(|&block| func.insts_of(block));
        for inst in insts() {
            let addresses = addresses_behind(func, inst);
            let steps: u8 = addresses.iter().map(|&it| this.steps[it]).sum();
            if steps < MAX_STEPS && (steps > 0 || addresses.iter().any(|&it| func.is_slot_address(it))) {
                this.steps[func.result(inst)] = steps + 1;
            }
        }
        for inst in
            insts().filter(|&inst| func.first_result(inst).is_none_or(|it| this.steps[it] == 0)).collect::<Vec<Inst>>()
        {
            for (index, &arg) in func.args(inst).iter().enumerate() {
                let is_fine = match slot_at(func, arg) {
                    Some(place) => touched_bytes(func, inst, index, place).is_some(),
                    None => is_split(func, inst, index),
                };
                if !is_fine {
                    this.slots_behind(func, arg).into_iter().for_each(|slot| this.is_stuck[slot] = true);
                }
            }
        }
        this
    }

    fn step(&self, func: &Function, address: Value) -> Option<Inst> {
        func.producer(address).filter(|_| self.steps.get(address).is_some_and(|&steps| steps > 0))
    }

    fn slots_behind(&self, func: &Function, address: Value) -> Vec<Slot> {
        match self.step(func, address) {
            Some(inst) => addresses_behind(func, inst).iter().flat_map(|&it| self.slots_behind(func, it)).collect(),
            None => slot_at(func, address).map(|place| place.0).into_iter().collect(),
        }
    }

    /// Which operand of an access is a choice that is worth a branch.
    fn chosen_operand(&self, func: &Function, inst: Inst) -> Option<usize> {
        (0..func.args(inst).len().min(2)).find(|&index| {
            let address = func.arg(inst, index);
            self.step(func, address).is_some()
                && is_split(func, inst, index)
                && self.slots_behind(func, address).into_iter().any(|slot| !self.is_stuck[slot])
        })
    }

    /// Writes copies of an instruction that have `address` and `offset` for one operand, and gives their result.
    fn access(&self, at: &mut Cursor, user: (Inst, usize), address: Value, offset: i64) -> Option<Value> {
        match self.step(at, address).map(|inst| (at.op(inst), at.args(inst))) {
            Some((Op::Select, &[condition, yes, no])) => {
                at.either(condition, |at, outcome| self.access(at, user, if outcome { yes } else { no }, offset))
            }
            Some((_, &[base, more])) => self.access(at, user, base, offset.wrapping_add(at.signed(more)?)),
            _ => {
                let (address, twin) = (at.offset(address, offset), at.duplicate(user.0));
                at.args_mut(twin)[user.1] = address;
                at.func.insert(twin, at.block, None);
                at.first_result(twin)
            }
        }
    }
}

/// The addresses that a selection chooses between, or the one that a constant is added to.
fn addresses_behind(func: &Function, inst: Inst) -> &[Value] {
    match func.op(inst) {
        Op::Select => &func.args(inst)[1..],
        Op::PtrAdd if func.signed(func.arg(inst, 1)).is_some() => &func.args(inst)[..1],
        _ => &[],
    }
}

/// An access of no bytes may have a poison address, on which a branch would be undefined.
fn is_split(func: &Function, inst: Inst, index: usize) -> bool {
    func.results(inst).len() <= 1 && accessed_bytes(func, inst, index).is_some_and(|bytes| bytes > 0)
}
