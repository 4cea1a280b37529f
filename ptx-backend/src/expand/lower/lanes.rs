//! Operations on vectors, lane by lane or pair by pair.

use ptx_ir::fault::Result;
use ptx_ir::shorthand::Values;
use ptx_ir::{Access, Base, Def, Flags, Inst, IntCond, Op, SlotData, Space, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::Lowerer;
use super::split::leaves_of;

/// Reading at a variable index from more lanes goes through a slot rather than a chain of selects.
const MAX_SELECTED_LANES: usize = 16;

impl Lowerer<'_> {
    /// A scalar is its own only lane.
    pub(super) fn lanes(&mut self, value: Value) -> Values {
        let leaves = self.leaves(value);
        self.at.regroup(&leaves, self.at.ty(value).lane())
    }

    pub(super) fn leaves_of_lanes(&mut self, lanes: &[Value], ty: Type) -> Values {
        self.at.regroup(lanes, leaves_of(ty).0)
    }

    /// The leaves of the result of a pure operation. An operand that is a scalar serves every lane.
    pub(super) fn operation(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Values {
        self.needs_routines |= op == Op::FRem;
        if let Some(leaves) = self.on_legal_vectors(op, flags, args, ty).or_else(|| self.bitwise_on_words(op, args, ty))
        {
            return leaves;
        }
        let leaf = leaves_of(ty).0;
        let only_moves = op == Op::Freeze || op == Op::Select && !self.at.ty(args[0]).is_vector();
        let by_leaves = only_moves
            || leaf.is_vector()
                && self.at.ty(args[0]) == ty
                && (matches!(op, Op::FNeg | Op::FAbs | Op::CopySign)
                    || matches!(op, Op::FAdd | Op::FSub | Op::FMul) && self.target.is_legal(Op::Fma, leaf, leaf));
        let columns: SmallVec<[Values; 3]> =
            args.iter().map(|&arg| if by_leaves { self.leaves(arg) } else { self.lanes(arg) }).collect();
        let (mut results, mut row) = (Values::new(), Values::from_slice(args));
        let row = row.as_mut_slice();
        for index in 0..columns[columns.len() - 1].len() {
            row.iter_mut().zip(&columns).for_each(|(operand, column)| *operand = entry(column, index));
            let ty = if by_leaves { self.at.ty(row[row.len() - 1]) } else { ty.lane() };
            results.push(self.at.flagged(op, flags, row, ty));
        }
        if by_leaves { results } else { self.leaves_of_lanes(&results, ty) }
    }

    /// Works on the longest vectors on which the operation is legal, if some divide the operands evenly.
    fn on_legal_vectors(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Option<Values> {
        let from = Some(self.at.ty(args[0])).filter(|from| from.is_vector() && !from.is_ptr())?;
        let is_legal = |&count: &u32| self.target.is_legal(op, from.vector(count), ty.vector(count));
        let count = [8, 4, 2].into_iter().filter(|&count| from.lanes().is_multiple_of(count)).find(is_legal)?;
        let mut column = |&arg: &Value| {
            let (leaves, part) = (self.leaves(arg), self.at.ty(arg).vector(count));
            self.at.regroup(&leaves, part)
        };
        let columns: SmallVec<[Values; 3]> = args.iter().map(&mut column).collect();
        let results =
            (0..columns[0].len()).map(|index| self.at.flagged(op, flags, &row(&columns, index), ty.vector(count)));
        let results: Values = results.collect();
        Some(self.at.regroup(&results, leaves_of(ty).0))
    }

    /// Narrow lanes that are still in their words need not be taken out for this.
    fn bitwise_on_words(&mut self, op: Op, args: &[Value], ty: Type) -> Option<Values> {
        if !matches!(op, Op::And | Op::Or | Op::Xor)
            || !matches!(ty.lane_bits(), 8 | 16)
            || !ty.bits().is_multiple_of(32)
        {
            return None;
        }
        let [a, b] = [0, 1].map(|index| self.leaves(args[index]));
        let is_packed = |&lane: &Value| self.at.producer(lane).is_none_or(|inst| self.at.op(inst) == Op::Unpack);
        a.iter().chain(&b).all(is_packed).then_some(())?;
        let (a, b) = (self.at.regroup(&a, Type::I32), self.at.regroup(&b, Type::I32));
        let words: Values = a.iter().zip(b).map(|(&a, b)| self.at.arithmetic(op, a, b)).collect();
        Some(self.at.regroup(&words, ty.lane()))
    }

    /// Expands an intrinsic for each lane. `expand` gets the types of the one or two results, and yields them.
    pub(super) fn by_lanes(
        &mut self,
        args: &[Value],
        ty: Type,
        mut expand: impl FnMut(&mut Self, &[Value], &[Type]) -> Result<Values>,
    ) -> Result<Values> {
        let members = (0..2).filter_map(|index| self.module.types.member(ty, index)).map(|(member, _)| member);
        let members: SmallVec<[Type; 8]> = if ty.is_aggregate() { members.collect() } else { smallvec![ty] };
        let lane_types: SmallVec<[Type; 8]> = members.iter().map(|member| member.lane()).collect();
        let columns: SmallVec<[Values; 3]> = args.iter().map(|&arg| self.lanes(arg)).collect();
        let rows =
            (0..members[0].lanes().max(1) as usize).map(|index| expand(self, &row(&columns, index), &lane_types));
        let rows: SmallVec<[Values; 1]> = rows.collect::<Result<_>>()?;
        Ok((0..members.len()).flat_map(|index| self.leaves_of_lanes(&row(&rows, index), members[index])).collect())
    }

    pub(super) fn reduce(&mut self, op: Op, flags: Flags, args: &[Value]) -> Value {
        let mut values: Values = args.iter().flat_map(|&arg| self.lanes(arg)).collect();
        let ty = self.at.ty(values[0]);
        if matches!(op, Op::FAdd | Op::FMul) && !flags.has(Flags::REASSOC) {
            return values[1..].iter().fold(values[0], |sum, &lane| self.at.flagged(op, flags, &[sum, lane], ty));
        }
        // A tree has shorter dependences.
        while values.len() > 1 {
            let mut join =
                |pair: &[Value]| if pair.len() == 2 { self.at.flagged(op, flags, pair, ty) } else { pair[0] };
            values = values.chunks(2).map(&mut join).collect();
        }
        values[0]
    }

    /// An index as an `i32`. One that does not fit gives poison, so any lane will do.
    fn lane_index(&mut self, index: Value) -> Value {
        match self.at.constant_words(index) {
            Some(words) => self.at.int(Type::I32, words[0]),
            None => self.at.resize(index, Type::I32, false),
        }
    }

    /// The leaf with a lane in it, as lanes, and the place of that lane among them.
    fn around_lane(&mut self, vector: Value, lane: u64) -> Option<(Values, usize)> {
        let ty = self.at.ty(vector);
        let per_leaf = leaves_of(ty).0.lanes().max(1) as usize;
        let lane = (lane < ty.lanes().into()).then_some(lane as usize)?;
        let leaf = self.leaf(vector, lane / per_leaf);
        Some((self.at.unpack(leaf, ty.lane()), lane % per_leaf))
    }

    pub(super) fn extract_lane(&mut self, vector: Value, index: Value) -> Value {
        let (index, ty) = (self.lane_index(index), self.at.ty(vector).lane());
        if let Some(lane) = self.at.bits(index) {
            return self.around_lane(vector, lane).map_or_else(|| self.at.undef(ty), |(lanes, place)| lanes[place]);
        }
        let lanes = self.lanes(vector);
        if lanes.len() > MAX_SELECTED_LANES {
            let chosen = self.spill_lanes(&lanes, index);
            return self.at.load(ty, chosen, Access::aligned(self.module.types.align(ty)));
        }
        (1u32..).zip(&lanes[1..]).fold(lanes[0], |found, (number, &lane)| {
            let is_it = self.at.test(IntCond::Eq, index, number);
            self.at.choose(is_it, lane, found)
        })
    }

    pub(super) fn insert_lane(&mut self, inst: Inst, args: &[Value]) {
        let (vector, new, index, ty) = (args[0], args[1], self.lane_index(args[2]), self.at.ty(args[0]));
        if let Some(lane) = self.at.bits(index) {
            let (start, leaves) = self.around_lane(vector, lane).map_or_else(Default::default, |(mut lanes, place)| {
                lanes[place] = new;
                (lane as usize / lanes.len(), self.leaves_of_lanes(&lanes, ty))
            });
            return self.replace_with_edit(inst, vector, start, &leaves);
        }
        // Every lane may change, so a slot would save nothing.
        let mut lanes = self.lanes(vector);
        for (number, lane) in (0u32..).zip(&mut lanes) {
            let is_it = self.at.test(IntCond::Eq, index, number);
            *lane = self.at.choose(is_it, new, *lane);
        }
        let leaves = self.leaves_of_lanes(&lanes, ty);
        self.replace(inst, &leaves);
    }

    /// Stores lanes in a new slot. Yields the address of the one at `index`, kept within it.
    fn spill_lanes(&mut self, lanes: &[Value], index: Value) -> Value {
        let ty = self.at.ty(lanes[0]);
        let (stride, align) = (self.module.types.size(ty), self.module.types.align(ty));
        let slot = self.at.slots.push(SlotData { size: stride * lanes.len() as u64, align });
        let start = self.at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0);
        for (offset, &lane) in (0..).step_by(stride as usize).zip(lanes) {
            let address = self.at.offset(start, offset);
            self.at.store(address, lane, Access::aligned(align));
        }
        // A poison index only makes the lane poison, but no load may go through it.
        let index = self.at.unary(Op::Freeze, index);
        let index = self.at.arithmetic(Op::UMin, index, lanes.len() as u64 - 1);
        let index = self.at.resize(index, Type::I64, false);
        let offset = self.at.mul(index, stride);
        self.at.binary(Op::PtrAdd, start, offset)
    }

    pub(super) fn shuffle(&mut self, args: &[Value], ty: Type) -> Values {
        let count = u64::from(self.at.ty(args[0]).lanes());
        let mut sources: [Option<Values>; 2] = [None, None];
        let lanes = self.leaves(args[2]).into_iter().map(|choice| match self.at.def(choice) {
            Def::Bits(choice) => {
                let source = (choice / count) as usize;
                sources[source].get_or_insert_with(|| self.lanes(args[source]))[(choice % count) as usize]
            }
            _ => self.at.undef(ty.lane()),
        });
        let lanes: Values = lanes.collect();
        self.leaves_of_lanes(&lanes, ty)
    }
}

/// A column of one serves every index.
fn entry(column: &[Value], index: usize) -> Value {
    column[if column.len() == 1 { 0 } else { index }]
}

fn row(columns: &[Values], index: usize) -> Values {
    columns.iter().map(|column| entry(column, index)).collect()
}
