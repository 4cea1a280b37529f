//! How many instructions inlining and unrolling may add, so that the module grows linearly.

use ptx_ir::Function;

/// Of so many roots, each may add as much as all the callees may. More of them share that.
const UNHINDERED_ROOTS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Growth {
    pub inlining: usize,
    pub unrolling: usize,
}

impl Growth {
    const FREE: Self = Self { inlining: 50_000, unrolling: 100_000 };

    /// For all the callees together.
    pub fn of_callees(callees: &[Function]) -> Self {
        callees.iter().fold(Self::FREE, Self::with)
    }

    /// What each root has of it. It is fixed beforehand, so that no root depends on what another has spent.
    pub fn shared_by(self, roots: usize) -> Self {
        let share = |total: usize| total.saturating_mul(UNHINDERED_ROOTS) / roots.max(UNHINDERED_ROOTS);
        Self { inlining: share(self.inlining), unrolling: share(self.unrolling) }
    }

    /// With what a function earns by its own size.
    pub fn with(self, func: &Function) -> Self {
        Self { inlining: self.inlining + 8 * func.insts.len(), unrolling: self.unrolling + 16 * func.insts.len() }
    }
}
