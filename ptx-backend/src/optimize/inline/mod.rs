//! Inlines nearly every call, within a budget that keeps the module's growth linear.
//!
//! ptxas inlines too, but too late for address spaces and stack slots. Callees are finished before their callers.
//!
//! A function of mathematics with branches waits until loops have been hoisted from. As a call it is one value, which
//! can be merged with its like and moved out of a loop; its blocks could not.

mod splice;

use ptx_ir::*;

use super::Changes;
use super::duplicate::weight;
use super::flow::rename_predecessors;
use super::inlined_lines::InlinedLines;
use super::loops::spent;
use crate::abi::has_same_types;
use crate::env::Env;
use crate::symbols::math;

/// Sizes are in instructions. A call with its arguments and its result is about this long.
const ALWAYS_WORTH: u32 = 12;
/// At `-O1`, for a call that passes a stack slot or a constant, which inlining turns into registers or folds.
const QUICKLY_WORTH: u32 = 60;
const WORTH: u32 = 600;
/// For a call that passes a stack slot or a function.
const WORTH_WITH_ADDRESSES: u32 = 4000;
const MAX_CALLER_SIZE: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    First,
    /// For the calls whose callees the other passes have found.
    Indirect,
    /// For those that have waited.
    Math,
}

fn may_wait(module: &Module, func: &Function) -> bool {
    func.layout.len() > 1 && math::is_function(module, func.symbol)
}

#[derive(Clone, Copy, Default)]
struct Summary {
    /// Its place in the list of callees.
    body: Option<u32>,
    /// Calls of it and other uses of its address, in the callees and the root at hand.
    uses: u32,
    /// `None` until it is finished, and if it cannot be inlined.
    size: Option<u32>,
    /// Whether it names a function that has a body.
    has_calls: bool,
    has_indirect_calls: bool,
    has_waiting_calls: bool,
    /// Whether it may make a difference how its caller treats floats.
    has_floats: bool,
    /// Whether it has taken in code that need not end; once it is finished, also whether its own need not.
    may_spin: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Inliner {
    summaries: Table<Symbol, Summary>,
    /// How many instructions may still be copied.
    pub budget: usize,
    /// The functions that the last root named, with repeats.
    named_by_root: Vec<Symbol>,
    pub lines: InlinedLines,
    values: Table<Value, Option<Value>>,
    blocks: Table<Block, Option<Block>>,
    slots: Table<Slot, Option<Slot>>,
}

impl Inliner {
    /// Takes in the `callees` from `first` on. Gives their places, each after those that it calls but in a recursion.
    pub fn add_callees(&mut self, module: &Module, callees: &[Function], first: usize) -> Vec<usize> {
        self.leave_root();
        let new_symbols = module.symbols.keys().skip(self.summaries.len());
        self.summaries.resize(module.symbols.len(), Summary::default());
        (0..).zip(callees).skip(first).for_each(|(index, func)| self.summaries[func.symbol].body = Some(index));
        // An indirect call may turn out to be of any function that a table holds, so those go first.
        let mut held = Vec::new();
        for initializer in new_symbols.filter_map(|symbol| module.variable(symbol)?.initializer.as_ref()) {
            initializer.relocations.iter().for_each(|it| self.count_use(it.symbol, &mut held));
        }
        let named: Vec<Vec<Symbol>> = callees[first..].iter().map(|func| self.survey(func)).collect();
        postorder(&held, named, |symbol| (self.summaries[symbol].body? as usize).checked_sub(first))
            .map(|index| first + index)
            .collect()
    }

    /// Turns to a function that is never inlined. It is treated as if there were no other such.
    pub fn enter_root(&mut self, module: &Module, func: &Function) {
        self.leave_root();
        self.summaries.resize(module.symbols.len(), Summary::default());
        self.named_by_root = self.survey(func);
    }

    fn leave_root(&mut self) {
        self.named_by_root.drain(..).for_each(|symbol| self.summaries[symbol].uses -= 1);
    }

    /// The callees that a function names.
    fn survey(&mut self, func: &Function) -> Vec<Symbol> {
        let mut named = Vec::new();
        // Most functions name no other, and need no walk.
        if func.symbols().any(|symbol| self.summaries[symbol].body.is_some()) {
            func.for_each_operand(|arg| func.symbol_at(arg).into_iter().for_each(|it| self.count_use(it, &mut named)));
        }
        let summary = &mut self.summaries[func.symbol];
        summary.has_calls = !named.is_empty();
        summary.has_indirect_calls =
            func.insts_of_kind(OpKind::Call).any(|it| func.symbol_at(func.arg(it, 0)).is_none());
        named
    }

