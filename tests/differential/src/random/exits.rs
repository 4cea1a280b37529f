//! Random loops that two tests can end: of the counter, of the counter plus an offset, or of what the loop sums up.
//!
//! The numbers lie near zero and near the ends of their type, so that bounds are passed by wrapping too.

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptx_harness::{Argument, Program};

const SEEDS: &str = "0..600";
const RUNS: usize = 24;
const MAX_TRIPS: usize = 300;

/// `%twin` counts from the offset, `%shifted` adds it to `%i`, and `%wide` does so in 64 bits.
const TESTED: [&str; 7] = ["i", "shifted", "shifted", "twin", "twin", "wide", "sum"];
const CONDITIONS: [&str; 7] = ["slt", "ult", "sle", "ule", "sgt", "ugt", "sge"];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// `while (a && b)`
    Branches,
    /// The same, with one branch.
    Joined,
    /// `do { if (!b) break; } while (a)`
    CountedLast,
}

struct Loop {
    bits: u32,
    shape: Shape,
    start: i64,
    /// Of `%i` and of `%twin`.
    steps: [i64; 2],
    /// Of both steps. No run is made in which it does not hold.
    flag: &'static str,
    /// Without one, it is a parameter.
    trips: Option<i64>,
    conditions: [&'static str; 2],
    tested: &'static str,
    /// Whether the counter is a part of the result.
    tells_count: bool,
    /// Whether the body changes the word that it loads.
    stores: bool,
    hint: &'static str,
}

impl Loop {
    fn random(rng: &mut Rng) -> Self {
        let (steps, tested) =
            ([(); 2].map(|()| [1, 1, 1, -1, -1, 2][rng.usize(..6)]), TESTED[rng.usize(..TESTED.len())]);
        let mut condition = |step: i64| match rng.u8(..8) {
            0 => "ne",
            1 => CONDITIONS[rng.usize(..CONDITIONS.len())],
            _ => CONDITIONS[rng.usize(if step > 0 { 0..4 } else { 4..7 })],
        };
        let conditions = [condition(steps[0]), condition(steps[usize::from(tested == "twin")])];
        let flag = ["", "nsw", "nsw", if steps == [1, 1] { "nuw" } else { "" }][rng.usize(..4)];
        Self {
            bits: [8, 32, 32, 64][rng.usize(..4)],
            shape: [Shape::Branches, Shape::Joined, Shape::CountedLast][rng.usize(..3)],
            start: [0, 0, 0, 0, 1, -2][rng.usize(..6)],
            steps,
            flag,
            trips: (rng.u8(..3) == 0).then(|| [1, 2, 6, 7, 100][rng.usize(..5)]),
            conditions,
            tested,
            tells_count: rng.u8(..4) == 0,
            stores: rng.u8(..4) == 0,
            hint: ["", "", "", ", !llvm.loop !0"][rng.usize(..4)],
        }
    }

    fn wrap(&self, number: i64) -> i64 {
        number << (64 - self.bits) >> (64 - self.bits)
    }

    fn holds(&self, test: usize, a: i64, b: i64) -> bool {
        let condition = self.conditions[test];
        let order = if condition.starts_with('u') { (a as u64).cmp(&(b as u64)) } else { a.cmp(&b) };
        match &condition[1..] {
            "lt" => order.is_lt(),
            "le" => order.is_le(),
            "gt" => order.is_gt(),
            "ge" => order.is_ge(),
            _ => order.is_ne(),
        }
    }

    fn stepped(&self, number: i64, step: i64) -> Option<i64> {
        let next = self.wrap(number.wrapping_add(step));
        let breaks_flag = match self.flag {
            "nsw" => Some(next) != number.checked_add(step),
            flag => flag == "nuw" && next == 0,
        };
        (!breaks_flag).then_some(next)
    }

    /// `None` if it runs too long or breaks its flag.
    fn result(&self, [trips, end, offset]: [i64; 3], mut word: i64) -> Option<i64> {
        let (trips, mut i, mut twin, mut sum) = (self.trips.unwrap_or(trips), self.start, offset, 0_i64);
        for trip in 0..MAX_TRIPS {
            let tested = match self.tested {
                "i" => i,
                "shifted" => self.wrap(i.wrapping_add(offset)),
                "wide" => i.wrapping_add(offset),
                "twin" => twin,
                _ => sum,
            };
            let is_counted = trip > 0 || self.shape != Shape::CountedLast;
            if is_counted && !self.holds(0, i, trips) || !self.holds(1, tested, end) {
                return Some(self.wrap(sum.wrapping_add(if self.tells_count { i } else { 0 })));
            }
            sum = self.wrap((sum ^ i).wrapping_add(word));
            word += i64::from(self.stores);
            (i, twin) = (self.stepped(i, self.steps[0])?, self.stepped(twin, self.steps[1])?);
        }
        None
    }

