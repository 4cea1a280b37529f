//! Calls of intrinsics and of functions, and inline assembly.

use ptx_ir::fault::{Cause, Fault, Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::*;
use smallvec::smallvec;

use super::Lowerer;
use super::intrinsics::Lowering;
use super::split::Passing;
use crate::options::Contraction;

/// An error about the callee of a direct call.
#[cold]
pub(super) fn fault(func: &Function, module: &Module, call: Inst, predicate: &str) -> Fault {
    let name = func.symbol_at(func.arg(call, 0)).map(|symbol| module.symbols[symbol].display_name());
    let fault = Fault::new(func.pos(call), format!("`@{}` {predicate}", name.unwrap_or_default()));
    if predicate == MISDECLARED { fault.caused(Cause::Invalid) } else { fault }
}

pub(super) const MISDECLARED: &str = "is declared with types that this intrinsic cannot have";

impl Lowerer<'_> {
    pub(super) fn call(&mut self, inst: Inst, signature: Signature) -> Result<()> {
        let (args, flags) = (Values::from_slice(&self.at.args(inst)[1..]), self.at.flags(inst));
        let ty = self.module.signature(signature).result.ty;
        let leaves = match self.intrinsics.of_call(&self.at, inst) {
            Lowering::Call => return self.pass_on(inst, Op::Call(signature), 0, Passing::Parts),
            // Earlier steps remove all such calls but those that have only now become direct.
            Lowering::Reflect | Lowering::IsConstant | Lowering::Masked(_) => {
                return Err(fault(&self.at, self.module, inst, "must be called by name"));
            }
            Lowering::Described(op) => return self.pass_on(inst, op, 1, Passing::Registers),
            Lowering::Annotated(op) => return self.pass_on(inst, op, 2, Passing::Registers),
            Lowering::Accumulate => return self.accumulate(inst, &args, ty),
            Lowering::Unknown => {
                return Err(fault(
                    &self.at,
                    self.module,
                    inst,
                    super::unsupported::reason(&self.at, self.module, inst),
                ));
            }
            Lowering::Misdeclared => return Err(fault(&self.at, self.module, inst, MISDECLARED)),
            Lowering::Operation(op, count) | Lowering::Scalar(op, count) if !ty.is_compound() => {
                self.rewrite(inst, op, &args[..count]);
                return Ok(());
            }
            Lowering::Operation(op, count) | Lowering::Scalar(op, count) => {
                self.operation(op, flags, &args[..count], ty)
            }
            Lowering::Abs => {
                let least_is_poison = self.at.bits(args[1]) == Some(1);
                self.operation(Op::Abs, if least_is_poison { Flags::NSW } else { Flags::NONE }, &args[..1], ty)
            }
            Lowering::MulAdd => self.mul_add(flags, &args, ty),
            Lowering::Int(how) => self.by_lanes(&args, ty, |this, args, to| this.expand_int(how, args, to[0]))?,
            Lowering::Float(how) => {
                self.by_lanes(&args, ty, |this, args, to| this.expand_float(how, flags, args, to))?
            }
            Lowering::Reduce(op) => smallvec![self.reduce(op, flags, &args)],
            Lowering::Vector(how) => self.vector_intrinsic(inst, how, &args, ty)?,
            Lowering::Constrained(how) => self.constrained(inst, how, &args, ty)?,
            Lowering::Identity => self.leaves(args[0]),
            Lowering::Nothing | Lowering::Lifetime(_) if ty == Type::VOID => Values::new(),
            Lowering::Nothing | Lowering::Lifetime(_) => smallvec![self.at.undef(ty)],
            Lowering::Constant(bits) => smallvec![self.at.int(ty, bits)],
            Lowering::ObjectSize => smallvec![self.object_size(&args, ty)?],
            Lowering::Bulk(op) => return self.bulk(inst, op, signature, &args),
            Lowering::VaCopy => {
                let access = Access::aligned(Type::PTR.align());
                let next = self.at.load(Type::PTR, args[1], access);
                self.at.store(args[0], next, access);
                Values::new()
            }
            Lowering::LoadInvariant => self.load_invariant(&args, ty),
            Lowering::Atomic(op) => return self.atomic(inst, &args, op),
        };
        self.replace(inst, &leaves);
        Ok(())
    }

    /// Makes an instruction another with the same results.
    pub(super) fn rewrite(&mut self, inst: Inst, op: Op, args: &[Value]) {
        self.at.set_op(inst, op);
        self.at.set_args(inst, args);
    }

    /// An argument that must be a number.
    pub(super) fn immediate(&self, value: Value) -> Result<u64> {
        match self.at.bits(value) {
            Some(bits) => Ok(bits),
            None => bail!(Invalid: self.at.origin.pos, "this intrinsic needs a constant where it has a variable"),
        }
    }

    pub(super) fn mul_add(&mut self, flags: Flags, args: &[Value], ty: Type) -> Values {
        // Two calls of routines cost less than the one that is exact.
        if !matches!(self.options.contraction, Contraction::Never | Contraction::Strict) && ty.lane() != Type::F128 {
            return self.operation(Op::Fma, flags, args, ty);
        }
        let [a, b, addend] = [0, 1, 2].map(|index| self.lanes(args[index]));
        let lanes = (0..a.len()).map(|lane| {
            let product = self.at.flagged(Op::FMul, flags, &[a[lane], b[lane]], ty.lane());
            self.at.flagged(Op::FAdd, flags, &[product, addend[lane]], ty.lane())
        });
        let lanes: Values = lanes.collect();
        self.leaves_of_lanes(&lanes, ty)
    }

    /// What is left of a slot or a variable; otherwise the bound that says "unknown".
    fn object_size(&mut self, args: &[Value], ty: Type) -> Result<Value> {
        let size = match self.at.def(args[0]) {
            Def::Address(Base::Slot(slot), offset) => Some((self.at.slots[slot].size, offset)),
            Def::Address(Base::Symbol(symbol), offset) => {
                let data = &self.module.symbols[symbol];
                let is_final = data.defined && matches!(data.linkage, Linkage::External | Linkage::Internal);
                self.module.variable(symbol).filter(|_| is_final).map(|it| (self.module.types.size(it.ty), offset))
            }
            _ => None,
        };
        Ok(match size {
            Some((size, offset)) => self.at.int(ty, size.saturating_sub(offset as u64)),
            None if self.immediate(args[1])? == 1 => self.at.int(ty, 0),
            None => self.at.ones(ty, 0..ty.bits()),
        })
    }

    fn bulk(&mut self, inst: Inst, op: Op, signature: Signature, args: &[Value]) -> Result<()> {
        // Until LLVM 7 the alignment was an argument.
        let stated = if args.len() > 4 { Align::of(self.immediate(args[3])?.max(1)) } else { Align::ONE };
        let [to, from] = [0, 1].map(|index| self.module.signature(signature).params[index].align.unwrap_or(stated));
        let op = match op {
            Op::MemCopy(..) => Op::MemCopy(to, from),
            Op::MemMove(..) => Op::MemMove(to, from),
            _ => Op::MemSet(to),
        };
        let is_volatile = self.immediate(args[args.len() - 1])? != 0;
        let length = self.at.resize(args[2], Type::I64, false);
        self.rewrite(inst, op, &[args[0], args[1], length]);
        self.at.insts[inst].flags = if is_volatile { Flags::VOLATILE } else { Flags::NONE };
        Ok(())
    }

    fn load_invariant(&mut self, args: &[Value], ty: Type) -> Values {
        let stated = args.get(1).and_then(|&align| self.at.bits(align)).filter(|&bytes| bytes > 0);
        let align = stated.map_or(self.module.types.align(ty), Align::of);
        let address = self.at.cast_space(args[0], Space::GLOBAL);
        self.load(ty, address, Access { kind: AccessKind::Invariant, ..Access::aligned(align) })
    }

    fn atomic(&mut self, inst: Inst, args: &[Value], op: RmwOp) -> Result<()> {
        let ty = self.at.ty(args[1]);
        if ty.is_vector() || !matches!(ty.bits(), 16 | 32 | 64) {
            return Err(fault(&self.at, self.module, inst, MISDECLARED));
        }
        let access = Access { ordering: Ordering::Relaxed, scope: Scope::Device, ..Access::aligned(ty.align()) };
        self.rewrite(inst, Op::Rmw(op, access), args);
        Ok(())
    }
}
