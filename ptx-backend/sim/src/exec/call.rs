//! Calls and returns. Arguments and results are checked against the function that is really reached.

use super::Grid;
use super::thread::{Frame, State, Thread};
use crate::error::{Result, error};
use crate::layout::function_at;
use crate::memory::write_word;
use crate::program::{Body, Call, Value};

/// The most slots that the calls of one thread may hold.
const MAX_SLOTS: usize = 1 << 22;

impl<'a> Thread<'a> {
    pub fn call(&mut self, grid: &mut Grid<'a>, call: &'a Call) -> Result<()> {
        let address = self.get(call.callee);
        let function = function_at(address).and_then(|index| grid.program.functions.get(index));
        let Some(function) = function.filter(|function| !function.is_kernel) else {
            return Err(error!(Illegal, "call to {address:#x}, which is not a device function"));
        };
        let Some(body) = &function.body else { return self.call_builtin(grid, &function.name, call) };
        check_sizes(&function.name, "arguments", &call.arguments, body.parameters.iter().map(size))?;
        // A caller may ignore the results.
        if !call.results.is_empty() {
            check_sizes(&function.name, "results", &call.results, body.results.iter().map(size))?;
        }
        let callee =
            Frame { body, next: 0, base: self.slots.len(), stack_top: self.stack.top(), results: &call.results };
        self.push_storage(body)?;
        self.pass(&call.arguments, self.frame.base, &body.parameters, callee.base);
        self.callers.push(std::mem::replace(&mut self.frame, callee));
        for &(parameter, address) in &body.spilled {
            let bytes = self.stack.get_mut(self.get(address), size(&parameter)).expect("the frame holds the copy");
            for (bytes, slot) in bytes.chunks_mut(8).zip(parameter.slots()) {
                write_word(bytes, self.slots[callee.base + slot]);
            }
        }
        Ok(())
    }

    /// Adds the slots and local variables of one call of `body`.
    pub fn push_storage(&mut self, body: &Body) -> Result<()> {
        let base = self.slots.len();
        let moved = self.stack.push_frame(&body.frame, body.frame_align).filter(|_| base < MAX_SLOTS);
        let moved =
            moved.ok_or_else(|| error!(StackOverflow, "stack overflow at call depth {}", self.callers.len()))?;
        self.slots.extend(&body.slots);
        body.frame_addresses.iter().for_each(|&slot| self.slots[base + slot] += moved);
        Ok(())
    }

    pub fn leave(&mut self) {
        let Some(caller) = self.callers.pop() else {
            self.state = State::Exited;
            return;
        };
        let callee = std::mem::replace(&mut self.frame, caller);
        self.pass(&callee.body.results, callee.base, callee.results, caller.base);
        self.slots.truncate(callee.base);
        self.stack.set_top(callee.stack_top);
    }

    fn pass(&mut self, sources: &[Value], source_base: usize, destinations: &[Value], destination_base: usize) {
        for (source, destination) in sources.iter().zip(destinations) {
            for (from, to) in source.slots().zip(destination.slots()) {
                self.slots[destination_base + to] = self.slots[source_base + from];
            }
        }
    }
}

fn size(value: &Value) -> usize {
    value.size.unwrap_or(8)
}

pub(super) fn check_sizes(
    function: &str,
    what: &str,
    given: &[Value],
    wanted: impl ExactSizeIterator<Item = usize> + Clone,
) -> Result<()> {
    let fits = |(value, wanted): (&Value, usize)| value.size.map_or(wanted <= 8, |size| size == wanted);
    if given.len() == wanted.len() && given.iter().zip(wanted.clone()).all(fits) {
        return Ok(());
    }
    let (wanted, given): (Vec<_>, Vec<_>) = (wanted.collect(), given.iter().map(size).collect());
    Err(error!(Invalid, "`{function}` has {what} of {wanted:?} bytes, but the call has {given:?}"))
}
