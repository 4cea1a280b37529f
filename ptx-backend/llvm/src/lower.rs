//! Turns LLVM's instructions into the IR's, where the two differ or where a result's type must be worked out.
//!
//! What leaves no trace in the IR, such as the indices of a `getelementptr`, is checked here.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::fold;
use ptx_ir::verify;
use ptx_ir::*;
use smallvec::SmallVec;

use super::attributes::FunctionAttributes;
use super::builder::Builder;
use super::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cast {
    Plain(Op),
    PtrToInt,
    IntToPtr,
}

pub(super) enum Callee {
    Value(Value),
    Asm(InlineAsm),
}

/// Casts and addresses.
impl Builder {
    pub fn cast(&mut self, module: &Module, cast: Cast, flags: Flags, value: Value, to: Type) -> Result<Value> {
        let from = self.func.ty(value);
        let valid = match cast {
            Cast::PtrToInt => from.is_ptr() && to.is_int() && from.lanes() == to.lanes(),
            Cast::IntToPtr => from.is_int() && to.is_ptr() && from.lanes() == to.lanes(),
            Cast::Plain(Op::Bitcast) if from.is_ptr() != to.is_ptr() || from.space() != to.space() => false,
            Cast::Plain(op) => verify::is_valid_cast(op, from, to),
        };
        if !valid {
            let name = match cast {
                Cast::PtrToInt => "ptrtoint".into(),
                Cast::IntToPtr => "inttoptr".into(),
                Cast::Plain(op) => print::name(op),
            };
            return Err(verify::bad_cast(&module.types, &name, from, to, self.pos));
        }
        Ok(match cast {
            Cast::PtrToInt => {
                let bits = self.folded(Op::Bitcast, Flags::NONE, &[value], from.as_int());
                self.resize(bits, to, Op::ZExt)
            }
            Cast::IntToPtr => {
                let bits = self.resize(value, to.as_int(), Op::ZExt);
                self.folded(Op::Bitcast, Flags::NONE, &[bits], to)
            }
            Cast::Plain(Op::Bitcast) if from == to => value,
            Cast::Plain(Op::SpaceCast) => self.space_cast(module, value, to),
            Cast::Plain(op) => self.value(op, flags, &[value], to),
        })
    }

