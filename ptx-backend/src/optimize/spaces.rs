//! Infers the address space of generic pointers, and finds the loads that may use the read-only cache.
//!
//! A pointer that is known to lie in one space takes that space's type, and is cast back only where it is used as
//! something other than an address. The generic pointers that a CUDA kernel receives are global.

use ptx_ir::{
    Access, AccessKind, Base, Cursor, Def, Flags, Function, Inst, IntCond, Op, PointerFacts as Fact, Space, Table,
    Type, Value,
};

use super::Changes;
use super::flow::Flow;
use super::frame::MAX_SLOTS_JOINED;
use crate::env::Env;
use crate::target::Intrinsic;

/// Facts only ever weaken, and real code settles in two or three rounds.
const MAX_ROUNDS: usize = 12;

#[derive(Default)]
pub(crate) struct Scratch {
    /// `None` until a value is reached, and for one that is undefined.
    facts: Table<Value, Option<Fact>>,
    /// The instructions that define pointers, each after its operands but for phis.
    pointers: Vec<Inst>,
    /// The instructions that take a generic pointer, and a kernel's loads of global memory.
    users: Vec<Inst>,
    /// What stands for a generic pointer in its own space: itself, once its type is changed, or another value.
    specific: Table<Value, Option<Value>>,
}

struct Inference<'i> {
    func: &'i mut Function,
    env: &'i Env<'i>,
    scratch: &'i mut Scratch,
    is_kernel: bool,
    params_are_global: bool,
}

pub(crate) fn run(func: &mut Function, env: &Env, flow: &Flow, scratch: &mut Scratch) -> Changes {
    let is_intrinsic =
        |def: Def| matches!(def, Def::Address(Base::Symbol(it), _) if env.module.symbols[it].is_intrinsic());
    // Only a generic pointer can be given a space, and only a kernel's loads the read-only cache.
    if !env.attributes(func).kernel && !func.values().any(|it| it.ty == Type::PTR && !is_intrinsic(it.def)) {
        return Changes::NONE;
    }
    let is_kernel = env.attributes(func).kernel;
    scratch.survey(func, flow, is_kernel);
    // Without a phi, each pointer comes after its operands, so one round settles all.
    let may_loop = scratch.pointers.iter().any(|&inst| func.is_phi(inst));
    scratch.facts.reset(func.value_count(), None);
    scratch.specific.reset(func.value_count(), None);
    let mut inference = Inference { func, env, scratch, is_kernel, params_are_global: is_kernel && !env.is_opencl() };
    if (0..MAX_ROUNDS).any(|_| !inference.propagate() || !may_loop) {
        inference.retype();
        inference.update_uses();
    }
    Changes::VALUES
}

impl Scratch {
    #[inline(never)]
    fn survey(&mut self, func: &Function, flow: &Flow, is_kernel: bool) {
        self.pointers.clear();
        self.users.clear();
        for &block in &flow.cfg.order {
            for inst in func.insts_of(block) {
                let loads_global =
                    matches!(func.op(inst), Op::Load(_)) && func.ty(func.args(inst)[0]).space() == Space::GLOBAL;
                let is_user = is_kernel && loads_global || func.has_operand(inst, |ty| ty == Type::PTR);
                if func.has_result(inst, Type::is_ptr) {
                    self.pointers.push(inst);
                }
                if is_user {
                    self.users.push(inst);
                }
            }
        }
    }
}

/// The operands that a pointer is made from, if it lies in their space.
fn inherits_from(func: &Function, inst: Inst) -> &[Value] {
    match func.op(inst) {
        Op::PtrAdd | Op::Freeze => &func.args(inst)[..1],
        Op::Select => &func.args(inst)[1..],
        Op::Phi => func.args(inst),
        _ => &[],
    }
}

