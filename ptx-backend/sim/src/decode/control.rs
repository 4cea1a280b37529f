//! Branches, calls and barriers.

use super::builder::Binding;
use super::{Decoder, ZERO};
use crate::error::{Result, error};
use crate::program::{Barrier, Call, Operation, Rare, Reduction, Value};
use crate::syntax::{Literal, Operand};
use crate::types::Type;

impl<'a> Decoder<'_, 'a> {
    fn label(&mut self, name: &'a str) -> Result<usize> {
        match self.lookup(name)? {
            Binding::Label(label) => Ok(label),
            _ => Err(error!(Invalid, "`{name}` is not a label")),
        }
    }

    /// Goes to the label `target` if `guard` has the value `when`, or if there is no guard.
    pub(super) fn branch_if(&mut self, guard: Option<&'a Operand<'a>>, when: bool, target: usize) -> Result<()> {
        let (predicate, when) = match guard {
            Some(Operand::Name(name)) => (self.predicate(name)?, when),
            Some(Operand::Not(name)) => (self.predicate(name)?, !when),
            _ => (ZERO, false),
        };
        self.emit(Operation::Branch { predicate, when, target })
    }

    pub(super) fn branch(&mut self) -> Result<()> {
        self.flag("uni");
        let [Operand::Name(name)] = self.operands()? else { return Err(self.bad_operands()) };
        let target = self.label(name)?;
        self.branch_if(self.instruction.guard.as_ref(), true, target)
    }

    pub(super) fn indexed_branch(&mut self) -> Result<()> {
        self.required("idx")?;
        self.flag("uni");
        let [index, Operand::Name(list)] = self.operands()? else { return Err(self.bad_operands()) };
        let Binding::BranchTargets(names) = self.lookup(list)? else { return Err(self.bad_operands()) };
        let targets = names.iter().map(|name| self.label(name)).collect::<Result<_>>()?;
        let index = self.source(index, Type::B32)?;
        self.emit_rare(Rare::IndexedBranch { index, targets })
    }

    pub(super) fn call(&mut self) -> Result<()> {
        self.flag("uni");
        let (results, rest) = match &self.instruction.operands[..] {
            [Operand::List(results), rest @ ..] => (&results[..], rest),
            rest => (&[][..], rest),
        };
        // An indirect call ends with the name of a prototype or of a list of targets.
        let (callee, arguments) = match rest {
            [callee] | [callee, Operand::Name(_)] => (callee, &[][..]),
            [callee, Operand::List(arguments)] | [callee, Operand::List(arguments), Operand::Name(_)] => {
                (callee, &arguments[..])
            }
            _ => return Err(self.bad_operands()),
        };
        if results.iter().any(|result| !matches!(result, Operand::Name(_))) {
            return Err(self.bad_operands());
        }
        let call = Call {
            callee: self.source(callee, Type::B64)?,
            arguments: self.values(arguments)?,
            results: self.values(results)?,
        };
        self.emit_rare(Rare::Call(call))
    }

    fn values(&mut self, operands: &'a [Operand<'a>]) -> Result<Vec<Value>> {
        let value = |operand: &'a Operand<'a>| match *operand {
            Operand::Literal(Literal::Integer(bits)) => Ok(Value { slot: self.builder.constant(bits), size: None }),
            Operand::Literal(Literal::Single(bits)) => {
                Ok(Value { slot: self.builder.constant(bits.into()), size: Some(4) })
            }
            Operand::Literal(Literal::Double(bits)) => Ok(Value { slot: self.builder.constant(bits), size: Some(8) }),
            Operand::Name(name) => match self.lookup(name)? {
                Binding::Register(slot, ty) => Ok(Value { slot, size: Some(ty.bytes()) }),
                Binding::Parameter { value, .. } => Ok(value),
                _ => Err(self.bad_operands()),
            },
            _ => Err(self.bad_operands()),
        };
        operands.iter().map(value).collect()
    }

    /// `ret`, `exit`, `trap` and `brkpt`.
    pub(super) fn stop(&mut self) -> Result<()> {
        self.operands::<0>()?;
        let rare = match self.instruction.opcode {
            "ret" => {
                self.flag("uni");
                Rare::Return
            }
            "exit" => Rare::Exit,
            _ => Rare::Trap,
        };
        self.emit_rare(rare)
    }

    /// Instructions about what is not modelled: overlapping launches, counters, the size of the register file.
    pub(super) fn hint(&mut self) -> Result<()> {
        let required: &[&str] = match self.instruction.opcode {
            "griddepcontrol" => &["launch_dependents wait"],
            "setmaxnreg" => &["inc dec", "sync", "aligned", "u32"],
            _ if self.modifiers.is_empty() => &[],
            _ => &["mask"],
        };
        required.iter().try_for_each(|names| self.required(names).map(drop))
    }

    pub(super) fn nanosleep(&mut self) -> Result<()> {
        let ty = self.ty("u32")?;
        self.sources(&self.instruction.operands, [ty])?;
        self.emit_rare(Rare::Yield)
    }

    /// `bar` and `barrier`.
    pub(super) fn barrier(&mut self) -> Result<()> {
        if self.flag("warp") {
            return self.warp_barrier();
        }
        self.flag("aligned");
        if self.optional("cta cluster") == Some("cluster") {
            self.optional("release relaxed acquire");
            self.operands::<0>()?;
            let arrives = self.required("arrive wait")? == "arrive";
            return self.emit_rare(if arrives { Rare::ClusterArrive } else { Rare::ClusterWait });
        }
        let mode = self.required("sync arrive red")?;
        let (operands, reduction) = match &self.instruction.operands[..] {
            [d, operands @ .., predicate] if mode == "red" => (operands, Some(self.reduction(d, predicate)?)),
            operands => (operands, None),
        };
        let (number, count) = match operands {
            [number] if mode == "sync" || reduction.is_some() => (self.source(number, Type::B32)?, None),
            _ => self.sources(operands, [Type::B32; 2]).map(|[number, count]| (number, Some(count)))?,
        };
        self.emit_rare(Rare::Barrier(Barrier { number, count, waits: mode != "arrive", reduction }))
    }

    fn reduction(&mut self, destination: &'a Operand<'a>, predicate: &'a Operand<'a>) -> Result<Reduction> {
        let (result, ty): (fn(u32, u32) -> u64, _) = match self.required("popc and or")? {
            "popc" => (|set, _| set.into(), "u32"),
            "and" => (|set, all| (set == all).into(), "pred"),
            _ => (|set, _| (set > 0).into(), "pred"),
        };
        let ty = self.ty(ty)?;
        Ok(Reduction {
            destination: self.destination(destination, ty)?,
            predicate: self.source(predicate, Type::PRED)?,
            result,
        })
    }
}
