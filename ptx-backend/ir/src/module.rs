//! What the functions of a module share: symbols, signatures, inline assembly and line tables.

use rustc_hash::FxHashMap;

use super::{AliasClasses, Align, Function, Space, Table, Type, Types, entity};
use crate::debug::{DebugInfo, Entry, Line, LineData};
use crate::fault::Pos;

entity!(
    /// A function, a variable or an alias.
    Symbol
);
entity!(
    /// An interned [`SignatureData`].
    Signature
);
entity!(
    /// A piece of inline assembly.
    Asm
);

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub types: Types,
    pub alias_classes: AliasClasses,
    pub symbols: Table<Symbol, SymbolData>,
    /// The bodies. The driver takes them out, to change them while it reads the rest.
    pub functions: Vec<Function>,
    pub asms: Table<Asm, InlineAsm>,
    /// `module asm`, a line for each piece.
    pub module_asm: String,
    /// `None` where debug information names no line.
    pub lines: Table<Line, Option<LineData>>,
    /// The paths that `lines` refer to.
    pub files: Vec<String>,
    pub debug: DebugInfo,
    /// From `llvm.global_ctors` and `llvm.global_dtors`: the priority and the function.
    pub constructors: Vec<(u32, Symbol)>,
    pub destructors: Vec<(u32, Symbol)>,
    /// The `target triple`, if there is one, and where it stands.
    pub triple: Option<(String, Pos)>,
    /// The module flags `nvvm-reflect-ftz` and `nvvm-reflect-prec-sqrt`.
    pub reflect_ftz: Option<u32>,
    pub reflect_prec_sqrt: Option<u32>,
    /// Found by lowering: whether an atomic operation may get the address of a caller's stack.
    pub leaks_stack_addresses: bool,
    /// The major version of the newest clang that `!llvm.ident` names, libdevice's mark aside.
    pub clang_version: Option<u32>,
    /// Whether `!llvm.ident` names any other front end.
    pub has_other_producer: bool,
    /// Whether an internal function goes even if the input never used it.
    pub drops_unused_functions: bool,
    /// Where an input lists a compile unit that asks for full debug information.
    pub full_debug: Option<Pos>,
    signatures: Table<Signature, SignatureData>,
    interned_signatures: FxHashMap<SignatureData, Signature>,
    interned_asms: FxHashMap<InlineAsm, Asm>,
}

impl Module {
    pub fn intern_signature(&mut self, data: &SignatureData) -> Signature {
        if let Some(&known) = self.interned_signatures.get(data) {
            return known;
        }
        let signature = self.signatures.push(data.clone());
        self.interned_signatures.insert(data.clone(), signature);
        signature
    }

    /// Unrolled code repeats a few pieces thousands of times.
    pub fn intern_asm(&mut self, data: InlineAsm) -> Asm {
        *self.interned_asms.entry(data).or_insert_with_key(|data| self.asms.push(data.clone()))
    }

    pub fn signature(&self, signature: Signature) -> &SignatureData {
        &self.signatures[signature]
    }

    /// Changes every signature in place. Two that become equal keep their own ids.
    pub fn edit_signatures(&mut self, edit: impl FnMut(&mut SignatureData)) {
        self.signatures.iter_mut().for_each(edit);
        self.interned_signatures = self.signatures.entries().map(|(id, data)| (data.clone(), id)).collect();
    }

    pub fn signatures(&self) -> &[SignatureData] {
        &self.signatures
    }

    /// The declaration of a symbol that is a function.
    pub fn declaration(&self, symbol: Symbol) -> Option<&Declaration> {
        match &self.symbols[symbol].kind {
            SymbolKind::Function(declaration) => Some(declaration),
            _ => None,
        }
    }

    /// The symbols whose addresses are in the initialisers of variables, with repeats.
    pub fn held_symbols(&self) -> impl Iterator<Item = Symbol> {
        let initializers = self.symbols.keys().filter_map(|symbol| self.variable(symbol)?.initializer.as_ref());
        initializers.flat_map(|it| &it.relocations).map(|relocation| relocation.symbol)
    }

    /// Whether it is a kernel whose body this module is to have.
    pub fn is_own_kernel(&self, symbol: Symbol) -> bool {
        let data = &self.symbols[symbol];
        data.defined
            && data.linkage != Linkage::AvailableExternally
            && self.declaration(symbol).is_some_and(|it| it.attributes.kernel)
    }

    /// The space of the symbol's address in the input.
    #[inline]
    pub fn written_space(&self, symbol: Symbol) -> Space {
        if self.variable(symbol).is_some_and(|it| it.was_generic) { Space::GENERIC } else { self.symbols[symbol].space }
    }

