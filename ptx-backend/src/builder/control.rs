//! Structured control flow. Code after a jump goes into a block that nothing reaches, so it needs no special case.

use ptx_ir::{self as ir, Block, Inst, Op};

use super::body::State;
use super::value::Lower;
use super::{Body, Integer, Operand, Type, Value};

#[derive(Clone, Copy)]
pub(super) struct Loop {
    /// Where `continue` goes.
    next: Block,
    exit: Block,
}

impl State {
    fn add_block(&mut self) -> Block {
        self.reached.push(false);
        self.func.add_block()
    }

    fn start(&mut self, block: Block) {
        self.func.layout.push(block);
        self.block = block;
    }

    /// Ends the block and goes on in `next`.
    fn terminate(&mut self, op: Op, args: &[ir::Value], targets: &[Block], next: Block) -> Inst {
        let (inst, is_reached) = (self.at().with_targets(op, args, &[], targets), self.reached[self.block]);
        targets.iter().for_each(|&target| self.reached[target] |= is_reached);
        self.start(next);
        inst
    }

    /// Ends the block, and with it the path.
    fn leave(&mut self, op: Op, args: &[ir::Value], targets: &[Block]) {
        let dead = self.add_block();
        self.terminate(op, args, targets, dead);
    }

    fn fall_into(&mut self, block: Block) -> Inst {
        self.terminate(Op::Jump, &[], &[block], block)
    }

    fn branch(&mut self, condition: ir::Value, otherwise: Block) {
        let taken = self.add_block();
        self.terminate(Op::Branch, &[condition], &[taken, otherwise], taken);
    }
}

/// Control flow. A value that is made in one of these closures can be used only there; a
/// [`variable`](Self::variable) carries one out.
impl Body {
    /// Runs `then` in the threads for which the condition holds. [`If::else_`] may follow.
    #[track_caller]
    pub fn if_(&self, condition: impl Operand<bool>, then: impl FnOnce()) -> If<'_> {
        let condition = condition.lower(self);
        let (head, after) = self.edit(|state| {
            let (head, after) = (state.block, state.add_block());
            state.branch(condition, after);
            (head, after)
        });
        self.region(then);
        let (tail, jump) = self.edit(|state| (state.block, state.fall_into(after)));
        If { body: self, head, tail, jump, after }
    }

    /// Repeats until a [`break_`](Self::break_) or a return.
    #[track_caller]
    pub fn loop_(&self, body: impl FnOnce()) {
        self.repeat(|| None, body, || ());
    }

    /// Repeats while the condition, which is computed anew each time, holds.
    #[track_caller]
    pub fn while_<'f>(&'f self, condition: impl FnOnce() -> Value<'f, bool>, body: impl FnOnce()) {
        self.repeat(|| Some(condition()), body, || ());
    }

    /// Counts from `start` to just before `end`.
    #[track_caller]
    pub fn for_<'f, T: Integer>(
        &'f self,
        start: impl Operand<T>,
        end: impl Operand<T>,
        body: impl FnOnce(Value<'f, T>),
    ) {
        self.for_step(start, end, self.value::<T>(|state| state.func.int(T::IR, 1)), body);
    }

    /// C's `for (i = start; i < end; i += step)`, where the sum wraps.
    #[track_caller]
    pub fn for_step<'f, T: Integer>(
        &'f self,
        start: impl Operand<T>,
        end: impl Operand<T>,
        step: impl Operand<T>,
        body: impl FnOnce(Value<'f, T>),
    ) {
        let (counter, end, step) = (self.variable(start), self.constant(end), self.constant(step));
        self.repeat(|| Some(counter.get().lt(end)), || body(counter.get()), || counter.set(counter.get() + step));
    }

    /// Leaves the innermost loop.
    #[track_caller]
    pub fn break_(&self) {
        self.jump_in_loop("break_", |innermost| innermost.exit);
    }

    /// Goes on to the next round of the innermost loop.
    #[track_caller]
    pub fn continue_(&self) {
        self.jump_in_loop("continue_", |innermost| innermost.next);
    }

    /// Leaves a kernel, or a function that has no result.
    #[track_caller]
    pub fn return_(&self) {
        self.edit(|state| state.leave(Op::Return, &[], &[]));
    }

    /// Leaves a function with its result. The first of these gives the function its type.
    #[track_caller]
    pub fn return_value<T: Type>(&self, result: impl Operand<T>) {
        let result = result.lower(self);
        self.edit(|state| {
            if state.attributes.kernel {
                state.fail("a kernel has no result");
            } else if state.signature.result.ty == ir::Type::VOID {
                state.signature.result.ty = T::IR;
            }
            state.leave(Op::Return, &[result], &[]);
        });
    }

    /// Aborts the launch.
    #[track_caller]
    pub fn trap(&self) {
        self.call::<()>("llvm.trap", &[]);
        self.edit(|state| state.leave(Op::Unreachable, &[], &[]));
    }

    #[track_caller]
    fn region(&self, build: impl FnOnce()) {
        let outer = self.edit(|state| std::mem::replace(&mut state.region, state.is_open.push(true)));
        build();
        self.edit(|state| state.is_open[std::mem::replace(&mut state.region, outer)] = false);
    }

    /// The test is in the region around the loop, as its block dominates all that follows.
    #[track_caller]
    fn repeat<'f>(&'f self, test: impl FnOnce() -> Option<Value<'f, bool>>, body: impl FnOnce(), step: impl FnOnce()) {
        let [head, next, exit] = self.edit(|state| [(); 3].map(|()| state.add_block()));
        let outer = self.edit(|state| {
            state.fall_into(head);
            state.innermost_loop.take()
        });
        if let Some(condition) = test() {
            let condition = condition.lower(self);
            self.edit(|state| state.branch(condition, exit));
        }
        self.edit(|state| state.innermost_loop = Some(Loop { next, exit }));
        self.region(body);
        self.edit(|state| state.fall_into(next));
        step();
        self.edit(|state| {
            state.terminate(Op::Jump, &[], &[head], exit);
            state.innermost_loop = outer;
        });
    }

    #[track_caller]
    fn jump_in_loop(&self, name: &str, target: fn(Loop) -> Block) {
        self.edit(|state| match state.innermost_loop {
            Some(innermost) => state.leave(Op::Jump, &[], &[target(innermost)]),
            None => state.fail(format!("`{name}` is outside the body of a loop")),
        });
    }
}

/// An [`if_`](Body::if_) that has just been built.
#[derive(Debug)]
pub struct If<'f> {
    body: &'f Body,
    head: Block,
    /// The last block of the first arm, and its terminator.
    tail: Block,
    jump: Inst,
    after: Block,
}

impl If<'_> {
    /// Runs `otherwise` in the threads for which the condition failed.
    #[track_caller]
    pub fn else_(self, otherwise: impl FnOnce()) {
        // The block after the `if` becomes the second arm.
        let join = self.body.edit(|state| {
            if state.block != self.after || state.func.first(self.after).is_some() {
                state.fail("`else_` must follow its `if_` at once");
            }
            let join = state.add_block();
            state.func.targets_mut(self.jump)[0] = join;
            (state.reached[self.after], state.reached[join]) = (state.reached[self.head], state.reached[self.tail]);
            join
        });
        self.body.region(otherwise);
        self.body.edit(|state| state.fall_into(join));
    }
}
