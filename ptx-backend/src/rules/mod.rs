//! The generated code of the `Rewrite` and `Expand` records, and what it asks of the pass that applies them.

use ptx_ir::{Bits, Cursor, Def, Flags, Function, Inst, Op, OpKind, Type, Value};

#[allow(unused, clippy::all, reason = "a rule names all that it matches")]
mod generated {
    use ptx_ir::{Bits, Flags, FloatCond, IntCond, Op, OpKind, Type, Value, meaning};

    use super::Rewriter;
    use crate::target::Strings;

    include!(concat!(env!("OUT_DIR"), "/rules.rs"));
}

use generated::{Attempt, Miss, Sieve, Sort};
pub(crate) use generated::{Rule, Search, Shape, run_expansion, run_rewrite};

use crate::options::Options;

/// [`run_rewrite`] or [`run_expansion`].
pub(crate) type Run<R> = fn(&mut R, Rule, Value, [Value; 3]) -> Option<Result<Value, Miss>>;

/// An instruction's operands as rules see them: the first, the middle and the last, and what defines each.
#[derive(Clone, Copy)]
pub(crate) struct Operands {
    pub values: [Value; 3],
    pub shapes: [Shape; 3],
}

impl Operands {
    #[inline(always)]
    pub fn new(func: &Function, [a, b, c]: [Value; 3]) -> Self {
        let (first, middle) = (shape(func, a), shape(func, b));
        Self { values: [a, b, c], shapes: [first, middle, if c == b { middle } else { shape(func, c) }] }
    }

    /// With the types that rules take them to have.
    #[inline(never)]
    pub fn typed(func: &mut Function, inst: Inst) -> Option<Self> {
        typed_operands(func, inst).map(|values| Self::new(func, values))
    }
}

#[inline(always)]
fn shape(func: &Function, value: Value) -> Shape {
    #[inline(never)]
    fn rarer_shape(def: Def) -> Shape {
        match def {
            Def::Wide(_) => Shape::CONSTANT,
            Def::Undef => Shape::UNDEFINED,
            _ => Shape::OTHER,
        }
    }
    static SMALL: [Shape; 3] = [Shape::ZERO, Shape::ONE, Shape::CONSTANT];
    match func.def(value) {
        Def::Inst(inst) => Shape::of(func.op(inst)),
        Def::Bits(bits) => SMALL[bits.min(2) as usize],
        def => rarer_shape(def),
    }
}

