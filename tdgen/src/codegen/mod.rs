//! Generates a backend's Rust from a description that is written with the classes of tdgen's prelude.
//!
//! ```no_run
//! # fn main() -> Result<(), tdgen::Error> {
//! let records = tdgen::codegen::loader().load_file("Toy.td")?;
//! let backend = tdgen::codegen::Backend::new(&records)?;
//! let (tables, selector) = (backend.tables()?, backend.selector()?);
//! # Ok(()) }
//! ```
//!
//! The output is tables, and a few small functions that read them: rustc compiles that many times faster than a
//! `match` for each instruction, and it runs faster too.

mod instructions;
mod ir;
mod names;
mod operations;
mod printer;
pub(crate) mod program;
mod registers;
mod requirements;
mod rewrites;
#[cfg(test)]
mod runtime;
mod selector;
mod sieves;
mod tokens;
pub mod view;

use proc_macro2::TokenStream;

use crate::rules::RuleSet;
use crate::target::{Mistakes, Target};
use crate::{Diagnostic, Error, Loader, Records};

const PRELUDE: [(&str, &str); 5] = [
    ("Target.td", include_str!("../../prelude/Target.td")),
    ("Machine.td", include_str!("../../prelude/Machine.td")),
    ("Patterns.td", include_str!("../../prelude/Patterns.td")),
    ("Nodes.td", include_str!("../../prelude/Nodes.td")),
    ("Rules.td", include_str!("../../prelude/Rules.td")),
];

/// A loader for which `include "Target.td"` is the prelude.
pub fn loader() -> Loader {
    PRELUDE.into_iter().fold(Loader::new(), |loader, (name, text)| loader.embedded_file(name, text))
}

/// A description that has passed every check.
pub struct Backend<'a> {
    target: Target<'a>,
}

impl<'a> Backend<'a> {
    /// Checks a description, and reports its first mistake at the `.td` line.
    pub fn new(records: &'a Records) -> Result<Self, Error> {
        let target = Target::new(records)?;
        names::check(&target).map_err(|diagnostic| records.error(diagnostic))?;
        Ok(Self { target })
    }

    /// The mistakes of a description, not only the first. Whether every intrinsic and every `Legal` operation has a
    /// pattern is asked only once all patterns are right.
    pub fn mistakes(records: &'a Records) -> Vec<Error> {
        let mut mistakes = Mistakes::all();
        let outcome = crate::limits::with_stack(|| {
            names::check(&Target::read(records, &mut mistakes)?).map_err(|diagnostic| records.error(diagnostic))
        });
        mistakes.ending_with(outcome)
    }

    /// Rust for the types, processors, registers, calling conventions, nodes, intrinsics, opcodes and the printer.
    /// It depends on nothing but `std`.
    pub fn tables(&self) -> Result<String, Error> {
        let parts = [
            tokens::strings_type(),
            requirements::generate(&self.target),
            registers::generate(&self.target),
            operations::generate(&self.target),
            instructions::generate(&self.target),
            printer::generate(&self.target),
        ];
        format(self.target.records, parts.into_iter().collect())
    }

    /// Rust for the instruction selector. Where it is included, everything from [`tables`](Self::tables) is in
    /// scope, and so is a type `Context<'_>` that implements the generated trait `Selector`.
    pub fn selector(&self) -> Result<String, Error> {
        format(self.target.records, selector::generate(&self.target)).map(|text| note_origins(&text))
    }

    /// Rust for the functions `value_type` and `ir_type`, between a `ValueType` and the IR's `Type`.
    pub fn ir_types(&self) -> Result<String, Error> {
        format(self.target.records, ir::types(&self.target))
    }

    /// Fails unless each operation of the IR, at each type and on each processor, is legal, has expansions that end,
    /// or has an `IRFallback`.
    pub fn check_coverage(&self, rules: &RuleSet<'a>) -> Result<(), Error> {
        crate::limits::with_stack(|| rules.check_coverage(&self.target))
    }
}

/// Ends each line of a code block with its record and line, so that rustc shows them beside an error.
fn note_origins(selector: &str) -> String {
    let (mut text, mut doc, mut origin) = (String::new(), "", None);
    for line in selector.lines() {
        doc = line.strip_prefix("/// ").unwrap_or(doc);
        origin = if line.starts_with("fn code_") { Some(doc) } else { origin.filter(|_| line != "}") };
        text.push_str(line);
        // A string may go on in the next line.
        match origin {
            Some(_) if line.matches('"').count() % 2 == 1 => origin = None,
            Some(origin) => text.extend([" // in ", origin]),
            None => {}
        }
        text.push('\n');
    }
    text
}

impl<'a> RuleSet<'a> {
    /// The mistakes of the operations and the rules, not only the first.
    pub fn mistakes(records: &'a Records) -> Vec<Error> {
        let mut mistakes = Mistakes::all();
        let outcome = RuleSet::read(records, &mut mistakes).and_then(|rules| {
            rules.find_overlaps(&mut mistakes)?;
            ir::nodes(&rules)
        });
        mistakes.ending_with(outcome)
    }

    /// Rust for the enum `Op`, with each operation's name, effect, type check and meaning. `docs/rules.md` lists what
    /// must be in scope where it is included, and likewise for the next two.
    pub fn operations(&self) -> Result<String, Error> {
        format(self.records, ir::operations(self))
    }

    /// Rust for a function `node` from an `Op` to the `Node` that patterns know it as.
    pub fn nodes(&self) -> Result<String, Error> {
        format(self.records, ir::nodes(self)?)
    }

    /// Rust for the functions `rewrite` and `expand`, which apply the first rule that matches.
    pub fn rewriter(&self) -> Result<String, Error> {
        self.check_overlap()?;
        format(self.records, rewrites::generate(self))
    }
}

fn format(records: &Records, tokens: TokenStream) -> Result<String, Error> {
    match crate::limits::with_stack(|| syn::parse2(tokens).map(|file| prettyplease::unparse(&file))) {
        Ok(text) => Ok(format!("// Generated by tdgen: edit the description instead.\n\n{text}")),
        Err(error) => {
            let diagnostic = Diagnostic::new(format!("the generated Rust does not parse: {error}"));
            Err(records.error(diagnostic.help("a record may be named like a Rust keyword")))
        }
    }
}
