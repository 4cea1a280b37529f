//! Lowering: takes out of a verified module everything that the optimiser need not know about.
//!
//! Afterwards there are no calls of `llvm.*`, and no aggregates. The only vectors are pairs of 16-bit floats, and those
//! that an operation which is legal on them takes and gives.
//! Constants are numbers, addresses or undefined. Parameters, arguments and results are the parts of their declared
//! types. What no GPU can do in a few instructions is a call of a built-in routine, which is then in the module.
//!
//! One look at a function says which of the steps it needs, and most functions need few.

mod accumulate;
mod asm;
mod budget;
mod calls;
mod compound_access;
mod constrained;
mod float;
mod integer;
mod intrinsics;
mod lanes;
mod masked;
mod reflect;
mod routines;
mod short_pointers;
mod signature;
mod slots;
mod split;
mod unsupported;
mod vectors;
mod wide;

use budget::Budget;
use intrinsics::{Intrinsics, Lowering};
use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::{expand_with_flow, remove_unreachable};
use ptx_ir::{
    Align, Cfg, Cursor, Def, Effect, Function, Inst, Module, Op, OpKind, Origin, Space, Type, Walk, progress,
};
use routines::Routines;

use super::legalize::leaks_stack_address;
use crate::options::Options;
use crate::symbols::math;
use crate::target::Target;

/// Twice this, in whole words, is still a type.
const MAX_INT_BITS: u32 = Type::MAX_BITS / 128 * 64;
/// ptxas allows no more.
const MAX_DYNAMIC_ALIGN: Align = Align::of(1 << 23);

impl State {
    /// Lowers the module's bodies, and adds those of the routines that any function has called for.
    pub fn module(&mut self, module: &mut Module, target: &Target, options: &Options) -> Result<()> {
        let mut lowered = Vec::new();
        // Each round leaves in the module the bodies of the routines that it called for.
        while !module.functions.is_empty() || self.awaits_routines() {
            let mut functions = std::mem::take(&mut module.functions);
            functions.iter_mut().try_for_each(|func| function(func, module, target, options, self))?;
            lowered.append(&mut functions);
            self.routines.link(module)?;
        }
        short_pointers::widen(module, &mut lowered);
        let may_matter = self.has_generic_atomics || self.awaits_exported_roots;
        module.leaks_stack_addresses |= may_matter && lowered.iter().any(|func| leaks(module, func));
        module.functions = lowered;
        Ok(())
    }

    /// Lowers a function that was read after the rest, in a module with no short pointers.
    pub fn root(&mut self, func: &mut Function, module: &mut Module, target: &Target, options: &Options) -> Result<()> {
        function(func, module, target, options, self)?;
        module.leaks_stack_addresses |= self.has_generic_atomics && leaks(module, func);
        Ok(())
    }

    /// Whether a routine has been called that [`module`](Self::module) has yet to add.
    pub fn awaits_routines(&self) -> bool {
        self.routines.are_awaited()
    }
}

/// For a clone of the module. The buffers start empty.
impl Clone for State {
    fn clone(&self) -> Self {
        let (routines, budget) = (self.routines.clone(), self.budget.clone());
        let Self { has_generic_atomics, awaits_exported_roots, .. } = *self;
        Self { routines, budget, has_generic_atomics, awaits_exported_roots, ..Self::default() }
    }
}

fn leaks(module: &Module, func: &Function) -> bool {
    let signature = module.declaration(func.symbol).map(|declaration| module.signature(declaration.signature));
    // Splitting has renumbered the parameters, so count them anew.
    let mut copied = Vec::new();
    for param in signature.iter().flat_map(|signature| &signature.params) {
        module.types.for_each_part(param.ty, 0, &mut |_| copied.push(param.by_value.is_some()));
    }
    leaks_stack_address(func, |value| matches!(func.def(value), Def::Param(n) if copied.get(n as usize) == Some(&true)))
}

/// What lasts from one function to the next.
#[derive(Default)]
pub(crate) struct State {
    intrinsics: Intrinsics,
    routines: Routines,
    cfg: Cfg,
    split: split::Split,
    /// The instructions that are to be lowered even if they have only scalars.
    special: Vec<Inst>,
    markers: Vec<(Inst, Op)>,
    fixed_allocas: Vec<Inst>,
    pub has_generic_atomics: bool,
    /// Whether functions that are no kernels are still to be read, which may have such atomic operations.
    pub awaits_exported_roots: bool,
    budget: Budget,
}

#[derive(Default)]
struct Needs {
    reflection: bool,
    branches: bool,
}

