//! What profilers and debuggers read: `.loc` with the calls that code was inlined at and, without optimisation, DWARF.

mod describe;
mod dwarf;
mod scopes;

use ptx_ir::debug::{Entry, Line, LineData, SourceVariable};
use ptx_ir::{Entity, Module, Symbol};
use rustc_hash::FxHashMap;

use super::text::{Append, byte_list};
use super::{ModuleWriter, Text, names};
use crate::env::Env;

/// The version of PTX that has `inlined_at`, and labels in sections.
const INLINED_AT_VERSION: u8 = 72;

/// What a debugger must know of one body.
pub(crate) struct Body {
    symbol: Symbol,
    variables: Vec<SourceVariable>,
    /// The first line of each run of instructions in one scope. Label `n` stands before run `n`, and one after the last.
    runs: Vec<Line>,
}

/// Whether there is DWARF, and `debug` on the `.target` line, which stops ptxas from optimising.
pub(super) fn is_full(module: &Module) -> bool {
    !module.debug.units.is_empty()
}

/// The functions that `.loc` names as inlined. An older PTX has none.
#[derive(Clone, Default)]
pub(super) struct InlinedFunctions {
    /// The number of each one's name.
    numbers: FxHashMap<Entry, usize>,
    seen_lines: usize,
}

impl InlinedFunctions {
    pub fn extend(&mut self, env: &Env) {
        let new = &env.module.lines.as_slice()[std::mem::replace(&mut self.seen_lines, env.module.lines.len())..];
        if env.options.ptx_version.is_some_and(|version| version < INLINED_AT_VERSION) {
            return;
        }
        let inlined = new.iter().flatten().filter(|data| data.inlined_at.is_some());
        for function in inlined.filter_map(|data| env.module.debug.function_of(data.scope?)) {
            let next = self.numbers.len();
            self.numbers.entry(function).or_insert(next);
        }
    }
}

fn put_label<A: Append>(out: &mut A, function: Symbol, number: usize) -> &mut A {
    out.put(names::SCOPE).number(function.index() as u64).put("_").number(number as u64)
}

/// Writes the `.loc`s of one body and, for DWARF, a label wherever the scope changes.
pub(super) struct Locator<'l> {
    module: &'l Module,
    inlined_functions: &'l FxHashMap<Entry, usize>,
    current: Option<Line>,
    /// The lines that the last `.loc` stood for, from the outermost call on.
    chain: Vec<Line>,
    body: Option<Body>,
}

impl<'l> Locator<'l> {
    pub fn new(writer: &'l ModuleWriter<'l>, symbol: Symbol, variables: &[SourceVariable]) -> Self {
        let module = writer.env.module;
        let body = is_full(module).then(|| Body { symbol, variables: variables.to_vec(), runs: Vec::new() });
        Self { module, inlined_functions: &writer.inlined_functions.numbers, current: None, chain: Vec::new(), body }
    }

    /// With DWARF, what comes before the `first` line of the body belongs to the head of the function.
    pub fn start(&mut self, first: impl FnOnce() -> Option<Line>, out: &mut impl Append) {
        let Some((body, first)) = self.body.as_mut().and_then(|body| Some((body, first()?))) else { return };
        let outermost = calls_outwards(self.module, first).last().map_or(first, |(line, _)| line);
        let function = self.module.lines[outermost].and_then(|data| self.module.debug.function_of(data.scope?));
        if let Some(head) = function.map(|function| &self.module.debug.entries[function])
            && let Some(file) = head.file
        {
            put_place(out.put("\t.loc "), LineData { file, line: head.line, ..LineData::default() }).put("\n");
        }
        put_label(out, body.symbol, 0).put(":\n");
        body.runs.push(outermost);
    }

    #[inline]
    pub fn is_at(&self, line: Line) -> bool {
        self.current == Some(line)
    }

