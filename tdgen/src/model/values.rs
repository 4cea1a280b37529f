//! The store of values: immutable, typed and hash-consed, so that equal values have equal ids.
//!
//! A value may be an expression that still waits for variables. Each one carries a summary of what it mentions,
//! which lets a substitution skip everything that it cannot change.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Op, RecordId, Ty};
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

/// The id of a plain string that names something.
pub(crate) type Name = Id;

impl Id {
    pub const UNSET: Id = Id(0);

    pub fn bit(bit: bool) -> Id {
        Id(1 + u32::from(bit))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A stretch of the store's operands or text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Run {
    start: u32,
    len: u32,
}

impl Run {
    pub fn len(self) -> usize {
        self.len as usize
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    Unset,
    Bit(bool),
    Int(i64),
    String(Run),
    Code(Run),
    Def(RecordId),
    /// Lowest bit first.
    Bits(Run),
    List(Run),
    /// Pairs of a value and its name or `?`: the operator's, then each argument's.
    Dag(Run),
    Variable(Name),
    /// An anonymous def's name. It is a variable until the def is finished, since each copy gets a name of its own.
    AnonymousName(Name),
    BitOf(Id, u32),
    Field(Id, Name),
    /// `Class<...>`, the class being the type. Pairs of an argument's position or name, and its value.
    Instance(Run),
    Op(Op, Run),
    /// A type as an operand of `!isa` and its like.
    Type(Ty),
}

/// A conservative set of the variables in a value, or of those that a substitution replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mentions(u32);

impl Mentions {
    const NONE: Mentions = Mentions(0);
    pub const ALL: Mentions = Mentions(!0);
    /// Set in every value that is not concrete.
    const PENDING: Mentions = Mentions(1 << 31);
    /// Set in a value that any substitution simplifies, and in every substitution.
    pub const ANYTHING: Mentions = Mentions(1 << 30);
    /// Set in a value with an operator that has variables of its own.
    const BINDER: Mentions = Mentions(1 << 29);
    const VARIABLES: Mentions = Mentions((1 << 29) - 1);

    /// Template arguments have bits apart from fields, so that binding them skips values that mention only fields.
    fn variable(name: Name, is_template_argument: bool) -> Mentions {
        let hash = name.0.wrapping_mul(0x9e37_79b9) >> 16;
        Mentions(1 << if is_template_argument { hash % 18 } else { 18 + hash % 11 })
    }

    pub fn with(self, other: Mentions) -> Mentions {
        Mentions(self.0 | other.0)
    }

    pub fn variables(self) -> Mentions {
        Mentions(self.0 & Mentions::VARIABLES.0)
    }

    pub fn meets(self, other: Mentions) -> bool {
        self.0 & other.0 != 0
    }
}

struct Entry {
    node: Node,
    ty: Ty,
    mentions: Mentions,
    /// The size of the value as a tree.
    parts: u32,
    depth: u16,
}

pub(crate) struct Values {
    entries: Vec<Entry>,
    operands: Vec<Id>,
    text: String,
    /// Each id with its hash, so that growing the table touches no entry.
    table: HashTable<(Id, u32)>,
    /// Counts the work done, here and by the evaluator.
    pub steps: u64,
    /// The first limit that a value has passed.
    pub excess: Option<String>,
}

/// The ints from 0 up to this follow `?` and the two bits in the store, and need no look-up.
const SMALL_INTS: i64 = 256;

impl Default for Values {
    fn default() -> Values {
        let (entries, operands, text, table, steps, excess) = Default::default();
        let mut values = Values { entries, operands, text, table, steps, excess };
        values.leaf(Node::Unset, Ty::NONE);
        values.leaf(Node::Bit(false), Ty::BIT);
        values.leaf(Node::Bit(true), Ty::BIT);
        for int in 0..SMALL_INTS {
            values.leaf(Node::Int(int), Ty::INT);
        }
        values
    }
}

fn hash(key: impl std::hash::Hash) -> u32 {
    let hash = FxBuildHasher.hash_one(key);
    (hash ^ (hash >> 32)) as u32
}

fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ u64::from(hash) << 32
}

impl Values {
    pub fn node(&self, id: Id) -> Node {
        self.entries[id.index()].node
    }

    pub fn ty(&self, id: Id) -> Ty {
        self.entries[id.index()].ty
    }

    pub fn mentions(&self, id: Id) -> Mentions {
        self.entries[id.index()].mentions
    }

    pub fn depth(&self, id: Id) -> u16 {
        self.entries[id.index()].depth
    }

    /// Whether nothing in the value is left to evaluate. `?` is concrete.
    pub fn is_concrete(&self, id: Id) -> bool {
        self.mentions(id) == Mentions::NONE
    }

