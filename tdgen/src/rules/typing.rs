//! Finds the types at which a rule applies: those at which both of its sides are well typed.

use super::operation::{Constraint, Operation};
use super::sorts::{Sort, Sorts};
use super::{Head, Relation, RelationKind, Result, Rule, TermId};
use crate::target::{label, mistake};

/// Terms that must have one type, as a forest.
struct Groups {
    parents: Vec<TermId>,
    /// Of each root.
    sorts: Vec<Sorts>,
    /// Between terms, for now.
    relations: Vec<Relation>,
}

impl Groups {
    fn find(&self, term: TermId) -> TermId {
        std::iter::successors(Some(term), |&it| Some(self.parents[it]).filter(|&up| up != it)).last().unwrap_or(term)
    }

    fn restrict(&mut self, term: TermId, sorts: Sorts) {
        let root = self.find(term);
        self.sorts[root] = self.sorts[root] & sorts;
    }

    fn join(&mut self, a: TermId, b: TermId) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
        self.restrict(a, self.sorts[a.max(b)]);
    }

    fn apply(&mut self, rule: &Rule, id: TermId, operations: &[Operation]) {
        let term = &rule.terms[id];
        let value = |number: usize| if number == 0 { id } else { term.args[number - 1] };
        match term.head {
            Head::Variable | Head::Immediate => {}
            Head::Integer(number) => {
                self.restrict(id, (Sorts::INTEGERS | Sorts::POINTER).filter(|it| fits(number, it)))
            }
            Head::Float(_) => self.restrict(id, Sorts::FLOATS),
            Head::Width => self.restrict(id, Sorts::INTEGERS),
            Head::Fact(_) => self.join(id, term.args[0]),
            Head::Hint(_) => self.restrict(id, Sorts::BIT),
            Head::AllOf => term.args.iter().chain([&id]).for_each(|&it| self.restrict(it, Sorts::BIT)),
            Head::Operation(operation) => {
                for &constraint in &operations[operation].constraints {
                    match constraint {
                        Constraint::Within(number, sorts) => self.restrict(value(number), sorts),
                        Constraint::Same(a, b) | Constraint::Count(a, b) => self.join(value(a), value(b)),
                        Constraint::Related(kind, a, b) => {
                            let is_implied = rule.is_matched_operation(id);
                            self.relations.push(Relation { kind, classes: [value(a), value(b)], is_implied });
                        }
                    }
                }
            }
        }
    }
}

fn fits(number: i64, sort: Sort) -> bool {
    sort.bits >= 64 || (-(1 << (sort.bits - 1))..1 << sort.bits).contains(&number)
}

impl RelationKind {
    pub fn holds(self, a: Sort, b: Sort) -> bool {
        match self {
            Self::Narrower => a.bits < b.bits,
            Self::SameSize => a.bits == b.bits,
            Self::Half => 2 * a.bits == b.bits,
        }
    }
}

pub(super) fn infer(rule: &mut Rule, operations: &[Operation], stated: &[(TermId, Sorts)]) -> Result<()> {
    let count = rule.terms.len();
    let mut groups = Groups { parents: (0..count).collect(), sorts: vec![Sorts::ALL; count], relations: Vec::new() };
    let (matched, rest): (Vec<TermId>, Vec<TermId>) = (0..count).partition(|&term| rule.is_matched_operation(term));
    matched.into_iter().for_each(|term| groups.apply(rule, term, operations));
    let matched_classes: Vec<TermId> = (0..count).map(|term| groups.find(term)).collect();
    rest.into_iter().for_each(|term| groups.apply(rule, term, operations));
    stated.iter().for_each(|&(term, sorts)| groups.restrict(term, sorts));
    groups.join(rule.root, rule.result);
    rule.guard.iter().chain(&rule.assumptions).for_each(|&term| groups.restrict(term, Sorts::BIT));
    for term in (0..count).filter(|&term| is_computed_with(rule, term)) {
        groups.restrict(term, Sorts::CONSTANTS);
    }

    let roots: Vec<TermId> = (0..count).filter(|&term| groups.find(term) == term).collect();
    let class_of = |term: TermId| roots.partition_point(|&root| root < groups.find(term));
    rule.classes = roots.iter().map(|&root| groups.sorts[root]).collect();
    rule.relations = groups.relations.iter().map(|it| Relation { classes: it.classes.map(class_of), ..*it }).collect();
    for (id, term) in rule.terms.iter_mut().enumerate() {
        (term.class, term.matched_class) = (class_of(id), matched_classes[id]);
    }
    narrow_by_relations(rule);
    settle_free_classes(rule)?;
    if rule.assignments().is_empty() {
        let message = format!("`{}` is well typed at no type", label(rule.record));
        let help = "its sides must have one type, its guard is an i1, and a float is written `(fp_number 2)`";
        return Err(mistake(rule.record, message, help));
    }
    Ok(())
}

/// All constants are but a plain number that the result is made of, which can therefore have any width.
fn is_computed_with(rule: &Rule, id: TermId) -> bool {
    let is_plain_number = matches!(rule.terms[id].head, Head::Integer(_)) && id > rule.root;
    rule.terms[id].is_constant
        && (!is_plain_number || rule.terms.iter().any(|it| it.is_constant && it.args.contains(&id)))
}

fn narrow_by_relations(rule: &mut Rule) {
    for &Relation { kind, classes: [a, b], .. } in rule.relations.iter().chain(&rule.relations) {
        let (first, second) = (rule.classes[a], rule.classes[b]);
        rule.classes[a] = first.filter(|x| second.iter().any(|y| kind.holds(x, y)));
        rule.classes[b] = second.filter(|y| first.iter().any(|x| kind.holds(x, y)));
    }
}

/// A type that the pattern does not show must be stated. That of a mere calculation is `i64`.
fn settle_free_classes(rule: &mut Rule) -> Result<()> {
    for class in 0..rule.classes.len() {
        let members = || (0..rule.terms.len()).filter(|&term| rule.terms[term].class == class);
        if rule.classes[class].iter().count() <= 1 || members().any(|term| rule.is_seen(term)) {
            continue;
        }
        let is_related = rule.relations.iter().any(|it| it.classes.contains(&class));
        if is_related || !members().all(|term| rule.terms[term].is_constant) {
            let message = format!("`{}` has a part whose type its pattern does not settle", label(rule.record));
            return Err(mistake(rule.record, message, "state it, as in `(i32 (trunc $x))`"));
        }
        rule.classes[class] = rule.classes[class] & Sorts::I64;
    }
    Ok(())
}

impl Rule<'_> {
    /// Whether a term is a value of the IR when the pattern has matched.
    pub fn is_seen(&self, term: TermId) -> bool {
        term == self.root
            || (0..=self.root).any(|user| self.is_matched_operation(user) && self.terms[user].args.contains(&term))
    }

    /// Every way to give each class a type.
    pub fn assignments(&self) -> Vec<Vec<Sort>> {
        self.classes.iter().fold(vec![Vec::new()], |partial, sorts| {
            let extended =
                partial.iter().flat_map(|first| sorts.iter().map(move |next| [&first[..], &[next]].concat()));
            let is_consistent = |chosen: &Vec<Sort>| {
                self.relations.iter().all(|it| match it.classes.map(|class| chosen.get(class)) {
                    [Some(&a), Some(&b)] => it.kind.holds(a, b),
                    _ => true,
                })
            };
            extended.filter(is_consistent).collect()
        })
    }
}
