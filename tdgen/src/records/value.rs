//! Views of the values of fields.

use std::fmt;

use super::{Record, Records, handle};
use crate::model::{Id, Node};

/// The value of a field. Displays as TableGen prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`
    Unset,
    /// A `bit`. In a list or a dag, `true` and `false` may still be the ints that they are written as.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A string written in quotes.
    String(&'a str),
    /// A string written as `[{ ... }]`.
    Code(&'a str),
    /// A `bits<n>`.
    Bits(Bits<'a>),
    /// A `list<T>`.
    List(List<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A def.
    Record(Record<'a>),
    /// An expression that still has variables, as in a class, a `field`, or an encoding's reference to an operand.
    Unresolved(Unresolved<'a>),
}

macro_rules! views {
    ($($(#[$doc:meta])* $view:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<'a> {
            records: &'a Records,
            id: Id,
        }

        handle!($view);

        impl fmt::Display for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.records.model.show(self.id))
            }
        }
    )*};
}

views! {
    /// A row of bits, each known, unset or unresolved.
    Bits
    /// A list of values.
    List
    /// An operator with arguments, each of which may have a name: `(add:$sum 1, Reg:$a)`.
    Dag
    /// An expression that could not be evaluated.
    Unresolved
}

impl<'a> Value<'a> {
    pub(crate) fn new(records: &'a Records, id: Id) -> Value<'a> {
        let values = &records.model.values;
        match values.node(id) {
            Node::Unset => Value::Unset,
            Node::Bit(bit) => Value::Bit(bit),
            Node::Int(int) => Value::Int(int),
            Node::String(text) => Value::String(values.chars(text)),
            Node::Code(text) => Value::Code(values.chars(text)),
            Node::Bits(_) => Value::Bits(Bits { records, id }),
            Node::List(_) => Value::List(List { records, id }),
            Node::Dag(_) => Value::Dag(Dag { records, id }),
            Node::Def(def) => Value::Record(records.record(def)),
            _ => Value::Unresolved(Unresolved { records, id }),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Unset => f.pad("?"),
            Value::Bit(bit) => u8::from(*bit).fmt(f),
            Value::Int(int) => int.fmt(f),
            Value::String(text) => write!(f, "\"{text}\""),
            Value::Code(text) => write!(f, "[{{{text}}}]"),
            Value::Bits(bits) => bits.fmt(f),
            Value::List(list) => list.fmt(f),
            Value::Dag(dag) => dag.fmt(f),
            Value::Record(record) => record.fmt(f),
            Value::Unresolved(unresolved) => unresolved.fmt(f),
        }
    }
}

fn items(records: &Records, id: Id) -> &[Id] {
    let values = &records.model.values;
    match values.node(id) {
        Node::Bits(run) | Node::List(run) | Node::Dag(run) => values.items(run),
        _ => &[],
    }
}

macro_rules! sequences {
    ($($view:ident: $order:literal)*) => {$(
        impl<'a> $view<'a> {
            #[doc = $order]
            pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
                items(self.records, self.id).iter().map(move |&item| Value::new(self.records, item))
            }

            /// The item that [`iter`](Self::iter) gives at `index`.
            pub fn get(self, index: usize) -> Option<Value<'a>> {
                items(self.records, self.id).get(index).map(|&item| Value::new(self.records, item))
            }

            /// How many items there are.
            pub fn len(self) -> usize {
                items(self.records, self.id).len()
            }

            /// Whether there are no items.
            pub fn is_empty(self) -> bool {
                self.len() == 0
            }
        }
    )*};
}

sequences! {
    Bits: "The bits, lowest first."
    List: "The elements, in order."
}

impl Bits<'_> {
    /// The bits as a number, if all are known and none past the 64th is set.
    pub fn to_u64(self) -> Option<u64> {
        let fits = self.iter().skip(64).all(|bit| bit == Value::Bit(false));
        self.records.model.values.as_int(self.id).filter(|_| fits).map(i64::cast_unsigned)
    }
}

impl<'a> Dag<'a> {
    /// What stands first; nearly always a record.
    pub fn operator(self) -> Value<'a> {
        Value::new(self.records, items(self.records, self.id)[0])
    }

    /// The operator's name, without its `$`.
    pub fn name(self) -> Option<&'a str> {
        self.records.model.values.text(items(self.records, self.id)[1])
    }

    /// The arguments, each with its name without the `$`. A bare `$name` has the value [`Value::Unset`].
    pub fn args(self) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> + DoubleEndedIterator + Clone {
        let pairs = items(self.records, self.id)[2..].chunks_exact(2);
        pairs.map(move |pair| (Value::new(self.records, pair[0]), self.records.model.values.text(pair[1])))
    }

    /// How many arguments there are.
    pub fn len(self) -> usize {
        self.args().len()
    }

    /// Whether there are no arguments.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}

impl<'a> Unresolved<'a> {
    /// The name of the variable that this is, or is one bit of: `rd` for both `rd` and `rd{2}`.
    pub fn variable(self) -> Option<&'a str> {
        let values = &self.records.model.values;
        let whole = if let Node::BitOf(base, _) = values.node(self.id) { base } else { self.id };
        if let Node::Variable(name) = values.node(whole) { values.text(name) } else { None }
    }

    /// Which bit of a larger value this is: 2 for `rd{2}`.
    pub fn bit_index(self) -> Option<usize> {
        if let Node::BitOf(_, index) = self.records.model.values.node(self.id) { Some(index as usize) } else { None }
    }
}
