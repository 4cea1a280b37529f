//! Prints how many microseconds a reused compiler takes for a file, at best: `latency FILE GPU`.

use std::error::Error;
use std::time::{Duration, Instant};

use ptx_backend::{Compiler, Options, Source};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, gpu]: [String; 3] =
        Vec::from_iter(std::env::args()).try_into().map_err(|_| "usage: latency FILE GPU")?;
    let (ir, mut compiler) = (std::fs::read(&path)?, Compiler::new(Options::new(gpu))?);
    let mut best = Duration::MAX;
    for _ in 0..20 {
        let start = Instant::now();
        (0..100).try_for_each(|_| compiler.compile(Source::new(&path, &ir)).map(drop))?;
        best = best.min(start.elapsed() / 100);
    }
    println!("{}", best.as_secs_f64() * 1e6);
    Ok(())
}
