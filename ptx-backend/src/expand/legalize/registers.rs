//! Instructions that only pass values on, whatever their types: phis, `freeze`, intrinsics and inline assembly.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::Values;
use ptx_ir::{Inst, Op, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::narrow::{Fill, Known, is_narrow, promoted};
use super::{Legalizer, Step, is_register};

impl Legalizer<'_> {
    pub(super) fn phi(&mut self, phi: Inst) {
        let (result, args) = (self.at.result(phi), Values::from_slice(self.at.args(phi)));
        let (ty, from) = (self.at.ty(result), SmallVec::<[_; 4]>::from_slice(self.at.targets(phi)));
        let holder = if is_narrow(ty) { promoted(ty) } else { ty };
        let register = if holder.bits() > 64 { Type::I64 } else { holder };
        let blanks: Values = smallvec![self.at.undef(register); args.len()];
        let phis: SmallVec<[Inst; 8]> = (0..holder.bits() / register.bits())
            .map(|_| self.at.with_targets(Op::Phi, &blanks, &[register], &from))
            .collect();
        self.forms.phis.push((phi, phis[0]));
        let registers: Values = phis.iter().map(|&phi| self.at.result(phi)).collect();
        if !is_narrow(ty) {
            return self.define_words(result, &registers);
        }
        let known = args.iter().fold(Known::BOTH, |known, &arg| known & self.known(arg));
        let value = self.join_words(&registers, holder);
        self.define(result, value, known);
    }

    pub(super) fn finish_phis(&mut self) {
        for index in 0..self.forms.phis.len() {
            let (old, first) = self.forms.phis[index];
            for edge in 0..self.at.args(old).len() {
                let value = self.at.arg(old, edge);
                let value = if is_narrow(self.at.ty(value)) { self.extend(value, Fill::Any) } else { value };
                let mut next = Some(first);
                for register in self.words(value) {
                    let phi = next.expect("there is a phi for each word");
                    self.at.args_mut(phi)[edge] = register;
                    next = self.at.next(phi);
                }
            }
        }
    }

    /// A register always holds some value, so only an undefined constant needs freezing, which may be one word of many.
    /// The upper bits of a narrow value that was poison may break what was known of them.
    pub(super) fn freeze(&mut self, inst: Inst, value: Value) {
        let (ty, result) = (self.at.ty(value), self.at.result(inst));
        if self.at.is_undefined(value) || is_register(ty) {
            let frozen = self.at.zero_if_undefined(value);
            return self.at.replace_inst(inst, frozen);
        }
        let holder = if is_narrow(ty) { self.extend(value, Fill::Any) } else { value };
        let words: Values = self.words(holder).into_iter().map(|word| self.at.zero_if_undefined(word)).collect();
        if is_narrow(ty) {
            let holder = self.join_words(&words, self.at.ty(holder));
            self.define(result, holder, Known::NOTHING);
        } else {
            self.define_words(result, &words);
        }
    }

    /// Gives each operand and result of an instruction one register, of the least size that holds it.
    pub(super) fn pass_in_registers(&mut self, inst: Inst) -> Result<Step> {
        let (op, mut args) = (self.at.op(inst), Values::from_slice(self.at.args(inst)));
        for arg in &mut args {
            // Assembly shows a constant as the signed number that it is.
            let signed = matches!(op, Op::Asm(..)) && self.at.bits(*arg).is_some();
            *arg = self.in_register(*arg, if signed { Fill::Sign } else { Fill::Zero })?;
        }
        let types = self.at.results(inst).map(|result| self.register_for(self.at.ty(result)));
        let types = types.collect::<Result<SmallVec<[Type; 8]>>>()?;
        let targets = self.at.targets(inst).to_vec();
        let new = self.at.with_targets(op, &args, &types, &targets);
        self.at.insts[new].flags = self.at.flags(inst);
        for (result, register) in self.at.results(inst).zip(self.at.results(new)) {
            match self.at.ty(result) {
                ty if is_register(ty) => self.at.replace(result, register),
                ty if is_narrow(ty) => {
                    let holder = self.at.resize(register, promoted(ty), false);
                    self.define(result, holder, Known::NOTHING);
                }
                _ => {
                    let words = self.at.unpack(register, Type::I64);
                    self.define_words(register, &words);
                    self.define_words(result, &words);
                }
            }
        }
        self.at.remove(inst);
        Ok(Step::Done)
    }

    fn register_for(&self, ty: Type) -> Result<Type> {
        match ty.bits() {
            _ if is_register(ty) => Ok(ty),
            bits @ (..=64 | 128) => Ok(Type::int(bits.next_power_of_two().max(16))),
            _ => bail!(self.at.origin.pos, "no register holds a value of type `{ty}`"),
        }
    }

    fn in_register(&mut self, value: Value, fill: Fill) -> Result<Value> {
        let (ty, register) = (self.at.ty(value), self.register_for(self.at.ty(value))?);
        Ok(if is_register(ty) {
            value
        } else if is_narrow(ty) {
            let holder = self.extend(value, fill);
            self.at.resize(holder, register, false)
        } else {
            let words = self.words(value);
            self.at.value(Op::Pack, &words, register)
        })
    }
}
