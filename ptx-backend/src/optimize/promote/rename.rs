//! SSA construction for the cells: phis at the iterated dominance frontiers of their stores, then one walk of the
//! dominator tree. A cell that is only read after a store in the same block needs no phi.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Slot, Table, Value};
use smallvec::SmallVec;

use super::cells::{self, Cell, Cells};
use super::{Flow, moved, slot_at};

#[derive(Default)]
pub(super) struct Scratch {
    /// For each cell, the last block that was seen to store it, and whether a block reads it before storing it.
    cell_states: Table<Cell, (Option<Block>, bool)>,
    stores: Vec<(Cell, Block)>,
    /// Each block with each member of its frontier, sorted.
    frontiers: Vec<(Block, Block)>,
    marks: Table<Block, Option<Cell>>,
    /// Sorted by block.
    phis: Vec<(Block, Cell, Inst)>,
    current: Table<Cell, Option<Value>>,
    /// What to put back on leaving a subtree.
    undo: Vec<(Cell, Option<Value>)>,
}

pub(super) fn run(func: &mut Function, flow: &Flow, cells: &Cells, scratch: &mut Scratch) {
    scratch.find_stores(func, cells);
    scratch.place_phis(func, flow, cells);
    scratch.current.reset(cells.types.len(), None);
    scratch.undo.clear();
    let mut open: Vec<(Block, usize)> = Vec::new();
    for &block in &flow.dominators.preorder {
        while let Some((_, mark)) = open.pop_if(|&mut (above, _)| !flow.dominators.dominates(above, block)) {
            scratch.undo.drain(mark..).rev().for_each(|(cell, value)| scratch.current[cell] = value);
        }
        open.push((block, scratch.undo.len()));
        scratch.rename_block(func, block, cells);
        scratch.feed_successors(func, flow, block);
    }
    func.settle();
}

/// The slot and the offset of a load or a store that is being promoted.
#[inline(always)]
fn promoted(func: &Function, inst: Inst, cells: &Cells) -> Option<(Slot, u64)> {
    let is_access = matches!(func.op(inst), Op::Load(_) | Op::Store(_));
    is_access.then(|| slot_at(func, func.args(inst)[0])).flatten().filter(|&(slot, _)| cells.is_promoted(slot))
}

fn with_key<T>(sorted: &[T], key: impl Fn(&T) -> Block, block: Block) -> &[T] {
    &sorted[sorted.partition_point(|it| key(it) < block)..sorted.partition_point(|it| key(it) <= block)]
}

impl Scratch {
    fn find_stores(&mut self, func: &Function, cells: &Cells) {
        self.cell_states.reset(cells.types.len(), (None, false));
        self.stores.clear();
        for inst in func.all_insts() {
            let Some(((slot, offset), block)) = promoted(func, inst, cells).zip(func.block_of(inst)) else { continue };
            let (ty, count) = moved(func, inst);
            for cell in (0..count).flat_map(|index| cells.at(slot, offset + index * u64::from(ty.bytes()), ty)) {
                let (last_store, crosses_blocks) = &mut self.cell_states[cell];
                match func.op(inst) {
                    _ if *last_store == Some(block) => {}
                    Op::Load(_) => *crosses_blocks = true,
                    _ => self.stores.push((cell, *last_store.insert(block))),
                }
            }
        }
        self.stores.retain(|&(cell, _)| self.cell_states[cell].1);
        self.stores.sort_unstable();
    }

    fn find_frontiers(&mut self, func: &Function, flow: &Flow) {
        self.frontiers.clear();
        let mut last_join: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
        for &join in flow.cfg.order.iter().filter(|&&block| flow.cfg.preds(block).len() > 1) {
            for &pred in flow.cfg.preds(join) {
                let mut runner = Some(pred);
                while let Some(block) =
                    runner.filter(|&block| runner != flow.dominators.parent(join) && last_join[block] != Some(join))
                {
                    last_join[block] = Some(join);
                    self.frontiers.push((block, join));
                    runner = flow.dominators.parent(block);
                }
            }
        }
        self.frontiers.sort_unstable();
    }

    fn place_phis(&mut self, func: &mut Function, flow: &Flow, cells: &Cells) {
        self.phis.clear();
        if self.stores.is_empty() {
            return;
        }
        self.find_frontiers(func, flow);
        self.marks.reset(func.block_count(), None);
        let (mut pending, mut operands) = (Vec::new(), Vec::new());
        for stores in self.stores.chunk_by(|a, b| a.0 == b.0) {
            let (cell, ty) = (stores[0].0, cells.types[stores[0].0]);
            pending.extend(stores.iter().map(|&(_, block)| block));
            while let Some(block) = pending.pop() {
                for &(_, join) in with_key(&self.frontiers, |it| it.0, block) {
                    if self.marks[join].replace(cell) != Some(cell) {
                        let (preds, origin) = (
                            flow.cfg.preds(join),
                            func.first(join).map(|it| func.insts[it].origin).unwrap_or_default(),
                        );
                        operands.clear();
                        operands.resize(preds.len(), func.undef(ty));
                        self.phis.push((
                            join,
                            cell,
                            Cursor::at_start(func, join, origin).with_targets(Op::Phi, &operands, &[ty], preds),
                        ));
                        pending.push(join);
                    }
                }
            }
        }
        self.phis.sort_unstable();
    }

    fn rename_block(&mut self, func: &mut Function, block: Block, cells: &Cells) {
        let Self { phis, current, undo, .. } = self;
        for &(_, cell, phi) in with_key(phis, |it| it.0, block) {
            undo.push((cell, current[cell].replace(func.result(phi))));
        }
        let mut next = func.first(block);
        while let Some(inst) = next {
            next = func.next(inst);
            let Some((slot, offset)) = promoted(func, inst, cells) else { continue };
            let ((ty, count), mut at) = (moved(func, inst), Cursor::before(func, inst));
            for index in 0..count as usize {
                let mut covered = cells.at(slot, offset + index as u64 * u64::from(ty.bytes()), ty).peekable();
                if let Some(result) = at.results(inst).nth(index) {
                    let contents: SmallVec<[Value; 8]> =
                        covered.map(|cell| current[cell].unwrap_or_else(|| at.undef(cells.types[cell]))).collect();
                    let value = cells::join(&mut at, &contents, ty);
                    at.replace(result, value);
                } else if let Some(&first) = covered.peek() {
                    let (value, len) = (at.arg(inst, index + 1), covered.len());
                    let store =
                        |content: Value| undo.extend(covered.next().map(|cell| (cell, current[cell].replace(content))));
                    cells::split(&mut at, value, cells.types[first], len, store);
                }
            }
            func.remove(inst);
        }
    }

    fn feed_successors(&self, func: &mut Function, flow: &Flow, block: Block) {
        for index in 0..func.successors(block).len() {
            let next = func.successors(block)[index];
            let place = flow.cfg.preds(next).partition_point(|&pred| flow.cfg.rank(pred) < flow.cfg.rank(block));
            for &(_, cell, phi) in with_key(&self.phis, |it| it.0, next) {
                self.current[cell].into_iter().for_each(|value| func.args_mut(phi)[place] = value);
            }
        }
    }
}