pub(crate) trait Rewriter<'f>: Sized {
    const RUN: Run<Self>;

    fn func(&self) -> &Function;
    fn at(&mut self) -> &mut Cursor<'f>;
    fn options(&self) -> &Options;
    /// Those of the instruction that defines a value, if they can still be trusted.
    fn flags(&self, value: Value) -> Flags;
    fn may_make(&self, op: Op, operand: Type, result: Type) -> bool;
    fn make(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value;

    // The facts and hints of `defs/ir/facts.td`. By default nothing is known.

    fn possible_ones(&self, value: Value) -> Bits {
        Bits::number(self.ty(value), -1)
    }

    fn extra_ones(&self, value: Value) -> Bits {
        Bits::number(self.ty(value), -1)
    }

    fn least(&self, value: Value) -> Bits {
        Bits::bvsign(self.ty(value))
    }

    fn greatest(&self, value: Value) -> Bits {
        Bits::bvnot(Bits::bvsign(self.ty(value)))
    }

    fn has_one_use(&mut self, _: Value) -> bool {
        false
    }

    fn is_last_pass(&self) -> bool {
        true
    }

    fn divides_exactly(&self) -> bool {
        true
    }

    // The rest is the same for every pass.

    #[inline]
    fn ty(&self, value: Value) -> Type {
        self.func().ty(value)
    }

    #[inline]
    fn sort(&self, ty: Type) -> Sort {
        match ty {
            Type::I32 => Sort::I32,
            Type::I64 => Sort::I64,
            _ => rarer_sort(ty),
        }
    }

    /// `sorts` has a bit for each.
    #[inline(never)]
    fn is_among(&self, ty: Type, sorts: u16) -> bool {
        sorts >> self.sort(ty) as u16 & 1 == 1
    }

    #[inline(never)]
    fn constant(&self, value: Value) -> Option<Bits> {
        self.func().scalar(value)
    }

    #[inline(never)]
    fn number(&mut self, ty: Type, number: i64) -> Value {
        self.at().number(ty, number)
    }

    #[inline(never)]
    fn value_of(&mut self, bits: Bits) -> Value {
        self.at().int(bits.ty, bits.value)
    }

    /// The operands of `op`, if that or its mirror image defines the value.
    #[inline(never)]
    fn operands<const N: usize>(&mut self, value: Value, op: Op) -> Option<[Value; N]> {
        let inst = self.func().producer(value)?;
        let found = self.func().op(inst);
        let is_same = found == op;
        let [a, b, c] = (is_same || found.mirror() == Some(op)).then(|| typed_operands(self.at(), inst))??;
        let ordered = if is_same { [a, b, c] } else { [b, a, c] };
        ordered.first_chunk().copied()
    }

    fn attempt(&mut self, attempt: Attempt, root: Value, [a, b, c]: [Value; 3]) -> Option<Result<Value, Miss>> {
        let Attempt(rule, is_swapped) = attempt;
        Self::RUN(self, rule, root, if is_swapped { [b, a, c] } else { [a, b, c] })
    }

    /// Applies the first rule that matches the instruction that defines `root`.
    #[inline(always)]
    fn search(&mut self, search: Search, op: Op, root: Value, operands: Operands) -> Option<(Rule, Value)> {
        let (first, rest) = Sieve::all_for(op).split_first()?;
        let found = self.sift(first, search, root, operands);
        if found.is_some() || rest.is_empty() { found } else { self.sift_all(rest, search, root, operands.values) }
    }

    #[inline(always)]
    fn sift(&mut self, sieve: &Sieve, search: Search, root: Value, operands: Operands) -> Option<(Rule, Value)> {
        let candidates = sieve.candidates(self, search, operands.values, operands.shapes);
        if candidates == 0 { None } else { self.try_candidates(sieve, candidates, root, operands.values) }
    }

    #[cold]
    fn sift_all(&mut self, sieves: &[Sieve], search: Search, root: Value, args: [Value; 3]) -> Option<(Rule, Value)> {
        let operands = Operands::new(self.func(), args);
        sieves.iter().find_map(|sieve| self.sift(sieve, search, root, operands))
    }

    /// The first of its attempts that succeeds, among those whose bits are set in `candidates`.
    #[inline(never)]
    fn try_candidates(
        &mut self,
        sieve: &Sieve,
        mut candidates: u64,
        root: Value,
        args: [Value; 3],
    ) -> Option<(Rule, Value)> {
        while let Some(&attempt) = sieve.attempts().get(candidates.trailing_zeros() as usize) {
            if let Some(Ok(value)) = self.attempt(attempt, root, args) {
                return Some((attempt.0, value));
            }
            candidates &= candidates - 1;
        }
        None
    }

    /// Tries one rule alone, in each order of the operands; `None` if it is for another operation or another pass.
    #[cold]
    fn try_rule(&mut self, rule: Rule, op: Op, root: Value, args: [Value; 3]) -> Option<Result<Value, Miss>> {
        let mut furthest = None;
        for &attempt in Sieve::all_for(op).iter().flat_map(Sieve::attempts).filter(|attempt| attempt.0 == rule) {
            match self.attempt(attempt, root, args)? {
                Ok(value) => return Some(Ok(value)),
                Err(miss) => furthest = furthest.max(Some(miss)),
            }
        }
        furthest.map(Err)
    }

    /// The same for an instruction with one result, with the notes that `--explain` asks for.
    #[inline]
    fn apply(&mut self, inst: Inst, operands: Operands, search: Search) -> Option<Value> {
        let (op, root) = (self.func().op(inst), self.func().result(inst));
        if self.options().explain {
            return self.apply_and_explain(inst, operands.values, search);
        }
        self.search(search, op, root, operands).map(|(_, value)| value)
    }

    #[cold]
    fn apply_and_explain(&mut self, inst: Inst, args: [Value; 3], search: Search) -> Option<Value> {
        let operands = Operands::new(self.func(), args);
        let (op, root, pos) = (self.func().op(inst), self.func().result(inst), self.func().pos(inst));
        let earlier_notes = self.func().notes.len();
        let found = self.search(search, op, root, operands);
        // Before those of the rules that it set off.
        found
            .iter()
            .for_each(|(rule, _)| self.at().notes.insert(earlier_notes, (pos, format!("rule {}", rule.origin()))));
        let is_asked_about = |rule: &Rule| self.options().why_not.iter().any(|name| is_named(rule.origin(), name));
        for rule in Rule::all().filter(is_asked_about).collect::<Vec<Rule>>() {
            let reason = match found {
                Some((first, _)) if first == rule => continue,
                // What this may make is never used.
                _ => match self.try_rule(rule, op, root, args) {
                    None => continue,
                    Some(Err(miss)) => rule.reason(miss),
                    Some(Ok(_)) if found.is_some() => "another rule came first",
                    Some(Ok(_)) => "it is for another stage",
                },
            };
            let note = (pos, format!("not {}: {reason}", rule.origin()));
            if !self.func().notes.iter().rev().take(16).any(|known| *known == note) {
                self.at().notes.push(note);
            }
        }
        found.map(|(_, value)| value)
    }
}

