//! The fields of `byval` parameters. A load of one cannot fault, so it may run where it would not have.

use std::cell::OnceCell;

use ptx_ir::{Access, Def, Function, Inst, Op, Param, Type};

use super::alias::{Anchor, anchor};
use super::objects::declared_params;
use crate::env::Env;

/// Of one function. They are listed when first asked for.
pub(crate) struct Parameters<'e> {
    env: &'e Env<'e>,
    declared: OnceCell<Vec<(u32, &'e Param)>>,
}

impl<'e> Parameters<'e> {
    pub fn new(env: &'e Env<'e>) -> Self {
        Self { env, declared: OnceCell::new() }
    }

    /// That which the function's value of some number is part of.
    pub fn get(&self, func: &Function, index: u32) -> &'e Param {
        self.declared.get_or_init(|| declared_params(func, self.env))[index as usize].1
    }

    pub fn is_load_of_field(&self, func: &Function, inst: Inst) -> bool {
        let Op::Load(access) = func.op(inst) else { return false };
        let (Anchor::Value(base), offset @ 0..) = anchor(func, func.arg(inst, 0)) else { return false };
        let Def::Param(index) = func.def(base) else { return false };
        let (types, param) = (&self.env.module.types, self.get(func, index));
        let bytes: u64 = func.results(inst).map(|it| u64::from(func.ty(it).bytes())).sum();
        let holds = |ty: Type| {
            offset as u64 + bytes <= types.size(ty) && access.align <= param.align.unwrap_or(types.align(ty)).at(offset)
        };
        access.is_plain() && param.by_value.is_some_and(holds)
    }
}

/// What a load promises of the memory, by its type or by being invariant, held only where it ran.
pub(crate) fn drop_promises(func: &mut Function, load: Inst) {
    if let Op::Load(access) = func.op(load) {
        func.set_op(load, Op::Load(Access::aligned(access.align)));
    }
}
