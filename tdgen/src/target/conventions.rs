//! Calling conventions, flattened to lists of types and the registers that take them.

use rustc_hash::FxHashSet;

use super::registers::Registers;
use super::types::{TypeSet, Types};
use super::{Result, Walk, mistake};
use crate::{Record, Records};

pub(crate) struct Convention<'a> {
    pub record: Record<'a>,
    /// Tried in order. Registers with no `CCIfType` around them take the types that their classes hold.
    pub steps: Vec<(TypeSet, Vec<usize>)>,
}

struct Reader<'r, 'a> {
    types: &'r Types<'a>,
    registers: &'r Registers<'a>,
    /// For each register, the types of all its classes.
    holds: Vec<TypeSet>,
}

pub(super) fn read<'a>(
    records: &'a Records,
    types: &Types<'a>,
    registers: &Registers<'a>,
) -> Result<Vec<Convention<'a>>> {
    let mut holds = vec![TypeSet::default(); registers.list.len()];
    for class in &registers.classes {
        class.members.iter().for_each(|&member| holds[member] = holds[member] | class.types);
    }
    let reader = Reader { types, registers, holds };
    let read_one = |record: Record<'a>| {
        let mut convention = Convention { record, steps: Vec::new() };
        reader.actions(&Walk::new(record, "list of actions"), record, None, &mut convention)?;
        Ok(convention)
    };
    records.derived_from("CallingConv").map(read_one).collect()
}

impl<'a> Reader<'_, 'a> {
    fn actions(&self, walk: &Walk, of: Record<'a>, only: Option<TypeSet>, into: &mut Convention<'a>) -> Result<()> {
        of.get::<Vec<Record>>("Actions")?.into_iter().try_for_each(|action| self.action(walk, action, only, into))
    }

    fn action(&self, walk: &Walk, action: Record<'a>, only: Option<TypeSet>, into: &mut Convention<'a>) -> Result<()> {
        walk.visit(1)?;
        if action.is_a("CCIfType") {
            let types = self.types.listed(action, "VTs")? & only.unwrap_or(self.types.all);
            self.action(walk, action.get("SubAction")?, Some(types), into)
        } else if action.is_a("CCDelegateTo") && action.get::<Record>("CC")? != into.record {
            self.actions(walk, action.get("CC")?, only, into)
        } else if action.is_a("CCAssignToReg") {
            let registers = self.registers.listed(action, "RegList")?;
            let types = only.unwrap_or_else(|| registers.first().map_or(self.types.all, |&first| self.holds[first]));
            self.check_registers(&registers, types, into.record)?;
            into.steps.push((types, registers));
            Ok(())
        } else {
            Err(into
                .record
                .error("an action is a `CCIfType`, a `CCAssignToReg`, or a `CCDelegateTo` of another convention"))
        }
    }

    fn check_registers(&self, registers: &[usize], types: TypeSet, convention: Record<'a>) -> Result<()> {
        let mut seen = FxHashSet::default();
        for &register in registers {
            let (convention_name, name) = (convention.name(), self.registers.list[register].0.name());
            if !self.holds[register].contains(types) {
                let missing = self.types.describe(TypeSet(types.0 & !self.holds[register].0));
                let message =
                    format!("`{convention_name}` puts {missing} in `{name}`, which is in no class of that type");
                let help = format!("the classes of `{name}` hold {}", self.types.describe(self.holds[register]));
                return Err(mistake(convention, message, help));
            }
            if !seen.insert(register) {
                return Err(convention.error(format!("`{convention_name}` lists `{name}` twice")));
            }
        }
        Ok(())
    }
}
