//! Takes the functions of a large module from their calling convention to their text on several threads.

use ptx_ir::Function;
use ptx_ir::fault::Result;
use rayon::prelude::*;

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
    // Where no thread can be started, the caller's does the work.
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(options.jobs.min(batches)).build() else {
        return Ok(());
    };
    let compile = |pipeline: &mut Pipeline, batch: Vec<Function>| {
        let mut text = Text::default();
        pipeline.write_functions(batch, env, writer, &mut Trace::new(options), &mut text).map(|()| text)
    };
    let (size, all) = (functions.len().div_ceil(batches), std::mem::take(functions));
    let pieces: Vec<Result<Text>> =
        pool.install(|| all.into_par_iter().chunks(size).map_init(Pipeline::default, compile).collect());
    pieces.into_iter().try_for_each(|piece| piece.map(|piece| text.append(piece)))
}
