//! Builds the body of one function: its scopes, slots, labels and stack frame.

use rustc_hash::FxHashMap;

use super::Decoder;
use crate::error::{Result, error};
use crate::layout::{Layout, Symbol, too_large};
use crate::memory::{STACK, Segment, Space, garbage};
use crate::module::defined_twice;
use crate::program::{Body, Operation, Rare, Slot, Value};
use crate::syntax::{self, Instruction, Statement, Variable};
use crate::types::Type;
use crate::{Kernel, Position};

/// Always holds 0.
pub(super) const ZERO: Slot = 0;
/// The carry flag.
pub(super) const CARRY: Slot = 1;
/// This slot and the next take results that nobody wants.
pub(super) const SINK: Slot = 2;

/// The greatest argument or result of a device function.
const MAX_PARAMETER: usize = 1 << 20;

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    Register(Slot, Type),
    Symbol(Symbol),
    /// A `.local` variable, by the slot that holds its address.
    Local(Slot),
    /// A `.param` variable other than a kernel's.
    Parameter {
        value: Value,
        align: usize,
        is_input: bool,
    },
    Label(usize),
    BranchTargets(&'a [&'a str]),
    /// A declaration that is understood, but cannot be used.
    Unsupported,
}

#[derive(Default)]
struct Scope<'a> {
    names: FxHashMap<&'a str, Binding<'a>>,
    /// The `%r<N>` declarations. Their registers get slots, and enter `names`, when first used.
    ranges: FxHashMap<&'a str, (u64, Type)>,
}

pub(super) struct Builder<'a> {
    layout: &'a mut Layout,
    body: Body,
    scopes: Vec<Scope<'a>>,
    constants: FxHashMap<u64, Slot>,
    /// The operation that each label stands before. Until `finish`, branches hold indices into this.
    labels: Vec<usize>,
    /// How often the register in each slot is named.
    mentions: Vec<u8>,
}

/// Decodes a function that has a body; `kernel` tells where the parameters of an entry point lie.
pub(crate) fn function<'a>(
    source: &'a syntax::Function<'a>,
    kernel: Option<&Kernel>,
    layout: &'a mut Layout,
) -> Result<Body> {
    let body = Body {
        operations: Vec::new(),
        positions: Vec::new(),
        begins_instruction: Vec::new(),
        slots: vec![0, garbage(CARRY), 0, 0],
        parameters: Vec::new(),
        results: Vec::new(),
        frame: Segment::new(STACK),
        frame_align: 1,
        frame_addresses: Vec::new(),
        spilled: Vec::new(),
    };
    let (scopes, constants) = (vec![Scope::default()], FxHashMap::default());
    let mut builder = Builder { layout, body, scopes, constants, labels: Vec::new(), mentions: Vec::new() };
    match kernel {
        Some(kernel) => builder.declare_kernel_parameters(source, kernel)?,
        None => builder.body.parameters = builder.declare_signature(&source.parameters, true)?,
    }
    builder.body.results = builder.declare_signature(&source.results, false)?;
    builder.block(source.body.as_deref().unwrap_or_default())?;
    builder.push(Operation::Rare(Box::new(Rare::Return)), source.position);
    Ok(builder.finish())
}

impl<'a> Builder<'a> {
    pub fn push(&mut self, operation: Operation, position: Position) {
        self.body.operations.push(operation);
        self.body.positions.push(position);
    }

    /// The first of enough new slots for `size` bytes, full of garbage.
    pub fn allocate(&mut self, size: usize) -> Slot {
        let first = self.body.slots.len();
        self.body.slots.extend((first..first + size.div_ceil(8).max(1)).map(garbage));
        first
    }

    pub fn constant(&mut self, value: u64) -> Slot {
        *self.constants.entry(value).or_insert_with(|| {
            self.body.slots.push(value);
            self.body.slots.len() - 1
        })
    }

