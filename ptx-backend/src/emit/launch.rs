//! What a launcher needs to know of the module, from the notes that were taken while it was written.

use ptx_ir::fault::Result;
use ptx_ir::{self as ir, Declaration, Space, Symbol, Table};

use super::{ModuleWriter, is_defined_here};
use crate::abi::{Layout, Passing};
use crate::output::{Kernel, LaunchBounds, Param};
use crate::symbols::Usage;
use crate::target::Requirement;

/// The driver links these by itself.
const SYSTEM_CALLS: [&[u8]; 4] = [b"vprintf", b"malloc", b"free", b"__assertfail"];

/// What the written body of a function takes and names.
pub(crate) struct Footprint {
    pub symbol: Symbol,
    pub frame_bytes: u64,
    /// Perhaps with repeats.
    pub names: Vec<Symbol>,
}

/// Walks from one kernel after another. A mark is the kernel that left it, so none needs clearing.
struct Walker<'w> {
    module: &'w ir::Module,
    bodies: Table<Symbol, Option<&'w Footprint>>,
    marks: Table<Symbol, Option<Symbol>>,
    reached: Vec<Symbol>,
}

impl Walker<'_> {
    /// Leaves in `reached` what a kernel reaches, itself first.
    fn walk(&mut self, kernel: Symbol) {
        self.reached.clear();
        self.visit(kernel, kernel);
        let mut next = 0;
        while let Some(&symbol) = self.reached.get(next) {
            next += 1;
            let named = self.bodies[symbol].into_iter().flat_map(|body| &body.names).copied();
            let initializer = self.module.variable(symbol).and_then(|it| it.initializer.as_ref());
            let held = initializer.into_iter().flat_map(|it| &it.relocations).map(|it| it.symbol);
            for symbol in named.chain(held) {
                // Another kernel is a launch of its own.
                if !self.module.declaration(symbol).is_some_and(|it| it.attributes.kernel) {
                    self.visit(symbol, kernel);
                }
            }
        }
    }

    fn visit(&mut self, symbol: Symbol, kernel: Symbol) {
        if self.marks[symbol].replace(kernel) != Some(kernel) {
            self.reached.push(symbol);
        }
    }
}

impl ModuleWriter<'_> {
    pub(super) fn kernels(&self, footprints: &[Footprint]) -> Result<Vec<Kernel>> {
        let (module, count) = (self.env.module, self.env.module.symbols.len());
        let (bodies, marks) = (Table::filled(count, None), Table::filled(count, None));
        let mut walker = Walker { module, bodies, marks, reached: Vec::new() };
        footprints.iter().for_each(|footprint| walker.bodies[footprint.symbol] = Some(footprint));
        let describe = |&Footprint { symbol, .. }: &Footprint| {
            let declaration = module.declaration(symbol).filter(|it| it.attributes.kernel)?;
            walker.walk(symbol);
            walker.reached.sort_unstable();
            let kernel = self.kernel(symbol, declaration, &walker);
            Some(self.check_shared(symbol, kernel.shared_bytes).map(|()| kernel))
        };
        footprints.iter().filter_map(describe).collect()
    }

    fn kernel(&self, symbol: Symbol, declaration: &Declaration, walker: &Walker) -> Kernel {
        let module = self.env.module;
        let mut kernel = Kernel {
            name: self.name(symbol),
            source_name: module.symbols[symbol].display_name().into_owned(),
            params: params(&Layout::of(self.env, declaration.signature, true)),
            shared_bytes: 0,
            uses_dynamic_shared: false,
            local_bytes: 0,
            bounds: declaration.attributes.bounds.as_deref().map(|it| self.bounds(it)).unwrap_or_default(),
        };
        for &symbol in &walker.reached {
            let frame_bytes = walker.bodies[symbol].map_or(0, |body| body.frame_bytes);
            kernel.local_bytes = kernel.local_bytes.saturating_add(frame_bytes);
            if self.is_dynamic_shared(symbol) {
                kernel.uses_dynamic_shared = true;
            } else if let Some(variable) = module.variable(symbol).filter(|_| is_shared(module, symbol)) {
                kernel.shared_bytes = append(kernel.shared_bytes, module.types.size(variable.ty), variable.align);
            }
        }
        kernel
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

/// The signature has been written, so its bytes are few.
fn params(layout: &Layout) -> Vec<Param> {
    let mut end = 0;
    let place = |(_, passing): (u32, Passing)| {
        let offset = passing.align().round_up(end);
        end = offset + passing.size();
        Param { offset: offset as u32, size: passing.size() as u32, align: passing.align().bytes() }
    };
    layout.present().map(place).collect()
}
