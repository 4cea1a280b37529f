//! Tensor-core instructions. Each layout is spelled here as the ISA gives it, by a lane's group and place in it.

use ptx_sim::{Device, Error, ErrorKind, Launch, Module, Races};

/// The row and column of element `i` of the lane `4 * g + t`.
type Place = fn(usize, usize, usize) -> (usize, usize);

const SUMS: Place = |g, t, i| (g + 8 * (i / 2), 2 * t + i % 2);
const A_16: Place = |g, t, i| (g + if i % 4 < 2 { 0 } else { 8 }, 2 * t + i % 2 + if i < 4 { 0 } else { 8 });
const B_16: Place = |g, t, i| (2 * t + i % 2 + if i < 2 { 0 } else { 8 }, g);
const A_WORDS: Place = |g, t, i| (g + 8 * (i % 2), t + 2 * (i - i % 2));
const B_WORDS: Place = |g, t, i| (t + 4 * i, g);
const A_8: Place = |g, t, i| (g + if i % 8 < 4 { 0 } else { 8 }, 4 * t + i % 4 + if i < 8 { 0 } else { 16 });
const B_8: Place = |g, t, i| (4 * t + i % 4 + if i < 4 { 0 } else { 16 }, g);
const A_4: Place = |g, t, i| (g, 8 * t + i);
const B_4: Place = |g, t, i| (8 * t + i, g);
const A_1: Place = |g, t, i| (g, 32 * t + i);
const B_1: Place = |g, t, i| (32 * t + i, g);

fn width(ty: &str) -> usize {
    if ty == "e4m3" { 8 } else { ty.trim_start_matches(char::is_alphabetic).parse().unwrap() }
}

/// The bits of a small integer.
fn encode(ty: &str, value: i64) -> u64 {
    let single = u64::from((value as f32).to_bits());
    let narrow = |exponent: u32, fraction: u32| {
        let rebiased = (single & 0x7fff_ffff).saturating_sub((128 - (1 << (exponent - 1))) << 23);
        (single >> 31) << (exponent + fraction) | rebiased >> (23 - fraction)
    };
    match ty {
        "f16" => narrow(5, 10),
        "e4m3" => narrow(4, 3),
        "bf16" => single >> 16,
        "f32" => single,
        // Its low bits must be ignored.
        "tf32" => single | 0x1fff,
        "f64" => (value as f64).to_bits(),
        _ => value as u64 & ((1 << width(ty)) - 1),
    }
}

fn pack(ty: &str, values: impl Iterator<Item = i64>) -> Vec<u8> {
    let bits: Vec<u8> =
        values.flat_map(|value| (0..width(ty)).map(move |bit| (encode(ty, value) >> bit) as u8 & 1)).collect();
    bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
}

/// An element of a matrix with no symmetry, which `ty` can hold.
fn element(ty: &str, seed: usize, (row, column): (usize, usize)) -> i64 {
    let value = ((row * 131 + column * 31 + seed).pow(2) % 101 % 7) as i64;
    match ty {
        "b1" => value % 2,
        "u8" | "u4" => value * 2,
        _ => value - 3,
    }
}

fn product([a, b]: [&str; 2], k: usize, (row, column): (usize, usize)) -> i64 {
    let terms = (0..k).map(|at| element(a, 0, (row, at)) * element(b, 1, (at, column)));
    terms.sum::<i64>() + element("s32", 2, (row, column))
}

fn registers(name: &str, count: usize) -> String {
    format!("{{{}}}", (0..count).map(|index| format!("{name}{index}")).collect::<Vec<_>>().join(", "))
}

/// Runs `code` in `threads`, with `p0`, `p1` and so on pointing to `buffers`, and gives what the last then holds.
fn run(code: &str, threads: u32, buffers: &[Vec<u8>]) -> Result<Vec<u8>, Error> {
    let numbers = 0..buffers.len();
    let parameters: Vec<_> = numbers.clone().map(|n| format!(".param .u64 a{n}")).collect();
    let loads: String = numbers.map(|n| format!("ld.param.u64 p{n}, [a{n}];")).collect();
    let text = format!(
        ".entry k({}) {{ .reg .b64 p<4>, x<32>; .reg .b32 r<32>, a_<8>, b_<8>, c_<8>, lane; .reg .pred q; \
         .shared .align 16 .b16 s[256]; mov.u32 lane, %laneid; {loads} {code} }}",
        parameters.join(", ")
    );
    let mut device = Device::new(&Module::parse(&text)?);
    device.set_races(Races::Report);
    let buffers: Vec<_> = buffers.iter().map(|bytes| device.upload(bytes)).collect();
    device.launch("k", Launch::new(1, threads), &buffers.iter().map(|&it| it.into()).collect::<Vec<_>>())?;
    Ok(device.read(*buffers.last().unwrap()))
}

