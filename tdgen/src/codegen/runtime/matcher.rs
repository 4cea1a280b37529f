// The part of a generated selector that is the same for every target. tdgen copies it, and does not compile it.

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
pub struct Rule(u32);

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..RULE_COUNT).map(Self)
    }

    /// The record that it comes from, with its file and line.
    pub fn origin(self) -> &'static str {
        match RULE_ORIGINS.get(self.0 as usize) {
            "" => Opcode(RULE_OPCODES[self.0 as usize]).origin(),
            pattern => pattern,
        }
    }

    /// That of its pattern and of all its instructions, but not of their modifiers.
    #[inline]
    pub fn requirement(self) -> Requirement {
        Requirement(RULE_REQUIREMENTS[self.0 as usize])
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

/// The code blocks of the description, by number.
pub trait Hooks: Selector {
    fn on_node(&self, hook: u16, node: Self::Inst) -> usize;
    fn on_value(&self, hook: u16, value: Self::Value) -> bool;
    fn transform(&self, hook: u16, imm: i64) -> i64;
    fn complex(&self, hook: u16, value: Self::Value, out: &mut Vec<Operand<Self::Value>>);
}

/// A matched node, of which 0 is the root, and one of its operands.
#[derive(Clone, Copy)]
struct At(u8, u8);

#[derive(Clone, Copy)]
enum Test {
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
    Accept(u16),
    End,
}

#[derive(Clone, Copy)]
enum Action {
    Results,
    DefineTemporary(ValueType),
    UseTemporary(u8),
    Registers(At, u8),
    Sources(At, u8),
    Rest(At),
    Literal(u16),
    Transform(At, u16),
    Complex(At, u16),
    Choice(u16),
    Chosen(At, u16),
    /// The first choice, how many there are, and the hook.
    Computed(u16, u16, u16),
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
    /// Shapes that were met lately, each with the first step that it does not decide.
    shortcuts: [(Shape, u32); 1 << Shape::HASH_BITS],
}

impl<V> Default for Scratch<V> {
    fn default() -> Self {
        Self { operands: Vec::new(), shortcuts: [(Shape(0), 0); 1 << Shape::HASH_BITS] }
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
        let ty = |value: S::Value| cx.value_type(value).map_or(0, |ty| ty as u64 + 1);
        let head = (operation as u64 + 1) << 16 | (results.len().min(255) << 8 | operands.len().min(255)) as u64;
        let types = operands.iter().take(3).fold(results.next().map_or(0, ty), |types, &it| types << 8 | ty(it));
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
pub fn select<S: Hooks>(cx: &mut S, inst: S::Inst, scratch: &mut Scratch<S::Value>) -> Result<Rule, Miss> {
    let operation = operation_number(cx.operation(inst).ok_or(Miss::NoPattern)?);
    let shape = Shape::of(cx, inst, operation);
    let shortcut = &mut scratch.shortcuts[shape.hash()];
    let mut is_deciding = shortcut.0 != shape;
    let mut next = if is_deciding { PROGRAM_STARTS[operation] } else { shortcut.1 };
    let mut matched = Matched { nodes: [inst; MAX_NODES], miss: Miss::NoPattern };
    loop {
        let (test, skip) = STEPS[next as usize];
        if is_deciding {
            (*shortcut, is_deciding) = ((shape, next), Shape::decides(test));
        }
        next += 1;
        match test {
            Test::End => return Err(matched.miss),
            Test::Accept(index) => {
                let rule = Rule(FIRST_RULES[operation] + u32::from(index));
                match matched.apply(cx, rule, &mut scratch.operands) {
                    Ok(()) => return Ok(rule),
                    Err(miss) => matched.miss = miss,
                }
            }
            _ if matched.passes(cx, test) => {}
            _ => next += u32::from(skip),
        }
    }
}

struct Matched<S: Selector> {
    nodes: [S::Inst; MAX_NODES],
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

    #[inline]
    fn passes(&mut self, cx: &S, test: Test) -> bool {
        let is_in = |set: u16, value: S::Value| {
            cx.value_type(value).is_some_and(|ty| TYPE_SETS[usize::from(set)] & ty.mask() != 0)
        };
        match test {
            Test::Arity(node, results, operands, variadic) => {
                let node = self.nodes[usize::from(node)];
                let (found, wanted) = (cx.operands(node).len(), usize::from(operands));
                cx.results(node).len() == results.into() && (found == wanted || (variadic && found > wanted))
            }
            Test::Results(first, count, set) => {
                cx.results(self.nodes[0]).skip(first.into()).take(count.into()).all(|it| is_in(set, it))
            }
            Test::Operands(at, count, set) => self.values(cx, at)[..count.into()].iter().all(|&it| is_in(set, it)),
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
            Test::Accept(_) | Test::End => false,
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

    /// Gathers every operand before it emits anything, since a modifier may still refuse.
    fn apply(&self, cx: &mut S, rule: Rule, out: &mut Vec<Operand<S::Value>>) -> Result<(), Miss> {
        let need = |cx: &S, requirement: Requirement| {
            if cx.meets(requirement) { Ok(()) } else { Err(Miss::Unmet(requirement)) }
        };
        let choose = |cx: &S, choice: Choice| {
            need(cx, choice.requirement().ok_or(Miss::NoSpelling)?).map(|()| Operand::Choice(choice))
        };
        need(cx, rule.requirement())?;
        let constant = |cx: &S, at: At| cx.constant(self.value(cx, at)).unwrap_or_default();
        let (mut temporaries, mut ends, mut nested) = ([None; MAX_NESTED], [(0, 0); MAX_NESTED], 0);
        out.clear();
        for &action in &ACTIONS[RULE_RECIPES[rule.0 as usize] as usize..] {
            match action {
                // The lists are mostly of one item, for which `push` is quicker than `extend`.
                Action::Results => cx.results(self.nodes[0]).for_each(|it| out.push(Operand::Output(it))),
                Action::DefineTemporary(ty) => out.push(Operand::Output(*temporaries[nested].insert(cx.temporary(ty)))),
                Action::UseTemporary(index) => out.extend(temporaries[usize::from(index)].map(Operand::Register)),
                Action::Registers(at, count) => {
                    self.values(cx, at)[..count.into()].iter().for_each(|&it| out.push(Operand::Register(it)))
                }
                Action::Sources(at, count) => {
                    self.values(cx, at)[..count.into()].iter().for_each(|&it| out.push(Operand::Source(it)))
                }
                Action::Rest(at) => out.extend(self.values(cx, at).iter().map(|&it| Operand::Source(it))),
                Action::Literal(range) => out.push(Operand::Number(RANGES[usize::from(range)].least)),
                Action::Transform(at, hook) => out.push(Operand::Number(cx.transform(hook, constant(cx, at)))),
                Action::Complex(at, hook) => cx.complex(hook, self.value(cx, at), out),
                Action::Choice(choice) => out.push(choose(cx, Choice(choice))?),
                Action::Chosen(at, first) => out.push(choose(cx, Choice(first + constant(cx, at) as u16))?),
                Action::Computed(first, count, hook) => {
                    let index = u16::try_from(cx.on_node(hook, self.nodes[0])).ok().filter(|&index| index < count);
                    out.push(choose(cx, Choice(first + index.ok_or(Miss::NoSpelling)?))?);
                }
                Action::Emit(opcode) => {
                    ends[nested] = (opcode, out.len());
                    nested += 1;
                }
                Action::End => break,
            }
        }
        let mut start = 0;
        for &(opcode, end) in &ends[..nested] {
            cx.emit(rule, Opcode(opcode), &out[start..end]);
            start = end;
        }
        cx.emit(rule, Opcode(RULE_OPCODES[rule.0 as usize]), &out[start..]);
        Ok(())
    }
}
