//! The part of a generated selector that is the same for every target.

use super::*;

/// What the selector needs to know of an IR, and where its choices go.
pub trait Selector {
    type Inst: Copy;
    type Value: Copy + PartialEq;

    /// `None` for an instruction that no pattern can name.
    fn operation(&self, inst: Self::Inst) -> Option<Operation>;
    fn operands(&self, inst: Self::Inst) -> &[Self::Value];
    fn results(&self, inst: Self::Inst) -> impl ExactSizeIterator<Item = Self::Value>;
    /// `None` for a type that the machine does not have.
    fn value_type(&self, value: Self::Value) -> Option<ValueType>;
    /// An integer constant, sign-extended but for an `i1`, or the bits of a float.
    fn constant(&self, value: Self::Value) -> Option<i64>;
    /// The instruction that defines `value`, if it may become part of the one that is being selected.
    fn foldable(&self, value: Self::Value) -> Option<Self::Inst>;
    fn meets(&self, requirement: Requirement) -> bool;
    /// A new value, to join two instructions of one pattern.
    fn temporary(&mut self, ty: ValueType) -> Self::Value;
    /// Receives the instructions of the chosen rule in order; the operands are outputs, inputs, then modifiers.
    fn emit(&mut self, rule: Rule, opcode: Opcode, operands: &[Operand<Self::Value>]);

    /// Adds the next operands to those that [`emit`](Self::emit) will receive. The rule is certain by now, so a
    /// backend that is in a hurry may write them to their final place instead.
    fn gather(&mut self, run: Run<Self::Inst, Self::Value>, gathered: &mut Vec<Operand<Self::Value>>) {
        match run {
            Run::Results(inst) => gathered.extend(self.results(inst).map(Operand::Output)),
            Run::Registers(inst, range) => {
                gathered.extend(self.operands(inst)[range].iter().copied().map(Operand::Register))
            }
            Run::Sources(inst, range) => {
                gathered.extend(self.operands(inst)[range].iter().copied().map(Operand::Source))
            }
            Run::One(operand) => gathered.push(operand),
        }
    }
}

/// Neighbouring operands of a machine instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Run<I, V> {
    /// Each result of an instruction, as an [`Operand::Output`].
    Results(I),
    /// These operands of an instruction, each as an [`Operand::Register`].
    Registers(I, std::ops::Range<usize>),
    /// Likewise, each as an [`Operand::Source`].
    Sources(I, std::ops::Range<usize>),
    One(Operand<V>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Node(Node),
    Intrinsic(Intrinsic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand<V> {
    Output(V),
    /// It must be in a register, even if it is a constant.
    Register(V),
    /// It is written as what it is: a register, a constant, a symbol, a label.
    Source(V),
    Number(i64),
    /// The displacement of an address, which complex patterns make.
    Offset(i64),
    Choice(Choice),
}

/// One way to select an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(std::num::NonZeroU32);

/// The last instruction, the requirement, where the choosers start (at 0, if there are none), and the recipe.
pub(super) struct RuleData(u16, u16, u32, Recipe);

/// How a rule finds its operands.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    /// The commonest: the results, so many of the root's operands in registers and so many as sources, and the choices.
    Plain(u8, u8),
    /// Where its actions start.
    Actions(u32),
}

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..RULES.len() as u32).map(Self::new)
    }

    #[inline]
    fn new(index: u32) -> Self {
        Self(std::num::NonZeroU32::MIN.saturating_add(index))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The record that it comes from, with its file and line.
    pub fn origin(self) -> &'static str {
        match RULE_ORIGINS.get(self.index()) {
            "" => Opcode(RULES[self.index()].0).origin(),
            pattern => pattern,
        }
    }

    /// That of its pattern and of all its instructions, but not of their modifiers.
    #[inline]
    pub fn requirement(self) -> Requirement {
        Requirement(RULES[self.index()].1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i64,
    pub greatest: i64,
    pub step: i64,
}

/// Why nothing was selected: the nearest miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    NoPattern,
    /// This operand of the root must be a constant in the range.
    Constant(usize, Range),
    /// A modifier has no spelling for what was asked.
    NoSpelling,
    Unmet(Requirement),
}