    fn count_use(&mut self, symbol: Symbol, named: &mut Vec<Symbol>) {
        if self.summaries[symbol].body.is_some() {
            self.summaries[symbol].uses += 1;
            named.push(symbol);
        }
    }

    /// Records that a function is optimised, so that it may be inlined from now on.
    pub fn finish(&mut self, module: &Module, func: &Function, cfg: &Cfg) {
        let is_promised = module.declaration(func.symbol).is_some_and(|it| it.attributes.must_progress);
        // A call may turn out to be a recursion, and that a loop.
        let goes_round =
            || cfg.order.iter().any(|&it| cfg.begins_cycle(it)) || func.insts_of_kind(OpKind::Call).next().is_some();
        let summary = &mut self.summaries[func.symbol];
        summary.may_spin |=
            spent::has_marker(module, func) || !is_promised && !math::is_function(module, func.symbol) && goes_round();
        if !is_barred(module, func) {
            summary.size = Some(func.all_insts().map(|inst| weight(func, inst)).sum());
            summary.has_floats = func.value_ids().any(|value| func.ty(value).lane().is_float());
        }
    }

    /// Whether calls of a finished function may be left after the first round.
    pub fn may_stay(&self, module: &Module, func: &Function) -> bool {
        self.summaries[func.symbol].size.is_none_or(|size| size > WORTH) || may_wait(module, func)
    }

    pub fn may_spin(&self, symbol: Symbol) -> bool {
        self.summaries[symbol].may_spin
    }

    pub fn run(&mut self, env: &Env, func: &mut Function, functions: &[Function], round: Round) -> Changes {
        let (module, summary) = (env.module, &mut self.summaries[func.symbol]);
        let has_work = match round {
            Round::First => summary.has_calls,
            Round::Indirect => summary.has_indirect_calls,
            Round::Math => {
                summary.has_waiting_calls && !is_wrapper(module, func) && std::mem::take(&mut summary.has_waiting_calls)
            }
        };
        if !has_work {
            return Changes::NONE;
        }
        let mut ends: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
        // Backwards, so that the part of a block that moves behind a call is short.
        let (mut reversed_layout, mut changes) = (Vec::new(), Changes::NONE);
        for block in std::mem::take(&mut func.layout).into_iter().rev() {
            let mut next = func.last(block);
            while let Some(inst) = next {
                next = func.prev(inst);
                if let Some(callee) = self.choose(env, functions, func, inst, round) {
                    let rest = self.splice(module, func, inst, callee, &mut reversed_layout);
                    ends[block] = ends[block].or(rest);
                    changes |= if rest.is_some() { Changes::ALL } else { Changes::WITHIN_BLOCKS };
                }
            }
            reversed_layout.push(block);
        }
        func.layout = reversed_layout.into_iter().rev().collect();
        if changes.meets(Changes::EDGES) {
            rename_predecessors(func, &ends);
        }
        func.settle();
        changes
    }

    fn choose<'f>(
        &mut self,
        env: &Env,
        functions: &'f [Function],
        caller: &Function,
        call: Inst,
        round: Round,
    ) -> Option<&'f Function> {
        let (module, Op::Call(signature)) = (env.module, caller.op(call)) else { return None };
        let symbol = caller.symbol_at(caller.arg(call, 0)).filter(|_| !caller.flags(call).has(Flags::NO_INLINE))?;
        let Summary { body, uses, size, has_indirect_calls, has_waiting_calls, has_floats, may_spin, .. } =
            self.summaries[symbol];
        let (callee, size) = (&functions[body? as usize], size.filter(|_| symbol != caller.symbol)?);
        let (inner, outer, data) =
            (module.declaration(symbol)?, module.declaration(caller.symbol)?, &module.symbols[symbol]);

