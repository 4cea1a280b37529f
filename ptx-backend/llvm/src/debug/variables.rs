//! `dbg.declare` and `dbg.value`. Every variable gets a place in a slot, where a debugger finds it all through its scope.
//!
//! Most are in one already. For any other, a new slot takes each value, or the address, that the input names.

use ptx_ir::debug::{Entry, Home, Line, SourceVariable};
use ptx_ir::fault::Result;
use ptx_ir::{
    Access, Align, Base, Cfg, Def, Dominators, Function, Inst, Module, Op, Slot, SlotData, Space, Type, Value,
};
use rustc_hash::FxHashMap;

use super::entries::entry;
use super::{Field, Location};
use crate::builder::Builder;
use crate::metadata::{Node, Nodes};

/// DWARF's operations, and LLVM's own for a part of a variable.
pub(crate) mod operation {
    pub const DEREF: u64 = 0x06;
    pub const CONSTU: u64 = 0x10;
    pub const CONSTS: u64 = 0x11;
    pub const SWAP: u64 = 0x16;
    pub const XDEREF: u64 = 0x18;
    pub const PLUS_UCONST: u64 = 0x23;
    pub const STACK_VALUE: u64 = 0x9f;
    pub const FRAGMENT: u64 = 0x1000;
}
use operation::*;

/// No variable that is kept in registers is larger.
const MAX_SHADOW_BYTES: u64 = 1 << 12;

pub(super) struct Expression(Vec<u64>);

impl Expression {
    pub fn of<'a>(reader: &mut impl Nodes<'a>, node: Option<Node>) -> Result<Self> {
        let record = node.map(|node| reader.record(node)).transpose()?.unwrap_or_default();
        Ok(Self(record.all(Field::Operation).map(|it| it.number().unwrap_or(u64::MAX)).collect()))
    }

    pub fn constant(&self) -> Option<u64> {
        if let [CONSTU | CONSTS, value, STACK_VALUE] = self.0[..] { Some(value) } else { None }
    }

    /// Without the address class that clang puts first, which the symbol or the slot tells too.
    fn operations(&self) -> &[u64] {
        if let [CONSTU, _, SWAP, XDEREF, rest @ ..] = &self.0[..] { rest } else { &self.0 }
    }
}

/// One `dbg.declare` or `dbg.value`, but for its location.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    /// Whether the value is the address of the variable.
    pub is_address: bool,
    /// `None` if it is no single value.
    pub value: Option<Value>,
    pub variable: Node,
    pub expression: Node,
}

/// What a binding says, in the terms of a home.
enum Meaning {
    /// The variable is so far from this address of a slot or, with an offset, from the pointer that is kept there.
    InSlot(Value, Option<u64>),
    /// The variable is so far from this pointer.
    Behind(Value, u64),
    /// These are the variable's bytes from an offset on.
    Bytes(Value, u64),
    Unknown,
}

/// The slots that the reader has added to one function.
#[derive(Default)]
pub(crate) struct Shadows {
    /// The index of each variable in the function's list, and its slot if it is one of these.
    known: FxHashMap<(Entry, Option<Line>), (usize, Option<Slot>)>,
    /// Each store, and the index of its variable.
    stores: Vec<(Inst, usize)>,
}

impl Binding {
    pub fn apply<'a>(self, reader: &mut impl Nodes<'a>, location: Location) -> Result<()> {
        let entry = entry(reader, self.variable)?;
        let inlined_at = location.call(reader)?;
        let expression = Expression::of(reader, Some(self.expression))?;
        let (module, builder, _) = reader.parts();
        let is_undefined = self.value.is_some_and(|value| builder.func.def(value) == Def::Undef);
        if !is_undefined {
            let meaning = self.meaning(&mut builder.func, expression.operations());
            bind(
                module,
                builder,
                SourceVariable { entry, inlined_at, home: Home::Unknown, indirect_offset: None },
                meaning,
            );
        }
        Ok(())
    }

    fn meaning(self, func: &mut Function, operations: &[u64]) -> Meaning {
        let Some(value) = self.value.filter(|&value| func.ty(value).is_sized()) else { return Meaning::Unknown };
        let (is_indirect, offset) = match (self.is_address, operations) {
            (false, []) => return Meaning::Bytes(value, 0),
            (false, &[FRAGMENT, first_bit, _]) if first_bit % 8 == 0 => return Meaning::Bytes(value, first_bit / 8),
            (true, []) | (false, [DEREF]) => (false, 0),
            (true, &[PLUS_UCONST, offset]) | (false, &[PLUS_UCONST, offset, DEREF]) => (false, offset),
            (true, [DEREF]) => (true, 0),
            (true, &[DEREF, PLUS_UCONST, offset]) => (true, offset),
            _ => return Meaning::Unknown,
        };
        let cast = func.producer(value).filter(|&inst| func.op(inst) == Op::SpaceCast);
        match func.def(cast.map_or(value, |cast| func.arg(cast, 0))) {
            Def::Address(base @ Base::Slot(_), start) => {
                let start = if is_indirect { start } else { start.wrapping_add(offset as i64) };
                Meaning::InSlot(func.address(Type::PTR, base, start), is_indirect.then_some(offset))
            }
            _ if !is_indirect && func.ty(value) == Type::PTR => Meaning::Behind(value, offset),
            _ => Meaning::Unknown,
        }
    }
}

