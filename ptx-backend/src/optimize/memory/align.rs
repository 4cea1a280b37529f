//! Raises the alignment of loads and stores to what follows from parameters, variables, assumptions and earlier accesses,
//! so that neighbours can be joined. Assumptions have then served, and are removed.

use ptx_ir::{Access, Align, Base, Block, Def, Function, Inst, IntCond, Op, OpKind, Value, Walk};
use rustc_hash::FxHashMap;

use super::accesses::moved;
use super::alias::{Anchor, anchor};
use super::objects::declared_params;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::flow::Flow;
use crate::optimize::ranges::Ranges;

/// No access gains from more.
const MAX_ALIGN: Align = Align::of(16);
const MAX_DEPTH: u32 = 8;
const WORD: Align = Align::of(4);

/// The calling convention is not yet applied.
pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, ranges: &mut Ranges) -> Changes {
    let assumptions: Vec<Inst> = func.insts_of_kind(OpKind::Assume).collect();
    if env.options.opt_level > 1 && func.may_have(&[OpKind::Load, OpKind::Store]) {
        raise(func, env, flow, ranges, &assumptions);
        follow_wider_fields(func, flow);
    }
    assumptions.iter().for_each(|&inst| func.remove(inst));
    Changes::UNUSED.when(!assumptions.is_empty())
}

fn raise(func: &mut Function, env: &Env, flow: &Flow, ranges: &mut Ranges, assumptions: &[Inst]) {
    let params = func.params.iter().zip(declared_params(func, env));
    let stated = params.filter_map(|(&value, (_, param))| Some((value, (param.align?, None))));
    let mut stated: FxHashMap<Value, (Align, Option<Block>)> = stated.filter(|it| it.1.0 > Align::ONE).collect();
    let is_aligned = |symbol| env.module.variable(symbol).is_some_and(|it| it.align > WORD);
    if stated.is_empty() && assumptions.is_empty() && !func.symbols().any(is_aligned) {
        return;
    }
    ranges.reset(true);
    ranges.assume_branches(func, &flow.cfg);
    let mut walk = Walk::default();
    let mut layout = flow.dominators.preorder.clone();
    // In this order, an assumption is met before all that it dominates.
    std::mem::swap(&mut func.layout, &mut layout);
    while let Some(inst) = walk.find(func, |op| matches!(op, Op::Load(_) | Op::Store(_) | Op::Assume)) {
        let Some(block) = func.block_of(inst) else { continue };
        let Some(access) = func.op(inst).access() else {
            stated.extend(assumed_align(func, inst).map(|(pointer, align)| (pointer, (align, Some(block)))));
            ranges.assume(func, block, func.arg(inst, 0), true);
            continue;
        };
        let search = Search { func, env, flow, ranges, stated: &stated, block, least: access.align };
        if access.align < MAX_ALIGN
            && let Some(align) = search.align(func.arg(inst, 0), MAX_DEPTH)
        {
            func.set_op(inst, func.op(inst).with_access(Access { align: align.min(MAX_ALIGN), ..access }));
        }
    }
    func.layout = layout;
}

/// Once a wider field of a record has been accessed, the bytes beside it are known to be aligned too.
fn follow_wider_fields(func: &mut Function, flow: &Flow) {
    let is_narrow = |op: Op| matches!(op, Op::Load(access) | Op::Store(access) if access.align < WORD);
    if Walk::default().find(func, is_narrow).is_none() {
        return;
    }
    let mut shown: FxHashMap<Value, (Align, Block)> = FxHashMap::default();
    for &block in &flow.dominators.preorder {
        let mut next = func.first(block);
        while let Some(inst) = next {
            next = func.next(inst);
            let (Op::Load(access) | Op::Store(access)) = func.op(inst) else { continue };
            let (Anchor::Value(base), offset) = anchor(func, func.arg(inst, 0)) else { continue };
            let known =
                shown.get(&base).filter(|it| flow.dominators.dominates(it.1, block)).map_or(Align::ONE, |it| it.0);
            // Only so much is needed for the access not to fault, wherever it has been moved to.
            let needed = access.align.min(moved(func, inst).0.align()).at(offset);
            if needed > known {
                shown.insert(base, (needed, block));
            } else if access.align < WORD && known.at(offset) > access.align {
                func.set_op(inst, func.op(inst).with_access(Access { align: known.at(offset), ..access }));
            }
        }
    }
}

/// The pointer of `assume((pointer & mask) == 0)`.
fn assumed_align(func: &Function, assumption: Inst) -> Option<(Value, Align)> {
    let operands = |value: Value, op: Op| func.producer(value).filter(|&it| func.op(it) == op).map(|it| func.args(it));
    let &[masked, zero] = operands(func.arg(assumption, 0), Op::ICmp(IntCond::Eq))? else { return None };
    let &[mut bits, mask] = operands(masked, Op::And)? else { return None };
    if let Some(&[wide]) = operands(bits, Op::Trunc) {
        bits = wide;
    }
    let &[pointer] = operands(bits, Op::Bitcast)? else { return None };
    let align = Align::of(!func.bits(mask)?);
    (func.bits(zero) == Some(0)).then_some((pointer, align))
}

struct Search<'s> {
    func: &'s Function,
    env: &'s Env<'s>,
    flow: &'s Flow,
    ranges: &'s Ranges,
    /// With the block from which each holds, if not from the start.
    stated: &'s FxHashMap<Value, (Align, Option<Block>)>,
    block: Block,
    /// What is known already.
    least: Align,
}

impl Search<'_> {
    /// `None` unless it is more than is known.
    fn align(&self, pointer: Value, depth: u32) -> Option<Align> {
        let (func, depth) = (self.func, depth.checked_sub(1)?);
        let holds_here =
            |it: &&(Align, Option<Block>)| it.1.is_none_or(|from| self.flow.dominators.dominates(from, self.block));
        let align = match (self.stated.get(&pointer).filter(holds_here), func.def(pointer)) {
            (Some(&(align, _)), _) => align,
            (_, Def::Address(Base::Symbol(symbol), offset)) => self.env.module.variable(symbol)?.align.at(offset),
            (_, Def::Inst(inst)) => match (func.op(inst), func.args(inst)) {
                (Op::PtrAdd, &[base, offset]) => self.align(base, depth)?.min(self.of_offset(inst, offset)),
                (Op::SpaceCast, &[inner]) => self.align(inner, depth)?,
                (Op::Select, &[_, a, b]) => self.align(a, depth / 2)?.min(self.align(b, depth / 2)?),
                (Op::Phi, &[a, b]) => self.of_operand(inst, a, depth / 2)?.min(self.of_operand(inst, b, depth / 2)?),
                _ => return None,
            },
            _ => return None,
        };
        (align > self.least).then_some(align)
    }

    fn of_offset(&self, sum: Inst, offset: Value) -> Align {
        let known = self.ranges.at(self.func, self.flow, self.func.block_of(sum).unwrap_or(self.block));
        Align::of(known.range(offset).ones)
    }

    /// A pointer that steps keeps as much alignment as its step has.
    fn of_operand(&self, phi: Inst, operand: Value, depth: u32) -> Option<Align> {
        let func = self.func;
        let is_step = |&inst: &Inst| func.op(inst) == Op::PtrAdd && func.arg(inst, 0) == func.result(phi);
        match func.producer(operand).filter(is_step) {
            Some(step) => Some(self.of_offset(step, func.arg(step, 1))),
            // What is assumed here of a value of this trip says nothing of the last trip's.
            None => Self { block: func.entry(), ..*self }.align(operand, depth),
        }
    }
}
