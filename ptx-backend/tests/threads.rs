#![cfg(feature = "parallel")]

use ptx_backend::{Options, compile};

/// Enough functions for several batches; `body` gives the last instruction of each.
fn module(body: impl Fn(usize) -> &'static str) -> String {
    let steps: String = (0..100).map(|n| format!("%v{} = mul i32 %v{n}, %x\n", n + 1)).collect();
    let function = |n| format!("define i32 @f{n}(i32 %v0, i32 %x) {{\n{steps}{}\nret i32 %v100\n}}\n", body(n));
    (0..200).map(function).collect()
}

fn with_jobs(jobs: usize) -> Options {
    let mut options = Options::new("sm_52");
    options.jobs = jobs;
    options
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    // One late function raises the version of the whole module.
    let ir = module(|n| if n == 190 { "%mask = call i32 @llvm.nvvm.activemask()" } else { "" });
    let alone = compile(&ir, &with_jobs(1)).unwrap();
    assert_eq!(alone.ptx_version, 62);
    for jobs in [0, 2, 7] {
        assert_eq!(compile(&ir, &with_jobs(jobs)).unwrap().ptx, alone.ptx, "with {jobs} jobs");
    }
}

#[test]
fn the_first_error_is_reported() {
    let ir = module(|n| if n % 60 == 59 { "store i32 0, ptr addrspace(4) null" } else { "" });
    let [alone, together] = [1, 4].map(|jobs| compile(&ir, &with_jobs(jobs)).unwrap_err().to_string());
    assert_eq!(together, alone);
}
