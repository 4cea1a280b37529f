//! What a user may choose about a compilation.

use crate::target::{self, Processor};

/// How to compile. Start from [`Options::new`] or the default, which is for `sm_75`, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The GPU, as in `sm_80` or `sm_90a`.
    pub gpu: String,
    /// Ten times the PTX version to write, as in 78. Without it, the lowest that the GPU and the code need.
    pub ptx_version: Option<u8>,
    /// From 0, which runs only what correctness needs, to 3.
    pub opt_level: u8,
    /// Overrides the module's target triple.
    pub triple: Option<String>,
    /// Gives pointers to shared, constant and local memory 32 bits, in a module that declares no data layout.
    pub short_pointers: bool,
    /// Whether to assume that an `int` index does not wrap between two accesses to one global array, so that they
    /// can be merged, or one address be a step from the other. Without it, only at level 3.
    pub assume_indices_do_not_wrap: Option<bool>,
    /// How device functions pass values.
    pub abi: Abi,
    /// Which registers the output names.
    pub register_allocation: RegisterAllocation,
    /// When a multiply and an add may be fused.
    pub contraction: Contraction,
    /// How to divide `f32`s. Without it, exactly, unless the instruction's flags allow an approximation.
    pub division: Option<Division>,
    /// Whether the square root of an `f32` is exact. Without it, as for `division`.
    pub exact_sqrt: Option<bool>,
    /// Flushes subnormal `f32`s to zero in every function, and answers 1 for `__CUDA_FTZ`.
    pub flush_f32: bool,
    /// Leaves out the `internal` and `linkonce_odr` functions that nothing uses, and does not export the latter.
    pub drop_unused_functions: bool,
    /// The kernels to compile, by their names in the IR, with what they reach. With none, the whole input is compiled.
    pub entries: Vec<String>,
    /// The percentage of a jump table's entries that must be cases; above 100 there are no tables. Without it, ours.
    pub jump_table_density: Option<u8>,
    /// Writes no more debug information than line tables, even at level 0.
    pub line_tables_only: bool,
    /// Keeps the `seq_cst` of an `atomicrmw` even in CUDA compiled by clang 22 or earlier, which writes the relaxed
    /// `atomicAdd` and its kin so.
    pub exact_atomics: bool,
    /// More answers for `__nvvm_reflect`; they override the built-in ones.
    pub reflect: Vec<(String, u32)>,
    /// How many threads may compile a large module, with the feature `parallel`; 0 for one on each core.
    /// The output does not depend on it.
    pub jobs: usize,
    /// Notes beside each instruction the record that chose it, and the rules that led to it.
    pub explain: bool,
    /// With [`explain`](Self::explain), also notes why these records did not match. Each is a name or a `FILE.td:LINE`.
    pub why_not: Vec<String>,
    /// The passes after which to record the IR.
    pub print_after: Vec<String>,
    /// Records how long each pass takes.
    pub time_passes: bool,
    /// Names a result, lists dimensions and writes `fma` as libNVVM does: its hosts search the PTX for those.
    pub(crate) spells_as_nvvm: bool,
}

/// The calling convention of device functions. A kernel's arguments are always in parameter space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Abi {
    /// NVIDIA's, through parameter space, which links with the output of nvcc and llc.
    #[default]
    Standard,
    /// Results, and before sm_20 arguments too, in the registers that the descriptions assign.
    Registers,
}

/// Who allocates registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegisterAllocation {
    /// Any number of virtual registers, which ptxas allocates.
    #[default]
    Virtual,
    /// The register file of the descriptions, with spills to local memory.
    File,
}

/// When a multiply and an add may be fused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contraction {
    /// Not even for `llvm.fmuladd`.
    Never,
    /// Only what is marked `contract`, so not a plain `llvm.fmuladd`: llc's `-fp-contract=off`.
    Strict,
    /// Where the IR's flags allow it.
    #[default]
    Flagged,
    /// Whatever the flags.
    Always,
}

/// How precisely to divide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Division {
    /// Within 2 ulp, for divisors up to 2^126.
    Approximate,
    /// Within 2 ulp over the whole range.
    FullRange,
    /// Correctly rounded.
    Exact,
    /// Correctly rounded, and with subnormal numbers even in a function that flushes them to zero.
    ExactUnflushed,
}

impl Options {
    /// The names that [`gpu`](Self::gpu) may have.
    pub fn gpus() -> impl Iterator<Item = &'static str> {
        Processor::all().map(Processor::name)
    }

    /// The values that [`ptx_version`](Self::ptx_version) may have, from the oldest on.
    pub fn ptx_versions() -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&version| target::is_version(version))
    }

    /// The defaults, for a GPU.
    pub fn new(gpu: impl Into<String>) -> Self {
        Self {
            gpu: gpu.into(),
            ptx_version: None,
            opt_level: 2,
            triple: None,
            short_pointers: false,
            assume_indices_do_not_wrap: None,
            abi: Abi::default(),
            register_allocation: RegisterAllocation::default(),
            contraction: Contraction::default(),
            division: None,
            exact_sqrt: None,
            flush_f32: false,
            drop_unused_functions: false,
            entries: Vec::new(),
            jump_table_density: None,
            line_tables_only: false,
            exact_atomics: false,
            reflect: Vec::new(),
            jobs: 1,
            explain: false,
            why_not: Vec::new(),
            print_after: Vec::new(),
            time_passes: false,
            spells_as_nvvm: false,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new("sm_75")
    }
}
