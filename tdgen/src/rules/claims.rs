//! What each rule claims, as questions for an SMT solver.
//!
//! A rule is right if, wherever its pattern is not poison, its result is not poison either and is the same value. One
//! that runs after legalisation must also give the same value where poison is ignored.

use std::fmt::Write;

use super::meaning::Meaning;
use super::operation::Operation;
use super::smt::{self, Scope};
use super::sorts::{Sort, Sorts};
use super::{Head, Rule, RuleSet, TermId};
use crate::Record;
use crate::target::label;

/// A rule, at each of the types to which it applies.
#[derive(Debug)]
#[non_exhaustive]
pub struct Claim<'a> {
    /// The `Rewrite` or `Expand`.
    pub record: Record<'a>,
    /// Its name, file and line.
    pub origin: String,
    /// One for each choice of types.
    pub instances: Vec<Instance>,
}

/// A rule at one choice of types.
#[derive(Debug)]
#[non_exhaustive]
pub struct Instance {
    /// The types, for a message.
    pub types: String,
    /// SMT-LIB that declares the unknowns, and defines `wrong`, `guard`, `pattern` and `result` from them.
    pub definitions: String,
    /// All that `wrong` depends on.
    pub unknowns: Vec<Unknown>,
    /// The pattern, from which a test can make IR.
    pub pattern: Tree,
    /// Each defined name, with its value.
    steps: Vec<(String, String)>,
}

impl Instance {
    /// SMT-LIB that defines the function `is_wrong` of the unknowns, in their order.
    pub fn as_function(&self) -> String {
        let params = self.unknowns.iter().map(|it| format!("({} {})", it.symbol, sort_name(it.bits)));
        let bindings = self.steps.iter().map(|(symbol, body)| format!("(let (({symbol} {body})) "));
        let (params, bindings): (String, String) = (params.collect(), bindings.collect());
        format!("(define-fun is_wrong ({params}) Bool {bindings}wrong{})\n", ")".repeat(self.steps.len()))
    }
}

/// What a solver may choose.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unknown {
    /// Its name in SMT-LIB.
    pub symbol: String,
    /// What it stands for, in the rule's words.
    pub role: String,
    /// The width of a bit vector; `None` for a condition.
    pub bits: Option<u32>,
}

/// A part of a pattern at one type.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tree {
    /// A node, `$n` for the value or `imm:$n` for the constant numbered n, `(fp_number n)`, or an integer.
    pub head: String,
    /// The name of its `ValueType`.
    pub ty: &'static str,
    /// The flags that the pattern asks for.
    pub flags: Vec<String>,
    /// The operands of a node.
    pub operands: Vec<Tree>,
}

impl<'a> RuleSet<'a> {
    /// Each rule, in the order in which they are tried.
    pub fn claims(&self) -> impl Iterator<Item = Claim<'a>> {
        self.rules.iter().map(|rule| {
            let position = self.records.position(rule.record.span());
            let origin = format!("`{}` ({}:{})", label(rule.record), position.file.display(), position.line);
            let instances = rule.assignments().into_iter().map(|sorts| Query::new(self, rule, sorts).finish());
            Claim { record: rule.record, origin, instances: instances.collect() }
        })
    }

    /// Each operation that has a meaning, at each choice of integers and floats of up to 64 bits.
    pub fn signatures(&self) -> Vec<Signature<'_>> {
        let scalars = (Sorts::INTEGERS | Sorts::FLOATS) & Sorts::CONSTANTS;
        let mut all = Vec::new();
        for operation in self.operations.iter().filter(|it| it.value.is_some()) {
            all.extend(operation.signatures(scalars).into_iter().map(|sorts| Signature {
                node: operation.node_name(),
                types: sorts.iter().map(|sort| sort.name).collect(),
                flags: operation.promises.iter().map(|(flag, _)| flag.name()).collect(),
                operation,
                sorts,
            }));
        }
        all
    }
}

/// An operation at one choice of types.
pub struct Signature<'s> {
    /// What rules call the operation.
    pub node: &'s str,
    /// The names of `ValueType`s: that of the result, then those of the operands.
    pub types: Vec<&'static str>,
    /// Those that it may carry.
    pub flags: Vec<&'s str>,
    operation: &'s Operation<'s>,
    sorts: Vec<Sort>,
}

impl std::fmt::Debug for Signature<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "`{}` from {} to {}", self.node, self.types[1..].join(", "), self.types[0])
    }
}

