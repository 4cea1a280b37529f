//! The lines of inlined code: each is a line of the callee, at the line of the call.

use ptx_ir::debug::{Line, LineData};
use ptx_ir::{Entity, Module};
use rustc_hash::FxHashMap;

/// Passes only read the module, so these wait here to be appended to its lines, and have the ids that they will get.
#[derive(Clone, Default)]
pub(crate) struct InlinedLines {
    pub new: Vec<LineData>,
    known: FxHashMap<(Line, Line), Line>,
}

impl InlinedLines {
    /// What `line` becomes when its function is inlined at `call`. Code that has no line gets that of the call.
    pub fn at(&mut self, module: &Module, line: Option<Line>, call: Option<Line>) -> Option<Line> {
        let (Some(line), Some(call)) = (line, call) else { return line.or(call) };
        if let Some(&known) = self.known.get(&(line, call)) {
            return Some(known);
        }
        let Some(own) = self.data(module, line) else { return Some(call) };
        if own.scope.is_none() {
            return Some(line);
        }
        let inner_call = self.at(module, own.inlined_at, Some(call))?;
        let inlined = self.data(module, inner_call).and_then(|data| own.inlined(inner_call, data));
        self.new.extend(inlined);
        let result = inlined.map_or(inner_call, |_| Line::new(module.lines.len() + self.new.len() - 1));
        self.known.insert((line, call), result);
        Some(result)
    }

    fn data(&self, module: &Module, line: Line) -> Option<LineData> {
        module.lines.get(line).map_or_else(|| Some(self.new[line.index() - module.lines.len()]), |&data| data)
    }
}