/// Checks one `mma`, whose fragments are loaded from buffers that hold each lane's share in turn.
fn check_mma([m, n, k]: [usize; 3], [a, b, c]: [&str; 3], places: [Place; 2], suffix: &str) {
    let fragment = |ty, size: usize, place: Place, value: &dyn Fn((usize, usize)) -> i64| {
        pack(ty, (0..size).map(|at| (at / (size / 32), at % (size / 32))).map(|(l, i)| value(place(l / 4, l % 4, i))))
    };
    let buffers = [
        fragment(a, m * k, places[0], &|at| element(a, 0, at)),
        fragment(b, k * n, places[1], &|at| element(b, 1, at)),
        fragment(c, m * n, SUMS, &|at| element("s32", 2, at)),
    ];
    let (prefix, bytes) = if a == "f64" { ("x", 8) } else { ("r", 4) };
    let (mut loads, mut stores, mut lists) = (String::new(), String::new(), Vec::new());
    for (index, buffer) in buffers.iter().enumerate() {
        loads += &format!("mad.wide.u32 p{index}, lane, {}, p{index};", buffer.len() / 32);
        let names: Vec<_> = (0..buffer.len() / 32 / bytes).map(|at| format!("{prefix}{}", 8 * index + at)).collect();
        stores.clear();
        for (at, name) in names.iter().enumerate() {
            loads += &format!("ld.b{} {name}, [p{index}+{}];", 8 * bytes, at * bytes);
            stores += &format!("st.b{} [p{index}+{}], {name};", 8 * bytes, at * bytes);
        }
        lists.push(format!("{{{}}}", names.join(", ")));
    }
    let mma =
        format!("mma.sync.aligned.m{m}n{n}k{k}.row.col.{c}.{a}.{b}.{c}{suffix} {}, {};", lists[2], lists.join(", "));
    let expected = fragment(c, m * n, SUMS, &|at| product([a, b], k, at));
    assert_eq!(run(&format!("{loads} {mma} {stores}"), 32, &buffers).unwrap(), expected, "{mma}");
}

#[test]
fn mma_multiplies_in_the_layouts_of_the_isa() {
    for k in [8, 16] {
        for types in [["f16", "f16", "f32"], ["f16", "f16", "f16"], ["bf16", "bf16", "f32"]] {
            check_mma([16, 8, k], types, [A_16, B_16], "");
        }
        check_mma([16, 8, k / 2], ["tf32", "tf32", "f32"], [A_WORDS, B_WORDS], "");
        check_mma([16, 8, k], ["f64"; 3], [A_WORDS, B_WORDS], "");
        check_mma([16, 8, 2 * k], ["s8", "u8", "s32"], [A_8, B_8], "");
    }
    check_mma([8, 8, 4], ["f64"; 3], [A_WORDS, B_WORDS], "");
    check_mma([8, 8, 16], ["u8", "s8", "s32"], [A_8, B_8], ".satfinite");
    check_mma([16, 8, 32], ["e4m3", "e4m3", "f32"], [A_8, B_8], "");
    check_mma([8, 8, 32], ["s4", "u4", "s32"], [A_4, B_4], "");
    check_mma([8, 8, 128], ["b1", "b1", "s32"], [A_1, B_1], ".and.popc");
}

#[test]
fn an_integer_sum_wraps_or_saturates() {
    for (suffix, expected) in [("", i32::MIN + 15), (".satfinite", i32::MAX)] {
        let code = format!(
            "mov.b32 r0, 0x01010101; mov.b32 r1, 0x7fffffff; \
             mma.sync.aligned.m8n8k16.row.col{suffix}.s32.s8.s8.s32 {{r2, r3}}, {{r0}}, {{r0}}, {{r1, r1}}; \
             st.volatile.b32 [p0], r3;"
        );
        assert_eq!(run(&code, 32, &[vec![0; 4]]).unwrap(), expected.to_le_bytes());
    }
}

