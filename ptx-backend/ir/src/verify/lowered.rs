//! Checks a function after lowering, when the operands and results of calls and accesses are the parts of values.

use super::{Structure, types};
use crate::fault::{Result, bail};
use crate::{Function, Inst, Module, Op, Type};

/// Checks its structure and its types, as any later pass must leave them.
pub fn lowered(module: &Module, func: &Function) -> Result<()> {
    let mut checks = types::Checks::new(module, func)?;
    Structure::default().check(func, module.symbols[func.symbol].pos, |func, inst| {
        let operands: Vec<Type> = func.args(inst).iter().map(|&arg| func.ty(arg)).collect();
        let results: Vec<Type> = func.results(inst).map(|result| func.ty(result)).collect();
        if let Some(ty) = operands.iter().chain(&results).find(|ty| ty.bits() == 0 || ty.is_vector() && ty.bits() > 64)
        {
            bail!(func.pos(inst), "lowering leaves no value of type `{}`", module.types.name(*ty));
        }
        match needs(func, inst, &operands, &results) {
            Some((true, _)) => Ok(()),
            Some((false, wanted)) => bail!(func.pos(inst), "`{}` needs {wanted}", func.op(inst).name()),
            None => checks.check(func, inst),
        }
    })
}

/// For an operation that only lowered IR has, or that has another form there: whether it has what it needs, and what
/// that is.
fn needs(func: &Function, inst: Inst, operands: &[Type], results: &[Type]) -> Option<(bool, &'static str)> {
    let are_alike = |types: &[Type]| !types.is_empty() && types.iter().all(|&ty| ty == types[0]);
    let bits = |types: &[Type]| types.iter().map(|ty| ty.bits()).sum::<u32>();
    let has_address = operands.first().is_some_and(|ty| ty.is_ptr());
    let values = operands.get(1..).unwrap_or_default();
    Some(match func.op(inst) {
        Op::Load(_) => (has_address && values.is_empty() && are_alike(results), "an address, and results of one type"),
        Op::Store(_) => (has_address && results.is_empty() && are_alike(values), "an address, and values of one type"),
        Op::Rmw(..) | Op::CmpXchg(_) => {
            (has_address && are_alike(&[values, results].concat()), "an address, and values of the type of its result")
        }
        Op::MemCopy(..) | Op::MemMove(..) => {
            (has_address && matches!(values, [from, Type::I64] if from.is_ptr()), "two addresses and an `i64`")
        }
        Op::MemSet(_) => (has_address && values == [Type::I8, Type::I64], "an address, an `i8` and an `i64`"),
        Op::Pack => (
            are_alike(operands) && results.len() == 1 && bits(operands) == bits(results),
            "pieces that fill its result",
        ),
        Op::Unpack => (
            are_alike(results) && operands.len() == 1 && bits(operands) == bits(results),
            "pieces that fill its operand",
        ),
        Op::AddWords | Op::SubWords => (
            are_alike(&[operands, results].concat()) && operands.len() == 2 * results.len(),
            "two words for each result",
        ),
        Op::Assume => (operands == [Type::I1], "an `i1`"),
        Op::JumpTable(_) => (operands == [Type::I32], "an `i32`"),
        Op::Call(_) | Op::LifeStart | Op::LifeEnd | Op::VaStart | Op::StackRestore => (has_address, "an address first"),
        Op::Return => (results.is_empty(), "no result"),
        _ => return None,
    })
}
