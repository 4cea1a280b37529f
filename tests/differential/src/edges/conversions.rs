//! The conversions between every two types.

use super::operation::Operation;
use crate::reference::float::Float;
use crate::reference::integer::{self, Int, power, saturate, wrap};
use crate::reference::{Bits, Scalar};

const WIDTHS: [u32; 9] = [1, 5, 8, 16, 24, 32, 47, 64, 128];

pub fn operations() -> Vec<Operation> {
    let mut all = Vec::new();
    for (index, &wide) in WIDTHS.iter().chain(&[200]).enumerate() {
        all.extend(WIDTHS[..index].iter().flat_map(|&narrow| between_integers(narrow, wide)));
    }
    for float in Float::ALL {
        all.extend(
            WIDTHS.iter().flat_map(|&width| [true, false].map(|signed| with_integer(float, width, signed))).flatten(),
        );
        all.extend(Float::ALL.into_iter().filter(|other| other.width() != float.width()).map(|to| resize(float, to)));
        let (ty, bits) = (Scalar::Float(float), Scalar::Int(float.width()));
        all.extend([(ty, bits), (bits, ty)].map(|(from, to)| bitcast("bitcast $A $a to $R", from, to)));
    }
    for half in [Float::Half, Float::BFloat] {
        all.extend([resize(Float::Single, half), resize(half, Float::Single)].map(|it| it.with_lanes(2)));
        all.extend(with_integer(half, 16, true).map(|it| it.with_lanes(2)));
    }
    all.extend(
        [(8, 16, 4), (8, 32, 4), (16, 32, 2), (1, 8, 8)]
            .into_iter()
            .flat_map(|(narrow, wide, lanes)| between_integers(narrow, wide).map(move |it| it.with_lanes(lanes))),
    );
    all.extend([(32, 8), (32, 16), (64, 16), (64, 32), (64, 8), (128, 32), (24, 3), (8, 1)].map(reverse_lanes));
    for (extension, conversion) in [("sext", "sitofp"), ("zext", "sitofp"), ("zext", "uitofp")] {
        all.extend((0..4).map(|byte| float_of_byte(byte, extension, conversion)));
    }
    all
}

fn float_of_byte(byte: u32, extension: &'static str, conversion: &str) -> Operation {
    let text = format!(
        "%low = lshr $A $a, {}\n%byte = trunc $A %low to i8\n%word = {extension} i8 %byte to $A\n%r = {conversion} $A %word to $R",
        8 * byte
    );
    Operation::on_integers(text, &[32], Scalar::Float(Float::Single), move |x| {
        Float::Single.nearest_to(&Int::new(&x[0].unsigned >> (8 * byte), 8), extension == "sext")
    })
}

fn bitcast(text: &str, from: Scalar, to: Scalar) -> Operation {
    Operation::new(text, &[from], to, |x| Some(x[0].clone()))
}

fn between_integers(narrow: u32, wide: u32) -> [Operation; 3] {
    [
        Operation::on_integers("sext $A $a to $R", &[narrow], Scalar::Int(wide), |x| Some(x[0].signed.clone())),
        bitcast("zext $A $a to $R", Scalar::Int(narrow), Scalar::Int(wide)),
        bitcast("trunc $A $a to $R", Scalar::Int(wide), Scalar::Int(narrow)),
    ]
}

/// Takes an integer apart as a vector, and puts it together backwards.
fn reverse_lanes((width, lane): (u32, u32)) -> Operation {
    let count = width / lane;
    let (vector, mask) = (format!("<{count} x i{lane}>"), (0..count).rev().map(|index| format!("i32 {index}")));
    let text = format!(
        "%v = bitcast $A $a to {vector}
         %w = shufflevector {vector} %v, {vector} poison, <{count} x i32> <{}>
         %r = bitcast {vector} %w to $R",
        mask.collect::<Vec<_>>().join(", ")
    );
    Operation::on_integers(text, &[width], Scalar::Int(width), move |x| {
        Some((0..count).fold(Bits::ZERO, |bits, index| bits << lane | wrap(&x[0].unsigned >> (index * lane), lane)))
    })
}

fn with_integer(float: Float, width: u32, signed: bool) -> [Operation; 3] {
    let (ty, int, sign) = (Scalar::Float(float), Scalar::Int(width), if signed { "s" } else { "u" });

    // Halfway between two floats, and just off it, is where rounding twice shows.
    let tops = [width - 1, width.saturating_sub(2), width / 2].into_iter().filter(|&top| top > float.precision());
    let ties = tops.flat_map(|top| [1, 3].map(|odd| power(top) + odd * power(top - float.precision())));
    let near_ties = ties.flat_map(|tie: Bits| [&tie - 1, &tie + 1, -&tie - 1, tie]).map(|it| wrap(it, width));
    let to_float = move |x: &[Int]| float.nearest_to(&x[0], signed);

    let limits = [1.0, -1.0].map(|sign| [width - 1, width].map(|top| float.encode(sign * 2f64.powi(top as i32))));
    let near_limits = limits.into_iter().flatten().flat_map(|limit| [&limit - 1, &limit + 1, limit]);
    let floats: Vec<Bits> = near_limits.filter(|it| !float.is_nan(it)).chain(float.edges()).collect();
    let exact = move |x: &[Bits]| float.truncate(&x[0]).filter(|it| saturate(it.clone(), width, signed) == *it);
    let saturated = move |x: &[Bits]| Some(saturate(float.truncate(&x[0]).unwrap_or_default(), width, signed));
    [
        Operation::on_integers(format!("{sign}itofp $A $a to $R"), &[width], ty, to_float)
            .with_values(0, near_ties.chain(integer::edges(width)).collect()),
        Operation::new(format!("fpto{sign}i $A $a to $R"), &[ty], int, exact).with_values(0, floats.clone()),
        Operation::new(format!("call $R @llvm.fpto{sign}i.sat.$N.$M($A $a)"), &[ty], int, saturated)
            .with_values(0, floats),
    ]
}

fn resize(from: Float, to: Float) -> Operation {
    let name = if to.width() > from.width() { "fpext" } else { "fptrunc" };
    let mut values = from.edges();
    if let Some(spare) = from.precision().checked_sub(to.precision() + 1) {
        let ties = to.edges().into_iter().map(|edge| to.convert(&edge, from) + power(spare));
        values.extend(ties.flat_map(|tie| [&tie - 1, &tie + 1, tie]).filter(|it| !from.is_nan(it)));
    }
    let reference = move |x: &[Bits]| Some(from.convert(&x[0], to));
    Operation::new(format!("{name} $A $a to $R"), &[Scalar::Float(from)], Scalar::Float(to), reference)
        .with_values(0, values)
        .with_constants(12)
}
