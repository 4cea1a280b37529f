//! How ptxc's time and memory grow when an input of an awkward shape gets ten times as large.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::best_costs;
use crate::tools;

const SIZES: [usize; 2] = [5_000, 50_000];
/// On a noisy machine a short run meets a quiet moment sooner than a long one does, so few rounds overstate growth.
const ROUNDS: usize = 25;
const KERNEL: &str = "define ptx_kernel void @k(ptr %p, i32 %v0) {\n";

type Shape = fn(usize) -> String;

/// Each with the kind of registers to compile it for.
const SHAPES: [(&str, Shape, &str); 9] = [
    ("one block of loads and stores", one_block, "virtual"),
    ("blocks with phis", phis, "virtual"),
    ("stack slots", slots, "virtual"),
    ("a switch", switch, "virtual"),
    ("a chain of functions", call_chain, "virtual"),
    ("calls in a row", calls_in_a_row, "virtual"),
    ("a local in each case, in a loop", interpreter, "virtual"),
    ("values live across branches", live_across_branches, "file"),
    ("kernels over one call chain", kernels_over_a_chain, "virtual"),
];

pub(super) fn run() -> Result<()> {
    let (ptxc, scratch) = (tools::release_binary("ptx-backend", "ptxc")?, tempfile::tempdir()?);
    println!("from {} to {} items, at -O3; CPU time and peak memory, best of {ROUNDS} runs", SIZES[0], SIZES[1]);
    for (name, shape, registers) in SHAPES {
        let paths = SIZES.map(|size| scratch.path().join(format!("{size}.ll")));
        paths.iter().zip(SIZES).try_for_each(|(path, size)| fs::write(path, shape(size)))?;
        let commands = paths.map(|path| {
            let mut command = Command::new(&ptxc);
            command.arg(path).args(["-mcpu=sm_80", "-O3", "--regalloc", registers]);
            command
        });
        let [small, large] = best_costs(commands, ROUNDS)?;
        let (time, memory) = (large.cpu.div_duration_f64(small.cpu), large.peak_bytes as f64 / small.peak_bytes as f64);
        println!(
            "{name:<32} {:>5} ms {time:>5.1}x {:>5} MiB {memory:>5.1}x",
            large.cpu.as_millis(),
            large.peak_bytes >> 20
        );
    }
    Ok(())
}

/// The text for each number below `size`, and the next.
fn each(size: usize, text: impl Fn(usize, usize) -> String) -> String {
    (0..size).map(|n| text(n, n + 1)).collect()
}

fn finish(size: usize) -> String {
    format!("store i32 %v{size}, ptr %p\nret void\n}}\n")
}

fn one_block(size: usize) -> String {
    let step = |n: usize, next: usize| {
        format!(
            "%a{n} = getelementptr i32, ptr %p, i64 {n}\n%v{next} = load i32, ptr %a{n}\nstore i32 %v{n}, ptr %a{n}\n"
        )
    };
    [KERNEL, &each(size, step), &finish(size)].concat()
}

fn phis(size: usize) -> String {
    let step = |n: usize, next: usize| {
        format!(
            "%c{n} = icmp slt i32 %v{n}, {n}\nbr i1 %c{n}, label %t{n}, label %b{next}\n\
             t{n}:\n%w{n} = load volatile i32, ptr %p\nbr label %b{next}\n\
             b{next}:\n%v{next} = phi i32 [ %v{n}, %b{n} ], [ %w{n}, %t{n} ]\n"
        )
    };
    [KERNEL, "b0:\n", &each(size, step), &finish(size)].concat()
}

fn slots(size: usize) -> String {
    let make = |n: usize, _: usize| format!("%s{n} = alloca i32\nstore i32 {n}, ptr %s{n}\n");
    let step = |n: usize, next: usize| {
        format!(
            "%c{n} = icmp slt i32 %v{n}, {n}\nbr i1 %c{n}, label %t{n}, label %b{n}\n\
             t{n}:\nstore i32 %v0, ptr %s{n}\nbr label %b{n}\n\
             b{n}:\n%l{n} = load i32, ptr %s{n}\n%v{next} = add i32 %v{n}, %l{n}\n"
        )
    };
    [KERNEL, &each(size, make), &each(size, step), &finish(size)].concat()
}

