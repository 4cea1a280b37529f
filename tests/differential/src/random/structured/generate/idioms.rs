//! Shapes of loops that single passes look for, and that chance alone seldom makes.

use super::*;

impl Generator<'_> {
    /// Changes a counted loop that has no body yet.
    pub(super) fn fill_with_idiom(&mut self, looped: &mut Loop, counter: usize, before: &mut Vec<Statement>) {
        if self.rng.bool() {
            self.end_by_countdown(looped, self.variables[counter], before);
        } else if self.one_in(4) {
            self.test_before_step(looped, counter, before);
        }
        for _ in 0..self.rng.usize(1..=2) {
            match self.rng.u32(..22) {
                0..=2 => looped.body.extend(self.recurrence(counter)),
                3 | 4 => self.add_companion(looped, counter, before),
                5 => looped.body.push(self.fixed_choice(counter)),
                6 => self.add_best(looped, counter, before),
                7 => looped.body.insert(0, self.second_bound(&looped.test)),
                8 => looped.body.push(self.find(counter)),
                9 => looped.body.extend(self.twin_arms()),
                10 => self.add_ring_position(looped, before),
                11 | 12 => looped.body.extend(self.chain_of_cases()),
                13 => looped.body.extend(self.checksum_steps()),
                14 | 15 => looped.body.push(self.wrapped_index(counter)),
                17 => looped.body.extend(self.neighbour_by_case(before)),
                18 => looped.body.extend(self.conditional_sums()),
                16 | 19 => looped.body.extend(self.crossed_conditions()),
                // Nothing may come to use what such a loop finds.
                20 => looped.body.insert(0, statement(Action::Leave(self.comparison(1), Exit::Break))),
                _ => looped.body.push(self.test_again(&looped.test)),
            }
        }
    }

    pub(super) fn end_by_countdown(&mut self, looped: &mut Loop, ty: Type, before: &mut Vec<Statement>) {
        let start = self.read_as(1, ty);
        let left = self.add_variable(start, before);
        looped.step.push(statement(Action::Assign(left, binary("add", variable(ty, left), constant(ty, -1)))));
        looped.test = Condition::Compare("sgt", variable(ty, left), constant(ty, 0));
    }

    /// `do ... while (i++ != n)`, or with another comparison.
    fn test_before_step(&mut self, looped: &mut Loop, counter: usize, before: &mut Vec<Statement>) {
        let ty = self.variables[counter];
        let last = self.add_variable(variable(ty, counter), before);
        looped.step.insert(0, statement(Action::Assign(last, variable(ty, counter))));
        let bound = binary("smax", self.fixed(ty), self.fixed(ty));
        looped.test =
            Condition::Compare(self.pick(&["ne", "ne", "slt", "ult", "sgt", "ugt"]), variable(ty, last), bound);
        looped.tests_first = false;
    }

    /// Loads and stores of the elements around the counter, and of some that stay the same.
    fn recurrence(&mut self, counter: usize) -> Vec<Statement> {
        let own = if self.rng.bool() { Array::First } else { self.array() };
        let (ty, signed) = (self.variables[counter], !self.one_in(4));
        let scale = self.pick(&[0, 0, 1, 1, 1, -1]);
        let access = |_| {
            let array = if self.one_in(4) { self.pick(&[Array::First, Array::Second]) } else { own };
            let scaled = binary("mul", resize(variable(ty, counter), Type::I64, signed), constant(Type::I64, scale));
            let index = binary("add", scaled, constant(Type::I64, self.rng.i128(0..2)));
            let place = Place { array, index, is_masked: false.into() };
            let access = match array.element() {
                _ if array == Array::ReadOnly || !self.one_in(3) => note(expr(array.element(), Kind::Load(place))),
                Type::F32 => statement(Action::Store(place, self.float(0))),
                element => statement(Action::Store(place, self.read_as(LONG, element))),
            };
            match self.rng.u32(..12) {
                0 => vec![statement(Action::If(self.comparison(0), [vec![access], Vec::new()]))],
                1 => vec![statement(Action::Leave(self.comparison(0), Exit::Break)), access],
                _ => vec![access],
            }
        };
        (0..4).flat_map(access).collect()
    }

    /// Another counter, which steps by itself or follows the first.
    fn add_companion(&mut self, looped: &mut Loop, counter: usize, before: &mut Vec<Statement>) {
        let ty = self.variables[counter];
        let start = if self.rng.bool() { variable(ty, counter) } else { self.fixed(ty) };
        let companion = self.add_variable(start, before);
        let source = if self.one_in(3) { counter } else { companion };
        let next = binary("add", variable(ty, source), constant(ty, self.pick(&[1, 1, 1, -1, 2])));
        looped.step.insert(0, statement(Action::Assign(companion, next)));
        looped.body.push(note(variable(ty, companion)));
    }

    /// A branch or a switch on a parameter.
    fn fixed_choice(&mut self, counter: usize) -> Statement {
        let key = variable(Type::I32, self.rng.usize(..2));
        let mut arm = || match self.rng.u32(..6) {
            0 => vec![statement(Action::Leave(always(), self.pick(&[Exit::Break, Exit::Continue])))],
            1 => vec![note(key.clone()), note(variable(self.variables[counter], counter))],
            _ => vec![note(self.load(Array::First))],
        };
        let arms = [arm(), arm()];
        statement(match self.rng.bool() {
            true => Action::Switch(key, arms.into()),
            false => Action::If(Condition::Compare(self.pick(&COMPARISONS), key, self.fixed(Type::I32)), arms),
        })
    }

    /// A check of bounds, which the loop's own test may settle.
    fn test_again(&mut self, test: &Condition) -> Statement {
        let again = match test {
            Condition::Compare(_, a, b) if self.rng.bool() => {
                Condition::Compare(self.pick(&COMPARISONS), a.clone(), b.clone())
            }
            Condition::Compare(_, a, b) if self.rng.bool() => {
                let neighbour = binary("add", a.clone(), constant(a.ty, self.rng.i128(-2..=1)));
                let length = binary("smax", b.clone(), constant(b.ty, 0));
                Condition::Compare(self.pick(&COMPARISONS), neighbour, length)
            }
            _ => test.clone(),
        };
        note(expr(Type::BOOL, Kind::Outcome(again)))
    }

    pub(super) fn add_variable(&mut self, start: Expr, before: &mut Vec<Statement>) -> usize {
        self.variables.push(start.ty);
        before.push(statement(Action::Assign(self.variables.len() - 1, start)));
        self.variables.len() - 1
    }

    /// `if (a[i] > a[best]) best = i`
    fn add_best(&mut self, looped: &mut Loop, counter: usize, before: &mut Vec<Statement>) {
        let (ty, array) = (self.variables[counter], self.pick(&[Array::First, Array::Second, Array::ReadOnly]));
        let best = self.add_variable(variable(ty, counter), before);
        let [here, there] = [counter, best].map(|number| {
            let index = resize(variable(ty, number), Type::I64, true);
            expr(array.element(), Kind::Load(Place { array, index, is_masked: false.into() }))
        });
        let wins = Condition::Compare(self.pick(&COMPARISONS), here, there);
        let take = statement(Action::Assign(best, variable(ty, counter)));
        looped.body.extend([statement(Action::If(wins, [vec![take], Vec::new()])), note(variable(ty, best))]);
    }

    /// Each arm of a branch has its own reason to skip the same work.
    fn crossed_conditions(&mut self) -> [Statement; 2] {
        let mut simple =
            || Condition::Compare(self.pick(&COMPARISONS), self.linear(Type::I32, 0), self.fixed(Type::I32));
        let arms = [simple(), simple()].map(|it| vec![statement(Action::Leave(it, Exit::Continue))]);
        [statement(Action::If(simple(), arms)), note(self.load(Array::First))]
    }

    /// Leaves at another bound than the loop's own.
    fn second_bound(&mut self, test: &Condition) -> Statement {
        let Condition::Compare(cond, tested, _) = test else { return self.test_again(test) };
        let within = Condition::Compare(cond, tested.clone(), self.fixed(tested.ty));
        statement(Action::If(within, [Vec::new(), vec![statement(Action::Leave(always(), Exit::Break))]]))
    }

    /// Does much, and then leaves.
    fn find(&mut self, counter: usize) -> Statement {
        let mut work: Vec<Statement> = (0..4).map(|_| note(self.load(Array::First))).collect();
        work.push(note(variable(self.variables[counter], counter)));
        work.push(statement(Action::Leave(always(), self.pick(&[Exit::Break, Exit::Break, Exit::Return]))));
        let found = statement(Action::If(self.comparison(0), [work, Vec::new()]));
        if self.rng.bool() { found } else { statement(Action::If(self.comparison(0), [vec![found], Vec::new()])) }
    }

    /// Both arms of a branch do the same to what each has loaded.
    fn twin_arms(&mut self) -> [Statement; 2] {
        let (ty, result) = (Type::I32, self.variables.len());
        let steps = [0; 3].map(|_| (self.pick(&["add", "mul", "xor", "sub"]), self.fixed(ty)));
        let (condition, loads) = (self.comparison(0), [Array::First, Array::Second].map(|it| self.load(it)));
        self.variables.push(ty);
        let arms = loads.map(|loaded| {
            let value = steps.iter().fold(loaded, |value, (op, other)| binary(op, value, other.clone()));
            vec![statement(Action::Assign(result, value))]
        });
        [statement(Action::If(condition, arms)), note(variable(ty, result))]
    }

    /// A position that each trip takes some steps round a ring, perhaps all the way.
    fn add_ring_position(&mut self, looped: &mut Loop, before: &mut Vec<Statement>) {
        let (ty, length) = (Type::I32, self.rng.i128(2..4));
        let number = self.add_variable(constant(ty, 0), before);
        for _ in 0..self.rng.u32(2..4) {
            let next = binary("add", variable(ty, number), constant(ty, 1));
            let is_inside = Condition::Compare("slt", next.clone(), constant(ty, length));
            let wrapped = expr(ty, Kind::Select(is_inside, next, constant(ty, 0)));
            looped.body.extend([note(variable(ty, number)), statement(Action::Assign(number, wrapped))]);
        }
    }

    /// A binary search, whose bounds may be negative.
    pub(super) fn search(&mut self, before: &mut Vec<Statement>) -> Loop {
        let (ty, first) = (self.pick(&[Type::I32, Type::I64]), self.variables.len());
        self.variables.extend([ty; 3]);
        let [low, high, middle] = [0, 1, 2].map(|index| variable(ty, first + index));
        let starts = [constant(ty, self.pick(&[0, 0, 0, -5])), self.read_as(self.number % 2, ty)];
        before.extend((first..).zip(starts).map(|(bound, start)| statement(Action::Assign(bound, start))));
        let (halve, by) = self.pick(&[("sdiv", 2), ("ashr", 1)]);
        let half = |whole: Expr| binary(halve, whole, constant(ty, by));
        let mean = match self.rng.bool() {
            true => half(binary("add", low.clone(), high.clone())),
            false => binary("add", low.clone(), half(binary("sub", high.clone(), low.clone()))),
        };
        let beside = |amount: i128| binary("add", middle.clone(), constant(ty, amount));
        let steps = [Action::Assign(first, beside(1)), Action::Assign(first + 1, beside(self.rng.i128(-1..=0)))];
        let is_above = Condition::Compare("slt", middle.clone(), self.fixed(ty));
        let body = vec![
            statement(Action::Assign(first + 2, mean)),
            note(binary("srem", middle.clone(), constant(ty, 4))),
            statement(Action::If(is_above, steps.map(|step| vec![statement(step)]))),
        ];
        let test = Condition::Compare(self.pick(&["slt", "slt", "sle"]), low, high);
        Loop { test, tests_first: !self.one_in(4), body, step: Vec::new() }
    }
}
