//! Aggregates and vectors become their *leaves*: the scalars in them, in order, with 16-bit floats in pairs where a
//! vector has an even number of them.
//!
//! Blocks are walked so that definitions come before uses, and each value's leaves are recorded. Taking a value apart
//! or putting one together therefore writes no instruction.

use std::ops::Range;

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::{Block, Def, Function, Inst, Op, Shape, Table, Type, Types, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Lowerer, MAX_INT_BITS};

/// The most leaves that a value in registers may have; no vector has more.
pub(super) const MAX_LEAVES: usize = 1 << 14;

fn may_be_large(ty: Type) -> bool {
    ty.is_aggregate() || ty.is_vector() && ty.bits() > MAX_INT_BITS
}

/// The type and the number of the leaves of a scalar or a vector.
pub(super) fn leaves_of(ty: Type) -> (Type, usize) {
    let (leaf, count) = if ty.is_vector() && ty.is_int() { (ty.lane(), ty.lanes()) } else { ty.pieces() };
    (leaf, count as usize)
}

/// Calls `visit` with each scalar or vector in a type that lies at `offset`.
pub(super) fn for_each_member(types: &Types, ty: Type, offset: u64, visit: &mut impl FnMut(Type, u64)) {
    if ty.is_aggregate() && types.size(ty) > 0 {
        for (member, at) in (0..).map_while(|index| types.member(ty, index)) {
            for_each_member(types, member, offset + at, visit);
        }
    } else if !ty.is_aggregate() && ty.is_sized() {
        visit(ty, offset);
    }
}

/// How the vectors among the operands and results of an instruction are cut.
#[derive(Clone, Copy)]
pub(super) enum Passing {
    Leaves,
    /// As [`Type::pieces`] says.
    Parts,
    /// As leaves, but narrow integers that fill a register go in one.
    Registers,
    /// Each vector is one integer. Of an operand that is an aggregate only the first member is passed, as with llc.
    Whole,
}

impl Passing {
    fn pieces(self, ty: Type) -> (Type, usize) {
        match self {
            Self::Parts => (ty.pieces().0, ty.pieces().1 as usize),
            Self::Whole if ty.is_vector() => (Type::int(ty.bits()), 1),
            Self::Registers if ty.is_int() && matches!(ty.bits(), 16 | 32) => (Type::int(ty.bits()), 1),
            _ => leaves_of(ty),
        }
    }
}

#[derive(Default)]
pub(super) struct Split {
    /// Where in `pool` the leaves of each value are. No two values share an entry.
    ranges: FxHashMap<Value, Range<usize>>,
    pool: Vec<Value>,
    /// Each old phi with the first of its replacements, which get their operands last.
    phis: Vec<(Inst, Option<Inst>)>,
    /// How often each value is still used, up to 2. It is empty until someone asks.
    uses: Table<Value, u8>,
    /// The slots that hold the values that have too many leaves.
    pub in_memory: FxHashMap<Value, Value>,
    /// For each struct, the number of leaves before each field and after the last.
    field_starts: FxHashMap<Type, Box<[usize]>>,
}

impl Split {
    /// It saturates.
    pub fn leaf_count(&mut self, types: &Types, ty: Type) -> usize {
        if ty.is_aggregate() { self.leaves_before(types, ty, types.member_count(ty)) } else { leaves_of(ty).1 }
    }

    fn leaves_before(&mut self, types: &Types, ty: Type, member: u64) -> usize {
        match types.shape(ty) {
            Some(&Shape::Array { element, .. }) => self.leaf_count(types, element).saturating_mul(member as usize),
            Some(Shape::Struct { fields, .. }) => {
                if !self.field_starts.contains_key(&ty) {
                    let mut starts = vec![0usize];
                    for &field in fields {
                        starts.push(starts[starts.len() - 1].saturating_add(self.leaf_count(types, field)));
                    }
                    self.field_starts.insert(ty, starts.into());
                }
                self.field_starts[&ty][member as usize]
            }
            None => 0,
        }
    }

    pub fn is_used_once(&mut self, func: &Function, value: Value) -> bool {
        if self.uses.is_empty() {
            self.uses.reset(func.value_count(), 0);
            let phis = self.phis.iter().map(|&(phi, _)| phi);
            for &arg in func.all_insts().chain(phis).flat_map(|inst| func.args(inst)) {
                self.uses[arg] = (self.uses[arg] + 1).min(2);
            }
        }
        self.uses.get(value) == Some(&1)
    }

