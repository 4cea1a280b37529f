//! Random loops that walk through an array by indices of 32 bits, rolled or unrolled, whose arithmetic may wrap.
//!
//! Each walk's base is moved so that one of its indices lands in the buffer, wherever that is among the numbers. An
//! operation claims the flags that hold in the accesses that are made, and is poison in others.

use std::fmt::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptx_harness::{Argument, Program};

const SEEDS: &str = "0..200";
const BUFFER_BYTES: i64 = 4096;
const PARAMETERS: usize = 3;
const RUNS: usize = 4;

enum Index {
    Counter,
    Parameter(usize),
    Constant(i32),
    Operation { op: &'static str, parts: Box<[Index; 2]>, nsw: bool, nuw: bool },
}

impl Index {
    /// The counter is in it once.
    fn random(rng: &mut Rng, depth: usize) -> Self {
        let Some(depth) = depth.checked_sub(1) else { return Self::Counter };
        let op = ["add", "add", "sub", "mul", "mul", "mul", "shl"][rng.usize(..7)];
        let other = match op {
            "shl" => Self::Constant(rng.i32(1..3)),
            _ if rng.u8(..4) == 0 => Self::Constant(rng.i32(-3..4)),
            _ => Self::Parameter(rng.usize(..PARAMETERS)),
        };
        let mut parts = Box::new([Self::random(rng, depth), other]);
        if op != "shl" && rng.bool() {
            parts.reverse();
        }
        Self::Operation { op, parts, nsw: rng.u8(..4) > 0, nuw: rng.u8(..4) == 0 }
    }

    /// If it is used, the flags that do not hold are dropped.
    fn value(&mut self, counter: i32, parameters: &[i32], is_used: bool) -> i32 {
        let (op, parts, nsw, nuw) = match self {
            Self::Counter => return counter,
            Self::Parameter(number) => return parameters[*number],
            Self::Constant(number) => return *number,
            Self::Operation { op, parts, nsw, nuw } => (*op, parts, nsw, nuw),
        };
        let [a, b] = parts.each_mut().map(|it| it.value(counter, parameters, is_used));
        let exact = |a: i128, b: i128| match op {
            "add" => a + b,
            "sub" => a - b,
            "mul" => a * b,
            _ => a << b,
        };
        let signed = exact(a.into(), b.into());
        *nsw &= !is_used || i32::try_from(signed).is_ok();
        *nuw &= !is_used || u32::try_from(exact((a as u32).into(), (b as u32).into())).is_ok();
        signed as i32
    }

    fn print(&self, counter: &str, out: &mut String) -> String {
        match self {
            Self::Counter => counter.into(),
            Self::Parameter(number) => format!("%x{number}"),
            Self::Constant(number) => number.to_string(),
            Self::Operation { op, parts, nsw, nuw } => {
                let [a, b] = parts.each_ref().map(|it| it.print(counter, out));
                let (name, flags) = (format!("%v{}", out.len()), [(nsw, " nsw"), (nuw, " nuw")]);
                let flags: String = flags.into_iter().filter(|it| *it.0).map(|it| it.1).collect();
                writeln!(out, "{name} = {op}{flags} i32 {a}, {b}").unwrap();
                name
            }
        }
    }
}

struct Walk {
    index: Index,
    size: i64,
    is_signed: bool,
    /// Whether a mask says which of its accesses are made.
    is_guarded: bool,
}

struct Loop {
    walks: Vec<Walk>,
    /// Without one, it is a parameter.
    start: Option<i32>,
    /// From one copy of the body to the next. Without one, the counter halves.
    step: Option<i32>,
    copies: usize,
    is_shared: bool,
}

impl Loop {
    fn random(rng: &mut Rng) -> Self {
        let walk = |rng: &mut Rng| {
            let depth = rng.usize(1..5);
            let (size, is_signed, is_guarded) = ([1, 4, 12][rng.usize(..3)], rng.u8(..3) > 0, rng.u8(..3) == 0);
            Walk { index: Index::random(rng, depth), size, is_signed, is_guarded }
        };
        let walks = (0..rng.usize(1..4)).map(|_| walk(rng)).collect();
        let step = [Some(1), Some(1), Some(1), Some(-1), Some(2), None][rng.usize(..6)];
        let start = step.and([Some(0), Some(0), Some(-1), None][rng.usize(..4)]);
        Self {
            walks,
            start,
            step,
            copies: step.map_or(1, |_| [1, 1, 4, 8][rng.usize(..4)]),
            is_shared: rng.u8(..5) == 0,
        }
    }

