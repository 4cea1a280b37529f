//! Regroups the products and quotients of floats whose flags allow it.
//!
//! The factors are taken in this order: constants, what outer loops give, what other products use too, and the rest.
//! So a part can be folded, hoisted or shared, and each part divides at most once.

use ptx_ir::{Bits, Cursor, Entity, Flags, Function, Inst, Op, OpKind, Table, Type, Value};
use smallvec::SmallVec;

use super::Changes;
use super::flow::Flow;

const MAX_FACTORS: usize = 12;

#[derive(Clone, Copy)]
struct Factor {
    /// Of the loop that computes it.
    depth: u32,
    is_unshared: bool,
    divides: bool,
    value: Value,
}

struct Tree {
    factors: SmallVec<[Factor; MAX_FACTORS]>,
    inner: SmallVec<[Inst; MAX_FACTORS]>,
    flags: Flags,
}

fn may_regroup(func: &Function, inst: Inst) -> bool {
    func.flags(inst).has(Flags::REASSOC | Flags::ARCP | Flags::NSZ)
        && matches!(func.op(inst), Op::FMul | Op::FDiv)
        && matches!(func.result_type(inst), Type::F32 | Type::F64)
}

pub(crate) fn run(func: &mut Function, flow: &Flow) -> Changes {
    if !func.may_have(&[OpKind::FMul, OpKind::FDiv]) {
        return Changes::NONE;
    }
    let is_chain = |inst: Inst| {
        may_regroup(func, inst) && func.any_arg(inst, |arg| func.producer(arg).is_some_and(|it| may_regroup(func, it)))
    };
    let roots: Vec<Inst> = flow.cfg.order.iter().flat_map(|&it| func.insts_of(it)).filter(|&it| is_chain(it)).collect();
    if roots.is_empty() {
        return Changes::NONE;
    }
    let (mut uses, mut changes) = (Table::default(), Changes::NONE);
    func.count_uses(&mut uses);
    // Backwards, so that a whole tree is met before its parts.
    let mut is_part: Table<Inst, bool> = Table::filled(func.insts.len(), false);
    for root in roots.into_iter().rev() {
        if is_part[root] {
            continue;
        }
        let mut tree = Tree { factors: SmallVec::new(), inner: SmallVec::new(), flags: Flags::FAST };
        tree.add_operands(func, flow, &uses, root, false);
        tree.inner.iter().for_each(|&inst| is_part[inst] = true);
        if tree.gains(func, flow, root) {
            tree.rebuild(func, root);
            changes = Changes::VALUES | Changes::UNUSED | Changes::ACCESSES.when(!flow.loops.is_empty());
        }
    }
    func.settle();
    changes
}

impl Tree {
    fn add_operands(&mut self, func: &Function, flow: &Flow, uses: &Table<Value, u8>, inst: Inst, divides: bool) {
        self.inner.push(inst);
        self.flags = self.flags & func.flags(inst);
        for (index, &value) in func.args(inst).iter().enumerate() {
            let divides = divides != (index == 1 && func.op(inst) == Op::FDiv);
            let (producer, is_unshared) = (func.producer(value), uses[value] == 1);
            let home = producer.and_then(|it| func.block_of(it));
            let is_inner = is_unshared && home == func.block_of(inst) && self.inner.len() + 1 < MAX_FACTORS;
            match producer.filter(|&it| is_inner && may_regroup(func, it)) {
                Some(inner) => self.add_operands(func, flow, uses, inner, divides),
                None => {
                    let depth =
                        if func.bits(value).is_some() { 0 } else { 1 + home.map_or(0, |it| flow.loops.depth(it)) };
                    self.factors.push(Factor { depth, is_unshared: is_unshared && depth > 0, divides, value });
                }
            }
        }
    }

    fn gains(&self, func: &Function, flow: &Flow, root: Inst) -> bool {
        let depth = 1 + func.block_of(root).map_or(0, |it| flow.loops.depth(it));
        let count = |test: &dyn Fn(&Factor) -> bool| self.factors.iter().filter(|it| test(it)).count();
        count(&|it| it.divides) > 1
            || count(&|it| it.depth < depth) > 1
            || (2..self.factors.len()).contains(&count(&|it| !it.is_unshared))
    }

    fn rebuild(mut self, func: &mut Function, root: Inst) {
        self.factors.sort_by_cached_key(|it| (it.depth as usize * 2 + usize::from(it.is_unshared), it.value.index()));
        let (ty, flags, mut at) = (func.result_type(root), self.flags, Cursor::before(func, root));
        let mut whole: Option<Value> = None;
        for part in self.factors.chunk_by(|a, b| (a.depth, a.is_unshared) == (b.depth, b.is_unshared)) {
            let mut product = |first: Option<Value>, divides: bool| {
                let values = part.iter().filter(|it| it.divides == divides).map(|it| it.value);
                first.into_iter().chain(values).reduce(|a, b| at.flagged(Op::FMul, flags, &[a, b], ty))
            };
            let (above, below) = (product(whole, false), product(None, true));
            let above = above.unwrap_or_else(|| at.int(ty, Bits::float(ty, 1.0).value));
            whole = Some(below.map_or(above, |below| at.flagged(Op::FDiv, flags, &[above, below], ty)));
        }
        func.replace_inst(root, whole.expect("a product has factors"));
    }
}
