//! Finds rules that can never fire, because one that is tried first matches all that they do.

use super::{Head, Result, Rule, RuleSet, TermId};
use crate::target::{Mistakes, label};

impl<'a> RuleSet<'a> {
    pub(crate) fn check_overlap(&self) -> Result<()> {
        self.find_overlaps(&mut Mistakes::default())
    }

    pub(crate) fn find_overlaps(&self, mistakes: &mut Mistakes<'a>) -> Result<()> {
        for (index, later) in self.rules.iter().enumerate() {
            if let Some(earlier) = self.rules[..index].iter().find(|earlier| self.shadows(earlier, later)) {
                let diagnostic = later.record.diagnostic(format!("`{}` can never fire", label(later.record)));
                let diagnostic = diagnostic
                    .secondary(earlier.record.span(), format!("`{}` matches it first", label(earlier.record)))
                    .help("remove one of them, or tell them apart with a guard or a type");
                mistakes.note::<()>(later.record, Err(self.records.error(diagnostic)))?;
            }
        }
        Ok(())
    }

    fn shadows(&self, earlier: &Rule, later: &Rule) -> bool {
        let is_unconditional = earlier.guard.is_none() && !earlier.only_if_legal;
        let covers_stages = earlier.is_expansion == later.is_expansion && earlier.early >= later.early && !later.late;
        if !is_unconditional || !covers_stages {
            return false;
        }
        let mut ways = vec![vec![None; earlier.root + 1]];
        self.cover((earlier, earlier.root), (later, later.root), &mut ways);
        ways.iter().any(|images| covers_types(earlier, later, images))
    }

    /// Keeps the ways of mapping the terms of one pattern to another's under which this part covers that one.
    fn cover(&self, (general, a): (&Rule, TermId), (special, b): (&Rule, TermId), ways: &mut Vec<Images>) {
        let (ours, theirs) = (&general.terms[a], &special.terms[b]);
        ways.retain_mut(|images| *images[a].get_or_insert(b) == b);
        match (ours.head, theirs.head) {
            (Head::Variable, _) => {}
            (Head::Immediate, _) if theirs.is_constant => {}
            (Head::Operation(x), Head::Operation(y)) if ours.flags.iter().all(|flag| theirs.flags.contains(flag)) => {
                let orders = [(x == y, false), (self.operations[x].mirror == Some(y), true)];
                let before = std::mem::take(ways);
                for (_, is_swapped) in orders.into_iter().filter(|order| order.0) {
                    let mut these = before.clone();
                    for (index, &arg) in ours.args.iter().enumerate() {
                        self.cover((general, arg), (special, theirs.args[index ^ usize::from(is_swapped)]), &mut these);
                    }
                    ways.append(&mut these);
                }
            }
            (x, y) if x == y && ours.args.is_empty() && theirs.args.is_empty() => {}
            _ => ways.clear(),
        }
    }
}

type Images = Vec<Option<TermId>>;

fn covers_types(general: &Rule, special: &Rule, images: &Images) -> bool {
    let allowed = general.assignments();
    special.assignments().iter().all(|theirs| {
        allowed.iter().any(|ours| {
            let agrees = |(a, b): (TermId, &Option<TermId>)| {
                b.is_none_or(|b| ours[general.terms[a].class] == theirs[special.terms[b].class])
            };
            images.iter().enumerate().all(agrees)
        })
    })
}
