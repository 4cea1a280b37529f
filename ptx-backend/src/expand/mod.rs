//! Replaces what the GPU lacks by what it has.
//!
//! [`lower`] runs before the optimiser, and takes out what that need not know about. [`switch`] and [`legalize`] run
//! after it.

pub(crate) mod legalize;
pub(crate) mod lower;
pub(crate) mod switch;
