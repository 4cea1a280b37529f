//! Which data layout an input is read with.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{DataLayout, Function, Module, Op, Shape, ShortSpaces, Type};

/// What the caller says of the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    /// The module's triple is overridden, so the module may be for another target.
    pub is_overridden: bool,
    /// For a module that declares no layout of nvptx64.
    pub short_pointers: bool,
}

/// The `target datalayout` of an input, and where it stands.
pub(super) type Declared = Option<(String, Pos)>;

/// Settles the layout before any type is read. A library, which has no `target`, is read with the module's.
pub(super) fn adopt(module: &mut Module, declared: &Declared, target: Option<Target>) -> Result<()> {
    let Some(target) = target else { return Ok(()) };
    let is_foreign =
        module.triple.as_ref().is_some_and(|(triple, _)| !triple.starts_with("nvptx64") && !triple.is_empty());
    match declared
        .as_ref()
        .filter(|(text, _)| !text.is_empty() && !is_foreign)
        .map(|(text, pos)| (DataLayout::parse(text), pos))
    {
        Some((Ok(layout), _)) => module.types.layout = layout,
        // With no triple, only the layout shows that a module is for another target.
        Some((Err(item), &pos)) if module.triple.is_some() || !target.is_overridden => {
            bail!(pos, "`{item}` in this data layout is not supported on nvptx64")
        }
        _ if target.short_pointers => module.types.layout.short_spaces = ShortSpaces::USUAL,
        _ => {}
    }
    Ok(())
}

/// Refuses a library that expects another layout of what it keeps in memory.
///
/// `functions` are those that were linked, and the aggregates from `first_aggregate` on are those that libraries made.
pub(super) fn check_library(
    module: &Module,
    declared: &Declared,
    functions: &[&Function],
    first_aggregate: usize,
) -> Result<()> {
    let own = &module.types.layout;
    let Some((Ok(theirs), pos)) = declared.as_ref().map(|(text, pos)| (DataLayout::parse(text), *pos)) else {
        return Ok(());
    };
    let has_other_width = |ty: &Type| ty.is_ptr() && theirs.pointer(ty.space()) != ty.lane();
    let has_other_place = |ty: &Type| has_other_width(ty) || !ty.is_aggregate() && theirs.align(*ty) != own.align(*ty);
    let members = module.types.shapes().skip(first_aggregate).flat_map(|shape| match shape {
        Shape::Array { element, .. } => std::slice::from_ref(element),
        Shape::Struct { fields, .. } => fields,
    });
    let accessed = functions.iter().flat_map(|func| {
        func.all_insts().filter_map(|inst| match func.op(inst) {
            Op::Load(_) => Some(func.result_type(inst)),
            Op::Store(_) => Some(func.ty(func.arg(inst, 1))),
            _ => None,
        })
    });
    let differs = theirs.short_spaces != own.short_spaces;
    let mut disputed =
        members.copied().filter(has_other_place).chain(accessed.take_while(|_| differs).filter(has_other_width));
    match disputed.next() {
        Some(ty) if !functions.is_empty() => bail!(pos, "this library lays out `{ty}` otherwise than the module does"),
        _ => Ok(()),
    }
}
