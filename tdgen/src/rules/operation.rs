//! The operations of an IR: their names, their types and their meanings.

use super::meaning::{Like, Meaning};
use super::sorts::{Sort, Sorts};
use super::{RelationKind, Result, optional};
use crate::{Dag, Record, Records};

/// On values that are numbered through the result and then the operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constraint {
    Within(usize, Sorts),
    Same(usize, usize),
    /// The same, or an `i32` once the IR is legal.
    Count(usize, usize),
    Related(RelationKind, usize, usize),
}

pub(crate) struct Operation<'a> {
    pub record: Record<'a>,
    pub variant: &'a str,
    pub name: &'a str,
    pub doc: &'a str,
    pub payload: Vec<&'a str>,
    pub case: &'a str,
    pub effect: &'a str,
    pub is_terminator: bool,
    pub node: Option<Record<'a>>,
    pub selected_as: Option<Record<'a>>,
    /// The operation that gives the same with the operands exchanged: itself, if it is commutative.
    pub mirror: Option<usize>,
    pub has_profile: bool,
    pub operands: usize,
    pub constraints: Vec<Constraint>,
    pub value: Option<Meaning<'a>>,
    pub poison: Option<Meaning<'a>>,
    pub passes_poison: Option<Meaning<'a>>,
    /// The flags that it may carry, each with when it makes poison.
    pub promises: Vec<(Record<'a>, Option<Meaning<'a>>)>,
}

impl<'a> Operation<'a> {
    /// What rules call it.
    pub fn node_name(&self) -> &'a str {
        self.node.map_or(self.name, Record::name)
    }

    pub fn may_carry(&self, flag: Record) -> bool {
        self.promises.iter().any(|&(own, _)| own == flag)
    }

    /// Each choice of types that suits it: that of the result, then those of the operands.
    pub fn signatures(&self, among: Sorts) -> Vec<Vec<Sort>> {
        let is_consistent = |chosen: &Vec<Sort>| {
            self.constraints.iter().all(|&constraint| match constraint {
                Constraint::Within(a, sorts) => chosen.get(a).is_none_or(|&sort| sorts.iter().any(|it| it == sort)),
                Constraint::Same(a, b) | Constraint::Count(a, b) => a.max(b) >= chosen.len() || chosen[a] == chosen[b],
                Constraint::Related(kind, a, b) => a.max(b) >= chosen.len() || kind.holds(chosen[a], chosen[b]),
            })
        };
        let start = if self.operands == 0 { Vec::new() } else { vec![Vec::new()] };
        (0..=self.operands).fold(start, |partial: Vec<Vec<Sort>>, _| {
            let longer = partial.iter().flat_map(|first| among.iter().map(move |next| [&first[..], &[next]].concat()));
            longer.filter(is_consistent).collect()
        })
    }
}

/// In the order of the description.
pub(super) fn read_all(records: &Records) -> Result<Vec<Operation<'_>>> {
    let mut listed: Vec<Record> = records.derived_from("IROperation").collect();
    listed.sort_by_key(|record| record.span());
    let mut operations = listed.into_iter().map(read).collect::<Result<Vec<Operation>>>()?;
    for index in 0..operations.len() {
        let this = &operations[index];
        let clashes = |other: &&Operation| {
            let shares_variant = other.variant == this.variant;
            this.node.is_some() && other.node == this.node
                || shares_variant && (other.case == this.case || other.payload != this.payload)
        };
        if let Some(other) = operations[..index].iter().find(clashes) {
            let diagnostic = this.record.diagnostic(format!("the operation `{}` is described twice", this.node_name()));
            return Err(records.error(diagnostic.secondary(other.record.span(), "it is first described here")));
        }
        let mirror = optional::<Record>(this.record, "Mirror")?;
        let commutes = this.node.map_or(Ok(false), is_commutative)?;
        operations[index].mirror = match mirror {
            Some(mirror) => operations.iter().position(|other| other.node == Some(mirror)),
            None => commutes.then_some(index),
        };
    }
    Ok(operations)
}

