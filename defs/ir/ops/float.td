// Operations on floats. They round to nearest, ties to even, and a result that is a NaN may be any NaN.

defm "" : Nodes<["approx_sin", "approx_cos", "approx_tanh", "approx_exp2", "approx_log2"], SDTFPUnaryOp>;

// These allow a less exact result. No rule can be proved from them, but one may keep them.
def arcp : IRFlag;
def contract : IRFlag;
def afn : IRFlag;
def reassoc : IRFlag;
defvar FastMathFlags = [nnan, ninf, nsz, arcp, contract, afn, reassoc];

// `values` are those of `$a`, `$b`, `$c` and `$r` that are floats.
class IRFloatOperation<string variant, SDNode node, list<string> values, dag value>
    : IROperation<variant, node, value> {
  defvar nan = !foreach(name, values, !dag(fp_is_nan, [0], [name]));
  defvar infinite = !foreach(name, values, !dag(fp_is_infinite, [0], [name]));
  let Promises = [IRPromise<nnan, !foldl(!head(nan), !tail(nan), any, next, (bvor any, next))>,
                  IRPromise<ninf, !foldl(!head(infinite), !tail(infinite), any, next, (bvor any, next))>]
                 # !foreach(flag, [nsz, arcp, contract, afn, reassoc], IRPromise<flag>);
}
class IRFloatUnary<string variant, SDNode node, dag value> : IRFloatOperation<variant, node, ["a", "r"], value>;
class IRFloatBinary<string variant, SDNode node, dag value> : IRFloatOperation<variant, node, ["a", "b", "r"], value>;

def : IRFloatBinary<"FAdd", fadd, (fp_add $a, $b)>;
def : IRFloatBinary<"FSub", fsub, (fp_sub $a, $b)>;
def : IRFloatBinary<"FMul", fmul, (fp_mul $a, $b)>;
def : IRFloatBinary<"FDiv", fdiv, (fp_div $a, $b)>;
def : IRFloatOperation<"Fma", fma, ["a", "b", "c", "r"], (fp_fma $a, $b, $c)>;
def : IRFloatUnary<"Sqrt", fsqrt, (fp_sqrt $a)>;

def : IRFloatUnary<"FNeg", fneg, (bvxor $a, (bvsign))>;
def : IRFloatUnary<"FAbs", fabs, (bvand $a, (bvnot (bvsign)))>;
def : IRFloatBinary<"CopySign", fcopysign, (bvor (bvand $a, (bvnot (bvsign))), (bvand $b, (bvsign)))>;

// -0 is less than +0: of two equal numbers, the lesser has every bit that either has.
defvar IRLesser = (bvite (fp_eq $a, $b), (bvor $a, $b), (bvite (fp_lt $a, $b), $a, $b));
defvar IRGreater = (bvite (fp_eq $a, $b), (bvand $a, $b), (bvite (fp_lt $b, $a), $a, $b));
def : IRFloatBinary<"MinNum", fminnum, (bvite (fp_is_nan $b), $a, IRLesser)>;
def : IRFloatBinary<"MaxNum", fmaxnum, (bvite (fp_is_nan $b), $a, IRGreater)>;
def : IRFloatBinary<"Minimum", fminimum, (bvite (fp_is_nan $a), $a, IRLesser)>;
def : IRFloatBinary<"Maximum", fmaximum, (bvite (fp_is_nan $a), $a, IRGreater)>;

def : IRFloatUnary<"Floor", ffloor, (fp_round_down $a)>;
def : IRFloatUnary<"Ceil", fceil, (fp_round_up $a)>;
def : IRFloatUnary<"FTrunc", ftrunc, (fp_round_in $a)>;
def : IRFloatUnary<"RoundEven", froundeven, (fp_round_even $a)>;

let HasProfile = true in {
  def : IROperation<"FRem", frem>;
  let Doc = "The GPU's quick approximation." in {
    def : IROperation<"ApproxSin", approx_sin>;
    def : IROperation<"ApproxCos", approx_cos>;
    def : IROperation<"ApproxTanh", approx_tanh>;
    def : IROperation<"ApproxExp2", approx_exp2>;
    def : IROperation<"ApproxLog2", approx_log2>;
  }
}

class IRFloatTest<string condition, SDNode node, SDNode mirror, dag value>
    : IRFloatOperation<"FCmp", node, ["a", "b"], value> {
  let Payload = ["FloatCond"];
  let Case = condition;
  let Mirror = mirror;
}
defvar IRUnordered = (bvor (fp_is_nan $a), (fp_is_nan $b));
def : IRFloatTest<"Oeq", setoeq,  setoeq,  (fp_eq $a, $b)>;
def : IRFloatTest<"One", setone,  setone,  (bvor (fp_lt $a, $b), (fp_lt $b, $a))>;
def : IRFloatTest<"Olt", setolt,  setogt,  (fp_lt $a, $b)>;
def : IRFloatTest<"Ogt", setogt,  setolt,  (fp_lt $b, $a)>;
def : IRFloatTest<"Ole", setole,  setoge,  (bvor (fp_lt $a, $b), (fp_eq $a, $b))>;
def : IRFloatTest<"Oge", setoge,  setole,  (bvor (fp_lt $b, $a), (fp_eq $a, $b))>;
def : IRFloatTest<"Ord", seto,    seto,    (bvnot IRUnordered)>;
def : IRFloatTest<"Uno", setuo,   setuo,   IRUnordered>;
def : IRFloatTest<"Ueq", setueq,  setueq,  (bvor IRUnordered, (fp_eq $a, $b))>;
def : IRFloatTest<"Une", setune,  setune,  (bvnot (fp_eq $a, $b))>;
def : IRFloatTest<"Ult", setfult, setfugt, (bvor IRUnordered, (fp_lt $a, $b))>;
def : IRFloatTest<"Ugt", setfugt, setfult, (bvor IRUnordered, (fp_lt $b, $a))>;
def : IRFloatTest<"Ule", setfule, setfuge, (bvnot (fp_lt $b, $a))>;
def : IRFloatTest<"Uge", setfuge, setfule, (bvnot (fp_lt $a, $b))>;

// No instruction is needed for these two, so no pattern names them.
defm "" : Nodes<["setfalse", "settrue"], SDTFPCompare>;
def : IRFloatTest<"False", setfalse, setfalse, (bvxor (fp_eq $a, $b), (fp_eq $a, $b))>;
def : IRFloatTest<"True", settrue, settrue, (bvor (fp_eq $a, $b), 1)>;

def : IRFloatUnary<"FpTrunc", fpround, (fp_to_fp $a)>;
def : IRFloatUnary<"FpExt", fpextend, (fp_to_fp $a)>;
def : IROperation<"SiToFp", sint_to_fp, (fp_from_sbv $a)>;
let Promises = [IRPromise<nneg, (bvslt $a, 0)>] in
  def : IROperation<"UiToFp", uint_to_fp, (fp_from_ubv $a)>;
let Poison = (fp_exceeds_sbv $a) in
  def : IROperation<"FpToSi", fp_to_sint, (fp_to_sbv $a)>;
let Poison = (fp_exceeds_ubv $a) in
  def : IROperation<"FpToUi", fp_to_uint, (fp_to_ubv $a)>;
