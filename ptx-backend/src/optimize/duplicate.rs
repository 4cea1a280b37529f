//! Copies blocks within a function, for the passes that thread jumps, rotate loops and unroll them.
//!
//! A value that is used outside the copied blocks then has several definitions. It is first sent through a stack slot,
//! so that the copies store to the same slot, and promotion places the phis afterwards.

use ptx_ir::{Access, Base, Block, Cursor, Effect, Function, Inst, Module, Op, SlotData, Space, Table, Type, Value};
use smallvec::SmallVec;

use super::inline::is_tied_to_function;

/// Whether threads that would have met at an instruction may go through different copies of it.
pub(super) fn may_diverge(op: Op) -> bool {
    match op {
        Op::Intrinsic(_, effect) | Op::Asm(_, effect) => effect <= Effect::Reads,
        _ => !matches!(op, Op::Call(_)),
    }
}

pub(super) fn may_copy(module: &Module, op: Op) -> bool {
    !matches!(op, Op::Asm(asm, _) if is_tied_to_function(&module.asms[asm].template))
}

/// For how many instructions a copy of one counts. A switch counts for its cases too.
pub(super) fn weight(func: &Function, inst: Inst) -> u32 {
    if matches!(func.op(inst), Op::Switch | Op::JumpTable(_)) { func.targets(inst).len().div_ceil(2) as u32 } else { 1 }
}

/// Spares the simplifier a copy whose operands are copies too. An access may have new neighbours, so it is seen again.
pub(super) fn inherit_stamp(func: &mut Function, copy: Inst, stamp: u16) {
    func.insts[copy].stamp = if func.op(copy).access().is_some() { 0 } else { stamp };
}

/// The address of a new slot that holds one value.
pub(super) fn slot_for(func: &mut Function, ty: Type) -> Value {
    let slot = func.slots.push(SlotData { size: ty.bytes().into(), align: ty.align() });
    func.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0)
}

/// Makes each region use no value of another, and the rest of the function none of a region, but as the operand of a
/// phi for an edge from there. Whether that took any slot.
pub(super) fn isolate(func: &mut Function, regions: &Table<Block, Option<Block>>) -> bool {
    let mut slots: Table<Value, Option<Value>> = Table::filled(func.value_count(), None);
    let mut leaks: Vec<(Inst, usize)> = Vec::new();
    for &block in &func.layout {
        for inst in func.insts_of(block) {
            let preds = func.is_phi(inst).then(|| func.targets(inst));
            for (index, &arg) in func.args(inst).iter().enumerate() {
                let home = func.producer(arg).and_then(|producer| regions[func.block_of(producer)?]);
                if home.is_some() && home != regions[preds.map_or(block, |preds| preds[index])] {
                    leaks.push((inst, index));
                }
            }
        }
    }
    for &(user, index) in &leaks {
        let value = func.args(user)[index];
        let (ty, slot) = (func.ty(value), *slots[value].get_or_insert_with(|| spill(func, value)));
        let end_of_pred = func.is_phi(user).then(|| func.last(func.targets(user)[index])).flatten();
        let loaded = Cursor::before(func, end_of_pred.unwrap_or(user)).load(ty, slot, Access::aligned(ty.align()));
        func.args_mut(user)[index] = loaded;
    }
    !leaks.is_empty()
}

fn spill(func: &mut Function, value: Value) -> Value {
    let (ty, producer) = (func.ty(value), func.producer(value).expect("it is defined in a region"));
    let block = func.block_of(producer).filter(|_| func.is_phi(producer));
    let after = block.map_or(func.next(producer), |it| func.seek_after_phis(it));
    let (slot, after) = (slot_for(func, ty), after.expect("a terminator follows"));
    Cursor::before(func, after).store(slot, value, Access::aligned(ty.align()));
    slot
}

/// The phi or the selection that gives a value, and where among its operands those begin that it chooses from.
pub(super) fn merge_of(func: &Function, value: Value) -> Option<(Inst, usize)> {
    let inst = func.producer(value)?;
    matches!(func.op(inst), Op::Phi | Op::Select).then(|| (inst, usize::from(func.op(inst) == Op::Select)))
}

/// A copy of a phi or a selection just before it, of another type. The caller replaces what it chooses from.
pub(super) fn twin_of(func: &mut Function, merge: Inst, ty: Type) -> Inst {
    let (twin, block) = (func.duplicate(merge), func.block_of(merge).expect("it is in a block"));
    func.set_type(func.result(twin), ty);
    func.insert(twin, block, Some(merge));
    twin
}

/// The operand of a phi for the edge from a block.
pub(super) fn incoming(func: &Function, phi: Inst, pred: Block) -> Option<Value> {
    func.targets(phi).iter().position(|&from| from == pred).map(|index| func.arg(phi, index))
}

/// Gives each phi of `block` an operand for the new edge from `pred`, made from its operand for `model`.
pub(super) fn add_edge(func: &mut Function, block: Block, pred: Block, model: Block, map: impl Fn(Value) -> Value) {
    for phi in func.phis(block).collect::<SmallVec<[Inst; 8]>>() {
        if let Some(value) = incoming(func, phi, model) {
            func.add_incoming(phi, pred, map(value));
        }
    }
}

