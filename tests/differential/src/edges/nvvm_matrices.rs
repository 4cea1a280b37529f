//! The matrix instructions of a warp, with the manual's layouts of their fragments.
//!
//! The floats are such that every sum is exact, since the manual leaves the order and the rounding open.

use fastrand::Rng;

use super::nvvm_small_floats::{SMALL, Small};
use super::script::{Script, Words, call, list};
use crate::reference::float::Float;

#[derive(Clone, Copy)]
enum Element {
    Float(&'static str, Float),
    Small(Small),
    /// With its width, and whether it is signed.
    Integer(u32, bool),
}

const F16: Element = Element::Float("f16", Float::Half);
const BF16: Element = Element::Float("bf16", Float::BFloat);
const TF32: Element = Element::Float("tf32", Float::Single);
const F32: Element = Element::Float("f32", Float::Single);
const F64: Element = Element::Float("f64", Float::Double);
const S32: Element = Element::Integer(32, true);
const B1: Element = Element::Integer(1, false);

impl Element {
    fn name(self) -> String {
        match self {
            Self::Float(name, _) | Self::Small(Small { name, .. }) => name.to_owned(),
            Self::Integer(1, _) => "b1".to_owned(),
            Self::Integer(width, is_signed) => format!("{}{width}", if is_signed { 's' } else { 'u' }),
        }
    }

    fn width(self) -> usize {
        match self {
            Self::Float(_, float) => float.width() as usize,
            Self::Small(_) => 8,
            Self::Integer(width, _) => width as usize,
        }
    }

    fn per_register(self) -> usize {
        (32 / self.width()).max(1)
    }

    fn register(self) -> &'static str {
        match self {
            Self::Float("f16", _) => "<2 x half>",
            Self::Float("f32" | "f64", float) => float.name(),
            _ => "i32",
        }
    }

    fn encode(self, value: f64) -> u64 {
        match self {
            Self::Float(_, float) => float.encode(value).try_into().expect("it has at most 64 bits"),
            Self::Small(small) => small.encode(value).into(),
            Self::Integer(width, _) => value as i64 as u64 % (1 << width),
        }
    }

    /// Integers are often extreme, so that sums overflow.
    fn pick(self, rng: &mut Rng) -> f64 {
        // No sum of these is zero, whose sign would depend on the rounding.
        if let Self::Float("f64", _) = self {
            return [0.5, 1.0, 1.5, 3.0][rng.usize(..4)];
        }
        let Self::Integer(width, is_signed) = self else { return [-2.0, -1.0, 0.0, 0.5, 1.0, 1.5][rng.usize(..6)] };
        let least = if is_signed { -(1i64 << (width - 1)) } else { 0 };
        let greatest = least + (1 << width) - 1;
        [least, greatest, rng.i64(least..=greatest)][rng.usize(..3)] as f64
    }
}

/// The types of A, B, C and D, and the sizes m, n and k.
#[derive(Clone, Copy)]
struct Product([Element; 4], [usize; 3]);

type Matrix = Vec<Vec<f64>>;

impl Product {
    fn shape(self) -> String {
        format!("m{}n{}k{}", self.1[0], self.1[1], self.1[2])
    }

    /// A, B, C and D, of which the modifiers in `name` decide the last.
    fn matrices(self, name: &str, seed: u64) -> [Matrix; 4] {
        let (Self(types, [m, n, k]), mut rng) = (self, Rng::with_seed(seed));
        let [a, b, c] = [(0, m, k), (1, k, n), (2, m, n)].map(|(nth, rows, columns): (usize, _, _)| {
            Matrix::from_iter((0..rows).map(|_| (0..columns).map(|_| types[nth].pick(&mut rng)).collect()))
        });
        let combine = |a: f64, b: f64| if name.contains("xor") { (a - b).abs() } else { a * b };
        let element = |i: usize, j: usize| match (0..k).fold(c[i][j], |sum, l| sum + combine(a[i][l], b[l][j])) {
            sum if name.contains("satfinite") => sum.clamp(i32::MIN.into(), i32::MAX.into()),
            sum => sum,
        };
        let d = (0..m).map(|i| (0..n).map(|j| element(i, j)).collect()).collect();
        [a, b, c, d]
    }
}

