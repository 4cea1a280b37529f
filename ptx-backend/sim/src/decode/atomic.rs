//! `atom`, `red` and `mbarrier`: instructions that change memory in one step.

use rustc_apfloat::Round;

use super::float::extreme;
use super::{Decoder, SINK, ZERO};
use crate::error::Result;
use crate::float::{Arithmetic, Format};
use crate::memory::{Space, read_word, write_word};
use crate::program::{Atomic, Order, Rare, Scope, Slot};
use crate::syntax::Operand;
use crate::types::Type;

/// The new value of one lane, from its type, old value, operand, and whether an `f32` sum flushes subnormals.
type Combine = fn(Type, u64, u64, bool) -> u64;

/// The operation that `atom`, `red` and `redux` call `name`, and the types that `atom` has it for.
pub(super) fn combiner(name: &str) -> Option<(Combine, &'static str)> {
    const ORDERED: &str = "u32 s32 u64 s64 f16 f16x2 bf16 bf16x2";
    Some(match name {
        "and" => (|_, old, b, _| old & b, "b32 b64"),
        "or" => (|_, old, b, _| old | b, "b32 b64"),
        "xor" => (|_, old, b, _| old ^ b, "b32 b64"),
        "exch" => (|_, _, b, _| b, "b32 b64 b128"),
        "inc" => (|_, old, b, _| if old >= b { 0 } else { old + 1 }, "u32"),
        "dec" => (|_, old, b, _| if old == 0 || old > b { b } else { old - 1 }, "u32"),
        "min" => (|ty, old, b, _| choose(ty, old, b, false), ORDERED),
        "max" => (|ty, old, b, _| choose(ty, old, b, true), ORDERED),
        "add" => (add, "u32 s32 u64 s64 f32 f64 f16 f16x2 bf16 bf16x2"),
        _ => return None,
    })
}

fn choose(ty: Type, a: u64, b: u64, greater: bool) -> u64 {
    match ty.format() {
        Some(format) => extreme(format, [a, b], greater, false),
        None if (ty.integer(a) > ty.integer(b)) == greater => a,
        None => b,
    }
}

fn add(ty: Type, a: u64, b: u64, ftz: bool) -> u64 {
    let Some(format) = ty.format() else { return a.wrapping_add(b) };
    let flush = |bits| format.flush(bits, ftz && format == Format::F32);
    flush(format.arithmetic(Arithmetic::Add, [flush(a), flush(b), 0], Round::NearestTiesToEven))
}

/// The state of an `mbarrier`, whose layout the ISA leaves open.
#[derive(Clone, Copy)]
struct MemoryBarrier {
    phase: u64,
    expected: u64,
    pending: u64,
    transactions: u64,
}

impl MemoryBarrier {
    const FIELD: u64 = (1 << 21) - 1;

    fn unpack(word: u64) -> Self {
        let [pending, expected, transactions] = [0, 21, 42].map(|shift| word >> shift & Self::FIELD);
        Self { phase: word >> 63, expected, pending, transactions }
    }

    /// Packs the state, moving to the next phase if this one is complete.
    fn pack(mut self) -> u64 {
        if (self.pending | self.transactions) & Self::FIELD == 0 {
            (self.phase, self.pending) = (self.phase ^ 1, self.expected);
        }
        let field = |value: u64, shift: u32| (value & Self::FIELD) << shift;
        self.phase << 63 | field(self.transactions, 42) | field(self.expected, 21) | field(self.pending, 0)
    }
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn atomic(&mut self) -> Result<()> {
        let order = self.order("relaxed acquire release acq_rel", ("relaxed", Scope::Device));
        let overwrites = self.modifiers.contains(&"exch");
        let (space, length, returns) = (self.space(), self.vector_length(), self.instruction.opcode == "atom");
        let compares = returns && self.flag("cas");
        let operation = if compares { combiner("exch") } else { self.take(combiner) };
        let (combine, types) = operation.ok_or_else(|| self.unsupported())?;
        let ty = self.ty(if compares { "b16 b32 b64 b128" } else { types })?;
        if ty.format().is_some() && ty.bits == 16 {
            self.required("noftz")?;
        }
        let keeps_subnormals = ty.format() == Some(Format::F32) && self.flag("noftz");
        let (results, address, operands) = match (returns, self.without_cache_policy()) {
            (true, [d, address, operands @ ..]) => {
                (self.elements(d, length, ty, Self::fitting_destination)?, address, operands)
            }
            (false, [address, operands @ ..]) => (vec![SINK; length], address, operands),
            _ => return Err(self.bad_operands()),
        };
        let mut resolve = |operand| self.elements(operand, length, ty, Self::fitting_source);
        let (expected, values) = match (compares, operands) {
            (true, [b, c]) => (resolve(b)?, resolve(c)?),
            (false, [b]) => (Vec::new(), resolve(b)?),
            _ => return Err(self.bad_operands()),
        };
        let (address, size) = (self.address(address, space)?, length * ty.bytes());
        if size > 16 {
            return Err(self.unsupported());
        }
        let word = Type { bits: ty.bits.min(64), ..ty };
        let update = move |bytes: &mut [u8], slots: &mut [u64], space| {
            // The ISA has subnormals flushed in global memory, and kept in shared memory.
            let ftz = space == Space::Global && !keeps_subnormals;
            let mut old = [0; 8];
            old.iter_mut().zip(bytes.chunks(word.bytes())).for_each(|(old, bytes)| *old = read_word(bytes));
            if expected.iter().zip(old).all(|(&slot, old)| word.truncate(slots[slot]) == old) {
                for ((bytes, old), &slot) in bytes.chunks_mut(word.bytes()).zip(old).zip(&values) {
                    write_word(bytes, word.map_lanes([old, slots[slot]], |[old, b]| combine(word, old, b, ftz)));
                }
            }
            results.iter().zip(old).for_each(|(&slot, old)| slots[slot] = old);
        };
        self.emit_rare(Rare::Atomic(Atomic { address, size, order, overwrites, update: Box::new(update) }))
    }