/// Why one rule does not match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Types,
    /// An operand comes from no instruction that [`Selector::foldable`] gives.
    NotFoldable,
    /// It comes from another operation than the pattern has there.
    OtherOperation,
    /// An operand is not a constant in this range.
    Constant(Range),
    /// Two operands of one name differ.
    Different,
    /// A code block says no.
    Code,
    /// The pattern matches, but the processor or a modifier does not suit it.
    Lacks(Miss),
}

/// The code blocks of the description, by number.
pub trait Hooks: Selector {
    fn on_node(&self, hook: u16, node: Self::Inst) -> usize;
    fn on_value(&self, hook: u16, value: Self::Value) -> bool;
    fn transform(&self, hook: u16, imm: i64) -> i64;
    fn complex(&self, hook: u16, value: Self::Value, out: &mut Vec<Operand<Self::Value>>);
}

/// A matched node, of which 0 is the root, and one of its operands.
#[derive(Clone, Copy)]
pub(super) struct At(u8, u8);

#[derive(Clone, Copy)]
pub(super) enum Test {
    /// A node, its results, its operands, and whether it may have more.
    Arity(u8, u8, u8, bool),
    /// The first, the count, and the set of types.
    Results(u8, u8, u16),
    Operands(At, u8, u16),
    /// The operand, the node that it becomes, and its operation.
    Fold(At, u8, u16),
    Constant(At, u16),
    Same(At, At),
    Node(u8, u16),
    Value(At, u16),
    Complex(At, u16),
    Accept(u16),
    End,
}

/// Finds the spelling of a modifier, or refuses the rule.
#[derive(Clone, Copy)]
pub(super) enum Chooser {
    Choice(u16),
    Chosen(At, u16),
    /// The first choice, how many there are, and the hook.
    Computed(u16, u16, u16),
    End,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Results,
    DefineTemporary(ValueType),
    UseTemporary(u8),
    Registers(At, u8),
    Sources(At, u8),
    Rest(At),
    Literal(u16),
    Transform(At, u16),
    Complex(At, u16),
    /// The first, and the count, of what the rule's choosers found.
    Choices(u16, u8),
    Emit(u16),
    End,
}

fn operation_number(operation: Operation) -> usize {
    match operation {
        Operation::Node(node) => node as usize,
        Operation::Intrinsic(intrinsic) => NODE_COUNT + usize::from(intrinsic.0),
    }
}

/// What [`select`] keeps from one instruction to the next.
pub struct Scratch<V> {
    operands: Vec<Operand<V>>,
    choices: Vec<Choice>,
    /// What the last complex pattern gave.
    parts: Vec<Operand<V>>,
    /// For shapes that were met lately. It saves the PTX backend 5% of all its instructions.
    shortcuts: [Shortcut; 1 << Shape::HASH_BITS],
}

#[derive(Clone, Copy)]
struct Shortcut {
    shape: Shape,
    /// The first step that the shape does not decide, and the rule if that step accepts one.
    step: u32,
    rule: Option<Rule>,
}

impl<V> Default for Scratch<V> {
    fn default() -> Self {
        let shortcuts = [Shortcut { shape: Shape(0), step: 0, rule: None }; 1 << Shape::HASH_BITS];
        Self { operands: Vec::new(), choices: Vec::new(), parts: Vec::new(), shortcuts }
    }
}

/// An operation, its numbers of results and operands, and the types of its first result and first three operands.
/// Most tests ask no more than that, so their outcomes are remembered.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape(u64);

impl Shape {
    const HASH_BITS: u32 = 8;

    #[inline]
    fn of<S: Selector>(cx: &S, inst: S::Inst, operation: usize) -> Self {
        let (mut results, operands) = (cx.results(inst), cx.operands(inst));
        let ty = |value: S::Value| cx.value_type(value).map_or(ValueType::ALL.len() as u8, |ty| ty as u8) as u64;
        let head = (operation as u64 + 1) << 16 | (results.len().min(255) << 8 | operands.len().min(255)) as u64;
        let operand = |index: usize| operands.get(index).map_or(0, |&it| ty(it));
        let types = results.next().map_or(0, ty) << 24 | operand(0) << 16 | operand(1) << 8 | operand(2);
        Self(head << 32 | types)
    }

    fn decides(test: Test) -> bool {
        matches!(test, Test::Arity(0, ..=254, ..=254, _) | Test::Results(0, 1, _) | Test::Operands(At(0, ..3), 1, _))
    }

    fn hash(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::HASH_BITS)) as usize
    }
}