        let fits_the_stack =
            |param: &Param| param.by_value.is_none() || matches!(param.ty.space(), Space::GENERIC | Space::LOCAL);
        let treats_floats_alike = inner.attributes.flush_f32 == outer.attributes.flush_f32
            && inner.attributes.unsafe_math >= outer.attributes.unsafe_math;
        let keeps_meaning = has_same_types(module, signature, inner.signature)
            && module.signature(signature).params.iter().all(fits_the_stack)
            && (treats_floats_alike || !has_floats);
        let is_only_call = uses == 1 && !data.retained && data.linkage.may_be_dropped();
        let passes = |test: fn(Def) -> bool| caller.args(call)[1..].iter().any(|&arg| test(caller.def(arg)));
        let is_worth = match env.options.opt_level {
            _ if inner.attributes.always_inline => true,
            0 => false,
            _ if is_only_call || size <= ALWAYS_WORTH => true,
            1 => size <= QUICKLY_WORTH && passes(|def| matches!(def, Def::Address(..) | Def::Bits(_))),
            _ => size <= WORTH || size <= WORTH_WITH_ADDRESSES && passes(|def| matches!(def, Def::Address(..))),
        };
        if !keeps_meaning || !is_worth || caller.insts.len() > MAX_CALLER_SIZE {
            return None;
        }
        let own = &mut self.summaries[caller.symbol];
        let waits = round == Round::First && inner.attributes.effect == Some(Effect::None) && may_wait(module, callee);
        if waits && !math::is_function(module, caller.symbol) {
            own.has_waiting_calls = true;
            return None;
        }
        self.budget = self.budget.checked_sub(size.saturating_sub(ALWAYS_WORTH) as usize)?;
        own.has_indirect_calls |= has_indirect_calls;
        own.has_waiting_calls |= has_waiting_calls;
        own.may_spin |= may_spin;
        Some(callee)
    }
}

fn is_barred(module: &Module, func: &Function) -> bool {
    let Some(Declaration { signature, attributes }) = module.declaration(func.symbol) else { return true };
    let needs_own_function = |inst: Inst| match func.op(inst) {
        Op::Asm(asm, _) => is_tied_to_function(&module.asms[asm].template),
        op => matches!(op, Op::Alloca(_)),
    };
    module.symbols[func.symbol].linkage.is_replaceable()
        || attributes.no_inline
        || attributes.kernel
        || module.signature(*signature).variadic_after.is_some()
        || func.all_insts().any(needs_own_function)
}

/// Such a function will be inlined and then dropped, so it leaves its waiting calls to its callers.
fn is_wrapper(module: &Module, func: &Function) -> bool {
    module.symbols[func.symbol].linkage.may_be_dropped()
        && func.all_insts().nth(QUICKLY_WORTH as usize).is_none()
        && !is_barred(module, func)
}

/// Whether assembly may return, or declare a name or a label that no braces hide from a second copy.
pub(super) fn is_tied_to_function(template: &str) -> bool {
    let (mut rest, mut depth, mut starts_statement) = (template.as_bytes(), 0u32, true);
    while let [byte, after @ ..] = rest {
        let past = |end: &[u8]| after[1..].windows(end.len()).position(|it| it == end).map(|at| at + 1 + end.len());
        let mut skipped = 0;
        match (byte, after.first()) {
            (b'/', Some(b'/')) => (skipped, starts_statement) = (past(b"\n").unwrap_or(after.len()), true),
            (b'/', Some(b'*')) => skipped = past(b"*/").unwrap_or(after.len()),
            (b':', Some(b':')) => skipped = 1,
            (b':', _) if depth == 0 => return true,
            (b'.', _) if depth == 0 && starts_statement => return true,
            (b'{', _) => depth += 1,
            (b'}', _) => (depth, starts_statement) = (depth.saturating_sub(1), true),
            (b';' | b'\n', _) => starts_statement = true,
            _ => starts_statement &= byte.is_ascii_whitespace(),
        }
        rest = &after[skipped..];
    }
    template.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == "ret")
}

fn postorder(
    first: &[Symbol],
    mut named: Vec<Vec<Symbol>>,
    place: impl Fn(Symbol) -> Option<usize>,
) -> impl Iterator<Item = usize> {
    let (mut order, mut seen, mut stack) = (Vec::new(), vec![false; named.len()], Vec::new());
    for root in first.iter().filter_map(|&symbol| place(symbol)).chain(0..named.len()) {
        stack.extend((!std::mem::replace(&mut seen[root], true)).then_some(root));
        while let Some(&top) = stack.last() {
            match named[top].pop() {
                Some(symbol) => stack.extend(place(symbol).filter(|&it| !std::mem::replace(&mut seen[it], true))),
                None => order.extend(stack.pop()),
            }
        }
    }
    order.into_iter()
}
