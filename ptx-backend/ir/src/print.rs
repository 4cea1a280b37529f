//! Shows the IR to people and to tests. [`read`] takes it back, once it is lowered.
//!
//! Values and blocks are numbered in the order of the layout, so equal functions print alike however they were built.

use std::fmt::Write;

use super::*;

/// The symbols of a module, then its functions.
pub fn module(module: &Module) -> String {
    let symbols = module.symbols.keys().map(|id| symbol(module, id) + "\n");
    symbols.chain(module.functions.iter().map(|func| function(module, func))).collect()
}

pub fn function(module: &Module, func: &Function) -> String {
    let printer = Printer::numbering(module, func);
    let params = list(func.params.iter().map(|&param| printer.definition(param)));
    let mut out = format!("function {}({params}) {{\n", symbol_name(module, func.symbol));
    for (slot, data) in func.slots.entries() {
        _ = writeln!(out, "  slot{}: {} bytes, align {}", slot.index(), data.size, data.align.bytes());
    }
    for (number, bytes) in func.tables.iter().enumerate() {
        _ = writeln!(out, "  table({number}): {}", list(bytes.iter().map(u8::to_string)));
    }
    for &block in &func.layout {
        _ = writeln!(out, "{}:", printer.block(block));
        func.insts_of(block).for_each(|inst| _ = writeln!(out, "  {}", printer.inst(inst)));
    }
    out + "}\n"
}

/// A constant, for a message.
pub fn constant(module: &Module, func: &Function, value: Value) -> String {
    Printer { module, func, values: Table::default(), blocks: Table::default() }.value(value)
}

/// What LLVM calls an operation, where it has it.
pub fn name(op: Op) -> String {
    op.name().into()
}

pub(crate) fn lower_case(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// The words whose condition holds, each after a space.
fn words<'w>(words: impl IntoIterator<Item = (bool, &'w str)>) -> String {
    words.into_iter().filter(|word| word.0).flat_map(|word| [" ", word.1]).collect()
}

/// Whether a name with this byte needs no quotes.
pub(crate) fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)
}

fn symbol_name(module: &Module, symbol: Symbol) -> String {
    match &*module.symbols[symbol].name {
        [] => format!("@{}", symbol.index()),
        name if name.iter().copied().all(is_letter) => format!("@{}", name.escape_ascii()),
        name => format!("@\"{}\"", name.escape_ascii()),
    }
}

fn plus(offset: i64) -> String {
    if offset == 0 { String::new() } else { format!("{offset:+}") }
}

/// All that is known of a symbol, on one line.
pub fn symbol(module: &Module, symbol: Symbol) -> String {
    let data = &module.symbols[symbol];
    let (linkage, space) = (lower_case(data.linkage), format!("addrspace({})", data.space.0));
    let head = words([
        (data.linkage != Linkage::External, &*linkage),
        (!data.defined, "declared"),
        (data.retained, "retained"),
        (data.space != Space::GENERIC, &space),
    ]);
    let tail = match &data.kind {
        SymbolKind::Function(it) => signature(module, module.signature(it.signature)) + &attributes(&it.attributes),
        SymbolKind::Variable(it) => variable(module, it),
        &SymbolKind::Alias(target, offset) => format!("alias {}{}", symbol_name(module, target), plus(offset)),
    };
    format!("{}:{head} {tail}", symbol_name(module, symbol))
}

fn variable(module: &Module, variable: &Variable) -> String {
    let mut out = format!("{} align {}", module.types.name(variable.ty), variable.align.bytes());
    out += &words([
        (variable.constant, "constant"),
        (variable.externally_initialized, "externally_initialized"),
        (variable.managed, "managed"),
    ]);
    out.extend(variable.handle.map(|handle| format!(" {}", lower_case(handle))));
    if let Some(Initializer { runs, relocations }) = &variable.initializer {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
        let runs = runs.iter().map(|(offset, bytes)| format!("{offset}: {}", hex(bytes)));
        let relocations = relocations.iter().map(|&Relocation { offset, bytes, symbol, addend, space }| {
            format!("{offset}: {bytes} bytes of {} {}{}", Type::ptr(space), symbol_name(module, symbol), plus(addend))
        });
        _ = write!(out, " = {{{}}}", list(runs.chain(relocations)));
    }
    out
}

