//! The work that a launch did.

use std::fmt;

use crate::memory::{Access, Space};

/// What one launch executed, summed over its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// PTX instructions, with those that a false guard skipped.
    pub instructions: u64,
    /// Accesses to global memory.
    pub global: Accesses,
    /// Accesses to shared memory.
    pub shared: Accesses,
    /// Accesses to local memory.
    pub local: Accesses,
    /// Accesses to constant memory.
    pub constant: Accesses,
    /// Accesses to the kernel's parameters.
    pub parameter: Accesses,
    /// The accesses that named no state space. Each also counts in the space that it reached.
    pub generic: Accesses,
}

/// The accesses to one state space. A vector is one access, and so is each 16 bytes of a matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accesses {
    /// Loads, and the sources of copies.
    pub loads: u64,
    /// Stores, and the destinations of copies.
    pub stores: u64,
    /// `atom`, `red` and `mbarrier`.
    pub atomics: u64,
    /// The bytes of all these.
    pub bytes: u64,
}

impl Counts {
    #[inline]
    pub(crate) fn add(&mut self, space: Space, access: Access, size: usize) {
        let accesses = match space {
            Space::Generic => &mut self.generic,
            Space::Global => &mut self.global,
            Space::Shared => &mut self.shared,
            Space::Const => &mut self.constant,
            Space::Param => &mut self.parameter,
            Space::Local => &mut self.local,
        };
        accesses.bytes += size as u64;
        match access {
            Access::Load => accesses.loads += 1,
            Access::Store => accesses.stores += 1,
            Access::Atomic => accesses.atomics += 1,
        }
    }
}

/// The instructions, and then a line for each space that was accessed.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} instructions", self.instructions)?;
        let spaces = [
            ("global", self.global),
            ("shared", self.shared),
            ("local", self.local),
            ("constant", self.constant),
            ("parameter", self.parameter),
            ("generic", self.generic),
        ];
        for (name, Accesses { loads, stores, atomics, bytes }) in spaces {
            if bytes > 0 {
                write!(f, "\n{name}: {loads} loads, {stores} stores, {atomics} atomics, {bytes} bytes")?;
            }
        }
        Ok(())
    }
}
