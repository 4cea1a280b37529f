//! Source patterns as trees, with fragments expanded and commutative operands in both orders.

use super::checks::Range;
use super::operands::{Form, Operand};
use super::{HookKind, Operation, Result, Target, TypeSet, Walk};
use crate::{Dag, Record, Value};

const MAX_DEPTH: usize = 16;
const MAX_VARIANTS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Tree<'a> {
    pub name: Option<&'a str>,
    pub types: TypeSet,
    /// Hooks that must hold: of the node for an operation, and of the value for a leaf.
    pub predicates: Vec<usize>,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Kind<'a> {
    /// `None` is any value.
    Leaf(Option<Operand>),
    Operation(Operation, Vec<Tree<'a>>),
}

impl<'a> Tree<'a> {
    pub fn new(name: Option<&'a str>, types: TypeSet, kind: Kind<'a>) -> Self {
        Self { name, types, predicates: Vec::new(), kind }
    }

    fn constant(name: Option<&'a str>, types: TypeSet, range: Range) -> Self {
        Self::new(
            name,
            types,
            Kind::Leaf(Some(Operand { form: Form::Constant(range), types, count: 1, braces: false })),
        )
    }

    /// How many operands of its parent it stands for.
    pub fn count(&self) -> usize {
        if let Kind::Leaf(Some(operand)) = &self.kind { operand.count } else { 1 }
    }

    /// The number, if it matches just one.
    pub fn literal(&self) -> Option<i64> {
        match self.kind {
            Kind::Leaf(Some(Operand { form: Form::Constant(range), .. })) if range.least == range.greatest => {
                Some(range.least)
            }
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        if let Kind::Operation(_, children) = &self.kind { children } else { &[] }
    }

    /// Parents before their children.
    pub fn walk<'t>(&'t self, visit: &mut impl FnMut(&'t Self)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    /// This tree in every order of the operands of its commutative operations.
    fn commuted(&self, target: &Target) -> Vec<Self> {
        let Kind::Operation(operation, children) = &self.kind else { return vec![self.clone()] };
        let mut orders = product(children.iter().map(|child| child.commuted(target)));
        if target.operations.profile(*operation).commutative && children.len() >= 2 {
            orders.extend_from_within(..);
            let half = orders.len() / 2;
            orders[half..].iter_mut().for_each(|children| children.swap(0, 1));
        }
        let with = |children: Vec<Self>| Self {
            kind: Kind::Operation(*operation, children),
            predicates: self.predicates.clone(),
            ..*self
        };
        orders.into_iter().map(with).collect()
    }
}

/// Every way to take one item from each list, up to a little more than [`MAX_VARIANTS`].
fn product<T: Clone>(lists: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    let mut rows: Vec<Vec<T>> = vec![Vec::new()];
    for mut list in lists {
        if let ([row], 1) = (&mut rows[..], list.len()) {
            row.append(&mut list);
            continue;
        }
        let longer =
            rows.iter().flat_map(|row| list.iter().map(|item| [&row[..], std::slice::from_ref(item)].concat()));
        rows = longer.take(MAX_VARIANTS + 1).collect();
    }
    rows
}

fn operands(count: usize) -> String {
    format!("{count} operand{}", if count == 1 { "" } else { "s" })
}

/// What surrounds a part of a pattern.
#[derive(Clone, Copy)]
struct Scope<'s, 'a> {
    walk: &'s Walk<'a>,
    /// The arguments of the fragment that is being expanded.
    arguments: &'s [(&'a str, Tree<'a>)],
    depth: usize,
}

impl<'a> Target<'a> {
    /// The trees that a pattern stands for; the first has the operands as they are written.
    pub(super) fn trees(&mut self, owner: Record<'a>, pattern: Value<'a>) -> Result<Vec<Tree<'a>>> {
        let trees =
            self.alternatives(Scope { walk: &Walk::new(owner, "pattern"), arguments: &[], depth: 0 }, pattern, None)?;
        let trees: Vec<Tree> = trees.iter().flat_map(|tree| tree.commuted(self)).collect();
        match trees.len() {
            1..=MAX_VARIANTS => Ok(trees),
            _ => {
                Err(owner.error(format!("a pattern stands for 1 to {MAX_VARIANTS} trees, with its fragments expanded")))
            }
        }
    }

    /// The trees of an operation applied to the arguments of a dag, whatever its operator.
    pub(super) fn applied(&mut self, owner: Record<'a>, operation: Operation, dag: Dag<'a>) -> Result<Vec<Tree<'a>>> {
        self.apply(Scope { walk: &Walk::new(owner, "pattern"), arguments: &[], depth: 0 }, operation, dag, None)
    }

