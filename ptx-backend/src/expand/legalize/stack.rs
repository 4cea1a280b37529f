//! The stack: it is in local memory, which atomic instructions do not reach, so it matters where its addresses go.

use ptx_ir::{Align, Base, Cursor, Def, Function, Inst, Module, Op, Space, Type, Value};
use smallvec::{SmallVec, smallvec};

/// How many instructions are followed from an address towards its origin. It keeps the analyses linear.
const SEARCH_LIMIT: usize = 24;

/// Rewrites an allocation, or a saving or restoring of the stack, to work on local pointers.
pub(super) fn localize(at: &mut Cursor<'_>, inst: Inst) {
    let local = match at.op(inst) {
        Op::Alloca(align) => {
            let padded = at.add(at.arg(inst, 0), 7);
            let size = at.and(padded, -8);
            at.value(Op::Alloca(align.max(Align::of(8))), &[size], Type::ptr(Space::LOCAL))
        }
        Op::StackSave => at.value(Op::StackSave, &[], Type::ptr(Space::LOCAL)),
        _ => {
            let saved = at.cast_space(at.arg(inst, 0), Space::LOCAL);
            at.emit(Op::StackRestore, &[saved], &[]);
            return;
        }
    };
    let pointer = at.cast_space(local, at.ty(at.result(inst)).space());
    at.replace_inst(inst, pointer);
}

/// If a pointer is plainly into the function's own frame: by how many offsets and casts.
fn depth_in_frame(func: &Function, mut pointer: Value, is_copied: &impl Fn(Value) -> bool) -> Option<usize> {
    for depth in 0..SEARCH_LIMIT {
        pointer = match func.def(pointer) {
            Def::Address(Base::Slot(_), _) => return Some(depth),
            Def::Param(_) if is_copied(pointer) => return Some(depth),
            _ if func.ty(pointer).space() == Space::LOCAL => return Some(depth),
            Def::Inst(inst) if matches!(func.op(inst), Op::Alloca(_)) => return Some(depth),
            Def::Inst(inst) if matches!(func.op(inst), Op::PtrAdd | Op::SpaceCast) => func.arg(inst, 0),
            _ => return None,
        };
    }
    None
}

/// Whether an address in the function's frame is used other than to access it, so that it may turn up anywhere.
/// `is_copied` says which parameters will point to copies in the frame.
pub(crate) fn leaks_stack_address(func: &Function, is_copied: impl Fn(Value) -> bool) -> bool {
    func.all_insts().any(|inst| {
        let op = func.op(inst);
        func.args(inst).iter().enumerate().any(|(index, &arg)| {
            let Some(depth) = func.ty(arg).is_ptr().then(|| depth_in_frame(func, arg, &is_copied)).flatten() else {
                return false;
            };
            match op {
                Op::PtrAdd | Op::SpaceCast => depth + 1 == SEARCH_LIMIT,
                Op::ICmp(_) | Op::MemCopy(..) | Op::MemMove(..) | Op::MemSet(_) | Op::StackRestore => false,
                Op::LifeStart | Op::LifeEnd => false,
                _ => op.access().is_none() || index > 0,
            }
        })
    })
}

/// Whether a pointer is into the stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnStack {
    Yes,
    No,
    Maybe,
}

/// Which of a function's pointers may be into a stack frame.
pub(super) struct Reach {
    is_kernel: bool,
    /// A pointer of unknown origin may be.
    leaked: bool,
}

impl Reach {
    pub fn new(func: &Function, module: &Module) -> Self {
        let is_kernel = module.declaration(func.symbol).is_some_and(|it| it.attributes.kernel);
        let has_atomics = func.all_insts().any(|inst| matches!(func.op(inst), Op::Rmw(..) | Op::CmpXchg(_)));
        // A kernel has no caller, and the frames of its callees are gone when it runs.
        let from_callers = !is_kernel && module.leaks_stack_addresses;
        Self { is_kernel, leaked: has_atomics && (from_callers || leaks_stack_address(func, |_| false)) }
    }

    pub fn of(&self, func: &Function, pointer: Value) -> OnStack {
        if depth_in_frame(func, pointer, &|_| false).is_some() {
            OnStack::Yes
        } else if self.leaked && !self.is_elsewhere(func, pointer) {
            OnStack::Maybe
        } else {
            OnStack::No
        }
    }

    /// Whether all that a pointer may derive from is in other memory or comes from the host.
    fn is_elsewhere(&self, func: &Function, pointer: Value) -> bool {
        let mut seen: SmallVec<[Value; SEARCH_LIMIT]> = smallvec![func.resolve(pointer)];
        let mut next = 0;
        while let Some(&value) = seen.get(next) {
            next += 1;
            let sources = match (func.ty(value).space(), func.def(value)) {
                (Space::LOCAL, _) | (_, Def::Address(Base::Slot(_), _)) => return false,
                (Space::GENERIC, Def::Param(_)) if !self.is_kernel => return false,
                (Space::GENERIC, Def::Inst(inst)) => match (func.op(inst), func.args(inst)) {
                    (Op::PtrAdd | Op::SpaceCast | Op::Bitcast, args) => &args[..1],
                    (Op::Select, args) => &args[1..],
                    (Op::Phi, args) if args.len() < SEARCH_LIMIT => args,
                    (Op::Load(_), &[address]) if self.is_kernel && is_parameter(func, address) => &[],
                    _ => return false,
                },
                _ => &[],
            };
            for source in sources.iter().map(|&source| func.resolve(source)) {
                if !seen.contains(&source) {
                    seen.push(source);
                }
            }
            if seen.len() > SEARCH_LIMIT {
                return false;
            }
        }
        true
    }
}

fn is_parameter(func: &Function, address: Value) -> bool {
    matches!(func.def(address), Def::Address(Base::Param(_), _))
}
