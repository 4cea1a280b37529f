//! The contents of multiclasses and loops, kept with their variables open and copied for each use.
//!
//! An `if` is a loop over a list of one element or none, so it needs nothing of its own here.

use super::Evaluator;
use super::resolve::Bindings;
use crate::diagnostic::Fallible;
use crate::model::{Check, Id, Node, Op, OriginLink, RecordData, RecordId};
use crate::source::Span;

#[derive(Clone)]
pub(super) struct Multiclass {
    /// Holds the name and the signature.
    pub head: RecordId,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub(super) enum Entry {
    Def(RecordData),
    Loop(Loop),
    Check(Check),
}

#[derive(Clone)]
pub(super) struct Loop {
    /// An `if` has none.
    pub variable: Option<Id>,
    pub list: Id,
    pub span: Span,
    pub entries: Vec<Entry>,
}

/// How entries are being expanded.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    /// No multiclass or loop is left around them, so every loop among them must run now.
    pub is_outermost: bool,
    /// The `defm` to add to each def's origin.
    pub defm: Option<OriginLink>,
}

/// Where expanded entries go: into a list, or without one into the finished records.
type Sink<'a> = Option<&'a mut Vec<Entry>>;

impl Evaluator {
    /// Hands an entry to the loop or multiclass around it, or else carries it out.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Fallible<()> {
        if let Some(entries) = self.loops.last_mut() {
            self.field_memory += memory(&entry);
            entries.push(entry);
            return Ok(());
        }
        let mut multiclass = self.multiclass.take();
        let sink = multiclass.as_mut().map(|multiclass| &mut multiclass.entries);
        let added = match entry {
            Entry::Loop(body) => {
                let expansion = Expansion { is_outermost: sink.is_none(), defm: None };
                self.expand_loop(&body, &mut Bindings::new(), expansion, sink).map(|()| self.release_all(&body.entries))
            }
            entry => self.emit(entry, sink),
        };
        self.multiclass = multiclass;
        added
    }

    fn emit(&mut self, entry: Entry, sink: Sink) -> Fallible<()> {
        match (entry, sink) {
            (Entry::Def(record), None) => self.finish(record),
            (Entry::Check(check), None) => self.run_check(check),
            (Entry::Loop(_), None) => unreachable!("an outermost loop runs or fails"),
            (entry, Some(entries)) => {
                self.field_memory += memory(&entry);
                entries.push(entry);
                self.check_memory()
            }
        }
    }

    /// Takes an entry off the memory count, as it is about to be dropped or counted anew.
    pub(super) fn release(&mut self, entry: &Entry) {
        self.field_memory -= memory(entry);
    }

    fn release_all(&mut self, entries: &[Entry]) {
        for entry in entries {
            self.release(entry);
            if let Entry::Loop(body) = entry {
                self.release_all(&body.entries);
            }
        }
    }

    pub(super) fn expand(
        &mut self,
        entries: &[Entry],
        bindings: &mut Bindings,
        how: Expansion,
        mut sink: Sink,
    ) -> Fallible<()> {
        for entry in entries {
            let outcome = self.expand_entry(entry, bindings, how, sink.as_deref_mut());
            self.survive(outcome)?;
        }
        Ok(())
    }

    fn expand_entry(&mut self, entry: &Entry, bindings: &mut Bindings, how: Expansion, sink: Sink) -> Fallible<()> {
        let copy = match entry {
            Entry::Loop(body) => return crate::limits::with_stack(|| self.expand_loop(body, bindings, how, sink)),
            &Entry::Check(mut check) => {
                self.resolve_check(&mut check, &bindings.resolver()).map(|()| Entry::Check(check))?
            }
            Entry::Def(record) => {
                let mut record = record.clone();
                if let Some(defm) = how.defm {
                    record.origin = self.model.add_origin(OriginLink { inner: Some(record.origin), ..defm });
                }
                self.substitute(&mut record, &bindings.resolver()).map_err(|error| self.model.trace(error, &record))?;
                Entry::Def(record)
            }
        };
        self.emit(copy, sink)
    }

    fn expand_loop(&mut self, body: &Loop, bindings: &mut Bindings, how: Expansion, mut sink: Sink) -> Fallible<()> {
        let list = self.loop_list(body, bindings, how.is_outermost).map_err(|error| error.or_at(body.span))?;
        let how = Expansion { defm: how.defm.map(|defm| OriginLink { is_listed: false, ..defm }), ..how };
        let Some(elements) = self.elements(list) else {
            let mut entries = Vec::new();
            self.expand(&body.entries, bindings, how, Some(&mut entries))?;
            return self.emit(Entry::Loop(Loop { list, entries, ..*body }), sink);
        };
        for element in self.items(elements) {
            self.spend(4).map_err(|error| error.or_at(body.span))?;
            if let Some(variable) = body.variable {
                bindings.push(&self.model.values, variable, element);
            }
            self.expand(&body.entries, bindings, how, sink.as_deref_mut())?;
            if body.variable.is_some() {
                bindings.pop();
            }
        }
        Ok(())
    }

    fn loop_list(&mut self, body: &Loop, bindings: &Bindings, must_be_known: bool) -> Fallible<Id> {
        let resolver = bindings.resolver();
        let mut list = self.resolve(body.list, &resolver)?;
        if !must_be_known {
            return Ok(list);
        }
        // Only the condition is settled: the elements may name records that the loop is about to define.
        if let Node::Op(Op::If, run) = self.model.values.node(list) {
            let mut operands = self.items(run);
            operands[0] = self.resolve(operands[0], &resolver.made_final())?;
            list = self.apply(Op::If, self.ty(list), &operands)?;
            if self.model.values.as_int(operands[0]).is_none() {
                return Err(self.unexpected(body.span, "a condition that is known here", operands[0]));
            }
        }
        if self.elements(list).is_none() {
            list = self.settle(list)?;
        }
        self.elements(list).map(|_| list).ok_or_else(|| self.unexpected(body.span, "a list that is known here", list))
    }

    /// Changes every def among `entries`, those in loops too.
    pub(super) fn for_each_def(
        &mut self,
        entries: &mut [Entry],
        change: &impl Fn(&mut Self, &mut RecordData) -> Fallible<()>,
    ) -> Fallible<()> {
        for entry in entries {
            self.release(entry);
            match entry {
                Entry::Def(record) => change(self, record)?,
                Entry::Loop(body) => self.for_each_def(&mut body.entries, change)?,
                Entry::Check(_) => {}
            }
            self.field_memory += memory(entry);
            self.check_memory()?;
        }
        Ok(())
    }
}

/// Not counting the entries within a loop, which were counted when they were made.
fn memory(entry: &Entry) -> usize {
    let owned = match entry {
        Entry::Def(record) => size_of_val(&record.fields[..]) + size_of_val(&record.checks[..]),
        _ => 0,
    };
    size_of::<Entry>() + owned
}