impl Inference<'_> {
    #[inline]
    fn fact(&self, pointer: Value) -> Option<Fact> {
        let space = self.func.ty(pointer).space();
        match self.func.def(pointer) {
            Def::Undef if space == Space::GENERIC => None,
            Def::Inst(_) => self.scratch.facts.get(pointer).copied().flatten(),
            Def::Address(base, _) => {
                let is_constant = matches!(base, Base::Symbol(symbol) if self.env.module.variable(symbol).is_some_and(|it| it.constant && !it.externally_initialized));
                Some(Fact {
                    space: if space == Space::GENERIC { self.env.home(base) } else { space },
                    read_only: is_constant,
                })
            }
            _ => Some(Fact { space, read_only: false }),
        }
    }

    /// Null is the same in generic and in global memory, so it does not keep a pointer from being global.
    fn merged_fact(&self, pointer: Value) -> Option<Fact> {
        if self.is_null(pointer) { Some(Fact { space: Space::GLOBAL, read_only: true }) } else { self.fact(pointer) }
    }

    fn is_null(&self, pointer: Value) -> bool {
        self.func.ty(pointer) == Type::PTR && self.func.bits(pointer) == Some(0)
    }

    /// Whether anything changed.
    fn propagate(&mut self) -> bool {
        let mut changed = false;
        for index in 0..self.scratch.pointers.len() {
            let inst = self.scratch.pointers[index];
            let is_slot = |&&operand: &&Value| matches!(self.func.def(operand), Def::Address(Base::Slot(_), _));
            let own_space = self.func.ty(self.func.result(inst)).space();
            let fact = match inherits_from(self.func, inst) {
                [] => Some(self.source_fact(inst)),
                operands if operands.iter().filter(is_slot).count() > MAX_SLOTS_JOINED => {
                    Some(Fact { space: own_space, read_only: false })
                }
                operands if matches!(self.func.op(inst), Op::Phi | Op::Select) => {
                    operands.iter().filter_map(|&it| self.merged_fact(it)).reduce(Fact::meet)
                }
                operands => {
                    self.fact(operands[0]).or(Some(Fact { space: self.func.ty(operands[0]).space(), read_only: false }))
                }
            };
            let first_type = self.func.ty(self.func.result(inst));
            for result in self.func.results(inst).filter(|&result| self.func.ty(result).is_ptr()) {
                // The results of inline assembly may be of different types.
                let (ty, known) = (self.func.ty(result), self.scratch.facts[result]);
                let fact = if ty == first_type { fact } else { Some(Fact { space: ty.space(), read_only: false }) };
                self.scratch.facts[result] = known.into_iter().chain(fact).reduce(Fact::meet);
                changed |= self.scratch.facts[result] != known;
            }
        }
        changed
    }

    fn source_fact(&self, inst: Inst) -> Fact {
        let own = Fact { space: self.func.ty(self.func.result(inst)).space(), read_only: false };
        let in_space = |space: Space| if own.space == Space::GENERIC { space } else { own.space };
        match self.func.op(inst) {
            Op::SpaceCast => {
                let operand = self.func.arg(inst, 0);
                Fact {
                    space: in_space(self.func.ty(operand).space()),
                    read_only: self.fact(operand).is_some_and(|it| it.read_only),
                }
            }
            Op::Load(_) if self.reads_kernel_param(inst) => {
                let params = &self.env.module.signature(self.env.declaration(self.func).signature).params;
                let read_only = matches!(self.func.def(self.func.arg(inst, 0)), Def::Address(Base::Param(number), _)
                    if params.get(number as usize).is_some_and(|it| it.no_alias && it.read_only && it.by_value.is_none()));
                Fact { space: if self.params_are_global { in_space(Space::GLOBAL) } else { own.space }, read_only }
            }
            Op::Load(_) if let Def::Address(Base::Param(number), 0) = self.func.def(self.func.arg(inst, 0)) => {
                let known = self.func.pointer_param(number);
                Fact { space: in_space(known.space), ..known }
            }
            Op::Bitcast
                if self.params_are_global
                    && self.func.producer(self.func.arg(inst, 0)).is_some_and(|it| self.reads_kernel_param(it)) =>
            {
                Fact { space: in_space(Space::GLOBAL), ..own }
            }
            _ => own,
        }
    }

    fn reads_kernel_param(&self, inst: Inst) -> bool {
        self.is_kernel && matches!(self.func.op(inst), Op::Load(_)) && {
            let address = self.func.arg(inst, 0);
            self.func.ty(address).space() == Space::PARAM
                && !matches!(self.func.def(address), Def::Address(Base::Returned, _))
        }
    }

    /// The space of a generic pointer, if it is known.
    fn inferred(&self, pointer: Value) -> Option<Space> {
        let space = (self.func.ty(pointer) == Type::PTR).then(|| self.fact(pointer)).flatten()?.space;
        matches!(space, Space::GLOBAL | Space::SHARED | Space::CONST | Space::LOCAL | Space::CLUSTER | Space::PARAM)
            .then_some(space)
    }

    fn retype(&mut self) {
        for index in 0..self.scratch.pointers.len() {
            let inst = self.scratch.pointers[index];
            for result in self.func.results(inst) {
                let Some(space) = self.inferred(result) else { continue };
                self.scratch.specific[result] = if !inherits_from(self.func, inst).is_empty() {
                    self.func.set_type(result, Type::ptr(space));
                    Some(result)
                } else if self.func.op(inst) == Op::SpaceCast {
                    Some(self.func.arg(inst, 0))
                } else {
                    self.func
                        .next(inst)
                        .map(|after| Cursor::before(self.func, after).value(Op::SpaceCast, &[result], Type::ptr(space)))
                };
            }
        }
    }

    fn was_retyped(&self, value: Value) -> bool {
        self.scratch.specific.get(value) == Some(&Some(value))
    }

    /// What stands for a pointer that was generic, in the space that was inferred for it.
    fn specific(&mut self, pointer: Value) -> Option<Value> {
        match self.func.def(pointer) {
            Def::Address(base, offset) => {
                self.inferred(pointer).map(|space| self.func.address(Type::ptr(space), base, offset))
            }
            _ => self.scratch.specific.get(pointer).copied().flatten(),
        }
    }

    fn update_uses(&mut self) {
        for index in 0..self.scratch.users.len() {
            self.update(self.scratch.users[index]);
        }
        self.func.settle();
    }

    fn update(&mut self, inst: Inst) {
        let op = self.func.op(inst);
        let result = self.func.first_result(inst);
        if let Some(answer) = self.space_test(inst, op) {
            let answer = self.func.int(Type::I1, answer.into());
            return self.func.replace_inst(inst, answer);
        }
        if let Op::Load(access) = op
            && access.is_plain()
            && self.fact(self.func.arg(inst, 0)).is_some_and(|it| it.read_only && it.space == Space::GLOBAL)
        {
            self.func.set_op(inst, Op::Load(Access { kind: AccessKind::Invariant, ..access }));
        }
        // As under `__ldg`, which casts to the space that has been inferred.
        if let (Op::SpaceCast, Some(result)) = (op, result.filter(|&it| self.func.ty(it) != Type::PTR))
            && let Some(specific) =
                self.specific(self.func.arg(inst, 0)).filter(|&it| self.func.ty(it) == self.func.ty(result))
        {
            return self.func.replace_inst(inst, specific);
        }
        // In another space an object may lie at 0.
        if op == Op::PtrAdd && result.is_some_and(|result| self.was_retyped(result)) {
            self.func.insts[inst].flags = Flags::NONE;
        }
        let compares_in_space = matches!(op, Op::ICmp(_)) && {
            let [a, b] = [0, 1].map(|index| self.specific(self.func.args(inst)[index]).map(|it| self.func.ty(it)));
            // A small space may begin at 0, so a pointer that steps just below an array would compare above it.
            let is_equality = matches!(op, Op::ICmp(IntCond::Eq | IntCond::Ne));
            a == b && a.is_some_and(|ty| is_equality || ty.space() == Space::GLOBAL)
        };
        for index in 0..self.func.args(inst).len() {
            let old = self.func.args(inst)[index];
            if !self.func.ty(old).is_ptr() {
                continue;
            }
            let specific = self.specific(old);
            let is_writable =
                specific.is_some_and(|it| !matches!(self.func.ty(it).space(), Space::CONST | Space::PARAM));
            let takes_specific = match (op, index) {
                (Op::Load(_), 0) | (Op::MemCopy(..) | Op::MemMove(..), 1) => true,
                (
                    Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) | Op::MemCopy(..) | Op::MemMove(..) | Op::MemSet(_),
                    0,
                ) => is_writable,
                _ => compares_in_space || result.is_some_and(|result| self.was_retyped(result)),
            };
            self.func.args_mut(inst)[index] = match (specific, result) {
                (Some(specific), _) if takes_specific => specific,
                (None, Some(result)) if self.was_retyped(result) && self.is_null(old) => {
                    self.func.int(self.func.ty(result), 0)
                }
                (None, Some(result)) if self.was_retyped(result) => self.func.undef(self.func.ty(result)),
                _ if self.was_retyped(old) => self.cast_back(inst, index),
                _ => old,
            };
        }
    }

    /// The outcome of asking which space a pointer is in, if that was inferred.
    fn space_test(&mut self, inst: Inst, op: Op) -> Option<bool> {
        let asked = match op {
            Op::IsLocal => Space::LOCAL,
            Op::Intrinsic(number, _) => match Intrinsic(number).name().strip_prefix("llvm.nvvm.isspacep.")? {
                "global" => Space::GLOBAL,
                "shared" | "shared.cluster" => Space::SHARED,
                "const" => Space::CONST,
                "local" => Space::LOCAL,
                _ => return None,
            },
            _ => return None,
        };
        let has_its_shape =
            self.func.args(inst).len() == 1 && self.func.results(inst).map(|it| self.func.ty(it)).eq([Type::I1]);
        let specific = self.specific(self.func.args(inst)[0]).filter(|_| has_its_shape)?;
        // The windows of parameters and of clusters overlap others.
        Some(self.func.ty(specific).space())
            .filter(|&space| space != Space::PARAM && space != Space::CLUSTER)
            .map(|space| space == asked)
    }

    fn cast_back(&mut self, user: Inst, index: usize) -> Value {
        let pointer = self.func.args(user)[index];
        let place = if self.func.op(user) == Op::Phi { self.func.last(self.func.targets(user)[index]) } else { None };
        Cursor::before(self.func, place.unwrap_or(user)).value(Op::SpaceCast, &[pointer], Type::PTR)
    }
}
