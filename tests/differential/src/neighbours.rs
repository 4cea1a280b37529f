//! Dense runs of loads and stores on a few bytes, through two pointers that alias.

use std::fmt::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptx_backend::Options;
use ptx_harness::{Argument, Program};
use ptx_sim::Launch;

const RUNS: usize = 400;
const BYTES: usize = 16;

/// Appends a function that works on `memory` and gives a digest of what it loads, and does the same here.
fn add_run(rng: &mut Rng, ir: &mut String, name: usize, memory: &mut [u8]) -> Result<u32> {
    writeln!(ir, "define internal i32 @run{name}(ptr %p, ptr %q) noinline {{\n%d0 = add i32 0, 0")?;
    let (steps, usual_size, mut digest) = (rng.usize(3..10), 1 << rng.u32(0..3), 0u32);
    for (step, next) in (0..steps).zip(1..) {
        let size: usize = if rng.u8(..8) == 0 { 1 << rng.u32(0..3) } else { usual_size };
        let (offset, base) = (size * rng.usize(..4), if rng.u8(..10) == 0 { "%q" } else { "%p" });
        let (bits, align, bytes) =
            (8 * size, 1 << (offset | BYTES).trailing_zeros(), &mut memory[offset..offset + size]);
        writeln!(ir, "%a{step} = getelementptr i8, ptr {base}, i64 {offset}")?;
        if rng.bool() {
            let value = rng.u8(..128);
            writeln!(ir, "store i{bits} {value}, ptr %a{step}, align {align}\n%d{next} = add i32 %d{step}, 0")?;
            bytes.copy_from_slice(&u32::from(value).to_le_bytes()[..size]);
        } else {
            writeln!(
                ir,
                "%v{step} = load i{bits}, ptr %a{step}, align {align}\n%w{step} = zext i{bits} %v{step} to i64"
            )?;
            writeln!(ir, "%t{step} = trunc i64 %w{step} to i32\n%m{step} = mul i32 %d{step}, 31")?;
            writeln!(ir, "%d{next} = add i32 %m{step}, %t{step}")?;
            digest = digest
                .wrapping_mul(31)
                .wrapping_add(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte)));
        }
    }
    writeln!(ir, "ret i32 %d{steps}\n}}")?;
    Ok(digest)
}

#[test]
fn neighbouring_accesses_keep_their_order() -> Result<()> {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let before: Vec<u8> = (0..RUNS * BYTES).map(|_| rng.u8(..)).collect();
        let (mut after, mut digests, mut ir) = (before.clone(), Vec::new(), String::new());
        let mut kernel = String::from("define ptx_kernel void @k(ptr %memory, ptr %digests) {\n");
        for (run, memory) in after.chunks_mut(BYTES).enumerate() {
            digests.extend(add_run(&mut rng, &mut ir, run, memory)?.to_le_bytes());
            writeln!(kernel, "%p{run} = getelementptr [{BYTES} x i8], ptr %memory, i64 {run}")?;
            writeln!(kernel, "%d{run} = call i32 @run{run}(ptr %p{run}, ptr %p{run})")?;
            writeln!(kernel, "%o{run} = getelementptr i32, ptr %digests, i64 {run}\nstore i32 %d{run}, ptr %o{run}")?;
        }
        ir += &(kernel + "ret void\n}\n");
        let ptx = ptx_backend::compile(&ir, &Options::new("sm_80"))?.ptx;
        ensure!(ptx.contains("ld.global.v2") && ptx.contains("st.global.v2"), "nothing was vectorised");
        let mut arguments = [before, vec![0; 4 * RUNS]].map(Argument::Buffer);
        Program::load(&ptx)?.launch("k", Launch::new(1, 1), &mut arguments)?;
        ensure!(arguments == [after, digests].map(Argument::Buffer), "wrong results from {}", crate::keep(&ir));
    }
    Ok(())
}
