//! The passes over a function, in their order.
//!
//! Within a stage, the first pass that has something to wait for runs next. So what a pass uncovers is cleaned up
//! before the list goes on, and a function that needs little gets little. Each pass has a limit on its runs.

use ptx_ir::fault::Result;

use super::job::Job;
use crate::abi;
use crate::expand::{legalize, switch};
use crate::optimize::inline::Round;
use crate::optimize::loops::{
    bounds, carry, converge, counters, hoist, indices, partial, peel, reduce, regroup, rotate, shape, signs, spent,
    unroll, unswitch,
};
use crate::optimize::memory::{align, arms, copies, forward, gather, offsets};
use crate::optimize::{
    Changes, branches, cases, checksums, contract, divide, edges, flags, frame, layout, lookup, narrow, products,
    promote, recursion, simplify, sink, spaces, speculate, strides, tails, thread, vectorize,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Callees come before their callers. In the later stages functions are independent.
    Optimize,
    Convention,
    Machine,
    Legal,
}

/// What a function must have for a pass to be of use. Most are small and lack it, and are spared the call.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Nothing,
    Branches,
    Loops,
    /// Accesses beyond those that pass its own parameters and results.
    Memory,
    /// Accesses, and `noalias` parameters that inlining would lose.
    Promises,
}

pub(crate) struct Pass {
    pub(super) stage: Stage,
    pub name: &'static str,
    /// The least level of optimisation at which it runs.
    pub level: u8,
    pub(super) needs: Need,
    pub waits_for: Changes,
    pub most_runs: u8,
    pub(super) run: fn(&mut Job) -> Result<Changes>,
}

/// Each row is a name, a level, what it needs, what it waits for, the most runs, and the pass.
macro_rules! passes {
    ($($stage:ident { $($name:literal, $level:literal, $needs:ident, $($change:ident)|+, $runs:literal, $run:expr;)* })*) => {
        &[$($(Pass {
            stage: Stage::$stage,
            name: $name,
            level: $level,
            needs: Need::$needs,
            waits_for: Changes::NONE$(.or(Changes::$change))+,
            most_runs: $runs,
            run: $run,
        }),*),*]
    };
}