    /// Whether the value depends on a variable, if its summary alone can tell.
    pub fn has_free_variables(&self, id: Id) -> Option<bool> {
        let mentions = self.mentions(id);
        (!mentions.meets(Mentions::BINDER.with(Mentions::ANYTHING))).then_some(mentions.meets(Mentions::VARIABLES))
    }

    pub fn items(&self, run: Run) -> &[Id] {
        &self.operands[run.range()]
    }

    pub fn item(&self, run: Run, index: usize) -> Id {
        self.operands[run.start as usize + index]
    }

    pub fn chars(&self, run: Run) -> &str {
        &self.text[run.range()]
    }

    pub fn text(&self, id: Id) -> Option<&str> {
        if let Node::String(run) | Node::Code(run) = self.node(id) { Some(self.chars(run)) } else { None }
    }

    pub fn is_code(&self, id: Id) -> bool {
        matches!(self.node(id), Node::Code(_))
    }

    /// The number that a bit, an int or fully known bits stand for. Bits past the 64th do not count.
    #[inline]
    pub fn as_int(&self, id: Id) -> Option<i64> {
        match self.node(id) {
            Node::Int(int) => Some(int),
            Node::Bit(bit) => Some(bit.into()),
            Node::Bits(bits) => self.bits_as_int(bits),
            _ => None,
        }
    }

    fn bits_as_int(&self, bits: Run) -> Option<i64> {
        self.items(bits).iter().rev().try_fold(0, |int: i64, &bit| match self.node(bit) {
            Node::Bit(bit) => Some(int << 1 | i64::from(bit)),
            _ => None,
        })
    }

    /// Whether `variable` occurs in `value`.
    pub fn contains(&self, value: Id, variable: Id) -> bool {
        match self.node(value) {
            _ if !self.mentions(value).meets(self.mentions(variable).variables()) => false,
            Node::BitOf(base, _) | Node::Field(base, _) => self.contains(base, variable),
            Node::Bits(run) | Node::List(run) | Node::Dag(run) | Node::Instance(run) | Node::Op(_, run) => {
                self.items(run).iter().any(|&item| self.contains(item, variable))
            }
            _ => value == variable,
        }
    }

    /// The name of a variable.
    pub fn variable_name(&self, variable: Id) -> Name {
        if let Node::Variable(name) = self.node(variable) { name } else { variable }
    }

    /// The id of a string, if any value or name is that string.
    pub fn find_name(&self, text: &str) -> Option<Name> {
        self.find(hash(text), |entry| matches!(entry.node, Node::String(run) if self.chars(run) == text))
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.operands[..]) + self.text.len() + self.table.capacity() * 15
    }

    pub fn int(&mut self, int: i64) -> Id {
        if (0..SMALL_INTS).contains(&int) { Id(3 + int as u32) } else { self.leaf(Node::Int(int), Ty::INT) }
    }

    pub fn string(&mut self, text: &str) -> Id {
        self.string_or_code(text, false)
    }

    pub fn string_or_code(&mut self, text: &str, is_code: bool) -> Id {
        self.steps += text.len() as u64 / 16;
        let hash = hash(text);
        let known = self.find(hash, |entry| match (entry.node, is_code) {
            (Node::String(run), false) | (Node::Code(run), true) => self.chars(run) == text,
            _ => false,
        });
        known.unwrap_or_else(|| {
            if text.len() > limits::STRING_BYTES {
                self.excess.get_or_insert_with(Values::string_too_long);
            }
            let run = Run { start: self.text.len() as u32, len: text.len() as u32 };
            self.text.push_str(text);
            let node = if is_code { Node::Code(run) } else { Node::String(run) };
            let parts = 1 + run.len / 8;
            self.insert(hash, Entry { node, ty: Ty::STRING, mentions: Mentions::NONE, parts, depth: 0 })
        })
    }

    /// Interns a node that has no [`Run`].
    pub fn leaf(&mut self, node: Node, ty: Ty) -> Id {
        let hash = hash(match node {
            Node::Int(int) => int.cast_unsigned(),
            Node::Def(RecordId(index)) => pack(1, index),
            Node::Variable(name) | Node::AnonymousName(name) => pack(name.0, hash(ty)),
            Node::BitOf(base, index) | Node::Field(base, Id(index)) => pack(base.0, index),
            _ => hash(ty).into(),
        });
        self.find(hash, |entry| entry.node == node && entry.ty == ty).unwrap_or_else(|| {
            let entry = match node {
                Node::BitOf(base, _) | Node::Field(base, _) => self.summarise(node, ty, &[base], Mentions::PENDING),
                Node::Variable(name) | Node::AnonymousName(name) => {
                    let is_qualified = self.text(name).is_some_and(|name| name.contains(':'));
                    self.summarise(node, ty, &[], Mentions::variable(name, is_qualified).with(Mentions::PENDING))
                }
                _ => self.summarise(node, ty, &[], Mentions::NONE),
            };
            self.insert(hash, entry)
        })
    }

