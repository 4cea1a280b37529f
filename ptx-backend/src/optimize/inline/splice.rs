//! Puts a copy of a callee in the place of a call.

use ptx_ir::debug::{Home, Line};
use ptx_ir::*;
use smallvec::SmallVec;

use super::Inliner;
use crate::optimize::duplicate::inherit_stamp;

/// The copies of a callee's returns, which are yet to be replaced.
type Returns = SmallVec<[Inst; 2]>;

impl Inliner {
    /// Returns the new block that holds what followed the call. Most callees are one block, and need none.
    pub(super) fn splice(
        &mut self,
        module: &Module,
        func: &mut Function,
        call: Inst,
        callee: &Function,
        reversed_layout: &mut Vec<Block>,
    ) -> Option<Block> {
        let (block, before_call) = (func.block_of(call).expect("the call is in a block"), func.prev(call));
        let after_call = func.next(call).expect("a terminator follows");
        let is_straight =
            matches!(callee.layout[..], [only] if callee.last(only).is_some_and(|it| callee.op(it) == Op::Return));
        let rest = (!is_straight).then(|| func.add_block());
        self.blocks.reset(callee.block_count(), None);
        if let Some(rest) = rest {
            func.move_rest(after_call, rest);
            callee.layout.iter().for_each(|&block| self.blocks[block] = Some(func.add_block()));
            reversed_layout.push(rest);
            reversed_layout.extend(callee.layout.iter().rev().filter_map(|&block| self.blocks[block]));
        } else {
            self.blocks[callee.entry()] = Some(block);
        }

        self.values.reset(callee.value_count(), None);
        func.notes.extend_from_slice(&callee.notes);
        let (own_slots, line) = (func.slots.len(), func.insts[call].origin.line);
        let mut at = Cursor::before(func, call);
        self.pass_arguments(module, &mut at, call, callee);
        self.blocks[callee.entry()].filter(|_| !is_straight).map(|entry| at.jump(entry));
        let returns = self.copy_body(module, func, callee, line, is_straight.then_some(call));
        self.copy_source_variables(module, func, callee, line);
        receive_results(func, call, &returns, rest);
        func.remove(call);
        let entry = before_call.map_or(func.first(block), |inst| func.next(inst)).expect("a terminator follows");
        self.mark_lifetimes(func, own_slots, [entry, after_call], callee);
        rest
    }

    /// The slots from `first` on came with the callee: they end with it, and begin with it unless it says where.
    fn mark_lifetimes(&self, func: &mut Function, first: usize, [entry, exit]: [Inst; 2], callee: &Function) {
        if func.slots.len() == first {
            return;
        }
        let mut has_start = vec![false; func.slots.len() - first];
        for start in callee.all_insts().filter(|&inst| callee.op(inst) == Op::LifeStart) {
            if let Def::Address(Base::Slot(slot), _) = callee.def(callee.arg(start, 0)) {
                self.slots[slot].into_iter().for_each(|copy| has_start[copy.index() - first] = true);
            }
        }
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

    /// The copies go to the ends of their blocks, or before one instruction.
    fn copy_body(
        &mut self,
        module: &Module,
        func: &mut Function,
        callee: &Function,
        call: Option<Line>,
        before: Option<Inst>,
    ) -> Returns {
        // Only the slots in use are copied, or the promoted ones would double with each level of calls.
        self.slots.reset(callee.slots.len(), None);
        let first_copy = func.insts.len();
        // What a call never changes of its own memory, the next call may find otherwise.
        let params = module.declaration(callee.symbol).map_or(&[][..], |it| &module.signature(it.signature).params);
        let has_own_memory = params.iter().any(|param| param.by_value.is_some());
        let homes = || callee.layout.iter().filter_map(|block| Some((*block, self.blocks[*block]?)));
        for (block, home) in homes() {
            for inst in callee.insts_of(block) {
                let copy = func.import(callee, inst);
                let line = &mut func.insts[copy].origin.line;
                *line = self.lines.at(module, *line, call);
                func.targets_mut(copy).iter_mut().for_each(|it| *it = self.blocks[*it].expect("the callee is tidy"));
                func.insert(copy, home, before);
                if let Op::Load(access) = func.op(copy)
                    && access.kind == AccessKind::Invariant
                    && has_own_memory
                {
                    func.set_op(copy, Op::Load(Access { kind: AccessKind::Ordinary, ..access }));
                }
                callee.results(inst).zip(func.results(copy)).for_each(|(old, new)| self.values[old] = Some(new));
            }
        }
        let mut returns = Returns::new();
        let originals = homes().flat_map(|(block, _)| callee.insts_of(block));
        for (original, copy) in originals.zip((first_copy..).map(Inst::new)) {
            for (index, &old) in callee.args(original).iter().enumerate() {
                let new = *self.values[old].get_or_insert_with(|| match callee.def(old) {
                    Def::Wide(words) => func.wide(callee.ty(old), callee.words(words)),
                    Def::Address(Base::Slot(slot), offset) => {
                        let slot = *self.slots[slot].get_or_insert_with(|| func.slots.push(callee.slots[slot]));
                        func.address(callee.ty(old), Base::Slot(slot), offset)
                    }
                    Def::Address(Base::Table(number), offset) => {
                        let table = func.table(&callee.tables[number as usize]);
                        func.address(callee.ty(old), table, offset)
                    }
                    def => func.constant(callee.ty(old), def),
                });
                func.args_mut(copy)[index] = new;
            }
            if !callee.any_arg(original, |arg| matches!(callee.def(arg), Def::Param(_))) {
                inherit_stamp(func, copy, callee.insts[original].stamp);
            }
            if func.op(copy) == Op::Return {
                returns.push(copy);
            }
        }
        returns
    }
}

/// Replaces a call's results with what is returned, and each return with a jump to `rest`, if there is such a block.
fn receive_results(func: &mut Function, call: Inst, returns: &[Inst], rest: Option<Block>) {
    let exits: SmallVec<[Block; 2]> = returns.iter().filter_map(|&it| func.block_of(it)).collect();
    let (origin, first) = (func.insts[call].origin, rest.and_then(|rest| func.first(rest)));
    for (index, result) in func.results(call).enumerate() {
        let values: SmallVec<[Value; 2]> = returns.iter().map(|&it| func.arg(it, index)).collect();
        let merged = first.map_or_else(
            || values[0],
            |first| {
                let (ty, mut at) = (func.ty(result), Cursor::before(func, first));
                at.origin = origin;
                let phi = at.with_targets(Op::Phi, &values, &[ty], &exits);
                at.result(phi)
            },
        );
        func.replace(result, merged);
    }
    for &end in returns {
        if let Some(rest) = rest {
            Cursor::before(func, end).jump(rest);
        }
        func.remove(end);
    }
}
