//! NVIDIA's layout of parameters. This one function serves a definition, a call and a prototype, so they agree.

use smallvec::SmallVec;

use crate::ir::{Align, Module, Param, Signature, Type, Types};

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
        let is_scalar = param.by_value.is_none() && !ty.is_aggregate() && !ty.is_vector() && ty.bits() <= 64;
        match types.size(ty) {
            0 => None,
            size if is_scalar && ty.is_int() => {
                Some(Self::Scalar(Type::int(8 * size.max(if kernel { 1 } else { 4 }) as u32)))
            }
            4.. if is_scalar => Some(Self::Scalar(ty)),
            size => {
                let natural = types.align(ty).min(Align::of(128));
                let asked = param.by_value.and(param.align).unwrap_or_default();
                Some(Self::Bytes { size, align: param.stack_align.unwrap_or(natural).max(asked) })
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
    /// The fixed parameters and, for a variadic function, the pointer to the rest.
    pub params: SmallVec<[Option<Passing>; 8]>,
}

impl Layout {
    pub fn of(module: &Module, signature: Signature, kernel: bool) -> Self {
        let data = module.signature(signature);
        let fixed = &data.params[..data.variadic_after.map_or(data.params.len(), |fixed| fixed as usize)];
        let params = fixed.iter().map(|param| Passing::of(&module.types, param, kernel));
        let rest = data.variadic_after.map(|_| Some(Passing::Scalar(Type::PTR)));
        Self { result: Passing::of(&module.types, &data.result, kernel), params: params.chain(rest).collect() }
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
}
