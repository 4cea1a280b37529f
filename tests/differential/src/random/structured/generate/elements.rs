//! Ways to reach an element that single passes look for: from the end, beside another, and under conditions.

use super::*;

fn element(array: Array, index: Expr) -> Place {
    Place { array, index: resize(index, Type::I64, true), is_masked: false.into() }
}

fn load(place: Place) -> Expr {
    expr(place.array.element(), Kind::Load(place))
}

impl Generator<'_> {
    /// Python's `a[i]` or `a[i - 1]`, perhaps in a row.
    pub(super) fn wrapped_index(&mut self, counter: usize) -> Statement {
        let (ty, own) = (Type::I64, resize(variable(self.variables[counter], counter), Type::I64, true));
        let index = if self.one_in(3) { binary("add", own, constant(ty, -1)) } else { own };
        let (length, is_negative) = (self.read_as(0, ty), Condition::Compare("slt", index.clone(), constant(ty, 0)));
        let wrapped = match self.rng.bool() {
            true => expr(ty, Kind::Select(is_negative, binary("add", index.clone(), length), index)),
            false => binary("add", index, expr(ty, Kind::Select(is_negative, length, constant(ty, 0)))),
        };
        let index = if self.one_in(3) { binary("add", self.fixed(ty), wrapped) } else { wrapped };
        note(load(element(self.array(), index)))
    }

    /// Python's `for i in range(a, b)` over an array, which may go on where the last loop has ended.
    pub(super) fn python_range(&mut self, before: &mut Vec<Statement>) -> Loop {
        let ty = self.pick(&[Type::I32, Type::I64]);
        let start = match self.rng.u32(..4) {
            0 => binary("add", self.read_as(1, ty), constant(ty, (1 << (ty.bits() - 1)) - 8)),
            1 => self.read_as(1, ty),
            _ => self.read_as(self.last_counter, ty),
        };
        let counter = self.add_variable(start, before);
        self.last_counter = counter;
        let step = vec![statement(Action::Assign(counter, binary("add", variable(ty, counter), constant(ty, 1))))];
        let test = Condition::Compare("slt", variable(ty, counter), self.read_as(0, ty));
        let mut looped = Loop { test, tests_first: self.rng.bool(), body: vec![self.wrapped_index(counter)], step };
        if self.rng.bool() {
            self.end_by_countdown(&mut looped, ty, before);
        }
        looped
    }

    /// A switch that loads one of the neighbours of an element.
    pub(super) fn neighbour_by_case(&mut self, before: &mut Vec<Statement>) -> [Statement; 2] {
        let (ty, array) = (Type::I32, self.pick(&[Array::First, Array::ReadOnly, Array::Slot]));
        let (found, middle) = (self.add_variable(constant(ty, 0), before), self.linear(Type::I64, 0));
        let arm = |_| {
            let index = binary("add", middle.clone(), constant(Type::I64, self.rng.i128(0..4)));
            vec![statement(Action::Assign(found, load(element(array, index))))]
        };
        let arms = (0..4).map(arm).collect();
        let key = binary("and", self.value(ty, 0), constant(ty, 3));
        [statement(Action::Switch(key, arms)), note(variable(ty, found))]
    }

    /// `*p = x; if (a) *p += y; if (b) *p += z;`, perhaps with other stores between.
    pub(super) fn conditional_sums(&mut self) -> Vec<Statement> {
        let (ty, place) = (Type::I32, self.place(Array::First));
        let mut all = vec![statement(Action::Store(place.clone(), self.value(ty, 0)))];
        for _ in 0..3 {
            let sum = binary("add", load(place.clone()), self.linear(ty, 0));
            let mut arm = vec![statement(Action::Store(place.clone(), sum))];
            if self.one_in(4) {
                arm.push(statement(Action::Store(self.place(Array::Second), self.fixed(ty))));
            }
            all.push(statement(Action::If(self.condition(1), [arm, Vec::new()])));
        }
        all
    }
}