pub(super) const PASSES: &[Pass] = passes! {
    Optimize {
        "inline",     0, Nothing,  START,                    1,  |job| Ok(job.inline(Round::First));
        "promote",    1, Nothing,  START | SLOTS,            32, |job| Ok(promote::run(job.func, job.flow, &mut job.scratch.promote));
        "simplify",   1, Nothing,  START | VALUES,           24, |job| Ok(job.simplify(simplify::Stage::Early));
        "dead",       1, Nothing,  UNUSED,                   48, |job| Ok(job.dead());
        "flags",      2, Branches, START,                    1,  |job| Ok(flags::run(job.func));
        "thread",     2, Branches, START | EDGES,            12, |job| Ok(thread::run(job.func, job.env, job.flow));
        "cases",      2, Branches, START,                    1,  |job| Ok(cases::run(job.func, job.flow));
        "speculate",  2, Branches, START | EDGES | ACCESSES, 16, |job| Ok(speculate::run(job.func, job.env, job.flow));
        "lookup",     2, Branches, START | EDGES,            4,  |job| Ok(lookup::run(job.func, job.flow));
        "choices",    2, Memory,   START | SLOTS,            12, |job| promote::choices::run(job.func, job.flow, &mut job.scratch.promote);
        "copies",     2, Memory,   START | ACCESSES,         8,  |job| Ok(job.with_slots(|job| copies::run(job.func, job.env, job.accesses)));
        "forward",    2, Memory,   START | ACCESSES,         8,  |job| Ok(job.with_accesses(|job| forward::run(job.func, job.env, job.flow, job.accesses, &mut job.scratch.forward)));
        "arms",       2, Branches, START | ACCESSES,         6,  |job| Ok(arms::run(job.func, job.flow));
        "inline",     2, Nothing,  START | ACCESSES,         4,  |job| Ok(job.inline(Round::Indirect));
        "recursion",  2, Branches, START,                    1,  |job| Ok(recursion::run(job.func, job.env, job.flow));
        "rotate",     2, Loops,    START | LOOPS,            12, |job| Ok(rotate::run(job.func, job.flow));
        "branches",   2, Loops,    START,                    1,  |job| Ok(branches::run(job.func, job.flow));
        "spent",      2, Loops,    START,                    1,  |job| Ok(if job.must_progress() { spent::run(job.func, job.env, job.flow) } else { Changes::NONE });
        "hoist",      2, Loops,    START | LOOPS | ACCESSES, 8,  |job| Ok(job.with_accesses(|job| hoist::run(job.func, job.env, job.flow, job.accesses)));
        "tails",      2, Branches, START | ACCESSES,         3,  |job| Ok(tails::run(job.func, job.env, job.flow));
        "inline",     2, Nothing,  START | ACCESSES,         4,  |job| Ok(job.inline(Round::Math));
        "counters",   2, Loops,    START | LOOPS | ACCESSES, 8,  |job| Ok(counters::run(job.func, job.flow, &mut job.scratch.ranges));
        "unroll",     2, Loops,    START | LOOPS,            8,  |job| Ok(unroll::run(job.func, job.env, job.flow, &mut job.scratch.ranges, &mut job.scratch.unroll_budget));
        "bounds",     2, Loops,    START | LOOPS,            3,  |job| Ok(bounds::run(job.func, job.env, job.flow, &mut job.scratch.ranges));
        "peel",       2, Loops,    START | LOOPS,            4,  |job| Ok(peel::run(job.func, job.flow, &mut job.scratch.unroll_budget));
        "unswitch",   2, Loops,    START | LOOPS,            7,  |job| Ok(unswitch::run(job.func, job.env, job.flow, &mut job.scratch.unroll_budget));
        "rotate",     2, Loops,    START,                    1,  |job| Ok(rotate::again(job.func, job.env, job.flow));
        "signs",      2, Loops,    START,                    1,  |job| Ok(signs::run(job.func, job.env, job.flow, &mut job.scratch.unroll_budget));
        "carry",      2, Loops,    START,                    1,  |job| Ok(job.with_accesses(|job| carry::run(job.func, job.env, job.flow, job.accesses, &mut job.scratch.ranges)));
        "checksums",  2, Nothing,  START,                    1,  |job| Ok(checksums::run(job.func));
        "products",   2, Nothing,  START,                    1,  |job| Ok(products::run(job.func, job.flow));
        "indexed",    2, Memory,   START,                    1,  |job| Ok(promote::indexed::run(job.func, job.flow, &job.scratch.promote));
        "offsets",    2, Branches, START,                    1,  |job| Ok(offsets::run(job.func, job.env, job.flow));
        "gather",     2, Promises, START,                    1,  |job| Ok(job.with_accesses(|job| gather::run(job.func, job.env, job.flow, job.accesses)));
        "branches",   1, Branches, START | EDGES,            2,  |job| Ok(branches::run(job.func, job.flow));
    }
    Convention {
        "align",      0, Nothing,  START,                    1,  |job| Ok(align::run(job.func, job.env, job.flow, &mut job.scratch.ranges));
        "dead",       1, Nothing,  UNUSED,                   1,  |job| Ok(job.dead());
        "abi",        0, Nothing,  START,                    1,  |job| Ok((Changes::SLOTS | Changes::VALUES).when(abi::run(job.func, job.env)?));
        "dead",       1, Nothing,  UNUSED,                   12, |job| Ok(job.dead());
        "promote",    1, Nothing,  SLOTS,                    6,  |job| Ok(promote::run(job.func, job.flow, &mut job.scratch.promote));
        "simplify",   1, Nothing,  VALUES,                   6,  |job| Ok(job.simplify(simplify::Stage::Early));
    }
    Machine {
        "frame",      0, Nothing,  START,                    1,  |job| Ok(frame::run(job.func, &job.flow.cfg));
        "switch",     0, Branches, START,                    1,  |job| Ok(Changes::EDGES.when(switch::run(job.func, job.env)));
        "spaces",     1, Nothing,  START,                    1,  |job| Ok(spaces::run(job.func, job.env, job.flow, &mut job.scratch.spaces));
        "reduce",     2, Loops,    START,                    1,  |job| Ok(reduce::run(job.func, job.env, job.flow, &mut job.scratch.ranges));
        "strides",    2, Memory,   START,                    1,  |job| Ok(strides::run(job.func, job.env, job.flow));
        "indices",    2, Loops,    START,                    1,  |job| Ok(indices::run(job.func, job.flow, &mut job.scratch.ranges));
        "dead",       2, Nothing,  UNUSED,                   2,  |job| Ok(job.dead());
        "regroup",    2, Loops,    START,                    1,  |job| Ok(regroup::run(job.func, job.flow));
        "counters",   2, Loops,    START,                    1,  |job| Ok(counters::simplify_tests(job.func, job.flow));
        "sink",       2, Branches, START | LOOPS,            2,  |job| Ok(sink::run(job.func, job.flow));
        "divide",     2, Nothing,  START,                    1,  |job| divide::run(job.func, job.flow);
        "partial",    2, Loops,    START,                    1,  |job| Ok(partial::run(job.func, job.flow));
        "converge",   2, Loops,    START,                    1,  |job| Ok(converge::run(job.func, job.env, job.flow));
        "narrow",     2, Branches, START,                    1,  |job| Ok(narrow::run(job.func, job.flow, &mut job.scratch.ranges));
        "simplify",   1, Nothing,  START | EDGES,            3,  |job| Ok(job.simplify(simplify::Stage::Last));
        "dead",       1, Nothing,  VALUES | UNUSED,          3,  |job| Ok(job.dead());
        "contract",   2, Nothing,  START,                    1,  |job| Ok(contract::run(job.func, job.env));
        "vectorize",  1, Memory,   START,                    1,  |job| Ok(vectorize::run(job.func, job.env, &mut job.scratch.vectorize));
    }
    Legal {
        "legalize",   0, Nothing,  START,                    1,  |job| job.adding_blocks(|job| legalize::run(job.func, job.env, &mut job.flow.cfg, &mut job.scratch.legalize).map(|it| Changes::UNUSED.when(it)));
        "simplify",   1, Nothing,  START,                    1,  |job| Ok(job.simplify(simplify::Stage::Legal));
        "shape",      1, Loops,    START,                    1,  |job| Ok(shape::run(job.func, job.flow));
        "dead",       1, Nothing,  UNUSED,                   1,  |job| Ok(job.dead());
        "edges",      2, Branches, START,                    1,  |job| Ok(edges::run(job.func, job.flow));
        "layout",     1, Branches, START,                    1,  |job| Ok(layout::run(job.func, job.flow, &mut job.scratch.layout));
    }
};

