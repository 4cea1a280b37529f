//! Tests the factored programs against the plain meaning of a description: trying each rule in order.
//!
//! The subjects are made from the rules of a real target, alone and overlaid in pairs, so that they lie where rules
//! overlap or nearly do.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::codegen::program::{Step, factor};
use crate::target::{Check, Operation, Place, Range, Rule, Target, TypeSet};

const SUBJECTS_PER_RULE: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Constant(i64),
    Operation(Operation),
}

/// A tree of IR, as far as checks can see it.
#[derive(Default)]
struct Subject {
    arities: FxHashMap<usize, (usize, usize)>,
    result_types: FxHashMap<usize, usize>,
    operand_types: FxHashMap<Place, usize>,
    origins: FxHashMap<Place, Origin>,
    /// The hooks and the comparisons of operands that are true.
    facts: FxHashSet<Check>,
}

fn places(first: Place, count: usize) -> impl Iterator<Item = Place> {
    (0..count).map(move |step| Place { operand: first.operand + step, ..first })
}

impl Subject {
    fn satisfy(&mut self, check: Check, rng: &mut Rng) {
        let mut any = |types: TypeSet| rng.choice(types.iter().collect::<Vec<usize>>()).unwrap();
        match check {
            Check::Arity { node, results, operands, .. } => drop(self.arities.insert(node, (results, operands))),
            Check::ResultTypes { first, count, types } => {
                self.result_types.extend((first..first + count).map(|result| (result, any(types))));
            }
            Check::OperandTypes { first, count, types } => {
                self.operand_types.extend(places(first, count).map(|place| (place, any(types))));
            }
            Check::Fold { place, operation, .. } => drop(self.origins.insert(place, Origin::Operation(operation))),
            Check::Constant { place, range } => {
                let last = range.greatest - (range.greatest.abs_diff(range.least) % range.step as u64) as i64;
                self.origins.insert(place, Origin::Constant(if rng.bool() { range.least } else { last }));
            }
            Check::Same(..) | Check::NodeHook { .. } | Check::ValueHook { .. } => drop(self.facts.insert(check)),
        }
    }

    fn passes(&self, check: &Check) -> bool {
        let is_in = |ty: Option<&usize>, types: TypeSet| ty.is_some_and(|&ty| types.contains(TypeSet::of(ty)));
        match *check {
            Check::Arity { node, results, operands, variadic } => self
                .arities
                .get(&node)
                .is_some_and(|&(r, o)| r == results && (o == operands || variadic && o > operands)),
            Check::ResultTypes { first, count, types } => {
                (first..first + count).all(|result| is_in(self.result_types.get(&result), types))
            }
            Check::OperandTypes { first, count, types } => {
                places(first, count).all(|place| is_in(self.operand_types.get(&place), types))
            }
            Check::Fold { place, operation, .. } => self.origins.get(&place) == Some(&Origin::Operation(operation)),
            Check::Constant { place, range } => {
                matches!(self.origins.get(&place), Some(&Origin::Constant(value)) if range.contains(Range::only(value)))
            }
            Check::Same(..) | Check::NodeHook { .. } | Check::ValueHook { .. } => self.facts.contains(check),
        }
    }

    /// Every rule that matches: any of them is chosen if the processor lacks those before it.
    fn try_in_order(&self, rules: &[Rule]) -> Vec<usize> {
        (0..rules.len()).filter(|&rule| rules[rule].checks.iter().all(|check| self.passes(check))).collect()
    }

    fn run(&self, program: &[Step]) -> Vec<usize> {
        let (mut accepted, mut next) = (Vec::new(), 0);
        while let Some(&step) = program.get(next) {
            next += 1;
            match step {
                Step::Accept(rule) => accepted.push(rule),
                Step::Test(check, skip) if !self.passes(&check) => next += skip,
                Step::Test(..) => {}
            }
        }
        accepted
    }
}

#[test]
fn programs_accept_what_trying_the_rules_in_order_does() {
    let records = crate::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root()).unwrap();
    let target = Target::new(&records).unwrap();
    let (mut rng, mut overlaps, mut misses) = (Rng::with_seed(1), 0, 0);
    for rules in target.rules.chunk_by(|a, b| a.operation == b.operation) {
        let program = factor(rules);
        for (index, rule) in rules.iter().enumerate() {
            for round in 0..if rules.len() > 1 { SUBJECTS_PER_RULE } else { 2 } {
                let mut subject = Subject::default();
                rule.checks.iter().for_each(|&check| subject.satisfy(check, &mut rng));
                let overlaid = rules[rng.usize(..rules.len())].checks.iter().filter(|_| round > 0);
                for &check in overlaid {
                    if !subject.passes(&check) && rng.u8(..4) > 0 {
                        subject.satisfy(check, &mut rng);
                    }
                }
                let expected = subject.try_in_order(rules);
                assert!(round > 0 || expected.contains(&index), "{} does not match its own subject", rule.record);
                assert_eq!(subject.run(&program), expected, "near {}", rule.record);
                overlaps += usize::from(expected.len() > 1);
                misses += usize::from(expected.is_empty());
            }
        }
    }
    assert!(overlaps > 100 && misses > 100, "the subjects are too tame: {overlaps} overlaps, {misses} misses");
}
