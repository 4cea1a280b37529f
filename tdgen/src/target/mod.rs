//! The checked model of a target: its records, read into plain data with every cross-reference and type verified.
//!
//! Whatever is wrong with a description is found here and reported at its `.td` line, so the generators cannot fail
//! and a backend never meets a pattern that makes no sense.

mod assembly;
mod checks;
mod conventions;
mod hooks;
mod infer;
mod instructions;
mod legal;
mod literals;
mod mistakes;
mod operands;
mod operations;
mod overlap;
mod pattern;
mod registers;
mod requirements;
mod rules;
mod subtree;
mod types;

pub(crate) use assembly::Piece;
pub(crate) use checks::{Check, Place, Range};
pub(crate) use conventions::Convention;
pub(crate) use hooks::{Hook, HookKind};
pub(crate) use instructions::{FLAGS, Instruction};
pub(crate) use mistakes::Mistakes;
pub(crate) use operands::Form;
pub(crate) use operations::Operation;
pub(crate) use requirements::NEVER;
pub(crate) use rules::{Action, Rule};
pub(crate) use types::TypeSet;

use std::cell::Cell;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Error, Record, Records, Value, limits};

type Result<T> = std::result::Result<T, Error>;

pub(crate) struct Target<'a> {
    pub records: &'a Records,
    pub types: types::Types<'a>,
    pub requirements: requirements::Requirements<'a>,
    pub registers: registers::Registers<'a>,
    pub conventions: Vec<Convention<'a>>,
    pub operations: operations::Operations<'a>,
    pub operands: operands::Operands<'a>,
    pub hooks: hooks::Hooks<'a>,
    pub instructions: Vec<Instruction<'a>>,
    /// By operation, and within one in the order in which they are tried.
    pub rules: Vec<Rule<'a>>,
    /// The places at which patterns fold an operation; the nth is node n + 1, after the root.
    pub folds: Interner<Place>,
    pub legal: Vec<legal::Legal<'a>>,
}

impl<'a> Target<'a> {
    pub fn new(records: &'a Records) -> Result<Self> {
        limits::with_stack(|| Self::read(records, &mut Mistakes::default()))
    }

    /// Unless `mistakes` stays empty, the model is not whole.
    pub fn read(records: &'a Records, mistakes: &mut Mistakes<'a>) -> Result<Self> {
        let types = types::Types::new(records)?;
        let registers = registers::Registers::new(records, &types)?;
        let mut target = Self {
            records,
            requirements: requirements::Requirements::new(records)?,
            conventions: conventions::read(records, &types, &registers)?,
            operations: operations::Operations::new(records, &types)?,
            types,
            registers,
            operands: operands::Operands::default(),
            hooks: hooks::Hooks::default(),
            instructions: Vec::new(),
            rules: Vec::new(),
            folds: Interner::default(),
            legal: Vec::new(),
        };
        target.read_instructions(mistakes)?;
        target.read_pats(mistakes)?;
        target.order_rules(mistakes)?;
        // A faulty record leaves a gap, which these would report again.
        if mistakes.is_empty() && records.is_whole {
            target.check_intrinsics_have_patterns(mistakes)?;
            target.legal = target.read_legal()?;
        }
        Ok(target)
    }

    /// The rules whose root is this operation.
    pub fn rules_of(&self, operation: Operation) -> &[Rule<'a>] {
        let start = self.rules.partition_point(|rule| rule.operation < operation);
        let len = self.rules[start..].partition_point(|rule| rule.operation == operation);
        &self.rules[start..start + len]
    }

    fn check_intrinsics_have_patterns(&self, mistakes: &mut Mistakes<'a>) -> Result<()> {
        for (index, intrinsic) in self.operations.intrinsics.iter().enumerate() {
            if self.rules_of(Operation::Intrinsic(index)).is_empty() {
                let message = format!("no pattern selects `@{}`", intrinsic.name);
                let error = mistake(intrinsic.record, message, "add an instruction or a `Pat` that has it as its root");
                mistakes.note::<()>(intrinsic.record, Err(error))?;
            }
        }
        Ok(())
    }
}

/// What to call an instruction or a pattern: an anonymous one goes by its intrinsic, if it is one.
pub(crate) fn label<'a>(record: Record<'a>) -> &'a str {
    match record.value("LLVMName") {
        Some(Value::String(intrinsic)) if record.is_anonymous() => intrinsic,
        _ if record.is_anonymous() && record.is_a("Pat") => "Pat",
        _ if record.is_anonymous() && record.is_a("Rewrite") => "Rewrite",
        _ if record.is_anonymous() && record.is_a("Expand") => "Expand",
        _ => record.name(),
    }
}

/// An error at a record, with a way out.
pub(crate) fn mistake(record: Record, message: String, help: impl Into<String>) -> Error {
    record.records().error(record.diagnostic(message).help(help))
}

/// Bounds a walk through records and values, which may name one another many times over, or in a circle.
pub(crate) struct Walk<'a> {
    /// The record that errors point at.
    owner: Record<'a>,
    what: &'static str,
    parts: Cell<usize>,
}

impl<'a> Walk<'a> {
    pub fn new(owner: Record<'a>, what: &'static str) -> Self {
        Self { owner, what, parts: Cell::new(0) }
    }

    pub fn visit(&self, parts: usize) -> Result<()> {
        self.parts.update(|visited| visited + parts);
        if self.parts.get() <= limits::TARGET_PARTS {
            return Ok(());
        }
        let (what, name, most) = (self.what, label(self.owner), limits::TARGET_PARTS);
        Err(self.owner.error(format!("the {what} of `{name}` contains itself, or has more than {most} parts")))
    }
}

/// Numbers distinct items in the order in which they first appear.
pub(crate) struct Interner<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn intern(&mut self, item: T) -> usize {
        match self.numbers.entry(item) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.items.push(new.key().clone());
                *new.insert(self.items.len() - 1)
            }
        }
    }
}
