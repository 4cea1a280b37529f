//! Loads and stores. The GPU moves a power of two of bytes, from an address that is a multiple of their number.

use ptx_ir::fault::{Result, bail};
use ptx_ir::shorthand::{Place, Values};
use ptx_ir::{Access, Align, Base, Cursor, Def, Function, Inst, Module, Op, Ordering, Space, Type, Value};

use super::narrow::{Fill, Known, is_narrow, promoted};
use super::{Legalizer, Step, is_read_only, is_register};
use crate::target::Requirement;

/// The better of what is stated of an address and what follows from its variable.
pub(super) fn known_align(func: &Function, module: &Module, address: Value, stated: Align) -> Align {
    let Def::Address(base, offset) = func.def(address) else { return stated };
    let of_base = match base {
        Base::Slot(slot) => func.slots[slot].align,
        Base::Symbol(symbol) => module.variable(symbol).map_or(Align::ONE, |variable| variable.align),
        _ => Align::ONE,
    };
    stated.max(of_base.at(offset))
}

/// The place for the register that holds a narrow integer.
fn narrowed(place: Place, ty: Type) -> Place {
    let bits = 8 * ty.bytes();
    let narrow_bits = if bits < promoted(ty).bits() { bits as u8 } else { 0 };
    Place { access: Access { narrow_bits, ..place.access }, ..place }
}

/// How to take an access a step nearer to those that the GPU has.
enum Plan {
    /// Fewer values at a time.
    Runs,
    /// The values as they are, but in the registers that hold them.
    Promote,
    /// The one value as so many equal integers.
    Pieces(Type, usize),
    /// The one value as so many low bytes and the rest.
    Uneven(u32),
}

fn size_in_memory(access: Access, ty: Type) -> u32 {
    if access.narrow_bits == 0 { ty.bytes() } else { u32::from(access.narrow_bits / 8) }
}

