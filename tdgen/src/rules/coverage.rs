//! Checks that every operation, at every type and on every processor, is legal or becomes what is.
//!
//! It follows the backend: a routine takes the operation first, then the `Expand`s in their order, then Rust.

use rustc_hash::{FxHashMap, FxHashSet};

use super::operation::Constraint;
use super::sorts::{Sort, Sorts};
use super::{Head, Result, Rule, RuleSet, TermId};
use crate::target::{NEVER, Operation, Target, TypeSet, label, mistake};
use crate::{Error, Record};

/// An operation, with the types of its first operand and of its result.
type Key = (usize, &'static str, &'static str);

struct Form<'a> {
    key: Key,
    /// What it takes, if it is declared legal.
    requirement: Option<usize>,
    expansions: Vec<Expansion<'a>>,
    fallbacks: Vec<Record<'a>>,
}

struct Expansion<'a> {
    record: Record<'a>,
    /// Whether it matches whatever the operands and the flags are.
    is_certain: bool,
    only_if_legal: bool,
    made: Vec<usize>,
}

struct Fallback<'a> {
    record: Record<'a>,
    nodes: Vec<Record<'a>>,
    types: TypeSet,
    results: TypeSet,
}

impl Fallback<'_> {
    fn covers(&self, node: Record, operand: TypeSet, result: TypeSet) -> bool {
        let has_types = if self.results.is_empty() {
            !(self.types & (operand | result)).is_empty()
        } else {
            !(self.types & operand).is_empty() && !(self.results & result).is_empty()
        };
        has_types && (self.nodes.is_empty() || self.nodes.contains(&node))
    }
}

impl<'a> RuleSet<'a> {
    pub(crate) fn check_coverage(&self, target: &Target<'a>) -> Result<()> {
        let read = |record: Record<'a>| {
            let (types, results) = (target.types.listed(record, "Types")?, target.types.listed(record, "Results")?);
            Ok(Fallback { record, nodes: record.get("Nodes")?, types, results })
        };
        let fallbacks = self.records.derived_from("IRFallback").map(read).collect::<Result<Vec<Fallback>>>()?;
        self.check_legal_types(target, &fallbacks)?;
        let forms = self.forms(target, &fallbacks);
        let requirements = &target.requirements;
        let mut seen = FxHashSet::default();
        for (column, processor) in requirements.processors.iter().enumerate().rev() {
            for version in [NEVER - 1, processor.version] {
                let is_met = |requirement: usize| requirements.tables.items[requirement][column] <= version;
                let is_legal: Vec<bool> = forms.iter().map(|form| form.requirement.is_some_and(is_met)).collect();
                let absent: Vec<Record> =
                    fallbacks.iter().map(|it| it.record).filter(|&it| is_absent_from(it, processor.record)).collect();
                if seen.insert((is_legal.clone(), absent.clone())) {
                    let states = vec![State::Unseen; forms.len()];
                    let mut search =
                        Search { rules: self, forms: &forms, is_legal, absent, processor: processor.name, states };
                    (0..forms.len()).try_for_each(|form| search.visit(form, None))?;
                }
            }
        }
        Ok(())
    }

    /// Refuses a `Legal` that could have no effect.
    fn check_legal_types(&self, target: &Target<'a>, fallbacks: &[Fallback]) -> Result<()> {
        let held_otherwise = fallbacks.iter().filter(|it| it.record.is_a("IRHeldOtherwise"));
        let held_otherwise = held_otherwise.fold(TypeSet::default(), |all, it| all | it.types);
        let computations = self.operations.iter().filter(|it| it.operands > 0);
        let nodes: Vec<Operation> = computations.filter_map(|it| target.operations.get(it.node?)).collect();
        for legal in target.legal.iter().filter(|it| nodes.contains(&Operation::Node(it.node))) {
            for index in [legal.operand, legal.result] {
                let ty = &target.types.list[index];
                let (problem, help) = match ty.lanes() {
                    None => (
                        "is no type of the IR",
                        "name it as `v2f32` is named, or set its `Spelling`, and check its size",
                    ),
                    _ if held_otherwise.contains(TypeSet::of(index)) => (
                        "is always held in other registers",
                        "take it off this list, and match the operations that it becomes",
                    ),
                    _ => continue,
                };
                let (node, name) = (target.operations.name(Operation::Node(legal.node)), ty.spelling);
                return Err(mistake(
                    legal.record,
                    format!("`{node}` is declared legal on {name}, which {problem}"),
                    help,
                ));
            }
        }
        Ok(())
    }

    fn forms(&self, target: &Target<'a>, fallbacks: &[Fallback<'a>]) -> Vec<Form<'a>> {
        let scalars = Sorts::INTEGERS | Sorts::FLOATS;
        let types: FxHashMap<&str, TypeSet> =
            scalars.iter().map(|sort| (sort.name, target.types.filter(|ty| ty.spelling == sort.name))).collect();
        let (mut forms, mut places) = (Vec::new(), FxHashMap::default());
        for (index, operation) in self.operations.iter().enumerate() {
            let Some(node) = operation.node else { continue };
            let selected = target.operations.get(node);
            let legal: Vec<_> = target.legal.iter().filter(|it| Some(Operation::Node(it.node)) == selected).collect();
            // An instruction that counts gives an `i32`, to which the backend adds a cast.
            let counts = operation.constraints.contains(&Constraint::Count(0, 1));
            for sorts in operation.signatures(scalars) {
                let key = (index, sorts[1].name, sorts[0].name);
                let (operand, result) = (types[key.1], types[key.2]);
                let results = if counts { result | types["i32"] } else { result };
                let entry = legal
                    .iter()
                    .find(|it| operand == TypeSet::of(it.operand) && results.contains(TypeSet::of(it.result)));
                let fallbacks = fallbacks.iter().filter(|it| it.covers(node, operand, result)).map(|it| it.record);
                places.entry(key).or_insert_with(|| {
                    let requirement = entry.map(|it| it.requirement);
                    forms.push(Form { key, requirement, expansions: Vec::new(), fallbacks: fallbacks.collect() });
                    forms.len() - 1
                });
            }
        }
        for rule in self.rules.iter().filter(|rule| rule.is_expansion) {
            for sorts in rule.assignments() {
                let place = |term: TermId| places.get(&key_of(rule, term, &sorts)?).copied();
                let Some(root) = place(rule.root) else { continue };
                let (made, only_if_legal) = (rule.made().filter_map(place).collect(), rule.only_if_legal);
                let expansion = Expansion { record: rule.record, is_certain: is_certain(rule), only_if_legal, made };
                forms[root].expansions.push(expansion);
            }
        }
        forms
    }
}

