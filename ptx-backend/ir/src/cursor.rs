//! A place in a function at which instructions are written.

use super::{Access, Block, Def, Flags, FloatCond, Function, Inst, IntCond, Op, Origin, Type, Value};

/// Writes instructions before a given one, or at the end of a block. It derefs to the function.
pub struct Cursor<'f> {
    pub func: &'f mut Function,
    pub block: Block,
    pub before: Option<Inst>,
    pub origin: Origin,
}

impl<'f> Cursor<'f> {
    pub fn at_end(func: &'f mut Function, block: Block, origin: Origin) -> Self {
        Self { func, block, before: None, origin }
    }

    pub fn at_start(func: &'f mut Function, block: Block, origin: Origin) -> Self {
        Self { before: func.first(block), func, block, origin }
    }

    /// Before `inst`, which is in a block, and with its origin.
    pub fn before(func: &'f mut Function, inst: Inst) -> Self {
        let block = func.block_of(inst).expect("the instruction is in a block");
        Self { origin: func.insts[inst].origin, func, block, before: Some(inst) }
    }

    #[inline(never)]
    pub fn emit(&mut self, op: Op, args: &[Value], results: &[Type]) -> Inst {
        let inst = self.func.create(op, args, results, self.origin);
        self.func.insert(inst, self.block, self.before);
        inst
    }

    /// An instruction with one result.
    #[inline]
    pub fn value(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.flagged(op, Flags::NONE, args, ty)
    }

    #[inline]
    pub fn flagged(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        let inst = self.emit(op, args, &[ty]);
        self.func.insts[inst].flags = flags;
        self.func.result(inst)
    }

    /// The result has the type of `a`.
    pub fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.value(op, &[a, b], self.func.ty(a))
    }

    pub fn icmp(&mut self, cond: IntCond, a: Value, b: Value) -> Value {
        self.value(Op::ICmp(cond), &[a, b], Type::I1.vector(self.func.ty(a).lanes()))
    }

    pub fn fcmp(&mut self, cond: FloatCond, a: Value, b: Value) -> Value {
        self.value(Op::FCmp(cond), &[a, b], Type::I1.vector(self.func.ty(a).lanes()))
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.value(Op::Select, &[condition, yes, no], self.func.ty(yes))
    }

    /// Nothing is written if the value has the type already.
    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        match self.func.def(value) {
            _ if self.func.ty(value) == ty => value,
            Def::Bits(bits) if !ty.is_vector() => self.func.int(ty, bits),
            _ => self.value(Op::Bitcast, &[value], ty),
        }
    }

    /// Truncates or extends an integer to `ty`, as needed.
    pub fn resize(&mut self, value: Value, ty: Type, signed: bool) -> Value {
        let known = if signed { self.func.signed(value).map(|value| value as u64) } else { self.func.bits(value) };
        match (self.func.ty(value).lane_bits().cmp(&ty.lane_bits()), known) {
            (std::cmp::Ordering::Equal, _) => value,
            (_, Some(bits)) if ty.bits() <= 64 => self.func.int(ty, bits),
            (std::cmp::Ordering::Greater, _) => self.value(Op::Trunc, &[value], ty),
            (std::cmp::Ordering::Less, _) => self.value(if signed { Op::SExt } else { Op::ZExt }, &[value], ty),
        }
    }

    /// A scalar pointer plus a constant.
    pub fn offset(&mut self, pointer: Value, bytes: i64) -> Value {
        let ty = self.func.ty(pointer);
        match self.func.def(pointer) {
            _ if bytes == 0 => pointer,
            Def::Address(base, offset) => self.func.address(ty, base, offset.wrapping_add(bytes)),
            _ => {
                let bytes = self.func.int(ty.as_int(), bytes as u64);
                self.value(Op::PtrAdd, &[pointer, bytes], ty)
            }
        }
    }

    pub fn load(&mut self, ty: Type, address: Value, access: Access) -> Value {
        self.value(Op::Load(access), &[address], ty)
    }

    pub fn store(&mut self, address: Value, value: Value, access: Access) -> Inst {
        self.emit(Op::Store(access), &[address, value], &[])
    }

    /// A phi or a terminator.
    pub fn with_targets(&mut self, op: Op, args: &[Value], results: &[Type], targets: &[Block]) -> Inst {
        let inst = self.emit(op, args, results);
        self.func.set_targets(inst, targets);
        inst
    }

    pub fn jump(&mut self, target: Block) -> Inst {
        self.with_targets(Op::Jump, &[], &[], &[target])
    }

    pub fn branch(&mut self, condition: Value, yes: Block, no: Block) -> Inst {
        self.with_targets(Op::Branch, &[condition], &[], &[yes, no])
    }
}

impl std::ops::Deref for Cursor<'_> {
    type Target = Function;

    fn deref(&self) -> &Function {
        self.func
    }
}

impl std::ops::DerefMut for Cursor<'_> {
    fn deref_mut(&mut self) -> &mut Function {
        self.func
    }
}
