//! Compiles a small language to kernels, in one pass, on the builder's layer for compilers. `mandelbrot.txt` is a
//! program in it.
//!
//! | | |
//! |---|---|
//! | Items | `struct S { a: T }`, `fn f(a: T) -> T { }` and `kernel k(a: T) { }`, each before its first use |
//! | Types | `bool`, `i32`, `i64`, `f32`, `f64`, `*T`, `fn(T) -> T` and structs. Only `as` converts. |
//! | Statements | `let`, `=`, `if`, `else`, `while`, `for i in a..b`, `break`, `return`, `match n { 1 => { } _ => { } }` |
//! | Expressions | C's arithmetic, comparisons, `&&`, `\|\|` and `!`; `p[i]`, `s.field`, `f(x)` and `S(x)` |
//! | Built in | `thread()`, the index in the grid; `sqrt`, `exp`, `log`, `sin`, `cos` and `floor` |

mod expressions;
mod items;
mod statements;
mod tokens;
mod types;

use std::error::Error;

use ptx_backend::builder::Module;
use ptx_backend::{Compiler, Output};

/// A message that begins with its file, line and column.
type Result<T, E = String> = std::result::Result<T, E>;

/// Compiles the program `source`. Errors and the PTX's line table call it `file`.
pub fn compile(compiler: &mut Compiler, file: &str, source: &str) -> Result<Output, Box<dyn Error>> {
    let mut module = Module::new();
    items::Program::new(tokens::Tokens::new(file, source)).translate(&mut module)?;
    Ok(compiler.compile_module(module, &[])?)
}
