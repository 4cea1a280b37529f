//! What is known of libdevice and the built-in routines by their names, which are reserved, beyond what their IR says.

use ptx_ir::{InlineAsm, Module, Symbol};

const PREFIXES: [&[u8]; 3] = [b"__nv_", b"__internal_", b"__ptxc_"];

/// Whether a symbol is one of their functions of numbers alone. Such a one returns, whatever it is given.
pub(crate) fn is_function(module: &Module, symbol: Symbol) -> bool {
    let params = || module.declaration(symbol).map(|it| &module.signature(it.signature).params);
    PREFIXES.iter().any(|prefix| module.symbols[symbol].name.starts_with(prefix))
        && params().is_some_and(|params| params.iter().all(|param| !param.ty.is_ptr()))
}

/// For assembly in such a function. libdevice writes so the few instructions that have no intrinsic.
pub(crate) fn is_arithmetic(asm: &InlineAsm) -> bool {
    let declares_nothing = asm.template.starts_with('{') || asm.template.matches([';', ':']).count() == 1;
    declares_nothing
        && !asm.side_effects
        && !asm.convergent
        && !asm.constraints.contains('~')
        && asm.constraints.starts_with('=')
}

/// libdevice does not declare all its tables constant.
pub(crate) fn is_table(module: &Module, symbol: Symbol) -> bool {
    module.symbols[symbol].name.starts_with(b"__cudart_")
}
