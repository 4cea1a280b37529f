//! Implements the generated `Selector` for the tiny IR. Each value simply gets a register of its own.

use std::collections::BTreeSet;

use generated::{Operand, Operation, Rule, Selector};

use crate::ir::{Block, Function, Source, Value};
use crate::machine::{self, Inst};
use crate::tables::{Node, Opcode, Register, RegisterClass, Requirement, ValueType, cc_divergent, cc_uniform};

#[allow(dead_code, reason = "the matcher serves any backend")]
mod generated {
    use super::Context;
    use crate::tables::*;

    include!(concat!(env!("OUT_DIR"), "/selector.rs"));
}

/// The `cx` of code blocks.
struct Context<'f> {
    function: &'f Function,
    homes: Vec<Option<Register>>,
    /// The scalar and the vector registers that are still free.
    free: [Vec<Register>; 2],
    blocks: Vec<Vec<Inst>>,
    block: Block,
    /// What went wrong while emitting, where no error can be returned.
    fault: Option<&'static str>,
}

pub(crate) fn run(function: &Function) -> Result<Vec<Vec<Inst>>, String> {
    let free = [RegisterClass::ScalarTemporaries, RegisterClass::VectorTemporaries]
        .map(|class| class.members().rev().collect());
    let (homes, blocks) = (vec![None; function.values.len()], vec![Vec::new(); function.block_count]);
    let mut cx = Context { function, homes, free, blocks, block: Block(0), fault: None };
    cx.receive_arguments();
    let mut scratch = generated::Scratch::default();
    // A comparison is selected as part of its branch.
    let is_folded = |result: Option<Value>| result.is_some_and(|value| function.values[value.0].ty == ValueType::I1);
    for (index, inst) in function.insts.iter().enumerate().filter(|(_, inst)| !is_folded(inst.result)) {
        cx.block = inst.block;
        generated::select(&mut cx, index, &mut scratch).map_err(|_| format!("cannot select {}", inst.node.name()))?;
    }
    cx.fault.map_or(Ok(cx.blocks), |fault| Err(fault.into()))
}

impl Context<'_> {
    /// For code blocks.
    fn is_uniform(&self, inst: usize) -> bool {
        self.function.insts[inst].operands.iter().all(|value| self.function.values[value.0].is_uniform)
    }

    fn receive_arguments(&mut self) {
        let (function, mut taken) = (self.function, BTreeSet::new());
        for (index, data) in
            function.values.iter().enumerate().filter(|(_, data)| matches!(data.source, Source::Argument))
        {
            let register = self.assign(Value(index), &mut taken);
            // Results go where arguments come, so an argument moves out of the way; an address is never overwritten.
            self.homes[index] = Some(if data.ty == ValueType::I64 {
                register
            } else {
                self.copy(machine::Operand::Register(register), !data.is_uniform)
            });
        }
    }

    fn assign(&mut self, value: Value, taken: &mut BTreeSet<Register>) -> Register {
        let data = &self.function.values[value.0];
        let register = if data.is_uniform { cc_uniform(data.ty, taken) } else { cc_divergent(data.ty, taken) };
        register.unwrap_or_else(|| self.fail("the calling convention has no place for a value"))
    }

    fn fail(&mut self, fault: &'static str) -> Register {
        self.fault = Some(fault);
        Register(0)
    }

    fn allocate(&mut self, is_vector: bool) -> Register {
        self.free[usize::from(is_vector)].pop().unwrap_or_else(|| self.fail("there are too few registers"))
    }

    fn copy(&mut self, source: machine::Operand, is_vector: bool) -> Register {
        let register = self.allocate(is_vector);
        self.write(register, source, is_vector);
        register
    }

    fn write(&mut self, register: Register, source: machine::Operand, is_vector: bool) {
        let opcode = if is_vector { Opcode::V_MOV_B32 } else { Opcode::S_MOV_B32 };
        self.blocks[self.block.0].push(Inst { opcode, operands: vec![machine::Operand::Register(register), source] });
    }

    fn source(&mut self, value: Value) -> machine::Operand {
        match self.function.values[value.0].source {
            Source::Constant(bits) => machine::Operand::Literal(bits),
            Source::Label(block) => machine::Operand::Label(block),
            _ => machine::Operand::Register(
                self.homes[value.0].unwrap_or_else(|| self.fail("a comparison is only for a branch")),
            ),
        }
    }

    fn lower(&mut self, operand: Operand<Value>, is_vector: bool) -> machine::Operand {
        let is_divergent = |value: Value| !self.function.values[value.0].is_uniform;
        match operand {
            Operand::Register(value) | Operand::Source(value) if is_divergent(value) && !is_vector => {
                machine::Operand::Register(self.fail("a scalar instruction has a divergent operand"))
            }
            Operand::Output(value) => {
                let register = self.allocate(is_vector);
                machine::Operand::Register(*self.homes[value.0].insert(register))
            }
            Operand::Register(value) => match (is_divergent(value), self.source(value)) {
                (divergent, source @ machine::Operand::Register(_)) if divergent == is_vector => source,
                (_, source) => machine::Operand::Register(self.copy(source, is_vector)),
            },
            Operand::Source(value) => self.source(value),
            Operand::Number(number) | Operand::Offset(number) => machine::Operand::Literal(number),
            Operand::Choice(_) => unreachable!("the description has no modifiers"),
        }
    }

    /// The variable operands of a return are its results.
    fn send_result(&mut self, operand: Operand<Value>, taken: &mut BTreeSet<Register>) -> machine::Operand {
        let Operand::Source(value) = operand else { return self.lower(operand, false) };
        let (register, source, data) = (self.assign(value, taken), self.source(value), &self.function.values[value.0]);
        if data.ty == ValueType::I64 {
            self.fail("an address cannot be a result");
        }
        self.write(register, source, !data.is_uniform);
        machine::Operand::Register(register)
    }
}

impl Selector for Context<'_> {
    type Inst = usize;
    type Value = Value;

    fn operation(&self, inst: usize) -> Option<Operation> {
        Some(Operation::Node(self.function.insts[inst].node))
    }

    fn operands(&self, inst: usize) -> &[Value] {
        &self.function.insts[inst].operands
    }

    fn results(&self, inst: usize) -> impl ExactSizeIterator<Item = Value> {
        self.function.insts[inst].result.into_iter()
    }

    fn value_type(&self, value: Value) -> Option<ValueType> {
        Some(self.function.values[value.0].ty)
    }

    fn constant(&self, value: Value) -> Option<i64> {
        if let Source::Constant(bits) = self.function.values[value.0].source { Some(bits) } else { None }
    }

    fn foldable(&self, value: Value) -> Option<usize> {
        let Source::Inst(inst) = self.function.values[value.0].source else { return None };
        matches!(self.function.insts[inst].node, Node::Seteq | Node::Setlt).then_some(inst)
    }

    fn meets(&self, _: Requirement) -> bool {
        true
    }

    fn temporary(&mut self, _: ValueType) -> Value {
        unreachable!("no pattern of the description has nested instructions")
    }

    fn emit(&mut self, _: Rule, opcode: Opcode, operands: &[Operand<Value>]) {
        let is_vector =
            matches!(operands.first(), Some(Operand::Output(value)) if !self.function.values[value.0].is_uniform);
        let mut taken = BTreeSet::new();
        let lower = |&operand: &Operand<Value>| {
            if opcode.is_return() { self.send_result(operand, &mut taken) } else { self.lower(operand, is_vector) }
        };
        let operands = operands.iter().map(lower).collect();
        self.blocks[self.block.0].push(Inst { opcode, operands });
    }
}
