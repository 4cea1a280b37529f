//! The built-in routines: what a program may ask for and no GPU has an instruction for.
//!
//! `cargo xtask codegen` compiles this crate to `routines.ll`. The backend carries that text and links what a module
//! needs of it, so the Rust itself runs only in the tests.
//!
//! Nothing here may panic or call out: of `std` it uses only methods that are single operations in IR.

#![allow(unsafe_code, reason = "the backend finds each routine by its exported name")]

mod arc;
mod divide;
mod exp;
mod log;
mod quad;
mod real;
mod remainder;
mod soft;
#[cfg(test)]
mod tests;
mod trig;

/// Gives each routine its symbol. An `fp128` is passed as its bits.
macro_rules! export {
    ($($name:ident($($arg:ident: $ty:ty),*) -> $result:ty = $body:path;)*) => {$(
        #[unsafe(export_name = concat!("__ptxc_", stringify!($name)))]
        pub fn $name($($arg: $ty),*) -> $result {
            $body($($arg),*)
        }
    )*};
}

export! {
    divide_u128(a: u128, b: u128) -> u128 = divide::double_word;
    divide_words(a: &mut [u64], remainder: &mut [u64], b: &[u64]) -> () = divide::words;

    sin_f32(x: f32) -> f32 = trig::sin;
    cos_f32(x: f32) -> f32 = trig::cos;
    tan_f32(x: f32) -> f32 = trig::tan;
    asin_f32(x: f32) -> f32 = arc::asin;
    acos_f32(x: f32) -> f32 = arc::acos;
    atan_f32(x: f32) -> f32 = arc::atan;
    atan2_f32(y: f32, x: f32) -> f32 = arc::atan2;
    sinh_f32(x: f32) -> f32 = exp::sinh;
    cosh_f32(x: f32) -> f32 = exp::cosh;
    tanh_f32(x: f32) -> f32 = exp::tanh;
    exp_f32(x: f32) -> f32 = exp::exp;
    exp2_f32(x: f32) -> f32 = exp::exp2;
    exp10_f32(x: f32) -> f32 = exp::exp10;
    log_f32(x: f32) -> f32 = log::log;
    log2_f32(x: f32) -> f32 = log::log2;
    log10_f32(x: f32) -> f32 = log::log10;
    pow_f32(x: f32, y: f32) -> f32 = log::pow;
    powi_f32(x: f32, n: i32) -> f32 = real::powi;
    rem_f32(x: f32, y: f32) -> f32 = remainder::native;

    sin_f64(x: f64) -> f64 = trig::sin;
    cos_f64(x: f64) -> f64 = trig::cos;
    tan_f64(x: f64) -> f64 = trig::tan;
    asin_f64(x: f64) -> f64 = arc::asin;
    acos_f64(x: f64) -> f64 = arc::acos;
    atan_f64(x: f64) -> f64 = arc::atan;
    atan2_f64(y: f64, x: f64) -> f64 = arc::atan2;
    sinh_f64(x: f64) -> f64 = exp::sinh;
    cosh_f64(x: f64) -> f64 = exp::cosh;
    tanh_f64(x: f64) -> f64 = exp::tanh;
    exp_f64(x: f64) -> f64 = exp::exp;
    exp2_f64(x: f64) -> f64 = exp::exp2;
    exp10_f64(x: f64) -> f64 = exp::exp10;
    log_f64(x: f64) -> f64 = log::log;
    log2_f64(x: f64) -> f64 = log::log2;
    log10_f64(x: f64) -> f64 = log::log10;
    pow_f64(x: f64, y: f64) -> f64 = log::pow;
    powi_f64(x: f64, n: i32) -> f64 = real::powi;
    rem_f64(x: f64, y: f64) -> f64 = remainder::native;

    add_f128(a: u128, b: u128) -> u128 = quad::add;
    mul_f128(a: u128, b: u128) -> u128 = quad::mul;
    div_f128(a: u128, b: u128) -> u128 = quad::div;
    rem_f128(a: u128, b: u128) -> u128 = remainder::quad;
    fma_f128(a: u128, b: u128, c: u128) -> u128 = quad::fma;
    sqrt_f128(a: u128) -> u128 = quad::sqrt;
    powi_f128(a: u128, n: i32) -> u128 = quad::powi;
    floor_f128(a: u128) -> u128 = quad::floor;
    ceil_f128(a: u128) -> u128 = quad::ceil;
    trunc_f128(a: u128) -> u128 = quad::trunc;
    rint_f128(a: u128) -> u128 = quad::rint;
    min_f128(a: u128, b: u128) -> u128 = quad::min;
    max_f128(a: u128, b: u128) -> u128 = quad::max;
    compare_f128(a: u128, b: u128) -> u32 = quad::compare;
    extend_f64(x: f64) -> u128 = quad::extend;
    narrow_f128(a: u128, to_odd: u32) -> f64 = quad::narrow;
    scale_u128(number: u128, exponent: i32) -> u128 = quad::scale;
}
