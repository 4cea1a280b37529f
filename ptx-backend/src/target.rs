//! The generated tables, and what they say of the GPU that is being compiled for.

#[allow(dead_code, reason = "the tables serve any backend")]
mod tables {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

mod types {
    use super::{Type, ValueType};

    include!(concat!(env!("OUT_DIR"), "/types.rs"));
}

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Effect, FloatCond, IntCond, Op, OpKind, RmwOp, Space, Type};
pub(crate) use tables::*;
pub(crate) use types::ir_type;

include!(concat!(env!("OUT_DIR"), "/machine.rs"));

/// The newest PTX that the descriptions know.
pub(crate) const NEWEST_VERSION: u8 = VERSIONS[VERSIONS.len() - 1];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub processor: Processor,
    /// The version that the user asked for.
    fixed_version: Option<u8>,
    least_versions: &'static [u8],
    newest_allowed: u8,
}

impl Target {
    /// The error is a message for the user.
    pub fn new(gpu: &str, fixed_version: Option<u8>) -> std::result::Result<Self, String> {
        let processor = Processor::from_name(gpu).ok_or_else(|| format!("`{gpu}` is not a known GPU"))?;
        match fixed_version {
            Some(version) if version < processor.version() => {
                Err(format!("{gpu} needs PTX {} or later, not {}", dotted(processor.version()), dotted(version)))
            }
            Some(version) if !is_version(version) => Err(format!("{} is not a known version of PTX", dotted(version))),
            _ => Ok(Self {
                processor,
                fixed_version,
                least_versions: processor.least_versions(),
                newest_allowed: fixed_version.unwrap_or(NEWEST_VERSION),
            }),
        }
    }

    /// The number in the GPU's name.
    pub fn sm(&self) -> u32 {
        self.processor.name().trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0)
    }

    /// The version of a module that needs nothing in particular.
    pub fn base_version(&self) -> u8 {
        self.fixed_version.unwrap_or(self.processor.version())
    }

    /// The least version that meets a requirement, if the user allows that version.
    #[inline]
    pub fn version_for(&self, requirement: Requirement) -> Option<u8> {
        Some(self.least_versions[usize::from(requirement.0)]).filter(|&least| least <= self.newest_allowed)
    }

    #[inline]
    pub fn meets(&self, requirement: Requirement) -> bool {
        self.version_for(requirement).is_some()
    }

    /// Whether it is met without raising the module's version, which a mere hint is not worth.
    pub fn meets_freely(&self, requirement: Requirement) -> bool {
        self.version_for(requirement).is_some_and(|least| least <= self.base_version())
    }

    /// The version that `what` needs, or an error that says what is lacking.
    pub fn require(&self, requirement: Requirement, pos: Pos, what: impl std::fmt::Display) -> Result<u8> {
        match self.version_for(requirement) {
            Some(version) => Ok(version),
            None => bail!(pos, "{what} needs {}", self.describe_lack(requirement)),
        }
    }

    pub fn describe_lack(&self, requirement: Requirement) -> String {
        if let Some(least) = requirement.least_version(self.processor) {
            let (needed, chosen) = (dotted(least), dotted(self.base_version()));
            return format!("PTX {needed} or later on {}, and the version is {chosen}", self.processor.name());
        }
        let has_it = |gpu: &Processor| requirement.least_version(*gpu).is_some();
        let names: Vec<&str> = Processor::all().filter(has_it).map(Processor::name).collect();
        let is_open_ended = Processor::all().skip_while(|gpu| !has_it(gpu)).all(|gpu| has_it(&gpu));
        let gpus = match &names[..] {
            [] => "features that no one GPU has".into(),
            [first, ..] if is_open_ended => format!("{first} or later"),
            [only] => (*only).into(),
            [most @ .., last] => format!("{} or {last}", most.join(", ")),
        };
        format!("{gpus}, and the GPU is {}", self.processor.name())
    }

    /// The bytes that may be declared in a space.
    pub fn capacity(&self, space: Space) -> u64 {
        capacities(space).filter(|&(_, needs)| self.meets(needs)).map(|(bytes, _)| bytes).max().unwrap_or(0)
    }

    /// The version of a module with this inline assembly. What the descriptions do not list is left to ptxas.
    pub fn version_for_assembly<'t>(&self, texts: impl Iterator<Item = &'t str>) -> u8 {
        let mut version = self.base_version();
        if self.fixed_version.is_some() {
            return version;
        }
        let lines = texts.flat_map(str::lines).map(|line| line.split_once("//").map_or(line, |(code, _)| code));
        let words = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && !"._:$%".contains(c)));
        let mut seen = std::collections::HashSet::new();
        for word in words.filter(|word| word.starts_with(|c: char| c == '.' || c == '%' || c.is_ascii_lowercase())) {
            let parts = word.split_once('.').or(word.starts_with('%').then_some((word, "")));
            let Some((mnemonic, modifiers)) = parts.filter(|_| seen.insert(word)) else { continue };
            for &(_, others, requirement) in INLINE_OPCODES.iter().filter(|it| it.0 == "*" || it.0 == mnemonic) {
                let Some(needed) = self.version_for(requirement).filter(|&needed| needed > version) else { continue };
                let mut written = modifiers.split('.');
                let holds = |wanted: &str| match wanted.strip_prefix('!') {
                    Some(absent) => modifiers.split('.').all(|it| it != absent),
                    None => written.any(|it| it == wanted),
                };
                if others.split_terminator('.').all(holds) {
                    version = needed;
                }
            }
        }
        version
    }

    /// Whether the descriptions promise to select this operation on these types.
    pub fn is_legal(&self, op: Op, first_operand: Type, result: Type) -> bool {
        let requirement = || node(op)?.legal(value_type(first_operand)?, value_type(result)?);
        requirement().is_some_and(|requirement| self.meets(requirement))
    }
}

