//! Huge inputs compile to PTX that ptxas takes, or are refused at their place before the work is done.

use ptx_backend::{Options, compile};
use ptx_harness::{CONFIGURATIONS, assemble};

fn kernel(body: &str) -> String {
    format!("define ptx_kernel void @k(ptr %p, i32 %i) {{\n{body}\nret void\n}}")
}

fn binary(op: &str, ty: &str) -> String {
    kernel(&format!("%a = load {ty}, ptr %p\n%b = {op} {ty} %a, %a\nstore {ty} %b, ptr %p"))
}

fn shared(bytes: u32) -> String {
    format!("@s = addrspace(3) global [{bytes} x i8] undef\n{}", kernel("store ptr addrspace(3) @s, ptr %p"))
}

#[track_caller]
fn fits(gpu: &str, ir: &str) {
    for configuration in CONFIGURATIONS {
        let ptx = compile(ir, &configuration.apply(&Options::new(gpu))).unwrap().ptx;
        assert!(ptx.len() < 4000, "{}", configuration.name);
        assemble(&ptx).unwrap();
    }
}

#[track_caller]
fn refused(gpu: &str, ir: &str, line: usize, message: &str) {
    let error = compile(ir, &Options::new(gpu)).map(drop).unwrap_err();
    assert!(error.message().contains(message) && error.location().unwrap().line == line, "{error}");
}

#[test]
fn gigabytes_of_zeros_cost_nothing() {
    fits("sm_80", "@g = addrspace(1) global { i8, [3000000000 x i8] } { i8 1, [3000000000 x i8] zeroinitializer }");
    fits("sm_80", &kernel("store [3000000000 x i8] zeroinitializer, ptr %p"));
    fits("sm_80", &kernel("%a = alloca [3000000000 x i8]\nstore ptr %a, ptr %p"));
    fits("sm_80", "define [3000000000000 x {}] @f([3000000000000 x {}] %a) { ret [3000000000000 x {}] %a }");
}

#[test]
fn initial_values_are_limited_in_all() {
    let ty = "[100000000 x i8]";
    let late = |name| format!("@{name} = addrspace(1) global {{ {ty}, i8 }} {{ {ty} zeroinitializer, i8 1 }}\n");
    refused("sm_80", &(late("a") + &late("b")), 2, "initial values have at most");
    let splat = |number| format!("@g{number} = global <16000 x i32000> splat (i32000 0)\n");
    refused("sm_80", &(0..3).map(splat).collect::<String>(), 2, "`splat`s");
}

#[test]
fn operations_that_would_explode_are_refused() {
    const MESSAGE: &str = "very large values";
    refused("sm_80", &binary("add", "<16000 x i16000>"), 2, MESSAGE);
    refused("sm_80", &binary("mul", "<64 x i16000>"), 3, MESSAGE);
    refused("sm_80", &kernel("%a = call i16000 @llvm.clmul.i16000(i16000 3, i16000 5)"), 2, MESSAGE);
    let calls = "call void @g(ptr byval([1000000 x i8]) %p)\n".repeat(20);
    refused("sm_80", &(kernel(&calls) + "declare void @g(ptr byval([1000000 x i8]))"), 3, MESSAGE);
}

#[test]
fn shared_and_constant_memory_are_as_small_as_on_the_gpu() {
    for (gpu, most) in [("sm_90", 48 << 10), ("sm_120a", 99 << 10), ("sm_90a", 227 << 10)] {
        fits(gpu, &shared(most));
        refused(gpu, &shared(most + 1), 2, "static shared memory");
    }
    let table = |name| format!("@{name} = addrspace(4) global [32768 x i8] zeroinitializer\n");
    fits("sm_80", &["a", "b"].map(table).concat());
    refused("sm_80", &["a", "b", "c"].map(table).concat(), 3, "constant memory holds 65536 bytes");
}

#[test]
fn alignments_are_those_that_ptxas_takes() {
    fits("sm_80", "define ptx_kernel void @k(ptr align 4294967296 %p) { ret void }");
    fits("sm_80", "define void @f(ptr byval(i8) align 256 %p) { call void @f(ptr byval(i8) align 256 %p)  ret void }");
    refused("sm_80", "@g = global i8 0, align 4294967296", 1, "no alignment above");
    refused("sm_80", &kernel("%a = alloca i8, align 4294967296\nstore ptr %a, ptr %p"), 1, "no alignment above");
    refused("sm_80", &kernel("%a = alloca i8, i32 %i, align 16777216\nstore ptr %a, ptr %p"), 2, "dynamic `alloca`");
}

#[test]
fn nesting_and_long_chains_need_little_stack() {
    let nested =
        |open: &str, core: &str, close: &str, depth| [&open.repeat(depth), core, &close.repeat(depth)].concat();
    let array = move |depth| {
        let ty = nested("[1 x ", "i8", "]", depth);
        kernel(&format!("%a = load volatile {ty}, ptr %p\nstore {ty} %a, ptr %p"))
    };
    let offset = move |depth| {
        kernel(&format!("store i8 0, ptr {}", nested("getelementptr (i8, ptr ", "null", ", i64 1)", depth)))
    };
    let links: String = (1..5000).map(|n| format!("%v{n} = getelementptr i8, ptr %v{}, i32 %i\n", n - 1)).collect();
    let work = move || {
        fits("sm_80", &array(127));
        refused("sm_80", &array(100_000), 2, "nested too deeply");
        fits("sm_80", &offset(38));
        refused("sm_80", &offset(100_000), 2, "nested too deeply");
        let chain = kernel(&format!("%v0 = load ptr, ptr %p\n{links}store i8 0, ptr %v4999"));
        assert!(compile(chain, &Options::default()).unwrap().ptx.contains(".entry k"));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}
