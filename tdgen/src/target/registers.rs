//! Registers and their classes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::types::{TypeSet, Types};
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
            registers.collect(records, record, Value::Dag(record.get("MemberList")?), &mut members)?;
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

    fn collect(&self, records: &'a Records, class: Record<'a>, set: Value<'a>, out: &mut Vec<usize>) -> Result<()> {
        let unknown =
            || class.error(format!("`{set}` is not a register, an earlier class, `(add ...)` or `(sequence ...)`"));
        match set {
            Value::Record(record) => match self.numbers.get(&record) {
                Some(&number) => out.push(number),
                None => out.extend(&self.classes.iter().find(|it| it.record == record).ok_or_else(unknown)?.members),
            },
            Value::Dag(dag) => match dag.operator() {
                Value::Record(operator) if operator.name() == "add" => {
                    dag.args().try_for_each(|(member, _)| self.collect(records, class, member, out))?;
                }
                Value::Record(operator) if operator.name() == "sequence" => self.sequence(records, class, dag, out)?,
                _ => return Err(unknown()),
            },
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn sequence(&self, records: &'a Records, class: Record<'a>, dag: Dag<'a>, out: &mut Vec<usize>) -> Result<()> {
        let arguments: Vec<Value> = dag.args().map(|(value, _)| value).collect();
        let [Value::String(format), Value::Int(first), Value::Int(last)] = arguments[..] else {
            return Err(class.error(format!("`{dag}` should have the form `(sequence \"R%u\", first, last)`")));
        };
        for step in 0..=first.abs_diff(last) as i64 {
            let name = format.replace("%u", &(if first <= last { first + step } else { first - step }).to_string());
            let number = records.def(&name).and_then(|record| self.numbers.get(&record));
            out.push(*number.ok_or_else(|| class.error(format!("`{dag}` names `{name}`, which is not a register")))?);
        }
        Ok(())
    }
}
