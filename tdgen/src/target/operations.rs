//! What patterns match: nodes and intrinsics, each with its arity, its type constraints and its properties.

use rustc_hash::FxHashMap;

use super::Result;
use super::types::{TypeSet, Types};
use crate::{Error, Record, Records};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operation {
    Node(usize),
    Intrinsic(usize),
}

/// On values that are numbered through the results and then the operands.
#[derive(Clone, Copy)]
pub(crate) enum Constraint {
    Within(usize, TypeSet),
    Same(usize, usize),
    SameSize(usize, usize),
    Smaller(usize, usize),
}

#[derive(Default)]
pub(crate) struct Profile {
    /// `None` leaves a count to each pattern.
    pub results: Option<usize>,
    pub operands: Option<usize>,
    pub constraints: Vec<Constraint>,
    pub commutative: bool,
    pub variadic: bool,
    pub is_effect: bool,
}

pub(crate) struct Node<'a> {
    pub record: Record<'a>,
    pub name: &'a str,
    profile: Profile,
}

pub(crate) struct Intrinsic<'a> {
    pub record: Record<'a>,
    pub name: String,
    pub properties: Vec<Record<'a>>,
    pub result_bits: u8,
    pub is_positive: bool,
    pub is_index: bool,
    pub is_cheap: bool,
    profile: Profile,
}

#[derive(Default)]
pub(crate) struct Operations<'a> {
    pub nodes: Vec<Node<'a>>,
    pub intrinsics: Vec<Intrinsic<'a>>,
    /// Every spelling of every intrinsic, and every builtin name.
    pub intrinsic_names: FxHashMap<String, usize>,
    pub builtin_names: FxHashMap<&'a str, usize>,
    by_record: FxHashMap<Record<'a>, Operation>,
}

impl<'a> Operations<'a> {
    pub fn new(records: &'a Records, types: &Types<'a>) -> Result<Self> {
        let mut operations = Self::default();
        records.derived_from("SDNode").try_for_each(|record| operations.add_node(record, types))?;
        records.derived_from("NamedIntrinsic").try_for_each(|record| operations.add_intrinsic(record, types))?;
        Ok(operations)
    }

    pub fn get(&self, record: Record<'a>) -> Option<Operation> {
        self.by_record.get(&record).copied()
    }

    pub fn profile(&self, operation: Operation) -> &Profile {
        match operation {
            Operation::Node(index) => &self.nodes[index].profile,
            Operation::Intrinsic(index) => &self.intrinsics[index].profile,
        }
    }

    /// The name that a pattern gives it.
    pub fn name(&self, operation: Operation) -> &str {
        match operation {
            Operation::Node(index) => self.nodes[index].record.name(),
            Operation::Intrinsic(index) if self.intrinsics[index].record.is_a("Intrinsic") => {
                self.intrinsics[index].record.name()
            }
            Operation::Intrinsic(index) => &self.intrinsics[index].name,
        }
    }

