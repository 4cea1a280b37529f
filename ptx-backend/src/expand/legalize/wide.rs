//! Integers of several words, and `fp128`, are held in `i64` words, the least significant first.

use ptx_ir::fault::{Fault, Result};
use ptx_ir::shorthand::Values;
use ptx_ir::{Inst, IntCond, Op, Type, Value, print};
use smallvec::smallvec;

use super::Legalizer;

/// The most words that the descriptions add with the carry flag.
const MAX_CHAIN: usize = 8;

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
            Add | Sub => self.add_words(op, &a, &b),
            Mul => self.multiply_words(&a, &b),
            Shl | LShr | AShr => {
                let amount = self.shift_amount(args[1]);
                self.shift_words(op, &a, amount)
            }
            Fshl | Fshr => {
                let amount = self.funnel_amount(args[2], ty.bits());
                self.funnel_words(op, &a, &b, amount)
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

    fn add_words(&mut self, op: Op, a: &[Value], b: &[Value]) -> Values {
        let (zero, count) = (self.at.int(Type::I64, 0), a.len());
        let is_zero = |words: &[Value]| words.iter().all(|&word| self.at.resolve(word) == zero);
        let (chain, padded) = (if op == Op::Add { Op::AddWords } else { Op::SubWords }, count.next_power_of_two());
        if count == 1 || is_zero(b) || op == Op::Add && is_zero(a) {
            a.iter().zip(b).map(|(&a, &b)| self.at.arithmetic(op, a, b)).collect()
        } else if count <= MAX_CHAIN && self.target.is_legal(chain, Type::I64, Type::I64) {
            let mut args: Values = smallvec![zero; 2 * padded];
            args[..count].copy_from_slice(a);
            args[padded..][..count].copy_from_slice(b);
            let inst = self.at.emit(chain, &args, &[Type::I64; MAX_CHAIN][..padded]);
            self.at.results(inst).take(count).collect()
        } else {
            self.ripple(op, a, b)
        }
    }

    /// Without the carry flag.
    fn ripple(&mut self, op: Op, a: &[Value], b: &[Value]) -> Values {
        let (at, mut sum) = (&mut self.at, Values::from_slice(a));
        let mut carry = at.int(Type::I1, 0);
        for (word, &b) in sum.iter_mut().zip(b) {
            let addends = [b, at.resize(carry, Type::I64, false)];
            let [first, second] = addends.map(|addend| {
                let before = std::mem::replace(word, at.arithmetic(op, *word, addend));
                at.test(if op == Op::Add { IntCond::Ult } else { IntCond::Ugt }, *word, before)
            });
            carry = at.or(first, second);
        }
        sum
    }

    /// Each word of `a` adds two rows: the low halves of its products, and one place up the high halves.
    fn multiply_words(&mut self, a: &[Value], b: &[Value]) -> Values {
        let mut product: Values = smallvec![self.at.int(Type::I64, 0); a.len()];
        for (place, &factor) in a.iter().enumerate() {
            for (op, start) in [(Op::Mul, place), (Op::MulHiU, place + 1)].into_iter().filter(|row| row.1 < a.len()) {
                let row: Values = b[..a.len() - start].iter().map(|&b| self.at.arithmetic(op, factor, b)).collect();
                let sum = self.add_words(Op::Add, &product[start..], &row);
                product[start..].copy_from_slice(&sum);
            }
        }
        product
    }

    fn shift_words(&mut self, op: Op, words: &[Value], amount: Value) -> Values {
        let fill: Values = smallvec![self.fill_word(words, op == Op::AShr); words.len()];
        match op {
            Op::Shl => self.funnel_words(Op::Fshl, words, &fill, amount),
            _ => self.funnel_words(Op::Fshr, &fill, words, amount),
        }
    }

    /// A funnel shift of numbers in words of any one type, by an `i32` that is less than their width.
    ///
    /// Whole words move first, in a stage for each bit of the amount, and then bits between neighbours.
    pub(super) fn funnel_words(&mut self, op: Op, high: &[Value], low: &[Value], amount: Value) -> Values {
        let (count, ty, mut words) = (low.len(), self.at.ty(low[0]), Values::from_slice(&[low, high].concat()));
        // With the words of a left shift reversed, everything moves towards the front.
        let orient = |words: &mut Values| {
            if op == Op::Fshl {
                words.reverse()
            }
        };
        orient(&mut words);
        for step in (0..count.next_power_of_two().ilog2()).rev().map(|stage| 1 << stage) {
            let moves = self.at.test_bits(amount, u64::from(ty.bits()) * step as u64);
            for index in 0..(count + step).min(words.len() - step) {
                words[index] = self.at.choose(moves, words[index + step], words[index]);
            }
        }
        let bits = self.at.and(amount, ty.bits() - 1);
        let join = |pair: &[Value]| match op {
            Op::Fshl => self.funnel(op, pair[0], pair[1], bits),
            _ => self.funnel(op, pair[1], pair[0], bits),
        };
        let mut words = words[..=count].windows(2).map(join).collect();
        orient(&mut words);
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
            let (same, holds) =
                (self.at.test(Eq, a[index], b[index]), self.at.test(cond_at(index), a[index], b[index]));
            if matches!(unsigned, Ult | Ugt) {
                let tipped = self.at.and(same, below);
                self.at.or(holds, tipped)
            } else {
                let differ = self.at.not(same);
                let settled = self.at.or(differ, below);
                self.at.and(holds, settled)
            }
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
