//! Random programs that load and store whole vectors, and change one lane in memory as OpenCL's `p[i].y = x` does.

use std::ops::Range;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptx_harness::{Argument, Program};

const SEEDS: &str = "0..120";
const LANES: [(&str, usize); 6] = [("i8", 1), ("i16", 2), ("i32", 4), ("i64", 8), ("half", 2), ("float", 4)];
const BUFFER_BYTES: usize = 512;
const MAX_TRIPS: usize = 4;
/// `%near` points into the buffer of `%p`, `%own` is `noalias`, and `%slot` is local.
const ARRAYS: [&str; 4] = ["%p", "%near", "%own", "%slot"];

#[derive(Clone, Copy)]
struct Shape {
    lane: &'static str,
    lane_bytes: usize,
    count: usize,
}

#[derive(Clone, Copy)]
struct Place {
    array: usize,
    element: usize,
    /// Whether the counter of the loop around it is added.
    walks: bool,
}

enum Statement {
    /// To the first place. Of one lane to one lane, or else of all. Integers may be added instead.
    Move {
        shape: Shape,
        places: [Place; 2],
        lanes: Option<[usize; 2]>,
        adds: bool,
    },
    IfOdd(Place, [Vec<Statement>; 2]),
    Loop(Vec<Statement>),
}

impl Shape {
    fn random(rng: &mut Rng) -> Self {
        let (lane, lane_bytes) = LANES[rng.usize(..LANES.len())];
        Self { lane, lane_bytes, count: [2, 3, 4, 4, 4, 8][rng.usize(..6)] }
    }

    fn stride(self) -> usize {
        self.lane_bytes * self.count.next_power_of_two()
    }
}

struct Generator<'r> {
    rng: &'r mut Rng,
    usual: Shape,
    /// They are few, so that accesses meet.
    places: Vec<Place>,
}

impl Generator<'_> {
    fn place(&mut self) -> Place {
        self.places[self.rng.usize(..self.places.len())]
    }

    fn block(&mut self, depth: usize, to: Option<Place>) -> Vec<Statement> {
        let mut block: Vec<_> = (0..self.rng.usize(..7 - 2 * depth)).map(|_| self.statement(depth)).collect();
        block.extend(to.map(|to| self.move_to(to)));
        block
    }

    fn statement(&mut self, depth: usize) -> Statement {
        let place = self.place();
        match self.rng.u8(..8) {
            0 | 1 if depth < 2 => {
                let last = self.rng.bool().then(|| self.place());
                Statement::IfOdd(place, [last, last].map(|last| self.block(depth + 1, last)))
            }
            2 | 3 if depth < 2 => Statement::Loop(self.block(depth + 1, Some(place))),
            _ => self.move_to(place),
        }
    }

    fn move_to(&mut self, to: Place) -> Statement {
        let shape = if self.rng.u8(..8) == 0 { Shape::random(self.rng) } else { self.usual };
        let lanes = self.rng.bool().then(|| [0, 1].map(|_| self.rng.usize(..shape.count)));
        Statement::Move {
            shape,
            places: [to, self.place()],
            lanes,
            adds: shape.lane.starts_with('i') && self.rng.bool(),
        }
    }
}

struct Machine {
    stride: usize,
    trips: usize,
    shift: usize,
    /// The buffers of `%p`, `%own` and `%slot`.
    memory: Vec<u8>,
}

impl Machine {
    fn start(&self, place: Place, counter: usize) -> usize {
        let array = [0, self.shift * self.stride, BUFFER_BYTES, 2 * BUFFER_BYTES][place.array];
        array + (place.element + usize::from(place.walks) * counter) * self.stride
    }

    fn number(&self, bytes: Range<usize>) -> u64 {
        self.memory[bytes].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn run(&mut self, block: &[Statement], counter: usize) {
        for statement in block {
            match *statement {
                Statement::Move { shape, places, lanes, adds } => {
                    let pairs = lanes.map_or_else(|| (0..shape.count).map(|it| [it, it]).collect(), |pair| vec![pair]);
                    let result = |pair: &[usize; 2]| {
                        let starts = [0, 1].map(|it| self.start(places[it], counter) + pair[it] * shape.lane_bytes);
                        let [old, new] = starts.map(|start| self.number(start..start + shape.lane_bytes));
                        (starts[0], if adds { old.wrapping_add(new) } else { new })
                    };
                    for (start, number) in pairs.iter().map(result).collect::<Vec<_>>() {
                        self.memory[start..][..shape.lane_bytes]
                            .copy_from_slice(&number.to_le_bytes()[..shape.lane_bytes]);
                    }
                }
                Statement::IfOdd(place, [ref yes, ref no]) => {
                    self.run(if self.memory[self.start(place, counter)] % 2 == 1 { yes } else { no }, counter);
                }
                Statement::Loop(ref body) => (0..self.trips).for_each(|counter| self.run(body, counter)),
            }
        }
    }
}

struct Printer {
    stride: usize,
    align: usize,
    lines: Vec<String>,
}

impl Printer {
    fn value(&mut self, text: String) -> String {
        let name = format!("%v{}", self.lines.len());
        self.lines.push(format!("{name} = {text}"));
        name
    }

    fn address(&mut self, place: Place, counter: &str) -> String {
        let index = self.value(format!("add nsw i64 {}, {}", if place.walks { counter } else { "0" }, place.element));
        self.value(format!("getelementptr inbounds [{} x i8], ptr {}, i64 {index}", self.stride, ARRAYS[place.array]))
    }

