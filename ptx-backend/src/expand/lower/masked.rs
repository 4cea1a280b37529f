//! Masked loads and stores become a branch around the access of each lane.

use ptx_ir::fault::Result;
use ptx_ir::shorthand::{Place, Values};
use ptx_ir::{Access, Align, Cursor, Def, Inst, Module, Op, Type, Value};

use super::calls::{MISDECLARED, fault};
use super::intrinsics::{Intrinsics, Lowering};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Masked {
    Load,
    Store,
    /// Each lane has its own address.
    Gather,
    Scatter,
    /// The active lanes are neighbours in memory.
    Expand,
    Compress,
}

struct Operands {
    /// What is stored, or what a load yields for the lanes that are off.
    data: Value,
    address: Value,
    mask: Value,
    align: Align,
}

impl Masked {
    fn stores(self) -> bool {
        matches!(self, Self::Store | Self::Scatter | Self::Compress)
    }

    fn operands(self, at: &Cursor<'_>, module: &Module, call: Inst) -> Option<Operands> {
        let Op::Call(signature) = at.op(call) else { return None };
        let (signature, mut args) = (module.signature(signature), Values::from_slice(&at.args(call)[1..]));
        let place = usize::from(self.stores());
        // Until LLVM 22 the alignment was an argument.
        let align = match args.len() {
            4 => Align::of(at.bits(args.remove(place + 1))?.max(1)),
            _ => signature.params.get(place)?.align.unwrap_or(Align::ONE),
        };
        let [a, b, c] = <[Value; 3]>::try_from(&args[..]).ok()?;
        let (data, address, mask) = if self.stores() { (a, b, c) } else { (c, a, b) };
        let (ty, pointers) = (at.ty(data), at.ty(address));
        let addresses = if matches!(self, Self::Gather | Self::Scatter) { ty.lanes() } else { 0 };
        let suits = ty.is_vector()
            && (pointers.is_ptr() && pointers.lanes() == addresses)
            && at.ty(mask) == Type::I1.vector(ty.lanes())
            && signature.result.ty == if self.stores() { Type::VOID } else { ty };
        suits.then_some(Operands { data, address, mask, align })
    }
}

fn lane(at: &mut Cursor<'_>, vector: Value, index: Value) -> Value {
    let ty = at.ty(vector).lane();
    match (at.def(vector), at.bits(index)) {
        (Def::Compound(lanes), Some(index)) => at.members(lanes)[index as usize],
        (Def::Zero, _) => at.int(ty, 0),
        _ => at.value(Op::ExtractElement, &[vector, index], ty),
    }
}

pub(super) fn expand(at: &mut Cursor<'_>, module: &Module, intrinsics: &Intrinsics, call: Inst) -> Result<()> {
    let Lowering::Masked(kind) = intrinsics.of_call(at, call) else { unreachable!("only masked accesses come here") };
    let Some(Operands { data, mut address, mask, align }) = kind.operands(at, module, call) else {
        return Err(fault(at, module, call, MISDECLARED));
    };
    let (ty, access, mut loaded) = (at.ty(data), Access::aligned(align), data);
    if !matches!(kind, Masked::Gather | Masked::Scatter) && !ty.lane_bits().is_multiple_of(8) {
        return Err(fault(at, module, call, "is not supported for lanes that are not whole bytes"));
    }
    let stride = u64::from(ty.lane().bytes());
    for number in 0..u64::from(ty.lanes()) {
        let index = at.int(Type::I32, number);
        let (active, given) = (lane(at, mask, index), lane(at, data, index));
        let place = match kind {
            Masked::Load | Masked::Store => Place { address, access }.offset(at, number * stride),
            Masked::Gather | Masked::Scatter => Place { address: lane(at, address, index), access },
            Masked::Expand | Masked::Compress => {
                let (here, taken) = (address, at.resize(active, Type::I64, false));
                let step = at.mul(taken, stride);
                address = at.binary(Op::PtrAdd, address, step);
                Place { address: here, access: Access::aligned(align.at(stride as i64)) }
            }
        };
        if kind.stores() {
            at.when(active, None, |at| {
                place.store(at, &[given]);
                None
            });
        } else if let Some(value) = at.when(active, Some(given), |at| place.load(at, ty.lane(), 1).pop()) {
            loaded = at.value(Op::InsertElement, &[loaded, value, index], ty);
        }
    }
    if !kind.stores() {
        at.replace_inst(call, loaded);
    }
    Ok(())
}
