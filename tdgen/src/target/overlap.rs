//! Puts rules in the order in which they are tried, and refuses those that this order makes dead or arbitrary.

use std::cmp::Reverse;

use super::{Check, Mistakes, Operation, Result, Rule, Target, label};
use crate::{Diagnostic, Record, Span};

impl<'a> Target<'a> {
    /// The larger pattern goes first, and of two equals the one that requires more.
    pub(super) fn order_rules(&mut self, mistakes: &mut Mistakes<'a>) -> Result<()> {
        let requirements = &self.requirements;
        self.rules.sort_by_cached_key(|rule| {
            let strictness = requirements.strictness(rule.requirement);
            (rule.operation, Reverse(rule.priority), rule.record.is_a("Overridable"), Reverse(strictness))
        });
        for rules in self.rules.chunk_by(|a, b| a.operation == b.operation) {
            for (index, later) in rules.iter().enumerate() {
                let mut rivals = rules[..index].iter().filter(|earlier| earlier.record != later.record);
                mistakes.note(later.record, rivals.try_for_each(|earlier| self.check_pair(earlier, later)))?;
            }
        }
        Ok(())
    }

    fn check_pair(&self, earlier: &Rule<'a>, later: &Rule<'a>) -> Result<()> {
        let is_dead = earlier.covers(later) && self.requirements.implies(later.requirement, earlier.requirement);
        let is_overridden = || later.record.is_a("Overridable") && !earlier.record.is_a("Overridable");
        if !is_dead && !is_ambiguous(earlier, later) || is_overridden() {
            return Ok(());
        }
        let (first, second) = (label(earlier.record), label(later.record));
        let shape = |rule: &Rule| self.shape(rule, rule.operation, 0);
        let (earlier_site, later_site) = parting(earlier.record, later.record);
        let diagnostic = if is_dead {
            Diagnostic::new(format!("`{second}` can never be selected"))
                .primary(later_site, format!("matches `{}` too", shape(later)))
                .secondary(earlier_site, format!("`{first}` matches it first"))
                .help("change one pattern, or tell them apart with `Requires<...>`")
        } else {
            Diagnostic::new(format!("`{second}` and `{first}` are ambiguous"))
                .primary(later_site, format!("`{}` is as large, and can match the same code", shape(later)))
                .secondary(earlier_site, format!("`{first}` matches `{}`", shape(earlier)))
                .help("prefer one with `let AddedComplexity = 1`")
        };
        Err(self.records.error(diagnostic))
    }

    /// What a rule matches at one of its nodes, written as a pattern.
    fn shape(&self, rule: &Rule, operation: Operation, node: usize) -> String {
        let mut operands: Vec<String> = Vec::new();
        for &check in &rule.checks {
            match check {
                Check::OperandTypes { first, count, types } if first.node == node => {
                    operands.resize(first.operand + count, self.types.describe(types));
                }
                Check::Fold { place, operation, into } if place.node == node => {
                    operands[place.operand] = self.shape(rule, operation, into);
                }
                Check::Constant { place, range } if place.node == node => {
                    let is_one = range.least == range.greatest;
                    operands[place.operand] = if is_one { range.least.to_string() } else { "imm".to_owned() };
                }
                _ => {}
            }
        }
        let gap = if operands.is_empty() { "" } else { " " };
        format!("({}{gap}{})", self.operations.name(operation), operands.join(", "))
    }
}

/// Patterns with different predicates or requirements count as told apart by their author.
fn is_ambiguous(a: &Rule, b: &Rule) -> bool {
    let hooks = |rule: &Rule| rule.checks.iter().copied().filter(Check::is_hook).collect::<Vec<Check>>();
    a.priority == b.priority && a.requirement == b.requirement && !a.excludes(b) && !b.covers(a) && hooks(a) == hooks(b)
}

/// The outermost `defm`s or `def`s in which the origins of two records differ: there the author tells them apart.
fn parting(a: Record, b: Record) -> (Span, Span) {
    a.spans().rev().zip(b.spans().rev()).find(|(a, b)| a != b).unwrap_or((a.span(), b.span()))
}
