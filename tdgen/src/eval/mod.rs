//! From statements to records.
//!
//! Each statement is read once. Reading turns its expressions into values, folded as far as they are known
//! (`expression`, `operator`, `fold`). Variables are replaced later (`resolve`): template arguments when a class is
//! inherited or a multiclass expanded, loop variables when the outermost loop ends (`expand`), and fields last of
//! all, when the def is finished (`record`).
//!
//! Invariant: values are evaluated in llvm-tblgen's order, arms that are not taken included. One counter names all
//! anonymous records, so any other order would show in the output.

mod check;
mod convert;
mod expand;
mod expression;
mod fold;
mod fold_dag;
mod fold_string;
mod index;
mod operator;
mod record;
mod recovery;
mod resolve;
mod scope;
mod statement;
mod template;

use std::rc::Rc;

use annotate_snippets::Level;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::model::{Id, Model, Name, RecordId, Ty, Values};
use crate::source::Span;
use crate::syntax::Statements;
#[cfg(feature = "lsp")]
pub(crate) use index::{Index, Item, ItemKind};

/// Evaluates a preprocessed text. Warnings and the output of `dump` are added to `messages`, also on failure.
pub(crate) fn evaluate(text: &str, messages: &mut Vec<Diagnostic>, warn_on_unused: bool) -> Fallible<Model> {
    let mut evaluator = Evaluator { warn_on_unused, ..Evaluator::default() };
    let outcome = evaluator.run(text);
    messages.append(&mut evaluator.messages);
    outcome.map(|()| evaluator.model)
}

/// The same, but it leaves out what is wrong and goes on.
pub(crate) fn evaluate_past_errors(
    text: &str,
    messages: &mut Vec<Diagnostic>,
    warn_on_unused: bool,
) -> (Model, Vec<Diagnostic>) {
    let mut evaluator = Evaluator { warn_on_unused, ..Evaluator::default() };
    let last = evaluator.run_past_errors(text).err();
    messages.append(&mut evaluator.messages);
    (evaluator.model, evaluator.recovery.into_iter().flat_map(|recovery| recovery.errors).chain(last).collect())
}

/// The same for an editor, which also wants what was made before a failure.
#[cfg(feature = "lsp")]
pub(crate) fn evaluate_with_index(text: &str, messages: &mut Vec<Diagnostic>) -> (Model, Index, Fallible<()>) {
    let mut evaluator = Evaluator { warn_on_unused: true, index: Some(Box::default()), ..Evaluator::default() };
    let outcome = evaluator.run(text);
    messages.append(&mut evaluator.messages);
    let Evaluator { model, index, globals, aliases, multiclasses, .. } = evaluator;
    let multiclasses = multiclasses.into_iter().map(|(name, multiclass)| (name, multiclass.head)).collect();
    (model, Index { multiclasses, globals, aliases, ..*index.unwrap_or_default() }, outcome)
}

/// The record on whose behalf a value is being evaluated.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Owner {
    #[default]
    Nobody,
    Unfinished,
    Finishing(RecordId),
}

#[derive(Default)]
struct Evaluator {
    model: Model,
    /// Each with the name in its declaration.
    globals: FxHashMap<Name, (Id, Span)>,
    aliases: FxHashMap<Name, (Ty, Span)>,
    multiclasses: FxHashMap<Name, Rc<expand::Multiclass>>,
    instances: FxHashMap<Id, template::Instance>,
    patterns: FxHashMap<Id, Rc<regex_lite::Regex>>,
    anonymous_names: u32,
    messages: Vec<Diagnostic>,
    warn_on_unused: bool,
    index: Option<Box<index::Index>>,
    /// Without it, the first error ends the reading.
    recovery: Option<Box<recovery::Recovery>>,

    // What surrounds the text being read, innermost last.
    scopes: Vec<scope::Scope>,
    lets: Vec<record::Assignment>,
    loops: Vec<Vec<expand::Entry>>,
    defsets: Vec<statement::Defset>,
    multiclass: Option<expand::Multiclass>,
    record: Option<RecordId>,

    // What surrounds the value being evaluated.
    owner: Owner,
    /// In an arm that may not be taken, where a failure is put off until the arm is.
    is_speculating: bool,
    instantiating: Vec<RecordId>,
    depth: u32,
    /// Where strings are joined, kept for its capacity.
    joined: String,
    /// Bytes of fields in the records that are kept.
    field_memory: usize,
}

impl Evaluator {
    fn run(&mut self, text: &str) -> Fallible<()> {
        let mut statements = Statements::new(text);
        while let Some(statement) = statements.read()? {
            self.statement(&statement)?;
        }
        Ok(())
    }

    fn name(&mut self, text: &str) -> Name {
        self.model.values.string(text)
    }

    fn text(&self, name: Name) -> &str {
        self.model.values.text(name).unwrap_or_default()
    }

    fn ty(&self, value: Id) -> Ty {
        self.model.values.ty(value)
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.messages.len() < limits::WARNINGS {
            self.messages.push(warning.with_level(Level::WARNING));
        }
    }

    fn owned_by<T>(&mut self, owner: Owner, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.owner, owner);
        let result = work(self);
        self.owner = outer;
        result
    }

    fn speculate_if<T>(&mut self, may_be_dropped: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_speculating;
        self.is_speculating |= may_be_dropped;
        let result = work(self);
        self.is_speculating = outer;
        result
    }

    /// Forgets a failure in an arm that may not be taken. It comes back if the arm is evaluated in earnest.
    fn forgive(&self, attempt: Fallible<Option<Id>>) -> Fallible<Option<Id>> {
        match attempt {
            Err(_) if self.is_speculating && self.model.values.excess.is_none() => Ok(None),
            attempt => attempt,
        }
    }

    /// Counts work, and fails once any limit has been passed.
    #[inline]
    fn spend(&mut self, steps: usize) -> Fallible<()> {
        let values = &mut self.model.values;
        values.steps += steps as u64;
        if values.steps > limits::STATEMENT_STEPS || values.excess.is_some() { Err(self.give_up()) } else { Ok(()) }
    }

    #[cold]
    fn give_up(&mut self) -> Diagnostic {
        self.exceed(format!("one statement takes more than {} steps", limits::STATEMENT_STEPS))
    }

    fn check_memory(&mut self) -> Fallible<()> {
        if self.model.memory() + self.field_memory > limits::MEMORY_BYTES {
            return Err(self.exceed(Values::out_of_memory()));
        }
        self.spend(0)
    }

    /// The error for a passed limit, which is never forgiven.
    fn exceed(&mut self, message: String) -> Diagnostic {
        Diagnostic::new(self.model.values.excess.get_or_insert(message).as_str())
    }
}
