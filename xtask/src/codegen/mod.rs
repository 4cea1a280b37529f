//! Refreshes the files that are derived from others and checked in. With `--check` it changes nothing, and fails if
//! one is out of date.

mod routines;

use anyhow::Result;

use crate::WrongUsage;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Write,
    Check,
}

pub fn run(arguments: &[String]) -> Result<()> {
    let mode = match arguments {
        [] => Mode::Write,
        [flag] if flag == "--check" => Mode::Check,
        _ => return Err(WrongUsage.into()),
    };
    routines::refresh(mode)
}
