//! The checked description as plain data, for tools that test it or document it.

use super::Backend;
use crate::Record;
use crate::target::{self, Check, Form, NEVER, Operation, Piece, Target, TypeSet};

/// What an instruction, a rule or a spelling needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Requirement<'t> {
    number: usize,
    least_versions: &'t [u8],
}

impl Requirement<'_> {
    /// Its number in the generated tables.
    pub fn number(self) -> usize {
        self.number
    }

    /// The least version that meets it on the nth of [`Backend::processors`], if any does.
    pub fn least_version(self, processor: usize) -> Option<u8> {
        self.least_versions.get(processor).copied().filter(|&version| version != NEVER)
    }
}

/// An instruction record.
#[derive(Clone)]
#[non_exhaustive]
pub struct Instruction<'t> {
    /// Its record.
    pub record: Record<'t>,
    /// Its record's name, or its intrinsic's if the record has none.
    pub name: &'t str,
    /// Its outputs, its inputs, then the modifiers that its assembly string names.
    pub operands: Vec<Operand<'t>>,
    /// That of the instruction alone, without its modifiers.
    pub requirement: Requirement<'t>,
    assembly: &'t [Piece<'t>],
}

impl Instruction<'_> {
    /// Its assembly. `spell` is given the index of an operand, and of an element or a part within it.
    pub fn print(&self, mut spell: impl FnMut(usize, usize) -> String) -> String {
        let parts =
            self.operands.iter().enumerate().flat_map(|(index, it)| (0..it.width).map(move |part| (index, part)));
        let parts: Vec<(usize, usize)> = parts.collect();
        let piece = |piece: &Piece| match *piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Operand(number) => spell(parts[number].0, parts[number].1),
        };
        self.assembly.iter().map(piece).collect()
    }
}

/// An operand of an [`Instruction`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Operand<'t> {
    /// Without its `$`.
    pub name: &'t str,
    /// What it may be.
    pub kind: OperandKind<'t>,
    /// The `ValueType`s that it may have.
    pub types: Vec<Record<'t>>,
    /// The number of a tuple's elements or of a complex pattern's parts; otherwise 1.
    pub width: usize,
}

/// What an [`Operand`] may be.
#[derive(Clone)]
#[non_exhaustive]
pub enum OperandKind<'t> {
    /// A register that is written.
    Output,
    /// A register that is read.
    Register,
    /// A register or a literal, or whatever else the backend prints.
    Source,
    /// A constant with these bounds.
    Constant(std::ops::RangeInclusive<i64>),
    /// A constant that chooses one of these spellings; `None` is a gap in their numbering.
    Choice(Vec<Option<(&'t str, Requirement<'t>)>>),
    /// The same, but chosen by a code block.
    Modifier(Vec<Option<(&'t str, Requirement<'t>)>>),
    /// What this `ComplexPattern` gives.
    Complex(Record<'t>),
}

/// One way to select an operation.
#[derive(Clone)]
#[non_exhaustive]
pub struct Rule<'t> {
    /// The instruction or the `Pat` that it comes from.
    pub record: Record<'t>,
    /// The name of the intrinsic at its root, if that is one.
    pub intrinsic: Option<&'t str>,
    /// The index in [`Backend::instructions`] of the last instruction that it emits.
    pub instruction: usize,
    /// That of its pattern and of all its instructions.
    pub requirement: Requirement<'t>,
    /// The `ValueType`s that each result of the root may have.
    pub results: Vec<Vec<Record<'t>>>,
    /// What it asks of each operand of the root.
    pub arguments: Vec<Argument<'t>>,
}

/// What a [`Rule`] asks of an operand.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Argument<'t> {
    /// The `ValueType`s that it may have.
    pub types: Vec<Record<'t>>,
    /// Its bounds, if it must be a constant.
    pub constant: Option<std::ops::RangeInclusive<i64>>,
    /// The records whose code must accept it, or the operation that gives it.
    pub conditions: Vec<Record<'t>>,
}

