//! Makes structured programs, with no care for whether they are defined.

mod elements;
mod idioms;
mod tables;

use fastrand::Rng;

use super::program::*;

const COMPARISONS: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const OPERATIONS: [&str; 21] = [
    "add", "add", "add", "sub", "sub", "mul", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "sdiv", "urem",
    "srem", "smin", "smax", "umin", "umax",
];
const UPDATES: [&str; 8] = ["add", "sub", "and", "or", "xor", "umin", "umax", "xchg"];
/// How many variables the statements assign, and where in the function's variables those of each type begin.
const ASSIGNED: usize = 8;
const INTS: usize = THREAD + 1;
const LONG: usize = INTS + 2;
const ODD: usize = LONG + 1;
const FLAGS: usize = ODD + 1;
const FLOATS: usize = FLAGS + 2;
const MAX_NESTING: usize = 3;

pub fn module(rng: &mut Rng) -> Module {
    let (count, threads) = (rng.usize(1..=3), [1, 4][rng.usize(..2)]);
    let functions = (0..count).map(|number| function(rng, number, count)).collect();
    Module { functions, threads }
}

fn function(rng: &mut Rng, number: usize, count: usize) -> Function {
    let odd = Type::Int([1, 8, 8, 16, 33, 33, 128, 128][rng.usize(..8)]);
    let assigned: [_; ASSIGNED] = [Type::I32, Type::I32, Type::I64, odd, Type::BOOL, Type::BOOL, Type::F32, Type::F32];
    let variables = [&PARAMS[..], &[Type::I32], &assigned].concat();
    // Accesses meet more often among a few arrays.
    let arrays = (0..rng.usize(1..=4)).map(|_| Array::ALL[rng.usize(..Array::ALL.len())]).collect();
    let statements_left = rng.usize(3..14);
    let mut this =
        Generator { rng, variables, arrays, counters: Vec::new(), last_counter: 0, number, count, statements_left };
    let mut body = Vec::new();
    for (number, ty) in (INTS..).zip(assigned) {
        let first = match ty {
            Type::F32 => convert("sitofp", variable(Type::I32, 0), ty),
            // The negation of a comparison is only another comparison.
            Type::BOOL if this.rng.bool() => this.read_as(number % 2, ty),
            Type::BOOL => expr(ty, Kind::Outcome(this.comparison(0))),
            _ => this.fixed(ty),
        };
        body.push(statement(Action::Assign(number, first)));
    }
    while this.statements_left > 0 {
        body.extend(this.block());
    }
    let mut parts: Vec<Expr> = (INTS..).zip(assigned).map(|(number, ty)| variable(ty, number)).collect();
    parts.push(binary("lshr", variable(odd, ODD), constant(odd, (odd.bits() / 2).into())));
    for array in [Array::Slot, Array::Slot, Array::Shared] {
        parts.push(expr(Type::I32, Kind::Load(this.place(array))));
    }
    let mix = |digest: Expr, part: Expr| binary("xor", binary("mul", digest, constant(Type::I64, 31)), part);
    let result = parts.into_iter().map(|part| resize(part, Type::I64, false)).fold(constant(Type::I64, 1), mix);
    Function { variables: this.variables, copies_table: this.rng.bool(), body, result }
}

fn expr(ty: Type, kind: Kind) -> Expr {
    let flags = match kind {
        Kind::Binary("add" | "sub" | "mul" | "shl", ..) => [Some("nsw"), Some("nuw")],
        Kind::Binary("or", ..) => [Some("disjoint"), None],
        Kind::Convert("zext", _) => [Some("nneg"), None],
        _ => [None; 2],
    };
    Expr { ty, kind: Box::new(kind), flags: flags.into(), is_dropped: false.into() }
}

fn constant(ty: Type, value: i128) -> Expr {
    expr(ty, Kind::Constant(ty.wrap(value as u128)))
}

fn variable(ty: Type, number: usize) -> Expr {
    expr(ty, Kind::Variable(number))
}