fn rarer_sort(ty: Type) -> Sort {
    match ty {
        Type::I1 => Sort::I1,
        Type::I8 => Sort::I8,
        Type::I16 => Sort::I16,
        Type::F16 => Sort::F16,
        Type::BF16 => Sort::BF16,
        Type::F32 => Sort::F32,
        Type::F64 => Sort::F64,
        _ if ty.is_vector() => Sort::OTHER,
        _ if ty.is_ptr() => Sort::IPTR,
        _ if ty.is_int() && ty.bits() > 64 => Sort::I128,
        _ => Sort::OTHER,
    }
}

/// Whether `origin`, as in `AddZero arithmetic.td:4`, is that of the record with this name or at this place.
pub(crate) fn is_named(origin: &str, name: &str) -> bool {
    origin.split_once(' ').is_some_and(|(record, place)| name == record || name == place)
}

/// Whether an operand or the result counts bits, and so is an `i32` once it is legal.
#[inline]
pub(crate) fn has_count(op: Op) -> bool {
    use Op::*;
    matches!(op, Shl | LShr | AShr | Fshl | Fshr | CtPop | Ctlz | Cttz)
}

/// The operands with the types that rules take them to have, the last repeated to make three. Legalisation has made
/// counts `i32`s, which is undone for a constant.
#[inline]
fn typed_operands(func: &mut Function, inst: Inst) -> Option<[Value; 3]> {
    use OpKind::*;
    let [a, b, c] = func.three_args(inst)?;
    let three = [func.resolve(a), func.resolve(b), func.resolve(c)];
    match func.op(inst).kind() {
        Shl | LShr | AShr | Fshl | Fshr if func.ty(three[2]) != func.ty(three[0]) => with_wide_count(func, inst, three),
        CtPop | Ctlz | Cttz if func.result_type(inst) != func.ty(three[0]) => None,
        // Each use of it may differ, so no rule may repeat it.
        Select if three.iter().any(|&arg| func.is_undefined(arg)) => None,
        _ => Some(three),
    }
}

#[cold]
fn with_wide_count(func: &mut Function, inst: Inst, [a, b, count]: [Value; 3]) -> Option<[Value; 3]> {
    let count = func.int(func.ty(a), func.bits(count)?);
    Some([a, if func.args(inst).len() == 2 { count } else { b }, count])
}

#[cfg(test)]
mod tests;
