//! Runs a structured program, with its threads in lockstep. What is undefined is marked to be left out, and the run
//! begins again.

use std::cell::Cell;

use super::program::*;

const MAX_TRIPS: usize = 70;
/// Of all loops together.
const MAX_WORK: usize = 3000;

/// A bit for each thread.
type Threads = u32;

#[derive(Clone)]
pub struct State {
    pub params: [u128; 3],
    /// How far `Second` lies behind `First`.
    pub shift: usize,
    /// A row for each thread in each of the buffers.
    pub buffers: Vec<Vec<Vec<u128>>>,
    pub results: Vec<u128>,
}

/// The final states.
pub fn make_defined(module: &Module, inputs: &[State]) -> Vec<State> {
    loop {
        if let Some(states) = inputs.iter().map(|input| run(module, input)).collect() {
            return states;
        }
    }
}

fn run(module: &Module, input: &State) -> Option<State> {
    let mut machine = Machine { module, memory: input.buffers.clone(), work: 0 };
    let (first, shared) = (Array::First as usize, Array::BUFFERS.len());
    machine.memory.push(vec![vec![0; ROW]; module.threads]);
    let mut pointers: Vec<Pointer> = (0..shared).map(|buffer| (buffer, ORIGIN)).collect();
    // The kernel's own slot, which comes next, stands for that of a caller too.
    pointers.extend([(first, ORIGIN + input.shift), (shared, ORIGIN), (shared + 1, 0)]);
    let results = machine.call(0, &vec![input.params; module.threads], &pointers, (1 << module.threads) - 1)?;
    machine.memory.truncate(shared);
    Some(State { buffers: machine.memory, results, ..input.clone() })
}

/// An object, and an element of each thread's row there.
type Pointer = (usize, usize);

struct Machine<'m> {
    module: &'m Module,
    memory: Vec<Vec<Vec<u128>>>,
    work: usize,
}

struct Frame {
    /// Of each thread.
    variables: Vec<Vec<u128>>,
    pointers: Vec<Pointer>,
    /// Those that have taken each kind of exit.
    left: [Threads; 3],
}

fn each(threads: Threads) -> impl Iterator<Item = usize> {
    (0..Threads::BITS as usize - threads.leading_zeros() as usize).filter(move |thread| threads >> thread & 1 == 1)
}

fn mark<T>(cell: &Cell<bool>) -> Option<T> {
    cell.set(true);
    None
}

fn check_flags(claimed: &Flags, hold: [bool; 2]) {
    let flags = claimed.get();
    claimed.set([0, 1].map(|index| flags[index].filter(|_| hold[index])));
}