fn binary(op: &'static str, a: Expr, b: Expr) -> Expr {
    expr(a.ty, Kind::Binary(op, a, b))
}

fn convert(op: &'static str, from: Expr, ty: Type) -> Expr {
    expr(ty, Kind::Convert(op, from))
}

/// To an integer.
fn resize(from: Expr, ty: Type, signed: bool) -> Expr {
    match from.ty {
        own if own == ty => from,
        Type::F32 => resize(convert("bitcast", from, Type::I32), ty, signed),
        own if own.bits() > ty.bits() => convert("trunc", from, ty),
        _ => convert(if signed { "sext" } else { "zext" }, from, ty),
    }
}

fn statement(action: Action) -> Statement {
    Statement { action, is_dropped: false.into() }
}

/// Mixes a value into the variable that ends in the digest.
fn note(value: Expr) -> Statement {
    let earlier = binary("mul", variable(Type::I64, LONG), constant(Type::I64, 3));
    statement(Action::Assign(LONG, binary("add", earlier, resize(value, Type::I64, true))))
}

fn always() -> Condition {
    Condition::Holds(constant(Type::BOOL, 1))
}

struct Generator<'g> {
    rng: &'g mut Rng,
    variables: Vec<Type>,
    arrays: Vec<Array>,
    /// Of the loops around.
    counters: Vec<usize>,
    last_counter: usize,
    /// Of this function, and of all.
    number: usize,
    count: usize,
    statements_left: usize,
}

