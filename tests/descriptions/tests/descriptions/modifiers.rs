//! The modifiers that no result in the simulator shows: orderings, scopes, caches, precision and the licence to fuse.
//! What each operation must become is written here from NVIDIA's manual and its ABI for atomics.

use ptx_backend::{Division, Options};
use ptx_description_tests::{canonical, compile};

/// With the IR's name, PTX's, and that of the `membar` which covers it.
const SCOPES: [(&str, &str, &str); 4] =
    [("block", "cta", "cta"), ("cluster", "cluster", "gl"), ("device", "gpu", "gl"), ("", "sys", "sys")];
const SHARED_SPACES: [(u32, &str); 4] = [(0, ""), (1, ".global"), (3, ".shared"), (7, ".shared::cluster")];
const FLUSHES: &str = r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#;

/// Functions for one GPU, each with the opcodes that it must have.
struct Cases {
    options: Options,
    ir: String,
    expected: Vec<(String, String)>,
}

impl Cases {
    fn new(gpu: &str) -> Self {
        let mut options = Options::new(gpu);
        (options.explain, options.exact_atomics) = (true, true);
        Self { options, ir: String::new(), expected: Vec::new() }
    }

    /// `body` defines `%r`, unless the result is `void`.
    fn add(&mut self, result: &str, parameters: &str, attributes: &str, body: &str, opcodes: &str) {
        let (number, value) = (self.expected.len(), if result == "void" { "" } else { "%r" });
        self.ir +=
            &format!("define {result} @f{number}({parameters}) {attributes} {{\n{body}\nret {result} {value}\n}}\n");
        self.expected.push((format!("{body} {attributes}"), opcodes.to_owned()));
    }

    fn check(self) {
        let gpu = &self.options.gpu;
        let ptx = compile(&self.ir, &self.options).unwrap_or_else(|error| panic!("{error}"));
        let functions: Vec<&str> = ptx.split(".visible .func").skip(1).collect();
        assert_eq!(functions.len(), self.expected.len());
        let mut faults = Vec::new();
        for (function, (body, expected)) in functions.iter().zip(&self.expected) {
            let lines: Vec<&str> =
                function.lines().filter(|line| line.contains("\t// ") && opcodes(line).next().is_some()).collect();
            if !lines.iter().flat_map(|line| opcodes(line)).eq(opcodes(expected)) {
                faults.push(format!("{body}\n  must be `{expected}` on {gpu}, and is\n{}", lines.join("\n")));
            }
        }
        assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
    }
}

/// Without those that only pass values on.
fn opcodes(line: &str) -> impl Iterator<Item = String> {
    let statements = line.split("//").next().unwrap_or_default().split(';');
    let is_plumbing = |word: &str| ["ld.param", "st.param", "mov", "ret", ".reg"].iter().any(|it| word.starts_with(it));
    let opcodes = statements.filter_map(|it| it.trim_matches(['{', '}', ' ', '\t']).split(' ').next());
    opcodes.filter(move |word| !word.is_empty() && !is_plumbing(word)).map(canonical)
}

#[test]
fn accesses_keep_their_ordering_and_scope() {
    let mut cases = Cases::new("sm_90");
    for (name, scope, _) in SCOPES {
        for (ordering, order) in [
            ("monotonic", "relaxed"),
            ("acquire", "acquire"),
            ("release", "release"),
            ("acq_rel", "acq_rel"),
            ("seq_cst", "sc"),
        ] {
            let how = format!("syncscope(\"{name}\") {ordering}");
            let fence = if order == "sc" { format!("fence.sc.{scope}; ") } else { String::new() };
            for ((number, space), width) in SHARED_SPACES.into_iter().flat_map(|it| [(it, 32), (it, 64), (it, 128)]) {
                let (ty, pointer) = (format!("i{width}"), format!("ptr addrspace({number}) %p"));
                let mut add = |result: &str, body: String, op: &str, strongest: &str, last: &str| {
                    let order = if order == "sc" { strongest } else { order };
                    let opcodes = format!("{fence}{op}.{order}.{scope}{space}{last}.b{width}");
                    cases.add(result, &format!("{pointer}, {ty} %a"), "", &body, &opcodes);
                };
                add(&ty, format!("%r = atomicrmw xchg {pointer}, {ty} %a {how}"), "atom", "acquire", ".exch");
                if !matches!(ordering, "release" | "acq_rel") {
                    add(&ty, format!("%r = load atomic {ty}, {pointer} {how}, align 16"), "ld", "acquire", "");
                }
                if !matches!(ordering, "acquire" | "acq_rel") {
                    add("void", format!("store atomic {ty} %a, {pointer} {how}, align 16"), "st", "release", "");
                }
            }
            if ordering != "monotonic" {
                let order = if order == "sc" { order } else { "acq_rel" };
                cases.add("void", "", "", &format!("fence {how}"), &format!("fence.{order}.{scope}"));
            }
        }
    }
    cases.check();
}