    fn resize(&mut self, value: Value, to: Type, extend: Op) -> Value {
        match self.func.ty(value).lane_bits().cmp(&to.lane_bits()) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Less => self.folded(extend, Flags::NONE, &[value], to),
            std::cmp::Ordering::Greater => self.folded(Op::Trunc, Flags::NONE, &[value], to),
        }
    }

    fn space_cast(&mut self, module: &Module, value: Value, to: Type) -> Value {
        if let Def::Address(base, offset) = self.func.def(value) {
            let own = if let Base::Symbol(symbol) = base { module.written_space(symbol) } else { Space::LOCAL };
            if to.space() == own || to.space() == Space::GENERIC {
                return self.func.address(to, base, offset);
            }
        }
        self.value(Op::SpaceCast, Flags::NONE, &[value], to)
    }

    /// `getelementptr`. `flags` say how the products of indices and sizes cannot wrap.
    ///
    /// The constant part is added last, where selection can fold it into an access.
    pub fn element_address(
        &mut self,
        types: &Types,
        mut ty: Type,
        flags: Flags,
        mut pointer: Value,
        indices: &[Value],
    ) -> Result<Value> {
        let mut lanes = self.func.ty(pointer).lanes();
        if !self.func.ty(pointer).is_ptr() {
            bail!(self.pos, "`getelementptr` needs a pointer, not `{}`", types.name(self.func.ty(pointer)));
        }
        if !ty.is_sized() && !indices.is_empty() {
            bail!(self.pos, "`getelementptr` cannot step over `{ty}`, which has no size");
        }
        // Several indices are added in another order than LLVM's, of whose steps nothing is promised.
        let avoids_null = indices.len() == 1 && self.func.ty(pointer) == Type::PTR && !self.null_is_valid;
        let sum_flags = if avoids_null { flags & Flags::EXACT } else { Flags::NONE };
        let mut offset = 0i64;
        for (level, &index) in indices.iter().enumerate() {
            let index_ty = self.func.ty(index);
            if !index_ty.is_int() || index_ty.is_vector() && lanes != 0 && lanes != index_ty.lanes() {
                bail!(self.pos, "`{}` cannot be an index of this `getelementptr`", types.name(index_ty));
            }
            lanes = lanes.max(index_ty.lanes());
            let known = fold::index(&self.func, index);
            // Lanes have no padding between them.
            let is_lane = level > 0 && ty.is_vector();
            ty = match types.shape(ty) {
                _ if level == 0 => ty,
                Some(&Shape::Array { element, .. }) => element,
                Some(Shape::Struct { .. }) => {
                    let Some(known) = known else { bail!(self.pos, "an index into a struct must be a constant") };
                    let (field, start) = member(types, ty, known as u64, self.pos)?;
                    (ty, offset) = (field, offset.wrapping_add(start as i64));
                    continue;
                }
                None if ty.is_vector() => ty.lane(),
                None => bail!(self.pos, "this `getelementptr` has too many indices: `{ty}` has no elements"),
            };
            match (known, if is_lane { ty.bytes().into() } else { types.size(ty) }) {
                (Some(known), size) => offset = offset.wrapping_add(known.wrapping_mul(size as i64)),
                (None, 0) => {}
                (None, size) => {
                    let bytes = self.scale(index, self.func.ty(pointer).lane().as_int(), size, flags);
                    pointer = self.add_bytes(pointer, bytes, sum_flags);
                }
            }
        }
        if offset != 0 {
            let bytes = self.func.int(self.func.ty(pointer).lane().as_int(), offset as u64);
            pointer = self.add_bytes(pointer, bytes, sum_flags);
        }
        Ok(self.broadcast(pointer, lanes))
    }

    /// `index * size`, in lanes of type `word`.
    fn scale(&mut self, index: Value, word: Type, size: u64, flags: Flags) -> Value {
        let ty = word.vector(self.func.ty(index).lanes());
        let index = self.resize(index, ty, Op::SExt);
        if size == 1 {
            return index;
        }
        let (op, factor) = if size.is_power_of_two() { (Op::Shl, size.ilog2().into()) } else { (Op::Mul, size) };
        let factor = self.func.int(word, factor);
        let factor = self.splat(factor, ty.lanes());
        self.value(op, flags & (Flags::NSW | Flags::NUW), &[index, factor], ty)
    }

    fn add_bytes(&mut self, pointer: Value, bytes: Value, flags: Flags) -> Value {
        let lanes = self.func.ty(pointer).lanes().max(self.func.ty(bytes).lanes());
        let args = [self.broadcast(pointer, lanes), self.broadcast(bytes, lanes)];
        self.folded(Op::PtrAdd, flags, &args, self.func.ty(args[0]))
    }

    #[inline]
    fn broadcast(&mut self, value: Value, lanes: u32) -> Value {
        if self.func.ty(value).lanes() == lanes {
            return value;
        }
        if matches!(self.func.def(value), Def::Bits(_) | Def::Address(Base::Symbol(_), _)) {
            return self.splat(value, lanes);
        }
        let ty = self.func.ty(value).vector(lanes);
        let (undefined, first) = (self.func.undef(ty), self.func.zero(Type::I32));
        let vector = self.value(Op::InsertElement, Flags::NONE, &[undefined, value, first], ty);
        let mask = self.func.zero(Type::I32.vector(lanes));
        self.value(Op::Shuffle, Flags::NONE, &[vector, undefined, mask], ty)
    }

    pub fn alloca(
        &mut self,
        types: &Types,
        ty: Type,
        count: Value,
        align: Option<Align>,
        space: Space,
    ) -> Result<Value> {
        let count_ty = self.func.ty(count);
        if !ty.is_sized() {
            bail!(self.pos, "`alloca` cannot allocate `{ty}`, which has no size");
        }
        if !count_ty.is_int() || count_ty.is_vector() {
            bail!(self.pos, "the count of an `alloca` must be an integer, not `{}`", types.name(count_ty));
        }
        if space != Space::GENERIC && space != Space::LOCAL {
            bail!(self.pos, "`alloca` cannot allocate in address space {}", space.0);
        }
        let align = align.unwrap_or_else(|| limits::preferred_align(types, ty));
        let count = self.resize(count, Type::I64, Op::ZExt);
        let bytes = match self.func.bits(count).map(|count| count.saturating_mul(types.size(ty))) {
            Some(size) if size > Types::MAX_SIZE => bail!(Unsupported: self.pos, "this `alloca` is too large"),
            Some(size) if self.block == self.func.entry() => {
                let slot = self.func.slots.push(SlotData { size, align });
                return Ok(self.func.address(types.layout.pointer(space), Base::Slot(slot), 0));
            }
            Some(size) => self.func.int(Type::I64, size),
            None => self.scale(count, Type::I64, types.size(ty), Flags::NONE),
        };
        Ok(self.value(Op::Alloca(align), Flags::NONE, &[bytes], types.layout.pointer(space)))
    }
}

