//! Makes up a launch from a kernel's signature. Nothing says what a parameter means, so each seed is another guess.

use std::fmt;

use anyhow::{Context, Result};
use fastrand::Rng;
use ptx_sim::{Argument, Buffer, Device, Launch, Module};
use regex_lite::Regex;

const BUFFER_BYTES: usize = 1 << 18;
const CONSTANT_BYTES: usize = 1 << 12;
const SHARED_BYTES: u32 = 1 << 17;

pub struct Trial {
    pub kernel: String,
    pub launch: Launch,
    /// The variables in global memory that other modules can see.
    pub variables: Vec<String>,
    parameters: Vec<Vec<Part>>,
    seed: u64,
}

/// A parameter, or a word of an aggregate one.
#[derive(Debug)]
enum Part {
    Number { bits: u64, bytes: usize },
    Global(Contents),
    Constant(Contents),
    Shared,
}

#[derive(Clone, Copy, Debug)]
enum Contents {
    Floats,
    Doubles,
    Halves,
    /// 32-bit numbers that can be indices.
    Small,
    /// The same in 64 bits.
    SmallWords,
    Ascending,
    Zeros,
    Noise,
}

impl Trial {
    pub fn make_up(module: &Module, ptx: &str, name: &str, seed: u64) -> Result<Self> {
        let kernel = module.kernel(name).context("the kernel is missing")?;
        let rng = &mut Rng::with_seed(seed);
        let threads = kernel.max_threads().map_or(pick(rng, &[32, 64, 128, 256]), |most| most as u32);
        let block = match kernel.required_block() {
            Some(block) => block,
            None if ptx.contains("%tid.y") && threads.is_multiple_of(16) && rng.bool() => [16, threads / 16].into(),
            None => threads.into(),
        };
        let mut guess = Guess { size: pick(rng, &[100, 64, 32, 16, 4, 2]), is_uniform: rng.bool(), rng, ptx };
        let parameters = kernel.parameters.iter().map(|it| guess.parameter(&it.name, it.size)).collect();
        let launch = Launch::new(pick(rng, &[1, 2]), block).shared(SHARED_BYTES);
        let variable = Regex::new(r"^\.(?:visible|weak) \.global .* ([\w$]+)(?:\[\d+\])?(?: =|;)")?;
        let lines = ptx.lines().filter(|line| line.contains(" .global .align"));
        let variables = lines.filter_map(|line| Some(variable.captures(line)?[1].to_owned())).collect();
        Ok(Self { kernel: name.to_owned(), launch, variables, parameters, seed })
    }

    /// The arguments, and the buffers that they point to. They are the same on every device.
    pub fn upload(&self, device: &mut Device) -> (Vec<Argument>, Vec<Buffer>) {
        let rng = &mut Rng::with_seed(self.seed);
        let (mut buffers, mut shared) = (Vec::new(), (0..).step_by(SHARED_BYTES as usize / 8));
        let argument = |parts: &Vec<Part>| {
            let mut value = Vec::new();
            for part in parts {
                match *part {
                    Part::Number { bits, bytes } => value.extend(&bits.to_le_bytes()[..bytes]),
                    Part::Global(contents) => {
                        let buffer = device.upload(&contents.words(rng, BUFFER_BYTES));
                        value.extend(buffer.address().to_le_bytes());
                        buffers.push(buffer);
                    }
                    Part::Constant(contents) => return device.upload_constant(&contents.words(rng, CONSTANT_BYTES)),
                    Part::Shared => return Argument::shared(shared.next().unwrap_or(0)),
                }
            }
            Argument::bytes(value)
        };
        (self.parameters.iter().map(argument).collect(), buffers)
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |part: &Part| match part {
            Part::Number { bits, .. } => format!("{bits:#x}"),
            pointer => format!("{pointer:?}"),
        };
        let parameters = self.parameters.iter().map(|parts| parts.iter().map(show).collect::<Vec<_>>().join(" "));
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        write!(out, "<<<({}), ({})>>>({parameters})", self.launch.grid, self.launch.block)
    }
}

struct Guess<'g> {
    rng: &'g mut Rng,
    ptx: &'g str,
    /// The greatest integer. They are often sizes that have to match, so some guesses make them all this.
    size: u64,
    is_uniform: bool,
}

