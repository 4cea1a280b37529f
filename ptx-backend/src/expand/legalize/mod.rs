//! Legalisation: rewrites a function of scalars and pairs until the descriptions can select all of it.
//!
//! Afterwards every value has the type of a register: `i1`, `i16`, `i32`, `i64`, a float of up to 64 bits, a pair or a
//! pointer. An `i128` remains only as a register that is packed for, or unpacked after, an instruction that takes one.
//!
//! What may need new blocks goes first: copies of memory and atomic operations. Then one walk, in which definitions
//! come before uses, replaces each instruction that is not legal by simpler ones and goes on from the first of those.
//! So each rule takes a single step, and may write any operation on any type that is nearer to legal than its own.
//! What it writes has no registers until the walk gets there: a rule asks only for those of its operands.

mod access;
mod atomic;
mod copy;
mod float;
mod integer;
mod narrow;
mod pack;
mod registers;
mod stack;
mod wide;

use std::hash::BuildHasher;

use ptx_ir::fault::Result;
use ptx_ir::fold;
use ptx_ir::shorthand::{Values, expand_with_flow, remove_unreachable};
use ptx_ir::{Base, Block, Cfg, Cursor, Def, Flags, Function, Inst, Op, Ordering, Origin, Scope, Space, Type, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};
pub(super) use stack::leaks_stack_address;

use crate::env::Env;
use crate::options::Options;
use crate::rules::{self, Operands, Rewriter, Search};
use crate::target::{Node, Target, node};

/// Buffers that last from one function to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    forms: Forms,
    legal: RecentlyLegal,
}

/// Remembers some of the operations that were found legal, with their types. A program uses few, again and again.
struct RecentlyLegal([Option<(Node, Type, Type)>; 128]);

impl Default for RecentlyLegal {
    fn default() -> Self {
        Self([None; _])
    }
}

impl RecentlyLegal {
    #[inline]
    fn check(&mut self, target: &Target, op: Op, from: Type, to: Type) -> bool {
        let Some(key) = node(op).map(|node| (node, from, to)) else { return false };
        let entry = &mut self.0[FxBuildHasher.hash_one(key) as usize % self.0.len()];
        if *entry != Some(key) && is_register(from) && is_register(to) && target.is_legal(op, from, to) {
            *entry = Some(key);
        }
        *entry == Some(key)
    }
}

/// The registers that stand for values of other types.
#[derive(Default)]
struct Forms {
    narrow: FxHashMap<Value, narrow::Narrow>,
    /// Where the words of each wide value start in `words`.
    wide: FxHashMap<Value, usize>,
    words: Vec<Value>,
    /// Each old phi with the first of its replacements, which get their operands last.
    phis: Vec<(Inst, Inst)>,
}

/// Whether it may have left a result unused. `cfg` is that of the function, and stays so.
pub(crate) fn run(func: &mut Function, env: &Env<'_>, cfg: &mut Cfg, scratch: &mut Scratch) -> Result<bool> {
    let (blocks, Scratch { forms, legal }) = (func.block_count(), scratch);
    let mut leaves_unused = expand_effects(func, env)?;
    if func.block_count() > blocks {
        cfg.compute(func);
    }
    remove_unreachable(func, cfg);
    forms.narrow.clear();
    forms.wide.clear();
    forms.words.clear();
    forms.phis.clear();
    let at = Cursor::at_end(func, cfg.order[0], Origin::default());
    let mut legalizer = Legalizer { at, env, target: env.target, forms };
    for &block in &cfg.order {
        leaves_unused |= legalizer.block(block, legal)?;
    }
    legalizer.finish_phis();
    func.settle();
    Ok(leaves_unused)
}

