//! Inlines nearly every call, within a budget that keeps the module's growth linear.
//!
//! ptxas inlines too, but too late for address spaces and stack slots. Callees are finished before their callers.

use ptx_ir::debug::{Home, Line};
use ptx_ir::*;
use smallvec::SmallVec;

use super::duplicate::{inherit_stamp, weight};
use super::flow::rename_predecessors;
use super::inlined_lines::InlinedLines;
use crate::abi::has_same_types;
use crate::env::Env;

/// Sizes are in instructions. A call with its arguments and its result is about this long.
const ALWAYS_WORTH: u32 = 12;
/// At `-O1`, for a call that passes a stack slot or a constant, which inlining turns into registers or folds.
const QUICKLY_WORTH: u32 = 60;
const WORTH: u32 = 600;
/// For a call that passes a stack slot or a function.
const WORTH_WITH_ADDRESSES: u32 = 4000;
const MAX_CALLER_SIZE: usize = 1 << 18;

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
    pub fn finish(&mut self, module: &Module, func: &Function) {
        let (data, summary) = (&module.symbols[func.symbol], &mut self.summaries[func.symbol]);
        let Some(declaration) = module.declaration(func.symbol) else { return };
        let attributes = &declaration.attributes;
        let is_barred = data.linkage.is_replaceable()
            || attributes.no_inline
            || attributes.kernel
            || module.signature(declaration.signature).variadic_after.is_some();
        let needs_own_function = |inst: Inst| match func.op(inst) {
            Op::Asm(asm) => is_tied_to_function(&module.asms[asm].template),
            op => matches!(op, Op::Alloca(_)),
        };
        if !is_barred && !func.all_insts().any(needs_own_function) {
            summary.size = Some(func.all_insts().map(|inst| weight(func, inst)).sum());
        }
    }

    /// Whether it inlined any call. With `again`, it looks only if a call may have become direct.
    pub fn run(&mut self, env: &Env, func: &mut Function, functions: &[Function], again: bool) -> bool {
        let (module, summary) = (env.module, self.summaries[func.symbol]);
        if !(if again { summary.has_indirect_calls } else { summary.has_calls }) {
            return false;
        }
        let mut ends: Table<Block, Option<Block>> = Table::filled(func.block_count(), None);
        // Backwards, so that the part of a block that moves behind a call is short.
        let mut reversed_layout = Vec::new();
        for block in std::mem::take(&mut func.layout).into_iter().rev() {
            let mut next = func.last(block);
            while let Some(inst) = next {
                next = func.prev(inst);
                if let Some(callee) = self.choose(env, functions, func, inst) {
                    let rest = self.splice(module, func, inst, callee, &mut reversed_layout);
                    ends[block].get_or_insert(rest);
                }
            }
            reversed_layout.push(block);
        }
        func.layout = reversed_layout.into_iter().rev().collect();
        rename_predecessors(func, &ends);
        func.settle();
        ends.iter().any(Option::is_some)
    }

    fn choose<'f>(
        &mut self,
        env: &Env,
        functions: &'f [Function],
        caller: &Function,
        call: Inst,
    ) -> Option<&'f Function> {
        let (module, Op::Call(signature)) = (env.module, caller.op(call)) else { return None };
        let symbol = caller.symbol_at(caller.arg(call, 0)).filter(|_| !caller.flags(call).has(Flags::NO_INLINE))?;
        let Summary { body, uses, size, has_indirect_calls, .. } = self.summaries[symbol];
        let (callee, size) = (&functions[body? as usize], size.filter(|_| symbol != caller.symbol)?);
        let (inner, outer, data) =
            (module.declaration(symbol)?, module.declaration(caller.symbol)?, &module.symbols[symbol]);

        let fits_the_stack =
            |param: &Param| param.by_value.is_none() || matches!(param.ty.space(), Space::GENERIC | Space::LOCAL);
        let keeps_meaning = has_same_types(module, signature, inner.signature)
            && module.signature(signature).params.iter().all(fits_the_stack)
            && inner.attributes.flush_f32 == outer.attributes.flush_f32
            && inner.attributes.unsafe_math >= outer.attributes.unsafe_math;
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
        self.budget = self.budget.checked_sub(size.saturating_sub(ALWAYS_WORTH) as usize)?;
        self.summaries[caller.symbol].has_indirect_calls |= has_indirect_calls;
        Some(callee)
    }

    /// Replaces a call with a copy of the callee, and returns the new block that holds what followed it.
    fn splice(
        &mut self,
        module: &Module,
        func: &mut Function,
        call: Inst,
        callee: &Function,
        reversed_layout: &mut Vec<Block>,
    ) -> Block {
        let before = (func.block_of(call).expect("the call is in a block"), func.prev(call));
        let rest = func.add_block();
        func.move_rest(func.next(call).expect("a terminator follows"), rest);
        self.blocks.reset(callee.block_count(), None);
        callee.layout.iter().for_each(|&block| self.blocks[block] = Some(func.add_block()));
        reversed_layout.push(rest);
        reversed_layout.extend(callee.layout.iter().rev().filter_map(|&block| self.blocks[block]));

        self.values.reset(callee.value_count(), None);
        func.notes.extend_from_slice(&callee.notes);
        let own_slots = func.slots.len();
        let mut at = Cursor::before(func, call);
        self.pass_arguments(module, &mut at, call, callee);
        self.blocks[callee.entry()].map(|entry| at.jump(entry));
        let line = func.insts[call].origin.line;
        let returns = self.copy_body(module, func, callee, line, rest);
        self.copy_source_variables(module, func, callee, line);

        let exits: Vec<Block> = returns.iter().map(|&(block, _)| block).collect();
        let mut at = Cursor::at_start(func, rest, func.insts[call].origin);
        for (index, result) in at.results(call).enumerate() {
            let (ty, values): (Type, Vec<Value>) =
                (at.ty(result), returns.iter().map(|(_, values)| values[index]).collect());
            let phi = at.with_targets(Op::Phi, &values, &[ty], &exits);
            let merged = at.result(phi);
            at.replace(result, merged);
        }
        func.remove(call);
        self.mark_lifetimes(func, own_slots, before, rest, callee);
        rest
    }

    /// The slots from `first` on came with the callee: they end with it, and begin with it unless it says where.
    fn mark_lifetimes(
        &self,
        func: &mut Function,
        first: usize,
        (block, before_call): (Block, Option<Inst>),
        rest: Block,
        callee: &Function,
    ) {
        if func.slots.len() == first {
            return;
        }
        let mut has_start = vec![false; func.slots.len() - first];
        for start in callee.all_insts().filter(|&inst| callee.op(inst) == Op::LifeStart) {
            if let Def::Address(Base::Slot(slot), _) = callee.def(callee.arg(start, 0)) {
                self.slots[slot].into_iter().for_each(|copy| has_start[copy.index() - first] = true);
            }
        }
        let entry = before_call.map_or(func.first(block), |inst| func.next(inst)).expect("it jumps to the callee");
        let exit = func.insts_of(rest).find(|&inst| !func.is_phi(inst)).expect("it has a terminator");
        for (slot, has_start) in (first..).map(Slot::new).zip(has_start) {
            let address = func.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0);
            if !has_start {
                Cursor::before(func, entry).emit(Op::LifeStart, &[address], &[]);
            }
            Cursor::before(func, exit).emit(Op::LifeEnd, &[address], &[]);
        }
    }

    fn pass_arguments(&mut self, module: &Module, at: &mut Cursor, call: Inst, callee: &Function) {
        let Op::Call(signature) = at.op(call) else { return };
        let mut next = 0;
        let own_params = module.declaration(callee.symbol).map_or(&[][..], |it| &module.signature(it.signature).params);
        for (param, own) in module.signature(signature).params.iter().zip(own_params) {
            module.types.for_each_part(param.ty, 0, &mut |_| {
                let argument = at.arg(call, next + 1);
                let copy = |pointee: Type| {
                    let (size, natural) = (module.types.size(pointee), module.types.align(pointee));
                    let align = natural.max(own.align.unwrap_or_default());
                    let slot = at.slots.push(SlotData { size, align });
                    let args = [at.address(param.ty, Base::Slot(slot), 0), argument, at.int(Type::I64, size)];
                    at.emit(Op::MemCopy(align, param.align.unwrap_or(natural)), &args, &[]);
                    args[0]
                };
                self.values[callee.params[next]] = Some(param.by_value.map_or(argument, copy));
                next += 1;
            });
        }
    }

    fn copy_source_variables(&mut self, module: &Module, func: &mut Function, callee: &Function, call: Option<Line>) {
        for mut variable in callee.source_variables.iter().copied() {
            if let Home::Address(address) = variable.home
                && let Def::Address(Base::Slot(slot), offset) = callee.def(address)
            {
                let slot = *self.slots[slot].get_or_insert_with(|| func.slots.push(callee.slots[slot]));
                variable.home = Home::Address(func.address(Type::PTR, Base::Slot(slot), offset));
            }
            variable.inlined_at = self.lines.at(module, variable.inlined_at, call);
            func.source_variables.push(variable);
        }
    }

    /// Returns jump to `rest`; each is listed with its block and its values.
    fn copy_body(
        &mut self,
        module: &Module,
        func: &mut Function,
        callee: &Function,
        call: Option<Line>,
        rest: Block,
    ) -> Vec<(Block, SmallVec<[Value; 8]>)> {
        // Only the slots in use are copied, or the promoted ones would double with each level of calls.
        self.slots.reset(callee.slots.len(), None);
        let first_copy = func.insts.len();
        let homes = || callee.layout.iter().filter_map(|block| Some((*block, self.blocks[*block]?)));
        for (block, home) in homes() {
            for inst in callee.insts_of(block) {
                let copy = func.import(callee, inst);
                let line = &mut func.insts[copy].origin.line;
                *line = self.lines.at(module, *line, call);
                func.targets_mut(copy).iter_mut().for_each(|it| *it = self.blocks[*it].expect("the callee is tidy"));
                func.insert(copy, home, None);
                callee.results(inst).zip(func.results(copy)).for_each(|(old, new)| self.values[old] = Some(new));
            }
        }
        let mut returns = Vec::new();
        let originals = homes().flat_map(|(block, home)| callee.insts_of(block).map(move |inst| (inst, home)));
        for ((original, home), copy) in originals.zip((first_copy..).map(Inst::new)) {
            for (index, &old) in callee.args(original).iter().enumerate() {
                let new = *self.values[old].get_or_insert_with(|| match callee.def(old) {
                    Def::Wide(words) => func.wide(callee.ty(old), callee.words(words)),
                    Def::Address(Base::Slot(slot), offset) => {
                        let slot = *self.slots[slot].get_or_insert_with(|| func.slots.push(callee.slots[slot]));
                        func.address(callee.ty(old), Base::Slot(slot), offset)
                    }
                    def => func.constant(callee.ty(old), def),
                });
                func.args_mut(copy)[index] = new;
            }
            if !callee.any_arg(original, |arg| matches!(callee.def(arg), Def::Param(_))) {
                inherit_stamp(func, copy, callee.insts[original].stamp);
            }
            if func.op(copy) == Op::Return {
                returns.push((home, SmallVec::from_slice(func.args(copy))));
                Cursor::before(func, copy).jump(rest);
                func.remove(copy);
            }
        }
        returns
    }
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