impl Guess<'_> {
    fn parameter(&mut self, name: &str, bytes: usize) -> Vec<Part> {
        let declares = |line: &&str| line.contains(".param ") && line.split([' ', ',', '[']).any(|word| word == name);
        let declaration = self.ptx.lines().find(declares).unwrap_or_default();
        let has = |word: &str| declaration.split_whitespace().any(|found| found == word);
        vec![match bytes {
            _ if declaration.contains('[') => return self.aggregate(name, bytes),
            _ if has(".shared") => Part::Shared,
            _ if has(".const") => Part::Constant(self.contents()),
            _ if has(".ptr") => Part::Global(self.contents()),
            4 if has(".f32") => Part::Number { bits: Contents::Floats.word(self.rng, 0) >> 32, bytes },
            8 if has(".f64") => Part::Number { bits: Contents::Doubles.word(self.rng, 0), bytes },
            _ => Part::Number { bits: self.integer(), bytes },
        }]
    }

    /// A member that is loaded as one 64-bit word may be a pointer, and is one if the code converts it.
    fn aggregate(&mut self, name: &str, size: usize) -> Vec<Part> {
        let body = self.ptx.split_once(name).and_then(|(_, rest)| rest.split("\n}").next()).unwrap_or_default();
        let part = |offset: usize| {
            let address = if offset == 0 { format!("[{name}]") } else { format!("[{name}+{offset}]") };
            let load = self.ptx.lines().find(|line| line.contains("ld.param.b64") && line.contains(&address));
            let register = load.and_then(|line| line.split_whitespace().nth(1)?.strip_suffix(','));
            let is_pointer = register.is_some_and(|it| {
                body.lines().any(|line| line.contains("cvta.to") && line.ends_with(&format!(" {it};")))
            });
            let bytes = (size - offset).min(8);
            match self.rng.u8(..8) {
                _ if is_pointer => Part::Global(self.contents()),
                ..4 if load.is_some() => Part::Global(self.contents()),
                _ if load.is_some() => Part::Number { bits: self.integer(), bytes },
                1 if offset == 0 && bytes == 8 => Part::Global(self.contents()),
                2..5 => Part::Number { bits: self.integer(), bytes },
                0 => Part::Number { bits: Contents::Floats.word(self.rng, 0), bytes },
                _ => Part::Number { bits: self.integer() | self.integer() << 32, bytes },
            }
        };
        (0..size).step_by(8).map(part).collect()
    }

    fn integer(&mut self) -> u64 {
        let choices = [0, 1, 2, 3, 4, 8, 16, 32, 37, 64, 100];
        if self.is_uniform { self.size } else { pick(self.rng, &choices).min(self.size) }
    }

    fn contents(&mut self) -> Contents {
        use Contents::*;
        pick(
            self.rng,
            &[
                Floats, Floats, Floats, Floats, Doubles, Halves, Small, Small, SmallWords, Ascending, Zeros, Zeros,
                Noise,
            ],
        )
    }
}

impl Contents {
    fn words(self, rng: &mut Rng, bytes: usize) -> Vec<u64> {
        (0..bytes as u64 / 8).map(|index| self.word(rng, index)).collect()
    }

    /// Floats are random in their low bits, between a quarter and four, and of either sign.
    fn word(self, rng: &mut Rng, index: u64) -> u64 {
        let noise = rng.u64(..);
        match self {
            Self::Floats => (noise & 0x81ff_ffff_81ff_ffff) + 0x3e80_0000_3e80_0000,
            Self::Doubles => (noise & 0x803f_ffff_ffff_ffff) + 0x3fd0_0000_0000_0000,
            Self::Halves => (noise & 0x8fff_8fff_8fff_8fff) + 0x3400_3400_3400_3400,
            Self::Small => noise & 0xf_0000_000f,
            Self::SmallWords => noise & 0xf,
            Self::Ascending => (2 * index) | ((2 * index + 1) << 32),
            Self::Zeros => 0,
            // As floats these are below 2, since an overflow is beyond any tolerance.
            Self::Noise => noise & 0xbfff_ffff_bfff_ffff,
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
