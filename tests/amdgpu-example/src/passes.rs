//! Passes over machine instructions. They ask the generated flags what an instruction does.

use crate::ir::Block;
use crate::machine::{Inst, Operand};
use crate::tables::Opcode;

pub(crate) fn check_terminators(blocks: &[Vec<Inst>]) -> Result<(), String> {
    let ends_well = |insts: &Vec<Inst>| matches!(&insts[..], [body @ .., last] if last.opcode.is_terminator() && last.opcode.is_barrier() && !body.iter().any(|it| it.opcode.is_barrier()));
    blocks
        .iter()
        .position(|insts| !ends_well(insts))
        .map_or(Ok(()), |block| Err(format!("block {block} does not end in one jump or return")))
}

/// An instruction that only sets a register implicitly, as M0 is set, need not repeat while nothing else sets that.
pub(crate) fn drop_repeated_implicit_defs(blocks: &mut [Vec<Inst>]) {
    for insts in blocks {
        let mut in_force: Vec<Inst> = Vec::new();
        insts.retain(|inst| {
            let is_repeat = in_force.contains(inst) && !inst.opcode.has_side_effects() && !inst.opcode.is_terminator();
            in_force.retain(|earlier| {
                !earlier.opcode.implicit_defs().any(|set| inst.opcode.implicit_defs().any(|it| it == set))
            });
            in_force.extend(inst.opcode.implicit_defs().next().map(|_| inst.clone()));
            !is_repeat
        });
    }
}

/// Scalar stores are lost unless their cache is written back before the program ends. A caller does so for a callee.
pub(crate) fn write_back_scalar_cache(blocks: &mut [Vec<Inst>]) {
    if blocks.iter().flatten().any(|inst| inst.opcode.may_store()) {
        for insts in blocks {
            if insts.last().is_some_and(|last| last.opcode.is_return() && last.opcode != Opcode::S_SETPC_B64) {
                insts.insert(insts.len() - 1, Inst { opcode: Opcode::S_DCACHE_WB, operands: Vec::new() });
            }
        }
    }
}

/// The epilog is appended to the code, so a return to it that is not last branches to an empty final block.
pub(crate) fn lead_returns_to_epilog(blocks: &mut Vec<Vec<Inst>>) {
    let (end, mut is_needed) = (Block(blocks.len()), false);
    for last in blocks.iter_mut().rev().skip(1).filter_map(|insts| insts.last_mut()) {
        if last.opcode.is_return() && last.opcode.is_pseudo() {
            *last = Inst { opcode: Opcode::S_BRANCH, operands: vec![Operand::Label(end)] };
            is_needed = true;
        }
    }
    blocks.extend(is_needed.then(Vec::new));
}

pub(crate) fn fall_through(blocks: &mut [Vec<Inst>]) {
    for (number, insts) in blocks.iter_mut().enumerate() {
        insts.pop_if(|last| {
            last.opcode.is_branch() && last.opcode.is_barrier() && last.operands == [Operand::Label(Block(number + 1))]
        });
    }
}
