//! Follows pointers from chosen roots, to learn whether the memory behind each is only ever loaded from.
//!
//! Such memory may live in another space than the IR says: every pointer into it can simply be given that space.

use crate::{Cfg, Cursor, Def, Function, Inst, Op, Space, Table, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// Loaded from, at constant offsets that are not negative: on such a one from a parameter, ptxas crashes.
    Read,
    /// Loaded from or copied from, at any offsets, also by a call of which the caller of `find` says so.
    Indexed,
    Other,
}

pub struct Derived {
    /// By the number of the root.
    pub usages: Vec<Usage>,
    /// The instructions that make a pointer from a root, in order, each with the number of its root.
    steps: Vec<(Inst, usize)>,
    /// Of two pointers from one root, likewise.
    comparisons: Vec<(Inst, usize)>,
}

/// The operands of an instruction that its result points into the memory of.
fn pointers_into(func: &Function, inst: Inst) -> &[Value] {
    match func.op(inst) {
        Op::PtrAdd | Op::SpaceCast => &func.args(inst)[..1],
        Op::Select => &func.args(inst)[1..],
        Op::Phi => func.args(inst),
        _ => &[],
    }
}

impl Derived {
    /// `roots` are values with their numbers, below `count`; several may share one. `only_reads` tells whether a call
    /// does no more with its operand of some number than to load from it.
    pub fn find(
        func: &Function,
        count: usize,
        roots: &mut dyn Iterator<Item = (Value, usize)>,
        may_merge: &dyn Fn(usize) -> bool,
        only_reads: &dyn Fn(Inst, usize) -> bool,
    ) -> Self {
        debug_assert!(func.is_settled());
        let mut root_of: Table<Value, Option<u32>> = Table::filled(func.value_count(), None);
        roots.for_each(|(value, root)| root_of[value] = Some(root as u32));
        let mut cfg = Cfg::default();
        cfg.compute(func);

        let (mut steps, mut users) = (Vec::new(), Vec::new());
        for &block in &cfg.order {
            for inst in func.insts_of(block) {
                // A phi may come before the definition of its operand.
                if !func.is_phi(inst) && !func.any_arg(inst, |arg| root_of[arg].is_some()) {
                    continue;
                }
                users.push(inst);
                let sources = pointers_into(func, inst);
                if !sources.is_empty() {
                    root_of[func.result(inst)] = sources.iter().find_map(|&source| root_of[source]);
                    steps.extend(root_of[func.result(inst)].map(|root| (inst, root as usize)));
                }
            }
        }
        let mut usages = vec![Usage::Read; count];
        let (mut merged, mut comparisons): (Vec<[usize; 2]>, Vec<(Inst, usize)>) = Default::default();
        for inst in users {
            for (index, &arg) in func.args(inst).iter().enumerate() {
                let Some(root) = root_of[arg] else { continue };
                let usage = match (func.op(inst), index) {
                    (Op::Load(access), 0) if access.is_plain() => Usage::Read,
                    (Op::SpaceCast, 0) => Usage::Read,
                    (Op::PtrAdd, 0) if func.signed(func.arg(inst, 1)) >= Some(0) => Usage::Read,
                    (Op::PtrAdd, 0) | (Op::MemCopy(..), 1) => Usage::Indexed,
                    (Op::ICmp(_), _) if root_of[func.arg(inst, 1 - index)] == Some(root) => {
                        comparisons.push((inst, root as usize));
                        Usage::Indexed
                    }
                    (Op::Call(_), _) if only_reads(inst, index) => Usage::Indexed,
                    (Op::Phi | Op::Select, _) => match root_of[func.result(inst)] {
                        Some(own) if pointers_into(func, inst).iter().all(|&it| root_of[it].is_some()) => {
                            merged.push([root as usize, own as usize]);
                            Usage::Indexed
                        }
                        _ => Usage::Other,
                    },
                    _ => Usage::Other,
                };
                usages[root as usize] = usages[root as usize].max(usage);
            }
        }
        // Roots that meet in one pointer move together or not at all.
        merged.retain(|[a, b]| a != b);
        if merged.iter().flatten().any(|&root| usages[root] == Usage::Other || !may_merge(root)) {
            merged.iter().flatten().for_each(|&root| usages[root] = Usage::Other);
        }
        Self { usages, steps, comparisons }
    }

    /// Gives `space` to the pointers made from the chosen roots. The caller replaces the roots themselves.
    pub fn move_to(&self, func: &mut Function, space: Space, is_chosen: impl Fn(usize) -> bool) {
        for &(inst, _) in self.steps.iter().filter(|&&(_, root)| is_chosen(root)) {
            func.set_type(func.result(inst), Type::ptr(space));
            if func.op(inst) == Op::SpaceCast {
                func.replace_inst(inst, func.arg(inst, 0));
            }
        }
        // Such a space may begin at zero, and a loop that walks down ends one step before that.
        for &(inst, _) in self.comparisons.iter().filter(|&&(_, root)| is_chosen(root)) {
            if let Op::ICmp(cond) = func.op(inst) {
                func.set_op(inst, Op::ICmp(cond.to_signed()));
            }
        }
    }

    /// Whether a root is only ever loaded from, and through no pointer of another space.
    pub fn is_only_read(&self, func: &Function, root: usize) -> bool {
        let is_cast = |&(inst, own): &(Inst, usize)| own == root && func.op(inst) == Op::SpaceCast;
        self.usages[root] != Usage::Other && !self.steps.iter().any(is_cast)
    }

    /// The casts into `space` of pointers made from a root, each with the number of that root.
    pub fn casts_to(&self, func: &Function, space: Space) -> Vec<(Inst, usize)> {
        let is_wanted = |inst: Inst| func.op(inst) == Op::SpaceCast && func.ty(func.result(inst)).space() == space;
        self.steps.iter().copied().filter(|&(inst, _)| is_wanted(inst)).collect()
    }

    /// Once the roots are address constants, makes constants of what lies at fixed offsets from them.
    pub fn fold_offsets(&self, func: &mut Function) {
        for &(inst, _) in &self.steps {
            if func.op(inst) == Op::PtrAdd
                && let (base, Some(offset)) = (func.arg(inst, 0), func.signed(func.arg(inst, 1)))
                && matches!(func.def(base), Def::Address(..))
            {
                let address = Cursor::before(func, inst).offset(base, offset);
                func.replace_inst(inst, address);
            }
        }
        func.settle();
    }
}
