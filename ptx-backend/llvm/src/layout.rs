//! Which data layout an input is read with.

use ptx_ir::fault::{Cause, Fault, Pos, Result, bail};
use ptx_ir::{DataLayout, Function, Inst, Module, Op, Shape, ShortSpaces, Type};

/// What the caller says of the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    /// The module's triple is overridden, so the module may be for another target.
    pub is_overridden: bool,
    /// For a module that declares no layout of nvptx64.
    pub short_pointers: bool,
    /// Whether to keep the variables and types of debug information, and not only its lines.
    pub wants_variables: bool,
}

/// The `target datalayout` of an input, and where it stands.
pub(super) type Declared = Option<(String, Pos)>;

/// What a module declares, unless it is for another target.
fn own_layout(module: &Module, declared: &Declared) -> Option<Result<DataLayout>> {
    let is_foreign = |(triple, _): &(String, Pos)| !triple.starts_with("nvptx64") && !triple.is_empty();
    let (text, pos) =
        declared.as_ref().filter(|it| !it.0.is_empty() && !module.triple.as_ref().is_some_and(is_foreign))?;
    let refusal = |item| {
        Fault::new(*pos, format!("`{item}` in this data layout is not supported on nvptx64")).caused(Cause::Unsupported)
    };
    Some(DataLayout::parse(text).map_err(refusal))
}

/// Settles the layout before any type is read. A library, which has no `target`, is read with the module's.
pub(super) fn adopt(module: &mut Module, declared: &Declared, target: Option<Target>) -> Result<()> {
    let Some(target) = target else { return Ok(()) };
    match own_layout(module, declared) {
        Some(Ok(layout)) => module.types.layout = layout,
        Some(Err(refusal)) if !target.is_overridden => return Err(refusal),
        _ if target.short_pointers => module.types.layout.short_spaces = ShortSpaces::USUAL,
        _ => {}
    }
    Ok(())
}

pub(super) fn is_honoured(module: &Module, declared: &Declared) -> bool {
    own_layout(module, declared).is_none_or(|layout| layout.is_ok())
}

/// Under an overriding triple, a layout that cannot be honoured is refused once the module is read, if it could matter.
///
/// With no triple of its own, the module is taken to be for another target.
pub(super) fn check_overridden<'f>(
    module: &Module,
    declared: &Declared,
    mut functions: impl Iterator<Item = &'f Function>,
) -> Result<()> {
    let Some(Err(refusal)) = own_layout(module, declared).filter(|_| module.triple.is_some()) else { return Ok(()) };
    let shows_layout = |func: &Function, inst: Inst| match func.op(inst) {
        Op::Bitcast => true,
        Op::Call(_) => func.args(inst)[1..].iter().any(|&arg| func.ty(arg).is_ptr()) || func.result_type(inst).is_ptr(),
        _ => func.involves(inst, Type::is_ptr),
    };
    let matters = module.types.shapes().len() > 0
        || module.symbols.keys().any(|symbol| module.variable(symbol).is_some())
        || functions.any(|func| func.all_insts().any(|inst| shows_layout(func, inst)));
    if matters { Err(refusal) } else { Ok(()) }
}

/// Refuses a library that expects another layout of what it keeps in memory.
///
/// It has been read into `module` with its user's layout, and `functions` are those that were linked.
pub(super) fn check_library<'f>(
    module: &Module,
    declared: &Declared,
    functions: impl Iterator<Item = &'f Function>,
) -> Result<()> {
    let (own, mut functions) = (&module.types.layout, functions.peekable());
    if functions.peek().is_none() {
        return Ok(());
    }
    let Some((Ok(theirs), pos)) = declared.as_ref().map(|(text, pos)| (DataLayout::parse(text), *pos)) else {
        return Ok(());
    };
    let has_other_width = |ty: &Type| ty.is_ptr() && theirs.pointer(ty.space()) != ty.lane();
    let has_other_place = |ty: &Type| has_other_width(ty) || !ty.is_aggregate() && theirs.align(*ty) != own.align(*ty);
    let members = module.types.shapes().flat_map(|shape| match shape {
        Shape::Array { element, .. } => std::slice::from_ref(element),
        Shape::Struct { fields, .. } => fields,
    });
    let accessed = functions.flat_map(|func| {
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
        Some(ty) => bail!(Unsupported: pos, "this library lays out `{ty}` otherwise than the module does"),
        None => Ok(()),
    }
}
