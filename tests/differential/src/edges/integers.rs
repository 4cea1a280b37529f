//! The operations on integers.

use super::operation::{Operation, apply};
use crate::reference::integer::{self, Int, power, wrap};
use crate::reference::{Bits, Scalar};

pub const NATIVE: &[(u32, usize)] = &[(16, 1), (32, 1), (64, 1)];
pub const NARROW: &[(u32, usize)] = &[(1, 1), (3, 1), (8, 1), (24, 1), (33, 1), (48, 1)];
pub const WIDE: &[(u32, usize)] = &[(65, 1), (128, 1), (208, 1)];
pub const VECTORS: &[(u32, usize)] = &[(1, 3), (8, 4), (16, 2)];

/// Each type is a width and a number of lanes. The optimiser has most rules for constants of the native ones.
pub fn operations(types: &[(u32, usize)]) -> Vec<Operation> {
    let constants = if types == NATIVE { 16 } else { 3 };
    let of_type = |&(width, lanes): &(u32, usize)| {
        let all = arithmetic(width).into_iter().chain(tests(width));
        all.map(move |operation| operation.with_lanes(lanes).with_constants(constants))
    };
    types.iter().flat_map(of_type).collect()
}

fn arithmetic(width: u32) -> Vec<Operation> {
    let ty = Scalar::Int(width);
    let mut all = Vec::new();
    for &(name, reference) in integer::BINARY {
        all.push(Operation::on_integers(apply(name, 2), &[width; 2], ty, move |x| reference(&x[0], &x[1])));
    }
    for &(name, rest, reference) in integer::UNARY.iter().filter(|it| it.0 != "bswap" || width.is_multiple_of(16)) {
        let text = format!("call $R @llvm.{name}.$M($A $a{rest})");
        all.push(Operation::on_integers(text, &[width], ty, move |x| reference(&x[0])));
    }
    for (name, left) in [("@fshl", true), ("@fshr", false)] {
        let reference = move |x: &[Int]| integer::funnel_shift(&x[0], &x[1], &x[2], left);
        all.push(Operation::on_integers(apply(name, 3), &[width; 3], ty, reference));
    }
    all.extend([
        Operation::on_integers("sub $A zeroinitializer, $a", &[width], ty, |x| Some(-&x[0].signed)),
        Operation::on_integers("%p = mul $A $a, $b\n%r = add $A %p, $c", &[width; 3], ty, |x| {
            Some(&x[0].signed * &x[1].signed + &x[2].signed)
        }),
        select(ty),
    ]);
    all
}

pub fn select(ty: Scalar) -> Operation {
    Operation::new("select $A $a, $B $b, $C $c", &[Scalar::Int(1), ty, ty], ty, |x| {
        Some(x[if x[0].bit(0) { 1 } else { 2 }].clone())
    })
}

/// Comparisons, and the operations that tell whether they overflowed.
fn tests(width: u32) -> Vec<Operation> {
    let (ty, truth, mut all) = (Scalar::Int(width), Scalar::Int(1), Vec::new());
    for &predicate in integer::PREDICATES {
        let reference = move |x: &[Int]| Some(integer::compare(predicate, &x[0], &x[1]).into());
        all.push(Operation::on_integers(apply(&format!("icmp {predicate}"), 2), &[width; 2], truth, reference));
    }
    for (sign, signed) in [("s", true), ("u", false)] {
        let text = format!("call $R @llvm.{sign}cmp.$N.$M($A $a, $A $b)");
        let order = move |x: &[Int]| Some((x[0].read(signed).cmp(x[1].read(signed)) as i8).into());
        all.push(Operation::on_integers(text, &[width; 2], Scalar::Int(8), order));
        for name in ["add", "sub", "mul"] {
            let text = |member: u32| {
                let call = format!("%p = call {{ $A, $T }} @llvm.{sign}{name}.with.overflow.$M($A $a, $A $b)");
                format!("{call}\n%r = extractvalue {{ $A, $T }} %p, {member}")
            };
            let overflows = move |x: &[Int]| Some(integer::overflows(name, &x[0], &x[1], signed).into());
            all.push(Operation::on_integers(text(1), &[width; 2], truth, overflows));
            let result = move |x: &[Int]| integer::exact(name, &x[0], &x[1], signed);
            all.extend((name == "mul").then(|| Operation::on_integers(text(0), &[width; 2], ty, result)));
        }
    }
    all
}