    fn store(&mut self, value: Value, leaves: &[Value]) -> Range<usize> {
        let range = self.pool.len()..self.pool.len() + leaves.len();
        self.pool.extend_from_slice(leaves);
        self.ranges.insert(value, range.clone());
        range
    }
}

/// Values.
impl Lowerer<'_> {
    fn range(&mut self, value: Value) -> Range<usize> {
        if let Some(range) = self.split.ranges.get(&value) {
            return range.clone();
        }
        let before = self.at.insts.len();
        let leaves = self.constant_leaves(value);
        let range = self.split.store(value, &leaves);
        if self.at.insts.len() > before {
            // They were computed here, which does not dominate every use.
            self.split.ranges.remove(&value);
        }
        range
    }

    fn constant_leaves(&mut self, value: Value) -> Values {
        let (ty, def, mut leaves) = (self.at.ty(value), self.at.def(value), Values::new());
        if let Def::Compound(members) = def {
            Values::from_slice(self.at.members(members)).into_iter().for_each(|it| leaves.extend(self.leaves(it)));
            return if ty.is_vector() { self.leaves_of_lanes(&leaves, ty) } else { leaves };
        }
        debug_assert!(matches!(def, Def::Zero | Def::Undef), "{value:?} is used before it is defined");
        for_each_member(&self.module.types, ty, 0, &mut |member, _| {
            let (leaf, count) = leaves_of(member);
            let leaf = if def == Def::Zero { self.at.int(leaf, 0) } else { self.at.undef(leaf) };
            leaves.extend(std::iter::repeat_n(leaf, count));
        });
        leaves
    }

    pub(super) fn leaves(&mut self, value: Value) -> Values {
        if !self.at.ty(value).is_compound() {
            return smallvec![self.at.resolve(value)];
        }
        let range = self.range(value);
        Values::from_slice(&self.split.pool[range])
    }

    pub(super) fn leaf(&mut self, value: Value, index: usize) -> Value {
        let range = self.range(value);
        self.split.pool[range][index]
    }

    fn define(&mut self, value: Value, leaves: &[Value]) {
        if self.at.ty(value).is_compound() {
            self.split.store(value, leaves);
        } else if let &[only] = leaves {
            self.at.replace(value, only);
        }
    }

    /// Removes an instruction whose result, if it has one, has these leaves.
    pub(super) fn replace(&mut self, inst: Inst, leaves: &[Value]) {
        if let Some(result) = self.at.results(inst).next() {
            self.define(result, leaves);
        }
        self.at.remove(inst);
    }

    /// Removes an instruction whose result is `old` with other leaves from `start` on.
    pub(super) fn replace_with_edit(&mut self, inst: Inst, old: Value, start: usize, leaves: &[Value]) {
        let (mut range, result) = (self.range(old), self.at.result(inst));
        // Editing in place keeps linear the chain that builds a long value.
        if range.len() > 16 && self.at.producer(old).is_some() && self.split.is_used_once(&self.at, old) {
            self.split.ranges.insert(result, range.clone());
        } else {
            let copy = Values::from_slice(&self.split.pool[range]);
            range = self.split.store(result, &copy);
        }
        self.split.pool[range][start..start + leaves.len()].copy_from_slice(leaves);
        self.at.remove(inst);
    }

    pub(super) fn check_size(&mut self, ty: Type) -> Result<()> {
        let pos = self.at.origin.pos;
        if self.split.leaf_count(&self.module.types, ty) > MAX_LEAVES {
            let name = self.module.types.name(ty);
            bail!(pos, "`{name}` has more than {MAX_LEAVES} elements, so it can only be loaded and stored");
        }
        let mut too_wide = None;
        for_each_member(&self.module.types, ty, 0, &mut |member, _| {
            let is_one_integer = !member.is_vector() || !member.lane_bits().is_multiple_of(8);
            too_wide = too_wide.or((is_one_integer && member.bits() > MAX_INT_BITS).then_some(member));
        });
        too_wide.map_or(Ok(()), |ty| bail!(pos, "`{ty}` is too wide: the limit is {MAX_INT_BITS} bits"))
    }

    /// The scalars and vectors of a type, each with the type and the number of its pieces.
    fn shapes(&self, ty: Type, passing: Passing) -> SmallVec<[(Type, Type, usize); 4]> {
        let mut shapes = SmallVec::new();
        for_each_member(&self.module.types, ty, 0, &mut |member, _| {
            let (piece, count) = passing.pieces(member);
            shapes.push((member, piece, count));
        });
        shapes
    }

    pub(super) fn piece_types(&self, ty: Type, passing: Passing) -> SmallVec<[Type; 8]> {
        self.shapes(ty, passing).into_iter().flat_map(|(_, piece, count)| std::iter::repeat_n(piece, count)).collect()
    }

    pub(super) fn push_pieces(&mut self, value: Value, passing: Passing, pieces: &mut Values) {
        let leaves = self.leaves(value);
        let mut rest = &leaves[..];
        for (member, piece, _) in self.shapes(self.at.ty(value), passing) {
            let own;
            (own, rest) = rest.split_at(leaves_of(member).1);
            pieces.extend(self.at.regroup(own, piece));
        }
    }

    fn leaves_of_pieces(&mut self, mut pieces: &[Value], ty: Type, passing: Passing) -> Values {
        let mut leaves = Values::new();
        for (member, _, count) in self.shapes(ty, passing) {
            let own;
            (own, pieces) = pieces.split_at(count);
            leaves.extend(self.at.regroup(own, leaves_of(member).0));
        }
        leaves
    }
}

