//! Values as machine operands: their registers, and the loading of constants and addresses.

use super::Context;
use crate::ir::{Base, Def, Inst, Op, Space, Type, Value};
use crate::machine::{Bank, Operand, Reg};
use crate::target::Opcode;

impl Context<'_> {
    /// The register of a value that an instruction defines. Asking for it keeps that instruction.
    #[inline]
    pub(super) fn reg(&mut self, value: Value) -> Reg {
        self.scratch.regs[value].unwrap_or_else(|| self.assign_reg(value))
    }

    fn assign_reg(&mut self, value: Value) -> Reg {
        if self.func.producer(value).is_some_and(|inst| matches!(self.func.op(inst), Op::Bitcast | Op::Freeze)) {
            return self.assign_shared_reg(value);
        }
        *self.scratch.regs[value].insert(self.out.regs.push(Bank::of(self.func.ty(value))))
    }

    /// A value and all that are bitcasts of it share one register.
    #[inline(never)]
    fn assign_shared_reg(&mut self, value: Value) -> Reg {
        let source = |cx: &Self, value: Value| cx.shared_register_source(cx.func.producer(value)?);
        let mut last = value;
        while let (None, Some(next)) = (self.scratch.regs[last], source(self, last)) {
            last = next;
        }
        let reg = self.scratch.regs[last].unwrap_or_else(|| self.out.regs.push(Bank::of(self.func.ty(last))));
        let mut link = Some(value);
        while let Some(value) = link {
            self.scratch.regs[value] = Some(reg);
            link = source(self, value).filter(|_| value != last);
        }
        reg
    }

    /// The operand of an instruction that only renames a register.
    #[inline]
    pub(super) fn shared_register_source(&self, inst: Inst) -> Option<Value> {
        let renames = matches!(self.func.op(inst), Op::Bitcast | Op::Freeze);
        renames.then(|| self.func.arg(inst, 0)).filter(|&source| self.func.producer(source).is_some())
    }

    /// A literal, if the value is one.
    fn literal(&self, value: Value) -> Option<Operand> {
        let ty = self.func.ty(value);
        let bits = match self.func.def(value) {
            Def::Bits(bits) => bits,
            Def::Undef if ty != Type::I128 && self.scratch.regs[value].is_none() => 0,
            _ => return None,
        };
        Some(match ty {
            Type::F32 => Operand::F32(bits as u32),
            Type::F64 => Operand::F64(bits),
            _ if ty.is_float() || ty == Type::I1 => Operand::Int(bits as i64),
            _ => Operand::Int(self.func.signed(value).unwrap_or(0)),
        })
    }

    /// A literal or a register.
    #[inline]
    pub(super) fn source(&mut self, value: Value) -> Operand {
        match self.scratch.regs[value] {
            Some(reg) => Operand::Use(reg),
            None => self.literal(value).unwrap_or_else(|| Operand::Use(self.in_register(value))),
        }
    }

    /// A constant is loaded anew for each use: ptxas merges the loads, and places them better than we could.
    #[inline]
    pub(super) fn in_register(&mut self, value: Value) -> Reg {
        self.scratch.regs[value].unwrap_or_else(|| self.in_new_register(value))
    }

    fn in_new_register(&mut self, value: Value) -> Reg {
        match self.func.def(value) {
            Def::Inst(_) | Def::Param(_) => self.assign_reg(value),
            Def::Address(base, offset) => self.load_address(self.func.ty(value).space(), base, offset),
            def => match self.literal(value) {
                Some(literal) => {
                    self.compute(Bank::of(self.func.ty(value)).move_opcode(), self.func.ty(value), &[literal])
                }
                None => self.load_wide(def),
            },
        }
    }

    /// Emits an instruction with one or two inputs, into a new register.
    fn compute(&mut self, opcode: Opcode, ty: Type, inputs: &[Operand]) -> Reg {
        let reg = self.out.regs.push(Bank::of(ty));
        let mut operands = [Operand::Def(reg); 3];
        operands[1..=inputs.len()].copy_from_slice(inputs);
        self.push(opcode, &operands[..=inputs.len()]);
        reg
    }

    fn load_wide(&mut self, def: Def) -> Reg {
        let word = |index: usize| if let Def::Wide(words) = def { self.func.words(words)[index] } else { 0 };
        let words = [word(0), word(1)];
        let halves =
            words.map(|word| Operand::Use(self.compute(Opcode::MOV_B64, Type::I64, &[Operand::Int(word as i64)])));
        self.compute(Opcode::PACK_B128_B64, Type::I128, &halves)
    }

    fn load_address(&mut self, space: Space, base: Base, offset: i64) -> Reg {
        let reg = match base {
            Base::Slot(slot) if space == Space::GENERIC => {
                *self.scratch.generic_slots[slot].get_or_insert_with(|| self.out.regs.push(Bank::B64))
            }
            _ => self.load_base(space, base),
        };
        match offset {
            0 => reg,
            _ => self.compute(Opcode::ADD_S64, Type::I64, &[Operand::Use(reg), Operand::Int(offset)]),
        }
    }

    /// The generic address of a slot is a 64-bit sum that ptxas would repeat, so it is made once, on entry.
    pub(super) fn load_generic_slots(&mut self) {
        for slot in self.scratch.generic_slots.keys() {
            if let Some(reg) = self.scratch.generic_slots[slot] {
                let local = self.load_base(Space::LOCAL, Base::Slot(slot));
                self.push(Opcode::CVTA_Local, &[Operand::Def(reg), Operand::Use(local)]);
            }
        }
    }

    fn load_base(&mut self, space: Space, base: Base) -> Reg {
        let reg = self.compute(Opcode::MOV_B64, Type::I64, &[Operand::Address(base, 0)]);
        let to_generic = match self.env.home(base) {
            Space::GLOBAL => Some(Opcode::CVTA_Global),
            Space::SHARED => Some(Opcode::CVTA_Shared),
            Space::CONST => Some(Opcode::CVTA_Const),
            Space::PARAM => Some(Opcode::CVTA_Param),
            _ => None,
        };
        to_generic
            .filter(|_| space == Space::GENERIC)
            .map_or(reg, |opcode| self.compute(opcode, Type::I64, &[Operand::Use(reg)]))
    }
}
