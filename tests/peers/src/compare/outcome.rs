//! What a launch leaves behind, and when two such outcomes count as the same.

use anyhow::{Result, ensure};
use ptx_sim::{Device, Module};

use super::arguments::Trial;

const STEP_LIMIT: u64 = 10_000_000;
const RELATIVE_ERROR: f64 = 1e-3;
/// A rounding can tip a comparison, and then the result is another one altogether.
const OUTLIERS_PER_HUNDRED: usize = 2;
pub const TOLERANCE: &str = "98% of the 8-byte words written must agree to 1e-3 * max(1, |x|), as f64s, f32s or f16s";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Exact,
    Close,
}

pub struct Outcome {
    before: Vec<Region>,
    after: Vec<Region>,
    printed: String,
    pub counts: ptx_sim::Counts,
}

/// The name of a buffer or a variable, and its contents.
type Region = (String, Vec<u64>);

impl Outcome {
    pub fn of(trial: &Trial, module: &Module, patience: u64) -> Result<Self, ptx_sim::Error> {
        let mut device = Device::new(module);
        device.set_step_limit(patience * STEP_LIMIT);
        let (arguments, buffers) = trial.upload(&mut device);
        let memory = |device: &Device| -> Vec<Region> {
            let buffers = (1..).zip(&buffers).map(|(number, &it)| (format!("buffer {number}"), device.read(it)));
            let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            let words = |name: &str| device.global(name).unwrap_or_default().chunks(8).map(word).collect();
            buffers.chain(trial.variables.iter().map(|name| (name.clone(), words(name)))).collect()
        };
        let before = memory(&device);
        device.launch(&trial.kernel, trial.launch, &arguments)?;
        Ok(Self { before, after: memory(&device), printed: device.take_output(), counts: device.counts() })
    }

    pub fn has_effect(&self) -> bool {
        self.before != self.after || !self.printed.is_empty()
    }

    pub fn agrees_with(&self, expected: &Self, precision: Precision) -> Result<()> {
        ensure!(self.printed == expected.printed, "it prints {:.200?}, not {:.200?}", self.printed, expected.printed);
        let (mut written, mut wrong) = (0, Vec::new());
        for (region, (name, theirs)) in expected.after.iter().enumerate() {
            let ours = &self.after[region].1;
            ensure!(ours.len() == theirs.len(), "{name} has another size");
            // A variable that is never written may hold the address of a function, which differs.
            if *ours == self.before[region].1 && *theirs == expected.before[region].1 {
                continue;
            }
            for (index, (&ours, &theirs)) in ours.iter().zip(theirs).enumerate() {
                written += usize::from(theirs != expected.before[region].1[index]);
                if !(is_same(ours, theirs) || precision == Precision::Close && is_close(ours, theirs)) {
                    wrong.push(format!("{name}+{} holds {ours:#018x}, not {theirs:#018x}", 8 * index));
                }
            }
        }
        let allowed = if precision == Precision::Close { written * OUTLIERS_PER_HUNDRED / 100 } else { 0 };
        ensure!(wrong.len() <= allowed, "{} of {written} words differ: {}", wrong.len(), wrong[0]);
        Ok(())
    }
}

/// LLVM leaves the sign of a computed NaN open, and the simulator has only one NaN of the narrower types.
fn is_same(ours: u64, theirs: u64) -> bool {
    ours == theirs || (ours ^ theirs == 1 << 63 && f64::from_bits(ours).is_nan())
}

/// The type of what a word holds is not known, so any reading will do.
fn is_close(ours: u64, theirs: u64) -> bool {
    let lanes_are_close = |width: usize, value: fn(u64) -> f64| {
        (0..64).step_by(width).all(|shift| {
            let (a, b) = (value(ours >> shift), value(theirs >> shift));
            // An overflow gives an infinity if fused, where it may give a NaN if not.
            (!a.is_finite() && !b.is_finite()) || (a - b).abs() <= RELATIVE_ERROR * b.abs().max(1.0)
        })
    };
    let half =
        |bits: u64| f64::from(f32::from_bits(((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) as u32)) * 2f64.powi(112);
    let single = |bits: u64| f64::from(f32::from_bits(bits as u32));
    let is_double = (ours ^ theirs) >> 32 == 0 && lanes_are_close(64, f64::from_bits);
    is_double || lanes_are_close(32, single) || lanes_are_close(16, half)
}
