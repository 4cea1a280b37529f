//! What every pass knows besides the function that it changes.

use ptx_ir::{Attributes, Base, Declaration, Effect, Flags, Function, Inst, Linkage, Module, Op, Space, SymbolData};

use crate::options::{Contraction, Options, RegisterAllocation};
use crate::symbols::math;
use crate::target::{Requirement, Target};

/// What a pass may read while it changes one function.
pub(crate) struct Env<'e> {
    pub module: &'e Module,
    pub target: &'e Target,
    pub options: &'e Options,
    /// Under the register convention, whether a function may have more than one result in registers.
    pub allows_several_results: bool,
}

impl<'e> Env<'e> {
    pub fn declaration(&self, func: &Function) -> &'e Declaration {
        self.module.declaration(func.symbol).expect("a body belongs to a function")
    }

    pub fn attributes(&self, func: &Function) -> &'e Attributes {
        &self.declaration(func).attributes
    }

    /// The space in which a named thing lies.
    pub fn home(&self, base: Base) -> Space {
        match base {
            Base::Symbol(symbol) => self.module.symbols[symbol].space,
            Base::Slot(_) => Space::LOCAL,
            Base::Table(_) => Space::GLOBAL,
            Base::Param(_) | Base::Result | Base::Argument(_) | Base::Returned => Space::PARAM,
        }
    }

    /// Whether a product or a sum may be fused with the other.
    pub fn may_contract(&self, func: &Function, inst: Inst) -> bool {
        match self.options.contraction {
            Contraction::Never => false,
            Contraction::Strict | Contraction::Flagged => {
                func.flags(inst).has(Flags::CONTRACT) || self.attributes(func).unsafe_math
            }
            Contraction::Always => true,
        }
    }

    /// Whether a pragma can say which bytes of a load are used. A reload from the stack could come between the two.
    pub fn can_mask_loads(&self) -> bool {
        self.target.meets_freely(Requirement::HAS_USED_BYTES_MASKS)
            && self.options.register_allocation != RegisterAllocation::File
    }

    /// Whether an `int` index is taken not to wrap between two accesses to one array.
    pub fn assumes_no_wrap(&self) -> bool {
        self.options.assume_indices_do_not_wrap.unwrap_or(self.options.opt_level > 2)
    }

    /// Whether a named thing is sure to exist, as all but a weak symbol that is only declared are.
    pub fn is_present(&self, base: Base) -> bool {
        let is_weak = |data: &SymbolData| !data.defined && data.linkage == Linkage::Weak;
        !matches!(base, Base::Symbol(symbol) if is_weak(&self.module.symbols[symbol]))
    }

    /// Whether the module is for OpenCL, where a kernel's generic pointers need not be global.
    pub fn is_opencl(&self) -> bool {
        // An architecture alone, as from `-march`, leaves the rest of the module's triple.
        let given = self.options.triple.as_ref().filter(|triple| triple.contains('-'));
        let triple = given.or(self.module.triple.as_ref().map(|(triple, _)| triple));
        triple.is_some_and(|triple| triple.contains("nvcl") || triple.contains("nvidiacl"))
    }

    /// Once the calling convention is applied, a call has no results and its arguments are in memory.
    pub fn effect_of_call(&self, func: &Function, call: Inst) -> Effect {
        self.callee_with_result(func, call).and_then(|it| it.effect).unwrap_or(Effect::Writes)
    }

    fn callee_with_result(&self, func: &Function, call: Inst) -> Option<&Attributes> {
        let callee = func.symbol_at(func.arg(call, 0)).filter(|_| func.first_result(call).is_some())?;
        Some(&self.module.declaration(callee)?.attributes)
    }

    /// Whether a call does nothing but give its results.
    pub fn is_idle_call(&self, func: &Function, call: Inst) -> bool {
        self.callee_with_result(func, call).is_some_and(|it| it.is_idle) || self.calls_math(func, call)
    }

    /// Whether an instruction is a call of a function of mathematics, which touches no memory and returns.
    pub fn calls_math(&self, func: &Function, inst: Inst) -> bool {
        matches!(func.op(inst), Op::Call(_))
            && self.effect_of_call(func, inst) == Effect::None
            && func.symbol_at(func.arg(inst, 0)).is_some_and(|it| math::is_function(self.module, it))
    }
}
