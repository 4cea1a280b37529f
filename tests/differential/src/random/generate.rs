//! Makes a program: first a graph of blocks, then their instructions from the values that dominate them.
//!
//! Two values pass through every block. The fuel ends all loops, and the digest takes in results so that they count.

use fastrand::Rng;

use super::program::*;
use crate::reference::integer::{BINARY, PREDICATES};

pub const BOOL: Type = Type::Int(1);
pub const WORD: Type = Type::Int(64);
const FUEL: Type = Type::Int(32);
const WIDTHS: &[u32] = &[1, 8, 16, 24, 32, 32, 32, 32, 33, 64, 64, 128];
/// In a function of this many blocks, one has more edges to it than the passes will join or follow.
const CROWD: usize = 24;
pub const OPAQUE: &[Type] = &[
    Type::Opaque("half", 16),
    Type::Opaque("float", 32),
    Type::Opaque("double", 64),
    Type::Opaque("<4 x i8>", 32),
    Type::Opaque("<2 x i16>", 32),
    Type::Opaque("<2 x i32>", 64),
    Type::Opaque("<4 x float>", 128),
];

pub fn module(rng: &mut Rng) -> Module {
    let callees = rng.usize(..3);
    let kernels = if callees > 0 && rng.u8(..3) == 0 { 2 } else { 1 };
    let mut module: Module = (0..kernels + callees).map(|_| Function::default()).collect();
    for index in (0..module.len()).rev() {
        let (rng, first_callee) = (&mut *rng, kernels.max(index + 1));
        let (func, callees) = (Function { is_kernel: index < kernels, ..Function::default() }, &module[first_callee..]);
        let (available, unused, indices) = Default::default();
        module[index] = Builder { rng, func, callees, first_callee, block: 0, available, unused, indices }.function();
    }
    module
}

pub struct Builder<'b> {
    pub rng: &'b mut Rng,
    pub func: Function,
    pub callees: &'b [Function],
    pub first_callee: usize,
    block: usize,
    pub available: Vec<Operand>,
    /// The instructions of this block that nothing uses yet.
    unused: Vec<usize>,
    /// The instructions whose results are likely to be small.
    pub indices: Vec<usize>,
}

/// What a block passes on.
#[derive(Clone)]
struct Exit {
    available: Vec<Operand>,
    fuel_and_digest: [Operand; 2],
}

