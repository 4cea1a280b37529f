//! Compiles a formula in `x`, written in reverse Polish notation, to a kernel that applies it to an array.

use std::error::Error;

use ptx_backend::builder::{Axis, Body, Module, Ptr, Value};
use ptx_backend::{Compiler, Output};

/// `apply(data, len)` replaces each `f32` of `data` by the formula's value for it. Any grid will do.
pub fn compile(compiler: &mut Compiler, formula: &str) -> Result<Output, Box<dyn Error>> {
    let (mut module, mut outcome) = (Module::new(), Ok(()));
    module.kernel("apply", |f| {
        let (data, len) = (f.param::<Ptr<f32>>(), f.param::<u32>());
        let threads = f.grid_size(Axis::X) * f.block_size(Axis::X);
        f.for_step(f.global_index(Axis::X), len, threads, |i| {
            outcome = evaluate(f, formula, data.at(i).load()).map(|result| data.at(i).store(result));
        });
    });
    outcome?;
    Ok(compiler.compile_module(module, &[])?)
}

/// It reads as an interpreter, but its stack holds values that the GPU is still to compute.
fn evaluate<'f>(f: &'f Body, formula: &str, x: Value<'f, f32>) -> Result<Value<'f, f32>, String> {
    let mut stack = Vec::new();
    for word in formula.split_whitespace() {
        let (operands, result) = match (word, &stack[..]) {
            ("x", _) => (0, x),
            ("sqrt", &[.., a]) => (1, Value::sqrt(a)),
            ("abs", &[.., a]) => (1, a.abs()),
            ("+", &[.., a, b]) => (2, a + b),
            ("-", &[.., a, b]) => (2, a - b),
            ("*", &[.., a, b]) => (2, a * b),
            ("/", &[.., a, b]) => (2, a / b),
            ("max", &[.., a, b]) => (2, a.max(b)),
            ("if-positive", &[.., test, yes, no]) => (3, test.gt(0.0).select(yes, no)),
            _ => (0, f.constant(word.parse::<f32>().map_err(|_| format!("`{word}` is unknown or lacks operands"))?)),
        };
        stack.truncate(stack.len() - operands);
        stack.push(result);
    }
    match stack[..] {
        [result] => Ok(result),
        _ => Err(format!("the formula leaves {} values, not one", stack.len())),
    }
}

#[cfg(test)]
mod tests {
    use ptx_backend::Options;
    use ptx_sim::{Device, Launch};

    use super::*;

    fn check(formula: &str, expected: fn(f32) -> f32) -> Result<(), Box<dyn Error>> {
        let output = compile(&mut Compiler::new(Options::new("sm_80"))?, formula)?;
        let inputs: Vec<f32> = (-50..50).map(|i| i as f32 / 7.0).collect();
        let mut device = Device::new(&ptx_sim::Module::parse(&output.ptx)?);
        let data = device.upload(&inputs);
        device.launch(&output.kernels[0].name, Launch::new(2, 16), &[data.into(), 100u32.into()])?;
        assert_eq!(device.read::<f32>(data), inputs.into_iter().map(expected).collect::<Vec<f32>>(), "{formula}");
        Ok(())
    }

    #[test]
    fn computes_what_rust_does() -> Result<(), Box<dyn Error>> {
        check("x x * 1 + sqrt", |x| (x * x + 1.0).sqrt())?;
        check("x x abs 3 + / -0.25 max", |x| (x / (x.abs() + 3.0)).max(-0.25))?;
        check("x 1 - x x 0.01 * if-positive", |x| if x - 1.0 > 0.0 { x } else { x * 0.01 })
    }

    #[test]
    fn refuses_a_bad_formula() {
        assert_eq!(check("x +", |x| x).unwrap_err().to_string(), "`+` is unknown or lacks operands");
        assert_eq!(check("x 2", |x| x).unwrap_err().to_string(), "the formula leaves 2 values, not one");
    }
}
