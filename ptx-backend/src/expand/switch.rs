//! Turns each `switch` into a search tree whose leaves are comparisons, tests of a bit, and jump tables.

use ptx_ir::{Block, Cursor, Flags, Function, Inst, IntCond, Op, OpKind, Type, Value};

use crate::env::Env;
use crate::target::Requirement;

/// Fewer runs of cases than this are compared one by one.
const LEAST_TABLE_RUNS: usize = 4;
/// A table has at most this many entries for each run.
const MAX_ENTRIES_PER_RUN: u64 = 10;

/// The cases from `first` to `last`, as signed numbers.
#[derive(Clone, Copy)]
struct Run {
    first: i64,
    last: i64,
    target: Block,
}

/// An edge to `target` that left `from`, and now leaves `via`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    target: Block,
    from: Block,
    via: Block,
}

struct Tree<'t> {
    at: Cursor<'t>,
    value: Value,
    default: Block,
    flags: Flags,
    /// The percentage of a table's entries that must be cases.
    least_density: u8,
    from: Block,
    edges: &'t mut Vec<Edge>,
}

/// Whether there was any.
pub(crate) fn run(func: &mut Function, env: &Env) -> bool {
    let switch_of = |func: &Function, block: Block| func.last(block).filter(|&inst| func.op(inst) == Op::Switch);
    if !func.may_have(&[OpKind::Switch]) || !func.layout.iter().any(|&block| switch_of(func, block).is_some()) {
        return false;
    }
    let has_tables = env.target.meets_freely(Requirement::HAS_JUMP_TABLES);
    let least_density = if has_tables { env.options.jump_table_density.unwrap_or(0) } else { u8::MAX };
    let mut edges = Vec::new();
    for block in std::mem::take(&mut func.layout) {
        func.layout.push(block);
        if let Some(switch) = switch_of(func, block) {
            lower(func, block, switch, least_density, &mut edges);
        }
    }
    edges.sort_unstable();
    edges.dedup();
    edges.chunk_by(|a, b| a.target == b.target).for_each(|edges| update_phis(func, edges));
    true
}

fn lower(func: &mut Function, block: Block, switch: Inst, least_density: u8, edges: &mut Vec<Edge>) {
    let (value, default, flags) = (func.arg(switch, 0), func.targets(switch)[0], func.flags(switch));
    let cases = func.args(switch).iter().copied().zip(func.targets(switch).iter().copied()).skip(1);
    let cases: Vec<(Value, Block)> = cases.filter(|&(_, target)| target != default).collect();
    let origin = func.insts[switch].origin;
    func.remove(switch);
    let mut tree =
        Tree { at: Cursor::at_end(func, block, origin), value, default, flags, least_density, from: block, edges };

    if tree.at.ty(value).bits() > 64 {
        for (case, target) in cases {
            let equal = tree.at.icmp(IntCond::Eq, value, case);
            tree.leave_if(equal, target);
        }
        return tree.jump_to_default();
    }
    let run = |&(case, target): &(Value, Block)| tree.at.signed(case).map(|first| Run { first, last: first, target });
    let mut runs: Vec<Run> = cases.iter().filter_map(run).collect();
    runs.sort_by_cached_key(|run| run.first);
    runs.dedup_by(|next, run| {
        let adjoins = next.target == run.target && run.last + 1 == next.first;
        run.last = if adjoins { next.last } else { run.last };
        adjoins
    });
    tree.search(&runs);
}

