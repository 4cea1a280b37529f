//! tdgen beside llvm-tblgen, printing the records of the largest descriptions that LLVM and MLIR install.

use std::path::Path;

use anyhow::Result;

use super::{Cost, best_costs};
use crate::conformance::tablegen;
use crate::tools;

const ROUNDS: usize = 5;

pub(super) const ROOTS: &[&str] = &[
    "llvm/Target/Target.td",
    "llvm/IR/Intrinsics.td",
    "llvm/IR/RuntimeLibcalls.td",
    "mlir/Dialect/LLVMIR/NVVMOps.td",
    "mlir/Dialect/SPIRV/IR/SPIRVOps.td",
];

pub(super) fn run() -> Result<()> {
    let include = tools::llvm_include_dir()?;
    let both = [tools::llvm_tool("llvm-tblgen")?, tools::release_binary("tdgen", "tdgen")?];
    let costs = |file: &Path| best_costs(both.each_ref().map(|tool| tablegen(tool, &include, file)), ROUNDS);
    let empty = tools::target_dir().join("empty.td");
    std::fs::write(&empty, "")?;
    let start_up = costs(&empty)?;

    println!("CPU time without start-up, and peak memory; best of {ROUNDS} runs");
    println!("{:<36} {:>20} {:>20} {:>7}", "", "llvm-tblgen", "tdgen", "speed");
    for root in ROOTS {
        let file = include.join(root);
        if !file.is_file() {
            println!("{root:<36} is not installed");
            continue;
        }
        let mut costs = costs(&file)?;
        for (cost, start_up) in costs.iter_mut().zip(start_up) {
            cost.cpu = cost.cpu.saturating_sub(start_up.cpu);
        }
        let [peer, ours] = costs;
        println!("{root:<36} {:>20} {:>20} {:>6.2}x", show(peer), show(ours), peer.cpu.div_duration_f64(ours.cpu));
    }
    Ok(())
}

fn show(cost: Cost) -> String {
    format!("{} ms {:>4} MiB", cost.cpu.as_millis(), cost.peak_bytes >> 20)
}
