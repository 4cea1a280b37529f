//! Prints how many microseconds a reused compiler takes for each file, at best: `latency GPU LIBRARY FILE...`.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use ptx_backend::{Compiler, Library, Options, Source};

const ROUNDS: usize = 1000;
/// So few that some rounds are not interrupted, even on a busy machine.
const COMPILES_PER_ROUND: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [gpu, library, paths @ ..] = &arguments[..] else { return Err("usage: latency GPU LIBRARY FILE...".into()) };
    let (mut compiler, library) = (Compiler::new(Options::new(gpu))?, Library::new(library, fs::read(library)?));
    let files = paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let mut best = vec![Duration::MAX; files.len()];
    // The files take turns, so that all meet the same machine.
    for _ in 0..ROUNDS {
        for ((path, ir), best) in paths.iter().zip(&files).zip(&mut best) {
            let source = Source::new(path, ir);
            let needs_library = !compiler.compile(source)?.unresolved.is_empty();
            let libraries = Vec::from_iter(needs_library.then(|| library.source()));
            let start = Instant::now();
            (0..COMPILES_PER_ROUND).try_for_each(|_| compiler.compile_with_libraries(source, &libraries).map(drop))?;
            *best = (*best).min(start.elapsed() / COMPILES_PER_ROUND);
        }
    }
    best.iter().for_each(|time| println!("{}", time.as_secs_f64() * 1e6));
    Ok(())
}
