//! NVVM's intrinsics on integers, as the PTX manual defines their instructions.

use num_traits::ToPrimitive;

use super::operation::{Operation, nvvm};
use crate::reference::integer::Int;
use crate::reference::{Bits, Scalar};

pub fn operations() -> Vec<Operation> {
    let mut all = [sums(), bit_fields(), permutations()].into_iter().flatten().collect::<Vec<_>>();
    for (name, width) in [("i16", 16), ("i32", 32), ("i64", 64), ("ptr", 64)] {
        let text = nvvm(&format!("move.{name}"), 1);
        all.push(Operation::new(text, &[Scalar::Int(width)], Scalar::Int(width), |x| Some(x[0].clone())));
    }
    all.into_iter().map(|operation| operation.with_constants(1)).collect()
}

fn on_words(text: String, count: usize, reference: impl Fn(&[u32]) -> u32 + 'static) -> Operation {
    Operation::new(text, &vec![Scalar::Int(32); count], Scalar::Int(32), move |x| {
        Some(reference(&x.iter().map(|bits| bits.to_u32()).collect::<Option<Vec<u32>>>()?).into())
    })
}

/// The nth field of so many bits.
fn field(word: u32, bits: u32, nth: u32, signed: bool) -> i64 {
    let high = word >> (bits * nth) << (32 - bits);
    if signed { i64::from(high as i32) >> (32 - bits) } else { i64::from(high) >> (32 - bits) }
}

fn sums() -> Vec<Operation> {
    let mut all = Vec::new();
    for (sign, signed) in [("", true), ("u", false)] {
        for (letters, width) in [("s", 16), ("i", 32), ("ll", 64)] {
            let sad = move |x: &[Int]| {
                Some(Bits::from((x[0].read(signed) - x[1].read(signed)).magnitude().clone()) + &x[2].signed)
            };
            let text = nvvm(&format!("sad.{sign}{letters}"), 3);
            all.push(Operation::on_integers(text, &[width; 3], Scalar::Int(width), sad));
        }
        let product = move |x: &[u32]| (field(x[0], 24, 0, signed) * field(x[1], 24, 0, signed)) as u32;
        all.push(on_words(nvvm(&format!("mul24.{sign}i"), 2), 2, product));
    }
    for (signs, a, b) in [("s.s", true, true), ("s.u", true, false), ("u.s", false, true), ("u.u", false, false)] {
        let dot = move |bits: u32, first_byte: u32| {
            move |x: &[u32]| {
                let products = (0..32 / bits).map(|n| field(x[0], bits, n, a) * field(x[1], 8, first_byte + n, b));
                x[2].wrapping_add(products.sum::<i64>() as u32)
            }
        };
        all.push(on_words(nvvm(&format!("idp4a.{signs}"), 3), 3, dot(8, 0)));
        for half in [0, 1] {
            let text = format!("call $R @llvm.nvvm.idp2a.{signs}($A $a, $B $b, i1 {half}, $C $c)");
            all.push(on_words(text, 3, dot(16, 2 * half)));
        }
    }
    all
}

fn bit_fields() -> Vec<Operation> {
    let mut all = Vec::new();
    let counts = || [0, 1, 7, 16, 31, 32, 33, 64, u32::MAX].map(Bits::from).to_vec();
    for (mode, is_clamped) in [("clamp", true), ("wrap", false)] {
        let limit = move |count: u32| if is_clamped { count.min(32) } else { count % 32 };
        let mask = move |x: &[u32]| (((1u64 << limit(x[1])) - 1) << limit(x[0])) as u32;
        all.push(on_words(nvvm(&format!("bmsk.{mode}"), 2), 2, mask).with_values(0, counts()).with_values(1, counts()));
        for (name, signed) in [("sext", true), ("zext", false)] {
            let extend = move |x: &[u32]| if limit(x[1]) == 0 { 0 } else { field(x[0], limit(x[1]), 0, signed) as u32 };
            all.push(on_words(nvvm(&format!("{name}.{mode}"), 2), 2, extend).with_values(1, counts()));
        }
    }
    let nth_set_bit = |x: &[u32]| {
        let is_set = |bit: &u32| x[0] >> bit & 1 == 1;
        match x[2] as i32 {
            0 => Some(x[1]).filter(is_set),
            nth @ 1.. => (x[1]..32).filter(is_set).nth(nth as usize - 1),
            nth => (0..=x[1]).rev().filter(is_set).nth(nth.unsigned_abs() as usize - 1),
        }
        .unwrap_or(u32::MAX)
    };
    let offsets = [0, 1, 2, 31, -1, -2, -31].map(|offset: i32| Bits::from(offset as u32)).to_vec();
    all.push(on_words(nvvm("fns", 3), 3, nth_set_bit).with_values(1, counts()[..5].to_vec()).with_values(2, offsets));
    let pair = |x: &[u32]| u64::from(x[0]) << 32 | u64::from(x[1]);
    let left = on_words(nvvm("fshl.clamp.i32", 3), 3, move |x| (pair(x) << x[2].min(32) >> 32) as u32);
    let right = on_words(nvvm("fshr.clamp.i32", 3), 3, move |x| (pair(x) >> x[2].min(32)) as u32);
    all.extend([left, right].map(|operation| operation.with_values(2, counts())));
    for (sign, signed) in [("s", true), ("u", false)] {
        for (width, as_shift) in [(32, false), (32, true), (64, false), (64, true)] {
            let leading = move |x: &[Int]| {
                let value = x[0].read(signed);
                let length = if *value < Bits::ZERO { !value } else { value.clone() }.bits() as i64;
                Some(if length > 0 && as_shift { i64::from(width) - length } else { length - 1 }.into())
            };
            let text = format!("call $R @llvm.nvvm.flo.{sign}.$M($A $a, i1 {as_shift})");
            all.push(Operation::on_integers(text, &[width], Scalar::Int(32), leading));
        }
    }
    all
}

fn permutations() -> Vec<Operation> {
    /// From the selector and the place of a byte of the result, the byte that goes there.
    type Choice = fn(u32, u32) -> u32;
    let modes: [(&str, usize, Choice); 7] = [
        ("", 3, |selector, place| selector >> (4 * place) & 15),
        (".f4e", 3, |selector, place| selector % 4 + place),
        (".b4e", 3, |selector, place| (8 + selector % 4 - place) % 8),
        (".rc8", 2, |selector, _| selector % 4),
        (".rc16", 2, |selector, place| selector % 2 * 2 + place % 2),
        (".ecl", 2, |selector, place| place.max(selector % 4)),
        (".ecr", 2, |selector, place| place.min(selector % 4)),
    ];
    let operation = |(mode, count, choose): (&str, usize, Choice)| {
        let permute = move |x: &[u32]| {
            u32::from_le_bytes([0, 1, 2, 3].map(|place| {
                let chosen = choose(x[count - 1], place);
                let byte = x[chosen as usize / 4 % 2].to_le_bytes()[chosen as usize % 4];
                if chosen < 8 { byte } else { (byte as i8 >> 7) as u8 }
            }))
        };
        let mut operation = on_words(nvvm(&format!("prmt{mode}"), count), count, permute);
        operation.values = vec![vec![0x8433_a211u32.into(), 0x78f7_66d5u32.into()]; count];
        operation.with_values(count - 1, [0, 1, 2, 3, 0x7531, 0xc9a4, u32::MAX].map(Bits::from).to_vec())
    };
    modes.map(operation).into()
}