#[test]
fn wmma_multiplies_matrices_in_memory() {
    let cases = [
        ([16, 16, 16], "f16", "f32"),
        ([32, 8, 16], "f16", "f16"),
        ([8, 32, 16], "bf16", "f32"),
        ([8, 32, 16], "s8", "s32"),
        ([16, 16, 8], "tf32", "f32"),
    ];
    for (([m, n, k], ty, sum), order) in cases.into_iter().flat_map(|case| ["row", "col"].map(|order| (case, order))) {
        // Every matrix has a stride of 48 elements.
        let matrix = |ty, rows, columns, value: &dyn Fn((usize, usize)) -> i64| {
            let place = |at: usize| if order == "row" { (at / 48, at % 48) } else { (at % 48, at / 48) };
            pack(ty, (0..48 * 32).map(place).map(|at| if at.0 < rows && at.1 < columns { value(at) } else { 0 }))
        };
        let factor = |name, size: usize| registers(name, if ty == "f16" { 8 } else { size * width(ty) / 1024 });
        let (a, b, c) = (factor("a_", m * k), factor("b_", k * n), registers("c_", m * n * width(sum) / 1024));
        let shape = format!("sync.aligned.{order}.m{m}n{n}k{k}");
        let factors = if ty == "f16" { String::new() } else { format!(".{ty}.{ty}") };
        let code = format!(
            "wmma.load.a.{shape}.{ty} {a}, [p0], 48; wmma.load.b.{shape}.global.{ty} {b}, [p1], 48; \
             wmma.load.c.{shape}.{sum} {c}, [p2], 48; wmma.mma.{order}.{shape}.{sum}{factors}.{sum} {c}, {a}, {b}, {c}; \
             wmma.store.d.{shape}.{sum} [p2], {c}, 48;"
        );
        let buffers = [
            matrix(ty, m, k, &|at| element(ty, 0, at)),
            matrix(ty, k, n, &|at| element(ty, 1, at)),
            matrix(sum, m, n, &|at| element("s32", 2, at)),
        ];
        assert!(run(&code, 32, &buffers).unwrap() == matrix(sum, m, n, &|at| product([ty; 2], k, at)), "{code}");
    }
}

/// Lane `l` fills row `l` of `s` with the numbers from `8 * l`, and `r9` is the address of row `31 - l`.
const ROWS: &str = "mov.u32 r8, s; mad.lo.u32 r9, lane, 16, r8; mad.lo.u32 r0, lane, 0x80008, 0x10000; \
                    add.u32 r1, r0, 0x20002; add.u32 r2, r0, 0x40004; add.u32 r3, r0, 0x60006; \
                    st.shared.v4.b32 [r9], {r0, r1, r2, r3}; xor.b32 r9, lane, 31; mad.lo.u32 r9, r9, 16, r8;";

/// The eight halves that each lane has in `r0` to `r3` after `code`.
fn halves_after(code: &str) -> Vec<usize> {
    let code = format!("{ROWS} {code} mad.wide.u32 p0, lane, 16, p0; st.v4.b32 [p0], {{r0, r1, r2, r3}};");
    run(&code, 32, &[vec![0; 512]]).unwrap().chunks(2).map(|bytes| bytes[0].into()).collect()
}

#[test]
fn matrices_move_between_shared_memory_and_registers() {
    let expected = |place: fn(usize, usize) -> (usize, usize)| -> Vec<usize> {
        let number = |(row, column), matrix| 8 * (31 - 8 * matrix - row) + column;
        (0..256).map(|at| number(place(at / 8 / 4, at / 8 % 4 * 2 + at % 2), at % 8 / 2)).collect()
    };
    let load = |trans| format!("ldmatrix.sync.aligned.m8n8.x4{trans}.shared.b16 {{r0, r1, r2, r3}}, [r9];");
    assert_eq!(halves_after(&load("")), expected(|group, pair| (group, pair)));
    assert_eq!(halves_after(&load(".trans")), expected(|group, pair| (pair, group)));

    let transposed: String = (0..4).map(|n| format!("movmatrix.sync.aligned.m8n8.trans.b16 r{n}, r{n};")).collect();
    assert_eq!(halves_after(&(load("") + &transposed)), halves_after(&load(".trans")));
    let stored = "stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [r9], {r0, r1, r2, r3};";
    assert_eq!(halves_after(&(load("") + stored + &load(""))), halves_after(&load(".trans")));

    // Only the first eight lanes' addresses matter.
    let one = "setp.ge.u32 q, lane, 8; @q mov.b32 r9, 1; ldmatrix.sync.aligned.m8n8.x1.shared.b16 {r0}, [r9];";
    assert_eq!(halves_after(one)[8 * 5..][..2], [8 * 30 + 2, 8 * 30 + 3]);
}

#[test]
fn a_matrix_instruction_needs_its_whole_warp_and_good_addresses() {
    let load = "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {r0}, [r9];";
    let wmma = "wmma.load.c.sync.aligned.row.m16n16k16.f16 {r0, r1, r2, r3}, [p0], r4;";
    for (code, threads, kind) in [
        (format!("{ROWS} {load}"), 31, ErrorKind::Illegal),
        (format!("{ROWS} setp.eq.u32 q, lane, 3; @q {load} @!q {load}"), 32, ErrorKind::Deadlock),
        (format!("{ROWS} add.u32 r9, r9, 8; {load}"), 32, ErrorKind::Misaligned),
        (format!("mov.u32 r9, s; {load}"), 32, ErrorKind::Race),
        (format!("mad.lo.u32 r4, lane, 16, 16; {wmma}"), 32, ErrorKind::Illegal),
        (format!("mov.u32 r4, 32; {wmma}"), 32, ErrorKind::OutOfBounds),
        ("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {r0}, [r9];".to_owned(), 32, ErrorKind::Invalid),
    ] {
        assert_eq!(run(&code, threads, &[vec![0; 512]]).unwrap_err().kind(), kind, "{code}");
    }
}