/// Instructions.
impl Lowerer<'_> {
    pub(super) fn split_function(&mut self, order: &[Block]) -> Result<()> {
        self.split.ranges.clear();
        self.split.pool.clear();
        self.split.phis.clear();
        self.split.uses.clear();
        self.split.in_memory.clear();
        // What is written for the parameters comes before this, and is not to be split again.
        let mut first_of_entry = self.at.before;
        self.split_params()?;
        for &block in order {
            let mut next = first_of_entry.take().or(self.at.first(block));
            while let Some(inst) = next {
                if matches!(self.at.op(inst), Op::Call(_) | Op::FRem | Op::VaArg)
                    || self.at.involves(inst, Type::is_compound)
                {
                    self.instruction(inst)?;
                }
                next = self.at.next(inst);
            }
        }
        self.finish_phis();
        Ok(())
    }

    fn split_params(&mut self) -> Result<()> {
        if self.at.params.iter().any(|&param| self.at.ty(param).is_compound()) {
            for old in std::mem::take(&mut self.at.params) {
                let ty = self.at.ty(old);
                self.check_size(ty)?;
                let parts: Values =
                    self.piece_types(ty, Passing::Parts).iter().map(|&it| self.at.add_param(it)).collect();
                let leaves = self.leaves_of_pieces(&parts, ty, Passing::Parts);
                self.define(old, &leaves);
            }
        }
        Ok(())
    }

    pub(super) fn instruction(&mut self, inst: Inst) -> Result<()> {
        self.go_to(inst);
        let (op, args) = (self.at.op(inst), Values::from_slice(self.at.args(inst)));
        let ty = self.at.result_type(inst);
        if self.copy_through_memory(inst) {
            return Ok(());
        }
        if self.at.involves(inst, may_be_large) {
            self.check_sizes(inst, &args)?;
        }
        let leaves = match op {
            Op::Call(signature) => return self.call(inst, signature),
            Op::Return => return self.pass_on(inst, op, 0, Passing::Parts),
            Op::Asm(..) => return self.pass_on(inst, op, 0, Passing::Whole),
            Op::Rmw(..) => return self.pass_on(inst, op, 0, Passing::Leaves),
            Op::Phi => self.phi(inst, ty),
            Op::ExtractValue(index) => {
                let (whole, types) = (self.range(args[0]), &self.module.types);
                let start = whole.start + self.split.leaves_before(types, self.at.ty(args[0]), index.into());
                let count = self.split.leaf_count(types, ty);
                Values::from_slice(&self.split.pool[start..start + count])
            }
            Op::InsertValue(index) => {
                let (start, member) =
                    (self.split.leaves_before(&self.module.types, ty, index.into()), self.leaves(args[1]));
                self.replace_with_edit(inst, args[0], start, &member);
                return Ok(());
            }
            Op::InsertElement => {
                self.insert_lane(inst, &args);
                return Ok(());
            }
            Op::ExtractElement => smallvec![self.extract_lane(args[0], args[1])],
            Op::Shuffle => self.shuffle(&args, ty),
            Op::Bitcast => {
                let leaves = self.leaves(args[0]);
                self.at.regroup(&leaves, leaves_of(ty).0)
            }
            Op::Load(access) => self.load(ty, args[0], access),
            Op::Store(access) => {
                self.store(args[0], args[1], access);
                Values::new()
            }
            Op::VaArg => self.next_argument(args[0], ty),
            _ => self.operation(op, self.at.flags(inst), &args, ty),
        };
        self.replace(inst, &leaves);
        Ok(())
    }

    /// Each value of a function is a constant, a parameter or a result, and is checked where it first appears.
    fn check_sizes(&mut self, inst: Inst, args: &[Value]) -> Result<()> {
        // An edit has the type of its first operand.
        let is_edit = matches!(self.at.op(inst), Op::InsertValue(_) | Op::InsertElement);
        for value in args.iter().copied().chain(self.at.results(inst).filter(|_| !is_edit)) {
            let ty = self.at.ty(value);
            if may_be_large(ty) && !self.split.ranges.contains_key(&value) {
                self.check_size(ty)?;
            }
        }
        Ok(())
    }

    /// Makes an instruction an `op` of the pieces of its operands, but for the first `skipped`.
    pub(super) fn pass_on(&mut self, inst: Inst, op: Op, skipped: usize, passing: Passing) -> Result<()> {
        let args = Values::from_slice(&self.at.args(inst)[skipped..]);
        let ty = self.at.result_type(inst);
        let is_plain = |ty: Type| ty.bits() > 0 && !ty.is_vector();
        if (ty == Type::VOID || is_plain(ty)) && args.iter().all(|&arg| is_plain(self.at.ty(arg))) {
            self.rewrite(inst, op, &args);
            return Ok(());
        }
        let mut types = args.iter().map(|&arg| self.at.ty(arg)).chain([ty]);
        if matches!(passing, Passing::Whole)
            && types.any(|ty| self.shapes(ty, passing).iter().any(|it| it.0.bits() > 128))
        {
            bail!(self.at.origin.pos, "an operand of inline assembly must fit a register, of at most 128 bits");
        }
        let mut pieces = Values::new();
        for &arg in &args {
            let first = pieces.len();
            self.push_pieces(arg, passing, &mut pieces);
            if matches!(passing, Passing::Whole) {
                pieces.truncate(first + 1);
            }
        }
        let types = self.piece_types(ty, passing);
        let new = self.at.emit(op, &pieces, &types);
        self.at.insts[new].flags = self.at.flags(inst);
        let leaves = self.leaves_of_pieces(&self.at.results(new).collect::<Values>(), ty, passing);
        self.replace(inst, &leaves);
        Ok(())
    }

    fn phi(&mut self, old: Inst, ty: Type) -> Values {
        let (from, types) = (self.at.targets(old).to_vec(), self.piece_types(ty, Passing::Leaves));
        let phis = types.iter().map(|&ty| {
            let blanks: Values = smallvec![self.at.undef(ty); from.len()];
            self.at.with_targets(Op::Phi, &blanks, &[ty], &from)
        });
        let phis: SmallVec<[Inst; 8]> = phis.collect();
        self.split.phis.push((old, phis.first().copied()));
        phis.iter().map(|&phi| self.at.result(phi)).collect()
    }

    fn finish_phis(&mut self) {
        for index in 0..self.split.phis.len() {
            let (old, first) = self.split.phis[index];
            for edge in 0..self.at.args(old).len() {
                let from = self.at.targets(old)[edge];
                (self.at.block, self.at.before) = (from, self.at.last(from));
                let mut next = first;
                for leaf in self.leaves(self.at.arg(old, edge)) {
                    let phi = next.expect("there is a phi for each leaf");
                    self.at.args_mut(phi)[edge] = leaf;
                    next = self.at.next(phi);
                }
            }
        }
    }
}
