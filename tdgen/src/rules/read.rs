//! Reads the dags of a rule into terms.

use rustc_hash::FxHashMap;

use super::operation::Operation;
use super::sorts::Sorts;
use super::{Head, Result, Rule, Term, TermId, typing};
use crate::target::{Walk, label, mistake};
use crate::{Dag, Error, Record, Value};

type Arg<'a> = (Value<'a>, Option<&'a str>);
type Names<'a> = FxHashMap<&'a str, TermId>;

struct Reader<'r, 'a> {
    record: Record<'a>,
    operations: &'r [Operation<'a>],
    terms: Vec<Term<'a>>,
    names: Names<'a>,
    /// The types that the rule names, as in `i32:$x`.
    stated: Vec<(TermId, Sorts)>,
    assumptions: Vec<TermId>,
    /// `None` while the pattern is being read.
    root: Option<TermId>,
    walk: Walk<'a>,
}

pub(super) fn rule<'a>(record: Record<'a>, operations: &[Operation<'a>]) -> Result<Rule<'a>> {
    let (terms, names, stated, assumptions) = Default::default();
    let walk = Walk::new(record, "rule");
    let mut reader = Reader { record, operations, terms, names, stated, assumptions, root: None, walk };
    let root = reader.whole(record.get("From")?)?;
    reader.check_pattern(root)?;
    reader.root = Some(root);
    let guard = Some(record.get::<Dag>("Guard")?).filter(|dag| dag.to_string() != "(all_of)");
    let guard = guard.map(|dag| reader.whole(dag)).transpose()?;
    let result = reader.whole(record.get("To")?)?;
    if guard.is_some_and(|guard| !reader.terms[guard].is_constant) {
        let message = format!("the guard of `{}` depends on a value that is not a constant", label(record));
        return Err(mistake(record, message, "match it as `imm:$name`, or ask for a fact about it"));
    }
    let is_expansion = record.is_a("Expand");
    let mut rule = Rule {
        record,
        terms: reader.terms,
        root,
        result,
        guard,
        assumptions: reader.assumptions,
        keeps: record.get("Keeps")?,
        classes: Vec::new(),
        relations: Vec::new(),
        is_expansion,
        only_if_legal: is_expansion && record.get("OnlyIfLegal")?,
        early: !is_expansion && record.get("Early")?,
        late: !is_expansion && record.get("Late")?,
    };
    check_use(&rule, operations)?;
    typing::infer(&mut rule, operations, &reader.stated)?;
    Ok(rule)
}

fn check_use(rule: &Rule, operations: &[Operation]) -> Result<()> {
    let (record, name) = (rule.record, label(rule.record));
    if rule.result == rule.root {
        return Err(record.error(format!("`{name}` changes nothing")));
    }
    let matched = || (0..=rule.root).filter(|&term| rule.is_matched_operation(term));
    for &flag in &rule.keeps {
        if !matched().filter_map(|term| rule.operation(term)).any(|it| operations[it].may_carry(flag)) {
            return Err(record.error(format!("`{name}` keeps `{}`, which nothing in its pattern has", flag.name())));
        }
    }
    if rule.is_expansion && matched().count() > 1 {
        let message = format!("the pattern of `{name}` has several operations");
        return Err(mistake(record, message, "an `Expand` replaces one; a `Rewrite` may replace more"));
    }
    Ok(())
}

impl<'a> Reader<'_, 'a> {
    fn error(&self, message: String) -> Error {
        self.record.error(format!("in `{}`, {message}", label(self.record)))
    }

    fn whole(&mut self, dag: Dag<'a>) -> Result<TermId> {
        self.arg((Value::Dag(dag), None))
    }

    fn add(&mut self, head: Head<'a>, args: Vec<TermId>) -> TermId {
        let is_constant = match head {
            Head::Variable => false,
            Head::Operation(_) | Head::AllOf => args.iter().all(|&arg| self.terms[arg].is_constant),
            _ => true,
        };
        self.terms.push(Term { head, args, flags: Vec::new(), name: None, is_constant, class: 0, matched_class: 0 });
        self.terms.len() - 1
    }

    fn bind(&mut self, name: Option<&'a str>, term: TermId) -> Result<TermId> {
        let Some(name) = name else { return Ok(term) };
        if self.names.insert(name, term).is_some() {
            return Err(self.error(format!("`${name}` names two things")));
        }
        self.terms[term].name.get_or_insert(name);
        Ok(term)
    }

    fn arg(&mut self, (value, name): Arg<'a>) -> Result<TermId> {
        self.walk.visit(1)?;
        match value {
            Value::Dag(dag) => {
                let term = self.dag(dag)?;
                self.bind(dag.name().or(name), term)
            }
            Value::Int(number) => {
                let term = self.add(Head::Integer(number), Vec::new());
                self.bind(name, term)
            }
            Value::Unset => self.leaf(Head::Variable, name, Sorts::ALL),
            Value::Record(leaf) => match leaf.name() {
                "node" | "srcvalue" => self.leaf(Head::Variable, name, Sorts::ALL),
                "imm" | "timm" => self.leaf(Head::Immediate, name, Sorts::INTEGERS | Sorts::POINTER),
                "fpimm" => self.leaf(Head::Immediate, name, Sorts::FLOATS),
                _ if leaf.is_a("ValueType") => self.leaf(Head::Variable, name, self.sort(leaf)?),
                other => Err(self.error(format!("`{other}` cannot be an operand"))),
            },
            other => Err(self.error(format!("`{other}` cannot be an operand"))),
        }
    }

    fn sort(&self, ty: Record) -> Result<Sorts> {
        let sort = Some(Sorts::named(ty.name())).filter(|sort| !sort.is_empty());
        sort.ok_or_else(|| self.error(format!("`{}` is not a type that rules are proved at", ty.name())))
    }

    fn leaf(&mut self, head: Head<'a>, name: Option<&'a str>, sorts: Sorts) -> Result<TermId> {
        let term = match name.and_then(|name| self.names.get(name)) {
            Some(&known) if head == Head::Immediate && !self.terms[known].is_constant => {
                return Err(self.error(format!("`${}` must be a constant where it first stands", name.unwrap_or("_"))));
            }
            Some(&known) => known,
            None if self.root.is_some() => {
                return Err(self.error(format!("`${}` is not in the pattern", name.unwrap_or("_"))));
            }
            None => {
                let term = self.add(head, Vec::new());
                self.bind(name, term)?
            }
        };
        self.stated.push((term, sorts));
        Ok(term)
    }

    fn args(&mut self, dag: Dag<'a>, counts: std::ops::RangeInclusive<usize>) -> Result<Vec<TermId>> {
        if !counts.contains(&dag.len()) {
            return Err(self.error(format!("`{dag}` has {} operands, and needs {}", dag.len(), counts.start())));
        }
        dag.args().map(|arg| self.arg(arg)).collect()
    }

    fn dag(&mut self, dag: Dag<'a>) -> Result<TermId> {
        let Value::Record(operator) = dag.operator() else {
            return Err(self.error(format!("`{}` is not an operation", dag.operator())));
        };
        let (head, counts) = match operator.name() {
            "same" => return Ok(self.args(dag, 1..=1)?[0]),
            "all_of" => (Head::AllOf, 1..=usize::MAX),
            "width" => (Head::Width, 0..=1),
            "fp_number" => match (dag.args().next(), dag.len()) {
                (Some((Value::Int(number), _)), 1) => return Ok(self.add(Head::Float(number), Vec::new())),
                _ => return Err(self.error("`fp_number` takes one integer".into())),
            },
            _ if operator.is_a("ValueType") => {
                let term = self.args(dag, 1..=1)?[0];
                self.stated.push((term, self.sort(operator)?));
                return Ok(term);
            }
            _ if operator.is_a("IRFlag") => return self.flagged(operator, dag),
            _ if operator.is_a("PatFrags") => return self.fragment(operator, dag),
            _ if operator.is_a("RuleFact") || operator.is_a("RuleHint") => return self.question(operator, dag),
            name => match self.operations.iter().position(|it| it.node == Some(operator) && it.value.is_some()) {
                Some(index) => {
                    (Head::Operation(index), self.operations[index].operands..=self.operations[index].operands)
                }
                None => {
                    let message = format!("`{name}` has no meaning that `{}` could be proved from", label(self.record));
                    return Err(mistake(
                        self.record,
                        message,
                        "an `IROperation` with a value gives a node its meaning",
                    ));
                }
            },
        };
        let args = self.args(dag, counts)?;
        Ok(self.add(head, args))
    }

    fn flagged(&mut self, flag: Record<'a>, dag: Dag<'a>) -> Result<TermId> {
        let first_new = self.terms.len();
        let term = self.args(dag, 1..=1)?[0];
        match self.terms[term].head {
            Head::Operation(it)
                if term >= first_new && !self.terms[term].is_constant && self.operations[it].may_carry(flag) =>
            {
                self.terms[term].flags.push(flag);
                Ok(term)
            }
            _ => Err(self.error(format!("what is in `{dag}` cannot have the flag `{}`", flag.name()))),
        }
    }

    fn fragment(&mut self, fragment: Record<'a>, dag: Dag<'a>) -> Result<TermId> {
        let (params, code): (Dag, &str) = (fragment.get("Operands")?, fragment.get("PredicateCode")?);
        let (&[body], "") = (&fragment.get::<Vec<Dag>>("Fragments")?[..], code.trim()) else {
            return Err(self.error(format!("`{}` must be one tree with no Rust, to be proved", fragment.name())));
        };
        let args = self.args(dag, params.len()..=params.len())?;
        self.within(params.args().filter_map(|(_, name)| name).zip(args).collect(), body)
    }

    /// Reads a dag that has names of its own.
    fn within(&mut self, names: Names<'a>, body: Dag<'a>) -> Result<TermId> {
        let outer = std::mem::replace(&mut self.names, names);
        let term = self.whole(body);
        self.names = outer;
        term
    }

    fn question(&mut self, question: Record<'a>, dag: Dag<'a>) -> Result<TermId> {
        if question.value("NumOperands") == Some(Value::Int(0)) {
            let args = self.args(dag, 0..=0)?;
            return Ok(self.add(Head::Hint(question), args));
        }
        let subject = self.args(dag, 1..=1)?[0];
        let is_variable_value = |root: TermId| subject < root && !self.terms[subject].is_constant;
        if !self.root.is_some_and(is_variable_value) {
            return Err(self.error(format!("`{dag}` must follow the pattern, and ask about an operand in it")));
        }
        let head = if question.is_a("RuleFact") { Head::Fact(question) } else { Head::Hint(question) };
        if let Some(known) = self.terms.iter().position(|term| term.head == head && term.args == [subject]) {
            return Ok(known);
        }
        let answer = self.add(head, vec![subject]);
        if question.is_a("RuleFact") {
            let holds = self.within([("a", subject), ("r", answer)].into_iter().collect(), question.get("Holds")?)?;
            self.assumptions.push(holds);
        }
        Ok(answer)
    }

    /// A constant that only a constant expression holds could never be bound, since that would be folded.
    fn check_pattern(&self, root: TermId) -> Result<()> {
        if self.terms[root].is_constant || root + 1 != self.terms.len() || self.terms[root].args.is_empty() {
            return Err(self.error("the pattern must be an operation on a value that is not constant".into()));
        }
        let is_operand = |term: TermId| self.terms.iter().any(|user| !user.is_constant && user.args.contains(&term));
        match (0..root).find(|&term| self.terms[term].head == Head::Immediate && !is_operand(term)) {
            Some(term) => {
                let name = self.terms[term].name.unwrap_or("_");
                Err(self.error(format!("`${name}` stands only in an expression of constants, which is always folded")))
            }
            None => Ok(()),
        }
    }
}