fn function(
    func: &mut Function,
    module: &mut Module,
    target: &Target,
    options: &Options,
    state: &mut State,
) -> Result<()> {
    let _working = progress::enter(module, func.symbol);
    let needs = survey(func, module, state)?;
    slots::replace_allocas(func, &state.fixed_allocas, &mut state.cfg);
    slots::mark_lifetimes(func, &state.markers);
    if needs.reflection {
        reflect::fold(func, module, target, options, &state.intrinsics, &mut state.cfg)?;
    }
    let (mut compound, mut large, mut widest) = (false, state.budget.has_large_copies(module), 0);
    for ty in func.types().filter(|ty| ty.may_exceed_a_word()) {
        compound |= ty.is_compound();
        large = large || Budget::is_large(ty, module);
        widest = widest.max(ty.lane_bits());
    }
    if widest > MAX_INT_BITS {
        check_widths(func, module)?;
    }
    if large {
        state.budget.charge(func, module, &state.intrinsics, &mut state.split)?;
    }
    if needs.branches {
        let is_masked = |func: &Function, inst| matches!(state.intrinsics.of_call(func, inst), Lowering::Masked(_));
        expand_with_flow(func, is_masked, |at, inst| masked::expand(at, module, &state.intrinsics, inst))?;
    }
    // Reflection leaves the graph computed, and no block unreachable.
    let needs_graph = if needs.reflection { needs.branches } else { compound };
    if needs_graph {
        state.cfg.compute(func);
        remove_unreachable(func, &state.cfg);
    }
    let State { intrinsics, routines, cfg, split, special, .. } = state;
    let (entry, pos) = (func.entry(), module.symbols[func.symbol].pos);
    let at = Cursor::at_start(func, entry, Origin { pos, line: None });
    let mut lowerer = Lowerer { at, module, target, options, intrinsics, routines, split, needs_routines: widest > 64 };
    if compound {
        lowerer.split_function(&cfg.order)?;
    } else {
        let is_live = |lowerer: &Lowerer<'_>, inst| {
            lowerer.at.block_of(inst).is_some_and(|block| !needs.reflection || cfg.is_reachable(block))
        };
        for &inst in special.iter() {
            if is_live(&lowerer, inst) {
                lowerer.instruction(inst)?;
            }
        }
    }
    if lowerer.needs_routines {
        lowerer.call_routines()?;
    }
    func.settle();
    Ok(())
}

/// Classifies the callees, lowers the calls that need no more than that, and lists the special instructions.
fn survey(func: &mut Function, module: &mut Module, state: &mut State) -> Result<Needs> {
    let mut needs = Needs::default();
    state.special.clear();
    state.markers.clear();
    state.fixed_allocas.clear();
    let is_surveyed = |op| {
        matches!(op, Op::Call(_) | Op::Rmw(..) | Op::CmpXchg(_) | Op::FRem | Op::VaArg | Op::Alloca(_) | Op::Asm(..))
    };
    let (mut walk, mut keeps_calls) = (Walk::default(), false);
    while let Some(inst) = walk.find(func, is_surveyed) {
        match func.op(inst) {
            Op::Call(_) => match state.intrinsics.classify_call(func, inst, module) {
                Lowering::Call => {
                    keeps_calls = true;
                    continue;
                }
                Lowering::Scalar(op, count) => {
                    func.set_op(inst, op);
                    func.keep_args(inst, 1..1 + count);
                    continue;
                }
                Lowering::Lifetime(op) => {
                    state.markers.push((inst, op));
                    continue;
                }
                Lowering::Reflect | Lowering::IsConstant => needs.reflection = true,
                Lowering::Masked(_) => needs.branches = true,
                Lowering::Atomic(..) => state.has_generic_atomics = true,
                _ => {}
            },
            Op::Rmw(..) | Op::CmpXchg(_) => {
                state.has_generic_atomics |= func.ty(func.args(inst)[0]).space() == Space::GENERIC;
                continue;
            }
            Op::FRem | Op::VaArg => {}
            Op::Asm(asm, _) if asm::has_memory_operands(&module.asms[asm]) => {
                asm::pass_addresses(func, module, inst, asm);
                continue;
            }
            Op::Asm(asm, _) if let Some(read) = asm::register_read(func, inst, &module.asms[asm]) => {
                func.set_op(inst, read);
                continue;
            }
            Op::Asm(asm, _) if math::is_arithmetic(&module.asms[asm]) && math::is_function(module, func.symbol) => {
                func.set_op(inst, Op::Asm(asm, Effect::None));
                continue;
            }
            Op::Alloca(align) if align > MAX_DYNAMIC_ALIGN => {
                bail!(func.pos(inst), "a dynamic `alloca` is aligned to at most {} bytes", MAX_DYNAMIC_ALIGN.bytes())
            }
            Op::Alloca(_) => {
                state.fixed_allocas.extend(func.bits(func.arg(inst, 0)).map(|_| inst));
                continue;
            }
            _ => continue,
        }
        state.special.push(inst);
    }
    if !keeps_calls {
        func.forget_kind(OpKind::Call);
    }
    Ok(needs)
}

fn check_widths(func: &Function, module: &Module) -> Result<()> {
    for inst in func.all_insts() {
        let mut types = func.args(inst).iter().copied().chain(func.results(inst)).map(|value| func.ty(value));
        if let Some(ty) = types.find(|ty| ty.lane_bits() > MAX_INT_BITS) {
            bail!(func.pos(inst), "`{ty}` is too wide: an integer in a function has at most {MAX_INT_BITS} bits");
        }
    }
    if let Some(ty) = func.params.iter().map(|&param| func.ty(param)).find(|ty| ty.lane_bits() > MAX_INT_BITS) {
        let pos = module.symbols[func.symbol].pos;
        bail!(pos, "`{ty}` is too wide: an integer in a function has at most {MAX_INT_BITS} bits");
    }
    Ok(())
}

struct Lowerer<'a> {
    at: Cursor<'a>,
    module: &'a mut Module,
    target: &'a Target,
    options: &'a Options,
    intrinsics: &'a Intrinsics,
    routines: &'a mut Routines,
    split: &'a mut split::Split,
    /// Whether the function may have operations that [`Self::call_routines`] replaces.
    needs_routines: bool,
}

impl Lowerer<'_> {
    fn go_to(&mut self, inst: Inst) {
        let block = self.at.block_of(inst).expect("the instruction is in a block");
        (self.at.block, self.at.before, self.at.origin) = (block, Some(inst), self.at.insts[inst].origin);
        self.at.settle_args(inst);
    }
}
