//! The checked model of an IR's operations and of the rules that rewrite them, and the proofs of those rules.
//!
//! ```no_run
//! # fn main() -> Result<(), tdgen::Error> {
//! let records = tdgen::codegen::loader().load_file("IR.td")?;
//! for rule in tdgen::rules::RuleSet::new(&records)?.claims() {
//!     println!("{}: {} instances", rule.origin, rule.instances.len());
//! }
//! # Ok(()) }
//! ```

mod claims;
mod coverage;
pub(crate) mod meaning;
pub(crate) mod operation;
mod overlap;
mod read;
mod smt;
pub(crate) mod sorts;
mod typing;

pub use claims::{Claim, Instance, Signature, Tree, Unknown};
use operation::Operation;
use sorts::Sorts;

use crate::target::Mistakes;
use crate::{Error, Record, Records, Value, limits};

type Result<T> = std::result::Result<T, Error>;

/// The `IROperation`, `Rewrite` and `Expand` records of a description.
pub struct RuleSet<'a> {
    pub(crate) records: &'a Records,
    pub(crate) operations: Vec<Operation<'a>>,
    /// In the order in which they are tried.
    pub(crate) rules: Vec<Rule<'a>>,
}

impl std::fmt::Debug for RuleSet<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("RuleSet").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}

impl<'a> RuleSet<'a> {
    /// Checks the form and the types of each record, and reports the first mistake at its `.td` line.
    pub fn new(records: &'a Records) -> Result<Self> {
        Self::read(records, &mut Mistakes::default())
    }

    pub(crate) fn read(records: &'a Records, mistakes: &mut Mistakes<'a>) -> Result<Self> {
        limits::with_stack(|| {
            let operations = operation::read_all(records)?;
            let mut rules = Vec::new();
            for record in records.derived_from("IRRule") {
                rules.extend(mistakes.note(record, read::rule(record, &operations))?);
            }
            rules.sort_by_key(|rule| (std::cmp::Reverse(rule.size()), rule.record.span()));
            Ok(Self { records, operations, rules })
        })
    }
}

/// An index into [`Rule::terms`].
pub(crate) type TermId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Head<'a> {
    /// Any value.
    Variable,
    /// Any constant.
    Immediate,
    Integer(i64),
    Float(i64),
    /// The number of bits of its operand, or of its own type if it has none.
    Width,
    Fact(Record<'a>),
    Hint(Record<'a>),
    AllOf,
    /// By its place in [`RuleSet::operations`].
    Operation(usize),
}

pub(crate) struct Term<'a> {
    pub head: Head<'a>,
    pub args: Vec<TermId>,
    pub flags: Vec<Record<'a>>,
    pub name: Option<&'a str>,
    /// Whether its value is known when the rule is applied.
    pub is_constant: bool,
    /// Its place in [`Rule::classes`].
    pub class: usize,
    /// The same for terms of the pattern that have one type in any well-typed IR.
    pub matched_class: usize,
}

/// That the type of one class is to that of another as said.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Relation {
    pub kind: RelationKind,
    pub classes: [usize; 2],
    /// Whether it holds in any IR that matches the pattern.
    pub is_implied: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RelationKind {
    Narrower,
    SameSize,
    Half,
}

pub(crate) struct Rule<'a> {
    pub record: Record<'a>,
    /// Each after its operands: those of the pattern, which end in its root, then the rest.
    pub terms: Vec<Term<'a>>,
    pub root: TermId,
    pub result: TermId,
    pub guard: Option<TermId>,
    /// What the facts that it asks for promise.
    pub assumptions: Vec<TermId>,
    pub keeps: Vec<Record<'a>>,
    /// The types that each group of terms of one type may have.
    pub classes: Vec<Sorts>,
    pub relations: Vec<Relation>,
    pub is_expansion: bool,
    pub only_if_legal: bool,
    pub early: bool,
    pub late: bool,
}

impl Rule<'_> {
    /// Whether a term is an instruction that the pattern matches.
    pub fn is_matched_operation(&self, term: TermId) -> bool {
        term <= self.root && !self.terms[term].is_constant && matches!(self.terms[term].head, Head::Operation(_))
    }

    /// The operation of a term that is one.
    pub fn operation(&self, term: TermId) -> Option<usize> {
        if let Head::Operation(operation) = self.terms[term].head { Some(operation) } else { None }
    }

    /// The terms that `top` is computed from and itself, each once and after its operands.
    pub fn terms_under(&self, top: TermId) -> Vec<TermId> {
        let mut is_under = vec![false; top + 1];
        is_under[top] = true;
        for term in (0..=top).rev() {
            let asks_only_about = matches!(self.terms[term].head, Head::Width | Head::Fact(_) | Head::Hint(_));
            if is_under[term] && !asks_only_about && (term > self.root || self.terms[term].is_constant) {
                self.terms[term].args.iter().for_each(|&arg| is_under[arg] = true);
            }
        }
        (0..=top).filter(|&term| is_under[term]).collect()
    }

    /// The parts of the guard, which are tested in order.
    pub fn conditions(&self) -> &[TermId] {
        let list = self.guard.filter(|&guard| self.terms[guard].head == Head::AllOf);
        list.map_or(self.guard.as_slice(), |list| &self.terms[list].args)
    }

    /// The instructions that the rule makes.
    pub fn made(&self) -> impl Iterator<Item = TermId> {
        self.terms_under(self.result).into_iter().filter(|&term| term > self.root && !self.terms[term].is_constant)
    }

    /// How much the pattern asks for.
    fn size(&self) -> usize {
        fn weigh(rule: &Rule, id: TermId, seen: &mut [bool]) -> usize {
            let term = &rule.terms[id];
            match term.head {
                _ if std::mem::replace(&mut seen[id], true) => 2,
                Head::Variable => 0,
                Head::Immediate => 1,
                _ if term.is_constant => 8,
                _ => 3 + term.flags.len() + term.args.iter().map(|&arg| weigh(rule, arg, seen)).sum::<usize>(),
            }
        }
        let term = &self.terms[self.root];
        // What leaves no instruction behind goes before what does.
        let is_free = self.made().next().is_none();
        usize::from(is_free) * 1000 + term.flags.len() + weigh(self, self.root, &mut vec![false; self.terms.len()])
    }
}

/// A field that may be unset or unspecified.
fn optional<'a, T: crate::FromValue<'a>>(record: Record<'a>, field: &str) -> Result<Option<T>> {
    let head = record.value(field).map(|value| if let Value::Dag(dag) = value { dag.operator() } else { value });
    match head {
        Some(Value::Unset) => Ok(None),
        Some(Value::Record(head)) if head.name() == "unspecified" => Ok(None),
        _ => record.get(field).map(Some),
    }
}
