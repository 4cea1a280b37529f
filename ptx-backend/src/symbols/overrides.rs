//! The options that stand for an attribute or a linkage on every function.

use ptx_ir::{Linkage, Module, SymbolKind};

use crate::options::Options;

pub(crate) fn apply(module: &mut Module, options: &Options) {
    module.drops_unused_functions = options.drop_unused_functions;
    if options.flush_f32 {
        module.reflect_ftz = Some(1);
    }
    for symbol in module.symbols.iter_mut() {
        let SymbolKind::Function(declaration) = &mut symbol.kind else { continue };
        declaration.attributes.flush_f32 |= options.flush_f32;
        // Any other module that uses such a function has a copy that means the same.
        let is_private_copy = symbol.linkage == Linkage::LinkOnceOdr && !declaration.attributes.kernel;
        if options.drop_unused_functions && is_private_copy && !symbol.retained {
            symbol.linkage = Linkage::Internal;
        }
    }
}