#[test]
fn before_the_memory_model_accesses_are_volatile_between_barriers() {
    for (gpu, has_scopes) in [("sm_52", false), ("sm_60", true)] {
        let mut cases = Cases::new(gpu);
        for (name, scope, level) in SCOPES.into_iter().filter(|it| it.0 != "cluster") {
            let scope = if has_scopes { format!(".{scope}") } else { String::new() };
            let mut add = |result: &str, body: &str, opcodes: String| {
                let body = body.replace("SCOPE", &format!("syncscope(\"{name}\")"));
                cases.add(result, "ptr %p", "", &body, &opcodes);
            };
            add("void", "fence SCOPE seq_cst", format!("membar.{level}"));
            add(
                "i32",
                "%r = load atomic i32, ptr %p SCOPE acquire, align 4",
                format!("ld.volatile.b32; membar.{level}"),
            );
            add(
                "void",
                "store atomic i32 1, ptr %p SCOPE release, align 4",
                format!("membar.{level}; st.volatile.b32"),
            );
            add("i32", "%r = atomicrmw xchg ptr %p, i32 1 SCOPE monotonic", format!("atom{scope}.exch.b32"));
        }
        cases.check();
    }
}

#[test]
fn only_an_invariant_load_is_not_coherent() {
    let mut cases = Cases::new("sm_90");
    for (number, space) in SHARED_SPACES {
        let pointer = format!("ptr addrspace({number}) %p");
        let mut add =
            |result: &str, body: String, op: &str| cases.add(result, &pointer, "", &body, &format!("{op}{space}.b32"));
        for (word, volatile) in [("", ""), ("volatile", ".volatile")] {
            add("i32", format!("%r = load {word} i32, {pointer}"), &format!("ld{volatile}"));
            add("void", format!("store {word} i32 1, {pointer}"), &format!("st{volatile}"));
        }
        add(
            "i32",
            format!("%r = load i32, {pointer}, !invariant.load !{{}}"),
            if number == 1 { "ld.nc" } else { "ld" },
        );
        add("i32", format!("%r = load atomic volatile i32, {pointer} monotonic, align 4"), "ld.volatile");
    }
    cases.check();
}

/// Adds `%r = TEXT` on `%a`, `%b` and `%c` of one type, with and without flushing. `F` in the opcodes is where `.ftz` goes.
fn add_float(cases: &mut Cases, result: &str, ty: &str, text: &str, opcodes: &str) {
    let body = if text.contains("%r =") { text.to_owned() } else { format!("%r = {text}") }.replace("$T", ty);
    for (attributes, ftz) in [("", ""), (FLUSHES, ".ftz")] {
        cases.add(result, &format!("{ty} %a, {ty} %b, {ty} %c"), attributes, &body, &opcodes.replace('F', ftz));
    }
}

