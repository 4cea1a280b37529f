//! The generated Rust is what was proved: each rule fires on its own pattern, and gives what that gives.
//!
//! Both sides are evaluated on edge values, with the meanings that `verify-rules` compares with the solver's. The facts
//! that a rule asks for are true of those values, and as often loose as exact.

use fastrand::Rng;
use ptx_ir::{Bits, Cursor, Def, Entity, Flags, Function, Inst, Op, Origin, Symbol, Type, Value};
use rustc_hash::FxHashMap;
use tdgen::rules::{RuleSet, Tree};

use super::{Operands, Rewriter, Rule, Run, Search, run_expansion, run_rewrite};
use crate::options::Options;

/// For each choice of types. A rule that has not fired by then gets more.
const SAMPLES: usize = 40;
const MOST_ROUNDS: usize = 300;

#[test]
fn every_rule_fires_and_keeps_the_value() {
    let records = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root()).unwrap();
    let (rules, options, mut dice) = (RuleSet::new(&records).unwrap(), Options::new("sm_80"), Rng::with_seed(0));
    assert_eq!(rules.claims().count(), Rule::all().count());
    let mut idle = Vec::new();
    for (claim, rule) in rules.claims().zip(Rule::all()) {
        let patterns: Vec<&Tree> = claim.instances.iter().map(|it| &it.pattern).filter(|it| fits_a_word(it)).collect();
        let mut round = || {
            let samples = patterns.iter().flat_map(|&pattern| std::iter::repeat_n(pattern, SAMPLES));
            samples.filter(|pattern| try_once(rule, pattern, &options, &mut dice)).count()
        };
        if !patterns.is_empty() && !(0..MOST_ROUNDS).any(|_| round() > 0) {
            idle.push(claim.origin);
        }
    }
    assert!(idle.is_empty(), "these never fired:\n{}", idle.join("\n"));
}

/// Wider numbers are tested by running them, in `tests/differential`.
fn fits_a_word(tree: &Tree) -> bool {
    Type::from_short_name(tree.ty).is_some_and(|ty| ty.bits() <= 64) && tree.operands.iter().all(fits_a_word)
}

/// Whether the rule fired.
fn try_once(rule: Rule, pattern: &Tree, options: &Options, dice: &mut Rng) -> bool {
    let mut func = Function::new(Symbol::new(0));
    let block = func.add_block();
    let at = Cursor::at_end(&mut func, block, Origin::default());
    let (arguments, leaves, constants) = Default::default();
    let mut sample = Sample { at, options, looseness: dice.u64(..) & dice.u64(..), arguments, leaves, constants };
    sample.looseness >>= [63, 56, 40][dice.usize(..3)];
    let root = sample.build(pattern, dice);
    let Some(inst) = sample.at.producer(root) else { return false };
    let (op, args) = (sample.at.op(inst), Operands::typed(&mut sample.at, inst).expect("its types are those of rules"));
    let Some(Ok(result)) = sample.try_rule(rule, op, root, args.values) else { return false };
    sample.compare(rule, root, result, false);

    let mut is_found = false;
    for search in [Search::Early, Search::Expansion, Search::Late] {
        if let Some((first, result)) = sample.search(search, op, root, args) {
            sample.compare(first, root, result, search == Search::Late);
            is_found = true;
        }
    }
    assert!(is_found, "{} matches, but no search finds a rule", rule.origin());
    true
}

#[derive(Clone, Copy, Debug)]
struct Outcome {
    bits: Bits,
    is_poison: bool,
}

struct Sample<'s> {
    at: Cursor<'s>,
    options: &'s Options,
    /// By how much the facts fall short of the truth.
    looseness: u64,
    arguments: Vec<Outcome>,
    leaves: FxHashMap<&'s str, Value>,
    constants: Vec<u64>,
}

