//! Code that may become a load from a table: chains of `else if`, switches among constants, and the steps of a CRC.

use super::*;

impl Generator<'_> {
    /// Compares one value with many constants, some of them twice.
    pub(super) fn chain_of_cases(&mut self) -> Vec<Statement> {
        let (key_type, ty) = (self.integer_type(), self.integer_type());
        let mut statements = Vec::new();
        let (first, gap) = (self.pick(&[0, 0, -3, 120]), self.pick(&[1, 1, 2, 5]));
        let scattered = binary("and", self.value(key_type, 1), constant(key_type, 15));
        let key = self.add_variable(binary("add", scattered, constant(key_type, first - 1)), &mut statements);
        let default = self.fixed(ty);
        let result = self.add_variable(default, &mut statements);
        let (is_set, has_work) = (self.one_in(4), self.one_in(3));
        let mut arm = || match self.rng.u32(..4) {
            0 if has_work => vec![note(self.load(Array::First))],
            _ => vec![statement(Action::Assign(result, constant(ty, if is_set { 77 } else { self.rng.i128(..) })))],
        };
        let arms: Vec<Vec<Statement>> = (0..9).map(|_| arm()).collect();
        if key_type == Type::I32 && first == 0 && self.rng.bool() {
            statements.push(statement(Action::Switch(variable(key_type, key), arms)));
        } else {
            statements.extend((0..).zip(arms).fold(Vec::new(), |otherwise, (number, arm)| {
                let case = constant(key_type, first + gap * if self.one_in(12) { 1 } else { number });
                vec![statement(Action::If(Condition::Compare("eq", variable(key_type, key), case), [arm, otherwise]))]
            }));
        }
        statements.push(note(variable(ty, result)));
        statements
    }

    pub(super) fn checksum_steps(&mut self) -> Vec<Statement> {
        let (ty, mut statements) = (self.integer_type(), Vec::new());
        let [sum, data] = [0; 2].map(|_| {
            let start = self.value(ty, 1);
            self.add_variable(start, &mut statements)
        });
        let (shift, polynomial) = (self.pick(&["lshr", "lshr", "shl", "ashr"]), constant(ty, self.rng.i128(..)));
        let shifted = |number: usize| binary(shift, variable(ty, number), constant(ty, 1));
        let tested =
            if self.rng.bool() { variable(ty, sum) } else { binary("xor", variable(ty, sum), variable(ty, data)) };
        let is_set = match shift {
            "shl" => Condition::Compare("slt", tested, constant(ty, 0)),
            _ => Condition::Compare(self.pick(&["ne", "eq"]), binary("and", tested, constant(ty, 1)), constant(ty, 0)),
        };
        for _ in 0..self.pick(&[8, 8, 9, 16]) {
            let next = Kind::Select(is_set.clone(), binary("xor", shifted(sum), polynomial.clone()), shifted(sum));
            statements
                .extend([Action::Assign(sum, expr(ty, next)), Action::Assign(data, shifted(data))].map(statement));
        }
        statements.push(note(variable(ty, sum)));
        statements
    }
}