impl Signature<'_> {
    /// SMT-LIB for what it gives for these operands, and for whether that is poison if it has `flag`.
    pub fn meaning(&self, operands: &[u64], flag: Option<&str>) -> [String; 2] {
        let (operation, sorts) = (self.operation, &self.sorts[..]);
        let operands = operands.iter().zip(&sorts[1..]).map(|(&bits, &sort)| smt::number(bits.into(), sort));
        let mut values: Vec<String> = std::iter::once(String::new()).chain(operands).collect();
        let value = operation.value.as_ref().expect("it has a meaning");
        values[0] = Scope { values: &values, poisons: &[], sorts }.translate(value);
        let scope = Scope { values: &values, poisons: &[], sorts };
        let promised = operation.promises.iter().filter(|(own, _)| Some(own.name()) == flag);
        let causes = promised.filter_map(|(_, broken)| broken.as_ref()).chain(&operation.poison);
        [values[0].clone(), any(causes.map(|cause| smt::holds(&scope.translate(cause))))]
    }
}

fn any(conditions: impl IntoIterator<Item = String>) -> String {
    conditions.into_iter().fold("(or false".to_owned(), |all, next| all + " " + &next) + ")"
}

fn all(conditions: impl IntoIterator<Item = String>) -> String {
    conditions.into_iter().fold("(and true".to_owned(), |all, next| all + " " + &next) + ")"
}

/// Term n has the value `vn`, and is poison if `pn`.
struct Query<'q, 'a> {
    operations: &'q [Operation<'a>],
    rule: &'q Rule<'a>,
    sorts: Vec<Sort>,
    text: String,
    steps: Vec<(String, String)>,
    unknowns: Vec<Unknown>,
}

impl<'q, 'a> Query<'q, 'a> {
    fn new(rules: &'q RuleSet<'a>, rule: &'q Rule<'a>, sorts: Vec<Sort>) -> Self {
        Self {
            operations: &rules.operations,
            rule,
            sorts,
            text: String::new(),
            steps: Vec::new(),
            unknowns: Vec::new(),
        }
    }

    fn sort(&self, term: TermId) -> Sort {
        self.sorts[self.rule.terms[term].class]
    }

    fn declare(&mut self, symbol: String, role: String, bits: Option<u32>) {
        _ = writeln!(self.text, "(declare-const {symbol} {})", sort_name(bits));
        self.unknowns.push(Unknown { symbol, role, bits });
    }

    fn define(&mut self, symbol: &str, bits: Option<u32>, body: &str) {
        _ = writeln!(self.text, "(define-fun {symbol} () {} {body})", sort_name(bits));
        self.steps.push((symbol.into(), body.into()));
    }

    fn finish(mut self) -> Instance {
        let rule = self.rule;
        for flag in &rule.keeps {
            self.declare(format!("has_{}", flag.name()), format!("the pattern has `{}`", flag.name()), None);
        }
        // A kept flag depends on the constants, so those come first.
        let (constants, others): (Vec<TermId>, Vec<TermId>) =
            (0..rule.terms.len()).partition(|&term| rule.terms[term].is_constant);
        constants.iter().chain(&others).for_each(|&term| self.value(term));
        others.iter().for_each(|&term| self.poison(term));
        let (root, result, bits) = (rule.root, rule.result, Some(self.sort(rule.root).bits));
        self.define("pattern", bits, &format!("v{root}"));
        self.define("result", bits, &format!("v{result}"));
        self.define("result_is_poison", None, &self.is_poison(result));

        let guard = all(rule.guard.map(|guard| smt::holds(&format!("v{guard}"))));
        self.define("guard", None, &guard);
        let facts = rule.assumptions.iter().map(|&it| (smt::holds(&format!("v{it}")), self.is_poison(it)));
        let differs = format!("(not {})", self.same_value());
        let mut faults = Vec::new();
        if rule.early || rule.is_expansion {
            let facts = all(facts.clone().map(|(holds, is_poison)| any([holds, is_poison])));
            faults.push(format!("(and {facts} (not p{root}) (or result_is_poison {differs}))"));
        }
        if rule.late {
            faults.push(format!("(and {} {differs})", all(facts.map(|(holds, _)| holds))));
        }
        self.define("wrong", None, &all(["guard".into(), any(faults)]));

        let leaves = (0..=root).filter(|&term| rule.terms[term].name.is_some() && rule.terms[term].args.is_empty());
        let types = leaves.map(|term| format!("{}: {}, ", self.name(term), self.sort(term).name));
        let types = format!("{}result: {}", types.collect::<String>(), self.sort(root).name);
        Instance { types, pattern: self.tree(root), definitions: self.text, unknowns: self.unknowns, steps: self.steps }
    }

    fn name(&self, term: TermId) -> String {
        format!("${}", self.rule.terms[term].name.unwrap_or("_"))
    }

    fn same_value(&self) -> String {
        let sort = self.sort(self.rule.root);
        if sort.exponent_bits.is_none() {
            return "(= pattern result)".into();
        }
        let both = format!("{} {}", smt::as_float("pattern", sort), smt::as_float("result", sort));
        let flags = &self.rule.terms[self.rule.root].flags;
        let ignores_sign = flags.iter().any(|flag| flag.get("IgnoresZeroSign").unwrap_or(false));
        format!("(or (= {both}) (and {ignores_sign} (fp.eq {both})))")
    }

