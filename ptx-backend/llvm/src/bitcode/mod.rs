//! Reads LLVM bitcode, as LLVM 3.8 to 22 write it.
//!
//! Types, constants and metadata refer to each other by number, forwards as well as backwards. Their records are kept
//! as they come and decoded when something uses them, so that what is unused costs little and need not be supported.

mod access;
mod attributes;
mod call;
mod codes;
mod constant;
mod debug;
mod function;
mod globals;
mod instruction;
mod metadata;
mod stream;
mod types;

use ptx_ir::fault::{Pos, Result};
use ptx_ir::{Function, Module, SignatureData};
use stream::{Block, BlockInfo, Entry, Record, damaged};

use super::Body;
use super::alias_tags::Tags;
use super::builder::Builder;
use super::debug::Lines;
use super::layout::{Declared, Target};
use super::limits::Nesting;

/// What is known of an input once all but its bodies is read. A body adds to some of these, for as long as it is read.
#[derive(Clone, Default)]
pub(crate) struct Tables<'a> {
    pub layout: Declared,
    info: BlockInfo,
    /// The fields of all records that are kept.
    pool: Vec<u64>,
    types: Vec<types::Listed>,
    attributes: attributes::Lists,
    values: Vec<constant::Numbered>,
    nodes: Vec<metadata::Listed<'a>>,
    attachment_kinds: rustc_hash::FxHashMap<u64, super::metadata::Attachment>,
    scopes: Vec<Vec<u8>>,
    bundle_tags: Vec<Vec<u8>>,
    bodies: Vec<Block<'a>>,
    lines: Lines,
    /// The number of each value of the module that has a `!dbg`, and that node.
    described_values: Vec<(u64, u32)>,
    tags: Tags,
    /// Counts the functions read. A constant has a value in one function only.
    epoch: u32,
    signature: SignatureData,
}

struct Decoder<'d, 'a> {
    tables: &'d mut Tables<'a>,
    module: &'d mut Module,
    builder: Builder,
    nesting: Nesting,
    locals: function::Locals,
    /// How many more scalars the initialisers may have.
    fuel: u64,
}

impl<'d, 'a> Decoder<'d, 'a> {
    fn new(tables: &'d mut Tables<'a>, module: &'d mut Module, builder: Builder) -> Self {
        tables.epoch += 1;
        Self { tables, module, builder, nesting: Nesting::default(), locals: function::Locals::default(), fuel: 0 }
    }

    /// Calls `read` on each record of a block.
    fn records(
        &mut self,
        block: Block<'a>,
        mut read: impl FnMut(&mut Self, &mut Record<'a>) -> Result<()>,
    ) -> Result<()> {
        let (mut stream, mut record) = (block.enter(&self.tables.info), Record::default());
        while stream.next_record(&mut record)? {
            read(self, &mut record)?;
        }
        Ok(())
    }

    #[cold]
    fn damaged(&self, what: &str) -> ptx_ir::fault::Fault {
        damaged(self.builder.pos, what)
    }
}

pub(super) fn open<'a>(
    module: &mut Module,
    input: &'a [u8],
    base: Pos,
    target: Option<Target>,
) -> Result<(Box<Tables<'a>>, Vec<Body>)> {
    let mut tables = Box::<Tables>::default();
    let (block, strings) = outermost(input, base)?;
    let mut decoder = Decoder::new(&mut tables, module, Builder::scratch());
    decoder.fuel = constant::fuel(input.len());
    let bodies = decoder.top_level(block, strings, target)?;
    Ok((tables, bodies))
}

/// Finds the module, and the table of its names.
fn outermost(input: &[u8], base: Pos) -> Result<(Block<'_>, &[u8])> {
    let info = BlockInfo::default();
    let mut stream = Block::outermost(&input[4..], Pos(base.0 + 4)).enter(&info);
    let (mut module, mut record) = (None, Record::default());
    while !stream.is_spent() {
        let Entry::Block(block) = stream.next(&mut record)? else { break };
        match (block.id, module) {
            (codes::block::MODULE, None) => module = Some(block),
            (codes::block::MODULE, Some(_)) => {
                ptx_ir::fault::bail!(Unsupported: block.pos, "bitcode that holds several modules is not supported")
            }
            (codes::block::STRINGS, Some(module)) if block.enter(&info).next_record(&mut record)? => {
                return Ok((module, record.blob));
            }
            _ => {}
        }
    }
    Ok((module.ok_or_else(|| damaged(base, "it holds no module"))?, &[]))
}

pub(super) fn function(tables: &mut Tables, module: &mut Module, body: Body, func: Function) -> Result<Function> {
    let lens = (tables.pool.len(), tables.values.len(), tables.nodes.len());
    let (builder, block) = (Builder::new(module, func), tables.bodies[body.index]);
    let mut decoder = Decoder::new(tables, module, builder);
    decoder.body(block)?;
    let function = decoder.builder.finish();
    tables.pool.truncate(lens.0);
    tables.values.truncate(lens.1);
    tables.nodes.truncate(lens.2);
    tables.lines.forget_from(lens.2 as u32);
    tables.tags.forget_from(lens.2 as u32);
    Ok(function)
}
