//! Every spelling of a number, by the bytes that it gives a variable.

use super::{read_and_verify, refuses};

#[track_caller]
fn check(constant: &str, expected: u128) {
    let module = read_and_verify(format!("@g = global {constant}").as_bytes()).unwrap();
    let variable = module.variable(module.symbols.keys().next().unwrap()).unwrap();
    let mut bytes = [0; 16];
    for (offset, run) in &variable.initializer.as_ref().unwrap().runs {
        bytes[*offset as usize..][..run.len()].copy_from_slice(run);
    }
    assert_eq!(u128::from_le_bytes(bytes), expected, "{constant}");
}

#[test]
fn integers() {
    check("i1 true", 1);
    check("i3 -1", 7);
    check("i8 257", 1);
    check("i64 -9223372036854775808", 1 << 63);
    check("i64 18446744073709551615", u64::MAX.into());
    check("i65 -1", (1 << 65) - 1);
    check("i128 -18446744073709551616", u128::MAX << 64);
    check("i128 340282366920938463463374607431768211455", u128::MAX);
    check("i16 u0x8000", 0x8000);
    check("i16 s0x0005", 0xFFFD);
    check("<4 x i1> <i1 1, i1 0, i1 1, i1 1>", 0b1101);
    check("<2 x i12> <i12 u0xABC, i12 u0x123>", 0x12_3ABC);
    check("<2 x i24> splat (i24 1)", 0x100_0001);
}

#[test]
fn floats() {
    check("float 1.500000e+00", 0x3FC0_0000);
    check("float -0.0", 0x8000_0000);
    check("float 0.1", 0x3DCC_CCCD);
    check("float 0x3FB99999A0000000", 0x3DCC_CCCD);
    check("float 0x36A0000000000000", 1);
    check("float 0xFFF0000020000000", 0xFF80_0001);
    check("float f0x3FB8AA3B", 0x3FB8_AA3B);
    check("float -0x1.8p+1", 0xC040_0000);
    check("float +inf", 0x7F80_0000);
    check("float -qnan", 0xFFC0_0000);
    check("float +nan(0x12)", 0x7FC0_0012);
    check("double +snan(0x1)", 0x7FF0_0000_0000_0001);
    check("double 0x1", 1);
    check("double 1.0e-320", 2024);
    check("half 0xH3C00", 0x3C00);
    check("half 0x3FF0000000000000", 0x3C00);
    check("half -inf", 0xFC00);
    check("bfloat 0xR3F80", 0x3F80);
    check("bfloat 2.0", 0x4000);
    check("fp128 0xL00000000000000013FFF000000000000", 0x3FFF << 112 | 1);
    check("fp128 1.0", 0x3FFF << 112);
}

#[test]
fn literals_that_do_not_suit_their_type() {
    refuses("@g = global float »0x3FB999999999999A", "`0x3FB999999999999A` is not a value of type `float`");
    refuses("@g = global float »1", "`1` is not a value of type `float`");
    refuses("@g = global float »0xH3C00", "`0xH3C00` is not a value of type `float`");
    refuses("@g = global half »f0x3F800000", "`f0x3F800000` is not a value of type `half`");
    refuses("@g = global i32 »1.0", "`1.0` is not a value of type `i32`");
    refuses("@g = global ptr »0", "`0` is not a value of type `ptr`");
    refuses("@g = global i32 »null", "`null` is not a value of type `i32`");
}