fn switch(size: usize) -> String {
    let cases = each(size, |n, _| format!("i32 {}, label %c{n}\n", n * n));
    let blocks = each(size, |n, _| format!("c{n}:\nbr label %end\n"));
    let incoming = each(size, |n, _| format!(", [ {n}, %c{n} ]"));
    let phi = format!("end:\n%v{size} = phi i32 [ -1, %entry ]{incoming}\n");
    [KERNEL, "entry:\nswitch i32 %v0, label %end [\n", &cases, "]\n", &blocks, &phi, &finish(size)].concat()
}

fn call_chain(size: usize) -> String {
    let link = |n: usize, next: usize| {
        format!(
            "define internal i32 @f{n}(i32 %x) {{\n%y = call i32 @f{next}(i32 %x)\n%z = mul i32 %y, %x\nret i32 %z\n}}\n"
        )
    };
    let ends = format!("declare i32 @f{size}(i32)\n{KERNEL}%v{size} = call i32 @f0(i32 %v0)\n");
    [each(size, link), ends, finish(size)].concat()
}

fn calls_in_a_row(size: usize) -> String {
    let callee = "define internal i32 @square(i32 %x) {\n%y = mul i32 %x, %x\nret i32 %y\n}\n";
    [callee, KERNEL, &each(size, |n, next| format!("%v{next} = call i32 @square(i32 %v{n})\n")), &finish(size)].concat()
}

fn interpreter(size: usize) -> String {
    let locals = each(size, |n, _| format!("%s{n} = alloca i32\n"));
    let cases = each(size, |n, _| format!("i32 {n}, label %c{n}\n"));
    let case = |n: usize, _: usize| {
        format!(
            "c{n}:\nstore i32 {n}, ptr %s{n}\nbr i1 %odd, label %t{n}, label %u{n}\n\
             t{n}:\nstore i32 %op, ptr %s{n}\nbr label %u{n}\n\
             u{n}:\n%l{n} = load i32, ptr %s{n}\nstore volatile i32 %l{n}, ptr %p\nbr label %head\n"
        )
    };
    let head = "br label %head\nhead:\n%op = load volatile i32, ptr %p\n%odd = trunc i32 %v0 to i1\n\
                switch i32 %op, label %end [\n";
    [KERNEL, &locals, head, &cases, "]\n", &each(size, case), "end:\nret void\n}\n"].concat()
}

fn live_across_branches(size: usize) -> String {
    let load = |n: usize, _: usize| format!("%l{n} = load volatile i32, ptr %p\n");
    let branch = |n: usize, _: usize| {
        format!(
            "%c{n} = icmp slt i32 %v0, {n}\nbr i1 %c{n}, label %t{n}, label %b{n}\n\
             t{n}:\nstore volatile i32 {n}, ptr %p\nbr label %b{n}\nb{n}:\n"
        )
    };
    let sum = |n: usize, next: usize| format!("%v{next} = add i32 %v{n}, %l{n}\n");
    [KERNEL, &each(size, load), &each(size, branch), &each(size, sum), &finish(size)].concat()
}

fn kernels_over_a_chain(size: usize) -> String {
    let step = |n: usize, next: usize| {
        format!(
            "@s{n} = internal addrspace(3) global i32 undef\n\
             define ptx_kernel void @k{n}() {{\nstore i32 0, ptr addrspace(3) @s{n}\ncall void @f0()\nret void\n}}\n\
             define void @f{n}() noinline {{\n%frame = alloca i32\nstore volatile i32 0, ptr %frame\n\
             call void @f{next}()\nret void\n}}\n"
        )
    };
    let end = format!("define void @f{size}() noinline {{\nstore i32 1, ptr addrspace(3) @s0\nret void\n}}\n");
    each(size, step) + &end
}