fn attributes(attributes: &Attributes) -> String {
    let mut out = words([
        (attributes.kernel, "kernel"),
        (attributes.no_inline, "noinline"),
        (attributes.always_inline, "alwaysinline"),
        (attributes.opt_none, "optnone"),
        (attributes.no_return, "noreturn"),
        (attributes.must_progress, "mustprogress"),
        (attributes.flush_f32, "ftz"),
        (attributes.unsafe_math, "unsafe-math"),
    ]);
    if let Some(bounds) = &attributes.bounds {
        let lists = [
            ("maxntid", &*bounds.max_threads),
            ("reqntid", &bounds.required_threads),
            ("cluster", &bounds.cluster),
            ("minctasm", bounds.min_blocks.as_slice()),
            ("maxnreg", bounds.max_registers.as_slice()),
            ("maxclusterrank", bounds.max_cluster_rank.as_slice()),
        ];
        out.extend(lists.iter().filter(|it| !it.1.is_empty()).map(|(name, values)| format!(" {name}{values:?}")));
        out += &words([(bounds.blocks_are_clusters, "blocksareclusters")]);
    }
    out
}

fn signature(module: &Module, signature: &SignatureData) -> String {
    let mut params: Vec<String> = signature.params.iter().map(|it| param(module, it)).collect();
    if let Some(fixed) = signature.variadic_after {
        params.insert(params.len().min(fixed as usize), "...".into());
    }
    format!("({}) -> {}", params.join(", "), param(module, &signature.result))
}

fn param(module: &Module, param: &Param) -> String {
    let mut out = module.types.name(param.ty);
    out.extend(param.by_value.map(|ty| format!(" byval({})", module.types.name(ty))));
    out.extend(param.align.map(|align| format!(" align {}", align.bytes())));
    out.extend(param.stack_align.map(|align| format!(" alignstack {}", align.bytes())));
    out.extend(param.handle.map(|handle| format!(" {}", lower_case(handle))));
    out + &words([
        (param.sign_extend, "signext"),
        (param.zero_extend, "zeroext"),
        (param.no_alias, "noalias"),
        (param.read_only, "readonly"),
        (param.grid_constant, "grid_constant"),
    ])
}

fn access(access: Access) -> String {
    let atomic = format!("{} {}", lower_case(access.ordering), lower_case(access.scope));
    let narrow = format!("{}{}", if access.signed { 's' } else { 'u' }, access.narrow_bits);
    let details = words([
        (access.kind != AccessKind::Ordinary, &*lower_case(access.kind)),
        (access.ordering != Ordering::NotAtomic, &atomic),
        (access.narrow_bits != 0, &narrow),
    ]);
    format!("align {}{details}", access.align.bytes())
}

fn flags(flags: Flags) -> String {
    match flags.unroll() {
        Unroll::Fully => return " unroll".into(),
        Unroll::By(copies) => return format!(" unroll{copies}"),
        Unroll::Auto | Unroll::Never => {}
    }
    let mut left = flags;
    words(Flags::NAMES.map(|(flag, name)| {
        let has = left.has(flag);
        left = if has { left.without(flag) } else { left };
        (has, name)
    }))
}

struct Printer<'p> {
    module: &'p Module,
    func: &'p Function,
    values: Table<Value, Option<usize>>,
    blocks: Table<Block, Option<usize>>,
}

impl<'p> Printer<'p> {
    fn numbering(module: &'p Module, func: &'p Function) -> Self {
        let (mut values, mut blocks) =
            (Table::filled(func.value_count(), None), Table::filled(func.block_count(), None));
        let defined = func.params.iter().copied().chain(func.all_insts().flat_map(|inst| func.results(inst)));
        defined.enumerate().for_each(|(number, value)| values[value] = Some(number));
        func.layout.iter().enumerate().for_each(|(number, &block)| blocks[block] = Some(number));
        Self { module, func, values, blocks }
    }

    fn block(&self, block: Block) -> String {
        self.blocks.get(block).copied().flatten().map_or_else(|| format!("<dead {block:?}>"), |it| format!("b{it}"))
    }

