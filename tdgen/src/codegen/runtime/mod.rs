//! Stands in for a target's tables, so that rustc, rustfmt and clippy see the matcher as they see any module.
//!
//! A generated selector has its own copy of the matcher, so that a backend does not link tdgen.

#![allow(dead_code, unreachable_pub, private_interfaces, reason = "it is only compiled")]

mod matcher;

use matcher::{Action, Chooser, Range, RuleData, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Add,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intrinsic(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement(u16);

struct Strings(&'static [&'static str]);

impl ValueType {
    const ALL: &[Self] = &[Self::Word];

    fn mask(self) -> u64 {
        1 << self as u32
    }
}

impl Opcode {
    fn origin(self) -> &'static str {
        RULE_ORIGINS.get(self.0.into())
    }
}

impl Choice {
    fn requirement(self) -> Option<Requirement> {
        Some(Requirement(self.0))
    }
}

impl Strings {
    fn get(&self, index: usize) -> &'static str {
        self.0[index]
    }
}

const NODE_COUNT: usize = 1;
const MAX_NODES: usize = 1;
const MAX_NESTED: usize = 1;
static STEPS: &[(Test, u16)] = &[];
static PROGRAM_STARTS: &[u32] = &[];
static FIRST_RULES: &[u32] = &[];
static CHOOSERS: &[Chooser] = &[];
static ACTIONS: &[Action] = &[];
static RULES: &[RuleData] = &[];
static RULE_ORIGINS: Strings = Strings(&[]);
static RANGES: &[Range] = &[];
static TYPE_SETS: &[u64] = &[];