    #[inline(never)]
    pub fn move_to(&mut self, line: Line, out: &mut impl Append) {
        let lines = &self.module.lines;
        let Some(data) = lines[line] else { return };
        let previous = self.current.replace(line).and_then(|line| lines[line]);
        let scope = |data: LineData| (data.scope, data.inlined_at);
        if let Some(body) = self.body.as_mut().filter(|_| previous.map(scope) != Some(scope(data))) {
            put_label(out, body.symbol, body.runs.len()).put(":\n");
            body.runs.push(line);
        }
        if previous
            .is_some_and(|previous| previous == LineData { scope: previous.scope, ..data } && self.body.is_none())
            && data.inlined_at.is_none()
        {
            return;
        }
        if !self.inlined_functions.is_empty() {
            self.write_chain(line, out);
        } else {
            put_place(out.put("\t.loc "), data).put("\n");
        }
    }

    /// ptxas finds a call by its place, among the `.loc`s before. So each call comes first, unless it is in force.
    fn write_chain(&mut self, line: Line, out: &mut impl Append) {
        let is_in_force =
            |&(call, data): &(Line, LineData)| call != line && self.chain.get(data.depth as usize) == Some(&call);
        let new: smallvec::SmallVec<[_; 8]> =
            calls_outwards(self.module, line).take_while(|it| !is_in_force(it)).collect();
        for (line, data) in new.into_iter().rev() {
            self.chain.truncate(data.depth.into());
            self.chain.push(line);
            put_place(out.put("\t.loc "), data);
            if let Some(call) = data.inlined_at.and_then(|call| self.module.lines[call])
                && let Some(function) = data.scope.and_then(|scope| self.module.debug.function_of(scope))
            {
                out.put(", function_name ").put(names::STRING).number(self.inlined_functions[&function] as u64);
                put_place(out.put(", inlined_at "), call);
            }
            out.put("\n");
        }
    }

    pub fn finish(self, out: &mut Vec<u8>) -> Option<Body> {
        let body = self.body.filter(|body| !body.runs.is_empty())?;
        put_label(out, body.symbol, body.runs.len()).put(":\n");
        Some(body)
    }
}

/// A line, and the calls that it is inlined at.
fn calls_outwards(module: &Module, line: Line) -> impl Iterator<Item = (Line, LineData)> {
    let with_data = |line: Line| Some((line, module.lines[line]?));
    std::iter::successors(with_data(line), move |(_, data)| with_data(data.inlined_at?))
}

fn put_place<A: Append>(out: &mut A, LineData { file, line, column, .. }: LineData) -> &mut A {
    out.number(u64::from(file) + 1).put(" ").number(line.into()).put(" ").number(column.into())
}

impl ModuleWriter<'_> {
    pub(super) fn debug_sections(&self, text: &mut Text, is_written: &dyn Fn(Symbol) -> bool) {
        let module = self.env.module;
        if !self.inlined_functions.numbers.is_empty() {
            text.version = text.version.max(INLINED_AT_VERSION);
            let out = text.bytes.put("\n.section .debug_str\n{\n");
            let mut functions: Vec<_> = self.inlined_functions.numbers.iter().collect();
            functions.sort_by_cached_key(|&(_, &number)| number);
            for (&function, &number) in functions {
                let data = &module.debug.entries[function];
                out.put(names::STRING).number(number as u64).put(":\n");
                put_bytes(out, &c_string(if data.linkage_name.is_empty() { &data.name } else { &data.linkage_name }));
            }
            out.put("}\n");
        }
        if is_full(module) {
            describe::module(module, &self.names, is_written, &text.debug_bodies).write(&mut text.bytes);
        }
    }
}

fn c_string(text: &[u8]) -> Vec<u8> {
    text.iter().copied().take_while(|&byte| byte != 0).chain([0]).collect()
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    const BYTES_PER_LINE: usize = 32;
    bytes.chunks(BYTES_PER_LINE).for_each(|line| _ = byte_list(out.put(".b8 "), line).put("\n"));
}