    fn register(&self, value: Value) -> String {
        self.values.get(value).copied().flatten().map_or_else(|| format!("<dead {value:?}>"), |it| format!("v{it}"))
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.register(value), self.type_name(self.func.ty(value)))
    }

    fn type_name(&self, ty: Type) -> String {
        self.module.types.name(ty) + if ty.is_short_ptr() && !ty.is_vector() { " short" } else { "" }
    }

    /// A register, or a constant after its type.
    fn value(&self, value: Value) -> String {
        let (func, value) = (self.func, self.func.resolve(value));
        let ty = func.ty(value);
        let text = match func.def(value) {
            _ if let Some(word) = func.word_of(value) => return format!("!{word:?}"),
            Def::Bits(bits) if ty == Type::I1 => return (bits == 1).to_string(),
            Def::Bits(bits) if ty == Type::F32 && !f32::from_bits(bits as u32).is_nan() => {
                format!("{:?}", f32::from_bits(bits as u32))
            }
            Def::Bits(bits) if ty == Type::F64 && !f64::from_bits(bits).is_nan() => {
                format!("{:?}", f64::from_bits(bits))
            }
            Def::Bits(bits) if ty.is_float() || ty.is_vector() => format!("{bits:#x}"),
            Def::Bits(_) => func.signed(value).unwrap_or(0).to_string(),
            Def::Wide(words) => func.words(words).iter().rfold("0x".into(), |out, word| format!("{out}{word:016x}")),
            Def::Address(base, offset) => {
                let base = match base {
                    Base::Symbol(symbol) => symbol_name(self.module, symbol),
                    Base::Slot(slot) => lower_case(slot),
                    _ => lower_case(base),
                };
                if ty == Type::PTR {
                    return base + &plus(offset);
                }
                base + &plus(offset)
            }
            Def::Undef => "undef".into(),
            Def::Zero => "zero".into(),
            Def::Compound(members) => {
                return format!("{{{}}}", list(func.members(members).iter().map(|&it| self.value(it))));
            }
            _ => return self.register(value),
        };
        format!("{} {text}", self.type_name(ty))
    }

    /// What an operation holds beside its operands.
    fn payload(&self, op: Op) -> Option<String> {
        Some(match op {
            Op::Rmw(rmw, it) => format!("{} {}", lower_case(rmw), access(it)),
            _ if let Some(it) = op.access() => access(it),
            Op::Alloca(align) | Op::MemSet(align) => format!("align {}", align.bytes()),
            Op::MemCopy(to, from) | Op::MemMove(to, from) => format!("align {}, {}", to.bytes(), from.bytes()),
            Op::Call(it) | Op::CallStart(it) => signature(self.module, self.module.signature(it)),
            Op::Asm(asm, effect) => {
                let asm = &self.module.asms[asm];
                let details = words([
                    (asm.side_effects, "sideeffect"),
                    (asm.convergent, "convergent"),
                    (effect == Effect::None, "pure"),
                ]);
                format!("{:?}, {:?}{details}", asm.template, asm.constraints)
            }
            _ => lower_case(op).split_once('(')?.1.strip_suffix(')')?.into(),
        })
    }

    fn inst(&self, inst: Inst) -> String {
        let (func, op) = (self.func, self.func.op(inst));
        let mut out = list(func.results(inst).map(|result| self.definition(result)));
        out += if out.is_empty() { "" } else { " = " };
        out += &name(op);
        out.extend(self.payload(op).map(|payload| format!("[{payload}]")));
        out += &flags(func.flags(inst));
        let args = func.args(inst).iter().map(|&arg| self.value(arg));
        let targets = func.targets(inst).iter().map(|&block| self.block(block));
        let operands = match op {
            Op::Phi => list(targets.zip(args).map(|(block, value)| format!("{block}: {value}"))),
            Op::Switch => list(args.zip(targets).map(|(value, block)| format!("{value} -> {block}"))),
            _ => list(args.chain(targets)),
        };
        out += &words([(!operands.is_empty(), &*operands)]);
        if let Some(at) = func.insts[inst].origin.line.and_then(|line| *self.module.lines.get(line)?) {
            _ = write!(out, " ; {}:{}:{}", self.module.files[at.file as usize].escape_debug(), at.line, at.column);
        }
        out
    }
}
