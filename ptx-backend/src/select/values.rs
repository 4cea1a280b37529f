//! Values as machine operands: their registers, and the loading of constants and addresses.

use ptx_ir::{Base, Def, Function, Inst, Op, Space, Type, Value};

use super::{Context, Tables};
use crate::machine::{Bank, MachineFunction, Operand, Reg, Wide};
use crate::target::{self, Opcode, ValueType};

/// What selection knows of a value. It is worked out ahead, so that each use is a look-up with no cases.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// Its register or its literal; `None` for a constant that has to be loaded.
    pub operand: Option<Operand>,
    pub ty: Option<ValueType>,
    /// It saturates.
    pub uses: u8,
    /// Whether a use has asked for it, which keeps its definition.
    pub is_needed: bool,
    is_known: bool,
}

/// What the machine makes of a type.
#[derive(Clone, Copy)]
struct Class {
    value_type: Option<ValueType>,
    bank: Bank,
}

impl Class {
    #[inline]
    fn of(ty: Type) -> Self {
        Self { value_type: target::value_type(ty), bank: Bank::of(ty) }
    }
}

impl Facts {
    #[inline]
    fn give_register(&mut self, class: Class, out: &mut MachineFunction) {
        (self.operand, self.ty, self.is_known) =
            (Some(Operand::Use(out.regs.push(class.bank))), class.value_type, true);
    }

    #[inline(never)]
    fn describe(&mut self, func: &Function, value: Value, out: &mut MachineFunction) {
        let ty = func.ty(value);
        let class = Class::of(ty);
        let literal = |bits: u64, out: &mut MachineFunction| match ty {
            Type::F32 => Operand::F32(bits as u32),
            Type::F64 => out.wide(Wide::F64(bits)),
            _ if ty.is_float() || ty == Type::I1 => out.int(bits as i64),
            _ => out.int(func.signed(value).unwrap_or(0)),
        };
        self.operand = match func.def(value) {
            Def::Inst(_) | Def::Param(_) => return self.give_register(class, out),
            Def::Bits(bits) => Some(literal(bits, out)),
            Def::Undef if ty != Type::I128 => Some(literal(0, out)),
            _ => None,
        };
        (self.ty, self.is_known) = (class.value_type, true);
    }

    /// Has its definition write to a register that is needed already.
    pub fn move_into(&mut self, reg: Reg) {
        (self.operand, self.is_needed) = (Some(Operand::Use(reg)), true);
    }

    /// Its register, if it is no constant.
    #[inline]
    pub fn reg(&self) -> Option<Reg> {
        if let Some(Operand::Use(reg)) = self.operand { Some(reg) } else { None }
    }
}

impl Context<'_> {
    /// Counts the uses, gives each result a register, and spells each literal.
    #[inline(never)]
    pub(super) fn survey_values(&mut self) {
        let (func, out, Tables { values, renames, .. }) = (&*self.func, &mut *self.out, &mut *self.scratch);
        values.reset(func.value_count(), Facts::default());
        renames.clear();
        for &block in &self.cfg.order {
            for inst in func.insts_of(block) {
                let (args, results, op) = (func.args(inst), func.results(inst), func.op(inst));
                for &arg in args {
                    let facts = &mut values[arg];
                    facts.uses = facts.uses.saturating_add(1);
                    if !facts.is_known {
                        facts.describe(func, arg, out);
                    }
                }
                for result in results {
                    values[result].give_register(Class::of(func.ty(result)), out);
                }
                if matches!(op, Op::Bitcast | Op::Freeze) {
                    renames.push(inst);
                }
            }
        }
    }

    /// A value and all that are bitcasts of it share one register.
    pub(super) fn share_registers(&mut self) {
        for &inst in &self.scratch.renames {
            if let Some(source) = self.shared_register_source(inst) {
                self.scratch.values[self.func.result(inst)].operand = self.scratch.values[source].operand;
            }
        }
    }

    pub(super) fn new_value(&mut self, ty: Type) -> Value {
        let value = self.func.placeholder(ty);
        self.scratch.values.resize(self.func.value_count(), Facts::default());
        self.scratch.values[value].give_register(Class::of(ty), self.out);
        value
    }

    /// The register of a value that an instruction defines. Asking for it keeps that instruction.
    #[inline]
    pub(super) fn reg(&mut self, value: Value) -> Reg {
        self.scratch.values[value].is_needed = true;
        self.scratch.values[value].reg().expect("each result has a register")
    }

    /// The operand of a bitcast or a freeze, if that only renames a register.
    #[inline]
    pub(super) fn shared_register_source(&self, inst: Inst) -> Option<Value> {
        Some(self.func.arg(inst, 0)).filter(|&source| self.func.producer(source).is_some())
    }

    /// A literal or a register.
    #[inline]
    pub(super) fn source(&mut self, value: Value) -> Operand {
        self.scratch.values[value].is_needed = true;
        self.scratch.values[value].operand.unwrap_or_else(|| Operand::Use(self.load(value)))
    }

    #[inline]
    pub(super) fn in_register(&mut self, value: Value) -> Reg {
        self.scratch.values[value].is_needed = true;
        self.scratch.values[value].reg().unwrap_or_else(|| self.load(value))
    }

    /// A constant is loaded anew for each use: ptxas merges the loads, and places them better than we could.
    pub(super) fn load(&mut self, value: Value) -> Reg {
        let ty = self.func.ty(value);
        match (self.scratch.values[value].operand, self.func.def(value)) {
            (Some(literal), _) => self.compute(Bank::of(ty).move_opcode(), ty, &[literal]),
            (None, Def::Address(base, offset)) => self.load_address(ty.space(), base, offset),
            (None, def) => self.load_wide(def),
        }
    }

    /// Emits an instruction with one or two inputs, into a new register.
    fn compute(&mut self, opcode: Opcode, ty: Type, inputs: &[Operand]) -> Reg {
        let reg = self.out.regs.push(Bank::of(ty));
        match *inputs {
            [first, second] => self.push(opcode, &[Operand::Def(reg), first, second]),
            _ => self.push(opcode, &[Operand::Def(reg), inputs[0]]),
        }
        reg
    }

    fn load_wide(&mut self, def: Def) -> Reg {
        let word = |index: usize| if let Def::Wide(words) = def { self.func.words(words)[index] } else { 0 };
        let words = [word(0), word(1)];
        let halves = words.map(|word| {
            let literal = self.out.int(word as i64);
            Operand::Use(self.compute(Opcode::MOV_B64, Type::I64, &[literal]))
        });
        self.compute(Opcode::PACK_B128_B64, Type::I128, &halves)
    }

    fn load_address(&mut self, space: Space, base: Base, offset: i64) -> Reg {
        let reg = match base {
            Base::Slot(slot) if space == Space::GENERIC => {
                *self.scratch.generic_slots[slot].get_or_insert_with(|| self.out.regs.push(Bank::B64))
            }
            _ => self.load_base(space, base),
        };
        if offset == 0 {
            return reg;
        }
        let offset = self.out.int(offset);
        self.compute(Opcode::ADD_S64, Type::I64, &[Operand::Use(reg), offset])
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
        let name = self.out.address(base, 0);
        let reg = self.compute(Opcode::MOV_B64, Type::I64, &[name]);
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
