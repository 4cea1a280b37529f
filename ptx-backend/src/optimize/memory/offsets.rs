//! Makes one access of those that the ways to a join make at different offsets, as a `switch` on a direction does.
//!
//! The ways are then empty, and become a choice among the offsets.

use ptx_ir::{Base, Block, Cursor, Def, Function, Inst, Op, Type, Value};
use smallvec::SmallVec;

use super::accesses::{moved, moved_values};
use super::alias::{Anchor, anchor};
use super::arms::common_access;
use super::parameters::Parameters;
use crate::env::Env;
use crate::optimize::Changes;
use crate::optimize::duplicate::incoming;
use crate::optimize::flow::Flow;

const MAX_WAYS: usize = 16;
/// How many additions are looked through for what a pointer points into.
const MAX_STEPS: usize = 6;

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    // What a callee is given may turn out to be a slot.
    if !env.attributes(func).kernel {
        return Changes::NONE;
    }
    let joins = flow
        .cfg
        .order
        .iter()
        .filter(|&&it| (2..=MAX_WAYS).contains(&flow.cfg.preds(it).len()) && !flow.cfg.begins_cycle(it));
    let parameters = Parameters::new(env);
    let joined = joins.filter(|&&join| merge(func, &parameters, flow.cfg.preds(join), join).is_some()).count();
    func.settle();
    (Changes::VALUES | Changes::UNUSED | Changes::ACCESSES).when(joined > 0)
}

/// The load or the store of a block that has nothing else but its address.
fn only_access(func: &Function, way: Block) -> Option<Inst> {
    let mut insts = func.insts_of(way).skip_while(|&it| func.op(it) == Op::PtrAdd);
    let (access, end) = (insts.next()?, insts.next()?);
    let moves_one = matches!(func.op(access), Op::Load(_) | Op::Store(_))
        && func.args(access).len() + func.results(access).len() == 2;
    (moves_one && func.op(end) == Op::Jump).then_some(access)
}

/// Whether a pointer is into what the kernel is given, or into a variable. A slot at an offset that varies would stay.
fn is_in_memory(func: &Function, parameters: &Parameters, pointer: Value) -> bool {
    let base = |&it: &Value| func.producer(it).filter(|&sum| func.op(sum) == Op::PtrAdd).map(|sum| func.arg(sum, 0));
    match std::iter::successors(Some(pointer), base).take(MAX_STEPS).last().map(|it| func.def(it)) {
        Some(Def::Param(index)) => parameters.get(func, index).by_value.is_none(),
        root => matches!(root, Some(Def::Address(Base::Symbol(_), _))),
    }
}

fn merge(func: &mut Function, parameters: &Parameters, ways: &[Block], join: Block) -> Option<()> {
    let insts: SmallVec<[Inst; 4]> = ways.iter().map(|&way| only_access(func, way)).collect::<Option<_>>()?;
    let kept = insts[0];
    let Anchor::Value(base) = anchor(func, func.arg(kept, 0)).0 else { return None };
    let offset_of = |&inst: &Inst| {
        let (its_anchor, offset) = anchor(func, func.arg(inst, 0));
        let is_alike = its_anchor == Anchor::Value(base)
            && func.op(inst).kind() == func.op(kept).kind()
            && moved(func, inst) == moved(func, kept);
        i32::try_from(offset).ok().filter(|_| is_alike)
    };
    let offsets: SmallVec<[i32; 4]> = insts.iter().map(offset_of).collect::<Option<_>>()?;
    let access = common_access(func, &insts).filter(|_| is_in_memory(func, parameters, base))?;
    let values: SmallVec<[Value; 4]> = insts.iter().map(|&it| moved_values(func, it)[0]).collect();
    let is_load = func.first_result(kept).is_some();
    // Each loaded value must go to one phi, and to no other.
    let takes = |phi: Inst, way: usize| incoming(func, phi, ways[way]) == Some(values[way]);
    let users: SmallVec<[Inst; 2]> =
        func.phis(join).filter(|&phi| is_load && (0..ways.len()).any(|way| takes(phi, way))).collect();
    if is_load && !matches!(users[..], [only] if (0..ways.len()).all(|way| takes(only, way))) {
        return None;
    }

    let (ty, origin) = (func.ty(values[0]), func.insts[kept].origin);
    let offsets: SmallVec<[Value; 4]> = offsets.iter().map(|&it| func.number(Type::I32, it.into())).collect();
    let mut merged = |values: &[Value], ty: Type| {
        let phi = Cursor::at_start(func, join, origin).with_targets(Op::Phi, values, &[ty], ways);
        func.result(phi)
    };
    let (offset, stored) = (merged(&offsets, Type::I32), (!is_load).then(|| merged(&values, ty)));
    let mut at = Cursor::before(func, func.after_phis(join)?);
    let offset = at.resize(offset, at.ty(base).as_int(), true);
    let address = at.binary(Op::PtrAdd, base, offset);
    match stored {
        Some(value) => _ = at.store(address, value, access),
        None => {
            let loaded = at.load(ty, address, access);
            at.replace_inst(users[0], loaded);
        }
    }
    insts.into_iter().for_each(|inst| func.remove(inst));
    Some(())
}
