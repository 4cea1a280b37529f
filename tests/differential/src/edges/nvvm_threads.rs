//! NVVM's intrinsics that look at other threads or at the launch, as the PTX manual defines their instructions.

use ptx_sim::Launch;

use super::script::{Script, Words, call, list};

const ALL: u64 = u32::MAX as u64;

pub fn scripts() -> Vec<Script> {
    [shuffles(true), votes(true), unmasked(), agreements(), reductions(), barriers(), registers(), vec![exit()]]
        .into_iter()
        .flatten()
        .collect()
}

/// The old forms, which are other instructions on an old GPU.
pub fn unmasked() -> Vec<Script> {
    shuffles(false).into_iter().chain(votes(false)).collect()
}

/// One block of so many threads for each of `rounds`.
fn blocks<T: Copy>(threads: u64, rounds: &[T], operands: impl Fn(T, u64) -> Words) -> Vec<Vec<Words>> {
    rounds.iter().map(|&round| (0..threads).map(|thread| operands(round, thread)).collect()).collect()
}

/// A call whose arguments are the operands, with some text before and after them.
fn simple(
    name: &str,
    [before, after]: [&str; 2],
    types: [&[&'static str]; 2],
    blocks: &[Vec<Words>],
    reference: impl Fn(&[Words], usize) -> Words,
) -> Script {
    Script::new(call("r", name, &format!("{before}{}{after}", list("a", types[0])), types[1]), types, blocks, reference)
}

/// The lanes for which something holds, as a mask.
fn lanes(warp: &[Words], holds: impl Fn(&Words) -> bool) -> u64 {
    (0..32).filter(|&lane| holds(&warp[lane])).map(|lane| 1 << lane).sum()
}

fn shuffles(is_masked: bool) -> Vec<Script> {
    let mut all = Vec::new();
    for (number, mode) in ["idx", "up", "down", "bfly"].into_iter().enumerate() {
        // Each is a lane or a distance, and the width of a segment, which CUDA packs like this.
        let rounds = [(0, 32), (1, 32), (31, 32), (5, 8), (9, 8), (3, 2), (33, 16)];
        let clamp = |width: u64| (32 - width) << 8 | if mode == "up" { 0 } else { 31 };
        let blocks = blocks(32, &rounds, |(by, width), lane| vec![0x4100_0000 + lane, by, clamp(width)]);
        let reference = |warp: &[Words], lane: usize| {
            let (by, width) = (warp[lane][1] as usize % 32, 32 - (warp[lane][2] >> 8) as usize);
            let first = lane - lane % width;
            let source = match mode {
                "idx" => Some(first + by % width),
                "up" => lane.checked_sub(by).filter(|&source| source >= first),
                "down" => Some(lane + by).filter(|&source| source < first + width),
                _ => Some(lane ^ by).filter(|&source| source < first + width),
            };
            vec![warp[source.unwrap_or(lane)][0], source.is_some().into()]
        };
        let (sync, mask) = if is_masked { (".sync", "i32 -1, ") } else { ("", "") };
        for (suffix, ty) in [("i32", "i32"), ("f32", "float")] {
            for (p, results) in [("", &[ty][..]), ("p", &[ty, "i1"])] {
                let (name, types) = (format!("shfl{sync}.{mode}.{suffix}{p}"), [&[ty, "i32", "i32"], results]);
                all.push(simple(&name, [mask, ""], types, &blocks, |warp, it| {
                    reference(warp, it)[..results.len()].to_vec()
                }));
            }
        }
        let (numbered, types) = (format!("i32 -1, i32 {number}, "), [&["i32"; 3][..], &["i32", "i1"]]);
        all.extend(is_masked.then(|| simple("shfl.sync.i32", [&numbered, ""], types, &blocks, reference)));
    }
    all
}

fn votes(is_masked: bool) -> Vec<Script> {
    let blocks = blocks(32, &[0, ALL, 1, 1 << 31, ALL - 1, 0x0f0f_3355], |set, lane| vec![set >> lane & 1]);
    let mut all = Vec::new();
    for (number, mode) in ["all", "any", "uni", "ballot"].into_iter().enumerate() {
        let vote = |warp: &[Words]| match (mode, lanes(warp, |it| it[0] == 1)) {
            ("all", set) => (set == ALL).into(),
            ("any", set) => (set != 0).into(),
            ("uni", set) => (set == 0 || set == ALL).into(),
            (_, set) => set,
        };
        let (sync, mask) = if is_masked { (".sync", "i32 -1, ") } else { ("", "") };
        let types = [&["i1"][..], &[if mode == "ballot" { "i32" } else { "i1" }]];
        all.push(simple(&format!("vote.{mode}{sync}"), [mask, ""], types, &blocks, |warp, _| vec![vote(warp)]));
        let both = |warp: &[Words], _| if mode == "ballot" { vec![vote(warp), 0] } else { vec![0, vote(warp)] };
        let (numbered, types) = (format!("i32 -1, i32 {number}, "), [&["i1"][..], &["i32", "i1"]]);
        all.extend(is_masked.then(|| simple("vote.sync", [&numbered, ""], types, &blocks, both)));
    }
    all
}

fn agreements() -> Vec<Script> {
    let mut all = Vec::new();
    for (ty, shift) in [("i32", 0), ("i64", 32)] {
        let blocks = blocks(32, &[1, 2, 5, 32], |kinds, lane| vec![(lane % kinds) << shift]);
        let equals = |warp: &[Words], lane: usize| lanes(warp, |it| *it == warp[lane]);
        let any = |warp: &[Words], lane| vec![equals(warp, lane)];
        let every = |warp: &[Words], lane| if equals(warp, lane) == ALL { vec![ALL, 1] } else { vec![0, 0] };
        all.push(simple(&format!("match.any.sync.{ty}"), ["i32 -1, ", ""], [&[ty], &["i32"]], &blocks, any));
        all.push(simple(&format!("match.all.sync.{ty}p"), ["i32 -1, ", ""], [&[ty], &["i32", "i1"]], &blocks, every));
    }
    all.push(simple("activemask", ["", ""], [&[], &["i32"]], &[vec![vec![]; 20]], |_, _| vec![(1 << 20) - 1]));
    // Any lane may be elected, but all must name the one that is told so.
    let text =
        call("e", "elect.sync", "i32 -1", &["i32", "i1"]) + "%is = icmp eq i32 %e0, %thread\n%r0 = icmp eq i1 %is, %e1";
    all.push(Script::new(text, [&[], &["i1"]], &[vec![vec![]; 32]], |_, _| vec![1]));
    all
}

fn reductions() -> Vec<Script> {
    type Combine = fn(u32, u32) -> u32;
    let integers: [(&str, Combine); 8] = [
        ("add", u32::wrapping_add),
        ("and", |a, b| a & b),
        ("or", |a, b| a | b),
        ("xor", |a, b| a ^ b),
        ("min", |a, b| (a as i32).min(b as i32) as u32),
        ("max", |a, b| (a as i32).max(b as i32) as u32),
        ("umin", u32::min),
        ("umax", u32::max),
    ];
    let cycled = |rounds: &[[u32; 3]]| blocks(32, rounds, |values, lane| vec![values[lane as usize % 3].into()]);
    let values = |warp: &[Words]| Vec::from_iter(warp.iter().map(|words| words[0] as u32));
    let mut all = Vec::new();
    let blocks = cycled(&[[0, 1, u32::MAX], [1 << 31, i32::MAX as u32, 7], [0x0ff0, 0x3c3c, 0x5575]]);
    for (name, combine) in integers {
        let reference =
            |warp: &[Words], _| values(warp).into_iter().reduce(combine).into_iter().map(u64::from).collect();
        all.push(simple(&format!("redux.sync.{name}"), ["", ", i32 -1"], [&["i32"], &["i32"]], &blocks, reference));
    }
    let blocks = cycled(
        &[[-3.0, 1.0, 2.0], [f32::NAN, -1.0, 0.5], [f32::INFINITY, -0.25, 1e-40]].map(|it| it.map(f32::to_bits)),
    );
    for (name, pick) in [("fmin", f32::min as fn(f32, f32) -> f32), ("fmax", f32::max)] {
        for mode in ["", ".abs", ".NaN", ".abs.NaN"] {
            let reference = |warp: &[Words], _| {
                let floats = values(warp).into_iter().map(f32::from_bits);
                let floats: Vec<f32> = floats.map(|it| if mode.contains("abs") { it.abs() } else { it }).collect();
                let is_nan = mode.contains("NaN") && floats.iter().any(|it| it.is_nan());
                vec![if is_nan { 0x7fff_ffff } else { floats.into_iter().fold(f32::NAN, pick).to_bits().into() }]
            };
            all.push(simple(
                &format!("redux.sync.{name}{mode}"),
                ["", ", i32 -1"],
                [&["float"], &["float"]],
                &blocks,
                reference,
            ));
        }
    }
    all
}

fn barriers() -> Vec<Script> {
    let mut all = Vec::new();
    let votes = blocks(64, &[0, u64::MAX, 1 << 40, u64::MAX - 1], |set, thread| vec![set >> thread & 1]);
    let forms = [".aligned.all", ".aligned.count", ".all", ".count"];
    let arguments = |form: &str| if form.ends_with("all") { "i32 1" } else { "i32 1, i32 64" };
    for (op, result) in [("and", "i1"), ("or", "i1"), ("popc", "i32")] {
        let reference = |block: &[Words], _| match (op, block.iter().map(|words| words[0]).sum::<u64>()) {
            ("and", count) => vec![(count == 64).into()],
            ("or", count) => vec![(count > 0).into()],
            (_, count) => vec![count],
        };
        for form in forms {
            let (name, before) = (format!("barrier.cta.red.{op}{form}"), format!("{}, ", arguments(form)));
            all.push(simple(&name, [&before, ""], [&["i1"], &[result]], &votes, reference));
        }
        all.push(simple(&format!("barrier0.{op}"), ["", ""], [&["i32"], &["i32"]], &votes, reference));
    }

    // Each thread reads what another has written, which is a race unless `between` orders the two.
    let mut exchange = |between: String, other: usize| {
        let text = format!(
            "%mine = getelementptr i32, ptr addrspace(3) @shared, i32 %thread\nstore i32 %a0, ptr addrspace(3) %mine
             {between}%other = xor i32 %thread, {other}
             %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %other\n%r0 = load i32, ptr addrspace(3) %theirs"
        );
        let block = blocks(64, &[100], |first, thread| vec![first + thread]);
        all.push(Script::new(text, [&["i32"], &["i32"]], &block, |block, thread| block[thread ^ other].clone()));
    };
    let effect = |name: &str, arguments: &str| call("", name, arguments, &[]);
    exchange(effect("bar.warp.sync", "i32 -1"), 31);
    exchange(effect("barrier0", ""), 63);
    for form in forms {
        exchange(effect(&format!("barrier.cta.sync{form}"), arguments(form)), 63);
    }
    for aligned in ["", ".aligned"] {
        let [arrive, wait] = ["arrive", "wait"].map(|op| effect(&format!("barrier.cluster.{op}{aligned}"), ""));
        exchange(arrive + &wait, 63);
        let relaxed = effect(&format!("barrier.cluster.arrive.relaxed{aligned}"), "");
        exchange(effect("fence.sc.cluster", "") + &relaxed + &wait + &effect("fence.sc.cluster", ""), 63);
        // Each warp arrives at its own barrier, and waits at the other's.
        let arrive = effect(&format!("barrier.cta.arrive{aligned}.count"), "i32 %warp, i32 64");
        let wait = effect(&format!("barrier.cta.sync{aligned}.count"), "i32 %peer, i32 64");
        exchange(format!("%warp = lshr i32 %thread, 5\n%peer = xor i32 %warp, 1\n{arrive}{wait}"), 63);
    }
    all
}

/// With no dimensions of its own, a cluster is one block.
fn registers() -> Vec<Script> {
    const VECTORS: [&str; 8] =
        ["tid", "ntid", "ctaid", "nctaid", "clusterid", "nclusterid", "cluster.ctaid", "cluster.nctaid"];
    const GRID: [u64; 3] = [2, 3, 4];
    const BLOCK: [u64; 3] = [5, 7, 2];
    let threads: u64 = BLOCK.iter().product();
    let coordinate =
        |number: u64, sizes: [u64; 3], axis: usize| number / sizes[..axis].iter().product::<u64>() % sizes[axis];
    let values = |number: u64| {
        let (block, thread, lane) = (number / threads, number % threads, number % threads % 32);
        let mut values = Vec::new();
        for (axis, letter) in ["x", "y", "z"].into_iter().enumerate() {
            let (place, size) = (coordinate(block, GRID, axis), GRID[axis]);
            let own = [coordinate(thread, BLOCK, axis), BLOCK[axis], place, size, place, size, 0, 1];
            values.extend(VECTORS.iter().zip(own).map(|(name, value)| (format!("{name}.{letter}"), value)));
        }
        // The fourth element of each is unused.
        values.extend(VECTORS.map(|name| (format!("{name}.w"), 0)));
        let (own, below) = (1 << lane, (1 << lane) - 1);
        let masks = [("eq", own), ("lt", below), ("le", below | own), ("ge", ALL ^ below), ("gt", ALL ^ below ^ own)];
        values.extend(masks.map(|(test, mask)| (format!("lanemask.{test}"), mask)));
        let others = [("laneid", lane), ("warpsize", 32), ("cluster.ctarank", 0), ("cluster.nctarank", 1)];
        values.extend(
            others.into_iter().chain([("dynamic_smem_size", 48)]).map(|(name, value)| (name.to_owned(), value)),
        );
        values
    };
    let reads = values(0).into_iter().enumerate();
    let text: String =
        reads.map(|(nth, (name, _))| format!("%r{nth} = call i32 @llvm.nvvm.read.ptx.sreg.{name}()\n")).collect();
    let rows =
        (0..threads * GRID.iter().product::<u64>()).map(|it| (vec![], values(it).into_iter().map(|it| it.1).collect()));
    let launch = Launch::new(GRID.map(|it| it as u32), BLOCK.map(|it| it as u32)).shared(48);
    let all = Script { text, results: vec!["i32"; values(0).len()], launch, rows: rows.collect(), ..Script::default() };
    vec![all, simple("is_explicit_cluster", ["", ""], [&[], &["i1"]], &[vec![vec![]]], |_, _| vec![0])]
}

/// A thread that has left stores no result.
fn exit() -> Script {
    let leave = call("", "exit", "", &[]);
    let text =
        format!("br i1 %a0, label %leave, label %stay\nleave:\n{leave}unreachable\nstay:\n%r0 = add i32 %thread, 1");
    Script::new(text, [&["i1"], &["i32"]], &[vec![vec![0], vec![1], vec![0]]], |_, thread| vec![[1, 0, 3][thread]])
}
