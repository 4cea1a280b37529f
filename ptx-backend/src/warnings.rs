//! Finds what an input asks for and will not get, though its code is right without it.

use ptx_ir::Module;
use ptx_ir::fault::Fault;

use crate::options::Options;
use crate::target::{Requirement, Target};

pub(crate) fn find(module: &Module, target: &Target, options: &Options) -> Vec<Fault> {
    let mut warnings = Vec::new();
    if let Some(pos) = module.full_debug.filter(|_| options.opt_level > 0 && !options.line_tables_only) {
        warnings.push(Fault::new(pos, "optimised code keeps only the line tables of its debug information"));
    }
    if !target.meets(Requirement::HAS_CLUSTERS) {
        for (symbol, data) in module.symbols.entries().filter(|(_, data)| data.defined) {
            let bounds = module.declaration(symbol).and_then(|it| it.attributes.bounds.as_ref());
            if bounds.is_some_and(|it| !it.cluster.is_empty() || it.max_cluster_rank.is_some()) {
                let name = data.display_name();
                let message = format!("the cluster bounds of `@{name}` are left out: this target has no clusters");
                warnings.push(Fault::new(data.pos, message));
            }
        }
    }
    warnings
}
