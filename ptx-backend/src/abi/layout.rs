//! The layout of parameters. This one function serves a definition, a call and a prototype, so they agree.

use ptx_ir::{Align, Param, Signature, Type, Types};
use smallvec::SmallVec;

use super::convention::Assignment;
use crate::env::Env;
use crate::options::Abi;
use crate::target::Requirement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    /// One `.param` of this type, to which a narrower integer is extended.
    Scalar(Type),
    Bytes {
        size: u64,
        align: Align,
    },
}

impl Passing {
    /// `None` for what has no bytes, which is not passed at all.
    fn of(types: &Types, param: &Param, kernel: bool) -> Option<Self> {
        let ty = param.by_value.unwrap_or(param.ty);
        let is_scalar = param.by_value.is_none() && !ty.is_compound() && ty.bits() <= 64;
        if is_scalar && matches!(ty.bits(), 32 | 64) {
            return Some(Self::Scalar(ty));
        }
        match types.size(ty) {
            0 => None,
            size if is_scalar && ty.is_int() => {
                Some(Self::Scalar(Type::int(8 * size.max(if kernel { 1 } else { 4 }) as u32)))
            }
            size => {
                let natural = types.align(ty).min(Align::of(128));
                let asked = param.by_value.and(param.align).unwrap_or_default();
                // ptxas allows no more. Where an address could show it, the callee has a copy that is aligned as asked.
                let most = Align::of(if kernel { 1 << 31 } else { 128 });
                Some(Self::Bytes { size, align: param.stack_align.unwrap_or(natural).max(asked).min(most) })
            }
        }
    }

    pub fn size(self) -> u64 {
        match self {
            Self::Scalar(ty) => ty.bytes().into(),
            Self::Bytes { size, .. } => size,
        }
    }

    pub fn align(self) -> Align {
        match self {
            Self::Scalar(ty) => ty.align(),
            Self::Bytes { align, .. } => align,
        }
    }
}

pub(crate) struct Layout {
    pub result: Option<Passing>,
    /// The fixed parameters, then any pointer to variadic arguments or to the register convention's buffer.
    pub params: SmallVec<[Option<Passing>; 8]>,
    /// What is not in parameter space; nothing, under the standard convention.
    pub registers: Assignment,
}

impl Layout {
    pub fn of(env: &Env, signature: Signature, kernel: bool) -> Self {
        let (types, data) = (&env.module.types, env.module.signature(signature));
        let uses_registers = env.options.abi == Abi::Registers && !kernel;
        let registers = match uses_registers {
            true => {
                Assignment::new(types, data, !env.target.meets(Requirement::HAS_PARAM_ABI), env.allows_several_results)
            }
            false => Assignment::default(),
        };
        let mut params = SmallVec::new();
        if registers.arguments.is_none() {
            let fixed = &data.params[..data.variadic_after.map_or(data.params.len(), |fixed| fixed as usize)];
            params.extend(fixed.iter().map(|param| Passing::of(types, param, kernel)));
            params.extend(
                (data.variadic_after.is_some() || registers.buffer.is_some())
                    .then_some(Some(Passing::Scalar(Type::PTR))),
            );
        }
        Self { result: Passing::of(types, &data.result, kernel).filter(|_| !uses_registers), params, registers }
    }

    /// The parameters that are passed, with their numbers.
    pub fn present(&self) -> impl Iterator<Item = (u32, Passing)> {
        (0..).zip(&self.params).filter_map(|(number, passing)| Some((number, (*passing)?)))
    }

    /// Whether the two differ at most in alignments and in what their scalars mean.
    pub fn has_sizes_of(&self, other: &Self) -> bool {
        let shape = |passing: &Option<Passing>| passing.map(|it| (matches!(it, Passing::Scalar(_)), it.size()));
        shape(&self.result) == shape(&other.result) && self.params.iter().map(shape).eq(other.params.iter().map(shape))
    }

    /// Takes the types of the scalars from a layout of the same sizes; a `.param` is declared by its size alone.
    pub fn with_scalars_of(mut self, other: &Self) -> Self {
        for (own, other) in self.params.iter_mut().zip(&other.params).chain([(&mut self.result, &other.result)]) {
            if let Some(Passing::Scalar(_)) = other {
                *own = *other;
            }
        }
        self
    }
}
