//! What belongs to the frame: allocations that run at most once, and the lifetimes of slots.

use ptx_ir::{Base, Block, Cfg, Def, Function, Inst, Op, SlotData, Table, Types, Value};

/// Makes a slot of each of these allocations of a fixed size that is in no loop.
pub(super) fn replace_allocas(func: &mut Function, allocas: &[Inst], cfg: &mut Cfg) {
    if allocas.is_empty() {
        return;
    }
    cfg.compute(func);
    let in_cycle = blocks_in_cycles(func, cfg);
    for &inst in allocas {
        if let (Op::Alloca(align), Some(size @ ..=Types::MAX_SIZE)) = (func.op(inst), func.bits(func.arg(inst, 0)))
            && func.block_of(inst).is_some_and(|block| !in_cycle[block])
        {
            let slot = func.slots.push(SlotData { size, align });
            let address = func.address(func.result_type(inst), Base::Slot(slot), 0);
            func.replace_inst(inst, address);
        }
    }
    func.settle();
}

/// By Kosaraju's method: in reverse postorder, each block claims the unclaimed ones that reach it.
fn blocks_in_cycles(func: &Function, cfg: &Cfg) -> Table<Block, bool> {
    let mut in_cycle = Table::filled(func.block_count(), false);
    let mut pending = Vec::new();
    for &root in &cfg.order {
        pending.extend((!in_cycle[root]).then_some(root));
        while let Some(block) = pending.pop() {
            for &pred in cfg.preds(block).iter().filter(|&&pred| cfg.rank(pred) >= cfg.rank(root)) {
                pending.extend((!std::mem::replace(&mut in_cycle[pred], true)).then_some(pred));
            }
        }
    }
    in_cycle
}

/// Makes markers of the calls of `llvm.lifetime.*` that name a slot, and drops the others.
///
/// Before LLVM 22 a lifetime could start through any pointer, such as a phi of two slots. Then none can be trusted.
pub(super) fn mark_lifetimes(func: &mut Function, calls: &[(Inst, Op)]) {
    let is_plain = |pointer: Value| match func.def(pointer) {
        Def::Address(_, offset) => offset == 0,
        Def::Inst(inst) => matches!(func.op(inst), Op::Alloca(_)),
        _ => true,
    };
    let are_trusted = calls.iter().all(|&(call, op)| op == Op::LifeEnd || is_plain(object(func, call)));
    for &(call, op) in calls {
        let pointer = object(func, call);
        if are_trusted && matches!(func.def(pointer), Def::Address(Base::Slot(_), 0)) {
            func.set_op(call, op);
            func.set_args(call, &[pointer]);
        } else {
            func.remove(call);
        }
    }
}

/// The last argument, from before a cast.
fn object(func: &Function, call: Inst) -> Value {
    let pointer = func.arg(call, func.args(call).len() - 1);
    func.producer(pointer).filter(|&inst| func.op(inst) == Op::SpaceCast).map_or(pointer, |cast| func.arg(cast, 0))
}
