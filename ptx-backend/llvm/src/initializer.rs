//! Flattens the initialiser of a variable to runs of bytes and relocations.
//!
//! A reader walks structs and arrays itself, in order of offset, and hands over the scalars and vectors at the leaves.
//! Zeros are never stored, so they cost nothing.

use ptx_ir::fault::{Cause, Fault, Pos, Result, bail};
use ptx_ir::*;

/// A run goes on across this many zeros.
const MAX_GAP: u64 = 32;

#[derive(Default)]
pub(super) struct Flattener {
    flat: Initializer,
    /// The end of the last run, unless a relocation follows it.
    open_end: Option<u64>,
    /// Whether anything but `undef` was written.
    defined: bool,
}

impl Flattener {
    pub fn finish(self) -> Option<Initializer> {
        self.defined.then_some(self.flat)
    }

    pub fn bytes(&mut self, offset: u64, bytes: impl IntoIterator<Item = u8>) {
        self.defined = true;
        for (offset, byte) in (offset..).zip(bytes).filter(|&(_, byte)| byte != 0) {
            match (self.open_end.replace(offset + 1), self.flat.runs.last_mut()) {
                (Some(end), Some((start, run))) if offset - end <= MAX_GAP => {
                    run.resize((offset - *start) as usize, 0);
                    run.push(byte);
                }
                _ => self.flat.runs.push((offset, vec![byte])),
            }
        }
    }

    /// The first `len` bytes of `word`, whose others are zero.
    #[inline]
    pub fn word(&mut self, offset: u64, len: usize, word: u64) {
        match self.flat.runs.last_mut() {
            // What is usual in a table: the word continues the run.
            Some((_, run)) if self.open_end == Some(offset) && word != 0 => {
                let len = size_of::<u64>() - word.leading_zeros() as usize / 8;
                let end = run.len() + len;
                run.extend_from_slice(&word.to_le_bytes());
                run.truncate(end);
                self.open_end = Some(offset + len as u64);
            }
            _ => self.bytes(offset, word.to_le_bytes().into_iter().take(len)),
        }
    }

    /// A scalar, from words that have no bits beyond its width.
    pub fn words(&mut self, offset: u64, ty: Type, words: &[u64]) {
        self.bytes(offset, words.iter().flat_map(|word| word.to_le_bytes()).take(ty.bytes() as usize));
    }

    /// Any constant of `func`.
    pub fn value(&mut self, module: &Module, func: &Function, offset: u64, value: Value, pos: Pos) -> Result<()> {
        let ty = func.ty(value);
        match func.def(value) {
            Def::Undef => {}
            Def::Zero => self.defined = true,
            Def::Bits(bits) => self.words(offset, ty, &[bits]),
            Def::Wide(words) => self.words(offset, ty, func.words(words)),
            Def::Compound(lanes) if !ty.lane_bits().is_multiple_of(8) => {
                self.bytes(offset, pack(func, ty, func.members(lanes)).ok_or_else(|| not_constant(pos))?);
            }
            Def::Compound(members) => {
                for (index, &member) in (0..).zip(func.members(members)) {
                    let start = module.types.member(ty, index).map_or(index * u64::from(ty.lane().bytes()), |it| it.1);
                    self.value(module, func, offset + start, member, pos)?;
                }
            }
            _ if is_cast_of_null(func, value) => self.defined = true,
            _ => {
                let relocation = address(module, func, value).ok_or_else(|| not_constant(pos))?;
                self.flat.relocations.push(Relocation { offset, ..relocation });
                (self.open_end, self.defined) = (None, true);
            }
        }
        Ok(())
    }
}

fn not_constant(pos: Pos) -> Fault {
    Fault::new(pos, "this expression is not supported in an initialiser, which holds numbers and `symbol + offset`")
        .caused(Cause::Unsupported)
}

/// Only these two spaces agree on null. What it becomes in any other is known only on the GPU.
fn is_cast_of_null(func: &Function, value: Value) -> bool {
    let is_flat = |pointer: Value| matches!(func.ty(pointer).space(), Space::GENERIC | Space::GLOBAL);
    let cast = func.producer(value).filter(|&inst| func.op(inst) == Op::SpaceCast);
    cast.map(|inst| func.arg(inst, 0)).is_some_and(|from| func.bits(from) == Some(0) && is_flat(from) && is_flat(value))
}

/// Lanes that are not whole bytes lie bit to bit, the first in the least significant bits.
fn pack(func: &Function, ty: Type, lanes: &[Value]) -> Option<Vec<u8>> {
    let (mut bytes, width) = (vec![0; ty.bytes() as usize], ty.lane_bits() as usize);
    for (index, &lane) in lanes.iter().enumerate() {
        let words = match func.def(lane) {
            Def::Undef => continue,
            Def::Bits(bits) => &[bits],
            Def::Wide(words) => func.words(words),
            _ => return None,
        };
        for (from, to) in (0..width).zip(index * width..) {
            bytes[to / 8] |= ((words[from / 64] >> (from % 64) & 1) as u8) << (to % 8);
        }
    }
    Some(bytes)
}

