//! Blocks, the instructions that end them, and phis.

use ptx_ir::{self as ir, Cursor, Flags, Op, Origin, Table};

use super::{Builder, Stamp, Type, Value};

/// A run of instructions that ends in a branch or a return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    id: ir::Block,
    owner: Stamp,
}

/// What is asked of a loop, as with `#pragma unroll`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unroll {
    /// It stays a loop, in ptxas too.
    Never,
    /// It becomes straight code, if the number of its rounds is a constant.
    Fully,
    /// Each round does the work of so many.
    By(u32),
}

/// Control flow. Building begins in the entry block, to which nothing may branch. Every block that can be reached
/// must be ended; one that cannot, such as that for the code after a `return`, need not be.
impl Builder {
    /// A new, empty block.
    pub fn create_block(&mut self) -> Block {
        self.starts.push(None);
        Block { id: self.func.add_block(), owner: self.stamp }
    }

    /// Makes `block` the current one. The block that is left may be ended later.
    #[track_caller]
    pub fn switch_to_block(&mut self, block: Block) {
        self.block = self.block_id(block);
        if self.starts[self.block].is_none() {
            self.starts[self.block] = Some(self.module.here());
            self.func.layout.push(self.block);
        }
    }

    /// The block that instructions are added to.
    pub fn current_block(&self) -> Block {
        Block { id: self.block, owner: self.stamp }
    }

    /// Whether the current block has been ended.
    pub fn is_terminated(&self) -> bool {
        self.has_ended(self.block)
    }

    /// Whether the branches so far lead from the entry to the current block. This walks the function.
    pub fn is_reachable(&self) -> bool {
        self.reachable()[self.block]
    }

    /// Goes to `target`.
    #[track_caller]
    pub fn jump(&mut self, target: Block) {
        let target = self.block_id(target);
        self.at().jump(target);
    }

    /// Goes to `yes` if the condition is true, else to `no`.
    #[track_caller]
    pub fn branch(&mut self, condition: Value, yes: Block, no: Block) {
        let condition = self.id(condition);
        let [yes, no] = [self.block_id(yes), self.block_id(no)];
        self.at().branch(condition, yes, no);
    }

    /// Goes to the block of the case that equals an integer, or else to `default`.
    #[track_caller]
    pub fn switch(&mut self, value: Value, cases: &[(i128, Block)], default: Block) {
        let mut args = vec![self.id(value)];
        let mut targets = vec![self.block_id(default)];
        for &(number, target) in cases {
            let number = self.int(value.ty(), number);
            args.push(self.id(number));
            targets.push(self.block_id(target));
        }
        self.at().with_targets(Op::Switch, &args, &[], &targets);
    }

    /// Gives a hint for a loop, just after the `jump` or `branch` that goes back to its head.
    #[track_caller]
    pub fn unroll(&mut self, hint: Unroll) {
        let last = self.func.last(self.block);
        let Some(closing) = last.filter(|&inst| matches!(self.func.op(inst), Op::Jump | Op::Branch)) else {
            return self.module.fail_here("`unroll` must follow the jump or the branch that closes a loop");
        };
        self.func.insts[closing].flags = Flags::unrolling(match hint {
            Unroll::Never => ir::Unroll::Never,
            Unroll::Fully => ir::Unroll::Fully,
            Unroll::By(copies) => ir::Unroll::By(copies),
        });
    }

    /// Leaves the function, with its result if it has one.
    #[track_caller]
    pub fn return_(&mut self, result: Option<Value>) {
        let args = self.ids(result.as_slice());
        self.at().emit(Op::Return, &args, &[]);
    }

    /// Ends a block whose end no thread gets to.
    #[track_caller]
    pub fn unreachable(&mut self) {
        self.at().emit(Op::Unreachable, &[], &[]);
    }

    /// Aborts the launch, and so ends the block.
    #[track_caller]
    pub fn trap(&mut self) {
        self.intrinsic(crate::builder::Intrinsic::named("llvm.trap"), &[], &[]);
        self.unreachable();
    }

    /// A value that depends on the block from which the current one is entered. It needs
    /// [`add_incoming`](Self::add_incoming) once for each of those. A [`Variable`](super::Variable) is often easier.
    #[track_caller]
    pub fn phi(&mut self, ty: Type) -> Value {
        let ty = self.module.sized(ty);
        let origin = self.origin();
        let id = Cursor::at_start(&mut self.func, self.block, origin).value(Op::Phi, &[], ty);
        self.wrap(id)
    }

    /// Gives a phi its value for when control comes from `block`.
    #[track_caller]
    pub fn add_incoming(&mut self, phi: Value, block: Block, value: Value) {
        let [phi, value] = [self.id(phi), self.id(value)];
        let block = self.block_id(block);
        let Some(phi) = self.func.producer(phi).filter(|&inst| self.func.is_phi(inst)) else {
            return self.module.fail_here("only a phi has incoming values");
        };
        let args = [self.func.args(phi), &[value]].concat();
        let sources = [self.func.targets(phi), &[block]].concat();
        self.func.set_args(phi, &args);
        self.func.set_targets(phi, &sources);
    }

    /// Sends the jump that ends `block` to another target.
    pub(in crate::builder) fn retarget(&mut self, block: Block, target: Block) {
        if let Some(jump) = self.func.last(block.id) {
            self.func.targets_mut(jump).fill(target.id);
        }
    }

    pub(in crate::builder) fn is_empty(&self) -> bool {
        self.func.first(self.block).is_none()
    }

    pub(in crate::builder) fn is_in_entry(&self) -> bool {
        self.block == self.func.entry()
    }

    /// Ends the blocks that nothing reaches.
    pub(super) fn close_blocks(&mut self) {
        let open: Vec<ir::Block> = self.func.layout.iter().copied().filter(|&block| !self.has_ended(block)).collect();
        if open.is_empty() {
            return;
        }
        let reachable = self.reachable();
        for block in open {
            let pos = self.starts[block].expect("a block enters the layout when it is started");
            if reachable[block] {
                self.module.fail(pos, "the block that begins here does not end in a branch or a return");
            }
            Cursor::at_end(&mut self.func, block, Origin { pos, line: None }).emit(Op::Unreachable, &[], &[]);
        }
    }

    fn has_ended(&self, block: ir::Block) -> bool {
        self.func.last(block).is_some_and(|inst| self.func.op(inst).is_terminator())
    }

    fn reachable(&self) -> Table<ir::Block, bool> {
        let mut reached = Table::filled(self.func.block_count(), false);
        let mut pending = vec![self.func.entry()];
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut reached[block], true) && self.has_ended(block) {
                pending.extend(self.func.successors(block));
            }
        }
        reached
    }

    #[track_caller]
    fn block_id(&mut self, block: Block) -> ir::Block {
        if block.owner != self.stamp {
            self.module.fail_here("this uses a block of another kernel or function");
            return self.block;
        }
        block.id
    }
}
