//! Finds accesses whose addresses differ by a constant, however their indices are written, and gives them one base.
//!
//! An address is taken apart into a sum of scaled terms. Under an extension that is sound only if nothing wraps,
//! which the flags promise of an address that is really accessed: so only those are compared.
//!
//! Without the flags, two such addresses are still the same distance apart modulo 4 GiB. That settles it in every
//! space but global memory. There `-O3` alone assumes, as llc does, that an `int` index does not wrap between them.

use std::hash::BuildHasher;

use ptx_ir::{Block, Def, Entity, Flags, Inst, Op, Space, Type, Value};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::addresses::Extension;
use super::{Simplifier, Stage, spread};

const MAX_TERMS: usize = 6;
const MAX_DEPTH: u32 = 7;
const MAX_DISTANCE: u64 = 1 << 23;

#[derive(Default)]
struct Sum {
    /// Sorted, once it is complete.
    terms: SmallVec<[(Value, Extension, i64); MAX_TERMS]>,
    constant: i64,
    is_small: bool,
}

/// An address that has been accessed.
pub(super) struct Neighbour {
    hash: u32,
    sum: Sum,
    address: Value,
    block: Block,
}

/// Some pointers for which no better base was found, each with the block in which that was. Unrolled code accesses
/// many offsets from one, and need not take it apart for each; that saves 3% of the instructions on such code.
#[derive(Default)]
pub(super) struct Roots([Option<(Value, Block)>; 8]);

impl Roots {
    fn place(&mut self, pointer: Value) -> &mut Option<(Value, Block)> {
        &mut self.0[pointer.index() % self.0.len()]
    }
}

