//! `ptxc`: compiles LLVM IR to PTX, with llc's command line.

#![cfg_attr(all(target_os = "linux", target_env = "gnu"), no_main)]

mod arguments;
mod command;
mod files;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc;
mod metadata;
mod panic;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
use glibc::prepare_heap;

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn prepare_heap(_input_bytes: usize, _read_bytes: usize) {}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn main() -> std::process::ExitCode {
    status().into()
}

fn status() -> u8 {
    panic::install_hook();
    command::status(std::env::args_os().skip(1), prepare_heap)
}
