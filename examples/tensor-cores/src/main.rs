//! Prints the PTX of both kernels.

use ptx_backend::builder::Module;
use ptx_backend::{Compiler, Error, Options};

fn main() -> Result<(), Error> {
    let mut module = Module::new();
    tensor_cores::matmul(&mut module);
    tensor_cores::attention(&mut module);
    print!("{}", Compiler::new(Options::new("sm_80"))?.compile_module(module, &[])?.ptx);
    Ok(())
}
