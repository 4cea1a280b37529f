//! Turns a function's last call of itself into a loop, since a GPU keeps its stack in memory.
//!
//! The result may still be added to or multiplied, as in `n * f(n - 1)`: those operands are gathered on the way down.

use ptx_ir::{Block, Cursor, Def, Effect, Function, Inst, Op, OpKind, Table, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::incoming;
use super::flow::{Flow, rename_predecessors};
use crate::env::Env;

/// How many instructions may stand between the call and the end of its block.
const MAX_DISTANCE: usize = 4;
/// Of a block that returns what its phis have merged.
const MAX_PREDECESSORS: usize = 32;

struct TailCall {
    block: Block,
    call: Inst,
    /// What is done to its result, and with which other operand.
    rest: Option<(Op, Value)>,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    if !func.may_have(&[OpKind::Call])
        || func.may_have(&[OpKind::Alloca])
        || !func.symbols().any(|it| it == func.symbol)
    {
        return Changes::NONE;
    }
    let signature = env.module.signature(env.declaration(func).signature);
    let is_plain = signature.variadic_after.is_none() && signature.params.iter().all(|it| it.by_value.is_none());
    if !is_plain || env.attributes(func).kernel || env.module.symbols[func.symbol].linkage.is_replaceable() {
        return Changes::NONE;
    }
    let mut calls: Vec<TailCall> = flow.cfg.order.iter().filter_map(|&it| TailCall::of(func, env, flow, it)).collect();
    let gathering = calls.iter().find_map(|it| it.rest);
    calls.retain(|it| it.rest.is_none_or(|(op, _)| Some(op) == gathering.map(|it| it.0)));
    // An argument could hold the address of a slot, of which each call has its own.
    if calls.is_empty() || func.all_insts().any(|inst| func.any_arg(inst, |arg| func.is_slot_address(arg))) {
        return Changes::NONE;
    }
    make_loop(func, &calls, gathering);
    Changes::ALL
}

impl TailCall {
    fn of(func: &Function, env: &Env, flow: &Flow, block: Block) -> Option<Self> {
        let mut last = func.insts_backwards(block).skip(1).take(MAX_DISTANCE + 1);
        let call = last.find(|&inst| func.op(inst).effect() != Effect::None)?;
        let is_own = func.op(call) == Op::Call(env.declaration(func).signature)
            && func.symbol_at(func.arg(call, 0)) == Some(func.symbol);
        let returned = returned_after(func, flow, block).filter(|_| is_own)?;
        let after = std::iter::successors(func.next(call), |&inst| func.next(inst));
        let uses_result = |&inst: &Inst| func.any_arg(inst, |arg| func.producer(arg) == Some(call));
        let users: SmallVec<[Inst; 2]> = after.filter(|&it| !func.op(it).is_terminator()).filter(uses_result).collect();
        let rest = match (&users[..], &returned[..]) {
            ([], _) if func.results(call).eq(returned.iter().copied()) => None,
            (&[user], &[value]) if func.producer(value) == Some(user) && func.ty(value).is_int() => {
                let (op @ (Op::Add | Op::Mul), &[a, b]) = (func.op(user), func.args(user)) else { return None };
                let is_result = |it: Value| func.producer(it) == Some(call);
                (is_result(a) != is_result(b)).then_some(Some((op, if is_result(a) { b } else { a })))?
            }
            _ => return None,
        };
        Some(Self { block, call, rest })
    }
}

/// What is returned, if nothing else happens after a block.
fn returned_after(func: &Function, flow: &Flow, block: Block) -> Option<SmallVec<[Value; 4]>> {
    let last = func.last(block)?;
    match (func.op(last), func.targets(last)) {
        (Op::Return, _) => Some(func.args(last).into()),
        (Op::Jump, &[next]) if flow.cfg.preds(next).len() <= MAX_PREDECESSORS => {
            let end = func.after_phis(next).filter(|&it| func.op(it) == Op::Return)?;
            let own_phi = |value: Value| func.producer(value).filter(|&it| func.block_of(it) == Some(next));
            func.args(end).iter().map(|&it| own_phi(it).map_or(Some(it), |phi| incoming(func, phi, block))).collect()
        }
        _ => None,
    }
}

fn make_loop(func: &mut Function, calls: &[TailCall], gathering: Option<(Op, Value)>) {
    let (entry, header) = (func.entry(), func.add_block());
    let first = func.first(entry).expect("a block ends in a terminator");
    let origin = func.insts[first].origin;
    func.layout.insert(1, header);
    func.move_rest(first, header);
    let mut renamed: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
    renamed[entry] = Some(header);
    rename_predecessors(func, &renamed);
    Cursor::at_end(func, entry, origin).jump(header);

    let users: Vec<Inst> = func.all_insts().collect();
    let mut firsts: Vec<Value> = func.params.to_vec();
    firsts.extend(gathering.map(|(op, operand)| func.int(func.ty(operand), (op == Op::Mul).into())));
    let mut at = Cursor::at_start(func, header, origin);
    let phis: Vec<Inst> = firsts.iter().map(|&it| at.with_targets(Op::Phi, &[it], &[at.ty(it)], &[entry])).collect();
    let current = |func: &Function, value: Value| match func.def(value) {
        Def::Param(index) => func.result(phis[index as usize]),
        _ => value,
    };
    for &inst in &users {
        (0..func.args(inst).len()).for_each(|it| func.args_mut(inst)[it] = current(func, func.arg(inst, it)));
    }
    let gathered = gathering.map(|(op, _)| (op, func.result(phis[phis.len() - 1])));

    for TailCall { block, call, rest } in calls {
        let block = renamed[*block].unwrap_or(*block);
        let mut nexts: Vec<Value> = func.args(*call)[1..].to_vec();
        let operand = rest.map(|(_, operand)| current(func, operand));
        func.remove(func.last(block).expect("a block ends in a terminator"));
        let mut at = Cursor::at_end(func, block, func.insts[*call].origin);
        nexts.extend(gathered.map(|(op, so_far)| operand.map_or(so_far, |it| at.binary(op, so_far, it))));
        at.jump(header);
        phis.iter().zip(nexts).for_each(|(&phi, next)| func.add_incoming(phi, block, next));
        // Only what has become dead still uses them.
        for result in func.results(*call) {
            let nothing = func.undef(func.ty(result));
            func.replace(result, nothing);
        }
        func.remove(*call);
    }
    let Some((op, so_far)) = gathered else { return };
    for end in
        users.into_iter().filter(|&it| func.op(it) == Op::Return && func.block_of(it).is_some()).collect::<Vec<Inst>>()
    {
        let own = func.arg(end, 0);
        func.args_mut(end)[0] = Cursor::before(func, end).binary(op, so_far, own);
    }
}
