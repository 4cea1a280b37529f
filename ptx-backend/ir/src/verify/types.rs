//! Checks that the operands and results of each instruction have types that suit it.
//!
//! Most operations are checked by their descriptions. Those here have shapes that a profile cannot state.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::typing::Mismatch;
use crate::fault::{Fault, Pos, Result, bail};
use crate::*;

pub(super) struct Checks<'c> {
    module: &'c Module,
    returns: Type,
    args: Vec<Type>,
}

impl<'c> Checks<'c> {
    pub fn new(module: &'c Module, func: &Function) -> Result<Self> {
        let data = &module.symbols[func.symbol];
        let Some(declaration) = module.declaration(func.symbol) else {
            bail!(data.pos, "`@{}` has a body, but is not a function", data.display_name());
        };
        Ok(Self { module, returns: module.signature(declaration.signature).result.ty, args: Vec::new() })
    }

    #[inline(always)]
    pub fn check(&mut self, func: &Function, inst: Inst) -> Result<()> {
        let Self { module, returns, .. } = *self;
        let result = func.result_type(inst);
        let args: &[Type] = match func.args(inst) {
            // As in `any_arg`, the common counts take no branch.
            few if matches!(few.len(), 1..=3) => {
                &[func.ty(few[0]), func.ty(few[few.len() / 2]), func.ty(few[few.len() - 1])][..few.len()]
            }
            [] => &[],
            all => {
                self.args.clear();
                self.args.extend(all.iter().map(|&arg| func.ty(arg)));
                &self.args
            }
        };
        Checker { module, func, inst, args, result, returns }.check()
    }
}

pub fn is_valid_cast(op: Op, from: Type, to: Type) -> bool {
    match op {
        Op::Bitcast => from.bits() == to.bits() && from.bits() > 0,
        Op::SpaceCast => from.is_ptr() && to.is_ptr() && from.space() != to.space() && from.lanes() == to.lanes(),
        _ => op.check_types(to, &[from]).is_ok(),
    }
}

pub fn bad_cast(types: &Types, cast: &str, from: Type, to: Type, pos: Pos) -> Fault {
    Fault::new(pos, format!("`{cast}` cannot turn `{}` into `{}`", types.name(from), types.name(to)))
}

fn is_scalar_int(ty: Type) -> bool {
    ty.is_int() && !ty.is_vector()
}

struct Checker<'c> {
    module: &'c Module,
    func: &'c Function,
    inst: Inst,
    args: &'c [Type],
    /// Of the first result; void if there is none.
    result: Type,
    returns: Type,
}

