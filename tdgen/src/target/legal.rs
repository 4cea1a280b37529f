//! The operations that a description declares legal, each checked against the rules that must select it.

use super::{Check, HookKind, Operation, Result, Rule, Target, TypeSet, mistake};
use crate::Record;

pub(crate) struct Legal<'a> {
    /// What declares it; while it is only a candidate, the pattern.
    pub record: Record<'a>,
    pub node: usize,
    /// The types of the first operand and of the first result.
    pub operand: usize,
    pub result: usize,
    pub requirement: usize,
}

impl<'a> Target<'a> {
    /// In order of node.
    pub(super) fn read_legal(&mut self) -> Result<Vec<Legal<'a>>> {
        let mut legal = Vec::new();
        for record in self.records.derived_from("Legal") {
            let results = self.types.listed(record, "Results")?;
            for node in record.get::<Vec<Record>>("Nodes")? {
                let Some(Operation::Node(index)) = self.operations.get(node) else { continue };
                let general = self.general_rules(index);
                for ty in self.types.listed(record, "Types")?.iter() {
                    let mut wanted: Vec<Option<usize>> = results.iter().map(Some).collect();
                    wanted.extend(results.is_empty().then_some(None));
                    for result in wanted {
                        let found = general.iter().filter(|it| match result {
                            Some(result) => (it.operand, it.result) == (ty, result),
                            None => it.operand == ty || it.result == ty,
                        });
                        let before = legal.len();
                        legal.extend(found.map(|it| Legal { record, ..*it }));
                        if legal.len() == before {
                            let name = |ty: usize| self.types.list[ty].spelling;
                            let to = result.map_or(String::new(), |result| format!(" to {}", name(result)));
                            let message = format!(
                                "`{}` of {}{to} is declared legal, but no pattern selects every such operation",
                                node.name(),
                                name(ty)
                            );
                            let help = "add a pattern that asks only about types, or take the type off this list";
                            return Err(mistake(record, message, help));
                        }
                    }
                }
            }
        }
        legal.sort_by_key(|it| (it.node, it.operand, it.result));
        legal.dedup_by_key(|it| (it.node, it.operand, it.result));
        Ok(legal)
    }

    /// The types for which a node has a rule that asks about nothing else, with what the best of those requires.
    /// A complex pattern counts as taking every value.
    fn general_rules(&mut self, node: usize) -> Vec<Legal<'a>> {
        let is_general = |check: &Check| match *check {
            Check::ValueHook { hook, .. } => matches!(self.hooks.list[hook].kind, HookKind::Complex { .. }),
            _ => check.is_about_types(),
        };
        let rules = self.rules_of(Operation::Node(node)).iter().filter(|rule| rule.checks.iter().all(is_general));
        let rules: Vec<_> = rules.map(|rule| (rule.record, first_types(rule), rule.requirement)).collect();
        let mut general: Vec<Legal> = Vec::new();
        for (record, (operands, results), requirement) in rules {
            for (operand, result) in
                operands.iter().flat_map(|operand| results.iter().map(move |result| (operand, result)))
            {
                match general.iter_mut().find(|it| (it.operand, it.result) == (operand, result)) {
                    Some(known) => known.requirement = self.requirements.either(known.requirement, requirement),
                    None => general.push(Legal { record, node, operand, result, requirement }),
                }
            }
        }
        general
    }
}

fn first_types(rule: &Rule) -> (TypeSet, TypeSet) {
    let (mut operand, mut result) = (TypeSet::default(), TypeSet::default());
    for check in &rule.checks {
        match *check {
            Check::OperandTypes { first, types, .. } if first.operand == 0 => operand = types,
            Check::ResultTypes { first: 0, types, .. } => result = types,
            _ => {}
        }
    }
    (operand, result)
}
