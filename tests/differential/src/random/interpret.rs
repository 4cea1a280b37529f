//! Runs a program, strictly: whatever LLVM leaves undefined, or poison, makes an instruction fail.

use std::ops::Range;

use fastrand::Rng;
use num_traits::{ToPrimitive, Zero};
use ptx_harness::Argument;

use super::program::*;
use crate::reference::integer::{self, Int, wrap};
use crate::reference::{Bits, from_bytes, to_bytes};

/// What every object but a slot is aligned to.
const OBJECT_ALIGN: usize = 16;

#[derive(Clone, Debug)]
enum Value {
    Bits(Bits),
    /// `None` is null.
    Pointer(Option<Address>),
    Record(Vec<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    object: usize,
    /// It wraps, and may leave the object as long as nothing is accessed there.
    offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Byte {
    Undefined,
    Known(u8),
    /// One of the bytes of a generic pointer.
    OfPointer(Option<Address>, u8),
}

struct Object {
    /// Empty once its function has returned.
    bytes: Vec<Byte>,
    space: Space,
    align: usize,
}

/// The bytes of each of the kernel's arguments.
pub struct Input(Vec<Vec<u8>>);

impl Input {
    pub fn random(rng: &mut Rng) -> Self {
        let argument = |(ty, _)| match ty {
            Type::Int(32) => rng.i32(-2..6).to_le_bytes().to_vec(),
            Type::Int(_) => rng.u64(..).to_le_bytes().to_vec(),
            _ => (0..OBJECT_BYTES).map(|_| rng.u8(..)).collect(),
        };
        Self(KERNEL_PARAMETERS.map(argument).to_vec())
    }

    pub fn arguments(&self) -> Vec<Argument> {
        let argument = |(parameter, bytes): (_, &Vec<u8>)| match parameter {
            (Type::Pointer(_), false) => Argument::Buffer(bytes.clone()),
            _ => Argument::Value(bytes.clone()),
        };
        KERNEL_PARAMETERS.into_iter().zip(&self.0).map(argument).collect()
    }
}

/// Removes instructions until none fails, and gives for each kernel and its input what the buffers then hold.
pub fn make_defined(module: &mut Module, launches: &[(usize, Input)]) -> Vec<Vec<Vec<Byte>>> {
    loop {
        module.iter_mut().flat_map(|func| &mut func.insts).for_each(|inst| inst.facts = Facts::default());
        let mut machine = Machine { module, objects: Vec::new(), has_removed: false };
        let results = launches.iter().map(|(kernel, input)| machine.launch(*kernel, input)).collect();
        if !machine.has_removed {
            return results;
        }
    }
}

struct Machine<'m> {
    module: &'m mut Module,
    /// The variables come first.
    objects: Vec<Object>,
    has_removed: bool,
}

fn zero(ty: Type) -> Value {
    match ty {
        Type::Pointer(_) => Value::Pointer(None),
        Type::Record => Value::Record(MEMBERS.map(zero).to_vec()),
        _ => Value::Bits(Bits::ZERO),
    }
}

fn read(values: &[Value], operand: Operand) -> Value {
    match operand {
        Operand::Result(inst) => values[inst].clone(),
        Operand::Constant(Type::Int(width), number) => Value::Bits(wrap(number.into(), width)),
        Operand::Constant(ty, _) => zero(ty),
        Operand::Variable(object) => Value::Pointer(Some(Address { object, offset: 0 })),
    }
}

impl Value {
    fn int(&self, ty: Type) -> Int {
        let Self::Bits(bits) = self else { unreachable!("{self:?} is not a number") };
        Int::new(bits.clone(), ty.width())
    }

    fn address(&self) -> Option<Address> {
        if let Self::Pointer(address) = self { *address } else { unreachable!("{self:?} is not a pointer") }
    }

    fn members(&self) -> &[Self] {
        if let Self::Record(members) = self { members } else { unreachable!("{self:?} is not a record") }
    }
}

impl Machine<'_> {
    fn launch(&mut self, kernel: usize, input: &Input) -> Vec<Vec<Byte>> {
        self.objects.clear();
        for (_, space) in VARIABLES {
            let byte =
                |offset| if space == Space::Shared { Byte::Undefined } else { Byte::Known(initial_byte(offset)) };
            self.allocate((0..OBJECT_BYTES).map(byte).collect(), space, OBJECT_ALIGN);
        }
        let argument = |((ty, is_by_value), bytes): ((Type, bool), &Vec<u8>)| {
            let space = if is_by_value { Space::Local } else { Space::Global };
            match ty {
                Type::Pointer(_) => {
                    self.allocate(bytes.iter().copied().map(Byte::Known).collect(), space, OBJECT_ALIGN)
                }
                _ => Value::Bits(from_bytes(bytes)),
            }
        };
        let arguments = KERNEL_PARAMETERS.into_iter().zip(&input.0).map(argument).collect();
        self.call(kernel, arguments);
        let buffers = self.objects.drain(VARIABLES.len()..).take_while(|object| object.space == Space::Global);
        buffers.map(|object| object.bytes).collect()
    }

