//! Rust types that a field can be read as.

use super::{Bits, Dag, List, Record, Value};

/// A type that [`Record::get`] can give.
pub trait FromValue<'a>: Sized {
    /// Converts `value`, if it is of this kind.
    fn from_value(value: Value<'a>) -> Option<Self>;

    /// This kind of value in words that follow "expected", such as "a string".
    fn expected() -> String;
}

macro_rules! from_value {
    ($($ty:ty, $expected:expr, |$value:ident| $convert:expr;)*) => {$(
        impl<'a> FromValue<'a> for $ty {
            fn from_value($value: Value<'a>) -> Option<Self> {
                $convert
            }

            fn expected() -> String {
                $expected.into()
            }
        }
    )*};
}

from_value! {
    Value<'a>, "a value", |value| Some(value);
    bool, "a bit", |value| number(value).filter(|number| matches!(number, 0 | 1)).map(|number| number == 1);
    i64, "an integer", |value| number(value).map(|number| number as i64);
    &'a str, "a string", |value| if let Value::String(text) | Value::Code(text) = value { Some(text) } else { None };
    String, "a string", |value| <&str>::from_value(value).map(str::to_owned);
    Record<'a>, "a record", |value| if let Value::Record(record) = value { Some(record) } else { None };
    Dag<'a>, "a dag", |value| if let Value::Dag(dag) = value { Some(dag) } else { None };
    List<'a>, "a list", |value| if let Value::List(list) = value { Some(list) } else { None };
    Bits<'a>, "bits", |value| if let Value::Bits(bits) = value { Some(bits) } else { None };
}

macro_rules! from_number {
    ($($ty:ty)*) => {
        from_value! {$(
            $ty, format!("an integer from {} to {}", <$ty>::MIN, <$ty>::MAX), |value| number(value)?.try_into().ok();
        )*}
    };
}

from_number!(u8 u16 u32 u64 usize i32);

/// An `int` is signed, and `bits` are not.
fn number(value: Value) -> Option<i128> {
    match value {
        Value::Bit(bit) => Some(bit.into()),
        Value::Int(int) => Some(int.into()),
        Value::Bits(bits) => bits.to_u64().map(i128::from),
        _ => None,
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Vec<T> {
    fn from_value(value: Value<'a>) -> Option<Self> {
        List::from_value(value)?.iter().map(T::from_value).collect()
    }

    fn expected() -> String {
        format!("a list, each element {},", T::expected())
    }
}

/// `?` is `None`, and so are `bits` that are all `?`.
impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn from_value(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Unset => Some(None),
            Value::Bits(bits) if !bits.is_empty() && bits.iter().all(|bit| bit == Value::Unset) => Some(None),
            value => T::from_value(value).map(Some),
        }
    }

    fn expected() -> String {
        format!("`?` or {}", T::expected())
    }
}
