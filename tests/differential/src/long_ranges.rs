//! Values that live across more blocks than the register allocator follows one by one.

use anyhow::{Result, ensure};
use ptx_harness::{Argument, CONFIGURATIONS, Program};
use ptx_sim::Launch;

const BRANCHES: u32 = 100;

/// `%step` is last read at the head of the loop, and must outlast the temporaries below that.
#[test]
fn a_value_survives_a_long_loop() -> Result<()> {
    let branch = |n: u32| {
        format!(
            "%c{n} = icmp ugt i32 %next, {n}\nbr i1 %c{n}, label %t{n}, label %b{n}\n\
             t{n}:\n%old{n} = load volatile i32, ptr %p\n%new{n} = add i32 %old{n}, 100\n\
             store volatile i32 %new{n}, ptr %p\nbr label %b{n}\nb{n}:\n"
        )
    };
    let ir = format!(
        "define ptx_kernel void @k(ptr %p) {{\nentry:\n%step = load volatile i32, ptr %p\nbr label %head\n\
         head:\n%count = phi i32 [ 0, %entry ], [ %next, %b{} ]\n%next = add i32 %count, %step\n{}\
         %again = icmp ult i32 %next, 9\nbr i1 %again, label %head, label %done\ndone:\nret void\n}}\n",
        BRANCHES - 1,
        (0..BRANCHES).map(branch).collect::<String>(),
    );
    let buffer = |word: u32| [Argument::Buffer(word.to_le_bytes().into())];
    for configuration in CONFIGURATIONS {
        let ptx = ptx_backend::compile(&ir, &configuration.apply(&Default::default()))?.ptx;
        let mut arguments = buffer(3);
        Program::load(&ptx)?.launch("k", Launch::new(1, 1), &mut arguments)?;
        ensure!(arguments == buffer(3 + 100 * (3 + 6 + 9)), "{}: {arguments:?}", configuration.name);
    }
    Ok(())
}
