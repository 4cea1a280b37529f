//! The operations on floats.

use num_traits::ToPrimitive;

use super::integers::select;
use super::operation::{Operation, apply};
use crate::reference::float::{self, Float};
use crate::reference::integer::{Int, wrap};
use crate::reference::{Bits, Scalar};

pub const NATIVE: &[(Float, usize)] = &[(Float::Single, 1), (Float::Double, 1)];
pub const HALVES: &[(Float, usize)] = &[(Float::Half, 1), (Float::BFloat, 1), (Float::Half, 2), (Float::BFloat, 2)];

/// Each type is a format and a number of lanes.
pub fn operations(types: &[(Float, usize)]) -> Vec<Operation> {
    let constants = if types == NATIVE { 19 } else { 3 };
    let of_type = |&(float, lanes): &(Float, usize)| {
        let all = arithmetic(float).into_iter().chain(comparisons(float)).chain(classes(float));
        all.map(move |operation| operation.with_lanes(lanes).with_constants(constants))
    };
    types.iter().flat_map(of_type).collect()
}

fn arithmetic(float: Float) -> Vec<Operation> {
    let (ty, mut all) = (Scalar::Float(float), Vec::new());
    for &(name, reference) in float::UNARY {
        all.push(Operation::new(apply(name, 1), &[ty], ty, move |x| {
            Some(float.encode(reference(float.decode(&x[0]))))
        }));
    }
    for &(name, reference) in float::BINARY {
        all.push(Operation::new(apply(name, 2), &[ty; 2], ty, move |x| {
            Some(float.encode(reference(float.decode(&x[0]), float.decode(&x[1]))?))
        }));
    }
    let fused = move |x: &[Bits]| Some(float.fused_multiply_add([&x[0], &x[1], &x[2]]));
    let scale = move |x: &[Bits]| {
        let exponent = Int::new(x[1].clone(), 32).signed.to_i32()?.clamp(-2200, 2200);
        // Only the last step can round.
        let steps = [exponent % 1000, exponent / 2000 * 1000, (exponent / 1000).signum() * 1000];
        let value = float.decode(&x[0]);
        let scaled = steps.into_iter().fold(value, |value, step| value * 2f64.powi(step));
        (exponent.abs() < 1000 || !scaled.is_subnormal()).then(|| float.encode(scaled))
    };
    let exponents = [0, 1, -1, -15, 16, -24, -126, 128, -149, 277, -999, 1023, -2000, i32::MIN, i32::MAX];
    let exponents = exponents.map(|exponent| wrap(exponent.into(), 32)).to_vec();
    all.extend([
        Operation::new(apply("@fma", 3), &[ty; 3], ty, fused),
        Operation::new("call $R @llvm.ldexp.$M($A $a, $B $b)", &[ty, Scalar::Int(32)], ty, scale)
            .with_values(1, exponents),
        select(ty),
    ]);
    all
}

fn comparisons(float: Float) -> impl Iterator<Item = Operation> {
    float::PREDICATES.iter().map(move |&predicate| {
        let reference = move |x: &[Bits]| Some(float.compare(predicate, &x[0], &x[1]).into());
        Operation::new(apply(&format!("fcmp {predicate}"), 2), &[Scalar::Float(float); 2], Scalar::Int(1), reference)
    })
}

fn classes(float: Float) -> impl Iterator<Item = Operation> {
    let class = move |bits: &Bits| {
        let value = float.decode(bits);
        let rank = match value {
            _ if value.is_nan() => return 1,
            _ if value.is_infinite() => 3,
            _ if float.is_subnormal(bits) => 1,
            _ => 2 * u32::from(value != 0.0),
        };
        if value.is_sign_negative() { 5 - rank } else { 6 + rank }
    };
    (0..10).map(|bit| 1 << bit).chain([0x3, 0x204, 0x1f8, 0x60, 0x2aa]).map(move |mask: u32| {
        let text = format!("call $R @llvm.is.fpclass.$M($A $a, i32 {mask})");
        Operation::new(text, &[Scalar::Float(float)], Scalar::Int(1), move |x| Some((mask >> class(&x[0]) & 1).into()))
    })
}