impl Checker<'_> {
    fn check(&self) -> Result<()> {
        use Op::*;
        let (op, result) = (self.func.op(self.inst), self.result);
        match op {
            Freeze => self.operands::<1>().and_then(|_| self.uniform(self.args)),
            Phi => self.uniform(self.args),
            Select => self.select(),
            Trunc | ZExt | SExt | FpTrunc | FpExt | FpToSi | FpToUi | SiToFp | UiToFp | Bitcast | SpaceCast => {
                let [from] = self.operands()?;
                let fault = || bad_cast(&self.module.types, &print::name(op), from, result, self.pos());
                if is_valid_cast(op, from, result) { Ok(()) } else { Err(fault()) }
            }
            ExtractValue(index) => self.operands().and_then(|[whole]| self.same(result, self.member(whole, index)?)),
            InsertValue(index) => {
                let [whole, member] = self.operands()?;
                self.same(member, self.member(whole, index)?).and(self.same(result, whole))
            }
            ExtractElement => self.operands().and_then(|[vector, index]| self.element(vector, result, index)),
            InsertElement => {
                let [vector, lane, index] = self.operands()?;
                self.element(vector, lane, index).and(self.same(result, vector))
            }
            Shuffle => self.shuffle(),
            Load(_) | Store(_) | Rmw(..) | CmpXchg(_) | Fence(..) | Alloca(_) | VaArg => self.memory(op),
            Call(signature) => self.call(self.module.signature(signature)),
            Asm(..) => self.args.iter().try_for_each(|&ty| self.sized(ty)),
            Jump | Unreachable => self.operands::<0>().map(drop),
            Branch => self.operands().and_then(|[condition]| self.same(condition, Type::I1)),
            Switch => self.switch(),
            Return => self.ret(),
            _ => op.check_types(result, self.args).map_err(|mismatch| self.explain(mismatch)),
        }
    }

    #[cold]
    fn explain(&self, mismatch: Mismatch) -> Fault {
        match mismatch {
            Mismatch::Count(wanted) => self.miscounted(wanted),
            Mismatch::Kind(wanted, found) => self.needs(wanted, found),
            Mismatch::Type(wanted, found) => self.needs_type(wanted, found),
        }
    }

    fn pos(&self) -> Pos {
        self.func.pos(self.inst)
    }

    fn name(&self, ty: Type) -> String {
        self.module.types.name(ty)
    }

    /// An error whose message starts with the name of the operation.
    #[cold]
    fn fault(&self, predicate: &str) -> Fault {
        Fault::new(self.pos(), format!("`{}` {predicate}", print::name(self.func.op(self.inst))))
    }

    #[cold]
    fn needs(&self, wanted: &str, found: Type) -> Fault {
        self.fault(&format!("needs {wanted}, not `{}`", self.name(found)))
    }

    #[inline]
    fn require(&self, holds: bool, wanted: &str, found: Type) -> Result<()> {
        if holds { Ok(()) } else { Err(self.needs(wanted, found)) }
    }

    #[inline]
    fn same(&self, found: Type, wanted: Type) -> Result<()> {
        if found == wanted { Ok(()) } else { Err(self.needs_type(wanted, found)) }
    }

    #[cold]
    fn needs_type(&self, wanted: Type, found: Type) -> Fault {
        self.needs(&format!("`{}`", self.name(wanted)), found)
    }

    fn sized(&self, ty: Type) -> Result<()> {
        self.require(ty.is_sized(), "a type with a size", ty)
    }

    fn pointer(&self, ty: Type) -> Result<()> {
        self.require(ty.is_ptr() && !ty.is_vector(), "a pointer", ty)
    }

    #[inline]
    fn operands<const N: usize>(&self) -> Result<[Type; N]> {
        self.args.try_into().map_err(|_| self.miscounted(N))
    }

    #[cold]
    fn miscounted(&self, wanted: usize) -> Fault {
        self.fault(&format!("needs {wanted} operands, not {}", self.args.len()))
    }

    /// These operands have the type of the result.
    fn uniform(&self, args: &[Type]) -> Result<()> {
        self.sized(self.result)?;
        args.iter().try_for_each(|&ty| self.same(ty, self.result))
    }

    fn select(&self) -> Result<()> {
        let [condition, yes, no] = self.operands()?;
        self.same(condition, if condition.is_vector() { Type::I1.vector(yes.lanes()) } else { Type::I1 })?;
        self.uniform(&[yes, no])
    }

    fn member(&self, aggregate: Type, index: u32) -> Result<Type> {
        let member = self.module.types.member(aggregate, index.into());
        member.map(|(ty, _)| ty).ok_or_else(|| self.needs(&format!("an aggregate with a member {index}"), aggregate))
    }

    fn element(&self, vector: Type, lane: Type, index: Type) -> Result<()> {
        self.require(vector.is_vector(), "a vector", vector)?;
        self.require(is_scalar_int(index), "an integer as its index", index)?;
        self.same(lane, vector.lane())
    }

    fn shuffle(&self) -> Result<()> {
        let [a, b, mask] = self.operands()?;
        self.require(a.is_vector(), "a vector", a)?;
        self.require(mask.is_vector() && mask.lane() == Type::I32, "a vector of `i32` as its mask", mask)?;
        self.same(b, a)?;
        self.same(self.result, a.vector(mask.lanes()))?;
        let is_choice = |&lane: &Value| match self.func.def(lane) {
            Def::Bits(index) => index < 2 * u64::from(a.lanes()),
            def => def == Def::Undef,
        };
        match self.func.def(self.func.arg(self.inst, 2)) {
            Def::Zero | Def::Undef => Ok(()),
            Def::Compound(lanes) if self.func.members(lanes).iter().all(is_choice) => Ok(()),
            _ => Err(self.fault(&format!("needs a mask of constants less than {}", 2 * a.lanes()))),
        }
    }

    fn memory(&self, op: Op) -> Result<()> {
        use Ordering::*;
        let (address, ty, forbidden): (_, _, &[Ordering]) = match op {
            Op::Load(_) => (self.operands::<1>()?[0], self.result, &[Release, AcqRel]),
            Op::Store(_) => self.operands().map(|[address, value]| (address, value, &[Acquire, AcqRel][..]))?,
            Op::Rmw(rmw, _) => {
                let [address, value] = self.operands()?;
                self.modifiable(rmw, value).and(self.uniform(&[value]))?;
                (address, value, &[NotAtomic])
            }
            Op::CmpXchg(_) => {
                let [address, old, new] = self.operands()?;
                self.require(!old.is_vector() && (old.is_int() || old.is_ptr()), "an integer or a pointer", old)?;
                self.uniform(&[old, new])?;
                (address, old, &[NotAtomic])
            }
            Op::Fence(NotAtomic | Relaxed, _) => {
                return Err(self.fault("needs `acquire`, `release`, `acq_rel` or `seq_cst`"));
            }
            Op::Alloca(_) => return self.same(self.operands::<1>()?[0], Type::I64).and(self.pointer(self.result)),
            Op::VaArg => (self.operands::<1>()?[0], self.result, &[]),
            _ => return Ok(()),
        };
        self.pointer(address)?;
        self.sized(ty)?;
        match op.access().unwrap_or_default().ordering {
            ordering if forbidden.contains(&ordering) => Err(self.fault("cannot have this ordering")),
            NotAtomic => Ok(()),
            _ => {
                self.require(ty.bits() >= 8 && ty.bits().is_power_of_two(), "a power of two of bytes to be atomic", ty)
            }
        }
    }

    fn modifiable(&self, op: RmwOp, ty: Type) -> Result<()> {
        use RmwOp::*;
        match op {
            Xchg => self.require(ty.bits() > 0 && !ty.is_vector(), "a scalar", ty),
            FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum => {
                self.require(ty.is_float(), "floating-point numbers", ty)
            }
            _ => self.require(is_scalar_int(ty), "an integer", ty),
        }
    }

    fn call(&self, signature: &SignatureData) -> Result<()> {
        if self.args.len() != 1 + signature.params.len() {
            return Err(self.miscounted(1 + signature.params.len()));
        }
        self.pointer(self.args[0])?;
        self.same(self.result, signature.result.ty)?;
        self.args[1..].iter().zip(&signature.params).try_for_each(|(&ty, param)| self.same(ty, param.ty))?;
        let callee = self.func.symbol_at(self.func.arg(self.inst, 0));
        let intrinsic = callee.filter(|&symbol| self.module.symbols[symbol].is_intrinsic());
        let Some((symbol, declaration)) = intrinsic.and_then(|it| Some((it, self.module.declaration(it)?))) else {
            return super::signature(self.module, signature, self.pos());
        };
        let declared = self.module.signature(declaration.signature);
        let agrees = || {
            declared.result.ty == signature.result.ty
                && declared.variadic_after == signature.variadic_after
                && (declared.variadic_after.is_some() || declared.params.len() == signature.params.len())
                && declared.params.iter().zip(&signature.params).all(|(a, b)| a.ty == b.ty)
        };
        if !std::ptr::eq(declared, signature) && !agrees() {
            bail!(
                self.pos(),
                "this call does not match the declaration of `@{}`",
                self.module.symbols[symbol].display_name()
            );
        }
        Ok(())
    }

    fn switch(&self) -> Result<()> {
        let Some((&ty, cases)) = self.args.split_first() else { return Err(self.miscounted(1)) };
        self.require(is_scalar_int(ty), "an integer", ty)?;
        cases.iter().try_for_each(|&case| self.same(case, ty))?;
        let mut seen = FxHashSet::default();
        for &case in &self.func.args(self.inst)[1..] {
            let words: SmallVec<[u64; 2]> = match self.func.def(case) {
                Def::Bits(bits) => smallvec::smallvec![bits],
                Def::Wide(words) => self.func.words(words).into(),
                _ => return Err(self.fault("needs a number for each case")),
            };
            if !seen.insert(words) {
                return Err(
                    self.fault(&format!("has the case {} twice", print::constant(self.module, self.func, case)))
                );
            }
        }
        Ok(())
    }

    fn ret(&self) -> Result<()> {
        let returned = if self.args.is_empty() { Type::VOID } else { self.operands::<1>()?[0] };
        if returned != self.returns {
            bail!(
                self.pos(),
                "this returns `{}` from a function that returns `{}`",
                self.name(returned),
                self.name(self.returns)
            );
        }
        Ok(())
    }
}