    fn allocate(&mut self, bytes: Vec<Byte>, space: Space, align: usize) -> Value {
        self.objects.push(Object { bytes, space, align });
        Value::Pointer(Some(Address { object: self.objects.len() - 1, offset: 0 }))
    }

    fn call(&mut self, func: usize, mut values: Vec<Value>) -> Option<Value> {
        values.resize(self.module[func].insts.len(), Value::Pointer(None));
        let mut block = 0;
        loop {
            for inst in self.module[func].blocks[block].insts.clone() {
                self.step(func, inst, &mut values);
            }
            let function = &self.module[func];
            let Block { successors, chooser, cases, .. } = &function.blocks[block];
            let choice = chooser.map(|chooser| (read(&values, chooser), function.type_of(chooser)));
            let edge = match choice {
                _ if successors.is_empty() => return choice.map(|(result, _)| result),
                None => 0,
                Some((condition, ty)) if cases.is_empty() => usize::from(condition.int(ty).unsigned.bit(0)),
                Some((key, ty)) => {
                    cases.iter().position(|&case| key.int(ty).signed == case.into()).map_or(0, |it| it + 1)
                }
            };
            let next = &function.blocks[successors[edge]];
            let from = next.predecessors.iter().position(|&from| from == block).expect("the edge is listed");
            let phis = next.insts.iter().filter(|&&inst| matches!(function.insts[inst].op, Op::Phi));
            let incoming: Vec<_> = phis.map(|&phi| (phi, read(&values, function.insts[phi].operands[from]))).collect();
            incoming.into_iter().for_each(|(phi, value)| values[phi] = value);
            block = successors[edge];
        }
    }

    fn step(&mut self, func: usize, number: usize, values: &mut [Value]) {
        let function = &self.module[func];
        let Inst { op, ty, ref operands, ref facts } = function.insts[number];
        if matches!(op, Op::Phi | Op::Parameter { .. }) {
            return;
        }
        let operands: Vec<_> = operands.iter().map(|&it| (read(values, it), function.type_of(it))).collect();
        let (mut facts, ty) = (facts.clone(), ty.unwrap_or(Type::Int(1)));
        let result = self.evaluate(op, &operands, ty, &mut facts);
        let inst = &mut self.module[func].insts[number];
        inst.facts = facts;
        if result.is_none() {
            (inst.op, self.has_removed) = (Op::Removed, true);
        }
        values[number] = result.unwrap_or_else(|| zero(ty));
    }

    fn evaluate(&mut self, op: Op, operands: &[(Value, Type)], ty: Type, facts: &mut Facts) -> Option<Value> {
        let (value, int) = (|index: usize| &operands[index].0, |index: usize| operands[index].0.int(operands[index].1));
        let number = |bits: Bits| Value::Bits(wrap(bits, ty.width()));
        let size = |ty: Type| ty.width() as usize / 8;
        Some(match op {
            Op::Phi | Op::Parameter { .. } | Op::Removed => zero(ty),
            Op::Slot { bytes, align } => self.allocate(vec![Byte::Undefined; bytes], Space::Local, align),
            Op::Binary(&(name, reference)) => {
                let (a, b) = (int(0), int(1));
                let result = reference(&a, &b)?;
                refute_flags(name, &a, &b, &result, facts);
                number(result)
            }
            Op::Compare(predicate) => number(integer::compare(predicate, &int(0), &int(1)).into()),
            Op::Select => value(if int(0).unsigned.bit(0) { 1 } else { 2 }).clone(),
            Op::Cast("addrspacecast") => {
                let space = self.objects[value(0).address()?.object].space;
                [Space::Generic, space].map(Type::Pointer).contains(&ty).then(|| value(0).clone())?
            }
            Op::Cast(name) => {
                let (source, result) = (int(0), Int::new(int(0).read(name == "sext").clone(), ty.width()));
                facts.refute("nneg", source.signed < Bits::ZERO);
                facts.refute("nsw", source.signed != result.signed);
                facts.refute("nuw", source.unsigned != result.unsigned);
                Value::Bits(result.unsigned)
            }
            Op::Extract(member) => value(0).members()[member].clone(),
            Op::Insert(member) => {
                let mut members = value(0).members().to_vec();
                members[member] = value(1).clone();
                Value::Record(members)
            }
            Op::Index { scale } => {
                let base = value(0).address()?;
                let offset = (int(1).signed * scale + base.offset).to_i32()?.into();
                let bounds = 0..self.objects[base.object].bytes.len() as i64;
                facts.refute("inbounds", !bounds.contains(&base.offset) || !bounds.contains(&offset));
                Value::Pointer(Some(Address { offset, ..base }))
            }
            Op::Load => decode(self.bytes(value(0), size(ty), false, facts)?, ty)?,
            Op::Store => {
                let encoded = encode(value(1), size(operands[1].1));
                self.bytes(value(0), encoded.len(), true, facts)?.copy_from_slice(&encoded);
                zero(ty)
            }
            Op::AtomicAdd => {
                let bytes = self.bytes(value(0), size(ty), true, facts)?;
                let old = decode(bytes, ty).filter(|_| facts.address_bits.is_multiple_of(size(ty)))?;
                bytes.copy_from_slice(&encode(&number(old.int(ty).unsigned + int(1).unsigned), size(ty)));
                old
            }
            Op::Copy => {
                let length = int(2).unsigned.to_usize()?;
                let source = self.bytes(value(1), length, false, facts)?.to_vec();
                self.bytes(value(0), length, true, facts)?.copy_from_slice(&source);
                let (to, from) = (value(0).address()?, value(1).address()?);
                facts.refute("disjoint", to.object == from.object && to.offset.abs_diff(from.offset) < length as u64);
                zero(ty)
            }
            Op::Fill => {
                self.bytes(value(0), int(2).unsigned.to_usize()?, true, facts)?
                    .fill(Byte::Known(int(1).unsigned.to_u8()?));
                zero(ty)
            }
            Op::Assume => int(0).unsigned.bit(0).then(|| zero(ty))?,
            Op::Call(callee) => self.call_with_copies(callee, operands)?,
        })
    }

