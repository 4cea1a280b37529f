//! Structured control flow. Code after a jump goes into a block that nothing reaches, so it needs no special case.

use ptx_ir as ir;

use super::ssa::{self, Block};
use super::value::Lower;
use super::{Body, Integer, Operand, Type, Unroll, Value};

#[derive(Clone, Copy)]
pub(super) struct Loop {
    /// Where `continue` goes.
    next: Block,
    exit: Block,
}

/// Ends the block, and goes on in `block`.
#[track_caller]
fn fall_into(builder: &mut ssa::Builder, block: Block) {
    builder.jump(block);
    builder.switch_to_block(block);
}

/// Goes on in a new block if the condition holds, and else leaves for `otherwise`.
#[track_caller]
fn guard(builder: &mut ssa::Builder, condition: ssa::Value, otherwise: Block) {
    let taken = builder.create_block();
    builder.branch(condition, taken, otherwise);
    builder.switch_to_block(taken);
}

/// Control flow. A value that is made in one of these closures can be used only there; a
/// [`variable`](Self::variable) carries one out.
impl Body {
    /// Runs `then` in the threads for which the condition holds. [`If::else_`] may follow.
    #[track_caller]
    pub fn if_(&self, condition: impl Operand<bool>, then: impl FnOnce()) -> If<'_> {
        let condition = condition.lower(self);
        let after = self.builder().create_block();
        guard(&mut self.builder(), condition, after);
        self.within_region(then);
        let tail = self.builder().current_block();
        fall_into(&mut self.builder(), after);
        If { body: self, tail, after }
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
        self.for_step(start, end, self.integer::<T>(1), body);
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

    /// Gives a hint for the loop that comes next, as `#pragma unroll` does.
    #[track_caller]
    pub fn unroll(&self, hint: Unroll) {
        self.refuse_unused_hint();
        self.unroll.set(Some((hint, self.builder().module.here())));
    }

    pub(super) fn refuse_unused_hint(&self) {
        if let Some((_, pos)) = self.unroll.take() {
            self.builder().module.fail(pos, "no loop follows this `unroll`");
        }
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
        self.builder().return_(None);
        self.begin_dead_code();
    }

    /// Leaves a function with its result. The first of these gives the function its type.
    #[track_caller]
    pub fn return_value<T: Type>(&self, result: impl Operand<T>) {
        let result = result.lower(self);
        let mut builder = self.builder();
        if builder.attributes.kernel {
            builder.module.fail_here("a kernel has no result");
        } else if builder.signature.result.ty == ir::Type::VOID {
            builder.signature.result.ty = T::IR;
        }
        builder.return_(Some(result));
        drop(builder);
        self.begin_dead_code();
    }

    /// Aborts the launch.
    #[track_caller]
    pub fn trap(&self) {
        self.builder().trap();
        self.begin_dead_code();
    }

    #[track_caller]
    fn begin_dead_code(&self) {
        let dead = self.builder().create_block();
        self.builder().switch_to_block(dead);
    }

    fn within_region(&self, build: impl FnOnce()) {
        self.refuse_unused_hint();
        let inner = self.is_open.borrow_mut().push(true);
        let outer = self.region.replace(inner);
        build();
        self.refuse_unused_hint();
        self.region.set(outer);
        self.is_open.borrow_mut()[inner] = false;
    }

    /// The test is in the region around the loop, as its block dominates all that follows.
    #[track_caller]
    fn repeat<'f>(&'f self, test: impl FnOnce() -> Option<Value<'f, bool>>, body: impl FnOnce(), step: impl FnOnce()) {
        let hint = self.unroll.take();
        let [head, next, exit] = [(); 3].map(|()| self.builder().create_block());
        fall_into(&mut self.builder(), head);
        let outer = self.innermost_loop.take();
        if let Some(condition) = test() {
            let condition = condition.lower(self);
            guard(&mut self.builder(), condition, exit);
        }
        self.innermost_loop.set(Some(Loop { next, exit }));
        self.within_region(body);
        fall_into(&mut self.builder(), next);
        step();
        self.builder().jump(head);
        if let Some((hint, _)) = hint {
            self.builder().unroll(hint);
        }
        self.builder().switch_to_block(exit);
        self.innermost_loop.set(outer);
    }

    #[track_caller]
    fn jump_in_loop(&self, name: &str, target: fn(Loop) -> Block) {
        let Some(innermost) = self.innermost_loop.get() else {
            return self.fail(format!("`{name}` is outside the body of a loop"));
        };
        self.builder().jump(target(innermost));
        self.begin_dead_code();
    }
}

/// An [`if_`](Body::if_) that has just been built.
#[derive(Debug)]
pub struct If<'f> {
    body: &'f Body,
    /// The last block of the first arm.
    tail: Block,
    after: Block,
}

impl If<'_> {
    /// Runs `otherwise` in the threads for which the condition failed.
    #[track_caller]
    pub fn else_(self, otherwise: impl FnOnce()) {
        let mut builder = self.body.builder();
        if builder.current_block() != self.after || !builder.is_empty() {
            builder.module.fail_here("`else_` must follow its `if_` at once");
        }
        // The block after the `if` becomes the second arm.
        let join = builder.create_block();
        builder.retarget(self.tail, join);
        drop(builder);
        self.body.within_region(otherwise);
        fall_into(&mut self.body.builder(), join);
    }
}