impl Generator<'_> {
    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.rng.usize(..among.len())]
    }

    fn integer_type(&mut self) -> Type {
        self.pick(&[Type::I32, Type::I32, Type::I32, Type::I64, Type::I64, self.variables[ODD]])
    }

    fn read_as(&mut self, number: usize, ty: Type) -> Expr {
        resize(variable(self.variables[number], number), ty, self.rng.bool())
    }

    fn edge(&mut self, ty: Type) -> i128 {
        let sign: i128 = 1 << (ty.bits() - 1);
        self.pick(&[0, 255, 1 << 31, 1 << 32, 1 << 63, 1 << 64, sign, sign]).wrapping_add(self.rng.i128(-12..3))
    }

    /// A small number that no loop changes.
    fn fixed(&mut self, ty: Type) -> Expr {
        let number = self.pick(&[0, 0, 1, 1, THREAD]);
        if self.rng.bool() { constant(ty, self.rng.i128(0..10)) } else { self.read_as(number, ty) }
    }

    /// Mostly a sum of multiples of counters.
    fn linear(&mut self, ty: Type, depth: u32) -> Expr {
        match self.rng.u32(..if depth == 0 { 3 } else { 9 }) {
            0 | 1 if let Some(&counter) = self.rng.choice(&self.counters) => self.read_as(counter, ty),
            0..=2 => self.fixed(ty),
            3 | 4 => binary("add", self.linear(ty, depth - 1), self.linear(ty, depth - 1)),
            5 => binary("mul", self.linear(ty, depth - 1), self.fixed(ty)),
            6 => binary("sub", self.linear(ty, depth - 1), self.linear(ty, depth - 1)),
            7 => {
                let op = self.pick(&["add", "add", "shl", "or"]);
                binary(op, self.linear(ty, depth - 1), constant(ty, self.rng.i128(1..3)))
            }
            _ => self.value(ty, depth - 1),
        }
    }

    fn array(&mut self) -> Array {
        self.arrays[self.rng.usize(..self.arrays.len())]
    }

    fn place(&mut self, array: Array) -> Place {
        let (ty, depth) = (self.integer_type(), self.rng.u32(..3));
        let index = match (self.rng.u32(..8), self.counters.last()) {
            (0 | 1, _) => constant(ty, self.rng.i128(0..3)),
            (2..=4, Some(&counter)) => {
                let (own, op) = (self.variables[counter], self.pick(&["add", "add", "sub", "mul"]));
                binary("add", binary(op, variable(own, counter), self.fixed(own)), self.linear(own, 0))
            }
            _ => self.linear(ty, depth),
        };
        Place { array, index: resize(index, Type::I64, self.rng.bool()), is_masked: false.into() }
    }

    fn load(&mut self, array: Array) -> Expr {
        expr(array.element(), Kind::Load(self.place(array)))
    }

    fn float(&mut self, depth: u32) -> Expr {
        let number = FLOATS + self.rng.usize(..2);
        match self.rng.u32(..if depth == 0 { 3 } else { 8 }) {
            0 | 1 => variable(Type::F32, number),
            2 => self.load(Array::Floats),
            3 => convert("sitofp", self.linear(Type::I32, 1), Type::F32),
            4 => binary("fmul", variable(Type::F32, number), variable(Type::F32, number)),
            _ => binary(self.pick(&["fadd", "fsub", "fmul"]), self.float(depth - 1), self.float(depth - 1)),
        }
    }

    fn value(&mut self, ty: Type, depth: u32) -> Expr {
        let (array, number) = (self.array(), self.rng.usize(..self.variables.len()));
        match self.rng.u32(..if depth == 0 { 6 } else { 15 }) {
            _ if ty == Type::F32 => self.float(depth),
            0 | 1 => self.read_as(number, ty),
            2 | 3 => self.linear(ty, 0),
            4 => constant(ty, if self.rng.bool() { self.edge(ty) } else { self.rng.i128(-4..33) }),
            5..=7 => resize(self.load(array), ty, self.rng.bool()),
            8 => expr(ty, Kind::Select(self.condition(0), self.value(ty, depth - 1), self.value(ty, depth - 1))),
            9 => {
                let from = self.integer_type();
                resize(self.value(from, depth - 1), ty, self.rng.bool())
            }
            10 if self.one_in(3) => {
                let [quotient, remainder] = self.pick(&[["udiv", "urem"], ["sdiv", "srem"]]);
                let (divisor, signed) = (self.rng.usize(..THREAD + 4), self.rng.bool());
                let operand = |number: usize| resize(variable(self.variables[number], number), ty, signed);
                let [a, b] = [quotient, remainder].map(|op| binary(op, operand(number), operand(divisor)));
                binary("xor", a, b)
            }
            _ => binary(self.pick(&OPERATIONS), self.value(ty, depth - 1), self.value(ty, depth - 1)),
        }
    }

    fn condition(&mut self, depth: u32) -> Condition {
        if depth > 0 && self.one_in(3) {
            let parts = [self.condition(depth - 1), self.condition(depth - 1)];
            return Condition::ShortCircuit(self.rng.bool(), Box::new(parts));
        }
        if self.one_in(3) { Condition::Holds(self.flag(depth + 1)) } else { self.comparison(depth) }
    }

    /// Mostly made of the two variables that keep conditions, which other branches test too.
    fn flag(&mut self, depth: u32) -> Expr {
        let ty = Type::BOOL;
        match self.rng.u32(..if depth == 0 { 4 } else { 9 }) {
            0..=2 => variable(ty, FLAGS + self.rng.usize(..2)),
            3 => expr(ty, Kind::Outcome(self.comparison(0))),
            4..=6 => binary("xor", self.flag(depth - 1), constant(ty, 1)),
            7 => binary(self.pick(&["and", "or", "xor"]), self.flag(depth - 1), self.flag(depth - 1)),
            _ => {
                let mut arms = [self.flag(depth - 1), constant(ty, self.rng.i128(0..2))];
                self.rng.shuffle(&mut arms);
                let [yes, no] = arms;
                expr(ty, Kind::Select(Condition::Holds(self.flag(depth - 1)), yes, no))
            }
        }
    }

    fn comparison(&mut self, depth: u32) -> Condition {
        let ty = self.integer_type();
        let left = if self.rng.bool() { self.value(ty, depth.min(1)) } else { self.linear(ty, 0) };
        Condition::Compare(self.pick(&COMPARISONS), left, self.linear(ty, 0))
    }

    fn block(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            self.statements_left = self.statements_left.saturating_sub(1);
            let action = self.action(&mut statements);
            statements.push(statement(action));
        }
        statements
    }

    fn action(&mut self, before: &mut Vec<Statement>) -> Action {
        let (may_nest, depth, array) = (self.statements_left > 0, self.rng.u32(..3), self.array());
        let assigned = INTS + self.rng.usize(..ASSIGNED);
        let ty = self.variables[assigned];
        match self.rng.u32(..25) {
            0..=5 if may_nest && self.counters.len() < MAX_NESTING => Action::Loop(self.counted_loop(before)),
            6 | 7 if may_nest => {
                let condition = self.condition(2);
                Action::If(condition, [self.block(), if self.rng.bool() { self.block() } else { Vec::new() }])
            }
            8 | 9 if !self.counters.is_empty() => {
                Action::Leave(self.condition(1), self.pick(&[Exit::Break, Exit::Break, Exit::Continue, Exit::Return]))
            }
            10 | 11 if self.number + 1 < self.count => {
                let arguments = [self.linear(Type::I32, 0), self.fixed(Type::I32), self.value(Type::I64, 0)];
                Action::Call { result: LONG, callee: self.rng.usize(self.number + 1..self.count), arguments }
            }
            12 if self.number == 0 => {
                let array = self.pick(&[Array::Shared, Array::Exclusive]);
                self.arrays.push(array);
                Action::AddToNeighbour(self.place(array), self.value(Type::I32, 0))
            }
            0 | 10..=16 if array != Array::ReadOnly => {
                Action::Store(self.place(array), self.value(array.element(), depth))
            }
            18 if self.rng.bool() => Action::Loop(self.python_range(before)),
            17 if self.one_in(3) => {
                before.extend(self.conditional_sums());
                note(self.load(Array::First)).action
            }
            19 if may_nest && self.rng.bool() => Action::Loop(self.search(before)),
            20 if self.rng.bool() => self.column(before),
            21 if may_nest => Action::Loop(self.state_machine(before)),
            22 if array != Array::ReadOnly && array != Array::Floats => {
                let old = if array == Array::Longs { LONG } else { INTS };
                Action::Update(old, self.pick(&UPDATES), self.place(array), self.value(array.element(), 0))
            }
            23 => Action::Assume(self.condition(0)),
            24 if may_nest => {
                let assumed = Condition::Holds(self.flag(1));
                before.push(statement(Action::Assume(assumed.clone())));
                Action::If(assumed, [self.block(), Vec::new()])
            }
            _ if ty == Type::BOOL => Action::Assign(assigned, expr(ty, Kind::Outcome(self.condition(1)))),
            _ if self.one_in(3) => Action::Assign(assigned, self.value(ty, depth)),
            _ => {
                let op = if ty == Type::F32 { "fadd" } else { "add" };
                Action::Assign(assigned, binary(op, variable(ty, assigned), self.value(ty, depth)))
            }
        }
    }

    /// Accesses that are a variable stride apart, of which this gives the last.
    fn column(&mut self, before: &mut Vec<Statement>) -> Action {
        let (array, ty, signed) = (self.pick(Array::BUFFERS), self.integer_type(), !self.one_in(4));
        let (start, stride, multiplies_start) = (self.linear(ty, 0), self.read_as(1, ty), self.rng.bool());
        let (first, direction, beside) = (self.rng.i128(-3..2), self.pick(&[1, 1, -1]), self.rng.i128(0..2));
        let mut access = |step: i128| {
            let row = constant(ty, direction * (first + step));
            let index = match multiplies_start {
                true => binary("mul", binary("add", start.clone(), row), stride.clone()),
                false => binary("add", binary("mul", stride.clone(), row), start.clone()),
            };
            let index = binary("add", index, constant(ty, beside * self.rng.i128(0..3)));
            let place = Place { array, index: resize(index, Type::I64, signed), is_masked: false.into() };
            let action = if array != Array::ReadOnly && self.one_in(3) {
                Action::Store(place, self.value(array.element(), 0))
            } else {
                let element = resize(expr(array.element(), Kind::Load(place)), Type::I64, signed);
                note(element).action
            };
            if self.one_in(10) { Action::If(self.condition(0), [vec![statement(action)], Vec::new()]) } else { action }
        };
        before.extend((0..8).map(|step| statement(access(step))));
        access(8)
    }

    /// A loop around a switch, each of whose arms goes back to the header with a later state.
    fn state_machine(&mut self, before: &mut Vec<Statement>) -> Loop {
        let (state, count) = (INTS + 1, self.pick(&[4, 20]));
        let first = self.read_as(self.counters.last().copied().unwrap_or(0), Type::I32);
        before.push(statement(Action::Assign(state, first)));
        let arm = |case: i128| {
            let mut arm = if self.one_in(count) { self.block() } else { Vec::new() };
            let next = constant(Type::I32, case + self.rng.i128(1..9));
            arm.extend([Action::Assign(state, next), Action::Leave(always(), Exit::Continue)].map(statement));
            arm
        };
        let switch = Action::Switch(variable(Type::I32, state), (0..count.into()).map(arm).collect());
        let note = Action::Assign(INTS, binary("add", variable(Type::I32, INTS), variable(Type::I32, state)));
        let body = [note, switch, Action::Leave(always(), Exit::Break)].map(statement).into();
        Loop { test: always(), tests_first: true, body, step: Vec::new() }
    }

    fn counted_loop(&mut self, before: &mut Vec<Statement>) -> Loop {
        let is_idiom = self.one_in(3);
        let ty = if is_idiom { self.pick(&[Type::I32, Type::I64]) } else { self.integer_type() };
        let goes_up = !self.one_in(3);
        let (counter, previous) = (self.variables.len(), self.variables.len() + 1);
        self.variables.extend([ty; 2]);
        let base = if self.one_in(5) { self.edge(ty) } else { 0 };
        let low = match self.rng.u32(..9) {
            0..=2 => self.linear(ty, 0),
            // Perhaps where the last loop has ended.
            3 => self.read_as(self.last_counter, ty),
            _ => constant(ty, self.rng.i128(0..2)),
        };
        self.last_counter = counter;
        let high = if self.one_in(3) { constant(ty, self.rng.i128(2..40)) } else { self.linear(ty, 0) };
        let ends = if goes_up { [low, high] } else { [high, low] };
        let [start, bound] = ends.map(|end| if base == 0 { end } else { binary("add", end, constant(ty, base)) });
        before.push(statement(Action::Assign(counter, start)));

        let (op, amount) = match self.rng.u32(..8) {
            0 => (if goes_up { "shl" } else { "lshr" }, constant(ty, 1)),
            1 => (if goes_up { "add" } else { "sub" }, self.fixed(ty)),
            _ => ("add", constant(ty, self.pick(&[1, 1, 1, 1, 2, 3]) * if goes_up { 1 } else { -1 })),
        };
        let step = [(previous, variable(ty, counter)), (counter, binary(op, variable(ty, counter), amount))];
        let comparison = match goes_up {
            _ if self.one_in(8) => self.pick(&COMPARISONS),
            true => self.pick(&["slt", "slt", "sle", "ult", "ule", "ne"]),
            false => self.pick(&["sgt", "sgt", "sge", "ugt", "uge", "ne"]),
        };
        let tests_first = !self.one_in(3);
        let tested = if tests_first || self.rng.bool() { counter } else { previous };
        let mut test = Condition::Compare(comparison, variable(ty, tested), bound);
        self.counters.push(counter);
        if self.one_in(8) {
            test = Condition::ShortCircuit(false, Box::new([test, self.condition(0)]));
        }
        let step = step.map(|(to, value)| statement(Action::Assign(to, value))).into();
        let mut looped = Loop { test, tests_first, body: Vec::new(), step };
        if is_idiom {
            self.fill_with_idiom(&mut looped, counter, before);
        } else {
            looped.body = self.block();
        }
        self.counters.pop();
        looped
    }
}
