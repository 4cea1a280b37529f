//! Instruction selection: covers each block with patterns from the descriptions.
//!
//! Blocks and instructions are walked backwards, so every use of a value is seen before its definition. An
//! instruction whose results no use has asked for was folded or is dead, and is skipped.
//!
//! Invariant: effects keep their order. Only pure values with one use fold, and only within their block; constants
//! and address offsets fold anywhere.

mod calls;
mod coalesce;
mod control;
mod matching;
mod phis;
mod values;

use std::cell::OnceCell;

use matching::Matcher;
pub(crate) use matching::patterns_named;
use ptx_ir::fault::Result;
use ptx_ir::{Attributes, Block, Cfg, Effect, Flags, Function, Inst, Op, Origin, Slot, Table, Value};

use crate::env::Env;
use crate::machine::{MachineBlock, MachineFunction, Operand, Reg};
use crate::options::RegisterAllocation;
use crate::target::{Opcode, Requirement};

#[derive(Default)]
pub(crate) struct Scratch {
    tables: Tables,
    matcher: Matcher,
    coalesce: coalesce::Scratch,
}

#[derive(Default)]
struct Tables {
    values: Table<Value, values::Facts>,
    /// The instructions that only rename a register, each after the definition of its operand.
    renames: Vec<Inst>,
    generic_slots: Table<Slot, Option<Reg>>,
    phis: phis::Phis,
    /// The registers of the function's own arguments, then of its results.
    interface: Vec<Reg>,
    next_blocks: Table<Block, Option<Block>>,
    pending: Vec<matching::Pending>,
    /// The patterns that `--why-not` names.
    asked_about: Vec<matching::Forms>,
}

/// What the code blocks in the descriptions know as `cx`.
pub(crate) struct Context<'c> {
    func: &'c mut Function,
    env: &'c Env<'c>,
    attributes: &'c Attributes,
    cfg: &'c Cfg,
    scratch: &'c mut Tables,
    out: &'c mut MachineFunction,
    block: Block,
    origin: Origin,
    /// Where the operands start that the matcher is gathering.
    first_operand: u32,
    /// A requirement of an instruction that was emitted on the way, where no error could be returned.
    unmet: Option<Requirement>,
    /// Whether the function adds vectors and must round what it adds.
    has_strict_sum: OnceCell<bool>,
}

pub(crate) fn run(
    func: &mut Function,
    env: &Env,
    cfg: &Cfg,
    scratch: &mut Scratch,
    out: &mut MachineFunction,
) -> Result<()> {
    let Scratch { tables: scratch, matcher, coalesce } = scratch;
    scratch.generic_slots.reset(func.slots.len(), None);
    scratch.asked_about = env.options.why_not.iter().flat_map(|name| patterns_named(name)).collect();
    out.patterns.clear();
    out.layout.clear();
    out.layout.extend(func.layout.iter().filter(|&&block| cfg.is_reachable(block)));
    out.blocks.reset(func.block_count(), MachineBlock::default());
    out.insts.clear();
    out.operands.clear();
    out.wides.clear();
    out.regs.clear();
    out.physical.clear();
    out.version = 0;

    let (attributes, block) = (env.attributes(func), func.entry());
    let origin = Origin::default();
    let mut cx = Context {
        func,
        env,
        attributes,
        cfg,
        scratch,
        out,
        block,
        origin,
        first_operand: 0,
        unmet: None,
        has_strict_sum: OnceCell::new(),
    };
    cx.survey_values();
    // Most instructions have one register.
    cx.out.insts.reserve(cx.out.regs.len() * 5 / 4);
    cx.out.operands.reserve(cx.out.regs.len() * 4);
    cx.plan_phis();
    cx.share_registers();
    cx.plan_fallthrough();
    cx.plan_interface();
    cfg.order.iter().rev().try_for_each(|&block| cx.select_block(block, matcher))?;
    if env.options.opt_level > 0 || env.options.register_allocation == RegisterAllocation::File {
        coalesce::run(out, cfg, &scratch.phis.inboxes, coalesce);
    }
    Ok(())
}

