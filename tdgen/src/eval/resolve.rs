//! Replacing the variables in a value, and folding what that makes known.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::convert::Items;
use super::{Evaluator, Owner};
use crate::diagnostic::Fallible;
use crate::limits;
use crate::model::{Id, Mentions, Name, Node, Op, RecordId, Run, Ty, Values};

/// Values for variables. They may mention one another, as default arguments do, and are resolved on first use.
pub(super) struct Bindings {
    bindings: SmallVec<[Binding; 8]>,
    /// How many are being resolved now.
    busy: Cell<usize>,
}

struct Binding {
    name: Name,
    given: Id,
    state: Cell<State>,
    /// Covers this variable and those before it.
    mentions: Mentions,
}

#[derive(Clone, Copy)]
enum State {
    Untouched,
    Busy,
    Known(Id),
}

impl State {
    /// Stores how resolving a variable went. After a failure, which may be forgiven, it can be tried again.
    fn after(value: Fallible<Id>, store: impl FnOnce(State)) -> Fallible<Option<Id>> {
        store(value.as_ref().map_or(State::Untouched, |&value| State::Known(value)));
        value.map(Some)
    }
}

impl Bindings {
    pub fn new() -> Bindings {
        Bindings { bindings: SmallVec::new(), busy: Cell::new(0) }
    }

    /// Binds a variable, hiding any earlier one of its name.
    pub fn push(&mut self, values: &Values, variable: Id, given: Id) {
        let mentions = self.mentions().with(values.mentions(variable).variables());
        let (name, state) = (values.variable_name(variable), Cell::new(State::Untouched));
        self.bindings.push(Binding { name, given, state, mentions });
    }

    pub fn pop(&mut self) {
        self.bindings.pop();
    }

    fn mentions(&self) -> Mentions {
        self.bindings.last().map_or(Mentions::ANYTHING, |last| last.mentions)
    }

    /// A resolver that starts afresh from the values as they were given.
    pub fn resolver(&self) -> Resolver<'_> {
        for binding in &self.bindings {
            binding.state.set(State::Untouched);
        }
        Resolver { source: Source::Bindings(self), mentions: self.mentions(), is_final: false, is_last_pass: false }
    }
}

/// The fields of a record that is being finished, as values for the variables that name them.
pub(super) struct OwnFields {
    record: RecordId,
    /// An anonymous name that another copy of the def has taken, and this copy's name.
    renamed: Option<(Name, Name)>,
    states: RefCell<FxHashMap<Name, State>>,
}

impl OwnFields {
    pub fn new(record: RecordId, renamed: Option<(Name, Name)>) -> OwnFields {
        OwnFields { record, renamed, states: RefCell::default() }
    }

