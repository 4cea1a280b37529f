//! Instructions: their operands, however the record states them, their assembly and their own patterns.

use super::assembly::{self, Part, Piece};
use super::infer::Pattern;
use super::operands::{Form, MAX_OPERANDS, Operand};
use super::pattern::{Kind, Tree};
use super::rules::{Argument, Output};
use super::{Mistakes, Result, Target, label, mistake};
use crate::{Dag, Record, Value};

/// The flag fields of `Instruction`, each with the name of its generated method.
pub(crate) const FLAGS: [(&str, &str); 13] = [
    ("isReturn", "is_return"),
    ("isBranch", "is_branch"),
    ("isTerminator", "is_terminator"),
    ("isBarrier", "is_barrier"),
    ("isCall", "is_call"),
    ("isPseudo", "is_pseudo"),
    ("isMoveReg", "is_move"),
    ("isReMaterializable", "is_rematerializable"),
    ("isEarlyClobber", "is_early_clobber"),
    ("isConvergent", "is_convergent"),
    ("hasSideEffects", "has_side_effects"),
    ("mayLoad", "may_load"),
    ("mayStore", "may_store"),
];

pub(crate) type Named<'a> = (&'a str, Operand);

pub(crate) struct Instruction<'a> {
    pub record: Record<'a>,
    /// A machine instruction's operands are these three lists in order, then its variable operands.
    pub outputs: Vec<Named<'a>>,
    pub inputs: Vec<Named<'a>>,
    pub modifiers: Vec<Named<'a>>,
    pub variadic: bool,
    pub assembly: Vec<Piece<'a>>,
    pub requirement: usize,
    /// Bit n is the nth of [`FLAGS`].
    pub flags: u16,
    pub implicit_defs: Vec<usize>,
    pub implicit_uses: Vec<usize>,
}

impl<'a> Target<'a> {
    pub(super) fn read_instructions(&mut self, mistakes: &mut Mistakes<'a>) -> Result<()> {
        for record in self.records.derived_from("Instruction") {
            mistakes.note(record, self.read_instruction(record))?;
        }
        Ok(())
    }

    fn read_instruction(&mut self, record: Record<'a>) -> Result<()> {
        let patterns = self.own_patterns(record)?;
        let instruction = self.instruction(record, patterns.first())?;
        let arguments = instruction.inputs.iter().map(|&(name, _)| Argument::Value(name)).collect();
        let output = Output { instruction: self.instructions.len(), arguments };
        for pattern in &patterns {
            check_outputs(&instruction, pattern)?;
        }
        let is_pure = self.operations.get(record).is_some_and(|it| !self.operations.profile(it).is_effect);
        if is_pure && instruction.outputs.is_empty() {
            let message = format!("`{}` is pure and has no outputs, so every call would be dropped", label(record));
            return Err(mistake(record, message, "give it an output, or describe it as an effect"));
        }
        self.instructions.push(instruction);
        self.add_rules(record, patterns, &output)
    }

    fn own_patterns(&mut self, record: Record<'a>) -> Result<Vec<Pattern<'a>>> {
        let (results, roots) = if let Some(intrinsic) = self.operations.get(record) {
            let results: Vec<(Value, Option<&str>)> = record.get::<Dag>("OutOperandList")?.args().collect();
            (results, self.applied(record, intrinsic, record.get("InOperandList")?)?)
        } else {
            let pattern = match record.get::<Vec<Dag>>("Pattern")?[..] {
                [] => return Ok(Vec::new()),
                [pattern] => pattern,
                _ => return Err(record.error("an instruction has one pattern; a `Pat` adds another")),
            };
            let is_set = matches!(pattern.operator(), Value::Record(operator) if operator.name() == "set");
            let mut results: Vec<(Value, Option<&str>)> = pattern.args().filter(|_| is_set).collect();
            let root = results.pop().map_or(Value::Dag(pattern), |(root, _)| root);
            (results, self.trees(record, root)?)
        };
        let mut trees = Vec::new();
        for (value, name) in results {
            trees.push(Tree { name, ..self.trees(record, value)?.swap_remove(0) });
        }
        Ok(roots.into_iter().map(|root| Pattern { results: trees.clone(), root }).collect())
    }

    fn instruction(&mut self, record: Record<'a>, pattern: Option<&Pattern<'a>>) -> Result<Instruction<'a>> {
        let mut flags = 0;
        for (bit, (field, _)) in FLAGS.iter().enumerate() {
            flags |= u16::from(record.get::<bool>(field)?) << bit;
        }
        let mut instruction = Instruction {
            record,
            outputs: Vec::new(),
            inputs: Vec::new(),
            modifiers: Vec::new(),
            variadic: false,
            assembly: Vec::new(),
            requirement: self.requirements.all(record.get("Predicates")?, record)?,
            flags,
            implicit_defs: self.registers.listed(record, "Defs")?,
            implicit_uses: self.registers.listed(record, "Uses")?,
        };
        let lists: (Option<Dag>, Option<Dag>) = (record.get("OutOperandList")?, record.get("InOperandList")?);
        match (lists, pattern) {
            ((Some(outputs), Some(inputs)), _) if !record.is_a("IntrinsicInstruction") => {
                (instruction.outputs, _) = self.listed_operands(record, outputs)?;
                (instruction.inputs, instruction.variadic) = self.listed_operands(record, inputs)?;
            }
            (_, Some(pattern)) => {
                instruction.outputs = named_leaves(record, &pattern.results)?;
                instruction.inputs = named_leaves(record, std::slice::from_ref(&pattern.root))?;
            }
            (_, None) => return Err(record.error("an instruction has a pattern, or both `(outs ...)` and `(ins ...)`")),
        }
        check_operands(&instruction)?;
        self.read_assembly(&mut instruction)?;
        Ok(instruction)
    }

