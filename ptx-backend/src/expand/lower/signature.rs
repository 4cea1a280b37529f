//! The types that an intrinsic must be declared with.

use ptx_ir::{SignatureData, Type, Types};

/// What is required of a result or a parameter.
///
/// An intrinsic has at most one *main* type, which `Int`, `Float`, `Ptr` and `Any` all stand for. It may be a vector.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Int,
    Float,
    Ptr,
    Any,
    /// Any integers, in as many lanes as the main type has.
    OtherInt,
    /// The lane of the main type, which is a vector.
    Lane,
    /// A struct of the main type and one more.
    Both(&'static Want, &'static Want),
    /// `i1`, in as many lanes as the main type has.
    Flag,
    /// Scalars of any width, and in any address space.
    Number,
    Address,
    Is(Type),
    /// Any further parameters.
    Rest,
}

/// The result first.
pub(super) type Wants = &'static [Want];

pub(super) fn agrees(types: &Types, wants: Wants, signature: &SignatureData) -> bool {
    let mut found = std::iter::once(signature.result.ty).chain(signature.params.iter().map(|param| param.ty));
    let mut pairs = Vec::new();
    for &want in wants {
        match (want, found.next()) {
            (Want::Rest, _) => found.by_ref().for_each(drop),
            (Want::Both(first, second), Some(ty)) if types.member_count(ty) == 2 => {
                let members = (0..2).filter_map(|index| types.member(ty, index)).map(|(ty, _)| ty);
                pairs.extend([*first, *second].into_iter().zip(members));
            }
            (_, Some(ty)) => pairs.push((want, ty)),
            (_, None) => return false,
        }
    }
    let is_main = |want| matches!(want, Want::Int | Want::Float | Want::Ptr | Want::Any);
    let main = pairs.iter().find(|&&(want, _)| is_main(want)).map_or(Type::VOID, |&(_, ty)| ty);
    let may_be_variadic = matches!(wants, [Want::Is(Type::VOID), Want::Rest]);
    (signature.variadic_after.is_none() || may_be_variadic)
        && found.next().is_none()
        && pairs.iter().all(|&(want, ty)| suits(want, ty, main))
}

fn suits(want: Want, ty: Type, main: Type) -> bool {
    match want {
        Want::Int => ty == main && ty.is_int(),
        Want::Float => ty == main && ty.is_float(),
        Want::Ptr => ty == main && ty.is_ptr(),
        Want::Any => ty == main && ty.is_sized(),
        Want::OtherInt => ty.is_int() && ty.lanes() == main.lanes(),
        Want::Lane => main.is_vector() && ty == main.lane(),
        Want::Flag => ty == Type::I1.vector(main.lanes()),
        Want::Number => ty.is_int() && !ty.is_vector(),
        Want::Address => ty.is_ptr() && !ty.is_vector(),
        Want::Is(wanted) => ty == wanted,
        Want::Both(..) | Want::Rest => false,
    }
}
