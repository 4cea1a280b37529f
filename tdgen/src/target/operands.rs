//! Kinds of operand: what a record asks of the value that it stands for, and how that value is passed on.

use rustc_hash::FxHashMap;

use super::checks::Range;
use super::requirements::Requirements;
use super::{HookKind, Result, Target, TypeSet};
use crate::Record;

/// The operand's number in an assembly template is one byte, and so are counts in the generated tables.
pub(super) const MAX_OPERANDS: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Register,
    /// A register, or whatever else the value is.
    Source,
    Constant(Range),
    /// A constant that indexes the choices from `first`.
    Chosen {
        first: usize,
        count: usize,
    },
    /// A hook indexes the choices from `first`; no value stands behind it.
    Computed {
        first: usize,
        count: usize,
        hook: usize,
    },
    Complex {
        hook: usize,
        parts: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub form: Form,
    pub types: TypeSet,
    /// How many values it stands for: more than one for a tuple.
    pub count: usize,
    pub braces: bool,
}

impl Operand {
    /// How many operands of a machine instruction it becomes.
    pub fn width(&self) -> usize {
        if let Form::Complex { parts, .. } = self.form { parts } else { self.count }
    }
}

pub(crate) struct Choice<'a> {
    /// `None` for a gap in the numbering.
    pub spelling: Option<&'a str>,
    pub requirement: usize,
}

#[derive(Default)]
pub(crate) struct Operands<'a> {
    /// The spellings of all modifiers, end to end.
    pub choices: Vec<Choice<'a>>,
    known: FxHashMap<Record<'a>, Operand>,
}

impl<'a> Target<'a> {
    /// Reads a `DAGOperand`.
    pub(super) fn operand(&mut self, record: Record<'a>) -> Result<Operand> {
        if let Some(&known) = self.operands.known.get(&record) {
            return Ok(known);
        }
        let operand = if record.is_a("Tuple") {
            self.tuple(record)?
        } else {
            let (form, types) = self.form(record)?;
            Operand { form, types, count: 1, braces: false }
        };
        self.operands.known.insert(record, operand);
        Ok(operand)
    }

    fn tuple(&mut self, record: Record<'a>) -> Result<Operand> {
        let (element, count) = (self.operand(record.get("Element")?)?, record.get::<usize>("Count")?);
        if element.count != 1 || element.braces || !matches!(element.form, Form::Register | Form::Source) {
            return Err(record.error("the elements of a tuple are registers"));
        }
        if !(1..=MAX_OPERANDS).contains(&count) {
            return Err(record.error(format!("a tuple has from 1 to {MAX_OPERANDS} elements, not {count}")));
        }
        Ok(Operand { count, braces: record.get("Braces")?, ..element })
    }

    fn form(&mut self, record: Record<'a>) -> Result<(Form, TypeSet)> {
        if record.is_a("RegisterClass") {
            return Ok((Form::Register, self.types.listed(record, "RegTypes")?));
        }
        if record.is_a("RegisterOperand") {
            let (types, class) = (self.types.listed(record, "Types")?, record.get::<Record>("RegClass")?);
            if types.is_empty() || !self.types.listed(class, "RegTypes")?.contains(types) {
                return Err(record.error(format!(
                    "the types of `{}` are not among those of `{}`",
                    record.name(),
                    class.name()
                )));
            }
            return Ok((if record.get("AllowsImmediate")? { Form::Source } else { Form::Register }, types));
        }
        if record.is_a("ComplexPattern") {
            let parts: usize = record.get("NumOperands")?;
            let hook = self.hooks.add(record, "SelectFunc", HookKind::Complex { parts })?;
            return Ok((Form::Complex { hook, parts }, self.types.one(record.get("Ty")?)));
        }
        if record.is_a("Modifier") {
            let ((first, count), hook) = (self.choices(record)?, self.hooks.add(record, "Choose", HookKind::Modifier)?);
            return Ok((Form::Computed { first, count, hook }, self.types.all));
        }
        let form = if record.is_a("ImmediateModifier") {
            let (first, count) = self.choices(record)?;
            Form::Chosen { first, count }
        } else if record.is_a("Immediate") {
            Form::Constant(range(record)?)
        } else {
            Form::Source
        };
        Ok((form, self.types.one(record.get("Type")?)))
    }

    fn choices(&mut self, record: Record<'a>) -> Result<(usize, usize)> {
        let (spellings, needs): (Vec<Option<&str>>, Vec<Vec<Record>>) =
            (record.get("Spellings")?, record.get("Needs")?);
        if spellings.is_empty() || needs.len() > spellings.len() {
            return Err(record.error("a modifier has at least one spelling, and no more `Needs` than spellings"));
        }
        let (first, count, mut needs) = (self.operands.choices.len(), spellings.len(), needs.into_iter());
        for spelling in spellings {
            let requirement = needs.next().map_or(Ok(Requirements::NONE), |it| self.requirements.all(it, record))?;
            self.operands.choices.push(Choice { spelling, requirement });
        }
        Ok((first, count))
    }
}

fn range(record: Record) -> Result<Range> {
    let range = Range { least: record.get("Least")?, greatest: record.get("Greatest")?, step: record.get("Step")? };
    if range.least > range.greatest || range.step < 1 {
        return Err(record.error("this immediate has no value: its bounds are crossed or its step is not positive"));
    }
    Ok(range)
}