/// Comparisons, vectors, aggregates, atomics and calls.
impl Builder {
    pub fn compare(&mut self, op: Op, flags: Flags, a: Value, b: Value) -> Value {
        self.value(op, flags, &[a, b], Type::I1.vector(self.func.ty(a).lanes()))
    }

    /// `select`, or an operation on the elements of vectors.
    #[inline]
    pub fn lanewise(&mut self, op: Op, flags: Flags, args: &[Value]) -> Value {
        let first = self.func.ty(args[0]);
        let ty = match op {
            Op::Select => self.func.ty(args[1]),
            Op::ExtractElement => first.lane(),
            Op::Shuffle if first.is_vector() => first.vector(self.func.ty(args[2]).lanes()),
            _ => first,
        };
        self.value(op, flags, args, ty)
    }

    /// `insertvalue`, or with nothing to insert `extractvalue`.
    pub fn access_member(
        &mut self,
        types: &Types,
        whole: Value,
        inserted: Option<Value>,
        path: &[u64],
    ) -> Result<Value> {
        match inserted {
            Some(value) => self.insert_value(types, whole, value, path),
            None => self.extract_value(types, whole, path),
        }
    }

    pub fn extract_value(&mut self, types: &Types, mut value: Value, path: &[u64]) -> Result<Value> {
        for &index in path {
            let (ty, _) = member(types, self.func.ty(value), index, self.pos)?;
            value = self.value(Op::ExtractValue(index as u32), Flags::NONE, &[value], ty);
        }
        Ok(value)
    }

    pub fn insert_value(&mut self, types: &Types, aggregate: Value, mut value: Value, path: &[u64]) -> Result<Value> {
        let mut levels: SmallVec<[Value; 4]> = smallvec::smallvec![aggregate];
        for step in path.windows(2) {
            levels.push(self.extract_value(types, levels[levels.len() - 1], &step[..1])?);
        }
        for (&outer, &index) in levels.iter().zip(path).rev() {
            let ty = self.func.ty(outer);
            member(types, ty, index, self.pos)?;
            value = self.value(Op::InsertValue(index as u32), Flags::NONE, &[outer, value], ty);
        }
        Ok(value)
    }

    /// The alignment of an atomic operation that states none.
    pub fn atomic_align(&self, value: Value) -> Align {
        Align::of(self.func.ty(value).bytes().next_power_of_two().into())
    }

