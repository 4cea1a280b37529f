//! Facts about a function that several passes share.

mod cfg;
pub mod derived;

pub use cfg::{Cfg, Dominators};