fn is_commutative(node: Record) -> Result<bool> {
    Ok(node.get::<Vec<Record>>("Properties")?.iter().any(|property| property.name() == "SDNPCommutative"))
}

fn read<'a>(record: Record<'a>) -> Result<Operation<'a>> {
    let node: Option<Record> = optional(record, "Node")?;
    let value: Option<Dag> = optional(record, "Value")?;
    let has_profile: bool = record.get("HasProfile")?;
    let (operands, constraints) = match node {
        Some(node) if has_profile || value.is_some() => profile(record, node)?,
        None if has_profile || value.is_some() => return Err(record.error("an operation with a meaning needs a node")),
        _ => (0, Vec::new()),
    };
    let meaning =
        |dag: Option<Dag<'a>>, like: Like| dag.map(|dag| Meaning::read(record, dag, operands, like)).transpose();
    let promises = record.get::<Vec<Record>>("Promises")?.into_iter();
    let promises = promises.map(|it| Ok((it.get("Flag")?, meaning(optional(it, "Broken")?, Like::Bit)?)));
    Ok(Operation {
        record,
        variant: record.get("Variant")?,
        name: record.get("Name")?,
        doc: record.get("Doc")?,
        payload: record.get("Payload")?,
        case: record.get("Case")?,
        effect: record.get("Effect")?,
        is_terminator: record.get("IsTerminator")?,
        node,
        selected_as: optional(record, "SelectedAs")?,
        mirror: None,
        has_profile,
        operands,
        constraints,
        value: meaning(value, Like::Result)?,
        poison: meaning(optional(record, "Poison")?, Like::Bit)?,
        passes_poison: meaning(optional(record, "PassesPoison")?, Like::Bit)?,
        promises: promises.collect::<Result<_>>()?,
    })
}

fn profile(record: Record, node: Record) -> Result<(usize, Vec<Constraint>)> {
    let profile: Record = node.get("TypeProfile")?;
    let operands: i64 = profile.get("NumOperands")?;
    if profile.get::<i64>("NumResults")? != 1 || !(1..=3).contains(&operands) {
        return Err(record.error(format!("`{}` must have one result and from one to three operands", node.name())));
    }
    let own: Vec<Record> = record.get("Constraints")?;
    let mut constraints = Vec::new();
    for item in profile.get::<Vec<Record>>("Constraints")?.into_iter().chain(own) {
        let value: usize = item.get("OperandNum")?;
        let other = if item.is_a("SDTRelation") { item.get("OtherOperandNum")? } else { value };
        if value.max(other) > operands as usize {
            return Err(record.error(format!("`{}` has no value numbered {}", node.name(), value.max(other))));
        }
        if item.is_a("IRIsIntOrPointer") {
            constraints.retain(|&known| known != Constraint::Within(value, Sorts::INTEGERS));
        }
        constraints.push(constraint(item, value, other)?);
    }
    Ok((operands as usize, constraints))
}

fn constraint(item: Record, value: usize, other: usize) -> Result<Constraint> {
    Ok(match () {
        () if item.is_a("SDTCisVT") => Constraint::Within(value, Sorts::named(item.get::<Record>("VT")?.name())),
        () if item.is_a("SDTCisInt") => Constraint::Within(value, Sorts::INTEGERS),
        () if item.is_a("SDTCisFP") => Constraint::Within(value, Sorts::FLOATS),
        () if item.is_a("IRIsPointer") => Constraint::Within(value, Sorts::POINTER),
        () if item.is_a("IRIsIntOrPointer") => Constraint::Within(value, Sorts::INTEGERS | Sorts::POINTER),
        () if item.is_a("SDTCisSameAs") => Constraint::Same(value, other),
        () if item.is_a("IRIsCount") => Constraint::Count(value, other),
        () if item.is_a("SDTCisSameSizeAs") => Constraint::Related(RelationKind::SameSize, value, other),
        () if item.is_a("SDTCisOpSmallerThanOp") => Constraint::Related(RelationKind::Narrower, value, other),
        () if item.is_a("IRIsDouble") => Constraint::Related(RelationKind::Half, other, value),
        () => return Err(item.error("this kind of type constraint is not known")),
    })
}
