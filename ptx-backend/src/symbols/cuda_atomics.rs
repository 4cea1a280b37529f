//! Gives CUDA's `atomicAdd` and its kin the ordering that CUDA defines for them: relaxed, across the device.
//!
//! Up to version 22, clang writes them as `atomicrmw ... seq_cst` and counts on llc to ignore the ordering. Honouring
//! it would put a system-wide fence beside each. No other front end's IR is changed, nor any other ordering or scope.

use ptx_ir::{Access, Function, Inst, Module, Op, OpKind, Ordering, Scope};

const LAST_AFFECTED_CLANG: u32 = 22;

pub(crate) fn are_in(module: &Module) -> bool {
    // clang sets this flag when it compiles CUDA for the device. Other front ends set it too, for libdevice.
    let is_cuda = module.reflect_ftz.is_some() && !module.has_other_producer;
    is_cuda && module.clang_version.is_some_and(|version| version <= LAST_AFFECTED_CLANG)
}

pub(crate) fn relax(func: &mut Function) {
    for inst in func.insts_of_kind(OpKind::Rmw).collect::<Vec<Inst>>() {
        if let Op::Rmw(op, access @ Access { ordering: Ordering::SeqCst, scope: Scope::System, .. }) = func.op(inst) {
            func.set_op(inst, Op::Rmw(op, Access { ordering: Ordering::Relaxed, scope: Scope::Device, ..access }));
        }
    }
}