pub(crate) fn dotted(version: u8) -> String {
    format!("{}.{}", version / 10, version % 10)
}

pub(crate) fn is_version(version: u8) -> bool {
    VERSIONS.contains(&version)
}

/// How a declaration names a space, if a module may have variables there.
pub(crate) fn variable_space(space: Space) -> Option<&'static str> {
    SPACES.iter().find(|&&(it, _, holds_variables)| it == space && holds_variables).map(|&(_, suffix, _)| suffix)
}

/// The bytes that fit in a space, each with what that takes.
pub(crate) fn capacities(space: Space) -> impl Iterator<Item = (u64, Requirement)> {
    CAPACITIES.iter().filter(move |row| row.0 == space).map(|&(_, bytes, requirement)| (bytes, requirement))
}

/// The intrinsic that inline assembly of just this text is described to be.
pub(crate) fn inline_read(template: &str) -> Option<Op> {
    intrinsic(INLINE_READS.iter().find(|it| it.0 == template)?.1)
}

/// The described intrinsic of this name, which may end in the types that it is overloaded on.
pub(crate) fn intrinsic(mut name: &str) -> Option<Op> {
    let intrinsic = loop {
        match Intrinsic::from_name(name) {
            Some(intrinsic) => break intrinsic,
            None => name = name.rsplit_once('.').filter(|(_, suffix)| is_type_suffix(suffix))?.0,
        }
    };
    let is_pinned = intrinsic.has_side_effects() || intrinsic.is_convergent();
    let effect = match (intrinsic.touches_no_memory(), intrinsic.only_reads_memory(), is_pinned) {
        (true, _, false) => Effect::None,
        (true, _, true) => Effect::Pinned,
        (false, true, false) => Effect::Reads,
        _ => Effect::Writes,
    };
    Some(Op::Intrinsic(intrinsic.0, effect))
}

pub(crate) fn is_type_suffix(suffix: &str) -> bool {
    let starts_a_type =
        |prefix: &&str| suffix.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    ["i", "f", "bf", "p", "v"].iter().any(starts_a_type)
}

/// Patterns know a pointer as an integer.
#[inline]
pub(crate) fn value_type(ty: Type) -> Option<ValueType> {
    types::value_type(if ty.is_ptr() { ty.as_int() } else { ty })
}

include!(concat!(env!("OUT_DIR"), "/nodes.rs"));