/// A bit for each pass.
pub(super) type PassSet = u128;

const _: () = assert!(PASSES.len() <= PassSet::BITS as usize, "a set of passes needs a wider integer");

/// A set of passes for every value of an index.
macro_rules! sets {
    (|$index:ident, $pass:ident| $is_member:expr) => {{
        let (mut sets, mut $index) = ([0; _], 0);
        while $index < sets.len() {
            let mut row = 0;
            while row < PASSES.len() {
                let $pass = &PASSES[row];
                sets[$index] |= ($is_member as PassSet) << row;
                row += 1;
            }
            $index += 1;
        }
        sets
    }};
}

pub(super) fn in_stage(stage: Stage, level: u8) -> PassSet {
    const BY_STAGE: [PassSet; 4] = sets!(|stage, pass| pass.stage as usize == stage);
    const BY_LEVEL: [PassSet; 4] = sets!(|level, pass| pass.level as usize <= level);
    BY_STAGE[stage as usize] & BY_LEVEL[usize::from(level)]
}

pub(super) fn waiting_for(changes: Changes) -> PassSet {
    static BY_CHANGES: [PassSet; 256] = sets!(|changes, pass| pass.waits_for.index() & changes != 0);
    BY_CHANGES[changes.index()]
}

/// The names that `--print-after` takes: those of the passes over the whole module, then the rest.
pub(super) fn names() -> Vec<&'static str> {
    let mut names = vec!["read", "symbols", "lower", "tidy", "arguments"];
    for pass in PASSES {
        if !names.contains(&pass.name) {
            names.push(pass.name);
        }
    }
    names
}
