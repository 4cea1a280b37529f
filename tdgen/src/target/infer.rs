//! Type inference: narrows the set of types of each value in a pattern until no constraint narrows it further.
//!
//! A value may keep several types, so that one record can move or load everything of one size.

use super::operations::Constraint;
use super::pattern::{Kind, Tree};
use super::{Operation, Result, Target, TypeSet, label};
use crate::{Error, Record};

/// A source pattern: a tree, and what is known of its root's results.
#[derive(Clone)]
pub(super) struct Pattern<'a> {
    pub results: Vec<Tree<'a>>,
    pub root: Tree<'a>,
}

/// The values of a pattern, numbered: the results, then the trees below the root, parents first.
struct Inference<'t, 'a> {
    target: &'t Target<'a>,
    owner: Record<'a>,
    trees: Vec<&'t Tree<'a>>,
    types: Vec<TypeSet>,
    constraints: Vec<Constraint>,
}

impl<'a> Target<'a> {
    /// `uses` are the types that the selected instructions ask of named values.
    pub(super) fn infer(&self, owner: Record<'a>, pattern: &mut Pattern<'a>, uses: &[(&str, TypeSet)]) -> Result<()> {
        let mut inference =
            Inference { target: self, owner, trees: Vec::new(), types: Vec::new(), constraints: Vec::new() };
        let mut results = Vec::new();
        for result in &pattern.results {
            results.extend(std::iter::repeat_n(inference.add(result), result.count()));
        }
        if let Some(&first) = results.first() {
            inference.constraints.push(Constraint::Within(first, pattern.root.types));
        }
        inference.add_operation(&pattern.root, results)?;
        inference.relate_names(uses);
        let mut types = inference.solve()?.into_iter();
        pattern.results.iter_mut().for_each(|result| assign(result, &mut types));
        if let Kind::Operation(_, children) = &mut pattern.root.kind {
            children.iter_mut().for_each(|child| assign(child, &mut types));
        }
        self.check_literals(owner, &pattern.root)
    }

    pub(super) fn type_error(&self, owner: Record<'a>, reason: String) -> Error {
        owner.error(type_message(owner, reason))
    }

    pub(super) fn type_error_in(&self, owner: Record<'a>, part: &Tree, reason: String) -> Error {
        self.records.error(self.fault_in(owner, part, type_message(owner, reason)))
    }
}

fn type_message(owner: Record, reason: String) -> String {
    let is_nameless = owner.is_anonymous() && owner.is_a("Pat");
    let pattern = if is_nameless { "this pattern".to_owned() } else { format!("the pattern of `{}`", label(owner)) };
    format!("{pattern} does not type-check: {reason}")
}

fn assign(tree: &mut Tree, types: &mut impl Iterator<Item = TypeSet>) {
    tree.types = types.next().unwrap_or(tree.types);
    if let Kind::Operation(_, children) = &mut tree.kind {
        children.iter_mut().for_each(|child| assign(child, types));
    }
}

impl<'t, 'a> Inference<'t, 'a> {
    fn add(&mut self, tree: &'t Tree<'a>) -> usize {
        self.trees.push(tree);
        self.types.push(tree.types);
        self.trees.len() - 1
    }

    /// `values` holds the operation's results.
    fn add_operation(&mut self, tree: &'t Tree<'a>, mut values: Vec<usize>) -> Result<()> {
        let Kind::Operation(operation, children) = &tree.kind else { return Ok(()) };
        let results = values.len();
        for child in children {
            let value = self.add(child);
            values.extend(std::iter::repeat_n(value, child.count()));
            if let Kind::Operation(inner, _) = child.kind {
                self.check_pure(child, inner)?;
                self.add_operation(child, vec![value])?;
            }
        }
        let (profile, name) = (self.target.operations.profile(*operation), self.target.operations.name(*operation));
        for (what, wanted, given) in
            [("results", profile.results, results), ("operands", profile.operands, values.len() - results)]
        {
            if let Some(wanted) = wanted.filter(|&wanted| wanted != given) {
                return Err(self.target.type_error_in(
                    self.owner,
                    tree,
                    format!("`{name}` has {wanted} {what}, and here it has {given}"),
                ));
            }
        }
        let missing =
            || self.target.type_error(self.owner, format!("`{name}` constrains a value that it does not have here"));
        let value = |index: usize| values.get(index).copied().ok_or_else(missing);
        for constraint in &profile.constraints {
            self.constraints.push(match *constraint {
                Constraint::Within(a, types) => Constraint::Within(value(a)?, types),
                Constraint::Same(a, b) => Constraint::Same(value(a)?, value(b)?),
                Constraint::SameSize(a, b) => Constraint::SameSize(value(a)?, value(b)?),
                Constraint::Smaller(a, b) => Constraint::Smaller(value(a)?, value(b)?),
            });
        }
        Ok(())
    }

    fn check_pure(&self, tree: &Tree, operation: Operation) -> Result<()> {
        if !self.target.operations.profile(operation).is_effect {
            return Ok(());
        }
        let (effect, owner) = (self.target.operations.name(operation), label(self.owner));
        let message = format!("the pattern of `{owner}` has the effect `{effect}` inside it");
        let diagnostic = self.target.fault_in(self.owner, tree, message);
        Err(self
            .target
            .records
            .error(diagnostic.note("effects keep their order, so only the root of a pattern may be one")))
    }

    fn relate_names(&mut self, uses: &[(&str, TypeSet)]) {
        let first_named = |name: &str| self.trees.iter().position(|tree| tree.name == Some(name));
        for (value, tree) in self.trees.iter().enumerate() {
            if let Some(first) = tree.name.and_then(first_named).filter(|&first| first != value) {
                self.constraints.push(Constraint::Same(first, value));
            }
        }
        self.constraints
            .extend(uses.iter().filter_map(|&(name, types)| Some(Constraint::Within(first_named(name)?, types))));
    }

    fn solve(mut self) -> Result<Vec<TypeSet>> {
        loop {
            let before = self.types.clone();
            for index in 0..self.constraints.len() {
                match self.constraints[index] {
                    Constraint::Within(value, types) => self.narrow(value, types)?,
                    Constraint::Same(a, b) => {
                        self.narrow(b, self.types[a])?;
                        self.narrow(a, self.types[b])?;
                    }
                    Constraint::SameSize(a, b) => self.relate_sizes(a, b, |a, b| a == b)?,
                    Constraint::Smaller(a, b) => self.relate_sizes(a, b, |a, b| a < b)?,
                }
            }
            if self.types == before {
                return Ok(self.types);
            }
        }
    }

    fn relate_sizes(&mut self, a: usize, b: usize, holds: fn(u32, u32) -> bool) -> Result<()> {
        let types = &self.target.types;
        let sizes = |set: TypeSet| set.iter().map(|index| types.list[index].size);
        self.narrow(b, types.filter(|ty| sizes(self.types[a]).any(|size| holds(size, ty.size))))?;
        self.narrow(a, types.filter(|ty| sizes(self.types[b]).any(|size| holds(ty.size, size))))
    }

    fn narrow(&mut self, value: usize, types: TypeSet) -> Result<()> {
        if (self.types[value] & types).is_empty() {
            let (what, found) =
                (self.target.describe(self.trees[value]), self.target.types.describe(self.types[value]));
            let wanted =
                if types.is_empty() { "of a size that no type has".into() } else { self.target.types.describe(types) };
            let reason = format!("{what} should be {wanted}, and it is {found}");
            return Err(self.target.type_error_in(self.owner, self.trees[value], reason));
        }
        self.types[value] = self.types[value] & types;
        Ok(())
    }
}