    /// `cmpxchg` of an address, the expected and the new value. `access` has the ordering for success.
    pub fn compare_exchange(
        &mut self,
        types: &mut Types,
        args: [Value; 3],
        mut access: Access,
        failure: Ordering,
    ) -> Result<Value> {
        access.ordering = match (access.ordering, failure) {
            (_, Ordering::NotAtomic | Ordering::Release | Ordering::AcqRel) => {
                bail!(self.pos, "a `cmpxchg` that fails must be `monotonic`, `acquire` or `seq_cst`")
            }
            (_, Ordering::SeqCst) => Ordering::SeqCst,
            (Ordering::Relaxed, Ordering::Acquire) => Ordering::Acquire,
            (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
            (success, _) => success,
        };
        let ty = self.func.ty(args[1]);
        let pair = limits::aggregate(types, Shape::Struct { fields: [ty, Type::I1].into(), packed: false }, self.pos)?;
        let old = self.value(Op::CmpXchg(access), Flags::NONE, &args, ty);
        let stored = self.compare(Op::ICmp(IntCond::Eq), Flags::NONE, old, args[1]);
        let undefined = self.func.undef(pair);
        let half = self.value(Op::InsertValue(0), Flags::NONE, &[undefined, old], pair);
        Ok(self.value(Op::InsertValue(1), Flags::NONE, &[half, stored], pair))
    }

    /// `args` starts with a spare entry, for the callee. A call that only carries metadata is dropped.
    pub fn call(
        &mut self,
        module: &mut Module,
        callee: Callee,
        signature: &SignatureData,
        attributes: &FunctionAttributes,
        flags: Flags,
        args: &mut [Value],
    ) -> Option<Value> {
        let flags = if attributes.known.no_inline { flags | Flags::NO_INLINE } else { flags };
        let results = if signature.result.ty == Type::VOID { &[] } else { std::slice::from_ref(&signature.result.ty) };
        let inst = match callee {
            Callee::Asm(asm) => {
                let asm = module.intern_asm(InlineAsm { convergent: attributes.convergent, ..asm });
                self.emit(Op::Asm(asm, Effect::Writes), flags, &args[1..], results)
            }
            Callee::Value(callee) => {
                let symbol = self.func.symbol_at(callee);
                let only_metadata = || signature.params.iter().all(|param| param.ty == Type::OPAQUE);
                let is_intrinsic = || symbol.is_some_and(|symbol| module.symbols[symbol].is_intrinsic());
                if results.is_empty() && args.len() > 1 && only_metadata() && is_intrinsic() {
                    return None;
                }
                // Most calls agree with the declaration, and comparing is cheaper than hashing.
                let declared = symbol.and_then(|symbol| module.declaration(symbol)).map(|it| it.signature);
                let same = declared.filter(|&declared| module.signature(declared) == signature);
                let signature = same.unwrap_or_else(|| module.intern_signature(signature));
                args[0] = callee;
                self.emit(Op::Call(signature), flags, args, results)
            }
        };
        self.func.results(inst).next()
    }
}

fn member(types: &Types, ty: Type, index: u64, pos: Pos) -> Result<(Type, u64)> {
    match types.member(ty, index) {
        Some(member) if index <= u32::MAX.into() => Ok(member),
        _ => bail!(pos, "`{}` has no member {}", types.name(ty), index as i64),
    }
}

/// A `syncscope` by its name.
pub(super) fn scope(name: &[u8], pos: Pos) -> Result<Scope> {
    Ok(match name {
        b"" => Scope::System,
        b"singlethread" => Scope::Thread,
        b"block" => Scope::Block,
        b"cluster" => Scope::Cluster,
        b"device" => Scope::Device,
        _ => bail!(
            pos,
            "the scope \"{}\" is not supported: NVPTX has \"singlethread\", \"block\", \"cluster\" and \"device\"",
            name.escape_ascii()
        ),
    })
}

pub(super) fn access_kind(volatile: bool) -> AccessKind {
    if volatile { AccessKind::Volatile } else { AccessKind::Ordinary }
}

/// By their codes in bitcode. LLVM's `unordered` is the second.
pub(super) const ORDERINGS: [Ordering; 7] = {
    use Ordering::*;
    [NotAtomic, Relaxed, Relaxed, Acquire, Release, AcqRel, SeqCst]
};