/// What the newest GPUs do to pairs of floats, and to floats of two sizes.
pub fn pairs_and_mixtures() -> Vec<Operation> {
    let (single, ty) = (Float::Single, Scalar::Float(Float::Single));
    let sum_of_product = Operation::new("%p = fmul $A $a, $b\n%r = fadd $A %p, $c", &[ty; 3], ty, move |x| {
        let product = single.encode(single.decode(&x[0]) * single.decode(&x[1]));
        Some(single.encode(single.decode(&product) + single.decode(&x[2])))
    });
    let mut all: Vec<Operation> =
        arithmetic(single).into_iter().chain([sum_of_product]).map(|it| it.with_lanes(2)).collect();
    for half in [Float::Half, Float::BFloat] {
        let narrow = Scalar::Float(half);
        for (name, sign) in [("fadd", 1.0), ("fsub", -1.0)] {
            let text = format!("%x = fpext $A $a to $R\n%r = {name} $R %x, $b");
            let reference = move |x: &[Bits]| Some(single.encode(half.decode(&x[0]) + sign * single.decode(&x[1])));
            all.push(Operation::new(text, &[narrow, ty], ty, reference));
        }
        let text = "%x = fpext $A $a to $R\n%y = fpext $B $b to $R\n%r = call $R @llvm.fma.$N($R %x, $R %y, $R $c)";
        all.push(Operation::new(text, &[narrow, narrow, ty], ty, move |x| {
            Some(single.fused_multiply_add([&half.convert(&x[0], single), &half.convert(&x[1], single), &x[2]]))
        }));
    }
    all
}

/// `fp128` has only the basic operations.
pub fn quads() -> Vec<Operation> {
    let ty = Scalar::Float(Float::Quad);
    let arithmetic = ["fadd", "fsub", "fmul", "fdiv"]
        .map(|name| Operation::new(apply(name, 2), &[ty; 2], ty, move |x| float::quad_arithmetic(name, &x[0], &x[1])));
    arithmetic.into_iter().chain(comparisons(Float::Quad)).chain([select(ty)]).collect()
}

/// What fast-math flags allow. These show that the right function is computed, not how precisely.
pub fn approximations() -> Vec<Operation> {
    const FORMS: &[float::Unary] = &[
        ("call afn $R @llvm.sin.$M($A $a)", f64::sin),
        ("call afn $R @llvm.cos.$M($A $a)", f64::cos),
        ("call afn $R @llvm.tanh.$M($A $a)", f64::tanh),
        ("call afn $R @llvm.exp2.$M($A $a)", f64::exp2),
        ("call afn $R @llvm.exp.$M($A $a)", f64::exp),
        ("call afn $R @llvm.log2.$M($A $a)", f64::log2),
        ("call afn $R @llvm.log.$M($A $a)", f64::ln),
        ("call afn $R @llvm.sqrt.$M($A $a)", f64::sqrt),
        ("%s = call fast $R @llvm.sqrt.$M($A $a)\n%r = fdiv fast $A 1.0, %s", |a| a.sqrt().recip()),
        ("fdiv fast $A 1.0, $a", f64::recip),
        ("fdiv fast $A 3.0, $a", |a| 3.0 / a),
        ("call $R @llvm.fmuladd.$M($A $a, $A 3.0, $A 1.0)", |a| a * 3.0 + 1.0),
    ];
    let (float, ty) = (Float::Single, Scalar::Float(Float::Single));
    let values = [-2.5, -0.3, 0.01, 0.5, 1.0, 1.7, 3.0].map(|value| float.encode(value));
    let operation = |&(text, function): &float::Unary| {
        let reference = move |x: &[Bits]| Some(function(float.decode(&x[0]))).filter(|it| it.is_finite());
        let mut operation = Operation::new(text, &[ty], ty, move |x| Some(float.encode(reference(x)?)));
        operation.tolerance = 1e-3;
        operation.with_values(0, values.to_vec())
    };
    FORMS.iter().map(operation).collect()
}
