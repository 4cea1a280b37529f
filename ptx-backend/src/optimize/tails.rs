//! Does once, after a join, the arithmetic that all ways to it end with. A warp that has parted would do each copy.

use ptx_ir::{Block, Cursor, Def, Effect, Flags, Function, Inst, Op, Table, Value};
use smallvec::SmallVec;

use super::Changes;
use super::flow::Flow;
use crate::env::Env;

const MAX_WAYS: usize = 8;
const MAX_PHIS: usize = 16;
/// For one join.
const MAX_SHARED: usize = 256;

type Twins = SmallVec<[Inst; MAX_WAYS]>;
type Operands = SmallVec<[Value; MAX_WAYS]>;

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow) -> Changes {
    let (mut tails, mut changes) = (Tails { func, env, uses: Table::default() }, Changes::NONE);
    for &join in flow.cfg.order.iter().filter(|&&it| (2..=MAX_WAYS).contains(&flow.cfg.preds(it).len())) {
        let only_leads_here = |&way: &Block| tails.func.successors(way).len() == 1;
        if !flow.loops.is_header(join) && flow.cfg.preds(join).iter().all(only_leads_here) {
            let shared = std::iter::from_fn(|| tails.share_one(join)).take(MAX_SHARED).count();
            changes |= (Changes::VALUES | Changes::ACCESSES).when(shared > 0);
        }
    }
    func.settle();
    changes
}

struct Tails<'t> {
    func: &'t mut Function,
    env: &'t Env<'t>,
    /// Counted when it is first needed, and then kept no lower than it is.
    uses: Table<Value, u8>,
}

impl Tails<'_> {
    fn share_one(&mut self, join: Block) -> Option<()> {
        let phis: SmallVec<[Inst; MAX_PHIS]> = self.func.phis(join).take(MAX_PHIS).collect();
        let (phi, twins) = phis.iter().find_map(|&phi| Some((phi, self.twins(phi)?)))?;
        let (func, kept) = (&mut *self.func, twins[0]);
        let ways = SmallVec::<[Block; MAX_WAYS]>::from_slice(func.targets(phi));
        for index in 0..func.args(kept).len() {
            let operands = operands(func, &twins, index);
            if operands.iter().all(|&it| it == operands[0]) {
                continue;
            }
            // A phi with flags may give another value, as a zero of the other sign.
            let is_same = |&it: &Inst| {
                it != phi && func.flags(it) == Flags::NONE && *func.args(it) == *operands && *func.targets(it) == *ways
            };
            let known = func.phis(join).take(MAX_PHIS).find(is_same);
            let merge = known.unwrap_or_else(|| {
                let (ty, origin) = (func.ty(operands[0]), func.insts[kept].origin);
                Cursor::at_start(func, join, origin).with_targets(Op::Phi, &operands, &[ty], &ways)
            });
            self.uses.resize(func.value_count(), 0);
            for &operand in operands.iter().filter(|_| known.is_some()) {
                self.uses[operand] -= u8::from(self.uses[operand] < u8::MAX);
            }
            self.uses[func.result(merge)] = u8::MAX;
            func.args_mut(kept)[index] = func.result(merge);
        }
        func.insts[kept].flags = twins.iter().fold(func.flags(kept), |flags, &it| flags & func.flags(it));
        self.uses[func.result(kept)] = self.uses[func.result(phi)];
        twins.iter().for_each(|&twin| func.remove(twin));
        let first = func.seek_after_phis(join);
        func.insert(kept, join, first);
        func.replace_inst(phi, func.result(kept));
        Some(())
    }

    /// What computes the operands of a phi, if that is one operation, done on each way for the phi alone.
    fn twins(&mut self, phi: Inst) -> Option<Twins> {
        let func = &*self.func;
        let own = |(&value, &way): (&Value, &Block)| {
            func.producer(value).filter(|&it| func.block_of(it) == Some(way) && !func.is_replaced(value))
        };
        let twins: Twins = func.args(phi).iter().zip(func.targets(phi)).map(own).collect::<Option<_>>()?;
        let (op, count) = (func.op(twins[0]), func.args(twins[0]).len());
        let is_alike = |&it: &Inst| func.op(it) == op && func.args(it).len() == count && func.results(it).len() == 1;
        // A pointer would lose its object, and a cast costs next to nothing.
        let is_arithmetic =
            op.effect() == Effect::None && !matches!(op, Op::Phi | Op::Bitcast | Op::Trunc | Op::Pack | Op::Freeze);
        let may_move = is_arithmetic || self.env.calls_math(func, twins[0]);
        if !twins.iter().all(is_alike) || !may_move || func.result_type(phi).is_ptr() {
            return None;
        }
        let mut merges = 0;
        for operands in (0..count).map(|index| operands(func, &twins, index)) {
            if operands.iter().any(|&it| it != operands[0]) {
                merges += may_merge(func, self.env, op, &operands).then_some(1)?;
            }
        }
        // Two phis for one comparison gain nothing.
        let most_merges = if matches!(op, Op::ICmp(_) | Op::FCmp(_)) { 1 } else { 2 };
        if self.uses.is_empty() {
            func.count_uses(&mut self.uses);
        }
        (merges <= most_merges && func.args(phi).iter().all(|&it| self.uses.get(it) == Some(&1))).then_some(twins)
    }
}

fn operands(func: &Function, twins: &[Inst], index: usize) -> Operands {
    twins.iter().map(|&it| func.resolve(func.args(it)[index])).collect()
}

/// An operation is cheaper with a constant, or needs it. A product that only one way has would no longer be fused.
fn may_merge(func: &Function, env: &Env, op: Op, operands: &[Value]) -> bool {
    let is_product = |&it: &Value| func.producer(it).is_some_and(|it| func.op(it) == Op::FMul);
    let is_fit = |&it: &Value| {
        let varies = match func.def(it) {
            // Inlining may make it a constant.
            Def::Param(_) => env.attributes(func).kernel,
            def => matches!(def, Def::Inst(_)),
        };
        func.ty(it) == func.ty(operands[0]) && !func.ty(it).is_ptr() && varies
    };
    let parts_product = matches!(op, Op::FAdd | Op::FSub) && operands.iter().any(is_product);
    operands.iter().all(is_fit) && (!parts_product || operands.iter().all(is_product))
}
