//! The part of the generator that makes addresses and touches memory.

use super::generate::{Builder, OPAQUE, WORD};
use super::program::{OBJECT_BYTES, Op, Operand, Space, Type, VARIABLES};

const GENERIC: Type = Type::Pointer(Space::Generic);

impl Builder<'_> {
    /// Makes the function's slots and fills most of them. The kernel also fills shared memory.
    pub fn prepare_memory(&mut self) {
        let mut objects = Vec::new();
        for _ in 0..self.rng.usize(..5) {
            let (bytes, align) = (self.pick(&[8, 16, 16, 24, 32, OBJECT_BYTES]), self.pick(&[1, 4, 8, 16]));
            objects.push((self.value(Op::Slot { bytes, align }, &[], GENERIC), bytes));
        }
        objects.retain(|_| self.rng.u8(..5) > 0);
        if self.func.is_kernel {
            objects.extend([1, 2].map(|variable| (Operand::Variable(variable), OBJECT_BYTES)));
        }
        for (object, bytes) in objects {
            let (op, source) = match self.rng.u8(..3) {
                0 => (Op::Fill, self.operand(Type::Int(8))),
                _ if self.func.is_kernel => (Op::Copy, Operand::Result(self.rng.usize(1..5))),
                _ => (Op::Copy, Operand::Variable(self.pick(&[0, 3]))),
            };
            self.emit(op, &[object, source, Operand::Constant(WORD, bytes as i64)], None);
        }
    }

    pub fn access(&mut self) {
        let pointer = self.pointer();
        match self.rng.u8(..16) {
            0..4 => self.neighbours(pointer),
            4..6 => self.indexed_neighbours(pointer),
            6..12 => {
                let (ty, is_store) = (self.memory_type(), self.rng.bool());
                self.load_or_store(pointer, ty, is_store);
            }
            12 | 13 => {
                let (source, length) = (self.pointer(), self.length());
                self.emit(Op::Copy, &[pointer, source, length], None);
            }
            14 => {
                let (byte, length) = (self.operand(Type::Int(8)), self.length());
                self.emit(Op::Fill, &[pointer, byte, length], None);
            }
            _ => {
                // A narrower one would touch the rest of its word, which a slot need not have.
                let ty = Type::Int(self.pick(&[32, 64]));
                let addend = self.operand(ty);
                self.value(Op::AtomicAdd, &[pointer, addend], ty);
            }
        }
    }

    fn memory_type(&mut self) -> Type {
        match self.rng.u8(..8) {
            0 => self.pick(OPAQUE),
            1 => GENERIC,
            2 => Type::Int(self.pick(&[24, 128])),
            _ => Type::Int(self.pick(&[8, 16, 32, 32, 64])),
        }
    }

    fn length(&mut self) -> Operand {
        if self.rng.u8(..4) == 0 {
            self.index(WORD)
        } else {
            Operand::Constant(WORD, self.pick(&[0, 3, 4, 8, 8, 12, 16, 40]))
        }
    }

    fn load_or_store(&mut self, pointer: Operand, ty: Type, is_store: bool) {
        if is_store {
            let value = self.operand(ty);
            self.emit(Op::Store, &[pointer, value], None);
        }
        // A pointer is seldom found by chance, so it is read back at once.
        if !is_store || ty == GENERIC {
            self.value(Op::Load, &[pointer], ty);
        }
    }

    /// A run of elements in any order, such as may be joined, with other accesses in the way.
    fn neighbours(&mut self, base: Operand) {
        let (ty, is_store) = (self.memory_type(), self.rng.bool());
        let mut elements: Vec<i64> = (0..self.pick(&[2, 3, 4, 4, 8])).collect();
        if self.rng.bool() {
            self.rng.shuffle(&mut elements);
        }
        for element in elements {
            let pointer = self.offset(base, Operand::Constant(WORD, element), ty.width() as usize / 8);
            self.load_or_store(pointer, ty, is_store);
            if self.rng.u8(..4) == 0 {
                let (other, is_store) = (if self.rng.bool() { ty } else { self.memory_type() }, self.rng.bool());
                let (from, near) = (self.alias_of(base), Operand::Constant(WORD, self.rng.i64(0..4)));
                let pointer = self.offset(from, near, other.width() as usize / 8);
                self.load_or_store(pointer, other, is_store);
            }
        }
    }

    /// Often the same address in a form that hides it.
    fn alias_of(&mut self, pointer: Operand) -> Operand {
        match self.rng.u8(..4) {
            0 => pointer,
            1 => self.pointer(),
            2 => self.in_space(pointer, Space::Generic),
            _ => {
                let word = self.operand(WORD);
                let bit = self.binary("and", word, Operand::Constant(WORD, 1));
                self.offset(pointer, bit, 4)
            }
        }
    }

    /// Elements such as `a[i + 1]` and `a[i + n + 2]`, whose addresses have parts in common.
    fn indexed_neighbours(&mut self, base: Operand) {
        let (ty, index_type) = (self.memory_type(), Type::Int(self.pick(&[8, 16, 32, 32, 32, 64])));
        let (start, stride) = (self.index(index_type), self.index(index_type));
        let (mut row, extension) = (start, self.pick(&["sext", "zext"]));
        for _ in 0..self.rng.usize(2..5) {
            row = match self.rng.u8(..4) {
                0 => self.binary("add", row, stride),
                1 => start,
                _ => row,
            };
            let mut index = self.adjusted(row);
            if index_type != WORD {
                index = self.value(Op::Cast(extension), &[index], WORD);
            }
            let (pointer, is_store) = (self.offset(base, index, ty.width() as usize / 8), self.rng.u8(..3) == 0);
            self.load_or_store(pointer, ty, is_store);
        }
    }

    fn is_index(&self, value: Operand) -> bool {
        matches!(value, Operand::Result(inst) if self.indices.contains(&inst))
    }

    /// A number that is probably small, though perhaps negative, or large on the way there.
    pub fn index(&mut self, ty: Type) -> Operand {
        let mut index = match self.find(Self::is_index).filter(|_| self.rng.u8(..3) > 0) {
            Some(known) => self.resize(known, ty),
            None => {
                let (source, mask) = (self.operand(ty), self.pick(&[1, 3, 6, 7]));
                self.binary("and", source, Operand::Constant(ty, mask))
            }
        };
        for _ in 0..self.rng.usize(..3) {
            index = self.adjusted(index);
        }
        if let Operand::Result(inst) = index {
            self.indices.push(inst);
        }
        index
    }

    fn adjusted(&mut self, index: Operand) -> Operand {
        let ty = self.func.type_of(index);
        let small = Operand::Constant(ty, self.rng.i64(1..4));
        match self.rng.u8(..10) {
            0 => {
                // Two steps that wrap on the way out and on the way back.
                let far = (1i64 << (ty.width().min(64) - 1)).wrapping_sub(self.rng.i64(0..3));
                let there = self.binary("add", index, Operand::Constant(ty, far));
                self.binary("add", there, Operand::Constant(ty, far))
            }
            1 | 2 => {
                let other = self.find(Self::is_index).map_or(small, |other| self.resize(other, ty));
                let name = self.pick(&["add", "add", "sub", "mul"]);
                self.binary(name, index, other)
            }
            3 => {
                let negative = Operand::Constant(ty, self.rng.i64(-3..0));
                self.binary("add", index, negative)
            }
            _ => {
                let name = self.pick(&["add", "add", "add", "sub", "or", "or", "mul", "shl", "xor"]);
                self.binary(name, index, small)
            }
        }
    }

    fn offset(&mut self, base: Operand, index: Operand, scale: usize) -> Operand {
        self.value(Op::Index { scale }, &[base, index], self.func.type_of(base))
    }

    /// The start of something as large as a `byval` argument.
    pub fn object(&mut self) -> Operand {
        let is_whole = |this: &Self, value: Operand| {
            let Operand::Result(inst) = value else { return false };
            let is_start =
                matches!(this.func.insts[inst].op, Op::Slot { bytes: OBJECT_BYTES, .. } | Op::Parameter { .. });
            is_start && matches!(this.func.type_of(value), Type::Pointer(_))
        };
        self.find(is_whole).unwrap_or(Operand::Variable(0))
    }

    pub fn pointer(&mut self) -> Operand {
        let is_slot = |this: &Self, it| matches!(it, Operand::Result(inst) if matches!(this.func.insts[inst].op, Op::Slot { .. }));
        let kind = self.rng.u8(..10);
        // A slot is promoted only if all its offsets are constants.
        if let Some(slot) = self.find(is_slot).filter(|_| kind < 3) {
            let (index, scale) = (Operand::Constant(WORD, self.rng.i64(0..3)), self.pick(&[1, 2, 4, 4, 8]));
            return self.offset(slot, index, scale);
        }
        let base = match kind {
            3 => None,
            4 | 5 => Some(self.object()),
            _ => self.find(|this, it| matches!(this.func.type_of(it), Type::Pointer(_))),
        };
        let base = base.unwrap_or_else(|| Operand::Variable(self.rng.usize(..VARIABLES.len())));
        match self.rng.u8(..8) {
            0 | 1 => base,
            2 => self.in_space(base, Space::Generic),
            3 if self.func.type_of(base) == GENERIC => {
                let space = self.pick(&[Space::Global, Space::Global, Space::Shared, Space::Local]);
                self.in_space(base, space)
            }
            4 | 5 => {
                let index = Operand::Constant(WORD, self.rng.i64(-1..5));
                self.offset(base, index, 16)
            }
            _ => {
                let ty = Type::Int(self.pick(&[16, 32, 32, 64]));
                let (narrow, scale) = (self.index(ty), self.pick(&[1, 2, 4, 4, 8, 12]));
                let index = if self.rng.bool() { narrow } else { self.resize(narrow, WORD) };
                self.offset(base, index, scale)
            }
        }
    }

    pub fn in_space(&mut self, pointer: Operand, space: Space) -> Operand {
        let ty = Type::Pointer(space);
        if self.func.type_of(pointer) == ty { pointer } else { self.value(Op::Cast("addrspacecast"), &[pointer], ty) }
    }
}
