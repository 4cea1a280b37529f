//! A launch and its expected results: `scale<<<2, 2>>>(i32 10, i32 [1 2 3 4] -> [10 20 30 40])`.

use anyhow::{Context, Result, bail, ensure};
use ptx_harness::{Argument, Program};
use ptx_sim::Dim3;
use regex_lite::Regex;

/// What a buffer holds where the case gives `_`.
const FILLER: u8 = 0xa5;

pub struct Launch {
    line: usize,
    kernel: String,
    shape: ptx_sim::Launch,
    parameters: Vec<Parameter>,
}

struct Parameter {
    ty: Type,
    given: Argument,
    /// `None` for an element that may be anything.
    expected: Vec<Option<u64>>,
}

#[derive(Clone, Copy)]
enum Type {
    Int { bytes: usize },
    F32,
    F64,
}

impl Launch {
    pub fn parse(line: usize, text: &str) -> Result<Self> {
        let parts = Regex::new(r"^([\w$]+)(?:<<<(.*)>>>)?\((.*)\)$")?.captures(text);
        let parts = parts.context("a launch is written `kernel<<<grid, block>>>(arguments)`")?;
        let shape = parts.get(2).map_or(Ok(Default::default()), |shape| parse_shape(shape.as_str()))?;
        let parameters = parts[3].split_terminator(',').map(Parameter::parse).collect::<Result<_>>()?;
        Ok(Self { line, kernel: parts[1].to_owned(), shape, parameters })
    }

    /// One thread of the kernel `check`, which stores these 64-bit words.
    pub fn of_check(line: usize, words: &str) -> Result<Self> {
        Self::parse(line, &format!("check(i64 [0*{}] -> [{words}])", words.split_whitespace().count()))
    }

    pub fn run(&self, program: &mut Program) -> Result<()> {
        let mut arguments: Vec<Argument> = self.parameters.iter().map(|it| it.given.clone()).collect();
        program.launch(&self.kernel, self.shape, &mut arguments).with_context(|| format!("line {}", self.line))?;
        for (number, (parameter, argument)) in (1..).zip(self.parameters.iter().zip(&arguments)) {
            parameter.check(argument.bytes()).with_context(|| format!("line {}: argument {number}", self.line))?;
        }
        Ok(())
    }
}

/// The grid, the block and perhaps the bytes of dynamic shared memory. Dimensions are written `4x2`.
fn parse_shape(text: &str) -> Result<ptx_sim::Launch> {
    let dimensions = |text: &str| -> Result<Dim3> {
        let sizes = text.split('x').map(str::parse).collect::<Result<Vec<u32>, _>>()?;
        Ok([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)).into())
    };
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [grid, block] => Ok(ptx_sim::Launch::new(dimensions(grid)?, dimensions(block)?)),
        [grid, block, bytes] => Ok(ptx_sim::Launch::new(dimensions(grid)?, dimensions(block)?).shared(bytes.parse()?)),
        _ => bail!("`{text}` is not a grid and a block"),
    }
}

impl Parameter {
    /// `TYPE NUMBER`, an aggregate `TYPE {NUMBER...}`, or a buffer. One with no `->` must stay as it is.
    fn parse(text: &str) -> Result<Self> {
        let (ty, contents) = text.trim().split_once(' ').context("an argument is a type and a value")?;
        let ty = Type::parse(ty)?;
        let (before, after) = contents.split_once("->").unwrap_or((contents, contents));
        let (given, expected) = (ty.parse_list(before)?, ty.parse_list(after)?);
        ensure!(given.len() == expected.len(), "{} elements cannot become {}", given.len(), expected.len());
        let to_bytes = |word: Option<u64>| word.map_or([FILLER; 8], u64::to_le_bytes).into_iter().take(ty.bytes());
        let bytes = given.into_iter().flat_map(to_bytes).collect();
        let given = if before.contains('[') { Argument::Buffer(bytes) } else { Argument::Value(bytes) };
        Ok(Self { ty, given, expected })
    }

    fn check(&self, bytes: &[u8]) -> Result<()> {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let found = bytes.chunks(self.ty.bytes()).map(word);
        let difference = |(index, (found, expected)): (usize, (u64, &Option<u64>))| {
            let expected = expected.filter(|&expected| expected != found)?;
            Some(format!("\n  element {index} is {}, not {}", self.ty.show(found), self.ty.show(expected)))
        };
        let differences: String = found.zip(&self.expected).enumerate().filter_map(difference).take(16).collect();
        ensure!(differences.is_empty(), "wrong results{differences}");
        Ok(())
    }
}

impl Type {
    fn parse(name: &str) -> Result<Self> {
        Ok(match name {
            "i8" | "i16" | "i32" | "i64" => Self::Int { bytes: name[1..].parse::<usize>()? / 8 },
            "f32" => Self::F32,
            "f64" => Self::F64,
            _ => bail!("`{name}` is not a type of argument"),
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::Int { bytes } => bytes,
            Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// An element is a number or `_`, and `ELEMENT*N` repeats it.
    fn parse_list(self, text: &str) -> Result<Vec<Option<u64>>> {
        let mut list = Vec::new();
        for item in text.trim().trim_matches(['[', ']', '{', '}']).split_whitespace() {
            let (element, count) = item.split_once('*').unwrap_or((item, "1"));
            let bits = (element != "_").then(|| self.parse_number(element)).transpose();
            list.extend(std::iter::repeat_n(bits.with_context(|| format!("`{element}`"))?, count.parse()?));
        }
        Ok(list)
    }

    /// Hexadecimal gives the bits, of a float too.
    fn parse_number(self, text: &str) -> Result<u64> {
        Ok(match self {
            _ if let Some(digits) = text.strip_prefix("0x") => u64::from_str_radix(digits, 16)?,
            Self::Int { bytes } => text.parse::<i128>()? as u64 & u64::MAX >> (64 - 8 * bytes),
            Self::F32 => text.parse::<f32>()?.to_bits().into(),
            Self::F64 => text.parse::<f64>()?.to_bits(),
        })
    }

    fn show(self, bits: u64) -> String {
        match self {
            Self::Int { .. } => format!("{bits} ({bits:#x})"),
            Self::F32 => format!("{:?} ({bits:#x})", f32::from_bits(bits as u32)),
            Self::F64 => format!("{:?} ({bits:#x})", f64::from_bits(bits)),
        }
    }
}