/// Makes all edges from one block to another lead elsewhere. Phis are not told.
pub(super) fn redirect(func: &mut Function, from: Block, old: Block, new: Block) {
    let terminator = func.last(from).expect("a block ends in a terminator");
    func.targets_mut(terminator).iter_mut().filter(|target| **target == old).for_each(|target| *target = new);
}

/// Puts an empty block on an edge.
pub(super) fn split_edge(func: &mut Function, from: Block, to: Block) -> Block {
    let (between, terminator) = (func.add_block(), func.last(from).expect("a block ends in a terminator"));
    func.layout.push(between);
    redirect(func, from, to, between);
    Cursor::at_end(func, between, func.insts[terminator].origin).jump(to);
    rename_predecessor(func, to, from, between);
    between
}

/// Tells the phis of a block that what came from `old` now comes from `new`.
pub(super) fn rename_predecessor(func: &mut Function, block: Block, old: Block, new: Block) {
    for phi in func.phis(block).collect::<SmallVec<[Inst; 8]>>() {
        func.targets_mut(phi).iter_mut().filter(|pred| **pred == old).for_each(|pred| *pred = new);
    }
}

/// What stands for values and blocks in the copy that is being made.
#[derive(Default)]
pub(super) struct Copier {
    values: Table<Value, Option<Value>>,
    blocks: Table<Block, Option<Block>>,
    /// Each original with its copy.
    copies: Vec<(Inst, Inst)>,
}

impl Copier {
    pub fn new(func: &Function) -> Self {
        Self {
            values: Table::filled(func.value_count(), None),
            blocks: Table::filled(func.block_count(), None),
            ..Self::default()
        }
    }

    pub fn value(&self, original: Value) -> Value {
        self.values.get(original).copied().flatten().unwrap_or(original)
    }

    pub fn block(&self, original: Block) -> Block {
        self.blocks.get(original).copied().flatten().unwrap_or(original)
    }

    /// Copies blocks of which the first is the only entry. `arguments` stand for the phis of that one, and edges that
    /// go back to it keep going to the original. The phis of the blocks that the copy leaves to are not told.
    pub fn copy(&mut self, func: &mut Function, blocks: &[Block], arguments: &[Value]) -> Block {
        let entry = blocks[0];
        func.phis(entry).zip(arguments).for_each(|(phi, &value)| self.values[func.result(phi)] = Some(value));
        for &block in blocks {
            let copy = func.add_block();
            self.blocks[block] = Some(copy);
            func.layout.push(copy);
            let mut next = if block == entry { func.after_phis(block) } else { func.first(block) };
            while let Some(inst) = next {
                let twin = func.duplicate(inst);
                func.insert(twin, copy, None);
                func.results(inst).zip(func.results(twin)).for_each(|(old, new)| self.values[old] = Some(new));
                self.copies.push((inst, twin));
                next = func.next(inst);
            }
        }
        let mut copies = std::mem::take(&mut self.copies);
        for (original, twin) in copies.drain(..) {
            func.args_mut(twin).iter_mut().for_each(|arg| *arg = self.value(*arg));
            let is_argument =
                |arg| func.producer(arg).is_some_and(|it| func.is_phi(it) && func.block_of(it) == Some(entry));
            if !func.any_arg(original, is_argument) {
                inherit_stamp(func, twin, func.insts[original].stamp);
            }
            let is_phi = func.is_phi(twin);
            func.targets_mut(twin).iter_mut().filter(|it| is_phi || **it != entry).for_each(|it| *it = self.block(*it));
        }
        self.copies = copies;
        self.block(entry)
    }

    /// Must follow the last copy of some blocks, before others are copied.
    pub fn forget(&mut self, func: &Function, blocks: &[Block]) {
        for &block in blocks {
            self.blocks[block] = None;
            func.insts_of(block).flat_map(|inst| func.results(inst)).for_each(|result| self.values[result] = None);
        }
    }

    /// Gives some of the predecessors of a block a copy of their own, which goes to `targets` alone if there are any.
    pub fn peel(&mut self, func: &mut Function, block: Block, preds: &[Block], target: Option<Block>) {
        let phis: SmallVec<[Inst; 8]> = func.phis(block).collect();
        let mut merges: SmallVec<[Inst; 8]> = SmallVec::new();
        let mut arguments: SmallVec<[Value; 8]> = SmallVec::new();
        for &phi in &phis {
            let values: SmallVec<[Value; 4]> = preds.iter().filter_map(|&pred| incoming(func, phi, pred)).collect();
            let merge = func.create(Op::Phi, &values, &[func.result_type(phi)], func.insts[phi].origin);
            func.set_targets(merge, preds);
            merges.push(merge);
            arguments.push(func.result(merge));
            func.retain_edges(phi, |pred| !preds.contains(&pred));
        }
        let copy = self.copy(func, &[block], &arguments);
        merges.into_iter().for_each(|merge| func.insert(merge, copy, func.first(copy)));
        preds.iter().for_each(|&pred| redirect(func, pred, block, copy));
        target.into_iter().for_each(|target| func.jump_instead(copy, target));
        let mut successors: SmallVec<[Block; 4]> = func.successors(copy).into();
        successors.sort_unstable();
        successors.dedup();
        successors.into_iter().for_each(|next| add_edge(func, next, copy, block, |value| self.value(value)));
        self.forget(func, &[block]);
    }
}
