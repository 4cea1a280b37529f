//! Registers and their classes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{TypeSet, Types};
use super::{Result, Walk};
use crate::{Dag, Record, Records, Value};

pub(crate) struct RegisterClass<'a> {
    pub record: Record<'a>,
    pub types: TypeSet,
    /// In the order of allocation.
    pub members: Vec<usize>,
}

pub(crate) struct Registers<'a> {
    /// Each record with its name in assembly.
    pub list: Vec<(Record<'a>, &'a str)>,
    pub classes: Vec<RegisterClass<'a>>,
    numbers: FxHashMap<Record<'a>, usize>,
}

impl<'a> Registers<'a> {
    pub fn new(records: &'a Records, types: &Types<'a>) -> Result<Self> {
        let named = |record: Record<'a>| Ok((record, record.get("AsmName")?));
        let list = records.derived_from("Register").map(named).collect::<Result<Vec<(Record, &str)>>>()?;
        let numbers = list.iter().enumerate().map(|(number, &(record, _))| (record, number)).collect();
        let mut registers = Self { list, classes: Vec::new(), numbers };
        for record in records.derived_from("RegisterClass") {
            let mut members = Vec::new();
            registers.collect(
                &Walk::new(record, "set of registers"),
                Value::Dag(record.get("MemberList")?),
                &mut members,
            )?;
            let mut seen = FxHashSet::default();
            members.retain(|&member| seen.insert(member));
            let types = types.listed(record, "RegTypes")?;
            if types.is_empty() {
                return Err(record.error(format!("the register class `{}` has no type", record.name())));
            }
            registers.classes.push(RegisterClass { record, types, members });
        }
        Ok(registers)
    }

    /// The numbers of the registers that a field lists.
    pub fn listed(&self, record: Record<'a>, field: &str) -> Result<Vec<usize>> {
        Ok(record.get::<Vec<Record>>(field)?.iter().map(|register| self.numbers[register]).collect())
    }

    fn collect(&self, walk: &Walk<'a>, set: Value<'a>, out: &mut Vec<usize>) -> Result<()> {
        if let Value::Record(record) = set
            && let Some(&number) = self.numbers.get(&record)
        {
            out.push(number);
            return Ok(());
        }
        walk.visit(1)?;
        let class = walk.owner;
        let unknown =
            || class.error(format!("`{set}` is not a register, an earlier class, `(add ...)` or `(sequence ...)`"));
        match set {
            Value::Record(record) => {
                out.extend(&self.classes.iter().find(|it| it.record == record).ok_or_else(unknown)?.members);
            }
            Value::Dag(dag) => match dag.operator() {
                Value::Record(operator) if operator.name() == "add" => {
                    dag.args().try_for_each(|(member, _)| self.collect(walk, member, out))?;
                }
                Value::Record(operator) if operator.name() == "sequence" => self.sequence(class, dag, out)?,
                _ => return Err(unknown()),
            },
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn sequence(&self, class: Record<'a>, dag: Dag<'a>, out: &mut Vec<usize>) -> Result<()> {
        let arguments: Vec<Value> = dag.args().map(|(value, _)| value).collect();
        let (format, first, last) = match arguments[..] {
            [Value::String(format), Value::Int(first @ 0..), Value::Int(last @ 0..)] if format.contains("%u") => {
                (format, first, last)
            }
            _ => return Err(class.error(format!("`{dag}` should have the form `(sequence \"R%u\", first, last)`"))),
        };
        for step in 0..=(last - first).abs() {
            let name = format.replace("%u", &(if first <= last { first + step } else { first - step }).to_string());
            let number = class.records().def(&name).and_then(|record| self.numbers.get(&record));
            out.push(*number.ok_or_else(|| class.error(format!("`{dag}` names `{name}`, which is not a register")))?);
        }
        Ok(())
    }
}