pub fn scripts() -> Vec<Script> {
    [transfers(), products(), opaque_products()].into_iter().flatten().collect()
}

/// Each lane has a row of shared memory, which it fills before the call and reads afterwards.
fn transfers() -> Vec<Script> {
    let warp: Vec<Words> =
        (0..32).map(|lane| (0..8).map(|nth| 0x0002_0002 * (8 * lane + nth) + 0x1_0000).collect()).collect();
    let half = |word: u64, nth: usize| word >> (16 * nth) & 0xffff;
    let row = "%row = getelementptr [4 x i32], ptr addrspace(3) @shared, i32 %thread\n";
    let place = |nth| format!("%p{nth} = getelementptr i32, ptr addrspace(3) %row, i32 {nth}\n");
    let fill: String =
        (0..4).map(|nth| place(nth) + &format!("store i32 %a{}, ptr addrspace(3) %p{nth}\n", 4 + nth)).collect();
    let wait = call("", "bar.warp.sync", "i32 -1", &[]);
    let mut all = Vec::new();
    for (count, trans) in [1, 2, 4].into_iter().flat_map(|count| [(count, ""), (count, ".trans")]) {
        let (form, registers) = (format!("sync.aligned.m8n8.x{count}{trans}.b16.p3"), &["i32"; 4][..count]);
        // For a pair of elements in one arrangement, where each is in the other.
        let source = move |row: usize, pair: usize, nth: usize| match trans {
            "" => (row, 2 * pair + nth),
            _ => (2 * pair + nth, row),
        };
        let load = call("r", &format!("ldmatrix.{form}"), "ptr addrspace(3) %row", registers);
        all.push(Script::new(
            format!("{row}{fill}{wait}{load}"),
            [&["i32"; 8], registers],
            std::slice::from_ref(&warp),
            |warp, lane| {
                let element = |matrix: usize, (row, column): (usize, usize)| {
                    half(warp[8 * matrix + row][4 + column / 2], column % 2)
                };
                (0..count)
                    .map(|it| {
                        element(it, source(lane / 4, lane % 4, 0)) | element(it, source(lane / 4, lane % 4, 1)) << 16
                    })
                    .collect()
            },
        ));
        let store =
            call("", &format!("stmatrix.{form}"), &format!("ptr addrspace(3) %row, {}", list("a", registers)), &[]);
        let read: String = (0..4).map(|nth| format!("%r{nth} = load i32, ptr addrspace(3) %p{nth}\n")).collect();
        let text = format!("{row}{fill}{wait}{store}{wait}{read}");
        all.push(Script::new(text, [&["i32"; 8], &["i32"; 4]], std::slice::from_ref(&warp), |warp, lane| {
            let element = |(row, column): (usize, usize)| half(warp[4 * row + column / 2][lane / 8], column % 2);
            let stored = |pair| element(source(lane % 8, pair, 0)) | element(source(lane % 8, pair, 1)) << 16;
            if lane < 8 * count { (0..4).map(stored).collect() } else { warp[lane][4..].to_vec() }
        }));
    }
    all
}