    fn print(&self) -> String {
        let Self { start, steps: [step, twin_step], flag, tested, hint, conditions: [counts, has_room], .. } = *self;
        let (ty, trips) = (format!("i{}", self.bits), self.trips.map_or("%trips".into(), |it| it.to_string()));
        let (tests, back) = match self.shape {
            Shape::Branches => ("br i1 %a, label %second, label %done\nsecond:\nbr i1 %b", "br label %loop".into()),
            Shape::Joined => ("%both = select i1 %a, i1 %b, i1 false\nbr i1 %both", "br label %loop".into()),
            Shape::CountedLast => {
                ("br i1 %b", format!("%c = icmp {counts} {ty} %next, {trips}\nbr i1 %c, label %loop, label %done"))
            }
        };
        let cast = if self.bits == 64 { "bitcast" } else { "sext" };
        let widened = ["i", "offset", "end"].map(|it| format!("%wide_{it} = {cast} {ty} %{it} to i64\n")).concat();
        let compared = if tested == "wide" { "i64 %wide, %wide_end".into() } else { format!("{ty} %{tested}, %end") };
        let store = if self.stores { format!("store {ty} %changed, ptr %cell") } else { String::new() };
        format!(
            "define ptx_kernel void @k(ptr %cell, ptr %out, {ty} %trips, {ty} %end, {ty} %offset) {{\nentry:
            %i.slot = alloca {ty}
            %sum.slot = alloca {ty}
            store {ty} {start}, ptr %i.slot
            store {ty} 0, ptr %sum.slot
            br label %loop\nloop:
            %twin = phi {ty} [%offset, %entry], [%next_twin, %body]
            %i = load {ty}, ptr %i.slot
            %sum = load {ty}, ptr %sum.slot
            %shifted = add {ty} %offset, %i\n{widened}%wide = add i64 %wide_offset, %wide_i
            %a = icmp {counts} {ty} %i, {trips}
            %b = icmp {has_room} {compared}
            {tests}, label %body, label %done\nbody:
            %word = load {ty}, ptr %cell
            %mixed = xor {ty} %sum, %i
            %more = add {ty} %mixed, %word
            %changed = add {ty} %word, 1\n{store}
            %next = add {flag} {ty} %i, {step}
            %next_twin = add {flag} {ty} %twin, {twin_step}
            store {ty} %next, ptr %i.slot
            store {ty} %more, ptr %sum.slot\n{back}{hint}\ndone:
            %count = load {ty}, ptr %i.slot
            %told = mul {ty} %count, {}
            %total = load {ty}, ptr %sum.slot
            %result = add {ty} %total, %told
            store {ty} %result, ptr %out
            ret void\n}}
            !0 = distinct !{{!0, !1}}
            !1 = !{{!\"llvm.loop.unroll.count\", i32 3}}\n",
            u8::from(self.tells_count)
        )
    }
}

/// The arguments of some runs, and the bytes of their results. There are none if the loop hardly ever ends.
fn runs(looped: &Loop, rng: &mut Rng) -> Vec<(Vec<Argument>, Vec<u8>)> {
    let number = |rng: &mut Rng| [0, 0, 0, 1_i64 << (looped.bits - 1)][rng.usize(..4)].wrapping_add(rng.i64(-6..12));
    let bytes = |number: i64| number.to_le_bytes()[..looped.bits as usize / 8].to_vec();
    let run = |_: usize| {
        let (numbers, word) = ([(); 3].map(|()| looped.wrap(number(rng))), rng.i64(1..4));
        let buffers = [word, 0].map(|it| Argument::Buffer(bytes(it)));
        let input: Vec<Argument> = buffers.into_iter().chain(numbers.map(|it| Argument::Value(bytes(it)))).collect();
        Some((input, bytes(looped.result(numbers, word)?)))
    };
    (0..20 * RUNS).filter_map(run).take(RUNS).collect()
}

fn try_seed(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let (looped, runs) = loop {
        let looped = Loop::random(rng);
        let runs = runs(&looped, rng);
        if !runs.is_empty() {
            break (looped, runs);
        }
    };
    super::check_each_configuration(&looped.print(), seed, rng, |ptx| {
        let mut program = Program::load(ptx)?;
        for (number, (input, expected)) in runs.iter().enumerate() {
            let mut found = input.clone();
            program.launch("k", Default::default(), &mut found)?;
            ensure!(found[1].bytes() == expected, "run {number} does not give {expected:?}");
        }
        Ok(())
    })
}

#[test]
fn all_seeds() {
    super::try_seeds(SEEDS, |_| true, try_seed);
}
