//! Branches, which fall through where the layout allows, and the dynamic stack.

use ptx_ir::{Block, Flags, Inst, Op};

use super::Context;
use crate::machine::Operand;
use crate::target::Opcode;

impl Context<'_> {
    pub(super) fn plan_fallthrough(&mut self) {
        self.scratch.next_blocks.reset(self.func.block_count(), None);
        for pair in self.out.layout.windows(2) {
            self.scratch.next_blocks[pair[0]] = Some(pair[1]);
        }
    }

    #[inline(never)]
    pub(super) fn select_branch(&mut self, inst: Inst) {
        if self.func.flags(inst).has(Flags::NO_UNROLL) {
            let cfg = self.cfg;
            let headers = self.func.targets(inst).iter().filter(|&&target| cfg.rank(target) <= cfg.rank(self.block));
            headers.for_each(|&header| self.out.blocks[header].no_unroll = true);
        }
        self.feed_phis();
        match (self.func.op(inst), self.func.targets(inst)) {
            (Op::JumpTable(_), _) => self.jump_through_table(inst),
            (Op::Branch, &[yes, no]) if yes != no => {
                let condition = Operand::Use(self.in_register(self.func.arg(inst, 0)));
                let falls_to_yes = self.scratch.next_blocks[self.block] == Some(yes);
                let (opcode, taken, other) =
                    if falls_to_yes { (Opcode::BRA_UNLESS, no, yes) } else { (Opcode::BRA_IF, yes, no) };
                let taken = self.label(taken);
                self.push(opcode, &[condition, taken]);
                self.jump(other);
            }
            (_, targets) => self.jump(targets[0]),
        }
    }

    fn label(&mut self, target: Block) -> Operand {
        self.out.blocks[target].is_branch_target = true;
        Operand::Label(target)
    }

    fn jump(&mut self, target: Block) {
        if self.scratch.next_blocks[self.block] != Some(target) {
            let label = self.label(target);
            self.push(Opcode::BRA, &[label]);
        }
    }

    fn jump_through_table(&mut self, inst: Inst) {
        let (index, targets) = (self.in_register(self.func.arg(inst, 0)), self.func.targets(inst).to_vec());
        let mut operands = vec![Operand::Use(index), Operand::Table(self.block), self.out.list(3, targets.len())];
        operands.extend(targets.into_iter().map(|target| self.label(target)));
        self.push(Opcode::BRX, &operands);
    }

    #[inline(never)]
    pub(super) fn select_stack(&mut self, inst: Inst) {
        let result = self.func.results(inst).next().map(|result| Operand::Def(self.reg(result)));
        match (self.func.op(inst), result) {
            (Op::Alloca(align), Some(result)) => {
                let (size, align) = (self.source(self.func.arg(inst, 0)), self.out.int(align.bytes() as i64));
                self.push(Opcode::ALLOCA, &[result, size, align]);
            }
            (_, Some(result)) => self.push(Opcode::STACKSAVE, &[result]),
            (_, None) => {
                let saved = self.in_register(self.func.arg(inst, 0));
                self.push(Opcode::STACKRESTORE, &[Operand::Use(saved)]);
            }
        }
    }
}