/// Emits the first rule that matches `inst` and whose requirements are met.
#[inline]
pub fn select<S: Hooks>(cx: &mut S, inst: S::Inst, scratch: &mut Scratch<S::Value>) -> Result<Rule, Miss> {
    let operation = operation_number(cx.operation(inst).ok_or(Miss::NoPattern)?);
    let shape = Shape::of(cx, inst, operation);
    let mut matched = Matched { nodes: [inst; MAX_NODES], parts_of: None, miss: Miss::NoPattern };
    let shortcut = &mut scratch.shortcuts[shape.hash()];
    if shortcut.shape != shape {
        *shortcut = matched.find_shortcut(cx, operation, shape);
    }
    let rule = match *shortcut {
        Shortcut { rule: Some(rule), .. } if matched.admits(cx, rule, &mut scratch.choices) => rule,
        Shortcut { step, .. } => matched.search(cx, operation, step, scratch).ok_or(matched.miss)?,
    };
    let RuleData(opcode, _, _, recipe) = RULES[rule.index()];
    let out = &mut scratch.operands;
    match recipe {
        Recipe::Plain(registers, sources) => {
            cx.gather(Run::Results(inst), out);
            if registers > 0 {
                cx.gather(Run::Registers(inst, span(0, registers)), out);
            }
            cx.gather(Run::Sources(inst, span(registers.into(), sources)), out);
            scratch.choices.iter().for_each(|&it| cx.gather(Run::One(Operand::Choice(it)), out));
        }
        Recipe::Actions(start) => matched.act(cx, rule, start, scratch),
    }
    cx.emit(rule, Opcode(opcode), &scratch.operands);
    scratch.operands.clear();
    Ok(rule)
}

/// Why a rule does not match `inst`, or `Ok` if it does; `None` if it is for another operation or for other types.
pub fn try_rule<S: Hooks>(cx: &S, inst: S::Inst, rule: Rule) -> Option<Result<(), Refusal>> {
    let operation = operation_number(cx.operation(inst)?);
    let program = &STEPS[PROGRAM_STARTS[operation] as usize..];
    let mut steps = program.iter().take_while(|(test, _)| !matches!(test, Test::End));
    let end = steps.position(|(test, _)| accepted(operation, test) == Some(rule))?;
    let mut matched = Matched { nodes: [inst; MAX_NODES], parts_of: None, miss: Miss::NoPattern };
    // A test is one of the rule's if its failure would skip the rule.
    let mut tests = program[..end].iter().enumerate().filter(|&(step, &(_, skip))| step + usize::from(skip) >= end);
    let mut parts = Vec::new();
    let Some((_, &(failed, _))) = tests.find(|(_, (test, _))| !matched.passes(cx, test, &mut parts)) else {
        let is_admitted = matched.admits(cx, rule, &mut Vec::new());
        return Some(if is_admitted { Ok(()) } else { Err(Refusal::Lacks(matched.miss)) });
    };
    Some(Err(match failed {
        Test::Arity(0, ..) | Test::Results(..) | Test::Accept(_) | Test::End => return None,
        Test::Arity(..) | Test::Operands(..) => Refusal::Types,
        Test::Fold(at, ..) if cx.foldable(matched.value(cx, at)).is_none() => Refusal::NotFoldable,
        Test::Fold(..) => Refusal::OtherOperation,
        Test::Constant(_, range) => Refusal::Constant(RANGES[usize::from(range)]),
        Test::Same(..) => Refusal::Different,
        Test::Node(..) | Test::Value(..) | Test::Complex(..) => Refusal::Code,
    }))
}

#[inline]
fn span(first: u16, count: u8) -> std::ops::Range<usize> {
    usize::from(first)..usize::from(first) + usize::from(count)
}

#[inline]
fn accepted(operation: usize, test: &Test) -> Option<Rule> {
    if let Test::Accept(index) = *test { Some(Rule::new(FIRST_RULES[operation] + u32::from(index))) } else { None }
}

struct Matched<S: Selector> {
    nodes: [S::Inst; MAX_NODES],
    /// The hook and the value that [`Scratch::parts`] came from.
    parts_of: Option<(u16, S::Value)>,
    miss: Miss,
}