    fn listed_operands(&mut self, record: Record<'a>, list: Dag<'a>) -> Result<(Vec<Named<'a>>, bool)> {
        let mut operands = Vec::new();
        for (index, argument) in list.args().enumerate() {
            match argument {
                (Value::Record(last), _) if last.name() == "variable_ops" && index + 1 == list.len() => {
                    return Ok((operands, true));
                }
                (Value::Record(kind), Some(name)) if kind.is_a("DAGOperand") && !kind.is_a("Modifier") => {
                    operands.push((name, self.operand(kind)?));
                }
                (value, _) => {
                    return Err(
                        record.error(format!("`{value}` is not a register class or an operand, with a `$name`"))
                    );
                }
            }
        }
        Ok((operands, false))
    }

    fn read_assembly(&mut self, instruction: &mut Instruction<'a>) -> Result<()> {
        let record = instruction.record;
        let parts = assembly::split(record.get("AsmString")?).map_err(|reason| record.error(reason))?;
        for part in &parts {
            match *part {
                Part::Text(text) => instruction.assembly.push(Piece::Text(text)),
                Part::Name(name) => {
                    if instruction.find(name).is_none() {
                        let unknown = || {
                            let message = format!(
                                "the assembly string names `${name}`, which is no operand of `{}` and no `Modifier`",
                                label(record)
                            );
                            let known = instruction.operands().map(|&(name, _)| name);
                            let known = known.chain(self.records.derived_from("Modifier").map(Record::name));
                            let diagnostic = record.diagnostic(message).suggest(name, known);
                            self.records.error(diagnostic.note("braces end a name early, as in `${a}x`"))
                        };
                        let modifier = self.records.def(name).filter(|it| it.is_a("Modifier")).ok_or_else(unknown)?;
                        instruction.modifiers.push((name, self.operand(modifier)?));
                    }
                    instruction.print_operand(name);
                }
            }
        }
        if instruction.operands().map(|(_, operand)| operand.width()).sum::<usize>() > MAX_OPERANDS {
            return Err(record.error(format!("an instruction has at most {MAX_OPERANDS} operands")));
        }
        match instruction.operands().find(|(name, _)| !parts.contains(&Part::Name(name))) {
            Some((name, _)) if !record.get::<bool>("isPseudo")? => {
                let message = format!("`${name}` is missing from the assembly string of `{}`", label(record));
                Err(mistake(
                    record,
                    message,
                    "print it, or leave it unnamed in the pattern if the instruction ignores it",
                ))
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Instruction<'a> {
    pub fn operands(&self) -> impl Iterator<Item = &Named<'a>> {
        self.outputs.iter().chain(&self.inputs).chain(&self.modifiers)
    }

    /// A named operand, and its first number in the machine instruction.
    fn find(&self, name: &str) -> Option<(usize, Operand)> {
        let mut number = 0;
        for &(other, operand) in self.operands() {
            if other == name {
                return Some((number, operand));
            }
            number += operand.width();
        }
        None
    }

    fn print_operand(&mut self, name: &str) {
        let Some((first, operand)) = self.find(name) else { return };
        self.assembly.extend(operand.braces.then_some(Piece::Text("{")));
        for index in 0..operand.width() {
            self.assembly.extend((index > 0 && operand.count > 1).then_some(Piece::Text(", ")));
            self.assembly.push(Piece::Operand(first + index));
        }
        self.assembly.extend(operand.braces.then_some(Piece::Text("}")));
    }
}

/// The operands of an instruction that does not list them.
fn named_leaves<'a>(record: Record<'a>, trees: &[Tree<'a>]) -> Result<Vec<Named<'a>>> {
    let mut leaves: Vec<&Tree> = Vec::new();
    trees.iter().for_each(|tree| tree.walk(&mut |part| leaves.push(part)));
    let mut operands: Vec<Named> = Vec::new();
    for leaf in leaves {
        match (leaf.name, &leaf.kind) {
            (None, _) => {}
            (Some(name), _) if operands.iter().any(|&(known, _)| known == name) => {}
            (Some(name), Kind::Leaf(Some(operand))) => operands.push((name, *operand)),
            (Some(name), _) => {
                return Err(record.error(format!("`${name}` needs a register class or another kind of operand")));
            }
        }
    }
    Ok(operands)
}

fn check_operands(instruction: &Instruction) -> Result<()> {
    let record = instruction.record;
    if let Some((name, _)) = instruction.outputs.iter().find(|(_, operand)| operand.form != Form::Register) {
        return Err(record.error(format!("the output `${name}` is not a register")));
    }
    for (index, (name, _)) in instruction.operands().enumerate() {
        if instruction.operands().take(index).any(|(earlier, _)| earlier == name) {
            return Err(record.error(format!("`{}` has two operands named `${name}`", label(record))));
        }
    }
    Ok(())
}

fn check_outputs(instruction: &Instruction, pattern: &Pattern) -> Result<()> {
    let record = instruction.record;
    if let Some((name, _)) =
        instruction.outputs.iter().find(|(name, _)| pattern.results.iter().all(|it| it.name != Some(name)))
    {
        let message = format!("`${name}` is missing from the pattern of `{}`", label(record));
        return Err(mistake(
            record,
            message,
            format!("a pattern gives a value to each output, as in `(set ...:${name}, ...)`"),
        ));
    }
    if !pattern.results.iter().map(|result| result.name).eq(instruction.outputs.iter().map(|&(name, _)| Some(name))) {
        return Err(record.error(format!("the pattern of `{}` should set its outputs, in their order", label(record))));
    }
    Ok(())
}
