//! What an `Output` tells a launcher.

use ptx_backend::builder::Module;
use ptx_backend::{Compiler, Options, Output, compile};

const MODULE: &str = r#"
@near = internal addrspace(3) global [3 x i8] undef
@far = internal addrspace(3) global [4 x double] undef, align 8
@other = internal addrspace(3) global [1000 x i8] undef
@sized_at_launch = external addrspace(3) global [0 x i8]
@table = addrspace(1) global ptr @helper
@elsewhere = external addrspace(1) global i32
declare void @keep(ptr)
declare void @unused()
declare ptr @malloc(i64)

define void @helper() noinline {
  %frame = alloca [40 x i8]
  call void @keep(ptr %frame)
  store double 1.0, ptr addrspace(3) @far
  call void @helper()
  ret void
}

define ptx_kernel void @"first.one"(i8 %a, {} %nothing, double %b, ptr byval([3 x i16]) align 2 %c, <4 x float> %d) "nvvm.maxntid"="16,4" "nvvm.maxnreg"="40" {
  %frame = alloca [8 x i8]
  call void @keep(ptr %frame)
  store i8 %a, ptr addrspace(3) @near
  %callee = load volatile ptr, ptr addrspace(1) @table
  call void %callee()
  ret void
}

define ptx_kernel void @second() "nvvm.reqntid"="32" "nvvm.cluster_dim"="2,1,1" {
  store i8 0, ptr addrspace(3) @other
  store i8 0, ptr addrspace(3) @sized_at_launch
  %block = call ptr @malloc(i64 8)
  store ptr %block, ptr addrspace(1) @elsewhere
  ret void
}
"#;

fn compiled(gpu: &str) -> Output {
    compile(MODULE, &Options::new(gpu)).unwrap()
}

#[test]
fn parameters_are_laid_out_as_in_the_ptx() {
    let output = compiled("sm_90");
    let kernel = output.kernel("first.one").unwrap();
    let params: Vec<_> = kernel.params.iter().map(|it| (it.offset, it.size, it.align)).collect();
    assert_eq!(params, [(0, 1, 1), (8, 8, 8), (16, 6, 2), (32, 16, 16)]);

    let loaded = ptx_sim::Module::parse(&output.ptx).unwrap();
    let declared = loaded.kernel(&kernel.name).unwrap().parameters.iter().map(|it| (it.size as u32, it.align as u64));
    assert!(declared.eq(kernel.params.iter().map(|it| (it.size, it.align))));
}

#[test]
fn memory_is_that_which_each_kernel_reaches() {
    let memory: Vec<_> =
        compiled("sm_90").kernels.iter().map(|it| (it.shared_bytes, it.uses_dynamic_shared, it.local_bytes)).collect();
    assert_eq!(memory, [(40, false, 48), (1000, true, 0)]);
}

#[test]
fn bounds_are_those_that_the_gpu_has() {
    let [first, second] = [0, 1].map(|index| compiled("sm_90").kernels[index].bounds);
    assert_eq!((first.max_threads, first.max_registers, first.required_block), (Some(64), Some(40), None));
    assert_eq!((second.required_block, second.required_cluster), (Some([32, 1, 1]), Some([2, 1, 1])));
    assert_eq!(compiled("sm_80").kernels[1].bounds.required_cluster, None);

    let mut module = Module::new();
    module.kernel("built", |f| {
        f.limit_threads(128);
        f.limit_registers(64);
        f.prefer_resident_blocks(2);
    });
    let bounds = Compiler::new(Options::default()).unwrap().compile_module(module, &[]).unwrap().kernels[0].bounds;
    assert_eq!((bounds.max_threads, bounds.max_registers, bounds.min_resident_blocks), (Some(128), Some(64), Some(2)));
}

#[test]
fn the_module_says_what_it_needs() {
    let mut output = compiled("sm_90");
    output.unresolved.sort();
    assert_eq!((&*output.gpu, output.ptx_version), ("sm_90", 78));
    assert_eq!(output.unresolved, ["elsewhere", "keep"]);
}

#[test]
fn offsets_are_those_of_the_cubin() {
    for align in [16, 32, 64, 128, 256, 1024] {
        let map = format!("ptr byval([128 x i8]) align {align}");
        let ir = format!("define ptx_kernel void @k({map} %first, i8 %a, {map} %second, i32 %b) {{ ret void }}");
        for gpu in ["sm_75", "sm_80", "sm_89", "sm_90a", "sm_100", "sm_110", "sm_120"] {
            let output = compile(&ir, &Options::new(gpu)).unwrap();
            let offsets: Vec<u32> = output.kernels[0].params.iter().map(|it| it.offset).collect();
            assert_eq!(offsets, ptx_harness::param_offsets(&output.ptx).unwrap(), "{gpu}, align {align}");
        }
    }
}

/// `@a` and `@b` call each other, and `@below` is reached along several ways.
#[test]
fn each_frame_counts_once() {
    let function = |head: &str, bytes: u32, callees: &[&str]| {
        let calls: String = callees.iter().map(|name| format!("call void @{name}()\n")).collect();
        let frame = format!("%frame = alloca [{bytes} x i8]\ncall void @keep(ptr %frame)\n");
        format!("define {head}() noinline {{\n{}{calls}ret void\n}}\n", if bytes > 0 { &frame } else { "" })
    };
    let ir = [
        "declare void @keep(ptr)\n".to_owned(),
        function("void @below", 1, &[]),
        function("void @between", 0, &["below"]),
        function("void @a", 10, &["b", "between"]),
        function("void @b", 100, &["a", "b", "only"]),
        function("void @only", 1000, &["below"]),
        function("ptx_kernel void @first", 0, &["a", "between"]),
        function("ptx_kernel void @second", 0, &["b"]),
        function("ptx_kernel void @third", 10_000, &["between", "below"]),
    ];
    let kernels = compile(ir.concat(), &Options::default()).unwrap().kernels;
    assert_eq!(kernels.iter().map(|it| it.local_bytes).collect::<Vec<_>>(), [1111, 1111, 10_001]);
}
