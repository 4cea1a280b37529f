//! What a launcher needs to know of the module, from the notes that were taken while it was written.

use ptx_ir::fault::Result;
use ptx_ir::{self as ir, Declaration, Space, Symbol};

use super::reach::{Footprint, Graph, Reach};
use super::{ModuleWriter, is_defined_here};
use crate::abi::{Layout, Passing};
use crate::output::{Kernel, LaunchBounds, Param};
use crate::symbols::Usage;
use crate::target::Requirement;

/// For these GPUs ptxas aligns a parameter by its address in the constant bank, where the first lies here.
const PARAM_STARTS: [(Requirement, u64); 2] =
    [(Requirement::HAS_VOLTA_PARAMS, 0x160), (Requirement::HAS_HOPPER_PARAMS, 0x210)];

/// The driver links these by itself.
const SYSTEM_CALLS: [&[u8]; 4] = [b"vprintf", b"malloc", b"free", b"__assertfail"];

impl ModuleWriter<'_> {
    pub(super) fn kernels(&self, footprints: &[Footprint]) -> Result<Vec<Kernel>> {
        let module = self.env.module;
        let mut graph = Graph::new(module, footprints);
        let describe = |&Footprint { symbol, .. }: &Footprint| {
            let declaration = module.declaration(symbol).filter(|it| it.attributes.kernel)?;
            let kernel = self.kernel(symbol, declaration, graph.reach(symbol));
            Some(self.check_shared(symbol, kernel.shared_bytes).map(|()| kernel))
        };
        footprints.iter().filter_map(describe).collect()
    }

    fn kernel(&self, symbol: Symbol, declaration: &Declaration, reach: Reach) -> Kernel {
        let module = self.env.module;
        // The signature has been written, so its bytes are few.
        let param = |(offset, passing): (u64, Passing)| Param {
            offset: offset as u32,
            size: passing.size() as u32,
            align: passing.align().bytes(),
        };
        let mut kernel = Kernel {
            name: self.name(symbol),
            source_name: module.symbols[symbol].display_name().into_owned(),
            params: self.param_places(&Layout::of(self.env, declaration.signature, true)).map(param).collect(),
            shared_bytes: 0,
            uses_dynamic_shared: false,
            local_bytes: reach.frame_bytes,
            bounds: declaration.attributes.bounds.as_deref().map(|it| self.bounds(it)).unwrap_or_default(),
        };
        for symbol in reach.shared {
            if self.is_dynamic_shared(symbol) {
                kernel.uses_dynamic_shared = true;
            } else if let Some(variable) = module.variable(symbol) {
                kernel.shared_bytes = append(kernel.shared_bytes, module.types.size(variable.ty), variable.align);
            }
        }
        kernel
    }

    /// A kernel's parameters, with their offsets in the buffer of arguments.
    pub(super) fn param_places(&self, layout: &Layout) -> impl Iterator<Item = (u64, Passing)> {
        let start = PARAM_STARTS.iter().find(|&&(gpus, _)| self.env.target.meets(gpus)).map_or(0, |&(_, start)| start);
        layout.present().scan(start, move |end, (_, passing)| {
            let address = passing.align().round_up(*end);
            *end = address + passing.size();
            Some((address - start, passing))
        })
    }

    /// The bounds that PTX can state for this GPU. Zero stands for no bound.
    fn bounds(&self, bounds: &ir::LaunchBounds) -> LaunchBounds {
        let dimensions = |sizes: &[u32]| {
            let is_bound = !sizes.is_empty() && !sizes.contains(&0);
            is_bound.then(|| std::array::from_fn(|axis| sizes.get(axis).copied().unwrap_or(1)))
        };
        let positive = |bound: Option<u32>| bound.filter(|&bound| bound > 0);
        let has_clusters = self.env.target.meets(Requirement::HAS_CLUSTERS);
        let required_cluster = dimensions(&bounds.cluster).filter(|_| has_clusters);
        let greatest_block = dimensions(&bounds.max_threads).filter(|_| bounds.required_threads.is_empty());
        LaunchBounds {
            required_block: dimensions(&bounds.required_threads),
            max_threads: greatest_block.map(|sizes: [u32; 3]| sizes.into_iter().fold(1, u32::saturating_mul)),
            min_resident_blocks: positive(bounds.min_blocks),
            max_registers: positive(bounds.max_registers),
            required_cluster,
            max_cluster_blocks: positive(bounds.max_cluster_rank)
                .filter(|_| has_clusters && required_cluster.is_none()),
        }
    }

    pub(super) fn unresolved(&self, usage: &Usage) -> Vec<String> {
        let is_unresolved = |&symbol: &Symbol| {
            let data = &self.env.module.symbols[symbol];
            let is_supplied = || SYSTEM_CALLS.contains(&&*data.name) || self.is_dynamic_shared(symbol);
            usage.referenced[symbol] && !is_defined_here(data) && !is_supplied()
        };
        self.env.module.symbols.keys().filter(is_unresolved).map(|symbol| self.name(symbol)).collect()
    }

    fn is_dynamic_shared(&self, symbol: Symbol) -> bool {
        let module = self.env.module;
        let is_unsized = module.variable(symbol).is_some_and(|it| module.types.size(it.ty) == 0);
        is_unsized && is_shared(module, symbol) && !is_defined_here(&module.symbols[symbol])
    }

    fn name(&self, symbol: Symbol) -> String {
        String::from_utf8_lossy(self.names.of(symbol)).into_owned()
    }
}

fn is_shared(module: &ir::Module, symbol: Symbol) -> bool {
    module.symbols[symbol].space == Space::SHARED
}

/// Where an object ends that is placed after `end`. PTX has none of no bytes.
pub(super) fn append(end: u64, size: u64, align: ir::Align) -> u64 {
    end.checked_next_multiple_of(align.bytes()).map_or(u64::MAX, |start| start.saturating_add(size.max(1)))
}