impl Machine<'_> {
    fn call(
        &mut self,
        callee: usize,
        params: &[[u128; 3]],
        pointers: &[Pointer],
        active: Threads,
    ) -> Option<Vec<u128>> {
        let function = &self.module.functions[callee];
        let start = |(params, thread): (&[u128; 3], u128)| {
            let mut variables = [&params[..], &[thread]].concat();
            variables.resize(function.variables.len(), 0);
            variables
        };
        let pointers = [pointers, &[(self.memory.len(), 0)]].concat();
        let mut frame = Frame { variables: params.iter().zip(0..).map(start).collect(), pointers, left: [0; 3] };
        let slot = (0..SLOT as u128).map(|index| if function.copies_table { index } else { 0 }).collect();
        self.memory.push(vec![slot; self.module.threads]);
        self.block(&function.body, &mut frame, active)?;
        let mut results = vec![0; self.module.threads];
        for thread in each(active) {
            results[thread] = self.value(&function.result, &frame, thread)?;
        }
        self.memory.pop();
        Some(results)
    }

    /// Gives the threads that come to its end.
    fn block(&mut self, statements: &[Statement], frame: &mut Frame, active: Threads) -> Option<Threads> {
        let mut kept = statements.iter().filter(|it| !it.is_dropped.get());
        kept.try_fold(active, |active, it| if active == 0 { Some(0) } else { self.statement(it, frame, active) })
    }

    fn statement(&mut self, statement: &Statement, frame: &mut Frame, active: Threads) -> Option<Threads> {
        let threads = self.module.threads;
        match &statement.action {
            Action::Assign(variable, value) => {
                for thread in each(active) {
                    frame.variables[thread][*variable] = self.value(value, frame, thread)?;
                }
            }
            Action::Store(place, value) => {
                for thread in each(active) {
                    let (object, index) = self.address(place, frame, thread)?;
                    self.memory[object][thread][index] = self.value(value, frame, thread)?;
                }
            }
            Action::Update(variable, op, place, value) => {
                for thread in each(active) {
                    let ((object, index), bits) =
                        (self.address(place, frame, thread)?, self.value(value, frame, thread)?);
                    let element = &mut self.memory[object][thread][index];
                    frame.variables[thread][*variable] = *element;
                    *element = value.ty.wrap(compute(value.ty, &Flags::default(), op, *element, bits)?);
                }
            }
            Action::Assume(condition) if self.those(condition, frame, active)? == active => {}
            Action::Assume(_) => return mark(&statement.is_dropped),
            Action::Switch(key, arms) => {
                let choice = |thread| Some((thread, self.value(key, frame, thread)?));
                let choices: Vec<(usize, u128)> = each(active).map(choice).collect::<Option<_>>()?;
                return (0..).zip(arms).try_fold(active, |rest, (case, arm)| {
                    let taken: Threads = choices.iter().filter(|it| it.1 == case).map(|it| 1 << it.0).sum();
                    Some(rest & !taken | self.block(arm, frame, taken)?)
                });
            }
            Action::If(condition, [yes, no]) => {
                let taken = self.those(condition, frame, active)?;
                return Some(self.block(yes, frame, taken)? | self.block(no, frame, active & !taken)?);
            }
            Action::Leave(condition, exit) => {
                let taken = self.those(condition, frame, active)?;
                frame.left[*exit as usize] |= taken;
                return Some(active & !taken);
            }
            Action::Loop(looped) => return self.repeat(looped, &statement.is_dropped, frame, active),
            Action::Call { result, callee, arguments } => {
                let mut params = vec![[0; 3]; threads];
                for (thread, index) in each(active).flat_map(|thread| (0..3).map(move |index| (thread, index))) {
                    params[thread][index] = self.value(&arguments[index], frame, thread)?;
                }
                let mut pointers = frame.pointers.clone();
                pointers.remove(Array::CallersSlot as usize);
                let results = self.call(*callee, &params, &pointers, active)?;
                each(active).for_each(|thread| frame.variables[thread][*result] = results[thread]);
            }
            Action::AddToNeighbour(..) if each(active).count() < threads => return mark(&statement.is_dropped),
            Action::AddToNeighbour(place, value) => {
                let plan = |thread| Some((self.address(place, frame, thread)?, self.value(value, frame, thread)?));
                let plans: Vec<(Pointer, u128)> = each(active).map(plan).collect::<Option<_>>()?;
                for (thread, ((object, index), amount)) in plans.into_iter().enumerate() {
                    let element = &mut self.memory[object][(thread + 1) % threads][index];
                    *element = Type::I32.wrap(*element + amount);
                }
            }
        }
        Some(active)
    }

    fn repeat(&mut self, looped: &Loop, is_dropped: &Cell<bool>, frame: &mut Frame, all: Threads) -> Option<Threads> {
        let [breaks, continues, _] = frame.left;
        let mut active = if looped.tests_first { self.those(&looped.test, frame, all)? } else { all };
        let mut trips = 0;
        while active != 0 {
            (trips, self.work) = (trips + 1, self.work + 1);
            if trips > MAX_TRIPS || self.work > MAX_WORK {
                return mark(is_dropped);
            }
            frame.left[Exit::Continue as usize] = 0;
            active = self.block(&looped.body, frame, active)? | frame.left[Exit::Continue as usize];
            self.block(&looped.step, frame, active)?;
            active = self.those(&looped.test, frame, active)?;
        }
        let returns = frame.left[Exit::Return as usize];
        frame.left = [breaks, continues, returns];
        Some(all & !returns)
    }

    fn those(&self, condition: &Condition, frame: &Frame, active: Threads) -> Option<Threads> {
        each(active).map(|thread| Some(Threads::from(self.holds(condition, frame, thread)?) << thread)).sum()
    }

    fn holds(&self, condition: &Condition, frame: &Frame, thread: usize) -> Option<bool> {
        match condition {
            Condition::Holds(flag) => Some(self.value(flag, frame, thread)? == 1),
            Condition::ShortCircuit(settled, parts) if self.holds(&parts[0], frame, thread)? == *settled => {
                Some(*settled)
            }
            Condition::ShortCircuit(_, parts) => self.holds(&parts[1], frame, thread),
            Condition::Compare(name, a, b) => {
                let (x, y) = (self.value(a, frame, thread)?, self.value(b, frame, thread)?);
                let order = if name.starts_with('s') { a.ty.signed(x).cmp(&a.ty.signed(y)) } else { x.cmp(&y) };
                Some(match name.trim_start_matches(['s', 'u']) {
                    "eq" => order.is_eq(),
                    "ne" => order.is_ne(),
                    "lt" => order.is_lt(),
                    "le" => order.is_le(),
                    "gt" => order.is_gt(),
                    _ => order.is_ge(),
                })
            }
        }
    }

    fn address(&self, place: &Place, frame: &Frame, thread: usize) -> Option<Pointer> {
        let (object, start) = frame.pointers[place.array as usize];
        let index =
            self.value(&place.index, frame, thread)? as usize & if place.is_masked.get() { INDEX_MASK } else { !0 };
        let index = start.wrapping_add(index);
        if index < self.memory[object][thread].len() { Some((object, index)) } else { mark(&place.is_masked) }
    }

    fn value(&self, expr: &Expr, frame: &Frame, thread: usize) -> Option<u128> {
        let value = |operand: &Expr| self.value(operand, frame, thread);
        Some(expr.ty.wrap(match &*expr.kind {
            Kind::Constant(bits) => *bits,
            Kind::Variable(number) => frame.variables[thread][*number],
            Kind::Load(place) => {
                let (object, index) = self.address(place, frame, thread)?;
                self.memory[object][thread][index]
            }
            Kind::Binary(_, first, _) if expr.is_dropped.get() => value(first)?,
            Kind::Binary(op, a, b) => {
                compute(expr.ty, &expr.flags, op, value(a)?, value(b)?).or_else(|| mark(&expr.is_dropped))?
            }
            Kind::Convert(op, from) => {
                let bits = value(from)?;
                check_flags(&expr.flags, [from.ty.signed(bits) >= 0, false]);
                match *op {
                    "sext" => from.ty.signed(bits) as u128,
                    "sitofp" => (from.ty.signed(bits) as f32).to_bits().into(),
                    _ => bits,
                }
            }
            Kind::Outcome(condition) => self.holds(condition, frame, thread)?.into(),
            Kind::Select(condition, yes, no) => {
                let (yes, no) = (value(yes)?, value(no)?);
                if self.holds(condition, frame, thread)? { yes } else { no }
            }
        }))
    }
}

