//! Random loops that two tests can end: of the counter, of the counter plus an offset, or of what the loop sums up.
//!
//! The numbers lie near zero and near the ends of their type, so that bounds are passed by wrapping too.

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptx_harness::{Argument, Program};

const SEEDS: &str = "0..300";
const RUNS: usize = 12;
const MAX_TRIPS: usize = 300;

/// `%twin` counts from the offset, and `%shifted` adds it to `%i`.
const TESTED: [&str; 5] = ["i", "shifted", "shifted", "twin", "sum"];
const CONDITIONS: [&str; 8] = ["slt", "slt", "slt", "ult", "ult", "sle", "ugt", "ne"];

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
    step: i64,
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
        Self {
            bits: [8, 32, 32, 64][rng.usize(..4)],
            shape: [Shape::Branches, Shape::Joined, Shape::CountedLast][rng.usize(..3)],
            start: [0, 0, 0, 0, 1, -2][rng.usize(..6)],
            step: [1, 1, 1, 1, 2][rng.usize(..5)],
            trips: (rng.u8(..3) == 0).then(|| [1, 2, 6, 7, 100][rng.usize(..5)]),
            conditions: [(); 2].map(|()| CONDITIONS[rng.usize(..CONDITIONS.len())]),
            tested: TESTED[rng.usize(..TESTED.len())],
            tells_count: rng.u8(..4) == 0,
            stores: rng.u8(..4) == 0,
            hint: ["", "", "", ", !llvm.loop !0"][rng.usize(..4)],
        }
    }

    fn wrap(&self, number: i64) -> i64 {
        number << (64 - self.bits) >> (64 - self.bits)
    }

    fn holds(&self, test: usize, a: i64, b: i64) -> bool {
        let (a, b) = (self.wrap(a), self.wrap(b));
        match self.conditions[test] {
            "slt" => a < b,
            "sle" => a <= b,
            "ult" => (a as u64) < b as u64,
            "ugt" => a as u64 > b as u64,
            _ => a != b,
        }
    }

    /// `None` if it runs too long.
    fn result(&self, [trips, end, offset]: [i64; 3], mut word: i64) -> Option<i64> {
        let (trips, mut i, mut twin, mut sum) = (self.trips.unwrap_or(trips), self.start, offset, 0_i64);
        for trip in 0..MAX_TRIPS {
            let tested = match self.tested {
                "i" => i,
                "shifted" => i.wrapping_add(offset),
                "twin" => twin,
                _ => sum,
            };
            let is_counted = trip > 0 || self.shape != Shape::CountedLast;
            if is_counted && !self.holds(0, i, trips) || !self.holds(1, tested, end) {
                return Some(self.wrap(sum.wrapping_add(if self.tells_count { i } else { 0 })));
            }
            sum = (sum ^ i).wrapping_add(word);
            word += i64::from(self.stores);
            (i, twin) = (i + self.step, twin.wrapping_add(1));
        }
        None
    }

    fn print(&self) -> String {
        let Self { start, step, tested, hint, conditions: [counts, has_room], .. } = *self;
        let (ty, trips) = (format!("i{}", self.bits), self.trips.map_or("%trips".into(), |it| it.to_string()));
        let (tests, back) = match self.shape {
            Shape::Branches => ("br i1 %a, label %second, label %done\nsecond:\nbr i1 %b", "br label %loop".into()),
            Shape::Joined => ("%both = select i1 %a, i1 %b, i1 false\nbr i1 %both", "br label %loop".into()),
            Shape::CountedLast => {
                ("br i1 %b", format!("%c = icmp {counts} {ty} %next, {trips}\nbr i1 %c, label %loop, label %done"))
            }
        };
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
            %shifted = add {ty} %offset, %i
            %a = icmp {counts} {ty} %i, {trips}
            %b = icmp {has_room} {ty} %{tested}, %end
            {tests}, label %body, label %done\nbody:
            %word = load {ty}, ptr %cell
            %mixed = xor {ty} %sum, %i
            %more = add {ty} %mixed, %word
            %changed = add {ty} %word, 1\n{store}
            %next = add {ty} %i, {step}
            %next_twin = add {ty} %twin, 1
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

fn try_seed(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let looped = Loop::random(rng);
    let number = |rng: &mut Rng| [0, 0, 0, 1_i64 << (looped.bits - 1)][rng.usize(..4)].wrapping_add(rng.i64(-6..12));
    let bytes = |number: i64| number.to_le_bytes()[..looped.bits as usize / 8].to_vec();
    let run = |_: usize| {
        let (numbers, word) = ([(); 3].map(|()| number(rng)), rng.i64(1..4));
        let buffers = [word, 0].map(|it| Argument::Buffer(bytes(it)));
        let input: Vec<Argument> = buffers.into_iter().chain(numbers.map(|it| Argument::Value(bytes(it)))).collect();
        Some((input, looped.result(numbers, word)?))
    };
    let runs: Vec<(Vec<Argument>, i64)> = (0..20 * RUNS).filter_map(run).take(RUNS).collect();
    ensure!(!runs.is_empty(), "no run ends");
    super::check_each_configuration(&looped.print(), seed, rng, |ptx| {
        let mut program = Program::load(ptx)?;
        for (number, (input, expected)) in runs.iter().enumerate() {
            let mut found = input.clone();
            program.launch("k", Default::default(), &mut found)?;
            ensure!(found[1].bytes() == bytes(*expected), "run {number} does not give {expected}");
        }
        Ok(())
    })
}

#[test]
fn all_seeds() {
    super::try_seeds(SEEDS, |_| true, try_seed);
}
