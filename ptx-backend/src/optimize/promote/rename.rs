//! SSA construction for the cells: the phis that [`Placer`] asks for, then one walk of the dominator tree.

use ptx_ir::{Block, Cursor, Function, Inst, Op, Slot, Table, Value};
use smallvec::SmallVec;

use super::cells::{self, Cell, Cells};
use super::phis::Placer;
use super::{Flow, moved, slot_at, with_key};

#[derive(Default)]
pub(super) struct Scratch {
    placer: Placer,
    /// Sorted by block.
    phis: Vec<(Block, Cell, Inst)>,
    first_users: Table<Block, usize>,
    current: Table<Cell, Option<Value>>,
    /// What to put back on leaving a subtree.
    undo: Vec<(Cell, Option<Value>)>,
}

/// `users` are the instructions that name a slot, block by block.
pub(super) fn run(func: &mut Function, flow: &Flow, cells: &Cells, users: &[(Block, Inst)], scratch: &mut Scratch) {
    scratch.place_phis(func, flow, cells, users);
    scratch.first_users.reset(func.block_count(), users.len());
    users.iter().enumerate().rev().for_each(|(index, &(block, _))| scratch.first_users[block] = index);
    scratch.current.reset(cells.types.len(), None);
    scratch.undo.clear();
    let mut open: Vec<(Block, usize)> = Vec::new();
    for &block in &flow.dominators.preorder {
        while let Some((_, mark)) = open.pop_if(|&mut (above, _)| !flow.dominators.dominates(above, block)) {
            scratch.undo.drain(mark..).rev().for_each(|(cell, value)| scratch.current[cell] = value);
        }
        open.push((block, scratch.undo.len()));
        scratch.rename_block(func, block, cells, users);
        scratch.feed_successors(func, flow, block);
    }
    func.settle();
}

/// The slot and the offset of a load or a store that is being promoted.
#[inline]
fn promoted(func: &Function, inst: Inst, cells: &Cells) -> Option<(Slot, u64)> {
    let is_access = matches!(func.op(inst), Op::Load(_) | Op::Store(_));
    is_access.then(|| slot_at(func, func.args(inst)[0])).flatten().filter(|&(slot, _)| cells.is_promoted(slot))
}

impl Scratch {
    fn place_phis(&mut self, func: &mut Function, flow: &Flow, cells: &Cells, users: &[(Block, Inst)]) {
        self.placer.reset(cells.types.len());
        // One block needs no phis.
        for &(block, inst) in users.iter().take_while(|_| func.layout.len() > 1) {
            let Some((slot, offset)) = promoted(func, inst, cells) else {
                cells.reset_by(func, inst).for_each(|cell| self.placer.write(cell, block));
                continue;
            };
            let (ty, count) = moved(func, inst);
            for cell in (0..count).flat_map(|index| cells.at(slot, offset + index * u64::from(ty.bytes()), ty)) {
                match func.op(inst) {
                    Op::Load(_) => self.placer.read(cell, block),
                    _ => self.placer.write(cell, block),
                }
            }
        }
        self.phis.clear();
        let mut operands = Vec::new();
        for &(join, cell) in self.placer.place(func, flow) {
            let (preds, ty) = (flow.cfg.preds(join), cells.types[cell]);
            let origin = func.first(join).map(|it| func.insts[it].origin).unwrap_or_default();
            operands.clear();
            operands.resize(preds.len(), func.undef(ty));
            let phi = Cursor::at_start(func, join, origin).with_targets(Op::Phi, &operands, &[ty], preds);
            self.phis.push((join, cell, phi));
        }
        self.phis.sort_unstable();
    }

    fn rename_block(&mut self, func: &mut Function, block: Block, cells: &Cells, users: &[(Block, Inst)]) {
        let Self { phis, first_users, current, undo, .. } = self;
        for &(_, cell, phi) in with_key(phis, |it| it.0, block) {
            undo.push((cell, current[cell].replace(func.result(phi))));
        }
        for &(_, inst) in users[first_users[block]..].iter().take_while(|user| user.0 == block) {
            let Some((slot, offset)) = promoted(func, inst, cells) else {
                undo.extend(cells.reset_by(func, inst).map(|cell| (cell, current[cell].take())));
                continue;
            };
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
