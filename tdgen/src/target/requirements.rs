//! What an instruction needs, as an interned table from processor to least version.

use rustc_hash::FxHashMap;

use super::{Interner, Result, Walk, label, mistake};
use crate::{Record, Records};

/// In a table, a processor that lacks the feature at every version.
pub(crate) const NEVER: u8 = u8::MAX;

pub(crate) struct Processor<'a> {
    pub record: Record<'a>,
    pub name: &'a str,
    pub version: u8,
    /// The last of those that it includes.
    base: Option<usize>,
}

pub(crate) struct Requirements<'a> {
    pub processors: Vec<Processor<'a>>,
    /// The first requires nothing. A target with no processors has one column, for its only machine.
    pub tables: Interner<Vec<u8>>,
    pub named: Vec<(Record<'a>, usize)>,
    /// Those of the `KnownVersion` records. If there are none, any number is a version.
    versions: Vec<u8>,
    known: FxHashMap<Vec<Record<'a>>, usize>,
}

impl<'a> Requirements<'a> {
    pub const NONE: usize = 0;

    pub fn new(records: &'a Records) -> Result<Self> {
        let mut versions = records.derived_from("KnownVersion").map(version).collect::<Result<Vec<u8>>>()?;
        versions.sort_unstable();
        let mut processors: Vec<Processor> = Vec::new();
        for record in records.derived_from("Processor") {
            let base = record.get::<Vec<Record>>("IncludedProcessors")?.pop();
            let base = processors.iter().position(|earlier| Some(earlier.record) == base);
            let version = known_version(record, record, &versions)?;
            processors.push(Processor { record, name: record.get("Name")?, version, base });
        }
        let mut tables = Interner::default();
        tables.intern(vec![0; processors.len().max(1)]);
        let mut requirements = Self { processors, tables, versions, named: Vec::new(), known: FxHashMap::default() };
        for record in records.derived_from("NamedRequirement") {
            let requirement = requirements.all(vec![record], record)?;
            requirements.named.push((record, requirement));
        }
        Ok(requirements)
    }

    /// The requirement that all these predicates hold; `user` is the record to blame if they never do.
    pub fn all(&mut self, predicates: Vec<Record<'a>>, user: Record<'a>) -> Result<usize> {
        if let Some(&known) = self.known.get(&predicates) {
            return Ok(known);
        }
        let table = self.table_of(&Walk::new(user, "requirement"), &predicates)?;
        if table.iter().all(|&least| least == NEVER) {
            return Err(user.error(format!("no processor meets the requirements of `{}`", label(user))));
        }
        let requirement = self.tables.intern(table);
        self.known.insert(predicates, requirement);
        Ok(requirement)
    }

    fn table_of(&self, walk: &Walk, predicates: &[Record<'a>]) -> Result<Vec<u8>> {
        walk.visit(predicates.len())?;
        let mut table = self.tables.items[Self::NONE].clone();
        for &predicate in predicates {
            let least = known_version(predicate, walk.owner, &self.versions)?;
            table.iter_mut().for_each(|entry| *entry = least.max(*entry));
            if let Some(allowed) = predicate.get::<Option<Vec<Record>>>("Processors")? {
                let lacking =
                    table.iter_mut().zip(&self.processors).filter(|(_, it)| !self.admits(predicate, &allowed, it));
                lacking.for_each(|(entry, _)| *entry = NEVER);
            }
            let alternatives: Vec<Vec<Record>> = predicate.get("Alternatives")?;
            let alternatives =
                alternatives.iter().map(|all| self.table_of(walk, all)).collect::<Result<Vec<Vec<u8>>>>()?;
            if let Some(any) = alternatives.into_iter().reduce(|a, b| combine(&a, &b, u8::min)) {
                table = combine(&table, &any, u8::max);
            }
        }
        Ok(table)
    }

    /// A predicate cannot list a processor that is defined after it, so that one goes by its base.
    fn admits(&self, predicate: Record, allowed: &[Record], processor: &Processor) -> bool {
        let mut lineage = std::iter::successors(Some(processor), |it| {
            it.base.filter(|_| it.record.id > predicate.id).map(|base| &self.processors[base])
        });
        lineage.any(|it| allowed.contains(&it.record))
    }

    pub fn both(&mut self, a: usize, b: usize) -> usize {
        match (a, b) {
            (Self::NONE, other) | (other, Self::NONE) => other,
            _ => self.tables.intern(combine(&self.tables.items[a], &self.tables.items[b], u8::max)),
        }
    }

    pub fn either(&mut self, a: usize, b: usize) -> usize {
        self.tables.intern(combine(&self.tables.items[a], &self.tables.items[b], u8::min))
    }

    /// Whether `b` is met wherever `a` is.
    pub fn implies(&self, a: usize, b: usize) -> bool {
        self.tables.items[a].iter().zip(&self.tables.items[b]).all(|(a, b)| a >= b)
    }

    /// Greater for a requirement that implies another.
    pub fn strictness(&self, requirement: usize) -> u32 {
        self.tables.items[requirement].iter().copied().map(u32::from).sum()
    }
}

fn combine(a: &[u8], b: &[u8], pick: fn(u8, u8) -> u8) -> Vec<u8> {
    a.iter().zip(b).map(|(&a, &b)| pick(a, b)).collect()
}

/// The version of `record`; `user` is to blame if there is no such version.
fn known_version(record: Record, user: Record, known: &[u8]) -> Result<u8> {
    let version = version(record)?;
    let Some(newest) = known.last().filter(|_| version != 0 && !known.contains(&version)) else { return Ok(version) };
    let message = format!("`{}` needs version {version}, which does not exist", label(user));
    Err(mistake(user, message, format!("the newest is {newest}; `def : KnownVersion<{version}>;` adds one")))
}

fn version(record: Record) -> Result<u8> {
    let version: i64 = record.get("Version")?;
    let fitting = u8::try_from(version).ok().filter(|&version| version != NEVER);
    fitting.ok_or_else(|| record.error(format!("a version is from 0 to {}, and this is {version}", NEVER - 1)))
}