impl Legalizer<'_> {
    #[inline]
    pub(super) fn is_one_access(&self, access: Access, pointer: Type, ty: Type, count: usize) -> bool {
        let size = size_in_memory(access, ty);
        is_register(ty)
            && ty != Type::I1
            && u64::from(size) <= access.align.bytes()
            && (count == 1 || self.longest_run(access.align, pointer.space(), size, count) == count)
    }

    /// How many of `count` values of `size` bytes can go together; at least one.
    fn longest_run(&self, align: Align, space: Space, size: u32, count: usize) -> usize {
        let most = match size {
            4 | 8 if space == Space::GLOBAL && self.target.meets(Requirement::HAS_WIDE_ACCESSES) => 32 / size,
            1 | 2 | 4 => 4,
            8 => 2,
            _ => 1,
        };
        let aligned = (align.bytes() / u64::from(size)).max(1);
        1 << aligned.min(most.into()).min(count as u64).ilog2()
    }

    pub(super) fn access(&mut self, inst: Inst, access: Access, args: &[Value]) -> Result<Step> {
        let (address, stored) = (args[0], &args[1..]);
        let space = self.at.ty(address).space();
        if !stored.is_empty() && is_read_only(&self.at, address) {
            let memory = if space == Space::CONST { "constant memory" } else { "a kernel's parameter" };
            bail!(self.at.pos(inst), "this stores to {memory}, which only the host can write");
        }
        let values: Values = if stored.is_empty() { self.at.results(inst).collect() } else { stored.into() };
        let ty = self.at.ty(values[0]);
        if access.ordering != Ordering::NotAtomic && ty.bits() == 128 {
            return self.pass_in_registers(inst);
        }
        let align = known_align(&self.at, self.env.module, address, access.align);
        let place = Place { address, access: Access { align, ..access } };
        let plan = self.plan(place, ty, values.len());
        if stored.is_empty() {
            self.load(plan, place, &values);
        } else {
            self.store(plan, place, &values);
        }
        Ok(Step::Replaced)
    }

    fn plan(&self, place: Place, ty: Type, count: usize) -> Plan {
        let (access, pointer) = (place.access, self.at.ty(place.address));
        let size = size_in_memory(access, ty);
        let piece = access.align.bytes().min(8) as u32;
        if self.is_one_access(access, pointer, ty, count)
            || self.longest_run(access.align, pointer.space(), size, count) < count
        {
            Plan::Runs
        } else if size.is_power_of_two() && size <= piece {
            Plan::Promote
        } else if size.is_multiple_of(piece) {
            Plan::Pieces(Type::int(8 * piece), (size / piece) as usize)
        } else {
            Plan::Uneven(if size > piece { size - size % piece } else { 1 << size.ilog2() })
        }
    }

    /// Calls `visit` for each run of values that can go together.
    fn for_each_run(
        &mut self,
        place: Place,
        values: &[Value],
        mut visit: impl FnMut(&mut Cursor<'_>, Place, &[Value]),
    ) {
        let (size, space) = (size_in_memory(place.access, self.at.ty(values[0])), self.at.ty(place.address).space());
        let mut done = 0;
        while done < values.len() {
            let place = place.offset(&mut self.at, done as u64 * u64::from(size));
            let count = self.longest_run(place.access.align, space, size, values.len() - done);
            visit(&mut self.at, place, &values[done..done + count]);
            done += count;
        }
    }

    fn load(&mut self, plan: Plan, place: Place, results: &[Value]) {
        let ty = self.at.ty(results[0]);
        let size = size_in_memory(place.access, ty);
        let whole = Type::int(8 * size);
        let plain = Place { access: Access { narrow_bits: 0, signed: false, ..place.access }, ..place };
        let bits = match plan {
            Plan::Runs => {
                return self.for_each_run(place, results, |at, place, results| {
                    results.iter().zip(place.load(at, ty, results.len())).for_each(|(&old, new)| at.replace(old, new));
                });
            }
            Plan::Promote => return self.load_promoted(place, results),
            Plan::Pieces(piece, count) => {
                let pieces = plain.load(&mut self.at, piece, count);
                self.at.pack(&pieces, whole)
            }
            Plan::Uneven(low) => {
                let parts = [(0, low), (low, size - low)].map(|(start, bytes)| {
                    let part = plain.offset(&mut self.at, start.into()).load(&mut self.at, Type::int(8 * bytes), 1);
                    let part = self.at.resize(part[0], whole, false);
                    self.at.shl(part, 8 * start)
                });
                self.at.or(parts[0], parts[1])
            }
        };
        let bits = self.at.resize(bits, Type::int(ty.bits()), place.access.signed);
        let value = self.at.cast(bits, ty);
        self.at.replace(results[0], value);
    }

    /// The load of just the `i16` that is extended into a register, if that load does not extend already.
    pub(super) fn extendable_load(&self, extension: Inst) -> Option<(Inst, Access)> {
        let (from, to) = self.types(extension);
        (from == Type::I16 && is_register(to)).then_some(())?;
        let load = self.at.producer(self.at.args(extension)[0]).filter(|&load| self.at.results(load).len() == 1)?;
        let Op::Load(access @ Access { narrow_bits: 0, .. }) = self.at.op(load) else { return None };
        Some((load, access))
    }

    /// Has the load of an `i16` extend it by the sign, which ptxas would leave to an instruction of its own.
    pub(super) fn extend_in_load(&mut self, extension: Inst, load: Inst, access: Access) {
        let (ty, address) = (self.at.ty(self.at.result(extension)), self.at.arg(load, 0));
        let mut at = Cursor::before(self.at.func, load);
        let word = at.load(Type::I32, address, Access { narrow_bits: 16, signed: true, ..access });
        let half = at.resize(word, Type::I16, false);
        at.replace_inst(load, half);
        let extended = self.at.resize(word, ty, true);
        self.at.replace_inst(extension, extended);
    }

    fn load_promoted(&mut self, place: Place, results: &[Value]) {
        let ty = self.at.ty(results[0]);
        let holders = narrowed(place, ty).load(&mut self.at, promoted(ty), results.len());
        match self.at.producer(holders[0]) {
            Some(load) if ty == Type::I8 && results.len() == 1 => self.define_loaded(results[0], load),
            _ => {
                let known = if ty == Type::I8 { Known::ZERO } else { Known::NOTHING };
                results.iter().zip(holders).for_each(|(&result, holder)| self.define(result, holder, known));
            }
        }
    }

    fn store(&mut self, plan: Plan, place: Place, values: &[Value]) {
        let ty = self.at.ty(values[0]);
        let size = size_in_memory(place.access, ty);
        let plain = Place { access: Access { narrow_bits: 0, ..place.access }, ..place };
        let bytes_of = |at: &mut Cursor<'_>| {
            let bits = at.bits_of(values[0]);
            at.resize(bits, Type::int(8 * size), false)
        };
        match plan {
            Plan::Runs => self.for_each_run(place, values, |at, place, values| place.store(at, values)),
            Plan::Promote => {
                debug_assert!(is_narrow(ty) || ty == Type::I1);
                let fill = if ty == Type::I8 { Fill::Any } else { Fill::Zero };
                let holders: Values = values.iter().map(|&value| self.extend(value, fill)).collect();
                narrowed(place, ty).store(&mut self.at, &holders);
            }
            Plan::Pieces(piece, _) => {
                let bits = bytes_of(&mut self.at);
                let pieces = self.at.unpack(bits, piece);
                plain.store(&mut self.at, &pieces);
            }
            Plan::Uneven(low) => {
                let bits = bytes_of(&mut self.at);
                for (start, bytes) in [(0, low), (low, size - low)] {
                    let moved = self.at.lshr(bits, 8 * start);
                    let part = self.at.resize(moved, Type::int(8 * bytes), false);
                    plain.offset(&mut self.at, start.into()).store(&mut self.at, &[part]);
                }
            }
        }
    }
}