/// Whether there were any.
fn expand_effects(func: &mut Function, env: &Env<'_>) -> Result<bool> {
    let wanted = |op| match op {
        Op::Load(access) | Op::Store(access) => access.ordering != Ordering::NotAtomic,
        Op::Rmw(..) | Op::CmpXchg(_) | Op::Fence(_, Scope::Thread) => true,
        Op::MemCopy(..) | Op::MemMove(..) | Op::MemSet(_) | Op::Alloca(_) | Op::StackSave | Op::StackRestore => true,
        _ => false,
    };
    if !func.insts.iter().any(|data| wanted(data.op())) {
        return Ok(false);
    }
    let stack = stack::Reach::new(func, env.module);
    expand_with_flow(
        func,
        |func, inst| wanted(func.op(inst)),
        |at, inst| match at.op(inst) {
            // Nothing is reordered from here on, and a thread sees its own accesses in order.
            Op::Fence(..) => Ok(()),
            Op::MemCopy(..) | Op::MemMove(..) | Op::MemSet(_) => copy::expand(at, env.module, inst),
            Op::Alloca(_) | Op::StackSave | Op::StackRestore => {
                stack::localize(at, inst);
                Ok(())
            }
            _ => atomic::expand(at, env.target, &stack, inst),
        },
    )?;
    Ok(true)
}

#[inline]
fn is_register(ty: Type) -> bool {
    matches!(ty.bits(), 1 | 16 | 32 | 64)
}

/// Whether an address is in constant memory, or names one of the function's own parameters.
#[inline]
fn is_read_only(func: &Function, address: Value) -> bool {
    match func.ty(address).space() {
        Space::PARAM => matches!(func.def(address), Def::Address(Base::Param(_), _)),
        space => space == Space::CONST,
    }
}

/// What a rule has done with an instruction.
enum Step {
    /// It has written a replacement, which may need more work.
    Replaced,
    /// The instruction, or what it wrote in its place, is for selection as it stands.
    Done,
    /// The same, and it has left no result unused.
    Kept,
}

struct Legalizer<'a> {
    at: Cursor<'a>,
    env: &'a Env<'a>,
    target: &'a Target,
    forms: &'a mut Forms,
}

impl<'a> Rewriter<'a> for Legalizer<'a> {
    const RUN: rules::Run<Self> = rules::run_expansion;

    fn func(&self) -> &Function {
        &self.at
    }

    fn at(&mut self) -> &mut Cursor<'a> {
        &mut self.at
    }

    fn options(&self) -> &Options {
        self.env.options
    }

    fn flags(&self, value: Value) -> Flags {
        self.at.producer(value).map_or(Flags::NONE, |inst| self.at.flags(inst))
    }

    fn may_make(&self, op: Op, operand: Type, result: Type) -> bool {
        op == Op::Bitcast || self.target.is_legal(op, operand, result)
    }

    fn make(&mut self, op: Op, flags: Flags, args: &[Value], ty: Type) -> Value {
        match (op, args) {
            (Op::Bitcast, &[value]) => self.at.cast(value, ty),
            _ => fold::operation(self.at.func, op, args, ty).unwrap_or_else(|| self.at.flagged(op, flags, args, ty)),
        }
    }
}