impl<'s> Sample<'s> {
    fn build(&mut self, tree: &'s Tree, dice: &mut Rng) -> Value {
        let ty = Type::from_short_name(tree.ty).expect("it fits a word");
        if let Some(op) = Op::from_node_name(&tree.head) {
            let args: Vec<Value> = tree.operands.iter().map(|operand| self.build(operand, dice)).collect();
            let flags = tree.flags.iter().map(|name| Flags::from_name(name).expect("the IR has this flag"));
            return self.operation(op, flags.fold(Flags::NONE, |all, flag| all | flag), args, ty, dice);
        }
        if let Some(number) = tree.head.strip_prefix("(fp_number ") {
            return self.value_of(Bits::float(ty, number.trim_end_matches(')').parse().expect("it is a number")));
        }
        if let Ok(number) = tree.head.parse() {
            return self.number(ty, number);
        }
        if let Some(&known) = self.leaves.get(&*tree.head) {
            return known;
        }
        let bits = self.edge_value(ty, dice);
        let value = if tree.head.starts_with("imm:") {
            self.constants.push(bits.value);
            self.value_of(bits)
        } else {
            self.arguments.push(Outcome { bits, is_poison: dice.u8(..16) == 0 });
            self.at.add_param(ty)
        };
        self.leaves.insert(&tree.head, value);
        value
    }

    /// As the simplifier would leave it, perhaps with more flags and with its operands in the other order.
    fn operation(&mut self, mut op: Op, flags: Flags, mut args: Vec<Value>, ty: Type, dice: &mut Rng) -> Value {
        let constants: Option<Vec<Bits>> = args.iter().map(|&arg| self.constant(arg)).collect();
        if let Some(folded) = constants.and_then(|operands| op.evaluate(&operands, ty)) {
            return self.value_of(folded);
        }
        // A subterm that a pattern has twice is one value.
        let func = &*self.at;
        let is_same = |&it: &Inst| (func.op(it), func.args(it), func.result_type(it)) == (op, &args[..], ty);
        if let Some(earlier) = func.insts_of(self.at.block).find(is_same).filter(|&it| func.flags(it) & flags == flags)
        {
            return func.result(earlier);
        }
        if let Some(mirror) = op.mirror().filter(|_| self.constant(args[1]).is_none())
            && (self.constant(args[0]).is_some() || dice.bool())
        {
            op = mirror;
            args.swap(0, 1);
        }
        let more = [Flags::NSW, Flags::NUW, Flags::EXACT, Flags::DISJOINT, Flags::NNEG, Flags::NNAN, Flags::NINF];
        let flags = more.into_iter().filter(|_| dice.u8(..3) == 0).fold(flags, |all, flag| all | flag);
        self.at.flagged(op, flags, &args, ty)
    }

    /// Guards relate constants to each other and to the width, so some values do too.
    fn edge_value(&self, ty: Type, dice: &mut Rng) -> Bits {
        const FLOATS: [f64; 8] = [0.0, -0.0, 1.0, -2.5, 0.1, 1e-40, f64::INFINITY, f64::NAN];
        let (width, earlier) = (ty.bits(), self.constants.last().copied().unwrap_or(0));
        let near = |value: u64, dice: &mut Rng| value.wrapping_add(dice.u64(..3)).wrapping_sub(1);
        let value = match dice.u8(..8) {
            0..4 if ty.is_float() => return Bits::float(ty, FLOATS[dice.usize(..FLOATS.len())]),
            0 => dice.u64(..=u64::from(width)),
            1 => u64::from(width).wrapping_sub(earlier),
            2 | 3 => near(earlier, dice),
            4 => near(1 << dice.u32(..width), dice),
            5 => near(u64::MAX << dice.u32(..width), dice),
            6 => near(1 << (width - 1), dice),
            _ => dice.u64(..) >> dice.u32(..64),
        };
        Bits::new(ty, value)
    }

