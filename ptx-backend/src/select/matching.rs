//! The bridge to the generated selector: the IR as its patterns see it, and the questions that code blocks ask.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{Access, AccessKind, Def, Effect, Flags, Inst, Op, Ordering, Scope, Space, Type, Value, print};

use super::{Context, Tables};
use crate::machine;
use crate::machine::{MachineFunction, MachineInst};
use crate::options::Division;
use crate::target::{self, Intrinsic, Node, Opcode, Requirement, ValueType};

#[allow(dead_code, unused_imports, reason = "code blocks need not use all that they may")]
mod generated {
    use super::{Access, AccessKind, Context, Flags, Ordering, Scope};
    use crate::target::*;

    include!(concat!(env!("OUT_DIR"), "/selector.rs"));
}

use generated::{Miss, Operand, Operation, Range, Refusal, Rule, Run, Selector};

pub(super) type Matcher = generated::Scratch<Value>;

/// The rules of one record: a pattern has several if it is commutative, or has a fragment with alternatives.
pub(super) type Forms = Vec<Rule>;

/// The patterns with this name, or at this place.
pub(crate) fn patterns_named(name: &str) -> Vec<Forms> {
    let mut rules: Vec<Rule> = Rule::all().filter(|rule| crate::rules::is_named(rule.origin(), name)).collect();
    rules.sort_by_key(|rule| rule.origin());
    rules.chunk_by(|a, b| a.origin() == b.origin()).map(Vec::from).collect()
}

/// An operand that may take instructions to load, which have to wait until all the operands are written.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    /// In the machine function's operands.
    place: u32,
    value: Value,
    needs_register: bool,
}

impl Selector for Context<'_> {
    type Inst = Inst;
    type Value = Value;

    #[inline]
    fn operation(&self, inst: Inst) -> Option<Operation> {
        match self.func.op(inst) {
            Op::Intrinsic(number, _) => Some(Operation::Intrinsic(Intrinsic(number))),
            Op::Return if self.attributes.kernel => Some(Operation::Node(Node::Exit)),
            op => target::node(op).map(Operation::Node),
        }
    }

    #[inline]
    fn operands(&self, inst: Inst) -> &[Value] {
        self.func.args(inst)
    }

    #[inline]
    fn results(&self, inst: Inst) -> impl ExactSizeIterator<Item = Value> {
        self.func.results(inst)
    }

    #[inline]
    fn value_type(&self, value: Value) -> Option<ValueType> {
        self.scratch.values[value].ty
    }

    #[inline]
    fn constant(&self, value: Value) -> Option<i64> {
        let (bits, ty) = (self.func.bits(value)?, self.func.ty(value));
        if ty.is_float() || ty == Type::I1 { Some(bits as i64) } else { self.func.signed(value) }
    }

    #[inline]
    fn foldable(&self, value: Value) -> Option<Inst> {
        let inst = self.func.producer(value).filter(|_| self.scratch.values[value].uses == 1)?;
        (self.func.block_of(inst) == Some(self.block) && self.func.op(inst).effect() == Effect::None).then_some(inst)
    }

    #[inline]
    fn meets(&self, requirement: Requirement) -> bool {
        self.env.target.meets(requirement)
    }

    fn temporary(&mut self, ty: ValueType) -> Value {
        self.new_value(target::ir_type(ty))
    }

    /// Writes each operand to its final place, so `emit` receives none.
    #[inline(always)]
    fn gather(&mut self, run: Run<Inst, Value>, _: &mut Vec<Operand<Value>>) {
        let (func, tables, out) = (&*self.func, &mut *self.scratch, &mut *self.out);
        let operand = match run {
            Run::Results(inst) => return func.results(inst).for_each(|result| tables.write_output(result, out)),
            Run::Registers(inst, range) => return tables.write_inputs(&func.args(inst)[range], true, out),
            Run::Sources(inst, range) => return tables.write_inputs(&func.args(inst)[range], false, out),
            Run::One(Operand::Output(value)) => return tables.write_output(value, out),
            Run::One(Operand::Register(value)) => return tables.write_inputs(&[value], true, out),
            Run::One(Operand::Source(value)) => return tables.write_inputs(&[value], false, out),
            Run::One(Operand::Number(number)) => out.int(number),
            Run::One(Operand::Offset(offset)) => out.offset(offset),
            Run::One(Operand::Choice(choice)) => {
                choice.requirement().into_iter().for_each(|requirement| self.need(requirement));
                machine::Operand::Choice(choice)
            }
        };
        self.out.operands.push(operand);
    }

    #[inline(always)]
    fn emit(&mut self, rule: Rule, opcode: Opcode, _: &[Operand<Value>]) {
        let operands = self.first_operand..self.out.operands.len() as u32;
        if !self.scratch.pending.is_empty() {
            self.load_pending(operands.end);
        }
        self.need(rule.requirement());
        let pattern = self.env.options.explain.then(|| self.out.patterns.push(rule.origin()));
        self.out.insts.push(MachineInst { opcode, is_erased: false, operands, pattern, origin: self.origin });
        self.first_operand = self.out.operands.len() as u32;
    }
}

