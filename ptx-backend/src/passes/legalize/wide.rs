//! Integers of several words, and `fp128`, are held in `i64` words, the least significant first.

use smallvec::smallvec;

use super::Legalizer;
use crate::fault::{Fault, Result};
use crate::ir::{Inst, IntCond, Op, Type, Value, print};
use crate::passes::rewrite::Values;

impl Legalizer<'_> {
    /// The words of a wide value; any other value is its own only word.
    pub(super) fn words(&mut self, value: Value) -> Values {
        let (value, count) = (self.at.resolve(value), self.at.ty(value).bits() as usize / 64);
        if count <= 1 {
            return smallvec![value];
        }
        match self.forms.wide.get(&value) {
            Some(&start) => self.forms.words[start..start + count].into(),
            None => {
                let words = self.at.constant_words(value).expect("a wide value is defined before it is used");
                words.iter().map(|&word| self.at.int(Type::I64, word)).collect()
            }
        }
    }

    pub(super) fn define_words(&mut self, result: Value, words: &[Value]) {
        self.forms.wide.insert(result, self.forms.words.len());
        self.forms.words.extend_from_slice(words);
    }

    /// A value that has these words, and that no instruction defines if there are several.
    pub(super) fn join_words(&mut self, words: &[Value], ty: Type) -> Value {
        if let &[only] = words {
            return only;
        }
        // An instruction in no block, rather than a placeholder, which would pass for an undefined constant.
        let pack = self.at.func.create(Op::Pack, words, &[ty], self.at.origin);
        self.define_words(self.at.result(pack), words);
        self.at.result(pack)
    }

    #[cold]
    pub(super) fn unsupported(&self, inst: Inst) -> Fault {
        let (name, (from, _)) = (print::name(self.at.op(inst)), self.types(inst));
        Fault::new(self.at.pos(inst), format!("`{name}` of `{from}` is not supported on this GPU"))
    }

    pub(super) fn expand_wide(&mut self, inst: Inst, args: &[Value]) -> Result<()> {
        use Op::*;
        let (op, result) = (self.at.op(inst), self.at.result(inst));
        let (ty, a) = (self.at.ty(result), self.words(args[0]));
        let b = args.get(1).map(|&arg| self.words(arg)).unwrap_or_default();
        let mut words: Values = match op {
            Bitcast | Trunc => a,
            ZExt | SExt => self.widen(a, op == SExt, ty),
            And | Or | Xor => a.iter().zip(&b).map(|(&a, &b)| self.at.arithmetic(op, a, b)).collect(),
            Select => b.iter().zip(self.words(args[2])).map(|(&yes, no)| self.at.choose(args[0], yes, no)).collect(),
            Add | Sub if a.len() == 2 => {
                let pair = if op == Add { AddPair } else { SubPair };
                let pair = self.at.emit(pair, &[a[0], a[1], b[0], b[1]], &[Type::I64; 2]);
                self.at.results(pair).collect()
            }
            Add | Sub => self.add_words(op, &a, &b),
            Mul => self.multiply_words(&a, &b),
            Shl | LShr | AShr => {
                let amount = self.shift_amount(args[1]);
                self.shift_words(op, a, amount)
            }
            ICmp(cond) => smallvec![self.compare_words(cond, &a, &b)],
            BSwap | BitReverse => a.iter().rev().map(|&word| self.at.unary(op, word)).collect(),
            CtPop | Ctlz | Cttz => {
                let count = self.count_bits(op, a);
                self.widen(smallvec![count], false, ty)
            }
            _ => return Err(self.unsupported(inst)),
        };
        if ty.bits() > 64 {
            words.truncate(ty.bits() as usize / 64);
            self.define_words(result, &words);
        } else {
            let value = self.at.resize(words[0], ty, false);
            self.at.replace(result, value);
        }
        Ok(())
    }

    fn widen(&mut self, mut words: Values, signed: bool, ty: Type) -> Values {
        words[0] = self.at.resize(words[0], Type::I64, signed);
        let fill = self.fill_word(&words, signed);
        words.resize((ty.bits() as usize / 64).max(1), fill);
        words
    }

    /// What lies above the words of a number.
    fn fill_word(&mut self, words: &[Value], signed: bool) -> Value {
        if signed { self.at.ashr(words[words.len() - 1], 63) } else { self.at.int(Type::I64, 0) }
    }

    /// For a GPU that has no carry flag.
    pub(super) fn pair_arithmetic(&mut self, inst: Inst, args: &[Value]) {
        let op = if self.at.op(inst) == Op::AddPair { Op::Add } else { Op::Sub };
        for (result, word) in self.at.results(inst).zip(self.add_words(op, &args[..2], &args[2..])) {
            self.at.replace(result, word);
        }
    }

    /// A sum or a difference, and its carry or borrow as a word.
    fn with_carry(&mut self, op: Op, a: Value, b: Value) -> (Value, Value) {
        let result = self.at.arithmetic(op, a, b);
        if result == a || op == Op::Add && result == b {
            return (result, self.at.like(a, 0));
        }
        let (less, greater) = if op == Op::Add { (result, a) } else { (a, b) };
        let carry = self.at.test(IntCond::Ult, less, greater);
        (result, self.at.resize(carry, self.at.ty(a), false))
    }

    /// Adds or subtracts both `b` and `carry`.
    fn accumulate(&mut self, op: Op, a: Value, b: Value, carry: Value) -> (Value, Value) {
        let (partial, first) = self.with_carry(op, a, b);
        let (result, second) = self.with_carry(op, partial, carry);
        (result, self.at.add(first, second))
    }

    fn add_words(&mut self, op: Op, a: &[Value], b: &[Value]) -> Values {
        let (mut sum, mut carry) = (Values::from_slice(a), self.at.like(a[0], 0));
        for (word, &b) in sum.iter_mut().zip(b) {
            (*word, carry) = self.accumulate(op, *word, b, carry);
        }
        sum
    }

    fn multiply_words(&mut self, a: &[Value], b: &[Value]) -> Values {
        let zero = self.at.int(Type::I64, 0);
        let mut product: Values = smallvec![zero; a.len()];
        for (place, &a) in a.iter().enumerate() {
            let mut carry = zero;
            for (word, &b) in product[place..].iter_mut().zip(b) {
                let (low, high) = (self.at.mul(a, b), self.at.arithmetic(Op::MulHiU, a, b));
                (*word, carry) = self.accumulate(Op::Add, *word, low, carry);
                carry = self.at.add(high, carry);
            }
        }
        product
    }

    /// Moves whole words, in a stage for each bit of the amount, and then bits between neighbours.
    fn shift_words(&mut self, op: Op, mut words: Values, amount: Value) -> Values {
        let (fill, last) = (self.fill_word(&words, op == Op::AShr), words.len() - 1);
        // With the words of a left shift reversed, everything moves towards the front.
        if op == Op::Shl {
            words.reverse();
        }
        for step in (0..).map(|stage| 1 << stage).take_while(|&step| step <= last) {
            let moves = self.at.test_bits(amount, 64 * step as u64);
            for index in 0..=last {
                words[index] = self.at.choose(moves, words.get(index + step).copied().unwrap_or(fill), words[index]);
            }
        }
        let bits = self.at.and(amount, 63);
        for index in 0..last {
            words[index] = match op {
                Op::Shl => self.funnel(Op::Fshl, words[index], words[index + 1], bits),
                _ => self.funnel(Op::Fshr, words[index + 1], words[index], bits),
            };
        }
        words[last] = self.at.arithmetic(op, words[last], bits);
        if op == Op::Shl {
            words.reverse();
        }
        words
    }

    fn compare_words(&mut self, cond: IntCond, a: &[Value], b: &[Value]) -> Value {
        use IntCond::*;
        let unsigned = match cond {
            Eq | Ne => {
                let zero = self.at.int(Type::I64, 0);
                let differences = a.iter().zip(b).fold(zero, |sum, (&a, &b)| {
                    let difference = self.at.xor(a, b);
                    self.at.or(sum, difference)
                });
                return self.at.test(cond, differences, zero);
            }
            Ugt | Sgt => Ugt,
            Uge | Sge => Uge,
            Ult | Slt => Ult,
            Ule | Sle => Ule,
        };
        // Low words that cannot tip the balance, as in a test of the sign, are left out.
        let neutral = if matches!(unsigned, Ult | Uge) { 0 } else { u64::MAX };
        let top = a.len() - 1;
        let first = b[..top].iter().take_while(|&&word| self.at.bits(word) == Some(neutral)).count();
        let cond_at = |index: usize| if index == top { cond } else { unsigned };
        let lowest = self.at.test(cond_at(first), a[first], b[first]);
        (first + 1..=top).fold(lowest, |below, index| {
            let (same, here) = (self.at.test(Eq, a[index], b[index]), self.at.test(cond_at(index), a[index], b[index]));
            self.at.choose(same, below, here)
        })
    }

    fn count_bits(&mut self, op: Op, mut words: Values) -> Value {
        if op == Op::Cttz {
            words.reverse();
        }
        let zero = self.at.int(Type::I32, 0);
        words.iter().fold(zero, |mut rest, &word| {
            let count = self.at.value(op, &[word], Type::I32);
            if op != Op::CtPop {
                let stops_here = self.at.test(IntCond::Ne, word, 0);
                rest = self.at.choose(stops_here, 0, rest);
            }
            self.at.add(count, rest)
        })
    }
}