/// A division by a constant becomes a multiplication, whose factor depends on the divisor in many ways.
pub fn divisions() -> Vec<Operation> {
    let mut all = Vec::new();
    for width in [8, 16, 24, 32, 64] {
        let notable = [25, 60, 100, 127, 255, 641, 1000, 65_535, 6_700_417, 1_000_000_007, 10_i64.pow(18)];
        let near_powers = [width / 2, width - 2, width - 1].into_iter().flat_map(|n| [-1, 0, 1].map(|d| power(n) + d));
        let positive: Vec<Bits> = (1..=14).chain(notable).map(Bits::from).chain(near_powers).collect();
        let divisors: Vec<Bits> = positive.iter().flat_map(|it| [wrap(it.clone(), width), wrap(-it, width)]).collect();
        for &(name, reference) in integer::BINARY.iter().filter(|it| it.0.ends_with("div") || it.0.ends_with("rem")) {
            // The dividends that need the most precision are the greatest ones just short of a multiple.
            for divisor in divisors.iter().map(|it| Int::new(it.clone(), width)).filter(|it| it.unsigned != Bits::ZERO)
            {
                let signed = name.starts_with('s');
                let (limit, step) =
                    (power(width - u32::from(signed)), Bits::from(divisor.read(signed).magnitude().clone()));
                let multiple = &limit / &step * &step;
                let near = [&multiple - 1, 1 - &multiple, -&multiple, multiple, &step - 1, -&step, step];
                let dividends: Vec<Bits> =
                    integer::edges(width).into_iter().chain(near.map(|it| wrap(it, width))).collect();
                let text = format!("{name} $A $a, {}", divisor.signed);
                if name.ends_with("rem") && width >= 32 {
                    let (text, divisor) = (format!("%rest = {text}\n%r = icmp eq $A %rest, 0"), divisor.clone());
                    let divides = move |x: &[Int]| Some(Bits::from(reference(&x[0], &divisor)? == Bits::ZERO));
                    let test = Operation::on_integers(text, &[width], Scalar::Int(1), divides);
                    all.push(test.with_values(0, dividends.clone()).with_constants(0));
                }
                let operation =
                    Operation::on_integers(text, &[width], Scalar::Int(width), move |x| reference(&x[0], &divisor));
                all.push(operation.with_values(0, dividends).with_constants(0));
            }
        }
    }
    all
}

/// Sequences that are selected or simplified as a whole.
pub fn idioms() -> Vec<Operation> {
    let mut all = Vec::new();
    for (width, kept) in [(16, 8), (32, 8), (32, 16), (64, 8), (64, 16), (64, 32), (32, 4), (32, 5), (32, 24)] {
        let text = format!("%high = shl $A $a, {0}\n%r = ashr $A %high, {0}", width - kept);
        let reference = move |x: &[Int]| Some(Int::new(x[0].unsigned.clone(), kept).signed);
        all.push(Operation::on_integers(text, &[width], Scalar::Int(width), reference));
    }
    for width in [8, 16, 32, 64] {
        for (first, second) in [("sext", "sext"), ("zext", "zext"), ("sext", "zext")] {
            let wide = 2 * width;
            let product =
                format!("%x = {first} $A $a to i{wide}\n%y = {second} $A $b to i{wide}\n%p = mul i{wide} %x, %y");
            let exact = move |x: &[Int]| x[0].read(first == "sext") * x[1].read(second == "sext");
            let whole = format!("{product}\n%r = freeze $R %p");
            all.push(Operation::on_integers(whole, &[width; 2], Scalar::Int(wide), move |x| Some(exact(x))));
            let high = format!("{product}\n%high = lshr i{wide} %p, {width}\n%r = trunc i{wide} %high to $R");
            all.push(Operation::on_integers(high, &[width; 2], Scalar::Int(width), move |x| Some(exact(x) >> width)));
        }
    }
    // Chains of carries: the longest that is one instruction, and a longer one.
    for (width, name) in [512, 640].into_iter().flat_map(|width| [(width, "add"), (width, "sub")]) {
        let reference = move |x: &[Int]| integer::exact(name, &x[0], &x[1], false);
        all.push(Operation::on_integers(apply(name, 2), &[width; 2], Scalar::Int(width), reference));
    }
    all.extend([
        Operation::on_integers("%high = lshr $A $a, 16\n%r = trunc $A %high to $R", &[32], Scalar::Int(16), |x| {
            Some(&x[0].unsigned >> 16)
        }),
        Operation::on_integers("select i1 $a, i1 $b, i1 false", &[1; 2], Scalar::Int(1), |x| {
            Some(&x[0].unsigned & &x[1].unsigned)
        }),
        Operation::on_integers("select i1 $a, i1 true, i1 $b", &[1; 2], Scalar::Int(1), |x| {
            Some(&x[0].unsigned | &x[1].unsigned)
        }),
    ]);
    all.into_iter().map(|operation| operation.with_constants(16)).collect()
}
