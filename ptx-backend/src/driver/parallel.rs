//! Takes the functions of a large module from their calling convention to their text on several threads.

use std::sync::Mutex;

use ptx_ir::Function;
use ptx_ir::fault::Result;

use super::{Pipeline, Trace};
use crate::emit::{ModuleWriter, Text};
use crate::env::Env;

/// About what a thread compiles in the time that it takes to start several.
const INSTS_PER_BATCH: usize = 4000;

/// Leaves `functions` empty if it compiled them. Of several errors it gives the first in the module.
pub(super) fn compile_if_large(
    functions: &mut Vec<Function>,
    env: &Env,
    writer: &ModuleWriter,
    text: &mut Text,
) -> Result<()> {
    let (options, insts) = (env.options, functions.iter().map(|func| func.insts.len()).sum::<usize>());
    let is_traced = options.time_passes || !options.print_after.is_empty();
    let batches = (insts / INSTS_PER_BATCH).min(functions.len());
    if options.jobs == 1 || is_traced || batches < 2 {
        return Ok(());
    }
    let (size, mut all) = (functions.len().div_ceil(batches), std::mem::take(functions).into_iter());
    let mut pieces: Vec<Option<Result<Text>>> = (0..batches).map(|_| None).collect();
    let queue = Mutex::new(pieces.iter_mut().map(|piece| (piece, all.by_ref().take(size).collect())));
    let work = || {
        let mut pipeline = Pipeline::default();
        while let Some((piece, batch)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            let mut text = Text::default();
            *piece =
                Some(pipeline.write_functions(batch, env, writer, &mut Trace::new(options), &mut text).map(|()| text));
        }
    };
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if options.jobs == 0 { cores() } else { options.jobs };
    std::thread::scope(|scope| {
        // Where no thread can be started, the caller's does the work.
        (1..threads.min(batches)).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    drop(queue);
    pieces.into_iter().flatten().try_for_each(|piece| piece.map(|piece| text.append(piece)))
}
