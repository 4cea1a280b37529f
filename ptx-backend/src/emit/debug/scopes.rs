//! The DWARF of a body: its function, the blocks and inlined calls in that, and their variables.

use ptx_ir::debug::{Entry, Home, Line, SourceVariable, tag};
use ptx_ir::{Space, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{ADDRESS, Describer, PLUS, address_class};
use super::dwarf::{Attribute, Die, Stream, Value};
use super::{Body, put_label};
use crate::emit::names;

const CONSTANT_BYTE: u8 = 0x08;
/// Loads from the address on top of the stack, in the space below it.
const LOAD_FROM_SPACE: u8 = 0x18;
const FRAME_ADDRESS: u8 = 0x9c;

/// A function or a block, and the call through which it was inlined.
type Scope = (Entry, Option<Line>);

/// From the first run of instructions in a scope to the last. PTX has no way to list the pieces.
#[derive(Clone, Copy)]
struct Extent {
    first: usize,
    last: usize,
    die: Option<Die>,
}

impl<'d> Describer<'d> {
    /// The scopes around an entry, through the calls at which it is inlined, up to the function of the body.
    fn scopes_around(&self, (entry, mut call): Scope) -> Vec<Scope> {
        let (mut scopes, mut next) = (Vec::new(), Some(entry));
        while let Some(start) = next.filter(|&start| self.module.debug.function_of(start).is_some()) {
            for entry in self.module.debug.outwards(start) {
                let tag = self.data(entry).tag;
                scopes.extend(matches!(tag, tag::BLOCK | tag::FUNCTION).then_some((entry, call)));
                if tag == tag::FUNCTION {
                    break;
                }
            }
            let caller = call.and_then(|call| self.module.lines[call]);
            (next, call) = caller.map_or((None, None), |caller| (caller.scope, caller.inlined_at));
        }
        scopes
    }

    pub(super) fn body(&mut self, body: &Body) {
        let mut extents: FxHashMap<Scope, Extent> = FxHashMap::default();
        // Each scope with the one around it, which comes before it.
        let mut order: Vec<(Scope, Option<Scope>)> = Vec::new();
        for (run, &line) in body.runs.iter().enumerate() {
            let Some(innermost) = self.module.lines[line].and_then(|it| Some((it.scope?, it.inlined_at))) else {
                continue;
            };
            let mut outer = None;
            for scope in self.scopes_around(innermost).into_iter().rev() {
                let extent = extents.entry(scope).or_insert_with(|| {
                    order.push((scope, outer));
                    Extent { first: run, last: run, die: None }
                });
                extent.last = run;
                outer = Some(scope);
            }
        }
        let mut variables: FxHashMap<Scope, Vec<SourceVariable>> = FxHashMap::default();
        for variable in self.variables(body, order.iter().map(|it| it.0)) {
            let home = self.scopes_around((variable.entry, variable.inlined_at)).first().copied();
            home.into_iter().for_each(|scope| variables.entry(scope).or_default().push(variable));
        }
        for (scope, outer) in order {
            let (extent, mut own) = (extents[&scope], variables.remove(&scope).unwrap_or_default());
            let mut die = outer.and_then(|outer| extents[&outer].die);
            if !own.is_empty() || self.data(scope.0).tag == tag::FUNCTION {
                let new = self.scope(scope, die);
                for (attribute, label) in
                    [(Attribute::LowAddress, extent.first), (Attribute::HighAddress, extent.last + 1)]
                {
                    let mut name = Vec::new();
                    put_label(&mut name, body.symbol, label);
                    self.tree.set(new, attribute, Value::Address(name));
                }
                // Parameters come first, in their order.
                own.sort_by_cached_key(|it| {
                    self.data(it.entry).number.filter(|&number| number > 0).unwrap_or(u64::MAX)
                });
                own.into_iter().for_each(|variable| self.variable(variable, body.symbol, new));
                die = Some(new);
            }
            extents.insert(scope, Extent { die, ..extent });
        }
    }

    /// Those that the body binds, then the static ones and those that the front end has optimised away.
    fn variables(&self, body: &Body, scopes: impl Iterator<Item = Scope>) -> Vec<SourceVariable> {
        let mut variables = body.variables.clone();
        for (function, inlined_at) in scopes {
            let statics = self.statics.get(&function).into_iter().flatten();
            let others = self.data(function).members.iter().flatten().chain(statics);
            let others = others.filter(|&&entry| matches!(self.data(entry).tag, tag::VARIABLE | tag::PARAMETER));
            variables.extend(others.map(|&entry| SourceVariable {
                entry,
                inlined_at,
                home: Home::Unknown,
                indirect_offset: None,
            }));
        }
        let mut seen = FxHashSet::default();
        variables.retain(|variable| seen.insert((variable.entry, variable.inlined_at)));
        variables
    }

    fn scope(&mut self, (entry, call): Scope, parent: Option<Die>) -> Die {
        match (parent, call.and_then(|call| self.module.lines[call])) {
            (Some(parent), _) if self.data(entry).tag == tag::BLOCK => self.tree.add(parent, tag::BLOCK),
            (Some(parent), Some(call)) => {
                let (die, origin) = (self.tree.add(parent, tag::INLINED_CALL), self.refer(entry));
                self.tree.set(die, Attribute::AbstractOrigin, origin.map(Value::Reference));
                self.tree.set(die, Attribute::CallFile, Value::Unsigned(u64::from(call.file) + 1));
                self.tree.set(die, Attribute::CallLine, Value::Unsigned(call.line.into()));
                self.tree.set(die, Attribute::CallColumn, Value::Unsigned(call.column.into()));
                die
            }
            _ => {
                let (parent, mut frame_base) = (self.parent(entry), Stream::default());
                let die = self.tree.add(parent, tag::FUNCTION);
                self.identify(entry, die);
                frame_base.bytes(&[FRAME_ADDRESS]);
                self.tree.set(die, Attribute::FrameBase, Value::Expression(frame_base));
                die
            }
        }
    }

    fn variable(&mut self, variable: SourceVariable, function: Symbol, parent: Die) {
        let is_parameter = self.data(variable.entry).tag == tag::PARAMETER;
        let die = self.tree.add(parent, if is_parameter { tag::PARAMETER } else { tag::VARIABLE });
        let Home::Slot(slot, offset) = variable.home else {
            let owner = self.module.debug.function_of(variable.entry);
            let is_static = owner.and_then(|it| self.statics.get(&it)).is_some_and(|it| it.contains(&variable.entry));
            return if is_static { self.describe(variable.entry, die) } else { self.identify(variable.entry, die) };
        };
        self.identify(variable.entry, die);
        let (mut location, mut name) = (Stream::default(), Vec::new());
        if variable.indirect_offset.is_some() {
            location.bytes(&[CONSTANT_BYTE, address_class(Space::LOCAL)]);
        }
        names::put_slot(&mut name, slot, Some(function));
        location.bytes(&[ADDRESS]).name(8, &name).bytes(&[PLUS]).unsigned(offset as u64);
        if let Some(offset) = variable.indirect_offset {
            location.bytes(&[LOAD_FROM_SPACE, PLUS]).unsigned(offset);
        }
        self.locate(die, if variable.indirect_offset.is_some() { Space::GENERIC } else { Space::LOCAL }, location);
    }
}
