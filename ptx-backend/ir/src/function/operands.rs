//! The operands of instructions. Up to three lie in the instruction itself, and longer lists in the function's pool.

use super::{Function, Inst};
use crate::{Entity, List, Value};

const FEW: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Args {
    len: u32,
    /// Of a longer list, the first holds where it starts.
    few: [Value; FEW],
}

impl Args {
    #[inline]
    pub fn new(pool: &mut Vec<Value>, values: &[Value]) -> Self {
        let few = match *values {
            [] => [Value::ANY; FEW],
            [first, ..] if values.len() <= FEW => [first, values[values.len() / 2], values[values.len() - 1]],
            _ => return Self::pooled(List::append(pool, values)),
        };
        Self { len: values.len() as u32, few }
    }

    fn pooled(list: List) -> Self {
        Self { len: list.len, few: [Value::new(Value::FIRST + list.start as usize); FEW] }
    }

    #[inline]
    fn list(&self) -> List {
        List { start: (self.few[0].index() - Value::FIRST) as u32, len: self.len }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline]
    fn get<'a>(&'a self, pool: &'a [Value]) -> &'a [Value] {
        self.few.get(..self.len as usize).unwrap_or_else(|| {
            std::hint::cold_path();
            &pool[self.list().range()]
        })
    }

    #[inline]
    pub fn get_mut<'a>(&'a mut self, pool: &'a mut [Value]) -> &'a mut [Value] {
        match self.len as usize {
            len @ ..=FEW => &mut self.few[..len],
            _ => &mut pool[self.list().range()],
        }
    }

    /// As [`Function::any_arg`].
    #[inline(always)]
    pub fn any(&self, pool: &[Value], mut test: impl FnMut(Value) -> bool) -> bool {
        match self.len as usize {
            len @ 1..=FEW => test(self.few[0]) | test(self.few[len / 2]) | test(self.few[len - 1]),
            _ => self.get(pool).iter().fold(false, |found, &arg| found | test(arg)),
        }
    }

    pub fn duplicate(self, pool: &mut Vec<Value>) -> Self {
        if self.len as usize <= FEW {
            return self;
        }
        let start = pool.len() as u32;
        pool.extend_from_within(self.list().range());
        Self::pooled(List { start, len: self.len })
    }

    /// Drops those outside `kept`.
    #[inline]
    pub fn keep(&mut self, pool: &[Value], kept: std::ops::Range<usize>) {
        let (start, len) = (kept.start as u32, kept.len());
        match &self.get(pool)[kept] {
            [] => self.len = 0,
            few if len <= FEW => *self = Self { len: len as u32, few: [few[0], few[len / 2], few[len - 1]] },
            _ => *self = Self::pooled(List { start: self.list().start + start, len: len as u32 }),
        }
    }

    /// A long list moves to the end of the pool, unless it is there.
    pub fn push(&mut self, pool: &mut Vec<Value>, value: Value) {
        match self.len as usize {
            len @ ..FEW => (self.few[len], self.len) = (value, self.len + 1),
            FEW => *self = Self::pooled(List::append(pool, &self.few).push(pool, value)),
            _ => *self = Self::pooled(self.list().push(pool, value)),
        }
    }
}

impl Function {
    #[inline]
    pub fn arg(&self, inst: Inst, index: usize) -> Value {
        self.resolve(self.args(inst)[index])
    }

    /// The operands as they were written: see [`replace`](Self::replace).
    #[inline]
    pub fn args(&self, inst: Inst) -> &[Value] {
        self.insts[inst].args.get(&self.operands)
    }

    /// The first, the middle and the last operand, as they were written: all of them, if there are one to three.
    #[inline]
    pub fn three_args(&self, inst: Inst) -> Option<[Value; 3]> {
        let args = self.args(inst);
        Some([*args.first()?, args[args.len() / 2], args[args.len() - 1]])
    }

    /// The same with the result, of an instruction that has one result and one to three operands.
    #[inline]
    pub fn as_expression(&self, inst: Inst) -> Option<(Value, [Value; 3])> {
        let data = &self.insts[inst];
        let Args { len: len @ 1..=3, few } = &data.args else { return None };
        (data.result_count == 1).then(|| (data.first_result, [few[0], few[*len as usize / 2], few[*len as usize - 1]]))
    }

    /// Whether `test` holds for any operand. It sees each of them, and may see one again: that way the common counts
    /// take no branch, where the end of a loop would be mispredicted for every other instruction.
    #[inline(always)]
    pub fn any_arg(&self, inst: Inst, test: impl FnMut(Value) -> bool) -> bool {
        self.insts[inst].args.any(&self.operands, test)
    }

    #[inline]
    pub fn args_mut(&mut self, inst: Inst) -> &mut [Value] {
        self.insts[inst].edit().args.get_mut(&mut self.operands)
    }

    /// A phi or a switch whose number of operands changes needs [`set_targets`](Self::set_targets) too.
    pub fn set_args(&mut self, inst: Inst, args: &[Value]) {
        if args.len() <= self.args(inst).len() {
            self.keep_args(inst, 0..args.len());
            self.args_mut(inst).copy_from_slice(args);
        } else {
            self.insts[inst].edit().args = Args::new(&mut self.operands, args);
        }
    }

    /// Drops the operands outside `kept`.
    #[inline]
    pub fn keep_args(&mut self, inst: Inst, kept: std::ops::Range<usize>) {
        self.insts[inst].edit().args.keep(&self.operands, kept);
    }
}
