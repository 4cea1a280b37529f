//! The operands of instructions. Up to three lie in the instruction itself, and longer lists in the function's pool.

use smallvec::SmallVec;

use super::{Block, Function, Inst};
use crate::{Entity, List, Value};

const FEW: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Args {
    len: u32,
    /// Of a longer list, the first holds where it starts, and the second for how many it has room.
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
        Self::with_room(list, list.len)
    }

    fn with_room(list: List, room: u32) -> Self {
        Self { len: list.len, few: [list.start, room, 0].map(|number| Value::new(Value::FIRST + number as usize)) }
    }

    /// Whether one more fits where the list lies in the pool.
    fn has_room(&self) -> bool {
        self.len as usize > FEW && self.few[1].index() - Value::FIRST > self.len as usize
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

    /// Gives a phi an operand for one more predecessor. When its two lists are full they move, and get room to double.
    pub fn add_incoming(&mut self, phi: Inst, pred: Block, value: Value) {
        let (old, sources) = (self.insts[phi].args, self.target_list(phi));
        let (data, len) = (self.insts[phi].edit(), old.len as usize);
        if !old.has_room() {
            let (values, room) = (SmallVec::<[Value; 8]>::from_slice(old.get(&self.operands)), 2 * len + 1);
            data.first_target = self.targets.len() as u32;
            self.targets.extend_from_within(sources.range());
            self.targets.resize(data.first_target as usize + room, pred);
            if len >= FEW {
                let list = List::append(&mut self.operands, &values);
                self.operands.resize(list.start as usize + room, value);
                data.args = Args::with_room(list, room as u32);
            }
        }
        data.args.len += 1;
        data.args.get_mut(&mut self.operands)[len] = value;
        self.targets[data.first_target as usize + len] = pred;
    }

    pub fn set_targets(&mut self, inst: Inst, targets: &[Block]) {
        let data = &mut self.insts[inst];
        data.first_target = List::append(&mut self.targets, targets).start;
        if data.args.has_room() {
            data.args = Args::pooled(data.args.list());
        }
    }

    /// Drops the operands outside `kept`.
    #[inline]
    pub fn keep_args(&mut self, inst: Inst, kept: std::ops::Range<usize>) {
        self.insts[inst].edit().args.keep(&self.operands, kept);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Block, Entity, Function, Op, Origin, Symbol, Type, Value};

    #[test]
    fn phis_that_grow_in_turn_keep_their_edges_in_linear_memory() {
        const EDGES: usize = 1000;
        let mut func = Function::new(Symbol::new(0));
        let phis = [(); 3].map(|()| func.create(Op::Phi, &[], &[Type::I32], Origin::default()));
        let mut expected: [Vec<(Block, Value)>; 3] = Default::default();
        for edge in 0..EDGES {
            for (index, (&phi, edges)) in phis.iter().zip(&mut expected).enumerate() {
                edges.push((Block::new(edge), func.int(Type::I32, (3 * edge + index) as u64)));
                func.add_incoming(phi, Block::new(edge), edges[edges.len() - 1].1);
                // Each of these must give up the room that was left.
                if index == 1 && [2, 4, 9].contains(&edge) {
                    func.retain_edges(phi, |pred| pred != Block::new(edge - 1));
                    edges.retain(|it| it.0 != Block::new(edge - 1));
                } else if index == 2 && [2, 4, 9].contains(&edge) {
                    func.set_targets(phi, &edges.iter().map(|it| it.0).collect::<Vec<_>>());
                }
            }
        }
        for (&phi, edges) in phis.iter().zip(&expected) {
            assert!(func.targets(phi).iter().copied().zip(func.args(phi).iter().copied()).eq(edges.iter().copied()));
        }
        assert!(func.operands.len().max(func.targets.len()) < 5 * 3 * EDGES);
    }
}
