//! What the attributes of a function, a call or a parameter mean. Those that change nothing in PTX are skipped.

use ptx_ir::fault::{Pos, Result, bail};
use ptx_ir::{Attributes, LaunchBounds, Param};

/// The number of the calling convention `ptx_kernel`.
pub(super) const KERNEL_CONVENTION: u64 = 71;

/// The attributes of a function or of a call, as they are collected.
#[derive(Clone, Default)]
pub(super) struct FunctionAttributes {
    pub known: Attributes,
    pub convergent: bool,
    /// Whether denormal results are flushed: for all types, and for `float`, which takes precedence.
    pub flush_all: Option<bool>,
    pub flush_f32: Option<bool>,
}

impl FunctionAttributes {
    /// An attribute of the form `"key"="value"`.
    pub fn set(&mut self, key: &[u8], value: &[u8], pos: Pos) -> Result<()> {
        let numbers = || numbers(key, value, pos);
        let known = &mut self.known;
        match key {
            b"denormal-fp-math" => self.flush_all = Some(value.starts_with(b"preserve-sign")),
            b"denormal-fp-math-f32" => self.flush_f32 = Some(value.starts_with(b"preserve-sign")),
            b"nvptx-f32ftz" => self.flush_f32 = Some(value == b"true"),
            b"unsafe-fp-math" => known.unsafe_math = value == b"true",
            b"null-pointer-is-valid" => known.null_is_valid = value == b"true",
            b"nvvm.kernel" => known.kernel = true,
            b"nvvm.maxntid" => bounds(known).max_threads = numbers()?,
            b"nvvm.reqntid" => bounds(known).required_threads = numbers()?,
            b"nvvm.cluster_dim" => bounds(known).cluster = numbers()?,
            b"nvvm.minctasm" => bounds(known).min_blocks = Some(numbers()?[0]),
            b"nvvm.maxnreg" => bounds(known).max_registers = Some(numbers()?[0]),
            b"nvvm.maxclusterrank" => bounds(known).max_cluster_rank = Some(numbers()?[0]),
            b"nvvm.blocksareclusters" => bounds(known).blocks_are_clusters = true,
            _ => {}
        }
        Ok(())
    }

    /// Adds the attributes of a group.
    pub fn merge(&mut self, group: &Self) {
        let (known, other) = (&mut self.known, &group.known);
        known.kernel |= other.kernel;
        known.no_inline |= other.no_inline;
        known.always_inline |= other.always_inline;
        known.must_progress |= other.must_progress;
        known.opt_none |= other.opt_none;
        known.no_return |= other.no_return;
        known.unsafe_math |= other.unsafe_math;
        known.null_is_valid |= other.null_is_valid;
        if let Some(other) = &other.bounds {
            merge_bounds(bounds(known), other);
        }
        self.convergent |= group.convergent;
        self.flush_all = group.flush_all.or(self.flush_all);
        self.flush_f32 = group.flush_f32.or(self.flush_f32);
    }

    pub fn finish(self) -> Attributes {
        Attributes { flush_f32: self.flush_f32.or(self.flush_all).unwrap_or(false), ..self.known }
    }
}

pub(super) fn bounds(attributes: &mut Attributes) -> &mut LaunchBounds {
    attributes.bounds.get_or_insert_default()
}

fn merge_bounds(own: &mut LaunchBounds, other: &LaunchBounds) {
    let lists = [&mut own.max_threads, &mut own.required_threads, &mut own.cluster];
    for (own, other) in lists.into_iter().zip([&other.max_threads, &other.required_threads, &other.cluster]) {
        if !other.is_empty() {
            own.clone_from(other);
        }
    }
    own.min_blocks = other.min_blocks.or(own.min_blocks);
    own.max_registers = other.max_registers.or(own.max_registers);
    own.max_cluster_rank = other.max_cluster_rank.or(own.max_cluster_rank);
    own.blocks_are_clusters |= other.blocks_are_clusters;
}

/// From one to three numbers, between commas.
fn numbers(key: &[u8], value: &[u8], pos: Pos) -> Result<Vec<u32>> {
    let parsed = String::from_utf8_lossy(value).split(',').map(|part| part.trim().parse().ok()).collect();
    let Some(numbers) = Option::filter(parsed, |numbers: &Vec<u32>| numbers.len() <= 3) else {
        bail!(pos, "\"{}\" takes up to three numbers, not \"{}\"", key.escape_ascii(), value.escape_ascii());
    };
    Ok(numbers)
}

/// A parameter's attribute of the form `"key"`.
pub(super) fn set_on_param(param: &mut Param, key: &[u8]) {
    param.grid_constant |= key == b"nvvm.grid_constant";
}
