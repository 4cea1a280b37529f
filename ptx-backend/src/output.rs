//! What a compilation gives: the PTX, and all that a launcher needs to know of it.

use std::time::Duration;

use crate::error::Warning;

/// A compiled module.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The module, in ASCII.
    pub ptx: String,
    /// The GPU that it is for, as in `sm_80`.
    pub gpu: String,
    /// Ten times the PTX version that it declares.
    pub ptx_version: u8,
    /// Its entry points, in the order of the PTX.
    pub kernels: Vec<Kernel>,
    /// The functions and variables that it uses and does not define, by their names in the PTX. Unless this is empty
    /// the module must be linked before it is loaded. What the driver supplies, such as `vprintf`, is left out.
    pub unresolved: Vec<String>,
    /// What was asked for and left out, though the code is right without it.
    pub warnings: Vec<Warning>,
    /// The IR that [`Options::print_after`](crate::Options::print_after) asked for. Its form may change.
    pub dumps: String,
    /// With [`Options::time_passes`](crate::Options::time_passes), each pass and its total time.
    pub timings: Vec<(&'static str, Duration)>,
}

impl Output {
    /// A kernel, by the name that it had in the input.
    pub fn kernel(&self, source_name: &str) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| kernel.source_name == source_name)
    }
}

/// An entry point. What it *reaches* is what it names, and what those functions and variables name in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// The name to launch it by.
    pub name: String,
    /// The name in the input, which differs if PTX does not allow it. Bytes that are not UTF-8 become U+FFFD.
    pub source_name: String,
    /// What a launch passes, in order. A parameter that has no bytes is not passed, and not listed.
    pub params: Vec<Param>,
    /// The size of the shared variables that it reaches, with the padding between them.
    pub shared_bytes: u64,
    /// Whether it reaches a shared array whose size the launch gives.
    pub uses_dynamic_shared: bool,
    /// The size of one stack frame of each function that it reaches. ptxas may add spills.
    pub local_bytes: u64,
    /// What the PTX says of its launches.
    pub bounds: LaunchBounds,
}

/// The place of a parameter in a kernel's buffer of arguments, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Param {
    /// From the start of the buffer. Behind a parameter that is aligned above 16, it holds for [`Output::gpu`] only.
    pub offset: u32,
    /// Without the padding that may follow.
    pub size: u32,
    /// A power of two.
    pub align: u64,
}

/// The bounds that a kernel declares. Dimensions are x, y and z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchBounds {
    /// `.reqntid`: the dimensions that a block must have.
    pub required_block: Option<[u32; 3]>,
    /// `.maxntid`: the most threads in a block.
    pub max_threads: Option<u32>,
    /// `.minnctapersm`: how many blocks a multiprocessor should hold.
    pub min_resident_blocks: Option<u32>,
    /// `.maxnreg`: the most registers of a thread.
    pub max_registers: Option<u32>,
    /// `.reqnctapercluster`: the dimensions that a cluster must have.
    pub required_cluster: Option<[u32; 3]>,
    /// `.maxclusterrank`: the most blocks in a cluster.
    pub max_cluster_blocks: Option<u32>,
}
