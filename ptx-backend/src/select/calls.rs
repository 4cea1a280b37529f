//! Calls and returns, whose values the calling convention has already placed, and inline assembly.

use super::Context;
use crate::fault::{Result, bail};
use crate::ir::{Asm, Base, Def, Inst, Op, Signature};
use crate::machine::{Bank, Operand, Text};
use crate::options::Abi;
use crate::passes::abi::{Constraint, Constraints, Layout};
use crate::target::Opcode;

impl Context<'_> {
    pub(super) fn select_call(&mut self, inst: Inst) {
        match self.func.op(inst) {
            Op::CallStart(signature) => self.directive(Text::OpenCall(signature)),
            Op::Call(signature) => self.call(inst, signature),
            _ => self.directive(Text::CloseCall),
        }
    }

    fn directive(&mut self, text: Text) {
        self.push(Opcode::DIRECTIVE, &[Operand::Text(text)]);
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
                .map(|_| Operand::Address(base, 0)),
            _ => None,
        };
        let mut results: Vec<Operand> = layout.result.iter().map(|_| Operand::Address(Base::Returned, 0)).collect();
        let mut arguments: Vec<Operand> =
            layout.present().map(|(number, _)| Operand::Address(Base::Argument(number), 0)).collect();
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
        operands.extend((!results.is_empty()).then_some(Operand::List { first: fixed, len: results.len() as u32 }));
        operands.push(direct.unwrap_or_else(|| Operand::Use(self.in_register(callee))));
        operands.push(Operand::List { first: fixed + results.len() as u32, len: arguments.len() as u32 });
        if direct.is_none() {
            self.directive(Text::Prototype(signature));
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
            if let Some(reg) = self.scratch.regs[self.func.params[index]] {
                self.copy(reg, Operand::Use(self.scratch.interface[index]));
            }
        }
    }

    pub(super) fn return_in_registers(&mut self, inst: Inst) {
        let results = self.scratch.interface[self.func.params.len()..].to_vec();
        for (index, &reg) in results.iter().enumerate() {
            let source = self.source(self.func.arg(inst, index));
            self.copy(reg, source);
        }
        self.push(Opcode::RET, &results.into_iter().map(Operand::Use).collect::<Vec<Operand>>());
    }

    /// The operands are numbered as the template numbers them: outputs, then inputs.
    pub(super) fn select_asm(&mut self, inst: Inst, asm: Asm) -> Result<()> {
        let constraints = Constraints::parse(&self.env.module.asms[asm].constraints, self.origin.pos)?;
        let mut operands = vec![Operand::Text(Text::Asm(asm))];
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
                (Constraint::Immediate, Def::Address(base, offset)) => Operand::Address(base, offset),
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
