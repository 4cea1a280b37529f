//! Calls and returns, whose values the calling convention has already placed, and inline assembly.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Asm, Base, Def, Inst, Op, Signature};

use super::Context;
use crate::abi::{Constraint, Constraints, Layout};
use crate::machine::{Bank, Operand};
use crate::options::Abi;
use crate::target::Opcode;

impl Context<'_> {
    #[inline(never)]
    pub(super) fn select_call(&mut self, inst: Inst) {
        match self.func.op(inst) {
            Op::CallStart(signature) => self.directive(Operand::OpenCall(signature)),
            Op::Call(signature) => self.call(inst, signature),
            _ => self.directive(Operand::CloseCall),
        }
    }

    pub(super) fn directive(&mut self, text: Operand) {
        self.push(Opcode::DIRECTIVE, &[text]);
    }

    /// A function that is called with another signature than its own is called through its address.
    fn call(&mut self, inst: Inst, signature: Signature) {
        let (callee, layout) = (self.func.arg(inst, 0), Layout::of(self.env, signature, false));
        let direct = match self.func.def(callee) {
            Def::Address(base @ Base::Symbol(symbol), 0) => self
                .env
                .module
                .declaration(symbol)
                .filter(|it| it.signature == signature)
                .map(|_| self.out.address(base, 0)),
            _ => None,
        };
        let mut results: Vec<Operand> = layout.result.iter().map(|_| self.out.address(Base::Returned, 0)).collect();
        let mut arguments: Vec<Operand> =
            layout.present().map(|(number, _)| self.out.address(Base::Argument(number), 0)).collect();
        results.extend(self.func.results(inst).map(|result| Operand::Def(self.reg(result))));
        arguments.extend(
            (1..self.func.args(inst).len()).map(|index| Operand::Use(self.in_register(self.func.arg(inst, index)))),
        );
        let (opcode, fixed) = match (direct.is_some(), results.is_empty()) {
            (true, true) => (Opcode::CALL, 2),
            (true, false) => (Opcode::CALL_VALUE, 3),
            (false, true) => (Opcode::CALL_INDIRECT, 3),
            (false, false) => (Opcode::CALL_INDIRECT_VALUE, 4),
        };
        let mut operands = Vec::new();
        operands.extend((!results.is_empty()).then(|| self.out.list(fixed, results.len())));
        operands.push(direct.unwrap_or_else(|| Operand::Use(self.in_register(callee))));
        operands.push(self.out.list(fixed + results.len(), arguments.len()));
        if direct.is_none() {
            self.directive(Operand::DeclarePrototype(signature));
            operands.push(Operand::Prototype);
        }
        operands.extend(results.into_iter().chain(arguments));
        self.push(opcode, &operands);
    }

    /// Makes the registers that the convention assigns to this function's arguments and results.
    pub(super) fn plan_interface(&mut self) {
        self.scratch.interface.clear();
        if self.env.options.abi == Abi::Registers {
            let layout = Layout::of(self.env, self.env.declaration(self.func).signature, self.attributes.kernel);
            for (register, ty) in layout.registers.argument_registers().chain(layout.registers.result_registers()) {
                self.scratch.interface.push(self.out.add_physical(Bank::of(ty), register));
            }
        }
    }

    pub(super) fn receive_arguments(&mut self) {
        for index in 0..self.func.params.len() {
            let facts = self.scratch.values[self.func.params[index]];
            if let Some(reg) = facts.reg().filter(|_| facts.is_needed) {
                self.copy(reg, Operand::Use(self.scratch.interface[index]));
            }
        }
    }

    #[inline(never)]
    pub(super) fn return_in_registers(&mut self, inst: Inst) {
        let results = self.scratch.interface[self.func.params.len()..].to_vec();
        for (index, &reg) in results.iter().enumerate() {
            let source = self.source(self.func.arg(inst, index));
            self.copy(reg, source);
        }
        self.push(Opcode::RET, &results.into_iter().map(Operand::Use).collect::<Vec<Operand>>());
    }

    /// The operands are numbered as the template numbers them: outputs, then inputs.
    #[inline(never)]
    pub(super) fn select_asm(&mut self, inst: Inst, asm: Asm) -> Result<()> {
        let constraints = Constraints::parse(&self.env.module.asms[asm].constraints, self.origin.pos)?;
        let mut operands = Vec::with_capacity(1 + constraints.outputs.len() + constraints.inputs.len());
        operands.push(Operand::Asm(asm));
        operands.extend(self.func.results(inst).map(|result| Operand::Def(self.reg(result))));
        for (index, constraint) in constraints.inputs.into_iter().enumerate() {
            let value = self.func.arg(inst, index);
            let operand = match (constraint, self.func.def(value)) {
                (Constraint::Tied(output), _) => {
                    let (reg, source) =
                        (self.reg(self.func.results(inst).nth(output).unwrap_or(value)), self.source(value));
                    self.copy(reg, source);
                    Operand::Use(reg)
                }
                (Constraint::Immediate, Def::Address(base, offset)) => self.out.address(base, offset),
                (Constraint::Immediate | Constraint::Any, Def::Bits(_) | Def::Undef) => self.source(value),
                (Constraint::Immediate, _) => {
                    bail!(self.origin.pos, "input {} of this inline assembly must be a constant", index + 1)
                }
                _ => Operand::Use(self.in_register(value)),
            };
            operands.push(operand);
        }
        self.push(Opcode::INLINE_ASM, &operands);
        Ok(())
    }
}