    fn add_node(&mut self, record: Record<'a>, types: &Types<'a>) -> Result<()> {
        let opcode: &str = record.get("Opcode")?;
        let name = opcode.rsplit("::").next().unwrap_or(opcode);
        if !name.starts_with(|c: char| c.is_ascii_alphabetic())
            || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            return Err(record.error(format!("the node name \"{opcode}\" is not an identifier")));
        }
        if let Some(other) = self.nodes.iter().find(|other| other.name == name) {
            return Err(record.error(format!("`{}` has the node name \"{name}\" already", other.record.name())));
        }
        let properties: Vec<Record> = record.get("Properties")?;
        let profile: Record = record.get("TypeProfile")?;
        let count = |field: &str| Ok(usize::try_from(profile.get::<i64>(field)?).ok());
        let constraints = profile.get::<Vec<Record>>("Constraints")?.into_iter();
        let profile = Profile {
            results: count("NumResults")?,
            operands: count("NumOperands")?,
            constraints: constraints.map(|it| constraint(it, types)).collect::<Result<Vec<Constraint>>>()?,
            commutative: has(&properties, "SDNPCommutative"),
            variadic: has(&properties, "SDNPVariadic"),
            is_effect: ["SDNPHasChain", "SDNPMayLoad", "SDNPMayStore", "SDNPSideEffect"]
                .iter()
                .any(|it| has(&properties, it)),
        };
        self.by_record.insert(record, Operation::Node(self.nodes.len()));
        self.nodes.push(Node { record, name, profile });
        Ok(())
    }

    fn add_intrinsic(&mut self, record: Record<'a>, types: &Types<'a>) -> Result<()> {
        let name = match (record.get::<&str>("LLVMName")?, record.name().strip_prefix("int_")) {
            ("", Some(rest)) => format!("llvm.{}", rest.replace('_', ".")),
            ("", None) => return Err(record.error("an intrinsic has a name, or its record's name begins with `int_`")),
            (name, _) => name.to_owned(),
        };
        let properties: Vec<Record> = record.get("IntrProperties")?;
        let index = self.intrinsic_names.get(&name).copied().unwrap_or(self.intrinsics.len());
        match self.intrinsics.get(index) {
            None => {
                let profile = intrinsic_profile(record, &properties, types)?;
                let result_bits = record.get::<u32>("ResultBits")?.clamp(1, 64) as u8;
                let (name, is_positive) = (name.clone(), result_bits < 64 && record.get("IsPositive")?);
                let is_index = result_bits < 64 && record.get("IsIndex")?;
                self.intrinsics.push(Intrinsic {
                    record,
                    name,
                    properties,
                    result_bits,
                    is_positive,
                    is_index,
                    is_cheap: record.get("IsCheap")?,
                    profile,
                });
            }
            Some(first) if first.record.is_a("Intrinsic") || record.is_a("Intrinsic") || first.name != name => {
                return Err(clash(record, format!("`@{name}` is described twice"), first.record));
            }
            Some(first) if first.properties != properties => {
                return Err(clash(
                    record,
                    format!("the overloads of `@{name}` differ in their properties"),
                    first.record,
                ));
            }
            Some(_) => {}
        }
        self.by_record.insert(record, Operation::Intrinsic(index));
        self.intrinsic_names.insert(name, index);
        for other in record.get::<Vec<&str>>("OtherNames")? {
            if self.intrinsic_names.insert(other.to_owned(), index).is_some_and(|earlier| earlier != index) {
                return Err(record.error(format!("`@{other}` names another intrinsic already")));
            }
        }
        if record.is_a("GCCBuiltin") {
            let builtin: &str = record.get("GCCBuiltinName")?;
            if self.builtin_names.insert(builtin, index).is_some_and(|earlier| earlier != index) {
                return Err(record.error(format!("the builtin `{builtin}` names another intrinsic already")));
            }
        }
        Ok(())
    }
}

fn clash(record: Record, message: String, first: Record) -> Error {
    record.records().error(record.diagnostic(message).secondary(first.span(), "it is first described here"))
}

fn has(properties: &[Record], name: &str) -> bool {
    properties.iter().any(|property| property.name() == name)
}

fn intrinsic_profile<'a>(record: Record<'a>, properties: &[Record], types: &Types<'a>) -> Result<Profile> {
    let mut profile = Profile {
        commutative: has(properties, "Commutative"),
        is_effect: !has(properties, "IntrNoMem")
            || has(properties, "IntrHasSideEffects")
            || has(properties, "IntrConvergent"),
        ..Profile::default()
    };
    if record.is_a("Intrinsic") {
        let (results, parameters): (Vec<Record>, Vec<Record>) = (record.get("RetTypes")?, record.get("ParamTypes")?);
        (profile.results, profile.operands) = (Some(results.len()), Some(parameters.len()));
        for (index, &ty) in results.iter().chain(&parameters).enumerate() {
            profile.constraints.push(Constraint::Within(index, types.listed(ty, "VTs")?));
        }
    }
    Ok(profile)
}

fn constraint<'a>(record: Record<'a>, types: &Types<'a>) -> Result<Constraint> {
    let value: usize = record.get("OperandNum")?;
    let other = || record.get::<usize>("OtherOperandNum");
    Ok(match () {
        () if record.is_a("SDTCisVT") => Constraint::Within(value, types.one(record.get("VT")?)),
        () if record.is_a("SDTCisInt") => Constraint::Within(value, types.integers),
        () if record.is_a("SDTCisFP") => Constraint::Within(value, types.floats),
        () if record.is_a("SDTCisSameAs") => Constraint::Same(value, other()?),
        () if record.is_a("SDTCisSameSizeAs") => Constraint::SameSize(value, other()?),
        () if record.is_a("SDTCisOpSmallerThanOp") => Constraint::Smaller(value, other()?),
        () => return Err(record.error("this kind of type constraint is not known")),
    })
}
