// Floating-point arithmetic.

// ptxas may fuse a multiply and an add only if neither has a rounding mode.
def Rounding : Modifier<[".rn", ""], [{ cx.may_contract(node).into() }]>;
def Ftz      : Modifier<["", ".ftz"], [{ cx.flushes_f32().into() }]>;
// Precision 3 is as exact as 2, and never flushes.
def DivFtz   : Modifier<["", ".ftz"], [{ (cx.flushes_f32() && cx.division_precision(node) < 3).into() }]>;
def DivPrecision : Modifier<[".approx", ".full", ".rn"], [{ cx.division_precision(node).min(2) }]> {
  let Needs = [[], [], [SM<20>]];
}
def RcpPrecision : Modifier<[".approx", ".approx", ".rn"], [{ cx.division_precision(node).min(2) }]> {
  let Needs = DivPrecision.Needs;
}
def SqrtPrecision : Modifier<[".rn", ".approx"], [{ cx.may_approximate_sqrt(node).into() }]> {
  let Needs = [[SM<20>]];
}

// Only f32 is ever flushed to zero.
class Flushing<string op, Type t> {
  string Op = op # !if(!eq(t, F32), "${Ftz}", "");
}

foreach t = [F16, F16x2, BF16, BF16x2, F32, F64] in {
  defvar isBFloat = !eq(!substr(t.Suffix, 0, 3), ".bf");
  defvar isHalf = !and(!not(t.HasLiterals), !not(isBFloat));
  defvar arithmetic = !if(isBFloat, [SM<90, 78>], []<Predicate>);
  defvar extremes = !if(isHalf, [SM<80, 70>], []<Predicate>);

  def ADD_#t : Binary<Flushing<"add${Rounding}", t>.Op, t, fadd, arithmetic>;
  def SUB_#t : Binary<Flushing<"sub${Rounding}", t>.Op, t, fsub, arithmetic>;
  def MUL_#t : Binary<Flushing<"mul${Rounding}", t>.Op, t, fmul, arithmetic>;
  def FMA_#t : Inst<Flushing<"fma.rn", t>.Op # t.Suffix # " $d, $a, $b, $c",
                    (set t:$d, (fma Src<t>:$a, Src<t>:$b, Src<t>:$c)), !if(!eq(t, F32), [SM<20>], t.Needs)>;
  def NEG_#t : Unary<Flushing<"neg", t>.Op, t, fneg, !if(isHalf, [PTX<60>], [])>;
  def ABS_#t : Unary<Flushing<"abs", t>.Op, t, fabs, !if(isHalf, [PTX<65>], [])>;
  def MIN_#t : Binary<Flushing<"min", t>.Op, t, fminnum, extremes>;
  def MAX_#t : Binary<Flushing<"max", t>.Op, t, fmaxnum, extremes>;
  if !ne(t, F64) then {
    def MIN_NAN_#t : Binary<Flushing<"min", t>.Op # ".NaN", t, fminimum, [SM<80, 70>]>;
    def MAX_NAN_#t : Binary<Flushing<"max", t>.Op # ".NaN", t, fmaximum, [SM<80, 70>]>;
  }
}

def DIV_F32  : Binary<"div${DivPrecision}${DivFtz}", F32, fdiv>;
def DIV_F64  : Binary<"div.rn", F64, fdiv>;
def SQRT_F32 : Unary<"sqrt${SqrtPrecision}${Ftz}", F32, fsqrt>;
def SQRT_F64 : Unary<"sqrt.rn", F64, fsqrt>;

// A float in a pattern is written as its bits.
defvar OneF32 = 0x3F800000;
defvar OneF64 = 0x3FF0000000000000;
def approximate_div  : PatFrag<(ops node:$a, node:$b), (fdiv node:$a, node:$b), [{ cx.division_precision(node) == 0 }]>;
def approximate_sqrt : PatFrag<(ops node:$a), (fsqrt node:$a), [{ cx.may_approximate_sqrt(node) }]>;
def RCP_F32   : Inst<"rcp${RcpPrecision}${DivFtz}.f32 $d, $a", (set F32:$d, (fdiv OneF32, Src<F32>:$a))>;
def RCP_F64   : Inst<"rcp.rn.f64 $d, $a", (set F64:$d, (fdiv OneF64, Src<F64>:$a)), F64.Needs>;
def RSQRT_F32 : Inst<"rsqrt.approx${Ftz}.f32 $d, $a",
                     (set F32:$d, (approximate_div OneF32, (approximate_sqrt Src<F32>:$a)))>;

def SIN_F32  : Unary<"sin.approx${Ftz}", F32, approx_sin>;
def COS_F32  : Unary<"cos.approx${Ftz}", F32, approx_cos>;
def TANH_F32 : Unary<"tanh.approx", F32, approx_tanh, [SM<75, 70>]>;
def EX2_F32  : Unary<"ex2.approx${Ftz}", F32, approx_exp2>;
def LG2_F32  : Unary<"lg2.approx${Ftz}", F32, approx_log2>;
def : Legal<[approx_sin, approx_cos, approx_tanh, approx_exp2, approx_log2], [f32]>;

foreach t = [F32, F64] in
  def COPYSIGN_#t : Inst<"copysign" # t.Suffix # " $d, $sign, $a",
                         (set t:$d, (fcopysign Src<t>:$a, Src<t>:$sign)), [SM<20>]>;

// To a whole number of the same type.
multiclass Round<string mode, SDNode node> {
  def _F16  : Inst<"cvt" # mode # ".f16.f16 $d, $a", (set F16:$d, (node F16:$a))>;
  def _BF16 : Unary<"cvt" # mode # ".bf16", BF16, node, [SM<90, 78>]>;
  def _F32  : Unary<"cvt" # mode # "${Ftz}.f32", F32, node>;
  def _F64  : Unary<"cvt" # mode # ".f64", F64, node>;
}
defm FLOOR : Round<".rmi", ffloor>;
defm CEIL  : Round<".rpi", fceil>;
defm TRUNC : Round<".rzi", ftrunc>;
defm RINT  : Round<".rni", froundeven>;

def : Legal<[fadd, fsub, fmul, fma, fneg, fabs, fminnum, fmaxnum], [f16, v2f16, bf16, v2bf16, f32, f64]>;
def : Legal<[fminimum, fmaximum], [f16, v2f16, bf16, v2bf16, f32]>;
def : Legal<[fdiv, fsqrt, fcopysign], [f32, f64]>;
def : Legal<[ffloor, fceil, ftrunc, froundeven], [f16, bf16, f32, f64]>;

def : IRAbsent<[], [f64], Before<13>.Processors>;
def : IRAbsent<[fma], [f32], Before<20>.Processors>;