impl Simplifier<'_> {
    /// For a load, a store or an atomic operation. A rerun need take no address apart until it meets one that is stale.
    pub(super) fn share_base_of_access(&mut self, inst: Inst, is_stale: bool) {
        if !is_stale && !self.shares_bases {
            return self.scratch.unshared.push(inst);
        }
        if !std::mem::replace(&mut self.shares_bases, true) {
            let here = self.at.block;
            for index in 0..self.scratch.unshared.len() {
                let passed = self.scratch.unshared[index];
                let Some(block) = self.at.block_of(passed) else { continue };
                self.at.block = block;
                self.neighbour(self.at.arg(passed, 0));
            }
            self.at.block = here;
        }
        self.share_base(inst, 0);
    }

    /// Rewrites an address from that of an earlier access.
    fn share_base(&mut self, inst: Inst, operand: usize) {
        let address = self.at.arg(inst, operand);
        if let Some((base, distance)) = self.neighbour(address) {
            self.at.args_mut(inst)[operand] = self.with_constant(Op::PtrAdd, Flags::NONE, base, distance);
            self.left_unused = true;
        }
    }

    /// An earlier address and the distance from it, unless this one is so written already.
    fn neighbour(&mut self, address: Value) -> Option<(Value, u64)> {
        let (block, own) = (self.at.block, self.at.producer(address).map(|_| self.base_and_offset(address))?);
        let root = Some(own.0).filter(|&root| root != address);
        if root.is_some_and(|root| *self.roots.place(root) == Some((root, block))) {
            return None;
        }
        let better = self.beside_neighbour(address).filter(|&better| better != own);
        if let (None, Some(root)) = (better, root) {
            *self.roots.place(root) = Some((root, block));
        }
        better
    }

    fn base_and_offset(&self, address: Value) -> (Value, u64) {
        let step = self.constant_step(address).filter(|(op, ..)| matches!(op, Op::PtrAdd));
        step.map_or((address, 0), |(_, _, base, offset)| (base, offset))
    }

    /// Triton writes its loads and stores as assembly. They may be masked off, so only the assumption covers them.
    pub(super) fn assembly(&mut self, inst: Inst) {
        if self.stage == Stage::Early && self.env.assumes_no_wrap() {
            for operand in 0..self.at.args(inst).len() {
                if self.at.ty(self.at.arg(inst, operand)) == Type::ptr(Space::GLOBAL) {
                    self.share_base(inst, operand);
                }
            }
        }
        self.write(inst);
    }

    /// An address as an offset from an earlier one. If there is none, this one is entered.
    #[inline(never)]
    fn beside_neighbour(&mut self, address: Value) -> Option<(Value, u64)> {
        let mut sum = Sum { is_small: self.is_in_small_space(address), ..Sum::default() };
        self.add_term(&mut sum, address, Extension::None, 1, MAX_DEPTH);
        // With fewer terms, equal bases are merged anyway.
        if sum.terms.len() < 2 {
            return None;
        }
        sum.terms.sort_unstable();
        let (hash, block) = (FxBuildHasher.hash_one(&sum.terms[..]) as u32, self.at.block);
        let neighbours = &mut self.scratch.neighbours;
        let Some(known) = neighbours.find_mut(spread(hash), |it| it.hash == hash && it.sum.terms == sum.terms) else {
            neighbours.insert_unique(spread(hash), Neighbour { hash, sum, address, block }, |it| spread(it.hash));
            return None;
        };
        let distance = sum.constant.wrapping_sub(known.sum.constant);
        // An offset from null has no term that tells its space.
        let is_near = distance.unsigned_abs() < MAX_DISTANCE && self.at.ty(known.address) == self.at.ty(address);
        if is_near && self.flow.dominators.dominates(known.block, block) {
            let earlier = known.address;
            let (base, offset) = self.base_and_offset(earlier);
            return Some((base, offset.wrapping_add(distance as u64)));
        }
        *known = Neighbour { hash, sum, address, block };
        None
    }

    fn is_in_small_space(&self, address: Value) -> bool {
        let step =
            |&pointer: &Value| self.parts(pointer).filter(|(op, ..)| *op == Op::PtrAdd).map(|(_, _, [base, _])| base);
        let root = std::iter::successors(Some(address), step).take(MAX_DEPTH as usize).last().unwrap_or(address);
        let space =
            if let Def::Address(base, _) = self.at.def(root) { self.env.home(base) } else { self.at.ty(root).space() };
        matches!(space, Space::SHARED | Space::LOCAL | Space::CONST)
    }

    /// How to treat what lies under an extension to 64 bits.
    fn extension_of(&self, op: Op, flags: Flags, narrow: Value, is_small: bool) -> Extension {
        let is_signed = op == Op::SExt || flags.has(Flags::NNEG);
        match is_signed {
            _ if self.at.ty(narrow) == Type::I32 && (is_small || is_signed && self.env.assumes_no_wrap()) => {
                Extension::Low
            }
            true => Extension::Sign,
            false => Extension::Zero,
        }
    }

    fn add_term(&self, sum: &mut Sum, value: Value, extension: Extension, scale: i64, depth: u32) {
        if let Some(constant) = self.widened_constant(value, extension) {
            sum.constant = sum.constant.wrapping_add(constant.wrapping_mul(scale));
            return;
        }
        let inst = self.at.producer(value).filter(|_| depth > 0 && sum.terms.len() < MAX_TERMS - 1);
        let is_small = sum.is_small;
        let mut add = |part: Value, extension: Extension, factor: i64| {
            self.add_term(sum, part, extension, scale.wrapping_mul(factor), depth - 1)
        };
        let is_wide = extension == Extension::None && self.at.ty(value).bits() == 64;
        match inst.map(|inst| (self.at.op(inst), self.at.flags(inst), self.at.args(inst))) {
            Some((Op::PtrAdd, _, &[a, b])) if is_wide => {
                return [a, b].into_iter().for_each(|part| add(part, extension, 1));
            }
            Some((op @ (Op::SExt | Op::ZExt), flags, &[narrow])) if is_wide => {
                return add(narrow, self.extension_of(op, flags, narrow, is_small), 1);
            }
            Some((_, _, &[_, b])) => match (self.distributive(value, extension), self.widened_constant(b, extension)) {
                (Some((Op::Add, parts)), _) => return parts.into_iter().for_each(|part| add(part, extension, 1)),
                (Some((Op::Sub, [a, b])), _) => {
                    return [(a, 1), (b, -1)].into_iter().for_each(|(part, sign)| add(part, extension, sign));
                }
                (Some((Op::Mul, [a, _])), Some(factor)) => return add(a, extension, factor),
                (Some((Op::Shl, [a, _])), Some(amount @ 0..31)) => return add(a, extension, 1 << amount),
                _ => {}
            },
            _ => {}
        }
        sum.terms.push((value, extension, scale));
    }
}