/// `None` if the result is undefined, or is a NaN, whose bits are.
fn compute(ty: Type, flags: &Flags, op: &str, a: u128, b: u128) -> Option<u128> {
    let (x, y) = (ty.signed(a), ty.signed(b));
    let wrapping = |result: u128, signed: Option<i128>, unsigned: Option<u128>| {
        check_flags(flags, [signed == Some(ty.signed(result)), unsigned == Some(ty.wrap(result))]);
        result
    };
    let float = |apply: fn(f32, f32) -> f32| {
        let result = apply(f32::from_bits(a as u32), f32::from_bits(b as u32));
        (!result.is_nan()).then(|| result.to_bits().into())
    };
    Some(match op {
        "shl" | "lshr" | "ashr" if b >= ty.bits().into() => return None,
        "sdiv" | "srem" if x.checked_div(y).is_none_or(|exact| exact != ty.signed(exact as u128)) => return None,
        "add" => wrapping(a.wrapping_add(b), x.checked_add(y), a.checked_add(b)),
        "sub" => wrapping(a.wrapping_sub(b), x.checked_sub(y), a.checked_sub(b)),
        "mul" => wrapping(a.wrapping_mul(b), x.checked_mul(y), a.checked_mul(b)),
        "shl" => wrapping(a << b, (x << b >> b == x).then_some(x << b), a.checked_mul(1 << b)),
        "xchg" => b,
        "lshr" => a >> b,
        "ashr" => (x >> b) as u128,
        "and" => a & b,
        "xor" => a ^ b,
        "or" => {
            check_flags(flags, [a & b == 0, false]);
            a | b
        }
        "udiv" => a.checked_div(b)?,
        "urem" => a.checked_rem(b)?,
        "sdiv" => (x / y) as u128,
        "srem" => (x % y) as u128,
        "smin" => x.min(y) as u128,
        "smax" => x.max(y) as u128,
        "umin" => a.min(b),
        "umax" => a.max(b),
        "fadd" => float(|a, b| a + b)?,
        "fsub" => float(|a, b| a - b)?,
        "fmul" => float(|a, b| a * b)?,
        _ => unreachable!("{op} is never generated"),
    })
}
