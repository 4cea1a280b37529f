//! The module's own block: settings, variables, aliases and the heads of functions.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{
    Align, Declaration, Entity, Initializer, Linkage, SignatureData, Symbol, SymbolData, SymbolKind, Type, Variable,
};
use rustc_hash::FxHashMap;

use super::Decoder;
use super::codes::{block, module as code, name};
use super::constant::Numbered;
use super::stream::{Block, Entry, Kept, Record, bytes, damaged};
use crate::attributes::KERNEL_CONVENTION;
use crate::initializer::{self, Flattener};
use crate::{Body, Target, layout, limits};

/// What must wait for the end of the block, where old versions have the names.
#[derive(Default)]
struct Outline {
    version: u64,
    /// The records of symbols, each with its number as a value.
    globals: Vec<(usize, Kept)>,
    names: FxHashMap<u64, Vec<u8>>,
    named_metadata: Vec<super::metadata::Named>,
}

/// A symbol, and the number of the constant that it is initialised with or stands for.
type Head = (SymbolData, Option<u64>);

impl<'a> Decoder<'_, 'a> {
    pub(super) fn top_level(&mut self, block: Block<'a>, strings: &[u8], target: Option<Target>) -> Result<Vec<Body>> {
        let mut outline = self.outline(block)?;
        if !matches!(outline.version, 1 | 2) {
            bail!(Unsupported: block.pos, "this version of bitcode is not supported; that of LLVM 3.8 to 22 is");
        }
        layout::adopt(self.module, &self.tables.layout, target)?;
        let (mut bodies, mut unfinished, mut reserved) = (Vec::new(), Vec::new(), Vec::new());
        for &(number, record) in &outline.globals {
            let old_name = outline.names.remove(&(number as u64));
            let (data, value) = self.head(record, (outline.version == 2).then_some(strings), old_name)?;
            if record.code == code::VARIABLE && initializer::is_reserved(&data.name) {
                reserved.extend(value.map(|value| (data, value)));
                continue;
            }
            let has_body = record.code == code::FUNCTION && data.defined;
            let symbol = self.module.symbols.push(data);
            self.tables.values[number] = Numbered::Symbol(symbol);
            bodies.extend(has_body.then_some(Body { symbol, index: bodies.len() }));
            unfinished.extend(value.map(|value| (symbol, value)));
        }
        if bodies.len() != self.tables.bodies.len() {
            return Err(damaged(block.pos, "its functions and its bodies do not match"));
        }
        unfinished.into_iter().try_for_each(|(symbol, value)| self.finish_global(symbol, value))?;
        for (data, value) in reserved {
            let SymbolKind::Variable(Variable { ty, .. }) = data.kind else { continue };
            let flat = self.flatten(value, ty, data.pos)?;
            initializer::apply_reserved(self.module, &data.name, ty, &flat.unwrap_or_default());
        }
        outline.named_metadata.iter().try_for_each(|named| named.apply(self))?;
        Ok(bodies)
    }

    fn outline(&mut self, block: Block<'a>) -> Result<Outline> {
        let (mut stream, mut record, mut outline) =
            (block.enter(&self.tables.info), Record::default(), Outline::default());
        loop {
            match stream.next(&mut record)? {
                Entry::Block(inner) => self.inner_block(inner, &mut outline)?,
                Entry::Record => self.module_record(&mut record, &mut outline)?,
                Entry::End => return Ok(outline),
            }
        }
    }

    fn inner_block(&mut self, inner: Block<'a>, outline: &mut Outline) -> Result<()> {
        match inner.id {
            block::INFO => self.tables.info.read(inner)?,
            block::ATTRIBUTE_LISTS => self.attribute_lists(inner)?,
            block::ATTRIBUTE_GROUPS => self.attribute_groups(inner)?,
            block::TYPES => self.type_table(inner)?,
            block::CONSTANTS => self.constants(inner)?,
            block::METADATA | block::METADATA_KINDS => outline.named_metadata.extend(self.metadata(inner)?),
            block::FUNCTION => self.tables.bodies.push(inner),
            block::SCOPES => self.records(inner, |decoder, record| {
                decoder.tables.scopes.push(bytes(record.rest()));
                Ok(())
            })?,
            block::BUNDLE_TAGS => self.records(inner, |decoder, record| {
                decoder.tables.bundle_tags.push(bytes(record.rest()));
                Ok(())
            })?,
            block::NAMES if outline.version < 2 => self.records(inner, |_, record| {
                if let (name::VALUE, [number, name @ ..]) | (name::FUNCTION, [number, _, name @ ..]) =
                    (record.code, record.rest())
                {
                    outline.names.insert(*number, bytes(name));
                }
                Ok(())
            })?,
            _ => {}
        }
        Ok(())
    }

    fn module_record(&mut self, record: &mut Record, outline: &mut Outline) -> Result<()> {
        let text = || String::from_utf8_lossy(&bytes(record.rest())).into_owned();
        match record.code {
            code::VERSION => outline.version = record.next()?,
            code::TRIPLE => self.module.triple = Some((text(), record.pos)),
            code::LAYOUT => self.tables.layout = Some((text(), record.pos)),
            code::ASM => self.module.module_asm.extend(text().lines().flat_map(|line| [line, "\n"])),
            code::IFUNC => return Err(limits::unsupported("`ifunc`", record.pos)),
            code::VARIABLE | code::FUNCTION | code::ALIAS => {
                outline.globals.push((self.tables.values.len(), Kept::new(record, &mut self.tables.pool)));
                self.tables.values.push(Numbered::Reserved);
            }
            _ => {}
        }
        Ok(())
    }

    /// With a table of `strings`, the record starts with the place of its name there.
    fn head(&mut self, record: Kept, strings: Option<&[u8]>, old_name: Option<Vec<u8>>) -> Result<Head> {
        self.builder.pos = record.pos;
        let all = record.fields(&self.tables.pool).to_vec();
        let (name, fields) = match (strings, &all[..]) {
            (Some(strings), &[start, len, ref fields @ ..]) => {
                let name = strings.get(start as usize..).and_then(|rest| rest.get(..len as usize));
                (name.ok_or_else(|| self.damaged("a name is missing"))?.into(), fields)
            }
            _ => (old_name.unwrap_or_default().into(), &all[..]),
        };
        let &[_, second, third, linkage_code, _, ..] = fields else {
            return Err(self.damaged("a symbol is malformed"));
        };
        let (kind, space, defined, value) = match record.code {
            code::FUNCTION => (self.declaration(fields)?, fields.get(16).copied().unwrap_or(0), third == 0, None),
            code::VARIABLE => (self.variable(fields)?, second >> 2, third != 0, third.checked_sub(1)),
            _ => (SymbolKind::Alias(Symbol::new(self.module.symbols.len()), 0), second, true, Some(third)),
        };
        let (pos, space) = (record.pos, limits::space(space, record.pos)?);
        Ok((SymbolData { name, linkage: linkage(linkage_code), defined, retained: false, space, pos, kind }, value))
    }

    fn declaration(&mut self, fields: &[u64]) -> Result<SymbolKind> {
        for (index, what) in [(10, "`prologue`"), (13, "`prefix`")] {
            if fields.get(index).is_some_and(|&field| field != 0) {
                return Err(limits::unsupported(what, self.builder.pos));
            }
        }
        let mut signature = SignatureData::default();
        let ty = self.function_type(fields[0], &mut signature)?;
        let mut attributes = self.apply_attributes(fields[4], ty, &mut signature)?.finish();
        attributes.kernel |= fields[1] == KERNEL_CONVENTION;
        Ok(SymbolKind::Function(Declaration { signature: self.module.intern_signature(&signature), attributes }))
    }

    fn variable(&mut self, fields: &[u64]) -> Result<SymbolKind> {
        let is_set = |index: usize| fields.get(index).is_some_and(|&field| field != 0);
        if fields[1] & 2 == 0 {
            bail!(Unsupported: self.builder.pos, "bitcode older than that of LLVM 3.8 is not supported");
        }
        if is_set(7) {
            return Err(limits::unsupported("`thread_local`", self.builder.pos));
        }
        let ty = self.ty(fields[0])?;
        let align =
            self.alignment(fields[4])?.unwrap_or_else(|| limits::variable_align(&self.module.types, ty, is_set(2)));
        let (constant, externally_initialized) = (fields[1] & 1 != 0, is_set(9));
        Ok(SymbolKind::Variable(Variable { ty, align, constant, externally_initialized, ..Variable::default() }))
    }

    /// One more than the logarithm, or 0 for none.
    pub(super) fn alignment(&self, field: u64) -> Result<Option<Align>> {
        match field {
            0 => Ok(None),
            1..=33 => Ok(Some(Align::of(1 << (field - 1)))),
            _ => Err(self.damaged("an alignment is too large")),
        }
    }

    fn finish_global(&mut self, symbol: Symbol, value: u64) -> Result<()> {
        let pos = self.module.symbols[symbol].pos;
        let Some(ty) = self.module.variable(symbol).map(|variable| variable.ty) else {
            self.builder.pos = pos;
            let target = self.constant(value)?;
            return initializer::define_alias(self.module, symbol, &self.builder.func, target);
        };
        let flat = self.flatten(value, ty, pos)?;
        if let SymbolKind::Variable(variable) = &mut self.module.symbols[symbol].kind {
            variable.initializer = flat;
        }
        Ok(())
    }

    fn flatten(&mut self, value: u64, ty: Type, pos: Pos) -> Result<Option<Initializer>> {
        let mut flat = Flattener::default();
        self.builder.pos = pos;
        self.initializer(&mut flat, 0, ty, value)?;
        Ok(flat.finish())
    }
}

/// Most have an old code too.
fn linkage(code: u64) -> Linkage {
    match code {
        3 | 9 | 13 | 14 => Linkage::Internal,
        1 | 7 | 16 => Linkage::Weak,
        10 | 17 => Linkage::WeakOdr,
        4 | 18 => Linkage::LinkOnce,
        11 | 19 => Linkage::LinkOnceOdr,
        8 => Linkage::Common,
        12 => Linkage::AvailableExternally,
        _ => Linkage::External,
    }
}
