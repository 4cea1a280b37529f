//! Constant tables that hold addresses in shared memory, which PTX cannot write as initial values.
//!
//! Those addresses differ from kernel to kernel, so each function that reads such a table builds it on its stack.

use ptx_ir::analysis::derived::{Derived, Usage};
use ptx_ir::fault::{Result, bail};
use ptx_ir::{Access, Base, Cursor, Def, Function, Module, Op, Origin, SlotData, Space, Symbol, Type, Value};

const MAX_TABLE_BYTES: u64 = 1 << 16;

pub(super) fn is_table(module: &Module, symbol: Symbol) -> bool {
    let variable = module.variable(symbol).filter(|it| it.constant && module.types.size(it.ty) <= MAX_TABLE_BYTES);
    let held = variable.and_then(|it| it.initializer.as_ref()).map_or(&[][..], |it| &it.relocations);
    held.iter().any(|it| module.symbols[it.symbol].space == Space::SHARED)
}

pub(crate) fn localize_tables(module: &mut Module) -> Result<()> {
    let tables: Vec<Symbol> = module.symbols.keys().filter(|&symbol| is_table(module, symbol)).collect();
    if !tables.is_empty() {
        let mut functions = std::mem::take(&mut module.functions);
        functions.iter_mut().try_for_each(|func| localize(module, func, &tables))?;
        module.functions = functions;
    }
    Ok(())
}

fn localize(module: &Module, func: &mut Function, tables: &[Symbol]) -> Result<()> {
    let root = |value: Value| match func.def(value) {
        Def::Address(Base::Symbol(symbol), offset) => Some((value, tables.binary_search(&symbol).ok()?, offset)),
        _ => None,
    };
    let roots: Vec<(Value, usize, i64)> = func.value_ids().filter_map(root).collect();
    let derived = Derived::find(
        func,
        tables.len(),
        &mut roots.iter().map(|&(value, table, _)| (value, table)),
        &|_| true,
        &|_, _| false,
    );
    if let Some(table) = derived.usages.iter().position(|&usage| usage == Usage::Other) {
        let table = &module.symbols[tables[table]];
        bail!(
            table.pos,
            "`@{}` holds addresses in shared memory, so it can only be loaded from directly",
            table.display_name()
        );
    }
    derived.move_to(func, Space::LOCAL, |_| true);
    let mut copies: Vec<Option<Value>> = vec![None; tables.len()];
    let origin = Origin { pos: module.symbols[func.symbol].pos, line: None };
    let mut at = Cursor::at_start(func, func.entry(), origin);
    for (value, table, offset) in roots {
        let copy = *copies[table].get_or_insert_with(|| build(module, &mut at, tables[table]));
        let address = at.offset(copy, offset);
        at.replace(value, address);
    }
    func.settle();
    Ok(())
}

fn build(module: &Module, at: &mut Cursor, table: Symbol) -> Value {
    let variable = module.variable(table).expect("a table is a variable");
    let (size, align) = (module.types.size(variable.ty), variable.align);
    let slot = at.slots.push(SlotData { size, align });
    let copy = at.address(Type::ptr(Space::LOCAL), Base::Slot(slot), 0);
    let fill = [copy, at.zero(Type::I8), at.int(Type::I64, size)];
    at.emit(Op::MemSet(align), &fill, &[]);
    let store = |at: &mut Cursor, offset: u64, value: Value| {
        let address = at.offset(copy, offset as i64);
        at.store(address, value, Access::aligned(align.at(offset as i64)));
    };
    let Some(initializer) = &variable.initializer else { return copy };
    for (offset, &byte) in
        initializer.runs.iter().flat_map(|(start, bytes)| (*start..).zip(bytes)).filter(|&(_, &byte)| byte != 0)
    {
        let value = at.int(Type::I8, byte.into());
        store(at, offset, value);
    }
    for relocation in &initializer.relocations {
        let address = at.address(Type::ptr(relocation.space), Base::Symbol(relocation.symbol), relocation.addend);
        let bits = at.bitcast(address, Type::I64);
        let stored = at.resize(bits, Type::int(8 * u32::from(relocation.bytes)), false);
        store(at, relocation.offset, stored);
    }
    copy
}
