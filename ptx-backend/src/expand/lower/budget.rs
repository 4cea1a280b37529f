//! Refuses a module that would grow beyond all reason, before any of the work is done.
//!
//! One line of IR can stand for millions of instructions: a long vector of wide integers, or a large `byval`
//! argument. The estimates are rough. Only large operations count, so no module is refused for its length alone.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Function, Inst, Module, Op, Param, Type};

use super::integer::IntExpansion;
use super::intrinsics::{Intrinsics, Lowering};
use super::split::{MAX_LEAVES, Split};
use crate::abi::MAX_ARGUMENT_BYTES;

/// About how many instructions the large operations of a module may become.
const LIMIT: u64 = 1 << 21;
/// What any instruction may become.
const ALLOWANCE: u64 = 512;

#[derive(Clone, Default)]
pub(super) struct Budget {
    spent: u64,
    seen_signatures: usize,
    has_large_copies: bool,
}

impl Budget {
    /// A quick look, which spares most functions the count.
    pub fn is_large(ty: Type, module: &Module) -> bool {
        if ty.is_aggregate() { module.types.size(ty) > 64 } else { ty.lane_bits() > 64 || ty.bits() > 8 * 64 }
    }

    /// Whether scalar code can have large operations too.
    pub fn has_large_copies(&mut self, module: &Module) -> bool {
        let new = &module.signatures()[std::mem::replace(&mut self.seen_signatures, module.signatures().len())..];
        self.has_large_copies |= new.iter().any(|signature| copy_cost(module, &signature.params) > ALLOWANCE);
        self.has_large_copies
    }

    pub fn charge(
        &mut self,
        func: &Function,
        module: &Module,
        intrinsics: &Intrinsics,
        split: &mut Split,
    ) -> Result<()> {
        let own = module.declaration(func.symbol).filter(|it| !it.attributes.kernel);
        let own = own.map_or(0, |it| copy_cost(module, &module.signature(it.signature).params));
        let may_be_large =
            |&inst: &Inst| matches!(func.op(inst), Op::Call(_)) || func.involves(inst, Type::may_exceed_a_word);
        let costs = func
            .all_insts()
            .filter(may_be_large)
            .map(|inst| (func.pos(inst), cost(func, inst, module, intrinsics, split)));
        for (pos, cost) in std::iter::once((module.symbols[func.symbol].pos, own)).chain(costs) {
            self.spent = self.spent.saturating_add(cost.saturating_sub(ALLOWANCE));
            if self.spent > LIMIT {
                bail!(pos, "with this, operations on very large values would take more than {LIMIT} instructions");
            }
        }
        Ok(())
    }
}

fn cost(func: &Function, inst: Inst, module: &Module, intrinsics: &Intrinsics, split: &mut Split) -> u64 {
    let (op, args) = (func.op(inst), func.args(inst));
    let moves_one_lane =
        matches!(op, Op::ExtractElement | Op::InsertElement) && args.last().is_some_and(|&it| func.bits(it).is_some());
    if moves_one_lane || matches!(op, Op::InsertValue(_)) {
        return 0;
    }
    let lowering = intrinsics.of_call(func, inst);
    let on_type = |ty: Type| {
        if ty.is_aggregate() {
            // A larger one stays in memory, or is refused.
            return Some(split.leaf_count(&module.types, ty)).filter(|&leaves| leaves <= MAX_LEAVES).unwrap_or(0)
                as u64;
        }
        let words = u64::from(ty.lane_bits().div_ceil(64));
        let on_lane = match (op, lowering) {
            (_, Lowering::Int(IntExpansion::CarrylessProduct)) => 4 * words * words * u64::from(ty.lane_bits()),
            (Op::Mul, _)
            | (_, Lowering::Int(IntExpansion::Overflow { op: Op::Mul, .. } | IntExpansion::FixedPoint { .. })) => {
                4 * words * words
            }
            (Op::Load(_) | Op::Store(_) | Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor | Op::Phi, _) => 2 * words,
            _ => 8 * words,
        };
        on_lane * u64::from(ty.lanes().max(1))
    };
    let operands = if matches!(op, Op::ExtractValue(_)) { &[] } else { args };
    let values = operands.iter().copied().chain(func.results(inst)).map(|value| func.ty(value)).map(on_type);
    let copies = if let Op::Call(signature) = op { copy_cost(module, &module.signature(signature).params) } else { 0 };
    values.max().unwrap_or(0).saturating_add(copies)
}

/// A load and a store for each piece. A copy that is too large by itself has an error of its own.
fn copy_cost(module: &Module, params: &[Param]) -> u64 {
    let on_param = |param: &Param| {
        let (size, align) = (module.types.size(param.by_value?), module.types.align(param.by_value?));
        let piece = param.align.unwrap_or(align).bytes().min(8);
        (size <= MAX_ARGUMENT_BYTES).then_some(2 * size / piece)
    };
    params.iter().filter_map(on_param).sum()
}
