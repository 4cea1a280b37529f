//! Linear-scan allocation onto the register file of the descriptions.
//!
//! Each register is live over one interval of the printed order. What does not fit is spilled everywhere, which
//! leaves short intervals around its uses, and the scan runs again. Copies are coalesced before, and those that are
//! left steer the choice of register. The file has no 128-bit registers, so those stay virtual.

mod intervals;
mod scan;
mod spill;

use ptx_ir::fault::Result;
use ptx_ir::{Cfg, Function};

use crate::machine::MachineFunction;
use crate::target::{Register, RegisterClass};

/// By [`Bank`](crate::machine::Bank).
const CLASSES: [RegisterClass; 4] =
    [RegisterClass::RegPred, RegisterClass::RegI16, RegisterClass::RegI32, RegisterClass::RegI64];

#[derive(Default)]
pub(crate) struct Scratch {
    /// The members of each of [`CLASSES`], once they are needed.
    files: Vec<Vec<Register>>,
}

pub(crate) fn run(func: &mut Function, cfg: &Cfg, machine: &mut MachineFunction, scratch: &mut Scratch) -> Result<()> {
    if scratch.files.is_empty() {
        scratch.files = CLASSES.iter().map(|class| class.members().collect()).collect();
    }
    let first_temporary = machine.regs.len();
    spill::rewrite(func, machine, &[]);
    loop {
        let intervals = intervals::find(machine, cfg);
        let outcome = scan::run(machine, &intervals, &scratch.files, first_temporary)?;
        if outcome.spilled.is_empty() {
            machine.physical = outcome.registers;
            for index in 0..machine.insts.len() {
                machine.insts[index].is_erased |= machine.copied(&machine.insts[index]).is_some_and(|(to, from)| {
                    machine.physical_of(to).is_some_and(|it| Some(it) == machine.physical_of(from))
                });
            }
            return Ok(());
        }
        spill::rewrite(func, machine, &outcome.spilled);
    }
}