fn products() -> Vec<Script> {
    let mut all = Vec::new();
    let mut add = |first: &str, last: String, types: [Element; 3], shape: [usize; 3]| {
        let product = Product([types[0], types[1], types[2], types[2]], shape);
        all.push(in_registers(&format!("mma{first}.{}.row.col.{last}", product.shape()), product));
    };
    for k in [8, 16] {
        add("", "f16.f16".into(), [F16; 3], [16, 8, k]);
        add("", "f32.f32".into(), [F16, F16, F32], [16, 8, k]);
        add("", "bf16".into(), [BF16, BF16, F32], [16, 8, k]);
        add("", "tf32".into(), [TF32, TF32, F32], [16, 8, k / 2]);
    }
    [[8, 8, 4], [16, 8, 4], [16, 8, 8], [16, 8, 16]]
        .into_iter()
        .for_each(|shape| add("", "f64".into(), [F64; 3], shape));
    for (first, second) in [(false, false), (false, true), (true, false), (true, true)] {
        for (width, finite) in [(8, ""), (8, "satfinite."), (4, ""), (4, "satfinite.")] {
            let ([a, b], k) = ([first, second].map(|it| Element::Integer(width, it)), 128 / width as usize);
            let types = if first == second { a.name() } else { format!("{}.{}", a.name(), b.name()) };
            for shape in [[8, 8, k], [16, 8, k], [16, 8, 2 * k]] {
                add("", format!("{finite}{types}"), [a, b, S32], shape);
            }
        }
        let [a, b] = [first, second].map(|it| Element::Small(SMALL[usize::from(it)]));
        for (c, k) in [(F16, 16), (F16, 32), (F32, 16), (F32, 32)] {
            add("", [c, a, b, c].map(Element::name).join("."), [a, b, c], [16, 8, k]);
        }
    }
    for shape in [[8, 8, 128], [16, 8, 128], [16, 8, 256]] {
        [".xor.popc", ".and.popc"].into_iter().for_each(|op| add(op, "b1".into(), [B1, B1, S32], shape));
    }
    for layouts in ["row.row", "row.col", "col.row", "col.col"] {
        for (d, c) in [(F16, F16), (F32, F16), (F32, F32)] {
            let name = format!("mma.m8n8k4.{layouts}.{}.{}", d.name(), c.name());
            all.push(in_registers(&name, Product([F16, F16, c, d], [8, 8, 4])));
        }
    }
    all
}

/// The row and the column of a lane's nth element of A, B, C or D.
fn place(Product(types, [m, ..]): Product, matrix: usize, lane: usize, nth: usize) -> (usize, usize) {
    let (group, member, packed) = (lane / 4, lane % 4, types[matrix].per_register());
    let along = |register: usize| (4 * register + member) * packed + nth % packed;
    match matrix {
        0 => (group + 8 * (nth / packed % (m / 8)), along(nth / packed / (m / 8))),
        1 => (along(nth / packed), group),
        _ => (group + 8 * (nth / 2), 2 * member + nth % 2),
    }
}

/// The same where each of four groups of eight lanes has a product of its own.
fn place_in_quarter(Product(types, _): Product, name: &str, matrix: usize, lane: usize, nth: usize) -> (usize, usize) {
    let (member, upper) = (lane % 4, lane / 16 * 4);
    match (matrix, name.split('.').nth(2 + matrix) == Some("row")) {
        (0, true) => (member + upper, nth),
        (0, false) => (nth + upper, member),
        (1, true) => (member, nth + upper),
        (1, false) => (nth, member + upper),
        _ if types[matrix].width() == 16 => (member + upper, nth),
        _ => ((lane & 1) + (nth & 2) + upper, (nth & 4) + (lane & 2) + (nth & 1)),
    }
}

fn in_registers(name: &str, product @ Product(types, [m, n, k]): Product) -> Script {
    let copies = if k == 4 && types[0].width() == 16 { 4 } else { 1 };
    let matrices: Vec<[Matrix; 4]> = (0..copies).map(|seed| product.matrices(name, seed as u64)).collect();
    let count = |matrix: usize| copies * [m * k, k * n, m * n, m * n][matrix] / 32 / types[matrix].per_register();
    let fragment = |matrix: usize, lane: usize| -> Words {
        let (ty, packed) = (types[matrix], types[matrix].per_register());
        let element = |nth: usize| {
            let (row, column) = match copies {
                1 => place(product, matrix, lane, nth),
                _ => place_in_quarter(product, name, matrix, lane, nth),
            };
            ty.encode(matrices[lane / 4 % copies][matrix][row][column]) << (nth % packed * ty.width())
        };
        (0..count(matrix)).map(|register| (register * packed..(register + 1) * packed).map(element).sum()).collect()
    };
    let registers = |matrix: usize| vec![types[matrix].register(); count(matrix)];
    let (operands, results) = ((0..3).flat_map(registers).collect::<Vec<_>>(), registers(3));
    let warp = (0..32).map(|lane| (0..3).flat_map(|matrix| fragment(matrix, lane)).collect()).collect();
    Script::new(call("r", name, &list("a", &operands), &results), [&operands, &results], &[warp], |_, lane| {
        fragment(3, lane)
    })
}