    fn block(&mut self, block: &[Statement], counter: &str) {
        for statement in block {
            let label = format!("b{}", self.lines.len());
            match *statement {
                Statement::Move { shape, places, lanes, adds } => {
                    let (ty, lane, align) = (format!("<{} x {}>", shape.count, shape.lane), shape.lane, self.align);
                    let [to, from] = places.map(|place| self.address(place, counter));
                    let [old, mut new] =
                        [&to, &from].map(|it| self.value(format!("load {ty}, ptr {it}, align {align}")));
                    if let Some([to_lane, from_lane]) = lanes {
                        new = self.value(format!("extractelement {ty} {new}, i32 {from_lane}"));
                        if adds {
                            let old = self.value(format!("extractelement {ty} {old}, i32 {to_lane}"));
                            new = self.value(format!("add {lane} {old}, {new}"));
                        }
                        new = self.value(format!("insertelement {ty} {old}, {lane} {new}, i32 {to_lane}"));
                    } else if adds {
                        new = self.value(format!("add {ty} {old}, {new}"));
                    }
                    self.lines.push(format!("store {ty} {new}, ptr {to}, align {align}"));
                }
                Statement::IfOdd(place, ref arms) => {
                    let address = self.address(place, counter);
                    let byte = self.value(format!("load i8, ptr {address}"));
                    let is_odd = self.value(format!("trunc i8 {byte} to i1"));
                    self.lines.push(format!("br i1 {is_odd}, label %{label}.yes, label %{label}.no"));
                    for (name, arm) in ["yes", "no"].into_iter().zip(arms) {
                        self.lines.push(format!("{label}.{name}:"));
                        self.block(arm, counter);
                        self.lines.push(format!("br label %{label}"));
                    }
                    self.lines.push(format!("{label}:"));
                }
                Statement::Loop(ref body) => {
                    self.lines.push(format!(
                        "br label %{label}.entry\n{label}.entry:\nbr label %{label}.test\n{label}.test:
                        %{label}.i = phi i64 [0, %{label}.entry], [%{label}.next, %{label}.step]
                        %{label}.goes_on = icmp slt i64 %{label}.i, %trips
                        br i1 %{label}.goes_on, label %{label}.body, label %{label}\n{label}.body:"
                    ));
                    self.block(body, &format!("%{label}.i"));
                    self.lines.push(format!(
                        "br label %{label}.step\n{label}.step:
                        %{label}.next = add nsw i64 %{label}.i, 1\nbr label %{label}.test\n{label}:"
                    ));
                }
            }
        }
    }

    fn kernel(mut self, body: &[Statement]) -> String {
        self.block(body, "0");
        format!(
            "define ptx_kernel void @k(ptr %p, ptr noalias %own, ptr %copy, i64 %trips, i64 %shift) {{
            %slot = alloca [{BUFFER_BYTES} x i8], align 64
            call void @llvm.lifetime.start.p0(ptr %slot)
            call void @llvm.memcpy.p0.p0.i64(ptr align 16 %slot, ptr align 16 %copy, i64 {BUFFER_BYTES}, i1 false)
            %near = getelementptr inbounds [{} x i8], ptr %p, i64 %shift\n{}
            call void @llvm.memcpy.p0.p0.i64(ptr align 16 %copy, ptr align 16 %slot, i64 {BUFFER_BYTES}, i1 false)
            ret void\n}}\n",
            self.stride,
            self.lines.join("\n")
        )
    }
}

fn try_seed(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let (usual, mut places) = (Shape::random(rng), Vec::new());
    let arrays = [0, 1].map(|_| rng.usize(..ARRAYS.len()));
    for _ in 0..rng.usize(2..6) {
        places.push(Place { array: arrays[rng.usize(..2)], element: rng.usize(..3), walks: rng.bool() });
    }
    let (stride, last) = (usual.stride(), places[0]);
    let body = Generator { rng, usual, places }.block(0, Some(last));
    let align = if rng.u8(..4) == 0 { usual.lane_bytes } else { stride };
    let ir = Printer { stride, align, lines: Vec::new() }.kernel(&body);
    let machine = |trips: usize| {
        let memory = (0..3 * BUFFER_BYTES).map(|_| rng.u8(..)).collect();
        Machine { stride, trips, shift: rng.usize(..3), memory }
    };
    let runs = (0..=MAX_TRIPS).map(machine).map(|mut machine| {
        let input = arguments(&machine);
        machine.run(&body, 0);
        (input, arguments(&machine))
    });
    let runs: Vec<_> = runs.collect();
    super::check_each_configuration(&ir, seed, rng, |ptx| {
        let mut program = Program::load(ptx)?;
        for (trips, (input, expected)) in runs.iter().enumerate() {
            let mut found = input.clone();
            program.launch("k", Default::default(), &mut found)?;
            let wrong = found.iter().zip(expected).position(|(a, b)| a.bytes() != b.bytes());
            ensure!(wrong.is_none(), "argument {wrong:?} is wrong after {trips} trips");
        }
        Ok(())
    })
}

fn arguments(machine: &Machine) -> Vec<Argument> {
    let buffers = machine.memory.chunks(BUFFER_BYTES).map(|bytes| Argument::Buffer(bytes.into()));
    buffers.chain([machine.trips, machine.shift].map(|it| Argument::Value((it as u64).to_le_bytes().into()))).collect()
}

#[test]
fn all_seeds() {
    super::try_seeds(SEEDS, |_| true, try_seed);
}