impl Builder<'_> {
    fn function(mut self) -> Function {
        let count = if self.rng.u8(..24) == 0 { CROWD } else { self.pick(&[1, 1, 2, 3, 4, 5, 6, 8, 10]) };
        self.connect_blocks(count);
        let dominators = immediate_dominators(&self.func.blocks);
        let mut exits: Vec<Exit> = Vec::new();
        for (block, dominator) in dominators.into_iter().enumerate() {
            self.block = block;
            self.available = exits.get(dominator).map_or(Vec::new(), |exit| exit.available.clone());
            let carried = if block == 0 { self.enter() } else { self.phis(&exits) };
            (0..self.rng.usize(..4 + 24 / count)).for_each(|_| self.statement());
            exits.push(self.leave(carried));
        }
        for block in 1..count {
            self.fill_phis(block, &exits);
        }
        self.func
    }

    /// Each block is reached from an earlier one and has an edge to a later one, which is its first. Other edges go
    /// anywhere, so loops may have several entries.
    fn connect_blocks(&mut self, count: usize) {
        let blocks = &mut self.func.blocks;
        blocks.resize_with(count, Block::default);
        for to in 1..count {
            blocks[self.rng.usize(to.saturating_sub(3)..to)].successors.push(to);
        }
        let hub = (count == CROWD).then(|| self.rng.usize(1..5));
        for (from, Block { successors, .. }) in blocks[..count - 1].iter_mut().enumerate() {
            if successors.is_empty() {
                successors.push(self.rng.usize(from + 1..count));
            }
            successors.extend(hub.filter(|&hub| from > hub));
            let more_edges = match hub {
                Some(hub) => 18 * usize::from(from == hub),
                None => [0, 1, 1, 1, 2, 6][self.rng.usize(..6)],
            };
            for _ in 0..more_edges {
                let least = if self.rng.bool() { 1 } else { from.max(1) };
                successors.push(self.rng.usize(least..count));
            }
        }
        for from in 0..count {
            blocks[from].successors.clone().into_iter().for_each(|to| blocks[to].predecessors.push(from));
        }
    }

    fn enter(&mut self) -> [Operand; 2] {
        let parameters: Vec<(Type, bool)> = match self.func.is_kernel {
            true => KERNEL_PARAMETERS.to_vec(),
            false => (0..self.rng.usize(1..6)).map(|_| self.parameter()).collect(),
        };
        for (ty, is_by_value) in parameters {
            self.emit(Op::Parameter { is_by_value }, &[], Some(ty));
        }
        if self.func.is_kernel {
            self.available.remove(0);
            self.indices.extend([5, 6]);
        }
        self.unused.clear();
        self.prepare_memory();
        [Operand::Constant(FUEL, self.rng.i64(4..30)), Operand::Constant(WORD, 1)]
    }

    fn parameter(&mut self) -> (Type, bool) {
        match self.rng.u8(..6) {
            kind @ ..3 => (Type::Pointer(Space::Generic), kind == 0),
            _ => (self.any_type(), false),
        }
    }

    fn phis(&mut self, exits: &[Exit]) -> [Operand; 2] {
        let carried = match self.func.blocks[self.block].predecessors[..] {
            [only] => return exits[only].fuel_and_digest,
            _ => [FUEL, WORD].map(|ty| self.value(Op::Phi, &[], ty)),
        };
        let mut ty = self.any_type();
        for _ in 0..self.rng.usize(..6) {
            // Phis of one type can exchange their values.
            ty = if self.rng.bool() { ty } else { self.any_type() };
            self.value(Op::Phi, &[], ty);
        }
        carried
    }

    fn fill_phis(&mut self, block: usize, exits: &[Exit]) {
        let Block { insts, predecessors, .. } = &self.func.blocks[block];
        let phis: Vec<usize> =
            insts.iter().copied().take_while(|&it| matches!(self.func.insts[it].op, Op::Phi)).collect();
        let predecessors = predecessors.clone();
        for (place, &phi) in phis.iter().enumerate() {
            let ty = self.func.type_of(Operand::Result(phi));
            for (edge, &from) in predecessors.iter().enumerate() {
                self.available.clone_from(&exits[from].available);
                if self.rng.u8(..3) == 0 {
                    self.available.retain(|it| matches!(it, Operand::Result(inst) if phis.contains(inst)));
                }
                let operand = match predecessors[..edge].iter().position(|&earlier| earlier == from) {
                    Some(same) => self.func.insts[phi].operands[same],
                    None => exits[from].fuel_and_digest.get(place).copied().unwrap_or_else(|| self.operand(ty)),
                };
                self.func.insts[phi].operands.push(operand);
            }
        }
    }

    fn leave(&mut self, [fuel, mut digest]: [Operand; 2]) -> Exit {
        let is_branch = self.func.blocks[self.block].successors.len() == 2;
        // The blocks below may test it again.
        let mut condition = is_branch.then(|| self.condition(2));
        // Folding it may take one of its entries from a cycle.
        if is_branch && self.rng.u8(..if self.block == 0 { 3 } else { 8 }) == 0 {
            condition = Some(Operand::Constant(BOOL, self.rng.i64(-1..=0)));
        }
        let available = self.available.clone();
        let fuel = self.binary("sub", fuel, Operand::Constant(FUEL, 1));
        let successors = self.func.blocks[self.block].successors.clone();
        let chooser = (successors.len() > 1).then(|| self.chooser(&successors, condition, fuel));

        let mut observed: Vec<Operand> = std::mem::take(&mut self.unused).into_iter().map(Operand::Result).collect();
        observed.retain(|_| self.rng.u8(..8) > 0);
        observed.extend(self.rng.choice(&available));
        for value in observed {
            if let Some(word) = self.as_word(value) {
                let spread = self.binary("mul", digest, Operand::Constant(WORD, 0x100_0000_01b3));
                digest = self.binary("add", spread, word);
            }
        }
        self.func.blocks[self.block].chooser = match successors[..] {
            [] if self.func.is_kernel => self.emit(Op::Store, &[Operand::Result(0), digest], None),
            [] => {
                let record = self.record();
                Some(self.value(Op::Insert(0), &[record, digest], Type::Record))
            }
            _ => chooser,
        };
        self.unused.clear();
        Exit { available, fuel_and_digest: [fuel, digest] }
    }

    /// With no fuel left it is false, or a value that no case has, and so picks the first successor.
    fn chooser(&mut self, successors: &[usize], condition: Option<Operand>, fuel: Operand) -> Operand {
        let is_branch = condition.is_some();
        let ty = if is_branch { BOOL } else { Type::Int(self.pick(&[8, 32, 32, 64])) };
        let mut chooser = condition.unwrap_or_else(|| self.index(ty));
        if !is_branch {
            let (first, step) = (self.rng.i64(-3..2), self.pick(&[1, 1, 1, 2, 5]));
            self.func.blocks[self.block].cases = (1..successors.len() as i64).map(|case| first + case * step).collect();
        }
        if successors.iter().any(|&to| to <= self.block) {
            let has_fuel = self.value(Op::Compare("sgt"), &[fuel, Operand::Constant(FUEL, 0)], BOOL);
            chooser = self.value(Op::Select, &[has_fuel, chooser, Operand::Constant(ty, -100)], ty);
        }
        chooser
    }

    fn as_word(&mut self, value: Operand) -> Option<Operand> {
        let bits = match self.func.type_of(value) {
            Type::Int(_) => value,
            Type::Opaque(_, width) => self.value(Op::Cast("bitcast"), &[value], Type::Int(width)),
            Type::Pointer(_) => self.value(Op::Load, &[value], Type::Int(8)),
            Type::Record => self.value(Op::Extract(0), &[value], WORD),
        };
        if self.func.type_of(bits).width() <= 64 {
            return Some(self.resize(bits, WORD));
        }
        let high = self.binary("lshr", bits, Operand::Constant(Type::Int(128), 61));
        let mixed = self.binary("xor", bits, high);
        Some(self.resize(mixed, WORD))
    }

    fn statement(&mut self) {
        let (ty, int) = (self.any_type(), self.int_type());
        match self.rng.u8(..22) {
            0..5 => self.arithmetic(int),
            5 => _ = self.condition(2),
            6 | 7 => {
                let operands = [self.condition(2), self.operand(ty), self.operand(ty)];
                self.value(Op::Select, &operands, ty);
            }
            8 => self.cast(int),
            9 => {
                let (record, member) = (self.record(), self.rng.usize(..MEMBERS.len()));
                self.value(Op::Extract(member), &[record], MEMBERS[member]);
            }
            10 | 11 if !self.callees.is_empty() => self.call(),
            12 => {
                let condition = self.condition(2);
                self.emit(Op::Assume, &[condition], None);
            }
            _ => self.access(),
        }
    }

    /// A chain, often of one operation with constants, as the optimiser's rules look for.
    fn arithmetic(&mut self, ty: Type) {
        let (mut value, mut name) = (self.operand(ty), "add");
        for step in 0..self.rng.usize(1..4) {
            if step == 0 || self.rng.bool() {
                let kinds = self.pick(&[9, 13, BINARY.len()]);
                name = self.pick(&BINARY[..kinds]).0;
            }
            let other = match self.rng.u8(..3) {
                _ if name.contains("sh") && self.rng.u8(..4) > 0 => {
                    Operand::Constant(ty, self.rng.i64(0..ty.width().into()))
                }
                0 => self.operand(ty),
                _ => self.constant(ty),
            };
            value =
                if self.rng.u8(..8) == 0 { self.binary(name, other, value) } else { self.binary(name, value, other) };
        }
    }

    /// Often one that an earlier branch or assumption has settled, wholly or in part.
    fn condition(&mut self, depth: u32) -> Operand {
        let earlier = self.find(|this, it| this.func.type_of(it) == BOOL);
        match (self.rng.u8(..if depth == 0 { 6 } else { 10 }), earlier) {
            (0..3, Some(earlier)) => earlier,
            (3, Some(Operand::Result(inst))) if matches!(self.func.insts[inst].op, Op::Compare(_)) => {
                let (mut operands, predicate) = (self.func.insts[inst].operands.clone(), self.pick(PREDICATES));
                self.rng.shuffle(&mut operands);
                self.value(Op::Compare(predicate), &operands, BOOL)
            }
            (6 | 7, _) => {
                let opposite = self.condition(depth - 1);
                self.binary("xor", opposite, Operand::Constant(BOOL, 1))
            }
            (8, _) => {
                let (a, b, name) =
                    (self.condition(depth - 1), self.condition(depth - 1), self.pick(&["and", "or", "xor"]));
                self.binary(name, a, b)
            }
            (9, _) => {
                let mut operands = [self.condition(depth - 1), self.condition(depth - 1), self.constant(BOOL)];
                self.rng.shuffle(&mut operands[1..]);
                self.value(Op::Select, &operands, BOOL)
            }
            _ => self.comparison(),
        }
    }

    fn comparison(&mut self) -> Operand {
        let ty = self.int_type();
        let left = if self.rng.bool() { self.index(ty) } else { self.operand(ty) };
        let right = if self.rng.bool() { self.constant(ty) } else { self.operand(ty) };
        let predicate = self.pick(PREDICATES);
        self.value(Op::Compare(predicate), &[left, right], BOOL)
    }

    fn cast(&mut self, ty: Type) {
        let mut value = self.operand(ty);
        for _ in 0..self.rng.usize(1..3) {
            let to = self.int_type();
            value = self.resize(value, to);
        }
        let opaque = self.pick(OPAQUE);
        if opaque.width() == self.func.type_of(value).width() {
            self.value(Op::Cast("bitcast"), &[value], opaque);
        }
    }

    fn record(&mut self) -> Operand {
        (0..self.rng.usize(..4)).fold(self.operand(Type::Record), |record, _| {
            let member = self.rng.usize(..MEMBERS.len());
            let value = self.operand(MEMBERS[member]);
            self.value(Op::Insert(member), &[record, value], Type::Record)
        })
    }

    fn call(&mut self) {
        let (callees, callee) = (self.callees, self.rng.usize(..self.callees.len()));
        let argument = |(ty, is_by_value)| match ty {
            Type::Pointer(Space::Generic) => {
                let pointer = if is_by_value { self.object() } else { self.pointer() };
                self.in_space(pointer, Space::Generic)
            }
            _ => self.operand(ty),
        };
        let arguments: Vec<Operand> = callees[callee].parameters().map(argument).collect();
        self.value(Op::Call(self.first_callee + callee), &arguments, Type::Record);
    }
}