impl Tables {
    #[inline]
    fn write_output(&self, value: Value, out: &mut MachineFunction) {
        out.operands.push(machine::Operand::Def(self.values[value].reg().expect("each result has a register")));
    }

    #[inline]
    fn write_inputs(&mut self, inputs: &[Value], needs_register: bool, out: &mut MachineFunction) {
        for &value in inputs {
            let facts = &mut self.values[value];
            facts.is_needed = true;
            let operand = facts.operand.filter(|_| !needs_register || facts.reg().is_some()).unwrap_or_else(|| {
                self.pending.push(Pending { place: out.operands.len() as u32, value, needs_register });
                machine::Operand::Int(0)
            });
            out.operands.push(operand);
        }
    }
}

impl Context<'_> {
    #[inline]
    pub(super) fn select_by_pattern(&mut self, inst: Inst, matcher: &mut Matcher) -> Result<()> {
        self.first_operand = self.out.operands.len() as u32;
        let chosen = generated::select(self, inst, matcher);
        if !self.scratch.asked_about.is_empty() {
            self.explain_misses(inst, chosen.ok());
        }
        chosen.map(drop).or_else(|miss| self.report(inst, miss))
    }

    /// Notes why each pattern that `--why-not` names was not chosen, by the form of it that got furthest.
    #[cold]
    fn explain_misses(&mut self, inst: Inst, chosen: Option<Rule>) {
        let mut notes = Vec::new();
        for forms in &self.scratch.asked_about {
            if chosen.is_some_and(|chosen| forms.contains(&chosen)) {
                continue;
            }
            let outcomes = forms.iter().filter_map(|&rule| generated::try_rule(self, inst, rule));
            if let Some((_, reason)) = outcomes.map(|outcome| self.reason(outcome)).max() {
                notes.push((self.origin.pos, format!("not {}: {reason}", forms[0].origin())));
            }
        }
        self.func.notes.append(&mut notes);
    }

    /// With a rank, which is higher for a nearer miss.
    fn reason(&self, outcome: std::result::Result<(), Refusal>) -> (u8, String) {
        match outcome {
            Err(Refusal::Types) => (0, "an operand has another type".into()),
            Err(Refusal::NotFoldable) => {
                (1, "an operand is not from a pure operation of this block with one use".into())
            }
            Err(Refusal::OtherOperation) => (2, "an operand is from another operation".into()),
            Err(Refusal::Constant(range)) => (3, format!("an operand is not {}", describe(range))),
            Err(Refusal::Different) => (3, "two operands of one name differ".into()),
            Err(Refusal::Code) => (4, "a code block says no".into()),
            Err(Refusal::Lacks(Miss::Unmet(needed))) => {
                (5, format!("it needs {}", self.env.target.describe_lack(needed)))
            }
            Err(Refusal::Lacks(_)) => (5, "a modifier has no spelling for it".into()),
            Ok(()) => (6, "another pattern came first".into()),
        }
    }

    /// The instruction's operands stop at `end`. A name that a displacement follows is written as it is.
    #[inline(never)]
    fn load_pending(&mut self, end: u32) {
        for index in 0..self.scratch.pending.len() {
            let Pending { place, value, needs_register } = self.scratch.pending[index];
            let next = self.out.operands[..end as usize].get(place as usize + 1);
            let is_base = !needs_register && next.is_some_and(|&next| self.out.is_offset(next));
            self.out.operands[place as usize] = match self.func.def(value) {
                Def::Address(base, offset) if is_base => self.out.address(base, offset),
                _ => machine::Operand::Use(self.load(value)),
            };
        }
        self.scratch.pending.clear();
    }

    /// For `--explain`, a pattern that matches but for a modifier. The fault may lie in its description.
    fn unspelt(&self, inst: Inst) -> String {
        let lacks_spelling =
            |&rule: &Rule| matches!(generated::try_rule(self, inst, rule), Some(Err(Refusal::Lacks(Miss::NoSpelling))));
        let rule = Rule::all().take_while(|_| self.env.options.explain).find(lacks_spelling);
        rule.map(|rule| format!("; a modifier of {} has no spelling for them", rule.origin())).unwrap_or_default()
    }

    #[cold]
    fn report(&self, inst: Inst, miss: Miss) -> Result<()> {
        let pos = self.origin.pos;
        let list = |types: &mut dyn Iterator<Item = Value>| {
            types.map(|it| self.func.ty(it).to_string()).collect::<Vec<String>>().join(", ")
        };
        let (operands, results) = (list(&mut self.func.args(inst).iter().copied()), list(&mut self.func.results(inst)));
        let name = match self.operation(inst) {
            Some(Operation::Intrinsic(intrinsic)) => format!("`@{}`", intrinsic.name()),
            _ if !operands.is_empty() => format!("`{}` of {operands}", print::name(self.func.op(inst))),
            _ => format!("`{}`", print::name(self.func.op(inst))),
        };
        match miss {
            Miss::Unmet(requirement) => self.env.target.require(requirement, pos, name).map(drop),
            Miss::Constant(index, range) => bail!(pos, "operand {} of {name} must be {}", index + 1, describe(range)),
            Miss::NoSpelling => bail!(pos, "PTX has no form of {name} for these operands{}", self.unspelt(inst)),
            Miss::NoPattern if !matches!(self.func.op(inst), Op::Intrinsic(..)) => {
                bail!(pos, "{name} is not supported")
            }
            Miss::NoPattern => {
                bail!(pos, "{name} is not supported with the operands ({operands}) and the results ({results})")
            }
        }
    }
}

