//! NVVM's intrinsics on memory, as one thread sees them.

use super::script::{Script, Words, call};
use crate::reference::float::Float;
use crate::reference::integer::wrap;
use crate::reference::{Bits, Scalar};

const GLOBAL: &str = "ptr addrspace(1) %memory";
const SHARED: &str = "ptr addrspace(3) @shared";
const GENERIC: &str = "ptr addrspacecast (ptr addrspace(3) @shared to ptr)";
const CLUSTER: &str = "ptr addrspace(7) addrspacecast (ptr addrspace(3) @shared to ptr addrspace(7))";

pub fn scripts() -> Vec<Script> {
    [atomics(), uniform_loads(), spaces(), copies(), barriers()].into_iter().flatten().collect()
}

fn alone(text: String, results: &[&'static str], expected: Words) -> Script {
    Script::new(text, [&[], results], &[vec![vec![]]], |_, _| expected.clone())
}

/// Global memory that holds bytes which all differ, and is only read.
fn with_memory(script: Script) -> Script {
    Script { memory: [(0x81..0x91).collect(), (0x81..0x91).collect()], ..script }
}

/// So many of those bytes, from an offset on.
fn bytes(from: u64, count: u64) -> u64 {
    (from..from + count).rev().fold(0, |word, at| word << 8 | (0x81 + at))
}

fn atomics() -> Vec<Script> {
    let mut all = Vec::new();
    let integers =
        ["add", "min", "max", "and", "or", "xor", "exch", "cas"].map(|op| [(op, "i32", 32), (op, "i64", 64)]);
    let integers = integers.into_iter().flatten().chain([("inc", "i32", 32), ("dec", "i32", 32), ("cas", "i16", 16)]);
    for (op, ty, width) in integers {
        let signed = move |bits: u64| (bits << (64 - width)) as i64;
        let update = move |old: u64, a: u64| match op {
            "add" => old.wrapping_add(a) & u64::MAX >> (64 - width),
            "min" => std::cmp::min_by_key(old, a, |&it| signed(it)),
            "max" => std::cmp::max_by_key(old, a, |&it| signed(it)),
            "and" => old & a,
            "or" => old | a,
            "xor" => old ^ a,
            "exch" => a,
            "cas" => [old, 77][usize::from(old == a)],
            "inc" => [0, old + 1][usize::from(old < a)],
            _ => [a, old.wrapping_sub(1)][usize::from((1..=a).contains(&old))],
        };
        all.extend(atomic(&format!("{op}.gen.i"), ty, Scalar::Int(width), update));
    }
    for float in [Float::Half, Float::BFloat, Float::Single, Float::Double] {
        let sum = |a: u64, b: u64| word(&float.encode(float.decode(&a.into()) + float.decode(&b.into())));
        all.extend(atomic("add.gen.f", float.name(), Scalar::Float(float), sum));
    }
    all
}

fn word(bits: &Bits) -> u64 {
    wrap(bits.clone(), 64).try_into().expect("it has been wrapped")
}

/// Memory holds the first operand. The results are what the call gives, and what memory holds then.
fn atomic(name: &str, ty: &'static str, scalar: Scalar, update: impl Fn(u64, u64) -> u64) -> [Script; 2] {
    let values: Vec<u64> = match scalar {
        Scalar::Float(float) => [0.0, 1.0, -2.5, 0.1, 1000.0].iter().map(|&it| word(&float.encode(it))).collect(),
        integer => integer.edges().iter().map(word).collect(),
    };
    let blocks: Vec<Vec<Words>> =
        values.iter().flat_map(|&old| values.iter().map(move |&a| vec![vec![old, a]])).collect();
    ["cta", "sys"].map(|scope| {
        let new = if name.starts_with("cas") { format!(", {ty} 77") } else { String::new() };
        let name = format!("atomic.{name}.{scope}.{}.p3", scalar.suffix());
        let call = call("r", &name, &format!("{SHARED}, {ty} %a1{new}"), &[ty]);
        let text = format!("store {ty} %a0, {SHARED}\n{call}%r1 = load {ty}, {SHARED}");
        Script::new(text, [&[ty; 2], &[ty; 2]], &blocks, |it, _| vec![it[0][0], update(it[0][0], it[0][1])])
    })
}

fn uniform_loads() -> Vec<Script> {
    let scalars = [("i8", "i8", 1), ("i16", "i16", 2), ("i32", "i32", 4), ("i64", "i64", 8)];
    let floats = [("f16", "half", 2), ("bf16", "bfloat", 2), ("f32", "float", 4), ("f64", "double", 8)];
    let mut all = vec![alone(
        call("r", "ldu.global.p.p0.p1", &format!("{GLOBAL}, i32 8"), &["ptr"]),
        &["ptr"],
        vec![bytes(0, 8)],
    )];
    for (suffix, ty, size) in scalars.into_iter().chain(floats) {
        let counts: &[u64] = match size {
            1 => &[1, 4],
            4 => &[1, 2, 4],
            _ => &[1, 2],
        };
        for &count in counts {
            let name = format!(
                "ldu.global.{}.{}{suffix}.p1",
                if ty.starts_with('i') { "i" } else { "f" },
                ["", "", "v2", "", "v4"][count as usize]
            );
            let vector = format!("<{count} x {ty}>");
            let mut text = call(
                if count == 1 { "r" } else { "v" },
                &name,
                &format!("{GLOBAL}, i32 16"),
                &[if count == 1 { ty } else { &vector }],
            );
            text.extend(
                (0..count).filter(|_| count > 1).map(|it| format!("%r{it} = extractelement {vector} %v0, i32 {it}\n")),
            );
            all.push(alone(text, &vec![ty; count as usize], (0..count).map(|it| bytes(it * size, size)).collect()));
        }
    }
    all.into_iter().map(with_memory).collect()
}

fn spaces() -> Vec<Script> {
    let pointers = [
        ("global", format!("addrspacecast {GLOBAL} to ptr")),
        ("shared", format!("addrspacecast {SHARED} to ptr")),
        ("const", "addrspacecast ptr addrspace(4) @constant to ptr".to_owned()),
        ("local", "alloca i64".to_owned()),
    ];
    let mut all = Vec::new();
    for (space, pointer) in &pointers {
        // The optimiser would know the answer.
        let mut text = format!("%seen = {pointer}\n%p = call ptr asm \"mov.b64 $0, $1;\", \"=l,l\"(ptr %seen)\n");
        let asked = ["global", "shared", "const", "local", "shared.cluster"];
        text.extend(
            asked.iter().zip(0..).map(|(it, nth)| format!("%r{nth} = call i1 @llvm.nvvm.isspacep.{it}(ptr %p)\n")),
        );
        all.push(with_memory(alone(text, &["i1"; 5], asked.map(|it| it.starts_with(space).into()).to_vec())));
    }
    // The only block of a cluster has rank 0.
    for (suffix, pointer, mapped) in [("", GENERIC, "ptr"), (".shared.cluster", SHARED, "ptr addrspace(7)")] {
        let text = format!("store i32 77, {SHARED}\n")
            + &call("r", &format!("getctarank{suffix}"), pointer, &["i32"])
            + &call("p", &format!("mapa{suffix}"), &format!("{pointer}, i32 0"), &[mapped]);
        all.push(alone(format!("{text}%r1 = load i32, {mapped} %p0"), &["i32"; 2], vec![0, 77]));
    }
    all
}

fn copies() -> Vec<Script> {
    let mut all = Vec::new();
    let in_group = call("", "cp.async.commit.group", "", &[]) + &call("", "cp.async.wait.group", "i32 0", &[]);
    for (cache, size) in [("ca", 4), ("ca", 8), ("ca", 16), ("cg", 16)] {
        for (suffix, read, wait) in [("", size, call("", "cp.async.wait.all", "", &[])), (".s", 3, in_group.clone())] {
            let count = if suffix.is_empty() { "" } else { ", i32 3" };
            let copy = call(
                "",
                &format!("cp.async.{cache}.shared.global.{size}{suffix}"),
                &format!("{SHARED}, {GLOBAL}{count}"),
                &[],
            );
            let mut text = format!("store i128 -1, {SHARED}\n{copy}{wait}%all = load <16 x i8>, {SHARED}\n");
            text.extend((0..16).map(|it| format!("%r{it} = extractelement <16 x i8> %all, i32 {it}\n")));
            let byte = |at| if at < read { bytes(at, 1) } else { 0xff * u64::from(at >= size) };
            all.push(with_memory(alone(text, &["i8"; 16], (0..16).map(byte).collect())));
        }
    }
    all
}

/// A script on one `mbarrier`, beside the manual's model of it.
struct Barrier {
    script: Script,
    expected: u32,
    pending: u32,
    bytes: u32,
    phase: u64,
    /// The phase in which `%state` was given, and that value's name.
    state: (u64, String),
}

impl Barrier {
    fn new(space: &str, pointer: &str) -> Self {
        let script = alone(call("", &format!("mbarrier.init{space}"), &format!("{pointer}, i32 4"), &[]), &[], vec![]);
        Self { script, expected: 4, pending: 4, bytes: 0, phase: 0, state: (0, String::new()) }
    }

    /// A call that counts arrivals, of which some may leave for good, and changes the bytes that are awaited.
    fn act(mut self, name: &str, arguments: &str, gives_state: bool, [arrivals, drops]: [u32; 2], bytes: i32) -> Self {
        let prefix = format!("state{}_", self.script.text.len());
        self.script.text += &call(&prefix, name, arguments, &["i64"][..usize::from(gives_state)]);
        if gives_state {
            self.state = (self.phase, format!("i64 %{prefix}0"));
        }
        (self.expected, self.pending) = (self.expected - drops, self.pending - arrivals);
        self.bytes = self.bytes.wrapping_add_signed(bytes);
        if self.pending == 0 && self.bytes == 0 {
            (self.phase, self.pending) = (self.phase + 1, self.expected);
        }
        self
    }

    fn ask(&mut self, name: &str, arguments: &str, ty: &'static str, expected: u64) {
        self.script.text += &format!("%r{} = call {ty} @llvm.nvvm.{name}({arguments})\n", self.script.results.len());
        self.script.results.push(ty);
        self.script.rows[0].1.push(expected);
    }

    /// Runs through two phases, and asks after each step whether the phase has ended.
    fn finish(mut self, wait: &str, pointer: &str) -> Script {
        while self.phase < 2 {
            self = match (self.pending, self.bytes) {
                (0, bytes) => {
                    let name = "mbarrier.complete.tx.scope.cta.space.cta";
                    self.act(name, &format!("{SHARED}, i32 {bytes}"), false, [0, 0], -(bytes as i32))
                }
                _ => self.act("mbarrier.arrive.shared", SHARED, true, [1, 0], 0),
            };
            let (phase, state) = self.state.clone();
            let phase_named = if wait.contains("parity") { format!("i32 {}", phase % 2) } else { state };
            let limit = if wait.contains(".tl") { ", i32 10" } else { "" };
            self.ask(wait, &format!("{pointer}, {phase_named}{limit}"), "i1", (self.phase > phase).into());
        }
        self.script
    }
}

fn barriers() -> Vec<Script> {
    let mut all = Vec::new();
    let new = || Barrier::new(".shared", SHARED);
    let finish = |barrier: Barrier| barrier.finish("mbarrier.test.wait.shared", SHARED);
    for (space, pointer) in [("", GENERIC), (".shared", SHARED)] {
        let mut script = Barrier::new(space, pointer).finish(&format!("mbarrier.test.wait{space}"), pointer);
        script.text += &call("", &format!("mbarrier.inval{space}"), pointer, &[]);
        all.push(script);
        for (op, drops) in [("mbarrier.arrive", 0), ("mbarrier.arrive.drop", 1)] {
            all.push(finish(new().act(&format!("{op}{space}"), pointer, true, [1, drops], 0)));
            let name = format!("{op}.noComplete{space}");
            let mut barrier = new().act(&name, &format!("{pointer}, i32 2"), true, [2, 2 * drops], 0);
            barrier.ask("mbarrier.pending.count", &barrier.state.1.clone(), "i32", 4);
            all.push(finish(barrier));
        }
        for (noinc, arrivals) in [("", 0), (".noinc", 1)] {
            all.push(finish(new().act(
                &format!("cp.async.mbarrier.arrive{noinc}{space}"),
                pointer,
                false,
                [arrivals, 0],
                0,
            )));
        }
    }
    let scopes = [".scope.cta", ".scope.cluster", ".relaxed.scope.cta", ".relaxed.scope.cluster"];
    for (space, pointer) in [(".space.cta", SHARED), (".space.cluster", CLUSTER)] {
        let (arguments, gives_state) = (format!("{pointer}, i32 2"), pointer == SHARED);
        for (scope, (op, drops)) in scopes.iter().flat_map(|it| [(it, ("arrive", 0)), (it, ("arrive.drop", 1))]) {
            all.push(finish(new().act(
                &format!("mbarrier.{op}{scope}{space}"),
                &arguments,
                gives_state,
                [2, 2 * drops],
                0,
            )));
            all.push(finish(new().act(
                &format!("mbarrier.{op}.expect.tx{scope}{space}"),
                &arguments,
                gives_state,
                [1, drops],
                2,
            )));
        }
        for scope in &scopes[..2] {
            let expecting =
                new().act(&format!("mbarrier.expect.tx{scope}{space}"), &format!("{pointer}, i32 5"), false, [0, 0], 5);
            all.push(finish(expecting.act(
                &format!("mbarrier.complete.tx{scope}{space}"),
                &arguments,
                false,
                [0, 0],
                -2,
            )));
        }
    }
    for wait in ["test.wait", "test.wait.parity", "try.wait", "try.wait.parity", "try.wait.tl", "try.wait.parity.tl"] {
        all.extend(scopes.map(|scope| new().finish(&format!("mbarrier.{wait}{scope}.space.cta"), SHARED)));
    }
    all
}
