//! Gives one bit to the phis of a `bool`, which front ends keep in a byte. A branch then sees the condition itself.

use ptx_ir::{Def, Function, Inst, Op, OpKind, Table, Type, Value};
use smallvec::SmallVec;

use super::Changes;
use super::duplicate::{merge_of, twin_of};

/// Of the phis and the selections that one flag goes through, and of the operands of each.
const MAX_MERGES: usize = 16;

pub(crate) fn run(func: &mut Function) -> Changes {
    compare_in_arms(func) | if func.may_have(&[OpKind::Trunc]) { narrow_bools(func) } else { Changes::NONE }
}

/// A phi of three-way comparisons, as Rust's `Ord` of a tuple gives, is tested before the merge, where that folds.
fn compare_in_arms(func: &mut Function) -> Changes {
    let is_ordering = |&value: &Value| {
        let choice =
            func.producer(value).filter(|&it| func.op(it) == Op::Select && func.bits(func.arg(it, 1)).is_some());
        choice.is_some_and(|it| extended_bit(func, func.arg(it, 2)).is_some())
    };
    let merges_orders = |phi: Inst| {
        func.result_type(phi) == Type::I8
            && func.args(phi).len() <= MAX_MERGES
            && func.args(phi).iter().all(is_ordering)
    };
    if !func.may_have(&[OpKind::Select]) || !func.layout.iter().flat_map(|&it| func.phis(it)).any(merges_orders) {
        return Changes::NONE;
    }
    let merged = |test: Inst| {
        let phi = func.producer(func.arg(test, 0)).filter(|&it| func.is_phi(it) && merges_orders(it))?;
        func.bits(func.arg(test, 1)).map(|_| (test, phi))
    };
    let tests: Vec<(Inst, Inst)> = func.insts_of_kind(OpKind::ICmp).filter_map(merged).collect();
    for &(test, phi) in &tests {
        let twin = twin_of(func, phi, Type::I1);
        for index in 0..func.args(phi).len() {
            let (own, pred) = (func.duplicate(test), func.targets(phi)[index]);
            func.args_mut(own)[0] = func.arg(phi, index);
            func.insert(own, pred, func.last(pred));
            func.args_mut(twin)[index] = func.result(own);
        }
        func.replace_inst(test, func.result(twin));
    }
    func.settle();
    (Changes::VALUES | Changes::UNUSED).when(!tests.is_empty())
}

fn narrow_bools(func: &mut Function) -> Changes {
    let is_test = |&inst: &Inst| {
        func.op(inst) == Op::Trunc && func.result_type(inst) == Type::I1 && merge_of(func, func.arg(inst, 0)).is_some()
    };
    let tests: Vec<Inst> = func.all_insts().filter(is_test).collect();
    // The lowest bit of each merge that has got one.
    let mut bits: Table<Value, Option<Value>> =
        Table::filled(if tests.is_empty() { 0 } else { func.value_count() }, None);
    let mut changes = Changes::NONE;
    for test in tests {
        let flag = func.arg(test, 0);
        if let Some(merges) = merges_behind(func, &bits, flag) {
            narrow(func, &mut bits, &merges);
            func.replace_inst(test, bits[flag].expect("it is one of the merges, or has a bit already"));
            changes = Changes::VALUES | Changes::UNUSED | Changes::ACCESSES;
        }
    }
    func.settle();
    changes
}

fn extended_bit(func: &Function, value: Value) -> Option<Value> {
    let extension = func.producer(value).filter(|&inst| matches!(func.op(inst), Op::ZExt | Op::SExt))?;
    Some(func.arg(extension, 0)).filter(|&bit| func.ty(bit) == Type::I1)
}

/// Those that have no bit yet, if all that goes into them is a constant or a condition.
fn merges_behind(func: &Function, bits: &Table<Value, Option<Value>>, flag: Value) -> Option<SmallVec<[Value; 8]>> {
    let (mut merges, mut pending) = (SmallVec::<[Value; 8]>::new(), vec![flag]);
    while let Some(value) = pending.pop() {
        match merge_of(func, value) {
            Some(_) if bits[value].is_some() || merges.contains(&value) => {}
            Some((inst, first)) if merges.len() < MAX_MERGES && func.args(inst).len() <= MAX_MERGES => {
                merges.push(value);
                pending.extend(&func.args(inst)[first..]);
            }
            _ if matches!(func.def(value), Def::Bits(_) | Def::Undef) || extended_bit(func, value).is_some() => {}
            _ => return None,
        }
    }
    Some(merges)
}

fn narrow(func: &mut Function, bits: &mut Table<Value, Option<Value>>, merges: &[Value]) {
    let mut twins: SmallVec<[(Inst, usize); 8]> = SmallVec::new();
    for &value in merges {
        let (inst, first) = merge_of(func, value).expect("it is a merge");
        let twin = twin_of(func, inst, Type::I1);
        bits[value] = Some(func.result(twin));
        twins.push((twin, first));
    }
    for (twin, first) in twins {
        for index in first..func.args(twin).len() {
            let value = func.arg(twin, index);
            func.args_mut(twin)[index] = match func.def(value) {
                Def::Bits(number) => func.int(Type::I1, number & 1),
                Def::Undef => func.undef(Type::I1),
                _ => bits[value].or_else(|| extended_bit(func, value)).expect("the search has seen it"),
            };
        }
    }
}
