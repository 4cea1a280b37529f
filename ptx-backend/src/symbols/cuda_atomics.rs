//! Gives CUDA's `atomicAdd` and its kin the ordering that CUDA defines for them: relaxed, across the device.
//!
//! Up to version 22, clang writes them as `atomicrmw ... seq_cst` and counts on llc to ignore the ordering. Honouring
//! it would put a system-wide fence beside each. No other front end's IR is changed, nor any other ordering or scope.

use ptx_ir::fault::Pos;
use ptx_ir::{Access, Module, Op, OpKind, Ordering, Scope};

const LAST_AFFECTED_CLANG: u32 = 22;

/// What stands from `libraries` on is not the work of the module's front end.
pub(crate) fn relax(module: &mut Module, libraries: Pos) {
    // clang sets this flag when it compiles CUDA for the device. Other front ends set it too, for libdevice.
    let is_cuda = module.reflect_ftz.is_some() && !module.has_other_producer;
    if !is_cuda || module.clang_version.is_none_or(|version| version > LAST_AFFECTED_CLANG) {
        return;
    }
    let functions = module.functions.iter_mut().filter(|func| module.symbols[func.symbol].pos < libraries);
    for func in functions.filter(|func| func.may_have(&[OpKind::Rmw])) {
        for inst in func.insts.keys() {
            if let Op::Rmw(op, access @ Access { ordering: Ordering::SeqCst, scope: Scope::System, .. }) = func.op(inst)
            {
                func.set_op(inst, Op::Rmw(op, Access { ordering: Ordering::Relaxed, scope: Scope::Device, ..access }));
            }
        }
    }
}
