//! Puts rules in the order in which they are tried, and refuses those that this order makes dead or arbitrary.

use std::cmp::Reverse;

use super::{Check, Result, Rule, Target, label};
use crate::Diagnostic;

impl<'a> Target<'a> {
    /// The larger pattern goes first, and of two equals the one that requires more.
    pub(super) fn order_rules(&mut self) -> Result<()> {
        let requirements = &self.requirements;
        self.rules.sort_by_cached_key(|rule| {
            (rule.operation, Reverse(rule.priority), Reverse(requirements.strictness(rule.requirement)))
        });
        for rules in self.rules.chunk_by(|a, b| a.operation == b.operation) {
            for (index, later) in rules.iter().enumerate() {
                let mut rivals = rules[..index].iter().filter(|earlier| earlier.record != later.record);
                rivals.try_for_each(|earlier| self.check_pair(earlier, later))?;
            }
        }
        Ok(())
    }

    fn check_pair(&self, earlier: &Rule<'a>, later: &Rule<'a>) -> Result<()> {
        let (first, second) = (label(earlier.record), label(later.record));
        let diagnostic = if earlier.covers(later) && self.requirements.implies(later.requirement, earlier.requirement) {
            pair(format!("`{second}` can never be selected"), earlier, later, format!("`{first}` matches it first"))
                .help("change one pattern, or tell them apart with `Requires<...>`")
        } else if is_ambiguous(earlier, later) {
            pair(
                format!("`{second}` and `{first}` are ambiguous"),
                earlier,
                later,
                format!("`{first}` is as large, and can match the same code"),
            )
            .help("prefer one with `let AddedComplexity = 1`")
        } else {
            return Ok(());
        };
        Err(self.records.error(diagnostic))
    }
}

/// Patterns with different predicates or requirements count as told apart by their author.
fn is_ambiguous(a: &Rule, b: &Rule) -> bool {
    let hooks = |rule: &Rule| rule.checks.iter().copied().filter(Check::is_hook).collect::<Vec<Check>>();
    a.priority == b.priority && a.requirement == b.requirement && !a.excludes(b) && !b.covers(a) && hooks(a) == hooks(b)
}

fn pair(message: String, earlier: &Rule, later: &Rule, relation: String) -> Diagnostic {
    let outermost = earlier.record.spans().last().unwrap_or(earlier.record.span());
    later.record.diagnostic(message).secondary(outermost, relation)
}
