// What becomes of an operation that is not legal and has no `Expand`. The build fails for one that is left out.

// expand/legalize/narrow.rs and wide.rs. Lowering takes vectors apart, unless the operation is legal on them.
def : IRHeldOtherwise<[i8, i128, AnyVectorOf<8>, AnyVectorOf<128>, AnyVectorOf<256>]>;

// A cast only renames a register.
def : IRExpandedInRust<[bitconvert], [i1, i16, i32, i64, f16, bf16, f32, f64]>;

// expand/legalize/narrow.rs does these in 32 bits.
def : IRExpandedInRust<[mulhs, mulhu, sdiv, udiv, srem, urem, smin, smax, umin, umax, abs, shl, srl, sra], [i1]>;
def : IRExpandedInRust<[setlt, setle, setgt, setge, setult, setule, setugt, setuge], [i1], [i1]>;
def : IRExpandedInRust<[sint_to_fp], [i1]>;
def : IRExpandedInRust<[ctpop, ctlz, cttz, bswap, bitreverse], [i1, i16]>;

// expand/legalize/integer.rs
def : IRExpandedInRust<[fshl, fshr], [i1, i16, i32, i64]>;
def : IRExpandedInRust<[bswap], [i64]>;

// expand/legalize/float.rs does these in a wider float.
def : IRExpandedInRust<[fadd, fsub, fmul, fdiv, fma, fsqrt, fminnum, fmaxnum, ffloor, fceil, ftrunc, froundeven,
                        setoeq, setone, setolt, setole, setogt, setoge, seto, setuo,
                        setueq, setune, setfult, setfule, setfugt, setfuge,
                        sint_to_fp, uint_to_fp, fp_to_sint, fp_to_uint], [f16, bf16]>;
def : IRExpandedInRust<[fpextend], [f16, bf16], [f64]>;
def : IRExpandedInRust<[fpround], [f64], [f16, bf16]>;

// expand/lower/wide.rs
def : IRRoutine<[frem], [f16, bf16, f32, f64]>;
def : IRRoutine<[sdiv, udiv, srem, urem, sint_to_fp, uint_to_fp, fp_to_sint, fp_to_uint], [i128]>;

def : IROptional<[permute], [i32]>;
def : IROptional<[approx_sin, approx_cos, approx_tanh, approx_exp2, approx_log2], [f16, bf16, f32, f64]>;
