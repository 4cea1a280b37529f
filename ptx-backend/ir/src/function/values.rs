//! A function's values: their definitions, constants, and replacement.

use super::{Function, Inst};
use crate::{Base, Bits, Def, Entity, Flags, List, Op, Space, Symbol, Type, Value, ValueData};

impl Function {
    /// Each value that the function has had, used or not.
    pub fn value_ids(&self) -> impl Iterator<Item = Value> + use<> {
        self.values.keys()
    }

    /// By their indices, so with an undefined one first.
    pub fn values(&self) -> impl Iterator<Item = &ValueData> {
        self.values.iter()
    }

    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.values().map(|value| value.ty)
    }

    pub fn is_settled(&self) -> bool {
        !self.has_forwards
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    /// Gives a result or a parameter another type, in place.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
    }

    /// What stands for `value` after all replacements.
    #[inline]
    pub fn resolve(&self, value: Value) -> Value {
        if self.is_replaced(value) { self.replacement(value) } else { value }
    }

    #[cold]
    #[inline(never)]
    fn replacement(&self, mut value: Value) -> Value {
        while let Def::Forward(next) = self.values[value].def {
            value = next;
        }
        value
    }

    #[inline]
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.data(value).def, Def::Undef)
    }

    #[inline]
    pub fn is_replaced(&self, value: Value) -> bool {
        matches!(self.values[value].def, Def::Forward(_))
    }

    /// Never [`Def::Forward`].
    #[inline]
    pub fn def(&self, value: Value) -> Def {
        self.data(value).def
    }

    #[inline]
    fn data(&self, value: Value) -> &ValueData {
        match &self.values[value] {
            ValueData { def: Def::Forward(_), .. } => self.replacement_data(value),
            data => data,
        }
    }

    #[cold]
    #[inline(never)]
    fn replacement_data(&self, value: Value) -> &ValueData {
        &self.values[self.replacement(value)]
    }

    /// The instruction that defines `value`, if one does.
    #[inline]
    pub fn producer(&self, value: Value) -> Option<Inst> {
        if let Def::Inst(inst) = self.data(value).def { Some(inst) } else { None }
    }

    /// The bits of a scalar constant of at most 64 bits.
    #[inline]
    pub fn bits(&self, value: Value) -> Option<u64> {
        if let Def::Bits(bits) = self.data(value).def { Some(bits) } else { None }
    }

    /// The same with its type.
    #[inline]
    pub fn scalar(&self, value: Value) -> Option<Bits> {
        let data = self.data(value);
        if let Def::Bits(value) = data.def { Some(Bits { value, ty: data.ty }) } else { None }
    }

    /// The same, sign-extended.
    #[inline]
    pub fn signed(&self, value: Value) -> Option<i64> {
        let bits = self.bits(value)?;
        let spare = 64 - self.ty(value).bits();
        Some((bits << spare) as i64 >> spare)
    }

    /// A value as another and a constant that is added to it, which may be zero.
    pub fn plus_constant(&self, value: Value) -> (Value, i64) {
        let sum = self.producer(value).filter(|&inst| self.op(inst) == Op::Add);
        sum.and_then(|sum| Some((self.arg(sum, 0), self.signed(self.arg(sum, 1))?))).unwrap_or((value, 0))
    }

    /// A value as another and a constant that multiplies it, which may be one. A shift counts if it is below 32.
    pub fn times_constant(&self, value: Value) -> (Value, i64) {
        match self.producer(value).map(|inst| (self.op(inst), self.args(inst))) {
            Some((Op::Mul, &[base, by])) if let Some(by) = self.signed(by) => (base, by),
            Some((Op::Shl, &[base, by])) if let Some(by @ 0..32) = self.signed(by) => (base, 1 << by),
            _ => (value, 1),
        }
    }

    /// The operation of an instruction, where an `or` of bits that do not overlap counts as a sum.
    pub fn arithmetic_op(&self, inst: Inst) -> Op {
        if self.op(inst) == Op::Or && self.flags(inst).has(Flags::DISJOINT) { Op::Add } else { self.op(inst) }
    }

    /// The symbol of which `value` is the very address, as the callee of a direct call is.
    #[inline]
    pub fn symbol_at(&self, value: Value) -> Option<Symbol> {
        if let Def::Address(Base::Symbol(symbol), 0) = self.def(value) { Some(symbol) } else { None }
    }

    /// The symbol into which a constant address points, for a value that is not replaced; likewise the next.
    #[inline]
    pub fn symbol_in(&self, value: Value) -> Option<Symbol> {
        if let Def::Address(Base::Symbol(symbol), _) = self.values[value].def { Some(symbol) } else { None }
    }

    #[inline]
    pub fn is_slot_address(&self, value: Value) -> bool {
        matches!(self.values[value].def, Def::Address(Base::Slot(_), _))
    }

    /// The symbols whose addresses have been constants of this function, perhaps with repeats.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let listed = self.symbol_addresses.iter().filter_map(|&value| self.symbol_in(value));
        debug_assert!(self.values.keys().filter_map(|value| self.symbol_in(value)).eq(listed.clone()));
        listed
    }

    /// Renumbers all of [`symbols`](Self::symbols), and the function's own.
    pub fn map_symbols(&mut self, map: impl Fn(Symbol) -> Symbol) {
        self.symbol = map(self.symbol);
        self.edit_addresses(|base, _| {
            if let Base::Symbol(symbol) = base {
                *symbol = map(*symbol);
            }
        });
    }

    pub fn add_param(&mut self, ty: Type) -> Value {
        let value = self.values.push(ValueData { def: Def::Param(self.params.len() as u32), ty });
        self.params.push(value);
        value
    }

    /// Makes every use of a parameter a use of `new`. The function still takes it.
    pub fn replace_param(&mut self, index: usize, new: Value) {
        let old = self.params[index];
        self.params[index] = self.values.push(self.values[old]);
        self.replace(old, new);
    }

    /// A value to use now and [`replace`](Self::replace) later. Until then it is undefined.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        self.values.push(ValueData { def: Def::Undef, ty })
    }

    /// Equal constants are one value, wide and compound ones apart.
    pub fn constant(&mut self, ty: Type, def: Def) -> Value {
        let known = self.values.len();
        let value = self.constants.intern(&mut self.values, ValueData { def, ty });
        if self.values.len() > known && matches!(def, Def::Address(Base::Symbol(_), _)) {
            self.symbol_addresses.push(value);
        }
        value
    }

    /// The scalar whose low bits these are; one wider than 64 bits extends them by zeros.
    pub fn int(&mut self, ty: Type, bits: u64) -> Value {
        match ty.bits() {
            width @ ..=64 => self
                .constants
                .intern(&mut self.values, ValueData { def: Def::Bits(bits & u64::MAX >> (64 - width)), ty }),
            _ => self.wide(ty, &[bits]),
        }
    }

    /// An integer of any width.
    pub fn number(&mut self, ty: Type, number: i64) -> Value {
        if ty.bits() <= 64 {
            return self.int(ty, number as u64);
        }
        let mut words = vec![(number >> 63) as u64; ty.bits().div_ceil(64) as usize];
        words[0] = number as u64;
        self.wide(ty, &words)
    }

    /// A scalar of any width from its words, the least significant first; missing words are zero.
    pub fn wide(&mut self, ty: Type, words: &[u64]) -> Value {
        if ty.bits() <= 64 {
            return self.int(ty, words.first().copied().unwrap_or(0));
        }
        let (start, len) = (self.words.len(), ty.bits().div_ceil(64));
        self.words.extend(words.iter().copied().chain(std::iter::repeat(0)).take(len as usize));
        self.words[start + len as usize - 1] &= u64::MAX >> (len * 64 - ty.bits());
        self.values.push(ValueData { def: Def::Wide(List { start: start as u32, len }), ty })
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        if ty.is_compound() { self.constant(ty, Def::Zero) } else { self.int(ty, 0) }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(ty, Def::Undef)
    }

    /// For a scalar or a pair.
    pub fn zero_if_undefined(&mut self, value: Value) -> Value {
        if self.is_undefined(value) { self.int(self.ty(value), 0) } else { value }
    }

    pub fn address(&mut self, ty: Type, base: Base, offset: i64) -> Value {
        self.constant(ty, Def::Address(base, if ty.is_short_ptr() { (offset as i32).into() } else { offset }))
    }

    /// An address in parameter space that nothing will compare with another, and so need not be looked up.
    pub fn param_address(&mut self, base: Base, offset: i64) -> Value {
        debug_assert!(!matches!(base, Base::Symbol(_) | Base::Slot(_)));
        self.values.push(ValueData { def: Def::Address(base, offset), ty: Type::ptr(Space::PARAM) })
    }

    pub fn compound(&mut self, ty: Type, members: &[Value]) -> Value {
        let def = Def::Compound(List::append(&mut self.operands, members));
        self.values.push(ValueData { def, ty })
    }

    /// Lets `change` edit the base and offset of every address constant, which keep their values.
    pub fn edit_addresses(&mut self, mut change: impl FnMut(&mut Base, &mut i64)) {
        self.constants.forget_addresses(&self.values);
        for value in self.values.keys() {
            if let Def::Address(base, offset) = &mut self.values[value].def {
                change(base, offset);
                self.constants.remember(&self.values, value);
            }
        }
    }

    /// The words of a [`Def::Wide`].
    pub fn words(&self, list: List) -> &[u64] {
        &self.words[list.range()]
    }

    /// The members of a [`Def::Compound`].
    pub fn members(&self, list: List) -> &[Value] {
        &self.operands[list.range()]
    }

    /// Makes every use of `old`, a result, a parameter or a placeholder, a use of `new`.
    ///
    /// [`arg`](Self::arg) and [`def`](Self::def) see that at once, [`args`](Self::args) after [`settle`](Self::settle).
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            self.values[old].def = Def::Forward(new);
            self.has_forwards = true;
        }
    }

    /// Writes the replacements so far into one instruction's operands.
    #[inline(always)]
    pub fn settle_args(&mut self, inst: Inst) {
        if self.has_forwards && self.any_arg(inst, |arg| self.is_replaced(arg)) {
            settle(&mut self.values, self.insts[inst].edit().args.get_mut(&mut self.operands));
        }
    }

    /// As [`settle`](Self::settle), after a walk that has settled the operands of all but the phis.
    pub fn settle_phis(&mut self) {
        for index in 0..if self.has_forwards { self.layout.len() } else { 0 } {
            let mut next = self.first(self.layout[index]);
            while let Some(phi) = next.filter(|&inst| self.is_phi(inst)) {
                self.settle_args(phi);
                next = self.next(phi);
            }
        }
        self.has_forwards = false;
        debug_assert!(self.all_insts().flat_map(|inst| self.args(inst)).all(|&arg| self.resolve(arg) == arg));
    }

    /// Writes all replacements into the operands of what is in a block. Every pass leaves its function settled.
    #[inline]
    pub fn settle(&mut self) {
        if std::mem::take(&mut self.has_forwards) {
            self.settle_all();
        }
    }

    #[inline(never)]
    fn settle_all(&mut self) {
        let (values, pool) = (&mut self.values, self.operands.as_mut_slice());
        for data in self.insts.iter_mut() {
            if data.block.is_some() && data.args.any(pool, |arg| matches!(values[arg].def, Def::Forward(_))) {
                settle(values, data.edit().args.get_mut(pool));
            }
        }
        // For the members of compounds.
        settle(values, pool);
    }
}

#[inline(never)]
fn settle(values: &mut [ValueData], operands: &mut [Value]) {
    for operand in operands {
        if let Def::Forward(_) = values[operand.index()].def {
            *operand = follow(values, *operand);
        }
    }
}

/// The end of a chain of replacements. Shortening the chain keeps a long run of them linear.
#[cold]
fn follow(values: &mut [ValueData], mut value: Value) -> Value {
    let mut end = value;
    while let Def::Forward(next) = values[end.index()].def {
        end = next;
    }
    while let Def::Forward(next) = &mut values[value.index()].def {
        value = std::mem::replace(next, end);
    }
    end
}
