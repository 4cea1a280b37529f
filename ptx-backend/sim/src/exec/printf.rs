//! C's `printf`, reading its format and its naturally aligned values from device memory.

use crate::error::{Result, error};
use crate::types::{low_bits, sign_extend};

/// Reads a little-endian number of the given size from a generic address.
type Read<'r> = dyn FnMut(u64, usize) -> Result<u64> + 'r;

/// The greatest width or precision.
const MAX_FIELD: usize = 4096;

/// The bytes up to a NUL, but no more than `limit`.
pub(super) fn string(read: &mut Read<'_>, address: u64, limit: usize) -> Result<Vec<u8>> {
    let bytes = (0..limit as u64).map(|offset| read(address.wrapping_add(offset), 1).map(|byte| byte as u8));
    bytes.take_while(|byte| !matches!(byte, Ok(0))).collect()
}

/// The text, and what `vprintf` returns: the number of values used, or -1 for a null format.
pub(super) fn format(read: &mut Read<'_>, format: u64, values: u64) -> Result<(Vec<u8>, u64)> {
    if format == 0 {
        return Ok((Vec::new(), u64::MAX));
    }
    let format = string(read, format, usize::MAX)?;
    let mut printer = Printer { read, format: &format, values, offset: 0, count: 0 };
    let mut text = Vec::new();
    while let Some(byte) = printer.next_if(|_| true) {
        if byte != b'%' || printer.eat(b'%') {
            text.push(byte);
        } else {
            text.extend(printer.conversion()?);
        }
    }
    Ok((text, printer.count))
}

struct Printer<'p, 'r> {
    read: &'p mut Read<'r>,
    /// The rest of the format.
    format: &'p [u8],
    values: u64,
    offset: u64,
    count: u64,
}

struct Field {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
}

impl Printer<'_, '_> {
    fn next_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (&byte, rest) = self.format.split_first().filter(|(byte, _)| wanted(**byte))?;
        self.format = rest;
        Some(byte)
    }

    fn eat(&mut self, wanted: u8) -> bool {
        self.next_if(|byte| byte == wanted).is_some()
    }

    fn run_of(&mut self, wanted: &[u8]) -> Vec<u8> {
        std::iter::from_fn(|| self.next_if(|byte| wanted.contains(&byte))).collect()
    }

    fn value(&mut self, size: usize) -> Result<u64> {
        let offset = self.offset.next_multiple_of(size as u64);
        (self.offset, self.count) = (offset + size as u64, self.count + 1);
        (self.read)(self.values.wrapping_add(offset), size)
    }

    /// A width or precision: digits, or `*` for the next value.
    fn amount(&mut self) -> Result<i64> {
        let amount = if self.eat(b'*') {
            sign_extend(self.value(4)?, 32)
        } else {
            let digits = self.run_of(b"0123456789").into_iter();
            digits.fold(0i64, |amount, digit| amount.saturating_mul(10).saturating_add((digit - b'0').into()))
        };
        if amount.unsigned_abs() > MAX_FIELD as u64 {
            return Err(error!(Unsupported, "a printf field is wider than {MAX_FIELD}"));
        }
        Ok(amount)
    }

    fn conversion(&mut self) -> Result<Vec<u8>> {
        let mut flags = self.run_of(b"-+ #0");
        let width = self.amount()?;
        flags.extend((width < 0).then_some(b'-'));
        let precision = if self.eat(b'.') { self.amount()?.try_into().ok() } else { None };
        let field = Field { flags, width: width.unsigned_abs() as usize, precision };
        let bits = match &self.run_of(b"hljztL")[..] {
            b"" => 32,
            b"h" => 16,
            b"hh" => 8,
            _ => 64,
        };
        Ok(match self.next_if(|_| true).map(char::from) {
            Some('c') => field.pad("", &[self.value(4)? as u8], false),
            Some('p') => field.pad("0x", format!("{:x}", self.value(8)?).as_bytes(), false),
            Some('s') => match self.value(8)? {
                0 => field.pad("", b"(null)", false),
                address => field.pad("", &string(self.read, address, precision.unwrap_or(usize::MAX))?, false),
            },
            Some(letter @ ('d' | 'i' | 'u' | 'o' | 'x' | 'X')) => {
                field.integer(letter, self.value(if bits == 64 { 8 } else { 4 })? & low_bits(bits), bits)
            }
            Some(letter @ ('f' | 'F' | 'e' | 'E' | 'g' | 'G')) => field.float(letter, f64::from_bits(self.value(8)?)),
            letter => return Err(error!(Unsupported, "unknown printf conversion `%{}`", String::from_iter(letter))),
        })
    }
}

impl Field {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, negative: bool) -> &'static str {
        let signs = [(negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")];
        signs.into_iter().find(|&(wanted, _)| wanted).map_or("", |(_, sign)| sign)
    }

    fn pad(&self, prefix: &str, body: &[u8], allow_zeros: bool) -> Vec<u8> {
        let prefix = prefix.as_bytes();
        let padding = |byte| vec![byte; self.width.saturating_sub(prefix.len() + body.len())];
        if self.has(b'-') {
            [prefix, body, &padding(b' ')].concat()
        } else if self.has(b'0') && allow_zeros {
            [prefix, &padding(b'0'), body].concat()
        } else {
            [&padding(b' '), prefix, body].concat()
        }
    }

    fn integer(&self, letter: char, value: u64, bits: u32) -> Vec<u8> {
        let (signed, alternate) = (sign_extend(value, bits), self.has(b'#') && value != 0);
        let (prefix, digits) = match letter {
            'd' | 'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            'o' if alternate => ("", format!("0{value:o}")),
            'o' => ("", format!("{value:o}")),
            'x' => (if alternate { "0x" } else { "" }, format!("{value:x}")),
            'X' => (if alternate { "0X" } else { "" }, format!("{value:X}")),
            _ => ("", value.to_string()),
        };
        let digits = if value == 0 { "" } else { &digits };
        self.pad(prefix, format!("{digits:0>0$}", self.precision.unwrap_or(1)).as_bytes(), self.precision.is_none())
    }

    fn float(&self, letter: char, value: f64) -> Vec<u8> {
        let mut text = match value.abs() {
            magnitude if magnitude.is_finite() => self.finite(letter.to_ascii_lowercase(), magnitude),
            magnitude => magnitude.to_string().to_lowercase(),
        };
        if letter.is_ascii_uppercase() {
            text.make_ascii_uppercase();
        }
        self.pad(self.sign(value.is_sign_negative()), text.as_bytes(), value.is_finite())
    }

    fn finite(&self, letter: char, value: f64) -> String {
        let precision = self.precision.unwrap_or(6);
        let decimals = if letter == 'g' { precision.max(1) - 1 } else { precision };
        let scientific = format!("{value:.decimals$e}");
        let (mantissa, exponent) = scientific.split_once('e').expect("`e` formatting has an exponent");
        let exponent: isize = exponent.parse().expect("an exponent is a number");
        let (mut digits, suffix) = match letter {
            'f' => (format!("{value:.decimals$}"), String::new()),
            'g' if (-4..=decimals as isize).contains(&exponent) => {
                (format!("{value:.0$}", (decimals as isize - exponent) as usize), String::new())
            }
            _ => (mantissa.to_owned(), format!("e{exponent:+03}")),
        };
        match (self.has(b'#'), digits.contains('.')) {
            (true, false) => digits.push('.'),
            (false, true) if letter == 'g' => digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len()),
            _ => {}
        }
        digits + &suffix
    }
}