impl Legalizer<'_> {
    fn block(&mut self, block: Block, legal: &mut RecentlyLegal) -> Result<bool> {
        let (mut next, mut leaves_unused) = (self.at.first(block), false);
        while let Some(inst) = self.first_illegal(next, legal) {
            next = self.at.next(inst);
            let prev = self.at.prev(inst);
            (self.at.block, self.at.before, self.at.origin) = (block, Some(inst), self.at.insts[inst].origin);
            self.at.settle_args(inst);
            let step = self.rewrite(inst)?;
            leaves_unused |= !matches!(step, Step::Kept);
            if let Step::Replaced = step {
                self.at.remove(inst);
                next = prev.map_or(self.at.first(block), |prev| self.at.next(prev));
            }
        }
        Ok(leaves_unused)
    }

    #[inline(never)]
    fn first_illegal(&self, from: Option<Inst>, legal: &mut RecentlyLegal) -> Option<Inst> {
        let func = &*self.at;
        std::iter::successors(from, |&inst| func.next(inst)).find(|&inst| !self.is_legal(inst, legal))
    }

    /// The types of the first operand and of the first result; void for one that is missing.
    #[inline(always)]
    fn types(&self, inst: Inst) -> (Type, Type) {
        (self.at.args(inst).first().map_or(Type::VOID, |&first| self.at.ty(first)), self.at.result_type(inst))
    }

    #[inline]
    fn is_legal(&self, inst: Inst, legal: &mut RecentlyLegal) -> bool {
        use Op::*;
        let func = &*self.at;
        let operand = |index: usize| func.ty(func.args(inst)[index]);
        match func.op(inst) {
            PtrAdd | Jump | Branch | Unreachable | Fence(..) | Trap | CallStart(_) | CallEnd => true,
            Alloca(_) | StackSave | StackRestore | VaStart => true,
            Phi | Bitcast => is_register(func.result_type(inst)),
            SpaceCast => (operand(0).space() == Space::GENERIC) != (func.result_type(inst).space() == Space::GENERIC),
            Load(access) => self.is_one_access(access, operand(0), func.result_type(inst), func.results(inst).len()),
            Store(access) => {
                !is_read_only(func, func.args(inst)[0])
                    && self.is_one_access(access, operand(0), operand(1), func.args(inst).len() - 1)
            }
            Intrinsic(..) | Asm(..) | Call(_) | Return | JumpTable(_) | Rmw(..) | CmpXchg(_) => {
                !func.involves(inst, |ty| !is_register(ty))
            }
            SExt if self.extendable_load(inst).is_some() => false,
            Shl | LShr | AShr if operand(1) != Type::I32 && !operand(1).is_vector() => false,
            op => {
                let (from, to) = self.types(inst);
                legal.check(self.target, op, from, to)
            }
        }
    }

    fn rewrite(&mut self, inst: Inst) -> Result<Step> {
        use Op::*;
        let (op, (from, to)) = (self.at.op(inst), self.types(inst));
        let args = Values::from_slice(self.at.args(inst));
        match op {
            Shl | LShr | AShr if is_register(to) && self.target.is_legal(op, to, to) => {
                let stamp = self.at.insts[inst].stamp;
                self.at.func.args_mut(inst)[1] = self.shift_amount(args[1]);
                if self.at.bits(args[1]).is_none() {
                    return Ok(Step::Done);
                }
                // To the rules it is the same shift.
                self.at.insts[inst].stamp = stamp;
                return Ok(Step::Kept);
            }
            Intrinsic(..) | Asm(..) | Call(_) | Return | JumpTable(_) | Rmw(..) | CmpXchg(_) => {
                return self.pass_in_registers(inst);
            }
            Load(access) | Store(access) => return self.access(inst, access, &args),
            SExt if let Some((load, access)) = self.extendable_load(inst) => {
                self.extend_in_load(inst, load, access);
                return Ok(Step::Done);
            }
            Phi => self.phi(inst),
            Freeze => self.freeze(inst, args[0]),
            Pack => self.pack(inst, &args),
            Unpack => self.unpack(inst, args[0]),
            SpaceCast => {
                let pointer = self.at.cast_space(args[0], to.space());
                self.at.replace_inst(inst, pointer);
            }
            _ => return self.operation(inst, &args, from, to),
        }
        Ok(Step::Replaced)
    }

    /// Tries the rules for a pure operation, from those that suit any type to those for one kind of type.
    fn operation(&mut self, inst: Inst, args: &[Value], from: Type, to: Type) -> Result<Step> {
        let (op, flags) = (self.at.op(inst), self.at.flags(inst));
        // A count that is legal but for the type of its result only needs a cast.
        let is_nearly_legal =
            matches!(op, Op::CtPop | Op::Ctlz | Op::Cttz) && self.target.is_legal(op, from, Type::I32);
        let expanded = self.widen_packed_bfloat(op, args[0], to);
        let expanded = expanded.or_else(|| {
            let operands = Operands::typed(self.at.func, inst).filter(|_| !is_nearly_legal)?;
            self.apply(inst, operands, Search::Expansion)
        });
        let expanded = expanded.or_else(|| self.expand_integer(op, args, to));
        if let Some(value) = expanded.or_else(|| self.expand_float(op, flags, args, to)) {
            self.at.replace_inst(inst, value);
        } else if narrow::is_narrow(from) || narrow::is_narrow(to) || narrow::needs_wider_register(op, from) {
            self.promote(inst, args)?;
        } else if from.bits() > 64 || to.bits() > 64 {
            self.expand_wide(inst, args)?;
        } else {
            // Selection says what the GPU lacks.
            return Ok(Step::Done);
        }
        Ok(Step::Replaced)
    }
}
