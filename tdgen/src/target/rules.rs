//! Selection rules: a typed pattern as a list of checks, and its result as a list of actions.

use super::checks::Range;
use super::infer::Pattern;
use super::operands::{Form, Operand};
use super::pattern::{Kind, Tree};
use super::{Check, HookKind, Mistakes, Operation, Place, Result, Target, TypeSet, Walk, label, mistake};
use crate::{Dag, Record, Value};

pub(crate) struct Rule<'a> {
    /// The instruction or `Pat` that it comes from; fragments and commuted operands make several rules of one.
    pub record: Record<'a>,
    pub operation: Operation,
    pub checks: Vec<Check>,
    /// They end with the operands of `instruction`.
    pub actions: Vec<Action>,
    pub instruction: usize,
    pub requirement: usize,
    pub priority: i64,
}

/// Most add operands to the instruction that is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// The root's results.
    Results,
    /// A new value of this type, as an output. They are numbered from 0.
    DefineTemporary(usize),
    UseTemporary(usize),
    Registers(Place, usize),
    Sources(Place, usize),
    /// The operands of a variadic root, from this place on.
    Rest(Place),
    Literal(i64),
    Transform(Place, usize),
    Complex(Place, usize),
    /// A choice: a fixed one, the one that a constant counts from the first, or the one that a hook does.
    Choice(usize),
    Chosen(Place, usize),
    Computed {
        first: usize,
        count: usize,
        hook: usize,
    },
    /// Ends an instruction that is not the last.
    Emit(usize),
}

/// The result of a pattern: an instruction applied to its inputs.
pub(super) struct Output<'a> {
    pub instruction: usize,
    pub arguments: Vec<Argument<'a>>,
}

pub(super) enum Argument<'a> {
    Value(&'a str),
    Literal(i64),
    Transform(&'a str, usize),
    Nested(Output<'a>),
}

impl<'a> Target<'a> {
    pub(super) fn read_pats(&mut self, mistakes: &mut Mistakes<'a>) -> Result<()> {
        for record in self.records.derived_from("Pat") {
            if !mistakes.taints(record.get("ResultInstr")?) {
                mistakes.note(record, self.read_pat(record))?;
            }
        }
        Ok(())
    }

    fn read_pat(&mut self, record: Record<'a>) -> Result<()> {
        let output = self.output(&Walk::new(record, "result"), record.get("ResultInstr")?)?;
        let result = |&(_, operand): &(&str, Operand)| Tree::new(None, operand.types, Kind::Leaf(Some(operand)));
        let results: Vec<Tree> = self.instructions[output.instruction].outputs.iter().map(result).collect();
        let roots = self.trees(record, record.get("PatternToMatch")?)?;
        let patterns = roots.into_iter().map(|root| Pattern { results: results.clone(), root }).collect();
        self.add_rules(record, patterns, &output)
    }

    fn output(&mut self, walk: &Walk<'a>, dag: Dag<'a>) -> Result<Output<'a>> {
        let pat = walk.owner;
        let is_operator = |record: Record| matches!(dag.operator(), Value::Record(operator) if operator == record);
        let Some(instruction) = self.instructions.iter().position(|it| is_operator(it.record)) else {
            return Err(pat.error(format!("`{}`, in the result of a pattern, is not an instruction", dag.operator())));
        };
        let wanted = self.instructions[instruction].inputs.len();
        if dag.len() != wanted {
            return Err(pat.error(format!(
                "`{}` has {wanted} inputs, and the result gives it {}",
                dag.operator(),
                dag.len()
            )));
        }
        let arguments =
            dag.args().map(|(value, name)| self.argument(walk, value, name)).collect::<Result<Vec<Argument>>>()?;
        Ok(Output { instruction, arguments })
    }

    fn argument(&mut self, walk: &Walk<'a>, value: Value<'a>, name: Option<&'a str>) -> Result<Argument<'a>> {
        walk.visit(1)?;
        match (value, name) {
            (Value::Dag(dag), _) => match (dag.operator(), dag.args().next().filter(|_| dag.len() == 1)) {
                (Value::Record(ty), Some((value, name))) if ty.is_a("ValueType") => self.argument(walk, value, name),
                (Value::Record(transform), Some((_, Some(name)))) if transform.is_a("SDNodeXForm") => {
                    Ok(Argument::Transform(name, self.hooks.add(transform, "XFormFunction", HookKind::Transform)?))
                }
                _ => Ok(Argument::Nested(self.output(walk, dag)?)),
            },
            (_, Some(name)) => Ok(Argument::Value(name)),
            (Value::Int(literal), None) => Ok(Argument::Literal(literal)),
            _ => Err(walk
                .owner
                .error(format!("`{value}`, in the result of a pattern, is not a `$name`, a number or an instruction"))),
        }
    }

    pub(super) fn add_rules(
        &mut self,
        record: Record<'a>,
        patterns: Vec<Pattern<'a>>,
        output: &Output<'a>,
    ) -> Result<()> {
        let mut uses = Vec::new();
        self.collect_uses(output, &mut uses);
        let outputs = self.instructions[output.instruction].outputs.iter();
        uses.extend(outputs.filter(|_| !record.is_a("Pat")).map(|&(name, operand)| (name, operand.types)));
        let first = self.rules.len();
        for mut pattern in patterns {
            self.infer(record, &mut pattern, &uses)?;
            let rule = Lowering::rule(self, record, &pattern, output)?;
            let is_repeat = |other: &Rule| other.operation == rule.operation && other.covers(&rule);
            if !self.rules[first..].iter().any(is_repeat) {
                self.rules.push(rule);
            }
        }
        Ok(())
    }

    fn collect_uses(&self, output: &Output<'a>, uses: &mut Vec<(&'a str, TypeSet)>) {
        for (argument, (_, operand)) in output.arguments.iter().zip(&self.instructions[output.instruction].inputs) {
            match argument {
                Argument::Value(name) => uses.push((name, operand.types)),
                Argument::Nested(inner) => self.collect_uses(inner, uses),
                Argument::Literal(_) | Argument::Transform(..) => {}
            }
        }
    }
}

impl Rule<'_> {
    /// Whether this matches whatever `other`, a rule for the same operation, does.
    pub fn covers(&self, other: &Self) -> bool {
        self.checks.iter().all(|check| other.checks.iter().any(|theirs| theirs.implies(check)))
    }

    /// Whether nothing matches both.
    pub fn excludes(&self, other: &Self) -> bool {
        self.checks.iter().any(|check| other.checks.iter().any(|theirs| check.excludes(theirs)))
    }
}

