//! The little metadata that changes PTX: NVVM's annotations, module flags, a few hints on instructions, and lines.
//!
//! Nothing is decoded until it is asked for, so the bulk of debug information is only stepped over.

use std::borrow::Cow;

use ptx_ir::fault::{Pos, Result};
use ptx_ir::*;

use super::alias_tags::{self, Tag, Tags};
use super::attributes::bounds;
use super::builder::Builder;
use super::debug::{self, Lines};
use super::limits;

/// A node, in its reader's own terms.
pub(super) type Node = u32;

pub(super) enum Operand<'a> {
    Int(u64),
    String(Cow<'a, [u8]>),
    Symbol(Symbol),
    Node(Node),
    Other,
}

impl Operand<'_> {
    pub fn number(&self) -> Option<u64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    pub fn node(&self) -> Option<Node> {
        if let Self::Node(node) = *self { Some(node) } else { None }
    }

    pub fn of(func: &Function, constant: Value) -> Self {
        match func.def(constant) {
            Def::Bits(bits) if func.ty(constant).is_int() => Self::Int(bits),
            _ => func.symbol_at(constant).map_or(Self::Other, Self::Symbol),
        }
    }
}

/// The kinds of attachment that matter, other than `!dbg`.
#[derive(Clone, Copy)]
pub(super) enum Attachment {
    InvariantLoad,
    Loop,
    CallAlign,
    Alias(Tag),
}

impl Attachment {
    pub fn named(name: &[u8]) -> Option<Self> {
        match name {
            b"invariant.load" => Some(Self::InvariantLoad),
            b"llvm.loop" => Some(Self::Loop),
            b"callalign" => Some(Self::CallAlign),
            b"tbaa" => Some(Self::Alias(Tag::Type)),
            b"alias.scope" => Some(Self::Alias(Tag::Scopes)),
            b"noalias" => Some(Self::Alias(Tag::ApartFrom)),
            _ => None,
        }
    }
}

/// A reader that can decode nodes.
pub(super) trait Nodes<'a> {
    /// The operands of a tuple; any other node has none.
    fn operands(&mut self, node: Node) -> Result<Vec<Operand<'a>>>;

    /// The fields of a node of debug information; any other node has none.
    fn record(&mut self, node: Node) -> Result<debug::Record<'a>>;

    /// The variables of the module that have a `!dbg`.
    fn take_described_variables(&mut self) -> Vec<(Symbol, Node)>;

    fn parts(&mut self) -> (&mut Module, &mut Builder, &mut Lines);

    fn tags(&mut self) -> (&mut Module, &mut Function, &mut Tags);
}

/// Whether [`apply_named`] has any use for the named metadata of this name.
pub(super) fn is_meaningful(name: &[u8]) -> bool {
    matches!(name, b"nvvm.annotations" | b"llvm.module.flags" | b"llvm.dbg.cu" | b"llvm.ident")
}

/// Applies the named metadata `!name = !{nodes}`, once all symbols are declared.
pub(super) fn apply_named<'a>(reader: &mut impl Nodes<'a>, name: &[u8], nodes: &[Node], pos: Pos) -> Result<()> {
    for &node in nodes {
        match name {
            b"nvvm.annotations" => {
                let operands = reader.operands(node)?;
                let [Operand::Symbol(symbol), pairs @ ..] = &operands[..] else { continue };
                for pair in pairs.chunks_exact(2) {
                    let Operand::String(key) = &pair[0] else { continue };
                    for value in numbers(reader, &pair[1])? {
                        annotate(reader.parts().0, *symbol, key, value, pos)?;
                    }
                }
            }
            b"llvm.module.flags" => match &reader.operands(node)?[..] {
                [_, Operand::String(key), Operand::Int(value)] if **key == *b"nvvm-reflect-ftz" => {
                    reader.parts().0.reflect_ftz = Some(*value as u32);
                }
                [_, Operand::String(key), Operand::Int(value)] if **key == *b"nvvm-reflect-prec-sqrt" => {
                    reader.parts().0.reflect_prec_sqrt = Some(*value as u32);
                }
                _ => {}
            },
            b"llvm.dbg.cu" => debug::unit(reader, node, pos)?,
            b"llvm.ident" => match &reader.operands(node)?[..] {
                [Operand::String(text), ..] if **text != *LIBDEVICE_MARK => {
                    let (module, version) = (reader.parts().0, clang_version(text));
                    module.clang_version = module.clang_version.max(version);
                    module.has_other_producer |= version.is_none();
                }
                _ => {}
            },
            _ => break,
        }
    }
    Ok(())
}

/// Any module into which libdevice has been linked has this, whatever made the rest.
const LIBDEVICE_MARK: &[u8] = b"clang version 3.8.0 (tags/RELEASE_380/final)";

fn clang_version(text: &[u8]) -> Option<u32> {
    str::from_utf8(text).ok()?.split_once("clang version ")?.1.split('.').next()?.parse().ok()
}

/// A number, or those in a tuple.
fn numbers<'a>(reader: &mut impl Nodes<'a>, operand: &Operand) -> Result<Vec<u32>> {
    let number = |operand: &Operand| operand.number().map(|value| value as u32);
    Ok(match *operand {
        Operand::Node(node) => reader.operands(node)?.iter().filter_map(number).collect(),
        _ => number(operand).into_iter().collect(),
    })
}