    fn alternatives(&mut self, scope: Scope<'_, 'a>, value: Value<'a>, name: Option<&'a str>) -> Result<Vec<Tree<'a>>> {
        if scope.depth > MAX_DEPTH {
            return Err(scope
                .walk
                .owner
                .error(format!("a pattern is nested at most {MAX_DEPTH} deep, with its fragments")));
        }
        scope.walk.visit(1)?;
        let scope = Scope { depth: scope.depth + 1, ..scope };
        let mut trees = match value {
            Value::Dag(dag) => self.compound(scope, dag, name.or(dag.name()))?,
            Value::Record(fragment) if fragment.is_a("PatFrags") => self.fragment(scope, fragment, Vec::new(), name)?,
            _ => vec![self.leaf(scope.walk.owner, value, name)?],
        };
        if let Some((_, argument)) = scope.arguments.iter().find(|(parameter, _)| Some(*parameter) == name) {
            let mut copied = 0;
            argument.walk(&mut |_| copied += 1);
            scope.walk.visit(copied)?;
            trees = vec![self.narrowed(scope.walk.owner, argument.clone(), trees[0].types)?];
        }
        Ok(trees)
    }

    fn leaf(&mut self, owner: Record<'a>, value: Value<'a>, name: Option<&'a str>) -> Result<Tree<'a>> {
        let any = |types: TypeSet| Tree::new(name, types, Kind::Leaf(None));
        Ok(match value {
            Value::Unset => any(self.types.all),
            Value::Int(literal) => Tree::constant(name, self.types.all, Range::only(literal)),
            Value::Bit(literal) => Tree::constant(name, self.types.all, Range::only(literal.into())),
            Value::Record(record) if record.is_a("DAGOperand") && !record.is_a("Modifier") => {
                let operand = self.operand(record)?;
                Tree::new(name, operand.types, Kind::Leaf(Some(operand)))
            }
            Value::Record(record) if record.is_a("ValueType") => any(self.types.one(record)),
            Value::Record(record) if matches!(record.name(), "node" | "srcvalue") => any(self.types.all),
            Value::Record(record) if matches!(record.name(), "imm" | "timm") => {
                Tree::constant(name, self.types.integers, Range::ANY)
            }
            Value::Record(record) if record.name() == "fpimm" => Tree::constant(name, self.types.floats, Range::ANY),
            Value::Record(record) if record.name() == "bb" => {
                any(self.types.filter(|ty| ty.record.name() == "OtherVT"))
            }
            _ => return Err(owner.error(format!("`{value}` cannot be an operand in a pattern"))),
        })
    }

    fn compound(&mut self, scope: Scope<'_, 'a>, dag: Dag<'a>, name: Option<&'a str>) -> Result<Vec<Tree<'a>>> {
        let unknown = || {
            scope.walk.owner.error(format!("`{}` is not a node, an intrinsic, a fragment or a type", dag.operator()))
        };
        let Value::Record(operator) = dag.operator() else { return Err(unknown()) };
        if let Some(operation) = self.operations.get(operator) {
            return self.apply(scope, operation, dag, name);
        }
        if dag.is_empty() && !operator.is_a("ValueType") {
            return self.alternatives(scope, dag.operator(), name);
        }
        let mut trees = Vec::new();
        for mut arguments in self.argument_lists(scope, dag)? {
            if operator.is_a("PatFrags") {
                trees.extend(self.fragment(scope, operator, arguments, name)?);
            } else if let (true, Some(mut only), true) =
                (operator.is_a("ValueType"), arguments.pop(), arguments.is_empty())
            {
                only.name = name.or(only.name);
                trees.push(self.narrowed(scope.walk.owner, only, self.types.one(operator))?);
            } else {
                return Err(unknown());
            }
        }
        Ok(trees)
    }

    fn argument_lists(&mut self, scope: Scope<'_, 'a>, dag: Dag<'a>) -> Result<Vec<Vec<Tree<'a>>>> {
        let arguments = dag.args().map(|(value, name)| self.alternatives(scope, value, name));
        Ok(product(arguments.collect::<Result<Vec<Vec<Tree>>>>()?.into_iter()))
    }

    fn apply(
        &mut self,
        scope: Scope<'_, 'a>,
        operation: Operation,
        dag: Dag<'a>,
        name: Option<&'a str>,
    ) -> Result<Vec<Tree<'a>>> {
        let lists = self.argument_lists(scope, dag)?;
        Ok(lists
            .into_iter()
            .map(|children| Tree::new(name, self.types.all, Kind::Operation(operation, children)))
            .collect())
    }

    fn fragment(
        &mut self,
        scope: Scope<'_, 'a>,
        fragment: Record<'a>,
        arguments: Vec<Tree<'a>>,
        name: Option<&'a str>,
    ) -> Result<Vec<Tree<'a>>> {
        let parameters: Option<Vec<&str>> = fragment.get::<Dag>("Operands")?.args().map(|(_, name)| name).collect();
        let parameters =
            parameters.ok_or_else(|| fragment.error("each operand of a fragment has a name, as in `(ops node:$a)`"))?;
        if parameters.len() != arguments.len() {
            let (name, wanted, given) = (fragment.name(), parameters.len(), arguments.len());
            return Err(scope
                .walk
                .owner
                .error(format!("`{name}` has {}, and the pattern gives it {given}", operands(wanted))));
        }
        let arguments: Vec<(&str, Tree)> = parameters.into_iter().zip(arguments).collect();
        let mut trees = Vec::new();
        for body in fragment.get::<Vec<Value>>("Fragments")? {
            trees.extend(self.alternatives(Scope { arguments: &arguments, ..scope }, body, None)?);
        }
        if trees.is_empty() {
            return Err(fragment.error("a fragment has at least one tree"));
        }
        let has_predicate = !fragment.get::<&str>("PredicateCode")?.trim().is_empty();
        for tree in &mut trees {
            tree.name = name.or(tree.name);
            let kind = match tree.kind {
                Kind::Operation(..) => HookKind::NodePredicate,
                Kind::Leaf(_) if fragment.is_a("ImmLeaf") => HookKind::ImmediatePredicate,
                Kind::Leaf(_) => HookKind::ValuePredicate,
            };
            if has_predicate {
                tree.predicates.push(self.hooks.add(fragment, "PredicateCode", kind)?);
            }
        }
        Ok(trees)
    }

    fn narrowed(&self, owner: Record<'a>, mut tree: Tree<'a>, types: TypeSet) -> Result<Tree<'a>> {
        if (tree.types & types).is_empty() {
            let (wanted, found) = (self.types.describe(types), self.types.describe(tree.types));
            let reason = format!("{} should be {wanted}, and it is {found}", self.describe(&tree));
            return Err(self.type_error_in(owner, &tree, reason));
        }
        tree.types = tree.types & types;
        Ok(tree)
    }

    /// A part of a pattern in the words of a message.
    pub(super) fn describe(&self, tree: &Tree) -> String {
        match (tree.name, &tree.kind) {
            (Some(name), _) => format!("`${name}`"),
            (None, Kind::Operation(operation, _)) => format!("the result of `{}`", self.operations.name(*operation)),
            (None, Kind::Leaf(_)) => "an operand".into(),
        }
    }
}