    fn call_with_copies(&mut self, callee: usize, operands: &[(Value, Type)]) -> Option<Value> {
        let (frame, mut arguments) = (self.objects.len(), Vec::new());
        for ((_, is_by_value), (value, _)) in
            self.module[callee].parameters().collect::<Vec<_>>().into_iter().zip(operands)
        {
            let mut argument = value.clone();
            if is_by_value {
                let mut facts = Facts::default();
                let copy = self.bytes(value, OBJECT_BYTES, false, &mut facts)?.to_vec();
                argument = facts.address_bits.is_multiple_of(8).then(|| self.allocate(copy, Space::Local, 8))?;
            }
            arguments.push(argument);
        }
        let result = self.call(callee, arguments);
        self.objects[frame..].iter_mut().for_each(|object| object.bytes.clear());
        result
    }

    fn bytes(&mut self, pointer: &Value, length: usize, is_written: bool, facts: &mut Facts) -> Option<&mut [Byte]> {
        let Address { object, offset } = pointer.address()?;
        let (object, start) = (&mut self.objects[object], usize::try_from(offset).ok()?);
        facts.address_bits |= start | object.align;
        let range: Range<usize> = start..start.checked_add(length)?;
        let is_forbidden = object.bytes.is_empty() || (is_written && object.space == Space::Constant);
        object.bytes.get_mut(range).filter(|_| !is_forbidden)
    }
}

impl Facts {
    fn refute(&mut self, flag: &'static str, is_refuted: bool) {
        if is_refuted && !self.refuted.contains(&flag) {
            self.refuted.push(flag);
        }
    }
}

fn refute_flags(name: &str, a: &Int, b: &Int, result: &Bits, facts: &mut Facts) {
    match name {
        "add" | "sub" | "mul" | "shl" => {
            facts.refute("nsw", integer::overflows(name, a, b, true));
            facts.refute("nuw", integer::overflows(name, a, b, false));
        }
        "or" => facts.refute("disjoint", !(&a.unsigned & &b.unsigned).is_zero()),
        "lshr" | "ashr" => {
            facts.refute("exact", a.unsigned.trailing_zeros().is_some_and(|zeros| b.unsigned > zeros.into()))
        }
        "udiv" | "sdiv" => facts.refute("exact", result * b.read(name == "sdiv") != *a.read(name == "sdiv")),
        _ => {}
    }
}

fn encode(value: &Value, size: usize) -> Vec<Byte> {
    match value {
        Value::Bits(bits) => to_bytes(bits, size).into_iter().map(Byte::Known).collect(),
        pointer => (0..8).map(|index| Byte::OfPointer(pointer.address(), index)).collect(),
    }
}

fn decode(bytes: &[Byte], ty: Type) -> Option<Value> {
    if let (Type::Pointer(_), Byte::OfPointer(address, _)) = (ty, bytes[0]) {
        return Some(Value::Pointer(address)).filter(|pointer| encode(pointer, 8) == bytes);
    }
    let known = |byte: &Byte| if let Byte::Known(known) = *byte { Some(known) } else { None };
    let bytes: Vec<u8> = bytes.iter().map(known).collect::<Option<_>>()?;
    (!matches!(ty, Type::Pointer(_))).then(|| Value::Bits(from_bytes(&bytes)))
}