fn annotate(module: &mut Module, symbol: Symbol, key: &[u8], value: u32, pos: Pos) -> Result<()> {
    match &mut module.symbols[symbol].kind {
        SymbolKind::Variable(variable) => match key {
            b"managed" => variable.managed = value != 0,
            b"texture" => variable.handle = Some(Handle::Texture),
            b"surface" => variable.handle = Some(Handle::Surface),
            b"sampler" => variable.handle = Some(Handle::Sampler),
            _ => {}
        },
        SymbolKind::Function(declaration) => {
            if annotate_function(&mut declaration.attributes, key, value) {
                return Ok(());
            }
            let old = declaration.signature;
            let mut signature = module.signature(old).clone();
            annotate_signature(&mut signature, key, value, pos)?;
            let new = module.intern_signature(&signature);
            if let SymbolKind::Function(declaration) = &mut module.symbols[symbol].kind {
                declaration.signature = new;
            }
        }
        SymbolKind::Alias(..) => {}
    }
    Ok(())
}

/// Returns whether the key is about the function as a whole.
fn annotate_function(attributes: &mut Attributes, key: &[u8], value: u32) -> bool {
    let set_axis = |sizes: &mut Vec<u32>| {
        let axis = usize::from(key[key.len() - 1] - b'x');
        sizes.resize(sizes.len().max(axis + 1), 1);
        sizes[axis] = value;
    };
    match key {
        b"kernel" => attributes.kernel |= value != 0,
        b"maxntidx" | b"maxntidy" | b"maxntidz" => set_axis(&mut bounds(attributes).max_threads),
        b"reqntidx" | b"reqntidy" | b"reqntidz" => set_axis(&mut bounds(attributes).required_threads),
        b"cluster_dim_x" | b"cluster_dim_y" | b"cluster_dim_z" => set_axis(&mut bounds(attributes).cluster),
        b"minctasm" => bounds(attributes).min_blocks = Some(value),
        b"maxnreg" => bounds(attributes).max_registers = Some(value),
        b"maxclusterrank" | b"cluster_max_blocks" => bounds(attributes).max_cluster_rank = Some(value),
        _ => return false,
    }
    true
}

fn annotate_signature(signature: &mut SignatureData, key: &[u8], value: u32, pos: Pos) -> Result<()> {
    // `grid_constant` counts parameters from 1, images from 0.
    let index = if key == b"grid_constant" { value.wrapping_sub(1) } else { value };
    match (key, signature.params.get_mut(index as usize)) {
        (b"align", _) => set_stack_align(signature, value, pos)?,
        (b"grid_constant", Some(param)) => param.grid_constant = true,
        (b"rdoimage", Some(param)) => param.handle = Some(Handle::Texture),
        (b"wroimage" | b"rdwrimage", Some(param)) => param.handle = Some(Handle::Surface),
        (b"sampler", Some(param)) => param.handle = Some(Handle::Sampler),
        _ => {}
    }
    Ok(())
}

/// The upper half of `packed` is 0 for the result or counts parameters from 1; the lower half is the alignment.
fn set_stack_align(signature: &mut SignatureData, packed: u32, pos: Pos) -> Result<()> {
    let mut all = std::iter::once(&mut signature.result).chain(&mut signature.params);
    if let Some(param) = all.nth((packed >> 16) as usize) {
        param.stack_align = Some(limits::align((packed & 0xffff).into(), pos)?);
    }
    Ok(())
}

pub(super) fn attach<'a>(reader: &mut impl Nodes<'a>, inst: Inst, kind: Attachment, node: Node) -> Result<()> {
    match (kind, reader.parts().1.func.op(inst)) {
        (Attachment::InvariantLoad, Op::Load(access)) if access.is_plain() => {
            reader.parts().1.func.set_op(inst, Op::Load(Access { kind: AccessKind::Invariant, ..access }));
        }
        (Attachment::Loop, op) if op.is_terminator() => {
            reader.parts().1.func.insts[inst].flags = Flags::unrolling(unroll_hint(reader, node)?);
        }
        (Attachment::Alias(tag), _) => alias_tags::attach(reader, inst, tag, node)?,
        (Attachment::CallAlign, Op::Call(signature)) => {
            let entries = numbers(reader, &Operand::Node(node))?;
            let (module, builder, _) = reader.parts();
            let mut signature = module.signature(signature).clone();
            for packed in entries {
                set_stack_align(&mut signature, packed, builder.func.pos(inst))?;
            }
            builder.func.set_op(inst, Op::Call(module.intern_signature(&signature)));
        }
        _ => {}
    }
    Ok(())
}

fn unroll_hint<'a>(reader: &mut impl Nodes<'a>, loop_id: Node) -> Result<Unroll> {
    let mut found = Unroll::Auto;
    for operand in reader.operands(loop_id)? {
        let Operand::Node(hint) = operand else { continue };
        let words = if hint == loop_id { Vec::new() } else { reader.operands(hint)? };
        let [Operand::String(name), rest @ ..] = &words[..] else { continue };
        found = match (name.strip_prefix(b"llvm.loop.unroll."), rest) {
            (Some(b"disable"), []) => return Ok(Unroll::Never),
            (Some(b"enable" | b"full"), []) => Unroll::Fully,
            (Some(b"count"), &[Operand::Int(count)]) => Unroll::By(count.try_into().unwrap_or(u32::MAX)),
            _ => found,
        };
    }
    Ok(found)
}