impl Tree<'_> {
    /// Recurses to a depth that is the logarithm of the number of cases.
    fn search(&mut self, runs: &[Run]) {
        if runs.len() < LEAST_TABLE_RUNS {
            return self.compare_each(runs);
        }
        let (first, last) = (runs[0].first, runs[runs.len() - 1].last);
        let cases = || runs.iter().map(|run| run.last.abs_diff(run.first) + 1).sum::<u64>();
        let span = last.abs_diff(first);
        if span < 64 && runs.iter().all(|run| run.target == runs[0].target) {
            return self.test_bit(runs, first, last);
        }
        if span < MAX_ENTRIES_PER_RUN * runs.len() as u64 && 100 * cases() >= u64::from(self.least_density) * (span + 1)
        {
            return self.jump_through_table(runs, first, last);
        }
        let (lower, upper) = runs.split_at(runs.len() / 2);
        let pivot = self.constant(upper[0].first);
        let (is_lower, blocks) =
            (self.at.icmp(IntCond::Slt, self.value, pivot), [self.at.add_block(), self.at.add_block()]);
        self.at.branch(is_lower, blocks[0], blocks[1]);
        for (block, half) in blocks.into_iter().zip([lower, upper]) {
            self.enter(block);
            self.search(half);
        }
    }

    fn compare_each(&mut self, runs: &[Run]) {
        let Some((last, earlier)) = runs.split_last() else { return self.jump_to_default() };
        for run in earlier {
            let matches = self.matches(run);
            self.leave_if(matches, run.target);
        }
        let matches = self.matches(last);
        self.leave(Op::Branch, &[matches], &[last.target, self.default], &[last.target, self.default]);
    }

    fn matches(&mut self, run: &Run) -> Value {
        if run.first == run.last {
            let only = self.constant(run.first);
            return self.at.icmp(IntCond::Eq, self.value, only);
        }
        let (index, greatest) = (self.index_from(run.first), self.constant(run.last.wrapping_sub(run.first)));
        self.at.icmp(IntCond::Ule, index, greatest)
    }

    /// For cases that all lead to one block.
    fn test_bit(&mut self, runs: &[Run], first: i64, last: i64) {
        let index = self.index_within(first, last);
        let cases = runs.iter().flat_map(|run| run.first..=run.last).map(|case| 1 << (case - first)).sum();
        let ty = if last - first < 32 { Type::I32 } else { Type::I64 };
        let (cases, index) = (self.at.int(ty, cases), self.at.resize(index, ty, false));
        let shifted = self.at.binary(Op::LShr, cases, index);
        let (is_case, targets) = (self.at.test_bits(shifted, 1), [runs[0].target, self.default]);
        self.leave(Op::Branch, &[is_case], &targets, &targets);
    }

    /// Leaves for the default unless the value lies between the two.
    fn index_within(&mut self, first: i64, last: i64) -> Value {
        let (index, greatest) = (self.index_from(first), self.constant(last - first));
        let is_outside = self.at.icmp(IntCond::Ugt, index, greatest);
        self.leave_if(is_outside, self.default);
        index
    }

    fn jump_through_table(&mut self, runs: &[Run], first: i64, last: i64) {
        let index = self.index_within(first, last);
        let mut table = vec![self.default; (last - first) as usize + 1];
        for run in runs {
            table[(run.first - first) as usize..=(run.last - first) as usize].fill(run.target);
        }
        let index = self.at.resize(index, Type::I32, false);
        self.leave(Op::JumpTable(table.len() as u32), &[index], &table, &table);
    }

    fn constant(&mut self, value: i64) -> Value {
        let ty = self.at.ty(self.value);
        self.at.int(ty, value as u64)
    }

    fn index_from(&mut self, first: i64) -> Value {
        let offset = self.constant(first.wrapping_neg());
        if first == 0 { self.value } else { self.at.binary(Op::Add, self.value, offset) }
    }

    fn enter(&mut self, block: Block) {
        self.at.layout.push(block);
        self.at.block = block;
    }

    fn jump_to_default(&mut self) {
        self.leave(Op::Jump, &[], &[self.default], &[self.default]);
    }

    /// Goes on in a new block if the condition fails.
    fn leave_if(&mut self, condition: Value, target: Block) {
        let rest = self.at.add_block();
        self.leave(Op::Branch, &[condition], &[target, rest], &[target]);
        self.enter(rest);
    }

    /// Ends the current block; `exits` are those of its targets that lie outside the tree.
    fn leave(&mut self, op: Op, args: &[Value], targets: &[Block], exits: &[Block]) {
        let terminator = self.at.with_targets(op, args, &[], targets);
        self.at.insts[terminator].flags = self.flags;
        self.edges.extend(exits.iter().map(|&target| Edge { target, from: self.from, via: self.at.block }));
    }
}

/// `edges` are sorted, and have one target.
fn update_phis(func: &mut Function, edges: &[Edge]) {
    for phi in func.phis(edges[0].target).collect::<Vec<Inst>>() {
        let mut incoming: Vec<(Value, Block)> = Vec::new();
        for (&value, &pred) in func.args(phi).iter().zip(func.targets(phi)) {
            let moved =
                &edges[edges.partition_point(|edge| edge.from < pred)..edges.partition_point(|edge| edge.from <= pred)];
            incoming.extend(
                moved.iter().map(|edge| edge.via).chain(moved.is_empty().then_some(pred)).map(|via| (value, via)),
            );
        }
        let (values, preds): (Vec<Value>, Vec<Block>) = incoming.into_iter().unzip();
        func.set_args(phi, &values);
        func.set_targets(phi, &preds);
    }
}