    pub fn variable(&self, symbol: Symbol) -> Option<&Variable> {
        match &self.symbols[symbol].kind {
            SymbolKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SymbolData {
    /// As in the IR, so any bytes; empty for a numbered symbol.
    pub name: Box<[u8]>,
    pub linkage: Linkage,
    /// Whether this module has its body or its initialiser.
    pub defined: bool,
    /// Listed in `llvm.used` or `llvm.compiler.used`: it stays though nothing refers to it.
    pub retained: bool,
    pub space: Space,
    pub pos: Pos,
    pub kind: SymbolKind,
}

impl SymbolData {
    pub fn is_intrinsic(&self) -> bool {
        self.name.starts_with(b"llvm.") && !matches!(self.kind, SymbolKind::Variable(_))
    }

    /// The name, for messages.
    pub fn display_name(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.name)
    }
}

#[derive(Clone, Debug)]
pub enum SymbolKind {
    Function(Declaration),
    Variable(Variable),
    /// Another name for a byte offset from a symbol.
    Alias(Symbol, i64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    #[default]
    External,
    /// `internal` and `private`.
    Internal,
    /// `weak` and `extern_weak`: the linker may choose a definition that differs.
    Weak,
    WeakOdr,
    /// As `Weak`, and it may be dropped when unused.
    LinkOnce,
    LinkOnceOdr,
    Common,
    /// The body is for inlining only; the definition is elsewhere.
    AvailableExternally,
}

impl Linkage {
    /// Whether no other module counts on this one for the definition.
    pub fn may_be_dropped(self) -> bool {
        matches!(self, Self::Internal | Self::LinkOnce | Self::LinkOnceOdr | Self::AvailableExternally)
    }

    /// Whether the linker may choose another definition that means something else.
    pub fn is_replaceable(self) -> bool {
        matches!(self, Self::Weak | Self::LinkOnce | Self::Common)
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub signature: Signature,
    pub attributes: Attributes,
}

/// What the calling convention, the attributes and `!nvvm.annotations` say of a function.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub kernel: bool,
    pub no_inline: bool,
    /// What a call does to memory, once the optimiser has found that out.
    pub effect: Option<crate::Effect>,
    /// Likewise, a bit for each value among its parameters that is a pointer which a call only loads from.
    pub only_read_params: u32,
    /// Likewise, whether a call whose results are unused may be left out.
    pub is_idle: bool,
    /// None of its own loops goes on for ever without an effect.
    pub must_progress: bool,
    pub always_inline: bool,
    pub opt_none: bool,
    pub no_return: bool,
    /// `denormal-fp-math-f32` is `preserve-sign`, or `nvptx-f32ftz` is set.
    pub flush_f32: bool,
    /// `unsafe-fp-math`.
    pub unsafe_math: bool,
    /// `null_pointer_is_valid`. Only the readers of bodies ask.
    pub null_is_valid: bool,
    pub bounds: Option<Box<LaunchBounds>>,
}

/// Each list is empty, or gives x and perhaps y and z.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LaunchBounds {
    pub max_threads: Vec<u32>,
    pub required_threads: Vec<u32>,
    pub cluster: Vec<u32>,
    pub min_blocks: Option<u32>,
    pub max_registers: Option<u32>,
    pub max_cluster_rank: Option<u32>,
    pub blocks_are_clusters: bool,
}

/// The types of a function or of a call, with the attributes that say how each is passed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SignatureData {
    pub result: Param,
    /// For a call of a variadic function, the extra arguments too.
    pub params: Vec<Param>,
    /// For a variadic function, or a call of one: how many parameters are fixed.
    pub variadic_after: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Param {
    pub ty: Type,
    /// `byval`: the pointer stands for a copy of a value of this type.
    pub by_value: Option<Type>,
    /// `align`: of what a pointer points to.
    pub align: Option<Align>,
    /// `alignstack`, the annotation `align` or `!callalign`: of the parameter itself.
    pub stack_align: Option<Align>,
    pub sign_extend: bool,
    pub zero_extend: bool,
    pub no_alias: bool,
    /// `readonly` or `readnone`.
    pub read_only: bool,
    pub grid_constant: bool,
    /// An OpenCL image or sampler, by its annotation.
    pub handle: Option<Handle>,
}

impl Param {
    pub fn of(ty: Type) -> Self {
        Self { ty, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Texture,
    Surface,
    Sampler,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub ty: Type,
    pub align: Align,
    pub constant: bool,
    pub externally_initialized: bool,
    pub managed: bool,
    /// The input put it in no space, and it has been given the global one.
    pub was_generic: bool,
    pub handle: Option<Handle>,
    /// For a debugger.
    pub described_by: Option<Entry>,
    /// `None` for a declaration and for `undef`.
    pub initializer: Option<Initializer>,
}

/// A constant flattened to bytes and addresses; whatever neither covers is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Initializer {
    /// Offsets and the bytes there, in order and without overlap.
    pub runs: Vec<(u64, Vec<u8>)>,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u64,
    /// How many of the address's low bytes are stored.
    pub bytes: u8,
    pub symbol: Symbol,
    pub addend: i64,
    /// The space that the stored pointer has: generic, or the symbol's own.
    pub space: Space,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// With LLVM's `$0`, `${0:x}` and `$$`.
    pub template: String,
    pub constraints: String,
    pub side_effects: bool,
    pub convergent: bool,
}