    fn value(&mut self, id: TermId) {
        let (term, sort) = (&self.rule.terms[id], self.sort(id));
        let body = match term.head {
            Head::Variable | Head::Immediate => return self.declare(format!("v{id}"), self.name(id), Some(sort.bits)),
            Head::Fact(question) | Head::Hint(question) => {
                let role = term.args.iter().map(|&arg| format!(" {}", self.name(arg)));
                let role = format!("({}{})", question.name(), role.collect::<String>());
                return self.declare(format!("v{id}"), role, Some(sort.bits));
            }
            Head::Integer(number) => smt::number(number.into(), sort),
            Head::Float(number) => smt::float_number(number, sort),
            Head::Width => smt::number(self.sort(term.args.first().copied().unwrap_or(id)).bits.into(), sort),
            Head::AllOf => smt::bit(&all(term.args.iter().map(|arg| smt::holds(&format!("v{arg}"))))),
            Head::Operation(it) => self.translate(id, self.operations[it].value.as_ref().expect("it was checked")),
        };
        self.define(&format!("v{id}"), Some(sort.bits), &body);
    }

    fn translate(&self, id: TermId, meaning: &Meaning) -> String {
        let terms = || std::iter::once(id).chain(self.rule.terms[id].args.iter().copied());
        let values: Vec<String> = terms().map(|term| format!("v{term}")).collect();
        let poisons: Vec<String> = terms().map(|term| self.is_poison(term)).collect();
        let sorts: Vec<Sort> = terms().map(|term| self.sort(term)).collect();
        Scope { values: &values, poisons: &poisons, sorts: &sorts }.translate(meaning)
    }

    fn is_poison(&self, term: TermId) -> String {
        if self.rule.terms[term].is_constant { "false".into() } else { format!("p{term}") }
    }

    fn poison(&mut self, id: TermId) {
        let term = &self.rule.terms[id];
        let inherited = any(term.args.iter().map(|&arg| self.is_poison(arg)));
        let body = match term.head {
            Head::Variable => return self.declare(format!("p{id}"), format!("{} is poison", self.name(id)), None),
            Head::Operation(operation) => {
                let operation = &self.operations[operation];
                let holds = |meaning: &Meaning| smt::holds(&self.translate(id, meaning));
                let broken = operation
                    .promises
                    .iter()
                    .filter_map(|(flag, broken)| Some(all([self.has_flag(id, *flag)?, holds(broken.as_ref()?)])));
                let passed = operation.passes_poison.as_ref().map_or(inherited, holds);
                any(broken.chain(operation.poison.as_ref().map(holds)).chain([passed]))
            }
            _ => inherited,
        };
        self.define(&format!("p{id}"), None, &body);
    }

    /// When an instruction has a flag that it may carry, if ever.
    fn has_flag(&self, id: TermId, flag: Record) -> Option<String> {
        let rule = self.rule;
        if rule.terms[id].flags.contains(&flag) {
            return Some("true".into());
        }
        let kept_by_constants = rule.kept_constants(self.operations, flag).into_iter().filter(|_| id > rule.root);
        let kept = kept_by_constants.map(|(term, broken)| format!("(= {} #b0)", self.translate(term, broken)));
        rule.keeps.contains(&flag).then(|| all(kept.chain([format!("has_{}", flag.name())])))
    }

    fn tree(&self, id: TermId) -> Tree {
        let term = &self.rule.terms[id];
        let head = match term.head {
            Head::Operation(operation) => self.operations[operation].node_name().into(),
            Head::Integer(number) => number.to_string(),
            Head::Float(number) => format!("(fp_number {number})"),
            Head::Width => self.sort(term.args.first().copied().unwrap_or(id)).bits.to_string(),
            Head::Immediate => format!("imm:${id}"),
            _ => format!("${id}"),
        };
        let operands = term.args.iter().filter(|_| term.head != Head::Width).map(|&arg| self.tree(arg)).collect();
        Tree { head, ty: self.sort(id).name, flags: term.flags.iter().map(|it| it.name().into()).collect(), operands }
    }
}

fn sort_name(bits: Option<u32>) -> String {
    bits.map_or_else(|| "Bool".into(), |bits| format!("(_ BitVec {bits})"))
}

impl<'a> Rule<'a> {
    /// The constant expressions in the result that must keep the promise of `flag` too, each with what breaks it.
    pub(crate) fn kept_constants<'o>(
        &self,
        operations: &'o [Operation<'a>],
        flag: Record,
    ) -> Vec<(TermId, &'o Meaning<'a>)> {
        let constants = self.terms_under(self.result).into_iter();
        let constants = constants.filter(|&term| term > self.root && self.terms[term].is_constant);
        let promise = |term: TermId| operations[self.operation(term)?].promises.iter().find(|it| it.0 == flag);
        constants.filter_map(|term| Some((term, promise(term)?.1.as_ref()?))).collect()
    }
}