impl Context<'_> {
    /// Each IR instruction's code is written forwards and reversed, and then the whole block is reversed.
    #[inline(never)]
    fn select_block(&mut self, block: Block, matcher: &mut Matcher) -> Result<()> {
        self.block = block;
        let start = self.out.insts.len();
        let mut next = self.func.last(block);
        while let Some(inst) = next {
            next = self.func.prev(inst);
            let op = self.func.op(inst);
            if !self.func.results(inst).any(|result| self.scratch.values[result].is_needed)
                && op.effect() <= Effect::Reads
            {
                continue;
            }
            self.origin = self.func.insts[inst].origin;
            self.write_group(|cx| cx.select_inst(inst, op, matcher))?;
        }
        if block == self.func.entry() {
            self.write_group(|cx| {
                cx.receive_arguments();
                cx.load_generic_slots();
                Ok(())
            })?;
        }
        self.out.insts[start..].reverse();
        self.out.blocks[block].insts = start as u32..self.out.insts.len() as u32;
        Ok(())
    }

    #[inline]
    fn write_group(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.out.insts.len();
        write(self)?;
        if let group @ [_, _, ..] = &mut self.out.insts[start..] {
            group.reverse();
        }
        if let Some(requirement) = self.unmet.take() {
            self.env.target.require(requirement, self.origin.pos, "this operation")?;
        }
        Ok(())
    }

    #[inline]
    fn select_inst(&mut self, inst: Inst, op: Op, matcher: &mut Matcher) -> Result<()> {
        match op {
            Op::Phi => self.select_phi(inst),
            Op::Jump | Op::Branch | Op::JumpTable(_) => self.select_branch(inst),
            Op::CallStart(_) | Op::CallEnd | Op::Call(_) => self.select_call(inst),
            Op::Alloca(_) | Op::StackSave | Op::StackRestore => self.select_stack(inst),
            Op::Return if !self.func.args(inst).is_empty() => self.return_in_registers(inst),
            Op::Asm(asm, _) => self.select_asm(inst, asm)?,
            Op::Bitcast | Op::Freeze if let Some(source) = self.shared_register_source(inst) => _ = self.reg(source),
            Op::Load(_) if self.func.flags(inst) != Flags::NONE => {
                self.select_by_pattern(inst, matcher)?;
                self.mask_load(inst);
            }
            _ => self.select_by_pattern(inst, matcher)?,
        }
        Ok(())
    }

    /// Says just before the load that was last written which of its bytes are used, for the tools that check accesses.
    #[cold]
    fn mask_load(&mut self, load: Inst) {
        let unused = Flags::UNUSED_QUARTERS.iter().position(|&it| self.func.flags(load).has(it));
        let Some(unused) = unused.filter(|_| self.env.can_mask_loads()) else { return };
        let quarter = self.func.results(load).map(|it| self.func.ty(it).bytes()).sum::<u32>() / 4;
        let bytes = (0..4 * quarter).filter(|byte| byte / quarter != unused as u32 + 1);
        self.directive(Operand::UsedBytes(bytes.map(|byte| 1 << byte).sum()));
        if let [.., load, pragma] = &mut self.out.insts[..] {
            std::mem::swap(load, pragma);
        }
    }

    /// Emits a record that the backend names itself.
    #[inline]
    fn push(&mut self, opcode: Opcode, operands: &[Operand]) {
        self.need(opcode.requirement());
        self.out.push(opcode, operands, None, self.origin);
    }

    #[inline]
    fn need(&mut self, requirement: Requirement) {
        match self.env.target.version_for(requirement) {
            Some(version) => self.out.version = self.out.version.max(version),
            None => self.unmet = Some(requirement),
        }
    }
}
