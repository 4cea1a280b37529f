//! What a constant variable or a table holds at a fixed address.

use ptx_ir::{Base, Bits, Def, Function, Module, Type};

/// Bits or an address.
pub(crate) fn read(module: &Module, func: &Function, base: Base, offset: i64, ty: Type) -> Option<Def> {
    if let Base::Table(number) = base {
        let bytes = func.tables[number as usize].get(usize::try_from(offset).ok()?..)?.get(..ty.bytes() as usize)?;
        return (ty.bits() <= 64).then(|| Def::Bits(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))));
    }
    let Base::Symbol(symbol) = base else { return None };
    let is_final = !module.symbols[symbol].linkage.is_replaceable();
    let variable = module
        .variable(symbol)
        .filter(|it| it.constant && !it.externally_initialized && is_final && ty.bits() <= 64)?;
    let (initializer, start) = (variable.initializer.as_ref()?, u64::try_from(offset).ok()?);
    let end = Some(start + u64::from(ty.bytes())).filter(|&end| end <= module.types.size(variable.ty))?;
    let relocations = &initializer.relocations;
    let first = relocations.get(relocations.partition_point(|it| it.offset + u64::from(it.bytes) <= start));
    if let Some(it) = first.filter(|it| it.offset < end) {
        let is_whole = (it.offset, u32::from(it.bytes), Type::ptr(it.space)) == (start, ty.bytes(), ty);
        return is_whole.then_some(Def::Address(Base::Symbol(it.symbol), it.addend));
    }
    let byte_at = |offset: u64| {
        let (first, run) = &initializer.runs[initializer.runs.partition_point(|run| run.0 <= offset).checked_sub(1)?];
        run.get((offset - first) as usize).copied()
    };
    let bits = (start..end).rev().fold(0, |bits, offset| bits << 8 | u64::from(byte_at(offset).unwrap_or(0)));
    Some(Def::Bits(Bits::new(ty, bits).value))
}
