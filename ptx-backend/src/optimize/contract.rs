//! Fuses a product into the sums that use it, if there are several and all of them may. ptxas fuses one that has one use.
//!
//! libNVVM writes that `fma` itself, and its hosts look for it, so under its options we do too.

use ptx_ir::{Cursor, Function, Inst, Op, OpKind, Table, Value};

use super::Changes;
use crate::env::Env;

/// Each fused sum keeps both factors alive.
const MAX_USES: u8 = 3;

pub(crate) fn run(func: &mut Function, env: &Env) -> Changes {
    let may_fuse = |func: &Function, inst: Inst| env.may_contract(func, inst) && func.block_of(inst).is_some();
    let is_product = |func: &Function, inst: Inst| func.op(inst) == Op::FMul && may_fuse(func, inst);
    if !func.may_have(&[OpKind::FMul]) || !func.insts.keys().any(|inst| is_product(func, inst)) {
        return Changes::NONE;
    }
    let product = |func: &Function, value: Value| func.producer(value).filter(|&inst| is_product(func, inst));
    let mut uses: Table<Value, u8> = Table::filled(func.value_count(), 0);
    let mut sums = Vec::new();
    for inst in func.all_insts() {
        let is_sum = matches!(func.op(inst), Op::FAdd | Op::FSub) && may_fuse(func, inst);
        sums.extend(is_sum.then_some(inst));
        func.args(inst).iter().for_each(|&arg| uses[arg] = uses[arg].saturating_add(if is_sum { 1 } else { u8::MAX }));
    }
    let mut changes = Changes::NONE;
    for sum in sums {
        let (ty, operands) = (func.result_type(sum), [0, 1].map(|index| func.args(sum)[index]));
        let counts = operands.map(|it| product(func, it).map(|_| uses[it]).filter(|&count| count <= MAX_USES));
        let is_beside =
            |index: usize| product(func, operands[index]).map(|it| func.block_of(it)) == Some(func.block_of(sum));
        let is_candidate = |&index: &usize| match counts[index] {
            Some(1) => env.options.spells_as_nvvm && is_beside(index),
            count => count.is_some() && !counts.contains(&Some(1)),
        };
        // Sums of the same two products must agree on which goes.
        let newest = (0..2).filter(is_candidate).max_by_key(|&index| operands[index]);
        let Some(index) = newest.filter(|_| env.target.is_legal(Op::Fma, ty, ty)) else { continue };
        let Some(multiply) = product(func, operands[index]) else { continue };
        let (flags, mut args) = (
            func.flags(sum) & func.flags(multiply),
            [func.arg(multiply, 0), func.arg(multiply, 1), operands[1 - index]],
        );
        if func.op(sum) == Op::FSub {
            let negated = if index == 0 { 2 } else { 0 };
            args[negated] = Cursor::before(func, sum).unary(Op::FNeg, args[negated]);
        }
        func.set_op(sum, Op::Fma);
        func.insts[sum].flags = flags;
        func.set_args(sum, &args);
        changes = Changes::UNUSED;
    }
    changes
}