#[test]
fn only_floats_flush_and_only_what_may_contract_lacks_a_rounding() {
    let mut cases = Cases::new("sm_100");
    let types = [("half", ".f16"), ("bfloat", ".bf16"), ("float", "F.f32"), ("double", ".f64")];
    let pairs = [("<2 x half>", ".f16x2"), ("<2 x bfloat>", ".bf16x2")];
    for (ty, suffix) in types.into_iter().chain(pairs).chain([("<2 x float>", "F.f32x2")]) {
        let mut add = |text: &str, op: &str| add_float(&mut cases, ty, ty, text, &format!("{op}{suffix}"));
        for op in ["add", "sub", "mul"] {
            add(&format!("f{op} contract $T %a, %b"), op);
            if (op, ty) != ("mul", "<2 x float>") {
                add(&format!("f{op} $T %a, %b"), &format!("{op}.rn"));
            }
        }
        add("call $T @llvm.fma($T %a, $T %b, $T %c)", "fma.rn");
        if ty != "<2 x float>" {
            for op in ["min", "max"] {
                add(&format!("call $T @llvm.{op}num($T %a, $T %b)"), op);
                if ty != "double" {
                    add(&format!("call $T @llvm.{op}imum($T %a, $T %b)"), &format!("{op}.NaN"));
                }
            }
        }
    }
    add_float(&mut cases, "<2 x float>", "<2 x float>", "fmul $T %a, %b", "mul.rnF.f32; mul.rnF.f32");
    for (ty, suffix) in types {
        let (ftz, plain) = suffix.split_at(suffix.find('.').unwrap());
        add_float(&mut cases, ty, ty, "fneg $T %a", &format!("neg{suffix}"));
        add_float(&mut cases, ty, ty, "call $T @llvm.fabs($T %a)", &format!("abs{suffix}"));
        add_float(
            &mut cases,
            "i32",
            ty,
            "%p = fcmp olt $T %a, %b\n%r = zext i1 %p to i32",
            &format!("setp.lt{suffix}; selp.b32"),
        );
        add_float(&mut cases, ty, ty, "call $T @llvm.floor($T %a)", &format!("cvt.rmi{suffix}{plain}"));
        add_float(&mut cases, "i32", ty, "fptosi $T %a to i32", &format!("cvt.rzi{ftz}.s32{plain}"));
    }
    add_float(&mut cases, "double", "float", "fpext $T %a to double", "cvtF.f64.f32");
    add_float(&mut cases, "float", "double", "fptrunc $T %a to float", "cvt.rnF.f32.f64");
    // An instruction on floats of two sizes cannot flush.
    for (flags, rounding) in [("", ".rn"), ("contract", "")] {
        let body = format!("%wide = fpext half %a to float\n%r = fadd {flags} float %wide, %b");
        cases.add("float", "half %a, float %b", "", &body, &format!("add{rounding}.f32.f16"));
        cases.add("float", "half %a, float %b", FLUSHES, &body, &format!("cvt.ftz.f32.f16; add{rounding}.ftz.f32"));
    }
    cases.check();
}

#[test]
fn only_what_may_be_approximate_is() {
    let mut cases = Cases::new("sm_80");
    let mut add = |text: &str, opcodes: &str| add_float(&mut cases, "float", "float", text, opcodes);
    for (flags, how) in [("", "rn"), ("afn", "approx")] {
        add(&format!("fdiv {flags} $T %a, %b"), &format!("div.{how}F.f32"));
        add(&format!("fdiv {flags} $T 1.0, %b"), &format!("rcp.{how}F.f32"));
        add(&format!("call {flags} $T @llvm.sqrt($T %a)"), &format!("sqrt.{how}F.f32"));
    }
    for (root, quotient, opcodes) in [
        ("afn", "afn", "rsqrt.approxF.f32"),
        ("afn", "", "sqrt.approxF.f32; rcp.rnF.f32"),
        ("", "afn", "sqrt.rnF.f32; rcp.approxF.f32"),
    ] {
        add(&format!("%root = call {root} $T @llvm.sqrt($T %a)\n%r = fdiv {quotient} $T 1.0, %root"), opcodes);
    }
    for (name, op) in [("sin", "sin"), ("cos", "cos"), ("exp2", "ex2"), ("log2", "lg2")] {
        add(&format!("call afn $T @llvm.{name}($T %a)"), &format!("{op}.approxF.f32"));
    }
    cases.check();

    for (division, quotient, reciprocal) in
        [(Division::FullRange, "fullF", "approxF"), (Division::ExactUnflushed, "rn", "rn")]
    {
        let mut cases = Cases::new("sm_80");
        cases.options.division = Some(division);
        add_float(&mut cases, "float", "float", "fdiv $T %a, %b", &format!("div.{quotient}.f32"));
        add_float(&mut cases, "float", "float", "fdiv $T 1.0, %b", &format!("rcp.{reciprocal}.f32"));
        cases.check();
    }
}

#[test]
fn a_record_that_the_gpu_lacks_is_named() {
    let ir = "define void @f() {\ncall void @llvm.nvvm.tcgen05.wait.ld()\nret void\n}";
    assert!(compile(ir, &Options::new("sm_80")).unwrap_err().contains("llvm.nvvm.tcgen05.wait.ld tcgen05.td:"));
}

/// The fault may lie in the modifier's code block, so the error leads to the record.
#[test]
fn a_missing_spelling_names_its_record() {
    let mut options = Options::new("sm_80");
    options.explain = true;
    let ir =
        "define void @f(ptr addrspace(2) %p) { %x = atomicrmw add ptr addrspace(2) %p, i32 1 monotonic  ret void }";
    let error = ptx_backend::compile(ir, &options).unwrap_err();
    assert!(error.message().contains("a modifier of ATOM_ADD_U32 atomic.td:"), "{error}");
}
