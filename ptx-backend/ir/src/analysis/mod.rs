//! Facts about a function that several passes share.

mod cfg;
pub mod derived;
mod loops;

pub use cfg::{Cfg, Dominators};
pub use loops::{Loop, Loops};