impl Backend<'_> {
    /// The `Processor` records, in the order in which a [`Requirement`] numbers them.
    pub fn processors(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.target.requirements.processors.iter().map(|processor| processor.record)
    }

    /// Each `NamedRequirement`, with what it needs.
    pub fn named_requirements(&self) -> impl ExactSizeIterator<Item = (Record<'_>, Requirement<'_>)> {
        self.target.requirements.named.iter().map(|&(record, number)| (record, requirement(&self.target, number)))
    }

    /// Every instruction, in the order of their opcodes.
    pub fn instructions(&self) -> impl ExactSizeIterator<Item = Instruction<'_>> {
        self.target.instructions.iter().map(|instruction| view_instruction(&self.target, instruction))
    }

    /// Every rule. Those of one operation come together, in the order in which they are tried.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Rule<'_>> {
        self.target.rules.iter().map(|rule| view_rule(&self.target, rule))
    }
}

fn requirement<'t>(target: &'t Target, number: usize) -> Requirement<'t> {
    Requirement { number, least_versions: &target.requirements.tables.items[number] }
}

fn types<'t>(target: &'t Target, set: TypeSet) -> Vec<Record<'t>> {
    set.iter().map(|index| target.types.list[index].record).collect()
}

fn view_instruction<'t>(target: &'t Target, instruction: &'t target::Instruction) -> Instruction<'t> {
    let spellings = |first: usize, count: usize| {
        let choices = target.operands.choices[first..first + count].iter();
        choices.map(|it| Some((it.spelling?, requirement(target, it.requirement)))).collect()
    };
    let operands = instruction.operands().enumerate().map(|(index, &(name, operand))| {
        let kind = match operand.form {
            _ if index < instruction.outputs.len() => OperandKind::Output,
            Form::Register => OperandKind::Register,
            Form::Source => OperandKind::Source,
            Form::Constant(range) => OperandKind::Constant(range.least..=range.greatest),
            Form::Complex { hook, .. } => OperandKind::Complex(target.hooks.list[hook].record),
            Form::Chosen { first, count } => OperandKind::Choice(spellings(first, count)),
            Form::Computed { first, count, .. } => OperandKind::Modifier(spellings(first, count)),
        };
        Operand { name, kind, types: types(target, operand.types), width: operand.width() }
    });
    Instruction {
        record: instruction.record,
        name: target::label(instruction.record),
        operands: operands.collect(),
        requirement: requirement(target, instruction.requirement),
        assembly: &instruction.assembly,
    }
}

fn view_rule<'t>(target: &'t Target, rule: &'t target::Rule) -> Rule<'t> {
    let (mut results, mut arguments) = (Vec::new(), Vec::<Argument>::new());
    // The checks of a folded operation follow its `Fold`.
    let mut folded = None;
    for &check in &rule.checks {
        match check {
            Check::ResultTypes { count, types: set, .. } => results.resize(results.len() + count, types(target, set)),
            Check::OperandTypes { first, count, types: set } if first.node == 0 => {
                arguments.resize(first.operand + count, Argument { types: types(target, set), ..Argument::default() });
            }
            Check::Constant { place, range } if place.node == 0 => {
                arguments[place.operand].constant = Some(range.least..=range.greatest);
            }
            Check::ValueHook { place, hook } if place.node == 0 => {
                arguments[place.operand].conditions.push(target.hooks.list[hook].record);
            }
            Check::Fold { place, into, .. } if place.node == 0 => folded = Some((into, place.operand)),
            Check::NodeHook { node, hook } => {
                if let Some((_, operand)) = folded.filter(|&(into, _)| into == node) {
                    arguments[operand].conditions.push(target.hooks.list[hook].record);
                }
            }
            _ => {}
        }
    }
    let intrinsic = match rule.operation {
        Operation::Intrinsic(index) => Some(target.operations.intrinsics[index].name.as_str()),
        Operation::Node(_) => None,
    };
    let requirement = requirement(target, rule.requirement);
    Rule { record: rule.record, intrinsic, instruction: rule.instruction, requirement, results, arguments }
}
