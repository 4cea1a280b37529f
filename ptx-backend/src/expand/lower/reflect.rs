//! Answers `__nvvm_reflect` and `llvm.is.constant`, and removes the branches that the answers rule out.
//!
//! This is done at every level of optimisation: a dead arm may hold instructions that the GPU lacks, or assembly
//! that needs a constant.

use ptx_ir::fault::Result;
use ptx_ir::fold;
use ptx_ir::shorthand::remove_dead_edges;
use ptx_ir::{Base, Block, Cfg, Def, Effect, Function, Inst, Module, Op, Table, Type, Value};

use super::calls::fault;
use super::integer::IntExpansion;
use super::intrinsics::{Intrinsics, Lowering};
use crate::options::Options;
use crate::target::Target;

/// What the walk has found of the edges out of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exits {
    Any,
    Only(Block),
    None,
}

impl Exits {
    fn lead_to(self, block: Block) -> bool {
        self == Self::Any || self == Self::Only(block)
    }
}

pub(super) fn fold(
    func: &mut Function,
    module: &Module,
    target: &Target,
    options: &Options,
    intrinsics: &Intrinsics,
    cfg: &mut Cfg,
) -> Result<()> {
    cfg.compute(func);
    let mut exits = Table::filled(func.block_count(), Exits::Any);
    for &block in &cfg.order {
        if block != func.entry() && !cfg.preds(block).iter().any(|&pred| exits[pred].lead_to(block)) {
            exits[block] = Exits::None;
            continue;
        }
        let heads_loop = cfg.begins_cycle(block);
        let mut next = func.first(block);
        while let Some(inst) = next {
            next = func.next(inst);
            let value = match func.op(inst) {
                Op::Call(_) if matches!(intrinsics.of_call(func, inst), Lowering::Reflect) => {
                    let Some((name, ty)) = question(func, module, intrinsics, inst) else {
                        return Err(fault(func, module, inst, "must take a constant string and return an integer"));
                    };
                    Some(func.int(ty, answer(name, module, target, options).into()))
                }
                Op::Call(_) if matches!(intrinsics.of_call(func, inst), Lowering::IsConstant) => {
                    let is_constant = matches!(func.def(func.arg(inst, 1)), Def::Bits(_) | Def::Wide(_) | Def::Zero);
                    Some(func.int(Type::I1, is_constant.into()))
                }
                // Only an edge back may be left, and then its value comes from the phi.
                Op::Phi => only_live_operand(func, inst, |pred| exits[pred].lead_to(block))
                    .filter(|&value| func.bits(value).is_some() || !heads_loop),
                Op::Branch | Op::Switch => {
                    exits[block] = fold_branch(func, inst).map_or(Exits::Any, Exits::Only);
                    None
                }
                op if op.effect() == Effect::None && !func.args(inst).is_empty() => fold_operation(func, inst),
                _ => None,
            };
            if let Some(value) = value {
                func.replace_inst(inst, value);
            }
        }
    }
    cfg.compute(func);
    remove_dead_edges(func, cfg);
    func.settle();
    Ok(())
}

/// The name that a call asks about, and the type of its answer.
fn question<'m>(func: &Function, module: &'m Module, intrinsics: &Intrinsics, call: Inst) -> Option<(&'m [u8], Type)> {
    let ty = func.ty(func.results(call).next()?);
    let mut pointer = *func.args(call).get(1).filter(|_| ty.is_int() && !ty.is_vector())?;
    while let Some(inst) = func.producer(pointer) {
        pointer = match (func.op(inst), intrinsics.of_call(func, inst)) {
            (Op::SpaceCast, _) => func.arg(inst, 0),
            (_, Lowering::Int(IntExpansion::CastSpace)) => func.arg(inst, 1),
            _ => return None,
        };
    }
    let Def::Address(Base::Symbol(symbol), offset) = func.def(pointer) else { return None };
    let (runs, offset) = (&module.variable(symbol)?.initializer.as_ref()?.runs, offset as u64);
    let text = runs.iter().find_map(|(start, bytes)| bytes.get(offset.checked_sub(*start)? as usize..));
    Some((text.unwrap_or_default().split(|&byte| byte == 0).next()?, ty))
}

fn answer(name: &[u8], module: &Module, target: &Target, options: &Options) -> u32 {
    let given = options.reflect.iter().rev().find(|(key, _)| key.as_bytes() == name).map(|&(_, value)| value);
    given.unwrap_or(match name {
        b"__CUDA_ARCH" => 10 * target.sm(),
        b"__CUDA_FTZ" => module.reflect_ftz.unwrap_or(0),
        b"__CUDA_PREC_SQRT" => module.reflect_prec_sqrt.unwrap_or(0),
        _ => 0,
    })
}

fn fold_operation(func: &mut Function, inst: Inst) -> Option<Value> {
    let (op, first) = (func.op(inst), func.bits(func.arg(inst, 0)));
    let ty = func.ty(func.first_result(inst)?);
    if ty == Type::I1 && matches!(op, Op::And | Op::Or) {
        let decisive = u64::from(op == Op::Or);
        let constant = func.args(inst).iter().position(|&arg| func.bits(arg).is_some())?;
        let is_decided = func.bits(func.arg(inst, constant)) == Some(decisive);
        return Some(func.arg(inst, if is_decided { constant } else { 1 - constant }));
    }
    let args: smallvec::SmallVec<[Value; 8]> = first.map(|_| func.args(inst).into())?;
    fold::operation(func, op, &args, ty)
}

/// The value of the one edge that may be taken, or the number that all of them bring.
fn only_live_operand(func: &Function, phi: Inst, is_live: impl Fn(Block) -> bool) -> Option<Value> {
    let edges = func.args(phi).iter().zip(func.targets(phi));
    let mut values = edges.filter(|&(_, &from)| is_live(from)).map(|(&value, _)| func.resolve(value));
    let first = values.next()?;
    values.all(|value| value == first && func.bits(first).is_some()).then_some(first)
}

/// Makes a branch on a constant a jump, and yields its target.
fn fold_branch(func: &mut Function, branch: Inst) -> Option<Block> {
    let value = func.bits(func.arg(branch, 0))?;
    let taken = match func.op(branch) {
        Op::Branch => usize::from(value == 0),
        _ => (1..func.args(branch).len()).find(|&case| func.bits(func.arg(branch, case)) == Some(value)).unwrap_or(0),
    };
    let target = func.targets(branch)[taken];
    func.set_op(branch, Op::Jump);
    func.keep_args(branch, 0..0);
    func.targets_mut(branch)[0] = target;
    Some(target)
}