/// Reads a constant expression as the low bytes of `symbol + addend`.
fn address(module: &Module, func: &Function, mut value: Value) -> Option<Relocation> {
    let (bits, mut addend, mut cast_to) = (func.ty(value).bits(), 0i64, None);
    while let Some(inst) = func.producer(value) {
        let mut args = (func.arg(inst, 0), func.args(inst).last().copied()?);
        if func.op(inst) == Op::Add && func.bits(args.0).is_some() {
            args = (args.1, args.0);
        }
        match func.op(inst) {
            _ if func.ty(value).is_vector() => return None,
            Op::Bitcast | Op::Trunc => {}
            // Only a whole address may be extended, and no sum may carry into the extension.
            Op::ZExt if is_whole_address(func, args.0) && addend == 0 => {}
            Op::SpaceCast => cast_to = cast_to.or(Some(func.ty(value).space())),
            Op::Add | Op::PtrAdd => addend = addend.wrapping_add(func.signed(args.1)?),
            Op::Sub => addend = addend.wrapping_sub(func.signed(args.1)?),
            _ => return None,
        }
        value = args.0;
    }
    let Def::Address(Base::Symbol(symbol), start) = func.def(value) else { return None };
    let space = cast_to.unwrap_or(func.ty(value).space());
    // A variable in the generic space lives in global memory.
    let own = Some(module.symbols[symbol].space).filter(|&own| own != Space::GENERIC).unwrap_or(Space::GLOBAL);
    let (bytes, addend) = ((bits.min(64) / 8) as u8, addend.wrapping_add(start));
    let storable = bits.is_multiple_of(8) && (space == Space::GENERIC || space == own);
    storable.then_some(Relocation { offset: 0, bytes, symbol, addend, space })
}

fn is_whole_address(func: &Function, bits: Value) -> bool {
    func.ty(bits).bits() == 64 || func.producer(bits).is_some_and(|inst| func.op(inst) == Op::Bitcast)
}

/// Makes `alias` another name for the constant `target`.
pub(super) fn define_alias(module: &mut Module, alias: Symbol, func: &Function, target: Value) -> Result<()> {
    let (target_ty, data) = (func.ty(target), &module.symbols[alias]);
    let Some(target) = address(module, func, target).filter(|_| target_ty == module.types.layout.pointer(data.space))
    else {
        bail!(data.pos, "an alias must stand for a symbol, or for an offset from one");
    };
    module.symbols[alias].kind = SymbolKind::Alias(target.symbol, target.addend);
    Ok(())
}

/// Whether a variable of this name is a message to the compiler, and so no symbol.
///
/// What clang embeds for a linker is a symbol, since `llvm.used` names it. PTX has no section for it, so it is not kept.
pub(super) fn is_reserved(name: &[u8]) -> bool {
    name.starts_with(b"llvm.") && !name.starts_with(b"llvm.embedded.") && name != b"llvm.cmdline"
}

/// Records in the module what such a variable says.
pub(super) fn apply_reserved(module: &mut Module, name: &[u8], ty: Type, flat: &Initializer) {
    match name {
        b"llvm.used" | b"llvm.compiler.used" => {
            for listed in &flat.relocations {
                let data = &mut module.symbols[listed.symbol];
                data.retained = !data.name.starts_with(b"llvm.");
            }
        }
        b"llvm.global_ctors" => module.constructors.extend(prioritised(&module.types, ty, flat)),
        b"llvm.global_dtors" => module.destructors.extend(prioritised(&module.types, ty, flat)),
        _ => {}
    }
}

/// The entries of an array of `{ i32 priority, ptr function, ptr data }`.
fn prioritised(types: &Types, ty: Type, flat: &Initializer) -> Vec<(u32, Symbol)> {
    const FUNCTION_OFFSET: u64 = 8;
    let stride = types.member(ty, 0).map_or(0, |(entry, _)| types.size(entry));
    let byte = |offset: u64| {
        let (start, run) = flat.runs[..flat.runs.partition_point(|run| run.0 <= offset)].last()?;
        run.get((offset - start) as usize).copied()
    };
    let priority = |entry: u64| u32::from_le_bytes([0, 1, 2, 3].map(|index| byte(entry + index).unwrap_or(0)));
    let functions = flat.relocations.iter().filter(|it| it.offset.checked_rem(stride) == Some(FUNCTION_OFFSET));
    functions.map(|function| (priority(function.offset - FUNCTION_OFFSET), function.symbol)).collect()
}