struct Binding<'a> {
    name: &'a str,
    place: Place,
    count: usize,
    used: bool,
}

struct Lowering<'t, 'a> {
    target: &'t mut Target<'a>,
    record: Record<'a>,
    bindings: Vec<Binding<'a>>,
    checks: Vec<Check>,
    actions: Vec<Action>,
    requirement: usize,
    temporaries: usize,
}

impl<'t, 'a> Lowering<'t, 'a> {
    fn rule(
        target: &'t mut Target<'a>,
        record: Record<'a>,
        pattern: &Pattern<'a>,
        output: &Output<'a>,
    ) -> Result<Rule<'a>> {
        let Kind::Operation(operation, children) = &pattern.root.kind else {
            return Err(record.error("the root of a pattern is a node or an intrinsic"));
        };
        let requirement = target.requirements.all(record.get("Predicates")?, record)?;
        let variadic = target.operations.profile(*operation).variadic;
        let mut this = Self {
            target,
            record,
            bindings: Vec::new(),
            checks: Vec::new(),
            actions: Vec::new(),
            requirement,
            temporaries: 0,
        };
        let (results, operands) = (count(&pattern.results), count(children));
        this.checks.push(Check::Arity { node: 0, results, operands, variadic });
        this.checks.extend(runs(&pattern.results).map(|(first, count, types)| Check::ResultTypes {
            first,
            count,
            types,
        }));
        this.match_operands(&pattern.root, 0);
        this.build(output, Action::Results)?;
        if variadic && this.target.instructions[output.instruction].variadic {
            this.actions.push(Action::Rest(Place { node: 0, operand: operands }));
        }
        if let Some(Binding { name, .. }) = this.bindings.iter().find(|binding| !binding.used && !record.is_a("Pat")) {
            return Err(record.error(format!("the pattern names `${name}`, which is no input of `{}`", label(record))));
        }
        let priority = this.checks.iter().map(weight).sum::<i64>() + record.get::<i64>("AddedComplexity")?;
        let Self { checks, actions, requirement, .. } = this;
        Ok(Rule {
            record,
            operation: *operation,
            checks,
            actions,
            instruction: output.instruction,
            requirement,
            priority,
        })
    }

    /// Cheap checks come first, and in the same order in every rule, so that rules share prefixes.
    fn match_operands(&mut self, tree: &Tree<'a>, node: usize) {
        let at = |operand: usize| Place { node, operand };
        self.checks.extend(runs(tree.children()).map(|(first, count, types)| Check::OperandTypes {
            first: at(first),
            count,
            types,
        }));
        self.checks.extend(tree.predicates.iter().map(|&hook| Check::NodeHook { node, hook }));
        let mut operand = 0;
        for child in tree.children() {
            self.match_value(child, at(operand));
            operand += child.count();
        }
    }

    fn match_value(&mut self, tree: &Tree<'a>, place: Place) {
        if let Some(name) = tree.name {
            match self.bindings.iter().find(|binding| binding.name == name) {
                Some(first) => self.checks.push(Check::Same(first.place, place)),
                None => self.bindings.push(Binding { name, place, count: tree.count(), used: false }),
            }
        }
        match &tree.kind {
            Kind::Leaf(operand) => {
                operand.iter().for_each(|operand| self.require_form(operand.form, place));
                self.checks.extend(tree.predicates.iter().map(|&hook| Check::ValueHook { place, hook }));
            }
            Kind::Operation(operation, children) => {
                let into = self.target.folds.intern(place) + 1;
                self.checks.push(Check::Fold { place, operation: *operation, into });
                self.checks.push(Check::Arity { node: into, results: 1, operands: count(children), variadic: false });
                self.match_operands(tree, into);
            }
        }
    }

    fn require_form(&mut self, form: Form, place: Place) {
        let check = match form {
            Form::Constant(range) => Check::Constant { place, range },
            Form::Chosen { count, .. } => {
                Check::Constant { place, range: Range { least: 0, greatest: count as i64 - 1, step: 1 } }
            }
            Form::Complex { hook, .. } => Check::ValueHook { place, hook },
            Form::Register | Form::Source | Form::Computed { .. } => return,
        };
        if !self.checks.iter().any(|known| known.implies(&check)) {
            self.checks.push(check);
        }
    }

    /// Adds the actions of the nested instructions, then those of this one, whose outputs are `outputs`.
    fn build(&mut self, output: &Output<'a>, outputs: Action) -> Result<()> {
        let instruction = &self.target.instructions[output.instruction];
        let (inputs, modifiers, requirement) =
            (instruction.inputs.clone(), instruction.modifiers.clone(), instruction.requirement);
        self.requirement = self.target.requirements.both(self.requirement, requirement);
        let mut own = vec![outputs];
        for (argument, (name, operand)) in output.arguments.iter().zip(inputs) {
            let action = self.pass(argument, operand)?;
            let instruction = self.target.instructions[output.instruction].record.name();
            let misfit = || {
                self.target
                    .type_error(self.record, format!("`${name}` of `{instruction}` cannot take what it is given"))
            };
            own.push(action.ok_or_else(misfit)?);
        }
        for (_, modifier) in modifiers {
            if let Form::Computed { first, count, hook } = modifier.form {
                own.push(Action::Computed { first, count, hook });
            }
        }
        self.actions.append(&mut own);
        Ok(())
    }

    /// `None` if the argument does not suit the operand.
    fn pass(&mut self, argument: &Argument<'a>, operand: Operand) -> Result<Option<Action>> {
        Ok(match (argument, operand.form) {
            (Argument::Value(name), form) => {
                let (place, count) = self.bound(name)?;
                self.require_form(form, place);
                let action = match form {
                    Form::Register => Action::Registers(place, count),
                    Form::Chosen { first, .. } => Action::Chosen(place, first),
                    Form::Complex { hook, .. } => Action::Complex(place, hook),
                    _ => Action::Sources(place, count),
                };
                (count == operand.count).then_some(action)
            }
            _ if operand.count != 1 => None,
            (&Argument::Literal(value), Form::Source) => match self.target.misfit(value, operand.types) {
                Some(reason) => return Err(self.target.type_error(self.record, reason)),
                None => Some(Action::Literal(value)),
            },
            (&Argument::Literal(value), Form::Constant(range)) => {
                range.contains(Range::only(value)).then_some(Action::Literal(value))
            }
            (&Argument::Literal(value), Form::Chosen { first, count }) => {
                usize::try_from(value).ok().filter(|&index| index < count).map(|index| Action::Choice(first + index))
            }
            (&Argument::Transform(name, hook), Form::Source | Form::Constant(_)) => {
                let (place, _) = self.bound(name)?;
                self.require_form(Form::Constant(Range::ANY), place);
                Some(Action::Transform(place, hook))
            }
            (Argument::Nested(inner), Form::Register | Form::Source) => {
                let [(_, result @ Operand { count: 1, .. })] = self.target.instructions[inner.instruction].outputs[..]
                else {
                    return Ok(None);
                };
                let Some(ty) = (result.types & operand.types).iter().next() else { return Ok(None) };
                self.build(inner, Action::DefineTemporary(ty))?;
                self.actions.push(Action::Emit(inner.instruction));
                self.temporaries += 1;
                Some(Action::UseTemporary(self.temporaries - 1))
            }
            _ => None,
        })
    }

    fn bound(&mut self, name: &str) -> Result<(Place, usize)> {
        let missing = || {
            let message = format!("`${name}` is missing from the pattern of `{}`", label(self.record));
            mistake(self.record, message, "each input of an instruction is a named leaf of the pattern")
        };
        let binding = self.bindings.iter_mut().find(|binding| binding.name == name).ok_or_else(missing)?;
        binding.used = true;
        Ok((binding.place, binding.count))
    }
}

fn count(trees: &[Tree]) -> usize {
    trees.iter().map(Tree::count).sum()
}

/// The first number, the count and the types of the values that each tree stands for.
fn runs(trees: &[Tree]) -> impl Iterator<Item = (usize, usize, TypeSet)> {
    trees.iter().scan(0, |next, tree| {
        *next += tree.count();
        Some((*next - tree.count(), tree.count(), tree.types))
    })
}

/// What a check adds to the size of a pattern.
fn weight(check: &Check) -> i64 {
    match check {
        Check::Fold { .. } => 4,
        Check::Constant { range, .. } if range.least == range.greatest => 3,
        Check::Constant { .. } => 2,
        _ if check.is_about_types() => 0,
        _ => 1,
    }
}
