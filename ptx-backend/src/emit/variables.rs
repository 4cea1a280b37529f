//! Variables, each after those whose addresses it holds.

use ptx_ir::fault::{Result, bail};
use ptx_ir::{
    Align, Entity, Handle, Initializer, Linkage, Module, Relocation, Space, Symbol, SymbolData, Table, Variable,
};

use super::text::{Append, Text, byte_list};
use super::{ModuleWriter, is_defined_here, linkage};
use crate::symbols::Usage;
use crate::target::Requirement;

/// PTX cannot skip zeros, so everything up to the last byte that is not zero is written out.
const MAX_WRITTEN_BYTES: u64 = 1 << 27;

pub(super) struct Order {
    variables: Vec<Symbol>,
    /// Those that a cycle of initialisers names before their definition. Only an exported name may be declared so.
    pub declared_ahead: Vec<Symbol>,
}

impl Order {
    pub fn find(module: &Module) -> Self {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            Open,
            Settled,
        }
        let mut order = Self { variables: Vec::new(), declared_ahead: Vec::new() };
        let mut states: Table<Symbol, State> = Table::filled(module.symbols.len(), State::New);
        let mut stack: Vec<(Option<Symbol>, Vec<Symbol>)> = vec![(None, module.symbols.keys().rev().collect())];
        while let Some((holder, held)) = stack.last_mut() {
            let Some(next) = held.pop() else {
                holder.iter().for_each(|&done| states[done] = State::Settled);
                order.variables.extend(*holder);
                stack.pop();
                continue;
            };
            match (module.variable(next), states[next]) {
                (Some(variable), State::New) => {
                    states[next] = State::Open;
                    stack.push((
                        Some(next),
                        variable.initializer.iter().flat_map(|it| &it.relocations).map(|it| it.symbol).collect(),
                    ));
                }
                // ptxas up to 13.3 needs this for a variable that holds its own address too.
                (Some(_), State::Open) => {
                    states[next] = State::Settled;
                    order.declared_ahead.push(next);
                }
                _ => {}
            }
        }
        order.declared_ahead.sort_by_cached_key(|it| it.index());
        order
    }

    pub fn of_needed(mut self, usage: &Usage) -> Self {
        self.variables.retain(|&symbol| usage.needed[symbol]);
        self.declared_ahead.retain(|&symbol| usage.needed[symbol]);
        self
    }
}

/// How a variable is written: as an array of integers of `width` bytes.
struct Shape<'v> {
    width: u64,
    count: u64,
    align: Align,
    initializer: Option<&'v Initializer>,
}

