//! Types, signatures, and the lines that describe symbols.

use super::Reader;
use crate::fault::{Result, bail};
use crate::*;

const HANDLES: [Handle; 3] = [Handle::Texture, Handle::Surface, Handle::Sampler];

impl Reader<'_> {
    /// Items with commas between them, up to and including `end`.
    pub(super) fn list<T>(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.text.eat(end) {
            if !items.is_empty() {
                self.text.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        self.type_within(Types::MAX_DEPTH)
    }

    fn type_within(&mut self, depth: u32) -> Result<Type> {
        let pos = self.text.pos();
        let Some(depth) = depth.checked_sub(1) else { bail!(pos, "this type is nested too deeply") };
        let shape = if self.text.eat("[") {
            let len = self.text.number()?;
            self.text.expect("x")?;
            let element = self.type_within(depth)?;
            self.text.expect("]")?;
            Shape::Array { element, len }
        } else if let Some(packed) =
            [true, false].into_iter().find(|&packed| self.text.eat(if packed { "<{" } else { "{" }))
        {
            let fields = self.list(if packed { "}>" } else { "}" }, |this| this.type_within(depth))?;
            Shape::Struct { fields: fields.into(), packed }
        } else {
            return self.scalar_or_vector();
        };
        let Some(ty) = self.module.types.intern(shape) else { bail!(pos, "this type is too large") };
        Ok(ty)
    }

    fn scalar_or_vector(&mut self) -> Result<Type> {
        if !self.text.eat("<") {
            return self.scalar();
        }
        let (pos, lanes) = (self.text.pos(), self.text.number()?);
        self.text.expect("x")?;
        let lane = self.scalar()?;
        if !(1..=Type::MAX_LANES).contains(&lanes) || !lane.is_sized() {
            bail!(pos, "there is no such vector");
        }
        self.text.expect(">").map(|()| lane.vector(lanes))
    }

    fn scalar(&mut self) -> Result<Type> {
        if self.text.eat_word("ptr") {
            let space = self.space()?;
            return Ok(if self.text.eat_word("short") { Type::short_ptr(space) } else { Type::ptr(space) });
        }
        let named = [Type::VOID, Type::OPAQUE, Type::F16, Type::BF16, Type::F32, Type::F64, Type::F128];
        let fault = self.text.expected("a type");
        let integer = self.text.numbered("i").filter(|bits| (1..=Type::MAX_BITS).contains(bits));
        integer.map(Type::int).or_else(|| self.text.one_of(&named)).ok_or(fault)
    }

    fn space(&mut self) -> Result<Space> {
        if !self.text.eat("addrspace(") {
            return Ok(Space::GENERIC);
        }
        let (pos, number) = (self.text.pos(), self.text.number()?);
        if number > Space::MAX.0 {
            bail!(pos, "there is no such address space");
        }
        self.text.expect(")").map(|()| Space(number))
    }

    pub(super) fn align(&mut self) -> Result<Align> {
        self.text.expect("align")?;
        self.text.number().map(Align::of)
    }

    pub(super) fn signature(&mut self) -> Result<Signature> {
        self.text.expect("(")?;
        let listed = self.list(")", |this| if this.text.eat("...") { Ok(None) } else { this.param().map(Some) })?;
        let variadic_after = listed.iter().position(Option::is_none).map(|fixed| fixed as u32);
        self.text.expect("->")?;
        let data =
            SignatureData { result: self.param()?, params: listed.into_iter().flatten().collect(), variadic_after };
        Ok(self.module.intern_signature(&data))
    }

    fn param(&mut self) -> Result<Param> {
        let mut param = Param::of(self.ty()?);
        if self.text.eat("byval(") {
            param.by_value = Some(self.ty()?);
            self.text.expect(")")?;
        }
        param.align = (self.text.peek_word() == "align").then(|| self.align()).transpose()?;
        param.stack_align = self.text.eat_word("alignstack").then(|| self.text.number().map(Align::of)).transpose()?;
        param.handle = self.text.one_of(&HANDLES);
        param.sign_extend = self.text.eat_word("signext");
        param.zero_extend = self.text.eat_word("zeroext");
        param.no_alias = self.text.eat_word("noalias");
        param.read_only = self.text.eat_word("readonly");
        param.grid_constant = self.text.eat_word("grid_constant");
        Ok(param)
    }

    /// Makes the symbol if this is its first mention; `space` is then its own, unless that is generic.
    pub(super) fn symbol(&mut self, space: Space) -> Result<Symbol> {
        let pos = self.text.pos();
        if !self.text.eat("@") {
            return Err(self.text.expected("a symbol, or `function`"));
        }
        let name = if self.text.sees("\"") { self.text.string()? } else { self.text.word().into() };
        Ok(*self.symbols.entry(name).or_insert_with_key(|name| {
            let symbol = self.module.symbols.push(SymbolData {
                name: name[..].into(),
                linkage: Linkage::External,
                defined: false,
                retained: false,
                space: if space == Space::GENERIC { Space::GLOBAL } else { space },
                pos,
                kind: SymbolKind::Variable(Variable { ty: Type::I8, ..Variable::default() }),
            });
            self.implied.push(symbol);
            symbol
        }))
    }

    /// Makes a symbol that has no line a function.
    pub(super) fn imply_function(&mut self, symbol: Symbol, signature: Signature) {
        if self.implied.contains(&symbol) {
            let data = &mut self.module.symbols[symbol];
            data.space = Space::GENERIC;
            data.kind = SymbolKind::Function(Declaration { signature, attributes: Attributes::default() });
        }
    }

    pub(super) fn symbol_line(&mut self) -> Result<()> {
        use Linkage::*;
        let symbol = self.symbol(Space::GENERIC)?;
        self.implied.retain(|&it| it != symbol);
        self.text.expect(":")?;
        let linkage = self.text.one_of(&[Internal, Weak, WeakOdr, LinkOnce, LinkOnceOdr, Common, AvailableExternally]);
        let (declared, retained) = (self.text.eat_word("declared"), self.text.eat_word("retained"));
        let space = self.space()?;
        let kind = if self.text.sees("(") {
            SymbolKind::Function(Declaration { signature: self.signature()?, attributes: self.attributes()? })
        } else {
            SymbolKind::Variable(self.variable()?)
        };
        let data = &mut self.module.symbols[symbol];
        *data = SymbolData {
            linkage: linkage.unwrap_or(External),
            defined: !declared,
            retained,
            space,
            kind,
            ..data.clone()
        };
        Ok(())
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = Attributes {
            kernel: self.text.eat_word("kernel"),
            no_inline: self.text.eat_word("noinline"),
            always_inline: self.text.eat_word("alwaysinline"),
            opt_none: self.text.eat_word("optnone"),
            no_return: self.text.eat_word("noreturn"),
            must_progress: self.text.eat_word("mustprogress"),
            flush_f32: self.text.eat_word("ftz"),
            unsafe_math: self.text.eat("unsafe-math"),
            ..Attributes::default()
        };
        let bounds = LaunchBounds {
            max_threads: self.bound("maxntid[")?,
            required_threads: self.bound("reqntid[")?,
            cluster: self.bound("cluster[")?,
            min_blocks: self.bound("minctasm[")?.pop(),
            max_registers: self.bound("maxnreg[")?.pop(),
            max_cluster_rank: self.bound("maxclusterrank[")?.pop(),
            blocks_are_clusters: self.text.eat_word("blocksareclusters"),
        };
        attributes.bounds = (bounds != LaunchBounds::default()).then(|| bounds.into());
        Ok(attributes)
    }

    fn bound(&mut self, start: &str) -> Result<Vec<u32>> {
        if self.text.eat(start) { self.list("]", |this| this.text.number()) } else { Ok(Vec::new()) }
    }

    fn variable(&mut self) -> Result<Variable> {
        let mut variable = Variable {
            was_generic: false,
            ty: self.ty()?,
            align: self.align()?,
            constant: self.text.eat_word("constant"),
            externally_initialized: self.text.eat_word("externally_initialized"),
            managed: self.text.eat_word("managed"),
            handle: self.text.one_of(&HANDLES),
            described_by: None,
            initializer: None,
        };
        if self.text.eat("= {") {
            let initializer = variable.initializer.insert(Initializer::default());
            self.list("}", |this| this.initial_part(initializer))?;
        }
        Ok(variable)
    }

    fn initial_part(&mut self, initializer: &mut Initializer) -> Result<()> {
        let offset = self.text.number()?;
        self.text.expect(":")?;
        let (fault, digits) = (self.text.expected("bytes in hexadecimal, or a count of them"), self.text.word());
        if self.text.eat("bytes of") {
            let (bytes, space) = (digits.parse().map_err(|_| fault)?, self.ty()?.space());
            let (symbol, addend) = (self.symbol(space)?, self.offset()?);
            initializer.relocations.push(Relocation { offset, bytes, symbol, addend, space });
        } else {
            let byte = |start: usize| u8::from_str_radix(digits.get(start..start + 2)?, 16).ok();
            let bytes: Option<Vec<u8>> = (0..digits.len()).step_by(2).map(byte).collect();
            initializer.runs.push((offset, bytes.ok_or(fault)?));
        }
        Ok(())
    }

    pub(super) fn offset(&mut self) -> Result<i64> {
        let has_sign = self.text.sees("+") || self.text.sees("-") && !self.text.sees("->");
        if has_sign { self.text.number() } else { Ok(0) }
    }
}