    pub fn lookup(&mut self, name: &'a str) -> Option<Binding<'a>> {
        let binding = self.find(name)?;
        if let Binding::Register(slot, _) = binding {
            self.mentions.resize(self.body.slots.len(), 0);
            self.mentions[slot] = self.mentions[slot].saturating_add(1);
        }
        Some(binding)
    }

    fn find(&mut self, name: &'a str) -> Option<Binding<'a>> {
        for depth in (0..self.scopes.len()).rev() {
            if let Some(&binding) = self.scopes[depth].names.get(name) {
                return Some(binding);
            } else if let Some(ty) = self.scopes[depth].range_containing(name) {
                let binding = Binding::Register(self.allocate(ty.bytes()), ty);
                self.scopes[depth].names.insert(name, binding);
                return Some(binding);
            }
        }
        self.layout.symbols.get(name).copied().map(Binding::Symbol)
    }

    /// The slot with the address of a parameter's copy on the stack.
    pub fn spill(&mut self, parameter: Value, align: usize) -> Option<Slot> {
        if let Some(&(_, address)) = self.body.spilled.iter().find(|(value, _)| value.slot == parameter.slot) {
            return Some(address);
        }
        let address = self.allocate_local(parameter.size?, align)?;
        self.body.spilled.push((parameter, address));
        Some(address)
    }

    fn allocate_local(&mut self, size: usize, align: usize) -> Option<Slot> {
        let slot = self.body.slots.len();
        self.body.slots.push(self.body.frame.allocate(size, align)?);
        self.body.frame_addresses.push(slot);
        // Twice the alignment keeps the variable at an odd multiple of it.
        self.body.frame_align = self.body.frame_align.max(2 * align);
        Some(slot)
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the signature's scope is never closed")
    }

    fn bind(&mut self, name: &'a str, binding: Binding<'a>, position: Position) -> Result<()> {
        self.scope().names.insert(name, binding).map_or(Ok(()), |_| Err(defined_twice(name, position)))
    }

    fn declare_kernel_parameters(&mut self, source: &'a syntax::Function<'a>, kernel: &Kernel) -> Result<()> {
        source.parameters.iter().zip(&kernel.parameters).try_for_each(|(variable, parameter)| {
            let symbol = Symbol { space: Space::Param, address: parameter.address, size: parameter.size };
            self.bind(variable.name, Binding::Symbol(symbol), variable.position)
        })
    }

    fn declare_signature(&mut self, variables: &'a [Variable<'a>], is_input: bool) -> Result<Vec<Value>> {
        let declare = |variable: &'a Variable<'a>| match self.declare(variable, is_input)? {
            Binding::Register(slot, ty) => Ok(Value { slot, size: Some(ty.bytes()) }),
            Binding::Parameter { value, .. } => Ok(value),
            _ => Err(error!(Unsupported, "`{}` cannot be a parameter", variable.name).at(variable.position)),
        };
        variables.iter().map(declare).collect()
    }

    fn declare(&mut self, variable: &'a Variable<'a>, is_input: bool) -> Result<Binding<'a>> {
        let (size, align) = (variable.size(), variable.align);
        let binding = match (variable.space, variable.range) {
            (None, Some(count)) if variable.extents.is_empty() => {
                self.scope().ranges.insert(variable.name, (count, variable.ty));
                return Ok(Binding::Unsupported);
            }
            (None, None) if variable.extents.is_empty() => Binding::Register(self.allocate(size), variable.ty),
            (None, _) | (_, Some(_)) => Binding::Unsupported,
            (Some(Space::Param), _) if size > MAX_PARAMETER => return Err(too_large(variable)),
            (Some(Space::Param), _) => {
                Binding::Parameter { value: Value { slot: self.allocate(size), size: Some(size) }, align, is_input }
            }
            (Some(Space::Local), _) => {
                Binding::Local(self.allocate_local(size, align).ok_or_else(|| too_large(variable))?)
            }
            (Some(_), _) => {
                let symbol = self.layout.place(variable)?;
                self.layout.initialise(variable, symbol)?;
                Binding::Symbol(symbol)
            }
        };
        self.bind(variable.name, binding, variable.position).map(|()| binding)
    }