/// A variable that is described in two ways that do not agree has no home, rather than a wrong one.
fn bind(module: &Module, builder: &mut Builder, new: SourceVariable, meaning: Meaning) {
    let Builder { func, shadows, .. } = builder;
    let (index, shadow) =
        shadows.known.entry((new.entry, new.inlined_at)).or_insert((func.source_variables.len(), None));
    let (index, is_new) = (*index, *index == func.source_variables.len());
    func.source_variables.extend(is_new.then_some(new));
    let (value, offset, indirect_offset) = match meaning {
        Meaning::InSlot(address, indirect_offset) if is_new => {
            func.source_variables[index] = SourceVariable { home: Home::Address(address), indirect_offset, ..new };
            return;
        }
        Meaning::InSlot(..) if shadow.is_none() => return,
        Meaning::Behind(pointer, offset) => (pointer, 0, Some(offset)),
        Meaning::Bytes(value, offset) if offset < MAX_SHADOW_BYTES => (value, offset, None),
        _ => return func.source_variables[index].home = Home::Unknown,
    };
    if is_new {
        let slot = *shadow.insert(func.slots.push(SlotData { size: 0, align: Align::ONE }));
        let home = Home::Address(func.address(Type::PTR, Base::Slot(slot), 0));
        func.source_variables[index] = SourceVariable { home, indirect_offset, ..new };
    }
    // One that lives in a slot of the input's is kept up to date by the input.
    let Some(slot) = *shadow else { return };
    let (size, align) = (module.types.size(func.ty(value)), module.types.align(func.ty(value)));
    if func.source_variables[index].indirect_offset != indirect_offset || size > MAX_SHADOW_BYTES {
        return func.source_variables[index].home = Home::Unknown;
    }
    func.slots[slot] =
        SlotData { size: func.slots[slot].size.max(offset + size), align: func.slots[slot].align.max(align) };
    let address = func.address(module.types.layout.pointer(Space::LOCAL), Base::Slot(slot), offset as i64);
    let align = if offset.is_multiple_of(align.bytes()) { align } else { Align::ONE };
    if let Some(store) = builder.emit_ahead(Op::Store(Access { align, ..Access::default() }), &[address, value]) {
        builder.shadows.stores.push((store, index));
    }
}

impl Shadows {
    /// Unlike an instruction, a binding may name a value that is not there yet.
    pub fn drop_early_stores(&self, func: &mut Function) {
        if self.stores.is_empty() {
            return;
        }
        let (mut cfg, mut dominators) = (Cfg::default(), Dominators::default());
        cfg.compute(func);
        dominators.compute(&cfg);
        let places: FxHashMap<Inst, usize> = func.all_insts().zip(0..).collect();
        for &(store, variable) in &self.stores {
            let Some(producer) = func.producer(func.arg(store, 1)) else { continue };
            let is_there = match (func.block_of(producer), func.block_of(store)) {
                (Some(above), Some(below)) if above == below => places[&producer] < places[&store],
                (Some(above), Some(below)) => {
                    !cfg.is_reachable(below) || cfg.is_reachable(above) && dominators.dominates(above, below)
                }
                _ => false,
            };
            if !is_there {
                func.remove(store);
                func.source_variables[variable].home = Home::Unknown;
            }
        }
    }
}