impl ModuleWriter<'_> {
    pub(super) fn variables(&self, order: &Order, text: &mut Text) -> Result<()> {
        self.check_variables(&order.variables)?;
        self.check_written_bytes(&order.variables)?;
        text.bytes.put("\n");
        for &symbol in &order.declared_ahead {
            self.variable(symbol, ".extern ", false, text)?;
        }
        for &symbol in &order.variables {
            let data = &self.env.module.symbols[symbol];
            let linkage = match data.linkage {
                Linkage::Internal if order.declared_ahead.binary_search(&symbol).is_ok() => ".weak ",
                Linkage::Common
                    if data.space == Space::GLOBAL && self.env.target.meets_freely(Requirement::HAS_COMMON_LINKAGE) =>
                {
                    ".common "
                }
                _ => linkage(data),
            };
            self.variable(symbol, linkage, is_defined_here(data), text)?;
        }
        Ok(())
    }

    fn check_written_bytes(&self, variables: &[Symbol]) -> Result<()> {
        let (module, mut total) = (self.env.module, 0);
        for &symbol in variables.iter().filter(|&&symbol| is_defined_here(&module.symbols[symbol])) {
            total += module.variable(symbol).and_then(|it| it.initializer.as_ref()).map_or(0, written_bytes);
            if total > MAX_WRITTEN_BYTES {
                let pos = module.symbols[symbol].pos;
                bail!(
                    pos,
                    "initial values have at most {MAX_WRITTEN_BYTES} bytes in all, but for the zeros at their ends"
                );
            }
        }
        Ok(())
    }

    fn variable(&self, symbol: Symbol, linkage: &str, is_definition: bool, text: &mut Text) -> Result<()> {
        let data = &self.env.module.symbols[symbol];
        let (Some(variable), name) = (self.env.module.variable(symbol), self.names.of(symbol)) else { return Ok(()) };
        if let Some(handle) = variable.handle {
            let kind = match handle {
                Handle::Texture => ".texref ",
                Handle::Surface => ".surfref ",
                Handle::Sampler => ".samplerref ",
            };
            text.bytes.put(linkage).put(".global ").put(kind).put(name).put(";\n");
            return Ok(());
        }
        let shape = self.shape(data, variable)?;
        let Some(space) = crate::target::variable_space(data.space) else {
            bail!(data.pos, "PTX has no variable like `@{}`, in address space {}", data.display_name(), data.space.0)
        };
        text.bytes.put(linkage).put(space);
        if variable.managed {
            text.require(self.env.target, Requirement::HAS_MANAGED_MEMORY, data.pos, "managed memory")?;
            text.bytes.put(" .attribute(.managed)");
        }
        let out = text
            .bytes
            .put(" .align ")
            .number(shape.align.bytes())
            .put(" .u")
            .number(8 * shape.width)
            .put(" ")
            .put(name)
            .put("[");
        if is_defined_here(data) || shape.count > 0 {
            out.number(shape.count.max(1));
        }
        out.put("]");
        if let Some(initializer) = shape.initializer.filter(|_| is_definition) {
            self.initializer(data, initializer, shape.width, text)?;
        }
        text.bytes.put(";\n");
        Ok(())
    }

    /// Addresses are whole elements where they can be. Everything else is bytes, so that declarations agree.
    fn shape<'v>(&self, data: &SymbolData, variable: &'v Variable) -> Result<Shape<'v>> {
        let size = self.env.module.types.size(variable.ty);
        let initializer = variable.initializer.as_ref().filter(|it| is_defined_here(data) && written_bytes(it) > 0);
        if initializer.is_some() && data.space == Space::SHARED {
            bail!(Invalid: data.pos, "`@{}` is in shared memory, which cannot have an initial value", data.display_name());
        }
        let relocations = initializer.map_or(&[][..], |it| &it.relocations);
        // The linker compares the size with that of each declaration.
        let may_be_words = size.is_multiple_of(8) || data.linkage == Linkage::Internal;
        if may_be_words
            && !relocations.is_empty()
            && relocations.iter().all(|it| it.bytes == 8 && it.offset.is_multiple_of(8))
        {
            return Ok(Shape {
                width: 8,
                count: size.div_ceil(8),
                align: variable.align.max(Align::of(8)),
                initializer,
            });
        }
        Ok(Shape { width: 1, count: size, align: variable.align, initializer })
    }

    fn initializer(&self, holder: &SymbolData, initializer: &Initializer, width: u64, text: &mut Text) -> Result<()> {
        let length = written_bytes(initializer).next_multiple_of(width);
        if width == 1 && !initializer.relocations.is_empty() {
            text.require(
                self.env.target,
                Requirement::HAS_ADDRESS_BYTES,
                holder.pos,
                "an initial address that is narrow or unaligned",
            )?;
        }
        let mut bytes = vec![0; length as usize];
        for (start, run) in &initializer.runs {
            bytes[(*start).min(length) as usize..].iter_mut().zip(run).for_each(|(byte, &value)| *byte = value);
        }
        if initializer.relocations.is_empty() {
            byte_list(text.bytes.put(" = {"), &bytes).put("}");
            return Ok(());
        }
        let mut relocations = initializer.relocations.iter().peekable();
        let out = text.bytes.put(" = {");
        for (offset, element) in (0..).step_by(width as usize).zip(bytes.chunks(width as usize)) {
            out.put(if offset == 0 { "" } else { ", " });
            relocations.next_if(|it| it.offset + u64::from(it.bytes) <= offset);
            match relocations.peek().filter(|it| it.offset <= offset) {
                None => out.number(element.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))),
                Some(relocation) if width == 8 => self.address(holder, relocation, out)?,
                Some(relocation) if offset - relocation.offset >= 8 => out.number(0),
                Some(relocation) => {
                    let byte = (offset - relocation.offset) as u32;
                    self.address(holder, relocation, out.put("0xFF").put("00".repeat(byte as usize)).put("("))?.put(")")
                }
            };
        }
        out.put("}");
        Ok(())
    }

    fn address<'o>(
        &self,
        holder: &SymbolData,
        relocation: &Relocation,
        out: &'o mut Vec<u8>,
    ) -> Result<&'o mut Vec<u8>> {
        let (held, name) = (&self.env.module.symbols[relocation.symbol], self.names.of(relocation.symbol));
        if held.space == Space::SHARED {
            let (holder_name, held) = (holder.display_name(), held.display_name());
            bail!(
                holder.pos,
                "`@{holder_name}` holds the address of `@{held}`, in shared memory, so it must be an internal constant"
            );
        }
        if relocation.addend != 0 && self.env.module.declaration(relocation.symbol).is_some() {
            bail!(holder.pos, "an initial value cannot add to the address of the function `@{}`", held.display_name());
        }
        let is_generic = relocation.space == Space::GENERIC && held.space != Space::GENERIC;
        Ok(if is_generic { out.put("generic(").put(name).put(")") } else { out.put(name) }.offset(relocation.addend))
    }
}

/// Where the last address or byte that is not zero ends.
fn written_bytes(initializer: &Initializer) -> u64 {
    let last_byte = initializer
        .runs
        .iter()
        .rev()
        .find_map(|(start, run)| Some(start + run.iter().rposition(|&byte| byte != 0)? as u64 + 1));
    let last_address = initializer.relocations.last().map(|it| it.offset + u64::from(it.bytes));
    last_byte.max(last_address).unwrap_or(0)
}