    /// Interns the node that `shape` makes of `items`.
    pub fn compound(&mut self, shape: impl Fn(Run) -> Node, ty: Ty, items: &[Id]) -> Id {
        self.steps += 16 + items.len() as u64;
        let op = if let Node::Op(op, _) = shape(Run::default()) { op as u32 } else { u32::MAX };
        let hash = items.iter().fold(hash((op, ty)), |so_far, item| hash(pack(so_far, item.0)));
        let known = self.find(hash, |entry| match entry.node {
            Node::Bits(run) | Node::List(run) | Node::Dag(run) | Node::Instance(run) | Node::Op(_, run) => {
                entry.ty == ty && entry.node == shape(run) && self.items(run).iter().eq(items)
            }
            _ => false,
        });
        known.unwrap_or_else(|| {
            let node = shape(Run { start: self.operands.len() as u32, len: items.len() as u32 });
            if items.len() > limits::LIST_LENGTH {
                self.excess.get_or_insert_with(Values::list_too_long);
            }
            self.operands.extend_from_slice(items);
            let entry = self.summarise(node, ty, items, self.own_mentions(node, items));
            self.insert(hash, entry)
        })
    }

    pub fn list_too_long() -> String {
        format!("a list has more than {} elements", limits::LIST_LENGTH)
    }

    pub fn out_of_memory() -> String {
        format!("the records need more than {} MiB", limits::MEMORY_BYTES >> 20)
    }

    pub fn string_too_long() -> String {
        format!("a string is longer than {} MiB", limits::STRING_BYTES >> 20)
    }

    /// Whether `left` alone settles `!and` or `!or`.
    pub fn short_circuits(&self, op: Op, left: Id) -> Option<i64> {
        let absorbing = match op {
            Op::And => 0,
            Op::Or => -1,
            _ => return None,
        };
        self.as_int(left).filter(|&left| left == absorbing)
    }

    /// Whether taking bit 0 of this one-bit value leaves a `{0}` after it, as llvm-tblgen prints it.
    pub fn keeps_bit_index(&self, id: Id) -> bool {
        matches!(self.node(id), Node::Op(Op::Cond | Op::Foldl, _))
    }

    fn own_mentions(&self, node: Node, items: &[Id]) -> Mentions {
        match node {
            Node::Op(op, _) if self.short_circuits(op, items[0]).is_some() => {
                Mentions::PENDING.with(Mentions::ANYTHING)
            }
            Node::Bits(_) if items.iter().any(|&bit| self.keeps_bit_index(bit)) => Mentions::ANYTHING,
            // llvm-tblgen lets a def keep a `!cond` that is stuck on a condition such as `?`.
            Node::Op(Op::Cond, _) if items.iter().step_by(2).any(|&test| self.as_int(test).is_none()) => Mentions::NONE,
            Node::Op(op, _) if !op.bound_variables().is_empty() => Mentions::PENDING.with(Mentions::BINDER),
            Node::Op(..) | Node::Instance(_) => Mentions::PENDING,
            _ => Mentions::NONE,
        }
    }

    fn summarise(&mut self, node: Node, ty: Ty, children: &[Id], mentions: Mentions) -> Entry {
        let mut entry = Entry { node, ty, mentions, parts: 1, depth: 0 };
        for child in children {
            let child = &self.entries[child.index()];
            entry.mentions = entry.mentions.with(child.mentions);
            entry.parts = entry.parts.saturating_add(child.parts);
            entry.depth = entry.depth.max(child.depth.saturating_add(1));
        }
        if entry.depth > limits::VALUE_DEPTH {
            self.excess.get_or_insert_with(|| format!("a value is nested more than {} deep", limits::VALUE_DEPTH));
        } else if entry.parts > limits::VALUE_PARTS {
            self.excess.get_or_insert_with(|| format!("a value has more than {} parts", limits::VALUE_PARTS));
        }
        entry
    }

    #[cold]
    fn check_memory(&mut self) {
        if self.memory() > limits::MEMORY_BYTES {
            self.excess.get_or_insert_with(Values::out_of_memory);
        }
    }

    fn find(&self, hash: u32, is_equal: impl Fn(&Entry) -> bool) -> Option<Id> {
        let slot = self.table.find(widen(hash), |&(id, known)| known == hash && is_equal(&self.entries[id.index()]));
        slot.map(|&(id, _)| id)
    }

    fn insert(&mut self, hash: u32, entry: Entry) -> Id {
        // A new value costs a miss in the cache, which is worth many other steps.
        self.steps += 40;
        if self.entries.len().is_multiple_of(256) || entry.parts > 256 {
            self.check_memory();
        }
        let id = Id(self.entries.len() as u32);
        self.entries.push(entry);
        self.table.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        id
    }
}