    /// The arguments of a run and its result. A walk that leaves the buffer is guarded from then on.
    fn run(&mut self, rng: &mut Rng, buffer: &[u8]) -> (Vec<Argument>, u32) {
        let number = |rng: &mut Rng| match rng.u8(..12) {
            0 => i32::MIN.wrapping_add(rng.i32(-4..4)),
            1 => [1 << 15, 1 << 16, -(1 << 16), 1 << 30][rng.usize(..4)],
            _ => rng.i32(-3..5),
        };
        let parameters: Vec<i32> = (0..PARAMETERS).map(|_| number(rng)).collect();
        let start = self.start.unwrap_or(if self.step.is_some() { rng.i32(-4..4) } else { rng.i32(1..64) });
        let count = self.step.map_or(usize::MAX, |_| self.copies * rng.usize(1..=10_usize.div_ceil(self.copies)));
        let next = |&it: &i32| self.step.map_or((it > 1).then_some(it / 2), |step| Some(it + step));
        let counters: Vec<i32> = std::iter::successors(Some(start), next).take(count).collect();
        let end = self.step.map_or(0, |step| start + step * count as i32);
        let word = |it: i32| Argument::Value(it.to_le_bytes().into());
        let mut arguments = vec![Argument::Buffer(buffer.into()), Argument::Buffer(vec![0; 4]), word(start), word(end)];
        arguments.extend(parameters.iter().copied().map(word));
        let mut sum = 0u32;
        for walk in &mut self.walks {
            let mut bytes = |counter: i32, is_used: bool| {
                let index = walk.index.value(counter, &parameters, is_used);
                walk.size * if walk.is_signed { i64::from(index) } else { i64::from(index as u32) }
            };
            let (bias, mut mask) = (BUFFER_BYTES / 2 - bytes(counters[rng.usize(..counters.len())], false), 0);
            for (place, &counter) in counters.iter().enumerate() {
                let offset = bias + bytes(counter, false);
                if (0..BUFFER_BYTES).contains(&offset) && !(walk.is_guarded && rng.u8(..4) == 0) {
                    bytes(counter, true);
                    mask |= 1 << place;
                    sum = sum.wrapping_add(u32::from(buffer[offset as usize]) << place);
                }
            }
            walk.is_guarded |= mask != (1 << counters.len()) - 1;
            arguments.extend([Argument::Value(bias.to_le_bytes().into()), word(mask)]);
        }
        (arguments, sum)
    }

    fn print(&self) -> String {
        let (mut head, mut entry, mut body) = (String::new(), String::new(), String::new());
        let (pointer, array) = if self.is_shared { ("ptr addrspace(3)", "@shared") } else { ("ptr", "%buffer") };
        (0..PARAMETERS).for_each(|number| write!(head, ", i32 %x{number}").unwrap());
        for number in 0..self.walks.len() {
            write!(head, ", i64 %bias{number}, i32 %mask{number}").unwrap();
            writeln!(entry, "%base{number} = getelementptr i8, {pointer} {array}, i64 %bias{number}").unwrap();
        }
        if self.is_shared {
            let operands = format!("{pointer} align 16 @shared, ptr align 16 %buffer, i64 {BUFFER_BYTES}, i1 false");
            writeln!(entry, "call void @llvm.memcpy.p3.p0.i64({operands})").unwrap();
        }
        for copy in 0..self.copies {
            let add = if (self.start, self.step) == (Some(0), Some(1)) { "or disjoint" } else { "add nsw" };
            writeln!(body, "%i{copy} = {add} i32 %i, {}", copy as i32 * self.step.unwrap_or(0)).unwrap();
            writeln!(body, "%bit{copy} = shl i32 %bit, {copy}").unwrap();
            for (number, walk) in self.walks.iter().enumerate() {
                let (index, it) = (walk.index.print(&format!("%i{copy}"), &mut body), format!("w{copy}.{number}"));
                let (extension, size) = (if walk.is_signed { "sext" } else { "zext" }, walk.size);
                let guard = if walk.is_guarded { format!("%{it}.is_made") } else { "true".into() };
                writeln!(
                    body,
                    "%{it}.wide = {extension} i32 {index} to i64
                    %{it}.at = getelementptr [{size} x i8], {pointer} %base{number}, i64 %{it}.wide
                    %{it}.bit = and i32 %mask{number}, %bit{copy}
                    %{it}.is_made = icmp ne i32 %{it}.bit, 0
                    br i1 {guard}, label %{it}, label %{it}.done\n{it}:
                    %{it}.byte = load i8, {pointer} %{it}.at
                    %{it}.word = zext i8 %{it}.byte to i32
                    %{it}.term = mul i32 %{it}.word, %bit{copy}
                    %{it}.old = load i32, ptr %sum
                    %{it}.new = add i32 %{it}.old, %{it}.term
                    store i32 %{it}.new, ptr %sum
                    br label %{it}.done\n{it}.done:"
                )
                .unwrap();
            }
        }
        let (start, copies) = (self.start.map_or("%start".into(), |it| it.to_string()), self.copies as i32);
        let next = self.step.map_or("lshr i32 %i, 1".into(), |step| format!("add nsw i32 %i, {}", step * copies));
        format!(
            "@shared = internal addrspace(3) global [{BUFFER_BYTES} x i8] undef, align 16
            define ptx_kernel void @k(ptr %buffer, ptr %out, i32 %start, i32 %end{head}) {{\nentry:
            %sum = alloca i32
            store i32 0, ptr %sum\n{entry}br label %loop\nloop:
            %i = phi i32 [{start}, %entry], [%next, %latch]
            %bit = phi i32 [1, %entry], [%next_bit, %latch]\n{body}br label %latch\nlatch:
            %next = {next}
            %next_bit = shl i32 %bit, {copies}
            %goes_on = icmp ne i32 %next, %end
            br i1 %goes_on, label %loop, label %done\ndone:
            %result = load i32, ptr %sum
            store i32 %result, ptr %out
            ret void\n}}\n"
        )
    }
}

fn try_seed(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let buffer: Vec<u8> = (0..BUFFER_BYTES).map(|_| rng.u8(..)).collect();
    let mut looped = Loop::random(rng);
    let runs: Vec<_> = (0..RUNS).map(|_| looped.run(rng, &buffer)).collect();
    super::check_each_configuration(&looped.print(), seed, rng, |ptx| {
        let mut program = Program::load(ptx)?;
        for (number, (input, expected)) in runs.iter().enumerate() {
            let mut found = input.clone();
            program.launch("k", Default::default(), &mut found)?;
            ensure!(found[1].bytes() == expected.to_le_bytes(), "run {number} does not give {expected}");
        }
        Ok(())
    })
}

#[test]
fn all_seeds() {
    super::try_seeds(SEEDS, |_| true, try_seed);
}