impl<S: Hooks> Matched<S> {
    #[inline]
    fn values<'c>(&self, cx: &'c S, at: At) -> &'c [S::Value] {
        &cx.operands(self.nodes[usize::from(at.0)])[at.1.into()..]
    }

    #[inline]
    fn value(&self, cx: &S, at: At) -> S::Value {
        self.values(cx, at)[0]
    }

    #[inline(never)]
    fn find_shortcut(&self, cx: &S, operation: usize, shape: Shape) -> Shortcut {
        let mut step = PROGRAM_STARTS[operation];
        loop {
            let (test, skip) = &STEPS[step as usize];
            if !Shape::decides(*test) {
                return Shortcut { shape, step, rule: accepted(operation, test) };
            }
            step += 1 + if self.has_types(cx, test) { 0 } else { u32::from(*skip) };
        }
    }

    /// Runs the operation's program from a step.
    #[inline(never)]
    fn search(&mut self, cx: &S, operation: usize, mut step: u32, scratch: &mut Scratch<S::Value>) -> Option<Rule> {
        loop {
            let (test, skip) = &STEPS[step as usize];
            match accepted(operation, test) {
                Some(rule) if self.admits(cx, rule, &mut scratch.choices) => return Some(rule),
                Some(_) => {}
                None if matches!(test, Test::End) => return None,
                None if self.passes(cx, test, &mut scratch.parts) => {}
                None => step += u32::from(*skip),
            }
            step += 1;
        }
    }

    #[inline(never)]
    fn has_types(&self, cx: &S, test: &Test) -> bool {
        let is_in = |set: u16, value: S::Value| {
            cx.value_type(value).is_some_and(|ty| TYPE_SETS[usize::from(set)] & ty.mask() != 0)
        };
        match *test {
            Test::Arity(node, results, operands, variadic) => {
                let node = self.nodes[usize::from(node)];
                let (found, wanted) = (cx.operands(node).len(), usize::from(operands));
                cx.results(node).len() == usize::from(results) && (found == wanted || (variadic && found > wanted))
            }
            Test::Results(first, count, set) => {
                cx.results(self.nodes[0]).skip(first.into()).take(count.into()).all(|it| is_in(set, it))
            }
            Test::Operands(at, count, set) => self.values(cx, at)[..count.into()].iter().all(|&it| is_in(set, it)),
            _ => false,
        }
    }

    #[inline]
    fn passes(&mut self, cx: &S, test: &Test, parts: &mut Vec<Operand<S::Value>>) -> bool {
        match *test {
            Test::Arity(..) | Test::Results(..) | Test::Operands(..) => self.has_types(cx, test),
            Test::Fold(at, into, operation) => cx.foldable(self.value(cx, at)).is_some_and(|inst| {
                self.nodes[usize::from(into)] = inst;
                cx.operation(inst).map(operation_number) == Some(operation.into())
            }),
            Test::Constant(at, range) => {
                let range = RANGES[usize::from(range)];
                let in_step = |imm: i64| range.step == 1 || imm.abs_diff(range.least).is_multiple_of(range.step as u64);
                let fits = cx
                    .constant(self.value(cx, at))
                    .is_some_and(|imm| (range.least..=range.greatest).contains(&imm) && in_step(imm));
                if !fits && at.0 == 0 {
                    self.missed_constant(at.1.into(), range);
                }
                fits
            }
            Test::Same(a, b) => self.value(cx, a) == self.value(cx, b),
            Test::Node(node, hook) => cx.on_node(hook, self.nodes[usize::from(node)]) != 0,
            Test::Value(at, hook) => cx.on_value(hook, self.value(cx, at)),
            Test::Complex(at, hook) => {
                self.find_parts(cx, at, hook, parts);
                !parts.is_empty()
            }
            Test::Accept(_) | Test::End => false,
        }
    }

    /// A complex pattern is asked once, for its test and its action.
    #[inline]
    fn find_parts(&mut self, cx: &S, at: At, hook: u16, parts: &mut Vec<Operand<S::Value>>) {
        let value = self.value(cx, at);
        if self.parts_of.replace((hook, value)) != Some((hook, value)) {
            parts.clear();
            cx.complex(hook, value, parts);
        }
    }

    /// Keeps the miss of the rule that got furthest, and joins the ranges that several rules offer there.
    fn missed_constant(&mut self, operand: usize, range: Range) {
        self.miss = match self.miss {
            Miss::Constant(known, other) if known == operand => Miss::Constant(
                operand,
                Range { least: range.least.min(other.least), greatest: range.greatest.max(other.greatest), ..range },
            ),
            Miss::Constant(known, _) if known > operand => return,
            Miss::NoPattern | Miss::Constant(..) => Miss::Constant(operand, range),
            Miss::NoSpelling | Miss::Unmet(_) => return,
        };
    }

    #[inline]
    fn constant(&self, cx: &S, at: At) -> i64 {
        cx.constant(self.value(cx, at)).unwrap_or_default()
    }

    /// Asks all that may still refuse a rule, so that nothing has to be undone, and keeps the reason.
    #[inline]
    fn admits(&mut self, cx: &S, rule: Rule, choices: &mut Vec<Choice>) -> bool {
        choices.clear();
        let first = RULES[rule.index()].2;
        self.meets(cx, rule.requirement()) && (first == 0 || self.choose(cx, first, choices))
    }

    #[inline]
    fn meets(&mut self, cx: &S, requirement: Requirement) -> bool {
        let is_met = cx.meets(requirement);
        if !is_met {
            self.miss = Miss::Unmet(requirement);
        }
        is_met
    }

    #[inline(never)]
    fn choose(&mut self, cx: &S, first: u32, choices: &mut Vec<Choice>) -> bool {
        for chooser in &CHOOSERS[first as usize..] {
            let choice = match *chooser {
                Chooser::Computed(first, count, hook) => {
                    let index = cx.on_node(hook, self.nodes[0]);
                    (index < count.into()).then(|| Choice(first + index as u16))
                }
                Chooser::Choice(choice) => Some(Choice(choice)),
                Chooser::Chosen(at, first) => Some(Choice(first + self.constant(cx, at) as u16)),
                Chooser::End => break,
            };
            let Some((choice, requirement)) = choice.zip(choice.and_then(Choice::requirement)) else {
                self.miss = Miss::NoSpelling;
                return false;
            };
            if !self.meets(cx, requirement) {
                return false;
            }
            choices.push(choice);
        }
        true
    }

    /// Emits a rule's nested instructions, and gathers the operands of its last.
    #[inline(never)]
    fn act(&mut self, cx: &mut S, rule: Rule, start: u32, scratch: &mut Scratch<S::Value>) {
        let Scratch { operands: out, choices, parts, .. } = scratch;
        let (mut temporaries, mut nested) = ([None; MAX_NESTED], 0);
        for action in &ACTIONS[start as usize..] {
            let node = |at: At| self.nodes[usize::from(at.0)];
            match *action {
                Action::Results => cx.gather(Run::Results(self.nodes[0]), out),
                Action::Registers(at, count) => cx.gather(Run::Registers(node(at), span(at.1.into(), count)), out),
                Action::Sources(at, count) => cx.gather(Run::Sources(node(at), span(at.1.into(), count)), out),
                Action::Rest(at) => {
                    for index in at.1.into()..cx.operands(node(at)).len() {
                        gather_one(cx, Operand::Source(cx.operands(node(at))[index]), out);
                    }
                }
                Action::DefineTemporary(ty) => {
                    let temporary = *temporaries[nested].insert(cx.temporary(ty));
                    gather_one(cx, Operand::Output(temporary), out);
                }
                Action::UseTemporary(index) => temporaries[usize::from(index)]
                    .into_iter()
                    .for_each(|it| gather_one(cx, Operand::Register(it), out)),
                Action::Literal(range) => gather_one(cx, Operand::Number(RANGES[usize::from(range)].least), out),
                Action::Transform(at, hook) => {
                    gather_one(cx, Operand::Number(cx.transform(hook, self.constant(cx, at))), out)
                }
                Action::Complex(at, hook) => {
                    self.find_parts(cx, at, hook, parts);
                    parts.iter().for_each(|&part| cx.gather(Run::One(part), out));
                }
                Action::Choices(first, count) => {
                    choices[span(first, count)].iter().for_each(|&it| cx.gather(Run::One(Operand::Choice(it)), out))
                }
                Action::Emit(opcode) => {
                    cx.emit(rule, Opcode(opcode), out);
                    out.clear();
                    nested += 1;
                }
                Action::End => break,
            }
        }
    }
}

/// One copy of the backend's code serves all the rarer actions.
#[inline(never)]
fn gather_one<S: Selector>(cx: &mut S, operand: Operand<S::Value>, gathered: &mut Vec<Operand<S::Value>>) {
    cx.gather(Run::One(operand), gathered);
}