    pub fn resolver(&self) -> Resolver<'_> {
        Resolver { source: Source::Fields(self), mentions: Mentions::ALL, is_final: true, is_last_pass: true }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Resolver<'a> {
    source: Source<'a>,
    /// Values that mention none of these stay as they are.
    mentions: Mentions,
    /// Records are looked up for the last time: one that is missing now does not exist.
    is_final: bool,
    /// What was put off while speculating is tried again. Unlike `is_final`, this reaches into `Class<...>`.
    is_last_pass: bool,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Nothing,
    Bindings(&'a Bindings),
    Fields(&'a OwnFields),
    /// Keeps an operator's own variables from the resolver around it.
    Hiding(&'a [Id], &'a Resolver<'a>),
    /// Notes whether the resolver around it leaves any variable behind.
    Watching(&'a Cell<bool>, &'a Resolver<'a>),
}

impl<'a> Resolver<'a> {
    const NOTHING: Resolver<'static> =
        Resolver { source: Source::Nothing, mentions: Mentions::ANYTHING, is_final: false, is_last_pass: false };

    fn watching(&'a self, is_open: &'a Cell<bool>) -> Resolver<'a> {
        Resolver { source: Source::Watching(is_open, self), mentions: Mentions::ALL, is_final: false, ..*self }
    }

    pub fn made_final(self) -> Resolver<'a> {
        Resolver { mentions: Mentions::ALL, is_final: true, is_last_pass: true, ..self }
    }
}

impl Evaluator {
    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Id, resolver: &Resolver) -> Fallible<Id> {
        match self.model.values.node(value) {
            _ if !self.model.values.mentions(value).meets(resolver.mentions) => Ok(value),
            Node::Variable(name) => Ok(self.look_up(name, resolver)?.unwrap_or(value)),
            _ => self.descend(value, resolver),
        }
    }

    /// Evaluates a value that belongs to no record, and so has no later chance.
    pub(super) fn settle(&mut self, value: Id) -> Fallible<Id> {
        self.resolve(value, &Resolver::NOTHING.made_final())
    }

    /// Whether `value` still depends on a variable.
    pub(super) fn is_open(&mut self, value: Id) -> Fallible<bool> {
        if let Some(is_open) = self.model.values.has_free_variables(value) {
            return Ok(is_open);
        }
        let is_open = Cell::new(false);
        self.resolve(value, &Resolver::NOTHING.watching(&is_open))?;
        Ok(is_open.get())
    }

    /// The one way into recursion, which it bounds.
    fn descend(&mut self, value: Id, resolver: &Resolver) -> Fallible<Id> {
        self.spend(4)?;
        self.depth += 1;
        let resolved = if self.depth.is_multiple_of(256) {
            self.rebuild_deep(value, resolver)
        } else {
            self.rebuild(value, resolver)
        };
        self.depth -= 1;
        resolved
    }

    #[cold]
    fn rebuild_deep(&mut self, value: Id, resolver: &Resolver) -> Fallible<Id> {
        if self.depth > limits::EVALUATION_DEPTH {
            return Err(self.exceed(format!("evaluation is nested more than {} deep", limits::EVALUATION_DEPTH)));
        }
        limits::with_stack(|| self.rebuild(value, resolver))
    }

    #[inline(always)]
    fn rebuild(&mut self, value: Id, resolver: &Resolver) -> Fallible<Id> {
        Ok(match self.model.values.node(value) {
            Node::Variable(name) => self.look_up(name, resolver)?.unwrap_or(value),
            Node::AnonymousName(name) => {
                self.look_up(name, resolver)?.unwrap_or(if resolver.is_final { name } else { value })
            }
            Node::BitOf(bits, index) => match self.resolve(bits, resolver)? {
                same if same == bits => value,
                bits => self.bit_of(bits, index as usize),
            },
            Node::Field(record, name) => match self.resolve(record, resolver)? {
                same if same == record && !resolver.is_last_pass => value,
                record => self.select_field(record, name, self.ty(value))?,
            },
            Node::Bits(bits) => self.rebuild_bits(value, bits, resolver)?,
            Node::List(items) | Node::Dag(items) => self.rebuild_sequence(value, items, resolver)?,
            Node::Instance(arguments) => self.rebuild_instance(value, arguments, resolver)?,
            Node::Op(Op::StrConcat, _) => self.rebuild_concatenation(value, resolver)?,
            Node::Op(Op::Cond, operands) => self.rebuild_cond(value, operands, resolver)?,
            Node::Op(op, operands) => self.rebuild_op(value, op, operands, resolver)?,
            _ => value,
        })
    }

    #[inline(never)]
    fn rebuild_sequence(&mut self, value: Id, run: Run, resolver: &Resolver) -> Fallible<Id> {
        let (mut items, ty) = (self.items(run), self.ty(value));
        // A dag's operator comes after its arguments.
        let (operator, rest) = items.split_at_mut(if ty == Ty::DAG { 2 } else { 0 });
        let has_changed = self.resolve_all(rest, resolver)? | self.resolve_all(operator, resolver)?;
        Ok(match ty {
            _ if !has_changed => value,
            Ty::DAG => self.dag(&items),
            _ => self.list(ty, &items),
        })
    }

    #[inline(never)]
    fn rebuild_instance(&mut self, value: Id, run: Run, resolver: &Resolver) -> Fallible<Id> {
        let (mut arguments, is_open, mut has_changed) = (self.items(run), Cell::new(false), false);
        for argument in arguments.iter_mut().skip(1).step_by(2) {
            let (values, mut watching) = (&self.model.values, resolver.watching(&is_open));
            if !values.mentions(*argument).meets(resolver.mentions)
                && values.has_free_variables(*argument) == Some(true)
            {
                is_open.set(true);
            }
            if is_open.get() {
                watching.mentions = resolver.mentions;
            }
            let resolved = self.resolve(*argument, &watching)?;
            has_changed |= std::mem::replace(argument, resolved) != resolved;
        }
        let instance = if has_changed { self.reapply(value, &arguments) } else { value };
        let is_due = has_changed || (resolver.is_last_pass && !self.is_speculating);
        if is_due && !is_open.get() { self.instantiate(instance) } else { Ok(instance) }
    }

    /// Takes a chain of `!strconcat`s as a whole, so that none of its tails is ever made as a string.
    #[inline(never)]
    fn rebuild_concatenation(&mut self, value: Id, resolver: &Resolver) -> Fallible<Id> {
        let (mut pieces, mut rest, mut has_changed) = (Items::new(), Some(value), false);
        while let Some(mut piece) = rest.take() {
            let values = &self.model.values;
            if let Node::Op(Op::StrConcat, run) = values.node(piece)
                && values.mentions(piece).meets(resolver.mentions)
            {
                (piece, rest) = (values.item(run, 0), Some(values.item(run, 1)));
            }
            let resolved = self.resolve(piece, resolver)?;
            has_changed |= resolved != piece;
            pieces.push(resolved);
        }
        self.spend(pieces.len())?;
        if has_changed { self.concatenate(&pieces) } else { Ok(value) }
    }

    #[inline(never)]
    fn rebuild_cond(&mut self, value: Id, run: Run, resolver: &Resolver) -> Fallible<Id> {
        let operands =
            self.cases(run.len(), |this, index| this.resolve(this.model.values.item(run, index), resolver))?;
        self.refold(value, Op::Cond, run, &operands, resolver)
    }

    pub(super) fn items(&self, run: Run) -> Items {
        Items::from_slice(self.model.values.items(run))
    }

    /// Resolves in place, and says whether anything changed.
    #[inline]
    fn resolve_all(&mut self, items: &mut [Id], resolver: &Resolver) -> Fallible<bool> {
        self.model.values.steps += items.len() as u64;
        let mut has_changed = false;
        for item in items {
            let resolved = self.resolve(*item, resolver)?;
            has_changed |= std::mem::replace(item, resolved) != resolved;
        }
        Ok(has_changed)
    }

    #[inline(never)]
    fn rebuild_bits(&mut self, value: Id, run: Run, resolver: &Resolver) -> Fallible<Id> {
        // A bit that refers to an unset bit of a field goes on saying so: that is how encodings name operands.
        let keeps_references = matches!(resolver.source, Source::Fields(_));
        let mut bits = SmallVec::<[Id; 64]>::from_slice(self.model.values.items(run));
        let (mut last_base, mut resolved_base, mut has_changed) = (Id::UNSET, Id::UNSET, false);
        self.model.values.steps += bits.len() as u64;
        for bit in &mut bits {
            if !self.model.values.mentions(*bit).meets(resolver.mentions) && !self.model.values.keeps_bit_index(*bit) {
                continue;
            }
            let resolved = if let Node::BitOf(base, index) = self.model.values.node(*bit) {
                if base != last_base {
                    (last_base, resolved_base) = (base, self.resolve(base, resolver)?);
                }
                if resolved_base == base { *bit } else { self.bit_of(resolved_base, index as usize) }
            } else {
                self.resolve(*bit, resolver).map(|resolved| self.bit_of(resolved, 0))?
            };
            if resolved != *bit && !(resolved == Id::UNSET && keeps_references) {
                (*bit, has_changed) = (resolved, true);
            }
        }
        Ok(if has_changed { self.model.values.compound(Node::Bits, self.ty(value), &bits) } else { value })
    }

    #[inline(never)]
    fn rebuild_op(&mut self, value: Id, op: Op, run: Run, resolver: &Resolver) -> Fallible<Id> {
        let given = self.model.values.items(run);
        let mut buffer: [Id; 5] = std::array::from_fn(|index| given.get(index).copied().unwrap_or_default());
        let operands = &mut buffer[..run.len()];
        match op {
            Op::If => {
                operands[0] = self.resolve(operands[0], resolver)?;
                if let Some(condition) = self.model.values.as_int(operands[0]) {
                    return self.resolve(operands[if condition != 0 { 1 } else { 2 }], resolver);
                }
                self.speculate_if(true, |this| this.resolve_all(&mut operands[1..], resolver))?;
            }
            Op::And | Op::Or => {
                operands[0] = self.resolve(operands[0], resolver)?;
                if let Some(result) = self.model.values.short_circuits(op, operands[0]) {
                    return Ok(self.int(result));
                }
                operands[1] = self.resolve(operands[1], resolver)?;
            }

            Op::Foreach | Op::Filter | Op::Foldl | Op::Sort => {
                let (bound, body) = (op.bound_variables(), run.len() - 1);
                self.resolve_all(&mut operands[..bound.start], resolver)?;
                self.resolve_all(&mut operands[bound.end..body], resolver)?;
                let hiding = Resolver { source: Source::Hiding(&operands[bound], resolver), ..*resolver };
                operands[body] = self.resolve(operands[body], &hiding)?;
            }
            _ => drop(self.resolve_all(operands, resolver)?),
        }
        self.refold(value, op, run, operands, resolver)
    }

    /// Applies an operator again if there is a reason to, now that `operands` stand in place of `old`.
    #[inline(always)]
    fn refold(&mut self, value: Id, op: Op, old: Run, operands: &[Id], resolver: &Resolver) -> Fallible<Id> {
        let looks_up = matches!(op, Op::Cast | Op::Exists | Op::Instances);
        let is_due = if looks_up { resolver.is_final } else { resolver.is_last_pass };
        if !is_due && operands.iter().eq(self.model.values.items(old)) {
            return Ok(value);
        }
        self.apply_with(op, self.ty(value), operands, resolver.is_final)
    }

    /// Evaluates every operand of a `!cond`; speculatively, except for those that are certain to be needed.
    pub(super) fn cases(
        &mut self,
        count: usize,
        mut evaluate: impl FnMut(&mut Self, usize) -> Fallible<Id>,
    ) -> Fallible<Items> {
        let (mut operands, mut is_reached) = (Items::new(), true);
        for index in (0..count).step_by(2) {
            let condition = self.speculate_if(!is_reached, |this| evaluate(this, index))?;
            let holds = self.model.values.as_int(condition).map(|int| int != 0);
            let value = self.speculate_if(!(is_reached && holds == Some(true)), |this| evaluate(this, index + 1))?;
            operands.extend([condition, value]);
            is_reached &= holds == Some(false);
        }
        Ok(operands)
    }

    fn look_up(&mut self, name: Name, mut resolver: &Resolver) -> Fallible<Option<Id>> {
        let values = &self.model.values;
        while let Source::Hiding(own, outer) = resolver.source {
            if own.iter().any(|&own| values.variable_name(own) == name) {
                return Ok(None);
            }
            resolver = outer;
        }
        match resolver.source {
            Source::Nothing | Source::Hiding(..) => Ok(None),
            Source::Bindings(all) => match all.bindings.iter().rfind(|binding| binding.name == name) {
                None => Ok(None),
                Some(binding) if !values.mentions(binding.given).meets(resolver.mentions) => Ok(Some(binding.given)),
                Some(binding) => self.resolve_binding(binding, all, resolver),
            },
            Source::Fields(fields) => self.look_up_field(name, fields, resolver),
            Source::Watching(is_open, outer) => self.look_up_watching(name, is_open, outer),
        }
    }

    #[inline(never)]
    fn look_up_watching(&mut self, name: Name, is_open: &Cell<bool>, outer: &Resolver) -> Fallible<Option<Id>> {
        let found = self.look_up(name, outer)?;
        if !is_open.get() {
            is_open.set(found.map_or(Ok(true), |value| self.is_open(value))?);
        }
        Ok(found)
    }

    #[inline(never)]
    fn resolve_binding(&mut self, binding: &Binding, all: &Bindings, resolver: &Resolver) -> Fallible<Option<Id>> {
        let Bindings { bindings, busy } = all;
        match binding.state.get() {
            State::Known(value) => Ok(Some(value)),
            State::Busy => Ok(None),
            State::Untouched if bindings.len() - busy.get() == 1 => Ok(Some(binding.given)),
            State::Untouched => {
                binding.state.set(State::Busy);
                busy.set(busy.get() + 1);
                let value = self.descend(binding.given, resolver);
                busy.set(busy.get() - 1);
                State::after(value, |state| binding.state.set(state))
            }
        }
    }

    #[inline(never)]
    fn look_up_field(&mut self, name: Name, fields: &OwnFields, resolver: &Resolver) -> Fallible<Option<Id>> {
        let record = &self.model[fields.record];
        let (given, searched) = (record.field(name).map(|field| field.value), record.fields.len());
        self.model.values.steps += searched as u64 / 16;
        match given {
            None => Ok(fields.renamed.filter(|&(old, _)| old == name).map(|(_, new)| new)),
            Some(Id::UNSET) => Ok(None),
            Some(given) if self.model.values.is_concrete(given) => Ok(Some(given)),
            Some(given) => {
                let state =
                    std::mem::replace(fields.states.borrow_mut().entry(name).or_insert(State::Untouched), State::Busy);
                let value = match state {
                    State::Busy => return Ok(None),
                    State::Known(value) => Ok(value),
                    State::Untouched => {
                        self.owned_by(Owner::Finishing(fields.record), |this| this.descend(given, resolver))
                    }
                };
                State::after(value, |state| _ = fields.states.borrow_mut().insert(name, state))
            }
        }
    }
}
