//! The Rust names of records, and the check that no two records of a kind get the same.

use proc_macro2::Ident;
use rustc_hash::FxHashMap;

use super::tokens::{camel_case, identifier, snake_case};
use crate::target::Target;
use crate::{Diagnostic, Record};

/// `None` for an instruction that is reached through the selector alone.
pub(super) fn opcode(record: Record) -> Option<Ident> {
    (!record.is_anonymous() && !record.is_a("IntrinsicInstruction")).then(|| identifier(record.name()))
}

pub(super) fn requirement(record: Record) -> Ident {
    identifier(&snake_case(record.name()).to_string().to_uppercase())
}

pub(super) fn check(target: &Target) -> Result<(), Diagnostic> {
    distinct(target.instructions.iter().filter_map(|it| Some((it.record, opcode(it.record)?))))?;
    distinct(target.requirements.named.iter().map(|&(record, _)| (record, requirement(record))))?;
    distinct(target.operations.nodes.iter().map(|it| (it.record, camel_case(it.name))))?;
    distinct(target.types.list.iter().map(|it| (it.record, camel_case(it.record.name()))))?;
    distinct(target.registers.classes.iter().map(|it| (it.record, camel_case(it.record.name()))))?;
    distinct(target.conventions.iter().map(|it| (it.record, snake_case(it.record.name()))))
}

fn distinct<'a>(names: impl Iterator<Item = (Record<'a>, Ident)>) -> Result<(), Diagnostic> {
    let mut owners: FxHashMap<String, Record> = FxHashMap::default();
    for (record, name) in names {
        if let Some(other) = owners.insert(name.to_string(), record) {
            return Err(Diagnostic::new(format!(
                "`{}` and `{}` are both `{name}` in Rust",
                other.name(),
                record.name()
            ))
            .primary(record.span(), "this one")
            .secondary(other.span(), "and this one")
            .help("rename one of them"));
        }
    }
    Ok(())
}
