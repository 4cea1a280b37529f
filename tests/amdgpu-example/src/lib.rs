//! A backend for a small part of AMD's gfx803, with an IR of its own. It is the worked example of `docs/backends.md`.

mod ir;
mod machine;
mod passes;
pub mod samples;
mod select;

#[allow(dead_code, reason = "the tables serve any backend")]
mod tables {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

pub use ir::{Block, Function, Kind, Value};
pub use tables::{Node, ValueType};

/// The function's assembly, or why it has none.
pub fn compile(function: &Function) -> Result<String, String> {
    let mut blocks = select::run(function)?;
    passes::check_terminators(&blocks)?;
    passes::drop_repeated_implicit_defs(&mut blocks);
    passes::write_back_scalar_cache(&mut blocks);
    passes::lead_returns_to_epilog(&mut blocks);
    passes::fall_through(&mut blocks);
    Ok(machine::print(&function.name, &blocks))
}
