//! A tree of DWARF 2 entries, and its form as PTX sections. Addresses in it are names, which ptxas resolves.

use ptx_ir::debug::tag;
use rustc_hash::FxHashMap;

use super::{c_string, put_bytes};
use crate::emit::text::Append;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u16)]
pub(super) enum Attribute {
    Location = 0x02,
    Name = 0x03,
    ByteSize = 0x0b,
    BitOffset = 0x0c,
    BitSize = 0x0d,
    LineTable = 0x10,
    LowAddress = 0x11,
    HighAddress = 0x12,
    Language = 0x13,
    Discriminant = 0x15,
    DiscriminantValue = 0x16,
    Import = 0x18,
    ConstantValue = 0x1c,
    Class = 0x1d,
    Inline = 0x20,
    Producer = 0x25,
    AbstractOrigin = 0x31,
    AddressClass = 0x33,
    Count = 0x37,
    MemberLocation = 0x38,
    File = 0x3a,
    Line = 0x3b,
    Declaration = 0x3c,
    Encoding = 0x3e,
    External = 0x3f,
    FrameBase = 0x40,
    Type = 0x49,
    Virtuality = 0x4c,
    CallColumn = 0x57,
    CallFile = 0x58,
    CallLine = 0x59,
    LinkageName = 0x2007,
}

/// An index into the tree.
pub(super) type Die = usize;

pub(super) enum Value {
    Flag,
    Unsigned(u64),
    Signed(i64),
    Text(Box<[u8]>),
    Reference(Die),
    /// A label.
    Address(Vec<u8>),
    /// The start of the section of lines, which ptxas makes.
    LineTable,
    Expression(Stream),
}

impl Value {
    fn form(&self) -> u8 {
        match *self {
            Self::Address(_) => 0x01,
            Self::LineTable => 0x06,
            Self::Text(_) => 0x08,
            Self::Expression(_) => 0x0a,
            Self::Flag => 0x0c,
            Self::Signed(_) => 0x0d,
            Self::Unsigned(number) => [0x0b, 0x05, 0x06, 0x07][width(number).ilog2() as usize],
            Self::Reference(_) => 0x13,
        }
    }
}

fn width(number: u64) -> usize {
    (number.max(1).ilog2() as usize / 8 + 1).next_power_of_two()
}

/// Bytes, of which some stand for the values of names.
#[derive(Default)]
pub(super) struct Stream {
    bytes: Vec<u8>,
    /// The offset, the size and the name of each.
    names: Vec<(usize, usize, Vec<u8>)>,
}

impl Stream {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    pub fn name(&mut self, size: usize, name: &[u8]) -> &mut Self {
        self.names.push((self.bytes.len(), size, name.to_vec()));
        self.bytes(&[0; 8][..size])
    }

    /// As LEB128.
    pub fn unsigned(&mut self, number: u64) -> &mut Self {
        self.varying(number.into(), |rest| rest < 0x80)
    }

    fn varying(&mut self, mut rest: i128, is_last: fn(i128) -> bool) -> &mut Self {
        while !is_last(rest) {
            self.bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.bytes(&[rest as u8 & 0x7f])
    }

    fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Flag => self.bytes(&[1]),
            Value::Unsigned(number) => self.bytes(&number.to_le_bytes()[..width(*number)]),
            Value::Signed(number) => self.varying((*number).into(), |rest| (-0x40..0x40).contains(&rest)),
            Value::Text(text) => self.bytes(&c_string(text)),
            Value::Reference(_) => self.bytes(&[0; 4]),
            Value::Address(label) => self.name(8, label),
            Value::LineTable => self.name(4, b".debug_line"),
            Value::Expression(inner) => {
                let start = self.bytes(&[inner.bytes.len() as u8]).bytes.len();
                self.names.extend(inner.names.iter().map(|(offset, size, name)| (start + offset, *size, name.clone())));
                self.bytes(&inner.bytes)
            }
        }
    }

    fn write_section(&self, section: &str, out: &mut Vec<u8>) {
        out.put("\n.section ").put(section).put("\n{\n");
        let mut done = 0;
        for (offset, size, name) in &self.names {
            put_bytes(out, &self.bytes[done..*offset]);
            out.put(".b").number(8 * *size as u64).put(" ").put(name).put("\n");
            done = offset + size;
        }
        put_bytes(out, &self.bytes[done..]);
        out.put("}\n");
    }
}

struct DieData {
    tag: u16,
    attributes: Vec<(Attribute, Value)>,
    children: Vec<Die>,
}

pub(super) struct Tree(Vec<DieData>);

impl Tree {
    pub const UNIT: Die = 0;

    pub fn new() -> Self {
        Self(vec![DieData { tag: tag::UNIT, attributes: Vec::new(), children: Vec::new() }])
    }

    pub fn add(&mut self, parent: Die, tag: u16) -> Die {
        let die = self.0.len();
        self.0.push(DieData { tag, attributes: Vec::new(), children: Vec::new() });
        self.0[parent].children.push(die);
        die
    }

    pub fn set(&mut self, die: Die, attribute: Attribute, value: impl Into<Option<Value>>) {
        self.0[die].attributes.extend(value.into().map(|value| (attribute, value)));
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        const VERSION: [u8; 2] = [2, 0];
        const ADDRESS_BYTES: u8 = 8;
        let (mut info, mut abbreviations) = (Stream::default(), Abbreviations::default());
        // The length comes first, and is filled in below.
        info.bytes(&[0; 4]).bytes(&VERSION).name(4, b".debug_abbrev").bytes(&[ADDRESS_BYTES]);
        let (mut offsets, mut references) = (vec![0; self.0.len()], Vec::new());
        // `None` ends a list of children.
        let mut pending = vec![Some(Self::UNIT)];
        while let Some(next) = pending.pop() {
            let Some(die) = next else {
                info.bytes(&[0]);
                continue;
            };
            let data = &self.0[die];
            offsets[die] = info.bytes.len();
            info.unsigned(abbreviations.number(data));
            for (_, value) in &data.attributes {
                if let Value::Reference(target) = *value {
                    references.push((info.bytes.len(), target));
                }
                info.value(value);
            }
            if !data.children.is_empty() {
                pending.push(None);
                pending.extend(data.children.iter().rev().copied().map(Some));
            }
        }
        let length = (0, info.bytes.len() - 4);
        for (place, number) in references.into_iter().map(|(place, target)| (place, offsets[target])).chain([length]) {
            info.bytes[place..place + 4].copy_from_slice(&(number as u32).to_le_bytes());
        }
        abbreviations.table.bytes(&[0]).write_section(".debug_abbrev", out);
        info.write_section(".debug_info", out);
    }
}

/// Entries of one shape share a description, and start with its number.
#[derive(Default)]
struct Abbreviations {
    numbers: FxHashMap<Vec<u8>, u64>,
    table: Stream,
}

impl Abbreviations {
    fn number(&mut self, die: &DieData) -> u64 {
        let mut shape = Stream::default();
        shape.unsigned(die.tag.into()).bytes(&[u8::from(!die.children.is_empty())]);
        die.attributes
            .iter()
            .for_each(|(attribute, value)| _ = shape.unsigned(*attribute as u64).bytes(&[value.form()]));
        let next = self.numbers.len() as u64 + 1;
        *self.numbers.entry(shape.bytes).or_insert_with_key(|shape| {
            self.table.unsigned(next).bytes(shape).bytes(&[0, 0]);
            next
        })
    }
}
