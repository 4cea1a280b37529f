//! Factors the rules of one operation into a program in which a shared check is made once.
//!
//! Invariant: the program reaches the rules that match in the order of the list. A rule moves ahead of another only
//! if nothing can match both.

use crate::target::{Check, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// If the check fails, skip so many steps.
    Test(Check, usize),
    /// The rule of this number in the list matches. If its requirement is not met, go on.
    Accept(usize),
}

pub(crate) fn factor(rules: &[Rule]) -> Vec<Step> {
    let mut steps = Vec::new();
    factor_from(rules, (0..rules.len()).collect(), 0, &mut steps);
    steps
}

/// The first `depth` checks of each of the `pending` rules have passed.
fn factor_from(rules: &[Rule], mut pending: Vec<usize>, depth: usize, steps: &mut Vec<Step>) {
    while let Some(&first) = pending.first() {
        let Some(&check) = rules[first].checks.get(depth) else {
            steps.push(Step::Accept(pending.remove(0)));
            continue;
        };
        let (mut sharing, mut left): (Vec<usize>, Vec<usize>) = (Vec::new(), Vec::new());
        // Only the rules whose next check does not exclude this one need a closer look.
        let mut rivals: Vec<usize> = Vec::new();
        for rule in pending {
            let next = rules[rule].checks.get(depth);
            if next == Some(&check) && rivals.iter().all(|&rival| rules[rival].excludes(&rules[rule])) {
                sharing.push(rule);
            } else {
                left.push(rule);
                rivals.extend((!next.is_some_and(|next| next.excludes(&check))).then_some(rule));
            }
        }
        let test = steps.len();
        steps.push(Step::Test(check, 0));
        factor_from(rules, sharing, depth + 1, steps);
        steps[test] = Step::Test(check, steps.len() - test - 1);
        pending = left;
    }
}