    fn evaluate(&self, value: Value) -> Outcome {
        let inst = match self.at.def(value) {
            Def::Param(index) => return self.arguments[index as usize],
            Def::Inst(inst) => inst,
            _ => return Outcome { bits: self.constant(value).expect("it is a number"), is_poison: false },
        };
        let (op, ty) = (self.at.op(inst), self.ty(value));
        let args: Vec<Outcome> = self.at.args(inst).iter().map(|&arg| self.evaluate(arg)).collect();
        let operands: Vec<Bits> = args.iter().map(|arg| arg.bits).collect();
        let settles = |arg: &Outcome| !arg.is_poison && arg.bits.is_true() == (op == Op::Or);
        let inherits = match (op, &args[..]) {
            (Op::Select, [test, yes, no]) => test.is_poison || if test.bits.is_true() { yes } else { no }.is_poison,
            (Op::And | Op::Or, _) if ty == Type::I1 && args.iter().any(settles) => false,
            _ => args.iter().any(|arg| arg.is_poison),
        };
        let types: Vec<Type> = operands.iter().map(|it| it.ty).collect();
        op.check_types(ty, &types).unwrap_or_else(|mismatch| panic!("`{}` is ill typed: {mismatch:?}", op.name()));
        let bits = op.evaluate(&operands, ty).expect("it has a meaning");
        Outcome { bits, is_poison: inherits || op.makes_poison(self.at.flags(inst), &operands, ty) }
    }

    /// A late rule must keep even the bits of what is poison.
    fn compare(&self, rule: Rule, root: Value, result: Value, is_late: bool) {
        let (before, after) = (self.evaluate(root), self.evaluate(result));
        let is_same_float = || {
            let (a, b) = (before.bits.to_f64(), after.bits.to_f64());
            a.is_nan() && b.is_nan() || a == b && self.flags(root).has(Flags::NSZ)
        };
        let is_same = before.bits == after.bits || before.bits.ty.is_float() && is_same_float();
        let is_right = if is_late { is_same } else { before.is_poison || is_same && !after.is_poison };
        let (origin, arguments, constants) = (rule.origin(), &self.arguments, &self.constants);
        assert!(is_right, "{origin} turns {before:x?} into {after:x?}, for {arguments:x?} and {constants:x?}");
    }

    fn signed_bound(&self, value: Value, direction: i128) -> Bits {
        let (bits, most) = (self.evaluate(value).bits, (1 << (self.ty(value).bits() - 1)) - 1);
        let bound = i128::from(bits.signed()) + direction * i128::from(self.looseness);
        Bits::number(bits.ty, bound.clamp(-most - 1, most) as i64)
    }
}

impl<'s> Rewriter<'s> for Sample<'s> {
    const RUN: Run<Self> =
        |cx, rule, root, args| run_rewrite(cx, rule, root, args).or_else(|| run_expansion(cx, rule, root, args));

    fn func(&self) -> &Function {
        &self.at
    }

    fn at(&mut self) -> &mut Cursor<'s> {
        &mut self.at
    }

    fn options(&self) -> &Options {
        self.options
    }

    fn flags(&self, value: Value) -> Flags {
        self.at.producer(value).map_or(Flags::NONE, |inst| self.at.flags(inst))
    }

    fn may_make(&self, _: Op, _: Type, _: Type) -> bool {
        true
    }

    fn make(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        self.at.flagged(op, flags, args, ty)
    }

    fn possible_ones(&self, value: Value) -> Bits {
        Bits::new(self.ty(value), self.evaluate(value).bits.value | self.looseness)
    }

    fn extra_ones(&self, value: Value) -> Bits {
        let bits = self.evaluate(value).bits.value;
        Bits::new(self.ty(value), bits & bits.wrapping_sub(1) | self.looseness)
    }

    fn least(&self, value: Value) -> Bits {
        self.signed_bound(value, -1)
    }

    fn greatest(&self, value: Value) -> Bits {
        self.signed_bound(value, 1)
    }

    fn has_one_use(&mut self, _: Value) -> bool {
        true
    }
}
