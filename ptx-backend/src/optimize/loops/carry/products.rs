//! Carries a product round a loop, where the end of one trip computes what the start of the next would again.
//!
//! Rotation leaves this behind when a loop's test and its body share work, as in `while (x * x < 4) x = x * x + c`.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Value};
use smallvec::SmallVec;

use super::replace_with_phis;
use crate::optimize::duplicate::incoming;
use crate::optimize::loops::SimpleLoop;

/// Of a loop's instructions that are worth a register.
const MAX_CANDIDATES: usize = 32;

/// Whether it carried any.
pub(super) fn run(func: &mut Function, looped: SimpleLoop) -> bool {
    let mut has_carried = false;
    let blocks = looped.blocks().iter().filter(|&&block| looped.runs_each_trip(block));
    let is_costly = |&inst: &Inst| matches!(func.op(inst), Op::FMul | Op::FDiv | Op::Sqrt);
    let costly: SmallVec<[Inst; 8]> =
        blocks.flat_map(|&it| func.insts_of(it)).filter(is_costly).take(MAX_CANDIDATES).collect();
    for &inst in &costly {
        let Some(next) = operands_from(func, looped, inst, looped.latch) else { continue };
        let is_same = |&&other: &&Inst| {
            let operands = func.args(other).iter().map(|&arg| func.resolve(arg));
            other != inst
                && func.block_of(other).is_some()
                && func.op(other) == func.op(inst)
                && operands.eq(next.iter().copied())
        };
        if let Some(&later) = costly.iter().find(is_same) {
            carry(func, looped, inst, later);
            has_carried = true;
        }
    }
    has_carried
}

/// What an instruction's operands are when the loop is entered from a block, if they are phis or do not change.
fn operands_from(func: &Function, looped: SimpleLoop, inst: Inst, pred: Block) -> Option<SmallVec<[Value; 8]>> {
    let operand = |&arg: &Value| match func.producer(arg).filter(|_| looped.defines(func, arg)) {
        Some(phi) => {
            (func.is_phi(phi) && func.block_of(phi) == Some(looped.header)).then(|| incoming(func, phi, pred))?
        }
        None => Some(func.resolve(arg)),
    };
    func.args(inst).iter().map(operand).collect()
}

fn carry(func: &mut Function, looped: SimpleLoop, inst: Inst, later: Inst) {
    let (Some(first), Some(enter)) = (operands_from(func, looped, inst, looped.entry), func.last(looped.entry)) else {
        return;
    };
    let (op, flags, ty) = (func.op(inst), func.flags(inst), func.result_type(inst));
    func.insts[later].flags = func.flags(later) & flags;
    let first = Cursor::before(func, enter).flagged(op, flags, &first, ty);
    replace_with_phis(func, looped, inst, &[first], &[func.result(later)]);
}