fn key_of(rule: &Rule, term: TermId, sorts: &[Sort]) -> Option<Key> {
    let name = |term: TermId| sorts[rule.terms[term].class].name;
    Some((rule.operation(term)?, name(*rule.terms[term].args.first()?), name(term)))
}

fn is_certain(rule: &Rule) -> bool {
    let root = &rule.terms[rule.root];
    let are_free = rule.root == root.args.len() && root.args.iter().all(|&arg| rule.terms[arg].head == Head::Variable);
    are_free && root.flags.is_empty() && rule.guard.is_none()
}

fn is_absent_from(fallback: Record, processor: Record) -> bool {
    fallback.is_a("IRAbsent") && fallback.get::<Vec<Record>>("Processors").is_ok_and(|all| all.contains(&processor))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    BeingExpanded,
    Done,
}

/// Follows the expansions on one processor.
struct Search<'s, 'a> {
    rules: &'s RuleSet<'a>,
    forms: &'s [Form<'a>],
    is_legal: Vec<bool>,
    absent: Vec<Record<'a>>,
    processor: &'a str,
    states: Vec<State>,
}

impl<'a> Search<'_, 'a> {
    /// `maker` is the `Expand` that has led here.
    fn visit(&mut self, index: usize, maker: Option<Record<'a>>) -> Result<()> {
        if self.is_legal[index] {
            return Ok(());
        }
        let form = &self.forms[index];
        let has = |class: &str| form.fallbacks.iter().any(|it| it.is_a(class));
        match (maker, self.states[index]) {
            (Some(maker), _) if has("IRRoutine") => return Err(self.dead_end(maker, form, "only a routine computes")),
            (Some(maker), _) if has("IROptional") && form.expansions.is_empty() => {
                return Err(self.dead_end(maker, form, "is not legal"));
            }
            (Some(maker), State::BeingExpanded) => {
                let (name, what, processor) = (label(maker), self.describe(form), self.processor);
                let message = format!("`{name}` never ends on {processor}: it leads back to {what}");
                return Err(mistake(maker, message, "`let OnlyIfLegal = true` keeps it to where its result is legal"));
            }
            (_, State::Done) => return Ok(()),
            _ if has("IRRoutine") => return Ok(()),
            _ => self.states[index] = State::BeingExpanded,
        }
        let is_declared = form.fallbacks.iter().any(|it| !it.is_a("IRAbsent") || self.absent.contains(it));
        if !self.follow_expansions(form)? && !is_declared {
            let message = format!("{} is neither legal nor expanded on {}", self.describe(form), self.processor);
            let help = "add a `Legal` or an `Expand`, or an `IRFallback` that says what else becomes of it";
            return Err(mistake(self.rules.operations[form.key.0].record, message, help));
        }
        self.states[index] = State::Done;
        Ok(())
    }

    /// Whether one of them is sure to apply.
    fn follow_expansions(&mut self, form: &Form<'a>) -> Result<bool> {
        for expansion in &form.expansions {
            if expansion.only_if_legal && !expansion.made.iter().all(|&made| self.is_legal[made]) {
                continue;
            }
            expansion.made.iter().try_for_each(|&made| self.visit(made, Some(expansion.record)))?;
            if expansion.is_certain {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn describe(&self, form: &Form) -> String {
        let (operation, operand, result) = form.key;
        let to = if operand == result { String::new() } else { format!(" to {result}") };
        format!("`{}` of {operand}{to}", self.rules.operations[operation].node_name())
    }

    fn dead_end(&self, maker: Record, form: &Form, predicate: &str) -> Error {
        let (name, what, processor) = (label(maker), self.describe(form), self.processor);
        let message = format!("`{name}` makes {what}, which {predicate} on {processor}");
        mistake(maker, message, "`let OnlyIfLegal = true` keeps it to where its result is legal")
    }
}