    fn new_label(&mut self) -> usize {
        self.labels.push(0);
        self.labels.len() - 1
    }

    fn block(&mut self, statements: &'a [Statement<'a>]) -> Result<()> {
        self.scopes.push(Scope::default());
        // A label is visible in its whole block, so these come first.
        let mut labels = self.labels.len()..;
        for statement in statements {
            if let Statement::Label(name, position) = *statement {
                let label = self.new_label();
                self.bind(name, Binding::Label(label), position)?;
            } else if let Statement::BranchTargets(name, targets) = statement {
                self.scope().names.insert(name, Binding::BranchTargets(targets));
            }
        }
        for statement in statements {
            match statement {
                Statement::Block(statements) => self.block(statements)?,
                Statement::Variable(variable) => self.declare(variable, false).map(drop)?,
                Statement::Label(..) => {
                    self.labels[labels.start] = self.body.operations.len();
                    labels.start += 1;
                }
                Statement::BranchTargets(..) => {}
                Statement::Instruction(instruction) => self.instruction(instruction),
            }
        }
        self.scopes.pop();
        Ok(())
    }

    fn instruction(&mut self, instruction: &'a Instruction<'a>) {
        let start = self.body.operations.len();
        self.guarded(instruction);
        if self.body.operations.len() == start {
            // Even a hint is counted.
            self.push(Operation::Compute(Box::new(|_| {})), instruction.position);
        }
        self.body.begins_instruction.resize(start, false);
        self.body.begins_instruction.push(true);
    }

    /// Decodes an instruction. A guard becomes a branch around it, unless it is a branch itself.
    fn guarded(&mut self, instruction: &'a Instruction<'a>) {
        let Some(guard) = instruction.guard.as_ref().filter(|_| instruction.opcode != "bra") else {
            return self.or_fail(instruction, |decoder| decoder.decode());
        };
        let target = self.new_label();
        self.or_fail(instruction, |decoder| decoder.branch_if(Some(guard), false, target));
        self.or_fail(instruction, |decoder| decoder.decode());
        self.labels[target] = self.body.operations.len();
    }

    /// Emits what `decode` does, or else an operation that fails with its error.
    fn or_fail(
        &mut self,
        instruction: &'a Instruction<'a>,
        decode: impl for<'d> FnOnce(&mut Decoder<'d, 'a>) -> Result<()>,
    ) {
        let start = self.body.operations.len();
        if let Err(error) = decode(&mut Decoder::new(self, instruction)) {
            self.body.operations.truncate(start);
            self.body.positions.truncate(start);
            self.push(Operation::Rare(Box::new(Rare::Fail(error.at(instruction.position)))), instruction.position);
        }
    }

    fn finish(mut self) -> Body {
        self.body.begins_instruction.resize(self.body.operations.len(), false);
        for operation in &mut self.body.operations {
            match operation {
                Operation::Branch { target, .. } => *target = self.labels[*target],
                Operation::Load(load) => {
                    let is_unused = |slot: &Slot| *slot == SINK || self.mentions.get(*slot) == Some(&1);
                    if !load.elements.iter().all(is_unused) {
                        load.padding =
                            load.elements.iter().rfold(0, |bits, slot| bits << 1 | u8::from(is_unused(slot)));
                    }
                }
                Operation::Rare(rare) => {
                    if let Rare::IndexedBranch { targets, .. } = &mut **rare {
                        targets.iter_mut().for_each(|target| *target = self.labels[*target]);
                    }
                }
                _ => {}
            }
        }
        self.body
    }
}

impl Scope<'_> {
    fn range_containing(&self, name: &str) -> Option<Type> {
        // The prefix may itself end in digits, so try each split.
        (name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..name.len()).find_map(|split| {
            let (prefix, digits) = name.split_at(split);
            let &(count, ty) = self.ranges.get(prefix)?;
            (digits.parse::<u64>().ok()? < count && (digits == "0" || !digits.starts_with('0'))).then_some(ty)
        })
    }
}