/// The makings of instructions.
impl Builder<'_> {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn int_type(&mut self) -> Type {
        Type::Int(self.pick(WIDTHS))
    }

    pub fn any_type(&mut self) -> Type {
        match self.rng.u8(..12) {
            0 => Type::Record,
            1 => self.pick(OPAQUE),
            2..5 => Type::Pointer(Space::Generic),
            5 => Type::Pointer(self.pick(&[Space::Global, Space::Shared])),
            _ => self.int_type(),
        }
    }

    fn constant(&mut self, ty: Type) -> Operand {
        let power = 1i64 << self.rng.u32(..ty.width().min(64));
        let choices = [
            self.rng.i64(-3..9),
            self.rng.i64(-1..2),
            power,
            power.wrapping_sub(1),
            power.wrapping_neg(),
            self.rng.i64(..),
        ];
        Operand::Constant(ty, self.pick(&choices))
    }

    /// One of the available values that pass a test, more likely a recent one.
    pub fn find(&mut self, fits: impl Fn(&Self, Operand) -> bool) -> Option<Operand> {
        let fitting: Vec<Operand> = self.available.iter().copied().filter(|&it| fits(self, it)).collect();
        let first = if self.rng.bool() { fitting.len().saturating_sub(3) } else { 0 };
        self.rng.choice(&fitting[first..]).copied()
    }

    pub fn operand(&mut self, ty: Type) -> Operand {
        match (self.find(|this, it| this.func.type_of(it) == ty), ty) {
            (Some(value), _) if self.rng.u8(..10) > 0 => value,
            (_, Type::Int(_)) => self.constant(ty),
            (_, Type::Pointer(Space::Global)) => Operand::Variable(0),
            (_, Type::Pointer(Space::Shared)) => Operand::Variable(self.rng.usize(1..3)),
            _ => Operand::Constant(ty, 0),
        }
    }

    pub fn resize(&mut self, value: Operand, to: Type) -> Operand {
        let name = match self.func.type_of(value).width().cmp(&to.width()) {
            std::cmp::Ordering::Equal => return value,
            std::cmp::Ordering::Less => self.pick(&["sext", "zext"]),
            std::cmp::Ordering::Greater => "trunc",
        };
        self.value(Op::Cast(name), &[value], to)
    }

    pub fn binary(&mut self, name: &str, a: Operand, b: Operand) -> Operand {
        let operation = BINARY.iter().find(|it| it.0 == name).expect("the operation is in the table");
        self.value(Op::Binary(operation), &[a, b], self.func.type_of(a))
    }

    pub fn value(&mut self, op: Op, operands: &[Operand], ty: Type) -> Operand {
        self.emit(op, operands, Some(ty)).expect("it has a result")
    }

    pub fn emit(&mut self, op: Op, operands: &[Operand], ty: Option<Type>) -> Option<Operand> {
        let inst = self.func.insts.len();
        // This is an error even if it never runs.
        let is_write = matches!(op, Op::Store | Op::AtomicAdd | Op::Copy | Op::Fill);
        let op =
            if is_write && self.func.type_of(operands[0]) == Type::Pointer(Space::Constant) { Op::Removed } else { op };
        self.func.insts.push(Inst { op, operands: operands.to_vec(), ty, facts: Facts::default() });
        self.func.blocks[self.block].insts.push(inst);
        self.unused.retain(|&other| !operands.iter().any(|it| matches!(*it, Operand::Result(used) if used == other)));
        ty?;
        self.unused.push(inst);
        self.available.push(Operand::Result(inst));
        Some(Operand::Result(inst))
    }
}

/// There are few enough blocks for a set of them to be a word. A block's dominators all come before it.
fn immediate_dominators(blocks: &[Block]) -> Vec<usize> {
    let mut sets = vec![u32::MAX; blocks.len()];
    sets[0] = 1;
    for _ in blocks {
        for (index, block) in blocks.iter().enumerate().skip(1) {
            sets[index] = block.predecessors.iter().fold(u32::MAX, |set, &from| set & sets[from]) | 1 << index;
        }
    }
    sets.iter().enumerate().map(|(index, set)| (set & !(1 << index)).checked_ilog2().unwrap_or(0) as usize).collect()
}