fn describe(range: Range) -> String {
    match range {
        Range { least: i64::MIN, greatest: i64::MAX, .. } => "a constant".into(),
        Range { least, greatest, .. } if least == greatest => format!("the constant {least}"),
        Range { least, greatest, step: 1 } => format!("a constant from {least} to {greatest}"),
        Range { least, greatest, step } => format!("a constant from {least} to {greatest}, in steps of {step}"),
    }
}

/// For code blocks.
impl Context<'_> {
    /// The number of a pointer's address space.
    fn space(&self, pointer: Value) -> u16 {
        self.func.ty(pointer).space().0
    }

    /// The address spaces of an instruction's first operand and of its result.
    fn cast(&self, node: Inst) -> (u16, u16) {
        (self.space(self.func.arg(node, 0)), self.space(self.func.result(node)))
    }

    /// How a load, a store, an atomic operation or a fence accesses memory.
    fn access(&self, node: Inst) -> Access {
        match self.func.op(node) {
            Op::Fence(ordering, scope) => Access { ordering, scope, ..Access::default() },
            op => op.access().unwrap_or_default(),
        }
    }

    /// 0 if it is not atomic, then 1 to 4 for a block, a cluster, the device and the system.
    fn scope(&self, node: Inst) -> usize {
        let access = self.access(node);
        match access.scope {
            _ if access.ordering == Ordering::NotAtomic => 0,
            Scope::Thread | Scope::Block => 1,
            Scope::Cluster => 2,
            Scope::Device => 3,
            Scope::System => 4,
        }
    }

    /// Whether an address may be written as a name: it is one, and points into the name's own space.
    #[inline]
    fn is_symbol(&self, address: Value) -> bool {
        let ptx_ir::Def::Address(base, offset) = self.func.def(address) else { return false };
        let space = self.func.ty(address).space();
        space != Space::GENERIC && space == self.env.home(base) && i32::try_from(offset).is_ok()
    }

    /// A name or a register, and a displacement.
    fn address(&self, address: Value) -> [Operand<Value>; 2] {
        if self.is_symbol(address) {
            return [Operand::Source(address), Operand::Offset(0)];
        }
        let step = |(base, offset): (Value, i32)| {
            let sum = self.func.producer(base).filter(|&inst| self.func.op(inst) == Op::PtrAdd)?;
            let addend = i32::try_from(self.func.signed(self.func.arg(sum, 1))?).ok()?;
            Some((self.func.arg(sum, 0), offset.checked_add(addend)?))
        };
        // A few steps are enough, and keep a long chain of additions linear.
        let (base, offset) =
            std::iter::successors(Some((address, 0)), |&it| step(it)).take(4).last().unwrap_or((address, 0));
        [Operand::Register(base), Operand::Offset(offset.into())]
    }

    fn flushes_f32(&self) -> bool {
        self.attributes.flush_f32
    }

    fn may_contract(&self, node: Inst) -> bool {
        self.env.may_contract(self.func, node)
    }

    /// Whether a product of vectors may be fused with any sum of vectors in the function.
    fn may_always_fuse(&self, product: Inst) -> bool {
        let func = &*self.func;
        let is_strict_sum = |inst: Inst| {
            matches!(func.op(inst), Op::FAdd | Op::FSub)
                && func.result_type(inst).is_vector()
                && !self.may_contract(inst)
        };
        self.may_contract(product) && !self.has_strict_sum.get_or_init(|| func.all_insts().any(is_strict_sum))
    }

    /// Whether the kernel soon ends, and until then does nothing that could add a vector to another.
    fn precedes_no_sum(&self, node: Inst) -> bool {
        const HORIZON: usize = 64;
        let func = &*self.func;
        let after =
            |&inst: &Inst| if func.op(inst) == Op::Jump { func.first(func.targets(inst)[0]) } else { func.next(inst) };
        for inst in std::iter::successors(func.next(node), after).take(HORIZON) {
            match func.op(inst) {
                Op::Return => return self.attributes.kernel,
                Op::FAdd | Op::FSub | Op::Fma if func.result_type(inst).is_vector() => return false,
                Op::Call(_) | Op::Asm(..) => return false,
                _ => {}
            }
        }
        false
    }

    fn may_approximate(&self, node: Inst) -> bool {
        self.func.flags(node).has(Flags::AFN) || self.attributes.unsafe_math
    }

    /// 0 for approximate, 1 for approximate over the full range, 2 for exact.
    fn division_precision(&self, node: Inst) -> usize {
        let default = if self.may_approximate(node) { Division::Approximate } else { Division::Exact };
        self.env.options.division.unwrap_or(default) as usize
    }

    fn may_approximate_sqrt(&self, node: Inst) -> bool {
        self.env.options.exact_sqrt.map_or(self.may_approximate(node), |exact| !exact)
    }
}
