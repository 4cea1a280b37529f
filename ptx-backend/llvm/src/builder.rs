//! The function that a reader is writing: its blocks, its constants and the place of the next instruction.
//!
//! A constant expression goes through the same calls as an instruction. While [`Builder::in_constant`] is set, what
//! cannot be folded is computed once, at the start of the entry block.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::fold;
use ptx_ir::{Base, Block, Def, Entity, Flags, Function, Inst, Line, Module, Op, Origin, Symbol, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::debug::variables::Shadows;

pub(super) struct Builder {
    pub func: Function,
    pub block: Block,
    /// Of the instruction being read.
    pub pos: Pos,
    pub in_constant: bool,
    /// Whether the current block has its terminator.
    pub is_terminated: bool,
    pub shadows: Shadows,
    /// Whether an object may lie at the generic address 0.
    pub null_is_valid: bool,
    /// The first of the instructions that the one being read has become.
    first_inst: usize,
    last_expression: Option<Inst>,
    expressions: FxHashMap<(Op, Type, SmallVec<[Value; 3]>), Value>,
    /// For each block, where it last stood among the operands of a phi.
    phi_places: Vec<u32>,
}

impl Builder {
    /// Gives an empty function its parameters, and starts in its entry block.
    pub fn new(module: &Module, func: Function) -> Self {
        let (symbol, mut builder) = (func.symbol, Self::empty(func));
        builder.pos = module.symbols[symbol].pos;
        builder.null_is_valid = module.declaration(symbol).is_some_and(|it| it.attributes.null_is_valid);
        let signature = module.declaration(symbol).map(|declaration| module.signature(declaration.signature));
        for param in signature.into_iter().flat_map(|signature| &signature.params) {
            builder.func.add_param(param.ty);
        }
        builder
    }

    /// Holds the constants of initialisers and metadata, which belong to no function.
    pub fn scratch() -> Self {
        Self::empty(Function::new(Symbol::new(0)))
    }

    #[inline]
    fn empty(mut func: Function) -> Self {
        let block = func.add_block();
        func.layout.push(block);
        let (expressions, phi_places) = Default::default();
        let pos = Pos::default();
        Self {
            func,
            block,
            pos,
            in_constant: false,
            is_terminated: false,
            shadows: Shadows::default(),
            null_is_valid: false,
            first_inst: Inst::FIRST,
            last_expression: None,
            expressions,
            phi_places,
        }
    }

    pub fn finish(mut self) -> Function {
        self.func.settle();
        self.shadows.drop_early_stores(&mut self.func);
        self.func
    }

    pub fn start_block(&mut self, block: Block) {
        self.func.layout.push(block);
        (self.block, self.is_terminated) = (block, false);
    }

    pub fn start_instruction(&mut self, pos: Pos) {
        self.pos = pos;
        self.first_inst = self.func.insts.len();
    }

    /// The last instruction that the one being read has become, if it became any.
    pub fn last_inst(&self) -> Option<Inst> {
        self.func.insts.keys().next_back().filter(|last| last.index() >= self.first_inst)
    }

    /// Gives a line to all that the instruction being read has become.
    pub fn set_line(&mut self, line: Option<Line>) {
        for inst in (self.first_inst..self.func.insts.len()).map(Inst::new) {
            if self.func.block_of(inst) == Some(self.block) {
                self.func.insts[inst].origin.line = line;
            }
        }
    }

    #[inline(always)]
    fn append(&mut self, op: Op, flags: Flags, args: &[Value], results: &[Type]) -> Inst {
        let inst = self.func.create(op, args, results, Origin { pos: self.pos, line: None });
        self.func.insts[inst].flags = flags;
        self.func.insert(inst, self.block, None);
        inst
    }

    pub fn emit(&mut self, op: Op, flags: Flags, args: &[Value], results: &[Type]) -> Inst {
        self.append(op, flags, args, results)
    }

    /// Puts an instruction before all that the one being read has become, unless that is among the phis.
    pub fn emit_ahead(&mut self, op: Op, args: &[Value]) -> Option<Inst> {
        let mut made = (self.first_inst..self.func.insts.len()).map(Inst::new);
        let before = made.find(|&inst| self.func.block_of(inst) == Some(self.block));
        if before.map_or(self.is_terminated, |inst| self.func.is_phi(inst)) {
            return None;
        }
        let inst = self.func.create(op, args, &[], Origin { pos: self.pos, line: None });
        self.func.insert(inst, self.block, before);
        if before.is_none() {
            self.first_inst = self.func.insts.len();
        }
        Some(inst)
    }

    /// An instruction with one result.
    pub fn value(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        if self.in_constant {
            return self.expression(op, args, ty);
        }
        let inst = self.append(op, flags, args, &[ty]);
        self.func.result(inst)
    }

    /// As [`value`](Self::value), but constant operands are folded outside constant expressions too.
    pub fn folded(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        fold::operation(&mut self.func, op, args, ty).unwrap_or_else(|| self.value(op, flags, args, ty))
    }

    #[cold]
    fn expression(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        if let Some(folded) = fold::operation(&mut self.func, op, args, ty) {
            return folded;
        }
        *self.expressions.entry((op, ty, args.into())).or_insert_with(|| {
            let (func, entry) = (&mut self.func, Block::new(0));
            let inst = func.create(op, args, &[ty], Origin { pos: self.pos, line: None });
            let before = self.last_expression.replace(inst).map_or(func.first(entry), |last| func.next(last));
            func.insert(inst, entry, before);
            func.result(inst)
        })
    }

    /// For the bundle `"align"` of `llvm.assume`. One that says more, or that is not as it should be, is left out.
    pub fn assume_aligned(&mut self, operands: &[Value]) {
        let &[pointer, align] = operands else { return };
        let ty = self.func.ty(pointer);
        if let Some(align) = self.func.bits(align).filter(|it| it.is_power_of_two() && ty.is_ptr() && !ty.is_vector()) {
            let [mask, zero] = [align - 1, 0].map(|bits| self.func.int(ty.as_int(), bits));
            let bits = self.value(Op::Bitcast, Flags::NONE, &[pointer], ty.as_int());
            let low = self.value(Op::And, Flags::NONE, &[bits, mask], ty.as_int());
            let is_aligned = self.value(Op::ICmp(ptx_ir::IntCond::Eq), Flags::NONE, &[low, zero], Type::I1);
            self.emit(Op::Assume, Flags::NONE, &[is_aligned], &[]);
        }
    }

    pub fn terminate(&mut self, op: Op, args: &[Value], targets: &[Block]) {
        let inst = self.emit(op, Flags::NONE, args, &[]);
        self.func.set_targets(inst, targets);
        self.is_terminated = true;
    }

    /// LLVM lists a predecessor once for each edge; the IR lists it once.
    pub fn phi(&mut self, ty: Type, flags: Flags, values: &mut [Value], blocks: &mut [Block]) -> Result<Value> {
        self.phi_places.resize(self.func.block_count(), 0);
        let mut len = 0;
        for index in 0..blocks.len() {
            let place = &mut self.phi_places[blocks[index].index()];
            if blocks[..len].get(*place as usize) != Some(&blocks[index]) {
                (values[len], blocks[len], *place) = (values[index], blocks[index], len as u32);
                len += 1;
            } else if differ(&self.func, values[*place as usize], values[index]) {
                bail!(self.pos, "this `phi` has two different values for one predecessor");
            }
        }
        let inst = self.emit(Op::Phi, flags, &values[..len], &[ty]);
        self.func.set_targets(inst, &blocks[..len]);
        Ok(self.func.result(inst))
    }

    /// Nothing unwinds on a GPU, so no edge leads to a landing pad, and its phis have nothing to choose from.
    pub fn landing_pad(&mut self, ty: Type) -> Value {
        for phi in self.func.phis(self.block).collect::<Vec<_>>() {
            let undefined = self.func.undef(self.func.ty(self.func.result(phi)));
            self.func.replace_inst(phi, undefined);
        }
        self.func.undef(ty)
    }

    /// The address of a symbol, as the target of a call.
    pub fn callee(&mut self, module: &Module, symbol: Symbol) -> Value {
        self.func.address(module.types.layout.pointer(module.written_space(symbol)), Base::Symbol(symbol), 0)
    }

    /// The address of a symbol, for any other use.
    pub fn address(&mut self, module: &Module, symbol: Symbol, pos: Pos) -> Result<Value> {
        let data = &module.symbols[symbol];
        if data.is_intrinsic() {
            bail!(pos, "`@{}` is an intrinsic, which has no address", data.display_name());
        }
        Ok(self.callee(module, symbol))
    }

    /// A constant aggregate or vector, in the one form that bitcode has for it.
    pub fn compound(&mut self, ty: Type, members: &[Value]) -> Value {
        if members.iter().all(|&member| fold::is_zero(&self.func, member)) {
            self.func.zero(ty)
        } else if members.iter().all(|&member| self.func.def(member) == Def::Undef) {
            self.func.undef(ty)
        } else {
            self.func.compound(ty, members)
        }
    }

    /// A vector that has the constant `lane` everywhere; with no lanes, `lane` itself.
    pub fn splat(&mut self, lane: Value, lanes: u32) -> Value {
        match lanes {
            0 => lane,
            _ => self.compound(self.func.ty(lane).vector(lanes), &vec![lane; lanes as usize]),
        }
    }

    /// A constant array or vector of scalars of at most 64 bits.
    pub fn scalars(&mut self, ty: Type, element: Type, bits: impl Iterator<Item = u64>) -> Value {
        let members: Vec<Value> = bits.map(|bits| self.func.int(element, bits)).collect();
        self.compound(ty, &members)
    }
}

/// Whether two operands are certainly not the same. Wide and compound constants are not interned.
fn differ(func: &Function, a: Value, b: Value) -> bool {
    match (func.def(a), func.def(b)) {
        (Def::Wide(a), Def::Wide(b)) => func.words(a) != func.words(b),
        (Def::Compound(_), Def::Compound(_)) => false,
        _ => func.resolve(a) != func.resolve(b),
    }
}