fn opaque_products() -> Vec<Script> {
    let mut all = Vec::new();
    let mut add = |op: &str, last: String, types: [Element; 4], shape: [usize; 3]| {
        // Between them these reach each layout of each matrix, with a stride and without.
        for (first, second) in [(true, true), (true, false), (false, true), (false, false)] {
            let by_rows =
                if types[0].width() < 8 { [true, false, first, first] } else { [first, second, first, first] };
            all.push(in_memory(op, &last, Product(types, shape), by_rows, first == second));
        }
    };
    let integers = |width| [true, false].map(|it| Element::Integer(width, it)).map(|it| [(it, ""), (it, ".satfinite")]);
    for shape in [[16, 16, 16], [32, 8, 16], [8, 32, 16]] {
        for (c, d) in [(F16, F16), (F16, F32), (F32, F16), (F32, F32)] {
            add("", format!("{}.{}", d.name(), c.name()), [F16, F16, c, d], shape);
        }
        add("", "bf16".into(), [BF16, BF16, F32, F32], shape);
        integers(8)
            .concat()
            .into_iter()
            .for_each(|(it, finite)| add("", it.name() + finite, [it, it, S32, S32], shape));
    }
    add("", "tf32".into(), [TF32, TF32, F32, F32], [16, 16, 8]);
    ["", "rn.", "rz.", "rm.", "rp."].into_iter().for_each(|it| add("", format!("{it}f64"), [F64; 4], [8, 8, 4]));
    integers(4)
        .concat()
        .into_iter()
        .for_each(|(it, finite)| add("", it.name() + finite, [it, it, S32, S32], [8, 8, 32]));
    [".xor.popc", ".and.popc"].into_iter().for_each(|op| add(op, "b1".into(), [B1, B1, S32, S32], [8, 8, 128]));
    all
}

/// The layout of a `wmma` fragment is open, so the matrices go from memory to memory.
fn in_memory(op: &str, last: &str, product: Product, by_rows: [bool; 4], is_strided: bool) -> Script {
    const ROOM: usize = 4096;
    let (Product(types, _), prefix) = (product, format!("wmma.{}", product.shape()));
    let layouts = by_rows.map(|it| if it { "row" } else { "col" });
    let name = format!("{prefix}.mma{op}.{}.{}.{last}", layouts[0], layouts[1]);
    let (mut memory, mut text, mut factors) = ([vec![0; 4 * ROOM], vec![0; 4 * ROOM]], String::new(), Vec::new());
    for (nth, (matrix, letter)) in product.matrices(&name, 0).iter().zip(["a", "b", "c", "d"]).enumerate() {
        let (ty, rows, columns) = (types[nth], matrix.len(), matrix[0].len());
        let line = if by_rows[nth] { columns } else { rows };
        let stride = if is_strided { (line + 1).next_multiple_of(128 / ty.width()) } else { line };
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let bit =
                8 * ROOM * nth + ty.width() * if by_rows[nth] { row * stride + column } else { column * stride + row };
            let bytes = (ty.encode(matrix[row][column]) << (bit % 8)).to_le_bytes();
            for image in &mut memory[nth / 3..] {
                image[bit / 8..].iter_mut().zip(bytes).for_each(|(byte, bits)| *byte |= bits);
            }
        }
        let count =
            if nth < 2 && ty.register() == F16.register() { 8 } else { rows * columns / 32 / ty.per_register() };
        let (registers, address) = (vec![ty.register(); count], format!("ptr addrspace(1) %at{letter}"));
        let (suffix, stride) = if is_strided { (".stride", format!(", i32 {stride}")) } else { ("", String::new()) };
        let form = format!("{letter}.{}{suffix}.{}.p1", layouts[nth], ty.name());
        text += &format!("%at{letter} = getelementptr i8, ptr addrspace(1) %memory, i32 {}\n", ROOM * nth);
        if letter == "d" {
            text += &call("d", &name, &factors.join(", "), &registers);
            text += &call(
                "",
                &format!("{prefix}.store.{form}"),
                &format!("{address}, {}{stride}", list("d", &registers)),
                &[],
            );
        } else {
            text += &call(letter, &format!("{prefix}.load.{form}"), &format!("{address}{stride}"), &registers);
            factors.push(list(letter, &registers));
        }
    }
    Script { memory, ..Script::new(text, [&[], &[]], &[vec![vec![]; 32]], |_, _| vec![]) }
}