    pub(super) fn mbarrier(&mut self) -> Result<()> {
        self.ty("b64")?;
        let name =
            self.required("init inval arrive arrive_drop expect_tx complete_tx test_wait try_wait pending_count")?;
        match (name, &self.instruction.operands[..]) {
            ("pending_count", _) => self.pure(Type::B32, [Type::B64], |[state]| MemoryBarrier::unpack(state).pending),
            ("inval", [address]) => self.change_barrier(SINK, address, ZERO, |_, _| {}),
            ("init" | "expect_tx" | "complete_tx", [address, count]) => {
                let count = self.source(count, Type::B32)?;
                let change: fn(&mut MemoryBarrier, u64) = match name {
                    "init" => |state, n| *state = MemoryBarrier { phase: 0, expected: n, pending: n, transactions: 0 },
                    "expect_tx" => |state, n| state.transactions += n,
                    _ => |state, n| state.transactions = state.transactions.wrapping_sub(n),
                };
                self.change_barrier(SINK, address, count, change)
            }
            ("arrive" | "arrive_drop", [state, address, count @ ..]) if count.len() < 2 => {
                self.arrive(state, address, count.first(), name == "arrive_drop")
            }
            ("test_wait", [done, address, phase])
            | ("try_wait", [done, address, phase] | [done, address, phase, _]) => self.test_wait(done, address, phase),
            _ => Err(self.bad_operands()),
        }
    }

    /// `cp.async.mbarrier.arrive`, whose arrival is made up for in advance unless it is `.noinc`.
    pub(super) fn arrive_after_copies(&mut self) -> Result<()> {
        self.required("arrive")?;
        self.ty("b64")?;
        let arrivals = self.flag("noinc").into();
        let ([address], count) = (self.operands()?, self.builder.constant(arrivals));
        self.change_barrier(SINK, address, count, |state, n| state.pending = state.pending.wrapping_sub(n))
    }

    fn arrive(
        &mut self,
        state: &'a Operand<'a>,
        address: &'a Operand<'a>,
        count: Option<&'a Operand<'a>>,
        drops: bool,
    ) -> Result<()> {
        let counts_bytes = self.optional("noComplete expect_tx") == Some("expect_tx");
        let count = match count {
            Some(count) => self.source(count, Type::B32)?,
            None => self.builder.constant(1),
        };
        let state = self.destination(state, Type::B64)?;
        self.change_barrier(state, address, count, move |state, count| {
            let (arrivals, bytes) = if counts_bytes { (1, count) } else { (count, 0) };
            state.transactions += bytes;
            state.pending = state.pending.wrapping_sub(arrivals);
            state.expected = state.expected.wrapping_sub(if drops { arrivals } else { 0 });
        })
    }

    fn test_wait(&mut self, done: &'a Operand<'a>, address: &'a Operand<'a>, phase: &'a Operand<'a>) -> Result<()> {
        let (ty, shift) = if self.flag("parity") { (Type::B32, 0) } else { (Type::B64, 63) };
        let (done, phase, now) =
            (self.destination(done, Type::PRED)?, self.source(phase, ty)?, self.builder.allocate(8));
        self.change_barrier(now, address, ZERO, |_, _| {})?;
        self.compute([done], [now, phase], move |[now, phase]| [now >> 63 ^ phase >> shift])?;
        self.emit_rare(Rare::Yield)
    }

    /// Applies `change` to the barrier at `address` and the slot `count`; the old state goes to `result`.
    fn change_barrier(
        &mut self,
        result: Slot,
        address: &'a Operand<'a>,
        count: Slot,
        change: impl Fn(&mut MemoryBarrier, u64) + Send + Sync + 'static,
    ) -> Result<()> {
        let space = self.space();
        let address = self.address(address, space)?;
        let says = |wanted: &str| self.instruction.modifiers.contains(&wanted);
        let overwrites = says("init");
        let ordering = if says("arrive") || says("arrive_drop") {
            "release"
        } else if says("test_wait") || says("try_wait") {
            "acquire"
        } else {
            "relaxed"
        };
        let after_copies = self.instruction.opcode == "cp";
        let order = Order { after_copies, ..self.order("relaxed acquire release", (ordering, Scope::Block)) };
        let update = move |bytes: &mut [u8], slots: &mut [u64], _| {
            let old = read_word(bytes);
            let mut state = MemoryBarrier::unpack(old);
            change(&mut state, Type::B32.truncate(slots[count]));
            write_word(bytes, state.pack());
            slots[result] = old;
        };
        self.emit_rare(Rare::Atomic(Atomic { address, size: 8, order, overwrites, update: Box::new(update) }))
    }
}
